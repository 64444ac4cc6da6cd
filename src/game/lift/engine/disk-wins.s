; disk-wins.s: keeps the count of wins in the battery's RAM, and draws the title's stars for it.

.include "module.inc"

import buttons, HELD_BUTTONS
import star_packets, STAR_PACKETS

export wins, WINS
export saved, SAVED_WINS, 3
export disk_wins, DISK_WINS
export star_rows, STAR_ROWS, ROWS * PACKET_SIZE
export recall_wins, RECALL_WINS
export save_wins, SAVE_WINS
export count_wins, COUNT_WINS

; Neither blank RAM nor any repeated byte passes for a count.
FIRST_CHECK  = $A5
SECOND_CHECK = $3C

ROWS         = 2
PACKET_SIZE  = 4
PACKET_COUNT = 2
REPEATS      = %01000000

B_BUTTON  = %01000000
MOST_WINS = $FF

left = $00

.bss
wins:  .res 1
saved: .res 3

.code

; In the place of the loading of the disk's last file.
.proc recall_wins
    lda saved
    eor #FIRST_CHECK
    cmp saved + 1
    bne blank
    eor #SECOND_CHECK
    cmp saved + 2
    bne blank
    lda saved
    jmp recalled
blank:
    lda disk_wins
recalled:
    sta wins
.endproc

; The title is in ROM, so its stars are sent with its cursor.
.proc list_stars
    sta left
    ldx #0
next:
    lda left
    cmp star_rows + PACKET_COUNT, x
    bcc counted
    lda star_rows + PACKET_COUNT, x
counted:
    tay
    beq done
    ora #REPEATS
    sta star_packets + PACKET_COUNT, x
    lda star_rows, x
    sta star_packets, x
    lda star_rows + 1, x
    sta star_packets + 1, x
    lda star_rows + PACKET_COUNT + 1, x
    sta star_packets + PACKET_COUNT + 1, x
count_off:
    dec left
    dey
    bne count_off
    .repeat ::PACKET_SIZE
        inx
    .endrepeat
    cpx #ROWS * PACKET_SIZE
    bne next
done:
    lda #0
    sta star_packets, x
    rts
.endproc

; In the place of the writing of that file. Returns no error in A.
.proc save_wins
    lda wins
    sta saved
    eor #FIRST_CHECK
    sta saved + 1
    eor #SECOND_CHECK
    sta saved + 2
    lda #0
    rts
.endproc

; In the place of the menu's read of the count. With B held, no wins are needed.
.proc count_wins
    lda buttons
    and #B_BUTTON
    bne spared
    lda wins
    rts
spared:
    lda #MOST_WINS
    rts
.endproc

; Expand fills these in.
disk_wins:
    .res 1
star_rows:
    .res ROWS * PACKET_SIZE
