/* Finding a game by its code, in made-up cartridges that have a loader and areas and no more. */
#include "game/finder/pl-finder.h"
#include "game/io/pl-open.h"
#include "game/layout/pl-pattern.h"
#include "game/model/pl-areas.h"
#include "game/storage/pl-space.h"
#include "support/test-game.h"
#include "support/test-images.h"
#include "support/test-level.h"
#include "support/test-support.h"

#define HEADER_SIZE 16
#define CHR_SIZE 0x2000
#define MAPPER_UXROM 2
#define MAPPER_MMC3 4
#define MAPPER_UNKNOWN 210
#define FILLER 0xEA

#define N_AREAS PL_N_AREA_TYPES
#define WORLD 0x0301
#define SERIES 0x0302

typedef enum {
    POINTERS_APART, /* a table of low bytes, and one of high */
    POINTERS_WORDS,
    POINTERS_PORTED, /* words as the sequels read them, for two series */
} Pointers;

typedef struct {
    guint bank;
    guint16 address;
} Spot;

typedef struct {
    guint n_banks;
    guint mapper;
    Pointers pointers;
    Spot code, data;
} Plan;

typedef struct {
    guint8 *at;
    guint16 address;
} Pen;

typedef struct {
    guint16 worlds, levels;
    guint16 bases[PL_N_STREAMS], low[PL_N_STREAMS], high[PL_N_STREAMS];
} Tables;

/* Making cartridges */

static Pen start_at(guint8 *image, Spot spot)
{
    return (Pen){ image + HEADER_SIZE + (gsize)spot.bank * PL_BANK_SIZE +
                      spot.address % PL_BANK_SIZE,
                  spot.address };
}

/* Writes hex in which each @ stands for the next argument, as a word. Returns: its address */
static guint16 put(Pen *pen, const char *pattern, ...)
{
    g_autoptr(GString) hex = g_string_new(NULL);
    guint16 start = pen->address;
    va_list words;

    va_start(words, pattern);
    for (const char *c = pattern; *c != '\0'; c++) {
        guint word = *c == '@' ? va_arg(words, guint) : 0;

        if (*c == '@')
            g_string_append_printf(hex, "%02x%02x", word & G_MAXUINT8, word >> 8);
        else
            g_string_append_c(hex, *c);
    }
    va_end(words);

    g_autoptr(GBytes) bytes = test_bytes_from_hex(hex->str);
    memcpy(pen->at, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    pen->at += g_bytes_get_size(bytes);
    pen->address += g_bytes_get_size(bytes);
    return start;
}

/* Two worlds of two levels. Each area has a block, in the column of its type plus @first_column. */
static Tables put_series(Pen *pen, Pointers pointers, guint first_column)
{
    guint stride = pointers == POINTERS_APART ? 1 : 2;
    Pen entries[PL_N_STREAMS];
    Tables tables = { .worlds = put(pen, "00 02") };

    tables.levels = put(pen, "20 40 00 60");
    for (int kind = PL_STREAM_ENEMIES; kind >= PL_STREAM_OBJECTS; kind--) {
        tables.bases[kind] = put(pen, "00 01 02 03");
        entries[kind] = *pen;
        tables.low[kind] = put(pen, "0000 0000 0000 0000");
        tables.high[kind] = tables.low[kind] + (stride == 1 ? N_AREAS : 1);
    }
    for (int kind = PL_STREAM_ENEMIES; kind >= PL_STREAM_OBJECTS; kind--) {
        for (guint area = 0; area < N_AREAS; area++) {
            guint8 *low = entries[kind].at + (gsize)area * stride;
            guint16 stream = kind == PL_STREAM_ENEMIES
                                 ? put(pen, "ab86 ff")
                                 : put(pen, "5001 @ fd", (first_column + area) << 4 | 7);

            *low = stream & G_MAXUINT8;
            low[tables.high[kind] - tables.low[kind]] = stream >> 8;
        }
    }
    return tables;
}

static guint16 put_loader(Pen *pen, Pointers pointers, const Tables *tables)
{
    guint16 start = pen->address;

    for (int kind = PL_STREAM_ENEMIES; kind >= PL_STREAM_OBJECTS; kind--) {
        gboolean is_high_first = pointers == POINTERS_PORTED;
        guint store_low = 0x85 | (0x30 + 2 * kind) << 8, store_high = store_low + 0x100;

        if (kind == PL_STREAM_OBJECTS)
            put(pen, "ac 0303");
        put(pen, "b9 @ 18 6d 0403", tables->bases[kind]);
        put(pen, pointers == POINTERS_APART ? "a8" : "0a a8");
        put(pen, "b9 @ @", is_high_first ? tables->high[kind] : tables->low[kind],
            is_high_first ? store_high : store_low);
        put(pen, "b9 @ @", is_high_first ? tables->low[kind] : tables->high[kind],
            is_high_first ? store_low : store_high);
    }
    put(pen, "60");
    return start;
}

static guint16 put_lookup(Pen *pen, const Tables *tables)
{
    return put(pen, "ac @ b9 @ 18 6d 0503 a8 b9 @ 60", WORLD, tables->worlds, tables->levels);
}

static GBytes *make_image(const Plan *plan)
{
    gsize prg_size = (gsize)plan->n_banks * PL_BANK_SIZE;
    gsize size = HEADER_SIZE + prg_size + CHR_SIZE;
    guint8 *image = g_malloc0(size);
    Pen header = { image }, code = start_at(image, plan->code), data = start_at(image, plan->data);

    memset(image + HEADER_SIZE, FILLER, prg_size);
    put(&header, "4e45531a @ @", plan->n_banks / 2 | 1 << 8,
        (plan->mapper & 0x0F) << 4 | (plan->mapper & 0xF0) << 8);

    Tables first = put_series(&data, plan->pointers, 1), second = first;
    if (plan->pointers == POINTERS_PORTED)
        second = put_series(&data, plan->pointers, 1 + N_AREAS);

    put(&code, "60");
    guint16 loader =
        plan->pointers == POINTERS_PORTED ? put(&code, "ad @ d0 2a", SERIES) : code.address;
    put_loader(&code, plan->pointers, &first);
    if (plan->pointers == POINTERS_PORTED) {
        put_loader(&code, plan->pointers, &second);
        put_lookup(&code, &first);
    }

    guint16 lookup = put_lookup(&code, &second);
    put(&code, "20 @ 20 @ 60", lookup, loader);
    return g_bytes_new_take(image, size);
}

/* Opening them */

static gsize locate(Spot spot)
{
    return HEADER_SIZE + (gsize)spot.bank * PL_BANK_SIZE + spot.address % PL_BANK_SIZE;
}

static int get_block_column(const PlGame *game, const char *level)
{
    return pl_area_object(pl_game_get_area(game, test_game_place(game, level).area), 0)->column;
}

/* An edit of the last series must be saved into the bank with the areas, and nowhere else. */
static void assert_opens_and_saves(const Plan *plan)
{
    g_autoptr(GBytes) image = make_image(plan);
    g_autoptr(PlGame) game = test_game_from_bytes(image);
    gboolean is_port = plan->pointers == POINTERS_PORTED;
    const char *level = is_port ? "A-2" : "1-2";

    g_assert_cmpuint(pl_game_get_n_areas(game), ==, is_port ? 2 * N_AREAS : N_AREAS);
    g_assert_cmpuint(pl_game_get_n_worlds(game), ==, is_port ? 4 : 2);
    g_assert_cmpint(get_block_column(game, "1-1"), ==, 1 + PL_AREA_OVERWORLD);
    g_assert_cmpint(get_block_column(game, "2-2"), ==, 1 + PL_AREA_CASTLE);
    g_assert_cmpint(get_block_column(game, level), ==,
                    1 + (is_port ? N_AREAS : 0) + PL_AREA_UNDERGROUND);
    g_assert_cmphex(pl_layout_address(pl_game_get_layout(game), PL_SYMBOL_WORLD), ==, WORLD);

    pl_area_object(pl_game_edit_area(game, test_game_place(game, level).area), 0)->column = 12;

    g_autoptr(PlGame) saved = test_game_reopen(game);
    const guint8 *before = g_bytes_get_data(image, NULL);
    const guint8 *after = g_bytes_get_data(pl_rom_get_bytes(pl_game_get_rom(saved)), NULL);
    gsize start = locate(plan->data), end = locate((Spot){ plan->data.bank + 1 });

    g_assert_cmpint(get_block_column(saved, level), ==, 12);
    g_assert_cmpmem(before, start, after, start);
    g_assert_cmpmem(before + end, g_bytes_get_size(image) - end, after + end,
                    g_bytes_get_size(image) - end);
}

static void test_one_piece(void)
{
    for (Pointers pointers = POINTERS_APART; pointers <= POINTERS_PORTED; pointers++)
        assert_opens_and_saves(&(Plan){ 4, 0, pointers, { 0, 0x8100 }, { 2, 0xC345 } });
}

static void test_loaded_at_6000(void)
{
    assert_opens_and_saves(&(Plan){ 8, 2, POINTERS_APART, { 0, 0x6100 }, { 0, 0x7000 } });
    assert_opens_and_saves(&(Plan){ 8, 2, POINTERS_APART, { 0, 0x6100 }, { 1, 0x8200 } });
}

static void test_any_banks(void)
{
    g_autoptr(GRand) rand = test_rand_new();

    for (guint i = 0; i < 60; i++) {
        Plan plan = { 8 << i % 3, i % 2 == 0 ? MAPPER_MMC3 : MAPPER_UNKNOWN, i / 2 % 3 };
        guint window = g_rand_int_range(rand, 0, 4);

        plan.code = (Spot){ g_rand_int_range(rand, 0, (int)plan.n_banks),
                            PL_PROGRAM_ADDRESS + window * PL_BANK_SIZE +
                                g_rand_int_range(rand, 2, PL_BANK_SIZE / 2) };
        window = (window + g_rand_int_range(rand, 1, 4)) % 4;
        plan.data =
            (Spot){ (plan.code.bank + g_rand_int_range(rand, 1, (int)plan.n_banks)) % plan.n_banks,
                    PL_PROGRAM_ADDRESS + window * PL_BANK_SIZE +
                        g_rand_int_range(rand, 0, PL_BANK_SIZE / 2) };
        g_test_message("code in %u at %04x, data in %u at %04x, of %u", plan.code.bank,
                       plan.code.address, plan.data.bank, plan.data.address, plan.n_banks);
        assert_opens_and_saves(&plan);
    }
}

/* Records can read as a call of a routine in their own bank, at any address. */
static void test_areas_that_look_like_code(void)
{
    const Plan plan = { 8, MAPPER_MMC3, POINTERS_WORDS, { 7, 0xE100 }, { 2, 0x8000 } };
    g_autoptr(GBytes) image = make_image(&plan);
    g_autoptr(PlGame) plain = test_game_from_bytes(image);

    for (guint address = PL_NES_WRAM_ADDRESS; address < PL_ADDRESS_SPACE; address += PL_BANK_SIZE) {
        g_autofree char *hex = g_strdup_printf("60 20 01 %02x", (address >> 8) + 0x10);
        g_autoptr(GBytes) poked = test_poke(image, locate(plan.data) + 0x1000, hex);
        g_autoptr(PlGame) game = test_game_from_bytes(poked);

        g_assert_cmpuint(pl_game_get_total_space(game), ==, pl_game_get_total_space(plain));
    }
}

/* The game switches in two banks as one, and its builder reads from the first. */
static void test_second_bank_of_a_pair(void)
{
    static const char *const heads[] = { "ea", "1720 fd ffff" };
    const Plan plan = { 16, MAPPER_UXROM, POINTERS_WORDS, { 15, 0xE100 }, { 2, 0x8000 } };
    g_autoptr(GBytes) image = make_image(&plan);
    g_autoptr(GBytes) with_vector = test_poke(image, locate((Spot){ 15, 0xFFFC }), "00e3");
    g_autoptr(GBytes) with_reset =
        test_poke(with_vector, locate((Spot){ 15, 0xE300 }), "a901 8d01e3 d0fe");
    g_autoptr(GBytes) with_builder = test_poke(with_reset, locate((Spot){ 15, 0xE400 }),
                                               "a20c a900 9d0004 ca 10fa ac0080 f000 ad0703 60");

    for (gsize i = 0; i < G_N_ELEMENTS(heads); i++) {
        g_autoptr(GBytes) used = test_poke(with_builder, locate((Spot){ 3 }), heads[i]);
        g_autoptr(PlGame) game = test_game_from_bytes(used);

        g_assert_cmpint(pl_layout_locate(pl_game_get_layout(game), 0xA000), ==,
                        locate((Spot){ 3 }));
    }
}

/* A guess would let the playtest write into something else. */
static void test_moved_variables_are_not_guessed(void)
{
    g_autoptr(GBytes) image =
        make_image(&(Plan){ 4, 0, POINTERS_APART, { 0, 0x8100 }, { 2, 0xC000 } });
    g_autoptr(PlGame) game = test_game_from_bytes(image);

    g_assert_false(pl_layout_has(pl_game_get_layout(game), PL_SYMBOL_AREA_POINTER));
}

/* Refusals */

static void assert_refused(GBytes *image, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = test_rom(image);

    g_assert_null(pl_layout_find(rom, &error));
    g_assert_error(error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME);
    assert_contains(error->message, cause);
}

static GBytes *erase(GBytes *image, gsize offset, gsize size)
{
    guint8 *bytes = g_memdup2(g_bytes_get_data(image, NULL), g_bytes_get_size(image));

    memset(bytes + offset, FILLER, size);
    return g_bytes_new_take(bytes, g_bytes_get_size(image));
}

static void test_refusals(void)
{
    const Plan plan = { 8, MAPPER_MMC3, POINTERS_PORTED, { 7, 0xE100 }, { 2, 0x8000 } };
    const gsize loaders_size = 0x5A, code_size = 0x100;
    g_autoptr(GBytes) image = make_image(&plan);
    g_autoptr(GBytes) other_game = erase(image, locate(plan.code), code_size);
    g_autoptr(GBytes) no_areas = erase(image, locate(plan.data), PL_BANK_SIZE);
    g_autoptr(GBytes) uncalled = erase(image, locate(plan.code) + loaders_size, code_size);
    g_autoptr(GBytes) own_levels = test_poke(uncalled, locate(plan.code) + code_size, "20 01e1");
    g_autoptr(GBytes) with_files = test_poke(image, locate(plan.code) + code_size,
                                             "ae0603 bd0090 8d0703 bd0490 8d0803 20f8e1");

    assert_refused(other_game, "the code of Super Mario Bros. is not in it");
    assert_refused(no_areas, "its areas are not where its loader looks");
    assert_refused(own_levels, "chooses its levels with code of its own");
    assert_refused(with_files, "still loads its levels as files");
}

/* The first game without its loader is still not called another game. */
static void test_own_loader(PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    const gsize loader_size = 0x40;
    g_autoptr(GBytes) image =
        erase(pl_rom_get_bytes(pl_game_get_rom(game)),
              pl_layout_locate_entry(layout, PL_SYMBOL_OPEN_AREA, 0), loader_size);

    assert_refused(image, "loads its areas with code of its own");
}

/* Patterns */

static void test_patterns(void)
{
    static const struct {
        const char *pattern, *code;
        int value; /* -1 for no match */
    } cases[] = {
        { "AD wwww 60", "ad3412 60", 0x1234 },
        { "AD wwww 60", "a534 60", 0x34 },
        { "AD wwww 60", "ad3412", -1 },
        { "4C wwww", "4434", -1 },
        { "A9 bb 8D", "a907 85", 7 },
        { "A9 .. ^60", "a907 60", 2 },
        { "EA ~ A9 bb 60", "ea a901 a902 60 a903 60", 2 },
        { "EA ~ A9 bb", "ea 00000000 00000000 00000000 00000000 00000000 00000000 a901", 1 },
        { "EA ~ A9 bb", "ea 00000000 00000000 00000000 00000000 00000000 00000000 00 a901", -1 },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) code = test_bytes_from_hex(cases[i].code);
        PlCodeBlock block = { g_bytes_get_data(code, NULL), { 0, g_bytes_get_size(code) } };
        guint values[PL_MAX_CAPTURES];
        gboolean matches = pl_pattern_matches_at(cases[i].pattern, &block, 0, values);

        g_assert_cmpint(matches ? (int)values[0] : -1, ==, cases[i].value);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/finder/one-piece", test_one_piece);
    g_test_add_func("/finder/loaded-at-6000", test_loaded_at_6000);
    g_test_add_func("/finder/any-banks", test_any_banks);
    g_test_add_func("/finder/areas-that-look-like-code", test_areas_that_look_like_code);
    g_test_add_func("/finder/second-bank-of-a-pair", test_second_bank_of_a_pair);
    g_test_add_func("/finder/moved-variables", test_moved_variables_are_not_guessed);
    g_test_add_func("/finder/refusals", test_refusals);
    test_add_for("/finder/own-loader", "smb", test_smb_game, test_own_loader);
    g_test_add_func("/finder/patterns", test_patterns);
    return g_test_run();
}
