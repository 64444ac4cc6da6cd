/* How figures are put together from a game's tables of frames. The demo has whole pictures, so it
 * is given tables here in which each tile is its own index. */
#include "game/finder/pl-finder.h"
#include "render/pl-figure.h"
#include "support/test-game.h"

#define FRAMES 0x6000
#define OFFSETS 0x6100
#define ATTRIBUTES 0x6200
#define TABLE_SIZE 0x100
#define FRAME_SIZE 6
#define PALETTE 3

static PlLayout *make_layout(void)
{
    g_autoptr(PlGame) game = test_demo_game();
    PlLayout *layout = pl_layout_find(pl_game_get_rom(game), NULL);

    layout->symbols[PL_SYMBOL_PICTURES_LOW].known = FALSE;
    layout->symbols[PL_SYMBOL_ENEMY_FRAMES] = (PlSymbolValue){ TRUE, FRAMES };
    layout->symbols[PL_SYMBOL_ENEMY_FRAME_OFFSETS] = (PlSymbolValue){ TRUE, OFFSETS };
    layout->symbols[PL_SYMBOL_ENEMY_ATTRIBUTES] = (PlSymbolValue){ TRUE, ATTRIBUTES };
    for (guint i = 0; i < TABLE_SIZE; i++) {
        layout->memory[FRAMES + i] = i;
        layout->memory[OFFSETS + i] = i * FRAME_SIZE;
        layout->memory[ATTRIBUTES + i] = PALETTE;
    }
    return layout;
}

/* Each sprite is its tile, then < if it is mirrored and ^ if it is upside down. */
static void assert_tiles(PlFigure figure, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < figure.n_sprites; i++) {
        const PlSprite *sprite = &figure.sprites[i];

        g_string_append_printf(text, "%s%02x%s%s", i > 0 ? " " : "", sprite->tile,
                               sprite->attributes & PL_SPRITE_FLIP_X ? "<" : "",
                               sprite->attributes & PL_SPRITE_FLIP_Y ? "^" : "");
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static PlFigure make_enemy(PlEnemyKind kind, PlTheme theme)
{
    g_autoptr(PlLayout) layout = make_layout();
    g_autoptr(PlArt) art = pl_art_new(layout, &theme);
    PlEnemy enemy = pl_enemy_make(kind, 2, 6);

    return pl_figure_for_emblem(art, &enemy);
}

static PlFigure make_object(PlObjectKind kind)
{
    g_autoptr(PlLayout) layout = make_layout();
    g_autoptr(PlArt) art = pl_art_new(layout, &(PlTheme){ 0 });
    PlObject object = pl_object_make(kind, 2, 6);

    return pl_figure_for_object(art, &object);
}

static void test_creatures(void)
{
    static const struct {
        PlEnemyKind kind;
        const char *tiles;
    } cases[] = {
        { PL_ENEMY_GREEN_KOOPA, "01< 00< 03< 02< 05< 04<" },
        { PL_ENEMY_BLOOPER, "2b 2a< 2d 2c< 2f 2e<" },
        { PL_ENEMY_LAKITU, "67< 66< 69< 68< 6b 6a<" },
        { PL_ENEMY_BULLET_FRENZY, "31< 30< 33< 32< 35< 34<" },
        { PL_ENEMY_HANGING_PIRANHA_PLANT, "19^ 18<^ 1b^ 1a<^ 1d^ 1c<^" },
        { PL_ENEMY_BOWSER, "85< 84< 87< 86< 89< 88< 8b< 8a< 8d< 8c< 8f< 8e<" },
        { PL_ENEMY_FLAME_FRENZY, "51 52 53" },
        { PL_ENEMY_STOP_FRENZY, "" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_tiles(make_enemy(cases[i].kind, (PlTheme){ 0 }), cases[i].tiles);
}

static void test_stands_on_its_row(void)
{
    PlFigure figure = make_enemy(PL_ENEMY_GREEN_KOOPA, (PlTheme){ 0 });
    PlBox box = pl_figure_get_box(&figure);

    /* As on the console, its feet are one line into the ground. */
    g_assert_cmpint(box.x, ==, 2 * PL_METATILE_SIZE);
    g_assert_cmpint(box.y + box.height, ==, 6 * PL_METATILE_SIZE + 1);
    g_assert_cmpuint(figure.sprites[0].attributes & PL_SPRITE_PALETTE_MASK, ==, PALETTE);
}

static void test_captive(void)
{
    assert_tiles(make_enemy(PL_ENEMY_TOAD, (PlTheme){ 0 }), "a2 a3< a4 a5< a6 a7<");
    assert_tiles(make_enemy(PL_ENEMY_TOAD, (PlTheme){ .context.world = PL_WORLD_8 }),
                 "7e 7f 80 81 82 83<");
}

static void test_lengths(void)
{
    static const struct {
        PlEnemyKind kind;
        PlTheme theme;
        guint n_sprites;
    } cases[] = {
        { PL_ENEMY_FIREBAR, { { PL_AREA_CASTLE } }, 6 },
        { PL_ENEMY_LONG_FIREBAR, { { PL_AREA_CASTLE } }, 12 },
        { PL_ENEMY_RISING_LIFT, { { PL_AREA_OVERWORLD } }, 6 },
        { PL_ENEMY_RISING_LIFT, { { PL_AREA_CASTLE } }, 4 },
        { PL_ENEMY_BALANCE_LIFT, { { PL_AREA_OVERWORLD }, .hard = TRUE }, 4 },
        { PL_ENEMY_SMALL_RISING_LIFTS, { { PL_AREA_CASTLE } }, 2 * 3 },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpuint(make_enemy(cases[i].kind, cases[i].theme).n_sprites, ==,
                         cases[i].n_sprites);
}

static void test_objects(void)
{
    assert_tiles(make_object(PL_OBJECT_SPRING), "91 90< 93^ 92<^ 95^ 94<^");
    assert_tiles(make_object(PL_OBJECT_PIPE), "4f 4e< 51 50< 53 52<");
    assert_tiles(make_object(PL_OBJECT_FLAGPOLE), "7e 7f 7e");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/frames/creatures", test_creatures);
    g_test_add_func("/frames/stands-on-its-row", test_stands_on_its_row);
    g_test_add_func("/frames/captive", test_captive);
    g_test_add_func("/frames/lengths", test_lengths);
    g_test_add_func("/frames/objects", test_objects);
    return g_test_run();
}
