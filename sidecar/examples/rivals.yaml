title: Four heroes against their equals
about: >
  Four heroes of level 5 meet four rivals who have the very same figures.
hint: >
  Press Try this fight to see what the house rules will do, and then play it out.
rules: {preset: tactical, timeout: 0}
side_orders:
  party: {advance: notable, slip: notable, halt: notable}
  foes: {advance: notable, slip: notable, halt: always, opportunity: notable}
grid: {kind: square, width: 16, height: 12}
tokens:
  - {id: fighter, name: Fighter, side: party, at: [5, 5], str_mod: 4, dex_mod: 1, proficiency: 3, traits: [shield],
     sheet: {ac: 18, hp: 49, strikes: 2, to_hit: 7, damage: 1d8+6, str_save: 7, dex_save: 1}}
  - {id: rogue, name: Rogue, side: party, at: [4, 3], dex_mod: 4, proficiency: 3,
     sheet: {ac: 16, hp: 38, to_hit: 7, damage: 1d8+4+3d6, str_save: 0, dex_save: 7}}
  - {id: cleric, name: Cleric, side: party, at: [5, 7], str_mod: 3, proficiency: 3, traits: [shield],
     sheet: {ac: 18, hp: 43, to_hit: 6, damage: 1d8+3, str_save: 3, dex_save: 0}}
  - {id: wizard, name: Wizard, side: party, at: [2, 6], dex_mod: 2, proficiency: 3,
     sheet: {ac: 15, hp: 32, to_hit: 5, damage: 1d4+2, str_save: -1, dex_save: 2,
             attacks: [{name: Fire Bolt, to_hit: 7, damage: 2d10, ranged: true}]}}
  - {id: reaver, name: Reaver, side: foes, at: [10, 5], str_mod: 4, dex_mod: 1, proficiency: 3, traits: [shield],
     sheet: {ac: 18, hp: 49, strikes: 2, to_hit: 7, damage: 1d8+6, str_save: 7, dex_save: 1}}
  - {id: cutthroat, name: Cutthroat, side: foes, at: [11, 3], dex_mod: 4, proficiency: 3,
     sheet: {ac: 16, hp: 38, to_hit: 7, damage: 1d8+4+3d6, str_save: 0, dex_save: 7}}
  - {id: zealot, name: Zealot, side: foes, at: [10, 7], str_mod: 3, proficiency: 3, traits: [shield],
     sheet: {ac: 18, hp: 43, to_hit: 6, damage: 1d8+3, str_save: 3, dex_save: 0}}
  - {id: warlock, name: Warlock, side: foes, at: [13, 6], dex_mod: 2, proficiency: 3,
     sheet: {ac: 15, hp: 32, to_hit: 5, damage: 1d4+2, str_save: -1, dex_save: 2,
             attacks: [{name: Fire Bolt, to_hit: 7, damage: 2d10, ranged: true}]}}
