#include "edit/arrange/pl-folding.h"

#include <math.h>

#define LONGEST_PHRASE 32 /* cells */

/* Bytes. A pattern also ends its melody, states lengths afresh, and starts its drums again. */
#define PATTERN_BYTES (PL_USUAL_HEADER_BYTES + 5)
#define CROSSING_BYTES 2
#define FRAMES_A_REST 100
/* What the index has for the order and its headers, beside those of the other tunes. */
#define INDEX_BYTES 170
#define LARGEST_POOL 2048
#define MOST_TRIES 4

/** What lies between two seams. */
typedef struct {
    const PlSeam *seam;
    guint first[PL_N_VOICES], count[PL_N_VOICES];
    guint kind;     /* the first cell that is like it */
    guint source;   /* itself, or the earlier cell whose bytes it uses */
    guint n_copies; /* that use its bytes, with itself */
    double bytes, cut_bytes;
    gboolean is_cut;
} Cell;

typedef struct {
    const PlFoldingPlan *plan;
    Cell *cells;
    guint count;
    double pattern_bytes, place_bytes;
} Folder;

/* Cells */

static double get_frames(const Cell *cell)
{
    return cell->seam[1].frame - cell->seam->frame;
}

static PlTone get_tone(const Folder *folder, const Cell *cell, PlVoice voice, guint index)
{
    PlTone tone = *pl_tones_get(folder->plan->lines[voice], cell->first[voice] + index);

    tone.start -= cell->seam->frame;
    tone.end = MIN(tone.end - cell->seam->frame, get_frames(cell));
    return tone;
}

static gboolean voices_are_alike(const Folder *folder, const Cell *a, const Cell *b, PlVoice voice)
{
    for (guint i = 0; i < a->count[voice] && a->count[voice] == b->count[voice]; i++) {
        PlTone one = get_tone(folder, a, voice, i), other = get_tone(folder, b, voice, i);

        if (one.pitch != other.pitch || one.sweeps != other.sweeps ||
            fabs(one.start - other.start) > PL_SAME_TIME ||
            fabs(one.end - other.end) > PL_SAME_TIME)
            return FALSE;
    }
    return a->count[voice] == b->count[voice];
}

static gboolean are_alike(const Folder *folder, const Cell *a, const Cell *b)
{
    gboolean is_alike = memcmp(a->count, b->count, sizeof a->count) == 0 &&
                        a->seam->timbre == b->seam->timbre &&
                        fabs(get_frames(a) - get_frames(b)) <= PL_SAME_TIME;

    for (PlVoice voice = 0; voice < PL_N_VOICES && is_alike; voice++)
        is_alike = voices_are_alike(folder, a, b, voice);
    return is_alike;
}

static double guess_voice_bytes(const Folder *folder, const Cell *cell, PlVoice voice)
{
    double bytes = cell->count[voice], before = 0;

    if (voice == PL_VOICE_DRUMS)
        return cell > folder->cells && voices_are_alike(folder, cell, cell - 1, voice) ? 0 : bytes;
    if (voice != PL_VOICE_WAVE)
        bytes = MAX(bytes, get_frames(cell) / FRAMES_A_REST);
    for (guint i = 0; i < cell->count[voice] && voice != PL_VOICE_HARMONY; i++) {
        double next = i + 1 < cell->count[voice] ? get_tone(folder, cell, voice, i + 1).start
                                                 : get_frames(cell);
        double gap = next - get_tone(folder, cell, voice, i).start;

        bytes += i > 0 && fabs(gap - before) > PL_SAME_TIME;
        before = gap;
    }
    return bytes;
}

static void make_cell(Folder *folder, guint index)
{
    Cell *cell = &folder->cells[index];

    cell->seam = &g_array_index(folder->plan->seams, PlSeam, index);
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        const GArray *line = folder->plan->lines[voice];
        guint first = pl_tones_find(line, cell->seam->frame - PL_SAME_TIME);

        cell->first[voice] = first;
        cell->count[voice] = pl_tones_find(line, cell->seam[1].frame - PL_SAME_TIME) - first;
        cell->bytes += guess_voice_bytes(folder, cell, voice);
        if (first > 0 && pl_tones_get(line, first - 1)->end > cell->seam->frame + PL_SAME_TIME)
            cell->cut_bytes += CROSSING_BYTES;
    }
    while (cell->kind < index && (folder->cells[cell->kind].kind != cell->kind ||
                                  !are_alike(folder, &folder->cells[cell->kind], cell)))
        cell->kind++;
}

static gboolean match(const Folder *folder, guint first, guint second, guint count)
{
    for (guint i = 0; i < count; i++) {
        if (folder->cells[first + i].kind != folder->cells[second + i].kind)
            return FALSE;
    }
    return TRUE;
}

static guint find_period(const Folder *folder)
{
    for (guint period = 1; 2 * period <= folder->count; period++) {
        if (folder->count % period == 0 && match(folder, 0, period, folder->count - period))
            return period;
    }
    return folder->count;
}

/* Phrases that come again. The one that saves most is cut out first. */

typedef struct {
    guint first, length;
    double saving;
} Phrase;

static gboolean is_cut(const Folder *folder, guint index)
{
    return index == folder->count || folder->cells[index].is_cut;
}

static double get_cut_cost(const Folder *folder, guint index)
{
    if (is_cut(folder, index))
        return 0;
    return folder->pattern_bytes + folder->place_bytes * folder->cells[index].n_copies +
           folder->cells[index].cut_bytes;
}

/* Keeps those of @starts from which the phrase goes on as it does from the first, to @length. */
static void extend_matches(const Folder *folder, GArray *starts, guint length)
{
    guint *items = (guint *)starts->data, n_kept = 0,
          kind = folder->cells[items[0] + length - 1].kind;

    for (guint i = 0; i < starts->len; i++) {
        guint last = items[i] + length - 1;

        if (last < folder->count && folder->cells[last].kind == kind &&
            folder->cells[last].source == last && (length == 1 || !is_cut(folder, last)))
            items[n_kept++] = items[i];
    }
    g_array_set_size(starts, n_kept);
}

static void list_starts(const Folder *folder, guint first, GArray *starts)
{
    g_array_set_size(starts, folder->count - first);
    for (guint i = 0; i < starts->len; i++)
        g_array_index(starts, guint, i) = first + i;
}

static double weigh_phrase(const Folder *folder, const GArray *starts, guint length, double bytes)
{
    double saving = -bytes - folder->pattern_bytes;

    for (guint i = 0, end = 0; i < starts->len; i++) {
        guint start = g_array_index(starts, guint, i);

        if (start < end)
            continue;
        saving += bytes + folder->pattern_bytes - get_cut_cost(folder, start + length) -
                  (i > 0 && start == end ? 0 : get_cut_cost(folder, start));
        end = start + length;
    }
    return saving;
}

static void try_phrases(const Folder *folder, guint first, GArray *starts, Phrase *best)
{
    double bytes = 0;

    list_starts(folder, first, starts);
    for (guint length = 1; length <= LONGEST_PHRASE && starts->len > 1; length++) {
        if (length > 1 && is_cut(folder, first + length - 1))
            return;
        bytes += folder->cells[first + length - 1].bytes;
        if (length > 1 && bytes > folder->plan->most_bytes)
            return;
        extend_matches(folder, starts, length);

        double saving = weigh_phrase(folder, starts, length, bytes);
        if (saving > best->saving + PL_SAME_TIME)
            *best = (Phrase){ first, length, saving };
    }
}

static void cut_phrase(Folder *folder, const Phrase *phrase, GArray *starts)
{
    list_starts(folder, phrase->first, starts);
    for (guint length = 1; length <= phrase->length; length++)
        extend_matches(folder, starts, length);
    for (guint i = 0, end = 0; i < starts->len; i++) {
        guint start = g_array_index(starts, guint, i);

        if (start < end)
            continue;
        end = start + phrase->length;
        folder->cells[start].is_cut = TRUE;
        if (end < folder->count)
            folder->cells[end].is_cut = TRUE;
        for (guint j = 0; j < phrase->length && i > 0; j++) {
            folder->cells[start + j].source = phrase->first + j;
            folder->cells[phrase->first + j].n_copies += folder->cells[start + j].n_copies;
        }
    }
}

static void cut_phrases(Folder *folder)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint round = 0; round < PL_MAX_PATTERNS; round++) {
        Phrase best = { 0 };

        for (guint first = 0; first < folder->count; first++) {
            if (folder->cells[first].source == first)
                try_phrases(folder, first, starts, &best);
        }
        if (best.length == 0)
            return;
        cut_phrase(folder, &best, starts);
    }
}

/* Cuts what is too large into parts of about one size, and each copy as its source was cut. */
static void cut_to_size(Folder *folder)
{
    double left = 0, share = 0, taken = 0;

    for (guint i = 0; i < folder->count; i++) {
        Cell *cell = &folder->cells[i];

        if (cell->source != i) {
            cell->is_cut |= folder->cells[cell->source].is_cut;
            continue;
        }
        cell->is_cut |=
            taken + cell->bytes / 2 > share || taken + cell->bytes > folder->plan->most_bytes;
        if (cell->is_cut) {
            left = cell->bytes;
            for (guint j = i + 1; !is_cut(folder, j); j++)
                left += folder->cells[j].bytes;
            share = left / MAX(ceil(left / folder->plan->most_bytes), 1) + PL_SAME_TIME;
            taken = 0;
        }
        taken += cell->bytes;
    }
}

/* Strains */

static void free_strain(PlStrain *strain)
{
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        g_array_unref(strain->lines[voice]);
    g_free(strain);
}

static PlStrain *make_strain(const Folder *folder, const Cell *first, const Cell *last)
{
    PlStrain *strain = g_new0(PlStrain, 1);
    double start = first->seam->frame;

    strain->frames = last->seam[1].frame - start;
    strain->timbre = first->seam->timbre;
    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++) {
        strain->lines[voice] = pl_tones_new();
        for (guint i = first->first[voice]; i < last->first[voice] + last->count[voice]; i++) {
            PlTone tone = *pl_tones_get(folder->plan->lines[voice], i);

            tone.start = MAX(tone.start - start, 0);
            tone.end = MIN(tone.end - start, strain->frames);
            g_array_append_val(strain->lines[voice], tone);
        }
    }
    return strain;
}

static PlFolding *gather(const Folder *folder)
{
    PlFolding folding = { g_ptr_array_new_with_free_func((GDestroyNotify)free_strain),
                          g_array_new(FALSE, FALSE, sizeof(PlStrainUse)) };
    g_autofree Phrase *phrases = g_new0(Phrase, folder->count);
    double bytes = 0;

    for (guint first = 0, end = 1; first < folder->count; first = end++) {
        PlStrainUse use = { folder->cells[first].seam->frame };

        while (!is_cut(folder, end))
            end++;
        while (use.strain < folding.strains->len &&
               (phrases[use.strain].length != end - first ||
                !match(folder, phrases[use.strain].first, first, end - first)))
            use.strain++;
        if (use.strain == folding.strains->len) {
            phrases[use.strain] = (Phrase){ first, end - first };
            g_ptr_array_add(folding.strains,
                            make_strain(folder, &folder->cells[first], &folder->cells[end - 1]));
            for (guint i = first; i < end; i++)
                bytes += folder->cells[i].bytes;
        }
        pl_folding_get_strain(&folding, use.strain)->n_uses++;
        g_array_append_val(folding.order, use);
    }
    folding.bytes = (guint)bytes + PATTERN_BYTES * folding.strains->len + folding.order->len;
    return g_memdup2(&folding, sizeof folding);
}

static PlFolding *fold(Folder *folder)
{
    for (guint i = 0; i < folder->count; i++) {
        folder->cells[i].source = i;
        folder->cells[i].n_copies = 1;
        folder->cells[i].is_cut = i == 0 || folder->cells[i].seam->is_cut;
    }
    if (folder->plan->most_bytes > 0) {
        cut_phrases(folder);
        cut_to_size(folder);
    }
    return gather(folder);
}

PlFolding *pl_folding_new(const PlFoldingPlan *plan)
{
    g_autofree Cell *cells = g_new0(Cell, plan->seams->len - 1);
    Folder folder = { plan, cells, plan->seams->len - 1, PATTERN_BYTES, 1 };

    for (guint i = 0; i < folder.count; i++)
        make_cell(&folder, i);
    if (plan->needs_one_period)
        folder.count = find_period(&folder);

    /* Dearer patterns and places are fewer, and take less of the index. */
    PlFolding *folding = fold(&folder);
    for (guint try = 1;
         try < MOST_TRIES && plan->most_bytes > 0 && folding->bytes < LARGEST_POOL &&
         folding->order->len + PL_USUAL_HEADER_BYTES * folding->strains->len > INDEX_BYTES;
         try++) {
        pl_folding_free(folding);
        folder.pattern_bytes *= 2;
        folder.place_bytes *= 3;
        folding = fold(&folder);
    }
    return folding;
}

void pl_folding_free(PlFolding *folding)
{
    if (folding == NULL)
        return;
    g_ptr_array_unref(folding->strains);
    g_array_unref(folding->order);
    g_free(folding);
}
