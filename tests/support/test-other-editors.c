#include "support/test-other-editors.h"

#include "game/io/pl-open.h"
#include "game/model/pl-worlds.h"
#include "support/test-support.h"

PlGame *test_greated_game(void)
{
    const char *path = test_outside_path("SMB_HACKS");
    g_autoptr(GDir) folder = path != NULL ? g_dir_open(path, 0, NULL) : NULL;

    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_autoptr(GBytes) image = g_str_has_suffix(name, ".nes") ? test_read_file(file) : NULL;
        g_autoptr(PlRom) rom = image != NULL ? pl_rom_new(image, NULL) : NULL;
        g_autoptr(PlGame) game = rom != NULL ? pl_game_new(rom, NULL) : NULL;

        if (game != NULL && pl_game_get_traits(game, 0).mazes == PL_MAZES_BY_AREA)
            return g_steal_pointer(&game);
    }
    if (path != NULL)
        g_test_skip("SMB_HACKS has no ROM of GreatEd's");
    return NULL;
}

/* Addresses in The Lost Levels. */
enum {
    KEY = 0x0765,
    KEY_OPERAND = 0x8CC7,
    SPARE_CODE = 0xB0D0,
    ENTER_SERIES_OPERAND = 0xBFEF,
    LOOKUP_OPERAND = 0xC2A5,
    LOOKUP = 0xC2B4,
};

/* The operands that lead to the tables of areas of the lettered worlds. */
static const guint table_operands[] = { 0xC2D3, 0xC2DC, 0xC2E1, 0xC2E9, 0xC2F2, 0xC2F7 };

#define N_HALFWAY_BYTES 8
#define HALFWAY_CODE_SIZE 12
#define HALFWAY_OPERAND 3

static guint8 *locate(guint8 *image, const PlLayout *view, guint address)
{
    return image + pl_layout_locate(view, address);
}

static void put_word(guint8 *at, guint word)
{
    at[0] = word & G_MAXUINT8;
    at[1] = word >> 8;
}

static void key_by_level(guint8 *image, const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    guint8 *keys = locate(image, layout, pl_layout_address(layout, PL_SYMBOL_LOOP_WORLDS));
    const guint8 routine[] = { 0x20, LOOKUP & 0xFF, LOOKUP >> 8, 0x8D, KEY & 0xFF, KEY >> 8, 0x60 };

    memcpy(locate(image, layout, SPARE_CODE), routine, sizeof routine);
    put_word(locate(image, layout, LOOKUP_OPERAND), SPARE_CODE);
    put_word(locate(image, layout, KEY_OPERAND), KEY);
    for (guint slot = 0; slot < pl_layout_size(layout, PL_SYMBOL_LOOP_WORLDS); slot++) {
        guint world = keys[slot];

        for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
            const PlArea *area = pl_game_get_area_at(game, i);

            if (area->loops->len > 0 && pl_area_loop(area, 0)->world == world)
                keys[slot] = pl_game_get_pointer(game, area->id);
        }
    }
}

/* The halfway pages and their code go before the restart offsets, and the tables of areas after. */
static void give_letters_mazes(guint8 *image, const PlLayout *layout)
{
    const PlLayout *view = pl_layout_for_series(layout, 1);
    guint tables = pl_layout_address(view, PL_SYMBOL_ENEMY_BASES);
    guint halfways = pl_layout_address(view, PL_SYMBOL_HALFWAY_PAGES);
    guint offsets = pl_layout_address(layout, PL_SYMBOL_LOOP_OFFSETS);
    guint n_checks = pl_layout_size(layout, PL_SYMBOL_LOOP_WORLDS);

    memcpy(locate(image, view, tables), view->memory + halfways,
           N_HALFWAY_BYTES + HALFWAY_CODE_SIZE);
    put_word(locate(image, view, tables + N_HALFWAY_BYTES + HALFWAY_OPERAND), tables);
    put_word(locate(image, view, ENTER_SERIES_OPERAND), tables + N_HALFWAY_BYTES);
    memcpy(locate(image, view, offsets), layout->memory + offsets, n_checks);
    memcpy(locate(image, view, offsets + n_checks), view->memory + tables, halfways - tables);
    for (gsize i = 0; i < G_N_ELEMENTS(table_operands); i++) {
        guint8 *operand = locate(image, view, table_operands[i]);

        put_word(operand, (operand[0] | operand[1] << 8) + offsets + n_checks - tables);
    }
}

static void clear_top_bits(guint8 *image, const PlLayout *view, PlSymbol table)
{
    for (guint i = 0; i < pl_layout_size(view, table); i++) {
        guint8 *byte = locate(image, view, pl_layout_address(view, table) + i);

        if (*byte != PL_SPARE_BYTE)
            *byte &= PL_POINTER_MASK;
    }
}

PlGame *test_jgreated_resave(const PlGame *game)
{
    g_autoptr(PlGame) saved = test_game_reopen(game);
    const PlLayout *layout = pl_game_get_layout(saved);
    GBytes *file = pl_rom_get_bytes(pl_game_get_rom(saved));
    guint8 *image = g_memdup2(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    g_autoptr(GBytes) resaved = g_bytes_new_take(image, g_bytes_get_size(file));

    clear_top_bits(image, layout, PL_SYMBOL_LOOP_WORLDS);
    clear_top_bits(image, pl_layout_for_series(layout, 1), PL_SYMBOL_LEVEL_TABLE);
    return test_game_from_bytes(resaved);
}

PlGame *test_jgreated_game(void)
{
    const char *path = test_outside_path("SMB2J_FDS");

    if (path == NULL)
        return NULL;

    g_autoptr(GBytes) file = test_read_file(path);
    g_autoptr(PlGame) game = test_game_from_bytes(file);
    GBytes *clean = pl_rom_get_bytes(pl_game_get_rom(game));
    guint8 *image = g_memdup2(g_bytes_get_data(clean, NULL), g_bytes_get_size(clean));
    g_autoptr(GBytes) patched = g_bytes_new_take(image, g_bytes_get_size(clean));

    key_by_level(image, game);
    give_letters_mazes(image, pl_game_get_layout(game));
    return test_game_from_bytes(patched);
}
