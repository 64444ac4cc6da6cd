/* The tiles as a part of the game: all the CHR of a cartridge or disk, edited in place, but for the
 * title screen's data. */
#include <glib/gi18n.h>

#include "game/art/pl-tile-guards.h"
#include "game/parts/pl-merging.h"
#include "game/parts/pl-parts.h"
#include "level/model/pl-language.h"

static PlExtent locate_title(const PlGame *game)
{
    return pl_tile_guards_locate_title(pl_game_get_layout(game));
}

static gboolean holds(const PlGame *game, gsize offset)
{
    for (guint i = 0; i < pl_rom_get_n_sections(pl_game_get_rom(game)); i++) {
        const PlRomSection *section = pl_rom_get_section(pl_game_get_rom(game), i);

        if (section->kind == PL_ROM_SECTION_CHR && offset - section->offset < section->size) {
            PlExtent title = locate_title(game);

            return offset < title.start || offset >= title.end;
        }
    }
    return FALSE;
}

/* Returns: (transfer full): all the sections of tiles, one after the other. The title's data is
 * that of @titled, a state of the same game, or else zeros. */
static GByteArray *get_tiles(const PlGame *game, const PlGame *titled)
{
    GByteArray *tiles = g_byte_array_new();
    PlExtent title = locate_title(game);

    for (guint i = 0; i < pl_rom_get_n_sections(pl_game_get_rom(game)); i++) {
        const PlRomSection *section = pl_rom_get_section(pl_game_get_rom(game), i);
        guint start = tiles->len;

        if (section->kind != PL_ROM_SECTION_CHR)
            continue;
        g_byte_array_append(tiles, section->data, section->size);
        for (gsize at = MAX(title.start, section->offset);
             at < MIN(title.end, section->offset + section->size); at++)
            tiles->data[start + at - section->offset] =
                titled != NULL ? pl_game_get_rom_data(titled)[at] : 0;
    }
    return tiles;
}

/* Returns: (transfer full): the file of @game with @tiles, which are as many as it has */
static guint8 *make_file(const PlGame *game, const guint8 *tiles)
{
    guint8 *file = pl_game_copy_rom_data(game);

    for (guint i = 0; i < pl_rom_get_n_sections(pl_game_get_rom(game)); i++) {
        const PlRomSection *section = pl_rom_get_section(pl_game_get_rom(game), i);

        if (section->kind == PL_ROM_SECTION_CHR && section->size > 0) {
            memcpy(file + section->offset, tiles, section->size);
            tiles += section->size;
        }
    }
    return file;
}

static gboolean equal(const PlGame *a, const PlGame *b)
{
    g_autoptr(GBytes) first = g_byte_array_free_to_bytes(get_tiles(a, NULL));
    g_autoptr(GBytes) second = g_byte_array_free_to_bytes(get_tiles(b, NULL));

    return g_bytes_equal(first, second);
}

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

static gboolean merge_tiles(PlMerge *merge)
{
    g_autoptr(GByteArray) ours = get_tiles(merge->ours, NULL);
    g_autoptr(GByteArray) base = get_tiles(merge->base, NULL);
    g_autoptr(GByteArray) theirs = get_tiles(merge->theirs, NULL);
    g_autoptr(GByteArray) result = get_tiles(merge->theirs, NULL);
    PlExtent title = locate_title(merge->result);
    gboolean agree = TRUE;

    if (ours->len != base->len || theirs->len != base->len)
        return FALSE;
    for (guint at = 0; at < base->len; at += PL_TILE_BYTES)
        agree &= pl_merge_value(merge, ours->data + at, base->data + at, result->data + at,
                                MIN(PL_TILE_BYTES, base->len - at));

    guint8 *file = make_file(merge->result, result->data);
    agree &= merge_split(merge, ours->data, theirs->data, file);
    memcpy(file + title.start, pl_game_get_rom_data(merge->result) + title.start,
           title.end - title.start);
    if (!agree)
        pl_phrase_add_item(merge->conflicts, _("the tiles"));
    pl_game_take_rom_data(merge->result, file);
    return TRUE;
}

/* All of them in Base64, or nothing if they are the ROM's. The title's data is there unedited. */
static GVariant *serialise(const PlGame *game)
{
    g_autoptr(GByteArray) tiles = get_tiles(game, pl_game_get_original(game));

    if (equal(game, pl_game_get_original(game)))
        return g_variant_new_string("");
    return g_variant_new_take_string(g_base64_encode(tiles->data, tiles->len));
}

/* A file from before the title was a part has that data's edits here. */
static gboolean deserialise(PlGame *game, GVariant *value)
{
    g_autoptr(GByteArray) old = get_tiles(game, NULL);
    gsize size = 0;
    g_autofree guint8 *tiles = g_base64_decode(g_variant_get_string(value, NULL), &size);

    if (size == old->len)
        pl_game_take_rom_data(game, make_file(game, tiles));
    return size == old->len || size == 0;
}

const PlPart pl_part_tiles = {
    .label = N_("Tiles"),
    .holds = holds,
    .matches = equal,
    .type = "s",
    .serialise = serialise,
    .deserialise = deserialise,
    .merge = merge_tiles,
};
