/* The guards of tiles. The console says what hangs the game, or tears its picture. */
#include "game/art/pl-poses.h"
#include "game/art/pl-tile-guards.h"
#include "game/art/pl-tile-users.h"
#include "game/art/pl-tiles.h"
#include "game/io/pl-edits-file.h"
#include "game/io/pl-merge.h"
#include "game/model/pl-areas.h"
#include "game/parts/pl-parts.h"
#include "game/screens/pl-title-screen.h"
#include "support/test-images.h"
#include "support/test-run.h"
#include "support/test-titled.h"
#include "support/test-titles.h"

#define PLAIN_TILE 0x110
#define WATCHED_FRAMES 8
#define WATCHED_LINES 48

static const guint8 *get_planes(const PlGame *game, guint tile)
{
    return pl_tile_set_get_planes(pl_tile_view_get_set(PL_USUAL_TILES, pl_game_get_layout(game)),
                                  tile);
}

/* Returns: the first tile with @guard, or 0 */
static guint find_guarded(const PlGame *game, PlTileGuard guard)
{
    PlTileGuard guards[PL_N_TILES];

    pl_tile_guards_find(pl_game_get_layout(game), guards);
    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        if (guards[tile] == guard)
            return tile;
    }
    return 0;
}

static gboolean set_tile(PlGame *game, PlTileChange change)
{
    g_autoptr(GError) error = NULL;
    PlRevision before = pl_game_get_revision(game);
    gboolean is_set = pl_game_set_tiles(game, PL_USUAL_TILES, &change, 1, &error);

    g_assert_true(is_set ? error == NULL : error != NULL && pl_game_get_revision(game) == before);
    return is_set;
}

/* As another program would. */
static void force_tile(PlGame *game, PlTileChange change)
{
    pl_game_write_rom(game,
                      pl_layout_locate_tiles(pl_game_get_layout(game), change.tile * PL_TILE_BYTES),
                      change.planes, PL_TILE_BYTES);
}

static PlTileChange fill(guint tile, guint8 row)
{
    PlTileChange change = { tile };

    memset(change.planes, row, PL_TILE_SIZE);
    return change;
}

/* The split in the console */

typedef struct {
    PlRun *run; /* scrolling under a ceiling that is unlike the first screen's */
    PlNesPicture *sound;
} Track;

static void run_with(const Track *track, const PlTileChange *changes, guint n_changes,
                     PlNesPicture *pictures, gboolean *hangs)
{
    g_autoptr(PlRun) run = pl_run_copy(track->run);

    for (guint i = 0; i < n_changes * PL_TILE_BYTES; i++)
        pl_nes_poke_video(run->nes,
                          changes[i / PL_TILE_BYTES].tile * PL_TILE_BYTES + i % PL_TILE_BYTES,
                          changes[i / PL_TILE_BYTES].planes[i % PL_TILE_BYTES]);
    test_run_hold(run, PL_NES_BUTTON_RIGHT, 1);
    for (guint i = 0; i < WATCHED_FRAMES; i++)
        pl_run_frame(run, &pictures[i], NULL);
    *hangs = !pl_nes_pads_were_read(run->nes);
}

static Track track_begin(const PlGame *original)
{
    g_autoptr(PlGame) game = pl_game_copy(original);
    PlArea *area = test_run_clear_first_level(game);
    gboolean hangs = FALSE;

    for (int column = 1; column < 40; column += 3)
        test_run_add_object(area, PL_OBJECT_SOLID_ROW, column, 0, 1);

    Track track = { test_run_start(game, "1-1", (PlStartOptions){ 0 }),
                    g_new(PlNesPicture, WATCHED_FRAMES) };
    test_run_hold(track.run, PL_NES_BUTTON_RIGHT, 150);
    g_assert_cmpint(pl_run_get_player(track.run).screen_x, >, 0);
    run_with(&track, NULL, 0, track.sound, &hangs);
    g_assert_false(hangs);
    return track;
}

static void track_clear(Track *track)
{
    pl_run_free(track->run);
    g_free(track->sound);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Track, track_clear)

/* The two tiles themselves are left out of the comparison. */
static PlSplitState try_in_console(const Track *track, const PlTileChange *changes, guint n_changes)
{
    g_autofree PlNesPicture *pictures = g_new(PlNesPicture, WATCHED_FRAMES);
    const guint8 *sprite = pl_nes_get_oam(track->run->nes);
    gboolean hangs = FALSE, tears = FALSE;

    run_with(track, changes, n_changes, pictures, &hangs);
    for (guint i = 0; i < WATCHED_FRAMES * WATCHED_LINES * PL_NES_WIDTH; i++) {
        guint x = i % PL_NES_WIDTH, y = i / PL_NES_WIDTH % WATCHED_LINES;
        guint frame = i / PL_NES_WIDTH / WATCHED_LINES;

        if (x - sprite[3] >= PL_TILE_SIZE || y - sprite[0] > PL_TILE_SIZE)
            tears |= pictures[frame].pixels[y][x] != track->sound[frame].pixels[y][x];
    }
    if (hangs)
        return PL_SPLIT_HANGS;
    return tears ? PL_SPLIT_TEARS : PL_SPLIT_SOUND;
}

/* Returns: what the console does with @pair, which the guard and the check must both foresee */
static PlSplitState assert_foreseen(const PlGame *game, const Track *track,
                                    const PlTileChange pair[2])
{
    g_autoptr(PlGame) guarded = pl_game_copy(game);
    g_autoptr(PlGame) forced = pl_game_copy(game);
    PlSplitState state = try_in_console(track, pair, 2);

    force_tile(forced, pair[0]);
    force_tile(forced, pair[1]);
    g_assert_cmpint(pl_split_check(pl_game_get_layout(forced), NULL), ==, state);
    g_assert_cmpint(pl_game_set_tiles(guarded, PL_USUAL_TILES, pair, 2, NULL), ==,
                    state == PL_SPLIT_SOUND);
    return state;
}

static void test_split_in_console(PlGame *game)
{
    g_auto(Track) track = track_begin(game);
    guint sprite = find_guarded(game, PL_TILE_GUARD_SPRITE_ZERO);
    guint coin = find_guarded(game, PL_TILE_GUARD_BEHIND_SPRITE_ZERO);
    guint outcomes[PL_SPLIT_HANGS + 1] = { 0 };

    g_assert_cmphex(sprite, ==, pl_nes_get_oam(track.run->nes)[1]);
    for (guint i = 0; i < PL_TILE_SIZE * PL_TILE_SIZE; i++) {
        PlTileChange pair[2] = { { sprite }, fill(coin, G_MAXUINT8) };

        pl_planes_set_shade(pair[0].planes, i % PL_TILE_SIZE, i / PL_TILE_SIZE, 1 + i % 3);
        g_test_message("pixel %u, %u", i % PL_TILE_SIZE, i / PL_TILE_SIZE);
        outcomes[assert_foreseen(game, &track, pair)]++;
    }
    for (guint round = 0; round < 40; round++) {
        PlTileChange pair[2] = { { sprite }, { coin } };

        for (guint i = 0; i < 20; i++)
            pl_planes_set_shade(pair[i % 2].planes, g_test_rand_int_range(0, PL_TILE_SIZE),
                                g_test_rand_int_range(0, PL_TILE_SIZE), 1 + i % 3);
        outcomes[assert_foreseen(game, &track, pair)]++;
    }
    outcomes[assert_foreseen(game, &track, (PlTileChange[]){ { sprite }, { coin } })]++;
    g_assert_true(outcomes[PL_SPLIT_SOUND] > 0 && outcomes[PL_SPLIT_TEARS] > 0 &&
                  outcomes[PL_SPLIT_HANGS] > 0);
}

static void test_timer_needs_no_guard(PlGame *game)
{
    g_assert_cmpuint(find_guarded(game, PL_TILE_GUARD_SPRITE_ZERO), ==, 0);
    g_assert_true(set_tile(game, (PlTileChange){ 0xFF }));
    g_assert_true(set_tile(game, (PlTileChange){ 0x12E }));
    g_assert_cmpint(pl_split_check(pl_game_get_layout(game), NULL), ==, PL_SPLIT_SOUND);

    g_auto(Track) track = track_begin(game);
    g_assert_cmpint(try_in_console(&track, NULL, 0), ==, PL_SPLIT_SOUND);
}

static void test_no_false_alarm(PlGame *game)
{
    g_autofree char *message = NULL;

    g_assert_cmpint(pl_split_check(pl_game_get_layout(game), &message), ==, PL_SPLIT_SOUND);
    g_assert_null(message);
}

/* Broken from outside */

static void test_broken_split(PlGame *game)
{
    guint sprite = find_guarded(game, PL_TILE_GUARD_SPRITE_ZERO);
    g_autoptr(PlGame) erased = pl_game_copy(game);
    g_autofree char *message = NULL;
    g_autofree char *name = g_strdup_printf("$%02X", sprite);
    PlTileChange good = { sprite };

    memcpy(good.planes, get_planes(game, sprite), PL_TILE_BYTES);
    force_tile(erased, (PlTileChange){ sprite });

    g_autoptr(PlGame) broken = test_game_from_bytes(pl_rom_get_bytes(pl_game_get_rom(erased)));
    g_assert_cmpint(pl_split_check(pl_game_get_layout(broken), &message), ==, PL_SPLIT_HANGS);
    assert_contains(message, name);
    g_assert_true(set_tile(broken, fill(PLAIN_TILE, 0x81)));

    /* It can be mended by steps, and not made worse again. */
    g_assert_true(set_tile(broken, fill(sprite, G_MAXUINT8)));
    g_assert_cmpint(pl_split_check(pl_game_get_layout(broken), NULL), ==, PL_SPLIT_TEARS);
    g_assert_false(set_tile(broken, (PlTileChange){ sprite }));
    g_assert_true(set_tile(broken, good));
    g_assert_cmpint(pl_split_check(pl_game_get_layout(broken), NULL), ==, PL_SPLIT_SOUND);
}

/* Locks */

static void test_blank(PlGame *game)
{
    gboolean is_demo = pl_game_get_layout(game)->catalogue == PL_CATALOGUE_PLUMB_BOB;
    guint blank = find_guarded(game, PL_TILE_GUARD_BLANK);
    PlTileChange both[] = { fill(PLAIN_TILE, 0x81), fill(blank, 1) };

    g_assert_cmphex(blank, ==, is_demo ? 0x120 : 0x124);
    g_assert_false(pl_game_set_tiles(game, PL_USUAL_TILES, both, 2, NULL));
    g_assert_true(set_tile(game, (PlTileChange){ blank }));
    g_assert_false(pl_game_is_edited(game));
    g_assert_cmpint(set_tile(game, fill(PL_PADDING_TILE, 1)), ==, is_demo);

    force_tile(game, fill(blank, 1));
    g_assert_true(set_tile(game, fill(blank, 2)));
    g_assert_true(set_tile(game, (PlTileChange){ blank }));
    g_assert_false(set_tile(game, fill(blank, 2)));
}

static void retitle(PlGame *game, guint8 tile)
{
    const guint cell = 20 * PL_NAMETABLE_COLUMNS + 1;
    PlNametable title = { 0 };

    title.bytes[cell] = tile;
    title.is_written[cell] = TRUE;
    g_assert_true(pl_title_screen_write(game, &title, NULL));
}

static void assert_same_title(const PlGame *a, const PlGame *b)
{
    PlExtent title = pl_tile_guards_locate_title(pl_game_get_layout(a));

    g_assert_cmpuint(title.end, >, title.start);
    g_assert_cmpmem(pl_game_get_rom_data(a) + title.start, title.end - title.start,
                    pl_game_get_rom_data(b) + title.start, title.end - title.start);
}

static void test_title_is_not_tiles(PlGame *game)
{
    guint first = find_guarded(game, PL_TILE_GUARD_TITLE);
    gsize offset = pl_layout_locate_tiles(pl_game_get_layout(game), first * PL_TILE_BYTES);

    g_assert_false(set_tile(game, fill(first, 0x55)));
    g_assert_false(set_tile(game, fill(PL_N_TILES - 1, 0x55)));
    g_assert_true(pl_game_is_byte_held(game, PL_PART_BIT(PL_PART_TILES), offset - 1));
    g_assert_false(pl_game_is_byte_held(game, PL_PART_BIT(PL_PART_TILES), offset));

    retitle(game, 1);
    g_assert_true(pl_part_tiles.matches(game, pl_game_get_original(game)));
    g_assert_true(set_tile(game, fill(first - 1, 0x55)));
    g_assert_false(pl_part_tiles.matches(game, pl_game_get_original(game)));

    g_autofree char *json = pl_game_to_json(game);
    g_autoptr(PlGame) recovered = pl_game_from_json(pl_game_get_original(game), json, NULL);
    g_assert_true(pl_game_equal(recovered, game));
}

/* Before the title was a part, the tiles were all of CHR. */
static void test_old_recovery(PlGame *game)
{
    g_autoptr(PlGame) recovered = pl_game_copy(game);

    force_tile(game, fill(PLAIN_TILE, 0x81));
    force_tile(game, fill(PL_N_TILES - 2, 0x42));

    g_autofree char *text = g_base64_encode(get_planes(game, 0), PL_TILES_SIZE);
    g_autoptr(GVariant) value = g_variant_ref_sink(g_variant_new_string(text));
    g_assert_true(pl_part_tiles.deserialise(recovered, value));
    g_assert_true(pl_game_equal(recovered, game));
}

/* Merging */

static PlGame *merge(const PlGame *ours, const PlGame *theirs, PlMergeChoice choice)
{
    g_autoptr(PlGame) saved = test_game_reopen(theirs);

    return pl_merge(ours, pl_game_get_rom(pl_game_get_original(ours)), saved, choice, NULL);
}

static void test_merge_with_title(PlGame *game)
{
    g_autoptr(PlGame) other = pl_game_copy(game);

    retitle(game, 1);
    g_assert_true(set_tile(game, fill(PLAIN_TILE, 0x81)));
    g_assert_true(set_tile(other, fill(PLAIN_TILE + 1, 0x18)));
    for (guint turn = 0; turn < 2; turn++) {
        g_autoptr(PlGame) merged = merge(turn ? game : other, turn ? other : game, PL_MERGE_ASK);

        assert_same_title(merged, game);
        g_assert_cmphex(get_planes(merged, PLAIN_TILE)[0], ==, 0x81);
        g_assert_cmphex(get_planes(merged, PLAIN_TILE + 1)[0], ==, 0x18);
    }
}

static void test_merge_makes_no_hang(PlGame *game)
{
    guint sprite = find_guarded(game, PL_TILE_GUARD_SPRITE_ZERO);
    guint coin = find_guarded(game, PL_TILE_GUARD_BEHIND_SPRITE_ZERO);
    PlTileChange bar = { sprite }, end = { sprite };

    /* They meet all along one row. */
    g_assert_true(set_tile(game, fill(PLAIN_TILE, 0x7E)));
    for (guint row = 0; row < PL_TILE_SIZE && bar.planes[MAX(row, 1) - 1] == 0; row++) {
        bar.planes[row] = G_MAXUINT8;
        end.planes[row] = 0x80;
        if (!pl_game_set_tiles(game, PL_USUAL_TILES, (PlTileChange[]){ bar, fill(coin, 0xFF) }, 2,
                               NULL))
            bar.planes[row] = end.planes[row] = 0;
    }

    g_autoptr(PlGame) ours = test_game_reopen(game);
    g_autoptr(PlGame) theirs = pl_game_copy(ours);
    g_assert_true(set_tile(ours, end));
    g_assert_true(set_tile(theirs, fill(coin, 0x01)));
    g_assert_true(set_tile(theirs, fill(PLAIN_TILE, 0x81)));
    g_assert_null(merge(ours, theirs, PL_MERGE_ASK));
    for (PlMergeChoice choice = PL_MERGE_KEEP_OURS; choice <= PL_MERGE_TAKE_THEIRS; choice++) {
        g_autoptr(PlGame) merged = merge(ours, theirs, choice);
        const PlGame *chosen = choice == PL_MERGE_KEEP_OURS ? ours : theirs;

        g_assert_cmpint(pl_split_check(pl_game_get_layout(merged), NULL), ==, PL_SPLIT_SOUND);
        g_assert_cmpmem(get_planes(merged, sprite), PL_TILE_BYTES, get_planes(chosen, sprite),
                        PL_TILE_BYTES);
        g_assert_cmphex(get_planes(merged, coin)[0], ==, get_planes(chosen, coin)[0]);
        g_assert_cmphex(get_planes(merged, PLAIN_TILE)[0], ==, 0x81);
    }
}

/* From another ROM */

static void test_take(PlGame *game)
{
    guint sprite = find_guarded(game, PL_TILE_GUARD_SPRITE_ZERO);
    g_autoptr(PlGame) other = pl_game_copy(game);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autofree char *name = pl_tile_describe(sprite);

    retitle(other, 1);
    force_tile(other, fill(PLAIN_TILE, 0x81));
    force_tile(other, (PlTileChange){ sprite });
    g_assert_true(pl_game_take_tiles(game, other, notes, NULL));
    g_assert_cmphex(get_planes(game, PLAIN_TILE)[0], ==, 0x81);
    g_assert_cmpint(pl_split_check(pl_game_get_layout(game), NULL), ==, PL_SPLIT_SOUND);
    assert_same_title(game, pl_game_get_original(game));
    g_assert_true(g_str_has_prefix(notes->str, name));
    g_assert_cmpstr(strchr(notes->str, '\n'), ==, "\n");
}

static void test_take_spares_title(PlGame *game)
{
    g_autoptr(PlTileUsers) users = pl_tile_users_new(pl_game_get_layout(game));
    g_autoptr(PlGame) other = pl_game_copy(game);
    g_autoptr(GString) notes = g_string_new(NULL);
    guint tile = 0;

    while (tile < PL_N_TILES && users->uses[tile] != PL_TILE_TITLE_ONLY)
        tile++;
    g_assert_true(set_tile(other, fill(tile, 0x81)));
    g_assert_true(pl_game_take_tiles(game, other, notes, NULL));
    g_assert_cmphex(get_planes(game, tile)[0], ==, 0x81);
    g_assert_cmpstr(notes->str, ==, "");

    retitle(other, 1);
    g_assert_true(set_tile(other, fill(tile, 0x42)));
    g_assert_true(set_tile(other, fill(PLAIN_TILE, 0x42)));
    g_assert_true(pl_game_take_tiles(game, other, notes, NULL));
    g_assert_cmphex(get_planes(game, tile)[0], ==, 0x81);
    g_assert_cmphex(get_planes(game, PLAIN_TILE)[0], ==, 0x42);
    g_assert_nonnull(strstr(notes->str, "were kept"));
}

static void test_ending(PlGame *game)
{
    const PlTileView ending = { PL_AREA_CASTLE, .is_ending = TRUE };
    PlTileChange change = fill(0x76, 0x81);
    g_autoptr(PlGame) taker = pl_game_copy(game);

    g_assert_true(pl_game_set_tiles(game, ending, &change, 1, NULL));
    g_assert_cmpmem(get_planes(game, 0), PL_TILES_SIZE, get_planes(taker, 0), PL_TILES_SIZE);
    g_assert_true(pl_game_take_tiles(taker, game, NULL, NULL));

    g_autoptr(PlGame) saved = test_game_reopen(taker);
    g_assert_cmpmem(pl_tile_set_get_planes(pl_tile_view_get_set(ending, pl_game_get_layout(saved)),
                                           change.tile),
                    PL_TILE_BYTES, change.planes, PL_TILE_BYTES);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/tile-guards/split-in-console", test_split_in_console);
    test_add_for_sequels("/tile-guards/timer-needs-no-guard", test_timer_needs_no_guard);
    test_add_for_all_titles("/tile-guards/no-false-alarm", test_no_false_alarm);
    test_add_for_games("/tile-guards/broken-split", test_broken_split);
    test_add_for_all("/tile-guards/blank", test_blank);
    test_add_for_titled("/tile-guards/title-is-not-tiles", test_title_is_not_tiles);
    test_add_for_titled("/tile-guards/old-recovery", test_old_recovery);
    test_add_for_titled("/tile-guards/merge-with-title", test_merge_with_title);
    test_add_for_games("/tile-guards/merge-makes-no-hang", test_merge_makes_no_hang);
    test_add_for_titled("/tile-guards/take", test_take);
    test_add_for_games("/tile-guards/take-spares-title", test_take_spares_title);
    test_add_for_sequels("/tile-guards/ending", test_ending);
    return g_test_run();
}
