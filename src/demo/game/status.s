; status.s: lives, coins, score and clock, and the bar that shows them.
;
; The add_ routines keep X.

.include "plumb-bob.inc"

.export draw_status_bar, count_from_1, add_life, add_coin, add_hundreds, run_clock, cash_in_time

STATUS_ROW   = 2
NAME_COLUMN  = 2
LIVES_COLUMN = 6
COIN_COLUMN  = 9
COINS_COLUMN = 11
LEVEL_COLUMN = 15
SCORE_COLUMN = 20
CLOCK_COLUMN = 27

MAX_LIVES       = 9
COINS_PER_LIFE  = 100
FRAMES_PER_TICK = 24
HUNDREDS        = SCORE_DIGITS - 3
TENS            = SCORE_DIGITS - 2
TICKS_PER_FRAME = 3             ; while the time left is turned into points
TENS_PER_TICK   = 5

.segment "AREA"
clock_frames: .res 1

.rodata
labels: .byte "BOB*   $*"
LABELS_LENGTH = * - labels

.code

; Starts a packet of `count` tiles in the bar.
.macro begin_field column, count
    store pen_column, column
    lda #count
    jsr begin_status_tiles
.endmacro

.macro queue_digits digits, count
    .repeat ::count, i
        lda digits + i
        jsr queue_digit
    .endrepeat
.endmacro

.proc begin_status_tiles
    ldy #STATUS_ROW
    sty pen_row
    jmp begin_tiles
.endproc

.proc queue_digit
    jsr number_character
    jmp queue_byte
.endproc

; Returns the character for X + 1.
.proc count_from_1
    inx
    txa
    jmp number_character
.endproc

.proc draw_status_bar
    begin_field NAME_COLUMN, LABELS_LENGTH
    ldx #0
label:
    lda labels, x
    jsr queue_byte
    inx
    cpx #LABELS_LENGTH
    bne label

    begin_field LEVEL_COLUMN, 3
    ldx world
    jsr count_from_1
    jsr queue_byte
    lda #'-'
    jsr queue_byte
    ldx level
    jsr count_from_1
    jsr queue_byte

    jsr tint_bar
    jsr place_sprite_0
    jsr show_lives
    jsr show_coins
    jsr show_clock
    jmp show_score
.endproc

.proc tint_bar
    ldx #NAMETABLE_COLUMNS - 1
next:
    stx pen_column
    lda #TEXT_PALETTE
    cpx #COIN_COLUMN | 1
    bne chosen
    lda #GOLD_PALETTE
chosen:
    jsr tint_pen
    dex
    dex
    bpl next
    rts
.endproc

; Sprite 0 is one pixel behind the coin. The PPU reports drawing it, and so times the split.
.proc place_sprite_0
    store oam + Sprite::top, STATUS_ROW * 8 - 1
    store oam + Sprite::tile, TILE_SPLIT
    store oam + Sprite::attributes, SPRITE_BEHIND
    store oam + Sprite::left, COIN_COLUMN * 8
    rts
.endproc

.proc add_life
    sound EFFECT_LIFE
    lda lives
    cmp #MAX_LIVES
    bcs show_lives
    inc lives
.endproc
    ; falls through

.proc show_lives
    begin_field LIVES_COLUMN, 1
    lda lives
    jmp queue_digit
.endproc

.proc add_coin
    sound EFFECT_COIN
    award 100
    inc area_coins
    inc coins
    lda coins
    cmp #COINS_PER_LIFE
    bcc show_coins
    store coins, 0
    jsr add_life
.endproc
    ; falls through

.proc show_coins
    begin_field COINS_COLUMN, 2
    lda coins
    jsr divide_by_10
    pha
    lda scratch
    jsr queue_digit
    pla
    jmp queue_digit
.endproc

; Returns the remainder in A and the quotient in scratch. Keeps Y.
.proc divide_by_10
    pha
    store scratch, 0
    pla
next:
    cmp #10
    bcc done
    sbc #10
    inc scratch
    bne next                    ; always
done:
    rts
.endproc

.proc add_hundreds
    ldy #HUNDREDS
.endproc
    ; falls through

; Adds A to digit Y of the score.
.proc add_score
    add {score_digits, y}
    jsr divide_by_10
    sta score_digits, y
    lda scratch
    beq show_score
    dey
    bpl add_score
.endproc
    ; falls through

.proc show_score
    begin_field SCORE_COLUMN, SCORE_DIGITS
    queue_digits score_digits, SCORE_DIGITS
    rts
.endproc

.proc run_clock
    inc clock_frames
    lda clock_frames
    cmp #FRAMES_PER_TICK
    bcc done
    store clock_frames, 0
    jsr tick
    bcc show_clock
    lda player_state
    cmp #STATE_DYING
    jne kill_hero
done:
    rts
.endproc

; Takes 1 from the clock, or sets the carry if it is at 0. Keeps X.
.proc tick
    lda timer_digits
    ora timer_digits + 1
    ora timer_digits + 2
    sec
    beq done
    ldy #TIMER_DIGITS - 1
next:
    lda timer_digits, y
    bne borrow
    store {timer_digits, y}, 9
    dey
    bpl next                    ; always
borrow:
    sbc #1
    sta timer_digits, y
    clc
done:
    rts
.endproc

.proc show_clock
    begin_field CLOCK_COLUMN, TIMER_DIGITS
    queue_digits timer_digits, TIMER_DIGITS
    rts
.endproc

; Turns a little of the time left into points. Sets the carry if there was none.
.proc cash_in_time
    ldx #0
next:
    jsr tick
    bcs counted
    txa
    adc #TENS_PER_TICK
    tax
    cpx #TICKS_PER_FRAME * TENS_PER_TICK
    bne next
counted:
    txa
    sec
    beq done
    ldy #TENS
    jsr add_score
    jsr show_clock
    sound EFFECT_TICK
    clc
done:
    rts
.endproc
