#include "edit/arrange/pl-row-choice.h"

#include <math.h>

/* Rows are judged by a count of the times that they must make up, which is far quicker than to
 * spell each pattern with each. Costs are in bytes. */
#define SPLIT_COST 1.6   /* each further step, and the lengths that it has to state */
#define BIAS_COST 3.0    /* for each frame by which a time is off */
#define EXACT_COST 100.0 /* the same where it must not be */
#define LEAP_COST 4.0    /* for each frame too many between two times that take turns */
#define BROKEN_COST 4.0  /* a note that has to end early */
#define DRONE_COST 20.0  /* one that cannot be ended */
#define READY_ROW_COST 2.0
#define DRUMS_WEIGHT 0.3 /* they mostly repeat */
#define NEVER 1000

#define LONGEST_SUM 320
#define SEARCH_FRAMES 3
#define TIME_STEPS 64.0 /* to a frame */
#define MOST_TIMES 64   /* any more are rounded to frames */
#define MOST_CANDIDATES 28
#define N_PASSES 2

/* Of the usual time: what a hurried ready row must take. */
#define LEAST_SHARE 0.5
/* By so many frames may its lengths be off their share; more for a tune that was written for it. */
#define ROUNDING 0.01
#define EXACT_ROUNDING 0.6

typedef enum {
    ANY_STEPS,
    ONE_STEP,
    AT_LEAST, /* what follows a voice's last note, which the melody cuts off */
} Need;

typedef struct {
    double frames;
    Need need;
    double weight;
    guint first_below; /* unless 0: only a shorter first rest ends the note before */
} Time;

/* Counting */

static void add_time(GArray *times, Time time)
{
    double steps = times->len < MOST_TIMES ? TIME_STEPS : 1;

    time.frames = round(time.frames * steps) / steps;
    for (guint i = 0; i < times->len; i++) {
        Time *other = &g_array_index(times, Time, i);

        if (other->frames == time.frames && other->need == time.need &&
            other->first_below == time.first_below) {
            other->weight += time.weight;
            return;
        }
    }
    if (time.frames > 0)
        g_array_append_val(times, time);
}

static void count_voice(GArray *times, const PlStrain *strain, PlVoice voice, const PlRowWish *wish)
{
    const GArray *line = strain->lines[voice];
    gboolean is_drums = voice == PL_VOICE_DRUMS;
    guint ties_from = wish->kit->voices[voice].ties_from;
    Need last = voice == PL_VOICE_MELODY || is_drums ? ANY_STEPS : AT_LEAST;
    Need whole =
        wish->is_exact && wish->keeps_ends && ties_from == 0 && !is_drums ? ONE_STEP : ANY_STEPS;
    double weight = is_drums ? DRUMS_WEIGHT : 1;

    for (guint i = 0; i < line->len; i++) {
        const PlTone *tone = pl_tones_get(line, i);
        gboolean is_last = i + 1 == line->len;
        double next = is_last ? strain->frames : tone[1].start, end = is_drums ? next : tone->end;
        gboolean is_cut_off = is_last && end == next && last == AT_LEAST;

        add_time(times, (Time){ end - tone->start, is_cut_off ? AT_LEAST : whole, weight });
        add_time(times, (Time){ next - end, is_last ? last : ANY_STEPS, weight,
                                end - tone->start >= ties_from && ties_from > 1 ? ties_from : 0 });
    }
}

static void count_opening(GArray *times, const PlStrain *strain, PlVoice voice, const PlKit *kit)
{
    if (strain->lines[voice]->len > 0)
        add_time(times, (Time){ pl_tones_get(strain->lines[voice], 0)->start, ANY_STEPS, 1 });
    else if (voice == PL_VOICE_MELODY)
        add_time(times, (Time){ strain->frames, ANY_STEPS, 1 });
    else if (voice == PL_VOICE_HARMONY && !kit->needs_no_harmony)
        add_time(times, (Time){ strain->frames, AT_LEAST, 1 });
}

static GArray *new_times(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Time));
}

static GArray *count_strain(const PlStrain *strain, const PlRowWish *wish)
{
    GArray *times = new_times();

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        count_opening(times, strain, voice, wish->kit);
        count_voice(times, strain, voice, wish);
    }
    return times;
}

/* Judging a row */

typedef struct {
    guint16 steps[LONGEST_SUM + SEARCH_FRAMES + 1]; /* the fewest for each number of frames */
    guint longest;
} Sums;

static void add_to_sums(Sums *sums, guint length)
{
    sums->longest = MAX(sums->longest, length);
    for (guint frames = length; frames < G_N_ELEMENTS(sums->steps); frames++)
        sums->steps[frames] = MIN(sums->steps[frames], sums->steps[frames - length] + 1);
}

/* Leaves out the one at @spared. */
static void make_sums(Sums *sums, const PlLengths *row, guint spared)
{
    sums->longest = 0;
    for (guint frames = 0; frames < G_N_ELEMENTS(sums->steps); frames++)
        sums->steps[frames] = frames > 0 ? NEVER : 0;
    for (guint i = 0; i < row->count; i++) {
        if (i != spared)
            add_to_sums(sums, row->items[i].frames[PL_SPEED_USUAL]);
    }
}

static double rate_frames(const Sums *sums, int frames, Need need)
{
    guint steps = frames > 0 ? sums->steps[frames] : NEVER;

    return 1 + SPLIT_COST * (steps - 1) + (need == ONE_STEP && steps > 1 ? BROKEN_COST : 0);
}

/* A time between two frames is made of either in turn, or else other notes must make up for it. */
static double rate_near(const Sums *sums, double frames, Need need, gboolean is_exact)
{
    int below = (int)floor(frames);
    double least = EXACT_COST * SEARCH_FRAMES;

    for (int one = below - SEARCH_FRAMES + 1; one <= below + SEARCH_FRAMES; one++) {
        double off = fabs(one - frames), cost = rate_frames(sums, one, need);

        least = MIN(least, cost + (is_exact ? EXACT_COST : BIAS_COST) * off * (1 + off));
        for (int other = below + 1; !is_exact && one < frames && other <= below + 2 && cost < NEVER;
             other++) {
            double share = (frames - one) / (other - one);

            least = MIN(least, (1 - share) * cost + share * rate_frames(sums, other, need) +
                                   MIN(share, 1 - share) * (1 + LEAP_COST * (other - one - 1)));
        }
    }
    return least;
}

static double rate_long(const Sums *sums, double frames, Need need, gboolean is_exact)
{
    double n_longest = ceil(MAX(frames - LONGEST_SUM, 0) / sums->longest);

    return n_longest + rate_near(sums, frames - n_longest * sums->longest, need, is_exact);
}

static double rate_time(const Sums *sums, const Time *time, gboolean is_exact)
{
    if (time->need == AT_LEAST)
        return ceil(time->frames / sums->longest);

    double cost = rate_long(sums, time->frames, time->need, is_exact);
    if (time->first_below == 0 || time->frames < time->first_below)
        return cost;
    cost += DRONE_COST;
    for (guint first = 1; first < time->first_below; first++) {
        if (sums->steps[first] == 1)
            cost =
                MIN(cost, SPLIT_COST + rate_long(sums, time->frames - first, time->need, is_exact));
    }
    return cost;
}

static double rate_sums(const Sums *sums, const GArray *times, gboolean is_exact)
{
    double cost = 0;

    for (guint i = 0; i < times->len; i++) {
        const Time *time = &g_array_index(times, Time, i);

        cost += time->weight * rate_time(sums, time, is_exact);
    }
    return cost;
}

/* Making a row */

static guint list_candidates(const GArray *times, guint unit, guint candidates[MOST_CANDIDATES])
{
    double weights[PL_MAX_STEP_FRAMES + 1] = { 0 };
    guint count = 0, most = PL_MAX_STEP_FRAMES / unit;

    weights[unit] = weights[2 * unit] = weights[most * unit] = 1;
    for (guint i = 0; i < times->len; i++) {
        const Time *time = &g_array_index(times, Time, i);
        double units = time->frames / unit / ceil(time->frames / unit / most);

        weights[CLAMP((guint)floor(units), 1, most) * unit] += time->weight;
        weights[CLAMP((guint)ceil(units), 1, most) * unit] += time->weight;
    }
    for (; count < MOST_CANDIDATES; count++) {
        guint best = 0;

        for (guint frames = 1; frames <= PL_MAX_STEP_FRAMES; frames++)
            best = weights[frames] > weights[best] ? frames : best;
        if (best == 0)
            break;
        candidates[count] = best;
        weights[best] = 0;
    }
    return count;
}

/* Each place of the row in turn gets the length that goes best with all the others. */
static PlLengths make_row(const GArray *times, const PlRowWish *wish)
{
    guint candidates[MOST_CANDIDATES], count = list_candidates(times, wish->unit, candidates);
    PlLengths row = { 0 };

    for (guint turn = 0; turn < (1 + N_PASSES) * PL_MAX_LENGTHS; turn++) {
        guint place = turn % MIN(count, PL_MAX_LENGTHS), best = 0;
        double least = INFINITY;
        Sums others;

        make_sums(&others, &row, place);
        for (guint i = 0; i < count; i++) {
            int present = pl_lengths_find_frames(&row, candidates[i]);
            Sums sums = others;

            if (present >= 0 && present != (int)place)
                continue;
            add_to_sums(&sums, candidates[i]);

            double cost = rate_sums(&sums, times, wish->is_exact);
            if (cost < least) {
                least = cost;
                best = candidates[i];
            }
        }
        row.items[place] = (PlLength){ { best, best } };
        row.count = MAX(row.count, place + 1);
    }
    return row;
}

/* The ROM's rows */

/* Returns: those of @row that hurry in step with the most others */
static PlLengths find_even_lengths(const PlLengths *row, const PlKit *kit, double rounding)
{
    PlLengths best = { 0 };

    for (guint i = 0; i < row->count && kit->hurries; i++) {
        const guint16 *model = row->items[i].frames;
        double share = (double)model[PL_SPEED_HURRIED] / model[PL_SPEED_USUAL];
        PlLengths even = { 0 };

        for (guint j = 0; j < row->count && share < 1 && share >= LEAST_SHARE; j++) {
            const guint16 *frames = row->items[j].frames;

            if (fabs(frames[PL_SPEED_HURRIED] - share * frames[PL_SPEED_USUAL]) < rounding)
                pl_lengths_add(&even, row->items[j]);
        }
        best = even.count > best.count ? even : best;
    }
    if (!kit->hurries)
        return *row;
    return 2 * best.count > row->count ? best : (PlLengths){ 0 };
}

static GArray *list_ready_rows(const PlKit *kit, gboolean is_exact)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(PlRowChoice));

    for (guint i = 0; i < kit->n_ready_rows; i++) {
        PlRowChoice row = {
            find_even_lengths(&kit->ready_rows[i], kit, is_exact ? EXACT_ROUNDING : ROUNDING), TRUE
        };

        if (row.lengths.count > 0)
            g_array_append_val(rows, row);
    }
    if (rows->len == 0)
        g_array_append_vals(rows, &(PlRowChoice){ kit->ready_rows[0], TRUE }, 1);
    return rows;
}

GArray *pl_kit_list_ready_beats(const PlKit *kit)
{
    g_autoptr(GArray) rows = list_ready_rows(kit, FALSE);
    GArray *beats = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < rows->len; i++) {
        const PlLengths *row = &g_array_index(rows, PlRowChoice, i).lengths;

        for (guint j = 0; j < row->count; j++) {
            guint sixteenth = row->items[j].frames[PL_SPEED_USUAL], beat = 4 * sixteenth;

            if (pl_lengths_find_frames(row, 2 * sixteenth) >= 0 &&
                pl_lengths_find_frames(row, beat) >= 0)
                g_array_append_val(beats, beat);
        }
    }
    return beats;
}

/* Sharing rows out. The one that saves most is taken, for as long as any saves its price. */

typedef struct {
    const PlRowWish *wish;
    GPtrArray *times; /* of each strain */
    GArray *offers;   /* PlRowChoices */
    GArray *costs;    /* doubles: for each offer, that of each strain */
    guint *chosen;    /* for each strain, an offer */
    double *paid;
} Market;

static void rate_offer(Market *market, const PlLengths *row)
{
    Sums sums;

    make_sums(&sums, row, row->count);
    for (guint i = 0; i < market->times->len; i++) {
        double cost = rate_sums(&sums, g_ptr_array_index(market->times, i), market->wish->is_exact);

        g_array_append_val(market->costs, cost);
    }
}

static double get_cost(const Market *market, guint offer, guint strain)
{
    return g_array_index(market->costs, double, offer * market->times->len + strain);
}

static double get_price(const Market *market, guint offer)
{
    if (g_array_index(market->offers, PlRowChoice, offer).is_ready)
        return READY_ROW_COST;
    return PL_MAX_LENGTHS * (market->wish->kit->hurries ? PL_N_SPEEDS : 1);
}

static double count_steps(const GArray *times)
{
    double steps = 0;

    for (guint i = 0; i < times->len; i++)
        steps += g_array_index(times, Time, i).weight;
    return steps;
}

/* Offers a row for the strains that @is_served marks. */
static void offer_row(Market *market, const gboolean *is_served)
{
    g_autoptr(GArray) all = new_times();

    for (guint i = 0; i < market->times->len; i++) {
        const GArray *times = g_ptr_array_index(market->times, i);

        for (guint j = 0; j < times->len && is_served[i]; j++)
            add_time(all, g_array_index(times, Time, j));
    }

    PlRowChoice row = { make_row(all, market->wish) };
    g_array_append_val(market->offers, row);
    rate_offer(market, &row.lengths);
}

/* First one for all; then for the strain that is served worst, and for all that it suits better. */
static void offer_new_rows(Market *market)
{
    guint count = market->times->len;
    g_autofree gboolean *is_served = g_new(gboolean, count);
    g_autofree double *excess = g_new(double, count);

    for (guint i = 0; i < count; i++) {
        is_served[i] = TRUE;
        excess[i] = INFINITY;
    }
    offer_row(market, is_served);
    for (guint turn = 0; turn < market->wish->most_rows && count > 1 && market->wish->most_rows > 1;
         turn++) {
        guint worst = 0, last = market->offers->len - 1;

        for (guint i = 0; i < count; i++) {
            excess[i] = MIN(excess[i], get_cost(market, last, i) -
                                           count_steps(g_ptr_array_index(market->times, i)));
            worst = excess[i] > excess[worst] ? i : worst;
        }
        if (excess[worst] < get_price(market, last))
            return;
        for (guint i = 0; i < count; i++)
            is_served[i] = i == worst;
        offer_row(market, is_served);
        for (guint i = 0; i < count; i++)
            is_served[i] =
                get_cost(market, last + 1, i) - count_steps(g_ptr_array_index(market->times, i)) <=
                excess[i];
        offer_row(market, is_served);
        excess[worst] = 0;
    }
}

/* Returns: the offer that leaves the least to pay, if that is less than now; otherwise -1 */
static int find_best_offer(const Market *market, gboolean may_add)
{
    double least = 0;
    int best = -1;

    for (guint i = 0; i < market->times->len; i++)
        least += market->paid[i];
    for (guint offer = 0; offer < market->offers->len; offer++) {
        double cost = get_price(market, offer);

        for (guint i = 0; i < market->times->len; i++)
            cost += MIN(market->paid[i], get_cost(market, offer, i));
        if (cost < least &&
            (may_add || g_array_index(market->offers, PlRowChoice, offer).is_ready)) {
            least = cost;
            best = (int)offer;
        }
    }
    return best;
}

static guint share_out(Market *market)
{
    guint n_added = 0;

    for (guint i = 0; i < market->times->len; i++)
        market->paid[i] = INFINITY;
    for (int offer = find_best_offer(market, TRUE); offer >= 0;
         offer = find_best_offer(market, n_added < market->wish->most_rows)) {
        n_added += !g_array_index(market->offers, PlRowChoice, offer).is_ready;
        for (guint i = 0; i < market->times->len; i++) {
            if (get_cost(market, offer, i) < market->paid[i]) {
                market->paid[i] = get_cost(market, offer, i);
                market->chosen[i] = offer;
            }
        }
    }
    return n_added;
}

GArray *pl_choose_rows(const PlFolding *folding, const PlRowWish *wish, guint *n_added)
{
    guint count = folding->strains->len;
    g_autoptr(GPtrArray) times = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) offers = list_ready_rows(wish->kit, wish->is_exact);
    g_autoptr(GArray) costs = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree guint *chosen = g_new0(guint, count);
    g_autofree double *paid = g_new(double, count);
    Market market = { wish, times, offers, costs, chosen, paid };
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(PlRowChoice));

    for (guint i = 0; i < count; i++)
        g_ptr_array_add(times, count_strain(pl_folding_get_strain(folding, i), wish));
    for (guint i = 0; i < offers->len; i++)
        rate_offer(&market, &g_array_index(offers, PlRowChoice, i).lengths);
    if (wish->most_rows > 0)
        offer_new_rows(&market);
    *n_added = share_out(&market);
    for (guint i = 0; i < count; i++)
        g_array_append_val(rows, g_array_index(offers, PlRowChoice, chosen[i]));
    return rows;
}
