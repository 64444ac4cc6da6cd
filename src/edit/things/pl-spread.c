#include "edit/things/pl-spread.h"

#include "edit/things/pl-laying.h"
#include "game/build/pl-fitting.h"
#include "level/build/pl-rules.h"

#define NO_MATERIAL PL_N_MATERIALS
#define FLOOR_ROW 11
#define TALLEST_STEP 8

/** What a drag asks for, and the plain objects that should draw it. */
typedef struct {
    const PlObject *model;
    const PlDrag *drag;
    PlRect rect;
    PlStyle style;
    PlStroke *stroke;
    GArray *objects; /* PlObject; none if only the fitter can do it */
} Plan;

/** Kinds that are one material, as a row and as a column. */
typedef struct {
    PlMaterial material;
    PlObjectKind across, upright;
} Block;

static const Block blocks[] = {
    { PL_MATERIAL_BRICKS, PL_OBJECT_BRICK_ROW, PL_OBJECT_BRICK_COLUMN },
    { PL_MATERIAL_BLOCKS, PL_OBJECT_SOLID_ROW, PL_OBJECT_SOLID_COLUMN },
    { PL_MATERIAL_COINS, PL_OBJECT_COIN_ROW, PL_OBJECT_COIN_ROW },
    { PL_MATERIAL_QUESTIONS, PL_OBJECT_QUESTION_ROW_HIGH, PL_OBJECT_QUESTION_COIN },
    { PL_MATERIAL_QUESTIONS, PL_OBJECT_QUESTION_ROW_LOW, PL_OBJECT_QUESTION_COIN },
    { PL_MATERIAL_POWER_UPS, PL_OBJECT_QUESTION_POWER_UP, PL_OBJECT_QUESTION_POWER_UP },
    { PL_MATERIAL_USED_BLOCKS, PL_OBJECT_USED_BLOCK, PL_OBJECT_USED_BLOCK },
    { PL_MATERIAL_HIDDEN_COINS, PL_OBJECT_HIDDEN_COIN, PL_OBJECT_HIDDEN_COIN },
};

static const Block *find_block(PlObjectKind kind)
{
    for (gsize i = 0; i < G_N_ELEMENTS(blocks); i++)
        if (kind == blocks[i].across || kind == blocks[i].upright)
            return &blocks[i];
    return NULL;
}

gboolean pl_spread_is_possible(const PlObject *object)
{
    const PlObjectInfo *info = pl_object_info(object->kind);

    if (info->group == PL_OBJECT_GROUP_PIPES)
        return info->axis != PL_AXIS_NONE;
    return info->group != PL_OBJECT_GROUP_GOALS && !(info->flags & PL_OBJECT_IS_COMMAND);
}

/* Plans */

static PlObject make(PlObjectKind kind, int column, int row, int length)
{
    const PlObjectInfo *info = pl_object_info(kind);
    PlObject object = pl_object_make(kind, column, row);

    object.length = CLAMP(length, info->min_length, info->max_length);
    return object;
}

static void add(Plan *plan, PlObject object)
{
    g_array_append_val(plan->objects, object);
}

static void plan_blocks(Plan *plan, const Block *block)
{
    const PlRect *rect = &plan->rect;
    const PlObject candidates[] = {
        make(plan->model->kind, rect->column, rect->row, MAX(rect->width, rect->height)),
        make(pl_object_kind_for_row(block->across, rect->row), rect->column, rect->row,
             rect->width),
        make(block->upright, rect->column, rect->row, rect->height),
    };

    plan->stroke->material = block->material;
    pl_stroke_add(plan->stroke, rect);
    for (gsize i = 0; i < G_N_ELEMENTS(candidates) && plan->objects->len == 0; i++) {
        PlRect bounds = pl_object_get_bounds(&candidates[i], plan->style);

        if (memcmp(&bounds, rect, sizeof bounds) == 0)
            add(plan, candidates[i]);
    }
}

/* A level drag has no slope of its own, and takes that of the game's stairs. */
static void plan_stairs(Plan *plan)
{
    int columns = plan->drag->to_column - plan->drag->column;
    int rows = plan->drag->to_row - plan->drag->row;
    gboolean rise_to_right = columns * rows <= 0;
    PlRect rect = plan->rect;

    if (rect.row < FLOOR_ROW)
        rect.height = MIN(rect.height, FLOOR_ROW - rect.row);
    if (rows == 0) {
        rect.height = MIN(rect.width, TALLEST_STEP);
        rect.row = FLOOR_ROW - rect.height;
    }
    plan->stroke->material = PL_MATERIAL_BLOCKS;
    pl_cells_add_steps(plan->stroke, &rect, rise_to_right);

    PlObject stairs = make(PL_OBJECT_STAIRS, rect.column, 0, rect.width);
    PlRect bounds = pl_object_get_bounds(&stairs, plan->style);
    if (rise_to_right && memcmp(&bounds, &rect, sizeof bounds) == 0)
        add(plan, stairs);
}

/* Lays objects end to end, of like lengths, and asks for @n_rows from @first_row. */
static void plan_run(Plan *plan, PlObjectKind kind, int first_row, int n_rows)
{
    const PlRect *rect = &plan->rect;
    int longest = pl_object_info(kind)->max_length;
    int count = (rect->width + longest - 1) / longest;

    for (int i = 0; i < count; i++) {
        int start = rect->width * i / count, end = rect->width * (i + 1) / count;

        add(plan, make(kind, rect->column + start, rect->row, end - start));
    }
    pl_stroke_add(plan->stroke, &(PlRect){ rect->column, first_row, rect->width, n_rows });
}

static gboolean spans_row(PlObjectKind bridge, int row)
{
    const PlObjectInfo *info = pl_object_info(bridge);

    return row >= info->min_row && row < info->min_row + info->height;
}

/* In a row that has no bridge, the brush's own is laid, and the cells that were dragged missed. */
static void plan_bridge(Plan *plan)
{
    PlObjectKind kind = plan->model->kind;
    int row = plan->drag->row;

    for (PlObjectKind other = PL_OBJECT_BRIDGE_HIGH; other <= PL_OBJECT_BRIDGE_LOW; other++)
        if (!spans_row(kind, row) && spans_row(other, row))
            kind = other;
    if (spans_row(kind, row)) {
        plan->stroke->material = PL_MATERIAL_BRIDGE;
        row = pl_object_info(kind)->min_row + 1;
    }
    plan_run(plan, kind, row, 1);
}

static void plan_across(Plan *plan)
{
    PlObjectKind kind = plan->model->kind;
    int row = plan->model->row;

    switch (kind) {
    case PL_OBJECT_HOLE:
        plan->stroke->material = PL_MATERIAL_NOTHING;
        plan_run(plan, kind, FLOOR_ROW, PL_ROWS - FLOOR_ROW);
        break;
    case PL_OBJECT_POOL:
        plan->stroke->material = PL_MATERIAL_WATER;
        plan_run(plan, kind, row, PL_ROWS - row);
        break;
    case PL_OBJECT_LEDGE:
        plan->stroke->material = PL_MATERIAL_LEDGE;
        plan_run(plan, kind, plan->rect.row, 1);
        /* End to end they would show their rounded ends. */
        if (plan->objects->len > 1)
            g_array_set_size(plan->objects, 0);
        break;
    case PL_OBJECT_PULLEY:
        plan_run(plan, kind, row, 1);
        break;
    default:
        plan_bridge(plan);
    }
}

/* One that is too tall stands on a plain pipe, which comes first so that its rim is drawn over. */
static void add_upright(Plan *plan, int column, int row, int length)
{
    PlObject object = make(plan->model->kind, column, row, length);
    int rest = row + length - (object.row + object.length);

    if (rest > 0 && (object.kind == PL_OBJECT_PIPE || object.kind == PL_OBJECT_ENTERABLE_PIPE))
        add(plan, make(PL_OBJECT_PIPE, column, object.row + object.length - 1, rest + 1));
    add(plan, object);
}

/* Pipes, cannons, ropes and springs stand side by side. A level drag leaves them their length. */
static void plan_uprights(Plan *plan)
{
    const PlObjectInfo *info = pl_object_info(plan->model->kind);
    const PlRect *rect = &plan->rect;
    PlRect shape = pl_object_get_bounds(plan->model, plan->style);

    if (rect->height > 1 && pl_object_get_axis(plan->model, plan->style) == PL_AXIS_Y) {
        shape.row = info->min_row == info->max_row ? info->min_row : rect->row;
        shape.height = MAX(rect->row + rect->height - shape.row, info->min_length);
    }
    if (plan->model->kind == PL_OBJECT_PIPE)
        plan->stroke->material = PL_MATERIAL_PIPE;
    for (shape.column = rect->column; shape.column < rect->column + rect->width;
         shape.column += shape.width) {
        add_upright(plan, shape.column, shape.row, shape.height);
        pl_stroke_add(plan->stroke, &shape);
    }
}

static void plan_singles(Plan *plan)
{
    const PlRect *rect = &plan->rect;
    int end = MIN(rect->row + rect->height, pl_object_info(plan->model->kind)->max_row + 1);

    for (int column = rect->column; column < rect->column + rect->width; column++)
        for (int row = rect->row; row < end; row++)
            add(plan, make(plan->model->kind, column, row, 1));
    pl_stroke_add(plan->stroke, rect);
}

static void make_plan(Plan *plan)
{
    PlObjectKind kind = plan->model->kind;
    const Block *block = find_block(kind);

    *plan->stroke = (PlStroke){ NO_MATERIAL };
    if (block != NULL)
        plan_blocks(plan, block);
    else if (kind == PL_OBJECT_STAIRS)
        plan_stairs(plan);
    else if (pl_object_get_axis(plan->model, plan->style) == PL_AXIS_X)
        plan_across(plan);
    else if (pl_object_info(kind)->contents != PL_CONTENTS_NONE)
        plan_singles(plan);
    else
        plan_uprights(plan);
}

/* Fitting */

/* Stairs are square blocks in every type of area, and solid blocks are not. */
static void mark_other_blocks(PlFit *fit, const PlSite *site, const PlStroke *stroke)
{
    if (pl_choose_block(site->tables, &site->context, PL_OBJECT_STAIRS, 0).metatile ==
        pl_choose_block(site->tables, &site->context, PL_OBJECT_SOLID_COLUMN, 0).metatile)
        return;

    GArray *marks = g_array_new(FALSE, FALSE, sizeof(PlMark));
    int end = pl_stroke_find_end(stroke);

    if (fit->marks->len > 0)
        end = MAX(end, g_array_index(fit->marks, PlMark, fit->marks->len - 1).column + 1);
    for (int column = 0; column < end; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            const PlMark *mark = pl_fit_find_mark(fit, column, row);

            if (mark != NULL || pl_cells_have(stroke, column, row))
                g_array_append_vals(
                    marks, mark != NULL ? mark : &(PlMark){ column, row, PL_MARK_STAND_IN }, 1);
        }
    }
    g_array_unref(fit->marks);
    fit->marks = marks;
}

/* Tiles can draw the very blocks of stairs downhill, and a bridge in any row. */
static void plan_for_tiles(Plan *plan, const PlSite *site)
{
    PlObjectKind kind = plan->model->kind;

    if (kind == PL_OBJECT_STAIRS) {
        plan->stroke->material = PL_MATERIAL_METATILE;
        plan->stroke->metatile = pl_block_get_metatile(kind, site->tables, &site->context);
    } else if (kind >= PL_OBJECT_BRIDGE_HIGH && kind <= PL_OBJECT_BRIDGE_LOW &&
               plan->stroke->material == NO_MATERIAL) {
        plan->stroke->material = PL_MATERIAL_BRIDGE;
        g_array_set_size(plan->objects, 0);
    }
}

/* Players who enter on a page do not see what reaches into it from the left. */
static gboolean crosses_entry(const Plan *plan, const PlSite *site)
{
    for (guint i = 0; i < plan->objects->len; i++) {
        PlRect bounds =
            pl_object_get_bounds(&g_array_index(plan->objects, PlObject, i), plan->style);
        int page = (bounds.column + bounds.width - 1) / PL_PAGE_COLUMNS;

        if (page > bounds.column / PL_PAGE_COLUMNS && pl_site_is_entered(site, page))
            return TRUE;
    }
    return FALSE;
}

PlFit *pl_spread_fit(const PlGame *game, const PlSite *site, const PlArea *area,
                     const PlObject *model, const PlDrag *drag, PlStroke *stroke)
{
    g_return_val_if_fail(pl_spread_is_possible(model), NULL);

    g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(PlObject));
    Plan plan = { model, drag, pl_drag_get_rect(drag), area->header.style, stroke, objects };
    g_autoptr(PlFit) plain = NULL;

    if (model->kind == PL_OBJECT_TILE) {
        *stroke = (PlStroke){ NO_MATERIAL };
        pl_stroke_add(stroke, &plan.rect);
        return pl_lay_tiles(game, area, model->metatile, &plan.rect);
    }
    make_plan(&plan);
    if (pl_site_has_tiles(site))
        plan_for_tiles(&plan, site);

    gboolean crosses = crosses_entry(&plan, site);
    if (objects->len > 0 || stroke->material == NO_MATERIAL) {
        plain = pl_lay_objects(game, &site->context, area, objects, stroke);
        if (stroke->material == NO_MATERIAL || (pl_fit_count_misses(plain) == 0 && !crosses))
            return g_steal_pointer(&plain);
    }

    g_autoptr(PlFit) painted = pl_game_fit_stroke(game, site, area, stroke);
    if (plain != NULL && pl_fit_count_misses(plain) + crosses <= pl_fit_count_misses(painted))
        return g_steal_pointer(&plain);
    if (model->kind == PL_OBJECT_STAIRS && !pl_site_has_tiles(site))
        mark_other_blocks(painted, site, stroke);
    return g_steal_pointer(&painted);
}
