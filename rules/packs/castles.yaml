format_version: 1
key: castles
name: Castles
description: Brick-built sieges. Arm soldiers, heroes and monsters, and raise engines and walls.
credits: |-
  Unit prices: LEGO Combat, chapter 7.
  Standard army format: a set of army-building rules whose origin is not established.
  Campaign experience: Campaign Experience System for Epic, by nealhunt (2005).
  Descriptions, rulings and the example factions and cards are Musterbook's own.

switches:
  - key: round-up-walls
    name: Round each wall up
    standing: ruling
    description: "Off: a wall's cost keeps its fraction, so 32 × 4 × 2 costs 25.6. On: each wall is rounded up to a whole point."
  - key: leader-counts-toward-quota
    name: A leader counts toward its parent's quota
    standing: ruling
    description: "Off: an attached leader's cost is left out of the quota of the unit that it joins. On: it is added."
  - key: leader-is-supreme-commander
    name: An army's leader is its Supreme Commander
    standing: ruling
    description: "Off: a force names its Supreme Commander itself, or has none. On: it starts with the formation of the army's leader."
  - key: commander-bonus-on-rerolls
    name: The Supreme Commander's bonus applies to rerolls
    standing: ruling
    "on": true
    description: "On: it is added whenever the formation rolls its experience afresh. Off: only at the start."
  - key: benefits-accumulate
    name: Benefits accumulate
    standing: ruling
    "on": true
    description: "On: a formation keeps the benefits of lower levels, but not Green's penalty. Off: it has only its own level's."
  - key: change-is-net
    name: Measure a reorganization by its net change
    standing: ruling
    description: "Off: the change is the larger of points added and points removed. On: it is their difference, so an even swap is free."
  - key: change-is-total
    name: Measure a reorganization by added plus removed
    standing: ruling
    description: "On: points added and points removed are summed. It cannot be on together with net change."
  - key: round-loss-up
    name: Round the loss of half up
    standing: ruling
    description: "Off: losing half of 7 experience loses 3. On: it loses 4."
  - key: reroll-never-raises
    name: A reorganization never raises experience
    standing: ruling
    description: "Off: the reroll stands, whatever it is. On: the formation keeps the lower of the reroll and what it had."

unit_types:
  - key: soldier
    name: Soldiers
    base_cost: 10
    max_figures: 100
    starting_figures: 5
    priced_per_figure: true
    floor: fixed
    floor_points: 1
    description: Identical figures. A champion who does not lead is a unit of one.
    note: By ruling, no soldier, hero or monster costs less than 1.
  - {key: hero, name: Hero, role: leader, base_cost: 10, priced_per_figure: true, floor: fixed, floor_points: 1, description: One figure who leads the army.}
  - {key: monster, name: Monster, base_cost: 10, max_figures: 100, priced_per_figure: true, floor: fixed, floor_points: 1, description: Creatures that may fly and have weapons of their own flesh.}
  - {key: siege, name: Siege engine, max_figures: 20, priced_per_figure: true, standing: ruling, description: "Identical engines, each with its load."}
  - {key: wall, name: Walls, role: structure, standing: ruling, description: Any number of wall sections.}

stats:
  - {key: combat, name: Combat, signed: true, note: "The rules give no base stat line, so profiles show modifiers."}
  - {key: resistance, name: Resistance, signed: true}
  - {key: defense, name: Defense, signed: true}
  - {key: attack, name: Attack, signed: true}
  - {key: dodge, name: Dodge, signed: true}
  - {key: strength, name: Strength, signed: true}
  - {key: attacks, name: Attacks, signed: true}
  - {key: move, name: Move, signed: true}
  - {key: swim, name: Swim, signed: true}
  - {key: climb, name: Climb, signed: true}
  - {key: jump, name: Jump, signed: true}
  - {key: flight, name: Flight, suffix: '"'}

tables:
  - key: stats
    name: Abilities
    unit_types: [soldier, hero, monster]
    picking: quantities
    description: Each step up costs the price shown, and each step down gives it back.
    note: By ruling, an ability runs from −5 to +10, and each is priced on its own.
    options:
      - {key: combat, name: Combat, price: 6, min_quantity: -5, max_quantity: 10, effects: [{stat: combat, mode: add, value: quantity}]}
      - {key: resistance, name: Resistance, price: 4, min_quantity: -5, max_quantity: 10, effects: [{stat: resistance, mode: add, value: quantity}]}
      - {key: attack, name: Attack, price: 2, min_quantity: -5, max_quantity: 10, effects: [{stat: attack, mode: add, value: quantity}]}
      - {key: dodge, name: Dodge, price: 2, min_quantity: -5, max_quantity: 10, effects: [{stat: dodge, mode: add, value: quantity}]}
      - {key: strength, name: Strength, price: 2, min_quantity: -5, max_quantity: 10, effects: [{stat: strength, mode: add, value: quantity}]}
      - {key: move, name: Move, price: 1, min_quantity: -5, max_quantity: 10, effects: [{stat: move, mode: add, value: quantity}]}
      - {key: swim, name: Swim, price: 1, min_quantity: -5, max_quantity: 10, effects: [{stat: swim, mode: add, value: quantity}]}
      - {key: climb, name: Climb, price: 1, min_quantity: -5, max_quantity: 10, effects: [{stat: climb, mode: add, value: quantity}]}
      - {key: jump, name: Jump, price: 1, min_quantity: -5, max_quantity: 10, effects: [{stat: jump, mode: add, value: quantity}]}
      - {key: extra-attacks, name: Extra attacks, price: 15, min_quantity: 0, max_quantity: 5, description: Attacks after the first., effects: [{stat: attacks, mode: add, value: quantity}]}

  - key: monster
    name: Monstrous traits
    unit_types: [monster]
    in_profile: true
    options:
      - key: flying
        name: Flying
        price: 10
        formula: price + 2 * (speed - 6) / 3
        description: Flies at 6". Each 3" faster costs 2 more, and 3" slower costs 2 less.
        parameters: [{key: speed, name: Speed, unit: inches, minimum: 3, maximum: 99, step: 3, default: 6}]
        effects: [{stat: flight, value: speed}]
      - key: grafted-weapon
        name: Grafted weapon
        price: 7
        formula: price + 2 * damage + reach - 3 * unrolled
        repeatable: true
        max_quantity: 20
        description: A claw, tail or the like that deals normal damage. Each step of damage changes the price by 2, and each extra inch of reach adds 1. Left out of attack rolls, as a knife is, it costs 3 less.
        parameters:
          - {key: damage, name: Damage, minimum: -2, maximum: 10, step: 1}
          - {key: reach, name: Extra reach, unit: inches, maximum: 99, step: 1}
          - {key: unrolled, name: Not in attack rolls, maximum: 1, step: 1}

  - key: weapon
    name: Weapons
    unit_types: [soldier, hero, monster]
    picking: quantities
    in_profile: true
    description: A weapon deals normal damage and leaves Combat alone unless it says otherwise. A nifty one, golden or feathered, gives +1 Combat and costs 2 more.
    note: What a weapon does in a fight depends on which is in hand, so only its effect on movement is in the profile.
    options:
      - key: axe
        name: Axe
        price: 6
        description: Reach 1". Damage +1.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
      - key: club
        name: Club
        price: 1
        description: Reach 1". Stuns for 1D/2 rounds.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
      - key: hook
        name: Hook
        price: 1
        description: Short reach.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
      - key: knife
        name: Knife
        price: 2
        description: Short reach. Can be thrown.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
      - key: lance
        name: Lance
        price: 8
        description: Reach 3", with variable damage. No use as a weapon up close. On foot, its bearer moves 3" less.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
      - key: mace
        name: Mace
        price: 7
        description: Reach 1". Combat −1. Bypasses as much as 2 resistance.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
      - key: polearm
        name: Polearm
        price: 5
        description: Reach 3". No use as a weapon up close. Lets a figure on foot fight riders without penalty. Move −2".
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
        effects: [{stat: move, mode: add, value: -2}]
      - key: spear
        name: Spear
        price: 7
        description: Reach 2". Can be thrown.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
      - key: staff
        name: Staff
        price: 2
        description: Reach 1". Defense +2. Either stuns for 1D/2 rounds or deals damage at −2.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
      - key: sword
        name: Sword
        price: 4
        description: Reach 1".
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
      - key: torch
        name: Torch
        price: 2
        description: Reach 1". Combat −1. Its damage is fire.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
      - key: bow
        name: Bow
        price: 8
        description: Range 1 foot. One shot a round.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
        note: The range is in feet, as printed.
      - key: crossbow
        name: Crossbow
        price: 10
        description: Range 2 feet. Damage +1. One shot every 2 rounds.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
        note: The range is in feet, as printed.
      - key: musket
        name: Musket
        price: 12
        description: Range 9". Combat −1. One shot every 3 rounds. Armor is no help against it. Move −1.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]
        effects: [{stat: move, mode: add, value: -1}]
      - key: pistol
        name: Pistol
        price: 11
        description: Range 6". Combat −1. One shot every 2 rounds. Armor is no help against it.
        formula: price + 2 * nifty
        repeatable: true
        parameters: [{key: nifty, name: Nifty, maximum: 1, step: 1}]

  - key: helmet
    name: Helmet
    unit_types: [soldier, hero, monster]
    picking: at-most-one
    row_suffix: helmet
    in_profile: true
    options:
      - {key: plain, name: Plain, price: 3, description: Resistance +2., effects: [{stat: resistance, mode: add, value: 2}]}
      - {key: great, name: Great, price: 4, description: Resistance +3., effects: [{stat: resistance, mode: add, value: 3}]}

  - key: armor
    name: Armor
    unit_types: [soldier, hero, monster]
    picking: at-most-one
    row_suffix: armor
    in_profile: true
    options:
      - {key: light, name: Light, price: 4, description: Resistance +3., effects: [{stat: resistance, mode: add, value: 3}]}
      - {key: heavy, name: Heavy, price: 6, description: Resistance +4. Move −1., effects: [{stat: resistance, mode: add, value: 4}, {stat: move, mode: add, value: -1}]}

  - key: shield
    name: Shield
    unit_types: [soldier, hero, monster]
    picking: at-most-one
    row_suffix: shield
    in_profile: true
    options:
      - {key: plain, name: Plain, price: 3, description: Defense +1., effects: [{stat: defense, mode: add, value: 1}]}
      - {key: great, name: Great, price: 5, description: Defense +2. Move −1., effects: [{stat: defense, mode: add, value: 2}, {stat: move, mode: add, value: -1}]}

  - key: gear
    name: Gear
    unit_types: [soldier, hero, monster]
    in_profile: true
    options:
      - {key: quiver, name: Quiver, price: 4, description: An archer adds 1 both to hit and to damage.}
      - {key: cloak, name: Cloak, price: 9, description: Its wearer can hide.}

  - key: engine
    name: Engine
    unit_types: [siege]
    picking: one
    in_profile: true
    options:
      - {key: catapult, name: Catapult, price: 30}
      - {key: cannon, name: Cannon, price: 40}
      - {key: fire-cauldron, name: Fire cauldron, price: 10}
      - {key: cauldron, name: Cauldron, price: 5, description: "Holds water, oil or lead, bought separately."}
      - key: ram
        name: Battering ram
        price: 3
        formula: price * length
        description: 3 points for each inch.
        parameters: [{key: length, name: Length, unit: inches, minimum: 1, maximum: 99, default: 4, required: true}]

  - key: load
    name: Load
    unit_types: [siege]
    picking: quantities
    in_profile: true
    description: What each engine has to throw or pour.
    note: By ruling, a load must suit its engine.
    options:
      - {key: projectile, name: Projectile, price: 2, needs: [engine.catapult, engine.cannon]}
      - {key: boiling-water, name: Boiling water, price: 10, needs: [engine.cauldron]}
      - {key: boiling-oil, name: Boiling oil, price: 15, needs: [engine.cauldron]}
      - {key: molten-lead, name: Molten lead, price: 20, needs: [engine.cauldron]}

  - key: wall
    name: Wall sections
    unit_types: [wall]
    picking: quantities
    in_profile: true
    options:
      - key: section
        name: Wall section
        formula: ceil(length / 10 * height * width) if round_up_walls else length / 10 * height * width
        repeatable: true
        preselected: true
        description: Costs a tenth of its length, times its height, times its width.
        parameters:
          - {key: length, name: Length, unit: pegs, minimum: 1, maximum: 1000, step: 1, default: 16, required: true}
          - {key: height, name: Height, unit: inches, minimum: 0.1, maximum: 100, default: 3, required: true}
          - {key: width, name: Width, unit: pegs, minimum: 1, maximum: 100, step: 1, default: 2, required: true}

conditions:
  - key: quiver-without-bow
    name: A quiver without a bow
    when: [gear.quiver]
    needs: [weapon.bow, weapon.crossbow]
    severity: warning
    message: A quiver does nothing without a bow or a crossbow.
    standing: ruling

formats:
  - {key: open, name: Open, default_cap: 1000, standing: ruling, description: "Any units and any number of leaders, up to the cap."}
  - key: standard
    name: Standard
    default_cap: 1000
    uses_factions: true
    min_leaders: 1
    max_leaders: 1
    leaders_must_join: true
    leader_quota_switch: leader-counts-toward-quota
    support_share: 15%
    cap_per_support_card: 250
    missions_per_category: 1
    description: One faction, with its quotas, a leader, support cards and secret missions.
    note: Quotas and the support limit are shares of the cap, not of the points spent. They are compared exactly, and reaching one is allowed.

factions:
  - key: river-barony
    name: River Barony
    standing: example
    description: Levies and knights who would rather fight from behind good stone.
    command_value: 3
    tactical_points: 5
    entries:
      - key: baron
        name: Baron
        unit_type: hero
        standing: example
        joins: [knights, levy]
        design: {figures: 1, picks: [{option: stats.combat, quantity: 2}, {option: weapon.sword, params: {nifty: 1}}, {option: helmet.great}, {option: armor.heavy}, {option: shield.plain}]}
      - key: levy
        name: Levy
        unit_type: soldier
        standing: example
        min_share: 25%
        max_share: 70%
        min_figures: 5
        bans: [armor.heavy, helmet.great]
        locked_tables: [stats]
        design: {figures: 6, picks: [{option: weapon.spear}, {option: helmet.plain}, {option: shield.plain}]}
      - key: knights
        name: Knights
        unit_type: soldier
        standing: example
        max_share: 40%
        max_figures: 10
        design: {figures: 3, picks: [{option: stats.combat}, {option: weapon.sword}, {option: helmet.great}, {option: armor.heavy}, {option: shield.plain}]}
      - key: engines
        name: Engines
        unit_type: siege
        standing: example
        max_share: 25%
        design: {figures: 1, picks: [{option: engine.catapult}, {option: load.projectile, quantity: 5}]}
      - key: walls
        name: Walls
        unit_type: wall
        standing: example
        max_share: 25%
        design: {figures: 1, picks: [{option: wall.section, quantity: 2, params: {length: 32, height: 4, width: 2}}]}

  - key: wild-host
    name: Wild Host
    standing: example
    description: Raiders and beasts out of the deep wood. They build nothing and carry no powder.
    command_value: 2
    tactical_points: 8
    bans: [weapon.musket, weapon.pistol, engine.cannon, armor.heavy]
    entries:
      - key: chieftain
        name: Chieftain
        unit_type: hero
        standing: example
        joins: [raiders, beasts]
        design: {figures: 1, picks: [{option: stats.combat, quantity: 2}, {option: stats.extra-attacks}, {option: weapon.axe}, {option: armor.light}]}
      - key: raiders
        name: Raiders
        unit_type: soldier
        standing: example
        min_share: 20%
        max_share: 60%
        design: {figures: 6, picks: [{option: stats.move}, {option: weapon.axe}, {option: shield.plain}]}
      - key: stalkers
        name: Stalkers
        unit_type: soldier
        standing: example
        max_share: 30%
        locked_tables: [gear, armor]
        design: {figures: 3, picks: [{option: weapon.bow}, {option: gear.quiver}, {option: gear.cloak}]}
      - key: beasts
        name: Beasts
        unit_type: monster
        standing: example
        min_share: 1/5
        max_share: 1/2
        bans: ["table:weapon", "table:shield"]
        design: {figures: 2, picks: [{option: stats.combat, quantity: 2}, {option: stats.resistance, quantity: 2}, {option: monster.flying, params: {speed: 9}}, {option: monster.grafted-weapon, params: {damage: 2}}]}

support_cards:
  - {key: scouts, name: Scouts, price: 20, standing: example, description: Move one unit after both sides have deployed.}
  - {key: sappers, name: Sappers, price: 55, factions: [river-barony], standing: example, description: One enemy wall section starts the game undermined.}
  - {key: relief-column, name: Relief column, price: 70, factions: [river-barony], max_copies: 1, standing: example, description: One fallen unit returns at your table edge.}
  - {key: morning-fog, name: Morning fog, price: 30, factions: [wild-host], standing: example, description: Nobody can shoot in the first round.}
  - {key: war-drums, name: War drums, price: 40, factions: [wild-host], standing: example, description: All your figures move further for one round.}

mission_categories:
  - key: aggressive
    name: Aggressive
    missions:
      - {key: storm-the-gate, name: Storm the gate, standing: example, description: Get a unit inside the enemy's stronghold.}
      - {key: slay-the-champion, name: Slay the champion, standing: example, description: Bring down the enemy hero.}
      - {key: plunder, name: Plunder, standing: example, description: Carry the enemy's treasure off the table.}
  - key: defensive
    name: Defensive
    missions:
      - {key: hold-the-keep, name: Hold the keep, standing: example, description: Keep the enemy out of your stronghold.}
      - {key: guard-the-banner, name: Guard the banner, standing: example, description: End the game with your banner standing.}
      - {key: escort, name: Escort, standing: example, description: See a wagon safely across the table.}
  - key: maneuver
    name: Maneuver
    missions:
      - {key: take-the-ford, name: Take the ford, standing: example, description: Hold the middle of the table at the end.}
      - {key: encircle, name: Encircle, standing: example, description: Have units on three sides of the enemy.}
      - {key: forage, name: Forage, standing: example, description: Collect more supply markers than the enemy.}

experience:
  - key: experience
    name: Campaign experience
    description: Each award counts once a battle, and only for a formation that fought. Losses are made good after every battle, so fighting never changes a formation's design.
    note: A battle's awards are netted, and experience stops at 0. A formation that is wiped out gets none of that battle's awards. Benefits never change a price.
    die_sides: 3
    commander_bonus: 5
    wipe_out_modifier: -1
    leader_commands_switch: leader-is-supreme-commander
    commander_rerolls_switch: commander-bonus-on-rerolls
    benefits_accumulate_switch: benefits-accumulate
    net_change_switch: change-is-net
    total_change_switch: change-is-total
    round_loss_up_switch: round-loss-up
    reroll_never_raises_switch: reroll-never-raises

formation_kinds:
  - key: flyer
    name: Flyer
    description: No unit of this game is one by itself; a host can make a formation one.
    levels:
      - {key: green, name: Green, outgrown: true, benefit: "Cannot jink."}
      - {key: experienced, name: Experienced, min_xp: 1}
      - {key: veteran, name: Veteran, min_xp: 6, benefit: "Leaving the table earns it a Blast marker only by the far edge."}
      - {key: crack, name: Crack, min_xp: 11, benefit: "Adds 1 to its activation rolls."}
      - {key: elite, name: Elite, min_xp: 21, benefit: Can take a failed jink again.}
  - key: war-engine
    name: War engine
    unit_types: [siege]
    description: Every unit is a siege engine.
    levels:
      - {key: green, name: Green, outgrown: true, benefit: "Rallying clears one Blast marker less, but always at least one."}
      - {key: experienced, name: Experienced, min_xp: 1}
      - {key: veteran, name: Veteran, min_xp: 6, benefit: "Once a game, it can take a rally roll again."}
      - {key: crack, name: Crack, min_xp: 11, benefit: "Counts as having a Leader of its own."}
      - {key: battle-honor, name: Battle Honor, min_xp: 21, honor_every: 10, benefit: "One battle honor, and another for each 10 experience beyond 21.", note: "The rules list no honors, so the player names them. They come and go with experience."}
  - key: ground
    name: Ground
    is_default: true
    description: Any other formation, mixed ones included.
    levels:
      - {key: green, name: Green, outgrown: true, benefit: "Rallying clears one Blast marker less, but always at least one."}
      - {key: experienced, name: Experienced, min_xp: 1}
      - {key: veteran, name: Veteran, min_xp: 6, benefit: "Once a game, it can take a rally roll again."}
      - {key: crack, name: Crack, min_xp: 11, benefit: "Counts as having a Leader of its own."}
      - {key: elite, name: Elite, min_xp: 21, benefit: Counts as Inspiring.}

awards:
  - {key: fought, name: Fought, xp: 1, automatic: true}
  - {key: objective, name: Claimed an objective, xp: 1, kinds: [ground, war-engine]}
  - {key: assault, name: In an assault, xp: 1, kinds: [ground, war-engine]}
  - {key: wiped-formation, name: Wiped out a formation, xp: 1, kinds: [ground, war-engine]}
  - {key: halved-ground, name: Halved a ground unit, xp: 1, kinds: [flyer], description: Its ground attack brought an enemy down to half strength.}
  - {key: wiped-ground, name: Wiped out a ground formation, xp: 1, kinds: [flyer]}
  - {key: wiped-flyer, name: Wiped out a flyer formation, xp: 1, kinds: [flyer]}
  - {key: destroyed-war-engine, name: Destroyed a war engine, xp: 1}
  - {key: below-half, name: Fell below half strength, xp: -2}

tiers:
  - {key: minor, name: Minor reorganization, over: 10%, penalty: lose-die, note: "A formation is compared line by line with itself as it last fought. Only the highest tier applies, once between its battles."}
  - {key: major, name: Major reorganization, over: 25%, penalty: lose-share, share_lost: 50%}
  - {key: rebuilt, name: Rebuilt, over: 50%, penalty: reroll, note: Any change from 0 points counts as this.}
