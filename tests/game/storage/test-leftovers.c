/* Zeros and other bytes among the streams: which are free, and which can be claimed. */
#include "edit/commands/pl-world-commands.h"
#include "edit/files/pl-recovery-file.h"
#include "game/io/pl-claim.h"
#include "game/io/pl-merge.h"
#include "game/storage/pl-space.h"
#include "support/test-filed.h"
#include "support/test-hack.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define SIZE TEST_LEFTOVER_SIZE
#define TABLE 0xFFC0

static void test_zeros_in_retail(void)
{
    g_autoptr(GBytes) retail = test_smb_rom();

    if (retail == NULL)
        return;

    g_autofree char *zeros = g_strnfill((gsize)2 * (0x2AA1 - 0x2A11), '0');
    g_autoptr(GBytes) ended = test_poke(retail, 0x2A11, "fd");
    g_autoptr(GBytes) image = test_poke(ended, 0x2A12, zeros);
    g_autoptr(PlGame) game = test_game_from_bytes(image);
    g_assert_cmpint(pl_game_get_free_space(game), ==, 145);
}

static void test_releases_have_none(PlGame *game)
{
    g_autoptr(GArray) leftovers = pl_game_list_leftovers(game);

    g_assert_cmpuint(leftovers->len, ==, 0);
}

static void use_all_room(PlGame *game, const char *level)
{
    PlId id = test_level(game, level)->id;

    for (int i = 0; pl_game_get_free_space_for(game, id) >= PL_RECORD_SIZE; i++)
        test_add_object(pl_game_edit_area(game, id), PL_OBJECT_USED_BLOCK, i % 15, 1 + i / 15, 1);
}

/* Not all of the demo's code can be followed, so its data may by chance look like a reader. */
static gboolean seems_to_be_read(const PlGame *game)
{
    g_autoptr(GArray) leftovers = pl_game_list_leftovers(game);

    for (guint i = 0; i < leftovers->len; i++) {
        if (g_array_index(leftovers, PlLeftover, i).obstacle.use == PL_USE_DATA)
            return TRUE;
    }
    return FALSE;
}

/* After any stream, zeros are room and other bytes can become room. */
static void test_after_each_stream(PlGame *plain)
{
    guint count = 0;

    for (guint i = 0; i < pl_game_get_n_areas(plain); i++) {
        g_autofree char *name = g_strdup_printf("0x%02x", pl_game_get_pointer(plain, i + 1));
        g_auto(TestHack) hack = test_hack_begin(plain);

        if (test_hack_locate(&hack, name, PL_STREAM_OBJECTS).size < 2 * SIZE)
            continue;

        PlLocation tail = test_hack_shorten(&hack, name, SIZE);
        g_autoptr(PlGame) left = test_hack_open(&hack);
        if (pl_game_get_layout(plain)->is_described && seems_to_be_read(left))
            continue;

        g_autoptr(GError) error = NULL;
        g_autoptr(PlGame) claimed = pl_game_claim(left, tail.offset, &error);
        memset(hack.image + tail.offset, 0, tail.size);
        g_autoptr(PlGame) zeroed = test_hack_open(&hack);

        g_test_message("%s", name);
        g_assert_cmpint(pl_game_get_free_space(zeroed), ==, pl_game_get_free_space(plain) + SIZE);
        g_assert_no_error(error);
        g_assert_cmpint(pl_game_get_free_space(claimed), ==, pl_game_get_free_space(zeroed));
        count++;
    }
    g_assert_cmpuint(count, >, 4);
}

static void test_zeros_are_used(PlGame *plain)
{
    g_auto(TestHack) hack = test_hack_begin(plain);
    PlLocation tail = test_hack_shorten(&hack, "1-2", SIZE);

    memset(hack.image + tail.offset, 0, tail.size);

    g_autoptr(PlGame) game = test_hack_open(&hack);
    use_all_room(game, "1-3");

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpuint(test_level(saved, "1-3")->objects->len, >=,
                     test_level(plain, "1-3")->objects->len + SIZE / PL_RECORD_SIZE);
    g_assert_cmpuint(pl_game_get_total_space(saved), ==, pl_game_get_total_space(plain));
}

/* In @code, LL and HH are the address of the bytes, and ll and hh that of the one before. */
static void check_reference(const char *code, guint8 filling, PlUse obstacle)
{
    g_autoptr(PlGame) plain = test_tight_game();
    g_auto(TestHack) hack = test_hack_begin(plain);
    PlLocation tail = test_hack_shorten(&hack, "1-2", SIZE);
    g_autoptr(GString) hex = g_string_new(code);
    const guint8 bytes[] = { tail.address & G_MAXUINT8, tail.address >> 8,
                             (tail.address - 1) & G_MAXUINT8, (tail.address - 1) >> 8 };
    const char *const names[] = { "LL", "HH", "ll", "hh" };
    g_autoptr(GError) error = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *digits = g_strdup_printf("%02x", bytes[i]);
        g_string_replace(hex, names[i], digits, 0);
    }
    memset(hack.image + tail.offset, filling, tail.size);
    memcpy(hack.image + pl_layout_locate(pl_game_get_layout(plain), TABLE),
           (guint8[]){ 0xF0, 0xFF, bytes[0], bytes[1], 0, 0 }, 6);
    test_hack_add_code(&hack, hex->str);

    g_autoptr(PlGame) game = test_hack_open(&hack);
    g_autoptr(GArray) leftovers = pl_game_list_leftovers(game);
    g_test_message("%s", code);
    g_assert_cmpint(pl_game_get_free_space(game), ==, pl_game_get_free_space(plain));
    g_assert_cmpuint(leftovers->len, ==, 1);
    g_assert_cmpuint(g_array_index(leftovers, PlLeftover, 0).bytes.size, ==, SIZE);
    g_assert_cmpint(g_array_index(leftovers, PlLeftover, 0).obstacle.use, ==, obstacle);
    g_assert_null(pl_game_claim(game, tail.offset, &error));
    assert_contains(error->message, obstacle == PL_USE_CODE ? "hold code" : "refers to them");
    g_assert_null(pl_game_claim(game, PL_ALL_LEFTOVERS, NULL));

    use_all_room(game, "1-3");

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_cmpmem(pl_game_get_rom_data(saved) + tail.offset, SIZE, hack.image + tail.offset,
                    SIZE);
}

static void test_what_the_program_uses(void)
{
    static const char *const readers[] = {
        "bd LL HH",                         /* by an index */
        "d9 ll hh",                         /* that counts from 1 */
        "a9 LL 85 00 a9 HH 85 01",          /* by a pointer */
        "b9 c0 ff 85 00 b9 c1 ff 85 01",    /* from a table */
        "bd c0 ff 85 00 e8 bd c0 ff 85 01", /* whose index moves on */
        "a9 LL 8d 00 07 a9 HH 8d 01 07",    /* kept outside the zero page */
        "a9 hh 48 a9 ll 48 68 68",          /* or pushed, as for RTS */
    };

    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++) {
        check_reference(readers[i], 0, PL_USE_DATA);
        check_reference(readers[i], 1, PL_USE_DATA);
    }
    check_reference("20 LL HH", 0x60, PL_USE_CODE);
}

static void test_claim_is_an_edit(void)
{
    g_autoptr(PlGame) game = test_game_with_leftover();
    g_autoptr(PlDocumentFile) file = test_document_file_new(game);
    PlDocument *document = pl_document_file_get_document(file);
    gssize room = pl_game_get_free_space(game);

    test_set_floor(file, "1-1", 5);
    g_assert_false(pl_command_claim(document, 0, NULL));
    g_assert_true(pl_command_claim(document, PL_ALL_LEFTOVERS, NULL));
    g_assert_false(pl_command_claim(document, PL_ALL_LEFTOVERS, NULL));
    pl_document_undo(document);
    g_assert_cmpint(pl_game_get_free_space(pl_document_get_game(document)), ==, room);
    pl_document_redo(document);

    g_autoptr(GBytes) contents = pl_recovery_file_write(file);
    g_autoptr(GDateTime) time = NULL;
    g_autoptr(PlDocumentFile) recovered = pl_recovery_file_read(contents, &time);
    g_assert_cmpint(pl_game_get_free_space(test_document_file_game(recovered)), ==, room + SIZE);
    test_document_file_save(recovered);

    g_autoptr(PlGame) saved = test_game_on_disk(TEST_ROM_NAME);
    g_assert_cmpint(pl_game_get_free_space(saved), ==, room + SIZE);
    g_assert_cmpuint(test_level(saved, "1-1")->header.floor, ==, 5);
}

static void test_merges(void)
{
    g_autoptr(PlGame) base = test_game_with_leftover();
    g_autoptr(PlGame) claimed = pl_game_claim(base, PL_ALL_LEFTOVERS, NULL);
    g_autoptr(PlGame) edited = pl_game_copy(base);

    use_all_room(claimed, "1-3");
    test_edit_level(edited, "1-1")->header.floor = 5;
    for (guint i = 0; i < 2; i++) {
        g_autoptr(PlGame) theirs = test_game_reopen(i == 0 ? edited : claimed);
        g_autoptr(PlGame) merged =
            pl_merge(i == 0 ? claimed : edited, pl_game_get_rom(base), theirs, PL_MERGE_ASK, NULL);
        g_autoptr(PlGame) saved = test_game_reopen(merged);

        g_assert_cmpuint(test_level(saved, "1-1")->header.floor, ==, 5);
        g_assert_cmpuint(test_level(saved, "1-3")->objects->len, ==,
                         test_level(claimed, "1-3")->objects->len);
    }
}

static void test_their_bytes_beat_our_claim(void)
{
    g_autoptr(PlGame) base = test_game_with_leftover();
    g_autoptr(GArray) leftovers = pl_game_list_leftovers(base);
    gsize offset = g_array_index(leftovers, PlLeftover, 0).bytes.offset;
    g_autoptr(PlGame) ours = pl_game_claim(base, PL_ALL_LEFTOVERS, NULL);
    g_autoptr(GBytes) image = test_poke(pl_rom_get_bytes(pl_game_get_rom(base)), offset, "ea60");
    g_autoptr(PlGame) theirs = test_game_from_bytes(image);
    g_autoptr(PlGame) merged = pl_merge(ours, pl_game_get_rom(base), theirs, PL_MERGE_ASK, NULL);

    assert_same_bytes(pl_rom_get_bytes(pl_game_get_rom(merged)), image);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/leftovers/zeros-in-retail", test_zeros_in_retail);
    test_add_for_all("/leftovers/releases-have-none", test_releases_have_none);
    test_add_for_games("/leftovers/after-each-stream", test_after_each_stream);
    test_add_for_games("/leftovers/zeros-are-used", test_zeros_are_used);
    g_test_add_func("/leftovers/what-the-program-uses", test_what_the_program_uses);
    g_test_add_func("/leftovers/claim-is-an-edit", test_claim_is_an_edit);
    g_test_add_func("/leftovers/merges", test_merges);
    g_test_add_func("/leftovers/their-bytes-beat-our-claim", test_their_bytes_beat_our_claim);
    return g_test_run();
}
