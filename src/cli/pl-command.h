/* pl-command.h: what a command of plumbline-cli is.
 *
 * A command prints and writes nothing itself. It fills in the invocation, and only once it has
 * succeeded are the files written and the text printed. To add one, write it in the
 * pl-commands-SUBJECT.c for its subject, and list it here and in main.c.
 */
#pragma once

#include "cli/pl-invocation.h"
#include "cli/pl-report.h"

typedef enum {
    PL_COMMAND_OPENS_GAME = 1 << 0,   /* pl_invocation_open_game() is called before it runs */
    PL_COMMAND_LISTS_DAMAGE = 1 << 1, /* of a disk, so that opening it need not tell */
    PL_COMMAND_REPORTS = 1 << 2,      /* --json */
    PL_COMMAND_HAS_CONTEXT = 1 << 3,  /* --type, --cloud and --world */
    PL_COMMAND_MAY_OUTPUT = 1 << 4,   /* -o */
    PL_COMMAND_NEEDS_OUTPUT = 1 << 5, /* -o, which must be given */
} PlCommandFlags;

typedef struct {
    const char *name;
    const char *usage;   /* the arguments, marked with N_() */
    const char *summary; /* marked with N_() */
    guint n_arguments;
    gboolean takes_one_more; /* argument, which may be left out */
    PlCommandFlags flags;
    const GOptionEntry *options; /* nullable: its own, which store into static variables */
    gboolean (*run)(PlInvocation *invocation, GError **error);
} PlCommand;

extern const PlCommand pl_cli_info, pl_cli_list, pl_cli_worlds;     /* pl-commands-describe.c */
extern const PlCommand pl_cli_tiles, pl_cli_render, pl_cli_explain; /* pl-commands-draw.c */
extern const PlCommand pl_cli_check, pl_cli_verify;                 /* pl-commands-check.c */
extern const PlCommand pl_cli_export, pl_cli_import, pl_cli_expand; /* pl-commands-change.c */
extern const PlCommand pl_cli_diff, pl_cli_patch;                   /* the same */
extern const PlCommand pl_cli_play;                                 /* pl-commands-play.c */
