/* pl-enemy-shape.h: where an enemy really appears, and where it goes from there.
 *
 * A record's cell is often not the place: a firebar turns two rows above it, and a group walks in
 * three columns to its left.
 */
#pragma once

#include "level/model/pl-enemy.h"

/** Returns: the cells that the enemy covers as it appears; at least one is within the picture */
PlRect pl_enemy_get_cells(const PlEnemy *enemy, PlAreaType type);

/** Turns the cell in which an enemy should appear into the column and row of its record. */
void pl_enemy_get_record_cell(PlEnemyKind kind, int *column, int *row);

typedef enum {
    PL_PATH_NONE,
    PL_PATH_CIRCLE,  /* about the start, through the end */
    PL_PATH_SHUTTLE, /* back and forth between the start and the end */
    PL_PATH_ONE_WAY, /* from the start, through the end and on */
} PlPathShape;

/** The course of an enemy's middle, in the game's pixels from the area's top left corner. */
typedef struct {
    PlPathShape shape;
    int start_x, start_y, end_x, end_y;
} PlPath;

PlPath pl_enemy_get_path(const PlEnemy *enemy, PlAreaType type);
