; macros.inc: idioms that the 6502 has no instruction for.

; Stores a constant, which may be negative. Changes A.
.macro store target, value
    lda #<(value)
    sta target
.endmacro

; Changes A.
.macro point pointer, address
    store pointer, address
    store pointer + 1, >(address)
.endmacro

.macro add operand
    clc
    adc operand
.endmacro

.macro subtract operand
    sec
    sbc operand
.endmacro

.macro negate
    eor #$FF
    add #1
.endmacro

.macro shift_left bits
    .repeat bits
        asl
    .endrepeat
.endmacro

.macro shift_right bits
    .repeat bits
        lsr
    .endrepeat
.endmacro

; Jumps to entry A of a table of addresses. Changes Y.
.macro dispatch table
    asl
    tay
    lda table, y
    sta vector
    lda table + 1, y
    sta vector + 1
    jmp (vector)
.endmacro

; Counts a timer down to 0 and leaves it there. Changes A.
.macro run_down timer
    .local stopped
    lda timer
    beq stopped
    dec timer
stopped:
.endmacro

; Gives the body in X a new behaviour, from the next frame on. Changes A.
.macro become behaviour
    store {body_behaviour_low, x}, behaviour
    store {body_behaviour_high, x}, >(behaviour)
.endmacro

; Adds a symbol of the look to the descriptor. See src/game/layout/pl-symbol.h.
.macro look_symbol number, address, size
    .pushseg
    .segment "LOOK"
    .word number, address
    .ifblank size
        .word 0
    .else
        .word size
    .endif
    .popseg
.endmacro
