; title.s: the title screen, a list of packets that is drawn over the first screen of the first level.
;
; src/game/layout/pl-packets.h describes the list.

.include "plumb-bob.inc"

.export draw_title, start_title, run_title

SYMBOL_TITLE_LIST = $1D0

TITLE_ROOM = 400
FILLER     = $A5

RUNS_DOWN    = %10000000        ; of a packet's control byte
COUNT_BITS   = %00111111
PACKET_START = 3                ; of its data

SQUARE         = 4              ; the tiles, either way, that share a byte of attributes
LOGO_COLUMN    = (NAMETABLE_COLUMNS - LOGO_WIDTH) / 2
LOGO_ROW       = 10
INVITATION_ROW = 15
FIRST_SQUARE   = LOGO_COLUMN / SQUARE
SQUARES        = (LOGO_COLUMN + LOGO_WIDTH + SQUARE - 1) / SQUARE - FIRST_SQUARE

.zeropage
packet: .res 2

.rodata

.macro header column, row, control
    .dbyt NAMETABLES + (row) * NAMETABLE_COLUMNS + (column)
    .byte control
.endmacro

; Gives palettes to the top and the bottom half of the logo's squares in a row of tiles.
.macro tint row, top, bottom
    .dbyt ATTRIBUTES + (row) / SQUARE * NAMETABLE_COLUMNS / SQUARE + FIRST_SQUARE
    .byte REPEATS | SQUARES, top * %00000101 | bottom * %01010000
.endmacro

.define INVITATION "PRESS START"

title_list:
    .repeat INVITATION_ROW + 1 - LOGO_ROW, i
        header FIRST_SQUARE * SQUARE, LOGO_ROW + i, REPEATS | SQUARES * SQUARE
        .byte ' '
    .endrepeat
    .repeat LOGO_HEIGHT, row
        header LOGO_COLUMN, LOGO_ROW + row, LOGO_WIDTH
        .repeat LOGO_WIDTH, column
            .byte .ident(.sprintf("LOGO_TILE_%d", row * LOGO_WIDTH + column))
        .endrepeat
    .endrepeat
    header (NAMETABLE_COLUMNS - .strlen(INVITATION)) / 2, INVITATION_ROW, .strlen(INVITATION)
    .byte INVITATION
    tint LOGO_ROW, TEXT_PALETTE, GOLD_PALETTE
    tint INVITATION_ROW, GOLD_PALETTE, TEXT_PALETTE
    .byte 0
    .res TITLE_ROOM - 1 - (* - title_list), FILLER
    .byte 0

look_symbol SYMBOL_TITLE_LIST, title_list, TITLE_ROOM

.code

; The screen must be off. attribute_copy keeps the level's palettes, for when this scrolls away.
.proc draw_title
    point packet, title_list
next:
    ldy #0
    lda (packet), y
    beq done
    sta PPU_ADDRESS
    iny
    lda (packet), y
    sta PPU_ADDRESS
    iny
    lda (packet), y
    jsr send_data
    tya
    add packet
    sta packet
    bcc next
    inc packet + 1
    bcs next                    ; always
done:
    rts
.endproc

; Sends the data of the packet whose control byte is A. Returns its size in Y.
.proc send_data
    sta scratch
    and #COUNT_BITS
    tax
    ldy #PACKET_START
    lda #CONTROL_USUAL
    bit scratch                 ; RUNS_DOWN sets N, and REPEATS sets V
    bpl aimed
    lda #CONTROL_USUAL | CONTROL_DOWNWARDS
aimed:
    sta PPU_CONTROL
    bvs repeat
copy:
    lda (packet), y
    sta PPU_DATA
    iny
    dex
    bne copy
    rts
repeat:
    lda (packet), y
    iny
again:
    sta PPU_DATA
    dex
    bne again
    rts
.endproc

.proc start_title
    store player_motion, MOTION_STANDING
    rts
.endproc

.proc run_title
    lda pad_pressed
    and #BUTTON_START
    jne new_game
    jsr cycle_colours
    jmp draw_bodies
.endproc
