/* A game as a folder, and back. */
#include <glib/gstdio.h>

#include "edit/folder/pl-fingerprint.h"
#include "edit/folder/pl-packing.h"
#include "edit/folder/pl-unpacking.h"
#include "game/art/pl-tiles.h"
#include "game/build/pl-tidy.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/layout/pl-music-symbols.h"
#include "game/model/pl-mazes.h"
#include "game/model/pl-stages.h"
#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "game/starts/pl-new-hack.h"
#include "game/starts/pl-new-room.h"
#include "game/storage/pl-space.h"
#include "rom/pl-zip.h"
#include "support/test-disk-game.h"
#include "support/test-filed.h"
#include "support/test-hack.h"
#include "support/test-other-editors.h"
#include "support/test-support.h"
#include "support/test-text.h"

#define FOLDER "hack"
#define NOTES "notes of mine"
#define TUNE "melody C5:18 E5 G5:36\nbass C4:36\ndrums low:18 short repeat\n"

/* Files, named from the hack's folder */

static GFile *get_file(const char *name)
{
    return g_file_new_build_filename(test_folder(), FOLDER, name, NULL);
}

static gboolean has(const char *name)
{
    g_autoptr(GFile) file = get_file(name);

    return g_file_query_exists(file, NULL);
}

static char *get(const char *name)
{
    g_autoptr(GFile) file = get_file(name);
    char *text = NULL;

    g_assert_true(g_file_load_contents(file, NULL, &text, NULL, NULL, NULL));
    return text;
}

static void put(const char *name, const char *text)
{
    g_autoptr(GFile) file = get_file(name);
    g_autoptr(GFile) parent = g_file_get_parent(file);

    g_file_make_directory_with_parents(parent, NULL, NULL);
    g_assert_true(g_file_set_contents(g_file_peek_path(file), text, -1, NULL));
}

static void drop(const char *name)
{
    g_autoptr(GFile) file = get_file(name);

    g_assert_true(g_file_delete(file, NULL, NULL));
}

/* Replaces the first @limit, or with 0 all. */
static void replace(const char *name, const char *old, const char *new, guint limit)
{
    g_autofree char *before = get(name);
    g_autoptr(GString) text = g_string_new(before);

    g_assert_cmpuint(g_string_replace(text, old, new, limit), >, 0);
    put(name, text->str);
}

static void assert_holds(const char *name, const char *words)
{
    g_autofree char *text = get(name);

    assert_contains(text, words);
}

/* Both ways */

static PlUnpacking *unpack_as(const PlGame *game, const char *name)
{
    g_autoptr(GFile) folder = test_file(name);
    g_autoptr(GError) error = NULL;
    PlUnpacking *unpacking = pl_unpacking_new(game, folder, &error);

    g_assert_no_error(error);
    pl_unpacking_write(unpacking, &error);
    g_assert_no_error(error);
    return unpacking;
}

static void unpack(const PlGame *game)
{
    pl_unpacking_free(unpack_as(game, FOLDER));
}

/* @names are those of the files that change in any way, with spaces between. */
static void assert_update(const PlGame *game, const char *names)
{
    g_autoptr(PlUnpacking) unpacking = unpack_as(game, FOLDER);
    g_autoptr(GString) changed = g_string_new(NULL);

    for (guint i = 0; i < unpacking->files->len; i++) {
        const PlUnpackedFile *file = &g_array_index(unpacking->files, PlUnpackedFile, i);

        if (file->fate != PL_FILE_KEPT)
            g_string_append_printf(changed, "%s ", file->name);
    }
    g_assert_cmpstr(g_strchomp(changed->str), ==, names);
}

static PlPacking *pack_from(const PlGame *base, const char *name)
{
    g_autoptr(GFile) folder = test_file(name);
    g_autoptr(GError) error = NULL;
    PlPacking *packing = pl_packing_new(base, folder, &error);

    g_assert_no_error(error);
    return packing;
}

static PlPacking *pack(const PlGame *base)
{
    return pack_from(base, FOLDER);
}

static void assert_refused(const PlGame *base, const char *file, const char *cause)
{
    g_autoptr(GFile) folder = test_file(FOLDER);
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_packing_new(base, folder, &error));
    assert_contains(error->message, file);
    assert_contains(error->message, cause);
}

static void assert_not_unpacked(const PlGame *game, const char *cause)
{
    g_autoptr(GFile) folder = test_file(FOLDER);
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_unpacking_new(game, folder, &error));
    assert_contains(error->message, cause);
}

static void assert_changes_no_byte(const PlGame *game, const char *name)
{
    g_autoptr(PlPacking) packing = pack_from(game, name);
    g_autoptr(PlRom) rom = pl_game_build_rom(packing->game, NULL);

    g_assert_true(pl_game_equal(packing->game, game));
    g_assert_true(g_bytes_equal(pl_rom_get_bytes(rom), pl_rom_get_bytes(pl_game_get_rom(game))));
    g_assert_cmpstr(packing->notes->str, ==, "");
}

static void assert_goes_round(const PlGame *game, const char *name)
{
    pl_unpacking_free(unpack_as(game, name));
    assert_changes_no_byte(game, name);
}

static void assert_same_game(const PlGame *game, const PlGame *other)
{
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        g_test_message("%s", pl_game_get_part(game, id)->label);
        g_assert_true(pl_game_get_part(game, id)->matches(game, other));
    }
}

/* @edited is saved, and its folder @name must make the same of @clean, and nothing new of itself.
 */
static void assert_carried(const PlGame *edited, const PlGame *clean, const char *name)
{
    g_autoptr(PlGame) hack = test_game_reopen(edited);

    g_test_message("%s", name);
    assert_goes_round(hack, name);

    g_autoptr(PlPacking) packing = pack_from(clean, name);
    g_autoptr(PlGame) built = test_game_reopen(packing->game);
    g_assert_false(packing->has_other_program);
    g_assert_cmpint(packing->was_expanded, ==, pl_game_is_expanded(hack));
    assert_same_game(built, hack);
}

/* Edits */

static void remove_first_object(PlGame *game, const char *level)
{
    g_array_remove_index(test_edit_level(game, level)->objects, 0);
}

static PlId add_room(PlGame *game, const char *level, PlRoomKind kind)
{
    PlPlace place = test_game_place(game, level);
    const PlObject *pipe = pl_area_find_kind(test_level(game, level), PL_OBJECT_PIPE, 0, G_MAXINT);
    PlDoor door = pl_game_open_door(game, place.area, pipe->id, 1U << place.world);
    g_autoptr(GError) error = NULL;
    PlId id = pl_game_add_room(game, kind, &door, NULL, &error);

    g_assert_no_error(error);
    return id;
}

static void delete_area(PlGame *game, guint8 pointer)
{
    g_assert_true(pl_game_delete_area(game, pl_game_find_pointer(game, pointer), NULL));
}

static PlId find_first_room(const PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    guint index = 0;

    while (g_array_index(places, PlPlace, index).role != PL_PLACE_ROOM)
        index++;
    return g_array_index(places, PlPlace, index).area;
}

static void edit_levels(PlGame *game)
{
    remove_first_object(game, "1-1");
    pl_game_set_halfway(game, 0, 0, 2);
    pl_game_edit_worlds(game)->warps[0] = 2;
    g_assert_true(
        pl_game_move_stage(game, (PlStagePosition){ 0, 0 }, (PlStagePosition){ 0, 2 }, NULL));
}

static void remove_a_check(PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        if (area->loops->len > 0) {
            pl_maze_remove_check(game, area->id, pl_area_loop(area, 0)->id);
            return;
        }
    }
    g_assert_not_reached();
}

/* Onto itself */

static void test_changes_no_byte(PlGame *game)
{
    assert_goes_round(game, FOLDER);
    assert_update(game, "");
}

static void test_hacks(void)
{
    const char *path = test_outside_path("SMB_HACKS");
    g_autoptr(GDir) folder = path != NULL ? g_dir_open(path, 0, NULL) : NULL;

    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_autoptr(GBytes) image = test_read_file(file);
        g_autoptr(PlGame) game = test_game_from_bytes(image);

        g_test_message("%s", name);
        assert_goes_round(game, name);
    }
}

static void test_odd_streams(void)
{
    g_autoptr(PlGame) tight = test_tight_game();
    g_autoptr(PlGame) shared = test_game_with_shared_stream();
    g_autoptr(PlGame) leftover = test_game_with_leftover();
    g_auto(TestHack) hack = test_hack_begin(tight);
    PlLocation first = test_hack_locate(&hack, "1-1", PL_STREAM_OBJECTS);

    /* One runs on, one starts inside another, one is in RAM, and the ROM's end cuts one short. */
    hack.image[first.offset + first.size - 1] = 0;
    test_hack_aim(&hack, test_hack_locate(&hack, "1-2", PL_STREAM_ENEMIES), PL_STREAM_ENEMIES,
                  first.address + 3);
    test_hack_aim(&hack, test_hack_locate(&hack, "1-3", PL_STREAM_OBJECTS), PL_STREAM_OBJECTS,
                  0x0300);
    test_hack_aim(&hack, test_hack_locate(&hack, "2-1", PL_STREAM_OBJECTS), PL_STREAM_OBJECTS,
                  0xFFF5);

    g_autoptr(PlGame) damaged = test_hack_open(&hack);
    assert_goes_round(shared, "shared");
    assert_goes_round(leftover, "leftover");
    assert_goes_round(damaged, FOLDER);
    assert_update(damaged, "");

    g_autoptr(PlPacking) packing = pack(tight);
    g_autoptr(PlGame) built = test_game_reopen(packing->game);
    for (guint i = 0; i < pl_game_get_n_areas(built); i++) {
        const PlArea *area = pl_game_get_area_at(damaged, i);

        g_assert_cmpuint(pl_game_get_area_at(built, i)->objects->len, ==, area->objects->len);
        g_assert_cmpuint(pl_game_get_area_at(built, i)->enemies->len, ==, area->enemies->len);
    }
}

/* Onto the clean game */

static void test_carries_edits(PlGame *clean)
{
    g_autoptr(PlGame) game = pl_game_copy(clean);

    edit_levels(game);
    remove_a_check(game);
    assert_carried(game, clean, "edited");
    pl_game_remove_area(game, find_first_room(game));
    assert_carried(game, clean, "without-a-room");

    /* What expanding leaves behind is then not what it leaves of the clean game. */
    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autoptr(PlGame) expanded = pl_game_expand(saved, NULL);
    if (expanded == NULL)
        return;
    add_room(expanded, "1-1", PL_ROOM_WATER);
    assert_carried(expanded, clean, "expanded");
}

static void test_carries_new_hack(PlGame *clean)
{
    g_autoptr(PlGame) hack = pl_new_hack(clean, pl_new_hack_get_range(clean).fewest, NULL);

    assert_carried(hack, clean, FOLDER);
}

static void test_carries_tidied(void)
{
    g_autoptr(PlGame) clean = test_tight_game();
    g_autoptr(PlGame) game = pl_game_copy(clean);
    g_autoptr(GArray) tidyings = pl_game_tidy(game, NULL);

    g_assert_cmpuint(tidyings->len, >, 0);
    assert_carried(game, clean, FOLDER);
}

/* Some rules rewrite code, which must not pass for another program. */
static void change_rules(PlGame *game)
{
    static const char *const values[] = { "2", "yes", "no", "200", "2-1" };
    g_autoptr(GArray) rules = pl_game_list_part_settings(game, PL_PART_RULES);

    for (guint i = 0; i < rules->len; i++) {
        const PlSetting *rule = &g_array_index(rules, PlSetting, i);

        for (gsize j = 0; rule->value != NULL && j < G_N_ELEMENTS(values); j++) {
            if (!g_str_equal(rule->value, values[j]) &&
                pl_game_set(game, rule->key, values[j], NULL))
                break;
        }
    }
}

static void draw_on_sheets(PlGame *game)
{
    g_autofree PlSheetTiles *sheet = g_new(PlSheetTiles, 1);

    for (guint number = 0; number < pl_game_count_sheets(game); number++) {
        pl_game_read_sheet(game, number, sheet);
        sheet->planes[1][0] ^= 1;
        g_assert_true(pl_game_write_sheet(game, number, sheet, NULL, NULL));
    }
}

static void test_carries_the_look(PlGame *clean)
{
    g_autoptr(PlGame) game = pl_game_copy(clean);

    unpack(game);
    g_assert_true(pl_game_set(game, "colour.sky.overworld", "0x24", NULL));
    assert_update(game, "colours.json");
    change_rules(game);
    assert_update(game, "rules.json");
    g_assert_true(pl_game_set(game, "text.player-1", "PLUMB", NULL));
    unpack(game);
    draw_on_sheets(game);
    assert_update(game, pl_game_count_sheets(game) > 1 ? "chr.png chr-2.png" : "chr.png");
    assert_carried(game, clean, FOLDER);
}

static void test_expands_for_room(void)
{
    g_autoptr(PlGame) tight = test_tight_game();
    g_autoptr(PlGame) stuck = test_game_that_cannot_grow();
    g_autoptr(PlGame) game = pl_game_copy(tight);
    g_autoptr(GError) error = NULL;

    for (int column = 0; column < 30; column++) {
        PlObject coins = pl_object_make(PL_OBJECT_COIN_ROW, column, 3);
        pl_area_add_object(test_edit_level(game, "2-1"), &coins);
    }
    unpack(game);

    g_autoptr(PlPacking) packing = pack(tight);
    g_autoptr(PlGame) built = test_game_reopen(packing->game);
    assert_contains(packing->notes->str, "expanded, because");
    g_assert_cmpuint(test_level(built, "2-1")->objects->len, ==,
                     test_level(game, "2-1")->objects->len);

    g_autoptr(PlPacking) overfull = pack(stuck);
    g_assert_null(pl_game_build_rom(overfull->game, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET);
}

static void test_tells_of_other_code(PlGame *clean)
{
    const PlLayout *layout = pl_game_get_layout(clean);
    gssize code = pl_layout_locate_entry(layout, PL_SYMBOL_BUILD_COLUMN, 1);
    g_auto(TestHack) hack = { clean, pl_game_copy_rom_data(clean) };

    hack.image[code] ^= 1;

    g_autoptr(PlGame) changed = test_hack_open(&hack);
    unpack(changed);

    g_autoptr(PlPacking) packing = pack(clean);
    g_assert_true(packing->has_other_program);
    assert_contains(packing->notes->str, "other code");
    put("rules.json", "{ \"gravel\": 1 }");
    assert_refused(clean, "rules.json", "another release");
}

/* A hack that gives an enemy the routine of another changes only a table of jumps. */
static void test_fingerprint_has_data(PlGame *clean)
{
    static const guint addresses[] = { 0xC284, 0xFF02 }; /* jumps, pitches */

    for (gsize i = 0; i < G_N_ELEMENTS(addresses); i++) {
        g_auto(TestHack) hack = { clean, pl_game_copy_rom_data(clean) };

        hack.image[pl_layout_locate(pl_game_get_layout(clean), addresses[i])] ^= 1;

        g_autoptr(PlGame) changed = test_hack_open(&hack);
        g_assert_cmpuint(pl_game_take_fingerprint(changed), !=, pl_game_take_fingerprint(clean));
    }
}

static void test_refuses_other_game(void)
{
    g_autoptr(PlGame) demo = test_demo_game();
    g_autoptr(PlGame) disk = test_disk_game();

    unpack(disk);
    assert_refused(demo, "hack.json", "Plumb Bob");
    assert_not_unpacked(demo, "Plumb Bob");
    drop("hack.json");
    assert_refused(demo, "areas/0x", "another game");
}

/* Some of the files */

static void test_missing_files(void)
{
    g_autoptr(PlGame) clean = test_demo_game();
    g_autoptr(PlGame) game = pl_game_copy(clean);

    remove_first_object(game, "1-1");
    remove_first_object(game, "1-2");
    pl_game_set_halfway(game, 0, 0, 2);
    unpack(game);
    drop("areas/0x20.json");
    drop("worlds.json");

    g_autoptr(PlPacking) packing = pack(clean);
    g_assert_true(pl_area_equal(test_level(packing->game, "1-1"), test_level(clean, "1-1")));
    g_assert_cmpuint(test_level(packing->game, "1-2")->objects->len, ==,
                     test_level(clean, "1-2")->objects->len - 1);
    g_assert_cmpuint(pl_game_get_halfway(packing->game, 0, 0), ==, 6);
}

/* Also where the names no longer say the pointers. */
static void test_each_file_alone(void)
{
    g_autoptr(PlGame) game = test_demo_game();

    unpack(game);
    delete_area(game, 0x41);
    add_room(game, "1-1", PL_ROOM_UNDERGROUND);

    g_autoptr(PlGame) hack = test_game_reopen(game);
    g_autoptr(PlUnpacking) unpacking = unpack_as(hack, FOLDER);
    for (guint i = 0; i < unpacking->files->len; i++) {
        const PlUnpackedFile *file = &g_array_index(unpacking->files, PlUnpackedFile, i);
        g_autofree char *name = g_strdup_printf("only-%u", i);
        g_autoptr(GFile) from = get_file(file->name);
        g_autoptr(GFile) to = g_file_new_build_filename(test_folder(), name, file->name, NULL);
        g_autoptr(GFile) parent = g_file_get_parent(to);

        if (file->fate == PL_FILE_REMOVED)
            continue;
        g_file_make_directory_with_parents(parent, NULL, NULL);
        g_assert_true(g_file_copy(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
        assert_changes_no_byte(hack, name);
    }
}

static void test_part_of_a_new_hack(void)
{
    g_autoptr(PlGame) clean = test_demo_game();
    g_autoptr(PlGame) hack = pl_new_hack(clean, 1, NULL);

    unpack(hack);
    drop("worlds.json");

    g_autoptr(PlPacking) packing = pack(clean);
    g_autoptr(PlGame) built = test_game_reopen(packing->game);
    g_assert_cmpuint(pl_game_get_n_areas(built), ==, pl_game_get_n_areas(clean));
    g_assert_true(pl_part_worlds.matches(built, clean));
}

static void test_missing_room(void)
{
    g_autoptr(PlGame) clean = test_demo_game();
    g_autoptr(PlGame) game = pl_game_copy(clean);

    add_room(game, "1-1", PL_ROOM_UNDERGROUND);
    unpack(game);
    drop("areas/0x44.json");
    assert_refused(clean, "areas/0x20.json", "0x44.json, which is not in the folder");
}

/* Files as people leave them */

static void test_bad_files(void)
{
    static const struct {
        const char *file, *old, *new, *cause;
    } cases[] = {
        { "areas/0x20.json", "  \"objects\"", "<<<<<<< HEAD\r\n  \"objects\"",
          "conflict at line 14" },
        { "colours.json", "{\n", "{\n=======\n", "conflict at line 2" },
        { "worlds.json", "{\n", "{\n>>>>>>> theirs\n", "conflict at line 2" },
        { "hack.json", "{\n", "<<<<<<< ours\n{\n", "conflict at line 1" },
        { "areas/0x20.json", "\"pipe\"", "\"pip\"", "no such kind" },
        { "areas/0x20.json", "\"overworld\"", "\"castle\"", "“type”" },
        { "areas/0x20.json", "\"0x41\"", "\"0x41\", \"file\": \"0x42.json\"",
          "has the pointer 0x42" },
        { "colours.json", "colour.", "hue.", "no setting" },
        { "worlds.json", "\"0x20\"", "\"0x3f\"", "no area 0x3f" },
        { "hack.json", "\"version\": 2", "\"version\": 3", "newer Plumbline" },
        { "worlds.json", "\"version\": 1", "\"version\": 2", "newer Plumbline" },
        { "music/water.tune", "\n", "\n=======\n", "conflict at line 2" },
        { "music/water.tune", "\n", "\nmelody H4:9\n", "Line 2: “H4:9”" },
        { "music/castle.tune", "\n", "\ndrums low:9\n", "Line 2: Drums" },
        { "tune-choices.json", ": \"water", ": \"waltz", "one of" },
        { "hack.json", "\"water\"", "\"castle\"", "each type" },
    };
    g_autoptr(PlGame) game = test_demo_game();

    unpack(game);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *sound = get(cases[i].file);

        g_test_message("%s", cases[i].cause);
        replace(cases[i].file, cases[i].old, cases[i].new, 1);
        assert_refused(game, cases[i].file, cases[i].cause);
        put(cases[i].file, "");
        assert_refused(game, cases[i].file, "empty");
        put(cases[i].file, sound);
    }
}

static void test_windows_files(void)
{
    static const char *const names[] = { "hack.json", "worlds.json", "areas/0x60.json",
                                         "colours.json" };
    g_autoptr(PlGame) game = test_demo_game();

    unpack(game);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        replace(names[i], "{", "\xEF\xBB\xBF{ \"comment\": \"mine\", // too", 1);
        replace(names[i], "\n", "\r\n", 0);
    }
    replace("music/water.tune", "plumbline", "\xEF\xBB\xBF# mine\nPlumbline", 1);
    replace("music/water.tune", "\n", "\r\n", 0);
    assert_changes_no_byte(game, FOLDER);
    assert_update(game, "");
}

static void test_picture_saved_anew(void)
{
    g_autoptr(PlGame) game = test_demo_game();

    unpack(game);

    g_autoptr(GByteArray) png = g_bytes_unref_to_array(test_get(FOLDER "/chr.png"));
    g_byte_array_append(png, (const guint8 *)NOTES, strlen(NOTES));

    g_autoptr(GBytes) longer = g_bytes_new(png->data, png->len);
    g_object_unref(test_put(FOLDER "/chr.png", longer));
    assert_update(game, "");
    put("chr.png", NOTES);
    assert_refused(game, "chr.png", "PNG");
    assert_update(game, "chr.png");
}

static void test_strays(void)
{
    static const char *const strays[] = {
        ".git/HEAD",         "README.md",        ".DS_Store",       "worlds.json~",
        "hack.nes",          "#text.json#",      "areas/.DS_Store", "areas/0x20.json.orig",
        "areas/notes.txt",   ".worlds.json.swp", "package.json",    "music/sketch.mid",
        "music/water.tune~",
    };
    static const char *const near_misses[] = {
        "Worlds.json",         "world.json",       "colors.json",      "title.png",
        "rules.json.txt",      "0x20.json",        "areas/0x2A.json",  "areas/first.json",
        "areas/0x20-old.json", "text (1).json",    "chr-2.png",        "chr.chr",
        "water.tune",          "music/Water.tune", "music/watre.tune", "music/water.mid",
        "music/boss.tune",
    };
    g_autoptr(PlGame) game = test_demo_game();

    unpack(game);
    for (gsize i = 0; i < G_N_ELEMENTS(strays); i++)
        put(strays[i], NOTES);
    assert_changes_no_byte(game, FOLDER);
    for (gsize i = 0; i < G_N_ELEMENTS(near_misses); i++)
        put(near_misses[i], NOTES);

    g_autoptr(PlPacking) packing = pack(game);
    g_autoptr(PlGame) other = pl_new_hack(game, 1, NULL);
    g_assert_true(pl_game_equal(packing->game, game));
    unpack(other);
    for (gsize i = 0; i < G_N_ELEMENTS(near_misses); i++) {
        assert_contains(packing->notes->str, near_misses[i]);
        assert_holds(near_misses[i], NOTES);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(strays); i++)
        assert_holds(strays[i], NOTES);
}

static void test_wrong_folders(void)
{
    g_autoptr(PlGame) game = test_demo_game();

    assert_refused(game, FOLDER, "no folder");
    put("README", NOTES);
    assert_refused(game, FOLDER, "no file of a hack");
    put("0x20.json", NOTES);
    assert_refused(game, FOLDER, "Areas belong in");
    put("worlds.json/inside", NOTES);
    assert_refused(game, "worlds.json", "not a plain file");
}

/* Unpacking again */

static void test_spares_strangers(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GFile) link = get_file("title.json");

    put("title.json", NOTES);
    assert_not_unpacked(game, "title.json would be lost");
    drop("title.json");
    put("hack.json", "{}");
    assert_not_unpacked(game, "hack.json would be lost");
    drop("hack.json");

    unpack(game);
    put("diary", NOTES);
    drop("title.json");
    g_assert_true(g_file_make_symbolic_link(link, "diary", NULL, NULL));
    assert_not_unpacked(game, "symbolic link");
}

static void test_sets_aside(void)
{
    g_autoptr(PlGame) game = test_demo_game();

    unpack(game);

    g_autofree char *room = get("areas/0x42.json");
    put("areas/0x44.json", room);

    g_autoptr(PlPacking) packing = pack(game);
    g_assert_cmpuint(pl_game_get_n_areas(packing->game), ==, pl_game_get_n_areas(game) + 1);
    assert_update(game, "areas/0x44.json");
    assert_holds("areas/0x44.json.bak", room);
    assert_changes_no_byte(game, FOLDER);
}

static void test_changes_only_what_changed(PlGame *game)
{
    g_autofree char *first =
        g_strdup_printf("areas/0x%02x.json", test_game_place(game, "1-1").pointer);

    unpack(game);
    remove_first_object(game, "1-1");
    assert_update(game, first);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    assert_update(saved, "");
    g_assert_true(
        pl_game_move_stage(saved, (PlStagePosition){ 0, 0 }, (PlStagePosition){ 0, 2 }, NULL));

    g_autoptr(PlGame) reordered = test_game_reopen(saved);
    assert_update(reordered, "worlds.json");
}

static void test_names_last(void)
{
    g_autoptr(PlGame) clean = test_demo_game();
    g_autoptr(PlGame) game = pl_game_copy(clean);

    unpack(game);
    delete_area(game, 0x41);
    unpack(game);
    g_assert_false(has("areas/0x41.json"));
    assert_holds("areas/0x43.json", "\"pointer\": \"0x42\"");
    assert_holds("areas/0x40.json", "\"file\": \"0x43.json\"");
    assert_carried(game, clean, FOLDER);

    add_room(game, "1-1", PL_ROOM_UNDERGROUND);
    assert_update(game, "hack.json areas/0x20.json areas/0x43-room-of-1-1-page-0.json");
    assert_carried(game, clean, FOLDER);

    /* A link that somebody made before the deletion must not lead to another room now. */
    replace("areas/0x20.json", "\"0x21\"", "\"0x41\"", 1);
    assert_refused(clean, "areas/0x20.json", "0x41.json, which is not in the folder");
}

static void test_odd_paging_stays_calm(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GBytes) needless_skip = test_bytes_from_hex("5021 0d01 2521 3521 fd");

    pl_object_stream_decode(test_edit_level(game, "2-1"), pl_game_get_catalogue(game),
                            needless_skip);
    unpack(game);
    assert_holds("areas/0x23.json", "50210d0125213521fd");
    pl_area_object(test_edit_level(game, "2-1"), 0)->row = 7;

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_autoptr(PlGame) clean = test_demo_game();
    assert_update(saved, "areas/0x23.json");
    assert_holds("areas/0x23.json", "50210d0125213521fd");
    assert_carried(saved, clean, FOLDER);
}

/* Music */

static void assert_same_music(const PlGame *game, const PlGame *other)
{
    g_assert_true(pl_part_music.matches(game, other));
}

static void test_carries_the_music(PlGame *clean)
{
    unpack(clean);
    put("music/overworld.tune", "# mine\norder A loop B A\n" TUNE "pattern B\n" TUNE);
    put("music/ending.tune", "melody C5:20 E5 G5:40");
    replace("tune-choices.json", ": \"water", ": \"star", 1);

    g_autoptr(PlPacking) packing = pack(clean);
    g_autoptr(PlGame) hack = test_game_reopen(packing->game);
    g_assert_false(pl_part_music.matches(hack, clean));
    test_assert_text(hack, "tune.water", "star");
    assert_update(hack, "");
    assert_carried(packing->game, clean, "anew");

    drop("music/overworld.tune");
    drop("music/ending.tune");

    g_autoptr(PlPacking) without = pack(clean);
    assert_same_music(without->game, clean);
    assert_changes_no_byte(hack, FOLDER);
}

/* Each fills most of a pattern, and shares nothing with the others. */
static void put_long_tune(const char *name, GRand *rand)
{
    g_autoptr(GString) text = g_string_new("harmony -:144\nmelody C5:9");

    for (guint i = 0; i < 220; i++)
        g_string_append_printf(text, " %c5", g_rand_int_range(rand, 'C', 'G'));
    put(name, text->str);
}

static void test_tunes_share_their_room(PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();

    put_long_tune("music/pipe.tune", rand);
    put_long_tune("music/death.tune", rand);
    put_long_tune("music/hurry.tune", rand);
    assert_refused(game, "music/", "bytes more than there are");
    put("music/overworld.tune", "melody -:18");
    put("music/water.tune", "melody -:18");

    g_autoptr(PlPacking) packing = pack(game);
    g_assert_cmpuint(packing->files->len, ==, 5);
    assert_changes_no_byte(packing->game, FOLDER);
}

/* The bytes that the tunes leave look like filler, but are neither the levels' nor Expand's. */
static void test_free_bytes_stay_the_musics(PlGame *clean)
{
    unpack(clean);
    if (!has("music")) {
        g_test_skip("This ROM's music is not known");
        return;
    }
    put("music/overworld.tune", "melody -:18");
    put("music/water.tune", "melody -:18");

    g_autoptr(PlPacking) packing = pack(clean);
    g_autoptr(PlGame) saved = test_game_reopen(packing->game);
    g_assert_cmpint(pl_game_get_free_space(saved), ==, pl_game_get_free_space(clean));
    g_assert_cmpuint(pl_game_take_fingerprint(saved), ==, pl_game_take_fingerprint(clean));
}

static void test_stale_tunes(void)
{
    g_autoptr(PlGame) clean = test_demo_game();

    unpack(clean);
    g_assert_false(has("music/spare.tune"));
    put("music/overworld.tune", TUNE);
    put("music/spare.tune", "melody C5:9");

    g_autoptr(PlPacking) packing = pack(clean);
    assert_update(clean, "music/overworld.tune music/spare.tune");
    assert_holds("music/spare.tune.bak", "melody C5:9");
    assert_update(packing->game, "music/overworld.tune music/spare.tune");
    assert_update(clean, "music/overworld.tune music/spare.tune");
    g_assert_false(has("music/spare.tune"));
    g_assert_false(has("music/spare.tune 2.bak"));
}

/* Returns: (transfer full): @game with a step of hurrying that no known driver has */
static PlGame *give_own_driver(const PlGame *game, gboolean changes_tune)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_auto(TestHack) hack = { game, pl_game_copy_rom_data(game) };

    hack.image[pl_layout_locate_entry(layout, PL_SYMBOL_MUSIC_HURRY_STEP, 0)] = 3;
    hack.image[pl_layout_locate_entry(layout, PL_SYMBOL_MUSIC_POOL, 300)] ^= changes_tune;
    return test_hack_open(&hack);
}

static void test_unknown_music(void)
{
    g_autoptr(PlGame) clean = test_demo_game();
    g_autoptr(PlGame) odd = give_own_driver(clean, FALSE);
    g_autoptr(PlGame) other = give_own_driver(clean, TRUE);
    g_autoptr(PlUnpacking) unpacking = unpack_as(odd, FOLDER);

    assert_contains(unpacking->notes->str, "music/ is not written");
    g_assert_false(has("music"));
    assert_changes_no_byte(odd, FOLDER);
    g_assert_cmpuint(pl_game_take_fingerprint(odd), !=, pl_game_take_fingerprint(other));

    unpack(clean);

    g_autoptr(PlPacking) packing = pack(odd);
    assert_contains(packing->notes->str, "music/ is not read");
    g_assert_true(pl_game_equal(packing->game, odd));
}

static void test_music_behind_a_link(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    g_autoptr(GFile) link = get_file("music");

    put("elsewhere/README", NOTES);
    g_assert_true(g_file_make_symbolic_link(link, "elsewhere", NULL, NULL));
    assert_not_unpacked(game, "symbolic link");
}

/* Folders of the release before tunes had files */

static gboolean take_any(const guint8 head[PL_ZIP_HEAD_SIZE], gsize size, gpointer data)
{
    return TRUE;
}

/* It has a folder of the demo, that cartridge, and the hack.json of each real game. */
static void put_old_folders(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "edit/folder/version-1.zip", NULL);
    g_autoptr(GBytes) zip = test_read_file(path);
    g_autoptr(GPtrArray) entries = pl_zip_unpack(zip, take_any, NULL, NULL);

    for (guint i = 0; i < entries->len; i++) {
        const PlZipEntry *entry = entries->pdata[i];
        g_autoptr(GFile) file = test_file(entry->name);
        g_autoptr(GFile) parent = g_file_get_parent(file);

        g_file_make_directory_with_parents(parent, NULL, NULL);
        g_object_unref(test_put(entry->name, entry->contents));
    }
}

/* Such a folder does not hold the music, so it must still tell of a base that has other tunes. */
static void check_old_folder(const PlGame *game, const char *name)
{
    assert_changes_no_byte(game, name);
    put("music/overworld.tune", TUNE);

    g_autoptr(PlPacking) other_music = pack(game);
    g_autoptr(PlPacking) packing = pack_from(other_music->game, name);
    g_assert_true(packing->has_other_program);
    assert_contains(packing->notes->str, "wrote no tunes");
}

static void test_old_folder(void)
{
    put_old_folders();

    g_autoptr(PlGame) game = test_game_on_disk("demo.nes");
    check_old_folder(game, "demo");

    g_autoptr(PlUnpacking) unpacking = unpack_as(game, "demo");
    g_assert_cmpuint(pl_unpacking_count(unpacking, PL_FILE_REPLACED), ==, 1);
    assert_changes_no_byte(game, "demo");
}

static void test_old_folder_of_a_release(PlGame *game)
{
    put_old_folders();
    check_old_folder(game, pl_game_get_layout(game)->release_id);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    test_add_for_all("/folders/changes-no-byte", test_changes_no_byte);
    test_add_for("/folders/changes-no-byte", "disk", test_disk_game, test_changes_no_byte);
    test_add_for("/folders/changes-no-byte", "jgreated", test_jgreated_game, test_changes_no_byte);
    g_test_add_func("/folders/hacks", test_hacks);
    g_test_add_func("/folders/odd-streams", test_odd_streams);
    test_add_for_all("/folders/carries/edits", test_carries_edits);
    test_add_for("/folders/carries/edits", "greated", test_greated_game, test_carries_edits);
    test_add_for_all("/folders/carries/new-hack", test_carries_new_hack);
    test_add_for_all("/folders/carries/look", test_carries_the_look);
    g_test_add_func("/folders/carries/tidied", test_carries_tidied);
    g_test_add_func("/folders/expands-for-room", test_expands_for_room);
    test_add_for_all("/folders/other-code", test_tells_of_other_code);
    test_add_for("/folders/other-data", "smb", test_smb_game, test_fingerprint_has_data);
    g_test_add_func("/folders/other-game", test_refuses_other_game);
    g_test_add_func("/folders/missing-files", test_missing_files);
    g_test_add_func("/folders/each-file-alone", test_each_file_alone);
    g_test_add_func("/folders/part-of-a-new-hack", test_part_of_a_new_hack);
    g_test_add_func("/folders/missing-room", test_missing_room);
    g_test_add_func("/folders/bad-files", test_bad_files);
    g_test_add_func("/folders/windows-files", test_windows_files);
    g_test_add_func("/folders/picture-saved-anew", test_picture_saved_anew);
    g_test_add_func("/folders/strays", test_strays);
    g_test_add_func("/folders/wrong-folders", test_wrong_folders);
    g_test_add_func("/folders/spares-strangers", test_spares_strangers);
    g_test_add_func("/folders/sets-aside", test_sets_aside);
    test_add_for_all("/folders/changes-only-what-changed", test_changes_only_what_changed);
    g_test_add_func("/folders/names-last", test_names_last);
    g_test_add_func("/folders/odd-paging", test_odd_paging_stays_calm);
    test_add_for_all("/folders/carries/music", test_carries_the_music);
    test_add_for_games("/folders/music/shared-room", test_tunes_share_their_room);
    test_add_for_all("/folders/music/free-bytes", test_free_bytes_stay_the_musics);
    test_add_for_hacks("/folders/music/free-bytes/hacks", test_free_bytes_stay_the_musics);
    g_test_add_func("/folders/music/stale", test_stale_tunes);
    g_test_add_func("/folders/music/unknown", test_unknown_music);
    g_test_add_func("/folders/music/link", test_music_behind_a_link);
    g_test_add_func("/folders/version-1/demo", test_old_folder);
    test_add_for("/folders/version-1", "smb", test_smb_game, test_old_folder_of_a_release);
    test_add_for_sequels("/folders/version-1", test_old_folder_of_a_release);
    return g_test_run();
}
