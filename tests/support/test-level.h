/* test-level.h: tables, streams and areas for tests that have no ROM. */
#pragma once

#include "level/build/pl-tables.h"
#include "level/model/pl-area.h"

/** Returns: the metatile numbers and floor patterns of the format, with a plain made-up scenery */
const PlTables *test_level_tables(void);

/** Returns: the lowest metatile number that is of @kind, or -1 */
int test_find_metatile(const PlCatalogue *catalogue, PlMetatileKind kind);

/** Returns: (transfer full): up to @max_records records of any bits, with header and end marker */
GBytes *test_random_object_stream(GRand *rand, guint max_records);
GBytes *test_random_enemy_stream(GRand *rand, guint max_records);

/* Each returns a valid thing of a kind that the game has, left of column @n_columns. */
PlObject test_random_object(GRand *rand, const PlCatalogue *catalogue, int n_columns);
PlEnemy test_random_enemy(GRand *rand, const PlCatalogue *catalogue, int n_columns);

/** Adds an object. Returns: its id */
PlId test_add_object(PlArea *area, PlObjectKind kind, int column, int row, int length);
PlId test_add_enemy(PlArea *area, PlEnemyKind kind, int column, int row);

/** Returns: (transfer full): an area with 127 objects, the first a row of bricks, and 40 enemies */
PlArea *test_full_area(int n_columns);
