; text.s: messages, typed into the background a character a frame.
;
; A message is lines, then END_OF_MESSAGE. A line is its column on the screen, its row, its
; characters, then END_OF_LINE. VALUE_1 to VALUE_3 stand for the characters in message_values.

.include "plumb-bob.inc"

.export start_message, type_message, put_tile, number_character

LETTERS = 26

.zeropage
message: .res 2

.segment "AREA"
typing:      .res 1
position:    .res 1
left_edge:   .res 1             ; the screen's, as a pen column
line_column: .res 1
line_row:    .res 1

.code

; Starts the message at address A, Y, on the screen as it is now. Keeps X.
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
.endproc
    ; falls through

; Starts the line at offset Y.
.proc start_line
    store typing, 0
    lda (message), y
    cmp #END_OF_MESSAGE
    beq done
    add left_edge
    sta line_column
    iny
    lda (message), y
    sta line_row
    iny
    sty position
    inc typing
done:
    rts
.endproc

.proc type_message
    lda typing
    beq start_line::done
    ldy position
    lda (message), y
    iny
    tax
    beq start_line
    sty position
    cmp #' '
    bcs character
    lda message_values - VALUE_1, x
character:
    ldy line_column
    sty pen_column
    inc line_column
    ldy line_row
    sty pen_row
    ldx #TEXT_PALETTE
.endproc
    ; falls through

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
