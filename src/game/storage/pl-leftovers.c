#include "game/storage/pl-leftovers.h"

#include <glib/gi18n.h>

#include "game/model/pl-place.h"

typedef struct {
    const PlGame *game;
    PlSegment segment;
    const guint8 *bytes;
    PlByteUse *uses;
    GArray *leftovers;
} Survey;

static void add(Survey *survey, guint start, guint end)
{
    const PlSegment *segment = &survey->segment;
    PlLeftover leftover = { { segment->offset + start, segment->address + start, end - start,
                              segment->bank } };

    for (guint at = start; at < end; at++) {
        if (survey->uses[at].use > leftover.obstacle.use && leftover.obstacle.use != PL_USE_CODE)
            leftover.obstacle = survey->uses[at];
    }
    if (end > start)
        g_array_append_val(survey->leftovers, leftover);
}

static guint skip_unknown(const Survey *survey, guint start, guint end)
{
    while (start < end && survey->uses[start].use == PL_USE_UNKNOWN)
        start++;
    return start;
}

/* Returns: the end of the last end marker from @start to @end, or @start without one */
static guint find_last_marker(const Survey *survey, guint start, guint end)
{
    while (end > start && survey->bytes[end - 1] != PL_OBJECT_STREAM_END &&
           survey->bytes[end - 1] != PL_ENEMY_STREAM_END)
        end--;
    return end;
}

/* What follows code may be more of it, which is reached in a way that cannot be followed. So only
 * the bytes before the first that has a use can be claimed. */
static void add_gap(Survey *survey, guint start, guint end)
{
    guint used = skip_unknown(survey, start, end);

    add(survey, start, used);
    add(survey, used, end);
}

/* Outside the levels, bytes count only if they end as a stream does, right at what has a use. */
static void add_after(Survey *survey, guint start, guint limit)
{
    guint end = skip_unknown(survey, start, limit);
    guint marker = find_last_marker(survey, start, end);
    gboolean is_bounded = end - start <= PL_LONGEST_GAP;

    for (guint at = marker; at < end; at++)
        is_bounded &= pl_byte_is_filler(survey->bytes[at]);
    if (is_bounded && marker > start)
        add(survey, start, end);
}

static void add_before(Survey *survey, guint limit, guint end)
{
    guint start = end;

    while (start > limit && survey->uses[start - 1].use == PL_USE_UNKNOWN)
        start--;
    if (start > limit && survey->uses[start - 1].use == PL_USE_TABLE &&
        end - start <= PL_STREAM_WINDOW && find_last_marker(survey, start, end) == end)
        add(survey, start, end);
}

/* Returns: how many of the @count spans at @spans are in the segment of the first */
static guint survey_segment(const PlGame *game, const PlSegment *spans, guint count,
                            GArray *leftovers)
{
    PlSegment segment =
        pl_layout_find_segment(pl_game_get_layout(game), spans->bank, spans->address);
    g_autofree PlByteUse *uses = pl_uses_new(game, &segment, FALSE);
    Survey survey = { game, segment, pl_game_get_rom_data(game) + segment.offset, uses, leftovers };
    guint done = 0, end = 0;

    pl_uses_add_program(uses, game, &segment);
    for (; done < count && spans[done].offset - segment.offset < segment.size; done++) {
        guint start = spans[done].offset - segment.offset;

        if (done > 0 && start - end <= PL_LONGEST_GAP) {
            add_gap(&survey, end, start);
        } else {
            if (done > 0)
                add_after(&survey, end, start);
            add_before(&survey, end, start);
        }
        end = start + spans[done].size;
    }
    if (done > 0)
        add_after(&survey, end, segment.size);
    return MAX(done, 1);
}

GArray *pl_game_list_leftovers(const PlGame *game)
{
    const GArray *spans = pl_game_get_origin(game)->spans;
    GArray *leftovers = g_array_new(FALSE, FALSE, sizeof(PlLeftover));

    /* A ROM that states its pool means that, and no more. */
    if (pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_POOL))
        return leftovers;
    for (guint i = 0; i < spans->len;)
        i += survey_segment(game, &g_array_index(spans, PlSegment, i), spans->len - i, leftovers);
    return leftovers;
}

char *pl_leftover_describe(const PlLeftover *leftover)
{
    return g_strdup_printf(ngettext("%u byte at $%04X (file offset 0x%X)",
                                    "%u bytes at $%04X (file offset 0x%X)", leftover->bytes.size),
                           leftover->bytes.size, leftover->bytes.address,
                           (guint)leftover->bytes.offset);
}

char *pl_leftover_explain(const PlLeftover *leftover, const PlGame *game)
{
    guint user = leftover->obstacle.user;

    if (pl_leftover_can_be_claimed(leftover))
        return g_strdup(_("Nothing in the ROM refers to them."));
    if (leftover->obstacle.use == PL_USE_CODE)
        return g_strdup(_("They hold code that the game runs."));
    if (leftover->obstacle.use == PL_USE_TABLE)
        return g_strdup(_("They hold one of the game’s tables."));
    if (leftover->obstacle.use == PL_USE_TABLE_END)
        return g_strdup(_("They may be the end of one of the game’s tables."));
    if (leftover->obstacle.use == PL_USE_DATA)
        return g_strdup_printf(_("The code at file offset 0x%X refers to them."), user);

    g_autofree char *name = pl_game_describe_area(pl_game_get_original(game), user);
    return g_strdup_printf(_("A stream of %s reads them."), name);
}
