/* pl-maze-course.h: which maze checks the game makes in an area, and what it builds after a
 * failure.
 *
 * The game does not know whose a check is. A loop command arms it, and it then makes the next check
 * that its table has for this world, as the builder comes to that check's page. That disarms it.
 */
#pragma once

#include "game/model/pl-game.h"
#include "level/build/pl-grid.h"

/** The game counts pages in a byte. */
#define PL_N_PAGE_NUMBERS 256

typedef struct {
    gboolean has[PL_N_PAGE_NUMBERS];
} PlPageSet;

/** An area as the native builder reads it in one world. */
typedef struct {
    const PlGame *game;
    const PlArea *area;
    PlContext context;
    PlStream *stream;
    PlGrid *grid; /* reaches past the area's own checks */
} PlCourse;

/** Returns: (transfer full): the course of @area as it is now; @game and @area must outlive it */
PlCourse *pl_course_new(const PlGame *game, const PlArea *area, guint world);
void pl_course_free(PlCourse *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlCourse, pl_course_free)

typedef enum {
    PL_CHECK_SKIPPED, /* for it is not armed */
    PL_CHECK_MADE,
    /* Armed, perhaps a second time, while the first column of its page was built. The game looks
     * once more before it goes on to the next. */
    PL_CHECK_MADE_LATE,
} PlCheckTiming;

typedef struct {
    guint page;
    PlCheckTiming timing;
} PlEncounter;

/**
 * pl_course_enter:
 * @checks: the pages that have one
 * @reach: see pl_area_get_reach()
 *
 * Returns: (transfer full): the PlEncounters of a player who enters on @page and fails no check
 */
GArray *pl_course_enter(const PlCourse *course, const PlPageSet *checks, guint page, int reach);

/** Returns: a bit for each row on whose top the player can stand as the game makes @loop, one of
 * the area's; every bit if a lift may carry him there */
guint pl_course_find_footholds(const PlCourse *course, const PlLoop *loop);

/** What the game builds after a failed check. */
typedef struct {
    int column; /* the first of the page that it goes back to */
    gboolean is_late;
    PlGrid *grid;
    guint n_wrong; /* columns that differ from the course's own */
    int first_wrong;
    gboolean changes_the_way; /* more than scenery and coins differ */
} PlLanding;

/** Returns: (transfer full): the landing after @loop, one of the area's, on page 4 or later */
PlLanding *pl_course_fail(const PlCourse *course, const PlLoop *loop, gboolean is_late);
void pl_landing_free(PlLanding *landing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlLanding, pl_landing_free)

/** Returns: a bit for each row of @column that has another metatile after @landing */
guint pl_course_find_wrong_rows(const PlCourse *course, const PlLanding *landing, int column);

/** As pl_course_enter(), for a player who goes on from @landing. */
GArray *pl_course_go_on(const PlCourse *course, const PlPageSet *checks, const PlLanding *landing,
                        int reach);

/** The pages on which some player meets a check that is made, and one that is skipped. */
typedef struct {
    PlPageSet made, skipped;
} PlTally;

/** Takes @encounters. */
void pl_tally_add(PlTally *tally, GArray *encounters);

/** Returns: the tally of those of @routes that lead into the course */
PlTally pl_course_tally(const PlCourse *course, const PlPageSet *checks, const GArray *routes);

static inline const PlEncounter *pl_encounter_at(const GArray *encounters, guint index)
{
    return &g_array_index(encounters, PlEncounter, index);
}
