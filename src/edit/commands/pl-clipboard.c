#include "edit/commands/pl-clipboard.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-commands.h"
#include "edit/things/pl-arrange.h"
#include "game/model/pl-exchange.h"
#include "level/format/pl-area-file.h"

static PlLink *get_link(PlThing *thing)
{
    return thing->sort == PL_SORT_ENEMY && thing->enemy.kind == PL_ENEMY_LINK ? &thing->enemy.link
                                                                              : NULL;
}

char *pl_clipboard_copy(PlDocument *document)
{
    const PlGame *game = pl_document_get_game(document);
    const PlArea *area = pl_document_get_area(document);
    g_autoptr(GArray) ids = pl_selection_dup(document);
    g_autoptr(GArray) things = pl_things_in_order(area, ids);
    g_autoptr(PlArea) clip = pl_area_new(area->type);

    clip->header = area->header;
    for (guint i = 0; i < things->len; i++)
        pl_thing_add(&g_array_index(things, PlThing, i), clip);
    return things->len > 0 ? pl_area_file_write(clip, pl_game_get_catalogue(game)) : NULL;
}

static gboolean has_kind(const PlCatalogue *catalogue, const PlThing *thing)
{
    return thing->sort == PL_SORT_ENEMY ? pl_catalogue_has_enemy(catalogue, thing->enemy.kind)
                                        : pl_catalogue_can_hold(catalogue, &thing->object);
}

static GArray *add_things(PlArea *area, const PlArea *clip, const PlGame *game)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(PlId));

    for (guint i = 0; i < pl_thing_count(clip); i++) {
        PlThing thing = pl_thing_at(clip, i);
        PlLink *link = get_link(&thing);
        if (!has_kind(pl_game_get_catalogue(game), &thing))
            continue;
        if (link != NULL)
            pl_game_aim_link(game, link, pl_pointer_in_series(link->pointer, area->series));
        PlId id = pl_thing_add(&thing, area);
        g_array_append_val(ids, id);
    }
    return ids;
}

gboolean pl_clipboard_paste(PlDocument *document, const char *text, int column, char **note,
                            GError **error)
{
    g_return_val_if_fail(pl_command_can_edit(document), FALSE);

    const PlCatalogue *catalogue = pl_game_get_catalogue(pl_document_get_game(document));
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(PlArea) clip =
        pl_area_file_read(bytes, catalogue, pl_document_get_area(document), error);
    if (clip == NULL)
        return FALSE;

    PlArea *area = pl_document_begin_area_edit(document, _("Paste"));
    g_autoptr(GArray) ids = add_things(area, clip, pl_document_get_game(document));
    pl_arrange_move(area, ids, column - pl_arrange_get_cells(area, ids).column, 0);
    pl_document_update(document);
    pl_selection_set(document, ids);
    pl_document_commit(document);
    clip->type = pl_document_get_area(document)->type; /* which is no news for a few things */
    *note = pl_game_describe_import(pl_document_get_game(document),
                                    pl_document_get_place(document)->area, clip);
    return TRUE;
}
