/* Room on a cartridge with banks: their padding, their seams, and a loader that copies streams. */
#include "game/io/pl-expand.h"
#include "game/io/pl-save.h"
#include "game/layout/pl-descriptor.h"
#include "game/storage/pl-leftovers.h"
#include "game/storage/pl-pool.h"
#include "game/storage/pl-space.h"
#include "support/test-hack.h"
#include "support/test-images.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define HALF 0x4000
#define OTHER_BYTES 0x01
#define MARGIN 16

/* The first of its four banks is at $8000, and the last at $C000. */
enum {
    WORLD_OFFSETS = 0x8100,
    LEVEL_TABLE = 0x8110,
    BASES = 0x8120,
    ENEMY_ADDRESSES = 0x8130,
    OBJECT_ADDRESSES = 0x8140,
    AFTER_TABLES = 0x8146,
    STREAMS = 0xA000,
    SEAM = 0xC000,
};

#define N_AREAS 3
#define STREAMS_SIZE 26

static const char *const streams[N_AREAS][PL_N_STREAMS] = {
    { "5001 1720 3720 fd", "5b06 ff" },
    { "5001 2720 4720 fd", "6b06 ff" },
    { "5001 5720 fd", "ff" },
};

typedef struct {
    PlLayout layout; /* its symbols, and the two banks that it shows */
    guint8 others[2 * HALF];
    guint end; /* of the streams */
} Cartridge;

static guint put_hex(guint8 *memory, guint address, const char *hex)
{
    g_autoptr(GBytes) bytes = test_bytes_from_hex(hex);

    memcpy(memory + address, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return address + g_bytes_get_size(bytes);
}

static void aim(Cartridge *cartridge, guint area, PlStreamKind kind, guint address)
{
    guint8 *word = cartridge->layout.memory + 2 * area +
                   (kind == PL_STREAM_OBJECTS ? OBJECT_ADDRESSES : ENEMY_ADDRESSES);

    word[0] = address & G_MAXUINT8;
    word[1] = address >> 8;
}

/* Returns: (transfer full): one with no free byte, whose streams begin at @start */
static Cartridge *cartridge_new(guint start)
{
    Cartridge *cartridge = g_new0(Cartridge, 1);
    PlLayout *layout = &cartridge->layout;

    memset(layout->memory, OTHER_BYTES, sizeof layout->memory);
    memset(cartridge->others, OTHER_BYTES, sizeof cartridge->others);
    pl_layout_define(layout, PL_SYMBOL_WORLD_OFFSETS, WORLD_OFFSETS, 1);
    pl_layout_define(layout, PL_SYMBOL_LEVEL_TABLE, LEVEL_TABLE, 2);
    put_hex(layout->memory, WORLD_OFFSETS, "00");
    put_hex(layout->memory, LEVEL_TABLE, "20 21");
    cartridge->end = start;
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        guint bases = BASES + kind * PL_N_AREA_TYPES;
        guint low = kind == PL_STREAM_OBJECTS ? OBJECT_ADDRESSES : ENEMY_ADDRESSES;

        put_hex(layout->memory, bases, "00000303");
        pl_layout_define(layout, pl_address_tables[kind].bases, bases, 0);
        pl_layout_define(layout, pl_address_tables[kind].low, low, N_AREAS);
        pl_layout_define(layout, pl_address_tables[kind].high, low + 1, N_AREAS);
        for (guint i = 0; i < N_AREAS; i++) {
            aim(cartridge, i, kind, cartridge->end);
            cartridge->end = put_hex(layout->memory, cartridge->end, streams[i][kind]);
        }
    }
    g_assert_cmpuint(cartridge->end - start, ==, STREAMS_SIZE);
    return cartridge;
}

static void fill(Cartridge *cartridge, guint start, guint end, guint8 filler)
{
    memset(cartridge->layout.memory + start, filler, end - start);
}

static PlGame *cartridge_open(Cartridge *cartridge)
{
    guint8 *memory = cartridge->layout.memory;
    GByteArray *file =
        g_bytes_unref_to_array(test_bytes_from_hex("4e45531a 04 00 21 000000000000000000"));

    pl_descriptor_write(&cartridge->layout, memory + PL_PROGRAM_ADDRESS);
    g_byte_array_append(file, memory + PL_PROGRAM_ADDRESS, HALF);
    g_byte_array_append(file, cartridge->others, sizeof cartridge->others);
    g_byte_array_append(file, memory + SEAM, HALF);

    g_autoptr(GBytes) image = g_byte_array_free_to_bytes(file);
    return test_game_from_bytes(image);
}

static gssize measure_room(Cartridge *cartridge)
{
    g_autoptr(PlGame) game = cartridge_open(cartridge);

    return pl_game_get_free_space(game);
}

static void add_coins(PlGame *game, PlId id, guint count)
{
    for (guint i = 0; i < count; i++)
        test_add_object(pl_game_edit_area(game, id), PL_OBJECT_COIN_ROW, 6 + (int)i / 4, 3, 1);
}

/* Returns: (transfer full): @game saved, which has just the room that it had before */
static PlGame *save(const PlGame *game)
{
    PlGame *saved = test_game_reopen(game);

    for (PlId id = 1; id <= N_AREAS; id++)
        g_assert_true(test_streams_equal(saved, game, id));
    g_assert_cmpint(pl_game_get_free_space(saved), ==, pl_game_get_free_space(game));
    test_assert_only_levels_differ(saved, game);
    return saved;
}

static void test_seam(void)
{
    for (guint before = 1; before < STREAMS_SIZE; before++) {
        g_autofree Cartridge *cartridge = cartridge_new(SEAM - before);

        fill(cartridge, cartridge->end, cartridge->end + PL_RECORD_SIZE, PL_SPARE_BYTE);

        g_autoptr(PlGame) game = cartridge_open(cartridge);
        for (guint i = 0; i < N_AREAS * PL_N_STREAMS; i++) {
            g_autoptr(GBytes) bytes = test_bytes_from_hex(streams[i / 2][i % 2]);

            g_assert_true(g_bytes_equal(pl_game_get_stream(game, i / 2 + 1, i % 2)->bytes, bytes));
        }
        for (PlId id = 1; id <= N_AREAS; id++) {
            g_autoptr(PlGame) edited = pl_game_copy(game);

            g_test_message("%u bytes before the seam, area %u", before, id);
            add_coins(edited, id, 1);
            pl_game_free(save(edited));
        }
    }
}

static void test_padding(void)
{
    static const guint8 fillers[] = { 0, PL_SPARE_BYTE };
    const guint size = 400;

    for (gsize i = 0; i < G_N_ELEMENTS(fillers); i++) {
        g_autofree Cartridge *cartridge = cartridge_new(STREAMS);

        fill(cartridge, SEAM - PL_LEAST_PADDING + 1, SEAM, fillers[i]);
        g_assert_cmpint(measure_room(cartridge), ==, 0);
        fill(cartridge, STREAMS + size, STREAMS + 2 * size, fillers[i]);
        g_assert_cmpint(measure_room(cartridge), ==, 0);
        fill(cartridge, SEAM - size, SEAM, fillers[i]);
        g_assert_cmpint(measure_room(cartridge), ==, size - MARGIN);

        g_autoptr(PlGame) game = cartridge_open(cartridge);
        add_coins(game, 1, 100);

        g_autoptr(PlGame) saved = save(game);
        add_coins(saved, 2, 40);
        pl_game_free(save(saved));
    }
}

/* Short zeros are kept for any bank that seems to read them, but chance does not take padding. */
static void test_other_banks_refer(void)
{
    g_autofree Cartridge *cartridge = cartridge_new(STREAMS);
    const guint gap = 10, last = cartridge->end + gap;

    fill(cartridge, cartridge->end - 1, last, 0);
    aim(cartridge, 2, PL_STREAM_ENEMIES, last);
    put_hex(cartridge->layout.memory, last, "7b06 ff");
    g_assert_cmpint(measure_room(cartridge), ==, gap + 1);

    g_autofree char *read = g_strdup_printf("bd %02x a0", cartridge->end - 1 - STREAMS);
    put_hex(cartridge->others, HALF, read);
    g_assert_cmpint(measure_room(cartridge), ==, 0);

    fill(cartridge, last + 3, SEAM, 0);
    put_hex(cartridge->others, 0, "bd 00 b0");
    g_assert_cmpint(measure_room(cartridge), ==, SEAM - last - 3);
}

/* Padding that is nearly used up is no longer too long for a table, yet it is still room. */
static void test_rest_of_padding(void)
{
    g_autofree Cartridge *cartridge = cartridge_new(STREAMS);

    fill(cartridge, SEAM - 400, SEAM, 0);
    put_hex(cartridge->others, 0, "bd 70 be bd 80 bf");

    g_autoptr(PlGame) game = cartridge_open(cartridge);
    add_coins(game, 1, 100);

    g_autoptr(PlGame) saved = save(game);
    pl_game_clear_area(saved, 1);
    add_coins(saved, 2, 3);
    pl_game_free(save(saved));
}

static void test_zeros_of_a_table(void)
{
    g_autofree Cartridge *cartridge = cartridge_new(AFTER_TABLES + 20);

    fill(cartridge, AFTER_TABLES, AFTER_TABLES + 20, 0);
    g_assert_cmpint(measure_room(cartridge), ==, 20);
    pl_layout_define(&cartridge->layout, PL_SYMBOL_BACKDROP_COLOURS, AFTER_TABLES, 0);
    g_assert_cmpint(measure_room(cartridge), ==, 0);
}

/* No descriptor can state these two, so they are put into the layout afterwards. */
static void test_views_and_switched_tables(void)
{
    g_autofree Cartridge *cartridge = cartridge_new(STREAMS);
    g_autoptr(PlGame) game = cartridge_open(cartridge);
    PlLayout *layout = (PlLayout *)pl_game_get_layout(game);
    GArray *spans = pl_game_get_origin(game)->spans;

    pl_layout_define(layout, PL_SYMBOL_WARPS, STREAMS + 4, 12);
    layout->symbols[PL_SYMBOL_WARPS].banking.banks[STREAMS / PL_BANK_SIZE] = 4;
    layout->views[0] = g_memdup2(layout, sizeof *layout);
    layout->n_views = 1;
    g_array_set_size(spans, 0);
    pl_pool_search_program(game);
    g_assert_cmpuint(spans->len, ==, 1);
    g_assert_cmpuint(pl_game_get_total_space(game), ==, cartridge->end - STREAMS);
}

/* A loader that copies */

/* Returns: (transfer full): a game whose last area is only the end marker of the one before */
static PlGame *open_port(void)
{
    g_autofree Cartridge *cartridge = cartridge_new(STREAMS);

    fill(cartridge, cartridge->end, SEAM, PL_SPARE_BYTE);
    pl_layout_define(&cartridge->layout, PL_SYMBOL_STREAMS_COPIED, TRUE, 0);
    aim(cartridge, 2, PL_STREAM_OBJECTS, STREAMS + 13);
    return cartridge_open(cartridge);
}

static void test_placeholder(void)
{
    g_autoptr(PlGame) game = open_port();

    g_assert_true(pl_game_is_placeholder(game, N_AREAS));
    g_assert_cmpuint(pl_game_get_area(game, N_AREAS)->objects->len, ==, 0);
    add_coins(game, 2, 3);

    g_autoptr(PlGame) saved = test_game_reopen(game);
    g_assert_true(pl_game_is_placeholder(saved, N_AREAS));
    add_coins(saved, N_AREAS, 3);

    g_autoptr(PlGame) filled = test_game_reopen(saved);
    g_assert_cmpuint(pl_game_get_area(filled, N_AREAS)->objects->len, ==, 3);
}

static void test_room_around_a_placeholder(void)
{
    g_autofree Cartridge *cartridge = cartridge_new(STREAMS);
    const guint marker = STREAMS + 6, last_objects = STREAMS + 14;

    fill(cartridge, cartridge->end, SEAM, PL_SPARE_BYTE);
    fill(cartridge, last_objects, last_objects + 5, PL_SPARE_BYTE);
    pl_layout_define(&cartridge->layout, PL_SYMBOL_STREAMS_COPIED, TRUE, 0);
    aim(cartridge, 2, PL_STREAM_OBJECTS, marker);

    /* The first area moves away, and leaves nothing but free bytes before the marker. */
    g_autoptr(PlGame) game = cartridge_open(cartridge);
    add_coins(game, 1, 10);

    g_autoptr(PlGame) saved = save(game);
    add_coins(saved, N_AREAS, 10);
    pl_game_free(save(saved));
}

static void assert_is_copied_whole(const PlGame *game)
{
    g_autoptr(PlGame) saved = test_game_reopen(game);
    GBytes *stream = pl_game_get_stream(saved, 1, PL_STREAM_OBJECTS)->bytes;
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(stream, &size);

    g_assert_true(test_streams_equal(saved, game, 1));
    g_assert_cmpuint(pl_game_get_area(saved, 1)->objects->len, ==,
                     pl_game_get_area(game, 1)->objects->len);
    g_assert_true(memchr(bytes, PL_OBJECT_STREAM_END, size) == bytes + size - 1);
    g_assert_cmpuint(size, <=, 256);
}

/* With a page flag, the second byte of such a pipe is $FD. */
static void test_marker_within_a_record(void)
{
    g_autoptr(PlGame) game = open_port();
    g_autoptr(PlGame) other = pl_game_copy(game);

    test_add_object(pl_game_edit_area(game, 1), PL_OBJECT_ENTERABLE_PIPE, 20, 5, 6);
    assert_is_copied_whole(game);

    test_add_object(pl_game_edit_area(other, 1), PL_OBJECT_ENTERABLE_PIPE, 20, 5, 5);
    g_autoptr(PlGame) flagged = test_game_reopen(other);
    pl_area_object(pl_game_edit_area(flagged, 1), 2)->length = 6;
    assert_is_copied_whole(flagged);
}

static void assert_refused(const PlGame *game, const char *cause)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(pl_game_build_rom(game, &error));
    assert_contains(error->message, cause);
}

static void test_what_cannot_be_copied(void)
{
    g_autoptr(PlGame) full = open_port();
    g_autoptr(PlGame) linked = pl_game_copy(full);
    g_autoptr(PlGame) cloudy = pl_game_copy(full);
    g_autoptr(GBytes) link = test_bytes_from_hex("1e21ff ff");

    add_coins(full, 1, PL_MAX_OBJECT_RECORDS - 3);
    assert_is_copied_whole(full);
    add_coins(full, 1, 1);
    assert_refused(full, "1 object record more");

    pl_enemy_stream_decode(pl_game_edit_area(linked, 1), pl_game_get_catalogue(linked), link);
    assert_refused(linked, "one of its bytes for the end");

    pl_game_edit_area(cloudy, 1)->header = pl_header_decode((guint8[]){ 0x50, 0xFD });
    assert_refused(cloudy, "Change its floor");
}

/* Expand would cut tables of words apart. */
static void test_expand_is_not_offered(void)
{
    g_autofree Cartridge *cartridge = cartridge_new(STREAMS);
    g_autoptr(GByteArray) file =
        g_bytes_unref_to_array(test_bytes_from_hex("4e45531a 02 01 01 000000000000000000"));
    g_autoptr(GError) error = NULL;

    fill(cartridge, cartridge->end, PL_ADDRESS_SPACE, PL_SPARE_BYTE);
    put_hex(cartridge->layout.memory, cartridge->end, "b9 41 81");
    pl_descriptor_write(&cartridge->layout, cartridge->layout.memory + PL_PROGRAM_ADDRESS);
    g_byte_array_append(file, cartridge->layout.memory + PL_PROGRAM_ADDRESS, PL_PROGRAM_SIZE);
    g_byte_array_append(file, cartridge->others, PL_TILES_SIZE);

    g_autoptr(GBytes) image = g_bytes_new(file->data, file->len);
    g_autoptr(PlGame) game = test_game_from_bytes(image);
    g_assert_false(pl_game_can_expand(game));
    g_assert_null(pl_game_expand(game, &error));
    assert_contains(error->message, "code of its own");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/banks/seam", test_seam);
    g_test_add_func("/banks/padding", test_padding);
    g_test_add_func("/banks/other-banks-refer", test_other_banks_refer);
    g_test_add_func("/banks/rest-of-padding", test_rest_of_padding);
    g_test_add_func("/banks/zeros-of-a-table", test_zeros_of_a_table);
    g_test_add_func("/banks/views-and-switched-tables", test_views_and_switched_tables);
    g_test_add_func("/banks/placeholder", test_placeholder);
    g_test_add_func("/banks/room-around-a-placeholder", test_room_around_a_placeholder);
    g_test_add_func("/banks/marker-within-a-record", test_marker_within_a_record);
    g_test_add_func("/banks/what-cannot-be-copied", test_what_cannot_be_copied);
    g_test_add_func("/banks/expand-is-not-offered", test_expand_is_not_offered);
    return g_test_run();
}
