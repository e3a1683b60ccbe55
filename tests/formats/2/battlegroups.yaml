format_version: 2
key: battlegroups
name: Battlegroups
description: Whole companies at a fixed price, with upgrades and rules about the list. Copy it to see how an army book is entered.
credits: |-
  The game, its factions and its datasheets are Musterbook's own example.
  Campaign experience: Campaign Experience System for Epic, by nealhunt (2005).

formats:
  - key: tournament
    name: Tournament
    standing: example
    description: One faction, and the list rules of its book.
    default_cap: 3000
    uses_factions: true
    skips_bid: true

categories:
  - {key: company, name: Company, standing: example}
  - {key: support, name: Support, standing: example}
  - {key: sky, name: Sky, standing: example, formation_kind: flyer}
  - {key: mobs, name: Mobs, standing: example}
  - {key: fast, name: Fast, standing: example}
  - {key: giant, name: Giant, standing: example, formation_kind: war-engine}
  - {key: heavy, name: Heavy, standing: example}

numbers:
  - {key: slots, name: Slots, standing: example, description: Room for guns on a rig.}

tables:
  - key: upgrade
    name: Upgrades
    standing: example
    faction: directorate
    picking: quantities
    options:
      - {key: flak, name: Flak, standing: example, price: 50, max_quantity: 1, contains: [{key: flak-wagon}]}
      - {key: flamers, name: Flamers, standing: example, price: 40, max_quantity: 3, contains: [{key: flame-tank}]}
      - key: snipers
        name: Snipers
        standing: example
        price: 25
        max_quantity: 2
        replaces: [{key: rifleman}]
        contains: [{key: sniper}]
      - key: gun-teams
        name: Gun teams
        standing: example
        price: 100
        max_quantity: 1
        contains: [{key: gun-team, count: 4}]
      - {key: carriers, name: Carriers, standing: example, price: 25, max_quantity: 12, contains: [{key: carrier}]}
  - key: hull
    name: Hulls
    standing: example
    faction: directorate
    picking: quantities
    options:
      - key: battle-tank
        name: Battle tank
        standing: example
        price: 0
        max_quantity: 10
        contains: [{key: battle-tank}]
      - key: siege-tank
        name: Siege tank
        standing: example
        price: 15
        max_quantity: 10
        contains: [{key: siege-tank}]
  - key: size
    name: Size
    standing: example
    faction: horde
    picking: one
    row_suffix: size
    options:
      - {key: normal, name: Normal, standing: example, price: 0, size: 1, preselected: true}
      - {key: big, name: Big, standing: example, price: 150, size: 2}
      - {key: huge, name: Huge, standing: example, price: 300, size: 3}
  - key: mount
    name: Mounts
    standing: example
    faction: horde
    picking: quantities
    options:
      - {key: bike, name: Bike, standing: example, price: 0, max_quantity: 24, contains: [{key: bike}]}
      - {key: buggy, name: Buggy, standing: example, price: 5, max_quantity: 24, contains: [{key: buggy}]}
  - key: gun
    name: Guns
    standing: example
    faction: horde
    picking: quantities
    options:
      - key: cannon
        name: Cannon
        standing: example
        price: 40
        max_quantity: 4
        takes: [{key: slots, amount: 2}]
        datasheets: [cannon]
      - key: mortar
        name: Mortar
        standing: example
        price: 25
        max_quantity: 4
        takes: [{key: slots, amount: 1}]
        datasheets: [mortar]
      - key: ram
        name: Ram
        standing: example
        price: 15
        max_quantity: 4
        takes: [{key: slots, amount: 1}]
        datasheets: [ram]
  - key: extra
    name: Extras
    standing: example
    picking: quantities
    options:
      - {key: inspector, name: Inspector, standing: example, price: 0, max_quantity: 1, contains: [{key: inspector}]}
      - {key: drop-pods, name: Drop pods, standing: example, price: 25, max_quantity: 1, datasheets: [drop]}
      - {key: lads, name: Extra lads, standing: example, price: 25, max_quantity: 20, contains: [{key: lad}]}
      - {key: runts, name: Runts, standing: example, price: 0, max_quantity: 20, contains: [{key: runt}]}
      - key: gunners
        name: Gunners
        standing: example
        price: 10
        max_quantity: 6
        replaces: [{key: lad}]
        contains: [{key: gunner}]
      - key: warlord
        name: Warlord
        standing: example
        price: 0
        max_quantity: 1
        commander: true
        replaces: [{key: boss}]
        contains: [{key: warlord}]
      - key: rockets
        name: Rockets
        standing: example
        price: 50
        max_quantity: 1
        categories: [heavy]
        datasheets: [rocket-rack]
      - {key: trailer, name: Trailer, standing: example, price: 30, max_quantity: 2, gives: [{key: slots, amount: 1}]}

factions:
  - key: directorate
    name: The Directorate
    standing: example
    description: Drilled companies, backed by guns and air power.
    datasheets: [chain-of-command]
    entries:
      - key: command-company
        name: Command company
        standing: example
        categories: [company]
        price: 500
        contains: [{key: marshal}, {key: rifleman, count: 12}, {key: carrier, count: 7}]
        max_copies: 1
        commander: true
        options: [{option: "table:upgrade"}, {option: extra.inspector}]
      - key: rifle-company
        name: Rifle company
        standing: example
        categories: [company]
        price: 250
        contains: [{key: captain}, {key: rifleman, count: 12}]
        options: [{option: "table:upgrade"}, {option: extra.inspector}]
      - key: tank-company
        name: Tank company
        standing: example
        categories: [company]
        price: 600
        description: Ten tanks, in any mix.
        options:
          - {option: "table:hull"}
          - {option: upgrade.flak, price: 40}
          - {option: upgrade.flamers}
          - {option: extra.inspector}
      - key: battery
        name: Battery
        standing: example
        categories: [support]
        price: 250
        contains: [{key: howitzer, count: 3}]
        options: [{option: extra.inspector}]
      - key: scouts
        name: Scouts
        standing: example
        categories: [support]
        price: 100
        contains: [{key: strider, count: 4}]
        options: [{option: extra.inspector}]
      - key: jump-troop
        name: Jump troop
        standing: example
        categories: [support]
        price: 200
        contains: [{key: jumper, count: 8}]
        options: [{option: extra.drop-pods}, {option: extra.inspector}]
      - key: fighters
        name: Fighters
        standing: example
        categories: [sky]
        price: 150
        contains: [{key: fighter, count: 2}]
      - key: orbiter
        name: Orbiter
        standing: example
        categories: [sky]
        price: 150
        contains: [{key: orbiter}]
        max_copies: 1
      - {key: colossus, name: Colossus, standing: example, categories: [giant], price: 650, contains: [{key: colossus}]}
  - key: horde
    name: The Horde
    standing: example
    description: Mobs of any size, and whatever they could weld together.
    datasheets: [strength-in-numbers]
    entries:
      - key: mob
        name: Mob
        standing: example
        categories: [mobs]
        price: 200
        contains: [{key: boss, count: 2}, {key: lad, count: 6}]
        options:
          - {option: "table:size"}
          - {option: extra.lads}
          - {option: extra.runts}
          - {option: extra.gunners}
          - {option: extra.warlord}
      - key: riders
        name: Riders
        standing: example
        categories: [fast]
        price: 175
        description: Eight bikes or buggies for each step of size.
        options:
          - {option: size.normal}
          - {option: size.big, price: 125}
          - {option: size.huge, price: 250}
          - {option: "table:mount"}
          - {option: extra.rockets}
      - key: rig
        name: Rig
        standing: example
        categories: [heavy]
        price: 100
        contains: [{key: rig}]
        gives: [{key: slots, amount: 3}]
        options: [{option: "table:gun"}, {option: extra.trailer}]
      - {key: idol, name: Idol, standing: example, categories: [giant, heavy], price: 600, contains: [{key: idol}]}

counting_rules:
  - key: one-company
    name: Companies
    standing: example
    factions: [directorate]
    of: ["category:company"]
    bound: at-least
    amount: 1
  - key: support-per-company
    name: Support
    standing: example
    factions: [directorate]
    of: ["category:support"]
    basis: per-count
    amount: 2
    per_of: ["category:company"]
  - key: sky-and-giant
    name: Sky and Giant
    standing: example
    factions: [directorate]
    count: points
    of: ["category:sky", "category:giant"]
    basis: share-of-cap
    share: 1/3
  - key: inspectors
    name: Inspectors
    standing: example
    factions: [directorate]
    count: contents
    of: ["datasheet:inspector"]
    basis: per-cap
    amount: 1
    every: 500
    round_up: true
  - key: drop-pods
    name: Orbiter for drop pods
    standing: example
    factions: [directorate]
    of: ["entry:directorate.orbiter"]
    bound: at-least
    amount: 1
    when_army_holds: [extra.drop-pods]
  - key: three-upgrades
    name: Upgrades
    standing: example
    factions: [directorate]
    count: different-picks
    of: ["table:upgrade"]
    scope: unit
    amount: 3
  - key: ten-hulls
    name: Hulls
    standing: example
    factions: [directorate]
    count: picks
    of: ["table:hull"]
    scope: unit
    within: ["entry:directorate.tank-company"]
    bound: exactly
    amount: 10
  - key: carriers
    name: Carriers
    standing: example
    factions: [directorate]
    count: contents
    of: ["datasheet:carrier"]
    scope: unit
    basis: per-count
    amount: 1
    every: 2
    per_count: contents
    per_of:
      - "datasheet:marshal"
      - "datasheet:captain"
      - "datasheet:rifleman"
      - "datasheet:sniper"
      - "datasheet:gun-team"
      - "datasheet:jumper"
    round_up: true
    message: A formation has at most one carrier for every two infantry, rounded up.
  - key: mobs
    name: Mobs
    standing: example
    factions: [horde]
    count: points
    of: ["category:mobs"]
    bound: at-least
    basis: share-of-cap
    share: 25%
  - key: heavy
    name: Heavy
    standing: example
    factions: [horde]
    count: points
    of: ["category:heavy"]
    basis: share-of-cap
    share: 40%
  - key: one-warlord
    name: Warlord
    standing: example
    factions: [horde]
    count: contents
    of: ["datasheet:warlord"]
    bound: exactly
    amount: 1
  - key: sixty-lads
    name: Lads
    standing: example
    factions: [horde]
    count: contents
    of: ["datasheet:lad"]
    amount: 60
  - key: gunners
    name: Gunners
    standing: example
    factions: [horde]
    count: picks
    of: [extra.gunners]
    scope: unit
    within: ["entry:horde.mob"]
    basis: times-size
    amount: 2
  - key: runts
    name: Runts
    standing: example
    factions: [horde]
    count: picks
    of: [extra.runts]
    scope: unit
    within: ["entry:horde.mob"]
    basis: per-count
    amount: 1
    per_count: picks
    per_of: [extra.lads]
  - key: mounts
    name: Mounts
    standing: example
    factions: [horde]
    count: picks
    of: ["table:mount"]
    scope: unit
    within: ["entry:horde.riders"]
    bound: exactly
    basis: times-size
    amount: 8
  - key: slots
    name: Slots
    standing: example
    factions: [horde]
    count: taken
    of: ["number:slots"]
    scope: unit
    within: ["entry:horde.rig"]
    basis: per-count
    amount: 1
    per_count: given
    per_of: ["number:slots"]
    message: A rig's guns must fit its Slots.

datasheet_kinds:
  - key: unit
    name: Unit
    standing: example
    columns: [Type, Speed, Armor, Melee, Firefight, Rules]
    rules_column: Rules
  - {key: weapon, name: Weapon, standing: example, columns: [Range, Firepower, Notes], rules_column: Notes}
  - {key: rule, name: Special rules, standing: example}

datasheets:
  - key: marshal
    name: Marshal
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Infantry, Speed: 15 cm, Armor: "5+", Melee: "4+", Firefight: "5+", Rules: "Commander, Leader"}]
    lists: [{key: rifles}]
  - key: captain
    name: Captain
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Infantry, Speed: 15 cm, Armor: "6+", Melee: "5+", Firefight: "5+", Rules: "Leader"}]
    lists: [{key: rifles}]
  - key: rifleman
    name: Rifleman
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Infantry, Speed: 15 cm, Armor: "–", Melee: "6+", Firefight: "5+"}]
    lists: [{key: rifles}]
  - key: sniper
    name: Sniper
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Infantry, Speed: 15 cm, Armor: "–", Melee: "6+", Firefight: "5+", Rules: "Scout"}]
    lists: [{key: long-rifle}]
  - key: gun-team
    name: Gun team
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Infantry, Speed: 10 cm, Armor: "–", Melee: "6+", Firefight: "4+"}]
    lists: [{key: machine-gun, count: "2"}]
  - key: jumper
    name: Jumper
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Infantry, Speed: 30 cm, Armor: "5+", Melee: "4+", Firefight: "5+", Rules: "Scout"}]
    lists: [{key: rifles}]
  - key: inspector
    name: Inspector
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Character, Speed: –, Armor: "–", Melee: "–", Firefight: "–", Rules: "Leader"}]
  - key: carrier
    name: Carrier
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Vehicle, Speed: 30 cm, Armor: "5+", Melee: "6+", Firefight: "5+", Rules: "Transport (2)"}]
    lists: [{key: machine-gun}]
  - key: battle-tank
    name: Battle tank
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Vehicle, Speed: 20 cm, Armor: "4+", Melee: "6+", Firefight: "4+", Rules: "Thick armor"}]
    lists: [{key: cannon}, {key: machine-gun, count: "2"}]
  - key: siege-tank
    name: Siege tank
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Vehicle, Speed: 15 cm, Armor: "4+", Melee: "6+", Firefight: "3+", Rules: "Thick armor"}]
    lists: [{key: mortar}, {key: flamethrower}]
  - key: flame-tank
    name: Flame tank
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Vehicle, Speed: 30 cm, Armor: "4+", Melee: "6+", Firefight: "3+"}]
    lists: [{key: flamethrower}]
  - key: flak-wagon
    name: Flak wagon
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Vehicle, Speed: 30 cm, Armor: "6+", Melee: "6+", Firefight: "5+"}]
    lists: [{key: flak-guns}]
  - key: howitzer
    name: Howitzer
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Vehicle, Speed: 10 cm, Armor: "6+", Melee: "6+", Firefight: "6+"}]
    lists: [{key: field-gun}]
  - key: strider
    name: Strider
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Walker, Speed: 20 cm, Armor: "6+", Melee: "6+", Firefight: "5+", Rules: "Scout"}]
    lists: [{key: machine-gun}]
  - key: fighter
    name: Fighter
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Aircraft, Speed: –, Armor: "6+", Melee: "–", Firefight: "–"}]
    lists: [{key: flak-guns}, {key: rocket-rack}]
  - key: orbiter
    name: Orbiter
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: Spacecraft, Speed: –, Armor: "–", Melee: "–", Firefight: "–"}]
    lists: [{key: sky-lance}]
  - key: colossus
    name: Colossus
    standing: example
    kind: unit
    faction: directorate
    lines: [{Type: War engine, Speed: 20 cm, Armor: "3+", Melee: "3+", Firefight: "3+", Rules: "Thick armor, Hull (6)"}]
    lists: [{key: cannon, count: "2"}, {key: field-gun}, {key: flak-guns}]
  - key: warlord
    name: Warlord
    standing: example
    kind: unit
    faction: horde
    lines: [{Type: Infantry, Speed: 15 cm, Armor: "4+", Melee: "2+", Firefight: "5+", Rules: "Commander, Leader"}]
    lists: [{key: cleavers}, {key: machine-gun}]
  - key: boss
    name: Boss
    standing: example
    kind: unit
    faction: horde
    lines: [{Type: Infantry, Speed: 15 cm, Armor: "4+", Melee: "3+", Firefight: "5+", Rules: "Leader"}]
    lists: [{key: cleavers}]
  - key: lad
    name: Lad
    standing: example
    kind: unit
    faction: horde
    lines: [{Type: Infantry, Speed: 15 cm, Armor: "6+", Melee: "4+", Firefight: "6+"}]
    lists: [{key: cleavers}]
  - key: gunner
    name: Gunner
    standing: example
    kind: unit
    faction: horde
    lines: [{Type: Infantry, Speed: 15 cm, Armor: "6+", Melee: "5+", Firefight: "5+"}]
    lists: [{key: machine-gun}]
  - key: runt
    name: Runt
    standing: example
    kind: unit
    faction: horde
    lines: [{Type: Infantry, Speed: 15 cm, Armor: "–", Melee: "6+", Firefight: "6+", Rules: "Expendable"}]
  - key: bike
    name: Bike
    standing: example
    kind: unit
    faction: horde
    lines: [{Type: Infantry, Speed: 35 cm, Armor: "5+", Melee: "4+", Firefight: "6+", Rules: "Scout"}]
    lists: [{key: cleavers}]
  - key: buggy
    name: Buggy
    standing: example
    kind: unit
    faction: horde
    lines: [{Type: Vehicle, Speed: 35 cm, Armor: "5+", Melee: "5+", Firefight: "5+"}]
    lists: [{key: machine-gun}]
  - key: rig
    name: Rig
    standing: example
    kind: unit
    faction: horde
    lines: [{Type: War engine, Speed: 25 cm, Armor: "4+", Melee: "5+", Firefight: "5+", Rules: "Hull (3)"}]
    lists: [{key: machine-gun}]
  - key: idol
    name: Idol
    standing: example
    kind: unit
    faction: horde
    lines: [{Type: War engine, Speed: 15 cm, Armor: "4+", Melee: "3+", Firefight: "3+", Rules: "Thick armor, Hull (8)"}]
    lists: [{key: mortar, count: "2"}, {key: cannon}, {key: ram}]
  - key: rifles
    name: Rifles
    standing: example
    kind: weapon
    lines: [{Range: 15 cm, Firepower: "1 × 6+"}]
  - key: long-rifle
    name: Long rifle
    standing: example
    kind: weapon
    lines: [{Range: 30 cm, Firepower: "1 × 5+"}]
  - key: machine-gun
    name: Machine gun
    standing: example
    kind: weapon
    lines: [{Range: 30 cm, Firepower: "1 × 5+"}]
  - key: cleavers
    name: Cleavers
    standing: example
    kind: weapon
    lines: [{Range: Contact, Firepower: "1 × 4+"}]
  - key: cannon
    name: Cannon
    standing: example
    kind: weapon
    lines: [{Range: 75 cm, Firepower: "1 × 4+", Notes: Piercing}]
  - key: mortar
    name: Mortar
    standing: example
    kind: weapon
    lines: [{Range: 45 cm, Firepower: "2 × 5+", Notes: Indirect}]
  - key: flamethrower
    name: Flamethrower
    standing: example
    kind: weapon
    lines: [{Range: 15 cm, Firepower: "2 × 4+"}]
  - key: flak-guns
    name: Flak guns
    standing: example
    kind: weapon
    lines: [{Range: 45 cm, Firepower: "2 × 5+", Notes: Anti-air}, {Range: 30 cm, Firepower: "2 × 6+"}]
  - key: field-gun
    name: Field gun
    standing: example
    kind: weapon
    lines: [{Range: 120 cm, Firepower: "2 × 4+", Notes: Indirect}, {Range: 45 cm, Firepower: "1 × 4+", Notes: Piercing}]
  - key: rocket-rack
    name: Rocket rack
    standing: example
    kind: weapon
    lines: [{Range: 30 cm, Firepower: "2 × 5+", Notes: Piercing}]
  - key: sky-lance
    name: Sky lance
    standing: example
    kind: weapon
    lines: [{Range: Any, Firepower: "4 × 4+", Notes: Piercing}]
  - key: ram
    name: Ram
    standing: example
    kind: weapon
    lines: [{Range: Contact, Firepower: "2 × 3+", Notes: Piercing}]
  - key: commander
    name: Commander
    standing: example
    kind: rule
    description: Once a turn, its army may retake one roll to act.
  - key: leader
    name: Leader
    standing: example
    kind: rule
    description: Its formation clears one more marker when it rallies.
  - key: scout
    name: Scout
    standing: example
    kind: rule
    description: It may stand 20 cm from the rest of its formation.
  - key: transport
    name: Transport
    standing: example
    kind: rule
    description: It carries that many infantry.
  - key: thick-armor
    name: Thick armor
    standing: example
    kind: rule
    description: It may retake a failed armor roll.
  - key: hull
    name: Hull
    standing: example
    kind: rule
    description: It takes that many hits to destroy.
  - key: expendable
    name: Expendable
    standing: example
    kind: rule
    description: Losing it puts no marker on its formation.
  - key: piercing
    name: Piercing
    standing: example
    kind: rule
    description: Armor rolls against it are at −1.
  - key: indirect
    name: Indirect
    standing: example
    kind: rule
    description: It needs no line of sight.
  - key: anti-air
    name: Anti-air
    standing: example
    kind: rule
    description: It may fire at aircraft.
  - key: drop
    name: Drop pods
    standing: example
    kind: rule
    faction: directorate
    description: The formation may arrive anywhere, in the turn in which the orbiter fires.
  - key: chain-of-command
    name: Chain of command
    standing: example
    kind: rule
    faction: directorate
    description: A Support formation within 15 cm of a Company acts on the Company's roll.
  - key: strength-in-numbers
    name: Strength in numbers
    standing: example
    kind: rule
    faction: horde
    description: A formation of ten or more adds 1 to its rolls to rally.

switches:
  - key: commander-bonus-on-rerolls
    name: The Supreme Commander's bonus applies to rerolls
    standing: example
    "on": true
    description: "On: it is added whenever the formation rolls its experience afresh. Off: only at the start."
  - key: benefits-accumulate
    name: Benefits accumulate
    standing: example
    "on": true
    description: "On: a formation keeps the benefits of lower levels, but not Green's penalty. Off: it has only its own level's."
  - key: change-is-net
    name: Measure a reorganization by its net change
    standing: example
    description: "Off: the change is the larger of points added and points removed. On: it is their difference, so an even swap is free."
  - key: change-is-total
    name: Measure a reorganization by added plus removed
    standing: example
    description: "On: points added and points removed are summed. It cannot be on together with net change."
  - key: round-loss-up
    name: Round the loss of half up
    standing: example
    description: "Off: losing half of 7 experience loses 3. On: it loses 4."
  - key: reroll-never-raises
    name: A reorganization never raises experience
    standing: example
    description: "Off: the reroll stands, whatever it is. On: the formation keeps the lower of the reroll and what it had."

experience:
  - key: experience
    name: Campaign experience
    standing: example
    description: Each award counts once a battle, and only for a formation that fought. Losses are made good after every battle, so fighting never changes a formation's design.
    note: A battle's awards are netted, and experience stops at 0. A formation that is wiped out gets none of that battle's awards. Benefits never change a price.
    die_sides: 3
    commander_bonus: 5
    wipe_out_modifier: -1
    commander_rerolls_switch: commander-bonus-on-rerolls
    benefits_accumulate_switch: benefits-accumulate
    net_change_switch: change-is-net
    total_change_switch: change-is-total
    round_loss_up_switch: round-loss-up
    reroll_never_raises_switch: reroll-never-raises

formation_kinds:
  - key: flyer
    name: Flyer
    standing: example
    description: Sky formations.
    levels:
      - {key: green, name: Green, standing: example, outgrown: true, benefit: "Cannot jink."}
      - {key: experienced, name: Experienced, standing: example, min_xp: 1}
      - {key: veteran, name: Veteran, standing: example, min_xp: 6, benefit: "Leaving the table earns it a Blast marker only by the far edge."}
      - {key: crack, name: Crack, standing: example, min_xp: 11, benefit: "Adds 1 to its activation rolls."}
      - {key: elite, name: Elite, standing: example, min_xp: 21, benefit: Can take a failed jink again.}
  - key: war-engine
    name: War engine
    standing: example
    description: Giants.
    levels:
      - {key: green, name: Green, standing: example, outgrown: true, benefit: "Rallying clears one Blast marker less, but always at least one."}
      - {key: experienced, name: Experienced, standing: example, min_xp: 1}
      - {key: veteran, name: Veteran, standing: example, min_xp: 6, benefit: "Once a game, it can take a rally roll again."}
      - {key: crack, name: Crack, standing: example, min_xp: 11, benefit: "Counts as having a Leader of its own."}
      - {key: battle-honor, name: Battle Honor, standing: example, min_xp: 21, honor_every: 10, benefit: "One battle honor, and another for each 10 experience beyond 21.", note: "The rules list no honors, so the player names them. They come and go with experience."}
  - key: ground
    name: Ground
    standing: example
    is_default: true
    description: Any other formation, mixed ones included.
    levels:
      - {key: green, name: Green, standing: example, outgrown: true, benefit: "Rallying clears one Blast marker less, but always at least one."}
      - {key: experienced, name: Experienced, standing: example, min_xp: 1}
      - {key: veteran, name: Veteran, standing: example, min_xp: 6, benefit: "Once a game, it can take a rally roll again."}
      - {key: crack, name: Crack, standing: example, min_xp: 11, benefit: "Counts as having a Leader of its own."}
      - {key: elite, name: Elite, standing: example, min_xp: 21, benefit: Counts as Inspiring.}

awards:
  - {key: fought, name: Fought, standing: example, xp: 1, automatic: true}
  - {key: objective, name: Claimed an objective, standing: example, xp: 1, kinds: [ground, war-engine]}
  - {key: assault, name: In an assault, standing: example, xp: 1, kinds: [ground, war-engine]}
  - {key: wiped-formation, name: Wiped out a formation, standing: example, xp: 1, kinds: [ground, war-engine]}
  - {key: halved-ground, name: Halved a ground unit, standing: example, xp: 1, kinds: [flyer], description: Its ground attack brought an enemy down to half strength.}
  - {key: wiped-ground, name: Wiped out a ground formation, standing: example, xp: 1, kinds: [flyer]}
  - {key: wiped-flyer, name: Wiped out a flyer formation, standing: example, xp: 1, kinds: [flyer]}
  - {key: destroyed-war-engine, name: Destroyed a war engine, standing: example, xp: 1}
  - {key: below-half, name: Fell below half strength, standing: example, xp: -2}

tiers:
  - {key: minor, name: Minor reorganization, standing: example, over: 10%, penalty: lose-die, note: "A formation is compared line by line with itself as it last fought. Only the highest tier applies, once between its battles."}
  - {key: major, name: Major reorganization, standing: example, over: 25%, penalty: lose-share, share_lost: 50%}
  - {key: rebuilt, name: Rebuilt, standing: example, over: 50%, penalty: reroll, note: Any change from 0 points counts as this.}
