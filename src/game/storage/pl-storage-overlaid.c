/* Works out which file of a disk holds each area.
 *
 * The tables give only addresses, and the files share those. An area is in the file that is loaded
 * in the first world that gets to it. One that no world gets to is where the disk's note says, or
 * else where its bytes make most sense.
 */
#include "game/model/pl-game-private.h"
#include "game/model/pl-place.h"
#include "level/model/pl-links.h"

typedef struct {
    PlGame *game;
    gboolean is_settled[PL_N_POINTERS]; /* by index */
} Survey;

static PlStoredArea *stored_at(const PlGame *game, guint index)
{
    return &g_array_index(game->origin->areas, PlStoredArea, index);
}

static PlLocation locate(const Survey *survey, guint index, const PlLayout *view, PlStreamKind kind,
                         gboolean is_used)
{
    PlLocation location = pl_lookup_stream(view, pl_game_get_rom(survey->game),
                                           stored_at(survey->game, index)->pointer, kind);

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
    /* A placeholder's enemy address names whatever lies there. */
    if (pl_location_is_stub(&locations[PL_STREAM_OBJECTS])) {
        locations[PL_STREAM_ENEMIES].offset = -1;
        locations[PL_STREAM_ENEMIES].size = 0;
    }
    pl_game_load_area(survey->game, index);
    pl_game_resolve_links(survey->game, pl_game_sheaf(survey->game, index)->area);
    survey->is_settled[index] = TRUE;
}

/* An area read from the wrong file has junk for links, so each is settled before it is followed. */
static void settle_world(Survey *survey, guint world)
{
    const PlGame *game = survey->game;
    guint link_world = pl_game_get_traits(game, world).link_world;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(PlId));
    gboolean is_seen[PL_N_POINTERS] = { 0 };

    for (guint i = 0; i < game->worlds->worlds[world].n_stages; i++)
        g_array_append_val(queue, game->worlds->worlds[world].stages[i].area);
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

    for (guint i = 0; i < survey->game->origin->areas->len * PL_N_STREAMS; i++) {
        const PlLocation *known =
            &stored_at(survey->game, i / PL_N_STREAMS)->locations[i % PL_N_STREAMS];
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

    Fit fit = pl_lookup_is_ended(pl_game_get_rom(survey->game), &location, kind)
                  ? find_fit(survey, &location)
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

    guint noted = pl_disk_note_read(pl_game_get_rom(survey->game), index);
    const PlLayout *told = pl_layout_for_bank(layout, noted);
    settle(survey, index, told->bank == noted && told->series == best->series ? told : best, FALSE);
}

void pl_residence_settle(PlGame *game)
{
    Survey survey = { game };
    guint worlds[PL_N_POINTERS];

    if (pl_game_get_layout(game)->n_views == 0)
        return;
    for (guint world = 0; world < game->worlds->n_worlds; world++)
        settle_world(&survey, world);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        if (!survey.is_settled[i])
            settle_unused(&survey, i);
    }
    pl_game_list_area_worlds(game, worlds);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        stored_at(game, i)->home = pl_residence_find_home(game, i, worlds[i]);
}

guint pl_residence_find_home(const PlGame *game, guint index, guint worlds)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const PlArea *area = pl_game_get_area_at(game, index);
    const PlStoredArea *stored = pl_game_get_stored_area(game, area->id);

    if (worlds == 0) {
        guint bank = stored == NULL ? 0
                                    : MAX(stored->locations[PL_STREAM_OBJECTS].bank,
                                          stored->locations[PL_STREAM_ENEMIES].bank);
        return bank != 0 ? bank : pl_layout_for_series(layout, area->series)->bank;
    }

    guint first = pl_layout_for_world(layout, g_bit_nth_lsf(worlds, -1))->bank;
    return first == pl_layout_for_world(layout, g_bit_nth_msf(worlds, -1))->bank ? first : 0;
}

gboolean pl_game_is_placeholder(const PlGame *game, PlId id)
{
    const PlStoredArea *stored = pl_game_get_stored_area(game, id);

    return stored != NULL && pl_location_is_stub(&stored->locations[PL_STREAM_OBJECTS]) &&
           pl_area_equal(pl_game_get_area(game, id), stored->sheaf->area) &&
           pl_game_get_area_worlds(game, id) == 0;
}
