/* The tunes of whole games: what is found, how tightly it packs, and what an edit leaves alone. */
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/layout/pl-music-symbols.h"
#include "game/music/pl-music-source.h"
#include "game/music/pl-music.h"
#include "game/parts/pl-keys.h"
#include "game/storage/pl-references.h"
#include "music/model/pl-notes.h"
#include "support/test-hack.h"

#define MIDDLE_C 60
#define PATTERN_NOTES 110
#define TOO_MANY_NOTES 1600

static void clear_tune(PlGame *game, PlTuneId id)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlTune) silence = pl_tune_new_silent(pl_music_get_kit(music, id));
    g_autoptr(GError) error = NULL;

    pl_game_set_tune(game, id, silence, &error);
    g_assert_no_error(error);
}

/* Returns: (transfer full): a tune for @id with @n_notes in no order, which share nothing */
static PlTune *new_tune(const PlMusic *music, PlTuneId id, guint n_notes)
{
    const PlKit *kit = pl_music_get_kit(music, id);
    g_autoptr(GRand) rand = g_rand_new_with_seed(id);
    PlTune *tune = pl_tune_new();

    for (guint i = 0; i < n_notes; i++) {
        PlStep step = { MIDDLE_C + g_rand_int_range(rand, 0, 12), kit->ready_rows[0].items[0] };

        /* A long one, so that the other voices need few rests. */
        if (i % PATTERN_NOTES == 0) {
            pl_tune_append(tune, pl_pattern_new());
            step.length = pl_lengths_get_longest(&kit->ready_rows[0]);
        }
        g_array_append_val(pl_tune_get_pattern(tune, i / PATTERN_NOTES)->voices[PL_VOICE_MELODY],
                           step);
    }
    pl_tune_settle(tune, kit);
    return tune;
}

static gboolean has_same_bytes(const PlGame *a, const PlGame *b)
{
    return g_bytes_equal(pl_rom_get_bytes(pl_game_get_rom(a)),
                         pl_rom_get_bytes(pl_game_get_rom(b)));
}

/* Returns: the bytes of the pool that the ROM's own packing uses, up to the filler at its end */
static guint measure_as_sold(const PlDriver *driver)
{
    guint end = driver->pool_end;

    while (driver->memory[end - 1] == PL_FREE_MUSIC_BYTE)
        end--;
    return end - driver->pool_start;
}

static void test_packing(PlGame *game)
{
    g_assert_cmpint(pl_layout_has_overlays(pl_game_get_layout(game)), ==,
                    pl_game_get_layout(game)->ending != NULL);
    for (PlMusicSource source = 0; source <= (pl_game_get_layout(game)->ending != NULL); source++) {
        g_autoptr(PlSongbook) book = pl_songbook_new(pl_music_source_read(game, source));
        const guint8 *is_foreign = pl_music_source_get_foreign(game, source);
        PlMusicSpace space;
        g_autofree PlDriver *packed = pl_songbook_pack(book, (const PlTune *const *)book->tunes,
                                                       is_foreign, PL_PACKING_AFRESH, &space, NULL);

        g_assert_nonnull(packed);
        g_test_message("%u bytes for the ROM's %u, of %u", space.used,
                       measure_as_sold(book->driver), space.size);
        g_assert_cmpuint(space.used, <=, measure_as_sold(book->driver));
        g_assert_cmpuint(space.size, ==, book->driver->pool_end - book->driver->pool_start);
        for (PlTuneId id = 0; id < PL_N_TUNES; id++)
            g_assert_true(book->tunes[id] == NULL ||
                          pl_tune_check(book->tunes[id], &book->kits[id], NULL));
    }
}

static void check_change(const PlGame *game, const PlMusic *before, PlTuneId id)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);

    g_assert_true(pl_game_set_tune(edited, id, pl_music_get_tune(before, id), NULL));
    g_assert_false(pl_game_is_edited(edited));
    clear_tune(edited, id);

    g_autoptr(PlGame) saved = test_game_reopen(edited);
    g_autoptr(PlMusic) after = pl_music_new(saved, NULL);
    for (PlTuneId other = 0; other < PL_N_TUNES; other++) {
        g_assert_cmpint(pl_music_lists(after, other), ==, pl_music_lists(before, other));
        if (pl_music_lists(after, other))
            g_assert_cmpint(
                pl_tune_equal(pl_music_get_tune(after, other), pl_music_get_tune(before, other)),
                ==, other != id);
    }
    g_assert_true(pl_game_set_tune(edited, id, pl_music_get_tune(before, id), NULL));
    g_assert_true(has_same_bytes(edited, game));
    g_assert_true(pl_game_set_tune(saved, id, pl_music_get_tune(before, id), NULL));
}

static void test_changes(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    guint n_listed = 0;

    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (pl_music_lists(music, id)) {
            check_change(game, music, id);
            n_listed++;
        }
    }
    g_assert_cmpuint(n_listed, ==, 13);
}

/* The ports of the disks, and smb1base, have drivers of their own. */
static void test_hack(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);

    if (music != NULL) {
        check_change(game, music, PL_TUNE_OVERWORLD);
        return;
    }
    for (gsize offset = 0; offset < pl_game_get_rom_size(game); offset++)
        g_assert_false(pl_game_is_byte_held(game, PL_PART_BIT(PL_PART_MUSIC), offset));
    g_test_skip("its driver is not the game's");
}

/* Makes the overworld's tune as long as it can be, to within a few bytes. */
static void fill_pool(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlTune) too_long = new_tune(music, PL_TUNE_OVERWORLD, TOO_MANY_NOTES);
    g_autoptr(GError) error = NULL;
    PlRevision revision = pl_game_get_revision(game);
    PlMusicSpace space;

    g_assert_false(pl_game_set_tune(game, PL_TUNE_OVERWORLD, too_long, &error));
    g_assert_error(error, PL_MUSIC_ERROR, PL_MUSIC_ERROR_NO_ROOM);
    g_assert_cmpuint(pl_game_get_revision(game), ==, revision);
    for (guint n_notes = TOO_MANY_NOTES;;
         n_notes -= CLAMP((space.used - space.size) / 2, 1, PATTERN_NOTES)) {
        g_autoptr(PlTune) tune = new_tune(music, PL_TUNE_OVERWORLD, n_notes);
        gboolean fits = pl_music_measure(music, PL_TUNE_OVERWORLD, tune, &space, NULL);

        g_assert_cmpint(fits, ==, space.used <= space.size);
        g_assert_cmpint(pl_game_set_tune(game, PL_TUNE_OVERWORLD, tune, NULL), ==, fits);
        if (fits)
            return;
    }
}

/* Each side's change fits alone, but not both. */
static void test_merge_without_room(PlGame *game)
{
    clear_tune(game, PL_TUNE_CASTLE);

    g_autoptr(PlGame) base = test_game_reopen(game);
    g_autoptr(PlMusic) music = pl_music_new(base, NULL);
    g_autoptr(PlTune) castle = new_tune(music, PL_TUNE_CASTLE, 80);
    g_autoptr(PlGame) ours = pl_game_copy(base);
    g_autoptr(PlGame) edited = pl_game_copy(base);

    fill_pool(ours);
    g_assert_true(pl_game_set_tune(edited, PL_TUNE_CASTLE, castle, NULL));

    g_autoptr(PlGame) theirs = test_game_reopen(edited);
    g_autoptr(PlGame) kept =
        pl_merge(ours, pl_game_get_rom(base), theirs, PL_MERGE_KEEP_OURS, NULL);
    g_autoptr(PlGame) taken =
        pl_merge(ours, pl_game_get_rom(base), theirs, PL_MERGE_TAKE_THEIRS, NULL);
    g_assert_null(pl_merge(ours, pl_game_get_rom(base), theirs, PL_MERGE_ASK, NULL));
    g_assert_true(pl_game_get_part(game, PL_PART_MUSIC)->matches(kept, ours));
    g_assert_true(pl_game_get_part(game, PL_PART_MUSIC)->matches(taken, theirs));
}

static gboolean has_tune_of(const PlGame *game, const PlGame *other, PlTuneId id)
{
    g_autoptr(PlMusic) a = pl_music_new(game, NULL);
    g_autoptr(PlMusic) b = pl_music_new(other, NULL);

    return pl_tune_plays_like(pl_music_get_tune(a, id), pl_music_get_tune(b, id));
}

static void check_merge(const PlGame *base, gboolean we_expand, gboolean they_expand)
{
    g_autoptr(PlGame) ours = we_expand ? pl_game_expand(base, NULL) : pl_game_copy(base);
    g_autoptr(PlGame) edited = they_expand ? pl_game_expand(base, NULL) : pl_game_copy(base);
    g_autoptr(GError) error = NULL;

    clear_tune(ours, PL_TUNE_WATER);
    clear_tune(edited, PL_TUNE_CASTLE);

    g_autoptr(PlGame) theirs = test_game_reopen(edited);
    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(base), theirs, PL_MERGE_ASK, &error);
    g_assert_no_error(error);

    g_autoptr(PlGame) saved = test_game_reopen(merged);
    g_assert_cmpint(pl_game_is_expanded(saved), ==, we_expand || they_expand);
    for (PlTuneId id = 0; id < PL_N_TUNES; id++)
        g_assert_true(has_tune_of(saved, id == PL_TUNE_WATER ? ours : theirs, id));
}

static void test_merge_after_expanding(PlGame *game)
{
    check_merge(game, TRUE, FALSE);
    check_merge(game, FALSE, TRUE);
    check_merge(game, TRUE, TRUE);
}

/* We clear @id, and keep that. All their other tunes must come, whatever else their driver does. */
static void check_merge_with_patch(const PlGame *base, const PlGame *theirs, PlTuneId id)
{
    g_autoptr(PlGame) ours = pl_game_copy(base);

    clear_tune(ours, id);

    g_autoptr(PlGame) merged =
        pl_merge(ours, pl_game_get_rom(base), theirs, PL_MERGE_KEEP_OURS, NULL);
    g_autoptr(PlMusic) music = pl_music_new(merged, NULL);
    g_autoptr(GArray) notes =
        pl_pattern_list_notes(pl_tune_get_played(pl_music_get_tune(music, id), 0),
                              pl_music_get_kit(music, id), PL_VOICE_MELODY, PL_SPEED_USUAL);

    g_assert_cmpuint(notes->len, ==, 0);
    for (PlTuneId other = 0; other < PL_N_TUNES; other++)
        g_assert_true(other == id || has_tune_of(merged, theirs, other));
}

static void test_merge_with_patch(PlGame *theirs)
{
    g_autoptr(PlGame) base = test_smb_game();

    if (base != NULL)
        check_merge_with_patch(base, theirs, PL_TUNE_CASTLE);
}

/* Returns: (transfer full): @game with another byte at @symbol */
static PlGame *change_operand(const PlGame *game, PlSymbol symbol, guint8 value)
{
    g_auto(TestHack) hack = { game, pl_game_copy_rom_data(game) };

    hack.image[pl_layout_locate_entry(pl_game_get_layout(game), symbol, 0)] = value;
    return test_hack_open(&hack);
}

static void test_merge_with_other_drums(PlGame *game)
{
    g_autoptr(PlGame) no_drums = change_operand(game, PL_SYMBOL_MUSIC_DRUM_TUNES, 0);
    g_autoptr(PlGame) no_hurry = change_operand(game, PL_SYMBOL_MUSIC_HURRY_STEP, 0);

    check_merge_with_patch(no_drums, game, PL_TUNE_WATER);
    check_merge_with_patch(game, no_drums, PL_TUNE_WATER);
    check_merge_with_patch(game, no_hurry, PL_TUNE_WATER);
}

/* Our tunes cannot go into their ROM, so we are asked. Other changes can. */
static void test_merge_with_unknown_driver(PlGame *game)
{
    g_autoptr(PlGame) theirs = change_operand(game, PL_SYMBOL_MUSIC_HURRY_STEP, 1);
    g_autoptr(PlGame) ours = pl_game_copy(game);

    g_assert_true(pl_game_set(ours, "lives", "7", NULL));

    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(game), theirs, PL_MERGE_ASK, NULL);
    g_autofree char *lives = pl_game_get(merged, "lives", NULL);
    g_assert_cmpstr(lives, ==, "7");
    g_assert_null(pl_music_new(merged, NULL));

    clear_tune(ours, PL_TUNE_WATER);
    g_assert_null(pl_merge(ours, pl_game_get_rom(game), theirs, PL_MERGE_ASK, NULL));
}

/* The harmony's rests take few bytes, with the ROM's own lengths and with others. */
static void test_silent_harmony(PlGame *game)
{
    static const PlLength lengths[] = { { { 6, 4 } }, { { 7, 5 } } };
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);

    for (guint i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autoptr(PlTune) tune = pl_tune_new();
        PlPattern *pattern = pl_pattern_new();

        for (guint j = 0; j < 200; j++)
            g_array_append_vals(pattern->voices[PL_VOICE_MELODY], &(PlStep){ MIDDLE_C, lengths[i] },
                                1);
        pl_tune_append(tune, pattern);
        pl_tune_settle(tune, pl_music_get_kit(music, PL_TUNE_WATER));
        g_assert_cmpuint(pattern->voices[PL_VOICE_HARMONY]->len, <=, 40);
        g_assert_true(pl_game_set_tune(game, PL_TUNE_WATER, tune, NULL));
    }
}

static void test_only_tune(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlTune) tune = new_tune(music, PL_TUNE_OVERWORLD, 800);

    g_assert_false(pl_game_set_tune(game, PL_TUNE_OVERWORLD, tune, NULL));
    g_assert_true(pl_game_set_only_tune(game, PL_TUNE_OVERWORLD, tune, NULL));
}

/* A routine and its table, where the pool was free. */
static void test_code_in_pool(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    const PlLayout *layout = pl_game_get_layout(demo);
    guint index = pl_layout_size(layout, PL_SYMBOL_MUSIC_POOL) - 120;
    guint address = pl_layout_address(layout, PL_SYMBOL_MUSIC_POOL) + index, table = address + 4;
    const guint8 code[] = { 0xB9, table & G_MAXUINT8, table >> 8, 0x60, 1, 2, 3, 4 };
    gsize offset = pl_layout_locate_entry(layout, PL_SYMBOL_MUSIC_POOL, index);
    g_autofree char *call = g_strdup_printf("20 %02X %02X", address & G_MAXUINT8, address >> 8);
    g_auto(TestHack) hack = test_hack_begin(demo);

    memcpy(hack.image + offset, code, sizeof code);
    test_hack_add_code(&hack, call);

    g_autoptr(PlGame) game = test_hack_open(&hack);
    clear_tune(game, PL_TUNE_WATER);
    g_assert_cmpmem(pl_game_get_rom_data(game) + offset, sizeof code, code, sizeof code);
}

static void test_level_in_pool(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    const PlLayout *layout = pl_game_get_layout(demo);
    g_auto(TestHack) hack = test_hack_begin(demo);
    PlLocation stream = test_hack_locate(&hack, "1-1", PL_STREAM_ENEMIES);
    guint index = pl_layout_size(layout, PL_SYMBOL_MUSIC_POOL) - 150;
    gsize offset = pl_layout_locate_entry(layout, PL_SYMBOL_MUSIC_POOL, index);

    memcpy(hack.image + offset, hack.image + stream.offset, stream.size);
    test_hack_aim(&hack, stream, PL_STREAM_ENEMIES,
                  pl_layout_address(layout, PL_SYMBOL_MUSIC_POOL) + index);

    g_autoptr(PlGame) game = test_hack_open(&hack);
    clear_tune(game, PL_TUNE_WATER);
    g_assert_cmpmem(pl_game_get_rom_data(game) + offset, stream.size,
                    pl_game_get_rom_data(demo) + stream.offset, stream.size);
}

/* Also where tunes that the game never asks for share its bytes. */
static void test_room_from_game_over(PlGame *game)
{
    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    g_autoptr(PlTune) silence = pl_tune_new_silent(pl_music_get_kit(music, PL_TUNE_GAME_OVER));
    PlMusicSpace before, after;

    g_assert_true(pl_music_measure(music, PL_TUNE_GAME_OVER, NULL, &before, NULL));
    g_assert_true(pl_music_measure(music, PL_TUNE_GAME_OVER, silence, &after, NULL));
    g_assert_cmpuint(after.used + 20, <, before.used);
}

static guint sum_pointers(const PlGame *game)
{
    g_autoptr(GArray) references = g_array_new(FALSE, FALSE, sizeof(PlReference));
    guint sum = 0;

    pl_references_find(pl_game_get_rom(game), pl_game_get_layout(game), references);
    for (guint i = 0; i < references->len; i++) {
        const PlReference *reference = &g_array_index(references, PlReference, i);

        sum += reference->kind >= PL_REFERENCE_ENTRY ? reference->address : 0;
    }
    return sum;
}

/* Or else a change of the music could change what is taken to be free for levels. */
static void test_index_is_no_table_of_addresses(PlGame *game)
{
    guint before = sum_pointers(game);

    clear_tune(game, PL_TUNE_OVERWORLD);
    g_assert_cmpuint(sum_pointers(game), ==, before);
}

static void test_choices(PlGame *game)
{
    g_autofree char *before = pl_game_get(game, "tune.underground", NULL);
    g_autoptr(GError) error = NULL;

    g_assert_cmpstr(before, ==, "underground");
    g_assert_false(pl_game_set(game, "tune.underground", "death", &error));
    g_assert_nonnull(strstr(error->message, "overworld, water"));
    g_assert_true(pl_game_set(game, "tune.underground", " Star", NULL));
    g_assert_cmphex(
        pl_layout_read(pl_game_get_layout(game), PL_SYMBOL_MUSIC_CHOICES, PL_AREA_UNDERGROUND), ==,
        0x40);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/music/packing", test_packing);
    test_add_for_europe("/music/packing", test_packing);
    test_add_for_all("/music/changes", test_changes);
    test_add_for_hacks("/music/changes", test_hack);
    test_add_for_all("/music/merge-without-room", test_merge_without_room);
    test_add_for_games("/music/merge-after-expanding", test_merge_after_expanding);
    test_add_for_games("/music/merge-with-other-drums", test_merge_with_other_drums);
    test_add_for_games("/music/merge-with-unknown-driver", test_merge_with_unknown_driver);
    test_add_for_music_hacks("/music/merge-with-patch", test_merge_with_patch);
    test_add_for_games("/music/silent-harmony", test_silent_harmony);
    test_add_for_all("/music/only-tune", test_only_tune);
    test_add_for_all("/music/choices", test_choices);
    test_add_for_all("/music/room-from-game-over", test_room_from_game_over);
    g_test_add_func("/music/level-in-pool", test_level_in_pool);
    test_add_for_games("/music/index-is-no-table-of-addresses",
                       test_index_is_no_table_of_addresses);
    g_test_add_func("/music/code-in-pool", test_code_in_pool);
    return g_test_run();
}
