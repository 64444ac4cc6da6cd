; mazes.s: makes the checks of an area that has its own. Any other area has the game's.
;
; game/parts/pl-own-checks.c writes the tables, which have a bank to themselves.

.include "module.inc"

import_byte bank, CHECK_BANK
import_byte window_register, WINDOW_REGISTER
import_byte usual_bank, USUAL_BANK
import firsts, CHECK_FIRSTS
import counts, CHECK_COUNTS
import worlds, CHECK_WORLDS
import pages, CHECK_PAGES
import heights, CHECK_HEIGHTS
import restarts, CHECK_RESTARTS
import offsets, CHECK_OFFSETS
import series, CHECK_SERIES
import area_type, AREA_TYPE
import area_index, AREA_INDEX
import world, WORLD
import build_page, BUILD_PAGE
import build_x, BUILD_X
import armed, LOOP_ARMED
import failure, LOOP_CHECKS             ; which the game clears as it loads an area
import player_y, PLAYER_Y
import player_state, PLAYER_STATE
import stream_position, STREAM_POSITION
import go_back, GO_BACK
import clear_enemies, CLEAR_ENEMIES

export make_check, MAKE_CHECK
export make_armed_check, MAKE_ARMED_CHECK

LOOP_PAGES    = 4
INDEX_BITS    = 5                       ; of a pointer
SECOND_SERIES = %100                    ; above its type

.macro show_bank number
    lda #window_register
    sta BANK_SELECT
    lda #number
    sta BANK_DATA
.endmacro

.bss
left: .res 1

.code

; Both set the zero flag if the game is to look for a check in its own table. They keep X.
make_check:
    lda armed
    beq handled
.proc make_armed_check
    lda build_x
    bne done
    lda area_type
    ldy series
    beq typed
    ora #SECOND_SERIES
typed:
    .repeat ::INDEX_BITS
        asl
    .endrepeat
    ora area_index
    tay
    show_bank bank
    lda counts, y
    bne find_check
    show_bank usual_bank
    lda #0
done:
    rts
.endproc

; Y is the area's pointer, and A how many checks it has.
.proc find_check
    sta left
    lda firsts, y
    tay
next:
    lda worlds, y
    cmp world
    bne pass
    lda pages, y
    cmp build_page
    beq judge
pass:
    iny
    dec left
    bne next
.endproc
    ; falls through

go_on:
    show_bank usual_bank
handled:
    lda #1
    rts

; A failure shows at the check that is LOOP_PAGES after the page of the restart.
.proc judge
    lda player_y
    eor heights, y
    ora player_state
    ora failure
    sta failure
    lda #0
    sta armed
    lda build_page
    sec
    sbc restarts, y
    cmp #LOOP_PAGES
    bcc go_on
    lda failure
    beq go_on

    lda offsets, y
    pha
    show_bank usual_bank
    ldy #0
    sty failure
    jsr go_back
    pla
    sta stream_position
    jsr clear_enemies
    jmp handled
.endproc
