; contact.s: the hero against other bodies.

.include "plumb-bob.inc"

.export meet_bodies, hurt_hero, wear_out_grace, grace_frames
.importzp overlap_depth

STOMP_DEPTH  = 8                ; feet no deeper than this stomp even on the way up
BOUNCE_SPEED = -60

.zeropage
falling: .res 1                 ; negative if not; kept so that one bounce can stomp two

.segment "AREA"
grace_frames: .res 1            ; since he was hurt

.code

.proc meet_bodies
    ldx player_speed_y
    dex
    stx falling
    ldx #BUMP - 1
next:
    lda body_traits, x
    and #HARMFUL | PICKUP | SHELLED
    beq skip
    ldy #HERO
    jsr overlap
    bcc skip
    jsr meet
skip:
    dex
    bpl next
    rts
.endproc

.proc meet
    lda body_traits, x
    and #PICKUP
    jne collect
    lda star_timer
    beq mortal
    lda body_traits, x
    and #MORTAL
    jne knock_out
done:
    rts
mortal:
    lda body_traits, x
    and #SHELLED
    beq creature
    lda body_memory, x
    bne done
    lda body_traits, x
    jpl kick
creature:
    lda body_traits, x
    and #STOMPABLE
    beq hurt_hero
    lda area_type
    beq hurt_hero
    bit falling
    bpl bounce
    lda overlap_depth
    cmp #STOMP_DEPTH
    bcs hurt_hero
bounce:
    lda #<BOUNCE_SPEED
    jsr launch_hero
    jmp stomp
.endproc

; Keeps X.
.proc hurt_hero
    lda player_state
    cmp #STATE_CONTROL
    bne done
    lda hero_grace
    ora star_timer
    bne done
    lda player_small
    jne kill_hero
    sta grace_frames
    lda grace_time
    sta hero_grace
    sound EFFECT_HURT
    jmp shrink_hero
done:
    rts
.endproc

.proc wear_out_grace
    inc grace_frames
    lda grace_frames
    and #SHORT_TICK - 1
    bne done
    run_down hero_grace
done:
    rts
.endproc
