# A small army book, for what the third format added.
format_version: 3
key: convoys
name: Convoys

formats:
  - {key: run, name: Run, default_cap: 600, uses_factions: true}
categories:
  - {key: core, name: Core}
  - {key: elite, name: Elite}
  - {key: vehicles, name: Vehicles}

tables:
  - key: size
    name: Size
    picking: one
    faction: haulers
    options:
      - {key: single, name: Single, price: 0, size: 1}
      - {key: double, name: Double, price: 40, size: 2}
  - key: kit
    name: Kit
    picking: quantities
    faction: haulers
    options:
      - key: shields
        name: Shields
        price: 1
        max_quantity: 1
        per_model_of: [guard]
        effects: [{column: Save, datasheet: guard, mode: add, value: "-1"}]
      - key: boots
        name: Boots
        price: 0.5
        max_quantity: 1
        per_model: true
        effects: [{column: Move, mode: add, value: "1"}]
      - {key: knives, name: Knives, price: 2, max_quantity: 5, free_quantity: 1}
      - {key: recruits, name: Recruits, price: 5, max_quantity: 20, contains: [{key: guard}]}
      - {key: dogs, name: Dogs, price: 0, max_quantity: 20, contains: [{key: dog}]}
      - {key: medics, name: Medics, price: 10, max_quantity: 1, contains: [{key: medic}]}
      - key: veterans
        name: Veterans
        price: 20
        max_quantity: 1
        categories: [elite]
        leaves: [core]
        effects: [{column: Rules, mode: append, value: Stubborn}]
  - key: ride
    name: Transport
    picking: quantities
    faction: haulers
    options:
      - key: trucks
        name: Trucks
        price: 15
        contains: [{key: truck}]
        capacity: 4
        carries: [boss, guard, medic]
        just_enough: true
      - {key: jeeps, name: Jeeps, price: 12, max_quantity: 12, contains: [{key: jeep}], capacity: 3}
  - key: parts
    name: Parts
    picking: quantities
    faction: haulers
    options:
      - key: plating
        name: Plating
        price: 4
        max_quantity: 3
        effects: [{column: Hull, mode: add, value: 2 * quantity}]
      - {key: scope, name: Scope, price: 3, max_quantity: 1, effects: [{column: Range, value: "30"}]}

factions:
  - key: haulers
    name: The Haulers
    entries:
      - key: guards
        name: Guards
        price: 50
        categories: [core]
        contains: [{key: boss}, {key: guard, count: 9}]
        options:
          - {option: "table:size"}
          - {option: "table:kit"}
          - {option: "table:ride"}
          - {option: kit.medics, max_quantity: 2, grows_with_size: true}
          - {option: kit.dogs, one_for_each: [kit.recruits]}
      - key: car
        name: Car
        price: 30
        categories: [vehicles]
        contains: [{key: car}]
        options: [{option: "table:parts"}, {option: kit.knives, free_quantity: 2}]

counting_rules:
  - {key: core, name: Core, of: ["category:core"], bound: at-least, amount: 1}

datasheet_kinds:
  - {key: person, name: Person, columns: [Move, Save, Rules], rules_column: Rules}
  - {key: vehicle, name: Vehicle, columns: [Hull]}
  - {key: weapon, name: Weapon, columns: [Range]}
  - {key: rule, name: Rules}
datasheets:
  - {key: boss, name: Boss, kind: person, lines: [{Move: '5"', Save: 4+, Rules: Leader}]}
  - {key: guard, name: Guard, kind: person, lines: [{Move: '4"', Save: 5+}]}
  - {key: medic, name: Medic, kind: person, lines: [{Move: '4"', Save: 6+}]}
  - {key: dog, name: Dog, kind: person, lines: [{Move: '2D6"', Save: "-"}]}
  - {key: car, name: Car, kind: vehicle, lines: [{Hull: "10"}], lists: [{key: gun}]}
  - {key: truck, name: Truck, kind: vehicle, lines: [{Hull: "12"}]}
  - {key: jeep, name: Jeep, kind: vehicle, lines: [{Hull: "6"}]}
  - {key: gun, name: Gun, kind: weapon, lines: [{Range: 24cm}]}
  - {key: leader, name: Leader, kind: rule, description: Others may use its nerve.}
  - {key: stubborn, name: Stubborn, kind: rule, description: Rerolls a failed test.}
