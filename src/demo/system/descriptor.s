; descriptor.s: tells the editor where everything is. See docs/layout.md.
;
; The groups, and the order within each, are those of src/game/layout/pl-symbol.h. The
; symbols of the look follow them; each module lists its own, with look_symbol.

.include "plumb-bob.inc"

.importzp WORLD_CAPACITY, LEVEL_CAPACITY, AREA_CAPACITY, LOOP_CAPACITY, LACKING_COUNT

VERSION             = 2
END_OF_LIST         = $FF
CATALOGUE_PLUMB_BOB = 1
WARP_BYTES          = 12

.macro group first
    number .set first
.endmacro

; Symbols that this game does not have.
.macro absent count
    number .set number + count
.endmacro

.macro symbol address, size
    .byte number
    .word address
    .ifblank size
        .word 0
    .else
        .word size
    .endif
    number .set number + 1
.endmacro

.segment "DESCRIPTOR"
    .byte "PLUMBLINE", 0, VERSION

group $00                       ; the builder's tables
    symbol back_scenery_offsets
    symbol back_scenery_columns
    symbol back_scenery_metatiles
    symbol fore_scenery_offsets
    symbol fore_scenery_columns
    symbol floor_metatiles
    symbol floor_bits
    symbol pulley_metatiles
    symbol castle_metatiles
    symbol side_pipe_shaft
    symbol side_pipe_top
    symbol side_pipe_bottom
    symbol pipe_metatiles
    symbol coin_metatiles
    symbol bridge_end_rows
    symbol bridge_end_metatiles
    symbol solid_metatiles
    symbol brick_metatiles
    symbol stair_heights
    symbol stair_rows
    symbol hole_metatiles
    symbol item_block_metatiles

group $20                       ; worlds and areas
    symbol world_offsets, WORLD_CAPACITY
    symbol level_table, LEVEL_CAPACITY
    symbol enemy_type_bases
    symbol enemy_low, AREA_CAPACITY
    symbol enemy_high, AREA_CAPACITY
    symbol object_type_bases
    symbol object_low, AREA_CAPACITY
    symbol object_high, AREA_CAPACITY
    symbol loop_worlds, LOOP_CAPACITY
    symbol loop_pages, LOOP_CAPACITY
    symbol loop_heights, LOOP_CAPACITY
    symbol loop_offsets, LOOP_CAPACITY
    symbol warp_destinations, WARP_BYTES
    symbol halfway_pages, 2 * WORLD_CAPACITY
    symbol coin_quotas, WORLD_CAPACITY
    symbol streams_start, pool_end - streams_start
    symbol last_world

group $40                       ; art
    symbol metatile_groups_low
    symbol metatile_groups_high
    symbol packets_low
    symbol packets_high
    symbol type_packets
    symbol mode_packets
    symbol backdrop_colours
    symbol player_colours
    symbol colour_cycle
    symbol cycle_palettes
    symbol collision_minimum
    symbol pictures_low
    symbol pictures_high
    absent 3                    ; frames to be put together
    symbol lacking_ids, LACKING_COUNT

group $60                       ; the column builder
    symbol read_header
    symbol compose_column
    symbol object_stream
    symbol enemy_stream
    symbol column_buffer
    symbol build_page
    symbol build_x
    symbol stream_pos
    symbol record_page
    symbol page_counted
    symbol slot_turn
    symbol slot_offset
    symbol slot_left
    symbol floor_pattern
    symbol background
    symbol foreground
    symbol colour_mode
    symbol cloud_style
    symbol area_type
    symbol area_index
    absent 1                    ; the grids' column
    symbol even_grid
    symbol odd_grid
    symbol scroll_lock
    symbol loop_armed
    absent 1                    ; the builder's task
    symbol start_area
    symbol attribute_copy

group $80                       ; starting play
    symbol mode
    symbol task
    symbol world
    symbol level
    symbol area_number
    symbol area_pointer
    symbol entry_mode
    symbol start_page
    symbol entry_page
    symbol player_small
    symbol player_power
    symbol second_quest
    symbol hidden_life
    symbol load_timer
    symbol timer_digits
    symbol skip_card
    symbol screen_off
    symbol split_on
    symbol star_timer
    absent 1                    ; a push for the camera
    symbol loop_checks

group $A0                       ; following play
    symbol player_page
    symbol player_x
    symbol player_y_high
    symbol player_y
    symbol player_motion
    symbol player_state
    symbol screen_page
    symbol screen_x
    symbol body_active, ENEMY_SLOTS + 1
    symbol body_id
    symbol body_page
    symbol body_x
    symbol body_y
    symbol enemy_position
    symbol enemy_record_page
    symbol enemy_page_counted
    symbol player_speed_x
    symbol player_speed_y

group $C0                       ; plain numbers
    symbol CATALOGUE_PLUMB_BOB
    symbol SLOTS - 1

    .byte END_OF_LIST

.segment "LOOK_END"
    .byte END_OF_LIST, END_OF_LIST
