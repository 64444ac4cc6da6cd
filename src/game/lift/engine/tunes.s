; tunes.s: shows the music's driver its pool in a bank, and gives it the extra tunes.
;
; The driver takes an extra tune for the overworld's, and is handed other headers and lengths.
; music/format/pl-banked-pool.c lays out what this reads.
;
; The game then waits for sprite 0 in a loop of 9 cycles. What this adds to a frame in which no
; pattern starts is a multiple of that, so the wait ends on the same cycle as ever.

.include "module.inc"
.include "tunes.inc"

import_byte window_register, WINDOW_REGISTER
import_byte usual_bank, USUAL_BANK
import_byte games_bank, TUNE_BANK
import window, BANK_WINDOW
import index, TUNE_INDEX
import game_driver, GAME_DRIVER
import area_playing, MUSIC_AREA_PLAYING
import own_tune, OWN_TUNE
import place, TUNE_PLACE

export play_sound, PLAY_SOUND
export open_pattern, OPEN_PATTERN
export read_length, READ_LENGTH
export header, PATTERN_HEADER
export games_length + 1, MUSIC_LENGTHS

HEADER_SIZE    = 6
HEADER_ADDRESS = 1

SLOT_SIZE  = $1000
ORDER_END  = SLOT_SIZE - 2      ; 1 more than the number of places, or $FF in a blank slot
ORDER_LOOP = SLOT_SIZE - 1
ROWS       = ORDER_END - $100

IN_FIRST_SLOT  = %10000000
IN_SECOND_SLOT = %11000000

.bss
bank:   .res 1                  ; of the pattern that is playing
where:  .res 1                  ; in that bank; 0 for the pool of the game's tunes
header: .res HEADER_SIZE

.code

; In the place of the driver. It adds 54 cycles.
play_sound:
    ldx #window_register
    stx BANK_SELECT
    lda bank
    sta BANK_DATA
    jsr game_driver
    .repeat 5
        nop
    .endrepeat
    lda #usual_bank
show:
    ldx #window_register
    stx BANK_SELECT
    sta BANK_DATA
    rts

; In the place of its read of length Y. It adds 18 cycles. Keeps X.
read_length:
    bit where
    bmi extra_length
games_length:
    lda window, y               ; the editor sets this operand
    rts
extra_length:
    bvs second_length
    lda window + ROWS, y
    rts
second_length:
    lda window + SLOT_SIZE + ROWS, y
    rts

; Returns in X the offset of the next header of the tune in `slot`.
.macro follow_order slot
    .local found
    ldx slot + ORDER_END
    inx
    beq blank
    ldy place
    iny
    cpy slot + ORDER_END
    bcc found
    ldy slot + ORDER_LOOP
    iny
found:
    sty place
    dey
    ldx slot, y
.endmacro

.macro copy_header pool
    .repeat ::HEADER_SIZE, i
        lda pool + i, x
        sta header + i
    .endrepeat
.endmacro

; In the place of its read of entry Y of the index. It then reads `header`, by the 0 in A and X.
.proc open_pattern
    lda area_playing
    cmp #TUNE_OVERWORLD
    bne games
    lda own_tune
    sbc #FIRST_EXTRA
    bcs extra
games:
    lda #0
    sta where
    lda #games_bank
    sta bank
    jsr show
    ldx index, y
copy_first:
    copy_header window
done:
    lda #0
    tax
    rts

; A tune that loops and takes no time would hang the driver, so it is told of one that does not.
blank:
    lda #TUNE_SILENCE
    sta area_playing
    copy_word empty_address, header + HEADER_ADDRESS
    jmp done

extra:
    lsr
    php
    sec
    adc #games_bank
    sta bank
    jsr show
    plp
    bcs second
    lda #IN_FIRST_SLOT
    sta where
    follow_order window
    jmp copy_first
second:
    lda #IN_SECOND_SLOT
    sta where
    follow_order window + SLOT_SIZE
    copy_header window + SLOT_SIZE
    jmp done

empty_address:
    .addr empty_pattern
empty_pattern:
    .byte 0
.endproc
