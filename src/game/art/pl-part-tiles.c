/* The tiles as a part of the game: all the CHR of a cartridge or disk, edited in place. */
#include <glib/gi18n.h>

#include "game/parts/pl-merging.h"
#include "game/parts/pl-parts.h"
#include "level/model/pl-language.h"

gboolean pl_game_set_tile(PlGame *game, guint world, guint tile, const guint8 planes[PL_TILE_BYTES])
{
    const PlLayout *view = pl_layout_for_world(pl_game_get_layout(game), world);
    gssize first = pl_layout_locate_tiles(view, tile * PL_TILE_BYTES);

    for (guint i = 0; i < PL_TILE_BYTES; i++) {
        if (first < 0 || pl_layout_locate_tiles(view, tile * PL_TILE_BYTES + i) != first + i)
            return FALSE;
    }
    pl_game_write_rom(game, first, planes, PL_TILE_BYTES);
    return TRUE;
}

static gboolean holds(const PlGame *game, gsize offset)
{
    for (guint i = 0; i < pl_rom_get_n_sections(pl_game_get_rom(game)); i++) {
        const PlRomSection *section = pl_rom_get_section(pl_game_get_rom(game), i);

        if (section->kind == PL_ROM_SECTION_CHR && offset - section->offset < section->size)
            return TRUE;
    }
    return FALSE;
}

/* Returns: (transfer full): all the sections of tiles, one after the other */
static GByteArray *get_tiles(const PlGame *game)
{
    GByteArray *tiles = g_byte_array_new();

    for (guint i = 0; i < pl_rom_get_n_sections(pl_game_get_rom(game)); i++) {
        const PlRomSection *section = pl_rom_get_section(pl_game_get_rom(game), i);

        if (section->kind == PL_ROM_SECTION_CHR)
            g_byte_array_append(tiles, section->data, section->size);
    }
    return tiles;
}

/* @tiles are as many as the game has. */
static void set_tiles(PlGame *game, const guint8 *tiles)
{
    g_autoptr(PlRom) rom = pl_rom_ref(pl_game_get_rom(game));

    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        const PlRomSection *section = pl_rom_get_section(rom, i);

        if (section->kind == PL_ROM_SECTION_CHR && section->size > 0) {
            pl_game_write_rom(game, section->offset, tiles, section->size);
            tiles += section->size;
        }
    }
}

static gboolean equal(const PlGame *a, const PlGame *b)
{
    g_autoptr(GBytes) first = g_byte_array_free_to_bytes(get_tiles(a));
    g_autoptr(GBytes) second = g_byte_array_free_to_bytes(get_tiles(b));

    return g_bytes_equal(first, second);
}

static gboolean merge_tiles(PlMerge *merge)
{
    g_autoptr(GByteArray) ours = get_tiles(merge->ours);
    g_autoptr(GByteArray) base = get_tiles(merge->base);
    g_autoptr(GByteArray) result = get_tiles(merge->theirs);
    gboolean agree = TRUE;

    if (ours->len != base->len || result->len != base->len)
        return FALSE;
    for (guint at = 0; at < base->len; at += PL_TILE_BYTES)
        agree &= pl_merge_value(merge, ours->data + at, base->data + at, result->data + at,
                                MIN(PL_TILE_BYTES, base->len - at));
    if (!agree)
        pl_phrase_add_item(merge->conflicts, _("the tiles"));
    set_tiles(merge->result, result->data);
    return TRUE;
}

/* All of them in Base64, or nothing if they are the ROM's. */
static GVariant *serialise(const PlGame *game)
{
    g_autoptr(GByteArray) tiles = get_tiles(game);

    if (equal(game, pl_game_get_original(game)))
        return g_variant_new_string("");
    return g_variant_new_take_string(g_base64_encode(tiles->data, tiles->len));
}

static gboolean deserialise(PlGame *game, GVariant *value)
{
    g_autoptr(GByteArray) old = get_tiles(game);
    gsize size = 0;
    g_autofree guint8 *tiles = g_base64_decode(g_variant_get_string(value, NULL), &size);

    if (size == old->len)
        set_tiles(game, tiles);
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
