#include "edit/look/pl-title-file.h"

#include <glib/gi18n.h>

#include "game/screens/pl-font.h"
#include "play/pl-steering.h"
#include "render/pl-png.h"
#include "render/pl-title-tracing.h"

#define COLUMNS PL_NAMETABLE_COLUMNS
#define PLAYER_PALETTE 0

/* The player is drawn a frame after the title runs, and shown a frame after that. */
#define SETTLING_FRAMES 3

/* A sky covers more than one in so many pixels. */
#define SKY_SHARE 4

static void add_note(GString *notes, const char *note)
{
    g_string_append_printf(notes, "%s\n", note);
}

static gboolean refuse(const PlGame *game, GError **error)
{
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                        pl_title_screen_explain(pl_game_get_layout(game)));
    return FALSE;
}

static gboolean check_found(const PlGame *game, GError **error)
{
    return pl_title_screen_read(pl_game_get_layout(game), &(PlNametable){ 0 }) ||
           refuse(game, error);
}

static gboolean check_editable(const PlGame *game, GError **error)
{
    return pl_title_screen_explain(pl_game_get_layout(game)) == NULL || refuse(game, error);
}

/* Exporting */

GBytes *pl_title_export_png(const PlGame *game, GError **error)
{
    if (!check_found(game, error))
        return NULL;

    g_autoptr(PlTitlePicture) picture = pl_title_picture_new(game);
    g_autoptr(PlImage) image = pl_title_picture_render(picture);
    return pl_png_from_image(image, 1);
}

GBytes *pl_title_export_nam(const PlGame *game, GError **error)
{
    if (!check_found(game, error))
        return NULL;

    g_autoptr(PlTitlePicture) picture = pl_title_picture_new(game);
    return g_bytes_new(picture->shown.bytes, PL_NAMETABLE_SIZE);
}

/* Writing */

/* A gap that is shorter than a packet's header takes fewer bytes with the level's own tiles. */
static void close_gaps(const PlTitlePicture *now, PlNametable *title)
{
    guint gap = PL_PACKET_HEADER_SIZE;

    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        if (!title->is_written[cell]) {
            gap++;
            continue;
        }
        for (; gap > 0 && gap < PL_PACKET_HEADER_SIZE; gap--) {
            title->bytes[cell - gap] = now->level.bytes[cell - gap];
            title->is_written[cell - gap] = TRUE;
        }
        gap = 0;
    }
}

static gboolean write_title(PlGame *game, const PlTitlePicture *now, PlNametable *title,
                            GError **error)
{
    if (pl_title_screen_write(game, title, NULL))
        return TRUE;
    close_gaps(now, title);
    return pl_title_screen_write(game, title, error);
}

static gboolean write_draft(PlGame *game, const PlTitlePicture *now, const PlTitleTiles *tiles,
                            const PlTitleDraft *draft, GError **error)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);
    PlNametable title;

    if (!pl_title_draft_place(draft, tiles, edited, &title, error) ||
        !write_title(edited, now, &title, error))
        return FALSE;
    pl_game_swap(game, edited);
    return TRUE;
}

/* Adds a note for each kind of the game's own cells among those that @is_lost marks. */
static void note_lost(const PlTitlePicture *now, const guint8 *is_lost, GString *notes)
{
    guint noted = 0;

    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        PlTitleRole role = now->fixtures.roles[cell];

        if (!is_lost[cell] || !pl_title_role_is_fixed(role) || noted >> role & 1)
            continue;
        noted |= 1U << role;

        /* Translators: %s is a sentence that says why. */
        g_autofree char *note =
            g_strdup_printf(_("The tile in column %u of row %u was left out. %s"), cell % COLUMNS,
                            cell / COLUMNS, pl_title_role_explain(role));
        add_note(notes, note);
    }
}

/* Nametables */

static gboolean import_nam(PlGame *game, const PlTitlePicture *now, GBytes *contents,
                           GString *notes, GError **error)
{
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(contents, &size);
    guint8 differs[PL_NAMETABLE_SIZE] = { 0 };
    PlNametable title = now->title;

    if (size != (gsize)PL_NAMETABLE_TILES && size != PL_NAMETABLE_SIZE) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("This is neither a PNG picture nor a .nam file, which has %u or %u bytes."),
                    PL_NAMETABLE_TILES, PL_NAMETABLE_SIZE);
        return FALSE;
    }
    for (guint cell = 0; cell < size; cell++) {
        differs[cell] = bytes[cell] != now->shown.bytes[cell];
        if (!differs[cell])
            continue;
        title.bytes[cell] = bytes[cell];
        title.is_written[cell] = bytes[cell] != now->level.bytes[cell] ||
                                 now->fixtures.roles[cell] == PL_TITLE_ROLE_STAR;
    }
    if (!write_title(game, now, &title, error))
        return FALSE;
    note_lost(now, differs, notes);
    return TRUE;
}

/* Pictures */

/* Returns: (transfer full) (nullable): what the console shows as the title comes up */
static PlNesPicture *photograph(const PlGame *game)
{
    g_autoptr(PlRun) run = pl_run_new(game, NULL);

    if (run == NULL || !pl_run_until(run, pl_run_is_at_title))
        return NULL;

    PlNesPicture *photograph = g_new0(PlNesPicture, 1);
    for (guint i = 0; i < SETTLING_FRAMES; i++)
        pl_run_frame(run, photograph, NULL);
    return photograph;
}

/* Returns: (transfer full): each pixel, as a guint, where @seen has the player. Enemies are
 * on the right. */
static GArray *find_player(const PlTitlePicture *now, const PlNesPicture *seen)
{
    g_autoptr(PlImage) image = pl_title_picture_render(now);
    const guint8 *colours = now->art->colours.sprites[PLAYER_PALETTE];
    GArray *pixels = g_array_new(FALSE, FALSE, sizeof(guint));

    for (int y = PL_TITLE_TOP_ROW * PL_TILE_SIZE; y < PL_NES_HEIGHT; y++) {
        for (guint x = 0; x < PL_NES_WIDTH / 2; x++) {
            if (pl_nes_palette[seen->pixels[y][x]] != pl_image_get_line(image, y)[x] &&
                memchr(colours, seen->pixels[y][x], PL_PALETTE_COLOURS) != NULL)
                g_array_append_vals(pixels, &(guint){ y * PL_NES_WIDTH + x }, 1);
        }
    }
    return pixels;
}

/* A screenshot has the player in it, each of whose colours is then one of the picture's. */
static void leave_out_player(const PlTitlePicture *now, PlBitmap *pixels)
{
    g_autofree PlNesPicture *seen = photograph(now->game);
    g_autoptr(GArray) player = seen != NULL ? find_player(now, seen) : NULL;
    guint32 colours[PL_NES_N_COLOURS] = { 0 };
    gboolean is_plain = TRUE;

    for (guint i = 0; player != NULL && i < player->len; i++) {
        guint at = g_array_index(player, guint, i);
        guint32 *colour = &colours[seen->pixels[at / PL_NES_WIDTH][at % PL_NES_WIDTH]];

        if (*colour != 0 && *colour != pixels->pixels[at])
            return;
        *colour = pixels->pixels[at];
        is_plain &= *colour == pixels->pixels[g_array_index(player, guint, 0)];
    }
    for (guint i = 0; !is_plain && i < player->len; i++)
        pixels->pixels[g_array_index(player, guint, i)] = PL_PIXEL_UNCHANGED;
}

static gboolean has_colour(const PlTitlePicture *now, guint32 colour)
{
    for (guint i = 0; i < PL_N_PALETTES * PL_PALETTE_COLOURS; i++) {
        if (pl_title_picture_get_colour(now, i / PL_PALETTE_COLOURS, i % PL_PALETTE_COLOURS) ==
            colour)
            return TRUE;
    }
    return FALSE;
}

/* The corner above the status bar is sky in every game, whatever its colour. */
static void adopt_sky(const PlTitlePicture *now, PlBitmap *pixels, GString *notes)
{
    guint32 theirs = pixels->pixels[0], ours = pl_title_picture_get_colour(now, 0, 0);
    int n_pixels = pixels->width * pixels->height, n_sky = 0;

    for (int i = 0; i < n_pixels; i++)
        n_sky += pixels->pixels[i] == theirs;
    if (theirs == 0 || n_sky <= n_pixels / SKY_SHARE || has_colour(now, theirs))
        return;
    for (int i = 0; i < n_pixels; i++) {
        if (pixels->pixels[i] == theirs)
            pixels->pixels[i] = ours;
    }
    add_note(notes, _("The picture’s sky has another colour than the first level’s. The title "
                      "keeps the level’s sky."));
}

/* Rounds @draft if it lacks tiles, and tells of that. */
static void round_draft(PlTitleDraft *draft, const PlTitleTiles *tiles, int scale, GString *notes)
{
    g_autofree PlTitleDraft *exact = g_memdup2(draft, sizeof *draft);
    guint n_pixels = pl_title_draft_round(draft, tiles);
    int cell = 0;

    if (n_pixels == 0)
        return;
    while (pl_planes_equal(&draft->planes[cell], &exact->planes[cell]) || !draft->is_drawn[cell])
        cell++;
    g_string_append_printf(
        notes,
        ngettext("The picture needs more tiles than are spare, so squares of 8×8 pixels that are "
                 "nearly alike now share one. That has changed %u pixel, first in the square at x "
                 "%d, y %d.",
                 "The picture needs more tiles than are spare, so squares of 8×8 pixels that are "
                 "nearly alike now share one. That has changed %u pixels, first in the square at x "
                 "%d, y %d.",
                 n_pixels),
        n_pixels, cell % COLUMNS * PL_TILE_SIZE * scale, cell / COLUMNS * PL_TILE_SIZE * scale);
    g_string_append_c(notes, '\n');
}

/* Returns: the first pixel in which the picture has no say, but which @game shows otherwise than it
 * should; or -1 */
static int find_spill(const PlGame *game, const PlTitlePicture *now, const PlBitmap *pixels)
{
    g_autoptr(PlTitlePicture) outcome = pl_title_picture_new(game);
    g_autoptr(PlImage) after = pl_title_picture_render(outcome);
    g_autoptr(PlImage) before = pl_title_picture_render(now);
    g_autoptr(PlImage) level = pl_render_nametable(now->art, &now->level);

    for (int pixel = 0; pixel < PL_NES_WIDTH * PL_NES_HEIGHT; pixel++) {
        int x = pixel % PL_NES_WIDTH, y = pixel / PL_NES_WIDTH;
        gboolean is_fixed = pl_title_role_is_fixed(
            now->fixtures.roles[y / PL_TILE_SIZE * COLUMNS + x / PL_TILE_SIZE]);

        if ((is_fixed || pixels->pixels[pixel] == 0) &&
            pl_image_get_line(after, y)[x] != pl_image_get_line(is_fixed ? before : level, y)[x])
            return pixel;
    }
    return -1;
}

static void note_spill(int pixel, int scale, GString *notes)
{
    if (pixel < 0)
        return;
    g_string_append_printf(
        notes,
        _("Tiles and palettes cover whole squares, so the picture also changes the level, "
          "the cursor or the top score beside it. The first such pixel is at x %d, y %d."),
        pixel % PL_NES_WIDTH * scale, pixel / PL_NES_WIDTH * scale);
    g_string_append_c(notes, '\n');
}

static gboolean import_png(PlGame *game, const PlTitlePicture *now, GBytes *contents,
                           GString *notes, GError **error)
{
    g_autoptr(PlBitmap) pixels = pl_png_read(contents, PL_NES_WIDTH, PL_NES_HEIGHT, error);
    g_autofree PlTitleDraft *draft = g_new(PlTitleDraft, 1);
    guint8 is_lost[PL_NAMETABLE_TILES];
    PlTitleTiles tiles;

    if (pixels == NULL)
        return FALSE;
    adopt_sky(now, pixels, notes);
    leave_out_player(now, pixels);
    pl_title_tiles_find(&tiles, game);
    if (!pl_title_trace(now, &tiles, pixels, draft, is_lost, notes, error))
        return FALSE;
    round_draft(draft, &tiles, pixels->scale, notes);
    if (!write_draft(game, now, &tiles, draft, error))
        return FALSE;
    note_spill(find_spill(game, now, pixels), pixels->scale, notes);
    note_lost(now, is_lost, notes);
    return TRUE;
}

gboolean pl_title_import(PlGame *game, GBytes *contents, GString *notes, GError **error)
{
    if (!check_editable(game, error))
        return FALSE;

    g_autoptr(PlTitlePicture) now = pl_title_picture_new(game);
    return (pl_png_is_png(contents) ? import_png : import_nam)(game, now, contents, notes, error);
}

/* Other games */

/* With @keeps_font, letters and digits are our own in the place of theirs. */
static void copy_title(PlTitleDraft *draft, const PlTitlePicture *now, const PlTitleTiles *own,
                       const PlTitlePicture *other, gboolean keeps_font)
{
    const PlLayout *theirs = other->art->layout;
    PlTitleTiles tiles;

    pl_title_tiles_find(&tiles, other->game);
    *draft = (PlTitleDraft){ other->title };
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        guint8 tile = other->title.bytes[cell];
        gunichar character = keeps_font ? pl_font_find_character(theirs, tile) : 0;
        int ours = character != 0 ? pl_font_find_tile(now->art->layout, character) : -1;

        if (!other->title.is_written[cell] || pl_title_role_is_fixed(now->fixtures.roles[cell]))
            draft->title.is_written[cell] = FALSE;
        else if (ours >= 0)
            draft->title.bytes[cell] = ours;
        else if (!own->is_picture[tile] ||
                 !pl_planes_equal(&own->planes[tile], &tiles.planes[tile]))
            pl_title_draft_draw(draft, cell, tiles.planes[tile]);
    }
    /* Their tiles may count on the palettes of their level. */
    for (guint cell = PL_TITLE_TOP_ROW * COLUMNS; cell < PL_NAMETABLE_TILES; cell++) {
        if (draft->title.is_written[cell] &&
            !pl_planes_are_blank(tiles.planes[other->title.bytes[cell]].bytes))
            pl_title_picture_set_palette(now, &draft->title, cell,
                                         pl_title_picture_get_palette(other, &other->title, cell));
    }
}

gboolean pl_title_take(PlGame *game, const PlGame *other, GString *notes, GError **error)
{
    if (!check_editable(game, error) || !check_found(other, error))
        return FALSE;

    g_autoptr(PlTitlePicture) now = pl_title_picture_new(game);
    g_autoptr(PlTitlePicture) theirs = pl_title_picture_new(other);
    g_autofree PlTitleDraft *draft = g_new(PlTitleDraft, 1);
    PlTitleTiles tiles;

    pl_title_tiles_find(&tiles, game);
    copy_title(draft, now, &tiles, theirs, FALSE);
    if (!write_draft(game, now, &tiles, draft, NULL)) {
        copy_title(draft, now, &tiles, theirs, TRUE);
        if (!write_draft(game, now, &tiles, draft, error))
            return FALSE;
        add_note(notes, _("There are too few spare tiles for the other ROM’s letters, so the title "
                          "has this game’s."));
    }
    note_lost(now, theirs->title.is_written, notes);
    return TRUE;
}
