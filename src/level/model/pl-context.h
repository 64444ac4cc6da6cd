/* pl-context.h: the measures of an area, and the context that decides its metatiles. */
#pragma once

#include <glib.h>

#define PL_ROWS 13
#define PL_PAGE_COLUMNS 16

/* How far things can be placed. Streams from elsewhere may reach further, and are still read. */
#define PL_MAX_PAGES 64
#define PL_MAX_COLUMNS (PL_MAX_PAGES * PL_PAGE_COLUMNS)

/* Worlds count from 0 in the code, and from 1 wherever people see them. */
#define PL_N_WORLD_NUMBERS 256
#define PL_WORLD_8 7

/** Names an area within its game, or an object, enemy or loop within its area, through any edit. */
typedef guint32 PlId;
#define PL_NO_ID 0

typedef enum {
    PL_AREA_WATER,
    PL_AREA_OVERWORLD,
    PL_AREA_UNDERGROUND,
    PL_AREA_CASTLE,
    PL_N_AREA_TYPES,
} PlAreaType;

/** All that the metatiles of an area depend on besides its stream. */
typedef struct {
    PlAreaType type;
    gboolean cloud; /* outranks the header's style; see pl_header_in_context() */
    guint world;
} PlContext;

/** A name for files and the command line, with its label for people, marked with N_(). */
typedef struct {
    const char *id;
    const char *label;
} PlName;

/** A rectangle of cells. */
typedef struct {
    int column, row, width, height;
} PlRect;

const PlName *pl_area_type_name(PlAreaType type);

/** Returns: whether @id names a type, which is then stored in @type */
gboolean pl_area_type_from_id(const char *id, PlAreaType *type);

gboolean pl_context_equal(const PlContext *a, const PlContext *b);

gboolean pl_rect_contains(const PlRect *rect, int column, int row);
gboolean pl_rect_intersects(const PlRect *a, const PlRect *b);
