; column.s: building a column of metatiles: background, foreground, floor, then objects.

.include "plumb-bob.inc"

.export compose_column, advance_column, put, fill, fill_one, fill_down

SCENERY_PAGES    = 3
PIECE_HEIGHT     = 3
FIRST_GROUND_ROW = 11
MASONRY_WORLD    = 7            ; whose water areas have a castle's floor
CLOUD_LOW_ROWS   = %00001000    ; of rows 8-12, a cloud floor has only row 11

.zeropage
floor_rows: .res 2
fill_tile:  .res 1

.code

.proc advance_column
    inc build_x
    lda build_x
    and #PAGE_COLUMNS - 1
    sta build_x
    bne done
    inc build_page
done:
    rts
.endproc

; Builds the next column into column_buffer. It touches no hardware, so the editor may call it.
.proc compose_column
    store slot_turn, NO_SLOT
    lda #AIR
    ldy #ROWS - 1
clear:
    sta column_buffer, y
    dey
    bpl clear
    jsr draw_background
    jsr draw_foreground
    jsr draw_floor
    jmp run_slots
.endproc

.proc draw_background
    ldy background
    beq done
    lda build_page
    sec
reduce:
    sbc #SCENERY_PAGES
    bcs reduce
    adc #SCENERY_PAGES
    shift_left 4
    ora build_x
    add {back_scenery_offsets - 1, y}
    tax
    lda back_scenery_columns, x
    beq done

    shift_right 4
    tay
    lda back_scenery_columns, x
    and #%1111
    sta scratch
    asl
    adc scratch
    tax                         ; PIECE_HEIGHT times the piece, which counts from 1
    store scratch, PIECE_HEIGHT
next:
    cpy #FIRST_GROUND_ROW
    bcs done
    lda back_scenery_metatiles - PIECE_HEIGHT, x
    sta column_buffer, y
    inx
    iny
    dec scratch
    bne next
done:
    rts
.endproc

.proc draw_foreground
    ldy foreground
    beq done
    ldx fore_scenery_offsets - 1, y
    ldy #0
next:
    lda fore_scenery_columns, x
    beq skip
    sta column_buffer, y
skip:
    inx
    iny
    cpy #ROWS
    bne next
done:
    rts
.endproc

.proc draw_floor
    lda floor_pattern
    asl
    tax
    lda floor_bits, x
    sta floor_rows
    lda floor_bits + 1, x
    ldy cloud_style
    beq rows_chosen
    and #CLOUD_LOW_ROWS
rows_chosen:
    sta floor_rows + 1

    jsr choose_floor_tile
    ldy #0
next:
    cpy #FIRST_GROUND_ROW
    bne tile_chosen
    cpx #TYPE_UNDERGROUND
    bne tile_chosen
    lda #DIRT
tile_chosen:
    lsr floor_rows + 1
    ror floor_rows
    bcc skip
    sta column_buffer, y
skip:
    iny
    cpy #ROWS
    bne next
    rts
.endproc

; Returns the tile in A and the area's type in X.
.proc choose_floor_tile
    ldx area_type
    bne usual
    lda #MASONRY
    ldy world
    cpy #MASONRY_WORLD
    beq done
usual:
    lda #CLOUD_BLOCK
    ldy cloud_style
    bne done
    lda floor_metatiles, x
done:
    rts
.endproc

; Writes metatile A to row Y, if there is such a row, and moves Y down. Keeps A and X.
.proc put
    cpy #ROWS
    bcs done
    sta column_buffer, y
done:
    iny
    rts
.endproc

; The same, except that ledges, coins and the like are spared. Changes A and X.
.proc fill_one
    ldx #1
    bne fill                    ; always
.endproc

; Fills to the bottom of the column.
.proc fill_down
    ldx #ROWS
.endproc
    ; falls through

; Fills X cells with metatile A from row Y down, or one cell if X is 0 or negative. Returns the next
; row in Y.
.proc fill
    sta fill_tile
    dex
    cpy #ROWS
    bcs spare
next:
    lda column_buffer, y
    cmp #COIN_BLOCK + 1
    bcs spare
    cmp #TREE_MIDDLE
    beq spare
    cmp #MUSHROOM_MIDDLE
    beq spare
    cmp #DIRT
    bne write
    lda fill_tile
    cmp #STEM
    beq spare
write:
    lda fill_tile
    sta column_buffer, y
spare:
    iny
    cpy #ROWS
    bcs done
    dex
    bpl next
done:
    rts
.endproc
