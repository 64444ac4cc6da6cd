; pose.s: which frame shows the hero.

.include "plumb-bob.inc"

.export draw_hero

BIG_FRAMES   = FRAME_BIG_STAND - FRAME_SMALL_STAND
STRIDE       = 8                ; pixels for each frame of the run
STAR_WARNING = 6                ; of star_timer: he flashes more slowly from here

.rodata
strides: .byte FRAME_SMALL_RUN_1, FRAME_SMALL_RUN_2, FRAME_SMALL_RUN_3, FRAME_SMALL_RUN_2

.code

.proc draw_hero
    lda hero_hidden
    bne done
    lda hero_grace
    beq shown
    lda grace_frames
    and #2
    bne done
shown:
    jsr flash
    jsr choose_frame
    ldx #HERO
    jmp draw_frame
done:
    rts
.endproc

.proc flash
    lda star_timer
    beq tint
    cmp #STAR_WARNING
    lda frame_count
    bcs quickly
    shift_right 2
quickly:
    lsr
    and #SPRITE_PALETTE
tint:
    sta scratch
    lda body_tint + HERO
    and #<~SPRITE_PALETTE
    ora scratch
    sta body_tint + HERO
    rts
.endproc

.proc choose_frame
    lda #FRAME_SMALL_DIE
    ldy player_state
    cpy #STATE_DYING
    beq done
    cpy #STATE_LIFE_LOST
    beq done
    lda #FRAME_BIG_CROUCH
    ldy hero_crouching
    bne done
    jsr choose_small_frame
    ldy player_small
    bne done
    add #BIG_FRAMES
done:
    rts
.endproc

.proc choose_small_frame
    lda player_motion
    beq on_ground
    cmp #MOTION_CLIMBING
    beq climbing
    lda area_type
    beq swimming
    lda #FRAME_SMALL_JUMP
    rts
climbing:
    lda player_y
    and #STRIDE
    cmp #1
    lda #FRAME_SMALL_CLIMB_1
    adc #0
    rts
swimming:
    lda player_speed_y
    asl
    lda #FRAME_SMALL_SWIM_1
    adc #0
    rts
on_ground:
    lda #FRAME_SMALL_SKID
    ldy hero_skidding
    bne done
    lda #FRAME_SMALL_STAND
    ldy player_speed_x
    beq done
    lda player_x
    shift_right 3
    and #%11
    tay
    lda strides, y
done:
    rts
.endproc
