; frenzies.s: enemies that keep coming: from a frenzy, of which one runs at a time, or from cannons.

.include "plumb-bob.inc"

.export is_frenzy, set_frenzy, run_frenzy, add_cannon, run_cannons

RIGHT_EDGE    = SCREEN_WIDTH - 1
RIDER_Y       = 40
LEAP_Y        = 232
CANNONS       = 8
CANNON_SHYNESS = 40             ; it holds its fire while the hero is this near
CANNON_STAGGER = 16             ; frames from one cannon's turn to the next's

.segment "AREA"
pause:       .res 1
next_cannon: .res 1
cannon_page: .res CANNONS       ; 0 where there is none
cannon_x:    .res CANNONS
cannon_y:    .res CANNONS

.rodata
frenzies: .byte ID_SPIKY, ID_LEAPING_FISH, ID_FLAME, ID_VOLLEY, ID_CALM
FRENZIES = * - frenzies
pauses:   .byte 255, 56, 150, 110, 255
spawners: .addr send_rider, send_leaping_fish, send_flame, send_volley, stay

.code

; Sets the zero flag, and returns its number in Y, if id A is a frenzy. Keeps A.
.proc is_frenzy
    ldy #FRENZIES - 1
next:
    cmp frenzies, y
    beq done
    dey
    bpl next
done:
    rts
.endproc

.proc set_frenzy
    sta frenzy
    rts
.endproc

.proc run_frenzy
    lda pause
    beq due
    dec pause
done:
    rts
due:
    lda frenzy
    jsr is_frenzy
    bne done
    lda pauses, y
    sta pause
    tya
    dispatch spawners
.endproc

.proc send_rider
    ldx #ENEMY_SLOTS - 1
next:
    lda body_active, x
    beq skip
    lda body_id, x
    cmp #ID_RIDER
    beq run_frenzy::done
skip:
    dex
    bpl next
    ldy #RIDER_Y
    lda #ID_RIDER
.endproc
    ; falls through

; Spawns id A at y = Y.
.proc send_from_right
    pha
    lda #RIGHT_EDGE
    jsr aim_at_screen
    pla
    jmp spawn_enemy
.endproc

.proc send_leaping_fish
    lda random
    and #SCREEN_WIDTH / 2 - 1
    ldy #LEAP_Y
    jsr aim_at_screen
    lda #ID_LEAPING_FISH
    jmp spawn_enemy
.endproc

.proc send_flame
    lda random
    and #3 * CELL
    add #6 * CELL
    tay
    lda #ID_FLAME
    jmp send_from_right
.endproc

.proc send_volley
    lda random
    and #7 * CELL
    add #4 * CELL + 8
    tay
    lda #ID_RIVET
    ldx area_type
    bne send_from_right
    lda random
    and #1
    ora #ID_SLOW_FISH
    bne send_from_right         ; always
.endproc

; Remembers a cannon at the spawn_ position, in place of the oldest.
.proc add_cannon
    inc next_cannon
    lda next_cannon
    and #CANNONS - 1
    tax
    lda spawn_page
    sta cannon_page, x
    lda spawn_x
    sta cannon_x, x
    lda spawn_y
    subtract #ENEMY_SOLE - CELL
    sta cannon_y, x
    rts
.endproc

.proc run_cannons
    lda area_type
    beq done
    lda frame_count
    and #CANNON_STAGGER - 1
    bne done
    lda frame_count
    .assert CANNON_STAGGER = 1 << 4, error
    shift_right 4
    and #CANNONS - 1
    tay
    lda cannon_page, y
    beq done
    sta spawn_page
    lda cannon_x, y
    sta spawn_x
    lda cannon_y, y
    sta spawn_y
    store spawn_y_high, ON_SCREEN

    lda #ID_RIVET
    jsr spawn_enemy
    bcs done
    jsr on_screen
    jne remove_body
    jsr hero_distance
    cmp #CANNON_SHYNESS
    jcc remove_body
    sound EFFECT_BANG
done:
    rts
.endproc
