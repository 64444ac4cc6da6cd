/* pl-part.h: one kind of thing that can be edited in a game.
 *
 * Undo, saving, recovery, merging and the list of changes know a game only as a list of parts, so
 * whatever a part holds goes through all of them. docs/architecture.md says how to add one.
 */
#pragma once

#include "game/layout/pl-layout.h"

typedef struct PlGame PlGame;
typedef struct PlMerge PlMerge;

/* Parts are read and written in this order. Recovery files depend on it, so add at the end. */
typedef enum {
    PL_PART_AREAS,
    PL_PART_WORLDS,
    PL_PART_MAZES,
    PL_PART_TILES,
    PL_PART_COLOURS,
    PL_PART_METATILES,
    PL_PART_TEXT,
    PL_PART_TITLE,
    PL_PART_RECORDING,
    PL_PART_RULES,
    PL_PART_MUSIC,
    PL_PART_TUNE_CHOICES,
    PL_N_PARTS,
} PlPartId;

/** A new value for one of the settings that pl-keys.h describes. */
typedef struct {
    const char *key, *value;
} PlAssignment;

typedef struct {
    const char *label; /* marked with N_() */

    /* Its state is a plain struct, which is copied when it is edited. One that points to memory
     * has @share to take references for a new copy, and @clear to drop them. */
    gsize size;
    GDestroyNotify share, clear;

    /* A part that is edited in place, with pl_game_write_rom(), lists which bytes of the ROM's file
     * are its own, the same whatever is edited. It has none of the next three. */
    void (*list_bytes)(const PlGame *game, PlByteSet *bytes);

    gboolean (*read)(PlGame *game, GError **error);
    gboolean (*write)(const PlGame *game, PlRomWriter *writer, GError **error);
    /** Returns: whether @saved, which was opened from what @game wrote, plays as @game should */
    gboolean (*reads_back)(const PlGame *game, const PlGame *saved);

    /** For two states of one document, and not for a part that is edited in place.
     * Returns: whether nothing tells them apart, not even an id */
    gboolean (*equal)(const PlGame *a, const PlGame *b);
    /** For any two games, between which ids mean nothing. Returns: whether they hold the same */
    gboolean (*matches)(const PlGame *a, const PlGame *b);
    /** Says where @game differs with pl_differences_add(). If %NULL, the part is listed as a whole.
     */
    void (*list_differences)(const PlGame *game, const PlGame *base, GArray *changes);

    /* Its edits as a GVariant of @type, also those that no ROM could hold. They are read into a
     * game of the same ROM, which has the edits of the earlier parts. Returns: whether they fit */
    const char *type;
    GVariant *(*serialise)(const PlGame *game);
    gboolean (*deserialise)(PlGame *game, GVariant *value);

    /**
     * Gives the result the changes of both sides, with the steps in pl-merging.h, and adds a name
     * to its conflicts for what both have changed.
     *
     * Returns: %FALSE if the games are too unlike for that
     */
    gboolean (*merge)(PlMerge *merge);

    /* A part that is edited in place may be made of settings. pl-keys.h says what these two must
     * do, and makes the functions above of them. */
    void (*list_settings)(const PlGame *game, GArray *settings);
    gboolean (*assign)(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                       GError **error);
} PlPart;

static inline gboolean pl_part_is_in_place(const PlPart *part)
{
    return part->list_bytes != NULL;
}
