# A small army book, for what neither Airships nor Battlegroups uses.
format_version: 2
key: warbands
name: Warbands

switches:
  - {key: strict, name: Strict lists, "on": true}
formats:
  - {key: league, name: League, default_cap: 500, uses_factions: true}
  - {key: brawl, name: Brawl, default_cap: 200, uses_factions: true}
categories:
  - {key: hero, name: Heroes}
  - {key: hired, name: Hired swords}
tags:
  - {key: blade, name: Blades}
unit_types:
  - {key: rabble, name: Rabble, base_cost: 5, max_figures: 10, priced_per_figure: true}

tables:
  - key: gear
    name: Gear
    picking: quantities
    options:
      - {key: sword, name: Sword, price: 10, max_quantity: 2, tags: [blade]}
      - {key: dagger, name: Dagger, price: 2, max_quantity: 2, tags: [blade]}
      - {key: banner, name: Banner, price: 20, max_quantity: 1}
      - {key: hounds, name: Hounds, price: 15, max_quantity: 7, bundle_size: 3, bundle_price: 40, contains: [{key: hound}]}
  - key: mount
    name: Mount
    picking: at-most-one
    faction: watchmen
    for_one_entry: true
    options:
      - {key: horse, name: Horse, price: 40}

factions:
  - key: watchmen
    name: The Watchmen
    entries:
      - key: reeve
        name: Reeve
        price: 60
        categories: [hero]
        datasheets: [oath]
        options: [{option: "table:gear"}, {option: gear.sword, min_quantity: 1, max_quantity: 1}, {option: mount.horse}]
      - {key: ogre, name: Ogre, price: 80, categories: [hired], shared_with: [cutpurses], options: [{option: gear.hounds}]}
      - {key: townsfolk, name: Townsfolk, unit_type: rabble}
  - key: cutpurses
    name: The Cutpurses
    entries:
      - {key: fence, name: Fence, price: 50, categories: [hero], options: [{option: "tag:blade"}]}

counting_rules:
  - {key: band, name: Band, count: figures, amount: 12, formats: [league], switch: strict}
  - {key: bearer, name: Bearer, count: picks, of: ["tag:blade"], scope: unit, amount: 1, when_unit_holds: [gear.banner]}
  - {key: hired, name: Hired swords, of: ["category:hired"], basis: per-count, amount: 1, per_of: ["category:hero"], severity: warning}

datasheet_kinds:
  - {key: beast, name: Beast, columns: [Move]}
  - {key: rule, name: Rules}
datasheets:
  - {key: hound, name: Hound, kind: beast, lines: [{Move: "6"}]}
  - {key: oath, name: Oath, kind: rule, description: Never flees.}
