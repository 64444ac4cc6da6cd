/* pl-passage.h: the lines of one text: as people write them, and as tiles on the screen.
 *
 *     WELL DONE!|{4,20}BYE {player}|{,22}THE END
 *
 * A bar starts a new line. That goes to its usual place, unless it starts with a column and a row,
 * or with a row alone to be centred there. A word in braces is a field.
 */
#pragma once

#include "game/screens/pl-text-map.h"

#define PL_MAX_LINES 48

/** An item of a line is a tile, or this plus a PlTextField. */
#define PL_FIRST_FIELD_ITEM 0x100
#define PL_NAME_ITEM (PL_FIRST_FIELD_ITEM + PL_TEXT_FIELD_PLAYER)

typedef struct {
    int column, row;
    guint n_items;
    guint16 items[PL_NAMETABLE_COLUMNS];
} PlTextLine;

typedef struct {
    guint n_lines;
    PlTextLine lines[PL_MAX_LINES];
} PlPassage;

/** All that the lines of one text depend on. */
typedef struct {
    const PlLayout *layout;
    const PlTextSpec *spec;
    guint8 blank;
    guint8 widths[PL_N_TEXT_FIELDS];
    guint8 name[PL_NAMETABLE_COLUMNS]; /* the tiles that stand for the player, padded */
    gboolean has_columns;              /* two spaces part two lines */
} PlLettering;

static inline guint pl_lettering_measure(const PlLettering *lettering, guint16 item)
{
    return item < PL_FIRST_FIELD_ITEM ? 1 : lettering->widths[item - PL_FIRST_FIELD_ITEM];
}

/** Returns: the column at which item @index of @line starts, or for `n_items` where it ends */
int pl_text_line_locate(const PlTextLine *line, const PlLettering *lettering, guint index);

/** Returns: the column from which @line is centred. A name counts as five, so that it is the same
 * for all players. */
int pl_text_line_find_centre(const PlTextLine *line, const PlLettering *lettering);

/** Returns: (transfer full) (nullable): @text with plain letters for wide ones and the like */
char *pl_text_normalise(const char *text, GError **error);

/** Appends what @text spells, which is not a whole passage, to @line. */
gboolean pl_text_line_parse(PlTextLine *line, const PlLettering *lettering, const char *text,
                            GError **error);

gboolean pl_passage_parse(PlPassage *passage, const PlLettering *lettering, const char *text,
                          GError **error);

/** Returns: (transfer full): the text from which it is parsed */
char *pl_passage_spell(const PlPassage *passage, const PlLettering *lettering);

gboolean pl_passage_equal(const PlPassage *a, const PlPassage *b);

/** Returns: how often @field is in it */
guint pl_passage_count(const PlPassage *passage, PlTextField field);

/** Returns: such as "{player}" */
const char *pl_text_field_spell(PlTextField field);

/* On the screen */

typedef enum {
    PL_ROLE_NONE,
    PL_ROLE_SPACE, /* within a line: it may be written, or left */
    PL_ROLE_TILE,
    PL_ROLE_BARRED, /* it must be left */
    PL_ROLE_FIELD,  /* plus a PlTextField */
} PlRole;

typedef struct {
    guint8 tiles[PL_NAMETABLE_ROWS][PL_NAMETABLE_COLUMNS];
    guint8 roles[PL_NAMETABLE_ROWS][PL_NAMETABLE_COLUMNS];
    guint32 rows; /* a bit for each that may have something */
} PlPrint;

static inline void pl_print_set(PlPrint *print, guint column, guint row, guint8 tile, PlRole role)
{
    print->tiles[row][column] = tile;
    print->roles[row][column] = role;
    print->rows |= 1U << row;
}

/** Adds @passage, which must be on the screen. Returns: whether all its cells were free */
gboolean pl_print_add(PlPrint *print, const PlPassage *passage, const PlLettering *lettering);

/** Makes lines of what is in @rows of @print, in order, and without spaces at their ends. */
void pl_print_read(const PlPrint *print, guint32 rows, const PlLettering *lettering,
                   PlPassage *passage);
