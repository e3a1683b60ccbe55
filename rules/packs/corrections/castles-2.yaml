# A card prints an option's description, so how it is priced is said by its table.
tables:
  - key: monster
    description: >-
      Flying starts at 6", and each 3" faster or slower changes its price by 2.
      A grafted weapon's price changes by 2 for each step of damage, and by 1 for each extra inch
      of reach. Left out of attack rolls, as a knife is, it costs 3 less.
    options:
      - {key: flying, description: ""}
      - {key: grafted-weapon, description: "A claw, tail or the like."}

  - key: weapon
    options:
      - {key: axe, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: club, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: hook, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: knife, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: lance, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: mace, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: polearm, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: spear, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: staff, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: sword, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: torch, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: bow, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: crossbow, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: musket, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}
      - {key: pistol, parameters: [{key: nifty, name: Nifty (+1 Combat)}]}

  - key: engine
    description: A battering ram costs 3 points for each inch.
    options:
      - {key: ram, description: ""}

  - key: wall
    description: A section costs a tenth of its length, times its height, times its width.
    options:
      - {key: section, description: ""}
