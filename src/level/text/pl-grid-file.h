/* pl-grid-file.h: the cells of an area as text, in hex or in letters. See docs/grids.md. */
#pragma once

#include "level/format/pl-area-error.h"
#include "level/model/pl-context.h"

#define PL_GRID_FILE_MAX_LINES 64 /* of letters */

typedef enum {
    PL_GRID_METATILES, /* what `tiles` prints: a line for each column */
    PL_GRID_LETTERS,   /* a level of the Video Game Level Corpus: a line for each row */
} PlGridForm;

typedef enum {
    PL_LETTER_AIR = '-',
    PL_LETTER_GROUND = 'X',
    PL_LETTER_BRICK = 'S',
    PL_LETTER_POWER_UP = '?',
    PL_LETTER_QUESTION = 'Q',
    PL_LETTER_COIN = 'o',
    PL_LETTER_ENEMY = 'E',
    PL_LETTER_LEFT_RIM = '<',
    PL_LETTER_RIGHT_RIM = '>',
    PL_LETTER_LEFT_SHAFT = '[',
    PL_LETTER_RIGHT_SHAFT = ']',
    PL_LETTER_CANNON = 'B',
    PL_LETTER_CANNON_BASE = 'b',
} PlLetter;

/** The row of the last line of letters. The row below it has the same. */
#define PL_LAST_LETTER_ROW (PL_ROWS - 2)

typedef struct {
    PlGridForm form;
    guint n_columns;
    guint8 (*cells)[PL_ROWS]; /* by column: metatiles, or PlLetters */
    guint n_lines_above;      /* row 0, and so left out */
    guint n_cells_above;      /* of those lines, but for air */
} PlGridFile;

/** Returns: (transfer full): cells that are all 0, or all air */
PlGridFile *pl_grid_file_new(PlGridForm form, guint n_columns);
void pl_grid_file_free(PlGridFile *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlGridFile, pl_grid_file_free)

/** Returns: whether a file with this name, which may be %NULL, is for letters */
gboolean pl_grid_file_is_named(const char *name);

/** Returns: whether the file is meant as a grid, sound or not, rather than as an area */
gboolean pl_grid_file_sniff(GBytes *bytes, const char *name);

/** Returns: (transfer full) (nullable): the grid, or %NULL with a %PL_AREA_FILE_ERROR */
PlGridFile *pl_grid_file_read(GBytes *bytes, GError **error);

/** Returns: (transfer full): the text of a grid of letters, in the corpus's usual 14 lines */
char *pl_grid_file_write_letters(const PlGridFile *grid);
