; disk-split.s: has the MMC3 time the end of the status bar, in the place of the disk's timer.
;
; The mapper counts lines evenly only if the sprites' tiles are at $1000, so Expand exchanges the
; two tables. It counts none while the picture is off.

.include "module.inc"

import pending, SPLIT_PENDING
import mask_copy, MASK_COPY

export start_split, START_SPLIT
export reach_split, REACH_SPLIT
export await_split, AWAIT_SPLIT

PPU_MASK    = $2001
IRQ_PERIOD  = $C000
IRQ_RELOAD  = $C001
IRQ_DISABLE = $E000
IRQ_ENABLE  = $E001

LAST_STATUS_LINE = 31
SHOWS_PICTURE    = %00011000
TIMER_RAN_OUT    = %00000001

; In the place of the store that turns the picture on. The PPU's address has stopped changing by
; then, which the mapper would count too.
.proc start_split
    sta PPU_MASK
    lda pending
    beq done
    lda #LAST_STATUS_LINE
    sta IRQ_PERIOD
    sta IRQ_RELOAD
    sta IRQ_ENABLE
done:
    rts
.endproc

; In the place of the read of the disk's status. The game then scrolls at the end of that line.
.proc reach_split
    sta IRQ_DISABLE
    nop
    nop
    nop
    lda #TIMER_RAN_OUT
    rts
.endproc

; In the place of the game's wait. It gives up after 5,900 cycles, when the line is surely past.
.proc await_split
    ldx #0
next:
    lda pending
    beq done
    lda mask_copy
    and #SHOWS_PICTURE
    beq give_up
    nop
    nop
    dex
    bne next
give_up:
    lda #0
    sta pending
    sta IRQ_DISABLE
done:
    rts
.endproc
