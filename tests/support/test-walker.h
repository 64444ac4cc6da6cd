/* test-walker.h: a plain level to build on, and a player who goes right, jumps when he is stuck,
 * and tells how that ends. */
#pragma once

#include "support/test-run.h"

#define TEST_FLAGPOLE_COLUMN 70

/** Makes 1-1 a plain floor with a flagpole and a castle, its first two objects. Links into it lead
 * to its start, and it has no halfway page. Returns: the area, to change at once */
PlArea *test_make_sound_level(PlGame *game);

/** Adds a link for @world, which is read before any exit. */
void test_add_link(const PlGame *game, PlArea *area, guint8 pointer, guint world, guint page);

/** Adds the object that a record with @row and the @second byte stands for. Returns: its id */
PlId test_add_record(const PlGame *game, PlArea *area, int column, guint8 row, guint8 second);

/** Makes @records the area's object stream, after the header that it has. */
void test_set_records(const PlGame *game, PlArea *area, const guint8 *records, gsize size);

/** Returns: whether he finishes @n_levels in a row, without a death and in good time */
gboolean test_walker_finishes(PlRun *run, guint n_levels);

/** The same for one level and a player who runs, and leaps when he gets to @column. */
gboolean test_walker_leaps(PlRun *run, int column);

/** Walks from @level of @game. It is %FALSE too if that does not start. */
gboolean test_walker_plays(const PlGame *game, const char *level, PlStartOptions options,
                           guint n_levels);
