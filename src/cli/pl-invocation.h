/* pl-invocation.h: one run of a command: what it was given, and the report and files it makes. */
#pragma once

#include <json-glib/json-glib.h>

#include "game/model/pl-place.h"

typedef struct {
    GStrv arguments; /* as many as the command allows, then NULL */
    gboolean json;
    char *output, *type, *world;
    gboolean cloud;
    PlGame *game; /* of the first argument, once it is opened */

    /* A command that reports fills both; --json decides which is printed. */
    GString *text;
    gboolean is_data; /* the text is for other programs, and UTF-8 whatever the locale */
    JsonObject *report;
    gboolean found_errors; /* in the game, which makes the exit code 1 */
    gboolean lists_damage; /* of a disk, so that opening it need not tell */

    GPtrArray *inputs; /* GFile: those read so far */
    GArray *outputs;   /* private */
} PlInvocation;

void pl_invocation_init(PlInvocation *self);
void pl_invocation_clear(PlInvocation *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlInvocation, pl_invocation_clear)

/* Arguments. What these return is (transfer full), and NULL with an error. */

/** Sets an error that blames the command line. Returns: %FALSE */
gboolean pl_usage_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Reads a decimal number into @value, which is left alone if @text is %NULL. */
gboolean pl_parse_number(const char *name, const char *text, guint min, guint max, guint *value,
                         GError **error);

/** Returns: the file that @path names, which then counts as an input */
GFile *pl_invocation_add_input(PlInvocation *self, const char *path);

/** @path is "demo", a file, or ZIP/NAME for one of several files in a zip. Any ROM will do; the
 * optional @game gets the game in it, or %NULL. The user is told of a disk's damage. */
PlRom *pl_invocation_load_rom(PlInvocation *self, const char *path, PlGame **game, GError **error);
GBytes *pl_invocation_load_patch(PlInvocation *self, const char *path, GError **error);

/** Loads the first argument likewise, which must be a game, and keeps that as @self's. */
gboolean pl_invocation_open_game(PlInvocation *self, GError **error);

/** Returns: the area of the game that @name stands for, and where it is in @place */
PlArea *pl_invocation_find_area(PlInvocation *self, const char *name, PlPlace *place,
                                GError **error);

/** Finds the context of @area in @place, changed as the options say. */
gboolean pl_invocation_get_context(const PlInvocation *self, const PlArea *area,
                                   const PlPlace *place, PlContext *context, GError **error);

/* Outputs */

/** Has @contents, which are no ROM, written to @path in the end, if that is given. Takes them. */
void pl_invocation_add_output(PlInvocation *self, const char *path, GBytes *contents);

/** Has @rom written as -o says, with a backup of what it replaces. */
void pl_invocation_add_rom_output(PlInvocation *self, const PlRom *rom);

/** The same for @game. It tells of errors, and of a minus world, that the opened ROM lacks. */
gboolean pl_invocation_add_game_output(PlInvocation *self, const PlGame *game, GError **error);

/** As pl_invocation_add_output(), for @name in the folder that -o names, made if need be. */
void pl_invocation_add_folder_output(PlInvocation *self, const char *name, GBytes *contents);

/** Writes every output or, as far as the system allows, none. */
gboolean pl_invocation_write_outputs(PlInvocation *self, GError **error);
