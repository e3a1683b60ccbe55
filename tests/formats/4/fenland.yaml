format_version: 4
key: fenland
name: Fenland Raiders (sample)
formats:
- key: standard
  name: Standard
  default_cap: 300
  uses_factions: true
  skips_bid: true
data_files:
- key: fenland-raiders-sample
  name: Fenland Raiders (sample)
  role: system
  data_id: fenland
  content_hash: e9da7d1f3f058bda2b866af5445d446c729d27ef6fee2672a1a315f3d04ce8c5
  points: pts
- key: bog-host
  name: Bog Host
  role: faction
  data_id: bog
  content_hash: 45323cf470622d16c01c399190a14171f4535e0cc84a81330af9377c05b3f1f1
- key: lore
  name: Lore
  role: library
  data_id: lore
  content_hash: 7220c74682acbdd363bc3302fedff72993cec54005211e31c3f112e80e959ce7
- key: reed-wardens
  name: Reed Wardens
  role: faction
  data_id: reed
  content_hash: 583fd79216cfc5c31e3197149120f4d7d2169cf61d54af230b0c93ed6bd9b28b
house_rules:
- key: cheaper-reeve
  name: Cheaper reeve
  file: reed-wardens
  entry: reeve
  change: price
  amount: '35'
- key: dearer-wardens
  name: Dearer wardens
  file: reed-wardens
  entry: warden
  change: surcharge
  amount: '1'
- key: more-wardens
  name: More wardens
  file: reed-wardens
  entry: warden
  change: limit
  amount: '12'
  limit: warden-max
- key: no-herons
  name: No herons
  file: reed-wardens
  entry: heron
  change: ban
