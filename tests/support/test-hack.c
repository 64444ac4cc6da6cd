#include "support/test-hack.h"

#include "support/test-support.h"

#define MAGIC "PLUMBLINE"
#define RESET_VECTOR 0xFFFC
#define ADDED_CODE 0xFFD0
#define OPCODE_JMP 0x4C
#define MAPPER_BYTE 6
#define MAPPER_CNROM 3

static gsize get_size(const PlGame *game)
{
    return g_bytes_get_size(pl_rom_get_bytes(pl_game_get_rom(game)));
}

static guint8 *byte_at(const TestHack *hack, guint address)
{
    return hack->image + pl_layout_locate(pl_game_get_layout(hack->game), address);
}

TestHack test_hack_begin(const PlGame *game)
{
    TestHack hack = { game, g_memdup2(pl_game_get_rom_data(game), get_size(game)) };
    guint8 *descriptor = hack.image;

    if (!pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_POOL))
        return hack;
    while (memcmp(descriptor, MAGIC, sizeof MAGIC) != 0)
        descriptor++;
    for (descriptor += sizeof MAGIC + 1; *descriptor != PL_SYMBOL_POOL;)
        descriptor += 1 + sizeof(guint16[2]);
    *descriptor = PL_END_OF_SYMBOLS - 1;
    return hack;
}

void test_hack_clear(TestHack *hack)
{
    g_free(hack->image);
}

PlLocation test_hack_locate(const TestHack *hack, const char *name, PlStreamKind kind)
{
    PlId id = test_game_place(hack->game, name).area;

    return pl_origin_find_area(pl_game_get_origin(hack->game), id)->locations[kind];
}

void test_hack_aim(TestHack *hack, PlLocation stream, PlStreamKind kind, guint address)
{
    PlRomWriter writer = { pl_game_get_layout(hack->game), hack->image };
    const PlAddressTables *tables = &pl_address_tables[kind];
    guint index = stream.entry * pl_layout_stride(writer.layout, tables->low);

    pl_rom_writer_set(&writer, tables->low, index, address & G_MAXUINT8);
    pl_rom_writer_set(&writer, tables->high, index, address >> 8);
}

PlLocation test_hack_shorten(TestHack *hack, const char *name, guint count)
{
    PlLocation tail = test_hack_locate(hack, name, PL_STREAM_OBJECTS);

    tail.address += tail.size - count;
    tail.offset += tail.size - count;
    tail.size = count;
    hack->image[tail.offset - 1] = PL_OBJECT_STREAM_END;
    return tail;
}

void test_hack_add_code(TestHack *hack, const char *hex)
{
    g_autoptr(GBytes) code = test_bytes_from_hex(hex);
    gsize size = g_bytes_get_size(code);
    guint8 *vector = byte_at(hack, RESET_VECTOR);

    g_assert_cmphex(*byte_at(hack, ADDED_CODE), ==, PL_SPARE_BYTE);
    memcpy(byte_at(hack, ADDED_CODE), g_bytes_get_data(code, NULL), size);
    memcpy(byte_at(hack, ADDED_CODE + size), (guint8[]){ OPCODE_JMP, vector[0], vector[1] }, 3);
    vector[0] = ADDED_CODE & G_MAXUINT8;
    vector[1] = ADDED_CODE >> 8;
}

PlGame *test_hack_open(const TestHack *hack)
{
    g_autoptr(GBytes) image = g_bytes_new(hack->image, get_size(hack->game));

    return test_game_from_bytes(image);
}

gboolean test_streams_equal(const PlGame *a, const PlGame *b, PlId id)
{
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        if (!g_bytes_equal(pl_game_get_stream(a, id, kind)->bytes,
                           pl_game_get_stream(b, id, kind)->bytes))
            return FALSE;
    }
    return TRUE;
}

static void copy_tables(const PlLayout *view, guint8 *to, const guint8 *from)
{
    for (PlSymbol table = PL_SYMBOL_ENEMY_LOW; table <= PL_SYMBOL_AREA_BANKS; table++) {
        guint size = table == PL_SYMBOL_LOOP_OFFSETS ? pl_layout_size(view, PL_SYMBOL_LOOP_WORLDS)
                                                     : pl_layout_size(view, table);

        if (table == PL_SYMBOL_ENEMY_LOW || table == PL_SYMBOL_OBJECT_LOW)
            size *= pl_layout_stride(view, table);
        for (guint i = 0; i < size && pl_layout_has(view, table); i++)
            to[pl_layout_locate_entry(view, table, i)] =
                from[pl_layout_locate_entry(view, table, i)];
    }
}

void test_assert_only_levels_differ(const PlGame *saved, const PlGame *game)
{
    const GArray *spans = pl_game_get_origin(game)->spans;
    const PlLayout *layout = pl_game_get_layout(game);
    const guint8 *now = pl_game_get_rom_data(saved);
    g_autofree guint8 *expected = g_memdup2(pl_game_get_rom_data(game), get_size(game));

    for (guint i = 0; i < spans->len; i++) {
        const PlSegment *span = &g_array_index(spans, PlSegment, i);

        memcpy(expected + span->offset, now + span->offset, span->size);
    }
    for (guint i = 0; i <= layout->n_views; i++)
        copy_tables(pl_layout_get_view(layout, i), expected, now);
    if (pl_layout_has(layout, PL_SYMBOL_AREA_LOOPS)) {
        PlSegment bank =
            pl_layout_find_segment(layout, pl_layout_address(layout, PL_SYMBOL_TABLE_BANK),
                                   pl_layout_address(layout, PL_SYMBOL_AREA_LOOPS));

        memcpy(expected + bank.offset, now + bank.offset, bank.size);
    }
    g_assert_cmpmem(now, get_size(saved), expected, get_size(game));
}

PlGame *test_game_with_leftover(void)
{
    g_autoptr(PlGame) game = test_tight_game();
    g_auto(TestHack) hack = test_hack_begin(game);

    test_hack_shorten(&hack, "1-2", TEST_LEFTOVER_SIZE);
    return test_hack_open(&hack);
}

PlGame *test_game_that_cannot_grow(void)
{
    g_autoptr(PlGame) game = test_tight_game();
    g_auto(TestHack) hack = test_hack_begin(game);

    hack.image[MAPPER_BYTE] |= MAPPER_CNROM << 4;
    return test_hack_open(&hack);
}

PlGame *test_game_with_shared_stream(void)
{
    g_autoptr(PlGame) game = test_tight_game();
    g_auto(TestHack) hack = test_hack_begin(game);
    PlLocation old = test_hack_locate(&hack, "2-1", PL_STREAM_OBJECTS);

    test_hack_aim(&hack, old, PL_STREAM_OBJECTS,
                  test_hack_locate(&hack, "1-1", PL_STREAM_OBJECTS).address);

    g_autofree char *read =
        g_strdup_printf("bd %02x %02x", old.address & G_MAXUINT8, old.address >> 8);
    test_hack_add_code(&hack, read);
    return test_hack_open(&hack);
}
