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

campaign:
  name: The Frontier War (sample)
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

house_rules:
  name: Sample house rules
  organizer: sample-organizer
  copy_of: squads
  army: {name: Spearhead Nine, as: Spearhead Nine (house rules)}
  unpublished_prices: {weapon.rifle: 12}
