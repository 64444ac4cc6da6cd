/* plumbline-cli: finds the command, reads its options, and prints and writes what it made. */
#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

#include "cli/pl-command.h"
#include "level/model/pl-language.h"

#define PROGRAM "plumbline-cli"
#define NAME_WIDTH 10

enum {
    EXIT_FOUND_ERRORS = 1,
    EXIT_BAD_INPUT = 2
};

/* In the order of the overview. */
static const PlCommand *const commands[] = {
    &pl_cli_info,   &pl_cli_list,   &pl_cli_tiles, &pl_cli_render, &pl_cli_explain,
    &pl_cli_export, &pl_cli_import, &pl_cli_check, &pl_cli_verify, &pl_cli_worlds,
    &pl_cli_expand, &pl_cli_diff,   &pl_cli_patch, &pl_cli_play,
};

static const char *get_glossary(void)
{
    return _("ROM is a .nes, .fds or .qd file, a zip, ZIP/NAME for one of several in a zip, or the "
             "word demo.\nAREA is a level such as 1-2, or an area pointer such as 0x25.\n"
             "Exit codes: 0 done, 1 errors found in the game, 2 bad usage or input.\n");
}

static char *get_overview(void)
{
    GString *text = g_string_new(NULL);

    g_string_append_printf(text, _("Usage:\n  %s COMMAND ARGUMENT… [OPTION…]\n\nCommands:\n"),
                           PROGRAM);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        pl_report_append_cell(g_string_append(text, "  "), commands[i]->name, NAME_WIDTH);
        g_string_append_printf(text, "%s\n", _(commands[i]->summary));
    }
    g_string_append_printf(text, "\n%s", get_glossary());
    g_string_append_printf(text, _("“%s COMMAND --help” tells more.\n"), PROGRAM);
    return g_string_free(text, FALSE);
}

static void add_shared_options(GOptionContext *context, PlCommandFlags flags, PlInvocation *self)
{
    /* clang-format off */
    const struct {
        PlCommandFlags flags;
        GOptionEntry entries[2];
    } options[] = {
        { PL_COMMAND_MAY_OUTPUT | PL_COMMAND_NEEDS_OUTPUT,
          { { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
              N_("Where to write the result"), N_("FILE") } } },
        { PL_COMMAND_HAS_CONTEXT,
          { { "type", 0, 0, G_OPTION_ARG_STRING, &self->type,
              N_("Draw as water, overworld, underground or castle"), N_("TYPE") } } },
        { PL_COMMAND_HAS_CONTEXT,
          { { "cloud", 0, 0, G_OPTION_ARG_NONE, &self->cloud, N_("Draw in the cloud style") } } },
        { PL_COMMAND_HAS_CONTEXT,
          { { "world", 0, 0, G_OPTION_ARG_STRING, &self->world,
              N_("Draw as in this world, from 1"), "N" } } },
        { PL_COMMAND_REPORTS,
          { { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_("Report as JSON") } } },
    };
    /* clang-format on */

    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        if (flags & options[i].flags)
            g_option_context_add_main_entries(context, options[i].entries, GETTEXT_PACKAGE);
    }
}

static gboolean parse(const PlCommand *command, char **argv, PlInvocation *self, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(_(command->usage));
    const GOptionEntry arguments[2] = {
        { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->arguments },
    };
    g_auto(GStrv) words = g_strdupv(argv);

    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_description(context, get_glossary());
    g_option_context_add_main_entries(context, arguments, GETTEXT_PACKAGE);
    add_shared_options(context, command->flags, self);
    if (command->options != NULL)
        g_option_context_add_main_entries(context, command->options, GETTEXT_PACKAGE);
    if (!g_option_context_parse_strv(context, &words, error))
        return FALSE;

    guint count = self->arguments != NULL ? g_strv_length(self->arguments) : 0;
    if (count < command->n_arguments)
        return pl_usage_error(error, _("An argument is missing."));
    if (count > command->n_arguments + (command->takes_one_more ? 1 : 0))
        return pl_usage_error(error, _("There are too many arguments."));
    if ((command->flags & PL_COMMAND_NEEDS_OUTPUT) && self->output == NULL)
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

static int run(const PlCommand *command, char **argv)
{
    g_autofree char *name = g_strconcat(PROGRAM " ", command->name, NULL);
    g_autoptr(GError) error = NULL;
    g_auto(PlInvocation) invocation = { 0 };

    g_set_prgname(name);
    pl_invocation_init(&invocation);
    invocation.lists_damage = (command->flags & PL_COMMAND_LISTS_DAMAGE) != 0;
    if (parse(command, argv, &invocation, &error) &&
        (!(command->flags & PL_COMMAND_OPENS_GAME) ||
         pl_invocation_open_game(&invocation, &error)) &&
        command->run(&invocation, &error) && pl_invocation_write_outputs(&invocation, &error) &&
        print_result(&invocation, &error))
        return invocation.found_errors ? EXIT_FOUND_ERRORS : EXIT_SUCCESS;

    pl_report_note("%s", error->message);
    if (error->domain == G_OPTION_ERROR)
        g_printerr(_("Usage: %s %s\n"), name, _(command->usage));
    return EXIT_BAD_INPUT;
}

static const PlCommand *find_command(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_strcmp0(commands[i]->name, name) == 0)
            return commands[i];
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
