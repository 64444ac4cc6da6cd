/* New metatiles in the editor, and edits of the look that need the room of an expanded ROM. */
#include "edit/look/pl-assets.h"
#include "edit/look/pl-look-commands.h"
#include "edit/look/pl-making-room.h"
#include "edit/look/pl-new-metatiles.h"
#include "edit/look/pl-setups.h"
#include "game/art/pl-tiles.h"
#include "game/io/pl-edits-file.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/model/pl-areas.h"
#include "support/test-editor.h"
#include "support/test-support.h"
#include "support/test-text.h"
#include "support/test-wide.h"

#define NEW 0xB0
#define KEY "new-metatile.0xb0"
#define BRICK "brick 0x01 0x02 0x03 0x04"

static void assert_refused(PlGame *game, const char *value, const char *cause)
{
    PlRevision revision = pl_game_get_revision(game);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    g_assert_false(
        pl_game_assign_making_room(game, &(PlAssignment){ KEY, value }, 1, notes, &error));
    g_assert_nonnull(strstr(error->message, cause));
    g_assert_cmpuint(pl_game_get_revision(game), ==, revision);
}

static PlMetatileKind identify(const PlGame *game, guint8 metatile)
{
    return pl_catalogue_identify_metatile(pl_game_get_catalogue(game), metatile);
}

static void test_keys(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);

    assert_refused(game, BRICK, "Expand");
    assert_refused(expanded, "soft 1 2 3 4", "ladder");
    assert_refused(expanded, "solid", "four tiles");
    assert_refused(expanded, "solid 1 2 3", "four tiles");
    g_assert_cmpint(identify(expanded, NEW), ==, PL_METATILE_UNKNOWN);

    test_text_set(expanded, KEY, " Brick, $1, 2, 0x3, 4 ");
    test_assert_text(expanded, KEY, BRICK);
    g_assert_true(pl_metatile_info(identify(expanded, NEW))->breakable);
    test_text_set(expanded, KEY, "ladder");

    g_autoptr(PlGame) saved = test_game_reopen(expanded);
    test_assert_text(saved, KEY, "ladder 0x01 0x02 0x03 0x04");
    g_assert_cmpint(identify(saved, NEW), ==, PL_METATILE_LADDER);
}

static void test_every_set(PlGame *game)
{
    g_autoptr(TestEditor) editor = test_editor_new_for_game(test_game_expand(game));
    const guint8 model = pl_game_get_catalogue(game)->metatiles->used_block;
    guint8 metatile = model;
    gboolean shares_tiles;

    g_assert_true(
        pl_command_set_setup(editor->document, PL_SETUP_KEY_TILE_SET, PL_SETUP_NEW, NULL));
    g_assert_true(pl_new_metatile_add(editor->document, 0, &metatile, &shares_tiles, NULL));
    g_assert_false(shares_tiles);

    const PlLayout *layout = pl_game_get_layout(pl_document_get_game(editor->document));
    PlMetatileParts old = pl_layout_read_metatile(layout, model);
    PlMetatileParts parts = pl_layout_read_metatile(layout, metatile);
    for (PlTileView view = PL_USUAL_TILES; view.set <= 1; view.set++) {
        for (guint i = 0; i < PL_METATILE_TILES; i++)
            g_assert_cmpmem(
                pl_tile_view_get_planes(view, layout, PL_FIRST_BACKGROUND_TILE + parts.tiles[i]),
                PL_TILE_BYTES,
                pl_tile_view_get_planes(view, layout, PL_FIRST_BACKGROUND_TILE + old.tiles[i]),
                PL_TILE_BYTES);
    }
}

static void test_in_use(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    PlId area = test_game_place(expanded, "1-2").area;
    PlObject tile = pl_object_make(PL_OBJECT_TILE, 5, 5);

    test_text_set(expanded, KEY, BRICK);

    g_autoptr(PlGame) unused = pl_game_copy(expanded);
    tile.metatile = NEW;
    pl_area_add_object(pl_game_edit_area(expanded, area), &tile);
    assert_refused(expanded, "none", "1-2");
    test_text_set(unused, KEY, "none");
    g_assert_false(pl_metatile_exists(pl_game_get_layout(unused), NEW));
}

static void test_fills_every_group(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GArray) assignments = pl_assignments_new();

    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        if (!pl_metatile_exists(pl_game_get_layout(expanded), metatile))
            pl_assignments_add(assignments, pl_new_metatile_get_key(metatile),
                               g_strdup_printf("solid %u 1 2 %u", metatile, metatile));
    }
    g_assert_true(
        pl_game_assign(expanded, (PlAssignment *)assignments->data, assignments->len, NULL));
    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        PlMetatileParts old = pl_layout_read_metatile(pl_game_get_layout(game), metatile);
        PlMetatileParts parts = pl_layout_read_metatile(pl_game_get_layout(expanded), metatile);

        g_assert_true(pl_metatile_exists(pl_game_get_layout(expanded), metatile));
        g_assert_cmphex(parts.tiles[PL_METATILE_TILES - 1], ==,
                        pl_metatile_exists(pl_game_get_layout(game), metatile)
                            ? old.tiles[PL_METATILE_TILES - 1]
                            : metatile);
    }
}

static void test_commands(PlGame *game)
{
    g_autoptr(PlDocument) document = pl_document_new(test_game_expand(game));
    guint8 model = pl_game_get_catalogue(game)->metatiles->question_block, metatile = model;
    gboolean shares_tiles = TRUE;

    g_assert_true(pl_new_metatile_add(document, 2, &metatile, &shares_tiles, NULL));
    g_assert_false(shares_tiles);
    g_assert_true(pl_new_metatile_set_behaviour(document, metatile, PL_BEHAVIOUR_HAZARD, NULL));
    g_assert_true(pl_look_rebuild_metatile(document, metatile, 1, 7, TRUE, NULL));

    const PlLayout *layout = pl_game_get_layout(pl_document_get_game(document));
    PlMetatileParts parts = pl_layout_read_metatile(layout, metatile);
    g_assert_cmpuint(parts.palette, ==, 2);
    g_assert_cmphex(parts.tiles[0], !=, pl_layout_read_metatile(layout, model).tiles[0]);
    g_assert_cmphex(parts.tiles[1], ==, 7);
    g_assert_cmpint(pl_layout_get_behaviour(layout, metatile), ==, PL_BEHAVIOUR_HAZARD);

    for (guint step = 0; step < 3; step++)
        pl_document_undo(document);
    g_assert_false(pl_game_is_edited(pl_document_get_game(document)));
}

static void test_first_layout_is_lifted(PlGame *game)
{
    g_autoptr(PlGame) roomy = pl_game_expand_room(game, NULL);
    g_autoptr(GString) notes = g_string_new(NULL);

    g_assert_true(
        pl_game_assign_making_room(roomy, &(PlAssignment){ "lives", "7" }, 1, notes, NULL));
    g_assert_false(pl_game_get_layout(roomy)->is_lifted);
    g_assert_true(pl_game_assign_making_room(roomy, &(PlAssignment){ KEY, BRICK }, 1, notes, NULL));
    test_assert_text(roomy, KEY, BRICK);
    test_assert_text(roomy, "lives", "7");
}

static void test_kept(PlGame *game)
{
    const PlAsset *asset = pl_asset_find("metatiles");
    g_autoptr(PlGame) fresh = test_game_expand(game);
    g_autoptr(PlGame) ours = pl_game_copy(fresh), theirs = pl_game_copy(game);

    test_text_set(ours, KEY, BRICK);
    test_text_set(theirs, "metatile.0x51", "5 6 7 8");

    g_autofree char *edits = pl_game_to_json(ours);
    g_autoptr(PlGame) recovered = pl_game_from_json(fresh, edits, NULL);
    test_assert_text(recovered, KEY, BRICK);

    g_autoptr(PlGame) saved = test_game_reopen(theirs);
    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(game), saved, PL_MERGE_ASK, NULL);
    test_assert_text(merged, KEY, BRICK);
    test_assert_text(merged, "metatile.0x51", "0x05 0x06 0x07 0x08");

    g_autoptr(GBytes) file = pl_asset_export(asset, ours, NULL, NULL);
    g_assert_true(pl_asset_import(asset, fresh, file, NULL, NULL));
    test_assert_text(fresh, KEY, BRICK);
}

/* Whichever abilities a hack gets, its look stays. */
static void test_expanding_keeps_the_look(PlGame *game)
{
    static const PlPartId parts[] = { PL_PART_METATILES, PL_PART_TEXT, PL_PART_TITLE };

    if (!pl_game_can_expand(game)) {
        g_test_skip("It cannot be expanded");
        return;
    }
    pl_game_set(game, "metatile.0x51", "5 6 7 8", NULL);
    pl_game_set(game, "text.toad", "HELLO", NULL);
    pl_game_set(game, "title.row-15", "HELLO", NULL);

    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
    g_test_message("Abilities: %#x", pl_game_get_layout(expanded)->abilities);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        g_assert_true(pl_game_get_part(game, parts[i])->matches(game, expanded));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/new-metatiles/keys", test_keys);
    test_add_for_games("/new-metatiles/every-set", test_every_set);
    test_add_for_games("/new-metatiles/in-use", test_in_use);
    test_add_for_games("/new-metatiles/fills-every-group", test_fills_every_group);
    test_add_for_games("/new-metatiles/commands", test_commands);
    test_add_for_games("/new-metatiles/first-layout-is-lifted", test_first_layout_is_lifted);
    test_add_for_games("/new-metatiles/kept", test_kept);
    test_add_for_all("/new-metatiles/expanding-keeps-the-look", test_expanding_keeps_the_look);
    test_add_for_hacks("/new-metatiles/expanding-keeps-the-look", test_expanding_keeps_the_look);
    return g_test_run();
}
