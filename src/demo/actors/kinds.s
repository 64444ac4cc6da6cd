; kinds.s: what each id is.

.include "plumb-bob.inc"

.export kinds, shapes, lacking_ids
.exportzp LACKING_COUNT

.rodata

.macro shape name, reach, top, sole
    name = * - shapes
    .byte reach, top, sole
.endmacro

shapes:
    shape POINT,  0,  0, 0
    shape BLOCK,  8,  0, CELL
    shape SQUAT,  6, 11, ENEMY_SOLE
    shape TALL,   5,  4, ENEMY_SOLE
    shape TINY,   3, 16, ENEMY_SOLE
    shape STREAK, 10, 2, 8
    shape HUGE,   12, 4, 2 * CELL

; Traits that go together
CREATURE = HARMFUL | MORTAL | BURNABLE | ANIMATED
SOFT     = CREATURE | STOMPABLE
WALKER   = SOFT | JOSTLING
SNAIL    = WALKER | SHELLED

.macro kind start, behaviour, look, tint, traits, shape
    .addr start, behaviour
    .byte look, tint, traits, shape
.endmacro

.macro lift start, behaviour
    kind start, behaviour, LOOK_LIFT, OWN, 0, POINT
.endmacro

; Ids that never have a body
.macro unused count
    .res count * .sizeof(Kind)
.endmacro

.macro at id
    .assert * - kinds = (id) * .sizeof(Kind), error, "the table of kinds is out of step"
.endmacro

kinds:
    kind start_walker, walk, FRAME_ARMOURED_1, COOL, SNAIL, SQUAT
    kind start_walker, walk, FRAME_ARMOURED_1, HOT, SNAIL, SQUAT
    at ID_STEEL_SNAIL
    kind start_walker, walk, FRAME_PLATED_1, OWN, SNAIL & ~BURNABLE, SQUAT
    kind start_walker, patrol, FRAME_ARMOURED_1, HOT, SNAIL, SQUAT
    kind stay, walk, FRAME_ARMOURED_1, COOL, SNAIL & ~JOSTLING, SQUAT
    kind stay, thrower, FRAME_THROWER_1, OWN, SOFT, TALL
    at ID_WALKER
    kind start_walker, walk, FRAME_WALKER_1, OWN, WALKER, SQUAT
    kind stay, jelly, FRAME_SQUID_1, OWN, CREATURE, TALL
    at ID_RIVET
    kind start_rivet, move_x, FRAME_SHOT, OWN, HARMFUL | STOMPABLE | MORTAL, SQUAT
    kind stay, stay, FRAME_FLYER_1, COOL, SOFT, SQUAT
    at ID_SLOW_FISH
    kind start_slow_fish, swim, FRAME_FISH_1, COOL, CREATURE, SQUAT
    kind start_fast_fish, swim, FRAME_FISH_1, HOT, CREATURE, SQUAT
    kind rest_solder, stay, FRAME_JUMPER, OWN, HARMFUL, SQUAT
    at ID_DWELLER
    kind start_dweller, lurk, FRAME_DWELLER_1, SPRITE_BEHIND, CREATURE, TALL
    kind start_walker, hop, FRAME_FLYER_1, COOL, SOFT, SQUAT
    kind start_vertical, fly_up_and_down, FRAME_FLYER_1, HOT, SOFT, SQUAT
    kind stay, fly_to_and_fro, FRAME_FLYER_1, COOL, SOFT, SQUAT
    at ID_RIDER
    kind stay, rider, FRAME_RIDER, OWN, SOFT & ~ANIMATED, TALL
    kind start_spiky, walk, FRAME_SPIKY_1, OWN, CREATURE | JOSTLING, SQUAT
    unused 1
    at ID_LEAPING_FISH
    kind start_leap, leap, FRAME_FISH_1, HOT, SOFT, SQUAT
    kind start_flame, move_x, FRAME_FLAME, OWN, HARMFUL, STREAK
    unused 5
    at ID_FIREBAR
    .repeat 8
        kind stay, turn_firebar, LOOK_FIREBAR, OWN, 0, POINT
    .endrepeat
    unused 1
    at ID_BALANCE_LIFT
    lift start_balance_lift, balance_lift
    lift start_vertical_lift, vertical_lift
    lift start_rising_lift, endless_lift
    lift start_sinking_lift, endless_lift
    lift start_lift, horizontal_lift
    lift start_lift, falling_lift
    lift start_lift, riding_lift
    kind start_rising_pair, lift_pair, LOOK_LIFT_PAIR, OWN, 0, POINT
    kind start_sinking_pair, lift_pair, LOOK_LIFT_PAIR, OWN, 0, POINT
    at ID_BOSS
    kind start_boss, boss, FRAME_BOSS_1, OWN, HARMFUL | ANIMATED, HUGE
    unused 1
    at ID_VINE
    kind start_vine, vine, LOOK_VINE, OWN, 0, BLOCK
    kind start_flag, flag, FRAME_FLAG, OWN, 0, BLOCK
    unused 1
    at ID_SPRING
    kind stay, spring, FRAME_SPRING_1, OWN, 0, HUGE
    unused 1
    kind stay, release_scroll, LOOK_NONE, OWN, 0, POINT
    at ID_FRIEND
    kind start_friend, stay, FRAME_FRIEND, OWN, 0, TALL
    at ID_GROW
    kind start_item, sprout, FRAME_ITEM_GROW, SPRITE_BEHIND, 0, SQUAT
    kind start_item, sprout, FRAME_ITEM_FIRE, SPRITE_BEHIND, 0, SQUAT
    kind start_item, sprout, FRAME_ITEM_STAR, SPRITE_BEHIND, 0, SQUAT
    kind start_item, sprout, FRAME_ITEM_LIFE, SPRITE_BEHIND, 0, SQUAT
    at ID_SHOT
    kind start_shot, shot, FRAME_FIREBALL, OWN, 0, TINY
    kind start_missile, missile, FRAME_MISSILE, OWN, HARMFUL, TINY
    kind start_bump, bump, FRAME_BUMPED_BLOCK, OWN, 0, BLOCK
    kind start_coin, coin, FRAME_COIN_1, OWN, ANIMATED, BLOCK
    kind stay, tumble, FRAME_DEBRIS, OWN, 0, BLOCK
    kind stay, puff, FRAME_PUFF, OWN, 0, SQUAT
    kind start_bubble, bubble, FRAME_BUBBLE, OWN, 0, BLOCK
    at ID_COUNT

; The ids for which a record makes nothing. The editor reads this too.
lacking_ids:
    .byte $13, $16, $19, $1A, $23, $2E, ID_VINE, ID_FLAG, $31, ID_SPRING, $33, $36, $3F
LACKING_COUNT = <(* - lacking_ids)
