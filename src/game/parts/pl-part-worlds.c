/* Reads the worlds from the ROM's tables, and writes back those that have changed. */
#include "game/model/pl-game-private.h"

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

/* Worlds past the last stay in the tables, for as long as each starts after the one before. */
static void count_worlds(const PlLayout *layout, PlWorlds *worlds)
{
    guint capacity = CLAMP(pl_layout_size(layout, PL_SYMBOL_WORLD_OFFSETS), 1, PL_MAX_WORLDS);

    worlds->n_worlds = pl_layout_count_fixed_worlds(layout);
    if (worlds->n_worlds > 0) {
        worlds->last_world = worlds->n_worlds - 1;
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
static void read_stages(PlGame *game, guint number)
{
    const PlLayout *layout = get_tables(game, number);
    PlWorld *world = &game->worlds->worlds[number];
    guint start = get_offset(layout, number);
    guint end = MAX(pl_layout_size(layout, PL_SYMBOL_LEVEL_TABLE), start + 1);
    gboolean is_bounded = FALSE;

    for (guint other = 0; other < game->worlds->n_worlds; other++) {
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

static void read_halfways(PlGame *game, guint number)
{
    const PlLayout *layout = get_tables(game, number);
    PlWorld *world = &game->worlds->worlds[number];
    gssize offset = locate_level_halfways(layout);

    if (offset >= 0) {
        const guint8 *image = g_bytes_get_data(pl_rom_get_bytes(pl_game_get_rom(game)), NULL);
        const guint8 *table = image + offset;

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

void pl_world_tables_read(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlWorlds *worlds = game->worlds;

    count_worlds(layout, worlds);
    for (guint number = 0; number < worlds->n_worlds; number++) {
        read_stages(game, number);
        read_halfways(game, number);
        worlds->worlds[number].coin_quota =
            pl_layout_read(layout, PL_SYMBOL_COIN_QUOTAS, pl_game_get_traits(game, number).number);
    }
    for (guint i = 0; i < pl_game_count_warps(game); i++)
        worlds->warps[i] = pl_layout_read(layout, PL_SYMBOL_WARPS, i);
}

/* Writing */

static gboolean level_table_holds(const PlGame *game)
{
    const PlWorlds *now = game->worlds;
    const PlWorlds *then = game->origin->worlds;

    if (now->n_worlds != then->n_worlds)
        return FALSE;
    for (guint number = 0; number < now->n_worlds; number++) {
        const PlWorld *world = &now->worlds[number];

        if (world->n_stages != then->worlds[number].n_stages)
            return FALSE;
        for (guint i = 0; i < world->n_stages; i++) {
            if (pl_game_get_stage_pointer(game, &world->stages[i]) !=
                then->worlds[number].stages[i].pointer)
                return FALSE;
        }
    }
    return TRUE;
}

static void write_level_table(const PlGame *game, PlRomWriter *image)
{
    guint n_worlds = 0;
    guint entry = 0;

    for (guint number = 0; number < game->worlds->n_worlds; number++) {
        const PlWorld *world = &game->worlds->worlds[number];

        if (get_tables(game, number) != image->layout)
            continue;
        pl_rom_writer_set(image, PL_SYMBOL_WORLD_OFFSETS, n_worlds++, entry);
        for (guint i = 0; i < world->n_stages; i++)
            pl_rom_writer_set(image, PL_SYMBOL_LEVEL_TABLE, entry++,
                              pl_game_get_stage_pointer(game, &world->stages[i]));
    }
    if (entry < pl_layout_size(image->layout, PL_SYMBOL_LEVEL_TABLE))
        pl_rom_writer_set(image, PL_SYMBOL_LEVEL_TABLE, entry, PL_SPARE_BYTE);
    while (image->layout->series_size == 0 &&
           n_worlds < pl_layout_size(image->layout, PL_SYMBOL_WORLD_OFFSETS))
        pl_rom_writer_set(image, PL_SYMBOL_WORLD_OFFSETS, n_worlds++, 0);
}

static void write_level_halfways(const PlGame *game, guint8 *table)
{
    guint8 entry = 0;

    for (guint number = 0; number < MIN(game->worlds->n_worlds, LEVEL_HALFWAY_OFFSETS); number++) {
        const PlWorld *world = &game->worlds->worlds[number];

        table[number] = entry;
        for (guint level = 0; level < count_levels(game, world); level++)
            table[LEVEL_HALFWAY_OFFSETS + entry++] = world->halfway_pages[level];
    }
}

static void write_world(const PlGame *game, guint number, const PlRomWriter *whole)
{
    const PlWorld *world = &game->worlds->worlds[number];
    PlTraits traits = pl_game_get_traits(game, number);
    PlRomWriter image = pl_rom_writer_for_series(whole, traits.series);

    for (guint i = 0; i < HALFWAY_BYTES && locate_level_halfways(whole->layout) < 0; i++)
        pl_rom_writer_set(&image, PL_SYMBOL_HALFWAY_PAGES, traits.number * HALFWAY_BYTES + i,
                          world->halfway_pages[2 * i] << 4 | world->halfway_pages[2 * i + 1]);
    pl_rom_writer_set(&image, PL_SYMBOL_COIN_QUOTAS, traits.number, world->coin_quota);
}

void pl_world_tables_write(const PlGame *game, PlRomWriter *image)
{
    const PlWorlds *worlds = game->worlds;
    gssize level_halfways = locate_level_halfways(image->layout);

    for (guint series = 0;
         series < pl_layout_count_series(image->layout) && !level_table_holds(game); series++) {
        PlRomWriter tables = pl_rom_writer_for_series(image, series);

        write_level_table(game, &tables);
    }
    if (pl_worlds_equal(worlds, game->origin->worlds))
        return;

    if (level_halfways >= 0)
        write_level_halfways(game, image->bytes + level_halfways);
    for (guint number = 0; number < worlds->n_worlds; number++)
        write_world(game, number, image);
    for (guint i = 0; i < pl_game_count_warps(game); i++)
        pl_rom_writer_set(image, PL_SYMBOL_WARPS, i, worlds->warps[i]);
    if (worlds->last_world != game->origin->worlds->last_world) {
        for (gsize i = 0; i < G_N_ELEMENTS(last_world_places); i++)
            pl_rom_writer_set(image, last_world_places[i], 0, worlds->last_world);
    }
}
