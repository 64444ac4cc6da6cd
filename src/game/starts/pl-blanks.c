#include "game/starts/pl-blanks.h"

#include <glib/gi18n.h>

#include "game/starts/pl-endings.h"

/* Values of a header's fields; pl-header.c names them all. */
#define TIMER_KEEP 0
#define ENTRANCE_MIDDLE 3
#define BACKGROUND_HILLS 2

/* A room of one screen. */
#define ROOM_COINS_COLUMN 6
#define ROOM_COINS 5
#define ROOM_EXIT_COLUMN 12
#define WATER_EXIT_COLUMN 14
#define EXIT_ROW 9
#define HIGH_COINS_ROW 7
#define LOW_COINS_ROW 9

/* The clouds. The screen stops with their edge in its middle. */
#define CLOUD_COINS_COLUMN 12
#define CLOUD_COINS 16
#define CLOUD_EDGE_COLUMN 39
#define CLOUD_LOCK_COLUMN 54

/* A level has this many pages to build on, and then its ending. The game erases Bowser's bridge
 * from an even page. */
#define LEVEL_PAGES 6
#define END (LEVEL_PAGES * PL_PAGE_COLUMNS)

/* The pipe that brings a player back from a room fits in before it. */
#define FLAGPOLE_COLUMN (END + 8)

#define HALL_COLUMNS 8

static const PlName room_names[PL_N_ROOM_KINDS] = {
    [PL_ROOM_UNDERGROUND] = { "underground", N_("Underground") },
    [PL_ROOM_CLOUDS] = { "clouds", N_("In the Clouds") },
    [PL_ROOM_WATER] = { "water", N_("Water") },
    [PL_ROOM_OVERWORLD] = { "overworld", N_("Overworld") },
    [PL_ROOM_CASTLE] = { "castle", N_("Castle") },
};

const PlName *pl_room_kind_name(PlRoomKind kind)
{
    g_return_val_if_fail(kind < PL_N_ROOM_KINDS, room_names);

    return &room_names[kind];
}

gboolean pl_room_kind_from_id(const char *id, PlRoomKind *kind)
{
    for (PlRoomKind candidate = 0; candidate < PL_N_ROOM_KINDS; candidate++) {
        if (g_strcmp0(id, room_names[candidate].id) == 0) {
            *kind = candidate;
            return TRUE;
        }
    }
    return FALSE;
}

static void add_fixed(PlArea *area, PlObjectKind kind, int column)
{
    pl_area_put(area, kind, column, 0, 1);
}

/* A change shows from the column after its own. */
static void set_floor_from(PlArea *area, int column, guint8 floor)
{
    PlObject change = pl_object_make(PL_OBJECT_FLOOR_CHANGE, column - 1, 0);

    change.floor = floor;
    pl_area_add_object(area, &change);
}

PlArea *pl_blank_area_new(PlAreaType type)
{
    PlArea *area = pl_area_new(type);

    if (type == PL_AREA_WATER)
        area->header.foreground = PL_FOREGROUND_UNDER_WATER;
    else if (type == PL_AREA_OVERWORLD)
        area->header.background = BACKGROUND_HILLS;
    else
        area->header.floor =
            type == PL_AREA_CASTLE ? PL_FLOOR_WITH_THICK_CEILING : PL_FLOOR_WITH_CEILING;
    return area;
}

PlObject pl_blank_arrival_pipe(guint page)
{
    PlObject pipe = pl_object_make(PL_OBJECT_PIPE, (int)page * PL_PAGE_COLUMNS + PL_ARRIVAL_COLUMN,
                                   PL_ARRIVAL_ROW);

    pipe.length = PL_ARRIVAL_HEIGHT;
    return pipe;
}

/* Rooms. Each function that furnishes one returns the column of its way out. */

static int furnish_clouds(PlArea *area)
{
    area->header.style = PL_STYLE_CLOUD;
    area->header.background = 0;
    pl_area_put(area, PL_OBJECT_COIN_ROW, CLOUD_COINS_COLUMN, HIGH_COINS_ROW, CLOUD_COINS);
    set_floor_from(area, CLOUD_EDGE_COLUMN, PL_FLOOR_NONE);
    add_fixed(area, PL_OBJECT_SCROLL_LOCK, CLOUD_LOCK_COLUMN);
    return 0;
}

static int furnish_screen(PlArea *area)
{
    add_fixed(area, PL_OBJECT_SCROLL_LOCK, 0);
    pl_area_put(area, PL_OBJECT_COIN_ROW, ROOM_COINS_COLUMN, HIGH_COINS_ROW, ROOM_COINS);
    pl_area_put(area, PL_OBJECT_COIN_ROW, ROOM_COINS_COLUMN, LOW_COINS_ROW, ROOM_COINS);
    if (area->type != PL_AREA_WATER) {
        pl_area_put(area, PL_OBJECT_EXIT_PIPE, ROOM_EXIT_COLUMN, EXIT_ROW, 1);
        return ROOM_EXIT_COLUMN;
    }
    set_floor_from(area, WATER_EXIT_COLUMN, PL_FLOOR_SOLID);
    pl_area_put(area, PL_OBJECT_WATER_PIPE, WATER_EXIT_COLUMN, EXIT_ROW, 1);
    return WATER_EXIT_COLUMN;
}

PlArea *pl_blank_room_new(PlRoomKind kind, gboolean has_pipe, int *exit_column)
{
    static const PlAreaType types[PL_N_ROOM_KINDS] = {
        [PL_ROOM_UNDERGROUND] = PL_AREA_UNDERGROUND,
        [PL_ROOM_CLOUDS] = PL_AREA_OVERWORLD,
        [PL_ROOM_WATER] = PL_AREA_WATER,
        [PL_ROOM_OVERWORLD] = PL_AREA_OVERWORLD,
        [PL_ROOM_CASTLE] = PL_AREA_CASTLE,
    };

    g_return_val_if_fail(kind < PL_N_ROOM_KINDS, NULL);

    PlArea *area = pl_blank_area_new(types[kind]);
    PlObject pipe = pl_blank_arrival_pipe(0);

    area->header.timer = TIMER_KEEP;
    area->header.entrance = ENTRANCE_MIDDLE;
    if (has_pipe)
        pl_area_add_object(area, &pipe);
    *exit_column = kind == PL_ROOM_CLOUDS ? furnish_clouds(area) : furnish_screen(area);
    return area;
}

/* Levels */

static void end_at_flagpole(PlArea *area)
{
    /* A flagpole and a castle would cut holes into water. */
    if (area->type == PL_AREA_WATER)
        add_fixed(area, PL_OBJECT_FOREGROUND_CHANGE, FLAGPOLE_COLUMN - 1);
    if (area->header.floor != PL_FLOOR_PLAIN)
        set_floor_from(area, FLAGPOLE_COLUMN, PL_FLOOR_PLAIN);
    pl_ending_add_flagpole(area, FLAGPOLE_COLUMN);
}

/* A player takes the axe by landing on it, which a low ceiling makes sure of. */
static void end_at_axe(PlArea *area)
{
    set_floor_from(area, END - HALL_COLUMNS, PL_FLOOR_WITH_LOW_CEILING);
    pl_ending_add_bridge(area, LEVEL_PAGES);
}

PlArea *pl_blank_level_new(PlAreaType type, gboolean ends_world)
{
    PlArea *area = pl_blank_area_new(type);

    if (ends_world)
        end_at_axe(area);
    else
        end_at_flagpole(area);
    return area;
}
