#include "app/music/pl-music-actions.h"

#include "app/widgets/pl-widget.h"
#include "edit/music/pl-note-commands.h"
#include "edit/music/pl-tune-commands.h"
#include "game/parts/pl-keys.h"

static const PlTuneState *get_state(const PlMusicDesk *desk)
{
    return pl_tune_editor_get_state(desk->editor);
}

/* Commands that need only the editor */

static gboolean place(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);

    return pl_notes_place(editor, state->cursor, state->pitch);
}

static gboolean select_all(PlTuneEditor *editor)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);

    pl_tune_editor_select(editor, state->notes[state->voice]);
    return TRUE;
}

static void step(PlTuneEditor *editor, int direction)
{
    pl_cursor_step(editor, direction, FALSE);
}

static void step_selecting(PlTuneEditor *editor, int direction)
{
    pl_cursor_step(editor, direction, TRUE);
}

static void go_to_edge(PlTuneEditor *editor, int direction)
{
    const PlTuneState *state = pl_tune_editor_get_state(editor);

    pl_tune_editor_select(editor, NULL);
    pl_tune_editor_set_cursor(editor, direction < 0 ? 0 : state->frames, state->pitch);
}

static void step_place(PlTuneEditor *editor, int direction)
{
    int next = (int)pl_tune_editor_get_state(editor)->place + direction;

    pl_tune_editor_show_place(editor, MAX(next, 0));
}

static gboolean copy_from(PlTuneEditor *editor, guint other)
{
    return pl_tune_copy_from(editor, other);
}

/* Each has one of the functions. One that takes an unsigned number is a choice in a menu. */
typedef struct {
    const char *name;
    gboolean (*run)(PlTuneEditor *editor);
    void (*go)(PlTuneEditor *editor, int by);
    gboolean (*shift)(PlTuneEditor *editor, int by);
    void (*set)(PlTuneEditor *editor, guint value);
    gboolean (*choose)(PlTuneEditor *editor, guint value);
} Command;

static const Command commands[] = {
    { "place", place },
    { "rest", pl_notes_type_rest },
    { "delete", pl_notes_delete },
    { "delete-back", pl_notes_delete_back },
    { "cut", pl_notes_cut },
    { "copy", pl_notes_copy },
    { "paste", pl_notes_paste },
    { "select-all", select_all },
    { "add-pattern", pl_order_add_silence },
    { "repeat-pattern", pl_order_repeat },
    { "duplicate-pattern", pl_order_duplicate },
    { "separate-pattern", pl_order_separate },
    { "remove-pattern", pl_order_remove },
    { "loop-here", pl_order_loop_here },
    { "clear", pl_tune_clear },
    { "step", .go = step },
    { "step-selecting", .go = step_selecting },
    { "climb", .go = pl_cursor_climb },
    { "go-to-note", .go = pl_cursor_go_to_note },
    { "go-to-edge", .go = go_to_edge },
    { "step-voice", .go = pl_cursor_step_voice },
    { "step-length", .go = pl_cursor_step_length },
    { "step-place", .go = step_place },
    { "step-tune", .go = pl_cursor_step_tune },
    { "transpose", .shift = pl_notes_transpose },
    { "nudge", .shift = pl_notes_nudge },
    { "stretch", .shift = pl_notes_stretch },
    { "move-pattern", .shift = pl_order_move },
    { "length", .set = pl_tune_editor_set_length },
    { "metre", .set = pl_tune_editor_set_metre },
    { "pattern", .choose = pl_order_choose },
    { "timbre", .choose = pl_pattern_choose_timbre },
    { "copy-from", .choose = copy_from },
};

static void run_command(GAction *action, GVariant *parameter, const PlMusicDesk *desk)
{
    const Command *command = g_object_get_data(G_OBJECT(action), "command");

    pl_piano_roll_cancel(desk->roll);
    if (command->run != NULL)
        command->run(desk->editor);
    else if (command->go != NULL)
        command->go(desk->editor, g_variant_get_int32(parameter));
    else if (command->shift != NULL)
        command->shift(desk->editor, g_variant_get_int32(parameter));
    else if (command->set != NULL)
        command->set(desk->editor, g_variant_get_int32(parameter));
    else
        command->choose(desk->editor, g_variant_get_int32(parameter));
}

static void add_command(GActionMap *actions, const Command *command, PlMusicDesk *desk)
{
    const GVariantType *type = command->run == NULL ? G_VARIANT_TYPE_INT32 : NULL;
    gboolean has_state =
        command->set != NULL || (command->choose != NULL && command->choose != copy_from);
    g_autoptr(GSimpleAction) action =
        has_state ? g_simple_action_new_stateful(command->name, type, g_variant_new_int32(0))
                  : g_simple_action_new(command->name, type);

    g_object_set_data(G_OBJECT(action), "command", (gpointer)command);
    g_signal_connect(action, "activate", G_CALLBACK(run_command), desk);
    g_action_map_add_action(actions, G_ACTION(action));
}

/* Listening */

static void play_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const PlMusicDesk *desk = data;

    if (pl_transport_get_moment(desk->transport) != NULL)
        pl_transport_stop(desk->transport);
    else
        pl_transport_play(desk->transport, (PlMoment){ get_state(desk)->place });
}

static void play_here_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const PlMusicDesk *desk = data;

    pl_transport_play(desk->transport,
                      (PlMoment){ get_state(desk)->place, get_state(desk)->cursor });
}

static void play_all_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const PlMusicDesk *desk = data;

    pl_transport_stop(desk->transport);
    pl_tune_editor_show_place(desk->editor, 0);
    pl_transport_play(desk->transport, (PlMoment){ 0 });
}

static void listen_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const PlMusicDesk *desk = data;
    const char *name = g_action_get_name(G_ACTION(action));
    PlListening listening = pl_transport_get_listening(desk->transport);
    PlRepeat repeat = g_str_equal(name, "loop-tune") ? PL_REPEAT_TUNE : PL_REPEAT_PATTERN;

    if (g_str_equal(name, "hurry"))
        listening.hurries = !listening.hurries;
    else if (g_str_equal(name, "mute"))
        listening.muted ^= 1U << get_state(desk)->voice;
    else if (g_str_equal(name, "solo"))
        listening.soloed ^= 1U << get_state(desk)->voice;
    else
        listening.repeat = listening.repeat != repeat ? repeat : PL_REPEAT_NOTHING;
    pl_transport_set_listening(desk->transport, listening);
}

static void follow_action(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const PlMusicDesk *desk = data;

    pl_transport_set_follows(desk->transport, !pl_transport_follows(desk->transport));
}

/* The others */

static void sweep_action(GSimpleAction *action, GVariant *parameter, gpointer desk)
{
    pl_notes_toggle_sweep(((const PlMusicDesk *)desk)->editor);
}

static void zoom_action(GSimpleAction *action, GVariant *direction, gpointer desk)
{
    pl_piano_roll_zoom(((const PlMusicDesk *)desk)->roll, g_variant_get_int32(direction));
}

static void change_piano(GSimpleAction *action, GVariant *state, gpointer data)
{
    const PlMusicDesk *desk = data;

    g_simple_action_set_state(action, state);
    pl_piano_roll_set_piano(desk->roll, g_variant_get_boolean(state));
    gtk_widget_grab_focus(GTK_WIDGET(desk->roll));
}

void pl_music_desk_import(const PlMusicDesk *desk, const char *uri)
{
    gtk_widget_activate_action(GTK_WIDGET(desk->roll), "win.import-tune", "(ss)",
                               pl_tune_id_get_name(get_state(desk)->id), uri);
}

static void watch_menu(PlPianoRoll *roll, GParamSpec *spec, GtkMenuButton *button)
{
    if (gtk_menu_button_get_popover(button) != NULL)
        pl_listen(roll, gtk_menu_button_get_popover(button), "closed",
                  G_CALLBACK(gtk_widget_grab_focus));
}

void pl_music_desk_add_menu(const PlMusicDesk *desk, GtkMenuButton *button)
{
    watch_menu(desk->roll, NULL, button);
    pl_listen(desk->roll, button, "notify::popover", G_CALLBACK(watch_menu));
}

static void import_action(GSimpleAction *action, GVariant *parameter, gpointer desk)
{
    pl_music_desk_import(desk, "");
}

static void export_action(GSimpleAction *action, GVariant *suffix, gpointer data)
{
    const PlMusicDesk *desk = data;
    PlListening listening = pl_transport_get_listening(desk->transport);

    gtk_widget_activate_action(
        GTK_WIDGET(desk->roll), "win.export-tune", "(ssb)",
        pl_tune_id_get_name(get_state(desk)->id), g_variant_get_string(suffix, NULL),
        pl_listening_get_speed(&listening, get_state(desk)->kit) == PL_SPEED_HURRIED);
}

/* There is one for each kind of area, with the key of its setting for a name. */
static void choose_action(GSimpleAction *action, GVariant *name, gpointer desk)
{
    PlTuneId id = 0;

    for (PlTuneChoice choice = 0; choice < PL_N_TUNE_CHOICES; choice++) {
        if (g_str_equal(g_action_get_name(G_ACTION(action)), pl_tune_choice_get_key(choice)) &&
            pl_tune_id_parse(g_variant_get_string(name, NULL), &id))
            pl_tune_choose(((const PlMusicDesk *)desk)->editor, choice, id);
    }
}

GActionGroup *pl_music_actions_new(PlMusicDesk *desk)
{
    static const GActionEntry entries[] = {
        { "play", play_action },
        { "play-here", play_here_action },
        { "play-all", play_all_action },
        { "loop-tune", listen_action, NULL, "false" },
        { "loop-pattern", listen_action, NULL, "false" },
        { "hurry", listen_action, NULL, "false" },
        { "mute", listen_action },
        { "solo", listen_action },
        { "follow", follow_action, NULL, "true" },
        { "sweep", sweep_action, NULL, "false" },
        { "zoom", zoom_action, "i" },
        { "piano", NULL, NULL, "false", change_piano },
        { "import", import_action },
        { "export", export_action, "s" },
    };
    GActionMap *actions = G_ACTION_MAP(g_simple_action_group_new());

    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), desk);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        add_command(actions, &commands[i], desk);
    for (PlTuneChoice choice = 0; choice < PL_N_TUNE_CHOICES; choice++)
        g_action_map_add_action_entries(
            actions, &(GActionEntry){ pl_tune_choice_get_key(choice), choose_action, "s", "''" }, 1,
            desk);
    return G_ACTION_GROUP(actions);
}

/* Showing the state */

static GSimpleAction *find(GActionGroup *actions, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(actions), name));
}

static void show_flag(GActionGroup *actions, const char *name, gboolean flag)
{
    g_simple_action_set_state(find(actions, name), g_variant_new_boolean(flag));
}

static void show_number(GActionGroup *actions, const char *name, guint number)
{
    g_simple_action_set_state(find(actions, name), g_variant_new_int32((int)number));
}

static void enable(GActionGroup *actions, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(find(actions, name), enabled);
}

static void update_order(GActionGroup *actions, const PlTuneState *state)
{
    gboolean has_several = state->tune->order->len > 1;

    enable(actions, "add-pattern", state->kit->has_order);
    enable(actions, "repeat-pattern", state->kit->has_order);
    enable(actions, "duplicate-pattern", state->kit->has_order);
    enable(actions, "separate-pattern", pl_order_count_uses(state) > 1);
    enable(actions, "remove-pattern", has_several);
    enable(actions, "move-pattern", has_several);
    enable(actions, "loop-here", state->kit->loops && state->tune->loop != state->place);
    show_number(actions, "pattern", state->pattern);
    show_number(actions, "timbre", pl_tune_get_pattern(state->tune, state->pattern)->timbre);
}

static void update_choices(GActionGroup *actions, const PlGame *game)
{
    g_autoptr(GArray) settings = pl_game_list_part_settings(game, PL_PART_TUNE_CHOICES);

    for (guint i = 0; i < settings->len; i++) {
        const PlSetting *setting = &g_array_index(settings, PlSetting, i);

        enable(actions, setting->key, setting->value != NULL);
        if (setting->value != NULL)
            g_simple_action_set_state(find(actions, setting->key),
                                      g_variant_new_string(setting->value));
    }
}

void pl_music_actions_update(GActionGroup *actions, const PlMusicDesk *desk)
{
    const PlTuneState *state = get_state(desk);
    PlListening listening = pl_transport_get_listening(desk->transport);

    show_flag(actions, "loop-tune", listening.repeat == PL_REPEAT_TUNE);
    show_flag(actions, "loop-pattern", listening.repeat == PL_REPEAT_PATTERN);
    show_flag(actions, "hurry", pl_listening_get_speed(&listening, state->kit) == PL_SPEED_HURRIED);
    show_flag(actions, "follow", pl_transport_follows(desk->transport));
    show_flag(actions, "sweep", pl_notes_find_sweep(state) != G_MAXUINT);
    show_number(actions, "length", state->length);
    show_number(actions, "metre", state->metre);
    enable(actions, "hurry", state->kit->hurries);
    update_order(actions, state);
    update_choices(actions, pl_document_get_game(pl_tune_editor_get_document(desk->editor)));
}
