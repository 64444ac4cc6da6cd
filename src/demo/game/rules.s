; rules.s: the numbers that the editor's Rules page changes.
;
; src/game/layout/pl-rule-symbols.h says what each is, in the same order.

.include "plumb-bob.inc"

NEVER = $FF                     ; a world

; A table of bytes that any module may read. `step` is what each 1 in it stands for.
.macro rule number, name, bytes, step
    .export name
name:
    .lobytes bytes
    look_symbol number, name, step
.endmacro

.rodata

rule $200, spare_lives, {2}
rule $202, coins_per_life, {100}
rule $203, first_world, {0}
rule $207, hard_world, {4}
rule $208, hard_level, {2}

rule $20A, timer_hundreds, {4, 3, 2}
rule $20B, tick_frames, {24}
rule $20C, star_time, {40}, STAR_TICK
rule $20D, purse_time, {30}, SHORT_TICK
rule $20E, grace_time, {15}, SHORT_TICK

rule $211, boss_hits, {5}
rule $214, missile_world, {NEVER}
rule $215, flameless_world, {NEVER}
rule $216, flame_world, {NEVER}
rule $217, true_forms, {ID_BOSS, ID_BOSS, ID_BOSS, ID_BOSS, ID_BOSS, ID_BOSS, ID_BOSS, ID_BOSS}

rule $21A, coin_points, {1}, 100
rule $21C, brick_points, {1}, 100
rule $21D, tick_points, {5}, 10
rule $21F, item_points, {10}, 100
rule $220, walker_points, {1}, 100
rule $221, creature_points, {2}, 100
rule $222, boss_points, {50}, 100
rule $223, pole_points, {30, 22, 16, 10, 6}, 100

rule $226, walker_speed, {-8}
rule $227, shell_speed, {48}
rule $229, rivet_speed, {24}

rule $22B, top_speeds, {40, 24, 12}
rule $22D, accelerations, {64, 64, 128}, ACCELERATION_STEP
rule $22F, take_off_speeds, {-5, -5, -5, -5, -5, -2}
rule $230, take_off_fractions, {$C0, $C0, $C0, $40, $40, $60}
rule $231, rise_gravities, {32, 32, 32, 32, 32, 16}
rule $232, fall_gravities, {96, 96, 96, 96, 96, 16}
