; screens.s: the cards before a level and after the game.

.include "plumb-bob.inc"

.export clear_screen, run_card

LEVEL_FRAMES = 90
FINAL_FRAMES = 60               ; before Start is heeded
CARD_HERO_X  = 100
CARD_HERO_Y  = 108

.rodata

level_card:
    .byte 11, 11, "WORLD ", VALUE_1, "-", VALUE_2, END_OF_LINE
    .byte 16, 16, "* ", VALUE_3, END_OF_LINE
    .byte END_OF_MESSAGE

ending_card:
    centred 7, "EVERYTHING IS PLUMB."
    centred 10, "NOW BUILD YOUR OWN!"
    centred 21, "START BEGINS A HARDER GAME"
    .byte END_OF_MESSAGE

game_over_card:
    centred 11, "GAME OVER"
    centred 21, "PRESS START"
    .byte END_OF_MESSAGE

; By MODE_, from MODE_PLAY
cards_low:  .lobytes level_card, ending_card, game_over_card
cards_high: .hibytes level_card, ending_card, game_over_card
card_tunes: .byte TUNE_SILENCE, TUNE_CLOUD, TUNE_SILENCE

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

    inc task_step
    lda task_step
    cmp #LEVEL_FRAMES
    bcc done
    store screen_off, 1
    store task_step, 0
    store task, TASK_BUILD
done:
    rts
final:
    lda task_step
    cmp #FINAL_FRAMES
    bcs waiting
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

    ldx world
    jsr count_from_1
    sta message_values
    ldx level
    jsr count_from_1
    sta message_values + 1
    lda lives
    jsr number_character
    sta message_values + 2
    ldx mode
    lda cards_low - MODE_PLAY, x
    ldy cards_high - MODE_PLAY, x
    jsr start_message
    lda card_tunes - MODE_PLAY, x
    jmp play_tune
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
