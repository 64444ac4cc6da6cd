#include "level/fit/pl-column-search.h"

#include "level/format/pl-record.h"

/* How many attempts are kept from column to column, and how far behind the best one may be. */
#define USUAL_WIDTH 128
#define USUAL_SLACK (2 * PL_COST_RECORD + PL_COST_RECORD / 2)
#define WIDE_WIDTH 384
#define WIDE_SLACK (4 * PL_COST_RECORD + PL_COST_RECORD / 2)

/* A column may use this many times its even share of the effort that is left, since most use far
 * less. With little to spend, fewer attempts are kept. */
#define GREED 4
#define EFFORT_PER_KEPT 24
#define MIN_WIDTH 4

/* Ties go to objects that are there already, then to those that cover less. */
#define COST_NEW 64
#define COST_COLUMN 2
#define COST_UPRIGHT 4

/* Only for ranking: an object that others must draw over later is not as cheap as it seems. */
#define DEBT_PER_CELL (PL_COST_RECORD / 8)
#define MAX_DEBT (PL_COST_RECORD + PL_COST_RECORD / 2)

#define NEEDS_SKIP 2 /* pages behind */
#define LAST_SKIP_PAGE PL_OBJECT_SKIP_PAGES

/* Beginning a record */

static const PlGiven *get_given(const PlColumnSearch *search, guint index)
{
    return &g_array_index(search->task->given, PlGiven, search->at.first_given + index);
}

/* Returns: the cost of going without the given objects from the next up to @end */
static PlCost rate_passing_over(const PlColumnSearch *search, const PlAttempt *attempt, guint end)
{
    PlCost cost = 0;

    for (guint i = attempt->next_given; i < end; i++)
        cost += get_given(search, i)->stays ? PL_ROWS * PL_COST_FIRM : 0;
    return cost;
}

static guint find_free_slots(const PlAttempt *attempt)
{
    return ~attempt->busy & ((1U << attempt->turns) - 1);
}

/* Returns: the highest free slot, which has now had its turn; or -1 */
static int take_turn(PlAttempt *attempt)
{
    int index = g_bit_nth_msf(find_free_slots(attempt), attempt->turns);

    attempt->turns = MAX(index, 0);
    return index;
}

static PlCost rate_paging(int pages_behind, int page)
{
    if (pages_behind < NEEDS_SKIP)
        return 0;
    return page > LAST_SKIP_PAGE ? PL_COST_FIRM : PL_COST_RECORD;
}

static PlSceneryId change_scenery(PlSceneryId id, const PlObject *object)
{
    PlScenery now = pl_scenery_from_id(id);

    if (object->kind == PL_OBJECT_FLOOR_CHANGE)
        return pl_scenery_id(object->floor, object->background, now.foreground);
    if (object->kind == PL_OBJECT_FOREGROUND_CHANGE)
        return pl_scenery_id(now.floor, now.background, object->foreground);
    return id;
}

/* Returns: the slot that took the record, or -1 */
static int begin_record(const PlColumnSearch *search, PlAttempt *attempt, PlRunning record)
{
    if (attempt->owes_skip && !attempt->has_idled && !search->task->site->is_wide)
        take_turn(attempt);

    int index = take_turn(attempt);
    if (index < 0)
        return -1;

    attempt->cost += PL_COST_RECORD;
    if (index + PL_USUAL_SLOTS < (int)search->n_slots)
        attempt->cost += search->task->crowding_cost;
    if (!attempt->owes_skip)
        attempt->cost += rate_paging(attempt->pages_behind, search->at.column / PL_PAGE_COLUMNS);
    attempt->pages_behind = attempt->owes_skip = attempt->has_idled = 0;
    attempt->slots[index] = record;
    attempt->debts[index] = 0;
    attempt->busy |= 1U << index;
    attempt->begun |= 1U << index;
    attempt->given &= ~(1U << index);
    attempt->next_scenery = change_scenery(
        attempt->next_scenery, &pl_shapes_get(search->task->shapes, record.shape)->object);
    return index;
}

/* Returns: whether there was a slot for it */
static gboolean begin_given(const PlColumnSearch *search, PlAttempt *attempt, guint index)
{
    PlShapes *shapes = search->task->shapes;
    PlShapeId id = pl_shapes_find(shapes, &get_given(search, index)->object);
    int slot = begin_record(search, attempt,
                            (PlRunning){ id, pl_shapes_get(shapes, id)->width - 1, FALSE });

    if (slot < 0)
        return FALSE;
    attempt->cost += rate_passing_over(search, attempt, index);
    attempt->next_given = index + 1;
    attempt->taken |= 1U << index;
    attempt->given |= 1U << slot;
    return TRUE;
}

/* Rating an attempt */

static guint64 mix(guint64 key, guint value)
{
    key = (key ^ value) * G_GUINT64_CONSTANT(0x9E3779B97F4A7C15);
    return key ^ key >> 29;
}

/* Once a column @is_done, what ended in it no longer matters. */
static guint64 make_key(const PlColumnSearch *search, const PlAttempt *attempt, gboolean is_done)
{
    guint64 key = mix(1, attempt->next_scenery << 8 | attempt->pages_behind << 2 |
                             attempt->owes_skip << 1 | attempt->has_idled);

    for (guint i = 0; i < search->n_slots; i++) {
        PlRunning slot = attempt->slots[i];
        gboolean counts = (attempt->busy >> i & 1) && !(is_done && slot.left == 0);

        key = mix(key, counts ? 1 + (slot.shape << 5 | slot.left << 1 | slot.stretches) : 0);
    }
    return is_done ? key
                   : mix(key, attempt->scenery << 16 | attempt->turns << 8 | attempt->next_given);
}

static PlLook draw(const PlColumnSearch *search, const PlAttempt *attempt)
{
    PlLook look = search->here->looks[attempt->scenery];

    for (guint i = search->n_slots; i-- > 0;) {
        PlRunning slot = attempt->slots[i];

        if (attempt->busy >> i & 1)
            look = pl_imprint_draw(pl_shapes_get_imprint(search->task->shapes, slot.shape,
                                                         slot.left, search->at.column),
                                   search->here->wish, look);
    }
    return look;
}

/* Returns: how much of what lies ahead is paid for by the objects under way. Each is taken to go on
 * giving what it gives here, and owes for the cells that it will get wrong. */
static PlCost rate_running(const PlColumnSearch *search, const PlAttempt *attempt, PlLook look)
{
    PlRows given = look.right & ~search->here->looks[attempt->scenery].right;
    PlCost credit = 0;

    for (guint i = 0; i < search->n_slots; i++) {
        PlRunning slot = attempt->slots[i];

        if (!(attempt->busy >> i & 1) || slot.left == 0)
            continue;

        const PlImprint *imprint =
            pl_shapes_get_imprint(search->task->shapes, slot.shape, slot.left, search->at.column);
        PlRows own = given & pl_imprint_get_look(imprint, search->here->wish).right;
        PlCost worth = slot.left * pl_surveyed_sum_shares(search->here, own);

        credit += MIN(worth, PL_COST_RECORD * slot.left / (slot.left + 1));
        credit -= MIN(attempt->debts[i] * DEBT_PER_CELL, MAX_DEBT);
        given &= ~own;
    }
    return credit;
}

/* Adds what the column costs, now that it has all its records. */
static void close_column(const PlColumnSearch *search, PlAttempt *attempt, PlLook look)
{
    attempt->cost += rate_passing_over(search, attempt, search->n_given) +
                     pl_task_rate(search->task, search->here->wish, look.right, look.near);
    attempt->score = attempt->cost + search->here->ahead[attempt->next_scenery];
    attempt->has_idled |= search->task->loops->len > 0 && find_free_slots(attempt) != 0;
}

/* The given objects that stay, and have not been begun, come last. */
static void finish_column(PlColumnSearch *search, PlAttempt attempt, PlLook look, PlCost credit)
{
    guint busy = attempt.busy;

    for (guint i = attempt.next_given; i < search->n_given; i++) {
        if (get_given(search, i)->stays)
            begin_given(search, &attempt, i);
    }
    if (attempt.busy != busy) {
        look = draw(search, &attempt);
        credit = rate_running(search, &attempt, look);
    }
    close_column(search, &attempt, look);
    attempt.score -= credit;
    if (attempt.score > MIN(search->limit, search->done.cutoff))
        return;
    attempt.key = make_key(search, &attempt, TRUE);
    pl_beam_add(&search->done, &attempt);
    search->limit = MIN(search->limit, attempt.score + search->slack);
}

/* Returns: the least that the records still to be added cost, with the columns after them */
static PlCost rate_more(const PlColumnSearch *search, const PlAttempt *attempt, PlLook look)
{
    const PlSurveyed *here = search->here;
    PlRows to_mend = here->right & ~look.right;
    int n_spare =
        pl_rows_count(find_free_slots(attempt)) - pl_surveyed_count_objects(here, to_mend);
    PlCost fixed = here->ahead[attempt->next_scenery],
           open = here->ahead_open[attempt->next_scenery];

    if (to_mend == 0 && (here->near & ~look.near) == 0)
        return open == fixed ? fixed + PL_COST_RECORD : open;
    return pl_surveyed_sum_shares(here, to_mend) + MAX(-n_spare, 0) * search->task->near_cost +
           MIN(fixed, open + (n_spare <= 0) * search->task->near_cost);
}

/* Tries @attempt as the whole column, and keeps it for more records if it has a free slot. */
static void offer(PlColumnSearch *search, PlAttempt *attempt)
{
    PlLook look = draw(search, attempt);
    PlCost credit = rate_running(search, attempt, look);

    search->effort--;
    finish_column(search, *attempt, look, credit);
    if (find_free_slots(attempt) == 0)
        return;

    attempt->score = attempt->cost + pl_surveyed_rate_at_best(search->here, search->task, look) +
                     rate_more(search, attempt, look) - credit;
    if (attempt->score <= MIN(search->limit, search->next_open->cutoff)) {
        attempt->key = make_key(search, attempt, FALSE);
        pl_beam_add(search->next_open, attempt);
    }
}

/* What to try */

static void try_command(PlColumnSearch *search, PlAttempt attempt, PlShapeId id, PlCost extra)
{
    attempt.cost += COST_NEW + extra;
    if (begin_record(search, &attempt, (PlRunning){ id }) >= 0)
        offer(search, &attempt);
}

static PlCost rate_option(const PlColumnSearch *search, const PlOption *option)
{
    const PlObject *object = &pl_shapes_get(search->task->shapes, option->shape)->object;
    int height = PL_ROWS - object->row; /* where slots are short, the lowest cells stay together */

    if (option->stretches)
        return height + 1; /* more than a single block; the rest is paid column by column */
    return height + (PlCost)option->left * COST_COLUMN +
           (pl_object_info(object->kind)->axis != PL_AXIS_NONE ? COST_UPRIGHT : 0);
}

static void try_option(PlColumnSearch *search, PlAttempt attempt, const PlOption *option)
{
    int slot = begin_record(search, &attempt,
                            (PlRunning){ option->shape, option->left, option->stretches });

    if (slot < 0)
        return;
    attempt.cost += COST_NEW + rate_option(search, option);
    attempt.debts[slot] = option->n_to_mend;
    offer(search, &attempt);
}

/* Stairs share one counter, so two at once would not look as they were traced. Nor is a ledge of
 * use that lies wholly within another. */
static gboolean clashes(const PlColumnSearch *search, const PlAttempt *attempt,
                        const PlOption *option, gboolean mends)
{
    PlShapes *shapes = search->task->shapes;
    const PlObject *object = &pl_shapes_get(shapes, option->shape)->object;

    for (guint i = 0; i < search->n_slots; i++) {
        PlRunning slot = attempt->slots[i];
        const PlObject *other =
            attempt->busy >> i & 1 ? &pl_shapes_get(shapes, slot.shape)->object : NULL;

        if (other != NULL && other->kind == object->kind &&
            (object->kind == PL_OBJECT_STAIRS ||
             (object->kind == PL_OBJECT_LEDGE && other->row == object->row &&
              slot.left >= option->left && !mends)))
            return TRUE;
    }
    return FALSE;
}

/* What mends nothing here could as well start later, unless it has a shape of several columns. */
static void try_options(PlColumnSearch *search, const PlAttempt *attempt, PlLook look)
{
    const GArray *options = search->here->options;

    for (guint i = 0; options != NULL && i < options->len; i++) {
        const PlOption *option = &g_array_index(options, PlOption, i);
        gboolean mends = ((option->right & ~look.right) | (option->near & ~look.near)) != 0;
        gboolean is_wide = !option->stretches && option->left > 0;

        if (is_wide ? !clashes(search, attempt, option, mends) : mends)
            try_option(search, *attempt, option);
    }
}

static void try_changes(PlColumnSearch *search, const PlAttempt *attempt, PlLook look)
{
    PlSceneryId now = attempt->next_scenery;
    guint ground = now % PL_N_GROUNDS, foreground = now / PL_N_GROUNDS;
    PlCost least = attempt->cost + PL_COST_RECORD +
                   pl_surveyed_rate_at_best(search->here, search->task, look) -
                   rate_running(search, attempt, look);
    const PlCost *ahead = search->here->ahead;

    for (guint i = 0; i < PL_N_GROUNDS; i++) {
        PlSceneryId next = foreground * PL_N_GROUNDS + i;

        if (i != ground && least + ahead[next] <= search->limit)
            try_command(search, *attempt, search->ground_changes[i], 0);
    }
    for (guint i = 0; i < PL_N_FOREGROUNDS; i++) {
        if (i != foreground &&
            least + search->here->ahead_open[i * PL_N_GROUNDS + ground] <= search->limit)
            try_command(search, *attempt, search->foreground_changes[i], 0);
    }
}

/* A record that does nothing can keep a page from being empty, or push the next into a later slot,
 * which draws on top. */
static void try_filler(PlColumnSearch *search, const PlAttempt *attempt)
{
    int page = search->at.column / PL_PAGE_COLUMNS;
    /* With many slots, pushing a record past them all would be slow to try, and dearer than a tile.
     */
    gboolean others_follow =
        (search->here->options != NULL || attempt->next_given < search->n_given) &&
        (!search->task->site->is_wide || search->n_slots - attempt->turns < PL_USUAL_SLOTS);
    PlShapeId id = search->filler >= 0
                       ? search->filler
                       : search->foreground_changes[attempt->next_scenery / PL_N_GROUNDS];

    /* Past the reach of page skips, any later record needs one on each page. Its price would drop
     * the attempt long before that, and is the same for all that get there. */
    if (attempt->pages_behind > 0 && page >= LAST_SKIP_PAGE)
        try_command(search, *attempt, id, 1 - COST_NEW - PL_COST_RECORD);
    else if (others_follow ||
             (attempt->pages_behind > 0 && pl_site_is_entered(search->task->site, page)))
        try_command(search, *attempt, id, COST_NEW);
}

static void add_record(PlColumnSearch *search, const PlAttempt *attempt)
{
    for (guint i = attempt->next_given; i < search->n_given; i++) {
        PlAttempt next = *attempt;

        if (begin_given(search, &next, i))
            offer(search, &next);
    }
    if (search->at.column < search->task->from || search->at.column >= search->task->to)
        return;

    PlLook look = draw(search, attempt);
    try_options(search, attempt, look);
    if (!search->task->keeps_scenery)
        try_changes(search, attempt, look);
    try_filler(search, attempt);
}

/* From column to column */

static gboolean restarts_in(const PlTask *task, int column)
{
    for (guint i = 0; i < task->loops->len; i++) {
        if (g_array_index(task->loops, PlLoop, i).restart_page * PL_PAGE_COLUMNS == column)
            return TRUE;
    }
    return FALSE;
}

static PlCost rate_leaving_page(const PlTask *task, const PlAttempt *attempt, int page)
{
    return attempt->pages_behind > 0 && pl_site_is_entered(task->site, page) ? PL_COST_FIRM : 0;
}

/* Returns: the kept attempt at @index as it comes into the column in hand */
static PlAttempt carry_over(const PlColumnSearch *search, guint index)
{
    PlAttempt attempt = g_array_index(search->kept, PlAttempt, index);

    for (guint i = 0; i < search->n_slots; i++) {
        if (attempt.slots[i].left == 0)
            attempt.busy &= ~(1U << i);
        else
            attempt.slots[i].left--;
    }
    attempt.parent = index;
    attempt.begun = attempt.taken = attempt.next_given = 0;
    attempt.turns = search->n_slots;
    attempt.scenery = attempt.next_scenery;
    if (search->at.column % PL_PAGE_COLUMNS == 0) {
        attempt.owes_skip |= restarts_in(search->task, search->at.column);
        if (search->at.column > search->task->first) {
            attempt.cost +=
                rate_leaving_page(search->task, &attempt, search->at.column / PL_PAGE_COLUMNS - 1);
            attempt.pages_behind = MIN(attempt.pages_behind + 1, NEEDS_SKIP);
        }
    }
    return attempt;
}

static guint find_stretching(const PlColumnSearch *search, const PlAttempt *attempt)
{
    guint slots = 0;

    for (guint i = 0; i < search->n_slots; i++)
        slots |= attempt->slots[i].stretches << i;
    return slots & attempt->busy;
}

/* Offers @attempt with each choice of which of its stretching objects have ended. */
static void offer_endings(PlColumnSearch *search, const PlAttempt *attempt)
{
    const PlTask *task = search->task;
    gboolean is_seam = search->at.column % PL_PAGE_COLUMNS == 0 &&
                       pl_task_has_seam(task, search->at.column / PL_PAGE_COLUMNS);
    guint stretching = find_stretching(search, attempt);
    /* With many slots there would be too many choices, so either all end or only a few. */
    int few = pl_rows_count(stretching) > PL_USUAL_SLOTS ? 1 : PL_USUAL_SLOTS;

    for (guint ended = stretching;; ended = (ended - 1) & stretching) {
        PlAttempt choice = *attempt;

        while (ended != stretching && pl_rows_count(ended) > few)
            ended &= ended - 1;
        choice.busy &= ~ended;
        choice.cost += (PlCost)pl_rows_count(stretching & ~ended) * COST_COLUMN;
        if (is_seam)
            choice.cost += pl_rows_count(choice.busy & ~choice.given) * task->crossing_cost;
        offer(search, &choice);
        if (ended == 0)
            break;
    }
}

static void count_givens(PlColumnSearch *search)
{
    const GArray *given = search->task->given;

    search->n_given = 0;
    while (search->at.first_given + search->n_given < given->len &&
           get_given(search, search->n_given)->object.column == search->at.column)
        search->n_given++;
}

/* Returns: whether @a and @b have the same scenery, and the same objects in the same slots */
static gboolean are_in_step(const PlColumnSearch *search, const PlAttempt *a, const PlAttempt *b)
{
    gboolean alike = a->scenery == b->scenery && a->busy == b->busy;

    for (guint i = 0; alike && i < search->n_slots; i++)
        alike = !(a->busy >> i & 1) ||
                (a->slots[i].shape == b->slots[i].shape && a->slots[i].left == b->slots[i].left);
    return alike;
}

/* The best attempts may all be heading for a column where they spoil what must stay. So one is kept
 * that cannot: the best that can fall in step with the area as it was given, and does. */
static void keep_way_back(PlColumnSearch *search, guint n_kept)
{
    PlAttempt safe = carry_over(search, search->at.way_back);

    for (guint i = search->at.last_kept; i < n_kept; i++) {
        PlAttempt attempt = carry_over(search, i);

        attempt.busy &= ~find_stretching(search, &attempt);
        if (attempt.cost < safe.cost && are_in_step(search, &attempt, &safe))
            safe = attempt;
    }
    for (guint i = 0; i < search->n_given; i++)
        begin_given(search, &safe, i);
    close_column(search, &safe, draw(search, &safe));
    search->at.way_back = search->kept->len;
    g_array_append_val(search->kept, safe);
}

/* Adds a record to the best of the attempts that are still open, for as long as @effort lasts. */
static void search_round(PlColumnSearch *search, int effort)
{
    PlBeam *open = search->next_open;
    int stop = search->effort - effort;

    pl_beam_settle(open, search->limit);
    search->next_open = open == &search->open[0] ? &search->open[1] : &search->open[0];
    pl_beam_reset(search->next_open, open->width);
    for (guint i = 0; i < open->len && open->attempts[i].score <= search->limit &&
                      (search->effort > stop || i < MIN_WIDTH);
         i++)
        add_record(search, &open->attempts[i]);
}

void pl_column_search_run(PlColumnSearch *search, gboolean is_wide)
{
    guint n_kept = search->at.n_kept;
    int greed = is_wide ? GREED * GREED : GREED;
    int effort =
        MAX(search->effort, 0) / (search->task->end - search->at.column + 2 * greed) * greed;
    guint width = CLAMP(effort / EFFORT_PER_KEPT, MIN_WIDTH, is_wide ? WIDE_WIDTH : USUAL_WIDTH);

    search->here = pl_survey_get(search->survey, search->at.column);
    search->slack = is_wide ? WIDE_SLACK : USUAL_SLACK;
    search->limit = PL_COST_NEVER;
    search->next_open = &search->open[0];
    count_givens(search);
    g_array_set_size(search->kept, n_kept);
    pl_beam_reset(&search->done, width);
    pl_beam_reset(search->next_open, width);
    for (guint i = search->at.last_kept; i < n_kept; i++) {
        PlAttempt attempt = carry_over(search, i);

        offer_endings(search, &attempt);
    }

    while (search->next_open->len > 0)
        search_round(search, effort / (int)search->n_slots);
    pl_beam_settle(&search->done, search->limit);
    g_array_append_vals(search->kept, search->done.attempts, search->done.len);
    if (search->task->is_safe_as_given)
        keep_way_back(search, n_kept);
    search->at.last_kept = n_kept;
    search->at.n_kept = search->kept->len;
    search->at.first_given += search->n_given;
    search->at.column++;
}

/* The ends of the stretch */

/* Returns: the slots as the column before the stretch has left them */
static PlAttempt make_start(const PlTask *task)
{
    PlAttempt start = { 0 };

    for (guint turn = 0; turn < task->n_slots; turn++) {
        const PlObject *object = task->under_way[turn];
        guint slot = task->n_slots - 1 - turn;

        if (object == NULL)
            continue;

        PlShapeId id = pl_shapes_find(task->shapes, object);
        start.slots[slot] =
            (PlRunning){ id,
                         object->column + pl_shapes_get(task->shapes, id)->width - task->first };
        start.busy |= 1U << slot;
    }
    start.given = start.busy;
    return start;
}

static void add_starts(PlColumnSearch *search)
{
    const PlTask *task = search->task;
    int pages_behind = task->first / PL_PAGE_COLUMNS - task->page_before;
    PlAttempt start = make_start(task);

    start.pages_behind = CLAMP(pages_behind, 0, NEEDS_SKIP);
    for (guint id = 0; id < PL_N_SCENERIES; id++) {
        start.cost = task->start_costs[id];
        start.next_scenery = id;
        if (start.cost == 0)
            search->at.way_back = search->kept->len;
        if (start.cost < PL_COST_NEVER)
            g_array_append_val(search->kept, start);
    }
    search->at.n_kept = search->kept->len;
}

PlCost pl_column_search_rate_end(const PlColumnSearch *search, const PlAttempt *attempt)
{
    const PlTask *task = search->task;
    int page = (task->end - 1) / PL_PAGE_COLUMNS;
    PlCost cost = attempt->cost + search->here->ahead[attempt->next_scenery];

    if (task->page_after != page)
        cost += rate_leaving_page(task, attempt, page);
    if (task->page_after >= 0)
        cost += rate_paging(attempt->pages_behind + task->page_after - page, task->page_after);
    for (guint i = 0; task->joins && i < search->n_slots; i++) {
        if ((attempt->busy >> i & 1) && attempt->slots[i].left > 0 && !attempt->slots[i].stretches)
            cost += PL_COST_FIRM;
    }
    return cost;
}

static void find_commands(PlColumnSearch *search)
{
    const PlTask *task = search->task;
    PlObject ground = pl_object_make(PL_OBJECT_FLOOR_CHANGE, 0, 0);
    PlObject foreground = pl_object_make(PL_OBJECT_FOREGROUND_CHANGE, 0, 0);
    PlObject filler = pl_object_make(PL_OBJECT_NOTHING, 0, 0);

    for (guint i = 0; i < PL_N_GROUNDS; i++) {
        ground.floor = pl_scenery_from_id(i).floor;
        ground.background = pl_scenery_from_id(i).background;
        search->ground_changes[i] = pl_shapes_find(task->shapes, &ground);
    }
    for (; foreground.foreground < PL_N_FOREGROUNDS; foreground.foreground++)
        search->foreground_changes[foreground.foreground] =
            pl_shapes_find(task->shapes, &foreground);
    search->filler = pl_catalogue_has_object(task->site->tables->catalogue, filler.kind)
                         ? pl_shapes_find(task->shapes, &filler)
                         : -1;
}

void pl_column_search_init(PlColumnSearch *search, const PlTask *task, const PlSurvey *survey)
{
    *search = (PlColumnSearch){ task,
                                survey,
                                task->n_slots,
                                .effort = task->effort,
                                .kept = g_array_new(FALSE, FALSE, sizeof(PlAttempt)),
                                .at.column = task->first };
    pl_beam_init(&search->open[0], WIDE_WIDTH);
    pl_beam_init(&search->open[1], WIDE_WIDTH);
    pl_beam_init(&search->done, WIDE_WIDTH);
    find_commands(search);
    add_starts(search);
}

void pl_column_search_clear(PlColumnSearch *search)
{
    pl_beam_clear(&search->open[0]);
    pl_beam_clear(&search->open[1]);
    pl_beam_clear(&search->done);
    g_array_unref(search->kept);
}
