#include "game/model/pl-warps.h"

#include "game/layout/pl-routine.h"
#include "game/model/pl-worlds.h"
#include "nes/pl-nes-inspect.h"

/* The columns of a page from which a warp pipe is the middle one, and the right one. */
#define MIDDLE_COLUMN 6
#define RIGHT_COLUMN 10

#define THREE_PIPE_ROW_SIZE 4
#define ROW_MASK 0x0F
#define MAX_CYCLES 10000

/* A destination is the tile of its sign, and the letters' tiles follow the digits'. */
#define FIRST_LETTER 10
#define DIGITS_AND_LETTERS 36
#define DECIMAL 10

enum {
    ROW_FIRST_WORLD,
    ROW_INDOORS,
    ROW_OVERWORLD
};

static guint choose_usual_row(const PlPlace *place)
{
    if (place->world == 0)
        return ROW_FIRST_WORLD;
    return pl_pointer_get_type(place->pointer) == PL_AREA_OVERWORLD ? ROW_OVERWORLD : ROW_INDOORS;
}

/* The sequels single out areas one by one, so their own code is asked. */
static guint ask_for_row(const PlGame *game, const PlPlace *place)
{
    const PlLayout *view = pl_layout_for_world(pl_game_get_layout(game), place->world);
    g_autoptr(PlNes) nes =
        pl_routine_new_console(pl_game_get_rom(game), view, PL_SYMBOL_CHOOSE_WARP);
    const struct {
        PlSymbol symbol;
        guint value;
    } writes[] = {
        { PL_SYMBOL_SERIES, view->series },
        { PL_SYMBOL_WORLD, place->world - view->series_start },
        { PL_SYMBOL_LEVEL, place->level },
        { PL_SYMBOL_AREA_TYPE, pl_pointer_get_type(place->pointer) },
        { PL_SYMBOL_AREA_INDEX, pl_pointer_get_index(place->pointer) },
    };
    PlNesCall call = { .address = pl_layout_address(view, PL_SYMBOL_CHOOSE_WARP),
                       .max_cycles = MAX_CYCLES };

    for (gsize i = 0; i < G_N_ELEMENTS(writes); i++)
        pl_nes_poke(nes, pl_layout_address(view, writes[i].symbol), writes[i].value);
    pl_nes_call(nes, &call, NULL);
    return pl_nes_peek(nes, pl_layout_address(view, PL_SYMBOL_CHOSEN_WARP)) & ROW_MASK;
}

PlWarpZone pl_game_find_warp_zone(const PlGame *game, const PlPlace *place)
{
    const PlLayout *layout = pl_game_get_layout(game);
    gboolean has_one_pipe = pl_layout_number(layout, PL_SYMBOL_WARP_PIPES, PL_MAX_WARP_PIPES) == 1;
    guint row = pl_layout_has(layout, PL_SYMBOL_CHOOSE_WARP) ? ask_for_row(game, place)
                                                             : choose_usual_row(place);
    PlWarpZone zone = has_one_pipe ? (PlWarpZone){ row, 1 }
                                   : (PlWarpZone){ row * THREE_PIPE_ROW_SIZE, PL_MAX_WARP_PIPES };

    return zone.first + zone.n_pipes <= pl_game_count_warps(game) ? zone : (PlWarpZone){ 0 };
}

guint pl_warp_zone_find_pipe(const PlWarpZone *zone, int column)
{
    column %= PL_PAGE_COLUMNS;
    return zone->n_pipes > 1 ? (column >= MIDDLE_COLUMN) + (column >= RIGHT_COLUMN) : 0;
}

/* A warp loads no file, but for the one that follows the first of its series. */
gboolean pl_game_can_warp(const PlGame *game, guint world, guint8 destination)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_autofree char *name = pl_game_name_warp(game, destination);
    guint target = 0;

    if (!pl_layout_has_overlays(layout))
        return TRUE;
    if (!pl_game_parse_world(game, name, &target))
        return FALSE;

    const PlLayout *from = pl_layout_for_world(layout, world);
    const PlLayout *to = pl_layout_for_world(layout, target);
    return from == to || (from == pl_layout_for_series(layout, to->series) &&
                          !pl_game_get_traits(game, target).is_endless);
}

static gboolean has_letters(const PlGame *game)
{
    return pl_layout_count_series(pl_game_get_layout(game)) > 1;
}

char *pl_game_name_warp(const PlGame *game, guint8 destination)
{
    if (has_letters(game) && destination >= FIRST_LETTER && destination < DIGITS_AND_LETTERS)
        return g_strdup_printf("%c", 'A' + destination - FIRST_LETTER);
    return g_strdup_printf("%u", destination);
}

gboolean pl_game_parse_warp(const PlGame *game, const char *name, guint8 *destination)
{
    guint base = has_letters(game) && strlen(name) == 1 ? DIGITS_AND_LETTERS : DECIMAL;
    guint64 number = 0;

    if (!g_ascii_string_to_unsigned(name, base, 0, G_MAXUINT8, &number, NULL))
        return FALSE;
    *destination = number;
    return TRUE;
}
