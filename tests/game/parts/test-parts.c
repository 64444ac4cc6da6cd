/* Takes every part of a game through all that walks the list of parts. A new part needs only a knob
 * here. */
#include "edit/files/pl-recovery-file.h"
#include "game/art/pl-tiles.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/music/pl-music.h"
#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "support/test-filed.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define N_SPOTS 2
#define N_VALUES 3
#define FIRST_TILE 0x110

/* One number of a part, at either of two spots that have nothing to do with each other. Turning it
 * changes no other part, and needs no room. */
typedef struct {
    guint (*get)(const PlGame *game, guint spot);
    void (*set)(PlGame *game, guint spot, guint value);

    /* Or else, for a part that is made of settings: one for each spot, and how its values begin. */
    const char *keys[N_SPOTS], *values[N_VALUES];
} Knob;

static guint get_timer(const PlGame *game, guint spot)
{
    return pl_game_get_area_at(game, spot)->header.timer;
}

static void set_timer(PlGame *game, guint spot, guint value)
{
    pl_game_edit_area(game, pl_game_get_area_at(game, spot)->id)->header.timer = value;
}

static guint get_halfway(const PlGame *game, guint spot)
{
    return pl_game_get_halfway(game, spot, 0);
}

static void set_halfway(PlGame *game, guint spot, guint value)
{
    pl_game_set_halfway(game, spot, 0, value);
}

/* Returns: the area with check @index of the game, which becomes its index there */
static PlId find_check(const PlGame *game, guint *index)
{
    for (guint i = 0;; i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        if (*index < area->loops->len)
            return area->id;
        *index -= area->loops->len;
    }
}

/* By page and world, since merging may change their order. */
static guint find_spot(const PlGame *game, guint spot, PlId *area)
{
    const PlGame *original = pl_game_get_original(game);

    *area = find_check(original, &spot);

    const PlLoop *check = pl_area_loop(pl_game_get_area(original, *area), spot);
    for (guint i = 0;; i++) {
        const PlLoop *loop = pl_area_loop(pl_game_get_area(game, *area), i);

        if (loop->page == check->page && loop->world == check->world)
            return i;
    }
}

static guint get_row(const PlGame *game, guint spot)
{
    PlId area = PL_NO_ID;
    guint index = find_spot(game, spot, &area);

    return pl_area_loop(pl_game_get_area(game, area), index)->height / PL_LOOP_ROW_HEIGHT;
}

static void set_row(PlGame *game, guint spot, guint value)
{
    PlId area = PL_NO_ID;
    guint index = find_spot(game, spot, &area);

    pl_area_loop(pl_game_edit_area(game, area), index)->height = value * PL_LOOP_ROW_HEIGHT;
}

static guint get_pixels(const PlGame *game, guint spot)
{
    return pl_game_get_layout(game)
        ->tile_sets[PL_AREA_OVERWORLD]
        .bytes[(gsize)(FIRST_TILE + spot) * PL_TILE_BYTES];
}

static void set_pixels(PlGame *game, guint spot, guint value)
{
    g_assert_true(pl_game_set_tiles(game, PL_USUAL_TILES,
                                    &(PlTileChange){ FIRST_TILE + spot, { value } }, 1, NULL));
}

/* Tunes that no other shares its bytes with, and a pitch that each has. */
static const PlTuneId tunes[N_SPOTS] = { PL_TUNE_WATER, PL_TUNE_CASTLE };
#define MIDDLE_C 60

static guint get_first_note(const PlGame *game, guint spot)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    const PlPattern *pattern = pl_tune_get_pattern(pl_music_get_tune(music, tunes[spot]), 0);

    return pl_steps_get(pattern->voices[PL_VOICE_MELODY], 0)->pitch % N_VALUES;
}

static void set_first_note(PlGame *game, guint spot, guint value)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlTune) tune = pl_tune_copy(pl_music_get_tune(music, tunes[spot]));

    pl_steps_get(pl_tune_get_pattern(tune, 0)->voices[PL_VOICE_MELODY], 0)->pitch =
        MIDDLE_C + value;
    g_assert_true(pl_game_set_tune(game, tunes[spot], tune, NULL));
}

static const Knob knobs[] = {
    [PL_PART_AREAS] = { get_timer, set_timer },
    [PL_PART_WORLDS] = { get_halfway, set_halfway },
    [PL_PART_MAZES] = { get_row, set_row },
    [PL_PART_TILES] = { get_pixels, set_pixels },
    [PL_PART_COLOURS] = { .keys = { "colour.sky.overworld", "colour.sky.water" },
                          .values = { "0x23", "0x24", "0x25" } },
    [PL_PART_METATILES] = { .keys = { "metatile.0x05", "metatile.0x80" },
                            .values = { "0x01 0x02 0x03 0x04", "0x05 0x06 0x07 0x08",
                                        "0x08 0x08 0x08 0x08" } },
    [PL_PART_TEXT] = { .keys = { "text.player-1", "text.ending-1" },
                       .values = { "ANNA", "BRUNO", "CY" } },
    [PL_PART_TITLE] = { .keys = { "title.row-11", "title.row-12" },
                        .values = { "________A", "________B", "________C" } },
    [PL_PART_RECORDING] = { .keys = { "title-demo" },
                            .values = { "right:10", "left:20", "right+a:30" } },
    [PL_PART_RULES] = { .keys = { "lives", "bowser.hits" }, .values = { "6", "7", "8" } },
    [PL_PART_MUSIC] = { get_first_note, set_first_note },
    [PL_PART_TUNE_CHOICES] = { .keys = { "tune.water", "tune.castle" },
                               .values = { "star", "cloud", "underground" } },
};
G_STATIC_ASSERT(G_N_ELEMENTS(knobs) == PL_N_PARTS);

static guint get_knob(const PlGame *game, PlPartId id, guint spot)
{
    const Knob *knob = &knobs[id];

    if (knob->keys[spot] == NULL)
        return knob->get != NULL ? knob->get(game, spot) : 0;

    g_autoptr(GArray) settings = pl_game_list_part_settings(game, id);
    const char *value = pl_settings_find(settings, knob->keys[spot])->value;
    guint index = 0;

    while (index < N_VALUES && !g_str_has_prefix(value, knob->values[index]))
        index++;
    return index;
}

static void set_knob(PlGame *game, PlPartId id, guint spot, guint value)
{
    const Knob *knob = &knobs[id];
    g_autoptr(GError) error = NULL;

    if (knob->set != NULL)
        knob->set(game, spot, value);
    else if (knob->keys[spot] != NULL)
        pl_game_set(game, knob->keys[spot], knob->values[value], &error);
    g_assert_no_error(error);
}

/* Returns: a value that the knob does not have in @game; another for each @variant, 0 or 1 */
static guint turned(const PlGame *game, PlPartId id, guint spot, guint variant)
{
    return (get_knob(game, id, spot) + 1 + variant) % N_VALUES;
}

static PlGame *turn(const PlGame *game, PlPartId id, guint spot, guint variant)
{
    PlGame *edited = pl_game_copy(game);

    set_knob(edited, id, spot, turned(game, id, spot, variant));
    return edited;
}

static void assert_same_knobs(const PlGame *game, const PlGame *expected)
{
    g_assert_nonnull(game);
    for (guint i = 0; i < PL_N_PARTS * N_SPOTS; i++)
        g_assert_cmpuint(get_knob(game, i / N_SPOTS, i % N_SPOTS), ==,
                         get_knob(expected, i / N_SPOTS, i % N_SPOTS));
}

static void check_comparing(const PlGame *game, const PlGame *edited, PlPartId id)
{
    g_autoptr(GArray) none = pl_game_list_differences(game, game);
    g_autoptr(GArray) changes = pl_game_list_differences(edited, game);
    g_autoptr(PlGame) again = turn(game, id, 0, 0);

    g_assert_cmpuint(get_knob(edited, id, 0), !=, get_knob(game, id, 0));
    g_assert_false(pl_game_is_edited(game));
    g_assert_true(pl_game_is_edited(edited));
    g_assert_true(pl_game_equal(edited, again));
    g_assert_cmpuint(pl_game_get_revision(edited), !=, pl_game_get_revision(game));
    g_assert_cmpuint(pl_game_get_part_revision(edited, id), !=,
                     pl_game_get_part_revision(game, id));
    for (PlPartId other = 0; other < PL_N_PARTS; other++)
        g_assert_cmpint(pl_game_get_part(game, other)->matches(edited, game), ==, other != id);
    g_assert_cmpuint(none->len, ==, 0);
    g_assert_cmpuint(changes->len, ==, 1);
}

static void check_undo(PlDocument *document, const PlGame *game, const PlGame *edited)
{
    PlRevision revision = pl_game_get_revision(pl_document_get_game(document));

    g_assert_true(pl_document_is_modified(document));
    pl_document_undo(document);
    g_assert_false(pl_document_is_modified(document));
    assert_same_knobs(pl_document_get_game(document), game);
    pl_document_redo(document);
    assert_same_knobs(pl_document_get_game(document), edited);
    g_assert_cmpuint(pl_game_get_revision(pl_document_get_game(document)), ==, revision);
}

static void check_recovery(PlDocumentFile *file, const PlGame *edited)
{
    g_autoptr(GBytes) contents = pl_recovery_file_write(file);
    g_autoptr(GDateTime) time = NULL;
    g_autoptr(PlDocumentFile) recovered = pl_recovery_file_read(contents, &time);

    g_assert_nonnull(recovered);
    assert_same_knobs(test_document_file_game(recovered), edited);
    g_assert_true(pl_game_equal(test_document_file_game(recovered), edited));
    assert_same_bytes(pl_rom_get_bytes(pl_document_file_get_first_rom(recovered)),
                      pl_rom_get_bytes(pl_document_file_get_first_rom(file)));
}

static void check_saving(PlDocumentFile *file, const PlGame *edited)
{
    test_document_file_save(file);

    g_autoptr(PlGame) saved = test_game_on_disk(TEST_ROM_NAME);
    assert_same_knobs(saved, edited);
    if (pl_game_can_expand(edited)) {
        g_autoptr(PlGame) expanded = pl_game_expand(edited, NULL);
        g_autoptr(PlGame) reopened = test_game_reopen(expanded);

        assert_same_knobs(reopened, edited);
    }
}

static void test_edits(PlGame *game)
{
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        g_autoptr(PlGame) edited = turn(game, id, 0, 0);
        g_autoptr(PlDocumentFile) file = test_document_file_new(game);
        PlDocument *document = pl_document_file_get_document(file);

        g_test_message("%s", pl_game_get_part(game, id)->label);
        check_comparing(game, edited, id);
        set_knob(pl_document_begin_edit(document, "Turn"), id, 0, turned(game, id, 0, 0));
        pl_document_commit(document);
        check_undo(document, game, edited);
        check_recovery(file, edited);
        check_saving(file, edited);
    }
}

static PlGame *merge(const PlGame *ours, const PlGame *base, const PlGame *theirs,
                     PlMergeChoice choice, GError **error)
{
    g_autoptr(PlGame) on_disk = test_game_reopen(theirs);

    return pl_merge(ours, pl_game_get_rom(base), on_disk, choice, error);
}

static void check_conflict(const PlGame *game, PlPartId id)
{
    g_autoptr(PlGame) ours = turn(game, id, 0, 0);
    g_autoptr(PlGame) theirs = turn(game, id, 0, 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(PlGame) kept = merge(ours, game, theirs, PL_MERGE_KEEP_OURS, NULL);
    g_autoptr(PlGame) taken = merge(ours, game, theirs, PL_MERGE_TAKE_THEIRS, NULL);

    g_assert_null(merge(ours, game, theirs, PL_MERGE_ASK, &error));
    g_assert_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT);
    assert_same_knobs(kept, ours);
    assert_same_knobs(taken, theirs);
}

static void test_merges(PlGame *game)
{
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        g_autoptr(PlGame) ours = turn(game, id, 0, 0);

        check_conflict(game, id);
        for (PlPartId other = 0; other < PL_N_PARTS; other++) {
            g_autoptr(PlGame) theirs = turn(game, other, 1, 0);
            g_autoptr(PlGame) both = turn(ours, other, 1, 0);
            g_autoptr(PlGame) merged = merge(ours, game, theirs, PL_MERGE_ASK, NULL);

            assert_same_knobs(merged, both);

            g_autoptr(PlGame) saved = test_game_reopen(merged);
            assert_same_knobs(saved, both);
        }
    }
}

/* Both change one spot differently, and they change the other too, which is kept either way. */
static void check_conflict_after_expanding(const PlGame *game, const PlGame *expanded, PlPartId id)
{
    g_autoptr(PlGame) ours = turn(expanded, id, 0, 0);
    g_autoptr(PlGame) other = turn(game, id, 1, 0);
    g_autoptr(PlGame) theirs = turn(other, id, 0, 1);
    g_autoptr(PlGame) both = turn(ours, id, 1, 0);
    g_autoptr(PlGame) kept = merge(ours, game, theirs, PL_MERGE_KEEP_OURS, NULL);
    g_autoptr(PlGame) taken = merge(ours, game, theirs, PL_MERGE_TAKE_THEIRS, NULL);

    g_assert_null(merge(ours, game, theirs, PL_MERGE_ASK, NULL));
    assert_same_knobs(kept, both);
    assert_same_knobs(taken, theirs);
    g_assert_true(pl_game_is_expanded(taken));
}

/* Their ROM is expanded too, and then takes our parts. */
static void test_merges_after_expanding(PlGame *game)
{
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);

    for (PlPartId other = 0; other < PL_N_PARTS; other++) {
        if (!pl_part_is_in_place(pl_game_get_part(game, other)))
            continue;
        g_test_message("%s", pl_game_get_part(game, other)->label);
        check_conflict_after_expanding(game, expanded, other);
        for (PlPartId id = 0; id < PL_N_PARTS; id++) {
            g_autoptr(PlGame) ours = turn(expanded, id, 0, 0);
            g_autoptr(PlGame) theirs = turn(game, other, 1, 0);
            g_autoptr(PlGame) both = turn(ours, other, 1, 0);
            g_autoptr(GError) error = NULL;
            g_autoptr(PlGame) merged = merge(ours, game, theirs, PL_MERGE_ASK, &error);

            g_assert_no_error(error);
            assert_same_knobs(merged, both);
            g_assert_true(pl_game_is_expanded(merged));
        }
    }
}

static void test_bytes_of_no_part(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    gsize first_tile = pl_layout_locate_tiles(pl_game_get_layout(game), 0);

    g_test_expect_message(G_LOG_DOMAIN, G_LOG_LEVEL_CRITICAL, "*changes_only_parts*");
    pl_game_write_rom(game, first_tile - 1, (const guint8[]){ 1, 2 }, 2);
    g_test_assert_expected_messages();
    g_assert_false(pl_game_is_edited(game));
}

/* Only the tile's own bytes change, in the file and in every world that shows it. */
static void test_tile_in_file(PlGame *game)
{
    g_autoptr(PlGame) edited = turn(game, PL_PART_TILES, 0, 0);
    g_autoptr(PlGame) saved = test_game_reopen(edited);
    gsize offset = pl_layout_locate_tiles(pl_game_get_layout(game), FIRST_TILE * PL_TILE_BYTES);
    gsize size = 0;
    const guint8 *before = g_bytes_get_data(pl_rom_get_bytes(pl_game_get_rom(game)), &size);
    g_autofree guint8 *expected = g_memdup2(before, size);

    memset(expected + offset, 0, PL_TILE_BYTES);
    expected[offset] = turned(game, PL_PART_TILES, 0, 0);
    g_assert_cmpmem(g_bytes_get_data(pl_rom_get_bytes(pl_game_get_rom(saved)), NULL), size,
                    expected, size);
    for (guint world = 0; world < pl_game_get_n_worlds(game); world++)
        g_assert_cmpmem(pl_layout_for_world(pl_game_get_layout(edited), world)
                            ->tile_sets[PL_AREA_OVERWORLD]
                            .bytes,
                        PL_TILES_SIZE,
                        pl_layout_for_world(pl_game_get_layout(saved), world)
                            ->tile_sets[PL_AREA_OVERWORLD]
                            .bytes,
                        PL_TILES_SIZE);
    g_assert_cmpuint(pl_game_get_rom_revision(edited), !=, pl_game_get_rom_revision(game));
    g_assert_false(
        pl_game_set_tiles(edited, PL_USUAL_TILES, &(PlTileChange){ PL_N_TILES, { 1 } }, 1, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_all("/parts/edits", test_edits);
    test_add_for_all("/parts/merges", test_merges);
    test_add_for_games("/parts/merges-after-expanding", test_merges_after_expanding);
    test_add_for_all("/parts/tile-in-file", test_tile_in_file);
    g_test_add_func("/parts/bytes-of-no-part", test_bytes_of_no_part);
    return g_test_run();
}
