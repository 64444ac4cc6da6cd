#include "app/widgets/pl-dialogs.h"

#include <glib/gi18n.h>

#include "app/widgets/pl-pixels.h"
#include "app/widgets/pl-widget.h"
#include "render/pl-thumbnail.h"

/* The parent owns its chooser, which GTK leaves to the caller, under this key. */
#define CHOOSER_KEY "pl-file-chooser"
#define LIST_MAX_HEIGHT 360
#define LIST_MIN_WIDTH 340
#define SHRINK 4
#define PICTURE_WIDTH (PL_THUMBNAIL_COLUMNS * PL_METATILE_SIZE / SHRINK)
#define PICTURE_HEIGHT (PL_AREA_HEIGHT / SHRINK)

typedef struct {
    GtkWindow *parent; /* weak */
    PlReply reply;
    GArray *choices; /* nullable, as is their list */
    GtkListBox *list;
    GtkEditable *entry; /* nullable */
} Prompt;

static void free_prompt(gpointer data, GClosure *closure)
{
    Prompt *prompt = data;

    g_clear_weak_pointer(&prompt->parent);
    g_clear_pointer(&prompt->choices, g_array_unref);
    if (prompt->reply.destroy != NULL)
        prompt->reply.destroy(prompt->reply.data);
    g_free(prompt);
}

/* Returns: (transfer none): what @handler will get */
static Prompt *await_response(gpointer dialog, GtkWindow *parent, GCallback handler, PlReply reply)
{
    Prompt *prompt = g_new0(Prompt, 1);

    prompt->reply = reply;
    g_set_weak_pointer(&prompt->parent, parent);
    g_signal_connect_data(dialog, "response", handler, prompt, free_prompt, 0);
    return prompt;
}

static void pass_answer(const Prompt *prompt, const PlAnswer *answer)
{
    if (prompt->parent != NULL && prompt->reply.func != NULL)
        prompt->reply.func(prompt->reply.asker, answer, prompt->reply.data);
}

/* Lists */

/* What is no area gets an icon of the same size, so that all rows line up. */
static GtkWidget *new_picture(const PlGame *game, PlId id)
{
    if (id == PL_NO_ID)
        return g_object_new(GTK_TYPE_IMAGE, "icon-name", "input-gaming-symbolic", "css-classes",
                            (const char *[]){ "no-picture", NULL }, "accessible-role",
                            GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

    PlPlace place = pl_game_get_first_place(game, id);
    g_autoptr(PlImage) image = pl_thumbnail_new_for_place(game, &place, SHRINK);
    PlPixels *pixels = g_object_new(PL_TYPE_PIXELS, NULL);

    pl_pixels_set_image(pixels, image, 0);
    return GTK_WIDGET(pixels);
}

static GtkWidget *new_row(const PlChoice *choice, const PlGame *game)
{
    /* A zip can have thousands of entries, whose names differ at the end. */
    if (game == NULL)
        return g_object_new(GTK_TYPE_LABEL, "label", choice->title, "xalign", 0.0, "ellipsize",
                            PANGO_ELLIPSIZE_START, NULL);

    g_autofree char *title = g_markup_escape_text(choice->title, -1);
    g_autofree char *note =
        g_markup_escape_text(choice->note != NULL ? choice->note : _("Whole game"), -1);
    GtkWidget *picture = new_picture(game, choice->area);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", note,
                                  "activatable", choice->area != PL_NO_ID, NULL);

    g_object_set(picture, "width-request", PICTURE_WIDTH, "height-request", PICTURE_HEIGHT,
                 "valign", GTK_ALIGN_CENTER, "margin-top", SHRINK, "margin-bottom", SHRINK, NULL);
    adw_action_row_add_prefix(ADW_ACTION_ROW(row), picture);
    return row;
}

/* To activate a row is to give the default response, so the two are possible together. Closing
 * always is. */
static void follow_row(AdwMessageDialog *dialog, GtkListBoxRow *row)
{
    const char *response = adw_message_dialog_get_default_response(dialog);

    if (row != NULL && !g_str_equal(response, adw_message_dialog_get_close_response(dialog)))
        adw_message_dialog_set_response_enabled(dialog, response,
                                                gtk_list_box_row_get_activatable(row));
}

static void add_list(AdwMessageDialog *dialog, const PlQuestion *question, Prompt *prompt)
{
    GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE,
                                    "activate-on-single-click", FALSE, NULL);

    prompt->choices = g_array_ref(question->choices);
    prompt->list = list;
    for (guint i = 0; i < prompt->choices->len; i++)
        gtk_list_box_append(list,
                            new_row(&g_array_index(prompt->choices, PlChoice, i), question->game));
    pl_listen(dialog, list, "row-selected", G_CALLBACK(follow_row));
    gtk_list_box_select_row(list, gtk_list_box_get_row_at_index(list, 0));
    gtk_widget_add_css_class(GTK_WIDGET(list), "navigation-sidebar");
    g_signal_connect(list, "row-activated", G_CALLBACK(gtk_widget_activate_default), NULL);
    adw_message_dialog_set_extra_child(dialog, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list,
                                                            "hscrollbar-policy", GTK_POLICY_NEVER,
                                                            "propagate-natural-height", TRUE,
                                                            "max-content-height", LIST_MAX_HEIGHT,
                                                            "width-request", LIST_MIN_WIDTH, NULL));
}

/* Questions */

static void pass_response(AdwMessageDialog *dialog, const char *response, Prompt *prompt)
{
    PlAnswer answer = { response };

    if (prompt->entry != NULL)
        answer.text = gtk_editable_get_text(prompt->entry);
    if (prompt->list != NULL &&
        !g_str_equal(response, adw_message_dialog_get_close_response(dialog))) {
        GtkListBoxRow *row = gtk_list_box_get_selected_row(prompt->list);

        if (row != NULL)
            answer.choice =
                &g_array_index(prompt->choices, PlChoice, gtk_list_box_row_get_index(row));
    }
    /* The answer may close the parent, to which GTK would keep a pointer. */
    gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
    pass_answer(prompt, &answer);
}

static void present_dialogs(GtkWindow *parent)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();

    for (GList *link = windows; link != NULL; link = link->next) {
        if (ADW_IS_MESSAGE_DIALOG(link->data) && gtk_window_get_transient_for(link->data) == parent)
            gtk_window_present(link->data);
    }
}

static void add_response(AdwMessageDialog *dialog, const PlResponse *response)
{
    adw_message_dialog_add_response(dialog, response->id, response->label);
    if (response->style == PL_RESPONSE_DESTRUCTIVE)
        adw_message_dialog_set_response_appearance(dialog, response->id, ADW_RESPONSE_DESTRUCTIVE);
    if (response->style == PL_RESPONSE_SUGGESTED) {
        adw_message_dialog_set_response_appearance(dialog, response->id, ADW_RESPONSE_SUGGESTED);
        adw_message_dialog_set_default_response(dialog, response->id);
    }
}

static void add_entry(AdwMessageDialog *dialog, const PlQuestion *question, Prompt *prompt)
{
    prompt->entry =
        g_object_new(GTK_TYPE_ENTRY, "text", question->text, "activates-default", TRUE, NULL);
    pl_widget_set_accessible_label(prompt->entry, question->heading);
    adw_message_dialog_set_extra_child(dialog, GTK_WIDGET(prompt->entry));
}

void pl_dialog_ask(gpointer parent, const PlQuestion *question, PlReply reply)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, question->heading, question->body));
    Prompt *prompt = await_response(dialog, parent, G_CALLBACK(pass_response), reply);

    gtk_window_set_title(GTK_WINDOW(dialog), question->heading);
    adw_message_dialog_set_close_response(dialog, question->responses[0].id);
    adw_message_dialog_set_default_response(dialog, question->responses[0].id);
    for (gsize i = 0; i < G_N_ELEMENTS(question->responses) && question->responses[i].id; i++)
        add_response(dialog, &question->responses[i]);
    if (question->choices != NULL)
        add_list(dialog, question, prompt);
    else if (question->text != NULL)
        add_entry(dialog, question, prompt);
    else if (question->quote != NULL)
        adw_message_dialog_set_extra_child(
            dialog,
            g_object_new(GTK_TYPE_LABEL, "label", question->quote, "selectable", TRUE, "wrap", TRUE,
                         "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER, NULL));
    /* A window opens its file before it is shown, and would then cover what was said about it. */
    if (gtk_widget_get_visible(parent))
        gtk_window_present(GTK_WINDOW(dialog));
    else
        pl_later(parent, G_CALLBACK(present_dialogs));
    if (prompt->list != NULL)
        gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_selected_row(prompt->list)));
    else if (prompt->entry != NULL)
        gtk_widget_grab_focus(GTK_WIDGET(prompt->entry));
}

void pl_dialog_tell(gpointer parent, const char *heading, const char *body)
{
    pl_dialog_ask(parent, &(PlQuestion){ heading, body, { { "close", _("_Close") } } },
                  (PlReply){ 0 });
}

/* File choosers */

static void pass_file(GtkFileChooser *chooser, int response, Prompt *prompt)
{
    /* The answer may lead to the next chooser, which takes this one's place. */
    G_GNUC_UNUSED g_autoptr(GObject) keep =
        g_object_steal_data(G_OBJECT(prompt->parent), CHOOSER_KEY);
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;

    if (file != NULL)
        pass_answer(prompt, &(PlAnswer){ .file = file });
}

static void add_filters(GtkFileChooser *chooser, const PlFileType *type)
{
    g_autoptr(GtkFileFilter) wanted = gtk_file_filter_new();
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();

    gtk_file_filter_set_name(wanted, _(type->name));
    for (gsize i = 0; i < G_N_ELEMENTS(type->suffixes) && type->suffixes[i] != NULL; i++)
        gtk_file_filter_add_suffix(wanted, type->suffixes[i]);
    gtk_file_filter_set_name(all, _("All Files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, wanted);
    gtk_file_chooser_add_filter(chooser, all);
}

void pl_choose_file(gpointer parent, const PlFileRequest *request, PlReply reply)
{
    GtkFileChooserAction action =
        request->name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN;
    GtkFileChooserNative *native = gtk_file_chooser_native_new(
        request->title, parent, request->is_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : action,
        request->is_folder ? _("_Select") : NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);

    if (request->type != NULL)
        add_filters(chooser, request->type);
    if (request->folder != NULL)
        gtk_file_chooser_set_current_folder(chooser, request->folder, NULL);
    if (request->name != NULL)
        gtk_file_chooser_set_current_name(chooser, request->name);
    await_response(native, parent, G_CALLBACK(pass_file), reply);
    g_object_set_data_full(parent, CHOOSER_KEY, native, g_object_unref);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}
