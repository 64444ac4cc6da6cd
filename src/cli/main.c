/* plumbline-cli: finds the command, reads its options, and prints and writes what it made. */
#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

#include "cli/pl-command.h"
#include "level/model/pl-language.h"
#include "music/model/pl-tune.h"

#define PROGRAM "plumbline-cli"
#define NAME_WIDTH 10

enum {
    EXIT_FOUND_ERRORS = 1,
    EXIT_BAD_INPUT = 2
};

typedef enum {
    TAKES_ONE_MORE = 1 << 0, /* argument, which may be left out */
    OPENS_GAME = 1 << 1,     /* pl_invocation_open_game() is called before it runs */
    LISTS_DAMAGE = 1 << 2,   /* of a disk, so that opening it need not tell */
    REPORTS = 1 << 3,        /* --json */
    HAS_CONTEXT = 1 << 4,    /* --type, --cloud and --world */
    MAY_OUTPUT = 1 << 5,     /* -o */
    NEEDS_OUTPUT = 1 << 6,   /* -o, which must be given */
    FINDS_ERRORS = 1 << 7,   /* and then exits with 1 */
    TAKES_ANY_MORE = 1 << 8, /* arguments */
} Flags;

typedef struct {
    const char *name, *usage, *summary;
    PlCommand *run;
    guint n_arguments;
    Flags flags;
    const GOptionEntry *options; /* nullable: its own */
} Command;

/* In the order of the overview. */
static const Command commands[] = {
    { "info", N_("ROM"), N_("Show the release, checksums, builder and free space"), pl_cli_info, 1,
      OPENS_GAME | REPORTS },
    { "list", N_("ROM"), N_("List the areas, with their sizes and the levels that use them"),
      pl_cli_list, 1, OPENS_GAME | REPORTS },
    { "tiles", N_("ROM AREA"), N_("Print an area’s metatiles in hex, a line for each column"),
      pl_cli_tiles, 2, REPORTS | HAS_CONTEXT, pl_cli_tiles_options },
    { "render", N_("ROM AREA -o PNG | ROM --all -o DIR"),
      N_("Draw an area as the game does, into a PNG file"), pl_cli_render, 1,
      TAKES_ONE_MORE | NEEDS_OUTPUT | HAS_CONTEXT, pl_cli_render_options },
    { "explain", N_("ROM AREA COLUMN ROW"), N_("Say what drew a cell, and why it has that tile"),
      pl_cli_explain, 4, REPORTS | HAS_CONTEXT },
    { "get", N_("ROM [KEY]"), N_("Show colours, text, rules and the other settings"), pl_cli_get, 1,
      TAKES_ONE_MORE | OPENS_GAME | REPORTS },
    { "set", N_("ROM KEY=VALUE… -o ROM"), N_("Change any of them"), pl_cli_set, 2,
      TAKES_ANY_MORE | OPENS_GAME | REPORTS | NEEDS_OUTPUT },
    { "setup", N_("ROM AREA [KEY=VALUE… -o ROM]"),
      N_("Show or change an area’s own time, colours and tile set"), pl_cli_setup, 2,
      TAKES_ANY_MORE | OPENS_GAME | REPORTS | MAY_OUTPUT },
    { "tile-sets", N_("ROM [--copy N] [--remove N] [-o ROM]"),
      N_("List, make or remove sets of tiles"), pl_cli_tile_sets, 1,
      OPENS_GAME | REPORTS | MAY_OUTPUT, pl_cli_tile_sets_options },
    { "export", N_("ROM AREA|PART|TUNE [-o FILE]"),
      N_("Write an area, a part or a tune to a file, in the form that its name says"),
      pl_cli_export, 2, OPENS_GAME | MAY_OUTPUT, pl_cli_export_options },
    { "import", N_("ROM AREA|PART|TUNE FILE -o ROM"),
      N_("Replace an area, a part or a tune with the one in a file"), pl_cli_import, 3,
      OPENS_GAME | REPORTS | NEEDS_OUTPUT, pl_cli_import_options },
    { "tunes", N_("ROM"), N_("List the tunes, with their lengths and the bytes left"), pl_cli_tunes,
      1, OPENS_GAME | REPORTS },
    { "midi", N_("FILE"), N_("List the parts of a MIDI file"), pl_cli_midi, 1, REPORTS },
    { "clear", N_("ROM TUNE… -o ROM"), N_("Make tunes silent, which leaves room for others"),
      pl_cli_clear, 2, TAKES_ANY_MORE | OPENS_GAME | REPORTS | NEEDS_OUTPUT },
    { "unpack", N_("ROM -o DIR"), N_("Write a hack as a folder of files that suit git"),
      pl_cli_unpack, 1, OPENS_GAME | REPORTS | NEEDS_OUTPUT },
    { "pack", N_("BASE DIR -o ROM"), N_("Build such a folder onto a ROM"), pl_cli_pack, 2,
      OPENS_GAME | REPORTS | NEEDS_OUTPUT },
    { "fit", N_("ROM AREA GRID -o ROM"), N_("Rewrite an area’s objects so that they draw a grid"),
      pl_cli_fit, 3, OPENS_GAME | REPORTS | HAS_CONTEXT | NEEDS_OUTPUT },
    { "pieces", N_("[--json]"), N_("List the ready-made pieces, and your stamps"), pl_cli_pieces, 0,
      REPORTS },
    { "place", N_("ROM AREA PIECE COLUMN -o ROM"),
      N_("Put a ready-made piece or a stamp in an area"), pl_cli_place, 4,
      OPENS_GAME | REPORTS | NEEDS_OUTPUT, pl_cli_place_options },
    { "check", N_("ROM [AREA]"), N_("List the problems of the game, or of one area"), pl_cli_check,
      1, TAKES_ONE_MORE | OPENS_GAME | LISTS_DAMAGE | REPORTS | FINDS_ERRORS },
    { "verify", N_("ROM"), N_("Compare Plumbline’s builder with the ROM’s own code"), pl_cli_verify,
      1, OPENS_GAME | REPORTS | FINDS_ERRORS },
    { "worlds", N_("ROM"), N_("List the levels and where their pipes lead"), pl_cli_worlds, 1,
      OPENS_GAME | REPORTS, pl_cli_worlds_options },
    { "new", N_("ROM [--worlds N] -o ROM"), N_("Start a hack: a game of empty levels"), pl_cli_new,
      1, OPENS_GAME | REPORTS | NEEDS_OUTPUT, pl_cli_new_options },
    { "new-level", N_("ROM LEVEL [--kind KIND] -o ROM"), N_("Add an empty level after LEVEL"),
      pl_cli_new_level, 2, OPENS_GAME | REPORTS | NEEDS_OUTPUT, pl_cli_new_level_options },
    { "new-room", N_("ROM AREA COLUMN [--kind KIND] -o ROM"),
      N_("Give the pipe or vine in COLUMN a room with a way back"), pl_cli_new_room, 3,
      OPENS_GAME | REPORTS | NEEDS_OUTPUT, pl_cli_new_room_options },
    { "tidy", N_("ROM -o ROM"), N_("Win back level space with no change in play"), pl_cli_tidy, 1,
      OPENS_GAME | REPORTS | NEEDS_OUTPUT },
    { "expand", N_("ROM -o ROM"), N_("Make room, and lift the engine’s limits"), pl_cli_expand, 1,
      OPENS_GAME | NEEDS_OUTPUT },
    { "claim", N_("ROM [OFFSET] -o ROM"), N_("Make room of the leftover bytes that info lists"),
      pl_cli_claim, 1, TAKES_ONE_MORE | OPENS_GAME | REPORTS | NEEDS_OUTPUT },
    { "diff", N_("BASE HACK -o PATCH"),
      N_("Make an IPS or BPS patch, as the extension of PATCH says"), pl_cli_diff, 2,
      REPORTS | NEEDS_OUTPUT },
    { "patch", N_("BASE PATCH -o ROM"), N_("Apply an IPS or BPS patch"), pl_cli_patch, 2,
      NEEDS_OUTPUT, pl_cli_patch_options },
    { "play", N_("ROM --frames N"), N_("Run any ROM without a window"), pl_cli_play, 1, 0,
      pl_cli_play_options },
};

static const char glossary[] =
    N_("ROM is a .nes, .fds or .qd file, a zip, ZIP/NAME for one of several in a zip, or the "
       "word demo.\nAREA is a level such as 1-2, an area pointer such as 0x25, or a level’s room "
       "such as 1-2/0x42.\nPART is chr, colours, metatiles, text, title, title-demo, rules, "
       "tune-choices, worlds or music.\nTUNE is music/NAME, such as music/overworld.\n");

static char *get_notes(Flags flags)
{
    return g_strconcat(
        _(glossary),
        flags & FINDS_ERRORS
            ? _("Exit codes: 0 done, 1 check or verify found errors, 2 bad usage or input.\n")
            : _("Exit codes: 0 done, 2 bad usage or input.\n"),
        NULL);
}

static char *get_overview(void)
{
    GString *text = g_string_new(NULL);
    g_autofree char *notes = get_notes(FINDS_ERRORS);

    g_string_append_printf(text, _("Usage:\n  %s COMMAND ARGUMENT… [OPTION…]\n\nCommands:\n"),
                           PROGRAM);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        pl_report_append_cell(g_string_append(text, "  "), commands[i].name, NAME_WIDTH);
        g_string_append_printf(text, "%s\n", _(commands[i].summary));
    }
    g_string_append_printf(text, "\n%s", notes);
    g_string_append_printf(text, _("“%s COMMAND --help” tells more.\n"), PROGRAM);
    return g_string_free(text, FALSE);
}

static void add_shared_options(GOptionContext *context, Flags flags, PlInvocation *self)
{
    /* clang-format off */
    const struct {
        Flags flags;
        GOptionEntry entries[2];
    } options[] = {
        { MAY_OUTPUT | NEEDS_OUTPUT,
          { { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
              N_("Where to write the result"), N_("FILE") } } },
        { HAS_CONTEXT,
          { { "type", 0, 0, G_OPTION_ARG_STRING, &self->type,
              N_("Draw as water, overworld, underground or castle"), N_("TYPE") } } },
        { HAS_CONTEXT,
          { { "cloud", 0, 0, G_OPTION_ARG_NONE, &self->cloud, N_("Draw in the cloud style") } } },
        { HAS_CONTEXT,
          { { "world", 0, 0, G_OPTION_ARG_STRING, &self->world,
              N_("Draw as in this world, from 1"), "N" } } },
        { REPORTS,
          { { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_("Report as JSON") } } },
    };
    /* clang-format on */

    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        if (flags & options[i].flags)
            g_option_context_add_main_entries(context, options[i].entries, GETTEXT_PACKAGE);
    }
}

static gboolean parse(const Command *command, char **argv, PlInvocation *self, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(_(command->usage));
    const GOptionEntry arguments[2] = {
        { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->arguments },
    };
    g_auto(GStrv) words = g_strdupv(argv);
    g_autofree char *notes = get_notes(command->flags);

    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_description(context, notes);
    g_option_context_add_main_entries(context, arguments, GETTEXT_PACKAGE);
    add_shared_options(context, command->flags, self);
    if (command->options != NULL)
        g_option_context_add_main_entries(context, command->options, GETTEXT_PACKAGE);
    if (!g_option_context_parse_strv(context, &words, error))
        return FALSE;

    guint count = self->arguments != NULL ? g_strv_length(self->arguments) : 0;
    if (count < command->n_arguments)
        return pl_usage_error(error, _("An argument is missing."));
    if (count > command->n_arguments + (command->flags & TAKES_ONE_MORE ? 1 : 0) &&
        !(command->flags & TAKES_ANY_MORE))
        return pl_usage_error(error, _("There are too many arguments."));
    if ((command->flags & NEEDS_OUTPUT) && self->output == NULL)
        return pl_usage_error(error, _("Say with -o where to write the result."));
    return TRUE;
}

/* JSON is UTF-8 whatever the locale. */
static gboolean print_result(const PlInvocation *self, GError **error)
{
    if (self->json) {
        g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), self->report);
        g_autofree char *json = json_to_string(root, TRUE);
        puts(json);
    } else if (self->is_data) {
        fputs(self->text->str, stdout);
    } else {
        g_print("%s", self->text->str);
    }
    if (fflush(stdout) == 0 && !ferror(stdout))
        return TRUE;

    int code = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("Standard output: %s"),
                g_strerror(code));
    return FALSE;
}

static int run(const Command *command, char **argv)
{
    g_autofree char *name = g_strconcat(PROGRAM " ", command->name, NULL);
    g_autoptr(GError) error = NULL;
    g_auto(PlInvocation) invocation = { 0 };

    g_set_prgname(name);
    pl_invocation_init(&invocation);
    invocation.lists_damage = (command->flags & LISTS_DAMAGE) != 0;
    if (parse(command, argv, &invocation, &error) &&
        (!(command->flags & OPENS_GAME) || pl_invocation_open_game(&invocation, &error)) &&
        command->run(&invocation, &error) && pl_invocation_write_outputs(&invocation, &error) &&
        print_result(&invocation, &error))
        return invocation.found_errors ? EXIT_FOUND_ERRORS : EXIT_SUCCESS;

    pl_report_note("%s", error->message);
    if (g_error_matches(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_NO_ROOM))
        pl_report_note(_("“tunes” lists the bytes that each takes, and “clear” wins them back."));
    if (error->domain == G_OPTION_ERROR)
        g_printerr(_("Usage: %s %s\n"), name, _(command->usage));
    return EXIT_BAD_INPUT;
}

static const Command *find_command(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_strcmp0(commands[i].name, name) == 0)
            return &commands[i];
    }
    return NULL;
}

int main(int argc, char **argv)
{
    pl_language_init();

    const char *word = argc > 1 ? argv[1] : "";
    if (find_command(word) != NULL)
        return run(find_command(word), argv + 1);
    if (g_str_equal(word, "help") && find_command(argv[2]) != NULL)
        return run(find_command(argv[2]), (char *[]){ argv[2], "--help", NULL });
    if (g_str_equal(word, "--version")) {
        g_print("%s %s\n", PROGRAM, PL_VERSION);
        return EXIT_SUCCESS;
    }

    g_autofree char *overview = get_overview();
    if (g_strv_contains((const char *[]){ "--help", "-h", "help", NULL }, word)) {
        g_print("%s", overview);
        return EXIT_SUCCESS;
    }
    if (argc > 1) {
        g_set_prgname(PROGRAM);
        pl_report_note(_("There is no command “%s”."), word);
    }
    g_printerr("%s", overview);
    return EXIT_BAD_INPUT;
}
