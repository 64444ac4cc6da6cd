; lookup.s: from a world to an area, and from an area to its streams and header.
;
; No index is checked, on purpose: one that is too large reads the next table, which is how the
; format comes to have glitch worlds.

.include "plumb-bob.inc"

.export find_level_area, start_area, read_header, set_floor_and_background, set_foreground

INDEX_BITS = %00011111

.code

; Sets area_pointer from world and area_number.
.proc find_level_area
    ldy world
    lda world_offsets, y
    add area_number
    tay
    lda level_table, y
    sta area_pointer
    rts
.endproc

; Readies the builder for the first column of the area that area_pointer names.
.proc start_area
    lda area_pointer
    and #INDEX_BITS
    sta area_index
    lda area_pointer
    shift_right 5
    and #%11
    sta area_type
    tax

    lda enemy_type_bases, x
    add area_index
    tay
    lda enemy_low, y
    sta enemy_stream
    lda enemy_high, y
    sta enemy_stream + 1

    lda object_type_bases, x
    add area_index
    tay
    lda object_low, y
    sta object_stream
    lda object_high, y
    sta object_stream + 1
.endproc
    ; falls through

; The same for the stream at object_stream, under area_type.
.proc read_header
    store colour_mode, 0
    sta cloud_style
    tay
    lda (object_stream), y
    jsr set_foreground
    lda (object_stream), y
    shift_right 3
    tax
    and #%111
    sta area_entrance
    txa
    shift_right 3
    sta area_timer

    iny
    lda (object_stream), y
    jsr set_floor_and_background
    shift_right 2
    cmp #STYLE_CLOUD
    bne style
    inc cloud_style
    lda #STYLE_TREES
style:
    sta area_style
.endproc
    ; falls through

.proc rewind_builder
    lda object_stream
    add #HEADER_BYTES
    sta object_stream
    bcc rewind
    inc object_stream + 1
rewind:
    lda #0
    sta build_page
    sta build_x
    sta stream_pos
    sta record_page
    sta page_counted
    lda #NO_SLOT
    .repeat ::SLOTS, slot
        sta slot_left + slot
    .endrepeat
    rts
.endproc

; Takes both from bits 5-0 of A, and returns its high nibble. Keeps Y.
.proc set_floor_and_background
    tax
    and #%1111
    sta floor_pattern
    txa
    shift_right 4
    tax
    and #%11
    sta background
    txa
    rts
.endproc

; Takes the foreground, or else the colour mode, from bits 2-0 of A. Keeps Y.
.proc set_foreground
    and #%111
    cmp #FIRST_COLOUR_MODE
    bcc done
    sta colour_mode
    lda #0
done:
    sta foreground
    rts
.endproc
