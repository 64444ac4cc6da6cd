#include "edit/look/pl-sketch.h"

#include <glib/gi18n.h>

#include "game/art/pl-bounces.h"
#include "game/art/pl-tiles.h"
#include "nes/pl-nes-picture.h"

#define LAST_PIXEL (PL_TILE_SIZE - 1)
#define WHOLE_ROW 0xFF

/* Reading */

static void read_colours(PlSketchPiece *piece, const PlArt *art, gboolean is_background)
{
    guint palette = piece->place.attributes & PL_SPRITE_PALETTE_MASK;
    const PlColours *colours =
        piece->place.attributes & PL_SPRITE_BOSS_COLOURS ? &art->boss_colours : &art->colours;
    const guint8 *own = is_background ? colours->background[palette] : colours->sprites[palette];

    piece->first_slot = is_background ? PL_BACKGROUND_SLOT(palette, 0) : PL_SPRITE_SLOT(palette, 0);
    for (guint i = 0; i < PL_PALETTE_COLOURS; i++)
        piece->inks.colours[i] = pl_nes_palette[own[i] % PL_NES_N_COLOURS];
}

static const char *find_lock(const PlLayout *layout, PlTileView view, guint tile,
                             const PlTileGuard *guards)
{
    if (pl_tile_view_locate(view, layout, tile) < 0)
        return _("It cannot be drawn on, since this ROM does not keep it as it is shown.");
    if (tile < PL_N_TILES && pl_tile_guard_is_lock(guards[tile]))
        return pl_tile_guard_explain(guards[tile]);
    return NULL;
}

static gboolean fits(const PlSketch *sketch, const PlSprite *sprite)
{
    PlBox corners = { 0, 0, sketch->width - LAST_PIXEL, sketch->height - LAST_PIXEL };

    return pl_box_contains(&corners, sprite->x, sprite->y);
}

void pl_sketch_read(PlSketch *sketch, const PlGame *game, const PlArt *art, const PlFigure *figure,
                    gboolean is_background, const PlTileGuard *guards)
{
    const PlLayout *layout = pl_game_get_layout(game);

    sketch->n_pieces = 0;
    for (guint i = 0; i < figure->n_sprites; i++) {
        const PlSprite *sprite = &figure->sprites[i];

        if (!fits(sketch, sprite))
            continue;

        PlSketchPiece *piece = &sketch->pieces[sketch->n_pieces++];
        *piece = (PlSketchPiece){ *sprite,
                                  .lock = find_lock(layout, sketch->view, sprite->tile, guards) };
        while (sketch->pieces[piece->keeper].place.tile != sprite->tile)
            piece->keeper++;
        memcpy(piece->planes, pl_tile_view_get_planes(sketch->view, layout, sprite->tile),
               PL_TILE_BYTES);
        read_colours(piece, art, is_background);
    }
}

/* Pixels */

static gboolean covers(const PlSketchPiece *piece, int x, int y)
{
    return pl_box_contains(&(PlBox){ piece->place.x, piece->place.y, PL_TILE_SIZE, PL_TILE_SIZE },
                           x, y);
}

/* Each takes a distance within a piece to that within its tile, and back. */

static int flip_x(const PlSketchPiece *piece, int x)
{
    return piece->place.attributes & PL_SPRITE_FLIP_X ? LAST_PIXEL - x : x;
}

static int flip_y(const PlSketchPiece *piece, int y)
{
    return piece->place.attributes & PL_SPRITE_FLIP_Y ? LAST_PIXEL - y : y;
}

static guint8 read_pixel(const PlSketch *sketch, const PlSketchPiece *piece, int x, int y)
{
    return pl_planes_get_shade(sketch->pieces[piece->keeper].planes,
                               flip_x(piece, x - piece->place.x),
                               flip_y(piece, y - piece->place.y));
}

const PlSketchPiece *pl_sketch_find_piece(const PlSketch *sketch, int x, int y)
{
    const PlSketchPiece *found = NULL;

    for (const PlSketchPiece *piece = sketch->pieces; piece < sketch->pieces + sketch->n_pieces;
         piece++) {
        if (!covers(piece, x, y))
            continue;
        if (read_pixel(sketch, piece, x, y) != 0)
            return piece;
        if (found == NULL || (found->lock != NULL && piece->lock == NULL))
            found = piece;
    }
    return found;
}

const char *pl_sketch_explain_lock(const PlSketch *sketch, int x, int y)
{
    const PlSketchPiece *piece = pl_sketch_find_piece(sketch, x, y);

    return piece != NULL ? piece->lock
                         : _("This frame has no tile here, or only the blank one that pads it.");
}

gboolean pl_sketch_has_gaps(const PlSketch *sketch)
{
    for (int i = 0; i < sketch->width * sketch->height; i++) {
        if (pl_sketch_find_piece(sketch, i % sketch->width, i / sketch->width) == NULL)
            return TRUE;
    }
    return FALSE;
}

const PlInks *pl_sketch_get_inks(const PlSketch *sketch, int x, int y)
{
    const PlSketchPiece *piece = pl_sketch_find_piece(sketch, x, y);

    return piece != NULL ? &piece->inks : &sketch->pieces[0].inks;
}

guint8 pl_sketch_get_colour(const PlSketch *sketch, int x, int y)
{
    const PlSketchPiece *piece = pl_sketch_find_piece(sketch, x, y);

    return piece != NULL ? read_pixel(sketch, piece, x, y) : 0;
}

guint pl_sketch_list_copies(const PlSketch *sketch, int x, int y,
                            PlBox copies[PL_SKETCH_MAX_PIECES])
{
    const PlSketchPiece *piece = pl_sketch_find_piece(sketch, x, y);
    guint count = 0;

    for (guint i = 0; piece != NULL && i < sketch->n_pieces; i++) {
        const PlSketchPiece *other = &sketch->pieces[i];

        if (other != piece && other->keeper == piece->keeper)
            copies[count++] =
                (PlBox){ other->place.x + flip_x(other, flip_x(piece, x - piece->place.x)),
                         other->place.y + flip_y(other, flip_y(piece, y - piece->place.y)), 1, 1 };
    }
    return count;
}

gboolean pl_sketch_draws_on(const PlSketch *sketch, guint tile)
{
    for (guint i = 0; i < sketch->n_pieces; i++) {
        if (sketch->pieces[i].place.tile == tile)
            return sketch->pieces[i].lock == NULL;
    }
    return FALSE;
}

PlImage *pl_sketch_render(const PlSketch *sketch, PlBox box)
{
    PlImage *image = pl_image_new(box.width, box.height);

    for (guint i = sketch->n_pieces; i-- > 0;) {
        const PlSketchPiece *piece = &sketch->pieces[i];

        for (int y = piece->place.y; y < piece->place.y + PL_TILE_SIZE; y++) {
            for (int x = piece->place.x; x < piece->place.x + PL_TILE_SIZE; x++) {
                guint8 colour = read_pixel(sketch, piece, x, y);

                if (colour != 0 && pl_box_contains(&box, x, y))
                    pl_image_get_line(image, y - box.y)[x - box.x] = piece->inks.colours[colour];
            }
        }
    }
    cairo_surface_mark_dirty(image);
    return image;
}

void pl_sketch_copy(const PlSketch *sketch, PlBox box, PlClip *clip)
{
    pl_clip_init(clip, box, 0);
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++)
            clip->colours[y][x] = pl_sketch_get_colour(sketch, box.x + x, box.y + y);
    }
}

void pl_sketch_find_region(const PlSketch *sketch, int x, int y, guint8 colour, PlClip *clip)
{
    pl_sketch_copy(sketch, pl_sketch_get_box(sketch), clip);
    for (int row = 0; row < sketch->height; row++) {
        for (int column = 0; column < sketch->width; column++) {
            if (pl_sketch_explain_lock(sketch, column, row) != NULL)
                clip->colours[row][column] = PL_CLIP_HOLE;
        }
    }
    pl_clip_keep_region(clip, x, y, colour);
}

/* Drawing */

static guint8 read_clip(const PlClip *clip, int x, int y)
{
    return pl_box_contains(&clip->box, x, y) ? clip->colours[y - clip->box.y][x - clip->box.x]
                                             : PL_CLIP_HOLE;
}

/* Where pieces overlap, a colour goes to the one that showed before, and erasing to all. */
static void lay_on_piece(PlSketch *sketch, const PlSketch *before, const PlSketchPiece *piece,
                         const PlClip *clip)
{
    for (int down = 0; down < PL_TILE_SIZE; down++) {
        for (int across = 0; across < PL_TILE_SIZE; across++) {
            int x = piece->place.x + across, y = piece->place.y + down;
            guint8 colour = read_clip(clip, x, y);

            if (colour == 0 ||
                (colour != PL_CLIP_HOLE && pl_sketch_find_piece(before, x, y) == piece))
                pl_planes_set_shade(sketch->pieces[piece->keeper].planes, flip_x(piece, across),
                                    flip_y(piece, down), colour);
        }
    }
}

static int compare_from_the_end(gconstpointer a, gconstpointer b)
{
    const PlSprite *first = &(*(const PlSketchPiece *const *)a)->place;
    const PlSprite *second = &(*(const PlSketchPiece *const *)b)->place;

    return first->y != second->y ? second->y - first->y : second->x - first->x;
}

static const char *explain_difference(const PlSketch *sketch, const PlClip *clip)
{
    const char *why = NULL;

    for (int y = 0; y < sketch->height; y++) {
        for (int x = 0; x < sketch->width; x++) {
            guint8 colour = read_clip(clip, x, y);

            if (colour == PL_CLIP_HOLE || colour == pl_sketch_get_colour(sketch, x, y))
                continue;
            if (pl_sketch_explain_lock(sketch, x, y) != NULL)
                return pl_sketch_explain_lock(sketch, x, y);
            why = _("One tile shows in several places here, which cannot differ. The upper or left "
                    "one decided.");
        }
    }
    return why;
}

const char *pl_sketch_lay(PlSketch *sketch, const PlClip *clip)
{
    PlSketch before = *sketch;
    g_autoptr(GPtrArray) order = g_ptr_array_new();

    for (guint i = 0; i < before.n_pieces; i++) {
        if (before.pieces[i].lock == NULL)
            g_ptr_array_add(order, &before.pieces[i]);
    }
    g_ptr_array_sort(order, compare_from_the_end);
    for (guint i = 0; i < order->len; i++)
        lay_on_piece(sketch, &before, order->pdata[i], clip);
    return explain_difference(sketch, clip);
}

/* Writing */

/* Writes the pixels of row @y that are in @mask. Returns: whether that was allowed */
static gboolean write_pixels(PlGame *game, PlTileView view, const PlTileChange *wish, guint y,
                             guint8 mask)
{
    PlTileChange change = { wish->tile };

    memcpy(change.planes, pl_tile_view_get_planes(view, pl_game_get_layout(game), wish->tile),
           PL_TILE_BYTES);
    for (guint i = y; i < PL_TILE_BYTES; i += PL_TILE_SIZE)
        change.planes[i] = (change.planes[i] & ~mask) | (wish->planes[i] & mask);
    return pl_game_set_tiles(game, view, &change, 1, NULL);
}

static void write_what_is_allowed(PlGame *game, PlTileView view, const PlTileChange *wish)
{
    if (pl_game_set_tiles(game, view, wish, 1, NULL))
        return;
    for (guint y = 0; y < PL_TILE_SIZE; y++) {
        if (write_pixels(game, view, wish, y, WHOLE_ROW))
            continue;
        for (guint x = 0; x < PL_TILE_SIZE; x++)
            write_pixels(game, view, wish, y, 1U << x);
    }
}

gboolean pl_sketch_write(const PlSketch *sketch, PlGame *game, GError **error)
{
    g_autoptr(PlGame) before = pl_game_copy(game);
    PlTileChange changes[PL_SKETCH_MAX_PIECES];
    guint n_changes = 0;

    for (guint i = 0; i < sketch->n_pieces; i++) {
        if (sketch->pieces[i].keeper != i)
            continue;
        changes[n_changes].tile = sketch->pieces[i].place.tile;
        memcpy(changes[n_changes++].planes, sketch->pieces[i].planes, PL_TILE_BYTES);
    }

    gboolean is_whole = pl_game_set_tiles(game, sketch->view, changes, n_changes, error);
    for (guint i = 0; i < n_changes && !is_whole; i++)
        write_what_is_allowed(game, sketch->view, &changes[i]);
    pl_game_follow_bounces(game, before);
    return is_whole;
}
