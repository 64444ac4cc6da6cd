; cards.s: lets the first game keep the warp zone's text apart from the status bar and the cards,
; which then have all the 256 bytes that its offsets reach.

.include "module.inc"

import offsets, TEXT_OFFSET_PAIRS
import warp_base, TEXT_WARP_BASE
import buffer, TEXT_BUFFER
import game_copy_card, GAME_COPY_CARD
import game_end_card, GAME_END_CARD

export copy_card, COPY_CARD

WARP_ZONE = 8                   ; its first entry of `offsets`

.code

; Copies the list of entry Y to the buffer, and goes on with its size in Y.
.proc copy_card
    ldx offsets, y
    cpy #WARP_ZONE
    bcs warp_zone
    jmp game_copy_card
warp_zone:
    ldy #0
next:
    lda warp_base, x
    cmp #END_OF_LIST
    beq done
    sta buffer, y
    inx
    iny
    bne next
done:
    jmp game_end_card
.endproc
