; screens.s: the cards before a level and after the game.

.include "plumb-bob.inc"

.export clear_screen, run_card, start_card

LEVEL_FRAMES = 90
FINAL_FRAMES = 60               ; before Start is heeded
CARD_HERO_X  = 100
CARD_HERO_Y  = 108

.rodata

; By MODE_, from MODE_PLAY
card_jingles: .byte 0, JINGLE_ENDING, JINGLE_GAME_OVER

.code

.proc clear_screen
    jsr clear_nametables
    jsr draw_status_bar
    jmp flush_queue
.endproc

.proc run_card
    lda task_step
    beq open_card
    jsr type_message
    lda mode
    cmp #MODE_PLAY
    bne final

    lda task_step
    cmp #LEVEL_FRAMES - 1
    bcc count
    lda typing
    bne done
    store screen_off, 1
    store task_step, 0
    store task, TASK_BUILD
done:
    rts
final:
    lda task_step
    cmp #FINAL_FRAMES
    bcs waiting
count:
    inc task_step
    rts
waiting:
    lda pad_pressed
    and #BUTTON_START
    beq done
    lda mode
    cmp #MODE_ENDING
    jeq new_game
    jmp show_title
.endproc

.proc open_card
    inc task_step
    jsr clear_screen
    jsr load_card_colours
    store screen_off, 0
    sta screen_page
    sta screen_x
    jsr pose_hero

    ldx mode
    lda card_jingles - MODE_PLAY, x
    sta jingle_queue
    lda mode
    cmp #MODE_PLAY
    beq open_level_card
    ldx #CARD_GAME_OVER
    cmp #MODE_ENDING
    bne start_card
    lda #MESSAGE_ENDING
    ldy #MESSAGE_LAST
    jmp start_messages
.endproc

.proc open_level_card
    ldx #CARD_LEVEL
    jsr start_card
    .repeat ::MESSAGE_VALUES, i
        lda level_places + 2 * i
        sta message_places + i
    .endrepeat
    ldx world
    jsr count_from_1
    sta message_values
    ldx level
    jsr count_from_1
    sta message_values + 1
    lda lives
    jsr number_character
    sta message_values + 2
    rts
.endproc

; Starts the message that entry X of card_offsets leads to.
.proc start_card
    lda card_offsets, x
    add #<cards
    ldy #>cards
    bcc found
    iny
found:
    jmp start_message
.endproc

.proc pose_hero
    store player_page, 0
    sta player_speed_x
    sta player_motion
    sta body_tint + HERO
    store body_facing + HERO, FACING_RIGHT
    store player_y_high, ON_SCREEN
    store player_y, CARD_HERO_Y
    ldy #CARD_HERO_X
    lda mode
    cmp #MODE_PLAY
    beq placed
    ldy #(SCREEN_WIDTH - CELL) / 2
placed:
    sty player_x
    jsr size_hero
    jmp draw_bodies
.endproc
