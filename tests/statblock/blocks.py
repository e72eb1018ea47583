"""Two made-up monsters, one in each layout."""

FEN_STALKER = """Fen Stalker
Large monstrosity, neutral evil
Armor Class 16 (hide, shield)
Hit Points 85 (10d10 + 30)
Speed 20 ft., fly 40 ft. (hover)
STR DEX CON INT WIS CHA
18 (+4) 9 (-1) 16 (+3) 7 (-2) 12 (+1) 6 (-2)
Saving Throws Str +7, Con +6
Skills Athletics +7, Stealth +2
Damage Immunities poison
Condition Immunities poisoned, prone
Senses blindsight 30 ft., darkvision 60 ft., passive Perception 11
Languages none
Challenge 5 (1,800 XP)
Pack Tactics. It hunts best beside its kin.
Actions
Multiattack. The stalker makes three attacks: two with its claws and one with its spear.
Long Claw. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 8 (1d8 + 4) slashing damage plus 3 (1d6) \
poison damage. The target is grappled (escape DC 14), and restrained while it is held.
Bone Spear. Melee or Ranged Weapon Attack: +7 to hit, reach 5 ft. or range 20/60 ft., one target. Hit: 11 (2d6 + 4) \
piercing damage in melee or 2 (1d6 - 1) piercing damage at range.
Marsh Gas (Recharge 5-6). All who are near take 7 (2d6) poison damage."""

REED_SNIPER = """Reed Sniper
Medium or Small Humanoid, Neutral
AC 13 Initiative +3 (13)
HP 22 (5d8)
Speed 35 ft., Swim 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 8 -1 -1 Dex 16 +3 +5 Con 10 +0 +0
Int 11 +0 +0 Wis 13 +1 +1 Cha 9 -1 -1
Immunities Poison; Charmed
Senses Truesight 10 ft.; Passive Perception 11
Languages Common
CR 1/2 (XP 100; PB +2)
Traits
Flyby. It is gone before anyone can strike.
Actions
Multiattack. The sniper makes one Knife attack and one Blowpipe attack.
Knife. Melee Attack Roll: +5, reach 5 ft. Hit: 5 (1d4 + 3) Piercing damage, plus 2 (1d4) Poison damage if it was unseen.
Blowpipe. Ranged Attack Roll: +5, range 25/100 ft. Hit: 1 Piercing damage.
Bonus Actions
Duck. The sniper hides among the reeds."""
