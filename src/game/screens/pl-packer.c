#include "game/screens/pl-packer.h"

#define COLUMNS PL_NAMETABLE_COLUMNS
#define ROWS PL_NAMETABLE_ROWS
#define REPEAT_SIZE (PL_PACKET_HEADER_SIZE + 1)
#define TOO_MUCH G_MAXUINT16
#define MAX_SEARCH_ROUNDS 3

typedef enum {
    BARRED, /* no packet may write it */
    LOOSE,  /* any may, with any byte */
    RIGHT,  /* it has its byte already */
    WANTED,
    LITERAL, /* wanted, and not from a repeat */
} Need;

/** Cells that one packet can write in turn. */
typedef struct {
    guint first, step, length;
    guint8 needs[PL_NAMETABLE_SIZE], bytes[PL_NAMETABLE_SIZE];
} Line;

/** How the cheapest packing of a line goes on from one of its cells. */
typedef struct {
    guint16 cost; /* of all the rest */
    guint8 count; /* of the packet that starts here; 0 for none */
    guint8 repeats;
} Step;

/* One line */

/** The least that it costs to mend the cells so far which differ from a repeat under them. */
typedef struct {
    guint closed;          /* however the last of them is mended */
    guint literal, repeat; /* if that is by a packet of this kind, which can go on */
    guint8 repeated;
} Mending;

static void mend(Mending *mending, Need need, guint8 byte, guint8 under)
{
    mending->literal = MIN(mending->literal, mending->closed + PL_PACKET_HEADER_SIZE) + 1;
    if (need == LOOSE)
        return;
    if (need == LITERAL) {
        *mending = (Mending){ mending->literal, mending->literal, TOO_MUCH };
        return;
    }
    mending->repeat =
        MIN(byte == mending->repeated ? mending->repeat : TOO_MUCH, mending->closed + REPEAT_SIZE);
    mending->repeated = byte;
    if (byte != under)
        mending->closed = MIN(mending->literal, mending->repeat);
}

static gboolean can_end_before(const Line *line, guint at)
{
    return at == line->length || line->needs[at] != LITERAL || line->needs[at - 1] != LITERAL;
}

static Step choose_step(const Line *line, const Step *steps, guint at)
{
    guint most = MIN(line->length - at, PL_PACKET_MAX_COUNT);
    Mending mending = { 0, TOO_MUCH, TOO_MUCH };
    Step best = { TOO_MUCH };

    for (guint count = 1; count <= most && line->needs[at + count - 1] != BARRED; count++) {
        mend(&mending, line->needs[at + count - 1], line->bytes[at + count - 1], line->bytes[at]);

        guint literal = PL_PACKET_HEADER_SIZE + count + steps[at + count].cost;
        guint repeat = REPEAT_SIZE + mending.closed + steps[at + count].cost;
        if (MIN(literal, repeat) < best.cost && can_end_before(line, at + count))
            best = (Step){ MIN(literal, repeat), count, repeat < literal };
    }
    return best;
}

/* Returns: the bytes that @line takes, with one more of @steps than it has cells */
static guint plan_line(const Line *line, Step *steps)
{
    steps[line->length] = (Step){ 0 };
    for (guint at = line->length; at-- > 0;)
        steps[at] =
            line->needs[at] >= WANTED ? choose_step(line, steps, at) : (Step){ steps[at + 1].cost };
    return steps[0].cost;
}

static void append_packet(GByteArray *list, Line *line, guint at, Step step)
{
    PlPacket packet = { PL_NAMETABLE_ADDRESS + line->first + at * line->step, step.count,
                        line->step > 1, step.repeats };

    pl_packet_append(list, &packet, line->bytes + at);
    for (guint i = at; i < at + step.count; i++) {
        if (line->needs[i] == RIGHT || line->needs[i] == WANTED)
            line->needs[i] = !step.repeats || line->bytes[i] == line->bytes[at] ? RIGHT : WANTED;
    }
}

/* Returns: whether @steps have any packet of that kind */
static gboolean append_steps(GByteArray *list, Line *line, const Step *steps, gboolean repeats)
{
    guint size = list->len;

    for (guint at = 0; at < line->length; at += MAX(steps[at].count, 1)) {
        if (steps[at].count > 0 && steps[at].repeats == repeats)
            append_packet(list, line, at, steps[at]);
    }
    return list->len > size;
}

/* What lies over the repeats is planned anew. It costs less each time, so this ends. */
static void append_line(GByteArray *list, Line *line)
{
    Step steps[PL_NAMETABLE_SIZE + 1];

    do
        plan_line(line, steps);
    while (append_steps(list, line, steps, TRUE));
    append_steps(list, line, steps, FALSE);
}

/* Rows and columns */

typedef struct {
    const PlNametable *screen;
    const guint8 *rules;
    guint8 goes_down[PL_NAMETABLE_SIZE]; /* the cell is left to its column */
    guint row_costs[ROWS], column_costs[COLUMNS];
} Plan;

static gboolean is_drawn(const Plan *plan, guint cell)
{
    return plan->screen->is_written[cell] && plan->rules[cell] == PL_PACK_PLAIN;
}

static Need find_need(const Plan *plan, guint cell, gboolean runs_down)
{
    if (plan->rules[cell] == PL_PACK_LITERAL)
        return runs_down ? BARRED : LITERAL;
    if (!is_drawn(plan, cell))
        return plan->rules[cell] == PL_PACK_HIDDEN ? LOOSE : BARRED;
    if (plan->goes_down[cell] == runs_down)
        return WANTED;
    return runs_down ? RIGHT : LOOSE;
}

static void read_line(Line *line, const Plan *plan, guint first, guint step, guint length)
{
    line->first = first;
    line->step = step;
    line->length = length;
    for (guint i = 0; i < length; i++) {
        line->needs[i] = find_need(plan, first + i * step, step > 1);
        line->bytes[i] = plan->screen->bytes[first + i * step];
    }
}

static guint measure_line(const Plan *plan, guint first, guint step, guint length)
{
    Step steps[COLUMNS + 1];
    Line line;

    read_line(&line, plan, first, step, length);
    return plan_line(&line, steps);
}

/* The search takes each row by itself, which is quicker. Here a packet may run on into the next. */
static GByteArray *write_plan(const Plan *plan)
{
    GByteArray *list = g_byte_array_new();
    Line line;

    read_line(&line, plan, 0, 1, PL_NAMETABLE_SIZE);
    append_line(list, &line);
    for (guint column = 0; column < COLUMNS; column++) {
        read_line(&line, plan, column, COLUMNS, ROWS);
        append_line(list, &line);
    }
    return list;
}

/* The search */

/** Columns and rows, the ends excluded. */
typedef struct {
    guint left, right, top, bottom;
} Block;

/* Returns: whether that has changed any cell */
static gboolean turn_block(Plan *plan, Block block, gboolean goes_down)
{
    gboolean has_changed = FALSE;

    for (guint row = block.top; row < block.bottom; row++) {
        for (guint cell = row * COLUMNS + block.left; cell < row * COLUMNS + block.right; cell++) {
            has_changed |= plan->goes_down[cell] != goes_down && is_drawn(plan, cell);
            plan->goes_down[cell] = goes_down;
        }
    }
    return has_changed;
}

/* Returns: how many bytes more its lines take than when they were last measured */
static int measure_block(Plan *plan, Block block)
{
    int growth = 0;

    for (guint row = block.top; row < block.bottom; row++) {
        growth -= (int)plan->row_costs[row];
        plan->row_costs[row] = measure_line(plan, row * COLUMNS, 1, COLUMNS);
        growth += (int)plan->row_costs[row];
    }
    for (guint column = block.left; column < block.right; column++) {
        growth -= (int)plan->column_costs[column];
        plan->column_costs[column] = measure_line(plan, column, COLUMNS, ROWS);
        growth += (int)plan->column_costs[column];
    }
    return growth;
}

/* Gives @block to the columns, or to the rows, if that saves bytes. Returns: whether it does */
static gboolean try_block(Plan *plan, Block block)
{
    for (gboolean goes_down = FALSE; goes_down <= TRUE; goes_down++) {
        Plan trial = *plan;

        if (turn_block(&trial, block, goes_down) && measure_block(&trial, block) < 0) {
            *plan = trial;
            return TRUE;
        }
    }
    return FALSE;
}

/* Returns: the row in which what is drawn from @top down stops, or with @alike changes */
static guint find_bottom(const Plan *plan, guint column, guint top, gboolean alike)
{
    const guint8 *bytes = plan->screen->bytes;
    guint row = top;

    while (row < ROWS && is_drawn(plan, row * COLUMNS + column) &&
           (!alike || bytes[row * COLUMNS + column] == bytes[top * COLUMNS + column]))
        row++;
    return row;
}

static gboolean is_column_like(const Plan *plan, guint column, Block block)
{
    return column < COLUMNS && find_bottom(plan, column, block.top, FALSE) == block.bottom &&
           (block.top == 0 || !is_drawn(plan, (block.top - 1) * COLUMNS + column));
}

/* A row saves its header only once it is all gone, so columns of one height are tried together. */
static gboolean try_neighbours(Plan *plan, Block block)
{
    if (is_column_like(plan, block.left - 1, block))
        return FALSE;
    while (is_column_like(plan, block.right, block))
        block.right++;
    return try_block(plan, block);
}

static gboolean try_runs(Plan *plan, guint column, gboolean alike)
{
    gboolean has_saved = FALSE;

    for (guint top = 0; top < ROWS;) {
        Block run = { column, column + 1, top, find_bottom(plan, column, top, alike) };

        if (run.bottom > top + 1) {
            has_saved |= try_block(plan, run);
            has_saved |= !alike && try_neighbours(plan, run);
        }
        top = MAX(run.bottom, top + 1);
    }
    return has_saved;
}

static void search(Plan *plan)
{
    const Block all = { 0, COLUMNS, 0, ROWS };
    gboolean has_saved = TRUE;

    measure_block(plan, all);
    for (guint round = 0; round < MAX_SEARCH_ROUNDS && has_saved; round++) {
        has_saved = FALSE;
        for (guint i = 0; i < 2 * COLUMNS; i++)
            has_saved |= try_runs(plan, i % COLUMNS, i < COLUMNS);
        has_saved |= try_block(plan, all);
    }
}

void pl_packer_append(GByteArray *list, const PlNametable *screen,
                      const guint8 rules[PL_NAMETABLE_SIZE])
{
    Plan plan = { screen, rules };
    g_autoptr(GByteArray) by_rows = write_plan(&plan);

    search(&plan);

    g_autoptr(GByteArray) mixed = write_plan(&plan);
    const GByteArray *best = mixed->len < by_rows->len ? mixed : by_rows;
    g_byte_array_append(list, best->data, best->len);
}
