; disk.s: starts a cartridge that was made from a disk, and stands in for the loading of its files.
;
; $6000-$7FFF is RAM, as it was. $C000 has a bank for each state of the disk's memory.

.include "module.inc"

import_byte window_register, WINDOW_REGISTER
import_byte usual_bank, USUAL_BANK
import_byte image_bank, RAM_IMAGE
import_byte first_file_bank, FIRST_FILE_BANK
import game_reset, GAME_RESET
import world, WORLD
import series, SERIES
import loaded_list, LOADED_LIST
import shown_set, SHOWN_SET
import first_sprites, FIRST_SPRITES
import saved_wins, SAVED_WINS
import recall_wins, RECALL_WINS

export boot, BOOT
export load_files, LOAD_FILES
export show_guest, SHOW_GUEST
export file_counts, FILE_COUNTS, LISTS
export other_sprites, OTHER_SPRITES

PPU_CONTROL   = $2000
PPU_MASK      = $2001
PPU_STATUS    = $2002
APU_SAMPLES   = $4010
APU_CHANNELS  = $4015
APU_FRAMES    = $4017
MIRRORING     = $A000
RAM_CONTROL   = $A001
IRQ_DISABLE   = $E000

NO_FRAME_IRQ = %11000000
RAM_ENABLED  = %10000000
BOARD_MODES  = %11000000        ; $C000 is switched, and the sprites' tiles are at $1000
FILE_REGISTER = 6
TILE_REGISTERS = 6

WINDOW  = $A000
RAM     = $6000
RAM_END = $8000

; As PlFileList
.enum
    LIST_FIRST_WORLDS
    LIST_LATER_WORLDS
    LIST_ENDING
    LIST_SECOND_SERIES
    LISTS
.endenum

GUESTS          = 7
SPRITES_KIB     = 4
SAVED_WINS_SIZE = 3

; The game keeps nothing in these from one routine to the next.
from = $00
to   = $02

; The game clears the console's RAM itself, but for the two bytes that say which files it has.
.proc boot
    sei
    cld
    ldx #$FF
    txs
    inx
    stx PPU_CONTROL
    stx PPU_MASK
    stx APU_SAMPLES
    stx APU_CHANNELS
    stx IRQ_DISABLE
    stx MIRRORING
    stx world
    stx loaded_list
    lda #NO_FRAME_IRQ
    sta APU_FRAMES
    lda #RAM_ENABLED
    sta RAM_CONTROL
    jsr load_files              ; which takes longer than the PPU needs to warm up
    bit PPU_STATUS
wait:
    bit PPU_STATUS
    bpl wait
    jmp game_reset
.endproc

; In the place of the game's call of the BIOS. Returns the count of files in Y, and no error in A.
.proc load_files
    lda loaded_list
    bne later
    jsr copy_image
    jsr show_first_tiles
    jsr recall_wins
    lda #LIST_FIRST_WORLDS
    beq switch                  ; always
later:
    cmp #LIST_ENDING
    bne switch
    jsr recall_wins
    lda other_sprites
    sta first_sprites
    jsr show_sprites
    lda #LIST_ENDING
    ldx series
    beq switch
    lda #LISTS                  ; the ending, over the code of the lettered worlds
switch:
    clc
    adc #first_file_bank
    ldx #BOARD_MODES | FILE_REGISTER
    stx BANK_SELECT
    sta BANK_DATA
    ldx loaded_list
    ldy file_counts, x
    lda #0
    rts
.endproc

; All but the bytes that the battery is for. X counts those down.
.proc copy_image
    lda #window_register
    sta BANK_SELECT
    lda #image_bank
    sta BANK_DATA
    lda #>WINDOW
    sta from + 1
    lda #>RAM
    sta to + 1
    ldx #0
    ldy #0
    sty from
    sty to
next:
    cpy kept
    bne test
    lda to + 1
    cmp kept + 1
    bne test
    ldx #SAVED_WINS_SIZE
test:
    txa
    beq copy
    dex
    bpl step                    ; always
copy:
    lda (from), y
    sta (to), y
step:
    iny
    bne next
    inc from + 1
    inc to + 1
    .assert RAM_END = $8000, error
    bpl next
    lda #usual_bank
    sta BANK_DATA
    rts

kept:
    .addr saved_wins
.endproc

.proc show_first_tiles
    ldx #TILE_REGISTERS - 1
next:
    txa
    ora #BOARD_MODES
    sta BANK_SELECT
    lda banks, x
    sta BANK_DATA
    dex
    bpl next
    rts

banks:
    .byte 0, 2, 4, 5, 6, 7
.endproc

; In the place of All Night Nippon's copy of a guest's tiles. X is twice the world. While another set
; than the first is shown, tile-sets.s sees to the guest when it goes back.
.proc show_guest
    cpx #2 * GUESTS
    bcs done
    .assert SPRITES_KIB = 4, error
    txa
    asl
    adc #SPRITES_KIB
    adc other_sprites
    sta first_sprites
    ldx shown_set
    beq show_sprites
done:
    rts
.endproc

; Those from KiB A of CHR on.
.proc show_sprites
    clc
    ldx #BOARD_MODES
    stx BANK_SELECT
    sta BANK_DATA
    adc #SPRITES_KIB / 2
    inx
    stx BANK_SELECT
    sta BANK_DATA
    rts
.endproc

; Expand fills these in.
file_counts:
    .res LISTS
other_sprites:
    .res 1
