; objects.s: which routine draws which record.
;
; A routine draws one column of its object into column_buffer. It finds the record in object_row,
; object_kind and object_size. Records that would crash the format's own game draw nothing.

.include "plumb-bob.inc"

.export draw_object

COMMAND_ID      = %00111111
FOREGROUND_BIT  = %01000000
ACCIDENT_RECORD = $44           ; what command 12 amounts to

.rodata

; Rows 0-11, by kind
placed_objects:
    .addr small_object, draw_ledge, draw_brick_row, draw_solid_row
    .addr draw_coin_row, draw_brick_column, draw_solid_column, draw_pipe

; Kind 0 of those, by size
small_objects:
    .addr draw_item_block, draw_item_block, draw_item_block, draw_hidden_life
    .addr draw_item_brick, draw_item_brick, draw_item_brick, draw_item_brick
    .addr draw_item_brick, draw_water_pipe, draw_used_block, draw_spring
    .addr draw_intro_pipe, draw_flagpole, draw_bridge_end, draw_bridge_end

; Row 12, by kind
wide_objects:
    .addr draw_hole, draw_pulley, draw_bridge, draw_bridge
    .addr draw_bridge, draw_pit, draw_coin_blocks, draw_coin_blocks

; Row 13, by id. Loops act earlier, in slots.s.
commands:
    .addr draw_intro_pipe, draw_flagpole, draw_axe, draw_bridge_end
    .addr draw_castle_bridge, warp_command, toggle_scroll_lock, toggle_scroll_lock
    .addr frenzy_command, frenzy_command, frenzy_command, nothing
    .addr accident
COMMAND_COUNT = (* - commands) / 2

; Row 15, by kind
tall_objects:
    .addr draw_rope, draw_balance_rope, draw_castle, draw_stairs
    .addr draw_exit_pipe, draw_flag_balls, nothing, nothing

.code

; A is the record's second byte.
.proc draw_object
    ldx object_row
    cpx #ROW_WIDE
    beq wide
    bcc placed
    cpx #ROW_ATTRIBUTES
    beq change_attributes
    bcc command
    lda object_kind
    dispatch tall_objects
placed:
    lda object_kind
    dispatch placed_objects
wide:
    lda object_kind
    dispatch wide_objects
command:
    and #COMMAND_ID
    cmp #COMMAND_COUNT
    bcs nothing
    dispatch commands
.endproc

.proc nothing
    rts
.endproc

.proc accident
    lda #ACCIDENT_RECORD
.endproc
    ; falls through

.proc change_attributes
    tax
    and #FOREGROUND_BIT
    beq floor
    txa
    jmp set_foreground
floor:
    txa
    jmp set_floor_and_background
.endproc

.proc small_object
    lda object_size
    dispatch small_objects
.endproc

.proc warp_command
    jsr open_warp_zone
.endproc
    ; falls through

.proc toggle_scroll_lock
    lda scroll_lock
    eor #1
    sta scroll_lock
    rts
.endproc

.proc frenzy_command
    FIRST_ID = 8
    ldx object_size
    lda frenzy_ids - FIRST_ID, x
    jmp set_frenzy
.endproc
