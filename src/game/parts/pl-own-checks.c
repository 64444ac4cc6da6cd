#include "game/parts/pl-own-checks.h"

#include "game/layout/pl-engine-symbols.h"
#include "game/model/pl-mazes.h"

/* The game numbers the worlds of each series from 0. */
static guint get_first_world(const PlLayout *layout, const PlArea *area)
{
    return pl_layout_for_series(layout, area->series)->series_start;
}

static void read_check(const PlLayout *layout, PlArea *area, guint8 entry)
{
    guint8 restart_page = pl_layout_read(layout, PL_SYMBOL_CHECK_RESTARTS, entry);
    PlLoop loop = {
        .world =
            pl_layout_read(layout, PL_SYMBOL_CHECK_WORLDS, entry) + get_first_world(layout, area),
        .page = pl_layout_read(layout, PL_SYMBOL_CHECK_PAGES, entry),
        .height = pl_layout_read(layout, PL_SYMBOL_CHECK_HEIGHTS, entry),
        .restart_page = restart_page,
        .source = { TRUE, restart_page, pl_layout_read(layout, PL_SYMBOL_CHECK_OFFSETS, entry) },
    };

    pl_area_add_loop(area, &loop);
}

void pl_own_checks_read(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    guint n_left = pl_layout_has(layout, PL_SYMBOL_CHECK_COUNTS) ? PL_MAX_OWN_CHECKS : 0;

    for (guint i = 0; n_left > 0 && i < pl_game_get_n_areas(game); i++) {
        PlId id = pl_game_get_area_at(game, i)->id;
        guint8 pointer = pl_game_get_pointer(game, id);
        guint first = pl_layout_read(layout, PL_SYMBOL_CHECK_FIRSTS, pointer);
        guint count = MIN(pl_layout_read(layout, PL_SYMBOL_CHECK_COUNTS, pointer), n_left);
        PlArea *area = count > 0 ? pl_game_edit_area(game, id) : NULL;

        for (guint j = 0; j < count; j++)
            read_check(layout, area, first + j);
        n_left -= count;
    }
}

/* A wide stream needs no offset, so one that is too large for its byte does no harm. */
static void write_checks(const PlGame *game, PlRomWriter *writer, const PlArea *area, guint first)
{
    const GArray *offsets = pl_game_get_stream(game, area->id, PL_STREAM_OBJECTS)->restarts;
    guint8 pointer = pl_game_get_pointer(game, area->id);

    pl_rom_writer_set(writer, PL_SYMBOL_CHECK_FIRSTS, pointer, first);
    pl_rom_writer_set(writer, PL_SYMBOL_CHECK_COUNTS, pointer, area->loops->len);
    for (guint i = 0; i < area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area, i);

        pl_rom_writer_set(writer, PL_SYMBOL_CHECK_WORLDS, first + i,
                          loop->world - get_first_world(writer->layout, area));
        pl_rom_writer_set(writer, PL_SYMBOL_CHECK_PAGES, first + i, loop->page);
        pl_rom_writer_set(writer, PL_SYMBOL_CHECK_HEIGHTS, first + i, loop->height);
        pl_rom_writer_set(writer, PL_SYMBOL_CHECK_RESTARTS, first + i, loop->restart_page);
        pl_rom_writer_set(writer, PL_SYMBOL_CHECK_OFFSETS, first + i,
                          g_array_index(offsets, guint, i));
    }
}

void pl_own_checks_write(const PlGame *game, PlRomWriter *writer)
{
    guint next = 0;

    for (PlSymbol table = PL_SYMBOL_CHECK_FIRSTS; table <= PL_SYMBOL_CHECK_OFFSETS; table++) {
        for (guint i = 0; i < PL_TABLE_REACH; i++)
            pl_rom_writer_set(writer, table, i, 0);
    }
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        if (pl_maze_is_own(game, area)) {
            write_checks(game, writer, area, next);
            next += area->loops->len;
        }
    }
}
