#include "edit/views/pl-piece-swatches.h"

#include <glib/gi18n.h>

#include "edit/commands/pl-commands.h"
#include "edit/pieces/pl-design.h"
#include "edit/things/pl-arrange.h"
#include "game/io/pl-gain.h"
#include "game/model/pl-exchange.h"
#include "level/model/pl-language.h"
#include "render/pl-render.h"

/* A longer stamp would be too small to know. */
#define MAX_COLUMNS (2 * PL_PAGE_COLUMNS)

/* No enemy appears on the first page. */
#define STAMP_COLUMN PL_PAGE_COLUMNS

static PlRect sketch_stamp(PlArea *area, PlDocument *document, const PlPiece *stamp)
{
    const PlGame *game = pl_document_get_game(document);
    const PlScene *shown = pl_document_get_scene(document);
    g_autoptr(PlArea) clip = pl_piece_read_clip(stamp, pl_game_get_catalogue(game));
    g_autoptr(GArray) ids = pl_clip_add(clip, game, area);

    area->type = shown->context.type;
    area->header = (PlHeader){ .style = shown->header.style };
    pl_arrange_move(area, ids, STAMP_COLUMN - pl_arrange_get_cells(area, ids).column, 0);

    PlRect cells = pl_arrange_get_cells(area, ids);
    int top = CLAMP(cells.row - 1, 0, PL_ROWS - 1);
    return (PlRect){ STAMP_COLUMN - 1, top, MIN(cells.width + 2, MAX_COLUMNS),
                     MIN(cells.height + 2, PL_ROWS - top) };
}

PlImage *pl_swatch_for_piece(PlDocument *document, const PlPiece *piece)
{
    const PlGame *game = pl_document_get_game(document);
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
    PlRect cells = piece->kind == PL_PIECE_STAMP ? sketch_stamp(area, document, piece)
                                                 : pl_design_get(piece->kind)->sketch(area);
    PlContext context = pl_area_get_context(area, pl_document_get_place(document)->world);
    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, cells.column + cells.width);
    g_autoptr(PlArt) art = pl_art_new_for_sample(game, scene, pl_document_get_scene(document));

    return pl_render_cells(art, scene, &cells, PL_RENDER_ALL);
}

char *pl_piece_describe_lack(PlDocument *document, const PlPiece *piece)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(pl_document_get_game(document));

    if (piece->kind != PL_PIECE_STAMP)
        return NULL;

    g_autoptr(PlArea) clip = pl_piece_read_clip(piece, catalogue);
    g_autofree char *foreign = pl_area_describe_foreign_kinds(clip, catalogue);
    const char *inability =
        pl_game_explain_inability(pl_document_get_game(document), pl_area_get_needs(clip));
    GString *text = g_string_new(foreign);

    if (inability != NULL)
        pl_phrase_add_sentence(text, inability);
    return g_string_free(text, text->len == 0);
}

char *pl_placement_describe(const PlPlacement *placement)
{
    GString *text = g_string_new(NULL);
    const char *rest = placement->refusal != NULL ? placement->refusal->message : placement->note;

    if (placement->game != NULL &&
        (placement->refusal == NULL || pl_refusal_is_for_room(placement->refusal)))
        g_string_printf(text,
                        placement->bytes < 0
                            ? ngettext("It frees %d byte.", "It frees %d bytes.", -placement->bytes)
                            : ngettext("It takes %d byte.", "It takes %d bytes.", placement->bytes),
                        ABS(placement->bytes));
    if (rest != NULL)
        pl_phrase_add_sentence(text, rest);
    return g_string_free(text, FALSE);
}
