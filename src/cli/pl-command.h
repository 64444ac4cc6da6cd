/* pl-command.h: the commands of plumbline-cli.
 *
 * A command prints and writes nothing itself. It fills in the invocation, and only once it has
 * succeeded are the files written and the text printed. To add one, write it in the
 * pl-commands-SUBJECT.c for its subject, declare it here, and give it a row in main.c.
 */
#pragma once

#include "cli/pl-invocation.h"
#include "cli/pl-report.h"

typedef gboolean PlCommand(PlInvocation *invocation, GError **error);

PlCommand pl_cli_info, pl_cli_list, pl_cli_worlds;                   /* describe */
PlCommand pl_cli_tiles, pl_cli_render, pl_cli_explain;               /* draw */
PlCommand pl_cli_check, pl_cli_verify;                               /* check */
PlCommand pl_cli_export, pl_cli_import, pl_cli_expand, pl_cli_claim; /* change */
PlCommand pl_cli_fit, pl_cli_tidy, pl_cli_diff, pl_cli_patch;        /* change */
PlCommand pl_cli_get, pl_cli_set;                                    /* look */
PlCommand pl_cli_setup, pl_cli_tile_sets;                            /* setup */
PlCommand pl_cli_tunes, pl_cli_midi, pl_cli_clear;                   /* music */
PlCommand pl_cli_new, pl_cli_new_level, pl_cli_new_room;             /* start */
PlCommand pl_cli_unpack, pl_cli_pack;                                /* folder */
PlCommand pl_cli_play;                                               /* play */
PlCommand pl_cli_pieces, pl_cli_place;                               /* pieces */

/* The options that only one command has. They store into static variables of its file. */
extern const GOptionEntry pl_cli_worlds_options[], pl_cli_tiles_options[], pl_cli_render_options[],
    pl_cli_patch_options[], pl_cli_play_options[], pl_cli_place_options[];
extern const GOptionEntry pl_cli_new_options[], pl_cli_new_level_options[],
    pl_cli_new_room_options[];
extern const GOptionEntry pl_cli_export_options[], pl_cli_import_options[];
extern const GOptionEntry pl_cli_tile_sets_options[];

/* What several files of commands need */

/** Finds the place that the second argument names, which must be no glitch. */
gboolean pl_cli_find_real_place(PlInvocation *invocation, PlPlace *place, GError **error);

/** Adds a KEY=VALUE to a list from pl_assignments_new(). */
gboolean pl_cli_add_assignment(GArray *assignments, const char *argument, GError **error);
