#include "game/layout/pl-layout.h"

#include "game/layout/pl-rule-symbols.h"
#include "level/model/pl-links.h"
#include "nes/pl-opcodes.h"

#define END_OF_LIST 0xFF
#define USUAL_RUN_TASK 3
#define GROUP_SIZE 64 /* of metatiles */

/* Secondary hard mode starts at 5-3, unless the layout says otherwise. */
#define USUAL_HARD_WORLD 4
#define USUAL_HARD_LEVEL 2

/* The first game counts maze checks in threes in world 7. */
#define USUAL_GROUP_WORLD 6
#define USUAL_GROUP_SIZE 3

G_DEFINE_QUARK(pl_game_error, pl_game_error)

gboolean pl_game_fail(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(PL_GAME_ERROR, PL_GAME_ERROR_INVALID, format, arguments));
    va_end(arguments);
    return FALSE;
}

const PlAddressTables pl_address_tables[PL_N_STREAMS] = {
    [PL_STREAM_OBJECTS] = { PL_SYMBOL_OBJECT_BASES, PL_SYMBOL_OBJECT_LOW, PL_SYMBOL_OBJECT_HIGH },
    [PL_STREAM_ENEMIES] = { PL_SYMBOL_ENEMY_BASES, PL_SYMBOL_ENEMY_LOW, PL_SYMBOL_ENEMY_HIGH },
};

void pl_memory_map_show(PlMemoryMap *map, guint8 *memory, PlSegment segment, const guint8 *bytes)
{
    if (segment.size == 0 || map->count == PL_MAX_SEGMENTS)
        return;
    map->segments[map->count++] = segment;
    memcpy(memory + segment.address, bytes, segment.size);
}

static void fill(guint8 *memory, const PlMemoryMap *map, const guint8 *image)
{
    for (const PlSegment *segment = map->segments; segment < map->segments + map->count; segment++)
        memcpy(memory + segment->address, image + segment->offset, segment->size);
}

static PlLayout *revise_view(const PlLayout *view, const PlRom *rom)
{
    const guint8 *image = g_bytes_get_data(pl_rom_get_bytes(rom), NULL);
    PlLayout *copy = g_memdup2(view, sizeof *view);

    copy->is_known_dump = FALSE;
    fill(copy->memory, &copy->program_map, image);
    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++)
        fill(copy->tile_sets[type].bytes, &copy->tile_sets[type].map, image);
    if (copy->image != NULL)
        copy->image = pl_rom_get_bytes(rom);
    return copy;
}

PlLayout *pl_layout_revise(const PlLayout *layout, const PlRom *rom)
{
    PlLayout *copy = revise_view(layout, rom);

    if (copy->image != NULL)
        g_bytes_ref(copy->image);
    for (guint i = 0; i < layout->n_views; i++)
        copy->views[i] = revise_view(layout->views[i], rom);
    if (layout->ending != NULL)
        copy->ending = revise_view(layout->ending, rom);
    return copy;
}

void pl_layout_free(PlLayout *layout)
{
    if (layout == NULL)
        return;
    for (guint i = 0; i < layout->n_views; i++)
        g_free(layout->views[i]);
    g_free(layout->ending);
    g_clear_pointer(&layout->image, g_bytes_unref);
    g_free(layout);
}

/* Addresses */

static gboolean holds(const PlSegment *segment, guint address)
{
    return address >= segment->address && address - segment->address < segment->size;
}

static PlSegment find_top(const PlMemoryMap *map, guint address)
{
    for (guint i = map->count; i-- > 0;) {
        if (holds(&map->segments[i], address))
            return map->segments[i];
    }
    return (PlSegment){ 0 };
}

PlSegment pl_layout_find_top_segment(const PlLayout *layout, guint address)
{
    return find_top(&layout->program_map, address);
}

PlSegment pl_layout_find_segment(const PlLayout *layout, guint bank, guint address)
{
    guint bank_size = pl_layout_size(layout, PL_SYMBOL_BANK_WINDOW);
    PlSegment window = { layout->prg_offset + (gsize)bank * bank_size,
                         pl_layout_address(layout, PL_SYMBOL_BANK_WINDOW), bank_size, bank };

    if (bank != 0 && holds(&window, address))
        return (bank + 1UL) * bank_size <= layout->prg_size ? window : (PlSegment){ 0 };
    for (guint i = 0; i <= layout->n_views; i++) {
        PlSegment segment = pl_layout_find_top_segment(pl_layout_get_view(layout, i), address);

        if (segment.bank == bank)
            return segment;
    }
    return pl_layout_find_top_segment(layout, address);
}

static gssize locate(const PlMemoryMap *map, guint address)
{
    PlSegment segment = find_top(map, address);

    return segment.size > 0 ? (gssize)pl_segment_locate(&segment, address) : -1;
}

gssize pl_layout_locate(const PlLayout *layout, guint address)
{
    return locate(&layout->program_map, address);
}

gssize pl_layout_locate_beside(const PlLayout *layout, PlSymbol symbol, guint address)
{
    if (address >= PL_ADDRESS_SPACE || !pl_layout_is_switched(layout, symbol, address))
        return pl_layout_locate(layout, address);

    gsize bank = layout->symbols[symbol].banking.banks[address / PL_BANK_SIZE] - 1;
    return (gssize)(layout->prg_offset + bank * PL_BANK_SIZE + address % PL_BANK_SIZE);
}

gssize pl_layout_locate_tiles(const PlLayout *layout, guint address)
{
    return locate(&layout->tile_sets[PL_AREA_OVERWORLD].map, address);
}

/* Views */

const PlLayout *pl_layout_get_view(const PlLayout *layout, guint index)
{
    if (index > layout->n_views)
        return NULL;
    return index == 0 ? layout : layout->views[index - 1];
}

const PlLayout *pl_layout_for_world(const PlLayout *layout, guint world)
{
    for (guint i = layout->n_views; i-- > 0;) {
        if (world >= layout->views[i]->first_world)
            return layout->views[i];
    }
    return layout;
}

const PlLayout *pl_layout_for_series(const PlLayout *layout, guint series)
{
    for (guint i = 0; series > 0 && i < layout->n_views; i++) {
        if (layout->views[i]->series == series)
            return layout->views[i];
    }
    return layout;
}

const PlLayout *pl_layout_for_bank(const PlLayout *layout, guint bank)
{
    for (guint i = 0; i < layout->n_views; i++) {
        if (layout->views[i]->bank == bank)
            return layout->views[i];
    }
    return layout;
}

guint pl_layout_count_series(const PlLayout *layout)
{
    return pl_layout_for_world(layout, G_MAXUINT)->series + 1;
}

guint pl_layout_count_fixed_worlds(const PlLayout *layout)
{
    const PlLayout *last = pl_layout_for_world(layout, G_MAXUINT);

    return last->series_start + last->series_size;
}

guint pl_layout_read_file_list(const PlLayout *layout, PlFileList list, guint8 *ids, guint most)
{
    guint16 address = pl_layout_read_address(layout, PL_SYMBOL_FILE_LISTS_LOW, list);
    guint count = 0;

    while (count < most && layout->memory[address] != END_OF_LIST)
        ids[count++] = layout->memory[address++];
    return count;
}

guint pl_layout_find_list_world(const PlLayout *layout, PlFileList list)
{
    guint later = pl_layout_number(layout, PL_SYMBOL_SECOND_FILE_WORLD, G_MAXUINT);
    guint endless = pl_layout_number(layout, PL_SYMBOL_ENDLESS_WORLD, G_MAXUINT);

    if (list == PL_LIST_SECOND_SERIES)
        return layout->series_size;
    if (list == PL_LIST_FIRST_WORLDS || later == 0 || later >= layout->series_size)
        return 0;
    if (list == PL_LIST_LATER_WORLDS)
        return later;
    return endless > later && endless < layout->series_size ? endless : 0;
}

/* What the game has */

guint pl_layout_get_n_slots(const PlLayout *layout)
{
    return MIN(pl_layout_number(layout, PL_SYMBOL_HIGHEST_SLOT, PL_USUAL_SLOTS - 1) + 1,
               PL_MAX_SLOTS);
}

guint pl_layout_get_run_task(const PlLayout *layout)
{
    return pl_layout_number(layout, PL_SYMBOL_RUN_TASK, USUAL_RUN_TASK);
}

gboolean pl_layout_has_enemy(const PlLayout *layout, PlEnemyKind kind)
{
    for (guint i = 0; i < pl_layout_size(layout, PL_SYMBOL_LACKING_ENEMIES); i++) {
        if (pl_layout_read(layout, PL_SYMBOL_LACKING_ENEMIES, i) == kind)
            return FALSE;
    }
    return pl_catalogue_has_enemy(pl_catalogue_get(layout->catalogue), kind);
}

PlMetatileParts pl_layout_read_metatile(const PlLayout *layout, guint8 metatile)
{
    guint group = metatile / GROUP_SIZE, index = metatile % GROUP_SIZE;
    guint tiles = pl_layout_read_address(layout, PL_SYMBOL_METATILE_GROUPS_LOW, group);
    guint palettes = pl_layout_read_address(layout, PL_SYMBOL_PALETTE_GROUPS_LOW, group);
    PlMetatileParts parts = { .palette = group };

    if (pl_layout_has(layout, PL_SYMBOL_METATILE_TRAITS)) {
        guint8 traits = pl_layout_read(layout, PL_SYMBOL_METATILE_TRAITS, metatile);

        for (guint i = 0; i < PL_METATILE_TILES; i++)
            parts.tiles[i] = pl_layout_read(layout, PL_SYMBOL_TOP_LEFT_TILES + i, metatile);
        parts.palette = traits / GROUP_SIZE;
        parts.is_in_grid = traits % GROUP_SIZE != 0;
        return parts;
    }
    for (guint i = 0; i < PL_METATILE_TILES; i++)
        parts.tiles[i] = pl_layout_peek(layout, PL_SYMBOL_METATILE_GROUPS_LOW,
                                        tiles + index * PL_METATILE_TILES + i);
    if (pl_layout_has(layout, PL_SYMBOL_PALETTE_GROUPS_LOW))
        parts.palette =
            pl_layout_peek(layout, PL_SYMBOL_PALETTE_GROUPS_LOW, palettes + index) / GROUP_SIZE;
    parts.is_in_grid = metatile >= pl_layout_read(layout, PL_SYMBOL_COLLISION_MINIMUM, group);
    return parts;
}

/* Traits */

static PlMazeKeys find_maze_keys(const PlLayout *view)
{
    if (pl_layout_has(view, PL_SYMBOL_AREA_LOOPS))
        return PL_MAZES_BY_AREA;
    if (!pl_layout_has(view, PL_SYMBOL_LOOP_OFFSETS))
        return PL_MAZES_NONE;
    if (pl_layout_has(view, PL_SYMBOL_LOOP_KEY))
        return PL_MAZES_BY_LEVEL;
    /* The numbers of the lettered worlds are taken by the first series. */
    return view->series == 0 ? PL_MAZES_BY_WORLD : PL_MAZES_NONE;
}

static guint find_maze_group_size(const PlLayout *view, guint number)
{
    if (pl_layout_has(view, PL_SYMBOL_AREA_LOOPS) || pl_layout_has(view, PL_SYMBOL_LOOP_GROUPS))
        return PL_ANY_GROUP_SIZE;
    if (!pl_layout_has(view, PL_SYMBOL_LOOP_CHECKS) ||
        number != pl_layout_number(view, PL_SYMBOL_LOOP_GROUP_WORLD, USUAL_GROUP_WORLD))
        return 1;
    return MAX(pl_layout_number(view, PL_SYMBOL_LOOP_GROUP_SIZE, USUAL_GROUP_SIZE), 1);
}

/* A plain number is what the ROM had when it was opened or expanded, and so yields to its byte. */
static guint read_rule(const PlLayout *view, PlSymbol byte, PlSymbol number, guint usual)
{
    return pl_layout_has(view, byte) ? pl_layout_read(view, byte, 0)
                                     : pl_layout_number(view, number, usual);
}

static gboolean are_first_pipes_full(const PlLayout *view)
{
    if (pl_layout_has(view, PL_SYMBOL_PLANT_BRANCH))
        return pl_layout_read(view, PL_SYMBOL_PLANT_BRANCH, 0) != PL_OPCODE_BEQ;
    return pl_layout_number(view, PL_SYMBOL_FIRST_PIPES_FULL, FALSE) != 0;
}

static guint find_first_hard_level(const PlLayout *view, guint number)
{
    guint hard_world =
        read_rule(view, PL_SYMBOL_HARD_WORLD_BYTE, PL_SYMBOL_HARD_WORLD, USUAL_HARD_WORLD);
    guint hard_level =
        read_rule(view, PL_SYMBOL_HARD_LEVEL_BYTE, PL_SYMBOL_HARD_LEVEL, USUAL_HARD_LEVEL);

    if (view->series > 0 || number > hard_world)
        return 0;
    return number == hard_world ? hard_level : G_MAXUINT;
}

static PlTint tint_springs(const PlLayout *view, guint number)
{
    for (PlSymbol symbol = PL_SYMBOL_STRONG_SPRING_WORLD; symbol <= PL_SYMBOL_STRONG_SPRING_WORLD_3;
         symbol++) {
        if (pl_layout_number(view, symbol, G_MAXUINT) == number)
            return PL_TINT_GREEN;
    }
    return pl_layout_has(view, PL_SYMBOL_STRONG_SPRING_WORLD) ? PL_TINT_RED : PL_TINT_USUAL;
}

static PlTint tint_plants(const PlLayout *view, guint number)
{
    if (!pl_layout_has(view, PL_SYMBOL_RED_PLANT_WORLD))
        return PL_TINT_USUAL;
    return view->series > 0 || number >= pl_layout_address(view, PL_SYMBOL_RED_PLANT_WORLD)
               ? PL_TINT_RED
               : PL_TINT_GREEN;
}

PlTraits pl_layout_get_traits(const PlLayout *layout, guint world)
{
    const PlLayout *view = pl_layout_for_world(layout, world);
    guint number = world - view->series_start;
    gboolean is_endless = pl_layout_number(view, PL_SYMBOL_ENDLESS_WORLD, G_MAXUINT) == number;

    return (PlTraits){
        .series = view->series,
        .number = number,
        .link_world = is_endless ? PL_LINK_ANY_WORLD : number,
        .is_endless = is_endless,
        .mazes = find_maze_keys(view),
        .maze_group_size = find_maze_group_size(view, number),
        .first_hard_level = find_first_hard_level(view, number),
        .first_pipes_empty = world == 0 && !are_first_pipes_full(view),
        .springs = tint_springs(view, number),
        .plants = tint_plants(view, number),
    };
}

guint pl_layout_find_world(const PlLayout *layout, guint series, guint number)
{
    const PlLayout *view = pl_layout_for_series(layout, series);

    return number < view->series_size ? view->series_start + number : number;
}

/* Of a game that is all in memory at once, all can run. */
static gboolean has_code(const PlLayout *layout, guint world, PlSymbol routine)
{
    return !pl_layout_has_overlays(layout) ||
           pl_layout_has(pl_layout_for_world(layout, world), routine);
}

gboolean pl_layout_can_run_object(const PlLayout *layout, guint world, PlObjectKind kind)
{
    switch (kind) {
    case PL_OBJECT_HANGING_PIPE_HIGH:
    case PL_OBJECT_HANGING_PIPE_LOW:
        return has_code(layout, world, PL_SYMBOL_HANGING_PIPE_CODE);
    case PL_OBJECT_WIND_ON:
    case PL_OBJECT_WIND_OFF:
        return has_code(layout, world, PL_SYMBOL_WIND_CODE);
    default:
        return TRUE;
    }
}

gboolean pl_layout_can_run_enemy(const PlLayout *layout, guint world, PlEnemyKind kind)
{
    return kind != PL_ENEMY_HANGING_PIRANHA_PLANT ||
           has_code(layout, world, PL_SYMBOL_HANGING_PIPE_CODE);
}
