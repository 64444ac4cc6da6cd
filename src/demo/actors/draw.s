; draw.s: the sprites of one frame.

.include "plumb-bob.inc"

.export draw_bodies

ANIMATION_FRAMES = 8

.zeropage
drawn: .res 1
order: .res 1

.code

; A line shows only eight sprites, so every other frame reverses who comes first.
.proc draw_bodies
    jsr begin_sprites
    jsr draw_hero
    lda frame_count
    lsr
    lda #0
    bcc ordered
    lda #BODIES - 1
ordered:
    sta order
    store drawn, BODIES - 1
next:
    lda drawn
    eor order
    tax
    lda body_active, x
    beq skip
    jsr draw_body
skip:
    dec drawn
    bpl next
    jmp end_sprites
.endproc

.proc draw_body
    lda body_pose, x
    cmp #LOOK_NONE
    bcs special
    lda body_traits, x
    and #ANIMATED
    beq chosen
    lda body_timer, x
    and #ANIMATION_FRAMES
    beq chosen
    lda #1
chosen:
    add {body_pose, x}
    jmp draw_frame
special:
    sbc #LOOK_NONE
    dispatch looks
looks:
    .addr stay, draw_lift, draw_lift_pair, draw_firebar, draw_vine
.endproc
