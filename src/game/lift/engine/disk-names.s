; disk-names.s: puts the player's name into the ending's messages, which are in ROM on a cartridge.
;
; Each is sent from a copy. No area is read any more, so the room of the objects is free for that.

.include "module.inc"

import packets, PACKETS_LOW
import chosen_packets, CHOSEN_PACKETS
import copy, OBJECT_COPY
import chosen_player, CHOSEN_PLAYER
import names, TEXT_ENDING_NAMES
import last_letter, TEXT_ENDING_WIDTH_OPERAND
import thanks_operand, TEXT_ENDING_NAME_OPERAND
import cheer_operand, TEXT_CHEER_NAME_OPERAND

export say_name, SAY_NAME

SPARE_PACKETS = $19             ; those of the disk's errors
NAME_SIZE     = 5

list = $00

; In the place of the store of A into CHOSEN_PACKETS.
.proc say_name
    asl
    tax
    lda packets, x
    sta list
    lda packets + 1, x
    sta list + 1
    ldy #0
next:
    lda (list), y
    sta copy, y
    iny
    bne next

    lda thanks_operand
    ldx thanks_operand + 1
    jsr put_name
    lda cheer_operand
    ldx cheer_operand + 1
    jsr put_name
    copy_word place, packets + 2 * SPARE_PACKETS
    lda #SPARE_PACKETS
    sta chosen_packets
    rts

place:
    .addr copy
.endproc

; Writes the name where the game would have, at address X and A, if the copy has that place.
.proc put_name
    sec
    sbc list
    tay
    txa
    sbc list + 1
    bne done
    tya
    clc
    adc last_letter
    bcs done
    tay
    ldx #NAME_SIZE - 1
    lda chosen_player
    beq chosen
    ldx #2 * NAME_SIZE - 1
chosen:
    lda last_letter
next:
    pha
    lda names, x
    sta copy, y
    dex
    dey
    pla
    sec
    sbc #1
    bcs next
done:
    rts
.endproc
