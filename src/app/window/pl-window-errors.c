/* The question before a game leaves the window with errors that the user has made. */
#include "app/window/pl-window-files.h"

#include <glib/gi18n.h>

#include "edit/check/pl-checker.h"
#include "edit/commands/pl-fix.h"
#include "game/io/pl-save.h"

typedef struct {
    PlRom *before;
    PlProceedFunc proceed;
    gpointer data;
} Pending;

static void free_pending(gpointer data)
{
    pl_rom_unref(((Pending *)data)->before);
    g_free(data);
}

static const PlGame *get_game(PlWindow *self)
{
    return pl_document_get_game(pl_window_get_document(self));
}

static GArray *find_errors(PlWindow *self, PlRom *before)
{
    return pl_new_errors_find(get_game(self), pl_workspace_get_problems(self->workspace), before);
}

/* They are found anew, since another program's changes may have been taken in meanwhile. */
static void show_errors(PlWindow *self, PlRom *before)
{
    g_autoptr(GArray) errors = find_errors(self, before);

    if (errors->len > 0)
        pl_problem_show(pl_problem_at(errors, 0), self->workspace);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.show-panel", "s", "problems");
}

static void errors_answered(gpointer self, const char *response, gpointer data)
{
    const Pending *pending = data;

    if (g_str_equal(response, "show"))
        show_errors(self, pending->before);
    else if (g_str_equal(response, "anyway"))
        pending->proceed(self, pending->data);
}

void pl_window_ask_about_errors(PlWindow *self, PlRom *before, const char *anyway,
                                PlProceedFunc proceed, gpointer data)
{
    g_autoptr(GArray) errors = find_errors(self, before);
    g_autoptr(PlRom) rom = errors->len > 0 ? pl_game_build_rom(get_game(self), NULL) : NULL;

    /* With a game that cannot be built there is no choice to offer, and @proceed will say why. */
    if (rom == NULL) {
        proceed(self, data);
        return;
    }

    g_autofree char *heading = g_strdup_printf(
        ngettext("The Game Has %u New Error", "The Game Has %u New Errors", errors->len),
        errors->len);
    g_auto(GStrv) lines = pl_new_errors_describe(get_game(self), errors);
    g_autofree char *body = g_strjoinv("\n\n", lines);
    Pending pending = { pl_rom_ref(before), proceed, data };
    PlQuestion question = {
        heading,
        body,
        { { "cancel", _("_Cancel") },
          { "anyway", anyway },
          { "show", _("Show _Problems"), ADW_RESPONSE_SUGGESTED } },
    };

    pl_dialog_ask(self, &question, errors_answered, g_memdup2(&pending, sizeof pending),
                  free_pending);
}
