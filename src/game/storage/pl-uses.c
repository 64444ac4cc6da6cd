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

static void mark_stream(PlByteUse *uses, const PlSegment *segment, const PlLocation *location,
                        guint size, PlByteUse use)
{
    for (guint i = 0; i < size && location->offset >= 0; i++)
        mark(uses, segment, pl_location_locate(location, i) - segment->offset, 1, use);
}

static void mark_streams(PlByteUse *uses, const PlGame *game, const PlSegment *segment)
{
    const PlOrigin *origin = pl_game_get_origin(game);

    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        const PlLocation *location = pl_origin_get_location(origin, i);
        const PlOverlap *overlap = pl_origin_get_overlap(origin, i);
        PlId id = i / PL_N_STREAMS + 1;

        if (pl_location_is_stub(location) && location->bank == segment->bank) {
            mark(uses, segment, location->address - segment->address, 1,
                 (PlByteUse){ PL_USE_STUB, id });
        } else if (overlap->runs_on) {
            mark_stream(uses, segment, location, location->size, (PlByteUse){ PL_USE_SPILL, id });
            mark_stream(uses, segment, location, overlap->used_size,
                        (PlByteUse){ PL_USE_BORROWED, id });
        } else {
            mark_stream(uses, segment, location, location->size, (PlByteUse){ PL_USE_STREAM, id });
        }
    }
}

/* A table ends where code, a stream or another table begins, at the latest. */
static void mark_table_end(PlByteUse *uses, const PlSegment *segment, gsize start, gsize end,
                           PlByteUse use)
{
    for (gsize at = start; at < MIN(end, segment->size) && uses[at].use < PL_USE_CODE; at++)
        mark(uses, segment, at, 1, use);
}

/* A table is found by its place in the file, since other banks have the same addresses. */
static void mark_tables(PlByteUse *uses, const PlLayout *view, const PlSegment *segment)
{
    for (PlSymbol symbol = 0; symbol < PL_FIRST_PLAIN_NUMBER; symbol++) {
        gboolean holds_addresses = symbol == PL_SYMBOL_OBJECT_LOW || symbol == PL_SYMBOL_ENEMY_LOW;
        guint size =
            pl_layout_size(view, symbol) * (holds_addresses ? pl_layout_stride(view, symbol) : 1);
        gsize start = pl_layout_locate_entry(view, symbol, 0) - segment->offset;

        mark(uses, segment, start, MAX(size, 1), (PlByteUse){ PL_USE_TABLE });
    }
}

static void mark_table_ends(PlByteUse *uses, const PlLayout *view, const PlSegment *segment)
{
    for (PlSymbol symbol = 0; symbol < PL_FIRST_PLAIN_NUMBER; symbol++) {
        gsize start = pl_layout_locate_entry(view, symbol, 0) - segment->offset;

        if (start < segment->size && pl_layout_size(view, symbol) == 0)
            mark_table_end(uses, segment, start + 1, start + PL_TABLE_REACH,
                           (PlByteUse){ PL_USE_TABLE_END });
    }
}

PlByteUse *pl_uses_new(const PlGame *game, const PlSegment *segment, gboolean is_for_levels)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlByteUse *uses = g_new0(PlByteUse, segment->size);

    mark_streams(uses, game, segment);
    for (guint i = 0; i <= layout->n_views && !is_for_levels; i++)
        mark_tables(uses, pl_layout_get_view(layout, i), segment);
    return uses;
}

static gboolean is_read_as_level(PlUse use)
{
    return use == PL_USE_STREAM || use == PL_USE_BORROWED;
}

static void mark_data(PlByteUse *uses, const PlSegment *segment, const PlReference *reference,
                      guint limit)
{
    guint first = reference->address - segment->address;
    guint at = first;

    if (uses[first].use == PL_USE_TABLE ||
        (!reference->is_traced && is_read_as_level(uses[first].use)))
        return;
    while (at < segment->size && at - first < LONGEST_LEAD && uses[at].use >= PL_USE_CODE)
        at++;
    mark_table_end(uses, segment, at, MIN(first + reference->size, limit),
                   (PlByteUse){ PL_USE_DATA, reference->from });
}

/* Returns: (transfer full): for each byte, where the next padding starts from there on */
static guint *find_padding(const guint8 *bytes, guint size)
{
    guint *next = g_new(guint, size);
    guint padding = size;

    for (guint end = size, start; end > 0; end = start) {
        for (start = end - 1; start > 0 && bytes[start - 1] == bytes[start];)
            start--;
        if (end - start >= PL_LEAST_PADDING && pl_byte_is_filler(bytes[start]))
            padding = start;
        for (guint at = start; at < end; at++)
            next[at] = padding;
    }
    return next;
}

/* Returns: whether @reference may be none at all, or be meant for another bank at its address */
static gboolean is_doubtful(const PlLayout *layout, const PlSegment *segment,
                            const PlReference *reference)
{
    guint source = segment->address + reference->from - segment->offset;

    if (!reference->is_traced)
        return TRUE;
    for (PlSymbol symbol = 0; symbol < PL_FIRST_PLAIN_NUMBER; symbol++) {
        if (pl_layout_is_switched(layout, symbol, reference->address))
            return source / PL_BANK_SIZE != reference->address / PL_BANK_SIZE ||
                   reference->from - segment->offset >= segment->size;
    }
    return FALSE;
}

/* Returns: (transfer full): those of each view that has @segment, or else of the program */
static GArray *find_references(const PlGame *game, const PlSegment *segment)
{
    const PlLayout *layout = pl_game_get_layout(game);
    GArray *references = g_array_new(FALSE, FALSE, sizeof(PlReference));

    for (guint i = 0; i <= layout->n_views && pl_layout_has_overlays(layout); i++) {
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
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(GArray) references = find_references(game, segment);
    g_autoptr(GHashTable) doubted = g_hash_table_new(NULL, NULL); /* by `from` */
    const PlReference *all = (const PlReference *)(void *)references->data;
    const guint8 *bytes = pl_game_get_rom_data(game) + segment->offset;
    g_autofree guint *padding = find_padding(bytes, segment->size);

    for (guint i = 0; i < references->len; i++) {
        if (all[i].kind == PL_REFERENCE_CODE)
            mark(uses, segment, all[i].from - segment->offset, all[i].size,
                 (PlByteUse){ PL_USE_CODE, all[i].from });
        /* What leads into a stream is a table of tiles or the like, and not one of addresses. */
        if (all[i].kind == PL_REFERENCE_ENTRY &&
            use_at(uses, segment, all[i].address - segment->address) == PL_USE_STREAM)
            g_hash_table_add(doubted, GSIZE_TO_POINTER(all[i].from));
    }
    for (guint i = 0; i <= layout->n_views; i++)
        mark_table_ends(uses, pl_layout_get_view(layout, i), segment);
    for (guint i = 0; i < references->len; i++) {
        guint at = all[i].address - segment->address;
        gboolean is_guess = all[i].kind == PL_REFERENCE_GUESS ||
                            (all[i].kind == PL_REFERENCE_ENTRY &&
                             g_hash_table_contains(doubted, GSIZE_TO_POINTER(all[i].from)));

        /* A disk's program jumps into files that are not loaded, and a trace then meets streams. */
        if (all[i].kind != PL_REFERENCE_CODE && at < segment->size &&
            !is_read_as_level(use_at(uses, segment, all[i].from - segment->offset)) &&
            (!is_guess || begins_something(uses, bytes, segment->size, at)))
            mark_data(uses, segment, &all[i],
                      is_doubtful(layout, segment, &all[i]) ? padding[at] : segment->size);
    }
}
