; goals.s: what ends a level: flagpole and castle, or bridge and axe.

.include "plumb-bob.inc"

.export draw_flagpole, draw_castle, draw_axe, draw_bridge_end, draw_castle_bridge

POLE_HEIGHT  = 9
FLAG_ROW     = 1
CASTLE_WIDTH = 5
DOOR_ROW     = 10               ; a castle's last
BRIDGE_WIDTH = 13

; Columns of a castle, by object_left
PAST_DOOR      = 1
DOOR           = 2
PAST_SIDE_DOOR = 3

.code

.proc draw_flagpole
    ldy #0
    lda #POLE_BALL
    jsr put
    lda #POLE
    ldx #POLE_HEIGHT
    jsr fill
    lda #SQUARE_BLOCK
    jsr put
    lda #FLAG_ROW
    jsr aim_at_column
    ldx #ITEM
    lda #ID_FLAG
    jmp spawn
.endproc

.proc draw_castle
    lda #CASTLE_WIDTH - 1
    jsr set_width
    ldy object_size
    cpy #DOOR_ROW + 1
    bcs done
next:
    lda castle_metatiles, x
    jsr put
    txa
    add #CASTLE_WIDTH
    tax
    cpy #DOOR_ROW + 1
    bne next
    lda build_page
    bne make_goal
done:
    rts
.endproc

; A castle past the first page ends the level: a brick behind its door stops the hero.
.proc make_goal
    lda object_left
    cmp #DOOR
    beq door
    cmp #PAST_DOOR
    beq stop
    cmp #PAST_SIDE_DOOR
    bne done
    lda object_size
    bne done
stop:
    store column_buffer + DOOR_ROW, DULL_BRICK
done:
    rts
door:
    sta castle_seen
    rts
.endproc

.proc draw_axe
    jsr load_boss_colours
    jmp draw_bridge_end
.endproc

.proc draw_castle_bridge
    lda #BRIDGE_WIDTH - 1
    jsr set_width
.endproc
    ; falls through

.proc draw_bridge_end
    FIRST_ID = 2
    ldx object_size
    ldy bridge_end_rows - FIRST_ID, x
    lda bridge_end_metatiles - FIRST_ID, x
    jmp fill_one
.endproc
