#include "app/music/pl-music-menus.h"

#include <glib/gi18n.h>

#include "edit/music/pl-music-words.h"
#include "game/parts/pl-keys.h"

typedef struct {
    GMenu *section; /* the button has it */
    PlMusicMenu kind;
    PlTuneEditor *editor; /* the page has it */
} Filler;

/* Takes @label. */
static void add_item(GMenu *menu, char *label, const char *action, guint value)
{
    g_autofree char *text = label;
    g_autofree char *detailed = g_strdup_printf("music.%s(%u)", action, value);

    g_menu_append(menu, text, detailed);
}

static void fill_lengths(GMenu *menu, const PlTuneState *state)
{
    for (guint i = state->lengths->len; i-- > 0;) {
        guint frames = g_array_index(state->lengths, guint, i);

        add_item(menu, pl_words_for_length(frames, state->beat), "length", frames);
    }
}

static void fill_patterns(GMenu *menu, const PlTuneState *state)
{
    for (guint i = 0; i < state->tune->patterns->len; i++) {
        g_autofree char *name = pl_pattern_name(i);

        add_item(menu, g_strdup_printf(_("Pattern %s"), name), "pattern", i);
    }
}

static void fill_other_tunes(GMenu *menu, const PlTuneState *state)
{
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (id != state->id && pl_music_lists(state->music, id))
            add_item(menu, g_strdup(pl_tune_id_get_label(id)), "copy-from", id);
    }
}

static void add_area(GMenu *menu, const PlSetting *setting)
{
    g_autoptr(GMenu) tunes = g_menu_new();
    const char *present = setting->value != NULL ? setting->value : setting->reason;

    for (PlTuneId id = 0; id < PL_FIRST_JINGLE; id++) {
        g_autofree char *action =
            g_strdup_printf("music.%s::%s", setting->key, pl_tune_id_get_name(id));

        g_menu_append(tunes, pl_tune_id_get_label(id), action);
        if (g_str_equal(present, pl_tune_id_get_name(id)))
            present = pl_tune_id_get_label(id);
    }

    g_autofree char *label = g_strdup_printf("%s: %s", setting->label, present);
    g_menu_append_submenu(menu, label, G_MENU_MODEL(tunes));
}

static void fill_areas(GMenu *menu, const PlGame *game)
{
    g_autoptr(GArray) settings = pl_game_list_part_settings(game, PL_PART_TUNE_CHOICES);

    for (guint i = 0; i < settings->len; i++)
        add_area(menu, &g_array_index(settings, PlSetting, i));
}

/* GTK 4.8 cannot take a submenu out of a menu that is in use, so the button lets go of it first. */
static void fill(GtkMenuButton *button, gpointer data)
{
    static void (*const fillers[])(GMenu *, const PlTuneState *) = {
        [PL_MUSIC_MENU_LENGTHS] = fill_lengths,
        [PL_MUSIC_MENU_PATTERNS] = fill_patterns,
        [PL_MUSIC_MENU_OTHER_TUNES] = fill_other_tunes,
    };
    const Filler *filler = data;
    g_autoptr(GMenuModel) menu = g_object_ref(gtk_menu_button_get_menu_model(button));

    gtk_menu_button_set_menu_model(button, NULL);
    g_menu_remove_all(filler->section);
    if (filler->kind == PL_MUSIC_MENU_AREAS)
        fill_areas(filler->section,
                   pl_document_get_game(pl_tune_editor_get_document(filler->editor)));
    else
        fillers[filler->kind](filler->section, pl_tune_editor_get_state(filler->editor));
    gtk_menu_button_set_menu_model(button, menu);
}

void pl_music_menu_attach(GtkMenuButton *button, GMenu *section, PlMusicMenu kind,
                          const PlMusicDesk *desk)
{
    pl_music_desk_add_menu(desk, button);
    gtk_menu_button_set_create_popup_func(
        button, fill, g_memdup2(&(Filler){ section, kind, desk->editor }, sizeof(Filler)), g_free);
}
