#include "game/build/pl-explain.h"

#include <glib/gi18n.h>

static const PlName layers[] = {
    [-PL_WRITER_NONE] = { "none", N_("Nothing") },
    [-PL_WRITER_BACKGROUND] = { "background", N_("Scenery") },
    [-PL_WRITER_FOREGROUND] = { "foreground", N_("Foreground") },
    [-PL_WRITER_FLOOR] = { "floor", N_("Floor") },
};

static PlDrawn describe(const PlScene *scene, const PlCatalogue *catalogue, guint8 metatile,
                        PlWriter writer)
{
    PlDrawn imprint = {
        .metatile = metatile,
        .kind = pl_catalogue_identify_metatile(catalogue, metatile),
        .object = pl_scene_get_writer_object(scene, writer),
    };

    if (imprint.object != NULL) {
        imprint.source = pl_object_info(imprint.object->kind)->name.id;
        imprint.label = pl_object_kind_label(imprint.object->kind, scene->header.style);
    } else {
        const PlName *layer = &layers[-MIN(writer, PL_WRITER_NONE)];

        imprint.source = layer->id;
        imprint.label = _(layer->label);
    }
    return imprint;
}

PlExplanation pl_scene_explain(const PlScene *scene, const PlCatalogue *catalogue, int column,
                               int row)
{
    g_return_val_if_fail(
        pl_rect_contains(&(PlRect){ 0, 0, (int)scene->grid->n_columns, PL_ROWS }, column, row),
        (PlExplanation){ 0 });

    const PlCell *cell = &scene->grid->columns[column].cells[row];
    return (PlExplanation){
        .top = describe(scene, catalogue, cell->metatile, cell->writer),
        .covered = describe(scene, catalogue, cell->covered_metatile, cell->covered_writer),
        .rule = cell->rule,
    };
}

static const char *get_label(const PlDrawn *imprint)
{
    return _(pl_metatile_info(imprint->kind)->name.label);
}

char *pl_explanation_get_reason(const PlExplanation *explanation)
{
    if (explanation->rule == PL_RULE_NONE)
        return g_strdup(get_label(&explanation->top));
    /* Translators: a metatile, and the rule that chose it. */
    return g_strdup_printf(C_("tile and rule", "%s: %s"), get_label(&explanation->top),
                           _(pl_rule_name(explanation->rule)->label));
}

char *pl_explanation_get_origin(const PlExplanation *explanation)
{
    const PlDrawn *top = &explanation->top;
    const PlDrawn *covered = &explanation->covered;

    if (top->object == NULL && top->kind == PL_METATILE_AIR)
        return NULL;
    if (covered->kind == PL_METATILE_AIR)
        return g_strdup_printf(_("From %s"), top->label);

    g_autofree char *beneath = g_utf8_strdown(get_label(covered), -1);
    /* Translators: the object or layer that drew a cell, the metatile that it covered, and what had
     * drawn that. */
    return g_strdup_printf(_("From %s, over %s (%s)"), top->label, beneath, covered->label);
}
