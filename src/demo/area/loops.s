; loops.s: mazes, which send the hero back four pages unless he takes the right path.

.include "plumb-bob.inc"

.export check_loop, loop_checks := checks
.importzp LOOP_CAPACITY

LOOP_PAGES       = 4
TRIPLE_WORLD     = 6            ; where checks come in threes
CHECKS_IN_TRIPLE = 3

.segment "AREA"
checks:   .res 1
failures: .res 1

.code

.proc check_loop
    lda loop_armed
    beq done
    lda build_x
    bne done
    ldy #LOOP_CAPACITY - 1
next:
    lda loop_worlds, y
    cmp world
    bne skip
    lda loop_pages, y
    cmp build_page
    beq judge
skip:
    dey
    bpl next
done:
    rts
.endproc

; Y is the entry of the loop tables.
.proc judge
    store loop_armed, 0
    lda player_motion
    bne failed
    lda player_y
    cmp loop_heights, y
    beq judged
failed:
    inc failures
judged:
    lda world
    cmp #TRIPLE_WORLD
    bne verdict
    inc checks
    lda checks
    cmp #CHECKS_IN_TRIPLE
    bcc done
verdict:
    ldx failures
    store failures, 0
    sta checks
    txa
    bne go_back
done:
    rts
.endproc

.macro rewind page
    lda page
    subtract #LOOP_PAGES
    sta page
.endmacro

; What is on the screen stays, since the pages keep their parity.
.proc go_back
    lda loop_offsets, y
    sta stream_pos
    store page_counted, 0
    rewind screen_page
    rewind build_page
    rewind record_page
    ldx #BODIES - 1
next:
    rewind {body_page, x}
    dex
    bpl next
    jmp restart_enemies
.endproc
