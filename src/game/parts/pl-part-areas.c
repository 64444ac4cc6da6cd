/* The areas as a part of the game: their headers, objects and enemies, and the tables that lead to
 * them. Their maze checks are another part. */
#include <glib/gi18n.h>

#include "game/layout/pl-engine-symbols.h"
#include "game/model/pl-place.h"
#include "game/parts/pl-merging.h"
#include "game/parts/pl-parts.h"
#include "game/storage/pl-lookup.h"
#include "game/storage/pl-overlap.h"
#include "game/storage/pl-space.h"
#include "level/format/pl-area-file.h"

#define ASPECTS \
    (PL_DIFFERS_IN_HEADER | PL_DIFFERS_IN_OBJECTS | PL_DIFFERS_IN_ENEMIES | PL_DIFFERS_AS_NEW)

/* Its id, its rank, and an area file if it has been edited. */
#define AREA_TYPE "(uyms)"

/* Reading */

/* A loader that copies streams stops at such a first byte, so it is no header. Expand marks those
 * of a disk by giving both streams that one address. */
static gboolean is_only_an_end(const PlGame *game, const PlLocation locations[PL_N_STREAMS])
{
    const PlLayout *layout = pl_game_get_layout(game);
    const PlLocation *objects = &locations[PL_STREAM_OBJECTS];
    gboolean is_marked = pl_layout_has(layout, PL_SYMBOL_DIRECTORY) &&
                         objects->address == locations[PL_STREAM_ENEMIES].address;

    return (is_marked || pl_layout_has(layout, PL_SYMBOL_STREAMS_COPIED)) && objects->offset >= 0 &&
           pl_game_get_rom_data(game)[objects->offset] == PL_OBJECT_STREAM_END;
}

static void read_series(PlGame *game, const PlLayout *view)
{
    PlOrigin *origin = pl_game_get_origin(game);

    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        guint count = pl_lookup_count_areas(view, type);

        for (guint index = 0; index < count && origin->n_areas < PL_N_POINTERS; index++) {
            PlStoredArea *stored = &origin->areas[origin->n_areas];

            stored->pointer = pl_pointer_in_series(pl_make_pointer(type, index), view->series);
            for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
                stored->locations[kind] = pl_lookup_stream(game, view, stored->pointer, kind);
            if (is_only_an_end(game, stored->locations))
                pl_lookup_make_stub(stored->locations);
            pl_lookup_load_area(game, origin->n_areas++);
        }
    }
}

/* A link may lead to an area that came after its own. */
static void resolve_all_links(PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        pl_game_resolve_links(game, pl_game_edit_area(game, pl_game_get_area_at(game, i)->id));
}

static gboolean read_areas(PlGame *game, GError **error)
{
    const PlLayout *layout = pl_game_get_layout(game);

    for (guint series = 0; series < pl_layout_count_series(layout); series++)
        read_series(game, pl_layout_for_series(layout, series));
    resolve_all_links(game);
    if (pl_game_get_n_areas(game) > 0)
        return TRUE;
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME,
                        _("This ROM has the code of Super Mario Bros., but its tables name no "
                          "areas. It may be damaged, or a hack with a loader of its own."));
    return FALSE;
}

/* Writing */

static char *explain_stream(const PlGame *game, const PlArea *area, PlStreamKind kind)
{
    const PlStream *stream = pl_game_get_stream(game, area->id, kind);
    guint excess = stream->excess;

    if (excess > 0 && kind == PL_STREAM_OBJECTS && stream->is_wide)
        return g_strdup_printf(ngettext("Its objects take %u byte more than an area can have.",
                                        "Its objects take %u bytes more than an area can have.",
                                        excess),
                               excess);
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
    if (kind == PL_STREAM_OBJECTS && pl_header_explain_unencoded(area) != NULL)
        return g_strdup(pl_header_explain_unencoded(area));
    return pl_stream_explain_unencoded(stream, area, pl_game_get_catalogue(game));
}

static gboolean check_streams(const PlGame *game, GError **error)
{
    for (guint i = 0; i < pl_game_get_n_areas(game) * PL_N_STREAMS; i++) {
        const PlArea *area = pl_game_get_area_at(game, i / PL_N_STREAMS);
        g_autofree char *cause = explain_stream(game, area, i % PL_N_STREAMS);

        if (cause != NULL) {
            g_autofree char *name = pl_game_describe_area(game, area->id);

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

static gboolean write_areas(const PlGame *game, PlRomWriter *writer, GError **error)
{
    PlPlan plan;

    if (!check_streams(game, error) || !pl_game_check_space(game, error) ||
        !check_area_tables(game, error))
        return FALSE;

    g_autoptr(PlGame) cut = pl_game_cut_streams(game);
    pl_plan_init(&plan, cut);
    if (!pl_plan_lay_out(&plan)) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET,
                            _("This ROM’s free level space is in pieces too small for the levels. "
                              "Delete something in any area."));
        return FALSE;
    }
    pl_plan_write(&plan, writer);
    return TRUE;
}

/* A stream that was cut has no end marker, so it reads back with more after it. */
static gboolean reads_back(const PlGame *game, const PlGame *saved)
{
    g_autoptr(PlGame) cut = pl_game_cut_streams(game);

    if (pl_game_get_n_areas(game) != pl_game_get_n_areas(saved))
        return FALSE;
    for (guint i = 0; i < pl_game_get_n_areas(game) * PL_N_STREAMS; i++) {
        const PlArea *meant = pl_game_get_area_at(game, i / PL_N_STREAMS);
        const PlArea *found = pl_game_get_area_at(saved, i / PL_N_STREAMS);

        if (pl_area_get_rank(meant) != pl_area_get_rank(found) ||
            !pl_stream_begins_with(pl_game_get_stream(saved, found->id, i % PL_N_STREAMS),
                                   pl_game_get_stream(cut, meant->id, i % PL_N_STREAMS)->bytes))
            return FALSE;
    }
    return TRUE;
}

/* Comparing */

static gboolean matches(const PlGame *a, const PlGame *b)
{
    return pl_game_areas_match(a, b, ASPECTS);
}

static void list_differences(const PlGame *game, const PlGame *base, GArray *changes)
{
    pl_differences_add_areas(changes, game, base, ASPECTS);
    if (!pl_game_has_pointers_of(game, base))
        pl_differences_add(changes, PL_NO_ID, _("Deleted Areas"));
}

static gboolean merge_areas(PlMerge *merge)
{
    return pl_merge_areas(merge, ASPECTS);
}

/* Serialising */

static PlArea *copy_without_loops(const PlArea *area)
{
    PlArea *copy = pl_area_copy(area);

    g_array_set_size(copy->loops, 0);
    return copy;
}

/* Returns: (transfer full) (nullable): an area file, unless the ROM has the same */
static char *write_if_edited(const PlGame *game, const PlArea *area)
{
    const PlArea *original = pl_game_get_area(pl_game_get_original(game), area->id);
    g_autoptr(PlArea) now = copy_without_loops(area);
    g_autoptr(PlArea) then = original != NULL ? copy_without_loops(original) : NULL;

    if (then != NULL && pl_area_equal(now, then))
        return NULL;
    return pl_area_file_write(now, pl_game_get_catalogue(game));
}

static GVariant *serialise(const PlGame *game)
{
    GVariantBuilder areas = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" AREA_TYPE));

    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        g_autofree char *file = write_if_edited(game, area);

        g_variant_builder_add(&areas, AREA_TYPE, area->id, pl_area_get_rank(area), file);
    }
    return g_variant_builder_end(&areas);
}

static PlArea *deserialise_area(const PlGame *game, GVariant *areas, gsize index)
{
    PlId id = PL_NO_ID;
    guint8 rank = 0;
    g_autofree char *file = NULL;

    g_variant_get_child(areas, index, AREA_TYPE, &id, &rank, &file);
    if (id == PL_NO_ID ||
        rank / PL_N_AREA_TYPES >= pl_layout_count_series(pl_game_get_layout(game)))
        return NULL;

    const PlArea *original = pl_game_get_area(pl_game_get_original(game), id);
    PlArea *area = NULL;
    if (file != NULL) {
        g_autoptr(GBytes) text = g_bytes_new_static(file, strlen(file));
        area = pl_area_file_read(text, pl_game_get_catalogue(game), NULL, NULL);
    } else if (original != NULL) {
        area = pl_area_copy(original);
    }
    if (area != NULL) {
        area->id = id;
        area->type = rank % PL_N_AREA_TYPES;
        area->series = rank / PL_N_AREA_TYPES;
    }
    return area;
}

static gboolean deserialise(PlGame *game, GVariant *areas)
{
    guint counts[PL_MAX_SERIES * PL_N_AREA_TYPES] = { 0 };
    guint last_rank = 0;

    pl_areas_clear(pl_game_edit_state(game, PL_PART_AREAS));
    for (gsize i = 0; i < g_variant_n_children(areas); i++) {
        g_autoptr(PlArea) area = deserialise_area(game, areas, i);

        if (area == NULL)
            return FALSE;

        guint rank = pl_area_get_rank(area);
        if (i == PL_N_POINTERS || rank < last_rank || ++counts[rank] > PL_AREAS_PER_TYPE ||
            pl_game_find_index(game, area->id) >= 0)
            return FALSE;
        last_rank = rank;
        pl_game_put_area(game, i, g_steal_pointer(&area));
    }
    resolve_all_links(game);
    return pl_game_get_n_areas(game) > 0;
}

const PlPart pl_part_areas = {
    .label = N_("Areas"),
    .size = sizeof(PlAreas),
    .share = pl_areas_share,
    .clear = pl_areas_clear,
    .read = read_areas,
    .write = write_areas,
    .reads_back = reads_back,
    .equal = pl_game_has_equal_areas,
    .matches = matches,
    .list_differences = list_differences,
    .type = "a" AREA_TYPE,
    .serialise = serialise,
    .deserialise = deserialise,
    .merge = merge_areas,
};
