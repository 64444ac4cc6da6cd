#include "edit/session/pl-prompt.h"

static void clear_choice(gpointer data)
{
    PlChoice *choice = data;

    g_free(choice->title);
    g_free(choice->note);
}

GArray *pl_choices_new(void)
{
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(PlChoice));

    g_array_set_clear_func(choices, clear_choice);
    return choices;
}

void pl_choices_add(GArray *choices, const char *title, const char *note, PlId area)
{
    PlChoice choice = { choices->len, g_strdup(title), g_strdup(note), area };

    g_array_append_val(choices, choice);
}
