/* Takes an edit of each ability that Expand adds through all that must keep it. A new ability needs
 * only an edit here. */
#include "edit/files/pl-recovery-file.h"
#include "edit/folder/pl-packing.h"
#include "edit/folder/pl-unpacking.h"
#include "edit/look/pl-making-room.h"
#include "edit/look/pl-setups.h"
#include "edit/music/pl-tune-files.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-merge.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-stages.h"
#include "game/parts/pl-differences.h"
#include "game/parts/pl-keys.h"
#include "game/screens/pl-title-screen.h"
#include "level/model/pl-needs.h"
#include "support/test-filed.h"
#include "support/test-wide.h"

#define LEVEL "1-1"
#define MAZE_LEVEL "2-1"
#define CLOUD_BLOCK 0x88
#define CHECK_PAGE 6
#define ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* The edits */

static void add_tile(PlGame *game)
{
    PlObject tile = pl_object_make(PL_OBJECT_TILE, 40, 1);

    tile.metatile = CLOUD_BLOCK;
    pl_area_add_object(test_edit_level(game, LEVEL), &tile);
}

static PlObject *find_exit(const PlArea *area)
{
    guint i = 0;

    while (pl_area_object(area, i)->kind != PL_OBJECT_ENTERABLE_PIPE)
        i++;
    return pl_area_object(area, i);
}

static void choose_plant(PlGame *game)
{
    find_exit(test_edit_level(game, LEVEL))->plant = PL_PLANT_ALWAYS;
}

static void add_own_link(PlGame *game)
{
    PlArea *area = test_edit_level(game, LEVEL);
    const PlObject *pipe = find_exit(area);
    PlEnemy link = { .kind = PL_ENEMY_LINK, .column = pipe->column, .row = pipe->row };

    link.link.is_own = TRUE;
    pl_game_aim_link(game, &link.link, pl_game_get_pointer(game, test_level(game, MAZE_LEVEL)->id));
    pl_area_add_enemy(area, &link);
}

static void add_check(PlGame *game)
{
    PlPlace place = test_game_place(game, MAZE_LEVEL);

    pl_maze_set_check(game, place.area, PL_NO_ID, place.world, CHECK_PAGE, 4 * PL_LOOP_ROW_HEIGHT);
}

static void set_up(PlGame *game, const char *key, const char *value)
{
    PlPlace place = test_game_place(game, LEVEL);

    g_assert_true(pl_setup_assign(game, &place, &(PlAssignment){ key, value }, NULL));
}

static void choose_time(PlGame *game)
{
    set_up(game, PL_SETUP_KEY_TIME, "75");
}

static void choose_colours(PlGame *game)
{
    set_up(game, "colour.sky.area", "0x24");
}

static void add_tile_set(PlGame *game)
{
    set_up(game, PL_SETUP_KEY_TILE_SET, PL_SETUP_NEW);
}

static void choose_tune(PlGame *game)
{
    set_up(game, PL_SETUP_KEY_TUNE, "castle");
}

static void add_tune(PlGame *game)
{
    static const char scale[] = "melody C5:12 D5 E5 F5 G5:24";
    g_autoptr(GBytes) text = g_bytes_new_static(scale, strlen(scale));
    g_autoptr(GString) notes = g_string_new(NULL);

    g_assert_true(pl_tune_file_import(game, PL_TUNE_FIRST_EXTRA + 1, text, NULL, notes, NULL));
}

static void set(PlGame *game, const char *key, const char *value)
{
    g_autoptr(GError) error = NULL;

    pl_game_assign_making_room(game, &(PlAssignment){ key, value }, 1, NULL, &error);
    g_assert_no_error(error);
}

static void add_metatile(PlGame *game)
{
    set(game, "new-metatile.0x30", "solid 1 2 3 4");
}

static void lengthen_text(PlGame *game)
{
    set(game, "text.toad", ALPHABET "|" ALPHABET);
    set(game, "text.warp-zone", ALPHABET);
}

/* No two rows are alike, so that they cannot be packed as columns. */
static void enlarge_title(PlGame *game)
{
    for (guint row = 4; row < 16; row++) {
        g_autofree char *key = g_strdup_printf("title.row-%02u", row);
        g_autofree char *value = g_strndup(&(ALPHABET ALPHABET)[row], PL_NAMETABLE_COLUMNS);

        set(game, key, value);
    }
}

/* In the order of PlAbility. */
static void (*const edits[])(PlGame *game) = {
    add_tile,     choose_plant, add_own_link, add_check,    choose_time,   choose_colours,
    add_tile_set, choose_tune,  add_tune,     add_metatile, lengthen_text, enlarge_title,
};
G_STATIC_ASSERT(G_N_ELEMENTS(edits) == PL_N_ABILITIES);

/* Returns: (transfer full): @game with the edits of @abilities */
static PlGame *edit(const PlGame *game, PlAbilities abilities)
{
    PlGame *edited = pl_game_copy(game);

    for (guint bit = 0; bit < PL_N_ABILITIES; bit++) {
        if (abilities & 1U << bit)
            edits[bit](edited);
    }
    return edited;
}

#define ALL ((1U << PL_N_ABILITIES) - 1)
#define EVERY_OTHER (ALL / 3)

/* Returns: (transfer full): a file's worth of @game, expanded, with the edits of @abilities */
static PlGame *make_hack(const PlGame *game, PlAbilities abilities)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlGame) edited = edit(expanded, abilities);

    return test_game_reopen(edited);
}

static void assert_same(const PlGame *game, const PlGame *expected)
{
    g_assert_nonnull(game);
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        if (!pl_game_get_part(game, id)->matches(game, expected))
            g_error("They differ in: %s", pl_game_get_part(game, id)->label);
    }
}

/* What must keep them */

static void test_each_is_saved_and_listed(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(GArray) none = pl_game_list_differences(expanded, game);

    g_assert_cmpuint(none->len, ==, 0);
    for (guint bit = 0; bit < PL_N_ABILITIES; bit++) {
        g_test_message("%s", pl_ability_name(bit)->id);

        g_autoptr(PlGame) edited = edit(expanded, 1U << bit);
        g_autoptr(PlGame) saved = test_game_reopen(edited);
        g_autoptr(GArray) changes = pl_game_list_differences(saved, game);

        assert_same(saved, edited);
        g_assert_cmpuint(changes->len, ==, 1U << bit == PL_ABILITY_TILE_SETS ? 2 : 1);
    }
}

static void check_recovery(const PlGame *game, const PlGame *edited)
{
    g_autoptr(PlDocumentFile) file = test_document_file_new(game);
    g_autoptr(GDateTime) time = NULL;

    pl_document_replace_game(pl_document_file_get_document(file), pl_game_copy(edited), "Edit");

    g_autoptr(GBytes) contents = pl_recovery_file_write(file);
    g_autoptr(PlDocumentFile) recovered = pl_recovery_file_read(contents, &time);
    g_assert_nonnull(recovered);

    g_autoptr(PlGame) saved = test_game_reopen(test_document_file_game(recovered));
    assert_same(saved, edited);
}

static void test_recovery(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlGame) edited = edit(expanded, ALL);

    check_recovery(game, edited);
}

/* The ROM is lifted halfway, by the first edit of its own bytes that needs that. */
static void test_from_version_1(PlGame *game)
{
    g_autoptr(PlGame) roomy = pl_game_expand_room(game, NULL);
    g_autoptr(PlGame) hack = make_hack(game, ALL);
    g_autoptr(PlGame) edited = edit(roomy, ALL);
    g_autoptr(PlGame) saved = test_game_reopen(edited);

    assert_same(saved, hack);
    check_recovery(roomy, edited);
}

static void check_merge(const PlGame *ours, const PlGame *base, const PlGame *theirs,
                        const PlGame *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlGame) on_disk = test_game_reopen(theirs);
    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(base), on_disk, PL_MERGE_ASK, &error);

    g_assert_no_error(error);

    g_autoptr(PlGame) saved = test_game_reopen(merged);
    assert_same(saved, expected);
}

static void test_merge_abilities(PlGame *game)
{
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlGame) some = edit(expanded, EVERY_OTHER);
    g_autoptr(PlGame) others = edit(expanded, ALL & ~EVERY_OTHER);
    g_autoptr(PlGame) hack = make_hack(game, ALL);

    check_merge(some, game, others, hack);
    check_merge(others, expanded, some, hack);
}

/* Edits that any ROM can hold, in the parts that the abilities change too. */
static PlGame *edit_plainly(const PlGame *game)
{
    PlGame *edited = pl_game_copy(game);

    test_edit_level(edited, LEVEL)->header.timer = 3;
    set(edited, "text.game-over", "{11,11}OVER");
    set(edited, "metatile.0x05", "1 2 3 4");
    set(edited, "lives", "7");
    return edited;
}

static void check_merge_with_plain(const PlGame *game, const PlGame *base)
{
    g_autoptr(PlGame) plain = edit_plainly(base);
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlGame) able = edit(expanded, ALL);
    g_autoptr(PlGame) both = edit_plainly(able);

    check_merge(plain, game, able, both);
    check_merge(able, game, plain, both);
}

static void test_merge_two_layouts(PlGame *game)
{
    check_merge_with_plain(game, game);
}

static void test_merge_three_layouts(PlGame *game)
{
    g_autoptr(PlGame) roomy = pl_game_expand_room(game, NULL);

    check_merge_with_plain(game, roomy);
}

static void test_earlier_edits_stay(PlGame *game)
{
    g_autoptr(PlGame) plain = edit_plainly(game);
    g_autoptr(PlGame) expanded = make_hack(plain, 0);

    assert_same(expanded, plain);
}

static void check_folder(const PlGame *hack, const PlGame *base)
{
    g_autofree char *name = g_uuid_string_random();
    g_autoptr(GFile) folder = test_file(name);
    g_autoptr(PlUnpacking) unpacking = pl_unpacking_new(hack, folder, NULL);

    g_assert_true(pl_unpacking_write(unpacking, NULL));

    g_autoptr(PlPacking) packing = pl_packing_new(base, folder, NULL);
    g_autoptr(PlGame) packed = test_game_reopen(packing->game);
    g_assert_false(packing->has_other_program);
    if (!packing->was_expanded)
        g_assert_cmpstr(packing->notes->str, ==, "");
    assert_same(packed, hack);
}

static void test_folders(PlGame *game)
{
    g_autoptr(PlGame) expanded = make_hack(game, 0);
    g_autoptr(PlGame) hack = make_hack(game, ALL);

    check_folder(hack, game);
    check_folder(hack, hack);
    check_folder(expanded, hack);
}

static void test_folders_of_version_1(PlGame *game)
{
    g_autoptr(PlGame) roomy = pl_game_expand_room(game, NULL);
    g_autoptr(PlGame) hack = make_hack(game, ALL);

    check_folder(hack, roomy);
}

static PlId find_own_target(const PlGame *game)
{
    const PlArea *area = test_level(game, LEVEL);

    for (guint i = 0; i < area->enemies->len; i++) {
        if (pl_enemy_get_needs(pl_area_enemy(area, i)) != 0)
            return pl_area_enemy(area, i)->link.target;
    }
    return PL_NO_ID;
}

/* Returns: (transfer full): @game as saved, in which the check and the link are with their areas */
static PlGame *check_pointers(const PlGame *game)
{
    PlGame *saved = test_game_reopen(game);
    PlPlace maze = test_game_place(saved, MAZE_LEVEL);
    const PlArea *area = pl_game_get_area(saved, maze.area);

    assert_same(saved, game);
    g_assert_cmpuint(find_own_target(saved), ==, maze.area);
    g_assert_nonnull(pl_maze_find_check(saved, area, maze.world, CHECK_PAGE));
    g_assert_true(pl_maze_is_own(saved, area));
    return saved;
}

static void test_pointers_are_followed(PlGame *game)
{
    g_autoptr(PlGame) hack = make_hack(game, ALL);
    PlId copy = pl_game_add_area(hack, test_level(hack, MAZE_LEVEL), NULL);

    g_assert_true(pl_game_set_area_type(hack, copy, PL_AREA_WATER, NULL));
    g_assert_true(
        pl_game_set_area_type(hack, test_level(hack, MAZE_LEVEL)->id, PL_AREA_WATER, NULL));

    guint8 pointer = pl_game_get_pointer(hack, copy);
    g_autoptr(PlGame) saved = check_pointers(hack);
    g_assert_true(pl_game_delete_area(saved, pl_game_find_pointer(saved, pointer), NULL));
    pl_game_free(check_pointers(saved));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_all("/abilities/each-is-saved-and-listed", test_each_is_saved_and_listed);
    test_add_for_all("/abilities/recovery", test_recovery);
    test_add_for_games("/abilities/from-version-1", test_from_version_1);
    test_add_for_all("/abilities/merge", test_merge_abilities);
    test_add_for_all("/abilities/merge-two-layouts", test_merge_two_layouts);
    test_add_for_games("/abilities/merge-three-layouts", test_merge_three_layouts);
    test_add_for_all("/abilities/earlier-edits-stay", test_earlier_edits_stay);
    test_add_for_all("/abilities/folders", test_folders);
    test_add_for_games("/abilities/folders-of-version-1", test_folders_of_version_1);
    test_add_for_all("/abilities/pointers-are-followed", test_pointers_are_followed);
    return g_test_run();
}
