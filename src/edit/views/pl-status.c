#include "edit/views/pl-status.h"

#include <glib/gi18n.h>

#include "game/build/pl-explain.h"
#include "game/io/pl-save.h"
#include "game/storage/pl-space.h"

char *pl_status_describe_cell(PlDocument *document, int column, int row)
{
    const PlScene *scene = pl_document_get_scene(document);

    if (!pl_rect_contains(&(PlRect){ 0, 0, (int)scene->grid->n_columns, PL_ROWS }, column, row))
        return NULL;

    const PlCatalogue *catalogue = pl_game_get_catalogue(pl_document_get_game(document));
    PlExplanation explanation = pl_scene_explain(scene, catalogue, column, row);
    g_autofree char *cell = g_strdup_printf(_("Column %d, row %d"), column, row);
    g_autofree char *reason = pl_explanation_get_reason(&explanation);
    g_autofree char *origin = pl_explanation_get_origin(&explanation);

    return g_strjoin("  ·  ", cell, reason, origin, NULL);
}

static char *describe_objects(const PlStream *stream)
{
    if (stream->excess == 0)
        return g_strdup_printf(_("Objects %u/%u"), stream->used, PL_MAX_OBJECT_RECORDS);
    return g_strdup_printf(ngettext("%u object too many", "%u objects too many", stream->excess),
                           stream->excess);
}

static char *describe_enemies(const PlStream *stream)
{
    if (stream->excess == 0)
        return g_strdup_printf(_("Enemy bytes %u/%u"), stream->used, PL_MAX_ENEMY_BYTES);
    return g_strdup_printf(
        ngettext("%u enemy byte too many", "%u enemy bytes too many", stream->excess),
        stream->excess);
}

char *pl_status_describe_space(gssize space)
{
    guint bytes = ABS(space);

    if (space >= 0)
        return g_strdup_printf(ngettext("%u byte free", "%u bytes free", bytes), bytes);
    return g_strdup_printf(ngettext("%u byte over", "%u bytes over", bytes), bytes);
}

char *pl_status_describe_budget(PlDocument *document, PlBudget budget, gboolean *exceeded)
{
    if (budget == PL_BUDGET_SPACE) {
        gssize space = pl_game_get_free_space_for(pl_document_get_game(document),
                                                  pl_document_get_place(document)->area);

        *exceeded = space < 0;
        return pl_status_describe_space(space);
    }

    const PlScene *scene = pl_document_get_scene(document);
    const PlStream *stream = budget == PL_BUDGET_OBJECTS ? scene->objects : scene->enemies;

    *exceeded = stream->excess > 0;
    return budget == PL_BUDGET_OBJECTS ? describe_objects(stream) : describe_enemies(stream);
}
