; blocks.s: objects made of blocks, bricks and coins. Most depend on the area's type.

.include "plumb-bob.inc"

.export draw_item_block, draw_hidden_life, draw_item_brick, draw_used_block, draw_coin_blocks
.export draw_brick_row, draw_solid_row, draw_coin_row, draw_brick_column, draw_solid_column
.export draw_stairs, draw_spring

CLOUD_BRICKS = 4                ; in brick_metatiles
STAIR_STEPS      = 9

.bss
stair_step: .res 1              ; one for all stairs, so that overlapping ones disturb each other

.code

.proc draw_hidden_life
    lda hidden_life
    bne allowed
    rts
allowed:
    store hidden_life, 0
.endproc
    ; falls through

.proc draw_item_brick
    lda area_type
    cmp #TYPE_GROUND
    beq draw_item_block
    lda object_size
    add #DULL_ITEM_BRICKS
    sta object_size
.endproc
    ; falls through

.proc draw_item_block
    ldx object_size
    lda item_block_metatiles, x
.endproc
    ; falls through

.proc draw_cell
    ldy object_row
    jmp fill_one
.endproc

.proc draw_used_block
    lda #USED_BLOCK
    jmp draw_cell
.endproc

.proc draw_brick_row
    ldx area_type
    lda cloud_style
    beq chosen
    ldx #CLOUD_BRICKS
chosen:
    lda brick_metatiles, x
.endproc
    ; falls through

.proc draw_row
    jsr draw_cell
    lda object_size
    jmp set_width
.endproc

.proc draw_solid_row
    ldx area_type
    lda solid_metatiles, x
    jmp draw_row
.endproc

.proc draw_coin_row
    ldx area_type
    lda coin_metatiles, x
    jmp draw_row
.endproc

.proc draw_brick_column
    ldx area_type
    lda brick_metatiles, x
.endproc
    ; falls through

.proc draw_column
    ldx object_size
    inx
    ldy object_row
    jmp fill
.endproc

.proc draw_solid_column
    ldx area_type
    lda solid_metatiles, x
    jmp draw_column
.endproc

.proc draw_coin_blocks
    FIRST_KIND = 6
    lda object_size
    jsr set_width
    ldx object_kind
    ldy rows - FIRST_KIND, x
    lda #COIN_BLOCK
    jmp put
rows:
    .byte 3, 7
.endproc

; Stairs that are too long read on past their tables, as the editor expects.
.proc draw_stairs
    lda object_size
    jsr set_width
    lda first_column
    beq step
    store stair_step, STAIR_STEPS
step:
    dec stair_step
    ldx stair_step
    ldy stair_rows, x
    lda stair_heights, x
    tax
    inx
    lda #SQUARE_BLOCK
    jmp fill
.endproc

.proc draw_spring
    ldy object_row
    lda #SPRING_TOP
    jsr put
    lda #SPRING_BASE
    jsr put
    lda object_row
    jsr aim_at_column
    lda #ID_SPRING
    jmp spawn_enemy
.endproc
