#include "app/widgets/pl-shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/widgets/pl-keyboard.h"

#define MAX_KEYS 3

typedef enum {
    HEADING,
    WINDOW, /* works wherever the focus is */
    CANVAS,
    TILES,  /* works anywhere on that page of the Look pane */
    MUSIC,  /* works anywhere on the Music page */
    ROLL,   /* only in its piano roll */
    LISTED, /* handled by a widget itself; its one key is in the syntax of GtkShortcutsShortcut */
} Scope;

typedef struct {
    Scope scope;
    const char *title; /* %NULL for a key that another row lists */
    const char *action;
    const char *keys[MAX_KEYS + 1]; /* only the first is listed */
} Shortcut;

// clang-format off
static const Shortcut shortcuts[] = {
    { HEADING, N_("General") },
    { WINDOW, N_("Open a ROM"), "win.open", { "<Control>o" } },
    { WINDOW, N_("Save"), "win.save", { "<Control>s" } },
    { WINDOW, N_("Save as"), "win.save-as", { "<Control><Shift>s" } },
    { WINDOW, N_("Export a patch"), "win.export-patch", { "<Control><Shift>e" } },
    { WINDOW, N_("Undo"), "win.undo", { "<Control>z" } },
    { WINDOW, N_("Redo"), "win.redo", { "<Control><Shift>z", "<Control>y" } },
    { WINDOW, N_("New hack"), "win.new-hack", { "<Control><Shift>n" } },
    { WINDOW, N_("New window"), "app.new-window", { "<Control>n" } },
    { WINDOW, N_("Close the window"), "window.close", { "<Control>w" } },
    { WINDOW, N_("Quit"), "app.quit", { "<Control>q" } },
    { WINDOW, N_("Keyboard shortcuts"), "win.shortcuts", { "<Control>question" } },

    { HEADING, N_("Playtest") },
    { WINDOW, N_("Play from the start"), "win.play", { "F5" } },
    { WINDOW, N_("Play from the pointer or cursor"), "win.play-here", { "F6" } },
    { WINDOW, N_("Play from the halfway point"), "win.play-halfway", { "<Shift>F5" } },
    { WINDOW, N_("Play from power-on"), "win.play-power-on", { "<Control>F5" } },
    { LISTED, N_("Return to editing"), NULL, { "Escape" } },
    { WINDOW, N_("Resume with the edits"), "win.resume", { "F7" } },
    { WINDOW, N_("Open in another emulator"), "win.play-outside", { "F8" } },
    { WINDOW, N_("Keys and buttons for play"), "win.preferences", { "<Control>comma" } },

    { HEADING, N_("Panels") },
    { WINDOW, N_("Canvas"), "win.focus-canvas", { "<Alt>0" } },
    { WINDOW, N_("Paint"), "win.show-panel::paint", { "<Alt>p" } },
    { WINDOW, N_("Objects"), "win.show-panel::objects", { "<Alt>1", "F4" } },
    { WINDOW, N_("Enemies"), "win.show-panel::enemies", { "<Alt>2", "F3" } },
    { WINDOW, N_("Pieces and stamps"), "win.show-panel::pieces", { "<Alt>k" } },
    { WINDOW, N_("Compare"), "win.show-panel::compare", { "<Alt>3" } },
    { WINDOW, N_("Problems"), "win.show-panel::problems", { "<Alt>4" } },
    { WINDOW, N_("Stream"), "win.show-panel::stream", { "<Alt>5" } },
    { WINDOW, N_("Levels"), "win.show-panel::levels", { "<Control>l", "F2" } },
    { WINDOW, N_("Inspector"), "win.show-panel::inspector", { "<Alt>Return" } },

    { HEADING, N_("Look") },
    { WINDOW, N_("Colours"), "win.show-look::colours", { "<Control>1" } },
    { WINDOW, N_("Tiles"), "win.show-look::tiles", { "<Control>2" } },
    { WINDOW, N_("Metatiles"), "win.show-look::metatiles", { "<Control>3" } },
    { WINDOW, N_("Text"), "win.show-look::text", { "<Control>4" } },
    { WINDOW, N_("Title"), "win.show-look::title", { "<Control>5" } },
    { WINDOW, N_("Rules"), "win.show-look::rules", { "<Control>6" } },
    { CANVAS, N_("Edit the colours at the cursor"), "canvas.look::colours", { "c" } },
    { CANVAS, N_("Draw on the tile or figure at the cursor"), "canvas.look::tiles", { "d" } },
    { CANVAS, N_("Rebuild the metatile at the cursor"), "canvas.look::metatiles", { "t" } },
    { WINDOW, N_("Close the Look pane"), "win.close-look", { "<Control>7" } },

    { HEADING, N_("Drawing Tiles") },
    { TILES, N_("Pencil"), "tiles.tool(0)", { "p" } },
    { TILES, N_("Line"), "tiles.tool(1)", { "l" } },
    { TILES, N_("Fill"), "tiles.tool(2)", { "o", "f" } },
    { TILES, N_("Select"), "tiles.tool(3)", { "s" } },
    { TILES, N_("Take the colour at the cursor"), "tiles.pick", { "i" } },
    { TILES, N_("Transparent"), "tiles.colour(0)", { "0", "x" } },
    { TILES, N_("Colour 1"), "tiles.colour(1)", { "1" } },
    { TILES, N_("Colour 2"), "tiles.colour(2)", { "2" } },
    { TILES, N_("Colour 3"), "tiles.colour(3)", { "3" } },
    { LISTED, N_("Move the cursor, or the selection"), NULL, { "Left Right Up Down" } },
    { LISTED, N_("Paint at the cursor"), NULL, { "Return" } },
    { LISTED, N_("Draw for as long as Shift is held"), NULL, { "<Shift>Left <Shift>Right" } },
    { TILES, N_("Flip left to right"), "tiles.flip(false)", { "h" } },
    { TILES, N_("Flip top to bottom"), "tiles.flip(true)", { "v" } },
    { TILES, N_("Select all"), "tiles.select-all", { "<Control>a" } },
    { TILES, N_("Delete"), "tiles.delete", { "Delete", "BackSpace", "KP_Delete" } },
    { TILES, N_("Cut"), "tiles.cut", { "<Control>x" } },
    { TILES, N_("Copy"), "tiles.copy", { "<Control>c" } },
    { TILES, N_("Paste"), "tiles.paste", { "<Control>v" } },
    { TILES, N_("Next frame"), "tiles.step-frame(1)", { "n", "period" } },
    { TILES, N_("Previous frame"), "tiles.step-frame(-1)", { "<Shift>n", "comma" } },

    { HEADING, N_("Typing Text") },
    { LISTED, N_("Start a new line"), NULL, { "Return" } },
    { LISTED, N_("Move the line"), NULL, { "<Alt>Left <Alt>Right <Alt>Up <Alt>Down" } },
    { LISTED, N_("Centre the line"), NULL, { "<Control>e" } },

    { HEADING, N_("Drawing the Title") },
    { LISTED, N_("Pencil, rectangle or fill"), NULL, { "p b o" } },
    { LISTED, N_("Put down tiles, palettes or nothing"), NULL, { "a c x" } },
    { LISTED, N_("Draw pixels"), NULL, { "d" } },
    { LISTED, N_("Type on the title"), NULL, { "t" } },
    { LISTED, N_("Take the tile at the cursor"), NULL, { "i" } },
    { LISTED, N_("Choose a tile from the sheet"), NULL, { "s" } },
    { LISTED, N_("Choose a palette"), NULL, { "0...3" } },
    { LISTED, N_("Choose a colour"), NULL, { "5...8" } },
    { LISTED, N_("Zoom in or out"), NULL, { "plus minus" } },

    { HEADING, N_("Music") },
    { WINDOW, N_("Music"), "win.show-page::music", { "<Alt>m" } },
    { MUSIC, N_("Play or stop"), "music.play", { "space" } },
    { MUSIC, N_("Play from the cursor"), "music.play-here", { "<Shift>space" } },
    { MUSIC, N_("Play the tune from its start"), "music.play-all", { "<Control>space" } },
    { MUSIC, N_("Loop the tune"), "music.loop-tune", { "<Control>r" } },
    { MUSIC, N_("Loop the pattern"), "music.loop-pattern", { "<Control><Shift>r" } },
    { MUSIC, N_("Hurry Up"), "music.hurry", { "<Control>h" } },
    { MUSIC, N_("Mute the voice"), "music.mute", { "<Control>m" } },
    { MUSIC, N_("Solo the voice"), "music.solo", { "<Control><Shift>m" } },
    { MUSIC, N_("Next voice"), "music.step-voice(1)", { "<Control>Down" } },
    { MUSIC, N_("Previous voice"), "music.step-voice(-1)", { "<Control>Up" } },
    { MUSIC, N_("Next pattern"), "music.step-place(1)", { "Page_Down" } },
    { MUSIC, N_("Previous pattern"), "music.step-place(-1)", { "Page_Up" } },
    { MUSIC, N_("Next tune"), "music.step-tune(1)", { "<Shift>Page_Down" } },
    { MUSIC, N_("Previous tune"), "music.step-tune(-1)", { "<Shift>Page_Up" } },
    { MUSIC, N_("Import a tune"), "music.import", { "<Control>i" } },
    { MUSIC, N_("Zoom in"), "music.zoom(1)", { "<Control>plus", "<Control>equal", "<Control>KP_Add" } },
    { MUSIC, N_("Zoom out"), "music.zoom(-1)", { "<Control>minus", "<Control>KP_Subtract" } },
    { MUSIC, N_("Zoom to fit"), "music.zoom(0)", { "<Control>0", "<Control>KP_0" } },

    { HEADING, N_("Writing Notes") },
    { LISTED, N_("Move the cursor"), NULL, { "Left Right Up Down" } },
    { ROLL, NULL, "music.step(-1)", { "Left" } },
    { ROLL, NULL, "music.step(1)", { "Right" } },
    { ROLL, NULL, "music.climb(1)", { "Up" } },
    { ROLL, NULL, "music.climb(-1)", { "Down" } },
    { LISTED, N_("Move the cursor by an octave"), NULL, { "<Shift>Up <Shift>Down" } },
    { ROLL, NULL, "music.climb(12)", { "<Shift>Up" } },
    { ROLL, NULL, "music.climb(-12)", { "<Shift>Down" } },
    { LISTED, N_("Go to the previous or the next note"), NULL, { "<Control>Left <Control>Right" } },
    { ROLL, NULL, "music.go-to-note(-1)", { "<Control>Left" } },
    { ROLL, NULL, "music.go-to-note(1)", { "<Control>Right" } },
    { LISTED, N_("Go to the start or the end"), NULL, { "Home End" } },
    { ROLL, NULL, "music.go-to-edge(-1)", { "Home" } },
    { ROLL, NULL, "music.go-to-edge(1)", { "End" } },
    { LISTED, N_("Select"), NULL, { "<Shift>Left <Shift>Right" } },
    { ROLL, NULL, "music.step-selecting(-1)", { "<Shift>Left" } },
    { ROLL, NULL, "music.step-selecting(1)", { "<Shift>Right" } },
    { ROLL, N_("Place a note at the cursor"), "music.place", { "Return", "KP_Enter" } },
    { LISTED, N_("Type a note by its name; with Shift, its sharp"), NULL, { "a...g" } },
    { MUSIC, N_("Type as on a piano"), "music.piano", { "<Control>p" } },
    { ROLL, N_("Type a rest"), "music.rest", { "period" } },
    { MUSIC, N_("Longer new notes"), "music.step-length(1)", { "bracketright", "plus", "KP_Add" } },
    { MUSIC, N_("Shorter new notes"), "music.step-length(-1)", { "bracketleft", "minus", "KP_Subtract" } },
    { MUSIC, N_("Raise the notes"), "music.transpose(1)", { "<Alt>Up" } },
    { MUSIC, N_("Lower the notes"), "music.transpose(-1)", { "<Alt>Down" } },
    { MUSIC, N_("Raise them by an octave"), "music.transpose(12)", { "<Alt><Shift>Up" } },
    { MUSIC, N_("Lower them by an octave"), "music.transpose(-12)", { "<Alt><Shift>Down" } },
    { MUSIC, N_("Move them earlier"), "music.nudge(-1)", { "<Alt>Left" } },
    { MUSIC, N_("Move them later"), "music.nudge(1)", { "<Alt>Right" } },
    { MUSIC, N_("Shorten them"), "music.stretch(-1)", { "<Alt><Shift>Left" } },
    { MUSIC, N_("Lengthen them"), "music.stretch(1)", { "<Alt><Shift>Right" } },
    { MUSIC, N_("Start or end the harmony’s sweep"), "music.sweep", { "<Control>e" } },
    { MUSIC, N_("Select all"), "music.select-all", { "<Control>a" } },
    { MUSIC, N_("Delete"), "music.delete", { "Delete", "KP_Delete" } },
    { ROLL, N_("Delete the note before the cursor"), "music.delete-back", { "BackSpace" } },
    { MUSIC, N_("Cut"), "music.cut", { "<Control>x" } },
    { MUSIC, N_("Copy"), "music.copy", { "<Control>c" } },
    { MUSIC, N_("Paste"), "music.paste", { "<Control>v" } },

    { HEADING, N_("Worlds and Links") },
    { WINDOW, N_("Worlds"), "win.show-page::worlds", { "<Alt>6" } },
    { WINDOW, N_("Glitch worlds"), "win.show-page::atlas", { "<Alt>7" } },
    { WINDOW, N_("Space"), "win.show-page::space", { "<Alt>8" } },
    { WINDOW, N_("All four types"), "win.show-page::types", { "<Alt>9" } },
    { CANVAS, N_("Link the pipe or vine"), "win.link", { "l" } },
    { CANVAS, N_("Go to where it leads"), "win.follow-link", { "<Shift>l" } },

    { HEADING, N_("Painting") },
    { CANVAS, N_("Pencil"), "canvas.tool::pencil", { "p" } },
    { CANVAS, N_("Rectangle"), "canvas.tool::rectangle", { "b" } },
    { CANVAS, N_("Fill"), "canvas.tool::fill", { "o" } },
    { CANVAS, N_("Eraser"), "canvas.eraser", { "x" } },
    { LISTED, N_("Paint at the cursor"), NULL, { "Return" } },
    { LISTED, N_("Draw for as long as Shift is held"), NULL, { "<Shift>Left <Shift>Right" } },
    { LISTED, N_("Cancel the stroke, or put the tool away"), NULL, { "Escape" } },
    { CANVAS, N_("Ground"), "canvas.material(0)", { "1" } },
    { CANVAS, N_("Bricks"), "canvas.material(1)", { "2" } },
    { CANVAS, N_("Solid blocks"), "canvas.material(2)", { "3" } },
    { CANVAS, N_("Coins"), "canvas.material(3)", { "4" } },
    { CANVAS, N_("? blocks"), "canvas.material(4)", { "5" } },
    { CANVAS, N_("Power-ups"), "canvas.material(5)", { "6" } },
    { CANVAS, N_("Pipe"), "canvas.material(6)", { "7" } },
    { CANVAS, N_("Ledge"), "canvas.material(7)", { "8" } },
    { CANVAS, N_("Bridge"), "canvas.material(8)", { "9" } },
    { CANVAS, N_("Water"), "canvas.material(9)", { "0" } },
    { LISTED, N_("Next or previous material"), NULL, { "k <Shift>k" } },
    { LISTED, N_("Take the material at the cursor"), NULL, { "i" } },

    { HEADING, N_("Cursor and Selection") },
    { LISTED, N_("Move the cursor, or the selection"), NULL, { "Left Right Up Down" } },
    { LISTED, N_("Move only the cursor"), NULL, { "<Control>Left <Control>Right" } },
    { LISTED, N_("Go back or on by a page"), NULL, { "Page_Up Page_Down" } },
    { LISTED, N_("Go to the start or the end"), NULL, { "Home End" } },
    { LISTED, N_("Place the brush, or select"), NULL, { "Return" } },
    { LISTED, N_("Add to the selection"), NULL, { "<Shift>Return" } },
    { LISTED, N_("Drop the brush, or the selection"), NULL, { "Escape" } },
    { CANVAS, N_("Select the next thing"), "canvas.select-next", { "n", "KP_7" } },
    { CANVAS, N_("Select the previous thing"), "canvas.select-previous", { "<Shift>n", "KP_1" } },
    { CANVAS, N_("Select what lies under it"), "canvas.select-below", { "u" } },
    { CANVAS, N_("Select all"), "canvas.select-all", { "<Control>a" } },
    { CANVAS, N_("Context menu"), "canvas.menu", { "<Shift>F10", "Menu" } },

    { HEADING, N_("Editing") },
    { LISTED, N_("Resize, or select a rectangle"), NULL, { "<Shift>Left <Shift>Right" } },
    { LISTED, N_("Move by a page"), NULL, { "<Shift>Page_Up <Shift>Page_Down" } },
    { CANVAS, N_("Delete"), "canvas.delete", { "Delete", "BackSpace", "KP_Delete" } },
    { CANVAS, N_("Duplicate"), "canvas.duplicate", { "<Control>d" } },
    { CANVAS, N_("Cut"), "canvas.cut", { "<Control>x" } },
    { CANVAS, N_("Copy"), "canvas.copy", { "<Control>c" } },
    { CANVAS, N_("Paste"), "canvas.paste", { "<Control>v" } },
    { CANVAS, N_("Keep as a stamp"), "win.keep-stamp", { "<Control>k" } },
    { CANVAS, N_("Bring forward"), "canvas.bring-forward", { "<Control>bracketright" } },
    { CANVAS, N_("Send back"), "canvas.send-back", { "<Control>bracketleft" } },
    { CANVAS, N_("Next kind"), "canvas.next-kind", { "k", "KP_Add" } },
    { CANVAS, N_("Previous kind"), "canvas.previous-kind", { "<Shift>k", "KP_Subtract" } },
    { CANVAS, N_("Pick up as the brush"), "canvas.pick", { "i" } },
    { CANVAS, N_("Change to the brush’s kind"), "canvas.retype", { "r" } },
    { CANVAS, N_("Only in hard mode"), "canvas.toggle-hard-only", { "h" } },

    { HEADING, N_("Columns and Pages") },
    { CANVAS, N_("Change the floor from here"), "canvas.add-floor-change", { "f" } },
    { CANVAS, N_("Change the foreground from here"), "canvas.add-foreground-change", { "<Shift>f" } },
    { CANVAS, N_("Insert a column"), "canvas.insert-column", { "<Alt>Right" } },
    { CANVAS, N_("Delete the column"), "canvas.delete-column", { "<Alt>Left" } },
    { CANVAS, N_("Insert a page"), "canvas.insert-page", { "<Alt><Shift>Right" } },
    { CANVAS, N_("Delete the page"), "canvas.delete-page", { "<Alt><Shift>Left" } },

    { HEADING, N_("View") },
    { CANVAS, N_("Zoom in"), "canvas.zoom-in", { "<Control>plus", "<Control>equal", "<Control>KP_Add" } },
    { CANVAS, N_("Zoom out"), "canvas.zoom-out", { "<Control>minus", "<Control>KP_Subtract" } },
    { CANVAS, N_("Zoom to fit"), "canvas.zoom-to-fit", { "<Control>0", "<Control>KP_0" } },
    { WINDOW, N_("Preview as the next type"), "preview.next-type", { "<Control>t" } },
    { WINDOW, N_("End the preview"), "preview.reset", { "<Control><Shift>t" } },
    { CANVAS, N_("Grid"), "win.show-grid", { "g" } },
    { CANVAS, N_("Screen guide"), "win.show-screen-guide", { "<Shift>g" } },
    { CANVAS, N_("Enemies"), "win.show-enemies", { "e" } },
    { CANVAS, N_("Markers"), "win.show-markers", { "m" } },
    { LISTED, N_("Hold to pan with the pointer"), NULL, { "space" } },
};
// clang-format on

static const Shortcut *const end = shortcuts + G_N_ELEMENTS(shortcuts);

void pl_shortcuts_install(GtkApplication *application)
{
    for (const Shortcut *shortcut = shortcuts; shortcut < end; shortcut++)
        if (shortcut->scope == WINDOW)
            gtk_application_set_accels_for_action(application, shortcut->action, shortcut->keys);
}

/* GTK knows no key that the layouts lack, and takes a digit under Shift to need Shift. So a key
 * that is only meant counts too, though after any that is typed. */
static const char *find_action(Scope scope, GdkEvent *event)
{
    GdkModifierType held =
        gdk_event_get_modifier_state(event) & gtk_accelerator_get_default_mod_mask();
    const char *meant = NULL;

    for (const Shortcut *shortcut = shortcuts; shortcut < end; shortcut++) {
        for (int i = 0; shortcut->scope == scope && shortcut->keys[i] != NULL; i++) {
            guint keyval;
            GdkModifierType modifiers;

            if (!gtk_accelerator_parse(shortcut->keys[i], &keyval, &modifiers))
                continue;
            if (gdk_key_event_matches(event, keyval, modifiers) == GDK_KEY_MATCH_EXACT)
                return shortcut->action;
            if (meant == NULL && held == modifiers && pl_keyboard_stands_for(event, keyval))
                meant = shortcut->action;
        }
    }
    return meant;
}

const char *pl_shortcuts_find_for_window(GdkEvent *event)
{
    return find_action(WINDOW, event);
}

gboolean pl_shortcuts_activate(GtkWidget *widget, const char *action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;

    return g_action_parse_detailed_name(action, &name, &target, NULL) &&
           gtk_widget_activate_action_variant(widget, name, target);
}

static gboolean press_key(GtkEventController *keys, guint keyval, guint keycode,
                          GdkModifierType held, gpointer scope)
{
    const char *action =
        find_action(GPOINTER_TO_INT(scope), gtk_event_controller_get_current_event(keys));

    return action != NULL && pl_shortcuts_activate(gtk_event_controller_get_widget(keys), action);
}

static GtkShortcut *make_shortcut(const char *key, const char *action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;

    g_action_parse_detailed_name(action, &name, &target, NULL);

    GtkShortcut *shortcut =
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(key), gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    return shortcut;
}

static void add_to_widget(GtkWidget *widget, Scope scope)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    GtkEventController *keys = gtk_event_controller_key_new();

    for (const Shortcut *shortcut = shortcuts; shortcut < end; shortcut++)
        /* Menus show the key that was added last. */
        for (int i = MAX_KEYS - 1; shortcut->scope == scope && i >= 0; i--)
            if (shortcut->keys[i] != NULL)
                gtk_shortcut_controller_add_shortcut(
                    GTK_SHORTCUT_CONTROLLER(controller),
                    make_shortcut(shortcut->keys[i], shortcut->action));
    gtk_widget_add_controller(widget, controller);

    /* The last controller is asked first. */
    g_signal_connect(keys, "key-pressed", G_CALLBACK(press_key), GINT_TO_POINTER(scope));
    gtk_widget_add_controller(widget, keys);
}

void pl_shortcuts_add_to_canvas(GtkWidget *canvas)
{
    add_to_widget(canvas, CANVAS);
}

void pl_shortcuts_add_to_tiles_page(GtkWidget *page)
{
    add_to_widget(page, TILES);
}

void pl_shortcuts_add_to_music_page(GtkWidget *page)
{
    add_to_widget(page, MUSIC);
}

/* The scrolled window between it and the page would take some of the page's keys. */
void pl_shortcuts_add_to_piano_roll(GtkWidget *roll)
{
    add_to_widget(roll, MUSIC);
    add_to_widget(roll, ROLL);
}

static GtkWidget *make_row(const Shortcut *shortcut)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(shortcut->title), NULL);

    adw_action_row_add_suffix(ADW_ACTION_ROW(row),
                              g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator",
                                           shortcut->keys[0], "valign", GTK_ALIGN_CENTER, NULL));
    return row;
}

/* Unlike GtkShortcutsWindow, this keeps its groups in order. It can be searched too. */
void pl_shortcuts_show_window(GtkWindow *parent)
{
    AdwPreferencesWindow *window =
        g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Keyboard Shortcuts"), "transient-for",
                     parent, "destroy-with-parent", TRUE, NULL);
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    AdwPreferencesGroup *group = NULL;

    for (const Shortcut *shortcut = shortcuts; shortcut < end; shortcut++) {
        if (shortcut->scope == HEADING) {
            group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(shortcut->title), NULL);
            adw_preferences_page_add(page, group);
        } else if (shortcut->title != NULL) {
            adw_preferences_group_add(group, make_row(shortcut));
        }
    }
    adw_preferences_window_add(window, page);
    gtk_window_present(GTK_WINDOW(window));
}
