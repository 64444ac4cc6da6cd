; video.s: writing to the nametables.
;
; The PPU can be written only in the vertical blank, so writes wait in a ring of packets: address
; high, address low, count, bytes. What does not fit in one blank is sent in the next.

.include "plumb-bob.inc"

.export begin_tiles, queue_byte, tint_pen, send_queue, flush_queue, drop_queue, clear_nametables

BYTES_PER_BLANK = 24            ; no packet is started after this many

.segment "PAGES"
ring: .res 256

.zeropage
ring_head: .res 1
ring_tail: .res 1
tint:      .res 1

.rodata
; The bits of an attribute byte for its top left, top right, bottom left and bottom right cell
quadrant_masks: .byte %00000011, %00001100, %00110000, %11000000
palette_fills:  .byte %00000000, %01010101, %10101010, %11111111

.code

; Starts a packet of A tiles at the pen. Keeps X.
.proc begin_tiles
    pha
    lda pen_row
    shift_right 3
    jsr queue_address_high
    lda pen_row
    shift_left 5
    sta scratch
    lda pen_column
    and #NAMETABLE_COLUMNS - 1
    ora scratch
    jsr queue_byte
    pla
.endproc
    ; falls through

; Adds A to the queue. Keeps X.
.proc queue_byte
    ldy ring_head
    sta ring, y
    inc ring_head
    rts
.endproc

; Queues the high byte of an address in page A, 0-3, of the pen's nametable.
.proc queue_address_high
    sta scratch
    lda pen_column
    and #NAMETABLE_COLUMNS
    shift_right 3
    ora scratch
    ora #>NAMETABLES
    jmp queue_byte
.endproc

; Gives background palette A to the cell under the pen. Keeps X.
.proc tint_pen
    tay
    lda palette_fills, y
    sta tint
    txa
    pha
    jsr find_attribute
    lda attribute_copy, x
    eor tint
    and quadrant_masks, y
    beq done
    eor attribute_copy, x
    sta attribute_copy, x

    lda #>(ATTRIBUTES - NAMETABLES)
    jsr queue_address_high
    txa
    ora #<ATTRIBUTES
    jsr queue_byte
    lda #1
    jsr queue_byte
    lda attribute_copy, x
    jsr queue_byte
done:
    pla
    tax
    rts
.endproc

; Returns the pen's index into attribute_copy in X, and its quadrant in Y.
.proc find_attribute
    lda pen_column
    and #NAMETABLE_COLUMNS - 1
    shift_right 2
    sta scratch
    lda pen_column
    and #NAMETABLE_COLUMNS
    ora pen_row
    and #%00111100
    asl
    ora scratch
    tax

    lda pen_column
    lsr
    and #1
    sta scratch
    lda pen_row
    and #2
    ora scratch
    tay
    rts
.endproc

; Sends as many packets as a vertical blank has time for.
.proc send_queue
    store PPU_CONTROL, CONTROL_USUAL
    ldx ring_tail
packet:
    cpx ring_head
    beq done
    lda ring, x
    sta PPU_ADDRESS
    inx
    lda ring, x
    sta PPU_ADDRESS
    inx
    ldy ring, x
    inx
next:
    lda ring, x
    sta PPU_DATA
    inx
    dey
    bne next
    txa
    subtract ring_tail
    cmp #BYTES_PER_BLANK
    bcc packet
done:
    stx ring_tail
    rts
.endproc

; Sends every packet. The screen must be off.
.proc flush_queue
    jsr send_queue
    cpx ring_head
    bne flush_queue
    rts
.endproc

.proc drop_queue
    lda ring_head
    sta ring_tail
    rts
.endproc

; Fills both nametables with spaces in palette 0. The screen must be off.
.proc clear_nametables
    store PPU_ADDRESS, >NAMETABLES
    store PPU_ADDRESS, NAMETABLES
    ldx #2 * ATTRIBUTE_BYTES
    lda #0
forget:
    sta attribute_copy - 1, x
    dex
    bne forget
    jsr clear_nametable
.endproc
    ; falls through, for the second

.proc clear_nametable
    lda #' '
    ldx #(ATTRIBUTES - NAMETABLES) / 8
    jsr write_eights
    lda #0
    ldx #ATTRIBUTE_BYTES / 8
write_eights:
    .repeat 8
        sta PPU_DATA
    .endrepeat
    dex
    bne write_eights
    rts
.endproc
