#include "game/art/pl-title-draft.h"

#include <glib/gi18n.h>

#include "game/art/pl-tile-users.h"
#include "game/art/pl-tiles.h"
#include "game/model/pl-worlds.h"

void pl_title_draft_draw(PlTitleDraft *draft, guint cell, PlPlanes planes)
{
    draft->title.is_written[cell] = draft->is_drawn[cell] = TRUE;
    draft->planes[cell] = planes;
}

/* The game's tiles */

static PlTileView get_view(const PlGame *game)
{
    const PlArea *area = pl_game_get_area(game, pl_game_get_worlds(game)->worlds[0].stages[0].area);

    return area != NULL ? (PlTileView){ pl_area_get_context(area, 0).type } : PL_USUAL_TILES;
}

void pl_title_tiles_find(PlTitleTiles *tiles, const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(PlTileUsers) users = pl_tile_users_new(layout);
    /* In a hack with code of its own, what the title has let go of is otherwise unknown. */
    g_autoptr(PlTileUsers) at_first =
        layout->has_known_code ? NULL
                               : pl_tile_users_new(pl_game_get_layout(pl_game_get_original(game)));

    tiles->view = get_view(game);
    for (guint tile = 0; tile < PL_TITLE_N_TILES; tile++) {
        PlTileUse use = users->uses[PL_FIRST_BACKGROUND_TILE + tile];

        if (use == PL_TILE_UNKNOWN && at_first != NULL)
            use = at_first->uses[PL_FIRST_BACKGROUND_TILE + tile];
        memcpy(tiles->planes[tile].bytes,
               pl_tile_set_get_planes(pl_tile_view_get_set(tiles->view, layout),
                                      PL_FIRST_BACKGROUND_TILE + tile),
               PL_TILE_BYTES);
        tiles->is_picture[tile] = !pl_title_screen_fills_tile(layout, tile);
        tiles->is_spare[tile] = use == PL_TILE_FREE || use == PL_TILE_TITLE_ONLY;
    }
}

/* One that has to stay comes first, which leaves a spare one spare. */
int pl_title_tiles_match(const PlTitleTiles *tiles, const PlPlanes *planes)
{
    int match = -1;

    for (int tile = 0; tile < PL_TITLE_N_TILES; tile++) {
        if (!tiles->is_picture[tile] || !pl_planes_equal(&tiles->planes[tile], planes))
            continue;
        if (!tiles->is_spare[tile])
            return tile;
        match = match < 0 ? tile : match;
    }
    return match;
}

static guint count_spare(const PlTitleTiles *tiles)
{
    guint count = 0;

    for (guint tile = 0; tile < PL_TITLE_N_TILES; tile++)
        count += tiles->is_spare[tile];
    return count;
}

guint pl_title_tiles_count_spare(const PlTitleTiles *tiles, const PlNametable *title)
{
    PlTitleTiles left = *tiles;

    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++)
        left.is_spare[title->bytes[cell]] &= !title->is_written[cell];
    return count_spare(&left);
}

/* Placing */

typedef struct {
    const PlTitleDraft *draft;
    PlTitleTiles tiles; /* as they become */
    PlNametable *title;
    guint8 is_placed[PL_NAMETABLE_TILES];
} Placing;

static gboolean waits(const Placing *placing, guint cell)
{
    return placing->draft->is_drawn[cell] && placing->title->is_written[cell] &&
           !placing->is_placed[cell];
}

/* Gives @tile to each cell with the pixels of @model, so that they make repeats. */
static void place(Placing *placing, guint model, int tile)
{
    const PlPlanes *planes = placing->draft->planes;

    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        if (waits(placing, cell) && pl_planes_equal(&planes[cell], &planes[model])) {
            placing->title->bytes[cell] = tile;
            placing->is_placed[cell] = TRUE;
        }
    }
    if (tile >= 0) {
        placing->tiles.is_spare[tile] = FALSE;
        placing->tiles.planes[tile] = planes[model];
    }
}

/* Takes the tiles that stay in @draft off those that are spare. */
static void keep_undrawn(PlTitleTiles *tiles, const PlTitleDraft *draft)
{
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        if (draft->title.is_written[cell] && !draft->is_drawn[cell])
            tiles->is_spare[draft->title.bytes[cell]] = FALSE;
    }
}

static void place_known(Placing *placing)
{
    const PlTitleTiles *tiles = &placing->tiles;

    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        int tile =
            waits(placing, cell) ? pl_title_tiles_match(tiles, &placing->draft->planes[cell]) : -1;

        if (tile >= 0)
            place(placing, cell, tile);
    }
}

static void place_liked(Placing *placing)
{
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        if (waits(placing, cell) && placing->tiles.is_spare[placing->title->bytes[cell]])
            place(placing, cell, placing->title->bytes[cell]);
    }
}

/* Returns: how many tiles are lacking */
static guint place_rest(Placing *placing)
{
    const guint8 *is_spare = placing->tiles.is_spare;
    guint n_lacking = 0;

    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        if (!waits(placing, cell))
            continue;

        const guint8 *spare = memchr(is_spare, TRUE, PL_TITLE_N_TILES);
        place(placing, cell, spare != NULL ? (int)(spare - is_spare) : -1);
        n_lacking += spare == NULL;
    }
    return n_lacking;
}

static gboolean draw_tiles(PlGame *game, const PlTitleTiles *before, const PlTitleTiles *after,
                           GError **error)
{
    PlTileChange changes[PL_TITLE_N_TILES];
    guint count = 0;

    for (guint tile = 0; tile < PL_TITLE_N_TILES; tile++) {
        if (pl_planes_equal(&before->planes[tile], &after->planes[tile]))
            continue;
        changes[count].tile = PL_FIRST_BACKGROUND_TILE + tile;
        memcpy(changes[count++].planes, after->planes[tile].bytes, PL_TILE_BYTES);
    }
    return count == 0 || pl_game_set_tiles(game, before->view, changes, count, error);
}

gboolean pl_title_draft_place(const PlTitleDraft *draft, const PlTitleTiles *tiles, PlGame *game,
                              PlNametable *title, GError **error)
{
    Placing placing = { draft, *tiles, title };

    *title = draft->title;
    keep_undrawn(&placing.tiles, draft);
    place_known(&placing);
    place_liked(&placing);

    guint n_lacking = place_rest(&placing);
    if (n_lacking == 0)
        return draw_tiles(game, tiles, &placing.tiles, error);
    if (count_spare(tiles) == 0)
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                            _("The title would need new tiles, and Plumbline knows of none that "
                              "this ROM can spare. Make it of the tiles that are there."));
    else
        g_set_error(
            error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET,
            ngettext("The title would need %u tile more than the %u that it can have. Squares "
                     "of 8×8 pixels that are alike share a tile.",
                     "The title would need %u tiles more than the %u that it can have. Squares "
                     "of 8×8 pixels that are alike share a tile.",
                     n_lacking),
            n_lacking, count_spare(tiles));
    return FALSE;
}

/* Rounding */

/** Pixels that a tile has, or would have to be given. */
typedef struct {
    PlPlanes planes;
    guint n_cells;    /* that are drawn so */
    gboolean is_kept; /* the game has it anyway, or others have become it */
} Shape;

static Shape *get_shape(GArray *shapes, const PlPlanes *planes, gboolean is_kept)
{
    for (guint i = 0; i < shapes->len; i++) {
        if (pl_planes_equal(&g_array_index(shapes, Shape, i).planes, planes))
            return &g_array_index(shapes, Shape, i);
    }
    g_array_append_vals(shapes, &(Shape){ *planes, 0, is_kept }, 1);
    return &g_array_index(shapes, Shape, shapes->len - 1);
}

/* Returns: how many tiles @draft lacks, whose @shapes are then listed */
static int list_shapes(GArray *shapes, const PlTitleDraft *draft, PlTitleTiles tiles)
{
    keep_undrawn(&tiles, draft);
    for (guint tile = 0; tile < PL_TITLE_N_TILES; tile++) {
        if (tiles.is_picture[tile] && !tiles.is_spare[tile])
            get_shape(shapes, &tiles.planes[tile], TRUE);
    }

    guint n_free = shapes->len;
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        if (draft->is_drawn[cell] && draft->title.is_written[cell])
            get_shape(shapes, &draft->planes[cell], FALSE)->n_cells++;
    }
    return (int)(shapes->len - n_free) - (int)count_spare(&tiles);
}

static guint count_differences(const PlPlanes *a, const PlPlanes *b)
{
    guint count = 0;

    for (guint y = 0; y < PL_TILE_SIZE; y++)
        count += __builtin_popcount((a->bytes[y] ^ b->bytes[y]) |
                                    (a->bytes[PL_TILE_SIZE + y] ^ b->bytes[PL_TILE_SIZE + y]));
    return count;
}

typedef struct {
    guint from, to; /* shapes */
    guint n_pixels; /* that it changes on the screen */
} Rounding;

static Rounding find_least_rounding(const GArray *shapes)
{
    const Shape *all = (const Shape *)(const void *)shapes->data;
    Rounding best = { .n_pixels = G_MAXUINT };

    for (guint from = 0; from < shapes->len; from++) {
        for (guint to = 0; to < shapes->len && !all[from].is_kept; to++) {
            guint count = count_differences(&all[from].planes, &all[to].planes);

            if (to != from && count <= PL_TITLE_MOST_ROUNDED &&
                count * all[from].n_cells < best.n_pixels)
                best = (Rounding){ from, to, count * all[from].n_cells };
        }
    }
    return best;
}

static void apply_rounding(PlTitleDraft *draft, GArray *shapes, Rounding rounding)
{
    Shape *to = &g_array_index(shapes, Shape, rounding.to);

    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        if (pl_planes_equal(&draft->planes[cell],
                            &g_array_index(shapes, Shape, rounding.from).planes))
            draft->planes[cell] = to->planes;
    }
    to->is_kept = TRUE;
    g_array_remove_index(shapes, rounding.from);
}

guint pl_title_draft_round(PlTitleDraft *draft, const PlTitleTiles *tiles)
{
    g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(Shape));
    g_autofree PlTitleDraft *rounded = g_memdup2(draft, sizeof *draft);
    int n_lacking = list_shapes(shapes, draft, *tiles);
    guint n_pixels = 0;

    if (n_lacking > (int)count_spare(tiles))
        return 0;
    for (; n_lacking > 0; n_lacking--) {
        Rounding rounding = find_least_rounding(shapes);

        if (rounding.n_pixels == G_MAXUINT)
            return 0;
        apply_rounding(rounded, shapes, rounding);
        n_pixels += rounding.n_pixels;
    }
    *draft = *rounded;
    return n_pixels;
}
