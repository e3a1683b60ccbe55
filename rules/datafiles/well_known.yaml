# Repositories of the BSData volunteers, offered when a published game is added.
BSData/wh40k-11e: Warhammer 40,000, 11th edition
BSData/wh40k-10e: Warhammer 40,000, 10th edition
BSData/age-of-sigmar-4th: Age of Sigmar, 4th edition
BSData/wh40k-killteam: Kill Team
BSData/wh40k-epic-armageddon: Epic Armageddon
BSData/mordheim: Mordheim
BSData/gaslands: Gaslands
