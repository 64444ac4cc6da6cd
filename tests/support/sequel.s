; sequel.s: a disk of our own that uses the disk system as the sequels do, for the tests of Expand.
;
; It is no game. It shows stripes that scroll below a status bar, and has a routine for each thing
; that a cartridge must do otherwise. tests/game/disk/test-conversion.c calls those.

.include "symbols.inc"

BIOS_DELAY = $E149
BIOS_LOAD  = $E1F8
BIOS_WRITE = $E239

pointer = $00
objects = $10
enemies = $12
; Any other variable is at this address plus the number of its symbol.
VARIABLES     = $0600
world         = VARIABLES + PL_SYMBOL_WORLD
area_type     = VARIABLES + PL_SYMBOL_AREA_TYPE
area_index    = VARIABLES + PL_SYMBOL_AREA_INDEX
area_pointer  = VARIABLES + PL_SYMBOL_AREA_POINTER
series        = VARIABLES + PL_SYMBOL_SERIES
loaded_list   = VARIABLES + PL_SYMBOL_LOADED_LIST
slot_left     = VARIABLES + PL_SYMBOL_SLOT_LEFT
; The test knows these.
result        = $0700
buttons       = $0701
chosen_player = $0702
mask          = $0703
chosen_list   = $0704
pending       = $0705
control       = $0706
never         = $0707

.macro begin_file number, id, name, address, end, kind
    .byte 3, number, id, name
    .word address, end - address
    .byte kind, 4
    .org address
.endmacro

.macro pad_to address
    .res address - *, $FF
.endmacro

.macro symbol name, address, size
    .byte .ident(.concat("PL_SYMBOL_", .string(name)))
    .ifblank size
        .word address, 0
    .else
        .word address, size
    .endif
.endmacro

.macro look name, address
    .word .ident(.concat("PL_SYMBOL_", .string(name))), address, 0
.endmacro

.macro variables first, last
    .repeat last - first + 1, i
        .byte first + i
        .word VARIABLES + first + i, 0
    .endrepeat
.endmacro

.macro area number
    .byte $50, $01, number << 4 | 7, $20, $FD, number << 4 | 11, $86, $FF
.endmacro
AREA_ENEMIES = 5

; Each series has these at the same addresses.
.macro loader_and_tables n_worlds, first, second, third
    .local bases, enemy_table, object_table, offsets, levels
    lda area_pointer
    and #%00011111
    asl
    tay
    lda enemy_table + 1, y
    sta enemies + 1
    lda enemy_table, y
    sta enemies
    lda object_table + 1, y
    sta objects + 1
    lda object_table, y
    sta objects
    rts
bases:
    .byte 0, 0, n_worlds, n_worlds
offsets:
    .byte 0, 1, 2
levels:
    .byte $20, $21, $22
enemy_table:
    .word first + AREA_ENEMIES, second + AREA_ENEMIES, third + AREA_ENEMIES
object_table:
    .word first, second, third
.endmacro
LOADER = $C200
TABLES = LOADER + 28

.macro table_symbols n_worlds
    symbol ENEMY_BASES, TABLES
    symbol OBJECT_BASES, TABLES
    symbol WORLD_OFFSETS, TABLES + 4, n_worlds
    symbol LEVEL_TABLE, TABLES + 7, n_worlds
    symbol ENEMY_LOW, TABLES + 10, n_worlds
    symbol ENEMY_HIGH, TABLES + 11, n_worlds
    symbol OBJECT_LOW, TABLES + 16, n_worlds
    symbol OBJECT_HIGH, TABLES + 17, n_worlds
    symbol OPEN_AREA, LOADER
.endmacro

; Moves twelve leaves, and gives the x of the last plus `mark`.
.macro wind mark
    .local next, heights, places
    ldx #11
next:
    lda places, x
    adc #1
    sta places, x
    lda heights, x
    clc
    adc places, x
    sta heights, x
    dex
    bpl next
    lda places
    ora #mark
    sta result
    rts
heights:
    .res 12, 0
places:
    .res 12, 0
.endmacro
WIND    = $C400
ENDING  = $C500
STREAMS = $C700
FILES_END = $C740
WINS    = $D000

    .byte 1, "*NINTENDO-HVC*"
    .res 10, 0
    .byte $0F                   ; the last id to load at power-on
    .res 30, 0
    .byte 2, 7

; Tile 1 of the background is half dark, and the sprites' are blank until the ending.
    begin_file 0, $01, "TILES   ", 0, $2000, 1
    .res $1010, 0
    .res 8, $F0
    .res $FE8, 0
    begin_file 1, $10, "PRINCESS", $0760, $0770, 1
    .res 16, $77

    begin_file 2, $05, "MAIN    ", $6000, $E000, 0
services:
    jmp load
    jmp LOADER
    jmp WIND
    jmp win
    jmp speak
    jmp menu
    jmp brake
    jmp count_stars
N_SERVICES = (* - services) / 3

reset:
    lda #0
    sta $2000
    sta pending
    sta never
    sta chosen_list
    sta series
    sta control
    bit $2002
    lda #$20
    sta $2006
    ldx #0
    stx $2006
    ldy #8
    lda #1
stripes:
    sta $2007
    inx
    bne stripes
    dey
    bne stripes
    lda #1
    jsr send
    lda #%00001010
    sta mask
    lda #$C0
    sta $0101                   ; the BIOS passes interrupts on
    lda #$80
    ora #$10
    and #$F0
    jsr set_control
    cli
idle:
    jmp idle

set_control:
    sta control
    sta $2000
    rts

; Sends the list of packets A. They run across, and only their count and repeating are known.
send:
    asl
    tax
    lda packets, x
    sta pointer
    lda packets + 1, x
    sta pointer + 1
    ldy #0
next_packet:
    lda (pointer), y
    beq sent
    sta $2006
    iny
    lda (pointer), y
    sta $2006
    iny
    lda (pointer), y
    asl
    asl
    php
    lsr
    lsr
    tax
    plp
    iny
next_byte:
    lda (pointer), y
    sta $2007
    bcs repeat
    iny
repeat:
    dex
    bne next_byte
    bcc next_packet
    iny
    bne next_packet
sent:
    rts

nmi:
    lda #$58
    sta $4020
    lda #$16
    sta $4021
    lda #2
    sta $4022
    sta pending
    lda chosen_list
    jsr send
    lda #0
    sta chosen_list
    sta $2006
    sta $2006
    sta $2005
    sta $2005
    lda mask
    sta $2001
    cli
    lda never
    beq wait
    .repeat N_SERVICES, i
        jsr services + 3 * i
    .endrepeat
wait:
    lda pending
    bne wait
    lda $2002
    rti

irq:
    pha
    lda $4030
    pha
    and #2
    bne drive
    pla
    lda control
    and #$F7
    ora never
    sta control
    sta $2000
    .repeat 20
        nop
    .endrepeat
    lda #4
    sta $2005
    lda #0
    sta $2005
    sta $4022
    sta pending
    pla
    rti
drive:
    pla
    jsr BIOS_DELAY
    pla
    rti

; What the reader of wide streams hooks on to.
build:
    dey
    bpl build
    jsr nothing
    jsr nothing
    jsr nothing
    jmp slots
slots:
    ldx #2
    stx pointer
    jsr nothing
    ldx pointer
    lda slot_left, x
    bmi nothing
    lda #0
    sta result
    lda never
    beq nothing
    jmp nothing
nothing:
    rts

packets:
    .word no_packets
    .repeat 11
        .word palette
    .endrepeat
    .word message
    .repeat 15
        .word no_packets
    .endrepeat
    .word cursor, title
no_packets:
    .byte 0
groups:
    .word metatiles, metatiles, metatiles, metatiles
metatiles:
    .res 600, 1
palette:
    .byte $3F, $00, 2, $0F, $30, 0
scenery:
    .res 226, 0
floors:
    .res 32, 0

    .byte "PLUMBLINE", 0, 2
    variables PL_SYMBOL_COLUMN_BUFFER, PL_SYMBOL_LOOP_ARMED
    variables PL_SYMBOL_MODE, PL_SYMBOL_SERIES
    variables PL_SYMBOL_LOADED_LIST, PL_SYMBOL_LOADED_LIST
    variables PL_SYMBOL_PLAYER_PAGE, PL_SYMBOL_PLAYER_SPEED_Y
    table_symbols 3
    symbol OBJECT_STREAM, objects
    symbol ENEMY_STREAM, enemies
    symbol CATALOGUE, 2
    symbol FILE_LISTS_LOW, lists_low
    symbol FILE_LISTS_HIGH, lists_high
    symbol SECOND_FILE_WORLD, 1
    symbol ENDLESS_WORLD, 2
    symbol PACKETS_LOW, packets
    symbol PACKETS_HIGH, packets + 1
    symbol METATILE_GROUPS_LOW, groups
    symbol METATILE_GROUPS_HIGH, groups + 1
    symbol ENEMY_ATTRIBUTES, attributes
    .byte PL_SYMBOL_BUILDER_TABLES + 1
    .word scenery, 0
    .byte PL_SYMBOL_BUILDER_TABLES + 6
    .word floors, 0
    .byte $FF
    look CHOSEN_PLAYER, chosen_player
    look TITLE_LIST, title
    look TITLE_CURSOR, cursor
    look TITLE_STAR_BASE_LOW, star_store + 1
    look TITLE_STAR_BASE_HIGH, star_store + 2
    .repeat 7, i
        .word PL_SYMBOL_TITLE_STAR_FIRST_ROW + i, star_numbers + i, 0
    .endrepeat
    .word $FFFF

; Doubles `result` unless the second player has been chosen, by changing its own code.
    pad_to $8000
brake:
    ldx chosen_player
    lda opcodes, x
    sta doubling
    sta attributes + 3
    lda attributes + 3
    cmp pointer
    beq braked
doubling:
    asl result
    rol never + 1
braked:
    rts
opcodes:
    .byte $0E, $60
attributes:
    .res 27, 0

    pad_to $C000
load:
    ldx loaded_list
    lda lists_low, x
    sta list
    lda lists_high, x
    sta list + 1
    jsr BIOS_LOAD
    .word 0
list:
    .word 0
    rts
lists_low:
    .lobytes first_list, later_list, ending_list, letters_list
lists_high:
    .hibytes first_list, later_list, ending_list, letters_list
first_list:
    .byte $01, $05, $0F, $FF
later_list:
    .byte $20, $FF
ending_list:
    .byte $10, $30, $0F, $FF
letters_list:
    .byte $40, $FF

; Sets `series` if that is allowed, and asked for.
menu:
    lda WINS
    cmp #3
    bcc chosen
    lda buttons
    and #$80
    beq chosen
    inc series
chosen:
    rts

count_stars:
    lda WINS
    sta result
    lda #$24
    ldy #3
star_store:
    sta title, y
    sta cursor + 3
    rts
star_numbers:
    .byte 3, 8, 2, 4, $F1, $24, 2

    pad_to LOADER
    loader_and_tables 3, STREAMS, STREAMS, STREAMS
    pad_to WIND
    rts
cursor:
    .byte $22, $4B, 1, $CE, 0
title:
    .byte $20, $80, 2, $24, $24, $20, $A0, 2, $24, $24, 0
    pad_to ENDING
    rts
    pad_to ENDING + $20
    rts
    pad_to STREAMS - 1
    rts
    area 1
    pad_to FILES_END
    .res $DFFA - *, $60
    .word nmi, reset, irq

    begin_file 3, $20, "LATER   ", WIND, FILES_END, 0
    wind $40
    pad_to STREAMS - 1
    rts
    area 2
    pad_to FILES_END

    begin_file 4, $30, "ENDING  ", ENDING, FILES_END, 0
win:
    inc WINS
    lda #6
    jsr BIOS_WRITE
    .word 0, save_header
    rts
    pad_to ENDING + $20
speak:
    ldy #0
    tya
    clc
    adc #12
    sta chosen_list
    lda chosen_player
    rts
name_stores:
    sta message + 4, y
    sta $FFF0, y
last_letter:
    .byte 4
names:
    .byte 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
message:
    .byte $21, $00, 7, $24, 0, 0, 0, 0, 0, $24, 0
save_header:
    .byte $0F, "SAVE    "
    .word WINS, 1
    .byte 0
    .word WINS
    .byte 0
    .byte "PLUMBLINE", 0, 2, $FF
    look TEXT_ENDING_NAMES, names
    look TEXT_ENDING_WIDTH_OPERAND, last_letter
    look TEXT_ENDING_NAME_OPERAND, name_stores + 1
    look TEXT_CHEER_NAME_OPERAND, name_stores + 4
    .word $FFFF
    pad_to STREAMS - 1
    rts
    area 3
    pad_to FILES_END

    begin_file 5, $40, "LETTERS ", LOADER, FILES_END, 0
    loader_and_tables 1, STREAMS, 0, 0
    .byte "PLUMBLINE", 0, 1
    table_symbols 1
    .byte $FF
    pad_to WIND
    wind $80
    pad_to STREAMS - 1
    rts
    area 4
    pad_to FILES_END

    begin_file 6, $0F, "SAVE    ", WINS, (WINS + 1), 0
    .byte 1
