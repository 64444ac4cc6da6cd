/* What the panels show and set, without their widgets. */
#include "edit/commands/pl-commands.h"
#include "edit/commands/pl-properties.h"
#include "edit/commands/pl-selection.h"
#include "edit/things/pl-brushes.h"
#include "edit/things/pl-hit.h"
#include "edit/views/pl-captions.h"
#include "edit/views/pl-comparison.h"
#include "edit/views/pl-listing.h"
#include "edit/views/pl-outline.h"
#include "edit/views/pl-swatches.h"
#include "game/model/pl-worlds.h"
#include "support/test-editor.h"
#include "support/test-game.h"
#include "support/test-images.h"

static PlId select_new(TestEditor *editor, PlId id)
{
    pl_document_set_selection(editor->document, &id, 1);
    return id;
}

static void test_compare_bricks(PlGame *game)
{
    static const struct {
        const char *word;
        PlStrength strength;
    } expected[PL_N_CASES] = {
        [PL_CASE_OVERWORLD] = { "Shiny brick", PL_STRENGTH_BREAKABLE },
        [PL_CASE_UNDERGROUND] = { "Dull brick", PL_STRENGTH_BREAKABLE },
        [PL_CASE_WATER] = { "Coral", PL_STRENGTH_UNBREAKABLE },
        [PL_CASE_CASTLE] = { "Dull brick", PL_STRENGTH_BREAKABLE },
        [PL_CASE_CLOUD] = { "Cloud", PL_STRENGTH_UNBREAKABLE },
        [PL_CASE_UNDERGROUND_CLOUD] = { "Cloud", PL_STRENGTH_UNBREAKABLE },
        [PL_CASE_WORLD_8_WATER] = { "Coral", PL_STRENGTH_UNBREAKABLE },
    };
    PlThing bricks = pl_thing_for_object(PL_OBJECT_BRICK_ROW);
    g_autoptr(PlComparison) comparison =
        pl_comparison_new_thing(game, &bricks, PL_STYLE_TREES, &(PlContext){ PL_AREA_OVERWORLD });

    for (PlCase i = 0; i < PL_N_CASES; i++) {
        const PlComparisonEntry *entry = &comparison->entries[i];
        g_autofree char *heading = pl_comparison_entry_get_heading(entry);

        assert_contains(entry->reason, expected[i].word);
        g_assert_cmpint(entry->strength, ==, expected[i].strength);
        g_assert_true(entry->differs == (i != PL_CASE_OVERWORLD));
        g_assert_true(entry->differs != g_str_equal(heading, entry->title));
    }
}

static void test_compare_others(PlGame *game)
{
    const PlContext usual = { PL_AREA_WATER };
    PlThing stairs = pl_thing_for_object(PL_OBJECT_STAIRS),
            walker = pl_thing_for_kind(PL_SORT_ENEMY, PL_ENEMY_GOOMBA);
    g_autoptr(PlComparison) steps = pl_comparison_new_thing(game, &stairs, PL_STYLE_TREES, &usual);
    g_autoptr(PlComparison) enemy = pl_comparison_new_thing(game, &walker, PL_STYLE_TREES, &usual);
    g_autoptr(PlComparison) floors = pl_comparison_new_floor(game, PL_ALL_FLOORS, &usual);
    g_autoptr(PlComparison) floor = pl_comparison_new_floor(game, 1, &usual);

    for (PlCase i = 0; i < PL_N_CASES; i++) {
        g_assert_false(steps->entries[i].differs);
        g_assert_nonnull(enemy->entries[i].image);
        g_assert_true(floors->entries[i].differs == (i != PL_CASE_WATER));
    }
    assert_contains(floor->entries[PL_CASE_WATER].reason, "Seafloor");
    assert_contains(floor->entries[PL_CASE_WORLD_8_WATER].reason, "Masonry");
}

static void test_status(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    gboolean exceeded;

    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 4, 11, 2);
    pl_document_set_preview(editor->document,
                            &(PlPreview){ .has_type = TRUE, .type = PL_AREA_WATER });

    g_autofree char *cell = pl_caption_metatile(editor->document, 5, 11);
    g_autofree char *within = pl_caption_budget(editor->document, PL_BUDGET_OBJECTS, &exceeded);
    assert_contains(cell, "Coral: rows of bricks become coral under water");
    assert_contains(cell, "From Row of Bricks, over seafloor");
    assert_contains(within, "1/127");
    g_assert_false(exceeded);

    for (int i = 0; i < PL_MAX_OBJECT_RECORDS + 2; i++)
        test_editor_add_object(editor, PL_OBJECT_USED_BLOCK, i, 2, 1);

    g_autofree char *over = pl_caption_budget(editor->document, PL_BUDGET_OBJECTS, &exceeded);
    g_autofree char *enemies =
        pl_caption_budget(editor->document, PL_BUDGET_ENEMIES, &(gboolean){ 0 });
    g_autofree char *space = pl_caption_budget(editor->document, PL_BUDGET_SPACE, &(gboolean){ 0 });
    assert_contains(over, "3");
    g_assert_true(exceeded);
    assert_contains(enemies, "0/255");
    assert_contains(space, "free");
}

static void assert_hex(TestEditor *editor, PlSort sort, guint index, const char *expected)
{
    g_autoptr(GArray) listing = pl_listing_new(editor->document, sort);
    g_autofree char *hex =
        pl_listing_get_hex(editor->document, sort, &g_array_index(listing, PlListingLine, index));

    g_assert_cmpstr(hex, ==, expected);
}

static const PlListingLine *line_at(const GArray *listing, guint index)
{
    return &g_array_index(listing, PlListingLine, index);
}

static void test_listing(void)
{
    static const char *const spellings[] = { "57 42", "5742", "$57, $42", " 0x57 0X42 " };
    static const char *const mistakes[] = { "", "5", "57", "5g 42", "57 42 13" };
    g_autoptr(TestEditor) editor = test_editor_new();
    PlId id = test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 4, 7, 2);
    g_autoptr(GArray) listing = pl_listing_new(editor->document, PL_SORT_OBJECT);

    g_assert_cmpuint(listing->len, ==, 3);
    assert_hex(editor, PL_SORT_OBJECT, 1, "47 21");
    g_assert_cmpuint(line_at(listing, 1)->item, ==, id);
    g_autofree char *meaning = pl_listing_explain(editor->document, line_at(listing, 1));
    assert_contains(meaning, "Row of Bricks");

    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_assert_true(pl_listing_replace(editor->document, PL_SORT_OBJECT, 1, spellings[i], NULL));

        PlThing typed = pl_selection_get_single(editor->document);
        test_assert_object(&typed.object, PL_OBJECT_COIN_ROW, 5, 7, 3);
        pl_document_undo(editor->document);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_false(
            pl_listing_replace(editor->document, PL_SORT_OBJECT, 1, mistakes[i], &error));
        g_assert_error(error, PL_LISTING_ERROR, PL_LISTING_ERROR_SYNTAX);
    }
    g_assert_cmpuint(test_editor_count_steps(editor), ==, 1);

    g_assert_true(pl_listing_replace(editor->document, PL_SORT_ENEMY, 0, "1B 86 3E 41 02", NULL));
    assert_hex(editor, PL_SORT_ENEMY, 0, "1B 86");
    assert_hex(editor, PL_SORT_ENEMY, 1, "3E 41 02");
    g_assert_cmpuint(pl_area_enemy(pl_document_get_area(editor->document), 1)->link.target, ==,
                     test_game_place(pl_document_get_game(editor->document), "0x41").area);
}

static void assert_sets(TestEditor *editor, PlProperty property, int wanted, int got)
{
    PlPropertyValue value;

    pl_property_set(editor->document, property, wanted);
    g_assert_true(pl_property_get(editor->document, property, &value));
    g_assert_cmpint(value.value, ==, got);
}

static void test_properties(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlPropertyValue value;
    PlId bricks = select_new(editor, test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 4, 7, 2));

    assert_sets(editor, PL_PROPERTY_COLUMN, 30, 30);
    assert_sets(editor, PL_PROPERTY_ROW, 40, 11);
    assert_sets(editor, PL_PROPERTY_LENGTH, 99, 16);
    test_assert_object(test_editor_object(editor, bricks), PL_OBJECT_BRICK_ROW, 30, 11, 16);
    g_assert_false(pl_property_get(editor->document, PL_PROPERTY_HARD_ONLY, &value));

    g_autofree char *reason = pl_property_get_reason(editor->document);
    assert_contains(reason, "Shiny brick");

    select_new(editor, test_editor_add_enemy(editor, PL_ENEMY_GOOMBA, 20, 11));
    assert_sets(editor, PL_PROPERTY_HARD_ONLY, TRUE, TRUE);
    select_new(editor, test_editor_add_enemy(editor, PL_ENEMY_LINK, 22, 0));
    assert_sets(editor, PL_PROPERTY_LINK_POINTER, 0x41, 0x41);
    assert_sets(editor, PL_PROPERTY_LINK_WORLD, 3, 3);
    assert_sets(editor, PL_PROPERTY_LINK_PAGE, 5, 5);

    PlId change =
        select_new(editor, test_editor_add_object(editor, PL_OBJECT_FLOOR_CHANGE, 9, 0, 1));
    assert_sets(editor, PL_PROPERTY_FLOOR, 2, 2);
    assert_sets(editor, PL_PROPERTY_BACKGROUND, 1, 1);

    PlSpan span = pl_lane_get_span(pl_document_get_scene(editor->document), PL_ROW_FLOOR_LANE, 12);
    g_autofree char *label = pl_span_get_label(&span, pl_document_get_scene(editor->document));
    g_assert_cmpuint(span.change, ==, change);
    assert_contains(label, "Clouds");

    pl_property_set_header(editor->document, PL_FIELD_STYLE, PL_STYLE_CLOUD);
    g_assert_cmpint(test_document_metatile(editor->document, 30, 11), ==, PL_METATILE_CLOUD);
}

static void test_brushes(PlGame *game)
{
    g_autoptr(GArray) all = pl_brushes_list_all(game, PL_SORT_OBJECT);
    g_autoptr(GArray) found = pl_brushes_search(game, PL_SORT_OBJECT, PL_STYLE_TREES, "  bRICK ro");
    g_autoptr(GArray) none = pl_brushes_search(game, PL_SORT_ENEMY, PL_STYLE_TREES, "<zebra>");
    guint n_kinds = 1; /* the tile, which no catalogue has */

    for (PlObjectKind kind = 0; kind < PL_OBJECT_RAW; kind++)
        n_kinds += pl_catalogue_has_object(pl_game_get_catalogue(game), kind);
    g_assert_cmpuint(all->len, ==, n_kinds);
    g_assert_cmpuint(found->len, ==, 1);
    g_assert_cmpint(g_array_index(found, PlThing, 0).object.kind, ==, PL_OBJECT_BRICK_ROW);
    g_assert_cmpuint(none->len, ==, 0);
    for (PlSort sort = PL_SORT_OBJECT; sort <= PL_SORT_ENEMY; sort++) {
        for (guint group = 0; group < pl_brushes_count_groups(sort); group++) {
            g_autoptr(GArray) things = pl_brushes_list_group(game, sort, group);

            g_assert_cmpuint(things->len, >, 0);
            g_assert_cmpstr(pl_brushes_get_group_label(sort, group), !=, "");
        }
    }
}

static PlImage *draw_bricks(TestEditor *editor)
{
    PlThing bricks = pl_thing_for_object(PL_OBJECT_BRICK_ROW);
    g_autoptr(PlArt) art = pl_swatch_art_new(editor->document);

    return pl_swatch_for_thing(pl_document_get_game(editor->document), art, PL_STYLE_TREES,
                               &bricks);
}

static void test_swatches_follow_preview(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    g_autoptr(PlImage) dry = draw_bricks(editor);
    g_autoptr(PlImage) day =
        pl_swatch_for_setting(editor->document, PL_FIELD_FOREGROUND, PL_FOREGROUND_NONE);
    g_autoptr(PlImage) night =
        pl_swatch_for_setting(editor->document, PL_FIELD_FOREGROUND, PL_COLOURS_NIGHT);
    PlSwatchKey key = { 0 };

    g_assert_false(pl_image_equal(day, night));
    g_assert_true(pl_swatch_key_update(&key, editor->document));
    g_assert_false(pl_swatch_key_update(&key, editor->document));
    pl_document_set_preview(editor->document,
                            &(PlPreview){ .has_type = TRUE, .type = PL_AREA_WATER });

    g_autoptr(PlImage) wet = draw_bricks(editor);
    g_assert_true(pl_swatch_key_update(&key, editor->document));
    g_assert_false(pl_image_equal(dry, wet));
}

static void test_swatches_follow_revisions(void)
{
    g_autoptr(TestEditor) editor = test_editor_new();
    PlDocument *document = editor->document;
    PlSwatchKey things = { 0 }, setting = { 0 };

    pl_swatch_key_update(&things, document);
    pl_swatch_key_update_for_setting(&setting, document, PL_FIELD_FOREGROUND, 0);
    test_editor_add_object(editor, PL_OBJECT_BRICK_ROW, 4, 7, 2);
    g_assert_false(pl_swatch_key_update(&things, document));
    g_assert_false(pl_swatch_key_update_for_setting(&setting, document, PL_FIELD_FOREGROUND, 0));

    /* Only the picture of a foreground has the background in it. */
    pl_property_set_header(document, PL_FIELD_BACKGROUND,
                           !pl_document_get_area(document)->header.background);
    g_assert_false(pl_swatch_key_update(&things, document));
    g_assert_true(pl_swatch_key_update_for_setting(&setting, document, PL_FIELD_FOREGROUND, 0));

    pl_document_replace_game(document, test_demo_game(), "Other ROM");
    g_assert_true(pl_swatch_key_update(&things, document));
    pl_document_undo(document);
    g_assert_true(pl_swatch_key_update(&things, document));
}

static gboolean has_same_map(const PlGame *a, const PlGame *b, guint world)
{
    g_autoptr(PlWorldMap) one = pl_world_map_new(a, world), other = pl_world_map_new(b, world);

    return pl_world_map_equal(one, other);
}

static void test_maps_follow_revisions(void)
{
    g_autoptr(PlGame) game = test_demo_game(), edited = pl_game_copy(game);
    g_autoptr(PlGame) other_rom = test_demo_game();

    pl_game_set_halfway(edited, 0, 0, 1);
    g_assert_true(has_same_map(game, edited, 0));
    pl_game_edit_area(edited, test_game_place(game, "2-1").area);
    g_assert_true(has_same_map(game, edited, 0));
    g_assert_false(has_same_map(game, edited, 1));
    g_assert_false(has_same_map(game, other_rom, 0));
}

static void test_outline(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GArray) outline = pl_outline_new(game);
    PlPlace castle = test_game_place(game, "1-4");
    const PlOutlineEntry *entry =
        &g_array_index(outline, PlOutlineEntry, pl_outline_find(outline, &castle));
    g_autofree char *room = pl_outline_name_pointer(game, 0x41);

    g_assert_cmpstr(entry->heading, ==, "World 1");
    g_assert_cmpstr(entry->title, ==, "1-4");
    g_assert_cmpstr(entry->detail, ==, "Castle");
    g_assert_cmpstr(entry->sharers, ==, "2-3");
    g_assert_false(pl_outline_entry_equal(entry, entry - 1));
    g_assert_cmpstr(room, ==, "Room $41");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_games("/panels/compare/bricks", test_compare_bricks);
    test_add_for_games("/panels/compare/others", test_compare_others);
    g_test_add_func("/panels/status", test_status);
    g_test_add_func("/panels/listing", test_listing);
    g_test_add_func("/panels/properties", test_properties);
    test_add_for_games("/panels/brushes", test_brushes);
    g_test_add_func("/panels/swatches-follow-preview", test_swatches_follow_preview);
    g_test_add_func("/panels/swatches-follow-revisions", test_swatches_follow_revisions);
    g_test_add_func("/panels/maps-follow-revisions", test_maps_follow_revisions);
    g_test_add_func("/panels/outline", test_outline);
    return g_test_run();
}
