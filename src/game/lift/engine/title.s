; title.s: sends the title's list of packets from its bank straight to the PPU. The picture is off.

.include "module.inc"

import_byte stream, OBJECT_STREAM       ; borrowed
import_byte window_register, WINDOW_REGISTER
import_byte usual_bank, USUAL_BANK
import_byte title_bank, TITLE_BANK
import title_list, TITLE_LIST

export send_title, SEND_TITLE
export send_demo_title, SEND_DEMO_TITLE

PPU_CONTROL = $2000
PPU_ADDRESS = $2006
PPU_DATA    = $2007

CONTROL_USUAL     = %00010000
CONTROL_DOWNWARDS = %00000100
CONTROL_NMI       = %10000000
COUNT_BITS        = %00111111

.code

; The demo's NMI is on while it works, and may need the bank that is switched out.
.proc send_demo_title
    lda #CONTROL_USUAL
    sta PPU_CONTROL
    jsr send_title
    lda #CONTROL_USUAL | CONTROL_NMI
    sta PPU_CONTROL
    rts
.endproc

.proc send_title
    lda stream
    pha
    lda stream + 1
    pha
    copy_word start, stream
    lda #title_bank
    jsr show
    ldy #0
next:
    jsr read_byte
    tax
    beq done
    jsr send_packet
    beq next                    ; always
done:
    sta PPU_ADDRESS             ; away from the palettes, which would colour the screen
    sta PPU_ADDRESS
    pla
    sta stream + 1
    pla
    sta stream
    lda #usual_bank
show:
    ldx #window_register
    stx BANK_SELECT
    sta BANK_DATA
    rts
start:
    .addr title_list
.endproc

; Sends the packet whose first byte is A. Sets the zero flag.
.proc send_packet
    sta PPU_ADDRESS
    jsr read_byte
    sta PPU_ADDRESS
    jsr read_byte
    ldx #CONTROL_USUAL
    asl
    bcc aimed
    ldx #CONTROL_USUAL | CONTROL_DOWNWARDS
aimed:
    stx PPU_CONTROL
    cmp #%10000000              ; the carry says that one byte is repeated
    and #COUNT_BITS << 1
    php
    lsr
    tax
    plp
next:
    jsr read_byte
again:
    sta PPU_DATA
    dex
    beq done
    bcs again
    bcc next                    ; always
done:
    rts
.endproc

; Keeps the carry and X.
.proc read_byte
    lda (stream), y
    iny
    bne done
    inc stream + 1
done:
    rts
.endproc
