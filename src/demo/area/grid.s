; grid.s: the two pages of metatiles that bodies collide with.

.include "plumb-bob.inc"

.export store_column, probe, set_cell

.zeropage
grid: .res 2

.rodata

classes:
.repeat 256, tile
    .if tile = AIR || tile = FLAG_BALL
        .byte CLASS_AIR
    .elseif tile = COIN || tile = WATER_COIN
        .byte CLASS_COIN
    .elseif tile = HIDDEN_COIN || tile = HIDDEN_LIFE
        .byte CLASS_HIDDEN
    .elseif tile = POLE || tile = POLE_BALL
        .byte CLASS_POLE
    .elseif tile = AXE
        .byte CLASS_AXE
    .elseif tile = SHINY_BRICK || tile = DULL_BRICK
        .byte CLASS_BRICK
    .elseif tile = COIN_BLOCK || tile = POWER_BLOCK
        .byte CLASS_ITEM
    .elseif tile >= FIRST_ITEM_BRICK && tile < HIDDEN_COIN
        .byte CLASS_ITEM
    .else
        .byte CLASS_SOLID
    .endif
.endrepeat

.code

; Points `grid` at that of page A.
.proc choose_grid
    lsr
    bcs odd
    point grid, even_grid
    rts
odd:
    point grid, odd_grid
    rts
.endproc

; Returns metatile A, or air if it is only scenery. Keeps X.
.proc drop_scenery
    sta scratch
    asl
    rol
    rol
    and #%11
    tay
    lda scratch
    cmp collision_minimum, y
    bcs done
    lda #AIR
done:
    rts
.endproc

; Copies column_buffer to the grid.
.proc store_column
    lda build_page
    jsr choose_grid
    lda build_x
    sta probe_cell
    ldx #0
next:
    lda column_buffer, x
    jsr drop_scenery
    ldy probe_cell
    sta (grid), y
    tya
    add #PAGE_COLUMNS
    sta probe_cell
    inx
    cpx #ROWS
    bne next
    rts
.endproc

; Looks at the point A pixels right of and Y pixels below the position of body X. Fills in the
; probe_ variables and returns the CLASS_ in A and in the flags. Above and below the grid is air.
.proc probe
    add {body_x, x}
    sta probe_x
    lda body_page, x
    adc #0
    sta probe_page
    tya
    add {body_y, x}
    sta probe_y
    lda body_y_high, x
    adc #0
    cmp #ON_SCREEN
    bne outside
    lda probe_y
    subtract #GRID_TOP
    cmp #ROWS * CELL
    bcs outside

    and #%11110000
    sta probe_cell
    lda probe_x
    shift_right 4
    ora probe_cell
    sta probe_cell
    tay
    lda probe_page
    lsr
    lda even_grid, y
    bcc found
    lda odd_grid, y
    bcs found                   ; always
outside:
    lda #AIR
found:
    sta probe_tile
    tay
    lda classes, y
    rts
.endproc

; Changes probe_cell of probe_page to metatile A, in the grid and on the screen. Keeps X.
.proc set_cell
    pha
    lda probe_page
    jsr choose_grid
    pla
    pha
    jsr drop_scenery
    ldy probe_cell
    sta (grid), y
    pla
    jmp paint_cell
.endproc
