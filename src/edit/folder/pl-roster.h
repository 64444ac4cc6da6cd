/* pl-roster.h: the files of a folder's areas, and the pointer that each stands for.
 *
 * A file is named for the pointer that its area had at first, and keeps that name. Where the name
 * does not say which pointer it has now, the file does; and so does each link or level that leads
 * to it. So two files can claim one pointer, as when two people each add a room, and still be told
 * apart.
 */
#pragma once

#include <gio/gio.h>

#include "edit/folder/pl-hack-file.h"
#include "edit/folder/pl-sameness.h"
#include "level/format/pl-area-file.h"

typedef struct {
    char *name;     /* without its folder */
    guint8 claimed; /* the pointer that it says it has */
    guint8 pointer; /* the one that it gets */
    PlArea *area;   /* nullable: as it was read */
    PlAreaTies ties;
    GError *error; /* why there is no area, if it was read */
} PlListedArea;

typedef struct PlRoster {
    GPtrArray *files;                                    /* PlListedArea, in order of name */
    PlListedArea *seats[PL_N_RANKS * PL_AREAS_PER_TYPE]; /* by pointer; nullable */
    PlAreaCounts counts;                                 /* of areas, with or without a file */
    PlAreaCounts stated;                                 /* by hack.json, if there is one */
} PlRoster;

PlRoster *pl_roster_new(void);
void pl_roster_free(PlRoster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlRoster, pl_roster_free)

/** Returns: (transfer full) (nullable): the files that @folder has for areas of @game, not yet
 * seated. One that is not understood is among them, with its error. */
PlRoster *pl_roster_read(GFile *folder, const PlGame *game, GString *notes, GError **error);

/** Returns: whether each of the stated areas has a file */
gboolean pl_roster_is_whole(const PlRoster *roster);

/** Gives each file a pointer. Those that claim a place past @counts, or one that is taken, follow
 * the others of their type. Fails if a type has too many. */
gboolean pl_roster_seat(PlRoster *roster, const PlAreaCounts *counts, GError **error);

/** Adds a file that has @pointer. Takes @name. */
void pl_roster_add(PlRoster *roster, char *name, guint8 pointer);

/** Returns: (nullable): the file of that name */
const PlListedArea *pl_roster_find(const PlRoster *roster, const char *name);

PlAreaRow pl_roster_get_row(const PlRoster *roster, guint rank);

/** Returns: (transfer full): the name of a file that needs to say no more: "0x25.json" */
char *pl_roster_name_plainly(guint8 pointer);

/** Returns: (nullable): the "file" that must go with @pointer in what leads there */
const char *pl_roster_cite(const PlRoster *roster, guint8 pointer);

/** The reverse: makes @pointer the one that its area now has. @file is nullable. */
gboolean pl_roster_resolve(const PlRoster *roster, guint8 *pointer, const char *file,
                           GError **error);
