; status.s: lives, coins, score and clock, and the bar that shows them.
;
; The add_ routines keep X.

.include "plumb-bob.inc"

.export draw_status_bar, count_from_1, add_life, add_coin, add_hundreds, run_clock, cash_in_time

STATUS_ROW   = 2
LIVES_COLUMN = 3
COIN_COLUMN  = 9
COINS_COLUMN = 11
LEVEL_COLUMN = 15
SCORE_COLUMN = 20
CLOCK_COLUMN = 27
STATUS_START = STATUS_ROW * NAMETABLE_COLUMNS

MAX_LIVES       = 9
HUNDREDS        = SCORE_DIGITS - 3
TENS            = SCORE_DIGITS - 2
TICKS_PER_FRAME = 3             ; while the time left is turned into points

.segment "AREA"
clock_frames: .res 1

.rodata
; Sprite 0 is one pixel behind the coin. The PPU reports drawing it, and so times the split.
sprite_0: .byte STATUS_ROW * 8 - 1, TILE_SPLIT, SPRITE_BEHIND, COIN_COLUMN * 8

; For the editor, which keeps text away from the numbers.
numbers:
    .byte STATUS_START + LIVES_COLUMN, 1, STATUS_START + COINS_COLUMN, 2
    .byte STATUS_START + SCORE_COLUMN, SCORE_DIGITS, STATUS_START + CLOCK_COLUMN, TIMER_DIGITS
stage: .byte STATUS_START + LEVEL_COLUMN

look_symbol $1B6, numbers, stage - numbers      ; TEXT_NUMBERS
look_symbol $1B7, stage                         ; TEXT_STAGE_OPERAND
look_symbol $1B8, sprite_0                      ; TEXT_SPLIT_SPRITE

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

; The screen must be off.
.proc draw_status_bar
    ldx #CARD_STATUS
    jsr start_card
    jsr print_message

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

; The bar is the first row of attributes. The coin is in the lower left cell of one.
.proc tint_bar
    store PPU_ADDRESS, >ATTRIBUTES
    store PPU_ADDRESS, ATTRIBUTES
    ldx #0
next:
    lda #TEXT_PALETTE * %01010101
    cpx #COIN_COLUMN / 4
    bne chosen
    ora #GOLD_PALETTE << 4
chosen:
    sta PPU_DATA
    sta attribute_copy, x
    inx
    cpx #NAMETABLE_COLUMNS / 4
    bne next
    rts
.endproc

.proc place_sprite_0
    ldx #.sizeof(Sprite) - 1
next:
    lda sprite_0, x
    sta oam, x
    dex
    bpl next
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
    lda coin_points
    jsr add_hundreds
    inc area_coins
    inc coins
    lda coins
    cmp coins_per_life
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
    cmp tick_frames
    bcc done
    store clock_frames, 0
    jsr tick
    bcc warn_of_time
    lda player_state
    cmp #STATE_DYING
    jne kill_hero
done:
    rts
.endproc

; The music hurries from the moment that the clock falls below 100.
.proc warn_of_time
    lda timer_digits
    bne show_clock
    lda timer_digits + 1
    add timer_digits + 2
    cmp #9 + 9
    bne show_clock
    store jingle_queue, JINGLE_HURRY
    bne show_clock              ; always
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
    inx
    cpx #TICKS_PER_FRAME
    bne next
counted:
    txa
    sec
    beq done
    lda #0
worth:
    add tick_points
    dex
    bne worth
    ldy #TENS
    jsr add_score
    jsr show_clock
    sound EFFECT_TICK
    clc
done:
    rts
.endproc
