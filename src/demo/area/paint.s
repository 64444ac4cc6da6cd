; paint.s: metatiles onto the screen. Even pages are in the first nametable, odd ones in the second.

.include "plumb-bob.inc"

.export paint_column, send_column, drop_column, paint_cell

TOP_TILE_ROW   = GRID_TOP / 8
TILE_ROWS      = 2 * ROWS
ATTRIBUTE_ROW  = 8              ; bytes
LEFT_QUADRANTS = %00110011      ; of an attribute byte
PALETTE_BITS   = %11000000      ; of a metatile

.struct Metatile
    top_left     .byte
    bottom_left  .byte
    top_right    .byte
    bottom_right .byte
.endstruct

.segment "LOW"
left_tiles:  .res TILE_ROWS
right_tiles: .res TILE_ROWS

.zeropage
metatile:       .res 2
palette:        .res 1
row:            .res 1
column_waiting: .res 1
column_x:       .res 1
column_parity:  .res 1

.code

; Points `metatile` at the tiles of metatile A, and sets `palette`. Keeps X.
.proc find_metatile
    ldy #0
    sty palette
    asl
    rol palette
    asl
    rol palette
    ldy palette
    add {metatile_groups_low, y}
    sta metatile
    lda metatile_groups_high, y
    adc #0
    sta metatile + 1
    rts
.endproc

; Turns column_buffer into tiles for send_column.
.proc paint_column
    lda build_x
    sta column_x
    lda build_page
    and #1
    sta column_parity
    store row, ROWS - 1
    sta column_waiting
next:
    ldx row
    lda column_buffer, x
    jsr find_metatile
    txa
    asl
    tax
    ldy #Metatile::top_left
    lda (metatile), y
    sta left_tiles, x
    iny
    lda (metatile), y
    sta left_tiles + 1, x
    iny
    lda (metatile), y
    sta right_tiles, x
    iny
    lda (metatile), y
    sta right_tiles + 1, x
    dec row
    bpl next
    jmp tint_column
.endproc

; Returns the index into attribute_copy of the column's first byte, which is under the status bar.
.macro first_attribute
    lda column_parity
    lsr
    ror
    lsr
    ora #ATTRIBUTE_ROW
    sta scratch
    lda column_x
    lsr
    ora scratch
.endmacro

; An attribute byte serves two rows of two columns.
.proc tint_column
    first_attribute
    tax
    ldy #0
next:
    lda column_buffer, y
    and #PALETTE_BITS
    shift_right 4
    sta scratch
    lda column_buffer + 1, y    ; the last time, for a row below the screen
    and #PALETTE_BITS
    ora scratch
    sta scratch
    lda column_x
    lsr
    lda #LEFT_QUADRANTS
    bcs merge
    lsr scratch
    lsr scratch
    lda #<~LEFT_QUADRANTS
merge:
    and attribute_copy, x
    ora scratch
    sta attribute_copy, x
    txa
    add #ATTRIBUTE_ROW
    tax
    iny
    iny
    cpy #ROWS
    bcc next
    rts
.endproc

.proc drop_column
    store column_waiting, 0
    clc
    rts
.endproc

; Sends the column last painted, if it is still waiting, and then sets the carry.
.proc send_column
    lda column_waiting
    beq drop_column
    store PPU_CONTROL, CONTROL_USUAL | CONTROL_DOWNWARDS
    lda column_parity
    shift_left 2
    ora #>NAMETABLES
    tay
    lda column_x
    asl
    ora #TOP_TILE_ROW * NAMETABLE_COLUMNS
    tax
    sty PPU_ADDRESS
    stx PPU_ADDRESS
    .repeat ::TILE_ROWS, i
        lda left_tiles + i
        sta PPU_DATA
    .endrepeat
    inx
    sty PPU_ADDRESS
    stx PPU_ADDRESS
    .repeat ::TILE_ROWS, i
        lda right_tiles + i
        sta PPU_DATA
    .endrepeat

    tya
    ora #>ATTRIBUTES
    tay
    first_attribute
attribute:
    tax
    ora #<ATTRIBUTES
    sty PPU_ADDRESS
    sta PPU_ADDRESS
    cmp #$100 - ATTRIBUTE_ROW
    lda attribute_copy, x
    sta PPU_DATA
    bcs sent
    txa
    adc #ATTRIBUTE_ROW
    bcc attribute               ; always
sent:
    store column_waiting, 0
    rts
.endproc

; Queues metatile A for probe_cell of probe_page. Keeps X.
.proc paint_cell
    jsr find_metatile
    lda probe_page
    lsr
    lda probe_cell
    and #PAGE_COLUMNS - 1
    bcc even
    ora #PAGE_COLUMNS
even:
    asl
    sta pen_column
    lda probe_cell
    shift_right 4
    asl
    adc #TOP_TILE_ROW
    sta pen_row
    lda palette
    jsr tint_pen
    lda #Metatile::top_left
    jsr paint_half
    inc pen_row
    lda #Metatile::bottom_left
.endproc
    ; falls through

; Queues the metatile's tile A and the one to its right.
.proc paint_half
    sta row
    lda #2
    jsr begin_tiles
    ldy row
    lda (metatile), y
    jsr queue_byte
    ldy row
    iny
    iny
    lda (metatile), y
    jmp queue_byte
.endproc
