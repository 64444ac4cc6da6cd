; pipes.s: upright pipes, and those that are entered from the side.

.include "plumb-bob.inc"

.export draw_pipe, draw_water_pipe, draw_exit_pipe, draw_intro_pipe

ENTERABLE       = %1000
PIPE_HEIGHT     = %0111
PLAIN_PIPE      = 4             ; offsets into pipe_metatiles
SHAFT           = 2
PIPE_WIDTH      = 2
SIDE_PIPE_WIDTH = 4
INTRO_SIZE      = 10
INTRO_TOP_ROW   = 7

.code

.proc draw_pipe
    lda #PIPE_WIDTH - 1
    jsr set_width
    lda object_size
    and #ENTERABLE
    bne chosen
    txa
    ora #PLAIN_PIPE
    tax
chosen:
    ldy object_row
    lda pipe_metatiles, x
    jsr put
    lda pipe_metatiles + SHAFT, x
    pha
    lda object_size
    and #PIPE_HEIGHT
    tax
    pla
    jsr fill
.endproc
    ; falls through

; Every pipe has one, except in the game's first level. The editor can take that branch away.
.proc add_dweller
    lda first_column
    beq done
    lda world
    ora area_number
first_level:
    beq done
    look_symbol $209, first_level
    lda object_row
    jsr aim_at_column
    lda spawn_x
    ora #CELL / 2
    sta spawn_x
    lda #ID_DWELLER
    jmp spawn_enemy
done:
    rts
.endproc

.proc draw_water_pipe
    ldy object_row
    lda #WATER_PIPE_TOP
    jsr put
    lda #WATER_PIPE_MOUTH
    jmp put
.endproc

.proc draw_exit_pipe
    lda #SIDE_PIPE_WIDTH - 1
    jsr set_width
    ldy object_size
    dey                         ; the row of the side pipe's top
    cpx #PIPE_WIDTH
    bcs side

    lda side_pipe_shaft, x
    ldx object_size
    dex
    ldy #0
    jsr fill
side:
    tya
    bmi done
    ldx object_left
    lda side_pipe_top, x
    jsr put
    lda side_pipe_bottom, x
    jmp put
done:
    rts
.endproc

; An exit pipe whose shaft is cut off and capped.
.proc draw_intro_pipe
    store object_size, INTRO_SIZE
    jsr draw_exit_pipe
    cpx #PIPE_WIDTH
    bcs done
    ldy #0
    lda #AIR
clear:
    jsr put
    cpy #INTRO_TOP_ROW
    bne clear
    lda pipe_metatiles, x
    jmp put
done:
    rts
.endproc
