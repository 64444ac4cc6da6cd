/* The bytes of the parts that are made of settings: whose they are, and how they are merged. */
#include "game/art/pl-metatiles.h"
#include "game/io/pl-edits-file.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/layout/pl-rule-symbols.h"
#include "game/parts/pl-parts.h"
#include "support/test-images.h"
#include "support/test-support.h"
#include "support/test-text.h"

/* The game has two standing jumps, and the setting shows the first. */
#define GRAVITY_KEY "physics.standing-jump.rise-gravity"
#define HIDDEN_JUMP 1
#define HIDDEN_GRAVITY 0x77

/* Those of the rules rewrite code in the real games. */
static const PlAssignment changes[] = {
    { "first-world", "2" },       { "bowser.hits", "9" },
    { "injury-time", "7" },       { "colour.sky.water", "0x24" },
    { "text.player-1", "PLUMB" }, { "title.row-11", "________NEW" },
    { "title-demo", "right:10" }, { "metatile.0x05", "0x01 0x02 0x03 0x04" },
};

static PlGame *change(const PlGame *game, const char *key, const char *value)
{
    PlGame *edited = pl_game_copy(game);

    test_text_set(edited, key, value);
    return edited;
}

static PlGame *merge(const PlGame *ours, const PlGame *base, const PlGame *theirs,
                     PlMergeChoice choice)
{
    g_autoptr(PlGame) on_disk = test_game_reopen(theirs);

    return pl_merge(ours, pl_game_get_rom(base), on_disk, choice, NULL);
}

/* Returns: (transfer full): @game as we have it: expanded, the second time round, if it can be */
static PlGame *prepare(const PlGame *game, gboolean expands)
{
    return expands && pl_game_can_expand(game) ? pl_game_expand(game, NULL) : pl_game_copy(game);
}

/* Expand leaves old tables behind, which show whether an edit came before it or after. */
static void assert_same_parts(const PlGame *game, const PlGame *expected)
{
    const guint8 *bytes = pl_game_get_rom_data(game), *wanted = pl_game_get_rom_data(expected);
    const guint rules = PL_PART_BIT(PL_PART_RULES);

    g_assert_cmpuint(pl_game_get_rom_size(game), ==, pl_game_get_rom_size(expected));
    for (PlPartId id = 0; id < PL_N_PARTS; id++)
        g_assert_true(pl_game_get_part(game, id)->matches(game, expected));
    for (gsize at = 0; at < pl_game_get_rom_size(game); at++)
        g_assert_true(bytes[at] == wanted[at] || !pl_game_is_byte_held(game, rules, at));
}

static void assert_same_rom(const PlGame *game, const PlGame *expected)
{
    g_assert_nonnull(game);
    if (pl_game_get_layout(expected)->is_lifted) {
        assert_same_parts(game, expected);
        return;
    }
    assert_same_bytes(pl_rom_get_bytes(pl_game_get_rom(game)),
                      pl_rom_get_bytes(pl_game_get_rom(expected)));
}

static void test_no_byte_is_shared(PlGame *game)
{
    const GArray *spans = pl_game_get_origin(game)->spans;
    g_autofree guint8 *n_holders = g_malloc0(pl_game_get_rom_size(game));

    for (guint i = 0; i < spans->len; i++)
        memset(n_holders + g_array_index(spans, PlSegment, i).offset, 1,
               g_array_index(spans, PlSegment, i).size);
    for (gsize offset = 0; offset < pl_game_get_rom_size(game); offset++) {
        for (PlPartId id = PL_PART_TILES; id < PL_N_PARTS; id++)
            n_holders[offset] += pl_game_is_byte_held(game, PL_PART_BIT(id), offset);
        g_assert_cmpuint(n_holders[offset], <=, 1);
    }
}

static void test_recovery(PlGame *game)
{
    for (gboolean expands = FALSE; expands <= TRUE; expands++) {
        g_autoptr(PlGame) edited = prepare(game, expands);

        g_assert_true(pl_game_assign(edited, changes, G_N_ELEMENTS(changes), NULL));

        g_autofree char *json = pl_game_to_json(edited);
        g_autoptr(PlGame) recovered = pl_game_from_json(pl_game_get_original(edited), json, NULL);
        assert_same_rom(recovered, edited);
    }
}

static void test_each_side_changes_one(PlGame *game)
{
    for (gboolean expands = FALSE; expands <= TRUE; expands++) {
        g_autoptr(PlGame) start = prepare(game, expands);

        for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
            const PlAssignment *our = &changes[(i + 1) % G_N_ELEMENTS(changes)];
            g_autoptr(PlGame) ours = change(start, our->key, our->value);
            g_autoptr(PlGame) theirs = change(game, changes[i].key, changes[i].value);
            g_autoptr(PlGame) both = change(ours, changes[i].key, changes[i].value);
            g_autoptr(PlGame) merged = merge(ours, game, theirs, PL_MERGE_ASK);

            assert_same_rom(merged, both);
        }
    }
}

static PlGame *hide_change(const PlGame *game)
{
    PlGame *edited = pl_game_copy(game);

    pl_game_write_rom(
        edited,
        pl_layout_locate_entry(pl_game_get_layout(game), PL_SYMBOL_RISE_GRAVITIES, HIDDEN_JUMP),
        (const guint8[]){ HIDDEN_GRAVITY }, 1);
    return edited;
}

/* They have also made a change that shows, if @lives is not what the game had. */
static void check_hidden_change(const PlGame *game, const PlGame *start, const char *lives)
{
    g_autoptr(PlGame) shown = change(game, "lives", lives);
    g_autoptr(PlGame) theirs = hide_change(shown);
    g_autoptr(PlGame) apart = change(start, "bowser.hits", "9");
    g_autoptr(PlGame) with_lives = change(apart, "lives", lives);
    g_autoptr(PlGame) with_theirs = hide_change(with_lives);
    g_autoptr(PlGame) merged = merge(apart, game, theirs, PL_MERGE_ASK);

    assert_same_rom(merged, with_theirs);

    g_autoptr(PlGame) over = change(apart, GRAVITY_KEY, "10");
    g_autoptr(PlGame) with_ours = change(over, "lives", lives);
    g_autoptr(PlGame) kept = merge(over, game, theirs, PL_MERGE_KEEP_OURS);
    g_autoptr(PlGame) taken = merge(over, game, theirs, PL_MERGE_TAKE_THEIRS);

    g_assert_null(merge(over, game, theirs, PL_MERGE_ASK));
    assert_same_rom(kept, with_ours);
    assert_same_rom(taken, with_theirs);
}

static void test_hidden_changes(PlGame *game)
{
    for (gboolean expands = FALSE; expands <= TRUE; expands++) {
        g_autoptr(PlGame) start = prepare(game, expands);

        check_hidden_change(game, start, "3");
        check_hidden_change(game, start, "5");
    }
}

/* Rebuilding a block redraws its bouncing sprite, which we have then made as it was. */
static void test_bounce_is_kept(PlGame *game)
{
    g_autofree char *block =
        pl_metatile_get_key(pl_game_get_catalogue(game)->metatiles->used_block);
    g_autoptr(PlGame) ours = change(game, block, "0x01 0x02 0x03 0x04");
    g_autoptr(PlGame) theirs = change(game, "metatile.0x05", "0x01 0x02 0x03 0x04");
    gsize sprites = pl_layout_locate_tiles(pl_game_get_layout(game), 0);

    g_assert_false(pl_part_tiles.matches(ours, game));
    pl_game_write_rom(ours, sprites, pl_game_get_rom_data(game) + sprites, PL_TILES_SIZE / 2);

    g_autoptr(PlGame) both = change(ours, "metatile.0x05", "0x01 0x02 0x03 0x04");
    g_autoptr(PlGame) merged = merge(ours, game, theirs, PL_MERGE_ASK);
    assert_same_rom(merged, both);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_all("/keyed-parts/no-byte-is-shared", test_no_byte_is_shared);
    test_add_for_all("/keyed-parts/recovery", test_recovery);
    test_add_for_all("/keyed-parts/each-side-changes-one", test_each_side_changes_one);
    test_add_for_all("/keyed-parts/hidden-changes", test_hidden_changes);
    test_add_for_games("/keyed-parts/bounce-is-kept", test_bounce_is_kept);
    return g_test_run();
}
