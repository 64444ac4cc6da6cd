/* The objects that the game never builds, and whether a player misses them. */
#include <glib/gi18n.h>

#include "edit/check/pl-check-records.h"
#include "level/build/pl-builder.h"

static const PlOutcome *get_outcome(const PlCheck *check, guint index)
{
    return &check->scene->grid->outcomes[index];
}

static int get_page(const PlCheck *check, guint index)
{
    return pl_check_record(check, index)->column / PL_PAGE_COLUMNS;
}

static gboolean is_lost(const PlCheck *check, guint index)
{
    const PlGrid *grid = check->scene->grid;
    const PlRecord *record = pl_check_record(check, index);
    PlFate fate = get_outcome(check, index)->fate;
    gboolean is_passed = grid->stop_column < 0 && record->column < (int)grid->n_columns;

    return record->item != PL_NO_ID &&
           (fate == PL_FATE_LOST || (fate == PL_FATE_UNREAD && is_passed));
}

/* What a lost object would have done */

static gboolean would_draw(const PlCheck *check, const PlObject *object)
{
    int shift = 0;
    g_autoptr(PlScene) alone = pl_check_build_alone(check, object, &shift);
    const PlGrid *grid = check->scene->grid;
    int end = MIN((int)alone->grid->n_columns, (int)grid->n_columns - shift);

    for (int column = object->column - shift; column < end; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            const PlCell *cell = &alone->grid->columns[column].cells[row];

            if (cell->writer >= 0 &&
                cell->metatile != grid->columns[column + shift].cells[row].metatile)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean would_change_scenery(const PlCheck *check, const PlObject *change)
{
    const PlGrid *grid = check->scene->grid;
    const PlScenery *next =
        &grid->columns[MIN((guint)change->column + 1, grid->n_columns - 1)].scenery;

    if (change->kind == PL_OBJECT_FLOOR_CHANGE)
        return change->floor != next->floor || change->background != next->background;
    if (change->foreground < PL_COLOURS_NIGHT)
        return change->foreground != next->foreground;
    return change->foreground != next->colour_mode || next->foreground != PL_FOREGROUND_NONE;
}

/* Returns: the column of the last object of @kind that is built before record @index, or -1 */
static int find_last_built(const PlCheck *check, guint index, PlObjectKind kind)
{
    while (index-- > 0) {
        const PlObject *object = pl_check_object(check, index);

        if (get_outcome(check, index)->fate == PL_FATE_BUILT && object != NULL &&
            object->kind == kind)
            return object->column;
    }
    return -1;
}

static gboolean may_have_frenzy(const PlCheck *check, guint index)
{
    for (guint i = 0; i < check->area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(check->area, i);

        if (pl_enemy_starts_frenzy(enemy->kind) &&
            enemy->column <= pl_check_record(check, index)->column)
            return TRUE;
    }
    return MAX(find_last_built(check, index, PL_OBJECT_FISH_FRENZY),
               find_last_built(check, index, PL_OBJECT_BULLET_FRENZY)) >
           find_last_built(check, index, PL_OBJECT_STOP_FRENZY);
}

static gboolean is_windy(const PlCheck *check, guint index)
{
    return find_last_built(check, index, PL_OBJECT_WIND_ON) >
           find_last_built(check, index, PL_OBJECT_WIND_OFF);
}

static gboolean would_change_anything(const PlCheck *check, guint index)
{
    const PlObject *object = pl_check_object(check, index);

    switch (object->kind) {
    case PL_OBJECT_NOTHING:
    case PL_OBJECT_RAW:
    case PL_OBJECT_LOOP: /* the checks of mazes tell whether one is missed */
        return FALSE;
    case PL_OBJECT_FLOOR_CHANGE:
    case PL_OBJECT_FOREGROUND_CHANGE:
        return would_change_scenery(check, object);
    case PL_OBJECT_STOP_FRENZY:
        return may_have_frenzy(check, index);
    case PL_OBJECT_WIND_ON:
        return !is_windy(check, index);
    case PL_OBJECT_WIND_OFF:
        return is_windy(check, index);
    case PL_OBJECT_HIDDEN_ONE_UP:
        return find_last_built(check, index, object->kind) < 0 && would_draw(check, object);
    default:
        return pl_object_info(object->kind)->flags & PL_OBJECT_IS_COMMAND ||
               would_draw(check, object);
    }
}

/* Objects that are under way while the game throws a record away lose columns by it.
 * Returns: (nullable): the first that does for record @index */
static const PlObject *find_shortened(const PlCheck *check, guint index)
{
    int column = get_outcome(check, index)->first_column;

    for (guint i = 0;
         get_outcome(check, index)->fate == PL_FATE_LOST && i < pl_check_count_records(check);
         i++) {
        const PlOutcome *outcome = get_outcome(check, i);

        if (outcome->fate != PL_FATE_BUILT || outcome->harm != PL_HARM_NONE ||
            outcome->first_column > column || outcome->last_column < column)
            continue;

        const PlObject *object = pl_check_object(check, i);
        if (object != NULL &&
            outcome->last_column - outcome->first_column + 1 <
                pl_object_get_bounds(object, check->scene->header.style).width &&
            would_draw(check, object))
            return object;
    }
    return NULL;
}

/* No edit puts a record behind those of a later page. It is what another editor has left there, and
 * the level was made and played without it. */
static gboolean is_leftover(const PlCheck *check, guint index)
{
    const PlObjectInfo *info = pl_object_info(pl_check_object(check, index)->kind);
    gboolean decides_the_way = info->flags & (PL_OBJECT_IS_COMMAND | PL_OBJECT_LEADS_AWAY) ||
                               info->group == PL_OBJECT_GROUP_GOALS;

    for (guint i = 0; i < index && !decides_the_way; i++) {
        if (get_outcome(check, i)->fate == PL_FATE_BUILT &&
            get_page(check, i) > get_page(check, index))
            return TRUE;
    }
    return FALSE;
}

/* Reporting */

static gboolean lacks_slot(const PlCheck *check, guint index)
{
    const PlGrid *grid = check->scene->grid;
    guint column = pl_check_record(check, index)->column;

    return column < grid->n_columns && grid->columns[column].slots_used >= grid->n_slots;
}

/* Returns: whether the records from @first to @end would all be built if the area were wide */
static gboolean would_fit_if_wide(const PlCheck *check, guint first, guint end)
{
    g_autoptr(PlArea) area = check->scene->objects->is_wide ? NULL : pl_check_widen(check);

    if (area == NULL)
        return FALSE;

    g_autoptr(PlStream) stream = pl_object_stream_encode(area, pl_game_get_catalogue(check->game));
    g_autoptr(PlGrid) grid = pl_build_grid(pl_game_get_tables(check->game), stream->bytes,
                                           &check->scene->context, check->scene->grid->n_columns);
    for (guint i = first; i < end; i++) {
        guint index = pl_stream_find_item(stream, pl_check_record(check, i)->item);

        if (index >= grid->n_records || grid->outcomes[index].fate != PL_FATE_BUILT)
            return FALSE;
    }
    return TRUE;
}

static PlFix find_fix(const PlCheck *check, guint first, guint end)
{
    if (!lacks_slot(check, first) || !would_fit_if_wide(check, first, end))
        return PL_FIX_FIND_ROOM;
    return pl_game_is_able(check->game, PL_ABILITY_WIDE_AREAS) ? PL_FIX_WIDEN : PL_FIX_EXPAND;
}

static char *explain_loss(const PlCheck *check, guint index)
{
    const PlRecord *record = pl_check_record(check, index);
    const PlGrid *grid = check->scene->grid;
    const char *name = pl_check_name(check, record->item);

    if (is_leftover(check, index))
        return g_strdup_printf(
            _("%s is left over: its record stands behind those of later pages, and is not built."),
            name);
    if (lacks_slot(check, index))
        return g_strdup_printf(
            _("%s never appears: the game can build only %u objects in one column."), name,
            grid->n_slots);
    return g_strdup_printf(_("%s never appears: the game reads its record too late."), name);
}

/* Of the records from @first to @end, the first is the cause, and any may be what is missed. */
static void report_loss(const PlCheck *check, guint first, guint end)
{
    PlProblem problem =
        pl_check_at(check, PL_PROBLEM_LOST_OBJECT, pl_check_record(check, first)->item,
                    find_fix(check, first, end));
    g_autofree char *cause = explain_loss(check, first);
    g_autoptr(GString) message = g_string_new(cause);
    const PlObject *shortened = NULL;
    gboolean is_missed = FALSE, has_leftover = FALSE;

    for (guint i = first; i < end && !is_missed; i++) {
        has_leftover |= is_leftover(check, i);
        is_missed = !is_leftover(check, i) && would_change_anything(check, i);
        problem.column = MIN(problem.column, pl_check_record(check, i)->column);
    }
    for (guint i = first; i < end && shortened == NULL; i++)
        shortened = find_shortened(check, i);

    problem.n_more = end - first - 1;
    if (end - first > 1)
        g_string_append_printf(message,
                               ngettext(" %u object after it is lost too.",
                                        " %u objects after it are lost too.", end - first - 1),
                               end - first - 1);
    if (shortened != NULL) {
        g_string_append_printf(message, _(" %s in column %d comes out short."),
                               pl_check_name(check, shortened->id), shortened->column);
        problem.column = is_missed ? problem.column : shortened->column;
    } else if (!is_missed) {
        problem.is_harmless = TRUE;
        problem.fix = PL_FIX_DELETE;
        if (!has_leftover)
            g_string_append(message, _(" The player misses nothing by it."));
    }
    pl_problems_add(check->problems, problem, "%s", message->str);
}

/* One record that finds no slot takes the rest of its page with it, so they make one problem. */
void pl_check_losses(const PlCheck *check)
{
    guint count = pl_check_count_records(check);

    for (guint first = 0, end = 0; first < count; first = MAX(end, first + 1)) {
        for (end = first;
             end < count && is_lost(check, end) && get_page(check, end) == get_page(check, first);)
            end++;
        if (end > first)
            report_loss(check, first, end);
    }
}
