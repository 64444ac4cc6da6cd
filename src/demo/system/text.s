; text.s: messages, typed into the background a character a frame.
;
; A message is a list of packets, as the editor knows them: an address in the first nametable, high
; byte first, a count, and the characters. With REPEATS in the count, one character stands for all.
; The list ends with a high byte that is 0 or $FF. Its places are those on the screen, wherever that
; has scrolled to.

.include "plumb-bob.inc"

.export start_message, start_messages, type_message, print_message, put_tile, number_character

LETTERS    = 26
COUNT_BITS = %00111111

.zeropage
message: .res 2

.segment "AREA"
position:    .res 1
left_edge:   .res 1             ; the screen's, as a pen column
line_column: .res 1
line_row:    .res 1
control:     .res 1             ; of the packet
following:   .res 1             ; the offset in `messages` of the one that comes next, or 0
last:        .res 1             ; that of the one with which to stop

.code

; Types the entries of `messages` from offset A to offset Y, one after another. Keeps X.
.proc start_messages
    sty last
    tay
.endproc
    ; falls through

; Starts the one at offset Y.
.proc start_listed
    tya
    pha
    lda messages, y
    pha
    lda messages + 1, y
    tay
    pla
    jsr start_message
    pla
    cmp last
    beq done
    adc #2                      ; the carry is clear
    sta following
done:
    rts
.endproc

; Starts the message at address A, Y, on the screen as it is now, with no values in it. Keeps X.
.proc start_message
    sta message
    sty message + 1
    lda screen_page
    lsr
    lda screen_x
    ror
    shift_right 2
    sta left_edge
    ldy #0
    sty following
    .repeat ::MESSAGE_VALUES, i
        sty message_places + i
    .endrepeat
.endproc
    ; falls through

; Starts the packet at offset Y. Keeps X.
.proc start_packet
    store typing, 0
    lda (message), y
    beq done
    bmi done
    sta line_row
    iny
    lda (message), y
    .repeat 3
        asl
        rol line_row
    .endrepeat
    shift_right 3
    add left_edge
    sta line_column
    lda line_row
    and #%00011111
    sta line_row
    iny
    lda (message), y
    sta control
    and #COUNT_BITS
    sta typing
    iny
    sty position
done:
    rts
.endproc

.proc type_message
    lda typing
    beq go_on
    ldy line_column
    sty pen_column
    inc line_column
    ldy line_row
    sty pen_row
    jsr find_character
    ldx #TEXT_PALETTE
    jsr put_tile

    dec typing
    beq ended
    bit control
    bvs start_packet::done
    inc position
    rts
ended:
    ldy position
    iny
    jsr start_packet
.endproc
    ; falls through

; If a message has ended, goes on to the next that says anything.
.proc go_on
    lda typing
    bne done
    ldy following
    beq done
    jsr start_listed
    jmp go_on
done:
    rts
.endproc

; Writes all of the message that was just started, unscrolled and with no values or palettes. The
; screen must be off.
.proc print_message
    ldy #0
    sty typing
packet:
    lda (message), y
    beq done
    bmi done
    sta PPU_ADDRESS
    iny
    lda (message), y
    sta PPU_ADDRESS
    iny
    lda (message), y
    sta control
    and #COUNT_BITS
    tax
advance:
    iny
again:
    lda (message), y
    sta PPU_DATA
    dex
    beq ended
    bit control
    bvs again
    bvc advance                 ; always
ended:
    iny
    bne packet                  ; always
done:
    rts
.endproc

; Returns the character at `position`, or the value that has its place.
.proc find_character
    ldx #MESSAGE_VALUES - 1
next:
    lda message_places, x
    cmp position
    bne skip
    lda message_values, x
    rts
skip:
    dex
    bpl next
    ldy position
    lda (message), y
    rts
.endproc

; Writes tile A at the pen, in palette X. Keeps X.
.proc put_tile
    pha
    txa
    jsr tint_pen
    lda #1
    jsr begin_tiles
    pla
    jmp queue_byte
.endproc

; Returns the character for the number in A: a digit, a letter, or past Z a space. Keeps X and Y.
.proc number_character
    cmp #10
    bcs letter
    ora #'0'
    rts
letter:
    cmp #10 + LETTERS
    bcs blank
    adc #'A' - 10
    rts
blank:
    lda #' '
    rts
.endproc
