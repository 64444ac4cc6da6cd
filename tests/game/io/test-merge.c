/* Merges in which a side has changed the shape of the game. test-parts.c has the plain ones. */
#include "game/art/pl-tile-guards.h"
#include "game/art/pl-tiles.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "support/test-game.h"

#define TILE 0x110

static const guint8 *get_tile(const PlGame *game)
{
    return pl_game_get_layout(game)->tile_sets[PL_AREA_OVERWORLD].bytes +
           (gsize)TILE * PL_TILE_BYTES;
}

static void invert_tile_row(PlGame *game, guint row)
{
    PlTileChange change = { TILE };

    memcpy(change.planes, get_tile(game), sizeof change.planes);
    change.planes[row] = ~change.planes[row];
    g_assert_true(pl_game_set_tiles(game, PL_USUAL_TILES, &change, 1, NULL));
}

static void test_one_tile_after_expanding(PlGame *game)
{
    g_autoptr(PlGame) ours = pl_game_expand(game, NULL);
    g_autoptr(PlGame) drawn = pl_game_copy(game);
    g_autoptr(GError) error = NULL;
    PlRom *base = pl_game_get_rom(game);

    invert_tile_row(ours, 0);
    invert_tile_row(drawn, 1);

    g_autoptr(PlGame) theirs = test_game_reopen(drawn);
    g_assert_null(pl_merge(ours, base, theirs, PL_MERGE_ASK, &error));
    g_assert_error(error, PL_MERGE_ERROR, PL_MERGE_ERROR_CONFLICT);

    g_autoptr(PlGame) kept = pl_merge(ours, base, theirs, PL_MERGE_KEEP_OURS, NULL);
    g_autoptr(PlGame) taken = pl_merge(ours, base, theirs, PL_MERGE_TAKE_THEIRS, NULL);
    g_assert_cmpmem(get_tile(kept), PL_TILE_BYTES, get_tile(ours), PL_TILE_BYTES);
    g_assert_cmpmem(get_tile(taken), PL_TILE_BYTES, get_tile(theirs), PL_TILE_BYTES);
    g_assert_true(pl_game_is_expanded(taken));
}

static void toggle_timer(PlGame *game, guint index)
{
    pl_game_edit_area(game, pl_game_get_area_at(game, index)->id)->header.timer ^= 1;
}

static void test_both_expanded(PlGame *game)
{
    g_autoptr(PlGame) ours = pl_game_expand(game, NULL);
    g_autoptr(PlGame) edited = pl_game_copy(ours);

    toggle_timer(ours, 0);
    toggle_timer(edited, 1);

    g_autoptr(PlGame) theirs = test_game_reopen(edited);
    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(game), theirs, PL_MERGE_ASK, NULL);
    toggle_timer(edited, 0);
    g_assert_nonnull(merged);
    g_assert_true(pl_game_is_expanded(merged));
    g_assert_true(pl_part_areas.matches(merged, edited));
}

/* A tile editor beside us */

#define SKY "colour.sky.overworld"
#define TITLE_ROW "title.row-05"
#define LETTERS "AAAAAAAAAAAAAAAAAAAAAA"
#define TITLE_STEP 45 /* reaches its first byte, and the room after its last */

/* Returns: (transfer full): @game with unsaved edits of many kinds */
static PlGame *edit_much(const PlGame *game, gboolean expands, gboolean retitles)
{
    PlGame *ours = expands ? pl_game_expand(game, NULL) : pl_game_copy(game);

    invert_tile_row(ours, 0);
    toggle_timer(ours, 0);
    g_assert_true(pl_game_set(ours, SKY, "0x24", NULL));
    if (retitles)
        g_assert_true(pl_game_set(ours, TITLE_ROW, "_____" LETTERS, NULL));
    return ours;
}

/* Returns: (transfer full): the file of @game, with the next tile and a byte of the title drawn on
 */
static PlGame *draw_outside(const PlGame *game, gssize title_byte)
{
    const PlLayout *layout = pl_game_get_layout(game);
    guint8 *file = pl_game_copy_rom_data(game);
    g_autoptr(GBytes) image = g_bytes_new_take(file, pl_game_get_rom_size(game));

    file[pl_layout_locate_tiles(layout, (TILE + 1) * PL_TILE_BYTES)] ^= G_MAXUINT8;
    if (title_byte >= 0)
        file[title_byte] ^= 0x41;
    return test_game_from_bytes(image);
}

static void check_outside_save(const PlGame *game, const PlGame *ours, gssize title_byte)
{
    const PlPart *title = pl_game_get_part(game, PL_PART_TITLE);
    g_autoptr(PlGame) theirs = draw_outside(game, title_byte);
    gboolean is_ours = !title->matches(ours, game);
    gboolean is_of_both = is_ours && title_byte >= 0;
    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(game), theirs,
                                        is_of_both ? PL_MERGE_KEEP_OURS : PL_MERGE_ASK, NULL);

    g_assert_nonnull(merged);
    g_assert_true(pl_part_areas.matches(merged, ours));

    g_autoptr(PlGame) saved = test_game_reopen(merged);
    g_assert_cmpmem(get_tile(saved), PL_TILE_BYTES, get_tile(ours), PL_TILE_BYTES);
    g_assert_cmpmem(get_tile(saved) + PL_TILE_BYTES, PL_TILE_BYTES,
                    get_tile(theirs) + PL_TILE_BYTES, PL_TILE_BYTES);
    g_assert_true(pl_part_colours.matches(saved, ours));
    if (!is_ours || title->matches(theirs, game))
        g_assert_true(title->matches(saved, is_ours ? ours : theirs));

    g_autofree char *row = pl_game_get(saved, TITLE_ROW, NULL);
    g_assert_cmpint(strstr(row, LETTERS) != NULL, ==, is_ours);
}

static void test_tile_editor(PlGame *game)
{
    PlExtent title = pl_tile_guards_locate_title(pl_game_get_layout(game));

    for (guint i = 0; i < 4; i++) {
        g_autoptr(PlGame) ours = edit_much(game, i % 2 == 1, i / 2 == 1);

        check_outside_save(game, ours, -1);
        for (guint at = title.start; at < title.end; at += TITLE_STEP)
            check_outside_save(game, ours, at);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/merge/one-tile-after-expanding", test_one_tile_after_expanding);
    test_add_for_games("/merge/both-expanded", test_both_expanded);
    test_add_for_games("/merge/tile-editor", test_tile_editor);
    return g_test_run();
}
