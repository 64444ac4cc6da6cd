/* pl-script.h: the texts that each game has, how it shows them, and the screens that they make.
 *
 * A *text* is what one key sets: some lines. Most are a list of packets of their own. A *guest* is
 * kept in the list of another text, its *host*.
 */
#pragma once

#include "game/layout/pl-layout.h"

/* In the order in which the games keep them. */
typedef enum {
    PL_TEXT_STATUS,
    PL_TEXT_INTRO,
    PL_TEXT_LIVES,
    PL_TEXT_TIME_UP,
    PL_TEXT_TIME_UP_NAME,
    PL_TEXT_GAME_OVER,
    PL_TEXT_GAME_OVER_NAME,
    PL_TEXT_CONTINUE,
    PL_TEXT_RETRY,
    PL_TEXT_WARP_ZONE,
    PL_TEXT_THANKS,
    PL_TEXT_SECOND_THANKS,
    PL_TEXT_TOAD,
    PL_TEXT_ENDING_THANKS,
    PL_TEXT_ENDING_1,
    PL_TEXT_ENDING_2,
    PL_TEXT_ENDING_3,
    PL_TEXT_ENDING_4,
    PL_TEXT_ENDING_5,
    PL_TEXT_ENDING_6,
    PL_TEXT_ENDING_7,
    PL_TEXT_ENDING_8,
    PL_TEXT_WORLD_9,
    PL_TEXT_GOODBYE,
    PL_TEXT_DISK_ERROR,
    PL_N_TEXTS,
} PlTextId;

/** A set of texts. */
typedef guint32 PlTexts;
#define PL_TEXT_BIT(id) ((PlTexts)1 << (id))

typedef enum {
    PL_TEXT_ABSENT,
    /* A host is found by its number in: */
    PL_TEXT_BY_OFFSET,         /* TEXT_OFFSETS or TEXT_OFFSET_PAIRS */
    PL_TEXT_BY_OPERAND,        /* TEXT_WARP_OPERAND */
    PL_TEXT_BY_PACKETS,        /* PACKETS_LOW */
    PL_TEXT_BY_ENDING_PACKETS, /* the same, while the ending's file is loaded */
    PL_TEXT_BY_MESSAGES,       /* TEXT_MESSAGES */
    /* The number of a guest is its host, of which it has: */
    PL_TEXT_IN_PREFIX,       /* the packets that only two players see */
    PL_TEXT_IN_ITS_ROW,      /* its one row */
    PL_TEXT_IN_ROW_OF_LIVES, /* the row that shows the lives */
} PlTextSource;

typedef enum {
    PL_TEXT_SECOND_TABLE = 1 << 0, /* it is written to the second nametable */
    PL_TEXT_TIMED = 1 << 1,        /* all within a vertical blank, over a picture */
    PL_TEXT_TINTED = 1 << 2,       /* its attributes follow from where its tiles are */
    PL_TEXT_NAME_FIRST = 1 << 3,   /* it starts with the name, which the game may write over */
    PL_TEXT_NAME_AS_WORD = 1 << 4, /* only its letters say where the name is */
    PL_TEXT_WIPED_ALONE = 1 << 5,  /* by one packet of TEXT_ENDING_WIPES, so it is one line */
} PlTextFlags;

#define PL_TEXT_CENTRED 0xFF
#define PL_TEXT_MAX_HOMES 5

typedef struct {
    guint8 column; /* or PL_TEXT_CENTRED */
    guint8 row;
} PlTextHome;

typedef struct {
    PlTextSource source;
    guint number;
    guint first_row, last_row;
    PlTextHome homes[PL_TEXT_MAX_HOMES]; /* where each line goes unless it says; then row 0 */
    PlTextFlags flags;
    PlSymbol name_operand; /* 0 if no code writes the name into the list itself */
    PlTexts wipes;         /* those that may still be on the screen, and must go */
    guint most_bytes;      /* that the game's buffer takes, with the end; 0 if it is not copied */
} PlTextSpec;

typedef enum {
    PL_SCREEN_STATUS,
    PL_SCREEN_INTRO,
    PL_SCREEN_TIME_UP,
    PL_SCREEN_GAME_OVER,
    PL_SCREEN_WARP_ZONE,
    PL_SCREEN_CASTLE,
    PL_SCREEN_SECOND_CASTLE,
    PL_SCREEN_ENDING,
    PL_SCREEN_FADED_ENDING, /* a disk's last room again, in which other rows show */
    PL_SCREEN_WORLD_9,
    PL_SCREEN_GOODBYE,
    PL_SCREEN_DISK_ERROR,
    PL_N_TEXT_SCREENS,
} PlTextScreen;

/** The texts of one family of games. */
typedef struct {
    PlTextSpec texts[PL_N_TEXTS];
    PlTexts screens[PL_N_TEXT_SCREENS]; /* those that show together; the status bar is apart */
    guint n_players;
    guint longest_name;
    gboolean has_own_tints; /* its code gives text its palette, and no list has attributes */
} PlScript;

const PlScript *pl_script_for_layout(const PlLayout *layout);

static inline gboolean pl_script_is_guest(const PlScript *script, PlTextId id)
{
    return script->texts[id].source >= PL_TEXT_IN_PREFIX;
}

/** Returns: the text whose list holds @id, which may be itself */
static inline PlTextId pl_script_get_host(const PlScript *script, PlTextId id)
{
    return pl_script_is_guest(script, id) ? script->texts[id].number : id;
}

/** Returns: where line @index of a text goes unless it says, if the one before is on @last_row */
PlTextHome pl_text_spec_find_home(const PlTextSpec *spec, guint index, guint last_row);

const char *pl_text_get_key(PlTextId id);

/* Both are translated. */
const char *pl_text_get_label(PlTextId id);
const char *pl_text_screen_get_label(PlTextScreen screen);
