# A made-up game that uses every mechanism of the engine, and has no code of its own.
format_version: 1
key: airships
name: Airships
description: Duels above the clouds.
credits: Made up for the tests.

switches:
  - {key: tolls, name: Harbor tolls, "on": true, standing: ruling, note: Most clubs charge them.}
  - {key: flagship-quota, name: Commodores count toward quotas, "on": true}
  - {key: no-junk, name: Cap junk, description: Limits discounts.}
  - {key: always, name: House rules, "on": true}
  - {key: never, name: Old rules}

unit_types:
  - {key: commodore, name: Commodore, role: leader, base_cost: 8}
  - {key: ship, name: Ship, base_cost: 20}
  - {key: gliders, name: Gliders, base_cost: 2.5, min_figures: 2, max_figures: 12, starting_figures: 4, priced_per_figure: true, floor: fixed, floor_points: 0.5}
  - {key: mooring, name: Mooring, role: structure, base_cost: 15}

stats:
  - {key: speed, name: Speed, base: 4, suffix: kn, unit_types: [ship, gliders]}
  - {key: dive, name: Dive, base: 6, suffix: kn, joins_previous: true, unit_types: [ship, gliders]}
  - {key: aim, name: Aim, signed: true}
  - {key: nerve, name: Nerve, prefix: d}
  - {key: battery, name: Battery}

tags:
  - {key: gas, name: Lifting gas, exclusive: true}
  - {key: incendiary, name: Incendiary, shown: true}

tables:
  - key: era
    name: Era
    scope: army
    picking: one
    options:
      - {key: sail, name: Age of sail, price: 0}
      - {key: steam, name: Age of steam, price: 12.5}
  - key: charter
    name: Charter
    scope: army
    picking: at-most-one
    options:
      - {key: royal, name: Royal charter, price: 5, needs: [era.steam]}
  - key: rations
    name: Rations
    scope: army
    unit_types: [ship]
    column_table: hull
    options:
      - {key: rum, name: Rum, prices: {sloop: 1, galleon: 4}}
  - key: hull
    name: Hull
    unit_types: [ship]
    picking: one
    row_suffix: hull
    includes_base_cost: true
    in_profile: true
    options:
      - {key: sloop, name: Sloop, price: 20, effects: [{stat: speed, value: 7}]}
      - {key: galleon, name: Galleon, price: 60, preselected: true}
      - {key: raft, name: Raft, price: 5, retired: true}
  - key: nerve
    name: Nerve
    unit_types: [commodore, ship, gliders]
    picking: one
    options:
      - {key: shaky, name: Shaky, price: 0, effects: [{stat: nerve, value: 4}]}
      - {key: steady, name: Steady, price: 3, effects: [{stat: nerve, value: 8}]}
  - key: guns
    name: Guns
    unit_types: [ship]
    picking: quantities
    column_table: hull
    quantity_name: Barrels
    in_profile: true
    options:
      - {key: swivel, name: Swivel gun, price: 2, prices: {galleon: 1}, max_quantity: 12, effects: [{stat: battery, mode: text, value: "{quantity} swivels"}]}
      - {key: fire-pot, name: Fire pot, prices: {galleon: 9}, tags: [incendiary], excludes: [rig.hydrogen]}
      - {key: prize, name: Prize gun, formula: points, agreed: true, repeatable: true, parameters: [{key: points, name: Points, maximum: 50, required: true}]}
  - key: rig
    name: Rigging
    unit_types: [commodore, ship, gliders, mooring]
    options:
      - {key: hydrogen, name: Hydrogen, price: -2, tags: [gas]}
      - {key: helium, name: Helium, price: 6, tags: [gas], needs: [era.steam]}
      - {key: patches, name: Patched canvas, price: -9, effects: [{stat: speed, mode: add, value: -1}]}
      - {key: spyglass, name: Spyglass, price: 1, effects: [{stat: aim, mode: bonus, value: 1}]}
      - {key: rangefinder, name: Rangefinder, price: 4, effects: [{stat: aim, mode: bonus, value: 2}]}
      - {key: colors, name: False colors, price: 1, per_figure: true}
      - {key: ram, name: Ram, price: 3, banned: true}
      - {key: swarm, name: Swarm, price: 1, automatic: true}
      - {key: trim, name: Trim, price: 2, min_quantity: -2, max_quantity: 2, effects: [{stat: dive, mode: add, value: quantity}]}
      - key: tether
        name: Tether
        formula: tolls + 10 / (length - 5)
        parameters: [{key: length, name: Length, unit: fathoms, minimum: 2, maximum: 20, step: 0.5, default: 10}]

conditions:
  - {key: swarm, name: Many gliders, unit_types: [gliders], min_figures: 8, max_figures: 12, grants: [rig.swarm]}
  - {key: fire-drill, name: Fire drill, when: ["tag:incendiary"], needs: [nerve.steady], severity: warning, message: A shaky crew will drop it.}
  - {key: still-moorings, name: Moorings are not trimmed, unit_types: [mooring], excludes: [rig.trim]}

limits:
  - {key: gun-ports, name: Gun ports, unit_types: [ship], counts: ["table:guns"], maximum: 3, per_figures: 1, extra_when: [hull.galleon], extra_counts: [guns.swivel], extra_per_figure: 4}
  - {key: junk, name: Junk, switch: no-junk, counts: ["table:rig"], measure: drawbacks, maximum: 10}
  - {key: optics, name: Optics, scope: army, counts: [rig.spyglass, rig.rangefinder], measure: points, maximum: 8}

army_rules:
  - {key: colors, name: One flag, kind: all-or-none, unit_types: [ship], options: [rig.colors]}
  - {key: nerve, name: Led from the front, kind: not-above-leader, options: ["table:nerve"]}
  - {key: gas, name: Same gas, kind: leader-matches, options: ["tag:gas"]}

formats:
  - {key: skirmish, name: Skirmish, default_cap: 200, skips_bid: true}
  - {key: line, name: Line of battle, default_cap: 300, uses_factions: true, min_leaders: 1, max_leaders: 2, leaders_must_join: true, leader_quota_switch: flagship-quota, support_share: 1/6, cap_per_support_card: 100, missions_per_category: 2}

factions:
  - key: crown
    name: The Crown
    standing: example
    command_value: 2
    tactical_points: 3
    only: [era.steam]
    bans: [rig.colors]
    entries:
      - {key: admiral, name: Admiral, unit_type: commodore, joins: [wall], locked: true, design: {figures: 1, picks: [{option: nerve.steady}]}}
      - key: wall
        name: Ship of the wall
        unit_type: ship
        min_share: 1/3
        max_share: 2/3
        only: [hull.galleon]
        locked_tables: [guns]
        design: {figures: 1, picks: [{option: hull.galleon}, {option: nerve.steady}, {option: guns.swivel, quantity: 2}, {option: guns.prize, id: old, label: Old Tom, params: {points: 7}}]}
      - {key: screen, name: Screen, unit_type: gliders, min_figures: 3, max_figures: 6, bans: [rig.patches]}

support_cards:
  - {key: tailwind, name: Tailwind, price: 12.5, factions: [crown], max_copies: 2}

mission_categories:
  - key: orders
    name: Orders
    missions: [{key: blockade, name: Blockade}, {key: convoy, name: Convoy}, {key: sortie, name: Sortie}]

experience:
  - {key: renown, name: Renown, die_sides: 6, starting_bonus: 1, commander_bonus: 2, wipe_out_modifier: -3, leader_commands_switch: always, commander_rerolls_switch: never, benefits_accumulate_switch: never, net_change_switch: never, total_change_switch: always, round_loss_up_switch: always, reroll_never_raises_switch: always}

formation_kinds:
  - {key: flight, name: Flight, unit_types: [gliders], options: [hull.sloop], levels: [{key: fledgling, name: Fledgling}]}
  - key: squadron
    name: Squadron
    is_default: true
    levels:
      - {key: raw, name: Raw, benefit: Airsick., outgrown: true}
      - {key: salted, name: Salted, min_xp: 4, benefit: Steady in a storm.}
      - {key: famous, name: Famous, min_xp: 8, benefit: Feared., honor_every: 2}

awards:
  - {key: sailed, name: Sailed, xp: 2, automatic: true}
  - {key: prize, name: Took a prize, xp: 3, kinds: [squadron], max_count: 3}

tiers:
  - {key: refit, name: Refit, over: 5%, penalty: lose-die}
  - {key: overhaul, name: Overhaul, over: 1/3, penalty: lose-share, share_lost: 1/3}
  - {key: relaunch, name: Relaunch, over: 90%, penalty: reroll}
