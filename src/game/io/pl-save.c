#include "game/io/pl-save.h"

#include <glib/gi18n.h>

#include "game/model/pl-areas.h"
#include "game/model/pl-game-private.h"
#include "game/model/pl-maze-owners.h"
#include "game/model/pl-place.h"
#include "game/storage/pl-damage.h"
#include "game/storage/pl-plan.h"

/* What cannot be saved */

static char *explain_stream(const PlGame *game, PlSheaf *sheaf, PlStreamKind kind)
{
    const PlStream *stream = pl_sheaf_get_stream(sheaf, pl_game_get_catalogue(game), kind);
    guint excess = stream->excess;

    if (excess > 0 && kind == PL_STREAM_OBJECTS)
        return g_strdup_printf(ngettext("It has %u object record more than the game can read.",
                                        "It has %u object records more than the game can read.",
                                        excess),
                               excess);
    if (excess > 0)
        return g_strdup_printf(ngettext("Its enemies take %u byte more than the game can read.",
                                        "Its enemies take %u bytes more than the game can read.",
                                        excess),
                               excess);
    return pl_stream_explain_unencoded(stream, sheaf->area, pl_game_get_catalogue(game));
}

static gboolean check_streams(const PlGame *game, GError **error)
{
    for (guint i = 0; i < pl_game_get_n_areas(game) * PL_N_STREAMS; i++) {
        PlSheaf *sheaf = pl_game_sheaf(game, i / PL_N_STREAMS);
        g_autofree char *cause = explain_stream(game, sheaf, i % PL_N_STREAMS);

        if (cause != NULL) {
            g_autofree char *name = pl_game_describe_area(game, sheaf->area->id);

            g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID, "%s: %s", name, cause);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean check_area_tables(const PlGame *game, GError **error)
{
    for (guint series = 0; series < pl_layout_count_series(pl_game_get_layout(game)); series++) {
        if (pl_game_count_areas(game, series) > pl_game_get_area_capacity(game, series)) {
            g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_TABLE_FULL,
                        _("The game has %u areas, and this ROM’s tables hold %u."),
                        pl_game_count_areas(game, series), pl_game_get_area_capacity(game, series));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean check_mazes(const PlGame *game, GError **error)
{
    g_autoptr(GArray) conflicts = pl_game_list_maze_conflicts(game);

    if (conflicts->len == 0)
        return TRUE;

    g_autofree char *cause =
        pl_maze_conflict_describe(game, &g_array_index(conflicts, PlMazeConflict, 0));
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID, cause);
    return FALSE;
}

static gboolean lay_out(PlPlan *plan, GError **error)
{
    if (!pl_plan_lay_out(plan)) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET,
                            _("This ROM’s free level space is in pieces too small for the levels. "
                              "Delete something in any area."));
        return FALSE;
    }
    return TRUE;
}

/* Writing */

/* Only the bytes that streams held are blanked: other free bytes may mean something to someone. */
static void blank_old_streams(const PlOrigin *origin, PlRomWriter *image)
{
    for (guint i = 0; i < origin->areas->len * PL_N_STREAMS; i++) {
        const PlLocation *old = &g_array_index(origin->areas, PlStoredArea, i / PL_N_STREAMS)
                                     .locations[i % PL_N_STREAMS];

        for (guint j = 0; j < origin->spans->len && old->offset >= 0; j++) {
            const PlSegment *span = &g_array_index(origin->spans, PlSegment, j);
            gsize start = MAX((gsize)old->offset, span->offset);
            gsize end = MIN((gsize)old->offset + old->size, span->offset + span->size);

            if (start < end)
                memset(image->bytes + start, PL_SPARE_BYTE, end - start);
        }
    }
}

static void write_streams(const PlPlan *plan, PlRomWriter *image)
{
    blank_old_streams(plan->game->origin, image);
    for (guint i = 0; i < plan->n_areas * PL_N_STREAMS; i++) {
        const PlPlannedArea *area = &plan->areas[i / PL_N_STREAMS];
        const PlPlannedStream *stream = &area->streams[i % PL_N_STREAMS];
        PlSegment segment = pl_layout_find_segment(image->layout, stream->bank, stream->address);

        if (stream->is_fixed && pl_location_is_stub(stream->old))
            image->bytes[pl_segment_locate(&segment, stream->address)] = PL_OBJECT_STREAM_END;
        else if (!stream->is_fixed || stream->old->offset >= 0)
            memcpy(image->bytes + pl_segment_locate(&segment, stream->address),
                   g_bytes_get_data(stream->bytes, NULL), g_bytes_get_size(stream->bytes));
    }
}

static gboolean pointers_hold(const PlGame *game)
{
    const GArray *stored = game->origin->areas;

    for (guint i = 0; i < stored->len && stored->len == pl_game_get_n_areas(game); i++) {
        if (pl_area_get_rank(pl_game_get_area_at(game, i)) !=
            pl_area_get_rank(g_array_index(stored, PlStoredArea, i).sheaf->area))
            return FALSE;
    }
    return stored->len == pl_game_get_n_areas(game);
}

/* Areas are counted from the object table, which can tell an empty type only in the order of the
 * types. The enemy table keeps the order that it has, for glitch worlds spill along it. */
static gboolean comes_before(const PlGame *game, const PlLayout *layout, PlStreamKind kind,
                             PlAreaType a, PlAreaType b)
{
    int lead = pl_layout_read(layout, pl_address_tables[kind].bases, b) -
               pl_layout_read(layout, pl_address_tables[kind].bases, a);

    return lead == 0 || (kind == PL_STREAM_OBJECTS && !pointers_hold(game)) ? a < b : lead > 0;
}

static void write_address(PlRomWriter *image, PlStreamKind kind, guint entry, guint address)
{
    const PlAddressTables *tables = &pl_address_tables[kind];
    guint index = entry * pl_layout_stride(image->layout, tables->low);

    pl_rom_writer_set(image, tables->low, index, address & G_MAXUINT8);
    pl_rom_writer_set(image, tables->high, index, address >> 8);
}

/* Writes those of the series whose tables @image shows. */
static void write_addresses(const PlPlan *plan, PlRomWriter *image, PlStreamKind kind)
{
    const PlGame *game = plan->game;
    const PlLayout *layout = image->layout;
    guint bases[PL_N_AREA_TYPES] = { 0 };

    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        for (guint i = 0; i < plan->n_areas; i++) {
            const PlArea *area = pl_game_get_area_at(game, i);

            bases[type] += area->series == layout->series &&
                           comes_before(game, layout, kind, area->type, type);
        }
        pl_rom_writer_set(image, pl_address_tables[kind].bases, type, bases[type]);
    }
    for (guint i = 0; i < plan->n_areas; i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        if (area->series == layout->series)
            write_address(image, kind, bases[area->type]++, plan->areas[i].streams[kind].address);
    }
    for (guint entry = pl_game_count_areas(game, layout->series);
         entry < pl_layout_size(layout, pl_address_tables[kind].low); entry++)
        write_address(image, kind, entry, 0);
}

static void write_areas(const PlPlan *plan, PlRomWriter *image)
{
    const PlGame *game = plan->game;

    write_streams(plan, image);
    for (guint series = 0; series < pl_layout_count_series(image->layout); series++) {
        PlRomWriter tables = pl_rom_writer_for_series(image, series);

        for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
            write_addresses(plan, &tables, kind);
    }
    for (guint i = 0; i < plan->n_areas; i++)
        pl_rom_writer_set(image, PL_SYMBOL_AREA_BANKS,
                          pl_game_get_pointer(game, pl_game_get_area_at(game, i)->id),
                          plan->areas[i].streams[PL_STREAM_OBJECTS].bank);
}

static void write_note(const PlPlan *plan, PlRomWriter *image, gboolean is_wanted)
{
    guint8 banks[PL_N_POINTERS] = { 0 };

    for (guint i = 0; i < plan->n_areas; i++)
        banks[i] = MAX(plan->areas[i].streams[PL_STREAM_OBJECTS].bank,
                       plan->areas[i].streams[PL_STREAM_ENEMIES].bank);
    pl_disk_note_write(pl_game_get_rom(plan->game), image, is_wanted ? banks : NULL);
}

static GBytes *write_image(const PlGame *game, gboolean with_note, GError **error)
{
    GBytes *old = pl_rom_get_bytes(game->origin->rom);
    g_autofree guint8 *bytes = g_memdup2(g_bytes_get_data(old, NULL), g_bytes_get_size(old));
    PlRomWriter image = { game->origin->layout, bytes };
    PlPlan plan;

    if (!check_streams(game, error) || !pl_game_check_space(game, error) ||
        !check_area_tables(game, error) || !pl_game_check_level_table(game, error) ||
        !pl_game_check_loop_table(game, error) || !check_mazes(game, error))
        return NULL;
    pl_plan_init(&plan, game);
    if (!lay_out(&plan, error))
        return NULL;
    write_areas(&plan, &image);
    pl_world_tables_write(game, &image);
    pl_loop_tables_write(game, &image);
    write_note(&plan, &image, with_note);
    return g_bytes_new_take(g_steal_pointer(&bytes), g_bytes_get_size(old));
}

static PlGame *write_and_open(const PlGame *game, GError **error)
{
    if (!pl_game_is_edited(game))
        return pl_game_copy(game);
    if (!pl_game_check_damage(game, error))
        return NULL;

    for (gboolean with_note = FALSE; with_note <= pl_rom_is_disk(pl_game_get_rom(game));
         with_note++) {
        g_autoptr(GBytes) image = write_image(game, with_note, error);
        if (image == NULL)
            return NULL;

        g_autoptr(PlRom) rom = pl_rom_revise(pl_game_get_rom(game), image, NULL);
        g_autoptr(PlGame) saved = rom != NULL ? pl_game_new(rom, NULL) : NULL;
        if (saved != NULL && pl_game_reads_back(game, saved))
            return g_steal_pointer(&saved);
    }
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                        _("The ROM that would be written does not read back as the game on "
                          "screen. Its tables may overlap. Export your areas to keep them."));
    return NULL;
}

PlRom *pl_game_build_rom(const PlGame *game, GError **error)
{
    g_autoptr(PlGame) saved = write_and_open(game, error);

    return saved != NULL ? pl_rom_ref(pl_game_get_rom(saved)) : NULL;
}

PlGame *pl_game_open_as_saved(const PlGame *game)
{
    PlGame *saved = write_and_open(game, NULL);

    return saved != NULL ? saved : pl_game_new(pl_game_get_rom(game), NULL);
}
