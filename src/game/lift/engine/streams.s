; streams.s: loads an area's streams from their bank, and reads those that are wide.
;
; A stream that is not wide is copied to RAM, and the game reads it with its own code. Of a wide
; object stream the game sees one record at a time, in its last slot. A wide enemy stream is fed to
; it through a ring of 256 bytes, round which its cursor wraps by itself.
;
; level/build/pl-builder.c must build the same columns, and level/format/pl-annex.c writes what
; this reads.

.include "module.inc"

import_byte stream, OBJECT_STREAM       ; ours while the area's bank is open
import_byte enemy_stream, ENEMY_STREAM
import_byte window_register, WINDOW_REGISTER
import_byte usual_bank, USUAL_BANK
import_byte any_link_world, ANY_LINK_WORLD
import_byte pointer_bits, POINTER_BITS
import last_table, LAST_TABLE
import last_byte, LAST_BYTE
import object_copy, OBJECT_COPY
import enemy_copy, ENEMY_COPY
import area_banks, AREA_BANKS
import area_pointer, AREA_POINTER
import entry_page, ENTRY_PAGE
import world, WORLD
import screen_page, SCREEN_PAGE
import build_page, BUILD_PAGE
import build_x, BUILD_X
import column_buffer, COLUMN_BUFFER
import floor, FLOOR
import background, BACKGROUND
import foreground, FOREGROUND
import colour_mode, COLOUR_MODE
import loop_armed, LOOP_ARMED
import seeking, SEEKING
import game_position, STREAM_POSITION
import game_record_page, RECORD_PAGE
import slot_turn, SLOT_TURN
import slot_offsets, SLOT_OFFSETS
import slot_left, SLOT_LEFT
import slot_halves, SLOT_HALVES
import enemy_position, ENEMY_POSITION
import enemy_page, ENEMY_RECORD_PAGE
import enemy_page_counted, ENEMY_PAGE_COUNTED
import game_slots, GAME_SLOTS
import game_turn, GAME_TURN
import game_seek, GAME_SEEK
import game_go_back, GAME_GO_BACK

export load_streams, LOAD_STREAMS
export run_column, RUN_COLUMN
export seek, SEEK
export seek_enemies, SEEK_ENEMIES
export go_back, GO_BACK
export open_section, OPEN_SECTION
export close_bank, CLOSE_BANK
export opening_calls, OPENING_CALLS, OPENING_CALLS_SIZE
export flags, WIDE_FLAGS
export firsts, WIDE_RECORDS, SLOTS
export lefts, WIDE_LEFT, SLOTS
export turn, WIDE_TURN
export object_reader, OBJECT_READER, object_reader_end - object_reader
export enemy_reader, ENEMY_READER, enemy_reader_end - enemy_reader

SLOTS = 16                      ; as PL_WIDE_SLOTS
FREE  = $FF                     ; in `lefts`
TAKEN = $FE                     ; and before the first turn, which the game tells by the sign

BANK_BITS    = %00111111

HEADER_SIZE    = 2
RECORD_SIZE    = 2
LINK_SIZE      = 3
END_OF_OBJECTS = $FD
END_OF_ENEMIES = $FF
PAGE_FLAG      = %10000000
ROW_COMMAND    = 13
ROW_LINK       = 14
SKIP_PAGE      = %00011111
ENTRY_PAGE     = %00011111
LOOP_RECORD    = %01000000 | 11

SECTION_HEAD_SIZE  = 3
RUN_HEAD_SIZE      = 2
OBJECT_PAGE_SHIFT  = 3          ; the size of an entry of the index, as a power of two
ENEMY_PAGE_SHIFT   = 2
OPENING_CALLS_SIZE = 6 * 3

; How many enemy records are put in the ring, at about 75 cycles each
FIRST_FEED      = 24
FEED_PER_COLUMN = 12

OPCODE_RTS = $60

.bss
flags:         .res 1           ; bit 7: the objects are wide; bit 6: the enemies
bank:          .res 1
saved:         .res 2           ; the game's `stream`
objects:       .res 2           ; where the stream starts in the bank
sections_low:  .res SECTIONS
sections_high: .res SECTIONS    ; 0 for one that the area lacks

; The editor knows the first word of this, and all of the next.
object_reader:
next_record:   .res 2
record_page:   .res 1           ; of the record before it
next_run:      .res 2           ; of tiles
run_page:      .res 1
firsts:        .res SLOTS
seconds:       .res SLOTS
lefts:         .res SLOTS
halves:        .res SLOTS
object_reader_end:

enemy_reader:
enemies:       .res 2
next_enemy:    .res 2
ring_end:      .res 1           ; where the end marker stands
enemy_reader_end:

turn:          .res 1
first:         .res 1           ; the bytes that are being looked at,
second:        .res 1
page:          .res 1           ; and their page
count:         .res 1
offset:        .res 2

.code

; The bank of the area

; Keeps X and Y, as does the next.
.proc open_bank
    copy_word stream, saved
    lda #window_register
    sta BANK_SELECT
    lda bank
    sta BANK_DATA
    rts
.endproc

.proc close_bank
    copy_word saved, stream
    lda #window_register
    sta BANK_SELECT
    lda #usual_bank
    sta BANK_DATA
    rts
.endproc

; Opens the bank with OBJECT_STREAM at section X, or else sets the carry. Keeps X and Y.
.proc open_section
    sec
    lda sections_high, x
    beq done
    jsr open_bank
    jsr point_at_section
    clc
done:
    rts
.endproc

.proc point_at_section
    lda sections_low, x
    sta stream
    lda sections_high, x
    sta stream + 1
    rts
.endproc

; Moves `stream` on by Y + 1 bytes, or by A.
pass_byte:
    iny
    tya
.proc advance
    clc
    adc stream
    sta stream
    bcc done
    inc stream + 1
done:
    rts
.endproc

.proc advance_by_offset
    lda offset
    jsr advance
    lda offset + 1
    clc
    adc stream + 1
    sta stream + 1
    rts
.endproc

; Loading an area

; Called in the place of the game's last read of a stream's address, with the entry in Y and the
; other three bytes stored. Returns that byte, of the copy. Keeps X.
.proc load_streams
    lda last_table, y
    sta last_byte
    txa
    pha
    lda area_pointer
    and #pointer_bits
    tax
    lda area_banks, x
    and #BANK_BITS
    sta bank
    eor area_banks, x
    sta flags
    copy_word stream, objects
    copy_word enemy_stream, enemies

    lda #0
    ldx #SECTIONS - 1
forget:
    sta sections_high, x
    dex
    bpl forget

    jsr open_bank
    jsr copy_streams
    bit flags
    bpl objects_ready
    jsr open_objects
objects_ready:
    bit flags
    bvc enemies_ready
    jsr open_enemies
enemies_ready:
    jsr close_bank

    copy_word copies, stream
    copy_word copies + 2, enemy_stream
    jsr opening_calls
    pla
    tax
    lda last_byte
    rts

copies:
    .addr object_copy, enemy_copy
.endproc

; Other modules have calls written here.
opening_calls:
    .res OPENING_CALLS_SIZE + 1, OPCODE_RTS

; All that the game's 8-bit cursors can reach, so that a stream with no end reads the same.
.proc copy_streams
    ldy #0
next:
    lda (stream), y
    sta object_copy, y
    lda (enemy_stream), y
    sta enemy_copy, y
    iny
    bne next
    inc stream + 1
last_record:
    lda (stream), y
    sta object_copy + $100, y
    iny
    cpy #HEADER_SIZE
    bne last_record
    rts
.endproc

.proc open_objects
    copy_word objects, stream
    ldy #HEADER_SIZE
next:
    lda (stream), y
    cmp #END_OF_OBJECTS
    beq found
    iny
    iny
    bne next
    inc stream + 1
    bne next
found:
    jsr list_sections

    lda #FREE
    ldx #SLOTS - 1
free:
    sta lefts, x
    dex
    bpl free
    lda #0
    jmp turn_objects
.endproc

.proc open_enemies
    copy_word enemies, stream
    ldy #0
next:
    lda (stream), y
    cmp #END_OF_ENEMIES
    beq found
    and #LOW_NIBBLE
    cmp #ROW_LINK
    beq link
    lda #RECORD_SIZE
    bne pass                    ; always
link:
    lda #LINK_SIZE
pass:
    jsr advance
    jmp next
found:
    jsr list_sections
    lda #0
    jmp turn_enemies
.endproc

; Y is at the end marker.
.proc list_sections
    jsr pass_byte
next:
    ldy #0
    lda (stream), y
    bmi done
    tax
    iny
    lda (stream), y
    sta offset
    iny
    lda (stream), y
    sta offset + 1
    .assert SECTION_HEAD_SIZE = 3, error
    jsr pass_byte
    cpx #SECTIONS
    bcs pass
    lda stream
    sta sections_low, x
    lda stream + 1
    sta sections_high, x
pass:
    jsr advance_by_offset
    jmp next
done:
    rts
.endproc

; Going to a page

; Points `stream` at the entry for page A in the index X, whose entries have 2^Y bytes. Y is then 0.
.proc find_page
    sta offset
    sty count
    jsr point_at_section
    ldy #0
    sty offset + 1
    lda (stream), y
    cmp offset
    bcs double
    sta offset
double:
    asl offset
    rol offset + 1
    dec count
    bne double
    lda #1
    jsr advance
    jmp advance_by_offset
.endproc

; Takes an offset from `start` at Y, and returns the page that follows it.
.macro read_cursor start, cursor
    lda (stream), y
    clc
    adc start
    sta cursor
    iny
    lda (stream), y
    adc start + 1
    sta cursor + 1
    iny
    lda (stream), y
    iny
.endmacro

; To page A. Leaves Y at the scenery with which that page begins.
.proc turn_objects
    ldx #SECTION_OBJECT_PAGES
    ldy #OBJECT_PAGE_SHIFT
    jsr find_page
    read_cursor objects, next_record
    sta record_page
    read_cursor objects, next_run
    sta run_page
    rts
.endproc

; To page A.
.proc turn_enemies
    sta page
    ldx #SECTION_ENEMY_PAGES
    ldy #ENEMY_PAGE_SHIFT
    jsr find_page
    sty enemy_position
    sty enemy_page_counted
    sty ring_end
    read_cursor enemies, next_enemy
    sta enemy_page
    jsr obey_passed_links
    lda #FIRST_FEED
    jmp feed_enemies
.endproc

.proc obey_passed_links
    ldx #SECTION_PASSED_LINKS
    jsr point_at_section
    beq done
next:
    ldy #0
    lda (stream), y
    cmp page
    bcs done
    iny
    lda (stream), y
    tax
    iny
    lda world
    cmp #any_link_world
    beq obey
    lda (stream), y
    shift_right 5
    cmp world
    bne pass
obey:
    stx area_pointer
    lda (stream), y
    and #ENTRY_PAGE
    sta entry_page
pass:
    jsr pass_byte
    jmp next
done:
    rts
.endproc

; The game takes no enemy that is left of the screen's right edge, so a wide stream goes on there.
.proc seek_enemies
    bit flags
    bvc done
    jsr open_bank
    ldx screen_page
    inx
    txa
    jsr turn_enemies
    jmp close_bank
done:
    rts
.endproc

.macro read_nibbles high, low
    lda (stream), y
    and #LOW_NIBBLE
    sta low
    lda (stream), y
    shift_right 4
    sta high
    iny
.endmacro

; In the place of GAME_SEEK.
.proc seek
    jsr seek_enemies
    bit flags
    bmi wide
    jmp game_seek
wide:
    jsr open_bank
    lda build_page
    jsr turn_objects
    read_nibbles background, floor
    read_nibbles colour_mode, foreground
    lda #0
    sta seeking
    jmp close_bank
.endproc

; In the place of GAME_GO_BACK. The scenery and the objects under way go on. Keeps X.
.proc go_back
    txa
    pha
    jsr game_go_back
    jsr seek_enemies
    bit flags
    bpl done
    jsr open_bank
    lda build_page
    jsr turn_objects
    jsr close_bank
done:
    pla
    tax
    rts
.endproc

; Building a column

; In the place of GAME_SLOTS. An area with no wide stream pays 9 cycles for it.
.proc run_column
    lda flags
    bne wide
    jmp game_slots
wide:
    bmi wide_objects
    jsr game_slots
    jsr open_bank
    jmp feed
wide_objects:
    jsr open_bank
    jsr fill_slots
    jsr close_bank
    jsr run_slots
    jsr open_bank
    jsr draw_tiles
    bit flags
    bvc done
feed:
    lda #FEED_PER_COLUMN
    jsr feed_enemies
done:
    jmp close_bank
.endproc

; Compares the column of `first` and `page` with the one being built. Keeps X and Y.
.proc compare_column
    lda page
    cmp build_page
    bne done
    lda first
    shift_right 4
    cmp build_x
done:
    rts
.endproc

; Passes page skips and what is behind. Sets the zero flag if the next record is due. Keeps X.
.proc find_due_record
    ldy #0
    lda (stream), y
    cmp #END_OF_OBJECTS
    beq none
    sta first
    iny
    lda (stream), y
    sta second
    asl                         ; the page flag
    lda record_page
    adc #0
    sta page

    lda first
    and #LOW_NIBBLE
    cmp #ROW_COMMAND
    beq command
    jsr compare_column
    bcc pass
    rts

command:
    bit second
    bvc skip
    jsr compare_column
    bcc pass
    php
    ; A loop takes effect as soon as it is next, wherever it stands.
    lda second
    and #<~PAGE_FLAG
    cmp #LOOP_RECORD
    bne armed
    sta loop_armed
armed:
    plp
    rts

skip:
    bmi pass
    lda second
    and #SKIP_PAGE
    sta page
pass:
    jsr pass_record
    jmp find_due_record
none:
    iny
    rts
.endproc

.proc pass_record
    lda page
    sta record_page
    lda #RECORD_SIZE
    jmp advance
.endproc

.proc fill_slots
    copy_word next_record, stream
    ldx #SLOTS - 1
next:
    lda lefts, x
    bpl busy
    jsr find_due_record
    bne done
    lda first
    sta firsts, x
    lda second
    and #<~PAGE_FLAG
    sta seconds, x
    lda #TAKEN
    sta lefts, x
    jsr pass_record
busy:
    dex
    bpl next
lose:
    jsr find_due_record
    bne done
    jsr pass_record
    jmp lose
done:
    copy_word stream, next_record
    rts
.endproc

.proc run_slots
    lda build_page
    sta game_record_page
    ldx #SLOTS - 1
next:
    lda lefts, x
    cmp #FREE
    bne run
    dex
    bpl next
    rts

run:
    stx turn
    sta slot_left
    lda halves, x
    sta slot_halves
    lda firsts, x
    sta object_copy + HEADER_SIZE
    lda seconds, x
    sta object_copy + HEADER_SIZE + 1
    ldx #0
    stx slot_turn
    stx slot_offsets
    stx game_position
    ldy #0
    jsr game_turn

    ldx turn
    lda slot_halves
    sta halves, x
    ldy slot_left
    bpl count_down
    ldy #0
count_down:
    dey
    tya
    sta lefts, x
    dex
    bpl next
    rts
.endproc

.proc draw_tiles
    copy_word next_run, stream
next:
    ldy #0
    lda (stream), y
    cmp #END_OF_LIST
    beq done
    sta first
    iny
    lda (stream), y
    sta second
    shift_right 4
    clc
    adc run_page
    sta page
    jsr compare_column
    bcc pass
    bne done

    lda first
    and #LOW_NIBBLE
    tax
    lda second
    and #LOW_NIBBLE
    beq pass
    sta count
draw:
    iny
    lda (stream), y
    sta column_buffer, x
    inx
    dec count
    bne draw
pass:
    lda page
    sta run_page
    lda second
    and #LOW_NIBBLE
    clc
    adc #RUN_HEAD_SIZE
    jsr advance
    jmp next
done:
    copy_word stream, next_run
    rts
.endproc

; Adds up to A whole records to the ring. The game waits at the end marker that follows them.
.proc feed_enemies
    sta count
    copy_word next_enemy, stream
    ldx ring_end
next:
    txa
    eor #$FF
    clc
    adc enemy_position          ; the bytes between the marker and the game's cursor
    cmp #LINK_SIZE
    bcc done
    ldy #0
    lda (stream), y
    cmp #END_OF_ENEMIES
    beq done
    sta enemy_copy, x
    inx
    and #LOW_NIBBLE
    cmp #ROW_LINK
    bne last
    iny
    lda (stream), y
    sta enemy_copy, x
    inx
last:
    iny
    lda (stream), y
    sta enemy_copy, x
    inx
    jsr pass_byte
    dec count
    bne next
done:
    lda #END_OF_ENEMIES
    sta enemy_copy, x
    stx ring_end
    copy_word stream, next_enemy
    rts
.endproc
