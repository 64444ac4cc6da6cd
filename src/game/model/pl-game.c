#include "game/model/pl-game.h"

#include <glib/gi18n.h>

#include "game/model/pl-game-private.h"

G_DEFINE_QUARK(pl_game_error, pl_game_error)

/* Sheaves */

PlSheaf *pl_sheaf_new(PlArea *area)
{
    PlSheaf *sheaf = g_atomic_rc_box_new0(PlSheaf);

    sheaf->area = area;
    return sheaf;
}

static void clear_sheaf(gpointer data)
{
    PlSheaf *sheaf = data;

    pl_area_unref(sheaf->area);
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
        g_clear_pointer(&sheaf->streams[kind], pl_stream_free);
}

void pl_sheaf_unref(gpointer sheaf)
{
    g_atomic_rc_box_release_full(sheaf, clear_sheaf);
}

const PlStream *pl_sheaf_get_stream(PlSheaf *sheaf, const PlCatalogue *catalogue, PlStreamKind kind)
{
    PlStream *stream = g_atomic_pointer_get(&sheaf->streams[kind]);

    if (stream != NULL)
        return stream;
    stream = kind == PL_STREAM_OBJECTS ? pl_object_stream_encode(sheaf->area, catalogue)
                                       : pl_enemy_stream_encode(sheaf->area, catalogue);
    if (!g_atomic_pointer_compare_and_exchange(&sheaf->streams[kind], NULL, stream))
        pl_stream_free(stream);
    return sheaf->streams[kind];
}

/* Opening */

static void clear_origin(gpointer data)
{
    PlOrigin *origin = data;

    for (guint i = 0; i < origin->areas->len; i++)
        pl_sheaf_unref(g_array_index(origin->areas, PlStoredArea, i).sheaf);
    g_array_unref(origin->areas);
    g_clear_pointer(&origin->spans, g_array_unref);
    g_atomic_rc_box_release(origin->worlds);
    g_free(origin->damage);
    pl_layout_free(origin->layout);
    pl_rom_unref(origin->rom);
}

static void read_tables(PlTables *tables, const PlLayout *layout)
{
    tables->catalogue = pl_catalogue_get(layout->catalogue);
    tables->n_slots = pl_layout_get_n_slots(layout);
    for (PlTable table = 0; table < PL_N_TABLES; table++) {
        for (guint i = 0; i < PL_TABLE_REACH; i++)
            tables->bytes[table][i] = pl_layout_read(layout, PL_SYMBOL_TABLE(table), i);
    }
}

void pl_game_load_area(PlGame *game, guint index)
{
    PlStoredArea *stored = &g_array_index(game->origin->areas, PlStoredArea, index);

    if (stored->sheaf != NULL) {
        pl_sheaf_unref(stored->sheaf);
        g_ptr_array_remove_index(game->sheaves, index);
    }
    stored->sheaf = pl_sheaf_new(pl_lookup_area(game->origin->layout, game->origin->rom,
                                                stored->pointer, stored->locations));
    stored->sheaf->area->id = index + 1;
    g_ptr_array_insert(game->sheaves, (int)index, g_atomic_rc_box_acquire(stored->sheaf));
}

static void read_series(PlGame *game, const PlLayout *view)
{
    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        guint count = pl_lookup_count_areas(view, type);

        for (guint index = 0; index < count && game->last_area_id < PL_N_POINTERS; index++) {
            PlStoredArea stored = { pl_pointer_in_series(pl_make_pointer(type, index),
                                                         view->series) };

            for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
                stored.locations[kind] =
                    pl_lookup_stream(view, game->origin->rom, stored.pointer, kind);
            g_array_append_val(game->origin->areas, stored);
            pl_game_load_area(game, game->last_area_id++);
        }
    }
}

static void read_areas(PlGame *game)
{
    const PlLayout *layout = game->origin->layout;

    for (guint series = 0; series < pl_layout_count_series(layout); series++)
        read_series(game, pl_layout_for_series(layout, series));
    for (guint i = 0; i < game->sheaves->len; i++)
        pl_game_resolve_links(game, pl_game_sheaf(game, i)->area);
}

PlGame *pl_game_new(PlRom *rom, GError **error)
{
    g_return_val_if_fail(rom != NULL, NULL);

    PlLayout *layout = pl_layout_find(rom, error);
    if (layout == NULL)
        return NULL;

    PlOrigin *origin = g_atomic_rc_box_new0(PlOrigin);
    origin->rom = pl_rom_ref(rom);
    origin->layout = layout;
    origin->areas = g_array_new(FALSE, FALSE, sizeof(PlStoredArea));
    origin->worlds = g_atomic_rc_box_new0(PlWorlds);
    read_tables(&origin->tables, layout);

    g_autoptr(PlGame) game = g_new0(PlGame, 1);
    game->origin = origin;
    game->revision = game->rom_revision = game->worlds_revision = pl_revision_new();
    game->sheaves = g_ptr_array_new_with_free_func(pl_sheaf_unref);
    game->worlds = g_atomic_rc_box_acquire(origin->worlds);
    read_areas(game);
    if (game->sheaves->len == 0) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME,
                            _("This ROM has the code of Super Mario Bros., but its tables name no "
                              "areas. It may be damaged, or a hack with a loader of its own."));
        return NULL;
    }
    pl_world_tables_read(game);
    pl_residence_settle(game);
    pl_damage_survey(game);
    pl_loop_tables_read(game);
    origin->spans = pl_pool_find(origin);
    return g_steal_pointer(&game);
}

/* The value */

static gpointer share_sheaf(gconstpointer sheaf, gpointer unused)
{
    return g_atomic_rc_box_acquire((gpointer)sheaf);
}

PlGame *pl_game_copy(const PlGame *game)
{
    PlGame *copy = g_memdup2(game, sizeof *game);

    copy->origin = g_atomic_rc_box_acquire(game->origin);
    copy->sheaves = g_ptr_array_copy(game->sheaves, share_sheaf, NULL);
    copy->worlds = g_atomic_rc_box_acquire(game->worlds);
    return copy;
}

void pl_game_free(PlGame *game)
{
    if (game == NULL)
        return;
    g_ptr_array_unref(game->sheaves);
    g_atomic_rc_box_release(game->worlds);
    g_atomic_rc_box_release_full(game->origin, clear_origin);
    g_free(game);
}

static gboolean areas_equal(const PlArea *a, const PlArea *b)
{
    return a->id == b->id && pl_area_equal(a, b);
}

gboolean pl_game_equal(const PlGame *a, const PlGame *b)
{
    if (a->sheaves->len != b->sheaves->len || !pl_worlds_equal(a->worlds, b->worlds))
        return FALSE;
    for (guint i = 0; i < a->sheaves->len; i++) {
        if (!areas_equal(pl_game_get_area_at(a, i), pl_game_get_area_at(b, i)))
            return FALSE;
    }
    return a->origin == b->origin ||
           g_bytes_equal(pl_rom_get_bytes(a->origin->rom), pl_rom_get_bytes(b->origin->rom));
}

gboolean pl_game_is_edited(const PlGame *game)
{
    const GArray *stored = game->origin->areas;

    if (game->sheaves->len != stored->len || !pl_worlds_equal(game->worlds, game->origin->worlds))
        return TRUE;
    for (guint i = 0; i < stored->len; i++) {
        if (!areas_equal(pl_game_get_area_at(game, i),
                         g_array_index(stored, PlStoredArea, i).sheaf->area))
            return TRUE;
    }
    return FALSE;
}

PlRevision pl_game_get_revision(const PlGame *game)
{
    return game->revision;
}

PlRevision pl_game_get_rom_revision(const PlGame *game)
{
    return game->rom_revision;
}

PlRevision pl_game_get_worlds_revision(const PlGame *game)
{
    return game->worlds_revision;
}

PlRom *pl_game_get_rom(const PlGame *game)
{
    return game->origin->rom;
}

const PlLayout *pl_game_get_layout(const PlGame *game)
{
    return game->origin->layout;
}

const PlCatalogue *pl_game_get_catalogue(const PlGame *game)
{
    return game->origin->tables.catalogue;
}

const PlTables *pl_game_get_tables(const PlGame *game)
{
    return &game->origin->tables;
}

PlTraits pl_game_get_traits(const PlGame *game, guint world)
{
    return pl_layout_get_traits(game->origin->layout, world);
}

/* Areas */

guint pl_game_get_n_areas(const PlGame *game)
{
    return game->sheaves->len;
}

const PlArea *pl_game_get_area_at(const PlGame *game, guint index)
{
    g_return_val_if_fail(index < game->sheaves->len, NULL);

    return pl_game_sheaf(game, index)->area;
}

int pl_game_find_index(const PlGame *game, PlId id)
{
    for (guint i = 0; i < game->sheaves->len; i++) {
        if (pl_game_sheaf(game, i)->area->id == id)
            return (int)i;
    }
    return -1;
}

const PlArea *pl_game_get_area(const PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);

    return index >= 0 ? pl_game_sheaf(game, index)->area : NULL;
}

const PlStoredArea *pl_game_get_stored_area(const PlGame *game, PlId id)
{
    const GArray *stored = game->origin->areas;

    return id >= 1 && id <= stored->len ? &g_array_index(stored, PlStoredArea, id - 1) : NULL;
}

const PlStream *pl_game_get_stream(const PlGame *game, PlId id, PlStreamKind kind)
{
    int index = pl_game_find_index(game, id);

    g_return_val_if_fail(index >= 0, NULL);
    return pl_sheaf_get_stream(pl_game_sheaf(game, index), pl_game_get_catalogue(game), kind);
}

static PlArea *put_area(PlGame *game, guint index, PlArea *area)
{
    pl_sheaf_unref(pl_game_sheaf(game, index));
    game->sheaves->pdata[index] = pl_sheaf_new(area);
    game->revision = pl_revision_new();
    return area;
}

PlArea *pl_game_edit_area(PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);

    g_return_val_if_fail(index >= 0, NULL);
    return put_area(game, index, pl_area_copy(pl_game_sheaf(game, index)->area));
}

void pl_game_resolve_links(const PlGame *game, PlArea *area)
{
    for (guint i = 0; i < area->enemies->len; i++) {
        PlEnemy *enemy = pl_area_enemy(area, i);

        if (enemy->kind == PL_ENEMY_LINK)
            pl_game_aim_link(game, &enemy->link,
                             pl_pointer_in_series(enemy->link.pointer, area->series));
    }
}

void pl_game_replace_area(PlGame *game, PlId id, const PlArea *contents)
{
    int index = pl_game_find_index(game, id);

    g_return_if_fail(index >= 0);

    PlArea *area = pl_area_copy(contents);
    area->id = id;
    area->type = pl_game_sheaf(game, index)->area->type;
    area->series = pl_game_sheaf(game, index)->area->series;
    put_area(game, index, area);
    pl_game_resolve_links(game, area);
}

/* Pointers */

guint8 pl_game_get_pointer(const PlGame *game, PlId id)
{
    int index = pl_game_find_index(game, id);

    g_return_val_if_fail(index >= 0, 0);

    const PlArea *area = pl_game_get_area_at(game, index);
    int first = index;
    while (first > 0 &&
           pl_area_get_rank(pl_game_get_area_at(game, first - 1)) == pl_area_get_rank(area))
        first--;
    return pl_pointer_in_series(pl_make_pointer(area->type, index - first), area->series);
}

static guint get_series(const PlGame *game, guint8 pointer)
{
    return pl_pointer_get_series(pointer) % pl_layout_count_series(game->origin->layout);
}

PlId pl_game_find_pointer(const PlGame *game, guint8 pointer)
{
    guint series = get_series(game, pointer);
    guint earlier = 0;

    for (guint i = 0; i < game->sheaves->len; i++) {
        const PlArea *area = pl_game_sheaf(game, i)->area;

        if (area->series == series && area->type == pl_pointer_get_type(pointer) &&
            earlier++ == pl_pointer_get_index(pointer))
            return area->id;
    }
    return PL_NO_ID;
}

void pl_game_aim_link(const PlGame *game, PlLink *link, guint8 pointer)
{
    link->pointer = pointer & PL_POINTER_MASK;
    link->series = get_series(game, pointer);
    link->target = pl_game_find_pointer(game, pointer);
}
