/* The overlaid scheme: each file of a disk is a bank, and bank 0 is what no file is loaded over.
 *
 * The tables give only addresses, and the files share those. An area is in the file that is loaded
 * in the first world that gets to it. One that no world gets to is where the disk's note says, or
 * else where its bytes make most sense.
 */
#include <glib/gi18n.h>

#include "game/model/pl-place.h"
#include "game/storage/pl-lookup.h"
#include "game/storage/pl-plan.h"
#include "game/storage/pl-pool.h"
#include "game/storage/pl-space.h"
#include "game/storage/pl-storage.h"
#include "level/model/pl-links.h"

/* Returns: the bank that is in memory in all @worlds of the area at @index; 0 if they differ */
static guint find_home(const PlGame *game, guint index, guint worlds)
{
    const PlLayout *layout = pl_game_get_layout(game);

    if (worlds == 0)
        return pl_game_get_stored_bank(game, pl_game_get_area_at(game, index)->id);

    guint first = pl_layout_for_world(layout, g_bit_nth_lsf(worlds, -1))->bank;
    return first == pl_layout_for_world(layout, g_bit_nth_msf(worlds, -1))->bank ? first : 0;
}

/* The note
 *
 * It is written when the bytes of an unused area make sense in several files. It lies in the blank
 * after the last file, where no drive or emulator looks: a heading, and then the bank of each area
 * in order of pointer. */

#define HEADING "PLUMBLINE FILES 1"
#define NOTE_SIZE (sizeof HEADING + PL_N_POINTERS)
#define GAP 16

/* Returns: the offset of the note, or of the blank for one; -1 if other bytes are there */
static gssize find_note(PlRom *rom)
{
    static const guint8 blank[NOTE_SIZE];
    gsize size = 0;
    const guint8 *image = g_bytes_get_data(pl_rom_get_bytes(rom), &size);
    gsize offset = pl_rom_get_end_of_files(rom) + GAP;

    if (offset + NOTE_SIZE > size || (memcmp(image + offset, HEADING, sizeof HEADING) != 0 &&
                                      memcmp(image + offset, blank, NOTE_SIZE) != 0))
        return -1;
    return (gssize)offset;
}

/* Returns: the bank that the note gives for the area at @index, or 0 */
static guint read_note(const PlGame *game, guint index)
{
    gssize offset = find_note(pl_game_get_rom(game));

    return offset >= 0 ? pl_game_get_rom_data(game)[offset + sizeof HEADING + index] : 0;
}

static void write_note(const PlPlan *plan, PlRomWriter *writer)
{
    gssize offset = find_note(pl_game_get_rom(plan->game));

    if (offset < 0)
        return;

    guint8 *note = memset(writer->bytes + offset, 0, NOTE_SIZE);
    if (!writer->is_retry)
        return;
    memcpy(note, HEADING, sizeof HEADING);
    for (guint i = 0; i < plan->n_areas; i++)
        note[sizeof HEADING + i] = MAX(plan->areas[i].streams[PL_STREAM_OBJECTS].bank,
                                       plan->areas[i].streams[PL_STREAM_ENEMIES].bank);
}

/* Reading */

typedef struct {
    PlGame *game;
    gboolean is_settled[PL_N_POINTERS]; /* by index */
} Survey;

static PlStoredArea *stored_at(const PlGame *game, guint index)
{
    return &pl_game_get_origin(game)->areas[index];
}

static PlLocation locate(const Survey *survey, guint index, const PlLayout *view, PlStreamKind kind,
                         gboolean is_used)
{
    PlLocation location =
        pl_lookup_stream(survey->game, view, stored_at(survey->game, index)->pointer, kind);

    if (!is_used && kind == PL_STREAM_OBJECTS &&
        view->memory[location.address] == PL_OBJECT_STREAM_END) {
        location.offset = -1;
        location.size = 1;
    }
    return location;
}

static void settle(Survey *survey, guint index, const PlLayout *view, gboolean is_used)
{
    PlLocation *locations = stored_at(survey->game, index)->locations;

    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
        locations[kind] = locate(survey, index, view, kind, is_used);
    if (pl_location_is_stub(&locations[PL_STREAM_OBJECTS]))
        pl_lookup_make_stub(locations);
    pl_lookup_load_area(survey->game, index);
    survey->is_settled[index] = TRUE;
}

/* An area read from the wrong file has junk for links, so each is settled before it is followed. */
static void settle_world(Survey *survey, guint world)
{
    const PlGame *game = survey->game;
    guint link_world = pl_game_get_traits(game, world).link_world;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(PlId));
    gboolean is_seen[PL_N_POINTERS] = { 0 };

    for (guint i = 0; i < pl_game_get_worlds(game)->worlds[world].n_stages; i++)
        g_array_append_val(queue, pl_game_get_worlds(game)->worlds[world].stages[i].area);
    for (guint next = 0; next < queue->len; next++) {
        int index = pl_game_find_index(game, g_array_index(queue, PlId, next));

        if (index < 0 || is_seen[index])
            continue;
        is_seen[index] = TRUE;
        if (!survey->is_settled[index])
            settle(survey, index, pl_layout_for_world(pl_game_get_layout(game), world), TRUE);

        const PlArea *area = pl_game_get_area_at(game, index);
        for (guint i = 0; i < area->enemies->len; i++) {
            if (pl_enemy_links_in(pl_area_enemy(area, i), link_world))
                g_array_append_val(queue, pl_area_enemy(area, i)->link.target);
        }
    }
}

/* How a stream lies among those whose place is known, from the least likely. */
typedef enum {
    FIT_CUTS_INTO_ONE,
    FIT_SHARES_AN_END,
    FIT_APART_OR_SAME,
} Fit;

static Fit find_fit(const Survey *survey, const PlLocation *location)
{
    gssize end = location->offset + location->size;
    Fit fit = FIT_APART_OR_SAME;

    for (guint i = 0; i < pl_game_get_n_areas(survey->game) * PL_N_STREAMS; i++) {
        const PlLocation *known = pl_origin_get_location(pl_game_get_origin(survey->game), i);
        gssize known_end = known->offset + known->size;

        if (survey->is_settled[i / PL_N_STREAMS] && known->offset >= 0 &&
            location->offset < known_end && known->offset < end &&
            location->offset != known->offset)
            fit = MIN(fit, end == known_end ? FIT_SHARES_AN_END : FIT_CUTS_INTO_ONE);
    }
    return fit;
}

static guint weigh_stream(const Survey *survey, guint index, const PlLayout *view,
                          PlStreamKind kind)
{
    PlLocation location = locate(survey, index, view, kind, FALSE);
    guint8 before = view->memory[(guint16)(location.address - 1)];
    gboolean follows_marker = before == PL_OBJECT_STREAM_END || before == PL_ENEMY_STREAM_END;

    if (pl_location_is_stub(&location))
        return FIT_APART_OR_SAME + follows_marker;
    if (kind == PL_STREAM_OBJECTS && view->memory[location.address] == PL_SPARE_BYTE &&
        view->memory[(guint16)(location.address + 1)] == PL_SPARE_BYTE)
        return 0;

    Fit fit = pl_lookup_is_ended(survey->game, &location, kind) ? find_fit(survey, &location)
                                                                : FIT_CUTS_INTO_ONE;
    if (fit == FIT_CUTS_INTO_ONE)
        return 0;
    return follows_marker ? fit + 1 : 1;
}

/* Any free byte reads as an empty enemy stream, so objects say more. */
static guint weigh_evidence(const Survey *survey, guint index, const PlLayout *view)
{
    return 2 * weigh_stream(survey, index, view, PL_STREAM_OBJECTS) +
           weigh_stream(survey, index, view, PL_STREAM_ENEMIES);
}

static void settle_unused(Survey *survey, guint index)
{
    const PlLayout *layout = pl_game_get_layout(survey->game);
    guint8 pointer = stored_at(survey->game, index)->pointer;
    const PlLayout *best = pl_layout_for_series(layout, pl_pointer_get_series(pointer));

    for (guint i = 0; i < layout->n_views; i++) {
        const PlLayout *view = layout->views[i];

        if (view->series == best->series &&
            weigh_evidence(survey, index, view) > weigh_evidence(survey, index, best))
            best = view;
    }

    guint noted = read_note(survey->game, index);
    const PlLayout *told = pl_layout_for_bank(layout, noted);
    settle(survey, index, told->bank == noted && told->series == best->series ? told : best, FALSE);
}

static void settle_all(PlGame *game)
{
    Survey survey = { game };
    guint worlds[PL_N_POINTERS];

    for (guint world = 0; world < pl_game_get_n_worlds(game); world++)
        settle_world(&survey, world);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (!survey.is_settled[i])
            settle_unused(&survey, i);
    }
    pl_game_list_area_worlds(game, worlds);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        stored_at(game, i)->home = find_home(game, i, worlds[i]);
}

/* Planning */

/* A stream is in its area's own file, or in bank 0. That is kept for what needs it. */
static void choose_banks(PlPlan *plan)
{
    guint worlds[PL_N_POINTERS];

    pl_game_list_area_worlds(plan->game, worlds);
    for (guint i = 0; i < plan->n_areas; i++) {
        const PlStoredArea *stored =
            pl_origin_find_area(plan->origin, pl_game_get_area_at(plan->game, i)->id);
        PlPlannedArea *area = &plan->areas[i];

        area->home = find_home(plan->game, i, worlds[i]);
        for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
            PlPlannedStream *stream = &area->streams[kind];

            if (stored == NULL || (area->home != stored->home && stream->bank != 0))
                pl_planned_stream_move(stream, area->home);
        }
    }
    pl_plan_mark_borrowers(plan);
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        PlPlannedArea *area = &plan->areas[i / PL_N_STREAMS];
        PlPlannedStream *stream = &area->streams[i % PL_N_STREAMS];

        if (stream->bank == 0 && !stream->is_kept && pl_plan_get_free_space(plan, 0) < 0) {
            pl_planned_stream_move(stream, area->home);
            pl_plan_mark_borrowers(plan);
        }
    }
}

static char *name_file(const PlGame *game, const PlLayout *view, guint end_world)
{
    const char *file = pl_rom_get_section(pl_game_get_rom(game), MAX(view->bank, 1) - 1)->name;
    g_autofree char *first = pl_game_get_world_name(game, view->first_world);
    g_autofree char *last = pl_game_get_world_name(game, end_world - 1);

    if (view->first_world + 1 == end_world)
        return g_strdup_printf(_("%s (world %s)"), file, first);
    return g_strdup_printf(_("%s (worlds %s–%s)"), file, first, last);
}

static void list_spaces(const PlPlan *plan, GArray *spaces)
{
    const PlLayout *layout = pl_game_get_layout(plan->game);

    for (guint i = 0; i <= layout->n_views; i++) {
        const PlLayout *view = pl_layout_get_view(layout, i);
        const PlLayout *next = pl_layout_get_view(layout, i + 1);
        guint end = next != NULL ? next->first_world : pl_game_get_n_worlds(plan->game);

        pl_spaces_add(spaces, plan, view->bank, name_file(plan->game, view, end));
    }
    pl_spaces_add(spaces, plan, 0, g_strdup(_("Shared between files")));
}

const PlStorage pl_storage_overlaid = {
    .find_bank = pl_storage_find_mapped_bank,
    .find_room = pl_pool_search_program,
    .settle = settle_all,
    .choose_banks = choose_banks,
    .write_banks = write_note,
    .list_spaces = list_spaces,
};
