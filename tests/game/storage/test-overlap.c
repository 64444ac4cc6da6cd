/* Streams that overlap, share a tail or have no end marker. */
#include "game/io/pl-merge.h"
#include "game/io/pl-save.h"
#include "game/io/pl-sharing.h"
#include "game/model/pl-reach.h"
#include "game/storage/pl-space.h"
#include "support/test-filed.h"
#include "support/test-hack.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define N_HACKS 60
#define N_EDITS 12
#define FAR_COLUMN 400

static GBytes *bytes_of(const PlGame *game, PlId id, PlStreamKind kind)
{
    return pl_game_get_stream(game, id, kind)->bytes;
}

/* Moves the first object that has a row of its own, so that no record is added. */
static void move_block(PlArea *area, int columns, int rows)
{
    for (guint i = 0; i < area->objects->len; i++) {
        PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_BRICK_ROW && object->column % PL_PAGE_COLUMNS < 14) {
            object->column += columns;
            object->row += rows;
            return;
        }
    }
    g_assert_not_reached();
}

static void assert_others_are_same(const PlGame *saved, const PlGame *game, PlId edited, PlId junk)
{
    for (guint i = 0; i < pl_game_get_n_areas(game) * PL_N_STREAMS; i++) {
        PlId id = i / PL_N_STREAMS + 1;

        if (id != edited && id != junk)
            assert_same_bytes(bytes_of(saved, id, i % PL_N_STREAMS),
                              bytes_of(game, id, i % PL_N_STREAMS));
    }
}

static void test_stray_pointer_in_retail(void)
{
    g_autoptr(GBytes) retail = test_smb_rom();

    if (retail == NULL)
        return;

    g_autoptr(GBytes) low = test_poke(retail, 0x1D03, "00");
    g_autoptr(GBytes) image = test_poke(low, 0x1D25, "a6");
    g_autoptr(PlGame) game = test_game_from_bytes(image);
    gssize room = pl_game_get_free_space(game);

    move_block(test_edit_level(game, "1-1"), 1, 0);
    g_assert_cmpint(pl_game_get_free_space(game), ==, room);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    assert_others_are_same(saved, game, PL_NO_ID, test_game_place(game, "0x29").area);
}

/* Returns: (transfer full): a game in which the enemies of 2-1 are the last ones of 1-1 too */
static PlGame *share_tail(const PlGame *game)
{
    g_auto(TestHack) hack = test_hack_begin(game);
    const PlStream *stream =
        pl_game_get_stream(game, test_game_place(game, "1-1").area, PL_STREAM_ENEMIES);

    test_hack_aim(&hack, test_hack_locate(&hack, "2-1", PL_STREAM_ENEMIES), PL_STREAM_ENEMIES,
                  test_hack_locate(&hack, "1-1", PL_STREAM_ENEMIES).address +
                      g_array_index(stream->records, PlRecord, 3).offset);
    return test_hack_open(&hack);
}

static void test_tail_stays_shared(PlGame *plain)
{
    g_autoptr(PlGame) game = share_tail(plain);
    gssize room = pl_game_get_free_space(game);
    PlArea *donor = test_edit_level(game, "1-2");

    g_array_set_size(donor->objects, donor->objects->len - 1);
    g_assert_cmpint(pl_game_get_free_space(game), >=, room + PL_RECORD_SIZE);
    room = pl_game_get_free_space(game);
    test_add_enemy(test_edit_level(game, "1-1"), PL_ENEMY_GOOMBA, 0, 5);
    g_assert_cmpint(pl_game_get_free_space(game), ==, room - PL_RECORD_SIZE);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    assert_others_are_same(saved, game, PL_NO_ID, PL_NO_ID);
    g_assert_cmpint(pl_game_get_free_space(saved), ==, room - PL_RECORD_SIZE);
}

/* Nobody gets to the shared tail, until an edit takes away the end of the level before it. */
static void test_edit_opens_the_tail(PlGame *plain)
{
    g_autoptr(PlGame) longer = pl_game_copy(plain);

    pl_game_clear_area(longer, test_level(plain, "1-2")->id);
    for (int column = FAR_COLUMN; column < FAR_COLUMN + 4; column++)
        test_add_enemy(test_edit_level(longer, "1-1"), PL_ENEMY_GOOMBA, column, 5);

    g_autoptr(PlGame) saved = test_game_reopen(longer);
    g_auto(TestHack) hack = test_hack_begin(saved);
    PlLocation stream = test_hack_locate(&hack, "1-1", PL_STREAM_ENEMIES);
    test_hack_aim(&hack, test_hack_locate(&hack, "2-1", PL_STREAM_ENEMIES), PL_STREAM_ENEMIES,
                  stream.address + stream.size - 1 - 2 * PL_RECORD_SIZE);

    g_autoptr(PlDocument) document = pl_document_new(test_hack_open(&hack));
    PlArea *area = test_edit_level(pl_document_begin_edit(document, "Delete"), "1-1");
    g_array_set_size(area->objects, 0);
    g_array_remove_index(area->enemies, 0);

    guint n_enemies = area->enemies->len;
    pl_document_commit(document);

    g_autoptr(PlGame) opened_up = test_game_reopen(pl_document_get_game(document));
    g_assert_cmpuint(test_level(opened_up, "1-1")->enemies->len, ==, n_enemies);
}

static void test_shared_stream(void)
{
    g_autoptr(PlGame) game = test_game_with_shared_stream();
    g_autoptr(GError) error = NULL;
    g_autofree char *effects = NULL;

    g_assert_null(pl_game_share_edits(game, NULL));
    move_block(test_edit_level(game, "1-1"), 1, 0);
    g_assert_null(pl_game_build_rom(game, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET);

    g_autoptr(PlGame) shared = pl_game_share_edits(game, &effects);
    g_autoptr(PlGame) saved = test_game_reopen(shared);
    g_assert_cmpstr(effects, ==, "The edit of 1-1 also changes what reads the same bytes: 2-1.");
    for (guint i = 0; i < 2; i++)
        assert_same_bytes(
            bytes_of(saved, test_level(saved, i == 0 ? "1-1" : "2-1")->id, PL_STREAM_OBJECTS),
            bytes_of(game, test_level(game, "1-1")->id, PL_STREAM_OBJECTS));

    /* With room, the two part instead. */
    pl_game_clear_area(game, test_level(game, "1-2")->id);
    pl_game_clear_area(game, test_level(game, "1-3")->id);
    g_assert_null(pl_game_share_edits(game, NULL));

    g_autoptr(PlGame) parted = test_game_reopen(game);
    assert_others_are_same(parted, game, PL_NO_ID, PL_NO_ID);
}

/* Returns: (transfer full): a game in which the objects of 1-1 run on into the next stream */
static PlGame *remove_end(const PlGame *plain)
{
    g_autoptr(PlGame) edited = pl_game_copy(plain);
    PlArea *area = test_edit_level(edited, "1-1");

    /* Nobody gets to its last object, so the game never reads on. */
    g_array_remove_range(area->objects, 1, 2);
    test_add_object(area, PL_OBJECT_USED_BLOCK, FAR_COLUMN, 1, 1);

    g_autoptr(PlGame) game = test_game_reopen(edited);
    g_auto(TestHack) hack = test_hack_begin(game);
    PlLocation stream = test_hack_locate(&hack, "1-1", PL_STREAM_OBJECTS);

    hack.image[stream.offset + stream.size - 1] = 0x07;
    return test_hack_open(&hack);
}

static void test_editing_what_runs_on(PlGame *plain)
{
    g_autoptr(PlGame) game = remove_end(plain);
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));
    const PlArea *before = test_level(game, "1-1");

    g_assert_cmpuint(before->objects->len, >, test_level(plain, "1-1")->objects->len);
    move_block(test_edit_level(pl_document_begin_edit(document, "Move"), "1-1"), 1, 0);
    pl_document_commit(document);

    const PlGame *edited = pl_document_get_game(document);
    g_autoptr(PlGame) saved = test_game_reopen(edited);
    g_assert_cmpuint(test_level(edited, "1-1")->objects->len, <=,
                     test_level(plain, "1-1")->objects->len);
    assert_others_are_same(saved, edited, PL_NO_ID, PL_NO_ID);
}

/* Saving changes the spill of 1-1, which must not pass for an edit that needs room. */
static void test_merge_after_saving(PlGame *plain)
{
    g_autoptr(PlGame) ours = remove_end(plain);

    for (guint i = 0; i < pl_game_get_n_areas(ours); i++) {
        PlArea *area = pl_game_edit_area(ours, i + 1);

        if (area != test_level(ours, "1-1") && area->objects->len > 4)
            g_array_remove_index(area->objects, 2);
    }

    g_autoptr(PlGame) base = test_game_reopen(ours);
    g_autoptr(PlGame) changed = pl_game_copy(base);
    PlId id = test_level(ours, "1-1")->id;
    g_assert_false(g_bytes_equal(bytes_of(base, id, PL_STREAM_OBJECTS),
                                 bytes_of(ours, id, PL_STREAM_OBJECTS)));
    pl_game_set_halfway(changed, 0, 0, 1);

    g_autoptr(PlGame) theirs = test_game_reopen(changed);
    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(base), theirs, PL_MERGE_ASK, NULL);
    g_assert_false(pl_game_is_edited(merged));
}

/* A stream that a hack has put by itself, far from the others. */
static void test_lone_stream(void)
{
    const guint address = 0xFE00;
    g_autoptr(PlGame) plain = test_tight_game();
    g_auto(TestHack) hack = test_hack_begin(plain);
    PlLocation stream = test_hack_locate(&hack, "1-1", PL_STREAM_OBJECTS);
    guint8 *far = hack.image + pl_layout_locate(pl_game_get_layout(plain), address);

    memcpy(far, hack.image + stream.offset, stream.size);
    far[-1] = far[stream.size] = 1;
    test_hack_aim(&hack, stream, PL_STREAM_OBJECTS, address);

    g_autoptr(PlGame) game = test_hack_open(&hack);
    move_block(test_edit_level(game, "1-1"), 1, 0);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    assert_others_are_same(saved, game, PL_NO_ID, PL_NO_ID);
}

/* At random */

static void tangle(TestHack *hack, GRand *rand)
{
    const PlOrigin *origin = pl_game_get_origin(hack->game);
    guint count = origin->n_areas * PL_N_STREAMS;
    guint index = g_rand_int(rand) % count;
    PlStreamKind kind = index % PL_N_STREAMS;
    const PlLocation *stream = pl_origin_get_location(origin, index);
    const PlLocation *any = pl_origin_get_location(origin, g_rand_int(rand) % count);
    PlId other = g_rand_int(rand) % origin->n_areas + 1;
    const GArray *records = pl_game_get_stream(hack->game, other, kind)->records;
    guint start = pl_origin_find_area(origin, other)->locations[kind].address;

    switch (g_rand_int_range(rand, 0, 5)) {
    case 0:
        test_hack_aim(hack, *stream, kind, start);
        break;
    case 1:
        if (records->len > 0)
            test_hack_aim(
                hack, *stream, kind,
                start + g_array_index(records, PlRecord, g_rand_int(rand) % records->len).offset);
        break;
    case 2:
        hack->image[stream->offset + stream->size - 1] = g_rand_int_range(rand, 0, 0xF0);
        break;
    default:
        test_hack_aim(hack, *stream, kind, any->address + g_rand_int(rand) % any->size);
    }
}

/* Moves or removes one thing, or changes the header. */
static void edit_at_random(PlArea *area, GRand *rand)
{
    gboolean is_object = g_rand_boolean(rand);
    GArray *list = is_object ? area->objects : area->enemies;
    guint index = g_rand_int(rand) % MAX(list->len, 1);
    int choice = g_rand_int_range(rand, 0, 4);

    if (list->len == 0 || choice == 0)
        area->header.timer ^= 1;
    else if (choice == 1)
        g_array_remove_index(list, index);
    else if (is_object && (choice == 2 || pl_area_object(area, index)->kind != PL_OBJECT_BRICK_ROW))
        pl_area_object(area, index)->column ^= 1;
    else if (is_object)
        pl_area_object(area, index)->row ^= 1;
    else
        pl_area_enemy(area, index)->column ^= 1;
}

static gboolean adds_nothing(const PlGame *edited, const PlGame *game, PlId id)
{
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        const PlStream *now = pl_game_get_stream(edited, id, kind);
        const PlStream *before = pl_game_get_stream(game, id, kind);

        if (now->unencoded->len > 0 || now->records->len > before->records->len)
            return FALSE;
    }
    return TRUE;
}

/* Returns: (transfer full): the records that the game can take of a stream, and its header */
static GBytes *get_played_bytes(const PlGame *game, const GArray *routes, PlId id,
                                PlStreamKind kind)
{
    const PlStream *stream = pl_game_get_stream(game, id, kind);
    int end = -1;

    for (guint i = 0; i < routes->len; i++) {
        const PlReach *extent = &pl_route_at(routes, i)->extent;

        if (pl_route_at(routes, i)->area == id && extent->is_reached)
            end = MAX(end, kind == PL_STREAM_OBJECTS ? extent->build_end : extent->spawn_end);
    }
    for (guint i = 0; i < stream->records->len && end >= 0; i++) {
        const PlRecord *record = &g_array_index(stream->records, PlRecord, i);

        if (record->item != PL_NO_ID && record->column >= end)
            return g_bytes_new_from_bytes(stream->bytes, 0, record->offset);
    }
    return end >= 0 ? g_bytes_ref(stream->bytes) : g_bytes_new(NULL, 0);
}

/* Only what @effects names may play otherwise than in @game, and sound streams keep every byte. */
static void assert_plays_the_same(const PlGame *saved, const PlGame *game, const char *effects)
{
    g_autoptr(GArray) routes = pl_game_find_reach(game);

    for (guint i = 0; i < pl_game_get_n_areas(game) * PL_N_STREAMS; i++) {
        PlId id = i / PL_N_STREAMS + 1;
        g_autofree char *name = pl_game_describe_area(game, id);
        g_autoptr(GBytes) meant = get_played_bytes(game, routes, id, i % PL_N_STREAMS);
        g_autoptr(GBytes) found = get_played_bytes(saved, routes, id, i % PL_N_STREAMS);
        const PlOrigin *origin = pl_game_get_origin(game);

        if (strstr(effects, name) != NULL)
            continue;
        assert_same_bytes(found, meant);
        if (pl_origin_get_overlap(origin, i)->own_size == pl_origin_get_location(origin, i)->size)
            assert_same_bytes(bytes_of(saved, id, i % PL_N_STREAMS),
                              bytes_of(game, id, i % PL_N_STREAMS));
    }
}

static gboolean is_alone(const PlGame *game, PlId id)
{
    const PlOrigin *origin = pl_game_get_origin(game);
    const PlOverlap *own = origin->areas[id - 1].overlaps;

    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        gssize knot = pl_origin_get_overlap(origin, i)->knot;

        if (i / PL_N_STREAMS + 1 != id && (knot == own[0].knot || knot == own[1].knot))
            return FALSE;
    }
    return own[0].knot != own[1].knot && !own[0].runs_on && !own[1].runs_on;
}

/* Such a thing had no bytes in the area, and now needs some. */
static gboolean moves_what_is_not_its_own(const PlGame *edited, PlId id)
{
    const PlGame *original = pl_game_get_original(edited);
    const PlArea *area = pl_game_get_area(edited, id), *old = pl_game_get_area(original, id);

    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        const GArray *records = pl_game_get_stream(original, id, kind)->records;
        PlOverlap overlap = pl_origin_find_area(pl_game_get_origin(edited), id)->overlaps[kind];

        /* Without any bytes, even a header and an end marker are more. */
        if (overlap.own_size == 0 && !pl_game_get_stream(edited, id, kind)->keeps_source)
            return TRUE;
        for (guint i = 0; i < records->len && overlap.runs_on; i++) {
            const PlRecord *record = &g_array_index(records, PlRecord, i);
            const PlObject *object = pl_area_find_object(area, record->item);
            const PlEnemy *enemy = pl_area_find_enemy(area, record->item);

            if (record->offset + record->size > overlap.own_size &&
                ((object != NULL &&
                  !pl_object_equal(object, pl_area_find_object(old, object->id))) ||
                 (enemy != NULL && !pl_enemy_equal(enemy, pl_area_find_enemy(old, enemy->id)))))
                return TRUE;
        }
    }
    return FALSE;
}

typedef struct {
    guint n_plain, n_tangled, n_told, n_refused;
} Tally;

static void check_edit(const PlGame *game, GRand *rand, Tally *tally)
{
    PlId id = g_rand_int(rand) % pl_game_get_n_areas(game) + 1;
    g_autoptr(PlDocument) document = pl_document_new(pl_game_copy(game));
    g_autofree char *effects = NULL;

    edit_at_random(pl_game_edit_area(pl_document_begin_edit(document, "Edit"), id), rand);
    pl_document_commit(document);

    const PlGame *edited = pl_document_get_game(document);
    if (!adds_nothing(edited, game, id))
        return;

    g_autoptr(PlGame) shared = pl_game_share_edits(edited, &effects);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = pl_game_build_rom(shared != NULL ? shared : edited, &error);
    if (rom == NULL && moves_what_is_not_its_own(edited, id)) {
        tally->n_refused++;
        return;
    }
    g_assert_no_error(error);

    g_autoptr(PlGame) saved = test_game_from_bytes(pl_rom_get_bytes(rom));
    assert_plays_the_same(saved, edited, shared != NULL ? effects : "");
    g_assert_cmpint(pl_game_get_free_space(saved), >=, 0);
    if (is_alone(game, id)) {
        g_assert_null(shared);
        tally->n_plain++;
    } else {
        *(shared != NULL ? &tally->n_told : &tally->n_tangled) += 1;
    }
}

static void test_random_hacks(PlGame *plain)
{
    g_autoptr(GRand) rand = test_rand_new();
    Tally tally = { 0 };

    for (guint i = 0; i < N_HACKS; i++) {
        g_auto(TestHack) hack = test_hack_begin(plain);

        for (int left = g_rand_int_range(rand, 1, 4); left > 0; left--)
            tangle(&hack, rand);

        g_autoptr(PlGame) game = test_hack_open(&hack);
        g_assert_cmpint(pl_game_get_free_space(game), >=, 0);
        for (guint j = 0; j < N_EDITS; j++)
            check_edit(game, rand, &tally);
    }
    g_test_message("%u edits apart from others, %u among them, %u with more effects, %u refused",
                   tally.n_plain, tally.n_tangled, tally.n_told, tally.n_refused);
    g_assert_cmpuint(tally.n_refused, <, N_HACKS * N_EDITS / 100);
    g_assert_cmpuint(tally.n_tangled, >, tally.n_told);
    g_assert_cmpuint(tally.n_told, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/overlap/stray-pointer-in-retail", test_stray_pointer_in_retail);
    g_test_add_func("/overlap/shared-stream", test_shared_stream);
    g_test_add_func("/overlap/lone-stream", test_lone_stream);
    test_add_for_games("/overlap/tail-stays-shared", test_tail_stays_shared);
    test_add_for_games("/overlap/edit-opens-the-tail", test_edit_opens_the_tail);
    test_add_for_games("/overlap/editing-what-runs-on", test_editing_what_runs_on);
    test_add_for_games("/overlap/merge-after-saving", test_merge_after_saving);
    test_add_for_games("/overlap/random-hacks", test_random_hacks);
    return g_test_run();
}
