/* Where a dense area may give the game more to do than fits in a frame.
 *
 * Each figure is in cycles of the CPU, and is the most that the console has measured on the first
 * game and on the demo. The sum for a column is what the frame that builds it may come to. The
 * game slows down among many enemies in any area, so that counts only where the area is dense.
 */
#include <glib/gi18n.h>

#include "edit/check/pl-check-records.h"
#include "level/model/pl-language.h"
#include "level/model/pl-links.h"

/* What is left of a frame with an empty column, and a player who runs and has two fireballs out. */
#define SPARE_CYCLES 11000
#define PAL_LACKS_CYCLES 1500 /* its wait for the status bar is longer */

#define TURN_CYCLES 330 /* of an object, in each of its columns */
#define CELL_CYCLES 45
#define START_CYCLES 370
#define SLOW_START_CYCLES 500 /* more for one that puts a body in play */
#define WARP_ZONE_CYCLES 1000 /* and for writing the names of the worlds */
#define PASSING_CYCLES 150    /* for a page skip, or a record that is lost */
#define RUN_CYCLES 175        /* for a tile, unless it is under the one before */
#define TILE_CYCLES 22
#define FEED_CYCLES 950     /* of a wide enemy stream, in every column */
#define GO_BACK_CYCLES 2500 /* of the same, in a maze */

/* A pipe looks for its choice of plant in a list, by leaps and then entry by entry. */
#define LOOKUP_CYCLES 600
#define LEAP_ENTRIES 16
#define ENTRY_CYCLES 110
#define LEAPT_ENTRY_CYCLES 7

#define WALKER_CYCLES 3600 /* it meets the ground, and all others */
#define THROWER_CYCLES 4400
#define BODY_CYCLES 2900 /* any other, for each slot */
#define PLANT_CYCLES 2200
#define SHOTS_CYCLES (3 * BODY_CYCLES)
#define FRENZY_CYCLES (PL_ENEMY_SLOTS * BODY_CYCLES)
#define BLOCK_CYCLES 3700 /* with its fragments, or what comes out */
#define COIN_CYCLES 1600

/* A thing is in play while the game builds from this many columns after it, to that many. */
#define ENEMY_FROM 3
#define FIXTURE_UNTIL 30
#define ENEMY_UNTIL 40

#define N_COLUMNS (PL_MAX_COLUMNS + ENEMY_UNTIL)

/** What the frame that builds one column may have to do. */
typedef struct {
    int building;
    int bodies;
    int shots;  /* all cannons share three */
    int player; /* with what he can hit */
    gboolean starts_frenzy, stops_frenzy;
    int n_tiles;
} Load;

static Load *get_load(Load *loads, int column)
{
    return &loads[CLAMP(column, 0, N_COLUMNS - 1)];
}

static void add_body(Load *loads, int first, int last, int cycles)
{
    for (int column = first; column <= MIN(last, N_COLUMNS - 1); column++)
        loads[column].bodies += cycles;
}

/* Objects and tiles */

static int count_start_cycles(PlObjectKind kind)
{
    switch (kind) {
    case PL_OBJECT_WARP_ZONE:
        return START_CYCLES + WARP_ZONE_CYCLES;
    case PL_OBJECT_SPRING:
    case PL_OBJECT_FLAGPOLE:
    case PL_OBJECT_AXE:
    case PL_OBJECT_BALANCE_ROPE:
        return START_CYCLES + SLOW_START_CYCLES;
    default:
        return START_CYCLES + (pl_object_kind_has_plant(kind) ? SLOW_START_CYCLES : 0);
    }
}

static int count_lookup_cycles(const PlArea *area)
{
    int count = 0;

    for (guint i = 0; i < area->objects->len; i++)
        count += (pl_object_get_needs(pl_area_object(area, i)) & PL_ABILITY_PLANTS) != 0;
    if (count == 0)
        return 0;
    return LOOKUP_CYCLES + MIN(count, LEAP_ENTRIES) * ENTRY_CYCLES + count * LEAPT_ENTRY_CYCLES;
}

static int count_rows(const PlObject *object, PlStyle style)
{
    gboolean draws_more = object->kind == PL_OBJECT_EXIT_PIPE ||
                          object->kind == PL_OBJECT_INTRO_PIPE || object->kind == PL_OBJECT_RAW;

    return draws_more ? PL_ROWS : pl_object_get_bounds(object, style).height;
}

static void add_offspring(Load *loads, const PlObject *object, PlStyle style)
{
    PlObjectKind kind = object->kind;
    Load *load = get_load(loads, object->column);

    if (pl_object_kind_has_plant(kind) && object->plant != PL_PLANT_NONE)
        add_body(loads, object->column, object->column + FIXTURE_UNTIL, PLANT_CYCLES);
    if (kind == PL_OBJECT_SPRING || kind == PL_OBJECT_FLAGPOLE)
        add_body(loads, object->column, object->column + FIXTURE_UNTIL, BODY_CYCLES);
    for (int i = 0; kind == PL_OBJECT_LEDGE && style == PL_STYLE_CANNONS && i <= ENEMY_UNTIL; i++)
        get_load(loads, object->column + i)->shots = SHOTS_CYCLES;
    load->starts_frenzy |= kind == PL_OBJECT_FISH_FRENZY || kind == PL_OBJECT_BULLET_FRENZY;
    load->stops_frenzy |= kind == PL_OBJECT_STOP_FRENZY;
}

static void add_objects(const PlCheck *check, Load *loads)
{
    PlStyle style = check->scene->header.style;
    int lookup = count_lookup_cycles(check->area);

    for (guint i = 0; i < MIN(check->scene->objects->n_parsed, pl_check_count_records(check));
         i++) {
        const PlOutcome *outcome = &check->scene->grid->outcomes[i];
        const PlObject *object = pl_check_object(check, i);

        if (outcome->fate != PL_FATE_BUILT || object == NULL) {
            get_load(loads, outcome->first_column)->building += PASSING_CYCLES;
            continue;
        }

        int turn = TURN_CYCLES + count_rows(object, style) * CELL_CYCLES;
        get_load(loads, outcome->first_column)->building +=
            count_start_cycles(object->kind) +
            (pl_object_kind_has_plant(object->kind) ? lookup : 0);
        for (int column = outcome->first_column; column <= outcome->last_column; column++)
            get_load(loads, column)->building += turn;
        add_offspring(loads, object, style);
    }
}

static void add_tiles(const PlCheck *check, Load *loads)
{
    const PlObject *last = NULL;

    for (guint i = check->scene->objects->n_parsed; i < pl_check_count_records(check); i++) {
        const PlObject *tile = pl_check_object(check, i);
        gboolean goes_on =
            last != NULL && last->column == tile->column && last->row + 1 == tile->row;

        get_load(loads, tile->column)->building += goes_on ? TILE_CYCLES : RUN_CYCLES;
        get_load(loads, tile->column)->n_tiles++;
        last = tile;
    }
}

/* The player */

static int count_touch_cycles(PlMetatileKind kind)
{
    switch (kind) {
    case PL_METATILE_COIN:
    case PL_METATILE_WATER_COIN:
        return COIN_CYCLES;
    case PL_METATILE_UNKNOWN:
    case PL_METATILE_HIDDEN_BLOCK:
    case PL_METATILE_QUESTION_BLOCK:
    case PL_METATILE_SHINY_ITEM_BRICK:
    case PL_METATILE_DULL_ITEM_BRICK:
        return BLOCK_CYCLES;
    default:
        return pl_metatile_info(kind)->breakable ? BLOCK_CYCLES : 0;
    }
}

static void add_player(const PlCheck *check, Load *loads)
{
    const PlGrid *grid = check->scene->grid;
    int costs[G_MAXUINT8 + 1];

    for (guint i = 0; i < G_N_ELEMENTS(costs); i++)
        costs[i] = count_touch_cycles(
            pl_catalogue_identify_metatile(pl_game_get_catalogue(check->game), i));
    for (int column = 0; column < (int)grid->n_columns; column++) {
        int most = 0;

        /* The floor is out of reach from below. */
        for (int row = 0; row < PL_ROWS - 2; row++)
            most = MAX(most, costs[grid->columns[column].cells[row].metatile]);
        for (int i = ENEMY_FROM; most > 0 && i <= FIXTURE_UNTIL; i++)
            get_load(loads, column + i)->player = MAX(get_load(loads, column + i)->player, most);
    }
}

/* Enemies */

static int count_enemy_cycles(PlEnemyKind kind)
{
    const PlEnemyInfo *info = pl_enemy_info(kind);
    gboolean walks = kind <= PL_ENEMY_GOOMBA || kind == PL_ENEMY_JUMPING_PARATROOPA ||
                     info->group == PL_ENEMY_GROUP_GROUPS;

    if (info->group == PL_ENEMY_GROUP_COMMANDS)
        return 0;
    if (kind == PL_ENEMY_HAMMER_BRO)
        return THROWER_CYCLES;
    return info->slots * (walks ? WALKER_CYCLES : BODY_CYCLES);
}

static void add_enemies(const PlCheck *check, Load *loads)
{
    for (guint i = 0; i < check->area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(check->area, i);
        Load *load = get_load(loads, enemy->column + ENEMY_FROM);

        if (enemy->kind == PL_ENEMY_LINK)
            continue;
        add_body(loads, enemy->column + ENEMY_FROM, enemy->column + ENEMY_UNTIL,
                 count_enemy_cycles(enemy->kind));
        load->starts_frenzy |= pl_enemy_starts_frenzy(enemy->kind);
        load->stops_frenzy |= enemy->kind == PL_ENEMY_STOP_FRENZY && !enemy->hard_only;
    }
    for (int column = 0; check->scene->enemies->is_wide && column < N_COLUMNS; column++) {
        gboolean may_go_back = check->area->loops->len > 0 && column % PL_PAGE_COLUMNS == 0;

        loads[column].building += FEED_CYCLES + (may_go_back ? GO_BACK_CYCLES : 0);
    }
}

static void add_frenzies(Load *loads)
{
    int end = 0;

    for (int column = 0; column < N_COLUMNS; column++) {
        if (loads[column].starts_frenzy)
            end = N_COLUMNS;
        else if (loads[column].stops_frenzy)
            end = MIN(end, column + ENEMY_UNTIL);
        loads[column].bodies += column < end ? FRENZY_CYCLES : 0;
    }
}

/* Reporting */

static gboolean is_dense(const PlCheck *check, const Load *loads, int column)
{
    const PlScene *scene = check->scene;
    int n_objects =
        column < (int)scene->grid->n_columns ? scene->grid->columns[column].slots_used : 0;
    guint n_parsed = scene->objects->n_parsed, n_tiles = scene->objects->records->len - n_parsed;

    return scene->enemies->used > PL_MAX_ENEMY_BYTES ||
           MAX(n_parsed, n_tiles) > PL_MAX_OBJECT_RECORDS ||
           n_objects + loads[column].n_tiles > PL_USUAL_SLOTS;
}

static gboolean may_lag(const PlCheck *check, const Load *loads, int column)
{
    const Load *load = &loads[column];
    gboolean is_pal = pl_game_get_layout(check->game)->region == PL_NES_REGION_PAL;

    return load->building + load->bodies + load->shots + load->player >
               SPARE_CYCLES - (is_pal ? PAL_LACKS_CYCLES : 0) &&
           is_dense(check, loads, column);
}

/* Returns: the last column of the stretch that begins at @first, and has no gap as wide as a page
 */
static int report_stretch(const PlCheck *check, const Load *loads, int first)
{
    PlProblem problem = { PL_PROBLEM_LAG, check->area->id, .column = first, .value = first };
    int enemies_lead = 0;

    for (int column = first; column < MIN(problem.value + PL_PAGE_COLUMNS, N_COLUMNS); column++) {
        if (may_lag(check, loads, column)) {
            problem.value = column;
            enemies_lead += loads[column].bodies + loads[column].shots - loads[column].building;
        }
    }

    g_autofree char *place =
        problem.value > first
            ? g_strdup_printf(_("The game may slow down as it builds columns %d to %d."), first,
                              problem.value)
            : g_strdup(_("The game may slow down as it builds this column."));
    g_autoptr(GString) message = g_string_new(place);
    pl_phrase_add_sentence(message, enemies_lead > 0
                                        ? _("Use fewer enemies in the two pages before.")
                                        : _("Use fewer objects in a column, or tiles instead."));
    pl_problems_add(check->problems, problem, "%s", message->str);
    return problem.value;
}

void pl_check_lag(const PlCheck *check)
{
    if (!check->scene->objects->is_wide && !check->scene->enemies->is_wide)
        return;

    g_autofree Load *loads = g_new0(Load, N_COLUMNS);
    add_objects(check, loads);
    add_tiles(check, loads);
    add_player(check, loads);
    add_enemies(check, loads);
    add_frenzies(loads);

    /* The first are built before the area is shown. */
    for (int column = PL_FIRST_COLUMNS; column < PL_MAX_COLUMNS; column++) {
        if (may_lag(check, loads, column))
            column = report_stretch(check, loads, column);
    }
}
