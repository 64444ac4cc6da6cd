; props.s: things that are neither friend nor foe: vine, flag, spring, and brief effects.

.include "plumb-bob.inc"

.export start_vine, vine, draw_vine, start_flag, flag, spring, release_scroll, start_friend
.export start_coin, coin, puff, start_bubble, bubble

VINE_REACH   = 7
FLAG_OFFSET  = -9
FLAG_LOWEST  = GRID_TOP + 9 * CELL
FLAG_SPEED   = 2                ; pixels
FRIEND_Y     = GRID_TOP + 11 * CELL - ENEMY_SOLE
COIN_SPEED   = -80
COIN_FRAMES  = 30
PUFF_FRAMES  = 8
BUBBLE_SPEED = -12
BUBBLE_TOP   = GRID_TOP

.code

; body_y is the tip, and body_memory the y of the root.
.proc start_vine
    lda body_y, x
    sta body_memory, x
    sound EFFECT_SPROUT
    rts
.endproc

.proc vine
    lda body_y, x
    beq grown
    dec body_y, x
grown:
    jsr hero_distance
    cmp #VINE_REACH
    jcc offer_vine
    rts
.endproc

.proc draw_vine
    lda body_y, x
    pha
    lda #FRAME_VINE_TOP
next:
    jsr draw_frame
    lda body_y, x
    add #CELL
    bcs done
    cmp body_memory, x
    bcs done
    sta body_y, x
    ; The lowest piece is partly inside the block that it grows from.
    adc #CELL - 1
    cmp body_memory, x
    bcc piece
    store {body_tint, x}, SPRITE_BEHIND
piece:
    lda #FRAME_VINE
    bne next                    ; always
done:
    store {body_tint, x}, OWN
    pla
    sta body_y, x
    rts
.endproc

.proc start_flag
    lda #<FLAG_OFFSET
    jmp shift_x
.endproc

.proc flag
    lda player_state
    cmp #STATE_POLE
    bne done
    lda body_y, x
    cmp #FLAG_LOWEST
    bcs done
    adc #FLAG_SPEED
    sta body_y, x
done:
    rts
.endproc

; The metatiles under it throw the hero; this only shows the recoil.
.proc spring
    jsr hero_distance
    cmp #CELL
    lda #0
    bcs chosen
    lda spring_timer
    shift_right 2
chosen:
    add #FRAME_SPRING_1
    sta body_pose, x
    rts
.endproc

.proc release_scroll
    lda scroll_lock
    beq done
    store scroll_lock, 0
    inc warp_zone
    jmp remove_body
done:
    rts
.endproc

.proc start_friend
    store {body_y, x}, FRIEND_Y
    rts
.endproc

.proc start_bubble
    store {body_speed_y, x}, BUBBLE_SPEED
    rts
.endproc

.proc bubble
    lda body_y, x
    cmp #BUBBLE_TOP
    jcc remove_body
    jmp move_y
.endproc

.proc start_coin
    store {body_speed_y, x}, COIN_SPEED
    lda #<-CELL
    jmp shift_y
.endproc

.proc coin
    jsr fall
    lda #COIN_FRAMES
    bne expire                  ; always
.endproc

.proc puff
    lda #PUFF_FRAMES
.endproc
    ; falls through

.proc expire
    cmp body_timer, x
    jcc remove_body
    rts
.endproc
