title: Four heroes against a giant
about: >
  Four heroes of level 5 meet a frost giant on open ground.
hint: >
  Press Try this fight to see what the house rules will do, and then play it out.
credit: >
  This work includes material taken from the System Reference Document 5.1 (SRD 5.1) by Wizards of the Coast LLC,
  available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the
  Creative Commons Attribution 4.0 International License, available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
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
  - {id: giant, name: Frost giant, side: foes, at: [11, 5], size: huge, speed: 40, reach: 10, cr: 8,
     str_mod: 6, dex_mod: -1, sheet: {ac: 15, hp: 138, strikes: 2, to_hit: 9, damage: 3d12+6, str_save: 6, dex_save: -1}}
