format_version: 4
key: salvagers
name: Salvagers
description: A small crew that earns, buys, gets hurt and grows. Copy it to see how each kind of campaign rule is entered.
credits: The game is Musterbook's own example.

formats:
  - {key: crew, name: Crew, standing: example, default_cap: 300, uses_factions: true, skips_bid: true}

categories:
  - {key: crew, name: Crew, standing: example}

datasheet_kinds:
  - {key: model, name: Model, standing: example, columns: [Move, Fight, Shoot, Grit]}
  - {key: weapon, name: Weapon, standing: example, columns: [Range, Shots]}

datasheets:
  - {key: boss, name: Boss, standing: example, kind: model, faction: scrappers, lines: [{Move: '5"', Fight: "4", Shoot: "4+", Grit: "4"}]}
  - {key: specialist, name: Specialist, standing: example, kind: model, faction: scrappers, lines: [{Move: '5"', Fight: "3", Shoot: "4+", Grit: "3"}]}
  - {key: hand, name: Hand, standing: example, kind: model, faction: scrappers, lines: [{Move: '5"', Fight: "2", Shoot: "5+", Grit: "3"}]}
  - {key: rifle, name: Rifle, standing: example, kind: weapon, faction: scrappers, lines: [{Range: '24"', Shots: "1"}]}

tables:
  - key: gear
    name: Gear
    standing: example
    faction: scrappers
    options:
      - {key: blade, name: Blade, standing: example, price: 10, effects: [{column: Fight, mode: add, value: "1"}]}
      - {key: rifle, name: Rifle, standing: example, price: 25, datasheets: [rifle]}
      - {key: scope, name: Scope, standing: example, price: 15, needs: [gear.rifle], effects: [{column: Shoot, mode: add, value: "-1"}]}
      - {key: vest, name: Vest, standing: example, price: 20, effects: [{column: Grit, mode: add, value: "1"}]}

factions:
  - key: scrappers
    name: Scrappers
    standing: example
    description: They pick the ruins clean, and sell what they find.
    entries:
      - {key: boss, name: Boss, standing: example, categories: [crew], price: 70, starting_xp: 4, max_copies: 1, contains: [{key: boss}], options: [{option: "table:gear"}]}
      - {key: specialist, name: Specialist, standing: example, categories: [crew], price: 45, starting_xp: 2, max_copies: 2, contains: [{key: specialist}], options: [{option: "table:gear"}]}
      - {key: hand, name: Hand, standing: example, categories: [crew], price: 25, contains: [{key: hand}], options: [{option: "table:gear"}]}

counting_rules:
  - {key: ten-models, name: Models in a crew, standing: example, amount: 10}

experience:
  - {key: experience, name: Experience, standing: example, no_wipe_outs: true}

formation_kinds:
  - key: model
    name: Model
    standing: example
    is_default: true
    levels:
      - {key: green, name: Green, standing: example}
      - {key: hardened, name: Hardened, standing: example, min_xp: 5}
      - {key: veteran, name: Veteran, standing: example, min_xp: 10}
      - {key: legend, name: Legend, standing: example, min_xp: 18}

awards:
  - {key: fought, name: Fought, standing: example, xp: 1, automatic: true}
  - {key: takedown, name: Takedown, standing: example, xp: 1, max_count: 5, outcomes: [{does: change, target: kills, amount: "1"}]}
  - {key: standout, name: Standout, standing: example, xp: 2, most_for_a_side: 1}
  - {key: down, name: Down, standing: example, xp: 0}

counters:
  - {key: scrip, name: Scrip, standing: example, is_purse: true, sale_share: 50%, stashes: [gear]}
  - {key: renown, name: Renown, standing: example, least: 0, most: 10, in_standings: true}
  - {key: rating, name: Rating, standing: example, formula: points + value + 5 × xp, in_standings: true}
  - {key: kills, name: Kills, standing: example, holder: formation}

traits:
  - {key: dead, name: Dead, standing: example, group: Injuries, fighting: gone}
  - {key: recovering, name: Recovering, standing: example, group: Injuries, fighting: misses}
  - {key: limp, name: Limp, standing: example, group: Injuries, most_copies: 2, effects: [{column: Move, value: "-1"}]}
  - {key: fight-up, name: Better fighter, standing: example, any_number: true, value: 10, effects: [{column: Fight, value: "1"}]}
  - {key: grit-up, name: Tougher, standing: example, any_number: true, value: 10, effects: [{column: Grit, value: "1"}]}
  - {key: quick, name: Quick, standing: example, group: Skills, value: 15, effects: [{column: Move, value: "1"}]}
  - {key: medic, name: Medic, standing: example, group: Skills, value: 15, description: "Once a battle, a friend beside it may get up again."}
  - {key: haggler, name: Haggler, standing: example, group: Skills, value: 15, description: It may search a wreck without stopping.}
  - {key: water-tower, name: Water tower, standing: example, holder: force, group: Territories, is_unique: true}
  - {key: depot, name: Depot, standing: example, holder: force, group: Territories, is_unique: true}

roll_tables:
  - key: injury
    name: Injury
    standing: example
    dice: 2D6
    rows:
      - {low: 2, high: 3, text: Dead, outcomes: [{does: gain, target: dead}]}
      - {low: 4, high: 5, text: A bad leg, outcomes: [{does: gain, target: limp}, {does: gain, target: recovering}]}
      - {low: 6, high: 8, text: Laid up, outcomes: [{does: gain, target: recovering}]}
      - {low: 9, high: 11, text: Only a scratch}
      - {low: 12, high: 12, text: The wiser for it, outcomes: [{does: change, target: xp, amount: "1"}]}
  - key: advance
    name: Advance
    standing: example
    dice: D6
    rows:
      - {low: 1, high: 2, text: A better fighter, outcomes: [{does: gain, target: fight-up}]}
      - {low: 3, high: 4, text: Tougher, outcomes: [{does: gain, target: grit-up}]}
      - {low: 5, high: 6, text: A new skill, outcomes: [{does: choose, target: skills}]}

steps:
  - {key: victory, name: Victory, standing: example, when: win, outcomes: [{does: change, target: renown, amount: "1"}]}
  - {key: defeat, name: Defeat, standing: example, when: loss, outcomes: [{does: change, target: renown, amount: "-1"}]}
  - {key: injury, name: Injury, standing: example, when: award, award: down, holder: formation, outcomes: [{does: roll, target: injury}]}
  - {key: advance, name: Advance, standing: example, when: level, holder: formation, outcomes: [{does: roll, target: advance}]}
  - {key: income, name: Income, standing: example, outcomes: [{does: change, target: scrip, amount: 2D6 × 5 + 20 × won + 10 × territories}]}
  - {key: surgeon, name: Surgeon, standing: example, when: on-demand, holder: formation, cost: 30, outcomes: [{does: lose, target: limp}]}
