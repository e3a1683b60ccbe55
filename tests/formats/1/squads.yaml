format_version: 1
key: squads
name: Squads
description: Science-fiction skirmishes. Design leaders, infantry squads and vehicles from the ground
  up.
credits: 'Unit prices: Tomorrow''s War: Balance Project, by Leberecht Reinhold.

  Standard army format: a set of army-building rules whose origin is not established.

  Campaign experience: Campaign Experience System for Epic, by nealhunt (2005).

  Descriptions, rulings and the example factions and cards are Musterbook''s own.'
switches:
- key: quality-once-more
  name: Charge quality once more for the unit
  description: 'Off: quality is paid for each figure, and that is all. On: an infantry unit also pays
    it one further time.'
  standing: ruling
- key: cap-drawbacks
  name: Cap drawback points
  description: 'Off: a unit may take any number of drawbacks, so ten Elites in heavy armor can cost 10
    points. On: the limit “Drawback points” applies.'
  standing: ruling
- key: leader-counts-toward-quota
  name: A leader counts toward its parent's quota
  description: 'Off: an attached leader''s cost is left out of the quota of the unit that it joins. On:
    it is added.'
  standing: ruling
- key: leader-is-supreme-commander
  name: An army's leader is its Supreme Commander
  description: 'Off: a force names its Supreme Commander itself, or has none. On: it starts with the formation
    of the army''s leader.'
  standing: ruling
- key: commander-bonus-on-rerolls
  name: The Supreme Commander's bonus applies to rerolls
  description: 'On: it is added whenever the formation rolls its experience afresh. Off: only at the start.'
  standing: ruling
  'on': true
- key: benefits-accumulate
  name: Benefits accumulate
  description: 'On: a formation keeps the benefits of lower levels, but not Green''s penalty. Off: it
    has only its own level''s.'
  standing: ruling
  'on': true
- key: change-is-net
  name: Measure a reorganization by its net change
  description: 'Off: the change is the larger of points added and points removed. On: it is their difference,
    so an even swap is free.'
  standing: ruling
- key: change-is-total
  name: Measure a reorganization by added plus removed
  description: 'On: points added and points removed are summed. It cannot be on together with net change.'
  standing: ruling
- key: round-loss-up
  name: Round the loss of half up
  description: 'Off: losing half of 7 experience loses 3. On: it loses 4.'
  standing: ruling
- key: reroll-never-raises
  name: A reorganization never raises experience
  description: 'Off: the reroll stands, whatever it is. On: the formation keeps the lower of the reroll
    and what it had.'
  standing: ruling
unit_types:
- key: leader
  name: Leader
  description: One figure who can join another unit.
  role: leader
  base_cost: '5'
- key: infantry
  name: Infantry
  description: A squad with a base weapon and any support weapons.
  base_cost: '10'
  min_figures: 2
  max_figures: 10
  starting_figures: 6
- key: vehicle
  name: Vehicle
  description: One machine and its crew.
  note: The unit rules give only the base cost. The other vehicle tables come from the same game's vehicle
    chapter.
  base_cost: '10'
stats:
- key: quality
  name: Quality
  prefix: D
- key: morale
  name: Morale
  prefix: D
- key: move
  name: Move
  base: '6'
  suffix: '"'
- key: rapid-move
  name: Rapid move
  base: '12'
  suffix: '"'
  joins_previous: true
- key: armor
  name: Armor
  unit_types:
  - infantry
  - leader
  base: '0'
  suffix: D
- key: firepower
  name: Firepower
  signed: true
- key: optimum-range
  name: Optimum range
  prefix: ×
- key: leadership
  name: Leadership
  signed: true
- key: front
  name: Front
- key: side
  name: Side
- key: rear
  name: Rear
- key: deck
  name: Deck
tags:
- key: light
  name: Light
  description: The lowest class of support weapon.
  note: The rules give the three classes no numbers. The Light Mortar is not a Light weapon.
  shown: true
- key: medium
  name: Medium
  description: The middle class of support weapon.
  shown: true
- key: heavy
  name: Heavy
  description: The highest class of support weapon.
  shown: true
- key: power-armor
  name: Power armor
- key: size
  name: Size
  exclusive: true
- key: vulnerability
  name: Vulnerability
  exclusive: true
- key: hard-to-kill
  name: Hard to Kill
  standing: ruling
  exclusive: true
- key: berserker
  name: Berserker
  standing: ruling
  exclusive: true
- key: mounted
  name: Mounted
  standing: ruling
  exclusive: true
- key: pace
  name: Pace
  standing: ruling
  exclusive: true
tables:
- key: tech
  name: Tech level
  description: Decides which armor and support weapons are on offer. Paid once, by the army.
  standing: ruling
  note: The costs come from the same game's army chapter.
  scope: army
  picking: one
  options:
  - key: tl1
    name: Tech level 1
    standing: ruling
    price: '0'
  - key: tl2
    name: Tech level 2
    standing: ruling
    price: '50'
  - key: tl3
    name: Tech level 3
    standing: ruling
    price: '100'
- key: supply
  name: Supply
  description: Changes the price of every leader and infantry unit, by its quality.
  note: Vehicles never pay for supply.
  scope: army
  unit_types:
  - infantry
  - leader
  picking: one
  column_table: quality
  row_suffix: supply
  options:
  - key: normal
    name: Normal
    prices:
      untrained: '0'
      normal: '0'
      high: '0'
      elite: '0'
  - key: poor
    name: Poor
    prices:
      untrained: '-3'
      normal: '-5'
      high: '-7'
      elite: '-10'
  - key: abundant
    name: Abundant
    prices:
      untrained: '6'
      normal: '10'
      high: '14'
      elite: '20'
- key: grid
  name: Grid
  description: The army's battlefield network. Advanced Power armor needs TL2 or better.
  standing: ruling
  scope: army
  picking: one
  options:
  - key: none
    name: No grid
    standing: ruling
    price: '0'
  - key: tl1
    name: Grid TL1
    standing: ruling
    price: '0'
  - key: tl2
    name: Grid TL2
    standing: ruling
    price: '0'
  - key: tl3
    name: Grid TL3
    standing: ruling
    price: '0'
- key: extras
  name: Optional rules
  standing: ruling
  scope: army
  options:
  - key: combat-stress
    name: Combat stress
    description: Allows +2 and +3 leaders.
    standing: ruling
    price: '0'
- key: class
  name: Vehicle class
  description: The size of the hull. Each price includes the vehicle's base cost.
  standing: ruling
  unit_types:
  - vehicle
  picking: one
  row_suffix: vehicle
  includes_base_cost: true
  in_profile: true
  options:
  - key: soft-skin
    name: Soft-skin
    standing: ruling
    note: Printed as 0, but the base cost cannot be avoided.
    price: '10'
  - key: light
    name: Light
    standing: ruling
    price: '25'
    preselected: true
  - key: medium
    name: Medium
    standing: ruling
    price: '50'
  - key: heavy
    name: Heavy
    standing: ruling
    price: '100'
  - key: gigantic
    name: Gigantic
    standing: ruling
    price: '300'
- key: crew
  name: Vehicle crew
  standing: ruling
  unit_types:
  - vehicle
  picking: one
  row_suffix: crew
  options:
  - key: untrained
    name: Untrained
    description: D6.
    standing: ruling
    price: '9'
    effects:
    - stat: quality
      value: '6'
  - key: normal
    name: Normal
    description: D8.
    standing: ruling
    price: '15'
    preselected: true
    effects:
    - stat: quality
      value: '8'
  - key: high
    name: High
    description: D10.
    standing: ruling
    price: '21'
    effects:
    - stat: quality
      value: '10'
  - key: elite
    name: Elite
    description: D12. A crew needs no Killer Instinct.
    standing: ruling
    price: '30'
    effects:
    - stat: quality
      value: '12'
- key: quality
  name: Quality
  description: 'Training and experience, paid per figure. It also sets the price of armor, support weapons
    and supply. Initiative is a separate rating: try to keep it within one step of quality.'
  note: The Initiative table is not part of these rules.
  unit_types:
  - infantry
  - leader
  picking: one
  row_suffix: quality
  options:
  - key: untrained
    name: Untrained
    description: D6. Militia and others with little drill.
    price: '3'
    per_figure: true
    effects:
    - stat: quality
      value: '6'
  - key: normal
    name: Normal
    description: D8. Regulars, properly trained, with some experience.
    price: '5'
    per_figure: true
    preselected: true
    effects:
    - stat: quality
      value: '8'
  - key: high
    name: High
    description: D10. Veterans, picked troops and smart bots.
    price: '7'
    per_figure: true
    effects:
    - stat: quality
      value: '10'
  - key: elite
    name: Elite
    description: D12. The rare few who are enhanced, gifted and long in the field.
    price: '10'
    per_figure: true
    needs:
    - special.killer-instinct
    effects:
    - stat: quality
      value: '12'
- key: surcharge
  name: Quality surcharge
  description: Charged only while the switch “Charge quality once more for the unit” is on.
  standing: ruling
  unit_types:
  - infantry
  column_table: quality
  options:
  - key: quality
    name: Quality, once more for the unit
    standing: ruling
    formula: column_price
    automatic: true
- key: morale
  name: Morale
  description: The will to keep fighting, whatever the unit's quality. It may not be above the army leader's.
  unit_types:
  - infantry
  - leader
  - vehicle
  picking: one
  row_suffix: morale
  options:
  - key: low
    name: Low
    description: D6. Quick to flee.
    price: '6'
    effects:
    - stat: morale
      value: '6'
  - key: normal
    name: Normal
    description: D8. What most troops have.
    price: '10'
    preselected: true
    effects:
    - stat: morale
      value: '8'
  - key: high
    name: High
    description: D10. Reliable when the risk is great.
    price: '14'
    effects:
    - stat: morale
      value: '10'
  - key: very-high
    name: Very High
    description: D12. Will go where nobody comes back.
    price: '20'
    effects:
    - stat: morale
      value: '12'
- key: weapon
  name: Base weapon
  description: Carried by every figure, at the army's tech level. Paid once for the unit.
  unit_types:
  - infantry
  - leader
  picking: one
  in_profile: true
  options:
  - key: rifle
    name: Rifle
    price: '10'
  - key: shotgun
    name: Shotgun
    description: +1 Firepower within optimum range and in close assault. Rolls D6 beyond optimum range.
    price: '5'
  - key: smg
    name: SMG
    description: +1 Firepower within optimum range and in close assault. Rolls D6 beyond optimum range.
    price: '5'
  - key: pistol
    name: Pistol
    description: Reaches no further than optimum range, and lowers quality by one step. +1 Firepower in
      close assault.
    note: Prices still follow the quality that was bought.
    price: '0'
  - key: melee
    name: Melee weapon
    description: +1 Firepower in close assault.
    price: '0'
- key: armor
  name: Armor
  description: Paid once for the unit. Light, Medium and Heavy armor are of the army's tech level.
  unit_types:
  - infantry
  - leader
  picking: at-most-one
  column_table: quality
  row_suffix: armor
  in_profile: true
  options:
  - key: light
    name: Light
    description: 1 armor die.
    prices:
      untrained: '15'
      normal: '17'
      high: '19'
      elite: '22'
    effects:
    - stat: armor
      value: '1'
  - key: medium
    name: Medium
    description: 2 armor dice.
    prices:
      untrained: '30'
      normal: '34'
      high: '38'
      elite: '44'
    effects:
    - stat: armor
      value: '2'
  - key: heavy
    name: Heavy
    description: 3 armor dice.
    prices:
      untrained: '45'
      normal: '51'
      high: '57'
      elite: '66'
    effects:
    - stat: armor
      value: '3'
  - key: early-power
    name: Early Power
    description: 2 armor dice. No rapid moves.
    prices:
      untrained: '40'
      normal: '45'
      high: '51'
      elite: '57'
    tags:
    - power-armor
    effects:
    - stat: armor
      value: '2'
    - stat: rapid-move
      mode: text
      value: –
  - key: standard-power
    name: Standard Power
    description: 3 armor dice. Optimum range is doubled.
    prices:
      untrained: '50'
      normal: '57'
      high: '63'
      elite: '75'
    tags:
    - power-armor
    needs:
    - tech.tl2
    - tech.tl3
    effects:
    - stat: armor
      value: '3'
    - stat: optimum-range
      value: '2'
  - key: recon-power
    name: Recon Power
    description: 2 armor dice. Moves 8"/16".
    prices:
      untrained: '45'
      normal: '51'
      high: '57'
      elite: '66'
    tags:
    - power-armor
    needs:
    - tech.tl2
    - tech.tl3
    effects:
    - stat: armor
      value: '2'
    - stat: move
      value: '8'
    - stat: rapid-move
      value: '16'
  - key: advanced-power
    name: Advanced Power
    description: 3 armor dice. Moves 8"/16", and optimum range is doubled.
    prices:
      untrained: '55'
      normal: '63'
      high: '69'
      elite: '84'
    tags:
    - power-armor
    needs:
    - tech.tl3
    effects:
    - stat: armor
      value: '3'
    - stat: move
      value: '8'
    - stat: rapid-move
      value: '16'
    - stat: optimum-range
      value: '2'
- key: support
  name: Support weapons
  description: One for every two figures; in power armor each figure may also carry a Light one. A weapon's
    class decides the Firepower it adds, moving or still. Only weapons marked AT or ATGM harm tanks. Tech
    level limits who may buy a weapon, and does not alter what it does.
  unit_types:
  - infantry
  - leader
  picking: quantities
  column_table: quality
  in_profile: true
  options:
  - key: lmg
    name: LMG
    prices:
      untrained: '3'
      normal: '5'
      high: '7'
      elite: '10'
    tags:
    - light
  - key: mmg
    name: MMG
    prices:
      untrained: '6'
      normal: '10'
      high: '14'
      elite: '20'
    tags:
    - medium
  - key: grenade-launcher
    name: Grenade launcher
    description: Can lay smoke.
    prices:
      untrained: '8'
      normal: '12'
      high: '16'
      elite: '22'
    tags:
    - medium
  - key: rpg
    name: RPG
    description: A basic 3D ATGM that its target can dodge.
    prices:
      untrained: '9'
      normal: '15'
      high: '21'
      elite: '30'
    tags:
    - medium
  - key: hmg
    name: HMG
    prices:
      untrained: '9'
      normal: '15'
      high: '21'
      elite: '30'
    tags:
    - heavy
  - key: sniper-rifle
    name: Sniper rifle
    description: '+1 squad Firepower. Sniper: every shot counts as within optimum range, is Intimidating,
      and may choose 1 casualty.'
    prices:
      untrained: '8'
      normal: '12'
      high: '16'
      elite: '22'
    effects:
    - stat: firepower
      mode: bonus
      value: '1'
  - key: antitank-rifle
    name: AntiTank rifle
    description: AT1.
    prices:
      untrained: '8'
      normal: '12'
      high: '16'
      elite: '22'
    tags:
    - medium
  - key: antimateriel-rifle
    name: AntiMateriel rifle
    description: AT2.
    prices:
      untrained: '11'
      normal: '17'
      high: '23'
      elite: '32'
    tags:
    - heavy
  - key: light-mortar
    name: Light Mortar
    description: 'Uses the light mortar rules: AP3 over a 3" radius.'
    prices:
      untrained: '50'
      normal: '56'
      high: '68'
      elite: '80'
    needs:
    - special.team
  - key: flamethrower
    name: Flamethrower
    description: Gives its unit the flamethrower rule.
    prices:
      untrained: '18'
      normal: '22'
      high: '26'
      elite: '32'
    needs:
    - special.team
  - key: advanced-lmg
    name: Advanced LMG
    description: +1 squad Firepower.
    prices:
      untrained: '6'
      normal: '10'
      high: '14'
      elite: '20'
    tags:
    - light
    needs:
    - tech.tl2
    - tech.tl3
    effects:
    - stat: firepower
      mode: bonus
      value: '1'
  - key: rare-material-mmg
    name: Rare material MMG
    description: AT2. +1 squad Firepower. Fired alone, it adds 1 to vehicle damage rolls.
    note: The Untrained price of 9 looks like a misprint. It stands as printed.
    prices:
      untrained: '9'
      normal: '16'
      high: '20'
      elite: '26'
    tags:
    - medium
    needs:
    - tech.tl2
    - tech.tl3
    effects:
    - stat: firepower
      mode: bonus
      value: '1'
  - key: advanced-atgm
    name: Advanced ATGM
    description: A 4D ATGM that strikes the deck and cannot be dodged. Fired alone, it adds 1 to vehicle
      damage rolls.
    prices:
      untrained: '18'
      normal: '22'
      high: '26'
      elite: '32'
    tags:
    - medium
    needs:
    - tech.tl2
    - tech.tl3
  - key: guided-atgm
    name: Guided ATGM
    description: A 4D fire-and-forget ATGM that cannot be dodged and bypasses 2D of ERA.
    prices:
      untrained: '22'
      normal: '28'
      high: '34'
      elite: '43'
    tags:
    - heavy
    needs:
    - tech.tl2
    - tech.tl3
  - key: support-hmg
    name: Support HMG
    description: A Laser weapon. The whole squad has 1.5 times its optimum range, and its targets lose
      1 die of armor or cover.
    prices:
      untrained: '12'
      normal: '18'
      high: '24'
      elite: '33'
    tags:
    - heavy
    needs:
    - tech.tl2
    - tech.tl3
    effects:
    - stat: optimum-range
      value: '1.5'
  - key: heavy-sniper-rifle
    name: Heavy Sniper Rifle
    description: 'An AT2 Energy weapon. +1 squad Firepower, and the squad''s targets have 1 less armor
      or cover. Sniper: every shot counts as within optimum range, is Intimidating, and may choose 1 casualty.'
    prices:
      untrained: '11'
      normal: '17'
      high: '23'
      elite: '32'
    needs:
    - tech.tl2
    - tech.tl3
    effects:
    - stat: firepower
      mode: bonus
      value: '1'
  - key: portable-laser-machine-gun
    name: Portable Laser Machine Gun
    description: A Laser weapon. The whole squad has 1.5 times its optimum range.
    note: The Normal price of 14 looks like a misprint. It stands as printed.
    prices:
      untrained: '8'
      normal: '14'
      high: '16'
      elite: '22'
    tags:
    - light
    needs:
    - tech.tl3
    effects:
    - stat: optimum-range
      value: '1.5'
  - key: suppression-cannon
    name: Suppression cannon
    description: AT2. The squad's targets lose 1 die of armor or cover. Gunner and squad both add 1 to
      vehicle damage rolls.
    prices:
      untrained: '11'
      normal: '17'
      high: '23'
      elite: '32'
    tags:
    - medium
    needs:
    - tech.tl3
  - key: sat-guided-atgm
    name: Sat-Guided ATGM
    description: A 4D fire-and-forget ATGM that strikes the deck. Fired alone, it adds 1 to vehicle damage
      rolls. The squad has 1.5 times its optimum range.
    prices:
      untrained: '33'
      normal: '39'
      high: '45'
      elite: '54'
    tags:
    - heavy
    needs:
    - tech.tl3
    effects:
    - stat: optimum-range
      value: '1.5'
- key: special
  name: Special rules
  description: A negative price is a drawback. Bonuses stack only where a rule says that they do.
  unit_types:
  - infantry
  - leader
  in_profile: true
  options:
  - key: active-trauma-treatment
    name: Active Trauma Treatment
    description: First aid checks need no healthy unit nearby, and always count as made by a medic.
    price: '15'
  - key: adapted-to-hostile-environment
    name: Adapted to Hostile Environment
    description: Ignores gravity effects and casualty checks for a hazardous atmosphere. The adaptation
      is taken to suit each mission.
    price: '5'
  - key: advanced-first-aid-training
    name: Advanced First Aid Training
    description: Every figure is a medic.
    price: '5'
    per_figure: true
  - key: advanced-sensors
    name: Advanced sensors
    description: One die shift up to spot or detect enemies. Finds stealthy or hidden units at twice optimum
      range (this does not stack). Bad weather and atmosphere do not block its sight.
    price: '5'
  - key: animal-team
    name: Animal Team
    description: One figure is the handler. Out to 8", the unit always finds hidden units, IEDs, booby
      traps and mines, and stops out-of-contact movement. +1 Firepower in close assault.
    price: '5'
  - key: animosity
    name: Animosity
    description: Tests quality when an ally earns a victory point, or when its own failed morale check
      shows several 1s. On a failure it fires at AP2 on that ally or the nearest one, which answers at
      AP2. Nobody may use overwatch or any other reaction.
    note: The wording of the morale trigger is unclear. It is read as two or more dice showing 1.
    price: '-10'
  - key: augmented-senses
    name: Augmented Senses
    description: Spots at +1. Finds stealthy or hidden units at double optimum range.
    price: '3'
  - key: berserker-involuntary
    name: Berserker (Involuntary)
    description: A failed morale check that shows any “1” sends the unit berserk. Moved or not, it makes
      a rapid charge at the closest enemy with no quality test (it may prefer the closest infantry to
      a vehicle), and tries again next turn if it falls short. In close assault its quality is one die
      shift up, it takes no morale checks, the fight lasts until every figure of a side is down, and each
      casualty is killed. Winning ends the rage. A second rage in one turn costs a die shift of quality;
      where that would go under D6, quality stays and the unit is pinned next turn instead.
    price: '-20'
    tags:
    - berserker
  - key: berserker-voluntary
    name: Berserker (Voluntary)
    description: May spend an action to go berserk, as Berserker (Involuntary). Each time after the first
      takes a quality test; a unit that fails stays put and reacts only to being shot at or assaulted.
    price: '5'
    tags:
    - berserker
  - key: big-monster
    name: Big Monster
    description: Basic defense 4D. In close assault it has +4 Firepower or AT3, and its opponents' morale
      is one die shift down. Fire at it gains +1 Firepower. Joins only units of its own size.
    price: '30'
    per_figure: true
    tags:
    - size
  - key: bloody-minded
    name: Bloody Minded
    description: Pinning still applies, but the unit neither falls back nor takes the penalties for falling
      back.
    price: '10'
  - key: borged-up
    name: Borged Up
    description: When it is the one reacting, its reaction tests are one die shift up.
    price: '15'
  - key: burst-movement
    name: Burst movement
    description: As an activation or a reaction, may dash up to 12" to a point that it could see at the
      start. Enemies reacting to the dash test one die shift down and fire with two dice fewer, defensive
      fire against a close assault included. A dashing unit can neither react with fire nor return it.
    price: '15'
  - key: cannibal
    name: Cannibal
    description: Tests quality ahead of each first aid check. On a failure the casualties are eaten, and
      count as killed.
    price: '-10'
  - key: cavemen-casevac
    name: Cavemen CASEVAC
    description: First aid checks happen by themselves, with no helper present. A 6 puts the figure back
      on its feet unharmed; anything else kills it.
    price: '5'
  - key: damage-projectors
    name: Damage Projectors
    description: A natural ranged attack, such as acid, gas or energy, that reaches optimum range and
      lowers the target's armor by 1. Not for a unit with a ranged weapon.
    note: Read as needing the melee base weapon and no support weapon.
    price: '5'
    needs:
    - weapon.melee
    excludes:
    - table:support
  - key: designated-marksman
    name: Designated Marksman
    description: The unit chooses one of the casualties that it causes.
    price: '10'
  - key: despised
    name: Despised
    description: Rolls to deal with neutrals are at −1.
    price: '0'
  - key: dominator
    name: Dominator
    description: Once a turn, as an action, rolls 6D8 against the morale of an enemy unit within 8". With
      more successes it controls that unit until the turn ends, and may activate it to move, shoot or
      both, even if it has already acted; the victim then takes no other action or reaction except to
      return fire. Without more successes, the dominator passes a morale check or is pinned.
    price: '30'
  - key: dreadful
    name: Dreadful
    description: Enemies within 6" have morale one die shift down, must pass a morale check or be pinned,
      and lose 1 Firepower both shooting and in close assault. All of it ends as soon as they are further
      away.
    price: '15'
  - key: drugs-awareness
    name: 'Drugs: Awareness'
    description: Adds 1 to its reaction rolls.
    price: '10'
  - key: drugs-performance-enhancement
    name: 'Drugs: Performance Enhancement'
    description: Close assaults are made with 1 more Firepower.
    price: '5'
  - key: drugs-frenzy
    name: 'Drugs: Frenzy'
    description: Adds 1 to its reaction rolls, has quality one die shift up while reacting, and 1 more
      Firepower in close assault. Being pinned sends it berserk.
    price: '25'
  - key: elusive
    name: Elusive
    description: To fire at it, an enemy must first win an opposed quality check. Reactions are exempt.
    price: '20'
  - key: fast
    name: Fast
    description: Moves 8"/16" in place of 6"/12".
    price: '10'
    tags:
    - pace
    effects:
    - stat: move
      value: '8'
    - stat: rapid-move
      value: '16'
  - key: fearless
    name: Fearless
    description: No enemy unit or weapon can intimidate it, fill it with dread, or use any other fear
      effect on it.
    price: '10'
  - key: fly
    name: Fly
    description: Uses the vehicles' rules for flight.
    price: '20'
  - key: forward-observer
    name: Forward Observer
    description: Calls for fire with the bonus of an actual forward observer.
    price: '10'
  - key: group-entity
    name: Group Entity
    description: 'Its numbers set its quality and morale: D6 from 2 figures, D8 from 4, D10 from 6. A
      lone survivor is mindless, and the unit counts as wiped out.'
    price: '30'
  - key: hard-to-kill-d10
    name: Hard to Kill D10
    description: Each casualty rolls a D10 and is unhurt on 4 or more. Against a weapon with 3D of unmodified
      Firepower the die shifts down; under D6 there is no roll.
    price: '25'
    per_figure: true
    tags:
    - hard-to-kill
  - key: hard-to-kill-d8
    name: Hard to Kill D8
    description: Each casualty rolls a D8 and is unhurt on 4 or more. Against a weapon with 3D of unmodified
      Firepower the die shifts down; under D6 there is no roll.
    price: '15'
    per_figure: true
    tags:
    - hard-to-kill
  - key: hard-to-kill-d6
    name: Hard to Kill D6
    description: Each casualty rolls a D6 and is unhurt on 4 or more. Against a weapon with 3D of unmodified
      Firepower the die shifts down; under D6 there is no roll.
    price: '10'
    per_figure: true
    tags:
    - hard-to-kill
  - key: heightened-reflexes
    name: Heightened Reflexes
    description: Adds 1 to reaction tests when it is the one reacting, on top of any overwatch bonus.
    price: '10'
  - key: hive-mind
    name: Hive mind
    description: On the grid even if its army is not, though it does not stop out-of-contact movement.
      Should the leader be killed or seriously wounded, it suffers as TL3 troops do on losing the grid.
    note: It does not meet the grid requirement of Advanced Power armor.
    price: '10'
  - key: hot-drop
    name: Hot Drop
    description: As a reinforcement it may arrive anywhere on the table, under the hot drop rules.
    price: '25'
  - key: human-spirit
    name: Human spirit
    description: Adds 1 to morale check rolls. Resists domination one die shift up and with an extra die.
    price: '10'
  - key: hungry
    name: Hungry
    description: 'Tests quality after winning a close assault, or on coming into cohesion with wounded
      figures (enemy ones only, unless it is Cannibal). On a failure it stops to feed: it can then only
      return fire or fight a close assault, both one die shift down.'
    price: '-10'
  - key: indigenous-scout
    name: Indigenous Scout
    description: One figure is a local guide, who can spot past optimum range (one die shift down against
      units hidden in dense cover). The quality check to ambush this unit is one die shift down. Whenever
      the unit is fired on, the guide passes a morale check or runs off.
    price: '10'
  - key: infiltration
    name: Infiltration
    description: Once deployment is over, and in deployment order, may advance up to 24" to a place at
      least 6" from every enemy.
    price: '10'
    per_figure: true
  - key: inspiring
    name: Inspiring
    description: Units that can see it gain one level of confidence. If it is destroyed, they pass a morale
      check or are pinned.
    price: '10'
  - key: interpreter
    name: Interpreter
    description: Adds 1 to quality checks for dispersing a civilian mob.
    price: '0'
  - key: intimidating
    name: Intimidating
    description: Its fire counts as coming from Intimidating weapons.
    price: '5'
  - key: jump-troops
    name: Jump Troops
    description: Can make jump moves.
    price: '15'
  - key: killer-instinct
    name: Killer Instinct
    description: Opens up Elite (D12) quality.
    price: '10'
  - key: large-unit-doctrine
    name: Large unit doctrine
    description: Lets the unit number 7 or 8 figures.
    note: Comes by itself with that size, and is charged once.
    price: '5'
    automatic: true
  - key: medic
    name: Medic
    description: One of its figures is a medic.
    price: '5'
  - key: mounted-cavalry
    name: Mounted Cavalry
    description: Follows the rules for cavalry.
    price: '6'
    per_figure: true
    tags:
    - mounted
  - key: mounted
    name: Mounted
    description: Follows the rules for mounted troops.
    price: '3'
    per_figure: true
    tags:
    - mounted
  - key: natural-armor
    name: Natural Armor
    description: 1 die of TL1 armor, in place of any bought armor. It is a trait of the species, so the
      whole force has it or none does.
    price: '15'
    excludes:
    - table:armor
    effects:
    - stat: armor
      value: '1'
  - key: old-school
    name: Old School
    description: Losing the grid neither pins it nor lowers its confidence.
    price: '10'
  - key: pain-resistant
    name: Pain resistant
    description: A light wound counts as no wound.
    price: '15'
  - key: pointman
    name: Pointman
    description: Rerolls a failure to spot traps, mines and the like, and spots at 2" more optimum range.
      The check to ambush it is one die shift down.
    price: '5'
  - key: poor-initiative
    name: Poor Initiative
    description: More than 8" from any leader, it moves only after passing a quality check.
    price: '-20'
  - key: pyrrhic-attacks
    name: Pyrrhic Attacks
    description: On losing figures in close assault it strikes back at once, with one D6 for every two
      lost, rounded up. The enemy defends as usual.
    price: '10'
  - key: remote-controlled
    name: Remote Controlled
    description: Reaction tests are at −1. Morale and casualty penalties do not touch it. It adds 0.25
      of an initiative die, not 0.5.
    price: '-10'
  - key: shared-senses
    name: Shared senses
    description: On the grid while another unit with this rule is within optimum range.
    price: '5'
  - key: slow
    name: Slow
    description: Moves 2" less.
    note: Taken off both the normal and the rapid move, whatever they are.
    price: '-15'
    tags:
    - pace
    effects:
    - stat: move
      mode: add
      value: '-2'
    - stat: rapid-move
      mode: add
      value: '-2'
  - key: skeletal-augmentation
    name: Skeletal Augmentation
    description: 1 more armor die, on top of any other armor.
    price: '5'
    per_figure: true
    effects:
    - stat: armor
      mode: add
      value: '1'
  - key: stealthy
    name: Stealthy
    description: Starts the game hidden, and its weapons count as suppressed.
    price: '10'
  - key: small-target
    name: Small Target
    description: Has 1 more cover, and is never exposed.
    price: '20'
  - key: subject-to-shrinkage
    name: Subject to Shrinkage
    description: Morale checks can cost it figures through shrinkage.
    price: '-20'
  - key: team
    name: Team
    description: A unit of exactly two figures, able to serve team weapons.
    note: Comes by itself with that size, and is charged once.
    price: '10'
    automatic: true
  - key: teleportation
    name: Teleportation
    description: As an action, never a reaction, jumps to any point that it or a unit on the grid can
      see. It tests quality; on a failure, each figure passes a quality check or is killed. It arrives
      disoriented.
    price: '20'
  - key: tyrant
    name: Tyrant
    description: One figure rules the rest. If that figure dies with no leader within optimum range, quality
      and morale go one die shift down, and the unit must pass a quality test to activate or react. Not
      for leaders.
    price: '-10'
  - key: very-large
    name: Very Large
    description: Basic defense 2D. In close assault it has +1 Firepower or AT3, and its opponents' morale
      is one die shift down. Fire at it gains +1 Firepower. Joins only units of its own size, and cannot
      also be a Big Monster.
    price: '-10'
    per_figure: true
    tags:
    - size
  - key: very-large-unit-doctrine
    name: Very large unit doctrine
    description: Lets the unit number 9 or 10 figures.
    note: Comes by itself with that size, in place of Large unit doctrine.
    price: '10'
    automatic: true
  - key: vulnerability-energy
    name: Vulnerability (Energy)
    description: Energy attacks on it gain 1 Firepower.
    price: '-5'
    tags:
    - vulnerability
  - key: vulnerability-laser
    name: Vulnerability (Laser)
    description: Laser attacks on it gain 1 Firepower.
    price: '-5'
    tags:
    - vulnerability
- key: leadership
  name: Leadership
  description: Priced by the leader's morale. Leadership cannot be negative.
  unit_types:
  - leader
  picking: at-most-one
  column_table: morale
  row_suffix: leader
  options:
  - key: plus-1
    name: '+1'
    prices:
      low: '30'
      normal: '32'
      high: '34'
      very-high: '37'
    effects:
    - stat: leadership
      value: '1'
  - key: plus-2
    name: '+2'
    prices:
      low: '45'
      normal: '49'
      high: '53'
      very-high: '59'
    needs:
    - extras.combat-stress
    effects:
    - stat: leadership
      value: '2'
  - key: plus-3
    name: '+3'
    prices:
      low: '60'
      normal: '66'
      high: '72'
      very-high: '81'
    needs:
    - extras.combat-stress
    effects:
    - stat: leadership
      value: '3'
- key: drive
  name: Drive
  standing: ruling
  unit_types:
  - vehicle
  picking: one
  in_profile: true
  options:
  - key: wheeled
    name: Wheeled
    description: Moves 9"/18".
    standing: ruling
    price: '10'
    effects:
    - stat: move
      value: '9'
    - stat: rapid-move
      value: '18'
  - key: tracked
    name: Tracked
    description: Moves 9"/18".
    standing: ruling
    price: '10'
    effects:
    - stat: move
      value: '9'
    - stat: rapid-move
      value: '18'
  - key: walker
    name: Walker
    description: Moves 6"/12".
    standing: ruling
    price: '10'
    effects:
    - stat: move
      value: '6'
    - stat: rapid-move
      value: '12'
  - key: low-flier
    name: Low flier
    description: Moves 12"/24".
    standing: ruling
    price: '30'
    effects:
    - stat: move
      value: '12'
    - stat: rapid-move
      value: '24'
  - key: flier
    name: Flier
    description: Moves anywhere on the table.
    standing: ruling
    price: '60'
    effects:
    - stat: move
      mode: text
      value: anywhere
    - stat: rapid-move
      mode: text
      value: anywhere
- key: front
  name: Front armor
  description: 1 to 8 dice of one kind, priced per die.
  standing: ruling
  unit_types:
  - vehicle
  picking: at-most-one
  row_suffix: front armor
  quantity_name: Dice
  options:
  - key: d6
    name: D6
    standing: ruling
    price: '3'
    max_quantity: 8
    effects:
    - stat: front
      mode: text
      value: '{quantity}D6'
  - key: d8
    name: D8
    standing: ruling
    price: '5'
    max_quantity: 8
    effects:
    - stat: front
      mode: text
      value: '{quantity}D8'
  - key: d10
    name: D10
    standing: ruling
    price: '7'
    max_quantity: 8
    needs:
    - class.gigantic
    - class.heavy
    - class.medium
    effects:
    - stat: front
      mode: text
      value: '{quantity}D10'
  - key: d12
    name: D12
    standing: ruling
    price: '10'
    max_quantity: 8
    needs:
    - class.gigantic
    - class.heavy
    effects:
    - stat: front
      mode: text
      value: '{quantity}D12'
- key: side
  name: Side armor
  description: 1 to 8 dice of one kind, priced per die.
  standing: ruling
  unit_types:
  - vehicle
  picking: at-most-one
  row_suffix: side armor
  quantity_name: Dice
  options:
  - key: d6
    name: D6
    standing: ruling
    price: '3'
    max_quantity: 8
    effects:
    - stat: side
      mode: text
      value: '{quantity}D6'
  - key: d8
    name: D8
    standing: ruling
    price: '5'
    max_quantity: 8
    effects:
    - stat: side
      mode: text
      value: '{quantity}D8'
  - key: d10
    name: D10
    standing: ruling
    price: '7'
    max_quantity: 8
    needs:
    - class.gigantic
    - class.heavy
    - class.medium
    effects:
    - stat: side
      mode: text
      value: '{quantity}D10'
  - key: d12
    name: D12
    standing: ruling
    price: '10'
    max_quantity: 8
    needs:
    - class.gigantic
    - class.heavy
    effects:
    - stat: side
      mode: text
      value: '{quantity}D12'
- key: rear
  name: Rear armor
  description: 1 to 8 dice of one kind, priced per die.
  standing: ruling
  unit_types:
  - vehicle
  picking: at-most-one
  row_suffix: rear armor
  quantity_name: Dice
  options:
  - key: d6
    name: D6
    standing: ruling
    price: '3'
    max_quantity: 8
    effects:
    - stat: rear
      mode: text
      value: '{quantity}D6'
  - key: d8
    name: D8
    standing: ruling
    price: '5'
    max_quantity: 8
    effects:
    - stat: rear
      mode: text
      value: '{quantity}D8'
  - key: d10
    name: D10
    standing: ruling
    price: '7'
    max_quantity: 8
    needs:
    - class.gigantic
    - class.heavy
    - class.medium
    effects:
    - stat: rear
      mode: text
      value: '{quantity}D10'
  - key: d12
    name: D12
    standing: ruling
    price: '10'
    max_quantity: 8
    needs:
    - class.gigantic
    - class.heavy
    effects:
    - stat: rear
      mode: text
      value: '{quantity}D12'
- key: deck
  name: Deck armor
  description: 1 to 8 dice of one kind, priced per die.
  standing: ruling
  unit_types:
  - vehicle
  picking: at-most-one
  row_suffix: deck armor
  quantity_name: Dice
  options:
  - key: d6
    name: D6
    standing: ruling
    price: '3'
    max_quantity: 8
    effects:
    - stat: deck
      mode: text
      value: '{quantity}D6'
  - key: d8
    name: D8
    standing: ruling
    price: '5'
    max_quantity: 8
    effects:
    - stat: deck
      mode: text
      value: '{quantity}D8'
  - key: d10
    name: D10
    standing: ruling
    price: '7'
    max_quantity: 8
    needs:
    - class.gigantic
    - class.heavy
    - class.medium
    effects:
    - stat: deck
      mode: text
      value: '{quantity}D10'
  - key: d12
    name: D12
    standing: ruling
    price: '10'
    max_quantity: 8
    needs:
    - class.gigantic
    - class.heavy
    effects:
    - stat: deck
      mode: text
      value: '{quantity}D12'
- key: cram
  name: C-RAM
  description: A defense against incoming rounds, priced by the crew and by its own level.
  standing: ruling
  unit_types:
  - vehicle
  picking: at-most-one
  column_table: crew
  row_suffix: C-RAM
  in_profile: true
  options:
  - key: tl1
    name: TL1
    standing: ruling
    prices:
      untrained: '3'
      normal: '5'
      high: '7'
      elite: '10'
  - key: tl2
    name: TL2
    standing: ruling
    prices:
      untrained: '6'
      normal: '10'
      high: '14'
      elite: '20'
    needs:
    - tech.tl2
    - tech.tl3
  - key: tl3
    name: TL3
    standing: ruling
    prices:
      untrained: '9'
      normal: '15'
      high: '21'
      elite: '30'
    needs:
    - tech.tl3
- key: fittings
  name: Fittings
  standing: ruling
  unit_types:
  - vehicle
  picking: quantities
  in_profile: true
  options:
  - key: transport
    name: Transport slot
    standing: ruling
    price: '3'
  - key: agreed-weapon
    name: Vehicle weapon
    description: Name the weapon, and agree its price with your opponent.
    standing: ruling
    note: The game's own prices for vehicle weapons could not be had.
    formula: points
    agreed: true
    repeatable: true
    parameters:
    - key: points
      name: Agreed points
      maximum: '1000'
      required: true
conditions:
- key: team
  name: Two figures are a Team
  unit_types:
  - infantry
  min_figures: 2
  max_figures: 2
  grants:
  - special.team
- key: large-unit
  name: Seven or eight figures
  standing: ruling
  unit_types:
  - infantry
  min_figures: 7
  max_figures: 8
  grants:
  - special.large-unit-doctrine
- key: very-large-unit
  name: Nine or ten figures
  standing: ruling
  unit_types:
  - infantry
  min_figures: 9
  max_figures: 10
  grants:
  - special.very-large-unit-doctrine
- key: quality-once-more
  name: Quality once more
  standing: ruling
  unit_types:
  - infantry
  switch: quality-once-more
  grants:
  - surcharge.quality
- key: advanced-power-grid
  name: Advanced Power armor needs a grid
  when:
  - armor.advanced-power
  needs:
  - grid.tl2
  - grid.tl3
- key: no-tyrant-leaders
  name: Leaders are not Tyrants
  unit_types:
  - leader
  excludes:
  - special.tyrant
- key: no-group-entity-leaders
  name: Leaders are not Group Entities
  standing: ruling
  unit_types:
  - leader
  excludes:
  - special.group-entity
- key: poor-initiative-leader
  name: Poor Initiative on a leader
  standing: ruling
  unit_types:
  - leader
  severity: warning
  message: Poor Initiative is no real drawback for a leader.
  excludes:
  - special.poor-initiative
- key: small-entity-quality
  name: 'Group Entity of 2 or 3: quality'
  standing: ruling
  when:
  - special.group-entity
  min_figures: 2
  max_figures: 3
  needs:
  - quality.untrained
- key: small-entity-morale
  name: 'Group Entity of 2 or 3: morale'
  standing: ruling
  when:
  - special.group-entity
  min_figures: 2
  max_figures: 3
  needs:
  - morale.low
- key: middle-entity-quality
  name: 'Group Entity of 4 or 5: quality'
  standing: ruling
  when:
  - special.group-entity
  min_figures: 4
  max_figures: 5
  needs:
  - quality.normal
- key: middle-entity-morale
  name: 'Group Entity of 4 or 5: morale'
  standing: ruling
  when:
  - special.group-entity
  min_figures: 4
  max_figures: 5
  needs:
  - morale.normal
- key: large-entity-quality
  name: 'Group Entity of 6 or more: quality'
  standing: ruling
  when:
  - special.group-entity
  min_figures: 6
  needs:
  - quality.high
- key: large-entity-morale
  name: 'Group Entity of 6 or more: morale'
  standing: ruling
  when:
  - special.group-entity
  min_figures: 6
  needs:
  - morale.high
limits:
- key: support-slots
  name: Support weapons
  standing: ruling
  note: Rounded down. The Light weapons that power armor allows come on top, are paid for, and are open
    to leaders too.
  unit_types:
  - infantry
  - leader
  counts:
  - table:support
  maximum: '1'
  per_figures: 2
  extra_when:
  - tag:power-armor
  extra_counts:
  - tag:light
  extra_per_figure: 1
- key: drawbacks
  name: Drawback points
  standing: example
  note: The rules set no cap. 30 is a starting point for clubs that want one.
  unit_types:
  - infantry
  - leader
  switch: cap-drawbacks
  counts:
  - table:special
  measure: drawbacks
  maximum: '30'
army_rules:
- key: morale-limit
  name: Morale limit
  note: Vehicles too. With several leaders the highest counts; with none there is no limit.
  kind: not-above-leader
  options:
  - table:morale
- key: natural-armor
  name: Natural Armor for all or none
  note: Vehicles are left out.
  unit_types:
  - infantry
  - leader
  kind: all-or-none
  options:
  - special.natural-armor
- key: same-size
  name: Leaders join their own size
  kind: leader-matches
  options:
  - tag:size
formats:
- key: open
  name: Open
  description: Any units and any number of leaders, up to the cap.
  standing: ruling
  default_cap: 1000
- key: standard
  name: Standard
  description: One faction, with its quotas, a leader, support cards and secret missions.
  note: Quotas and the support limit are shares of the cap, not of the points spent. They are compared
    exactly, and reaching one is allowed.
  default_cap: 1000
  uses_factions: true
  min_leaders: 1
  max_leaders: 1
  leaders_must_join: true
  leader_quota_switch: leader-counts-toward-quota
  support_share: 15%
  cap_per_support_card: 250
  missions_per_category: 1
factions:
- key: frontier-guard
  name: Frontier Guard
  description: Regulars who hold the colonies with rifles, a few veterans and whatever armor will start.
  standing: example
  command_value: 3
  tactical_points: 6
  entries:
  - key: officer
    name: Officer
    standing: example
    unit_type: leader
    joins:
    - line
    - veterans
    design:
      figures: 1
      picks:
      - option: quality.high
      - option: morale.high
      - option: weapon.rifle
      - option: armor.light
      - option: leadership.plus-1
  - key: line
    name: Line
    standing: example
    unit_type: infantry
    min_share: 30%
    max_share: 80%
    design:
      figures: 6
      picks:
      - option: quality.normal
      - option: morale.normal
      - option: weapon.rifle
      - option: armor.light
      - option: support.lmg
      - option: support.grenade-launcher
      - option: special.medic
  - key: veterans
    name: Veterans
    standing: example
    unit_type: infantry
    max_share: 30%
    design:
      figures: 4
      picks:
      - option: quality.high
      - option: morale.high
      - option: weapon.rifle
      - option: armor.medium
      - option: support.mmg
    only:
    - quality.elite
    - quality.high
  - key: weapon-team
    name: Weapon team
    standing: example
    unit_type: infantry
    max_share: 25%
    design:
      figures: 2
      picks:
      - option: quality.normal
      - option: morale.normal
      - option: weapon.pistol
      - option: armor.light
      - option: support.hmg
    min_figures: 2
    max_figures: 2
  - key: armor
    name: Armor
    standing: example
    unit_type: vehicle
    max_share: 35%
    design:
      figures: 1
      picks:
      - option: class.light
      - option: crew.normal
      - option: morale.normal
      - option: drive.wheeled
      - option: front.d8
        quantity: 2
      - option: side.d6
        quantity: 2
      - option: fittings.transport
        quantity: 6
- key: iron-vanguard
  name: Iron Vanguard
  description: A few troopers in power armor, screened by drones. Well led, well equipped and always outnumbered.
  standing: example
  command_value: 4
  tactical_points: 4
  only:
  - tech.tl2
  - tech.tl3
  bans:
  - quality.untrained
  - special.natural-armor
  - supply.poor
  entries:
  - key: marshal
    name: Marshal
    standing: example
    unit_type: leader
    joins:
    - troopers
    design:
      figures: 1
      picks:
      - option: quality.high
      - option: morale.high
      - option: weapon.pistol
      - option: armor.early-power
    only:
    - tag:power-armor
  - key: troopers
    name: Troopers
    standing: example
    unit_type: infantry
    min_share: 25%
    max_share: 2/3
    design:
      figures: 3
      picks:
      - option: quality.high
      - option: morale.high
      - option: weapon.rifle
      - option: armor.standard-power
      - option: support.advanced-lmg
    min_figures: 3
    max_figures: 5
    locked_tables:
    - armor
  - key: drones
    name: Drones
    description: Factory-sealed. They cannot be changed.
    standing: example
    unit_type: infantry
    max_share: 1/3
    design:
      figures: 4
      picks:
      - option: quality.normal
      - option: morale.normal
      - option: weapon.smg
      - option: armor.light
      - option: special.remote-controlled
      - option: special.advanced-sensors
    locked: true
  - key: strider
    name: Strider
    standing: example
    unit_type: vehicle
    max_share: 40%
    design:
      figures: 1
      picks:
      - option: class.medium
      - option: crew.high
      - option: morale.high
      - option: drive.walker
      - option: front.d10
        quantity: 2
      - option: side.d8
    only:
    - drive.walker
- key: burrow-swarm
  name: Burrow Swarm
  description: Shelled creatures without machines, who come in numbers and close the distance.
  standing: example
  command_value: 2
  tactical_points: 9
  only:
  - grid.none
  - tech.tl1
  bans:
  - table:armor
  entries:
  - key: matriarch
    name: Matriarch
    standing: example
    unit_type: leader
    joins:
    - broodlings
    - spitters
    design:
      figures: 1
      picks:
      - option: quality.high
      - option: morale.very-high
      - option: weapon.melee
      - option: special.natural-armor
      - option: special.hive-mind
      - option: special.dreadful
  - key: broodlings
    name: Broodlings
    standing: example
    unit_type: infantry
    min_share: 1/3
    max_share: 75%
    design:
      figures: 10
      picks:
      - option: quality.untrained
      - option: morale.high
      - option: weapon.melee
      - option: special.natural-armor
      - option: special.fast
      - option: special.hungry
    min_figures: 6
    only:
    - quality.normal
    - quality.untrained
    - weapon.melee
  - key: spitters
    name: Spitters
    standing: example
    unit_type: infantry
    min_share: 10%
    max_share: 40%
    design:
      figures: 5
      picks:
      - option: quality.normal
      - option: morale.normal
      - option: weapon.melee
      - option: special.natural-armor
      - option: special.damage-projectors
    locked_tables:
    - support
    - weapon
  - key: behemoths
    name: Behemoths
    standing: example
    unit_type: infantry
    max_share: 35%
    design:
      figures: 2
      picks:
      - option: quality.high
      - option: morale.high
      - option: weapon.melee
      - option: special.natural-armor
      - option: special.big-monster
    max_figures: 3
support_cards:
- key: artillery-strike
  name: Artillery strike
  description: Guns behind the lines shell one point.
  standing: example
  price: '60'
  factions:
  - frontier-guard
- key: air-strike
  name: Air strike
  description: An aircraft makes one pass.
  standing: example
  price: '65'
  factions:
  - frontier-guard
  - iron-vanguard
- key: smoke-screen
  name: Smoke screen
  description: Smoke blocks one line of sight.
  standing: example
  price: '20'
  factions:
  - frontier-guard
  - iron-vanguard
- key: recon-drone
  name: Recon drone
  description: Reveals one hidden unit.
  standing: example
  price: '25'
  factions:
  - frontier-guard
  - iron-vanguard
- key: minefield
  name: Minefield
  description: One patch of ground is mined before the game.
  standing: example
  price: '27'
  factions:
  - frontier-guard
- key: medevac
  name: Medevac
  description: One unit's wounded are lifted out.
  standing: example
  price: '28'
  factions:
  - frontier-guard
- key: resupply
  name: Resupply
  description: One unit fights a turn as if abundantly supplied.
  standing: example
  price: '30'
  factions:
  - frontier-guard
  - iron-vanguard
- key: orbital-lance
  name: Orbital lance
  description: One shot from a ship overhead.
  standing: example
  price: '90'
  factions:
  - iron-vanguard
  max_copies: 1
- key: tunnels
  name: Tunnels
  description: One unit arrives from below.
  standing: example
  price: '35'
  factions:
  - burrow-swarm
- key: spore-cloud
  name: Spore cloud
  description: A drifting cloud hides the advance.
  standing: example
  price: '22'
  factions:
  - burrow-swarm
mission_categories:
- key: aggressive
  name: Aggressive
  missions:
  - key: breakthrough
    name: Breakthrough
    description: Get units off the enemy's table edge.
    standing: example
  - key: decapitate
    name: Decapitate
    description: Bring down the enemy leader.
    standing: example
  - key: raid
    name: Raid
    description: Destroy a marker in the enemy's half, then get away.
    standing: example
- key: defensive
  name: Defensive
  missions:
  - key: hold-the-line
    name: Hold the line
    description: Keep the enemy out of your half.
    standing: example
  - key: last-stand
    name: Last stand
    description: Hold one strongpoint to the end.
    standing: example
  - key: evacuate
    name: Evacuate
    description: Bring civilians safely off your table edge.
    standing: example
- key: maneuver
  name: Maneuver
  missions:
  - key: outflank
    name: Outflank
    description: End the game with units on both of the enemy's flanks.
    standing: example
  - key: reconnoiter
    name: Reconnoiter
    description: Visit every quarter of the table.
    standing: example
  - key: seize-ground
    name: Seize ground
    description: Hold more terrain pieces than the enemy.
    standing: example
experience:
- key: experience
  name: Campaign experience
  description: Each award counts once a battle, and only for a formation that fought. Losses are made
    good after every battle, so fighting never changes a formation's design.
  note: A battle's awards are netted, and experience stops at 0. A formation that is wiped out gets none
    of that battle's awards. Benefits never change a price.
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
  description: Every unit is a flier.
  options:
  - drive.flier
  levels:
  - key: green
    name: Green
    benefit: Cannot jink.
    outgrown: true
  - key: experienced
    name: Experienced
    min_xp: 1
  - key: veteran
    name: Veteran
    min_xp: 6
    benefit: Leaving the table earns it a Blast marker only by the far edge.
  - key: crack
    name: Crack
    min_xp: 11
    benefit: Adds 1 to its activation rolls.
  - key: elite
    name: Elite
    min_xp: 21
    benefit: Can take a failed jink again.
- key: war-engine
  name: War engine
  description: Every unit is a gigantic vehicle, and they are not all fliers.
  options:
  - class.gigantic
  levels:
  - key: green
    name: Green
    benefit: Rallying clears one Blast marker less, but always at least one.
    outgrown: true
  - key: experienced
    name: Experienced
    min_xp: 1
  - key: veteran
    name: Veteran
    min_xp: 6
    benefit: Once a game, it can take a rally roll again.
  - key: crack
    name: Crack
    min_xp: 11
    benefit: Counts as having a Leader of its own.
  - key: battle-honor
    name: Battle Honor
    note: The rules list no honors, so the player names them. They come and go with experience.
    min_xp: 21
    benefit: One battle honor, and another for each 10 experience beyond 21.
    honor_every: 10
- key: ground
  name: Ground
  description: Any other formation, mixed ones included.
  is_default: true
  levels:
  - key: green
    name: Green
    benefit: Rallying clears one Blast marker less, but always at least one.
    outgrown: true
  - key: experienced
    name: Experienced
    min_xp: 1
  - key: veteran
    name: Veteran
    min_xp: 6
    benefit: Once a game, it can take a rally roll again.
  - key: crack
    name: Crack
    min_xp: 11
    benefit: Counts as having a Leader of its own.
  - key: elite
    name: Elite
    min_xp: 21
    benefit: Counts as Inspiring.
awards:
- key: fought
  name: Fought
  xp: 1
  automatic: true
- key: objective
  name: Claimed an objective
  xp: 1
  kinds:
  - ground
  - war-engine
- key: assault
  name: In an assault
  xp: 1
  kinds:
  - ground
  - war-engine
- key: wiped-formation
  name: Wiped out a formation
  xp: 1
  kinds:
  - ground
  - war-engine
- key: halved-ground
  name: Halved a ground unit
  description: Its ground attack brought an enemy down to half strength.
  xp: 1
  kinds:
  - flyer
- key: wiped-ground
  name: Wiped out a ground formation
  xp: 1
  kinds:
  - flyer
- key: wiped-flyer
  name: Wiped out a flyer formation
  xp: 1
  kinds:
  - flyer
- key: destroyed-war-engine
  name: Destroyed a war engine
  xp: 1
- key: below-half
  name: Fell below half strength
  xp: -2
tiers:
- key: minor
  name: Minor reorganization
  note: A formation is compared line by line with itself as it last fought. Only the highest tier applies,
    once between its battles.
  over: 10%
  penalty: lose-die
- key: major
  name: Major reorganization
  over: 25%
  penalty: lose-share
  share_lost: 50%
- key: rebuilt
  name: Rebuilt
  note: Any change from 0 points counts as this.
  over: 50%
  penalty: reroll
