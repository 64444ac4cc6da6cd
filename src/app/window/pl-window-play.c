/* The window's actions for playing.
 *
 * Leaving play keeps the playtest, for its trail and so that it can be resumed with the edits made
 * meanwhile. Edits made while the game is shown, in the inspector or by undo, reach it at once.
 */
#include "app/window/pl-window-private.h"

#include <glib/gi18n.h>

#include "app/canvas/pl-trail-painter.h"
#include "app/play/pl-play-button.h"
#include "app/play/pl-play-view.h"
#include "app/play/pl-preferences.h"
#include "app/widgets/pl-dialogs.h"
#include "app/widgets/pl-settings.h"
#include "play/pl-outside-emulator.h"

struct PlWindowPlay {
    PlPlaytest *playtest; /* owned; the last one, or NULL */
    PlPlayView *view;     /* weak; while the game is shown */
    PlPreview preview;    /* that the playtest follows */
};

static const char *const start_actions[] = { "play", "play-here", "play-halfway", "play-power-on",
                                             "play-outside" };

static void update_actions(PlWindow *self)
{
    PlWindowPlay *play = self->play;
    GtkWidget *button = adw_bin_get_child(self->play_slot);

    for (gsize i = 0; i < G_N_ELEMENTS(start_actions); i++)
        pl_window_enable_action(self, start_actions[i], self->workspace != NULL);
    pl_window_enable_action(self, "resume", play->playtest != NULL && play->view == NULL);
    pl_window_enable_action(self, "clear-trail", play->playtest != NULL && play->view == NULL);
    pl_window_enable_action(self, "stop", play->view != NULL);
    if (button != NULL)
        pl_play_button_set_playing(PL_PLAY_BUTTON(button), play->view != NULL);
}

static void report(PlWindow *self, const GError *error)
{
    pl_dialog_tell(self, _("Could Not Play"), error->message);
}

static void hide_game(PlWindow *self)
{
    if (self->play->view == NULL)
        return;
    g_clear_weak_pointer(&self->play->view);
    pl_editor_view_set_stage(pl_window_get_editor(self), NULL);
    update_actions(self);
}

static void stop(PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);
    PlPlaytest *playtest = self->play->playtest;
    const PlTrailPoint *end = pl_trail_get_end(pl_playtest_get_trail(playtest));
    PlPlace place;

    hide_game(self);
    if (!pl_playtest_find_place(playtest, pl_document_get_game(document), &place))
        return;
    if (pl_trail_point_is_in(end, pl_document_get_place(document)) ||
        pl_document_set_place(document, &place, NULL))
        pl_workspace_reveal(self->workspace, end->player.x / PL_CELL_PIXELS);
}

static void show_game(PlWindow *self)
{
    GtkWidget *view = pl_play_view_new(self->play->playtest);

    g_signal_connect_object(view, "closed", G_CALLBACK(stop), self, G_CONNECT_SWAPPED);
    g_set_weak_pointer(&self->play->view, PL_PLAY_VIEW(view));
    pl_editor_view_set_stage(pl_window_get_editor(self), view);
    update_actions(self);
}

static gboolean preview_equal(const PlPreview *a, const PlPreview *b)
{
    return a->has_type == b->has_type && a->type == b->type && a->has_cloud == b->has_cloud &&
           a->cloud == b->cloud && a->world_8 == b->world_8;
}

static gboolean is_previewing(PlDocument *document)
{
    const PlPreview *preview = pl_document_get_preview(document);

    return preview->has_type || preview->has_cloud || preview->world_8;
}

static void start(PlWindow *self, PlStartOptions options)
{
    PlDocument *document = pl_window_get_document(self);
    GSettings *settings = pl_settings_get();
    g_autoptr(GError) error = NULL;

    if (pl_document_is_editing(document))
        return;
    options.power = g_settings_get_enum(settings, "play-power");
    options.second_quest = g_settings_get_boolean(settings, "play-second-quest");
    options.invincible = g_settings_get_boolean(settings, "play-invincible");
    options.has_context = is_previewing(document);
    options.context = pl_document_get_context(document);

    PlPlaytest *playtest = pl_playtest_new(pl_document_get_game(document),
                                           pl_document_get_place(document), &options, &error);
    if (playtest == NULL) {
        report(self, error);
        return;
    }
    g_clear_pointer(&self->play->playtest, pl_playtest_unref);
    self->play->playtest = playtest;
    self->play->preview = *pl_document_get_preview(document);
    show_game(self);
}

/* Returns: whether the playtest is now of the game as the document shows it */
static gboolean catch_up(PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);
    PlWindowPlay *play = self->play;
    PlContext context = pl_document_get_context(document);
    g_autoptr(GError) error = NULL;

    if (pl_document_get_place(document)->area ==
            pl_playtest_get_first_place(play->playtest)->area &&
        !preview_equal(&play->preview, pl_document_get_preview(document))) {
        play->preview = *pl_document_get_preview(document);
        pl_playtest_set_context(play->playtest, is_previewing(document) ? &context : NULL);
    }
    if (pl_playtest_update(play->playtest, pl_document_get_game(document), &error))
        return TRUE;
    hide_game(self);
    report(self, error);
    return FALSE;
}

static void follow_document(PlWindow *self)
{
    if (self->play->view != NULL && !pl_document_is_editing(pl_window_get_document(self)) &&
        catch_up(self))
        pl_play_view_refresh(self->play->view);
}

static void follow_invincible(PlWindow *self, const char *key, GSettings *settings)
{
    if (self->play != NULL && self->play->playtest != NULL)
        pl_playtest_set_invincible(self->play->playtest, g_settings_get_boolean(settings, key));
}

static void play_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    start(self, (PlStartOptions){ .from = PL_START_BEGINNING });
}

static void play_here_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    int column;
    int row;

    pl_canvas_get_target(pl_editor_view_get_canvas(pl_window_get_editor(self)), &column, &row);
    start(self, (PlStartOptions){ .from = PL_START_COLUMN,
                                  .column = column,
                                  .has_row = row < PL_ROWS,
                                  .row = MAX(row, 0) });
}

static void play_halfway_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    start(self, (PlStartOptions){ .from = PL_START_HALFWAY });
}

static void play_power_on_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    start(self, (PlStartOptions){ .from = PL_START_POWER_ON });
}

static void resume_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    if (!pl_document_is_editing(pl_window_get_document(self)) && catch_up(self))
        show_game(self);
}

static void stop_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    stop(self);
}

static void clear_trail_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PlWindow *self = data;

    g_clear_pointer(&self->play->playtest, pl_playtest_unref);
    gtk_widget_queue_draw(GTK_WIDGET(pl_editor_view_get_canvas(pl_window_get_editor(self))));
    update_actions(self);
}

static void preferences_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gtk_window_present(pl_preferences_new(self));
}

static void tell_of_failure(GObject *emulator, GAsyncResult *result, gpointer data)
{
    g_autofree GWeakRef *reference = data;
    g_autoptr(PlWindow) self = g_weak_ref_get(reference);
    g_autoptr(GError) error = NULL;

    g_weak_ref_clear(reference);
    if (g_subprocess_wait_check_finish(G_SUBPROCESS(emulator), result, &error) || self == NULL)
        return;
    g_prefix_error(&error, _("The emulator failed: "));
    pl_window_toast(self, error->message);
}

static void play_outside_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *command = g_settings_get_string(pl_settings_get(), "outside-emulator");
    g_autoptr(GError) error = NULL;

    if (*g_strstrip(command) == '\0') {
        GtkWindow *preferences = pl_preferences_new(self);

        gtk_window_present(preferences);
        pl_preferences_ask_for_emulator(PL_PREFERENCES(preferences));
        return;
    }

    g_autoptr(GSubprocess) emulator = pl_outside_emulator_launch(
        pl_document_get_game(pl_window_get_document(self)), command, &error);
    if (emulator == NULL) {
        pl_window_toast(self, error->message);
        return;
    }

    GWeakRef *reference = g_new(GWeakRef, 1);
    g_weak_ref_init(reference, self);
    g_subprocess_wait_check_async(emulator, NULL, tell_of_failure, reference);
}

static const GActionEntry actions[] = {
    { "play", play_action },
    { "play-here", play_here_action },
    { "play-halfway", play_halfway_action },
    { "play-power-on", play_power_on_action },
    { "play-outside", play_outside_action },
    { "resume", resume_action },
    { "stop", stop_action },
    { "clear-trail", clear_trail_action },
    { "preferences", preferences_action },
};

/* Each of these settings is also an action of the same name. */
static const char *const options[] = { "play-power", "play-second-quest", "play-invincible" };

static void draw_trail(gpointer data, const PlPaint *paint)
{
    const PlWindowPlay *play = data;

    if (play->playtest != NULL)
        pl_trail_paint(paint, play->playtest);
}

static void forget_playtest(PlWindowPlay *play)
{
    g_clear_weak_pointer(&play->view);
    g_clear_pointer(&play->playtest, pl_playtest_unref);
}

static void take_document(PlWindow *self)
{
    PlDocument *document = pl_window_get_document(self);

    forget_playtest(self->play);
    adw_bin_set_child(self->play_slot, document != NULL ? pl_play_button_new(document) : NULL);
    if (document != NULL)
        pl_canvas_add_layer(pl_editor_view_get_canvas(pl_window_get_editor(self)), draw_trail,
                            self->play);
    update_actions(self);
}

static void free_play(gpointer play)
{
    forget_playtest(play);
    g_free(play);
}

void pl_window_init_play(PlWindow *self)
{
    self->play = g_new0(PlWindowPlay, 1);
    g_object_set_data_full(G_OBJECT(self), "play", self->play, free_play);

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autoptr(GAction) action = g_settings_create_action(pl_settings_get(), options[i]);

        g_action_map_add_action(G_ACTION_MAP(self), action);
    }
    g_signal_connect(self, "document-changed", G_CALLBACK(take_document), NULL);
    g_signal_connect_object(pl_settings_get(), "changed::play-invincible",
                            G_CALLBACK(follow_invincible), self, G_CONNECT_SWAPPED);
    g_signal_group_connect_swapped(self->document_signals, "place-changed", G_CALLBACK(hide_game),
                                   self);
    g_signal_group_connect_swapped(self->document_signals, "scene-changed",
                                   G_CALLBACK(follow_document), self);
    g_signal_group_connect_swapped(self->document_signals, "history-changed",
                                   G_CALLBACK(follow_document), self);
    update_actions(self);
}

static void return_to_page(PlWindow *self, GtkWidget *view)
{
    g_autoptr(GtkWidget) page = g_object_steal_data(G_OBJECT(view), "page");

    pl_window_show_page(self, page);
}

void pl_window_play_rom(PlWindow *self, PlRom *rom)
{
    g_return_if_fail(PL_IS_WINDOW(self) && rom != NULL);

    g_autoptr(GError) error = NULL;
    g_autoptr(PlPlaytest) playtest = pl_playtest_new_for_rom(rom, &error);
    GtkWidget *page = gtk_stack_get_child_by_name(self->pages, "page");

    if (playtest == NULL) {
        report(self, error);
        return;
    }

    GtkWidget *view = pl_play_view_new(playtest);
    if (page != NULL)
        g_object_set_data_full(G_OBJECT(view), "page", g_object_ref(page), g_object_unref);
    g_signal_connect_object(view, "closed", G_CALLBACK(return_to_page), self, G_CONNECT_SWAPPED);
    pl_window_show_page(self, view);
    gtk_widget_grab_focus(view);
}
