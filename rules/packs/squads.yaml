format_version: 1
key: squads
name: Squads
description: Science-fiction skirmishes. Design leaders, infantry squads and vehicles from the ground up.
credits: |-
  Unit prices: Tomorrow's War: Balance Project, by Leberecht Reinhold.
  Standard army format: a set of army-building rules whose origin is not established.
  Campaign experience: Campaign Experience System for Epic, by nealhunt (2005).
  Descriptions, rulings and the example factions and cards are Musterbook's own.

switches:
  - key: quality-once-more
    name: Charge quality once more for the unit
    standing: ruling
    description: "Off: quality is paid for each figure, and that is all. On: an infantry unit also pays it one further time."
  - key: cap-drawbacks
    name: Cap drawback points
    standing: ruling
    description: "Off: a unit may take any number of drawbacks, so ten Elites in heavy armor can cost 10 points. On: the limit “Drawback points” applies."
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
  - {key: leader, name: Leader, role: leader, base_cost: 5, description: One figure who can join another unit.}
  - {key: infantry, name: Infantry, base_cost: 10, min_figures: 2, max_figures: 10, starting_figures: 6, description: A squad with a base weapon and any support weapons.}
  - key: vehicle
    name: Vehicle
    base_cost: 10
    description: One machine and its crew.
    note: The unit rules give only the base cost. The other vehicle tables come from the same game's vehicle chapter.

stats:
  - {key: quality, name: Quality, prefix: D}
  - {key: morale, name: Morale, prefix: D}
  - {key: move, name: Move, base: 6, suffix: '"'}
  - {key: rapid-move, name: Rapid move, base: 12, suffix: '"', joins_previous: true}
  - {key: armor, name: Armor, base: 0, suffix: D, unit_types: [leader, infantry]}
  - {key: firepower, name: Firepower, signed: true}
  - {key: optimum-range, name: Optimum range, prefix: ×}
  - {key: leadership, name: Leadership, signed: true}
  - {key: front, name: Front}
  - {key: side, name: Side}
  - {key: rear, name: Rear}
  - {key: deck, name: Deck}

tags:
  - {key: light, name: Light, shown: true, description: The lowest class of support weapon., note: The rules give the three classes no numbers. The Light Mortar is not a Light weapon.}
  - {key: medium, name: Medium, shown: true, description: The middle class of support weapon.}
  - {key: heavy, name: Heavy, shown: true, description: The highest class of support weapon.}
  - {key: power-armor, name: Power armor}
  - {key: size, name: Size, exclusive: true}
  - {key: vulnerability, name: Vulnerability, exclusive: true}
  - {key: hard-to-kill, name: Hard to Kill, exclusive: true, standing: ruling}
  - {key: berserker, name: Berserker, exclusive: true, standing: ruling}
  - {key: mounted, name: Mounted, exclusive: true, standing: ruling}
  - {key: pace, name: Pace, exclusive: true, standing: ruling}

tables:
  - key: tech
    name: Tech level
    scope: army
    picking: one
    standing: ruling
    description: Decides which armor and support weapons are on offer. Paid once, by the army.
    note: The costs come from the same game's army chapter.
    options:
      - {key: tl1, name: Tech level 1, price: 0, standing: ruling}
      - {key: tl2, name: Tech level 2, price: 50, standing: ruling}
      - {key: tl3, name: Tech level 3, price: 100, standing: ruling}

  - key: supply
    name: Supply
    scope: army
    picking: one
    unit_types: [leader, infantry]
    column_table: quality
    row_suffix: supply
    description: Changes the price of every leader and infantry unit, by its quality.
    note: Vehicles never pay for supply.
    options:
      - {key: normal, name: Normal, prices: {untrained: 0, normal: 0, high: 0, elite: 0}}
      - {key: poor, name: Poor, prices: {untrained: -3, normal: -5, high: -7, elite: -10}}
      - {key: abundant, name: Abundant, prices: {untrained: 6, normal: 10, high: 14, elite: 20}}

  - key: grid
    name: Grid
    scope: army
    picking: one
    standing: ruling
    description: The army's battlefield network. Advanced Power armor needs TL2 or better.
    options:
      - {key: none, name: No grid, price: 0, standing: ruling}
      - {key: tl1, name: Grid TL1, price: 0, standing: ruling}
      - {key: tl2, name: Grid TL2, price: 0, standing: ruling}
      - {key: tl3, name: Grid TL3, price: 0, standing: ruling}

  - key: extras
    name: Optional rules
    scope: army
    standing: ruling
    options:
      - {key: combat-stress, name: Combat stress, price: 0, standing: ruling, description: Allows +2 and +3 leaders.}

  - key: class
    name: Vehicle class
    unit_types: [vehicle]
    picking: one
    row_suffix: vehicle
    includes_base_cost: true
    in_profile: true
    standing: ruling
    description: The size of the hull. Each price includes the vehicle's base cost.
    options:
      - {key: soft-skin, name: Soft-skin, price: 10, standing: ruling, note: "Printed as 0, but the base cost cannot be avoided."}
      - {key: light, name: Light, price: 25, preselected: true, standing: ruling}
      - {key: medium, name: Medium, price: 50, standing: ruling}
      - {key: heavy, name: Heavy, price: 100, standing: ruling}
      - {key: gigantic, name: Gigantic, price: 300, standing: ruling}

  - key: crew
    name: Vehicle crew
    unit_types: [vehicle]
    picking: one
    row_suffix: crew
    standing: ruling
    options:
      - {key: untrained, name: Untrained, price: 9, standing: ruling, description: D6., effects: [{stat: quality, value: 6}]}
      - {key: normal, name: Normal, price: 15, preselected: true, standing: ruling, description: D8., effects: [{stat: quality, value: 8}]}
      - {key: high, name: High, price: 21, standing: ruling, description: D10., effects: [{stat: quality, value: 10}]}
      - {key: elite, name: Elite, price: 30, standing: ruling, description: D12. A crew needs no Killer Instinct., effects: [{stat: quality, value: 12}]}

  - key: quality
    name: Quality
    unit_types: [leader, infantry]
    picking: one
    row_suffix: quality
    description: >-
      Training and experience, paid per figure. It also sets the price of armor, support weapons and supply.
      Initiative is a separate rating: try to keep it within one step of quality.
    note: The Initiative table is not part of these rules.
    options:
      - {key: untrained, name: Untrained, price: 3, per_figure: true, description: D6. Militia and others with little drill., effects: [{stat: quality, value: 6}]}
      - {key: normal, name: Normal, price: 5, per_figure: true, preselected: true, description: "D8. Regulars, properly trained, with some experience.", effects: [{stat: quality, value: 8}]}
      - {key: high, name: High, price: 7, per_figure: true, description: "D10. Veterans, picked troops and smart bots.", effects: [{stat: quality, value: 10}]}
      - {key: elite, name: Elite, price: 10, per_figure: true, needs: [special.killer-instinct], description: "D12. The rare few who are enhanced, gifted and long in the field.", effects: [{stat: quality, value: 12}]}

  - key: surcharge
    name: Quality surcharge
    unit_types: [infantry]
    column_table: quality
    standing: ruling
    description: Charged only while the switch “Charge quality once more for the unit” is on.
    options:
      - {key: quality, name: "Quality, once more for the unit", formula: column_price, automatic: true, standing: ruling}

  - key: morale
    name: Morale
    unit_types: [leader, infantry, vehicle]
    picking: one
    row_suffix: morale
    description: The will to keep fighting, whatever the unit's quality. It may not be above the army leader's.
    options:
      - {key: low, name: Low, price: 6, description: D6. Quick to flee., effects: [{stat: morale, value: 6}]}
      - {key: normal, name: Normal, price: 10, preselected: true, description: D8. What most troops have., effects: [{stat: morale, value: 8}]}
      - {key: high, name: High, price: 14, description: D10. Reliable when the risk is great., effects: [{stat: morale, value: 10}]}
      - {key: very-high, name: Very High, price: 20, description: D12. Will go where nobody comes back., effects: [{stat: morale, value: 12}]}

  - key: weapon
    name: Base weapon
    unit_types: [leader, infantry]
    picking: one
    in_profile: true
    description: Carried by every figure, at the army's tech level. Paid once for the unit.
    options:
      - {key: rifle, name: Rifle, price: 10}
      - {key: shotgun, name: Shotgun, price: 5, description: +1 Firepower within optimum range and in close assault. Rolls D6 beyond optimum range.}
      - {key: smg, name: SMG, price: 5, description: +1 Firepower within optimum range and in close assault. Rolls D6 beyond optimum range.}
      - key: pistol
        name: Pistol
        price: 0
        description: Reaches no further than optimum range, and lowers quality by one step. +1 Firepower in close assault.
        note: Prices still follow the quality that was bought.
      - {key: melee, name: Melee weapon, price: 0, description: +1 Firepower in close assault.}

  - key: armor
    name: Armor
    unit_types: [leader, infantry]
    picking: at-most-one
    column_table: quality
    row_suffix: armor
    in_profile: true
    description: Paid once for the unit. Light, Medium and Heavy armor are of the army's tech level.
    options:
      - {key: light, name: Light, prices: {untrained: 15, normal: 17, high: 19, elite: 22}, description: 1 armor die., effects: [{stat: armor, value: 1}]}
      - {key: medium, name: Medium, prices: {untrained: 30, normal: 34, high: 38, elite: 44}, description: 2 armor dice., effects: [{stat: armor, value: 2}]}
      - {key: heavy, name: Heavy, prices: {untrained: 45, normal: 51, high: 57, elite: 66}, description: 3 armor dice., effects: [{stat: armor, value: 3}]}
      - key: early-power
        name: Early Power
        prices: {untrained: 40, normal: 45, high: 51, elite: 57}
        tags: [power-armor]
        description: 2 armor dice. No rapid moves.
        effects: [{stat: armor, value: 2}, {stat: rapid-move, mode: text, value: –}]
      - key: standard-power
        name: Standard Power
        prices: {untrained: 50, normal: 57, high: 63, elite: 75}
        tags: [power-armor]
        needs: [tech.tl2, tech.tl3]
        description: 3 armor dice. Optimum range is doubled.
        effects: [{stat: armor, value: 3}, {stat: optimum-range, value: 2}]
      - key: recon-power
        name: Recon Power
        prices: {untrained: 45, normal: 51, high: 57, elite: 66}
        tags: [power-armor]
        needs: [tech.tl2, tech.tl3]
        description: 2 armor dice. Moves 8"/16".
        effects: [{stat: armor, value: 2}, {stat: move, value: 8}, {stat: rapid-move, value: 16}]
      - key: advanced-power
        name: Advanced Power
        prices: {untrained: 55, normal: 63, high: 69, elite: 84}
        tags: [power-armor]
        needs: [tech.tl3]
        description: 3 armor dice. Moves 8"/16", and optimum range is doubled.
        effects: [{stat: armor, value: 3}, {stat: move, value: 8}, {stat: rapid-move, value: 16}, {stat: optimum-range, value: 2}]

  - key: support
    name: Support weapons
    unit_types: [leader, infantry]
    picking: quantities
    column_table: quality
    in_profile: true
    description: >-
      One for every two figures; in power armor each figure may also carry a Light one. A weapon's class decides
      the Firepower it adds, moving or still. Only weapons marked AT or ATGM harm tanks. Tech level limits who
      may buy a weapon, and does not alter what it does.
    options:
      - {key: lmg, name: LMG, tags: [light], prices: {untrained: 3, normal: 5, high: 7, elite: 10}}
      - {key: mmg, name: MMG, tags: [medium], prices: {untrained: 6, normal: 10, high: 14, elite: 20}}
      - {key: grenade-launcher, name: Grenade launcher, tags: [medium], prices: {untrained: 8, normal: 12, high: 16, elite: 22}, description: Can lay smoke.}
      - {key: rpg, name: RPG, tags: [medium], prices: {untrained: 9, normal: 15, high: 21, elite: 30}, description: A basic 3D ATGM that its target can dodge.}
      - {key: hmg, name: HMG, tags: [heavy], prices: {untrained: 9, normal: 15, high: 21, elite: 30}}
      - key: sniper-rifle
        name: Sniper rifle
        prices: {untrained: 8, normal: 12, high: 16, elite: 22}
        description: "+1 squad Firepower. Sniper: every shot counts as within optimum range, is Intimidating, and may choose 1 casualty."
        effects: [{stat: firepower, mode: bonus, value: 1}]
      - {key: antitank-rifle, name: AntiTank rifle, tags: [medium], prices: {untrained: 8, normal: 12, high: 16, elite: 22}, description: AT1.}
      - {key: antimateriel-rifle, name: AntiMateriel rifle, tags: [heavy], prices: {untrained: 11, normal: 17, high: 23, elite: 32}, description: AT2.}
      - {key: light-mortar, name: Light Mortar, needs: [special.team], prices: {untrained: 50, normal: 56, high: 68, elite: 80}, description: 'Uses the light mortar rules: AP3 over a 3" radius.'}
      - {key: flamethrower, name: Flamethrower, needs: [special.team], prices: {untrained: 18, normal: 22, high: 26, elite: 32}, description: Gives its unit the flamethrower rule.}
      - key: advanced-lmg
        name: Advanced LMG
        tags: [light]
        needs: [tech.tl2, tech.tl3]
        prices: {untrained: 6, normal: 10, high: 14, elite: 20}
        description: +1 squad Firepower.
        effects: [{stat: firepower, mode: bonus, value: 1}]
      - key: rare-material-mmg
        name: Rare material MMG
        tags: [medium]
        needs: [tech.tl2, tech.tl3]
        prices: {untrained: 9, normal: 16, high: 20, elite: 26}
        description: AT2. +1 squad Firepower. Fired alone, it adds 1 to vehicle damage rolls.
        note: The Untrained price of 9 looks like a misprint. It stands as printed.
        effects: [{stat: firepower, mode: bonus, value: 1}]
      - key: advanced-atgm
        name: Advanced ATGM
        tags: [medium]
        needs: [tech.tl2, tech.tl3]
        prices: {untrained: 18, normal: 22, high: 26, elite: 32}
        description: A 4D ATGM that strikes the deck and cannot be dodged. Fired alone, it adds 1 to vehicle damage rolls.
      - key: guided-atgm
        name: Guided ATGM
        tags: [heavy]
        needs: [tech.tl2, tech.tl3]
        prices: {untrained: 22, normal: 28, high: 34, elite: 43}
        description: A 4D fire-and-forget ATGM that cannot be dodged and bypasses 2D of ERA.
      - key: support-hmg
        name: Support HMG
        tags: [heavy]
        needs: [tech.tl2, tech.tl3]
        prices: {untrained: 12, normal: 18, high: 24, elite: 33}
        description: A Laser weapon. The whole squad has 1.5 times its optimum range, and its targets lose 1 die of armor or cover.
        effects: [{stat: optimum-range, value: 1.5}]
      - key: heavy-sniper-rifle
        name: Heavy Sniper Rifle
        needs: [tech.tl2, tech.tl3]
        prices: {untrained: 11, normal: 17, high: 23, elite: 32}
        description: "An AT2 Energy weapon. +1 squad Firepower, and the squad's targets have 1 less armor or cover. Sniper: every shot counts as within optimum range, is Intimidating, and may choose 1 casualty."
        effects: [{stat: firepower, mode: bonus, value: 1}]
      - key: portable-laser-machine-gun
        name: Portable Laser Machine Gun
        tags: [light]
        needs: [tech.tl3]
        prices: {untrained: 8, normal: 14, high: 16, elite: 22}
        description: A Laser weapon. The whole squad has 1.5 times its optimum range.
        note: The Normal price of 14 looks like a misprint. It stands as printed.
        effects: [{stat: optimum-range, value: 1.5}]
      - key: suppression-cannon
        name: Suppression cannon
        tags: [medium]
        needs: [tech.tl3]
        prices: {untrained: 11, normal: 17, high: 23, elite: 32}
        description: AT2. The squad's targets lose 1 die of armor or cover. Gunner and squad both add 1 to vehicle damage rolls.
      - key: sat-guided-atgm
        name: Sat-Guided ATGM
        tags: [heavy]
        needs: [tech.tl3]
        prices: {untrained: 33, normal: 39, high: 45, elite: 54}
        description: A 4D fire-and-forget ATGM that strikes the deck. Fired alone, it adds 1 to vehicle damage rolls. The squad has 1.5 times its optimum range.
        effects: [{stat: optimum-range, value: 1.5}]

  - key: special
    name: Special rules
    unit_types: [leader, infantry]
    in_profile: true
    description: A negative price is a drawback. Bonuses stack only where a rule says that they do.
    options:
      - {key: active-trauma-treatment, name: Active Trauma Treatment, price: 15, description: "First aid checks need no healthy unit nearby, and always count as made by a medic."}
      - {key: adapted-to-hostile-environment, name: Adapted to Hostile Environment, price: 5, description: Ignores gravity effects and casualty checks for a hazardous atmosphere. The adaptation is taken to suit each mission.}
      - {key: advanced-first-aid-training, name: Advanced First Aid Training, price: 5, per_figure: true, description: Every figure is a medic.}
      - {key: advanced-sensors, name: Advanced sensors, price: 5, description: One die shift up to spot or detect enemies. Finds stealthy or hidden units at twice optimum range (this does not stack). Bad weather and atmosphere do not block its sight.}
      - {key: animal-team, name: Animal Team, price: 5, description: 'One figure is the handler. Out to 8", the unit always finds hidden units, IEDs, booby traps and mines, and stops out-of-contact movement. +1 Firepower in close assault.'}
      - {key: animosity, name: Animosity, price: -10, note: The wording of the morale trigger is unclear. It is read as two or more dice showing 1., description: "Tests quality when an ally earns a victory point, or when its own failed morale check shows several 1s. On a failure it fires at AP2 on that ally or the nearest one, which answers at AP2. Nobody may use overwatch or any other reaction."}
      - {key: augmented-senses, name: Augmented Senses, price: 3, description: Spots at +1. Finds stealthy or hidden units at double optimum range.}
      - key: berserker-involuntary
        name: Berserker (Involuntary)
        price: -20
        tags: [berserker]
        description: >-
          A failed morale check that shows any “1” sends the unit berserk. Moved or not, it makes a rapid charge at
          the closest enemy with no quality test (it may prefer the closest infantry to a vehicle), and tries again
          next turn if it falls short. In close assault its quality is one die shift up, it takes no morale checks,
          the fight lasts until every figure of a side is down, and each casualty is killed. Winning ends the rage.
          A second rage in one turn costs a die shift of quality; where that would go under D6, quality stays and
          the unit is pinned next turn instead.
      - key: berserker-voluntary
        name: Berserker (Voluntary)
        price: 5
        tags: [berserker]
        description: >-
          May spend an action to go berserk, as Berserker (Involuntary). Each time after the first takes a quality
          test; a unit that fails stays put and reacts only to being shot at or assaulted.
      - key: big-monster
        name: Big Monster
        price: 30
        per_figure: true
        tags: [size]
        description: Basic defense 4D. In close assault it has +4 Firepower or AT3, and its opponents' morale is one die shift down. Fire at it gains +1 Firepower. Joins only units of its own size.
      - {key: bloody-minded, name: Bloody Minded, price: 10, description: "Pinning still applies, but the unit neither falls back nor takes the penalties for falling back."}
      - {key: borged-up, name: Borged Up, price: 15, description: "When it is the one reacting, its reaction tests are one die shift up."}
      - key: burst-movement
        name: Burst movement
        price: 15
        description: >-
          As an activation or a reaction, may dash up to 12" to a point that it could see at the start. Enemies
          reacting to the dash test one die shift down and fire with two dice fewer, defensive fire against a close
          assault included. A dashing unit can neither react with fire nor return it.
      - {key: cannibal, name: Cannibal, price: -10, description: "Tests quality ahead of each first aid check. On a failure the casualties are eaten, and count as killed."}
      - {key: cavemen-casevac, name: Cavemen CASEVAC, price: 5, description: "First aid checks happen by themselves, with no helper present. A 6 puts the figure back on its feet unharmed; anything else kills it."}
      - key: damage-projectors
        name: Damage Projectors
        price: 5
        needs: [weapon.melee]
        excludes: ["table:support"]
        description: A natural ranged attack, such as acid, gas or energy, that reaches optimum range and lowers the target's armor by 1. Not for a unit with a ranged weapon.
        note: Read as needing the melee base weapon and no support weapon.
      - {key: designated-marksman, name: Designated Marksman, price: 10, description: The unit chooses one of the casualties that it causes.}
      - {key: despised, name: Despised, price: 0, description: Rolls to deal with neutrals are at −1.}
      - key: dominator
        name: Dominator
        price: 30
        description: >-
          Once a turn, as an action, rolls 6D8 against the morale of an enemy unit within 8". With more successes it
          controls that unit until the turn ends, and may activate it to move, shoot or both, even if it has already
          acted; the victim then takes no other action or reaction except to return fire. Without more successes,
          the dominator passes a morale check or is pinned.
      - {key: dreadful, name: Dreadful, price: 15, description: 'Enemies within 6" have morale one die shift down, must pass a morale check or be pinned, and lose 1 Firepower both shooting and in close assault. All of it ends as soon as they are further away.'}
      - {key: drugs-awareness, name: "Drugs: Awareness", price: 10, description: Adds 1 to its reaction rolls.}
      - {key: drugs-performance-enhancement, name: "Drugs: Performance Enhancement", price: 5, description: Close assaults are made with 1 more Firepower.}
      - {key: drugs-frenzy, name: "Drugs: Frenzy", price: 25, description: "Adds 1 to its reaction rolls, has quality one die shift up while reacting, and 1 more Firepower in close assault. Being pinned sends it berserk."}
      - {key: elusive, name: Elusive, price: 20, description: "To fire at it, an enemy must first win an opposed quality check. Reactions are exempt."}
      - {key: fast, name: Fast, price: 10, tags: [pace], description: Moves 8"/16" in place of 6"/12"., effects: [{stat: move, value: 8}, {stat: rapid-move, value: 16}]}
      - {key: fearless, name: Fearless, price: 10, description: "No enemy unit or weapon can intimidate it, fill it with dread, or use any other fear effect on it."}
      - {key: fly, name: Fly, price: 20, description: Uses the vehicles' rules for flight.}
      - {key: forward-observer, name: Forward Observer, price: 10, description: Calls for fire with the bonus of an actual forward observer.}
      - {key: group-entity, name: Group Entity, price: 30, description: "Its numbers set its quality and morale: D6 from 2 figures, D8 from 4, D10 from 6. A lone survivor is mindless, and the unit counts as wiped out."}
      - {key: hard-to-kill-d10, name: Hard to Kill D10, price: 25, per_figure: true, tags: [hard-to-kill], description: "Each casualty rolls a D10 and is unhurt on 4 or more. Against a weapon with 3D of unmodified Firepower the die shifts down; under D6 there is no roll."}
      - {key: hard-to-kill-d8, name: Hard to Kill D8, price: 15, per_figure: true, tags: [hard-to-kill], description: "Each casualty rolls a D8 and is unhurt on 4 or more. Against a weapon with 3D of unmodified Firepower the die shifts down; under D6 there is no roll."}
      - {key: hard-to-kill-d6, name: Hard to Kill D6, price: 10, per_figure: true, tags: [hard-to-kill], description: "Each casualty rolls a D6 and is unhurt on 4 or more. Against a weapon with 3D of unmodified Firepower the die shifts down; under D6 there is no roll."}
      - {key: heightened-reflexes, name: Heightened Reflexes, price: 10, description: "Adds 1 to reaction tests when it is the one reacting, on top of any overwatch bonus."}
      - key: hive-mind
        name: Hive mind
        price: 10
        description: On the grid even if its army is not, though it does not stop out-of-contact movement. Should the leader be killed or seriously wounded, it suffers as TL3 troops do on losing the grid.
        note: It does not meet the grid requirement of Advanced Power armor.
      - {key: hot-drop, name: Hot Drop, price: 25, description: "As a reinforcement it may arrive anywhere on the table, under the hot drop rules."}
      - {key: human-spirit, name: Human spirit, price: 10, description: Adds 1 to morale check rolls. Resists domination one die shift up and with an extra die.}
      - {key: hungry, name: Hungry, price: -10, description: "Tests quality after winning a close assault, or on coming into cohesion with wounded figures (enemy ones only, unless it is Cannibal). On a failure it stops to feed: it can then only return fire or fight a close assault, both one die shift down."}
      - {key: indigenous-scout, name: Indigenous Scout, price: 10, description: "One figure is a local guide, who can spot past optimum range (one die shift down against units hidden in dense cover). The quality check to ambush this unit is one die shift down. Whenever the unit is fired on, the guide passes a morale check or runs off."}
      - {key: infiltration, name: Infiltration, price: 10, per_figure: true, description: 'Once deployment is over, and in deployment order, may advance up to 24" to a place at least 6" from every enemy.'}
      - {key: inspiring, name: Inspiring, price: 10, description: "Units that can see it gain one level of confidence. If it is destroyed, they pass a morale check or are pinned."}
      - {key: interpreter, name: Interpreter, price: 0, description: Adds 1 to quality checks for dispersing a civilian mob.}
      - {key: intimidating, name: Intimidating, price: 5, description: Its fire counts as coming from Intimidating weapons.}
      - {key: jump-troops, name: Jump Troops, price: 15, description: Can make jump moves.}
      - {key: killer-instinct, name: Killer Instinct, price: 10, description: Opens up Elite (D12) quality.}
      - {key: large-unit-doctrine, name: Large unit doctrine, price: 5, automatic: true, description: Lets the unit number 7 or 8 figures., note: "Comes by itself with that size, and is charged once."}
      - {key: medic, name: Medic, price: 5, description: One of its figures is a medic.}
      - {key: mounted-cavalry, name: Mounted Cavalry, price: 6, per_figure: true, tags: [mounted], description: Follows the rules for cavalry.}
      - {key: mounted, name: Mounted, price: 3, per_figure: true, tags: [mounted], description: Follows the rules for mounted troops.}
      - key: natural-armor
        name: Natural Armor
        price: 15
        excludes: ["table:armor"]
        description: 1 die of TL1 armor, in place of any bought armor. It is a trait of the species, so the whole force has it or none does.
        effects: [{stat: armor, value: 1}]
      - {key: old-school, name: Old School, price: 10, description: Losing the grid neither pins it nor lowers its confidence.}
      - {key: pain-resistant, name: Pain resistant, price: 15, description: A light wound counts as no wound.}
      - {key: pointman, name: Pointman, price: 5, description: 'Rerolls a failure to spot traps, mines and the like, and spots at 2" more optimum range. The check to ambush it is one die shift down.'}
      - {key: poor-initiative, name: Poor Initiative, price: -20, description: 'More than 8" from any leader, it moves only after passing a quality check.'}
      - {key: pyrrhic-attacks, name: Pyrrhic Attacks, price: 10, description: "On losing figures in close assault it strikes back at once, with one D6 for every two lost, rounded up. The enemy defends as usual."}
      - {key: remote-controlled, name: Remote Controlled, price: -10, description: "Reaction tests are at −1. Morale and casualty penalties do not touch it. It adds 0.25 of an initiative die, not 0.5."}
      - {key: shared-senses, name: Shared senses, price: 5, description: On the grid while another unit with this rule is within optimum range.}
      - key: slow
        name: Slow
        price: -15
        tags: [pace]
        description: Moves 2" less.
        note: Taken off both the normal and the rapid move, whatever they are.
        effects: [{stat: move, mode: add, value: -2}, {stat: rapid-move, mode: add, value: -2}]
      - {key: skeletal-augmentation, name: Skeletal Augmentation, price: 5, per_figure: true, description: "1 more armor die, on top of any other armor.", effects: [{stat: armor, mode: add, value: 1}]}
      - {key: stealthy, name: Stealthy, price: 10, description: "Starts the game hidden, and its weapons count as suppressed."}
      - {key: small-target, name: Small Target, price: 20, description: "Has 1 more cover, and is never exposed."}
      - {key: subject-to-shrinkage, name: Subject to Shrinkage, price: -20, description: Morale checks can cost it figures through shrinkage.}
      - {key: team, name: Team, price: 10, automatic: true, description: "A unit of exactly two figures, able to serve team weapons.", note: "Comes by itself with that size, and is charged once."}
      - {key: teleportation, name: Teleportation, price: 20, description: "As an action, never a reaction, jumps to any point that it or a unit on the grid can see. It tests quality; on a failure, each figure passes a quality check or is killed. It arrives disoriented."}
      - {key: tyrant, name: Tyrant, price: -10, description: "One figure rules the rest. If that figure dies with no leader within optimum range, quality and morale go one die shift down, and the unit must pass a quality test to activate or react. Not for leaders."}
      - key: very-large
        name: Very Large
        price: -10
        per_figure: true
        tags: [size]
        description: Basic defense 2D. In close assault it has +1 Firepower or AT3, and its opponents' morale is one die shift down. Fire at it gains +1 Firepower. Joins only units of its own size, and cannot also be a Big Monster.
      - {key: very-large-unit-doctrine, name: Very large unit doctrine, price: 10, automatic: true, description: Lets the unit number 9 or 10 figures., note: "Comes by itself with that size, in place of Large unit doctrine."}
      - {key: vulnerability-energy, name: Vulnerability (Energy), price: -5, tags: [vulnerability], description: Energy attacks on it gain 1 Firepower.}
      - {key: vulnerability-laser, name: Vulnerability (Laser), price: -5, tags: [vulnerability], description: Laser attacks on it gain 1 Firepower.}

  - key: leadership
    name: Leadership
    unit_types: [leader]
    picking: at-most-one
    column_table: morale
    row_suffix: leader
    description: Priced by the leader's morale. Leadership cannot be negative.
    options:
      - {key: plus-1, name: "+1", prices: {low: 30, normal: 32, high: 34, very-high: 37}, effects: [{stat: leadership, value: 1}]}
      - {key: plus-2, name: "+2", prices: {low: 45, normal: 49, high: 53, very-high: 59}, needs: [extras.combat-stress], effects: [{stat: leadership, value: 2}]}
      - {key: plus-3, name: "+3", prices: {low: 60, normal: 66, high: 72, very-high: 81}, needs: [extras.combat-stress], effects: [{stat: leadership, value: 3}]}

  - key: drive
    name: Drive
    unit_types: [vehicle]
    picking: one
    in_profile: true
    standing: ruling
    options:
      - {key: wheeled, name: Wheeled, price: 10, standing: ruling, description: Moves 9"/18"., effects: [{stat: move, value: 9}, {stat: rapid-move, value: 18}]}
      - {key: tracked, name: Tracked, price: 10, standing: ruling, description: Moves 9"/18"., effects: [{stat: move, value: 9}, {stat: rapid-move, value: 18}]}
      - {key: walker, name: Walker, price: 10, standing: ruling, description: Moves 6"/12"., effects: [{stat: move, value: 6}, {stat: rapid-move, value: 12}]}
      - {key: low-flier, name: Low flier, price: 30, standing: ruling, description: Moves 12"/24"., effects: [{stat: move, value: 12}, {stat: rapid-move, value: 24}]}
      - {key: flier, name: Flier, price: 60, standing: ruling, description: Moves anywhere on the table., effects: [{stat: move, mode: text, value: anywhere}, {stat: rapid-move, mode: text, value: anywhere}]}

  - key: front
    name: Front armor
    unit_types: [vehicle]
    picking: at-most-one
    row_suffix: front armor
    quantity_name: Dice
    standing: ruling
    description: 1 to 8 dice of one kind, priced per die.
    options:
      - {key: d6, name: D6, price: 3, max_quantity: 8, standing: ruling, effects: [{stat: front, mode: text, value: "{quantity}D6"}]}
      - {key: d8, name: D8, price: 5, max_quantity: 8, standing: ruling, effects: [{stat: front, mode: text, value: "{quantity}D8"}]}
      - {key: d10, name: D10, price: 7, max_quantity: 8, needs: [class.medium, class.heavy, class.gigantic], standing: ruling, effects: [{stat: front, mode: text, value: "{quantity}D10"}]}
      - {key: d12, name: D12, price: 10, max_quantity: 8, needs: [class.heavy, class.gigantic], standing: ruling, effects: [{stat: front, mode: text, value: "{quantity}D12"}]}

  - key: side
    name: Side armor
    unit_types: [vehicle]
    picking: at-most-one
    row_suffix: side armor
    quantity_name: Dice
    standing: ruling
    description: 1 to 8 dice of one kind, priced per die.
    options:
      - {key: d6, name: D6, price: 3, max_quantity: 8, standing: ruling, effects: [{stat: side, mode: text, value: "{quantity}D6"}]}
      - {key: d8, name: D8, price: 5, max_quantity: 8, standing: ruling, effects: [{stat: side, mode: text, value: "{quantity}D8"}]}
      - {key: d10, name: D10, price: 7, max_quantity: 8, needs: [class.medium, class.heavy, class.gigantic], standing: ruling, effects: [{stat: side, mode: text, value: "{quantity}D10"}]}
      - {key: d12, name: D12, price: 10, max_quantity: 8, needs: [class.heavy, class.gigantic], standing: ruling, effects: [{stat: side, mode: text, value: "{quantity}D12"}]}

  - key: rear
    name: Rear armor
    unit_types: [vehicle]
    picking: at-most-one
    row_suffix: rear armor
    quantity_name: Dice
    standing: ruling
    description: 1 to 8 dice of one kind, priced per die.
    options:
      - {key: d6, name: D6, price: 3, max_quantity: 8, standing: ruling, effects: [{stat: rear, mode: text, value: "{quantity}D6"}]}
      - {key: d8, name: D8, price: 5, max_quantity: 8, standing: ruling, effects: [{stat: rear, mode: text, value: "{quantity}D8"}]}
      - {key: d10, name: D10, price: 7, max_quantity: 8, needs: [class.medium, class.heavy, class.gigantic], standing: ruling, effects: [{stat: rear, mode: text, value: "{quantity}D10"}]}
      - {key: d12, name: D12, price: 10, max_quantity: 8, needs: [class.heavy, class.gigantic], standing: ruling, effects: [{stat: rear, mode: text, value: "{quantity}D12"}]}

  - key: deck
    name: Deck armor
    unit_types: [vehicle]
    picking: at-most-one
    row_suffix: deck armor
    quantity_name: Dice
    standing: ruling
    description: 1 to 8 dice of one kind, priced per die.
    options:
      - {key: d6, name: D6, price: 3, max_quantity: 8, standing: ruling, effects: [{stat: deck, mode: text, value: "{quantity}D6"}]}
      - {key: d8, name: D8, price: 5, max_quantity: 8, standing: ruling, effects: [{stat: deck, mode: text, value: "{quantity}D8"}]}
      - {key: d10, name: D10, price: 7, max_quantity: 8, needs: [class.medium, class.heavy, class.gigantic], standing: ruling, effects: [{stat: deck, mode: text, value: "{quantity}D10"}]}
      - {key: d12, name: D12, price: 10, max_quantity: 8, needs: [class.heavy, class.gigantic], standing: ruling, effects: [{stat: deck, mode: text, value: "{quantity}D12"}]}

  - key: cram
    name: C-RAM
    unit_types: [vehicle]
    picking: at-most-one
    column_table: crew
    row_suffix: C-RAM
    in_profile: true
    standing: ruling
    description: A defense against incoming rounds, priced by the crew and by its own level.
    options:
      - {key: tl1, name: TL1, standing: ruling, prices: {untrained: 3, normal: 5, high: 7, elite: 10}}
      - {key: tl2, name: TL2, standing: ruling, needs: [tech.tl2, tech.tl3], prices: {untrained: 6, normal: 10, high: 14, elite: 20}}
      - {key: tl3, name: TL3, standing: ruling, needs: [tech.tl3], prices: {untrained: 9, normal: 15, high: 21, elite: 30}}

  - key: fittings
    name: Fittings
    unit_types: [vehicle]
    picking: quantities
    in_profile: true
    standing: ruling
    options:
      - {key: transport, name: Transport slot, price: 3, standing: ruling}
      - key: agreed-weapon
        name: Vehicle weapon
        formula: points
        repeatable: true
        agreed: true
        standing: ruling
        description: Name the weapon, and agree its price with your opponent.
        note: The game's own prices for vehicle weapons could not be had.
        parameters: [{key: points, name: Agreed points, maximum: 1000, required: true}]

conditions:
  - {key: team, name: Two figures are a Team, unit_types: [infantry], min_figures: 2, max_figures: 2, grants: [special.team]}
  - {key: large-unit, name: Seven or eight figures, unit_types: [infantry], min_figures: 7, max_figures: 8, grants: [special.large-unit-doctrine], standing: ruling}
  - {key: very-large-unit, name: Nine or ten figures, unit_types: [infantry], min_figures: 9, max_figures: 10, grants: [special.very-large-unit-doctrine], standing: ruling}
  - {key: quality-once-more, name: Quality once more, unit_types: [infantry], switch: quality-once-more, grants: [surcharge.quality], standing: ruling}
  - {key: advanced-power-grid, name: Advanced Power armor needs a grid, when: [armor.advanced-power], needs: [grid.tl2, grid.tl3]}
  - {key: no-tyrant-leaders, name: Leaders are not Tyrants, unit_types: [leader], excludes: [special.tyrant]}
  - {key: no-group-entity-leaders, name: Leaders are not Group Entities, unit_types: [leader], excludes: [special.group-entity], standing: ruling}
  - key: poor-initiative-leader
    name: Poor Initiative on a leader
    unit_types: [leader]
    excludes: [special.poor-initiative]
    severity: warning
    message: Poor Initiative is no real drawback for a leader.
    standing: ruling
  - {key: small-entity-quality, name: "Group Entity of 2 or 3: quality", when: [special.group-entity], min_figures: 2, max_figures: 3, needs: [quality.untrained], standing: ruling}
  - {key: small-entity-morale, name: "Group Entity of 2 or 3: morale", when: [special.group-entity], min_figures: 2, max_figures: 3, needs: [morale.low], standing: ruling}
  - {key: middle-entity-quality, name: "Group Entity of 4 or 5: quality", when: [special.group-entity], min_figures: 4, max_figures: 5, needs: [quality.normal], standing: ruling}
  - {key: middle-entity-morale, name: "Group Entity of 4 or 5: morale", when: [special.group-entity], min_figures: 4, max_figures: 5, needs: [morale.normal], standing: ruling}
  - {key: large-entity-quality, name: "Group Entity of 6 or more: quality", when: [special.group-entity], min_figures: 6, needs: [quality.high], standing: ruling}
  - {key: large-entity-morale, name: "Group Entity of 6 or more: morale", when: [special.group-entity], min_figures: 6, needs: [morale.high], standing: ruling}

limits:
  - key: support-slots
    name: Support weapons
    unit_types: [leader, infantry]
    counts: ["table:support"]
    maximum: 1
    per_figures: 2
    extra_when: ["tag:power-armor"]
    extra_counts: ["tag:light"]
    extra_per_figure: 1
    standing: ruling
    note: Rounded down. The Light weapons that power armor allows come on top, are paid for, and are open to leaders too.
  - key: drawbacks
    name: Drawback points
    unit_types: [leader, infantry]
    switch: cap-drawbacks
    counts: ["table:special"]
    measure: drawbacks
    maximum: 30
    standing: example
    note: The rules set no cap. 30 is a starting point for clubs that want one.

army_rules:
  - key: morale-limit
    name: Morale limit
    kind: not-above-leader
    options: ["table:morale"]
    note: Vehicles too. With several leaders the highest counts; with none there is no limit.
  - {key: natural-armor, name: Natural Armor for all or none, kind: all-or-none, unit_types: [leader, infantry], options: [special.natural-armor], note: Vehicles are left out.}
  - {key: same-size, name: Leaders join their own size, kind: leader-matches, options: ["tag:size"]}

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
  - key: frontier-guard
    name: Frontier Guard
    standing: example
    description: Regulars who hold the colonies with rifles, a few veterans and whatever armor will start.
    command_value: 3
    tactical_points: 6
    entries:
      - key: officer
        name: Officer
        unit_type: leader
        standing: example
        joins: [line, veterans]
        design: {figures: 1, picks: [{option: quality.high}, {option: morale.high}, {option: weapon.rifle}, {option: armor.light}, {option: leadership.plus-1}]}
      - key: line
        name: Line
        unit_type: infantry
        standing: example
        min_share: 30%
        max_share: 80%
        design: {figures: 6, picks: [{option: quality.normal}, {option: morale.normal}, {option: weapon.rifle}, {option: armor.light}, {option: support.lmg}, {option: support.grenade-launcher}, {option: special.medic}]}
      - key: veterans
        name: Veterans
        unit_type: infantry
        standing: example
        max_share: 30%
        only: [quality.high, quality.elite]
        design: {figures: 4, picks: [{option: quality.high}, {option: morale.high}, {option: weapon.rifle}, {option: armor.medium}, {option: support.mmg}]}
      - key: weapon-team
        name: Weapon team
        unit_type: infantry
        standing: example
        max_share: 25%
        min_figures: 2
        max_figures: 2
        design: {figures: 2, picks: [{option: quality.normal}, {option: morale.normal}, {option: weapon.pistol}, {option: armor.light}, {option: support.hmg}]}
      - key: armor
        name: Armor
        unit_type: vehicle
        standing: example
        max_share: 35%
        design: {figures: 1, picks: [{option: class.light}, {option: crew.normal}, {option: morale.normal}, {option: drive.wheeled}, {option: front.d8, quantity: 2}, {option: side.d6, quantity: 2}, {option: fittings.transport, quantity: 6}]}

  - key: iron-vanguard
    name: Iron Vanguard
    standing: example
    description: A few troopers in power armor, screened by drones. Well led, well equipped and always outnumbered.
    command_value: 4
    tactical_points: 4
    only: [tech.tl2, tech.tl3]
    bans: [quality.untrained, supply.poor, special.natural-armor]
    entries:
      - key: marshal
        name: Marshal
        unit_type: leader
        standing: example
        joins: [troopers]
        only: ["tag:power-armor"]
        design: {figures: 1, picks: [{option: quality.high}, {option: morale.high}, {option: weapon.pistol}, {option: armor.early-power}]}
      - key: troopers
        name: Troopers
        unit_type: infantry
        standing: example
        min_share: 1/4
        max_share: 2/3
        min_figures: 3
        max_figures: 5
        locked_tables: [armor]
        design: {figures: 3, picks: [{option: quality.high}, {option: morale.high}, {option: weapon.rifle}, {option: armor.standard-power}, {option: support.advanced-lmg}]}
      - key: drones
        name: Drones
        unit_type: infantry
        standing: example
        description: Factory-sealed. They cannot be changed.
        max_share: 1/3
        locked: true
        design: {figures: 4, picks: [{option: quality.normal}, {option: morale.normal}, {option: weapon.smg}, {option: armor.light}, {option: special.remote-controlled}, {option: special.advanced-sensors}]}
      - key: strider
        name: Strider
        unit_type: vehicle
        standing: example
        max_share: 40%
        only: [drive.walker]
        design: {figures: 1, picks: [{option: class.medium}, {option: crew.high}, {option: morale.high}, {option: drive.walker}, {option: front.d10, quantity: 2}, {option: side.d8}]}

  - key: burrow-swarm
    name: Burrow Swarm
    standing: example
    description: Shelled creatures without machines, who come in numbers and close the distance.
    command_value: 2
    tactical_points: 9
    only: [tech.tl1, grid.none]
    bans: ["table:armor"]
    entries:
      - key: matriarch
        name: Matriarch
        unit_type: leader
        standing: example
        joins: [broodlings, spitters]
        design: {figures: 1, picks: [{option: quality.high}, {option: morale.very-high}, {option: weapon.melee}, {option: special.natural-armor}, {option: special.hive-mind}, {option: special.dreadful}]}
      - key: broodlings
        name: Broodlings
        unit_type: infantry
        standing: example
        min_share: 1/3
        max_share: 75%
        min_figures: 6
        only: [quality.untrained, quality.normal, weapon.melee]
        design: {figures: 10, picks: [{option: quality.untrained}, {option: morale.high}, {option: weapon.melee}, {option: special.natural-armor}, {option: special.fast}, {option: special.hungry}]}
      - key: spitters
        name: Spitters
        unit_type: infantry
        standing: example
        min_share: 10%
        max_share: 40%
        locked_tables: [weapon, support]
        design: {figures: 5, picks: [{option: quality.normal}, {option: morale.normal}, {option: weapon.melee}, {option: special.natural-armor}, {option: special.damage-projectors}]}
      - key: behemoths
        name: Behemoths
        unit_type: infantry
        standing: example
        max_share: 35%
        max_figures: 3
        design: {figures: 2, picks: [{option: quality.high}, {option: morale.high}, {option: weapon.melee}, {option: special.natural-armor}, {option: special.big-monster}]}

support_cards:
  - {key: artillery-strike, name: Artillery strike, price: 60, factions: [frontier-guard], standing: example, description: Guns behind the lines shell one point.}
  - {key: air-strike, name: Air strike, price: 65, factions: [frontier-guard, iron-vanguard], standing: example, description: An aircraft makes one pass.}
  - {key: smoke-screen, name: Smoke screen, price: 20, factions: [frontier-guard, iron-vanguard], standing: example, description: Smoke blocks one line of sight.}
  - {key: recon-drone, name: Recon drone, price: 25, factions: [frontier-guard, iron-vanguard], standing: example, description: Reveals one hidden unit.}
  - {key: minefield, name: Minefield, price: 27, factions: [frontier-guard], standing: example, description: One patch of ground is mined before the game.}
  - {key: medevac, name: Medevac, price: 28, factions: [frontier-guard], standing: example, description: One unit's wounded are lifted out.}
  - {key: resupply, name: Resupply, price: 30, factions: [frontier-guard, iron-vanguard], standing: example, description: One unit fights a turn as if abundantly supplied.}
  - {key: orbital-lance, name: Orbital lance, price: 90, factions: [iron-vanguard], max_copies: 1, standing: example, description: One shot from a ship overhead.}
  - {key: tunnels, name: Tunnels, price: 35, factions: [burrow-swarm], standing: example, description: One unit arrives from below.}
  - {key: spore-cloud, name: Spore cloud, price: 22, factions: [burrow-swarm], standing: example, description: A drifting cloud hides the advance.}

mission_categories:
  - key: aggressive
    name: Aggressive
    missions:
      - {key: breakthrough, name: Breakthrough, standing: example, description: Get units off the enemy's table edge.}
      - {key: decapitate, name: Decapitate, standing: example, description: Bring down the enemy leader.}
      - {key: raid, name: Raid, standing: example, description: "Destroy a marker in the enemy's half, then get away."}
  - key: defensive
    name: Defensive
    missions:
      - {key: hold-the-line, name: Hold the line, standing: example, description: Keep the enemy out of your half.}
      - {key: last-stand, name: Last stand, standing: example, description: Hold one strongpoint to the end.}
      - {key: evacuate, name: Evacuate, standing: example, description: Bring civilians safely off your table edge.}
  - key: maneuver
    name: Maneuver
    missions:
      - {key: outflank, name: Outflank, standing: example, description: End the game with units on both of the enemy's flanks.}
      - {key: reconnoiter, name: Reconnoiter, standing: example, description: Visit every quarter of the table.}
      - {key: seize-ground, name: Seize ground, standing: example, description: Hold more terrain pieces than the enemy.}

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
    options: [drive.flier]
    description: Every unit is a flier.
    levels:
      - {key: green, name: Green, outgrown: true, benefit: "Cannot jink."}
      - {key: experienced, name: Experienced, min_xp: 1}
      - {key: veteran, name: Veteran, min_xp: 6, benefit: "Leaving the table earns it a Blast marker only by the far edge."}
      - {key: crack, name: Crack, min_xp: 11, benefit: "Adds 1 to its activation rolls."}
      - {key: elite, name: Elite, min_xp: 21, benefit: Can take a failed jink again.}
  - key: war-engine
    name: War engine
    options: [class.gigantic]
    description: Every unit is a gigantic vehicle, and they are not all fliers.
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
