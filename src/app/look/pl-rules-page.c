#include "app/look/pl-look-pages.h"

#include "app/look/pl-rule-row.h"
#include "game/rules/pl-rule-hints.h"

/* Those that fill the pane. The others take long to make, and follow one to a frame. */
#define FIRST_GROUPS 2

#define PL_TYPE_RULES_PAGE (pl_rules_page_get_type())
G_DECLARE_FINAL_TYPE(PlRulesPage, pl_rules_page, PL, RULES_PAGE, PlPanel)

struct _PlRulesPage {
    PlPanel parent_instance;
    AdwPreferencesGroup *group_widgets[PL_N_RULE_GROUPS]; /* children of @groups */
    PlRuleRow **rows; /* owned; for each rule that the game has had, a child of its group */
    PlRuleGroup n_shown;

    /* Template children */
    GtkBox *groups;
};

G_DEFINE_FINAL_TYPE(PlRulesPage, pl_rules_page, PL_TYPE_PANEL)

static void refresh_group(PlRulesPage *self, PlRuleGroup group)
{
    const PlGame *game = pl_panel_get_game(self);
    AdwPreferencesGroup *widget = self->group_widgets[group];
    g_autofree char *description = pl_rule_group_describe(group, game);
    gboolean has_rules = FALSE;

    for (guint i = 0; pl_game_rule_at(i) != NULL; i++) {
        const PlGameRule *rule = pl_game_rule_at(i);
        gboolean applies = pl_game_rule_applies(rule, pl_game_get_layout(game));

        if (rule->group != group || (!applies && self->rows[i] == NULL))
            continue;
        if (self->rows[i] == NULL) {
            self->rows[i] = pl_rule_row_new(PL_PANEL(self), rule);
            adw_preferences_group_add(widget, GTK_WIDGET(self->rows[i]));
        }
        pl_rule_row_refresh(self->rows[i]);
        has_rules |= applies;
    }
    adw_preferences_group_set_description(widget, description);
    gtk_widget_set_visible(GTK_WIDGET(widget), has_rules);
}

static void pl_rules_page_refresh(PlPanel *panel)
{
    PlRulesPage *self = PL_RULES_PAGE(panel);

    self->n_shown = CLAMP(self->n_shown + 1, FIRST_GROUPS, PL_N_RULE_GROUPS);
    for (PlRuleGroup group = 0; group < self->n_shown; group++)
        refresh_group(self, group);
    if (self->n_shown < PL_N_RULE_GROUPS)
        pl_panel_queue_refresh(self);
}

GtkWidget *pl_rules_page_new(PlWorkspace *workspace)
{
    return pl_panel_new(PL_TYPE_RULES_PAGE, workspace, "changed", NULL);
}

static void pl_rules_page_finalize(GObject *object)
{
    g_free(PL_RULES_PAGE(object)->rows);
    G_OBJECT_CLASS(pl_rules_page_parent_class)->finalize(object);
}

static void pl_rules_page_class_init(PlRulesPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = pl_rules_page_finalize;
    PL_PANEL_CLASS(klass)->is_text = TRUE;
    PL_PANEL_CLASS(klass)->refresh = pl_rules_page_refresh;
    gtk_widget_class_set_template_from_resource(widget_class, "/plumbline/ui/pl-rules-page.ui");
    gtk_widget_class_bind_template_child(widget_class, PlRulesPage, groups);
}

static void pl_rules_page_init(PlRulesPage *self)
{
    guint n_rules = 0;

    gtk_widget_init_template(GTK_WIDGET(self));
    while (pl_game_rule_at(n_rules) != NULL)
        n_rules++;
    self->rows = g_new0(PlRuleRow *, n_rules);
    for (PlRuleGroup group = 0; group < PL_N_RULE_GROUPS; group++) {
        self->group_widgets[group] = ADW_PREFERENCES_GROUP(adw_preferences_group_new());
        adw_preferences_group_set_title(self->group_widgets[group], pl_rule_group_get_label(group));
        gtk_widget_set_visible(GTK_WIDGET(self->group_widgets[group]), FALSE);
        gtk_box_append(self->groups, GTK_WIDGET(self->group_widgets[group]));
    }
}
