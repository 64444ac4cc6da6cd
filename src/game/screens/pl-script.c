#include "game/screens/pl-script.h"

#include <glib/gi18n.h>

#include "game/layout/pl-text-symbols.h"

#define LINE_SPACING 2

/* The game's buffer is followed by that of the next column. In an area, a palette may be added. */
#define BUFFER 63
#define SHARED_BUFFER (BUFFER - 7)
#define DEMO_LIST 255

/* With two spaces before the next word of the status bar. */
#define LONGEST_NAME 13

/* Below the status bar, and as far down as it sets the attributes and a television shows. */
#define BELOW_BAR 4, 27
/* Between the bricks of the last room. */
#define LAST_ROOM 6, 23

#define T(name) PL_TEXT_BIT(PL_TEXT_##name)
#define MID PL_TEXT_CENTRED
#define IN_AREA (PL_TEXT_SECOND_TABLE | PL_TEXT_TIMED)
#define ENDING_LINES(last) (PL_TEXT_BIT(PL_TEXT_ENDING_##last + 1) - T(ENDING_1))

// clang-format off
static const PlScript first_game = {
    .texts = {
        [PL_TEXT_STATUS] = { PL_TEXT_BY_OFFSET, 0, 0, 3,
            { { 3, 2 }, { 18, 2 }, { 25, 2 }, { 8, 3 }, { 12, 3 } }, PL_TEXT_NAME_FIRST,
            .most_bytes = BUFFER },
        [PL_TEXT_INTRO] = { PL_TEXT_BY_OFFSET, 1, BELOW_BAR, { { MID, 10 } }, PL_TEXT_TINTED,
            .wipes = T(TIME_UP) | T(TIME_UP_NAME), .most_bytes = BUFFER },
        [PL_TEXT_LIVES] = { PL_TEXT_IN_ROW_OF_LIVES, PL_TEXT_INTRO, BELOW_BAR, { { 15, 14 } } },
        [PL_TEXT_TIME_UP] = { PL_TEXT_BY_OFFSET, 2, BELOW_BAR, { { MID, 16 } }, PL_TEXT_NAME_FIRST,
            .most_bytes = BUFFER },
        [PL_TEXT_TIME_UP_NAME] = { PL_TEXT_IN_PREFIX, PL_TEXT_TIME_UP, BELOW_BAR, { { MID, 14 } } },
        [PL_TEXT_GAME_OVER] = { PL_TEXT_BY_OFFSET, 3, BELOW_BAR, { { MID, 16 } },
            PL_TEXT_NAME_FIRST, .wipes = T(TIME_UP), .most_bytes = BUFFER },
        [PL_TEXT_GAME_OVER_NAME] = { PL_TEXT_IN_PREFIX, PL_TEXT_GAME_OVER, BELOW_BAR,
            { { MID, 14 } }, .wipes = T(TIME_UP_NAME) },
        [PL_TEXT_WARP_ZONE] = { PL_TEXT_BY_OFFSET, 4, BELOW_BAR, { { MID, 12 } },
            IN_AREA | PL_TEXT_TINTED, .most_bytes = SHARED_BUFFER },
        [PL_TEXT_THANKS] = { PL_TEXT_BY_PACKETS, 12, BELOW_BAR, { { MID, 10 } },
            IN_AREA | PL_TEXT_NAME_AS_WORD },
        [PL_TEXT_SECOND_THANKS] = { PL_TEXT_BY_PACKETS, 13, BELOW_BAR, { { MID, 10 } },
            IN_AREA | PL_TEXT_NAME_AS_WORD },
        [PL_TEXT_TOAD] = { PL_TEXT_BY_PACKETS, 14, BELOW_BAR, { { MID, 14 } }, IN_AREA },
        [PL_TEXT_ENDING_1] = { PL_TEXT_BY_PACKETS, 15, BELOW_BAR, { { MID, 13 } }, IN_AREA },
        [PL_TEXT_ENDING_2] = { PL_TEXT_BY_PACKETS, 16, BELOW_BAR, { { MID, 15 } }, IN_AREA },
        [PL_TEXT_ENDING_3] = { PL_TEXT_BY_PACKETS, 17, BELOW_BAR, { { MID, 18 } }, IN_AREA },
        [PL_TEXT_ENDING_4] = { PL_TEXT_BY_PACKETS, 18, BELOW_BAR, { { MID, 20 } }, IN_AREA },
    },
    .screens = {
        [PL_SCREEN_STATUS] = T(STATUS),
        [PL_SCREEN_INTRO] = T(INTRO) | T(LIVES),
        [PL_SCREEN_TIME_UP] = T(TIME_UP) | T(TIME_UP_NAME),
        [PL_SCREEN_GAME_OVER] = T(GAME_OVER) | T(GAME_OVER_NAME),
        [PL_SCREEN_WARP_ZONE] = T(WARP_ZONE),
        [PL_SCREEN_CASTLE] = T(THANKS) | T(TOAD),
        [PL_SCREEN_SECOND_CASTLE] = T(SECOND_THANKS) | T(TOAD),
        [PL_SCREEN_ENDING] = T(THANKS) | ENDING_LINES(4),
    },
    .n_players = 2,
    .longest_name = LONGEST_NAME,
};

#define SEQUEL_TEXTS \
    [PL_TEXT_STATUS] = { PL_TEXT_BY_OFFSET, 0, 0, 3, \
        { { 3, 2 }, { 18, 2 }, { 25, 2 }, { 8, 3 }, { 12, 3 } }, \
        .name_operand = PL_SYMBOL_TEXT_STATUS_NAME_OPERAND, .most_bytes = BUFFER }, \
    [PL_TEXT_INTRO] = { PL_TEXT_BY_OFFSET, 1, BELOW_BAR, { { MID, 10 } }, PL_TEXT_TINTED, \
        .wipes = T(TIME_UP), .most_bytes = BUFFER }, \
    [PL_TEXT_LIVES] = { PL_TEXT_IN_ROW_OF_LIVES, PL_TEXT_INTRO, BELOW_BAR, { { 15, 14 } } }, \
    [PL_TEXT_TIME_UP] = { PL_TEXT_BY_OFFSET, 2, BELOW_BAR, { { MID, 16 } }, .most_bytes = BUFFER }, \
    [PL_TEXT_GAME_OVER] = { PL_TEXT_BY_OFFSET, 3, BELOW_BAR, { { MID, 11 } }, .wipes = T(TIME_UP), \
        .most_bytes = BUFFER }, \
    [PL_TEXT_CONTINUE] = { PL_TEXT_IN_ITS_ROW, PL_TEXT_GAME_OVER, 15, 15, { { 11, 15 } } }, \
    [PL_TEXT_RETRY] = { PL_TEXT_IN_ITS_ROW, PL_TEXT_GAME_OVER, 18, 18, { { 11, 18 } } }, \
    [PL_TEXT_WARP_ZONE] = { PL_TEXT_BY_OPERAND, 0, BELOW_BAR, { { MID, 12 } }, \
        IN_AREA | PL_TEXT_TINTED, .most_bytes = SHARED_BUFFER }, \
    [PL_TEXT_THANKS] = { PL_TEXT_BY_PACKETS, 12, BELOW_BAR, { { MID, 10 } }, IN_AREA, \
        PL_SYMBOL_TEXT_THANKS_NAME_OPERAND }, \
    [PL_TEXT_TOAD] = { PL_TEXT_BY_PACKETS, 13, BELOW_BAR, { { MID, 14 } }, IN_AREA }, \
    [PL_TEXT_ENDING_THANKS] = { PL_TEXT_BY_ENDING_PACKETS, 16, LAST_ROOM, { { MID, 7 } }, \
        PL_TEXT_TIMED, PL_SYMBOL_TEXT_ENDING_NAME_OPERAND }, \
    [PL_TEXT_ENDING_1] = { PL_TEXT_BY_ENDING_PACKETS, 17, LAST_ROOM, { { MID, 8 } }, PL_TEXT_TIMED }, \
    [PL_TEXT_ENDING_2] = { PL_TEXT_BY_ENDING_PACKETS, 18, LAST_ROOM, { { MID, 10 } }, PL_TEXT_TIMED }, \
    [PL_TEXT_ENDING_3] = { PL_TEXT_BY_ENDING_PACKETS, 19, LAST_ROOM, { { MID, 12 } }, PL_TEXT_TIMED, \
        PL_SYMBOL_TEXT_CHEER_NAME_OPERAND }, \
    [PL_TEXT_ENDING_4] = { PL_TEXT_BY_ENDING_PACKETS, 20, LAST_ROOM, { { MID, 14 } }, PL_TEXT_TIMED }, \
    [PL_TEXT_ENDING_5] = { PL_TEXT_BY_ENDING_PACKETS, 21, LAST_ROOM, { { MID, 16 } }, PL_TEXT_TIMED }, \
    [PL_TEXT_ENDING_6] = { PL_TEXT_BY_ENDING_PACKETS, 22, LAST_ROOM, { { MID, 18 } }, PL_TEXT_TIMED }, \
    [PL_TEXT_ENDING_7] = { PL_TEXT_BY_ENDING_PACKETS, 23, LAST_ROOM, { { MID, 20 } }, \
        PL_TEXT_TIMED | PL_TEXT_WIPED_ALONE }, \
    [PL_TEXT_ENDING_8] = { PL_TEXT_BY_ENDING_PACKETS, 24, LAST_ROOM, { { MID, 21 } }, \
        PL_TEXT_TIMED | PL_TEXT_WIPED_ALONE }, \
    [PL_TEXT_DISK_ERROR] = { PL_TEXT_BY_PACKETS, 25, 2, 27, { { 6, 15 } } }

#define SEQUEL_SCREENS \
    [PL_SCREEN_STATUS] = T(STATUS), \
    [PL_SCREEN_INTRO] = T(INTRO) | T(LIVES), \
    [PL_SCREEN_TIME_UP] = T(TIME_UP), \
    [PL_SCREEN_GAME_OVER] = T(GAME_OVER) | T(CONTINUE) | T(RETRY), \
    [PL_SCREEN_WARP_ZONE] = T(WARP_ZONE), \
    [PL_SCREEN_CASTLE] = T(THANKS) | T(TOAD), \
    [PL_SCREEN_ENDING] = ENDING_LINES(8), \
    [PL_SCREEN_FADED_ENDING] = T(ENDING_THANKS) | ENDING_LINES(8), \
    [PL_SCREEN_DISK_ERROR] = T(DISK_ERROR)

static const PlScript lost_levels = {
    .texts = {
        SEQUEL_TEXTS,
        [PL_TEXT_WORLD_9] = { PL_TEXT_BY_ENDING_PACKETS, 29, BELOW_BAR, { { MID, 17 } } },
        [PL_TEXT_GOODBYE] = { PL_TEXT_BY_ENDING_PACKETS, 30, BELOW_BAR, { { MID, 17 } },
            PL_TEXT_NAME_AS_WORD, .wipes = T(CONTINUE) | T(RETRY) },
    },
    .screens = {
        SEQUEL_SCREENS,
        [PL_SCREEN_WORLD_9] = T(INTRO) | T(LIVES) | T(WORLD_9),
        [PL_SCREEN_GOODBYE] = T(GAME_OVER) | T(GOODBYE),
    },
    .n_players = 2,
    .longest_name = 5, /* the offsets of the names are those of the players' colours too */
};

static const PlScript all_night = {
    .texts = { SEQUEL_TEXTS },
    .screens = { SEQUEL_SCREENS },
    .n_players = 2,
    .longest_name = 5,
};

static const PlScript demo = {
    .texts = {
        [PL_TEXT_STATUS] = { PL_TEXT_BY_OFFSET, 0, 0, 2,
            { { 2, 1 }, { 20, 1 }, { 27, 1 }, { 2, 2 }, { 10, 2 } },
            .name_operand = PL_SYMBOL_TEXT_STATUS_NAME_OPERAND, .most_bytes = DEMO_LIST },
        [PL_TEXT_INTRO] = { PL_TEXT_BY_OFFSET, 1, BELOW_BAR, { { MID, 11 } },
            .most_bytes = DEMO_LIST },
        [PL_TEXT_LIVES] = { PL_TEXT_IN_ROW_OF_LIVES, PL_TEXT_INTRO, BELOW_BAR, { { 16, 16 } } },
        [PL_TEXT_GAME_OVER] = { PL_TEXT_BY_OFFSET, 3, BELOW_BAR, { { MID, 11 }, { MID, 21 } },
            .most_bytes = DEMO_LIST },
        [PL_TEXT_WARP_ZONE] = { PL_TEXT_BY_OPERAND, 0, BELOW_BAR, { { MID, 10 } },
            .most_bytes = DEMO_LIST },
        [PL_TEXT_THANKS] = { PL_TEXT_BY_MESSAGES, 0, BELOW_BAR, { { MID, 10 } },
            .name_operand = PL_SYMBOL_TEXT_THANKS_NAME_OPERAND, .most_bytes = DEMO_LIST },
        [PL_TEXT_TOAD] = { PL_TEXT_BY_MESSAGES, 1, BELOW_BAR, { { MID, 13 } },
            .most_bytes = DEMO_LIST },
        [PL_TEXT_ENDING_1] = { PL_TEXT_BY_MESSAGES, 2, BELOW_BAR, { { MID, 7 } },
            .most_bytes = DEMO_LIST },
        [PL_TEXT_ENDING_2] = { PL_TEXT_BY_MESSAGES, 3, BELOW_BAR, { { MID, 10 } },
            .most_bytes = DEMO_LIST },
        [PL_TEXT_ENDING_3] = { PL_TEXT_BY_MESSAGES, 4, BELOW_BAR, { { MID, 21 } },
            .most_bytes = DEMO_LIST },
    },
    .screens = {
        [PL_SCREEN_STATUS] = T(STATUS),
        [PL_SCREEN_INTRO] = T(INTRO) | T(LIVES),
        [PL_SCREEN_GAME_OVER] = T(GAME_OVER),
        [PL_SCREEN_WARP_ZONE] = T(WARP_ZONE),
        [PL_SCREEN_CASTLE] = T(THANKS) | T(TOAD),
        [PL_SCREEN_ENDING] = ENDING_LINES(3),
    },
    .n_players = 1,
    .longest_name = LONGEST_NAME,
    .has_own_tints = TRUE,
};

static const struct {
    const char *key, *label;
} names[PL_N_TEXTS] = {
    [PL_TEXT_STATUS] = { "text.status", N_("Status bar") },
    [PL_TEXT_INTRO] = { "text.intro", N_("Level intro") },
    [PL_TEXT_LIVES] = { "text.lives", N_("Lives in the level intro") },
    [PL_TEXT_TIME_UP] = { "text.time-up", N_("Time up") },
    [PL_TEXT_TIME_UP_NAME] = { "text.time-up-name", N_("Time up, with two players") },
    [PL_TEXT_GAME_OVER] = { "text.game-over", N_("Game over") },
    [PL_TEXT_GAME_OVER_NAME] = { "text.game-over-name", N_("Game over, with two players") },
    [PL_TEXT_CONTINUE] = { "text.continue", N_("The choice to continue") },
    [PL_TEXT_RETRY] = { "text.retry", N_("The choice to start again") },
    [PL_TEXT_WARP_ZONE] = { "text.warp-zone", N_("Warp zone’s welcome") },
    [PL_TEXT_THANKS] = { "text.thanks", N_("Thanks") },
    [PL_TEXT_SECOND_THANKS] = { "text.thanks-2", N_("Thanks to player 2") },
    [PL_TEXT_TOAD] = { "text.toad", N_("Message after the thanks") },
    [PL_TEXT_ENDING_THANKS] = { "text.ending-thanks", N_("Thanks in the ending") },
    [PL_TEXT_ENDING_1] = { "text.ending-1", N_("Ending, message 1") },
    [PL_TEXT_ENDING_2] = { "text.ending-2", N_("Ending, message 2") },
    [PL_TEXT_ENDING_3] = { "text.ending-3", N_("Ending, message 3") },
    [PL_TEXT_ENDING_4] = { "text.ending-4", N_("Ending, message 4") },
    [PL_TEXT_ENDING_5] = { "text.ending-5", N_("Ending, message 5") },
    [PL_TEXT_ENDING_6] = { "text.ending-6", N_("Ending, message 6") },
    [PL_TEXT_ENDING_7] = { "text.ending-7", N_("Ending, message 7") },
    [PL_TEXT_ENDING_8] = { "text.ending-8", N_("Ending, message 8") },
    [PL_TEXT_WORLD_9] = { "text.world-9", N_("Welcome to world 9") },
    [PL_TEXT_GOODBYE] = { "text.goodbye", N_("Goodbye after world 9") },
    [PL_TEXT_DISK_ERROR] = { "text.disk-error", N_("Disk error") },
};

static const char *const screen_labels[PL_N_TEXT_SCREENS] = {
    [PL_SCREEN_STATUS] = N_("Status bar"),
    [PL_SCREEN_INTRO] = N_("Level intro"),
    [PL_SCREEN_TIME_UP] = N_("Time up"),
    [PL_SCREEN_GAME_OVER] = N_("Game over"),
    [PL_SCREEN_WARP_ZONE] = N_("Warp zone’s welcome"),
    [PL_SCREEN_CASTLE] = N_("End of a castle"),
    [PL_SCREEN_SECOND_CASTLE] = N_("End of a castle, for player 2"),
    [PL_SCREEN_ENDING] = N_("End of the game"),
    [PL_SCREEN_FADED_ENDING] = N_("Thanks in the ending"),
    [PL_SCREEN_WORLD_9] = N_("Welcome to world 9"),
    [PL_SCREEN_GOODBYE] = N_("Goodbye after world 9"),
    [PL_SCREEN_DISK_ERROR] = N_("Disk error"),
};
// clang-format on

const PlScript *pl_script_for_layout(const PlLayout *layout)
{
    static const PlScript *const scripts[PL_N_CATALOGUES] = {
        [PL_CATALOGUE_SMB] = &first_game,
        [PL_CATALOGUE_PLUMB_BOB] = &demo,
        [PL_CATALOGUE_LOST_LEVELS] = &lost_levels,
        [PL_CATALOGUE_ALL_NIGHT] = &all_night,
    };

    return scripts[layout->catalogue];
}

PlTextHome pl_text_spec_find_home(const PlTextSpec *spec, guint index, guint last_row)
{
    if (index < PL_TEXT_MAX_HOMES && spec->homes[index].row != 0)
        return spec->homes[index];
    return (PlTextHome){ PL_TEXT_CENTRED, MIN(last_row + LINE_SPACING, G_MAXUINT8) };
}

const char *pl_text_get_key(PlTextId id)
{
    return names[id].key;
}

const char *pl_text_get_label(PlTextId id)
{
    return _(names[id].label);
}

const char *pl_text_screen_get_label(PlTextScreen screen)
{
    return _(screen_labels[screen]);
}
