/* The tiles as a part of the game: all the CHR of a cartridge or disk, edited in place, but for the
 * title screen's data. With them goes the table that says which of an expanded ROM's sets exist. */
#include <glib/gi18n.h>

#include "game/art/pl-tile-guards.h"
#include "game/art/pl-tiles.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/parts/pl-merging.h"
#include "game/parts/pl-parts.h"
#include "level/model/pl-language.h"

static PlExtent locate_title(const PlGame *game)
{
    return pl_tile_guards_locate_title(pl_game_get_layout(game));
}

static void list_sets(const PlLayout *layout, PlByteSet *bytes)
{
    PlExtent sets = pl_layout_locate_sets(layout);

    for (guint set = 1; sets.end > 0 && set < PL_N_TILE_SETS; set++)
        pl_byte_set_add(bytes, pl_layout_locate_entry(layout, PL_SYMBOL_TILE_SETS, set), 1);
    pl_byte_set_add(bytes, sets.start, sets.end - sets.start);
}

static void list_bytes(const PlGame *game, PlByteSet *bytes)
{
    PlExtent title = locate_title(game);

    for (guint i = 0; i < pl_rom_get_n_sections(pl_game_get_rom(game)); i++) {
        const PlRomSection *section = pl_rom_get_section(pl_game_get_rom(game), i);
        gsize end = section->offset + section->size;
        gsize gap = CLAMP(title.start, section->offset, end), rest = CLAMP(title.end, gap, end);

        if (section->kind != PL_ROM_SECTION_CHR)
            continue;
        pl_byte_set_add(bytes, (gssize)section->offset, gap - section->offset);
        pl_byte_set_add(bytes, (gssize)rest, end - rest);
    }
    list_sets(pl_game_get_layout(game), bytes);
}

/* Returns: (transfer full): the runs of tiles, one after the other. The title's data is that of
 * @titled, a state of the same game, or else zeros. */
static GByteArray *get_tiles(const PlGame *game, const PlGame *titled)
{
    g_autoptr(GArray) runs = pl_game_list_tile_runs(game);
    GByteArray *tiles = g_byte_array_new();
    PlExtent title = locate_title(game);

    for (guint i = 0; i < runs->len; i++) {
        PlExtent run = g_array_index(runs, PlExtent, i);
        guint start = tiles->len;

        g_byte_array_append(tiles, pl_game_get_rom_data(game) + run.start, run.end - run.start);
        for (gsize at = MAX(title.start, run.start); at < MIN(title.end, run.end); at++)
            tiles->data[start + at - run.start] =
                titled != NULL ? pl_game_get_rom_data(titled)[at] : 0;
    }
    return tiles;
}

/* Returns: (transfer full): the file of @game with @tiles, which are as many as it has */
static guint8 *make_file(const PlGame *game, const guint8 *tiles)
{
    g_autoptr(GArray) runs = pl_game_list_tile_runs(game);
    guint8 *file = pl_game_copy_rom_data(game);

    for (guint i = 0; i < runs->len; i++) {
        PlExtent run = g_array_index(runs, PlExtent, i);

        memcpy(file + run.start, tiles, run.end - run.start);
        tiles += run.end - run.start;
    }
    return file;
}

/* Returns: (nullable) */
static const guint8 *get_set(const PlGame *game, guint set)
{
    return pl_layout_get_set(pl_game_get_layout(game), set);
}

static gboolean sets_equal(const guint8 *a, const guint8 *b)
{
    return a == NULL || b == NULL ? a == b : memcmp(a, b, PL_TILES_SIZE) == 0;
}

static gboolean equal(const PlGame *a, const PlGame *b)
{
    g_autoptr(GBytes) first = g_byte_array_free_to_bytes(get_tiles(a, NULL));
    g_autoptr(GBytes) second = g_byte_array_free_to_bytes(get_tiles(b, NULL));

    for (guint set = 1; set < PL_N_TILE_SETS; set++) {
        if (!sets_equal(get_set(a, set), get_set(b, set)))
            return FALSE;
    }
    return g_bytes_equal(first, second);
}

/* Merging */

/* Each side may have changed one of the two tiles of the split, safely but for the other's change.
 * Then both tiles in @file come from one side. Returns: whether there was no such conflict */
static gboolean merge_split(const PlMerge *merge, const guint8 *our_tiles,
                            const guint8 *their_tiles, guint8 *file)
{
    const PlLayout *layout = pl_game_get_layout(merge->result);
    g_autofree guint8 *ours = make_file(merge->result, our_tiles);
    g_autofree guint8 *theirs = make_file(merge->result, their_tiles);
    guint rating = pl_split_rate(layout, file);

    if (rating <= pl_split_rate(layout, ours) || rating <= pl_split_rate(layout, theirs))
        return TRUE;
    pl_split_copy_tiles(layout, merge->choice == PL_MERGE_TAKE_THEIRS ? theirs : ours, file);
    return FALSE;
}

/* Returns: whether no tile was changed by both. @result is theirs at first. */
static gboolean merge_each_tile(const PlMerge *merge, const guint8 *ours, const guint8 *base,
                                guint8 *result, guint size)
{
    gboolean agree = TRUE;

    for (guint at = 0; at < size; at += PL_TILE_BYTES)
        agree &=
            pl_merge_value(merge, ours + at, base + at, result + at, MIN(PL_TILE_BYTES, size - at));
    return agree;
}

/* Returns: (nullable): the tiles that @set is to have, which may be in @blend */
static const guint8 *merge_set(const PlMerge *merge, guint set, guint8 *blend, gboolean *agree)
{
    const PlLayout *layout = pl_game_get_layout(merge->result);
    const guint8 *ours = get_set(merge->ours, set), *theirs = get_set(merge->theirs, set);
    const guint8 *base = get_set(merge->base, set);
    const guint8 *chosen = merge->choice == PL_MERGE_TAKE_THEIRS ? theirs : ours;

    if (sets_equal(ours, base) || sets_equal(ours, theirs))
        return theirs;
    if (sets_equal(theirs, base))
        return ours;
    if (ours == NULL || theirs == NULL || base == NULL) {
        *agree = FALSE;
        return chosen;
    }
    memcpy(blend, theirs, PL_TILES_SIZE);
    *agree &= merge_each_tile(merge, ours, base, blend, PL_TILES_SIZE);

    guint rating = pl_split_rate_set(layout, blend);
    if (rating > pl_split_rate_set(layout, ours) && rating > pl_split_rate_set(layout, theirs)) {
        pl_split_copy_set_tiles(layout, chosen, blend);
        *agree = FALSE;
    }
    return blend;
}

static gboolean merge_tiles(PlMerge *merge)
{
    g_autoptr(GByteArray) ours = get_tiles(merge->ours, NULL);
    g_autoptr(GByteArray) base = get_tiles(merge->base, NULL);
    g_autoptr(GByteArray) theirs = get_tiles(merge->theirs, NULL);
    g_autoptr(GByteArray) result = get_tiles(merge->theirs, NULL);
    g_autofree guint8 *blend = g_malloc(PL_TILES_SIZE);
    PlExtent title = locate_title(merge->result);

    if (ours->len != base->len || theirs->len != base->len)
        return FALSE;

    gboolean agree = merge_each_tile(merge, ours->data, base->data, result->data, base->len);
    g_autofree guint8 *file = make_file(merge->result, result->data);
    PlRomWriter writer = { pl_game_get_layout(merge->result), file };

    agree &= merge_split(merge, ours->data, theirs->data, file);
    memcpy(file + title.start, pl_game_get_rom_data(merge->result) + title.start,
           title.end - title.start);
    for (guint set = 1; set < PL_N_TILE_SETS; set++) {
        if (!pl_rom_writer_put_set(&writer, set, merge_set(merge, set, blend, &agree)))
            return FALSE;
    }
    if (!agree)
        pl_phrase_add_item(merge->conflicts, _("the tiles"));
    pl_game_take_rom_data(merge->result, g_steal_pointer(&file));
    return TRUE;
}

/* Recovery */

#define SET_RECORD_SIZE (1 + PL_TILES_SIZE)

/* All of them in Base64, or nothing if they are the ROM's. The title's data is there unedited. Each
 * set that has been made follows, after a byte with its number. */
static GVariant *serialise(const PlGame *game)
{
    g_autoptr(GByteArray) tiles = get_tiles(game, pl_game_get_original(game));

    if (equal(game, pl_game_get_original(game)))
        return g_variant_new_string("");
    for (guint8 set = 1; set < PL_N_TILE_SETS; set++) {
        if (get_set(game, set) == NULL)
            continue;
        g_byte_array_append(tiles, &set, 1);
        g_byte_array_append(tiles, get_set(game, set), PL_TILES_SIZE);
    }
    return g_variant_new_take_string(g_base64_encode(tiles->data, tiles->len));
}

/* A file from before the title was a part has that data's edits here. */
static gboolean deserialise(PlGame *game, GVariant *value)
{
    g_autoptr(GByteArray) old = get_tiles(game, NULL);
    gsize size = 0;
    g_autofree guint8 *tiles = g_base64_decode(g_variant_get_string(value, NULL), &size);

    if (size < old->len || (size - old->len) % SET_RECORD_SIZE != 0)
        return size == 0;

    g_autofree guint8 *file = make_file(game, tiles);
    PlRomWriter writer = { pl_game_get_layout(game), file };
    for (guint set = 1; set < PL_N_TILE_SETS; set++)
        pl_rom_writer_put_set(&writer, set, NULL);
    for (gsize at = old->len; at < size; at += SET_RECORD_SIZE) {
        if (!pl_rom_writer_put_set(&writer, tiles[at], tiles + at + 1))
            return FALSE;
    }
    pl_game_take_rom_data(game, g_steal_pointer(&file));
    return TRUE;
}

const PlPart pl_part_tiles = {
    .label = N_("Tiles"),
    .list_bytes = list_bytes,
    .matches = equal,
    .type = "s",
    .serialise = serialise,
    .deserialise = deserialise,
    .merge = merge_tiles,
};
