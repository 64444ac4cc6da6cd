#include "game/art/pl-tiles.h"

#include <glib/gi18n.h>

#include "game/art/pl-tile-guards.h"
#include "game/art/pl-tile-users.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/model/pl-areas.h"
#include "game/screens/pl-title-screen.h"

/* Changes */

/* Takes @file, which is that of @game with other tiles. With @notes, what a guard forbids is left
 * out; without, it fails the whole. */
static gboolean commit(PlGame *game, guint8 *file, GString *notes, GError **error)
{
    PlTileGuard guard =
        pl_tile_guards_enforce(pl_game_get_layout(game), pl_game_get_rom_data(game), file, notes);

    if (guard != PL_TILE_GUARD_NONE && notes == NULL) {
        /* Translators: %s is a sentence or two. */
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("The tile cannot be changed like that. %s"), pl_tile_guard_explain(guard));
        g_free(file);
        return FALSE;
    }
    pl_game_take_rom_data(game, file);
    return TRUE;
}

/* Two tiles can be the same bytes of the file, so one that is unchanged must not be written. */
static gboolean put_tile(guint8 *file, const PlLayout *layout, PlTileView view, guint tile,
                         const guint8 *planes, GError **error)
{
    gboolean exists = tile < sizeof layout->tile_sets->bytes / PL_TILE_BYTES;
    gssize offset = exists ? pl_tile_view_locate(view, layout, tile) : -1;

    if (exists && memcmp(planes, pl_tile_view_get_planes(view, layout, tile), PL_TILE_BYTES) == 0)
        return TRUE;
    if (offset < 0) {
        g_autofree char *name = pl_tile_describe(tile);

        /* Translators: %s is such as "Sprite tile $FC". */
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                    _("%s cannot be changed, since this ROM does not keep it as it is shown."),
                    name);
        return FALSE;
    }
    memcpy(file + offset, planes, PL_TILE_BYTES);
    return TRUE;
}

gboolean pl_game_set_tiles(PlGame *game, PlTileView view, const PlTileChange *changes,
                           guint n_changes, GError **error)
{
    g_autofree guint8 *file = pl_game_copy_rom_data(game);

    for (guint i = 0; i < n_changes; i++) {
        if (!put_tile(file, pl_game_get_layout(game), view, changes[i].tile, changes[i].planes,
                      error))
            return FALSE;
    }
    return commit(game, g_steal_pointer(&file), NULL, error);
}

static const PlTileSet *get_usual(const PlGame *game)
{
    return pl_tile_view_get_set(PL_USUAL_TILES, pl_game_get_layout(game));
}

/* Sheets */

static void add_run(GArray *runs, guint start, guint end)
{
    if (start < end)
        g_array_append_vals(runs, &(PlExtent){ start, end }, 1);
}

/* They are the files that its disk had. All its other tiles are copies, or guests. */
static GArray *list_runs_of_converted_disk(const PlLayout *layout)
{
    const PlLayout *last = layout->ending != NULL ? layout->ending : layout;
    const PlMemoryMap *map = &last->tile_sets[PL_AREA_OVERWORLD].map;
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(PlExtent));

    for (guint i = 0; i < map->count; i++)
        add_run(runs, map->segments[i].offset, map->segments[i].offset + map->segments[i].size);
    return runs;
}

GArray *pl_game_list_tile_runs(const PlGame *game)
{
    if (pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_DIRECTORY))
        return list_runs_of_converted_disk(pl_game_get_layout(game));

    GArray *runs = g_array_new(FALSE, FALSE, sizeof(PlExtent));
    PlExtent sets = pl_layout_locate_sets(pl_game_get_layout(game));

    for (guint i = 0; i < pl_rom_get_n_sections(pl_game_get_rom(game)); i++) {
        const PlRomSection *section = pl_rom_get_section(pl_game_get_rom(game), i);
        PlExtent whole = { section->offset, section->offset + section->size };

        if (section->kind != PL_ROM_SECTION_CHR)
            continue;
        add_run(runs, whole.start, MIN(whole.end, sets.start));
        add_run(runs, MAX(whole.start, sets.end), whole.end);
    }
    return runs;
}

/* Returns: (transfer full): the offset in the ROM's file, as a gsize, of each tile that is not one
 * of the usual ones */
static GArray *list_other_tiles(const PlGame *game)
{
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(gsize));
    g_autoptr(GArray) runs = pl_game_list_tile_runs(game);
    g_autofree guint8 *is_usual = g_malloc0(pl_game_get_rom_size(game));

    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        gssize offset = pl_tile_set_locate(get_usual(game), tile);

        if (offset >= 0)
            is_usual[offset] = TRUE;
    }
    for (guint i = 0; i < runs->len; i++) {
        PlExtent run = g_array_index(runs, PlExtent, i);

        for (gsize offset = run.start; offset + PL_TILE_BYTES <= run.end; offset += PL_TILE_BYTES) {
            if (!is_usual[offset])
                g_array_append_val(offsets, offset);
        }
    }
    return offsets;
}

guint pl_game_count_sheets(const PlGame *game)
{
    g_autoptr(GArray) others = list_other_tiles(game);

    return 1 + (others->len + PL_N_TILES - 1) / PL_N_TILES;
}

static void read_usual(const PlGame *game, PlSheetTiles *sheet)
{
    PlExtent title = pl_title_screen_get_chr(pl_game_get_layout(game));

    sheet->n_tiles = PL_N_TILES;
    memcpy(sheet->planes, get_usual(game)->bytes, sizeof sheet->planes);
    for (guint tile = 0; tile < PL_N_TILES; tile++)
        sheet->is_absent[tile] = tile * PL_TILE_BYTES - title.start < title.end - title.start;
}

static void read_set(const PlGame *game, guint set, PlSheetTiles *sheet)
{
    const guint8 *tiles = pl_layout_get_set(pl_game_get_layout(game), set);

    if (tiles == NULL)
        return;
    sheet->n_tiles = PL_N_TILES;
    memcpy(sheet->planes, tiles, sizeof sheet->planes);
}

void pl_game_read_sheet(const PlGame *game, guint number, PlSheetTiles *sheet)
{
    *sheet = (PlSheetTiles){ 0 };
    if (number == 0) {
        read_usual(game, sheet);
        return;
    }
    if (number >= PL_FIRST_SET_SHEET) {
        read_set(game, number - PL_FIRST_SET_SHEET, sheet);
        return;
    }

    g_autoptr(GArray) others = list_other_tiles(game);
    for (gsize i = (number - 1UL) * PL_N_TILES; i < others->len && sheet->n_tiles < PL_N_TILES; i++)
        memcpy(sheet->planes[sheet->n_tiles++],
               pl_game_get_rom_data(game) + g_array_index(others, gsize, i), PL_TILE_BYTES);
}

static gboolean put_set(guint8 *file, const PlGame *game, guint set, const PlSheetTiles *sheet,
                        GError **error)
{
    PlTileView view = PL_USUAL_TILES;

    view.set = set;
    for (guint tile = 0; tile < sheet->n_tiles; tile++) {
        if (!sheet->is_absent[tile] &&
            !put_tile(file, pl_game_get_layout(game), view, tile, sheet->planes[tile], error))
            return FALSE;
    }
    return TRUE;
}

static void put_others(guint8 *file, const PlGame *game, guint number, const PlSheetTiles *sheet)
{
    g_autoptr(GArray) others = list_other_tiles(game);
    gsize first = (number - 1UL) * PL_N_TILES;

    for (guint i = 0; i < sheet->n_tiles && first + i < others->len; i++) {
        if (!sheet->is_absent[i])
            memcpy(file + g_array_index(others, gsize, first + i), sheet->planes[i], PL_TILE_BYTES);
    }
}

gboolean pl_game_write_sheet(PlGame *game, guint number, const PlSheetTiles *sheet, GString *notes,
                             GError **error)
{
    g_autofree guint8 *file = pl_game_copy_rom_data(game);
    g_autoptr(GString) unheard = g_string_new(NULL);

    if (number > 0 && number < PL_FIRST_SET_SHEET)
        put_others(file, game, number, sheet);
    else if (!put_set(file, game, number % PL_FIRST_SET_SHEET, sheet, error))
        return FALSE;
    return commit(game, g_steal_pointer(&file), notes != NULL ? notes : unheard, error);
}

/* From another game */

gboolean pl_game_title_tiles_differ(const PlGame *game, const PlGame *other)
{
    g_autoptr(PlTileUsers) users = pl_tile_users_new(pl_game_get_layout(game));

    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        if (users->uses[tile] == PL_TILE_TITLE_ONLY &&
            memcmp(pl_tile_set_get_planes(get_usual(game), tile),
                   pl_tile_set_get_planes(get_usual(other), tile), PL_TILE_BYTES) != 0)
            return TRUE;
    }
    return FALSE;
}

/* Returns: whether both titles have the same tile in each cell */
static gboolean titles_match(const PlGame *game, const PlGame *other)
{
    PlNametable ours, theirs;

    pl_title_screen_read(pl_game_get_layout(game), &ours);
    pl_title_screen_read(pl_game_get_layout(other), &theirs);
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        if (ours.is_written[cell] != theirs.is_written[cell] ||
            (ours.is_written[cell] && ours.bytes[cell] != theirs.bytes[cell]))
            return FALSE;
    }
    return TRUE;
}

/* The pieces of another title would make nonsense of this one. */
static void spare_title(const PlGame *game, PlSheetTiles *sheet, GString *notes)
{
    g_autoptr(PlTileUsers) users = pl_tile_users_new(pl_game_get_layout(game));

    for (guint tile = 0; tile < PL_N_TILES; tile++)
        sheet->is_absent[tile] |= users->uses[tile] == PL_TILE_TITLE_ONLY;
    g_string_append_printf(notes, "%s\n",
                           _("The tiles that only the title screen shows were kept, since the "
                             "other ROM has another title."));
}

gboolean pl_game_take_tiles(PlGame *game, const PlGame *other, GString *notes, GError **error)
{
    g_autoptr(GArray) ours = list_other_tiles(game);
    g_autoptr(GArray) theirs = list_other_tiles(other);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autofree guint8 *file = pl_game_copy_rom_data(game);
    g_autofree PlSheetTiles *sheet = g_new(PlSheetTiles, 1);

    pl_game_read_sheet(other, 0, sheet);
    if (pl_planes_are_blank(sheet->planes[0]) &&
        memcmp(sheet->planes[0], sheet->planes[1], sizeof sheet->planes - PL_TILE_BYTES) == 0) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                            _("No tiles were found in that ROM."));
        return FALSE;
    }
    if (!titles_match(game, other) && pl_game_title_tiles_differ(game, other))
        spare_title(game, sheet, lines);
    if (!put_set(file, game, 0, sheet, error))
        return FALSE;
    for (guint i = 0; ours->len == theirs->len && i < ours->len; i++)
        memcpy(file + g_array_index(ours, gsize, i),
               pl_game_get_rom_data(other) + g_array_index(theirs, gsize, i), PL_TILE_BYTES);
    if (ours->len != theirs->len)
        g_string_append_printf(lines, "%s\n",
                               _("Only the first level’s 512 tiles were taken, since the two ROMs "
                                 "do not have as many others."));
    commit(game, g_steal_pointer(&file), lines, NULL);
    if (notes != NULL)
        g_string_append(notes, lines->str);
    return TRUE;
}

/* The sets that Expand adds */

static gboolean replace_set(PlGame *game, guint set, const guint8 *tiles)
{
    PlRomWriter writer = { pl_game_get_layout(game), pl_game_copy_rom_data(game) };
    gboolean has_room = pl_rom_writer_put_set(&writer, set, tiles);

    pl_game_take_rom_data(game, writer.bytes);
    return has_room;
}

gboolean pl_game_copy_tile_set(PlGame *game, guint set, guint model)
{
    g_autofree PlSheetTiles *sheet = g_new(PlSheetTiles, 1);

    pl_game_read_sheet(
        game, pl_layout_has_set(pl_game_get_layout(game), model) ? PL_SHEET_OF_SET(model) : 0,
        sheet);
    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        if (sheet->is_absent[tile])
            memset(sheet->planes[tile], 0, PL_TILE_BYTES);
    }
    return replace_set(game, set, (const guint8 *)sheet->planes);
}

void pl_game_remove_tile_set(PlGame *game, guint set)
{
    g_return_if_fail(set > 0);

    replace_set(game, set, NULL);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        if (area->header.setup.tile_set == set)
            pl_game_edit_area(game, area->id)->header.setup.tile_set = 0;
    }
}
