#include "game/storage/pl-uses.h"

#include "game/storage/pl-references.h"

/* A table whose index does not start at 0 is named by an address up to this far before it. */
#define LONGEST_LEAD 16

static void mark(PlByteUse *uses, const PlSegment *segment, gsize start, gsize size, PlByteUse use)
{
    for (gsize at = start; at < segment->size && at - start < size; at++) {
        if (uses[at].use < use.use)
            uses[at] = use;
    }
}

static void mark_streams(PlByteUse *uses, const PlGame *game, const PlSegment *segment)
{
    const PlOrigin *origin = pl_game_get_origin(game);

    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        const PlLocation *location = pl_origin_get_location(origin, i);
        const PlOverlap *overlap = pl_origin_get_overlap(origin, i);
        gsize start = location->offset - segment->offset;
        PlId id = i / PL_N_STREAMS + 1;

        if (pl_location_is_stub(location) && location->bank == segment->bank) {
            mark(uses, segment, location->address - segment->address, 1,
                 (PlByteUse){ PL_USE_STUB, id });
        } else if (location->offset >= 0 && overlap->runs_on) {
            mark(uses, segment, start, location->size, (PlByteUse){ PL_USE_SPILL, id });
            mark(uses, segment, start, overlap->used_size, (PlByteUse){ PL_USE_BORROWED, id });
        } else if (location->offset >= 0) {
            mark(uses, segment, start, location->size, (PlByteUse){ PL_USE_STREAM, id });
        }
    }
}

static void mark_tables(PlByteUse *uses, const PlLayout *layout, const PlSegment *segment)
{
    for (PlSymbol symbol = 0; symbol < PL_FIRST_PLAIN_NUMBER; symbol++) {
        gboolean holds_addresses = symbol == PL_SYMBOL_OBJECT_LOW || symbol == PL_SYMBOL_ENEMY_LOW;
        guint size = pl_layout_size(layout, symbol) *
                     (holds_addresses ? pl_layout_stride(layout, symbol) : 1);

        for (guint i = 0; i < MAX(size, 1); i++)
            mark(uses, segment, pl_layout_address(layout, symbol) + i - segment->address, 1,
                 (PlByteUse){ PL_USE_TABLE });
    }
}

PlByteUse *pl_uses_new(const PlGame *game, const PlSegment *segment, gboolean is_for_levels)
{
    PlByteUse *uses = g_new0(PlByteUse, segment->size);

    mark_streams(uses, game, segment);
    if (!is_for_levels)
        mark_tables(uses, pl_layout_for_bank(pl_game_get_layout(game), segment->bank), segment);
    return uses;
}

static gboolean is_read_as_level(PlUse use)
{
    return use == PL_USE_STREAM || use == PL_USE_BORROWED;
}

/* A table ends where code, a stream or a known table begins, at the latest. */
static void mark_data(PlByteUse *uses, const PlSegment *segment, const PlReference *reference)
{
    guint first = reference->address - segment->address;
    guint at = first;

    if (uses[first].use == PL_USE_TABLE ||
        (!reference->is_traced && is_read_as_level(uses[first].use)))
        return;
    while (at < segment->size && at - first < LONGEST_LEAD && uses[at].use >= PL_USE_CODE)
        at++;
    for (; at < segment->size && at - first < reference->size && uses[at].use < PL_USE_CODE; at++)
        mark(uses, segment, at, 1, (PlByteUse){ PL_USE_DATA, reference->from });
}

/* Returns: (transfer full): those of each view that has @segment, or else of the program */
static GArray *find_references(const PlGame *game, const PlSegment *segment)
{
    const PlLayout *layout = pl_game_get_layout(game);
    GArray *references = g_array_new(FALSE, FALSE, sizeof(PlReference));

    for (guint i = 0; i <= layout->n_views; i++) {
        const PlLayout *view = pl_layout_get_view(layout, i);

        if (pl_layout_locate(view, segment->address) == (gssize)segment->offset)
            pl_references_find(pl_game_get_rom(game), view, references);
    }
    if (references->len == 0)
        pl_references_find(pl_game_get_rom(game), layout, references);
    return references;
}

static PlUse use_at(const PlByteUse *uses, const PlSegment *segment, gsize at)
{
    return at < segment->size ? uses[at].use : PL_USE_UNKNOWN;
}

/* Bytes that are taken for an address count if they lead to where something that is not all filler
 * begins, which chance seldom does. */
static gboolean begins_something(const PlByteUse *uses, const guint8 *bytes, gsize size, gsize at)
{
    gsize first = at;

    while (first < size && bytes[first] == 0)
        first++;
    return at > 0 && first < size && bytes[first] != PL_SPARE_BYTE &&
           !is_read_as_level(uses[first].use) && uses[first].use < PL_USE_CODE &&
           (pl_byte_is_filler(bytes[at - 1]) || uses[at - 1].use >= PL_USE_CODE);
}

void pl_uses_add_program(PlByteUse *uses, const PlGame *game, const PlSegment *segment)
{
    g_autoptr(GArray) references = find_references(game, segment);
    g_autoptr(GHashTable) doubted = g_hash_table_new(NULL, NULL); /* by `from` */
    const PlReference *all = (const PlReference *)(void *)references->data;
    const guint8 *bytes = pl_game_get_rom_data(game) + segment->offset;

    for (guint i = 0; i < references->len; i++) {
        if (all[i].kind == PL_REFERENCE_CODE)
            mark(uses, segment, all[i].from - segment->offset, all[i].size,
                 (PlByteUse){ PL_USE_CODE, all[i].from });
        /* What leads into a stream is a table of tiles or the like, and not one of addresses. */
        if (all[i].kind == PL_REFERENCE_ENTRY &&
            use_at(uses, segment, all[i].address - segment->address) == PL_USE_STREAM)
            g_hash_table_add(doubted, GSIZE_TO_POINTER(all[i].from));
    }
    for (guint i = 0; i < references->len; i++) {
        guint at = all[i].address - segment->address;
        gboolean is_guess = all[i].kind == PL_REFERENCE_GUESS ||
                            (all[i].kind == PL_REFERENCE_ENTRY &&
                             g_hash_table_contains(doubted, GSIZE_TO_POINTER(all[i].from)));

        /* A disk's program jumps into files that are not loaded, and a trace then meets streams. */
        if (all[i].kind != PL_REFERENCE_CODE && at < segment->size &&
            !is_read_as_level(use_at(uses, segment, all[i].from - segment->offset)) &&
            (!is_guess || begins_something(uses, bytes, segment->size, at)))
            mark_data(uses, segment, &all[i]);
    }
}
