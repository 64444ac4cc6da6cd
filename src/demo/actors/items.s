; items.s: power-ups, from the block to the hero, and the shots that fire gives him.

.include "plumb-bob.inc"

.export start_item, sprout, collect, start_shot, shot

SPROUT_SPEED  = -8
SPROUT_FRAMES = CELL * 16 / -SPROUT_SPEED
ITEM_SPEED    = 16
SHOT_SPEED    = 64
SHOT_BOUNCE   = -40

.code

.proc start_item
    store {body_speed_y, x}, SPROUT_SPEED
    sound EFFECT_SPROUT
    lda #<(CELL - ENEMY_SOLE)
    jmp shift_y
.endproc

.proc sprout
    jsr move_y
    lda body_timer, x
    cmp #SPROUT_FRAMES
    bcc done
    store {body_tint, x}, OWN
    sta body_speed_y, x
    store {body_traits, x}, PICKUP
    store {body_speed_x, x}, ITEM_SPEED
    lda body_id, x
    subtract #ID_GROW
    tay
    lda behaviours_low, y
    sta body_behaviour_low, x
    lda behaviours_high, y
    sta body_behaviour_high, x
done:
    rts
behaviours_low:
    .lobytes roam, stay, hop, roam
behaviours_high:
    .hibytes roam, stay, hop, roam
.endproc

.proc collect
    jsr remove_body
    lda item_points
    jsr add_hundreds
    lda body_id, x
    subtract #ID_GROW
    dispatch gifts
gifts:
    .addr grow, take_fire, take_star, add_life
.endproc

.proc take_fire
    lda player_small
    bne grow
    store player_power, POWER_FIRE
    jsr load_hero_colours
.endproc
    ; falls through

.proc grow
    lda player_small
    beq grown
    store player_small, 0
    store player_power, POWER_BIG
grown:
    sound EFFECT_POWER
    rts
.endproc

.proc take_star
    lda star_time
    sta star_timer
    store area_queue, TUNE_STAR
    rts
.endproc

.proc start_shot
    sound EFFECT_SHOT
    store {body_speed_y, x}, -SHOT_BOUNCE
    lda #SHOT_SPEED
    ldy body_facing + HERO
    bne chosen
    lda #<-SHOT_SPEED
chosen:
    jmp head
.endproc

.proc shot
    jsr move_x
    jsr on_screen
    jne remove_body
    jsr wall_ahead
    bmi burst
    jsr fall
    jsr land
    bcc strike
    store {body_speed_y, x}, SHOT_BOUNCE
.endproc
    ; falls through

.proc strike
    ldx #ENEMY_SLOTS - 1
next:
    lda body_traits, x
    and #MORTAL
    bne target
    lda body_traits, x
    bpl skip
    lda body_id, x
    cmp #ID_BOSS
    bne skip
target:
    ldy current
    jsr overlap
    bcs hit
skip:
    dex
    bpl next
    rts
hit:
    jsr burn
    ldx current
.endproc
    ; falls through

.proc burst
    jsr aim_at_body
    lda #ID_PUFF
    jmp spawn
.endproc

.proc burn
    lda body_id, x
    cmp #ID_BOSS
    jeq burn_boss
    lda body_traits, x
    and #BURNABLE
    jne knock_out
    rts
.endproc
