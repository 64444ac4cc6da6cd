; plants.s: lets a pipe of a wide area say whether it has a plant.

.include "module.inc"

import_byte stream, OBJECT_STREAM
import flags, WIDE_FLAGS
import open_section, OPEN_SECTION
import close_bank, CLOSE_BANK
import build_page, BUILD_PAGE
import build_x, BUILD_X
import object_row, OBJECT_ROW
import enemy_active, ENEMY_ACTIVE
import operand, PLANT_OPERAND
import game_spawn, GAME_SPAWN

export test_plant, TEST_PLANT
export find_slot, FIND_PLANT_SLOT
export spawn_plant, SPAWN_PLANT

ENEMY_SLOTS = 5

.enum                                   ; as PlPlant
    PLANT_USUAL
    PLANT_NONE
    PLANT_ALWAYS
.endenum

.struct Plant
    page   .byte
    place  .byte
    choice .byte
.endstruct

LEAP = 16 * .sizeof(Plant)

.bss
place:  .res 1
choice: .res 1
left:   .res 2                          ; bytes of the list

.code

; In the place of the last ORA of the game's test for its first level, which gives 0 there.
.proc test_plant
    ora operand
    bne done
    jsr look_up
    and #PLANT_ALWAYS
done:
    rts
.endproc

; In the place of the game's search for a free slot. Returns one in X, or else sets the carry.
.proc find_slot
    ldx #$FF
next:
    inx
    cpx #ENEMY_SLOTS
    bcs done
    lda enemy_active, x
    bne next
    bit flags
    bpl done
    jsr look_up
    .assert PLANT_NONE = 1, error
    lsr
done:
    rts
.endproc

; In the place of GAME_SPAWN, for a game that has no such search.
.proc spawn_plant
    pha
    jsr look_up
    lsr
    pla
    bcs done
    jmp game_spawn
done:
    rts
.endproc

; Returns the choice of the pipe that is being built. Keeps X and Y.
.proc look_up
    lda #PLANT_USUAL
    bit flags
    bpl done
    sta choice
    txa
    pha
    tya
    pha
    ldx #SECTION_PLANTS
    jsr open_section
    bcs closed
    jsr leap_to_page
    jsr search
    jsr close_bank
closed:
    pla
    tay
    pla
    tax
    lda choice
done:
    rts
.endproc

; So that a long list costs little. Its size stands before it.
.proc leap_to_page
    dec stream + 1
    ldy #<-2
    lda (stream), y
    sta left
    iny
    lda (stream), y
    sta left + 1
    inc stream + 1
    ldy #LEAP
next:
    lda left
    sec
    sbc #LEAP
    sta left
    bcs look
    dec left + 1
    bmi done
look:
    lda (stream), y
    cmp build_page
    bcs done
    tya
    jsr advance
    jmp next
done:
    rts
.endproc

.proc search
    lda build_x
    .repeat 4
        asl
    .endrepeat
    ora object_row
    sta place
next:
    ldy #Plant::page
    lda (stream), y
    cmp build_page
    bcc pass
    bne done                            ; as at the end of the list
    iny
    lda (stream), y
    cmp place
    beq found
pass:
    lda #.sizeof(Plant)
    jsr advance
    jmp next
found:
    iny
    lda (stream), y
    sta choice
done:
    rts
.endproc

; Moves `stream` on by A.
.proc advance
    clc
    adc stream
    sta stream
    bcc done
    inc stream + 1
done:
    rts
.endproc
