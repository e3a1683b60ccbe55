# The sample club of `serve --demo`. Units, armies and forces are referred to by name.

people: [sample-player, sample-friend, sample-host, sample-organizer]

# An army has `units` written out, or `recruits` from its faction's roster. Its leader comes
# first, and joins the second unit.
armies:
  - name: Third Company
    owner: sample-player
    ruleset: squads
    format: standard
    cap: 1000
    faction: frontier-guard
    settings: [tech.tl2]
    support: [artillery-strike, air-strike, smoke-screen]
    missions: [raid, last-stand, outflank]
    units:
      - id: captain
        name: Captain
        entry: officer
        type: leader
        figures: 1
        attached_to: alpha
        picks: [{option: quality.high}, {option: morale.high}, {option: weapon.rifle}, {option: armor.medium}, {option: special.inspiring}, {option: leadership.plus-1}]
      - id: alpha
        name: Alpha
        entry: line
        type: infantry
        figures: 6
        picks: [{option: quality.normal}, {option: morale.normal}, {option: weapon.rifle}, {option: armor.light}, {option: support.lmg}, {option: support.grenade-launcher}, {option: special.medic}]
      - id: bravo
        name: Bravo
        entry: line
        type: infantry
        figures: 8
        picks: [{option: quality.normal}, {option: morale.normal}, {option: weapon.rifle}, {option: armor.light}, {option: support.lmg, quantity: 2}, {option: support.rpg}]
      - id: militia
        name: Militia
        entry: line
        type: infantry
        figures: 10
        picks: [{option: quality.untrained}, {option: morale.low}, {option: weapon.rifle}, {option: support.rpg}, {option: special.poor-initiative}]
      - id: pickets
        name: Pickets
        entry: line
        type: infantry
        figures: 2
        picks: [{option: quality.normal}, {option: morale.normal}, {option: weapon.rifle}]
      - id: mortar
        name: Mortar
        entry: weapon-team
        type: infantry
        figures: 2
        picks: [{option: quality.normal}, {option: morale.normal}, {option: weapon.pistol}, {option: armor.light}, {option: support.light-mortar}]
      - id: hammer
        name: Hammer
        entry: veterans
        type: infantry
        figures: 4
        picks: [{option: quality.elite}, {option: morale.high}, {option: weapon.rifle}, {option: armor.standard-power}, {option: support.advanced-lmg}, {option: support.rare-material-mmg}, {option: special.killer-instinct}]
  - name: Spearhead Nine
    owner: sample-friend
    ruleset: squads
    format: standard
    cap: 1000
    faction: iron-vanguard
    settings: [tech.tl2]
    support: [orbital-lance]
    missions: [breakthrough, hold-the-line, seize-ground]
    recruits:
      marshal: [Marshal]
      troopers: [First Lance, Second Lance, Third Lance]
      drones: [Left Screen, Right Screen]
      strider: [Anvil, Tongs]
  - name: The Deep Brood
    owner: sample-host
    ruleset: squads
    format: standard
    cap: 1000
    faction: burrow-swarm
    support: [tunnels]
    missions: [decapitate, evacuate, reconnoiter]
    recruits:
      matriarch: [Matriarch]
      broodlings: [First Clutch, Second Clutch, Third Clutch, Fourth Clutch, Fifth Clutch]
      spitters: [Acid, Bile, Venom]
      behemoths: [Gnash, Rumble]
  - name: Levy of the Ford
    owner: sample-player
    ruleset: castles
    format: standard
    cap: 1000
    faction: river-barony
    support: [relief-column]
    missions: [plunder, hold-the-keep, take-the-ford]
    recruits:
      baron: [The Baron]
      knights: [Household Knights, Errant Knights]
      levy: [Millers, Ferrymen, Reed Cutters]
      engines: [Old Thump, Long Arm, Splinter]
      walls: [Gate Wall, River Wall]
  - name: The Thornwood Host
    owner: sample-friend
    ruleset: castles
    format: standard
    cap: 1000
    faction: wild-host
    support: [war-drums]
    missions: [storm-the-gate, guard-the-banner, encircle]
    recruits:
      chieftain: [The Chieftain]
      raiders: [Red Axes, Torchbearers, Hill Folk]
      stalkers: [Owls, Foxes]
      beasts: [Bears, Boars, Wolves]
  - name: Fourth Battlegroup
    owner: sample-player
    ruleset: battlegroups
    format: tournament
    cap: 3000
    faction: directorate
    units:
      - {id: staff, name: Staff, entry: command-company, picks: [{option: upgrade.flak}, {option: extra.inspector}]}
      - {id: rifles, name: Second Rifles, entry: rifle-company, picks: [{option: upgrade.snipers, quantity: 2}, {option: upgrade.gun-teams}]}
      - id: tanks
        name: Ironsides
        entry: tank-company
        picks: [{option: hull.battle-tank, quantity: 8}, {option: hull.siege-tank, quantity: 2}, {option: upgrade.flak}]
      - {id: guns, name: Long Guns, entry: battery}
      - {id: scouts, name: Stilts, entry: scouts}
      - {id: jump, name: Skyfall, entry: jump-troop}
      - {id: wing, name: Kestrel Wing, entry: fighters}
      - {id: giant, name: Old Resolute, entry: colossus}
  - name: The Rust Tide
    owner: sample-friend
    ruleset: battlegroups
    format: tournament
    cap: 3000
    faction: horde
    units:
      - {id: chief, name: The Chief's Own, entry: mob, picks: [{option: size.huge}, {option: extra.warlord}, {option: extra.gunners, quantity: 6}]}
      - {id: ragged, name: Ragged Mob, entry: mob, picks: [{option: size.big}, {option: extra.lads, quantity: 4}, {option: extra.runts, quantity: 4}]}
      - {id: loud, name: Loud Mob, entry: mob, picks: [{option: size.huge}]}
      - id: dust
        name: Dust Devils
        entry: riders
        picks: [{option: size.huge}, {option: mount.bike, quantity: 16}, {option: mount.buggy, quantity: 8}]
      - {id: rig, name: Clanker, entry: rig, picks: [{option: gun.cannon, quantity: 2}, {option: extra.trailer}]}
      - {id: rig-2, name: Belcher, entry: rig, picks: [{option: gun.mortar, quantity: 3}]}
      - {id: idol, name: Great Grin, entry: idol}

  - name: Rust Rats
    owner: sample-player
    ruleset: salvagers
    format: crew
    cap: 300
    faction: scrappers
    units:
      - {id: mother, name: Mother Tin, entry: boss, picks: [{option: gear.blade}, {option: gear.vest}]}
      - {id: squint, name: Squint, entry: specialist, picks: [{option: gear.rifle}]}
      - {id: rivet, name: Rivet, entry: hand, picks: [{option: gear.blade}]}
      - {id: moth, name: Moth, entry: hand}
  - name: The Gleaners
    owner: sample-friend
    ruleset: salvagers
    format: crew
    cap: 300
    faction: scrappers
    units:
      - {id: deacon, name: Deacon, entry: boss, picks: [{option: gear.blade}]}
      - {id: longshot, name: Longshot, entry: specialist, picks: [{option: gear.rifle}, {option: gear.scope}]}
      - {id: chaff, name: Chaff, entry: hand}
      - {id: straw, name: Straw, entry: hand, picks: [{option: gear.vest}]}

shared:
  army: Third Company
  editors: [sample-friend]
  viewers: [sample-host]
  edits:
    - {by: sample-friend, unit: Pickets, set: {"option:special.pointman": "1"}}
    - {by: sample-player, unit: Hammer, set: {notes: Hold back until the second turn.}}
    - {by: sample-friend, unit: Mortar, set: {name: Mortar team}}
  comments:
    - {by: sample-friend, unit: Pickets, text: I gave them a pointman. We had the points to spare.}
    - {by: sample-player, text: "Good. Shall we put Bravo in heavier armor?"}
    - {by: sample-host, text: "That is a major reorganization, so Bravo would lose half its experience."}

match:
  armies: [Levy of the Ford, The Thornwood Host]
  color: red
  objective: encircle

campaigns:
  - name: The Frontier War (sample)
    host: sample-host
    forces: [Third Company, Spearhead Nine, The Deep Brood]
    starting_rolls: {Bravo: 3, Militia: 1, First Lance: 3, Gnash: 3}
    other_starting_rolls: 2
    scoring: {win: 3, draw: 1, loss: 0}
    # Each battle is a round, in which the third force has the bye. Every formation of both sides
    # fights. The site then pairs one more round, which is still to be played.
    story:
      - scenario: First contact
        scores: {Third Company: 14, The Deep Brood: 6}
        awards: {Alpha: [objective, assault], Militia: [below-half], Hammer: [wiped-formation], Gnash: [assault]}
        wiped_out: {Acid: 1}
      - scenario: The relay station
        scores: {Spearhead Nine: 12, The Deep Brood: 8}
        awards: {First Lance: [objective, assault], Anvil: [wiped-formation], Third Clutch: [below-half]}
      - scenario: Night raid
        scores: {Spearhead Nine: 11, Third Company: 9}
        awards: {Alpha: [objective], Bravo: [assault], First Lance: [wiped-formation, assault]}
        wiped_out: {Militia: 2}
      - reorganize: {by: sample-player, army: Third Company, unit: Bravo, set: {"table:armor": armor.medium}}
      - scenario: The bridge
        scores: {Third Company: 15, Spearhead Nine: 5}
        awards: {Alpha: [wiped-formation], Hammer: [objective, assault], Tongs: [below-half]}
  - name: The Salt Flats (sample)
    host: sample-host
    forces: [Fourth Battlegroup, The Rust Tide]
    starting_rolls: {}
    other_starting_rolls: 2
    scoring: {win: 3, draw: 1, loss: 0}
    story:
      - scenario: The pumping station
        scores: {Fourth Battlegroup: 4, The Rust Tide: 2}
        awards: {Staff: [objective], Kestrel Wing: [halved-ground], Great Grin: [assault, wiped-formation]}
        wiped_out: {Stilts: 2}

# The answers are in the order of each crew's checklist. The last battle's are left to do.
warband_season:
  name: The Ruins (sample)
  host: sample-host
  forces: [Rust Rats, The Gleaners]
  battles:
    - scenario: The water tower
      winner: Rust Rats
      stake: water-tower
      fought:
        {Mother Tin: [takedown], Squint: [standout], Rivet: [down], Moth: [],
         Deacon: [], Longshot: [takedown], Chaff: [down], Straw: []}
      answers:
        Rust Rats: [[2, 3], [6], quick, [1], [4, 3]]
        The Gleaners: [[5, 5], [3], [2, 4]]
      purchases:
        Rust Rats: {unit: Moth, set: {"option:gear.rifle": "1"}}
    - scenario: The depot
      winner: The Gleaners
      stake: depot
      fought:
        {Mother Tin: [], Squint: [down], Moth: [takedown, takedown, takedown, down],
         Deacon: [takedown], Longshot: [standout], Chaff: [], Straw: [down]}

house_rules:
  name: Sample house rules
  organizer: sample-organizer
  copy_of: squads
  army: {name: Spearhead Nine, as: Spearhead Nine (house rules)}
  unpublished_prices: {weapon.rifle: 12}

# A game in BattleScribe's format. Each unit starts with its entry's defaults.
published_game:
  folder: fenland
  key: sample-fenland
  description: A small game in BattleScribe's format, to show how a published one plays.
  tracking: {wounds_column: Wounds}
  organizer: sample-organizer
  army:
    name: The Eel Weir Watch
    owner: sample-player
    format: standard
    cap: 300
    faction: reed-wardens
    units:
      - {id: reeve, entry: reeve}
      - {id: east, entry: wardens, name: East Bank}
      - {id: west, entry: wardens, name: West Bank}
      - {id: heron, entry: heron}
