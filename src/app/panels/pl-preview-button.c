/* Shows the area in another context, without changing it. */
#include "app/panels/pl-panels.h"

#include <glib/gi18n.h>

#include "edit/views/pl-swatches.h"

#define OWN_TYPE "own"

G_DECLARE_FINAL_TYPE(PlPreviewButton, pl_preview_button, PL, PREVIEW_BUTTON, PlPanel)
struct _PlPreviewButton {
    PlPanel parent_instance;
    GSimpleActionGroup *actions; /* owned */

    /* Template children */
    GtkMenuButton *button;
    GMenuModel *menu;
};

G_DEFINE_FINAL_TYPE(PlPreviewButton, pl_preview_button, PL_TYPE_PANEL)

static gboolean is_active(const PlPreview *preview)
{
    return preview->has_type || preview->has_cloud || preview->world_8;
}

static char *describe(PlDocument *document)
{
    const PlPreview *preview = pl_document_get_preview(document);
    g_autoptr(GString) words = g_string_new(NULL);

    if (!is_active(preview))
        return g_strdup(_("Preview As"));
    g_string_append(words, _(pl_area_type_name(pl_document_get_context(document).type)->label));
    if (preview->has_cloud)
        g_string_append_printf(words, ", %s", preview->cloud ? _("Cloud") : _("No Cloud"));
    if (preview->world_8)
        g_string_append_printf(words, ", %s", _("World 8"));
    return g_strdup_printf(_("Preview: %s"), words->str);
}

static GSimpleAction *get_action(PlPreviewButton *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void pl_preview_button_refresh(PlPanel *panel)
{
    PlPreviewButton *self = PL_PREVIEW_BUTTON(panel);
    PlDocument *document = pl_panel_get_document(self);
    const PlPreview *preview = pl_document_get_preview(document);
    const char *type = preview->has_type ? pl_area_type_name(preview->type)->id : OWN_TYPE;
    g_autofree char *label = describe(document);

    if (g_strcmp0(label, gtk_menu_button_get_label(self->button)) != 0)
        gtk_menu_button_set_label(self->button, label);
    pl_widget_set_style(self->button, "previewing", is_active(preview));
    g_simple_action_set_state(get_action(self, "type"), g_variant_new_string(type));
    g_simple_action_set_state(get_action(self, "cloud"),
                              g_variant_new_boolean(pl_document_get_context(document).cloud));
    g_simple_action_set_state(get_action(self, "world-8"), g_variant_new_boolean(preview->world_8));
    g_simple_action_set_enabled(get_action(self, "reset"), is_active(preview));
}

static PlPreview get_preview(gpointer self)
{
    return *pl_document_get_preview(pl_panel_get_document(self));
}

static void set_preview(gpointer self, const PlPreview *preview)
{
    pl_document_set_preview(pl_panel_get_document(self), preview);
    pl_panel_queue_refresh(self);
}

static void type_action(GSimpleAction *action, GVariant *type, gpointer self)
{
    PlPreview preview = get_preview(self);

    preview.has_type = pl_area_type_from_id(g_variant_get_string(type, NULL), &preview.type);
    set_preview(self, &preview);
}

static void next_type_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PlDocument *document = pl_panel_get_document(self);
    PlPreview preview = get_preview(self);

    for (int i = 0; i < PL_N_AREA_TYPES; i++) {
        if (pl_shown_types[i] == pl_document_get_context(document).type)
            preview.type = pl_shown_types[(i + 1) % PL_N_AREA_TYPES];
    }
    preview.has_type = preview.type != pl_document_get_area(document)->type;
    set_preview(self, &preview);
}

static void cloud_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PlDocument *document = pl_panel_get_document(self);
    gboolean own = pl_document_get_area(document)->header.style == PL_STYLE_CLOUD;
    PlPreview preview = get_preview(self);

    preview.cloud = !pl_document_get_context(document).cloud;
    preview.has_cloud = preview.cloud != own;
    set_preview(self, &preview);
}

static void world_8_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    PlPreview preview = get_preview(self);

    preview.world_8 = !preview.world_8;
    set_preview(self, &preview);
}

static void reset_action(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    set_preview(self, &(PlPreview){ 0 });
}

/* A menu's widgets are dear, and many people never open it. */
static void make_menu(GtkMenuButton *button, gpointer user_data)
{
    if (gtk_menu_button_get_popover(button) == NULL)
        gtk_menu_button_set_menu_model(button, PL_PREVIEW_BUTTON(user_data)->menu);
}

/* The actions are the whole window's, so that their keys work wherever the focus is. */
static void pl_preview_button_root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(pl_preview_button_parent_class)->root(widget);
    gtk_widget_insert_action_group(GTK_WIDGET(gtk_widget_get_root(widget)), "preview",
                                   G_ACTION_GROUP(PL_PREVIEW_BUTTON(widget)->actions));
}

static void pl_preview_button_unroot(GtkWidget *widget)
{
    gtk_widget_insert_action_group(GTK_WIDGET(gtk_widget_get_root(widget)), "preview", NULL);
    GTK_WIDGET_CLASS(pl_preview_button_parent_class)->unroot(widget);
}

static void pl_preview_button_finalize(GObject *object)
{
    g_object_unref(PL_PREVIEW_BUTTON(object)->actions);
    G_OBJECT_CLASS(pl_preview_button_parent_class)->finalize(object);
}

static void pl_preview_button_class_init(PlPreviewButtonClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_preview_button_finalize;
    widget_class->root = pl_preview_button_root;
    widget_class->unroot = pl_preview_button_unroot;
    PL_PANEL_CLASS(klass)->refresh = pl_preview_button_refresh;

    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-preview-button.ui");
    gtk_widget_class_bind_template_child(widget_class, PlPreviewButton, button);
    gtk_widget_class_bind_template_child(widget_class, PlPreviewButton, menu);
}

static void pl_preview_button_init(PlPreviewButton *self)
{
    static const GActionEntry entries[] = {
        { "type", type_action, "s", "'" OWN_TYPE "'" },
        { "next-type", next_type_action },
        { "cloud", cloud_action, NULL, "false" },
        { "world-8", world_8_action, NULL, "false" },
        { "reset", reset_action },
    };

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->button, make_menu, self, NULL);
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
}

GtkWidget *pl_preview_button_new(PlWorkspace *workspace)
{
    return pl_panel_new(pl_preview_button_get_type(), workspace, "scene-changed", NULL);
}
