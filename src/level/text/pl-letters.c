#include "level/text/pl-letters.h"

#include "level/build/pl-rules.h"
#include "level/format/pl-stream.h"

/* The table of pipes has these four for the enterable pipe, and then for the plain one. */
static const PlLetter pipe_letters[] = { PL_LETTER_RIGHT_RIM, PL_LETTER_LEFT_RIM,
                                         PL_LETTER_RIGHT_SHAFT, PL_LETTER_LEFT_SHAFT };
#define N_PIPE_PIECES G_N_ELEMENTS(pipe_letters)

/* Values of the header. */
#define NO_FLOOR 0
#define CLOUDS 1

#define N_BACKGROUND_METATILES 36

/* A group walks in this far left of its record, with one and a half columns for each member. */
#define GROUP_LEAD_COLUMNS 3
#define GROUP_HALF_COLUMNS 3

gboolean pl_letter_is_solid(PlLetter letter)
{
    return letter != PL_LETTER_AIR && letter != PL_LETTER_COIN && letter != PL_LETTER_ENEMY;
}

/* From metatiles to letters */

static PlLetter get_pipe_letter(const PlTables *tables, guint8 metatile)
{
    for (guint piece = 0; piece < 2 * N_PIPE_PIECES; piece++) {
        if (tables->bytes[PL_TABLE_PIPE_METATILES][piece] == metatile)
            return pipe_letters[piece % N_PIPE_PIECES];
    }
    return PL_LETTER_GROUND;
}

static PlLetter get_letter(const PlTables *tables, guint8 metatile)
{
    const PlMetatiles *metatiles = tables->catalogue->metatiles;
    PlMetatileKind kind = pl_catalogue_identify_metatile(tables->catalogue, metatile);

    switch (kind) {
    case PL_METATILE_COIN:
    case PL_METATILE_WATER_COIN:
        return PL_LETTER_COIN;
    case PL_METATILE_CORAL:
    case PL_METATILE_SHINY_BRICK:
    case PL_METATILE_DULL_BRICK:
    case PL_METATILE_SHINY_ITEM_BRICK:
    case PL_METATILE_DULL_ITEM_BRICK:
    case PL_METATILE_NEW_BRICK:
        return PL_LETTER_BRICK;
    case PL_METATILE_QUESTION_BLOCK:
        return metatile == metatiles->question_block ? PL_LETTER_QUESTION : PL_LETTER_POWER_UP;
    case PL_METATILE_PIPE:
    case PL_METATILE_ENTERABLE_PIPE:
        return get_pipe_letter(tables, metatile);
    case PL_METATILE_CANNON:
        return metatile == metatiles->cannon_barrel ? PL_LETTER_CANNON : PL_LETTER_CANNON_BASE;
    default:
        return pl_metatile_info(kind)->solid ? PL_LETTER_GROUND : PL_LETTER_AIR;
    }
}

static void write_enemy(PlGridFile *grid, const PlEnemy *enemy)
{
    const PlEnemyInfo *info = pl_enemy_info(enemy->kind);
    gboolean is_group = info->group == PL_ENEMY_GROUP_GROUPS;
    int row =
        CLAMP((info->fixed_row != 0 ? info->fixed_row : enemy->row) - 1, 0, PL_LAST_LETTER_ROW);

    if (enemy->hard_only || enemy->kind == PL_ENEMY_LINK || enemy->kind == PL_ENEMY_TOAD ||
        (!is_group && info->group != PL_ENEMY_GROUP_CREATURES))
        return;
    for (int member = 0; member < (is_group ? info->slots : 1); member++) {
        int column =
            enemy->column + (is_group ? member * GROUP_HALF_COLUMNS / 2 - GROUP_LEAD_COLUMNS : 0);

        if (column >= 0 && column < (int)grid->n_columns &&
            grid->cells[column][row] == PL_LETTER_AIR)
            grid->cells[column][row] = PL_LETTER_ENEMY;
    }
}

PlGridFile *pl_letters_new(const PlGrid *cells, const PlArea *area, const PlTables *tables)
{
    PlGridFile *grid = pl_grid_file_new(PL_GRID_LETTERS, MIN(cells->n_columns, PL_MAX_COLUMNS));

    for (guint column = 0; column < grid->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++)
            grid->cells[column][row] =
                get_letter(tables, cells->columns[column].cells[row].metatile);
    }
    for (guint i = 0; i < area->enemies->len; i++)
        write_enemy(grid, pl_area_enemy(area, i));
    return grid;
}

/* From letters to wishes */

/* Nobody asked for what ends the level, leads away, shoots or holds something. */
static gboolean can_stand_in(PlMetatileKind kind)
{
    switch (kind) {
    case PL_METATILE_UNKNOWN:
    case PL_METATILE_FLAGPOLE:
    case PL_METATILE_FLAG_BALL:
    case PL_METATILE_AXE:
    case PL_METATILE_HIDDEN_BLOCK:
    case PL_METATILE_SHINY_ITEM_BRICK:
    case PL_METATILE_DULL_ITEM_BRICK:
    case PL_METATILE_ENTERABLE_PIPE:
    case PL_METATILE_SIDE_PIPE:
    case PL_METATILE_CANNON:
    case PL_METATILE_SPRING:
        return FALSE;
    default:
        return TRUE;
    }
}

static guint8 choose_block(const PlSite *site, PlObjectKind kind)
{
    PlCode code = { 0 };

    pl_catalogue_find_code(site->tables->catalogue, kind, &code);
    return pl_choose_block(site->tables, &site->context, kind, code.number).metatile;
}

/* Makes @metatile right in every row, for the letter that it is. */
static void allow_as_itself(PlColumnWish *by_letter, const PlSite *site, guint8 metatile)
{
    by_letter[get_letter(site->tables, metatile)].right[metatile] = PL_ALL_ROWS;
}

static void allow_floor(PlColumnWish *by_letter, const PlSite *site)
{
    PlRuling last = pl_choose_floor(site->tables, &site->context, PL_ROWS - 1);

    for (int row = 0; row < PL_ROWS; row++)
        allow_as_itself(by_letter, site,
                        pl_choose_floor(site->tables, &site->context, row).metatile);

    /* A cloud floor is one row thick. */
    if (last.rule == PL_RULE_FLOOR_CLOUD_GAP)
        by_letter[PL_LETTER_GROUND].right[0] |= 1U << (PL_ROWS - 1);
}

/* Under water the sky is no longer right, but for where a hole leaves it. */
static void allow_foreground(PlColumnWish *air, const PlSite *site, PlForeground foreground)
{
    const PlTables *tables = site->tables;

    if (foreground == PL_FOREGROUND_NONE || foreground >= PL_COLOURS_NIGHT)
        return;

    guint8 offset = tables->bytes[PL_TABLE_FORE_SCENERY_OFFSETS][foreground - 1];
    for (int row = 0; row < PL_ROWS; row++) {
        guint8 metatile = tables->bytes[PL_TABLE_FORE_SCENERY_COLUMNS][(guint8)(offset + row)];

        if (get_letter(tables, metatile) != PL_LETTER_AIR)
            continue;
        if (foreground == PL_FOREGROUND_UNDER_WATER &&
            row < pl_object_info(PL_OBJECT_HOLE)->min_row)
            air->right[0] &= ~(1U << row);
        air->right[metatile] |= 1U << row;
    }
}

/* Returns: (transfer full): for each letter, the wish of a column that has nothing else */
static PlColumnWish *make_legend(const PlSite *site, PlForeground foreground)
{
    static const PlObjectKind blocks[] = {
        PL_OBJECT_BRICK_ROW,     PL_OBJECT_BRICK_COLUMN,      PL_OBJECT_SOLID_ROW,
        PL_OBJECT_STAIRS,        PL_OBJECT_COIN_ROW,          PL_OBJECT_HOLE,
        PL_OBJECT_QUESTION_COIN, PL_OBJECT_QUESTION_POWER_UP,
    };
    const PlMetatiles *metatiles = site->tables->catalogue->metatiles;
    const guint8 others[] = { 0, metatiles->cannon_barrel, metatiles->cannon_neck,
                              metatiles->cannon_base };
    PlColumnWish *by_letter = g_new0(PlColumnWish, G_MAXINT8 + 1);

    for (gsize i = 0; i < G_N_ELEMENTS(blocks); i++)
        allow_as_itself(by_letter, site, choose_block(site, blocks[i]));
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        allow_as_itself(by_letter, site, others[i]);
    for (guint piece = N_PIPE_PIECES; piece < 2 * N_PIPE_PIECES; piece++)
        allow_as_itself(by_letter, site, site->tables->bytes[PL_TABLE_PIPE_METATILES][piece]);
    allow_floor(by_letter, site);
    allow_foreground(&by_letter[PL_LETTER_AIR], site, foreground);
    by_letter[PL_LETTER_ENEMY] = by_letter[PL_LETTER_AIR];

    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        PlMetatileKind kind = pl_catalogue_identify_metatile(site->tables->catalogue, metatile);

        for (int letter = 0; letter <= G_MAXINT8; letter++) {
            gboolean is_near =
                can_stand_in(kind) && pl_metatile_info(kind)->solid == pl_letter_is_solid(letter);

            by_letter[letter].near[metatile] =
                is_near ? PL_ALL_ROWS : by_letter[letter].right[metatile];
        }
    }
    return by_letter;
}

static void copy_row(PlColumnWish *wish, const PlColumnWish *model, int row)
{
    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        wish->right[metatile] |= model->right[metatile] & 1U << row;
        wish->near[metatile] |= model->near[metatile] & 1U << row;
    }
}

PlWishes *pl_grid_file_get_wishes(const PlGridFile *grid, const PlSite *site,
                                  PlForeground foreground)
{
    g_autofree PlColumnWish *legend =
        grid->form == PL_GRID_LETTERS ? make_legend(site, foreground) : NULL;
    PlWishes *wishes = pl_wishes_new(grid->n_columns);

    for (int column = 0; column < (int)grid->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (legend != NULL)
                copy_row(&wishes->columns[column], &legend[grid->cells[column][row]], row);
            else
                pl_wishes_allow(wishes, column, row, grid->cells[column][row], PL_GRADE_RIGHT);
        }
    }
    return wishes;
}

/* What letters give besides cells */

static gboolean has_floor_throughout(const PlArea *area)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_FLOOR_CHANGE && object->floor == NO_FLOOR)
            return FALSE;
    }
    return area->header.floor != NO_FLOOR;
}

/* A hack may have put solid metatiles into the pieces of its backgrounds. */
static gboolean are_backgrounds_air(const PlTables *tables)
{
    for (int i = 0; i < N_BACKGROUND_METATILES; i++) {
        if (get_letter(tables, tables->bytes[PL_TABLE_BACK_SCENERY_METATILES][i]) != PL_LETTER_AIR)
            return FALSE;
    }
    return TRUE;
}

void pl_letters_give_background(PlArea *area, guint background, const PlTables *tables)
{
    if (!are_backgrounds_air(tables))
        return;

    /* The backgrounds after the clouds stand on the ground. */
    area->header.background = has_floor_throughout(area) ? background : MIN(background, CLOUDS);
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->kind == PL_OBJECT_FLOOR_CHANGE)
            pl_area_object(area, i)->background = area->header.background;
    }
}

/* A walker over a pit would be gone before anyone met it. */
static PlEnemyKind choose_enemy(const PlArea *area, const guint8 *letters, int row)
{
    if (area->type == PL_AREA_WATER)
        return PL_ENEMY_GREY_CHEEP_CHEEP;
    while (++row < PL_ROWS) {
        if (pl_letter_is_solid(letters[row]))
            return PL_ENEMY_GOOMBA;
    }
    return PL_ENEMY_RED_PARATROOPA;
}

static gboolean fits_stream(const PlArea *area, const PlCatalogue *catalogue)
{
    g_autoptr(PlStream) stream = pl_enemy_stream_encode(area, catalogue);

    return stream->excess == 0;
}

guint pl_letters_give_enemies(PlArea *area, const PlGridFile *grid, const PlCatalogue *catalogue)
{
    guint n_left_out = 0;

    g_clear_pointer(&area->enemy_source, g_bytes_unref);
    for (guint i = area->enemies->len; i-- > 0;) {
        PlEnemyKind kind = pl_area_enemy(area, i)->kind;

        if (kind != PL_ENEMY_LINK && pl_enemy_info(kind)->group != PL_ENEMY_GROUP_COMMANDS)
            g_array_remove_index(area->enemies, i);
    }
    for (guint cell = 0; cell < grid->n_columns * PL_ROWS; cell++) {
        int column = (int)(cell / PL_ROWS), row = (int)(cell % PL_ROWS);

        if (grid->cells[column][row] != PL_LETTER_ENEMY)
            continue;
        if (n_left_out == 0) {
            PlEnemy enemy =
                pl_enemy_make(choose_enemy(area, grid->cells[column], row), column, row + 1);
            PlId id = pl_area_add_enemy(area, &enemy);

            if (fits_stream(area, catalogue))
                continue;
            pl_area_remove(area, id);
        }
        n_left_out++;
    }
    return n_left_out;
}
