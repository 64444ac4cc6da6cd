/* What is learnt of a game by running it: its tiles, and the pictures of its enemies. */
#include "game/finder/pl-portraits.h"
#include "render/pl-figure.h"
#include "support/test-images.h"
#include "support/test-run.h"

#define HEADER_SIZE 16
#define HEADER_CHR_BANKS 5
#define HEADER_FLAGS 6
#define MAPPER_CNROM 3
#define RESET_VECTOR 0xFFFC
#define STUB_SIZE 9

/* Returns: the address of bytes that the game does not use */
static guint find_gap(const PlLayout *layout)
{
    const PlSymbolValue *pool = &layout->symbols[PL_SYMBOL_POOL];

    return pool->address + pool->size - STUB_SIZE;
}

/* Returns: (transfer full): the demo with noise for its first tiles, and its own behind them */
static GBytes *make_switching_demo(const PlGame *demo)
{
    const PlLayout *layout = pl_game_get_layout(demo);
    const guint8 *old = g_bytes_get_data(pl_rom_get_bytes(pl_game_get_rom(demo)), NULL);
    guint stub = find_gap(layout);
    gsize chr = HEADER_SIZE + PL_PROGRAM_SIZE, size = chr + (gsize)2 * PL_TILES_SIZE;
    guint8 *image = g_malloc(size);
    const guint8 code[STUB_SIZE] = { 0xA9,
                                     1,
                                     0x8D,
                                     (stub + 1) & G_MAXUINT8,
                                     (stub + 1) >> 8,
                                     0x4C,
                                     layout->memory[RESET_VECTOR],
                                     layout->memory[RESET_VECTOR + 1] };

    memcpy(image, old, chr);
    memset(image + chr, 0x5A, PL_TILES_SIZE);
    memcpy(image + chr + PL_TILES_SIZE, old + chr, PL_TILES_SIZE);
    image[HEADER_CHR_BANKS] = 2;
    image[HEADER_FLAGS] |= MAPPER_CNROM << 4;
    memcpy(image + pl_layout_locate(layout, stub), code, sizeof code);
    image[pl_layout_locate(layout, RESET_VECTOR)] = stub & G_MAXUINT8;
    image[pl_layout_locate(layout, RESET_VECTOR + 1)] = stub >> 8;
    return g_bytes_new_take(image, size);
}

static void test_switched_tiles(PlGame *demo)
{
    g_autoptr(GBytes) image = make_switching_demo(demo);
    g_autoptr(PlGame) game = test_game_from_bytes(image);
    const PlLayout *layout = pl_game_get_layout(game), *plain = pl_game_get_layout(demo);

    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++)
        g_assert_cmpmem(layout->tile_sets[type].bytes, PL_TILES_SIZE, plain->tile_sets[type].bytes,
                        PL_TILES_SIZE);
    g_assert_cmpint(pl_layout_locate_tiles(layout, 0), ==,
                    pl_layout_locate_tiles(plain, 0) + PL_TILES_SIZE);
}

static void test_odd_size_of_tiles(PlGame *demo)
{
    const gsize end = HEADER_SIZE + PL_PROGRAM_SIZE + 16;
    g_autoptr(GBytes) image = make_switching_demo(demo);
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(image, 0, end);
    /* NES 2.0, with the size of CHR as a power of two */
    g_autoptr(GBytes) odd = test_poke(cut, HEADER_CHR_BANKS, "10 31 08 00 f0");
    g_autoptr(PlGame) game = test_game_from_bytes(odd);

    g_assert_cmpint(pl_layout_locate_tiles(pl_game_get_layout(game), PL_TILES_SIZE - 1), ==, -1);
}

static PlBox measure(const PlLayout *layout, PlEnemyKind kind)
{
    g_autoptr(PlArt) art = pl_art_new(layout, &(PlTheme){ .context.type = PL_AREA_OVERWORLD });
    PlEnemy enemy = pl_enemy_make(kind, 20, 6);
    PlFigure figure = pl_figure_for_enemy(art, &enemy);

    return pl_figure_get_box(&figure);
}

/* They move for a frame or two before they are seen. */
#define DRIFT 4

static void test_portraits(PlGame *game)
{
    static const PlEnemyKind kinds[] = { PL_ENEMY_GOOMBA, PL_ENEMY_GREEN_KOOPA,
                                         PL_ENEMY_HORIZONTAL_LIFT };
    const PlLayout *known = pl_game_get_layout(game);
    g_autoptr(PlLayout) seen = pl_layout_revise(known, pl_game_get_rom(game));

    test_run_clear_first_level(game);

    g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ 0 });
    seen->symbols[PL_SYMBOL_ENEMY_FRAMES].known = FALSE;
    seen->symbols[PL_SYMBOL_PICTURES_LOW].known = FALSE;
    pl_portraits_take(seen, run->nes);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        PlBox expected = measure(known, kinds[i]), box = measure(seen, kinds[i]);

        g_assert_cmpint(box.width, ==, expected.width);
        g_assert_cmpint(box.height, ==, expected.height);
        g_assert_cmpint(ABS(box.x - expected.x), <=, DRIFT);
        g_assert_cmpint(ABS(box.y - expected.y), <=, DRIFT);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for("/trial/switched-tiles", "demo", test_demo_game, test_switched_tiles);
    test_add_for("/trial/odd-size-of-tiles", "demo", test_demo_game, test_odd_size_of_tiles);
    test_add_for_games("/trial/portraits", test_portraits);
    return g_test_run();
}
