; ram.inc: the variables that modules share. system/ram.s reserves them; for others this declares.

.macro variable name, size
    .if in_zero_page
        .globalzp name
    .else
        .global name
    .endif
    .ifdef RESERVE_RAM
        .ifblank size
            name: .res 1
        .else
            name: .res size
        .endif
    .endif
.endmacro

.zeropage
in_zero_page .set 1

variable vector, 2                  ; where `dispatch` jumps
variable scratch                    ; holds nothing across a call
variable frame_count
variable random                     ; changes every frame
variable pad_held
variable pad_pressed                ; since the last frame

; The column builder
variable object_stream, 2           ; the header's address, and once that is read the records'
variable enemy_stream, 2
variable build_page                 ; of the next column to be built
variable build_x
variable slot_turn                  ; NO_SLOT while scenery and floor are drawn
variable first_column               ; not 0 in an object's first column
variable object_row
variable object_kind                ; bits 6-4 of the record's second byte
variable object_size                ; bits 3-0
variable object_left                ; columns to come after this one

variable screen_page                ; of the left edge
variable screen_x

; The point last probed, and what is there
variable probe_page
variable probe_x
variable probe_y
variable probe_cell                 ; 16 * row + column
variable probe_tile

; Where the next body is spawned
variable spawn_page
variable spawn_x
variable spawn_y_high
variable spawn_y

; Where tiles are written: a column of both nametables, 0-63, and a row
variable pen_column
variable pen_row

; The sprite for draw_tile, relative to the feet of the body last given to set_origin
variable tile_x
variable tile_y
variable tile_number
variable tile_attributes

variable current                    ; the body whose turn it is
variable body_active, BODIES
variable body_id, BODIES
variable body_page, BODIES
variable body_x, BODIES
variable body_y_high, BODIES
variable body_y, BODIES
variable body_speed_x, BODIES
variable body_speed_y, BODIES

player_page    = body_page + HERO
player_x       = body_x + HERO
player_y_high  = body_y_high + HERO
player_y       = body_y + HERO
player_speed_x = body_speed_x + HERO
player_speed_y = body_speed_y + HERO

variable player_state               ; a STATE_
variable player_motion              ; a MOTION_
variable hero_held                  ; the pad, or what a cut scene presses instead
variable hero_pressed

variable area_queue                 ; asks for a TUNE_
variable jingle_queue               ; asks for a JINGLE_
variable area_playing
variable jingle_playing
variable hurry_rows                 ; added to each pattern's row of lengths

in_zero_page .set 0

.segment "PAGES"
variable oam, 256

.segment "LOW"
variable attribute_copy, 2 * ATTRIBUTE_BYTES

.bss
variable mode                       ; a MODE_
variable task                       ; a TASK_
variable screen_off
variable split_on                   ; the status bar stands still above a scrolling area
variable missed_frames

variable world
variable level                      ; as displayed, less 1
variable area_number
variable area_pointer               ; of the area to load; once loaded, of where its exits lead
variable entry_mode                 ; an ENTRY_
variable start_page                 ; for ENTRY_START
variable entry_page                 ; for the others
variable came_by_vine
variable skip_card
variable load_timer
variable second_quest
variable hidden_life                ; the next hidden extra life is built

variable player_small
variable player_power               ; a POWER_
variable star_timer                 ; invincible while not 0; counts down every 16 frames
variable lives
variable coins
variable timer_digits, TIMER_DIGITS
variable score_digits, SCORE_DIGITS
variable message_values, MESSAGE_VALUES
variable message_places, MESSAGE_VALUES     ; the offset in the message at which each shows
variable typing                             ; the characters left in its packet; 0 once it is done

; The area's header, as attribute changes have left it
variable area_type
variable area_index
variable area_timer
variable area_entrance
variable area_style
variable cloud_style
variable foreground
variable background
variable floor_pattern
variable colour_mode

variable stream_pos
variable record_page
variable page_counted               ; the next record's page flag is already in record_page
variable slot_offset, SLOTS
variable slot_left, SLOTS           ; negative when the slot is free
variable column_buffer, ROWS

; What can be touched on the even and on the odd page
variable even_grid, GRID_BYTES
variable odd_grid, GRID_BYTES

variable body_x_fraction, BODIES
variable body_y_fraction, BODIES
variable body_behaviour_low, BODIES
variable body_behaviour_high, BODIES
variable body_pose, BODIES
variable body_tint, BODIES
variable body_facing, BODIES
variable body_traits, BODIES
variable body_reach, BODIES         ; half the width of the part that touches
variable body_top, BODIES           ; its top and bottom, from body_y
variable body_sole, BODIES
variable body_timer, BODIES         ; counts up every frame, from 0 when spawned
variable body_memory, BODIES        ; each behaviour has its own use for this

.segment "AREA"
variable task_step
variable paused
variable hard_mode
variable area_coins
variable scroll_lock
variable warp_zone                  ; not 0: pipes warp, by the row of destinations in bits 1-0
variable loop_armed
variable castle_seen
variable frenzy                     ; an id, or 0
variable state_timer                ; frames in this player_state, up to 255
variable hero_hidden
variable hero_crouching
variable hero_skidding
variable hero_blocked               ; walked into a wall in this frame
variable hero_grace                 ; nothing hurts while not 0; counts down every SHORT_TICK
variable spring_timer
