; terrain.s: ledges, cannons, holes, bridges and ropes.

.include "plumb-bob.inc"

.export draw_ledge, draw_hole, draw_pit, draw_bridge
.export draw_pulley, draw_rope, draw_balance_rope, draw_flag_balls

HOLE_ROW      = 8
PIT_ROW       = 10
FLAG_BALL_ROW = 2

.enum
    PART_FIRST
    PART_MIDDLE
    PART_LAST
.endenum

.code

; Sets the width from object_size, and returns this column's PART_ in X.
.proc find_part
    lda object_size
    jsr set_width
    ldx #PART_FIRST
    lda first_column
    bne done
    inx
    lda object_left
    bne done
    inx
done:
    rts
.endproc

.proc draw_ledge
    lda area_style
    cmp #STYLE_MUSHROOMS
    beq draw_mushroom
    bcs draw_cannon
.endproc
    ; falls through

.proc draw_tree
    jsr find_part
    ldy object_row
    cpx #PART_MIDDLE
    beq middle
    lda #TREE_RIGHT
    bcs end
    ; A tree at the very start of an area seems to come in from beyond it.
    lda build_page
    ora build_x
    beq middle
    lda #TREE_LEFT
end:
    jmp fill_one
middle:
    lda #TREE_MIDDLE
    jsr put
    lda #TREE_TRUNK
    jmp fill_down
.endproc

.proc draw_mushroom
    jsr find_part
    ldy object_row
    lda caps, x
    cpx #PART_MIDDLE
    jne fill_one
    jsr put
    lda object_size
    lsr
    cmp object_left
    bne done
    lda #STEM_TOP
    jsr put
    lda #STEM
    jmp fill_down
done:
    rts
caps:
    .byte MUSHROOM_LEFT, MUSHROOM_MIDDLE, MUSHROOM_RIGHT
.endproc

.proc draw_cannon
    ldy object_row
    lda #CANNON_BARREL
    jsr put
    ldx object_size
    beq drawn
    lda #CANNON_MOUNT
    jsr put
    dex
    beq drawn
    lda #CANNON_BASE
    jsr fill
drawn:
    lda object_row
    jsr aim_at_column
    jmp add_cannon
.endproc

.proc draw_hole
    lda object_size
    jsr set_width
    ldx area_type
    lda hole_metatiles, x
    ldy #HOLE_ROW
    jmp fill_down
.endproc

.proc draw_pit
    lda object_size
    jsr set_width
    ldy #PIT_ROW
    lda #WATER_SURFACE
    jsr put
    lda #WATER
    jmp fill_down
.endproc

.proc draw_bridge
    FIRST_KIND = 2
    lda object_size
    jsr set_width
    ldx object_kind
    ldy rail_rows - FIRST_KIND, x
    lda #BRIDGE_RAIL
    jsr put
    lda #BRIDGE
    jmp fill_one
rail_rows:
    .byte 6, 7, 9
.endproc

.proc draw_pulley
    jsr find_part
    lda pulley_metatiles, x
    ldy #0
    jmp put
.endproc

.proc draw_rope
    lda #ROPE
    ldy #0
    jmp fill_down
.endproc

.proc draw_balance_rope
    lda #BLANK_ROPE
    ldy #1
    jsr fill_down
    lda #ROPE
    ldy #1
.endproc
    ; falls through

.proc fill_to_size
    ldx object_size
    inx
    jmp fill
.endproc

.proc draw_flag_balls
    lda #FLAG_BALL
    ldy #FLAG_BALL_ROW
    jmp fill_to_size
.endproc
