; slots.s: reading the object stream through three slots.
;
; Each slot has one turn a column, in which it goes on with its object or reads one record. A
; record that gets no turn in its own column blocks the stream until the next page, and is then
; lost with all behind it. The editor warns of exactly that, so it must not be mended here.

.include "plumb-bob.inc"

.export run_slots, seek_page, set_width

COMMAND_BIT = %01000000         ; in row 13: not a page skip
SKIP_PAGE   = %00011111
LOOP_RECORD = COMMAND_BIT | 11

; A stream with no end could be read for ever. One with an end needs far fewer rounds than these.
MAX_PASSES = 255
MAX_SEEKS  = 128

.zeropage
first_byte:  .res 1
second_byte: .res 1
record_row:  .res 1
lost:        .res 1             ; in this turn
rounds:      .res 1

.code

.proc run_slots
    store rounds, MAX_PASSES
pass:
    ldx #SLOTS - 1
turn:
    stx slot_turn
    jsr take_turn
    ldx slot_turn
    lda slot_left, x
    bmi free
    dec slot_left, x
free:
    dex
    bpl turn
    lda lost
    beq done
    dec rounds
    bne pass
done:
    rts
.endproc

.proc take_turn
    store lost, 0
    sta first_column
    lda slot_left, x
    bpl draw_slot

    jsr look_at_record
    bcs done
    jsr obey_page_skip
    bcs done
    lda record_page
    cmp build_page
    bcc lose
    jsr notice_loop
    lda record_page
    cmp build_page
    bne done
    jsr is_page_skip
    beq done
    lda first_byte
    shift_right 4
    cmp build_x
    beq start_object
done:
    rts
lose:
    inc lost
    jmp next_record
.endproc

.proc start_object
    lda stream_pos
    sta slot_offset, x
    store {slot_left, x}, 0
    inc first_column
    jsr next_record
.endproc
    ; falls through

.proc draw_slot
    lda slot_left, x
    sta object_left
    ldy slot_offset, x
    jsr read_record
.endproc
    ; falls through

.proc draw_record
    lda record_row
    sta object_row
    lda second_byte
    and #%1111
    sta object_size
    lda second_byte
    shift_right 4
    and #%111
    sta object_kind
    lda second_byte
    jmp draw_object
.endproc

; For objects wider than a column: A is the width less 1. Returns object_left in X.
.proc set_width
    ldx first_column
    beq done
    ldx slot_turn
    sta slot_left, x
    sta object_left
done:
    ldx object_left
    rts
.endproc

; Reads the record at offset Y.
.proc read_record
    lda (object_stream), y
    sta first_byte
    and #%1111
    sta record_row
    iny
    lda (object_stream), y
    sta second_byte
    rts
.endproc

; Reads the next record without taking it. Sets the carry at the end of the stream. Keeps X.
.proc look_at_record
    ldy stream_pos
    jsr read_record
    lda first_byte
    cmp #END_OF_OBJECTS
    beq done

    bit second_byte
    bpl counted
    lda page_counted
    bne counted
    inc page_counted
    inc record_page
counted:
    clc
done:
    rts
.endproc

; A loop takes effect as soon as it is next, wherever it stands, unless it is lost. Keeps X.
.proc notice_loop
    lda record_row
    cmp #ROW_COMMAND
    bne done
    lda second_byte
    and #<~PAGE_FLAG
    cmp #LOOP_RECORD
    bne done
    inc loop_armed
done:
    rts
.endproc

; Sets the zero flag if it is.
.proc is_page_skip
    lda record_row
    cmp #ROW_COMMAND
    bne done
    lda second_byte
    and #COMMAND_BIT
done:
    rts
.endproc

; Takes the record and sets the carry if it is a page skip without the page flag. Keeps X.
.proc obey_page_skip
    jsr is_page_skip
    clc
    bne next_record_done
    lda second_byte
    bmi next_record_done
    and #SKIP_PAGE
    sta record_page
    sec
.endproc
    ; falls through

; Keeps the carry and X.
next_record:
    inc stream_pos
    inc stream_pos
    store page_counted, 0
next_record_done:
    rts

; Passes over the records before build_page, keeping only their attribute changes.
.proc seek_page
    store rounds, MAX_SEEKS
next:
    jsr look_at_record
    bcs done
    jsr obey_page_skip
    bcs taken
    lda record_page
    cmp build_page
    bcs done
    jsr next_record
    lda record_row
    cmp #ROW_ATTRIBUTES
    bne taken
    jsr draw_record
taken:
    dec rounds
    bne next
done:
    rts
.endproc
