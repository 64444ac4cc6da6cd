/* pl-fit.h: what the fitter is told, and what it answers: an area, and where that falls short. */
#pragma once

#include "level/build/pl-tables.h"
#include "level/model/pl-area.h"

/** Where an area will be built. */
typedef struct {
    const PlTables *tables;
    PlContext context;
    /* A bit for each page on which players enter. Such a page keeps a record, or the game would
     * hang; and no new object reaches into it if two can do, since those players do not see it. */
    guint64 entry_pages;
    gboolean is_wide; /* for the fitter's own use: streams are built as wide ones, even if not */
} PlSite;

/** Returns: whether areas can be wide there, so that tiles draw what objects cannot */
static inline gboolean pl_site_has_tiles(const PlSite *site)
{
    return (site->tables->abilities & PL_ABILITY_WIDE_AREAS) != 0;
}

static inline gboolean pl_site_is_entered(const PlSite *site, int page)
{
    return page > 0 && page < PL_MAX_PAGES && (site->entry_pages >> page & 1);
}

typedef enum {
    PL_MARK_NO_SUCH_TILE,  /* nothing draws it in this type and style of area */
    PL_MARK_NO_SUCH_SHAPE, /* nothing draws it in this row, or without spoiling its neighbours */
    PL_MARK_NO_SLOT,
    PL_MARK_AREA_FULL,
    PL_MARK_TAKEN,      /* by an object that stays */
    PL_MARK_LOST,       /* the game already loses records near it */
    PL_MARK_OTHER_CODE, /* the ROM's own code draws it differently */
    PL_MARK_STAND_IN,   /* it has a metatile that is near, and not right */
    PL_MARK_CEILING,    /* it was not painted, but the floor that was has a ceiling there */
    PL_MARK_FOLLOWS,    /* it was not painted, and changes with those that were */
    PL_N_MARK_REASONS,
} PlMarkReason;

/** A cell that is not as it was asked for. */
typedef struct {
    int column, row;
    PlMarkReason reason;
} PlMark;

typedef struct {
    PlArea *area;  /* with the id of the one that was given; objects that stay keep theirs */
    GArray *marks; /* PlMark, column by column */
    int n_bytes;   /* of its object stream */
    int growth;    /* in bytes; negative if the stream has shrunk */
    gboolean has_changed;
} PlFit;

void pl_fit_free(PlFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlFit, pl_fit_free)

/** Returns: the reason's id, with a sentence for people as its label */
const PlName *pl_mark_reason_name(PlMarkReason reason);

/** Returns: whether a cell with this mark is not even near to what was asked for */
static inline gboolean pl_mark_is_miss(const PlMark *mark)
{
    return mark->reason < PL_MARK_STAND_IN;
}

/** Returns: (nullable): the mark of one cell */
const PlMark *pl_fit_find_mark(const PlFit *fit, int column, int row);

guint pl_fit_count_misses(const PlFit *fit);
