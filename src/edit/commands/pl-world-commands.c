#include "edit/commands/pl-world-commands.h"

#include <glib/gi18n.h>

#include "game/io/pl-claim.h"
#include "game/io/pl-expand.h"
#include "game/starts/pl-blanks.h"
#include "game/starts/pl-new-level.h"
#include "game/starts/pl-vacancy.h"

void pl_command_show_area(PlDocument *document, PlId id)
{
    const PlPlace *shown = pl_document_get_place(document);
    g_autoptr(GArray) places = pl_game_list_places(pl_document_get_game(document));
    const PlPlace *best = NULL;
    int best_score = -1;

    for (guint i = 0; shown->area != id && i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);
        int score = place->world == shown->world ? 1 + (place->level == shown->level) : 0;

        if (place->area == id && score > best_score) {
            best = place;
            best_score = score;
        }
    }
    if (best != NULL)
        pl_document_set_place(document, best, NULL);
}

static gboolean finish(PlDocument *document, gboolean succeeded)
{
    if (succeeded)
        pl_document_commit(document);
    else
        pl_document_cancel(document);
    return succeeded;
}

static gboolean finish_in_area(PlDocument *document, PlId id)
{
    if (finish(document, id != PL_NO_ID))
        pl_command_show_area(document, id);
    return id != PL_NO_ID;
}

static void show_stage(PlDocument *document, PlStagePosition position)
{
    g_autoptr(GArray) places = pl_game_list_places(pl_document_get_game(document));

    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);

        if (place->world == position.world && place->area_number == position.index) {
            pl_document_set_place(document, place, NULL);
            return;
        }
    }
}

gboolean pl_command_expand(PlDocument *document, GError **error)
{
    PlGame *expanded = pl_game_expand(pl_document_get_game(document), error);

    if (expanded != NULL)
        pl_document_replace_game(document, expanded, _("Expand the ROM"));
    return expanded != NULL;
}

gboolean pl_command_claim(PlDocument *document, gssize offset, GError **error)
{
    PlGame *claimed = pl_game_claim(pl_document_get_game(document), offset, error);

    if (claimed != NULL)
        pl_document_replace_game(document, claimed, _("Claim Leftover Bytes"));
    return claimed != NULL;
}

/* Areas */

gboolean pl_command_new_area(PlDocument *document, PlAreaType type, GError **error)
{
    g_autoptr(PlArea) area = pl_blank_area_new(type);

    area->series = pl_document_get_area(document)->series;
    return finish_in_area(
        document,
        pl_game_find_vacancy(pl_document_begin_edit(document, _("New Area")), area, error));
}

gboolean pl_command_duplicate_area(PlDocument *document, GError **error)
{
    g_autoptr(PlArea) area = pl_area_copy(pl_document_get_area(document));

    /* The game finds a maze's checks by world and page, so they cannot be in two areas. */
    g_array_set_size(area->loops, 0);
    return finish_in_area(
        document,
        pl_game_find_vacancy(pl_document_begin_edit(document, _("Duplicate Area")), area, error));
}

gboolean pl_command_delete_area(PlDocument *document, GError **error)
{
    PlId id = pl_document_get_place(document)->area;

    return finish(document, pl_game_delete_area(pl_document_begin_edit(document, _("Delete Area")),
                                                id, error));
}

gboolean pl_command_set_area_type(PlDocument *document, PlAreaType type, GError **error)
{
    PlId id = pl_document_get_place(document)->area;

    return finish(
        document,
        pl_game_set_area_type(pl_document_begin_edit(document, _("Change Type")), id, type, error));
}

gboolean pl_command_unshare_area(PlDocument *document, GError **error)
{
    PlPlace place = *pl_document_get_place(document);

    return finish_in_area(
        document,
        pl_game_unshare(pl_document_begin_edit(document, _("Make Own Copy")), &place, error));
}

/* Levels */

gboolean pl_command_new_level(PlDocument *document, PlAreaType type, PlStagePosition position,
                              GError **error)
{
    PlGame *game = pl_document_begin_edit(document, _("New Level"));

    if (!finish(document, pl_game_add_level(game, type, &position, error) != PL_NO_ID))
        return FALSE;
    show_stage(document, position);
    return TRUE;
}

gboolean pl_command_new_world(PlDocument *document, GError **error)
{
    const PlGame *game = pl_document_get_game(document);
    PlStagePosition next = { pl_game_get_worlds(game)->last_world + 1 };

    if (pl_layout_count_fixed_worlds(pl_game_get_layout(game)) <= next.world)
        return pl_command_new_level(document, PL_AREA_CASTLE,
                                    (PlStagePosition){ pl_game_get_n_worlds(game) }, error);
    pl_command_set_last_world(document, next.world);
    show_stage(document, next);
    return TRUE;
}

gboolean pl_command_add_level(PlDocument *document, PlStagePosition position, PlId area,
                              GError **error)
{
    PlGame *game = pl_document_begin_edit(document, _("Add Level"));

    if (!finish(document, pl_game_insert_stage(game, position, area, error)))
        return FALSE;
    show_stage(document, position);
    return TRUE;
}

gboolean pl_command_remove_level(PlDocument *document, PlStagePosition position, GError **error)
{
    PlGame *game = pl_document_begin_edit(document, _("Remove Level"));

    if (!finish(document, pl_game_remove_stage(game, position, error)))
        return FALSE;

    const PlWorlds *worlds = pl_game_get_worlds(pl_document_get_game(document));
    guint world = MIN(position.world, worlds->n_worlds - 1);
    show_stage(document,
               (PlStagePosition){ world, MIN(position.index, worlds->worlds[world].n_stages - 1) });
    return TRUE;
}

gboolean pl_command_move_level(PlDocument *document, PlStagePosition position, int step,
                               GError **error)
{
    const PlWorlds *worlds = pl_game_get_worlds(pl_document_get_game(document));
    PlStagePosition to = { position.world, position.index + step };

    if (to.index >= worlds->worlds[position.world].n_stages) {
        to.world += step;
        if (to.world >= worlds->n_worlds)
            return TRUE;
        to.index = step > 0 ? 0 : worlds->worlds[to.world].n_stages;
    }
    if (!finish(document, pl_game_move_stage(pl_document_begin_edit(document, _("Move Level")),
                                             position, to, error)))
        return FALSE;
    show_stage(document, to);
    return TRUE;
}

void pl_command_set_level_area(PlDocument *document, PlStagePosition position, PlId area)
{
    pl_game_set_stage_area(pl_document_begin_edit(document, _("Change a Level’s Area")), position,
                           area);
    pl_document_commit(document);
    show_stage(document, position);
}

void pl_command_set_last_world(PlDocument *document, guint world)
{
    g_return_if_fail(world < pl_game_get_n_worlds(pl_document_get_game(document)));

    pl_game_set_last_world(pl_document_begin_edit(document, _("Set the Last World")), world);
    pl_document_commit(document);
}

void pl_command_set_coin_quota(PlDocument *document, guint world, guint8 coins)
{
    PlGame *game = pl_document_begin_edit(document, _("Change Coins for the Hidden 1-Up"));

    pl_game_edit_worlds(game)->worlds[world].coin_quota = coins;
    pl_document_commit_merging(document);
}
