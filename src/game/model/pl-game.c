#include "game/model/pl-game.h"

#include "game/finder/pl-directory.h"
#include "game/layout/pl-behaviour.h"

/* Bytes. A stroke of the pencil changes a few of an expanded ROM's 384 KiB in every frame. */
#define COMPARED_AT_ONCE 1024

typedef struct {
    gatomicrefcount references;
    PlRevision revision;
    gpointer value;
} State;

/* The ROM as it is now, and what follows from its bytes. */
typedef struct {
    PlRevision revision;
    PlRom *rom;
    PlLayout *layout;
    PlTables tables;
    PlByteSet *held[PL_N_PARTS]; /* each is listed when it is first asked for */
    PlOwnCatalogue *catalogue;   /* nullable */
} Bytes;

typedef struct Shared Shared;

struct PlGame {
    Shared *shared;
    Bytes *bytes;
    State *states[PL_N_PARTS];
    PlRevision revision;
};

/* What all copies of a game have in common. */
struct Shared {
    const PlPart *const *parts;
    PlOrigin origin;
    PlGame original; /* holds no reference to this */
};

/* The ROM */

/* Takes @layout. */
static Bytes *new_bytes(PlRom *rom, PlLayout *layout)
{
    Bytes *bytes = g_atomic_rc_box_new0(Bytes);

    bytes->revision = pl_revision_new();
    bytes->rom = pl_rom_ref(rom);
    bytes->layout = layout;
    bytes->tables.catalogue = pl_layout_make_catalogue(layout, &bytes->catalogue);
    bytes->tables.n_slots = pl_layout_get_n_slots(layout);
    bytes->tables.abilities = layout->abilities;
    for (PlObjectKind kind = 0; kind < PL_N_OBJECT_KINDS; kind++) {
        for (guint world = 0; world < PL_MAX_WORLDS; world++)
            bytes->tables.unloaded[kind] |= !pl_layout_can_run_object(layout, world, kind) << world;
    }
    for (PlTable table = 0; table < PL_N_TABLES; table++) {
        for (guint i = 0; i < PL_TABLE_REACH; i++)
            bytes->tables.bytes[table][i] = pl_layout_read(layout, PL_SYMBOL_TABLE(table), i);
    }
    return bytes;
}

static void clear_bytes(gpointer data)
{
    Bytes *bytes = data;

    g_free(bytes->catalogue);
    for (PlPartId id = 0; id < PL_N_PARTS; id++)
        g_clear_pointer(&bytes->held[id], pl_byte_set_free);
    pl_layout_free(bytes->layout);
    pl_rom_unref(bytes->rom);
}

static const PlByteSet *get_held_bytes(const PlGame *game, PlPartId id)
{
    PlByteSet **held = &game->bytes->held[id];

    if (g_once_init_enter(held)) {
        PlByteSet *set = pl_byte_set_new();

        if (pl_part_is_in_place(pl_game_get_part(game, id)))
            pl_game_get_part(game, id)->list_bytes(game, set);
        g_once_init_leave(held, set);
    }
    return *held;
}

gboolean pl_game_is_byte_held(const PlGame *game, guint parts, gsize offset)
{
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        if ((parts & PL_PART_BIT(id)) && pl_byte_set_has(get_held_bytes(game, id), offset))
            return TRUE;
    }
    return FALSE;
}

/* Any other bytes would be lost in recovery and merging. */
static gboolean changes_only_parts(const PlGame *game, const guint8 *after)
{
    const guint8 *before = pl_game_get_rom_data(game);
    gsize size = pl_game_get_rom_size(game);

    for (gsize start = 0; start < size; start += COMPARED_AT_ONCE) {
        gsize end = MIN(start + COMPARED_AT_ONCE, size);

        if (memcmp(after + start, before + start, end - start) == 0)
            continue;
        for (gsize i = start; i < end; i++) {
            if (after[i] != before[i] && !pl_game_is_byte_held(game, PL_ALL_PARTS, i))
                return FALSE;
        }
    }
    return TRUE;
}

guint8 *pl_game_copy_rom_data(const PlGame *game)
{
    return g_memdup2(pl_game_get_rom_data(game), pl_game_get_rom_size(game));
}

void pl_game_write_rom(PlGame *game, gsize offset, const guint8 *bytes, gsize size)
{
    g_return_if_fail(size <= pl_game_get_rom_size(game) &&
                     offset <= pl_game_get_rom_size(game) - size);

    guint8 *after = pl_game_copy_rom_data(game);
    memcpy(after + offset, bytes, size);
    pl_game_take_rom_data(game, after);
}

void pl_game_take_rom_data(PlGame *game, guint8 *data)
{
    g_autoptr(GBytes) image = g_bytes_new_take(data, pl_game_get_rom_size(game));
    Bytes *old = game->bytes;

    if (g_bytes_equal(image, pl_rom_get_bytes(old->rom)))
        return;
    g_return_if_fail(changes_only_parts(game, data));
    pl_directory_renew_copies(old->layout, data, pl_game_get_rom_size(game));

    g_autoptr(PlRom) rom = pl_rom_revise(old->rom, image, NULL);
    g_return_if_fail(rom != NULL);

    game->bytes = new_bytes(rom, pl_layout_revise(old->layout, rom));
    game->revision = game->bytes->revision;
    g_atomic_rc_box_release_full(old, clear_bytes);
}

PlRevision pl_game_get_rom_revision(const PlGame *game)
{
    return game->bytes->revision;
}

PlRom *pl_game_get_rom(const PlGame *game)
{
    return game->bytes->rom;
}

gsize pl_game_get_rom_size(const PlGame *game)
{
    return g_bytes_get_size(pl_rom_get_bytes(game->bytes->rom));
}

const guint8 *pl_game_get_rom_data(const PlGame *game)
{
    return g_bytes_get_data(pl_rom_get_bytes(game->bytes->rom), NULL);
}

const PlLayout *pl_game_get_layout(const PlGame *game)
{
    return game->bytes->layout;
}

const PlCatalogue *pl_game_get_catalogue(const PlGame *game)
{
    return game->bytes->tables.catalogue;
}

const PlTables *pl_game_get_tables(const PlGame *game)
{
    return &game->bytes->tables;
}

gboolean pl_game_is_able(const PlGame *game, PlAbilities abilities)
{
    return (abilities & ~pl_game_get_layout(game)->abilities) == 0;
}

PlTraits pl_game_get_traits(const PlGame *game, guint world)
{
    return pl_layout_get_traits(game->bytes->layout, world);
}

/* Parts */

/* Takes @value. */
static State *new_state(gpointer value)
{
    State *state = g_new(State, 1);

    g_atomic_ref_count_init(&state->references);
    state->revision = pl_revision_new();
    state->value = value;
    return state;
}

static void release_state(const PlPart *part, State *state)
{
    if (!g_atomic_ref_count_dec(&state->references))
        return;
    if (part->clear != NULL)
        part->clear(state->value);
    g_free(state->value);
    g_free(state);
}

const PlPart *pl_game_get_part(const PlGame *game, PlPartId id)
{
    return game->shared->parts[id];
}

gconstpointer pl_game_get_state(const PlGame *game, PlPartId id)
{
    return game->states[id]->value;
}

PlRevision pl_game_get_part_revision(const PlGame *game, PlPartId id)
{
    const PlPart *part = pl_game_get_part(game, id);

    if (part->size > 0)
        return game->states[id]->revision;
    return pl_part_is_in_place(part) ? game->bytes->revision : game->revision;
}

gpointer pl_game_edit_state(PlGame *game, PlPartId id)
{
    const PlPart *part = pl_game_get_part(game, id);
    State *old = game->states[id];

    if (!g_atomic_ref_count_compare(&old->references, 1)) {
        game->states[id] = new_state(g_memdup2(old->value, part->size));
        if (part->share != NULL)
            part->share(game->states[id]->value);
        release_state(part, old);
    }
    game->revision = game->states[id]->revision = pl_revision_new();
    return game->states[id]->value;
}

void pl_game_take_states(PlGame *game, const PlGame *other)
{
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        g_atomic_ref_count_inc(&other->states[id]->references);
        release_state(pl_game_get_part(game, id), game->states[id]);
        game->states[id] = other->states[id];
    }
    game->revision = pl_revision_new();
}

/* The value */

static PlGame share_contents(const PlGame *game)
{
    g_atomic_rc_box_acquire(game->bytes);
    for (PlPartId id = 0; id < PL_N_PARTS; id++)
        g_atomic_ref_count_inc(&game->states[id]->references);
    return *game;
}

static void release_contents(PlGame *game)
{
    g_atomic_rc_box_release_full(game->bytes, clear_bytes);
    for (PlPartId id = 0; id < PL_N_PARTS; id++)
        release_state(pl_game_get_part(game, id), game->states[id]);
}

static void clear_shared(gpointer data)
{
    Shared *shared = data;

    if (shared->original.shared != NULL)
        release_contents(&shared->original);
    g_array_unref(shared->origin.spans);
    g_free(shared->origin.damage);
    g_free(shared->origin.foreign_music);
}

PlGame *pl_game_begin(PlRom *rom, PlLayout *layout, const PlPart *const parts[PL_N_PARTS])
{
    PlGame *game = g_new(PlGame, 1);

    game->shared = g_atomic_rc_box_new0(Shared);
    game->shared->parts = parts;
    game->shared->origin.spans = g_array_new(FALSE, FALSE, sizeof(PlSegment));
    game->bytes = new_bytes(rom, layout);
    for (PlPartId id = 0; id < PL_N_PARTS; id++)
        game->states[id] = new_state(g_malloc0(parts[id]->size));
    game->revision = pl_revision_new();
    return game;
}

void pl_game_finish(PlGame *game)
{
    g_return_if_fail(game->shared->original.shared == NULL);

    game->shared->original = share_contents(game);
}

PlGame *pl_game_copy(const PlGame *game)
{
    PlGame *copy = g_new(PlGame, 1);

    *copy = share_contents(game);
    g_atomic_rc_box_acquire(game->shared);
    return copy;
}

void pl_game_swap(PlGame *a, PlGame *b)
{
    PlGame first = *a;

    *a = *b;
    *b = first;
}

void pl_game_free(PlGame *game)
{
    if (game == NULL)
        return;
    release_contents(game);
    g_atomic_rc_box_release_full(game->shared, clear_shared);
    g_free(game);
}

gboolean pl_game_equal(const PlGame *a, const PlGame *b)
{
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        const PlPart *part = pl_game_get_part(a, id);

        if (!pl_part_is_in_place(part) &&
            pl_game_get_part_revision(a, id) != pl_game_get_part_revision(b, id) &&
            !part->equal(a, b))
            return FALSE;
    }
    return a->bytes == b->bytes ||
           g_bytes_equal(pl_rom_get_bytes(a->bytes->rom), pl_rom_get_bytes(b->bytes->rom));
}

const PlGame *pl_game_get_original(const PlGame *game)
{
    return &game->shared->original;
}

gboolean pl_game_is_edited(const PlGame *game)
{
    return !pl_game_equal(game, pl_game_get_original(game));
}

PlRevision pl_game_get_revision(const PlGame *game)
{
    return game->revision;
}

PlOrigin *pl_game_get_origin(const PlGame *game)
{
    return &game->shared->origin;
}
