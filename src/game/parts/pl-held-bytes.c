#include "game/parts/pl-held-bytes.h"

/* Expanding puts its banks there. */
static gsize find_middle(const PlHeldBytes *held)
{
    return pl_game_get_layout(held->base)->prg_offset + PL_PROGRAM_SIZE / 2;
}

/* The sets of tiles come after all that the base has. */
static gsize measure(const PlGame *game)
{
    const PlRomSection *prg = pl_rom_find_section(pl_game_get_rom(game), PL_ROM_SECTION_PRG);

    return pl_rom_is_disk(pl_game_get_rom(game)) ? pl_game_get_rom_size(game) : prg->size;
}

static gsize get_growth(const PlHeldBytes *held, const PlGame *game)
{
    return measure(game) - measure(held->base);
}

gsize pl_held_bytes_locate(const PlHeldBytes *held, const PlGame *game, gsize offset)
{
    return offset < find_middle(held) ? offset : offset + get_growth(held, game);
}

guint8 pl_held_bytes_get(const PlHeldBytes *held, const PlGame *game, gsize offset)
{
    return pl_game_get_rom_data(game)[pl_held_bytes_locate(held, game, offset)];
}

gboolean pl_held_bytes_has(const PlHeldBytes *held, const PlGame *game, gsize offset)
{
    return pl_game_is_byte_held(game, PL_PART_BIT(held->id),
                                pl_held_bytes_locate(held, game, offset));
}

static gboolean is_comparable(const PlHeldBytes *held, const PlGame *game)
{
    return measure(game) >= measure(held->base) &&
           pl_game_get_rom_size(game) >= pl_game_get_rom_size(held->base) + get_growth(held, game);
}

GArray *pl_held_bytes_compare(const PlHeldBytes *held, const PlGame *a, const PlGame *b)
{
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(gsize));

    if (pl_game_get_rom_revision(a) == pl_game_get_rom_revision(b) || !is_comparable(held, a) ||
        !is_comparable(held, b))
        return offsets;

    const guint8 *first = pl_game_get_rom_data(a), *second = pl_game_get_rom_data(b);
    gsize size = pl_game_get_rom_size(held->base), middle = find_middle(held);
    for (gsize offset = 0; offset < size; offset++) {
        if (offset == middle) {
            first += get_growth(held, a);
            second += get_growth(held, b);
        }
        if (first[offset] != second[offset] && pl_held_bytes_has(held, held->base, offset))
            g_array_append_val(offsets, offset);
    }
    return offsets;
}

/* Returns: whether those bytes of @from have given @game the same; if not, it is as it was */
static gboolean copy_bytes(const PlHeldBytes *held, const GArray *offsets, const PlGame *from,
                           PlGame *game)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);
    g_autofree guint8 *data = pl_game_copy_rom_data(game);

    for (guint i = 0; i < offsets->len; i++) {
        gsize offset = g_array_index(offsets, gsize, i);

        if (!is_comparable(held, game) || !pl_held_bytes_has(held, from, offset) ||
            !pl_held_bytes_has(held, game, offset))
            return FALSE;
        data[pl_held_bytes_locate(held, game, offset)] = pl_held_bytes_get(held, from, offset);
    }
    pl_game_take_rom_data(edited, g_steal_pointer(&data));
    if (!pl_game_get_part(held->base, held->id)->matches(edited, from))
        return FALSE;
    pl_game_swap(game, edited);
    return TRUE;
}

gboolean pl_held_bytes_copy(const PlHeldBytes *held, const PlGame *from, PlGame *game)
{
    g_autoptr(GArray) offsets = pl_held_bytes_compare(held, from, game);

    return copy_bytes(held, offsets, from, game);
}

GVariant *pl_held_bytes_serialise(PlPartId id, const PlGame *game)
{
    const PlHeldBytes held = { id, pl_game_get_original(game) };
    g_autoptr(GArray) offsets = pl_held_bytes_compare(&held, game, held.base);
    GVariantBuilder bytes;

    g_variant_builder_init(&bytes, G_VARIANT_TYPE(pl_game_get_part(game, id)->type));
    for (guint i = 0; i < offsets->len; i++) {
        gsize offset = g_array_index(offsets, gsize, i);

        g_variant_builder_add(&bytes, "(uy)", (guint32)offset,
                              pl_held_bytes_get(&held, game, offset));
    }
    return g_variant_builder_end(&bytes);
}

gboolean pl_held_bytes_deserialise(PlPartId id, PlGame *game, GVariant *value)
{
    g_autofree guint8 *data = pl_game_copy_rom_data(game);
    GVariantIter bytes;
    guint32 offset = 0;
    guint8 byte = 0;

    g_variant_iter_init(&bytes, value);
    while (g_variant_iter_next(&bytes, "(uy)", &offset, &byte)) {
        if (offset >= pl_game_get_rom_size(game) ||
            !pl_game_is_byte_held(game, PL_PART_BIT(id), offset))
            return FALSE;
        data[offset] = byte;
    }
    pl_game_take_rom_data(game, g_steal_pointer(&data));
    return TRUE;
}

gboolean pl_held_bytes_carry(const PlHeldBytes *held, PlMerge *merge)
{
    if (!is_comparable(held, merge->theirs) ||
        !pl_game_get_part(held->base, held->id)->matches(merge->theirs, merge->base))
        return FALSE;

    g_autoptr(GArray) offsets = pl_held_bytes_compare(held, merge->ours, merge->base);
    for (guint i = 0; i < offsets->len; i++) {
        gsize offset = g_array_index(offsets, gsize, i);

        if (pl_held_bytes_get(held, merge->theirs, offset) !=
            pl_held_bytes_get(held, merge->base, offset))
            return FALSE;
    }
    return copy_bytes(held, offsets, merge->ours, merge->result);
}
