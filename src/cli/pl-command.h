/* pl-command.h: what a command of plumbline-cli is, and what it may ask of its invocation.
 *
 * A command prints and writes nothing itself. It fills in the invocation, and only once it has
 * succeeded are the files written and the text printed. To add one, write pl-command-NAME.c and
 * list it here and in main.c.
 */
#pragma once

#include <json-glib/json-glib.h>

#include "game/build/pl-scene.h"
#include "game/model/pl-place.h"

/* The game counts pages in a byte. */
#define PL_COMMAND_MAX_COLUMNS ((G_MAXUINT8 + 1) * PL_PAGE_COLUMNS)

/* The options that several commands share. */
typedef enum {
    PL_COMMAND_REPORTS = 1 << 0,      /* --json */
    PL_COMMAND_HAS_CONTEXT = 1 << 1,  /* --type, --cloud and --world */
    PL_COMMAND_MAY_OUTPUT = 1 << 2,   /* -o */
    PL_COMMAND_NEEDS_OUTPUT = 1 << 3, /* -o, which must be given */
} PlCommandFlags;

typedef struct {
    GStrv arguments; /* as many as the command allows, then NULL */
    gboolean json;
    char *output, *type, *world;
    gboolean cloud;

    /* A command that reports fills both; --json decides which is printed. */
    GString *text;
    JsonObject *report;
    gboolean found_errors;   /* in the game, which makes the exit code 1 */
    gboolean reports_damage; /* of a disk itself, so that loading it need not */

    GPtrArray *inputs;  /* GFile: those read so far */
    GPtrArray *outputs; /* private to pl-outputs.c */
} PlInvocation;

typedef struct {
    const char *name;
    const char *usage;   /* the arguments, marked with N_() */
    const char *summary; /* marked with N_() */
    guint min_arguments, max_arguments;
    PlCommandFlags flags;
    const GOptionEntry *options; /* nullable: its own, which store into static variables */
    gboolean (*run)(PlInvocation *invocation, GError **error);
} PlCommand;

extern const PlCommand pl_cli_check, pl_cli_diff, pl_cli_expand, pl_cli_explain, pl_cli_export,
    pl_cli_import, pl_cli_info, pl_cli_list, pl_cli_patch, pl_cli_play, pl_cli_render, pl_cli_tiles,
    pl_cli_verify, pl_cli_worlds;

/* pl-arguments.c. What these return is (transfer full), and NULL with an error. */

/** Sets an error that blames the command line. Returns: %FALSE */
gboolean pl_usage_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Reads a decimal number into @value, which is left alone if @text is %NULL. */
gboolean pl_parse_number(const char *name, const char *text, guint min, guint max, guint *value,
                         GError **error);

/** Returns: the file that @path names, which then counts as an input */
GFile *pl_invocation_add_input(PlInvocation *self, const char *path);

/** @path is "demo", a file, or ZIP/NAME for one of several files in a zip. */
PlRom *pl_invocation_load_rom(PlInvocation *self, const char *path, GError **error);
PlGame *pl_invocation_load_game(PlInvocation *self, const char *path, GError **error);
GBytes *pl_invocation_load_patch(PlInvocation *self, const char *path, GError **error);

/** Finds the context of @area in @place, changed as the options say. */
gboolean pl_invocation_get_context(PlInvocation *self, const PlGame *game, const PlArea *area,
                                   const PlPlace *place, PlContext *context, GError **error);

/** Returns: the scene of the area that @name stands for, in the context that the options give */
PlScene *pl_invocation_build_scene(PlInvocation *self, const PlGame *game, const char *name,
                                   PlBuilder builder, guint n_columns, GError **error);

/* pl-outputs.c */

/** Has @contents, which are no ROM, written to @path in the end, unless that is %NULL. Takes them.
 */
void pl_invocation_add_output(PlInvocation *self, const char *path, GBytes *contents);

/** Has @rom written as -o says, with a backup of what it replaces. */
void pl_invocation_add_rom_output(PlInvocation *self, const PlRom *rom);

/** The same for @game. It tells the user of errors, and of a minus world, that @original lacks. */
gboolean pl_invocation_add_game_output(PlInvocation *self, const PlGame *game, PlRom *original,
                                       GError **error);

/** The same as pl_invocation_add_output() for the file @name in the folder that -o names, which is
 * made if need be. */
void pl_invocation_add_folder_output(PlInvocation *self, const char *name, GBytes *contents);

/** Writes every output or, as far as the system allows, none. */
gboolean pl_invocation_write_outputs(PlInvocation *self, GError **error);

/* pl-report.c */

/** Returns: (transfer none): a new array, which is the member @name of @object */
JsonArray *pl_report_add_array(JsonObject *object, const char *name);

/** Returns: (transfer none): a new object at the end of @array */
JsonObject *pl_report_append_object(JsonArray *array);

/** Sets the member "pointer" as an AREA argument spells it. */
void pl_report_set_pointer(JsonObject *object, guint8 pointer);

/** Appends @text, and spaces up to @width characters; at least one. */
void pl_report_append_cell(GString *line, const char *text, guint width);

/** Appends a line with @label and then the value, for reports that are lists of facts. */
void pl_report_append_fact(GString *text, const char *label, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

const char *pl_builder_get_id(PlBuilder builder);

/** Tells the user, on standard error, of the errors that @game has and @before has not. */
void pl_report_new_errors(const PlGame *game, PlRom *before);

/** Tells the user something on standard error, beside a result. */
void pl_report_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
