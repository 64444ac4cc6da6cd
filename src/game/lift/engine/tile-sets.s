; tile-sets.s: gives the PPU an area's set of tiles, and the first set for the title and the cards.
; Both happen while the picture is off.

.include "module.inc"

import_byte stream, OBJECT_STREAM
import_byte window_register, WINDOW_REGISTER
import mode, MODE
import shown, SHOWN_SET
import first_sprites, FIRST_SPRITES
import game_show_area, GAME_SHOW_AREA
import game_show_card, GAME_SHOW_CARD
import open_section, OPEN_SECTION
import close_bank, CLOSE_BANK

export show_area, SHOW_AREA
export show_card, SHOW_CARD
export banks, TILE_SETS, SETS

SETS           = 16             ; as PL_N_TILE_SETS
SETUP_TILE_SET = 1              ; as in level/format/pl-annex.c
REGISTER_BITS  = %00000111

.code

banks:
    .res SETS, 0

; For each register
offsets:
    .byte 0, 2, 4, 5, 6, 7
REGISTERS = * - offsets
SPRITE_REGISTERS = 2

.proc show_area
    lda mode
    beq chosen
    ldx #SECTION_SETUP
    jsr open_section
    lda #0
    bcs chosen
    ldy #SETUP_TILE_SET
    lda (stream), y
    and #SETS - 1
    tax
    jsr close_bank
    lda banks, x
chosen:
    jsr switch
    jmp game_show_area
.endproc

.proc show_card
    lda #0
    jsr switch
    jmp game_show_card
.endproc

; To the set that starts with bank A. The mapper's modes stay as they are in `window_register`.
.proc switch
    cmp shown
    beq done
    sta shown
    ldx #REGISTERS - 1
next:
    txa
    eor #window_register
    and #REGISTER_BITS
    eor #window_register
    sta BANK_SELECT
    lda shown
    bne based
    cpx #SPRITE_REGISTERS
    bcs based
    lda first_sprites
based:
    ora offsets, x
    sta BANK_DATA
    dex
    bpl next
    lda #window_register
    sta BANK_SELECT
done:
    rts
.endproc
