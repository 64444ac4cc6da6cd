; messages.s: all that the game says outside its title screen, and where the editor finds it.
;
; The editor packs these lists anew when one changes, so the program reaches each list, and each
; value in one, through the tables here. See src/game/layout/pl-text-symbols.h.

.include "plumb-bob.inc"

.export cards, card_offsets, level_places, welcome_address, pipes_place, messages

.define HERO_NAME "BOB"

SPARE_BYTES = 160
FILLER      = $F7               ; what the editor knows as room for text

.rodata

cards:
status_bar:
    text_at 2, 1, .strlen(HERO_NAME)
status_name:
    .byte HERO_NAME
    text_line 20, 1, "SCORE"
    text_line 27, 1, "TIME"
    text_line 2, 2, "*"
    text_line 9, 2, "$*"
    .byte END_OF_CARD

level_card:
    text_at 12, 11, 9
    .byte "WORLD "
world_place:
    .byte " -"
level_place:
    .byte " "
    text_at 16, 16, 3
    .byte "* "
lives_place:
    .byte " ", END_OF_CARD

game_over_card:
    centred 11, "GAME OVER"
    centred 21, "PRESS START"
    .byte END_OF_CARD

welcome:
    text_line 7, 16, " "
first_pipe = * - 1
    text_line 15, 16, " "
    text_line 23, 16, " "
    centred 10, "PICK A PIPE!"
    .byte END_OF_MESSAGE

thanks:
    text_at 9, 10, .strlen("THANKS, !") + .strlen(HERO_NAME)
    .byte "THANKS, "
thanks_name:
    .byte HERO_NAME, "!", END_OF_MESSAGE
friend:
    centred 13, "ALL IS LEVEL AGAIN."
    .byte END_OF_MESSAGE

ending_1:
    centred 7, "EVERYTHING IS PLUMB."
    .byte END_OF_MESSAGE
ending_2:
    centred 10, "NOW BUILD YOUR OWN!"
    .byte END_OF_MESSAGE
ending_3:
    centred 21, "START BEGINS A HARDER GAME"
    .byte END_OF_MESSAGE

    .res SPARE_BYTES, FILLER

; By CARD_. No card says that the time is up.
card_offsets:    .byte status_bar - cards, level_card - cards, 0, game_over_card - cards
level_places:    .word world_place - level_card, level_place - level_card, lives_place - level_card
welcome_address: .addr welcome
pipes_place:     .word first_pipe - welcome
messages:        .addr thanks, friend, ending_1, ending_2, ending_3

; The lists have the name in them. These tell the editor where.
name_width:  .byte .strlen(HERO_NAME) - 1
name_places: .addr status_name, thanks_name

look_symbol $1A0, cards                 ; TEXT_BASE
look_symbol $1A1, card_offsets          ; TEXT_OFFSETS
look_symbol $1A3, 0                     ; TEXT_BUFFER: places count from the start of a list
look_symbol $1A5, level_places + 4      ; TEXT_LIVES_OPERAND
look_symbol $1A6, level_places          ; TEXT_WORLD_OPERAND
look_symbol $1A7, level_places + 2      ; TEXT_LEVEL_OPERAND
look_symbol $1A8, pipes_place           ; TEXT_PIPES_OPERAND
look_symbol $1A9, welcome_address       ; TEXT_WARP_OPERAND
look_symbol $1AB, name_width            ; TEXT_NAME_WIDTH_OPERAND
look_symbol $1AF, name_places           ; TEXT_STATUS_NAME_OPERAND
look_symbol $1B0, name_places + 2       ; TEXT_THANKS_NAME_OPERAND
look_symbol $1BA, messages              ; TEXT_MESSAGES
