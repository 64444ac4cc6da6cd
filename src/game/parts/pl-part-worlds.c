/* The worlds as a part of the game: the level table, halfway pages, coin quotas and warps. */
#include <glib/gi18n.h>

#include "game/model/pl-stages.h"
#include "game/parts/pl-early-end.h"
#include "game/parts/pl-merging.h"
#include "game/parts/pl-parts.h"
#include "game/storage/pl-lookup.h"
#include "game/storage/pl-storage.h"
#include "level/model/pl-language.h"

/* A world is its stages, halfway pages and quota. All come with the last world and the warps. */
#define WORLD_TYPE "(a(uy)ayy)"
#define WORLDS_TYPE "(a" WORLD_TYPE "uay)"

#define HALFWAY_BYTES (PL_PACKED_HALFWAYS / 2)
#define LEVEL_HALFWAY_OFFSETS 8 /* a byte for each world, before the pages themselves */

static const PlSymbol last_world_places[] = { PL_SYMBOL_LAST_WORLD, PL_SYMBOL_LAST_WORLD_2,
                                              PL_SYMBOL_LAST_WORLD_3, PL_SYMBOL_LAST_WORLD_4 };

/* Returns: the layout that has the tables of @world */
static const PlLayout *get_tables(const PlGame *game, guint world)
{
    return pl_layout_for_series(pl_game_get_layout(game), pl_game_get_traits(game, world).series);
}

static guint get_offset(const PlLayout *layout, guint world)
{
    return pl_layout_read(layout, PL_SYMBOL_WORLD_OFFSETS, world - layout->series_start);
}

static gboolean stages_equal(const PlWorld *a, const PlWorld *b)
{
    for (guint i = 0; i < a->n_stages; i++) {
        if (a->stages[i].area != b->stages[i].area || a->stages[i].pointer != b->stages[i].pointer)
            return FALSE;
    }
    return a->n_stages == b->n_stages;
}

static gboolean worlds_equal(const PlWorlds *a, const PlWorlds *b)
{
    for (guint i = 0; i < a->n_worlds; i++) {
        const PlWorld *x = &a->worlds[i], *y = &b->worlds[i];

        if (!stages_equal(x, y) || x->coin_quota != y->coin_quota ||
            memcmp(x->halfway_pages, y->halfway_pages, sizeof x->halfway_pages) != 0)
            return FALSE;
    }
    return a->n_worlds == b->n_worlds && a->last_world == b->last_world &&
           memcmp(a->warps, b->warps, sizeof a->warps) == 0;
}

/* Reading */

/* Worlds past the last stay in the tables, for as long as each starts after the one before. */
static void count_worlds(const PlLayout *layout, PlWorlds *worlds)
{
    guint capacity = CLAMP(pl_layout_size(layout, PL_SYMBOL_WORLD_OFFSETS), 1, PL_MAX_WORLDS);

    worlds->n_worlds = pl_layout_count_fixed_worlds(layout);
    if (worlds->n_worlds > 0) {
        worlds->last_world = pl_early_end_read(layout, worlds->n_worlds - 1);
        return;
    }
    worlds->last_world = capacity - 1;
    if (pl_layout_has(layout, PL_SYMBOL_LAST_WORLD))
        worlds->last_world = MIN(pl_layout_read(layout, PL_SYMBOL_LAST_WORLD, 0), capacity - 1);

    guint count = worlds->last_world + 1;
    while (count < capacity && get_offset(layout, count) > get_offset(layout, count - 1) &&
           get_offset(layout, count) < pl_layout_size(layout, PL_SYMBOL_LEVEL_TABLE))
        count++;
    worlds->n_worlds = count;
}

/* No world has a stored length. It runs to where another starts or, if none does, for as long as
 * the table names real areas. */
static void read_stages(const PlGame *game, guint number, PlWorld *world)
{
    const PlLayout *layout = get_tables(game, number);
    guint start = get_offset(layout, number);
    guint end = MAX(pl_layout_size(layout, PL_SYMBOL_LEVEL_TABLE), start + 1);
    gboolean is_bounded = FALSE;

    for (guint other = 0; other < pl_game_get_n_worlds(game); other++) {
        if (get_tables(game, other) == layout && get_offset(layout, other) > start) {
            end = MIN(end, get_offset(layout, other));
            is_bounded = TRUE;
        }
    }
    for (guint entry = start; entry < MIN(end, start + PL_MAX_STAGES); entry++) {
        guint8 pointer = pl_layout_read(layout, PL_SYMBOL_LEVEL_TABLE, entry);
        PlId area = pl_game_find_pointer(game, pl_pointer_in_series(pointer, layout->series));

        if (!is_bounded && entry > start && (area == PL_NO_ID || pointer == PL_SPARE_BYTE))
            break;
        world->stages[world->n_stages++] = (PlStage){ area, pointer };
    }
}

static guint count_levels(const PlGame *game, const PlWorld *world)
{
    guint count = 0;

    for (guint i = 0; i < world->n_stages; i++)
        count += !pl_game_is_intro(game, &world->stages[i]);
    return count;
}

/* Returns: where the table with a page for each level starts in the file, or -1 */
static gssize locate_level_halfways(const PlLayout *layout)
{
    guint address = pl_layout_address(layout, PL_SYMBOL_LEVEL_HALFWAYS);
    PlSegment segment =
        pl_layout_find_segment(layout, pl_layout_address(layout, PL_SYMBOL_TABLE_BANK), address);

    if (!pl_layout_has(layout, PL_SYMBOL_LEVEL_HALFWAYS) ||
        address + LEVEL_HALFWAY_OFFSETS + PL_TABLE_REACH > segment.address + segment.size)
        return -1;
    return (gssize)pl_segment_locate(&segment, address);
}

static void read_halfways(const PlGame *game, guint number, PlWorld *world)
{
    const PlLayout *layout = get_tables(game, number);
    gssize offset = locate_level_halfways(layout);

    if (offset >= 0) {
        const guint8 *table = pl_game_get_rom_data(game) + offset;

        for (guint level = 0; level < count_levels(game, world); level++)
            world->halfway_pages[level] =
                table[LEVEL_HALFWAY_OFFSETS + (guint8)(table[number] + level)];
        return;
    }
    for (guint level = 0; level < PL_PACKED_HALFWAYS; level++) {
        guint8 pair = pl_layout_read(layout, PL_SYMBOL_HALFWAY_PAGES,
                                     HALFWAY_BYTES * (number - layout->series_start) + level / 2);
        world->halfway_pages[level] = level % 2 == 0 ? pair >> 4 : pair & PL_MAX_PACKED_HALFWAY;
    }
}

static gboolean read_worlds(PlGame *game, GError **error)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const PlStorage *storage = pl_game_get_origin(game)->storage;
    PlWorlds *worlds = pl_game_edit_worlds(game);

    count_worlds(layout, worlds);
    for (guint number = 0; number < worlds->n_worlds; number++) {
        read_stages(game, number, &worlds->worlds[number]);
        read_halfways(game, number, &worlds->worlds[number]);
        worlds->worlds[number].coin_quota =
            pl_layout_read(layout, PL_SYMBOL_COIN_QUOTAS, pl_game_get_traits(game, number).number);
    }
    for (guint i = 0; i < pl_game_count_warps(game); i++)
        worlds->warps[i] = pl_layout_read(layout, PL_SYMBOL_WARPS, i);
    if (storage->settle != NULL)
        storage->settle(game);
    return TRUE;
}

/* Writing */

/* Returns: (transfer full): the worlds with pointers for ids, and zeros wherever nothing counts */
static PlWorlds *spell_worlds(const PlGame *game)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    PlWorlds *spelled = g_new0(PlWorlds, 1);

    spelled->n_worlds = worlds->n_worlds;
    spelled->last_world = worlds->last_world;
    memcpy(spelled->warps, worlds->warps, sizeof worlds->warps);
    for (guint i = 0; i < worlds->n_worlds; i++) {
        const PlWorld *world = &worlds->worlds[i];
        PlWorld *copy = &spelled->worlds[i];

        copy->n_stages = world->n_stages;
        copy->coin_quota = world->coin_quota;
        memcpy(copy->halfway_pages, world->halfway_pages, sizeof world->halfway_pages);
        for (guint stage = 0; stage < world->n_stages; stage++)
            copy->stages[stage].pointer = pl_game_get_stage_pointer(game, &world->stages[stage]);
    }
    return spelled;
}

static gboolean level_table_holds(const PlGame *game)
{
    g_autofree PlWorlds *now = spell_worlds(game);
    const PlWorlds *then = pl_game_get_worlds(pl_game_get_original(game));
    gboolean holds = now->n_worlds == then->n_worlds;

    for (guint i = 0; holds && i < now->n_worlds; i++) {
        holds = now->worlds[i].n_stages == then->worlds[i].n_stages;
        for (guint j = 0; holds && j < now->worlds[i].n_stages; j++)
            holds = now->worlds[i].stages[j].pointer == then->worlds[i].stages[j].pointer;
    }
    return holds;
}

static void write_level_table(const PlGame *game, PlRomWriter *writer)
{
    guint n_worlds = 0;
    guint entry = pl_layout_number(writer->layout, PL_SYMBOL_FIRST_STAGE, 0);

    for (guint number = 0; number < pl_game_get_n_worlds(game); number++) {
        const PlWorld *world = &pl_game_get_worlds(game)->worlds[number];

        if (get_tables(game, number) != writer->layout)
            continue;
        pl_rom_writer_set(writer, PL_SYMBOL_WORLD_OFFSETS, n_worlds++, entry);
        for (guint i = 0; i < world->n_stages; i++)
            pl_rom_writer_set(writer, PL_SYMBOL_LEVEL_TABLE, entry++,
                              pl_game_get_stage_pointer(game, &world->stages[i]));
    }
    if (entry < pl_layout_size(writer->layout, PL_SYMBOL_LEVEL_TABLE))
        pl_rom_writer_set(writer, PL_SYMBOL_LEVEL_TABLE, entry, PL_SPARE_BYTE);
    while (writer->layout->series_size == 0 &&
           n_worlds < pl_layout_size(writer->layout, PL_SYMBOL_WORLD_OFFSETS))
        pl_rom_writer_set(writer, PL_SYMBOL_WORLD_OFFSETS, n_worlds++, 0);
}

static void write_level_halfways(const PlGame *game, guint8 *table)
{
    guint8 entry = 0;

    for (guint number = 0; number < MIN(pl_game_get_n_worlds(game), LEVEL_HALFWAY_OFFSETS);
         number++) {
        const PlWorld *world = &pl_game_get_worlds(game)->worlds[number];

        table[number] = entry;
        for (guint level = 0; level < count_levels(game, world); level++)
            table[LEVEL_HALFWAY_OFFSETS + entry++] = world->halfway_pages[level];
    }
}

static void write_world(const PlGame *game, guint number, const PlRomWriter *whole)
{
    const PlWorld *world = &pl_game_get_worlds(game)->worlds[number];
    PlTraits traits = pl_game_get_traits(game, number);
    PlRomWriter writer = pl_rom_writer_for_series(whole, traits.series);

    for (guint i = 0; i < HALFWAY_BYTES && locate_level_halfways(whole->layout) < 0; i++)
        pl_rom_writer_set(&writer, PL_SYMBOL_HALFWAY_PAGES, traits.number * HALFWAY_BYTES + i,
                          world->halfway_pages[2 * i] << 4 | world->halfway_pages[2 * i + 1]);
    pl_rom_writer_set(&writer, PL_SYMBOL_COIN_QUOTAS, traits.number, world->coin_quota);
}

static gboolean write_worlds(const PlGame *game, PlRomWriter *writer, GError **error)
{
    const PlWorlds *worlds = pl_game_get_worlds(game);
    const PlWorlds *original = pl_game_get_worlds(pl_game_get_original(game));
    gssize level_halfways = locate_level_halfways(writer->layout);

    if (!pl_game_check_level_table(game, error))
        return FALSE;
    for (guint series = 0;
         series < pl_layout_count_series(writer->layout) && !level_table_holds(game); series++) {
        PlRomWriter tables = pl_rom_writer_for_series(writer, series);

        write_level_table(game, &tables);
    }
    if (worlds_equal(worlds, original))
        return TRUE;

    if (level_halfways >= 0)
        write_level_halfways(game, writer->bytes + level_halfways);
    for (guint number = 0; number < worlds->n_worlds; number++)
        write_world(game, number, writer);
    /* The second quest can start in any world, and one that is gone plays the first. */
    for (guint i = worlds->n_worlds * HALFWAY_BYTES;
         i < original->n_worlds * HALFWAY_BYTES && level_halfways < 0; i++)
        pl_rom_writer_set(writer, PL_SYMBOL_HALFWAY_PAGES, i, 0);
    for (guint i = 0; i < pl_game_count_warps(game); i++)
        pl_rom_writer_set(writer, PL_SYMBOL_WARPS, i, worlds->warps[i]);
    if (worlds->last_world != original->last_world) {
        for (gsize i = 0; i < G_N_ELEMENTS(last_world_places); i++)
            pl_rom_writer_set(writer, last_world_places[i], 0, worlds->last_world);
        pl_early_end_write(writer, worlds->last_world);
    }
    return TRUE;
}

static gboolean reads_back(const PlGame *game, const PlGame *saved)
{
    const PlWorlds *meant = pl_game_get_worlds(game), *found = pl_game_get_worlds(saved);

    for (guint number = 0; number < meant->n_worlds; number++) {
        const PlWorld *world = &meant->worlds[number];
        const PlLayout *layout = pl_layout_for_world(pl_game_get_layout(saved), number);

        for (guint i = 0; i < world->n_stages; i++) {
            guint8 entry = pl_lookup_level_entry(layout, number - layout->series_start, i);

            if (pl_layout_read(layout, PL_SYMBOL_LEVEL_TABLE, entry) !=
                pl_game_get_stage_pointer(game, &world->stages[i]))
                return FALSE;
        }
        if (number >= found->n_worlds)
            continue;
        if (number < pl_layout_size(layout, PL_SYMBOL_COIN_QUOTAS) &&
            world->coin_quota != found->worlds[number].coin_quota)
            return FALSE;
        for (guint level = 0; level < count_levels(game, world); level++) {
            if (pl_game_get_halfway(game, number, level) !=
                pl_game_get_halfway(saved, number, level))
                return FALSE;
        }
    }
    return memcmp(meant->warps, found->warps, pl_game_count_warps(game)) == 0 &&
           meant->last_world == found->last_world;
}

/* Comparing and merging */

static gboolean equal(const PlGame *a, const PlGame *b)
{
    return worlds_equal(pl_game_get_worlds(a), pl_game_get_worlds(b));
}

static gboolean matches(const PlGame *a, const PlGame *b)
{
    g_autofree PlWorlds *first = spell_worlds(a);
    g_autofree PlWorlds *second = spell_worlds(b);

    return worlds_equal(first, second);
}

static gboolean merge_worlds(PlMerge *merge)
{
    g_autofree PlWorlds *ours = spell_worlds(merge->ours);
    g_autofree PlWorlds *base = spell_worlds(merge->base);
    g_autofree PlWorlds *result = spell_worlds(merge->theirs);
    gboolean agree = TRUE;

    if (!pl_merge_has_same_pointers(merge))
        return FALSE;
#define MERGE(member) \
    pl_merge_value(merge, &ours->member, &base->member, &result->member, sizeof ours->member)
    agree &= MERGE(n_worlds);
    agree &= MERGE(last_world);
    for (guint i = 0; i < PL_MAX_WARPS; i++)
        agree &= MERGE(warps[i]);
    for (guint world = 0; world < PL_MAX_WORLDS; world++)
        agree &= MERGE(worlds[world]);
#undef MERGE
    if (!agree)
        pl_phrase_add_item(merge->conflicts, _("the worlds"));

    for (guint i = 0; i < result->n_worlds; i++) {
        PlWorld *world = &result->worlds[i];
        for (guint stage = 0; stage < world->n_stages; stage++)
            world->stages[stage].area = pl_game_find_pointer(
                merge->result, pl_pointer_in_series(world->stages[stage].pointer,
                                                    pl_game_get_traits(merge->result, i).series));
    }
    *pl_game_edit_worlds(merge->result) = *result;
    return TRUE;
}

/* Serialising */

static GVariant *pack_bytes(const void *bytes, gsize size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, size, 1);
}

static GVariant *pack_worlds(const PlWorlds *worlds)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" WORLD_TYPE));

    for (guint number = 0; number < worlds->n_worlds; number++) {
        const PlWorld *world = &worlds->worlds[number];
        GVariantBuilder stages = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uy)"));

        for (guint i = 0; i < world->n_stages; i++)
            g_variant_builder_add(&stages, "(uy)", world->stages[i].area, world->stages[i].pointer);
        g_variant_builder_add(&list, "(a(uy)@ayy)", &stages,
                              pack_bytes(world->halfway_pages, sizeof world->halfway_pages),
                              world->coin_quota);
    }
    return g_variant_new("(a" WORLD_TYPE "u@ay)", &list, worlds->last_world,
                         pack_bytes(worlds->warps, sizeof worlds->warps));
}

/* A list of one, or of none if the worlds are the ROM's. */
static GVariant *serialise(const PlGame *game)
{
    GVariant *edited =
        equal(game, pl_game_get_original(game)) ? NULL : pack_worlds(pl_game_get_worlds(game));

    return g_variant_new_array(G_VARIANT_TYPE(WORLDS_TYPE), &edited, edited != NULL);
}

static void unpack_bytes(GVariant *value, void *bytes, gsize size)
{
    memcpy(bytes, g_variant_get_data(value), MIN(size, g_variant_get_size(value)));
}

static void unpack_worlds(PlWorlds *worlds, GVariant *maybe)
{
    g_autoptr(GVariant) list = NULL;
    g_autoptr(GVariant) warps = NULL;

    *worlds = (PlWorlds){ 0 };
    g_variant_get_child(maybe, 0, "(@a" WORLD_TYPE "u@ay)", &list, &worlds->last_world, &warps);
    worlds->n_worlds = MIN(g_variant_n_children(list), PL_MAX_WORLDS);
    for (guint number = 0; number < worlds->n_worlds; number++) {
        PlWorld *world = &worlds->worlds[number];
        g_autoptr(GVariant) stages = NULL;
        g_autoptr(GVariant) halfways = NULL;

        g_variant_get_child(list, number, "(@a(uy)@ayy)", &stages, &halfways, &world->coin_quota);
        world->n_stages = MIN(g_variant_n_children(stages), PL_MAX_STAGES);
        for (guint i = 0; i < world->n_stages; i++)
            g_variant_get_child(stages, i, "(uy)", &world->stages[i].area,
                                &world->stages[i].pointer);
        unpack_bytes(halfways, world->halfway_pages, sizeof world->halfway_pages);
    }
    unpack_bytes(warps, worlds->warps, sizeof worlds->warps);
}

static gboolean deserialise(PlGame *game, GVariant *maybe)
{
    if (g_variant_n_children(maybe) > 0)
        unpack_worlds(pl_game_edit_worlds(game), maybe);
    for (guint number = 0; number < pl_game_get_n_worlds(game); number++) {
        const PlWorld *world = &pl_game_get_worlds(game)->worlds[number];

        for (guint i = 0; i < world->n_stages; i++) {
            if (world->stages[i].area != PL_NO_ID &&
                pl_game_find_index(game, world->stages[i].area) < 0)
                return FALSE;
        }
    }
    return pl_game_get_worlds(game)->last_world < pl_game_get_n_worlds(game);
}

const PlPart pl_part_worlds = {
    .label = N_("Worlds"),
    .size = sizeof(PlWorlds),
    .read = read_worlds,
    .write = write_worlds,
    .reads_back = reads_back,
    .equal = equal,
    .matches = matches,
    .type = "a" WORLDS_TYPE,
    .serialise = serialise,
    .deserialise = deserialise,
    .merge = merge_worlds,
};
