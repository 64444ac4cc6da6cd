/* The editor's picture against the console's screen, and the small pictures made from it. */
#include "game/io/pl-save.h"
#include "render/pl-png.h"
#include "render/pl-thumbnail.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-run.h"

#define STATUS_BAR_HEIGHT 32
#define SPRITE_WIDTH 8
#define SPRITE_HEIGHT 8
#define SCREEN_STEP 48 /* columns */
/* Blocks and coins shimmer through three colours in this many frames. */
#define SHIMMER_FRAMES 56

typedef gboolean Mask[PL_NES_HEIGHT][PL_NES_WIDTH];

static void mask_sprites(Mask mask, PlNes *nes)
{
    const guint8 *oam = pl_nes_get_oam(nes);

    memset(mask, 0, sizeof(Mask));
    for (const guint8 *sprite = oam; sprite < oam + PL_NES_OAM_SIZE; sprite += 4) {
        for (int y = sprite[0] + 1; y < MIN(sprite[0] + 1 + SPRITE_HEIGHT, PL_NES_HEIGHT); y++)
            for (int x = sprite[3]; x < MIN(sprite[3] + SPRITE_WIDTH, PL_NES_WIDTH); x++)
                mask[y][x] = TRUE;
    }
}

static guint count_wrong_pixels(PlRun *run, PlImage *image)
{
    static PlNesPicture picture;
    static Mask mask;
    int left = pl_run_get_player(run).screen_x;
    guint count = 0;

    pl_run_frame(run, &picture, NULL);
    mask_sprites(mask, run->nes);
    for (int y = STATUS_BAR_HEIGHT; y < PL_NES_HEIGHT; y++)
        for (int x = 0; x < PL_NES_WIDTH; x++)
            count += !mask[y][x] && pl_nes_palette[picture.pixels[y][x]] !=
                                        pl_image_get_line(image, y - STATUS_BAR_HEIGHT)[left + x];
    return count;
}

static void assert_screen(const PlGame *game, const PlPlace *place, const PlContext *context,
                          guint column)
{
    PlStartOptions options = { PL_START_COLUMN, column, .has_context = TRUE, .context = *context };
    g_autoptr(PlRun) run = pl_start(game, place, &options, NULL);
    g_autoptr(PlScene) scene = pl_scene_new(game, pl_game_get_area(game, place->area), context,
                                            PL_BUILDER_NATIVE, column + 2 * PL_PAGE_COLUMNS);
    g_autoptr(PlArt) art = pl_art_new_for_scene(game, scene, place);
    g_autoptr(PlImage) image = pl_render_scene(art, scene, PL_RENDER_BACKGROUND);
    guint fewest = G_MAXUINT;

    /* Above the screen the player touches nothing. */
    for (int frame = 0; frame < SHIMMER_FRAMES && fewest > 0; frame++) {
        pl_run_set(run, PL_SYMBOL_PLAYER_Y_HIGH, 0);
        pl_run_set(run, PL_SYMBOL_PLAYER_Y, G_MAXINT8);

        guint count = count_wrong_pixels(run, image);
        fewest = MIN(fewest, count);
    }
    if (fewest > 0)
        g_test_fail_printf("Area $%02X as type %d, column %u: %u pixels differ", place->pointer,
                           context->type, column, fewest);
}

static void test_every_area(PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        PlPlace place = pl_game_get_first_place(game, area->id);
        PlContext context = pl_area_get_context(area, place.world);
        guint end =
            pl_object_stream_count_columns(pl_game_get_stream(game, area->id, PL_STREAM_OBJECTS));

        if (pl_game_is_placeholder(game, area->id))
            continue;
        /* The last pages may have a warp zone's text. */
        for (guint column = 1; column == 1 || column + 4 * PL_PAGE_COLUMNS < end;
             column += SCREEN_STEP)
            assert_screen(game, &place, &context, column);
    }
}

static void test_every_context(PlGame *game)
{
    PlPlace place = test_game_place(game, "1-1");

    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        assert_screen(game, &place, &(PlContext){ type }, 20);
        assert_screen(game, &place, &(PlContext){ type, .cloud = TRUE }, 20);
    }
}

/* Every opaque pixel of a figure is on the console's screen in the same colour. The first and last
 * lines may be behind a pipe. */
static gboolean screen_has_figure(const PlNesPicture *picture, PlImage *figure, int top)
{
    int width = cairo_image_surface_get_width(figure),
        height = cairo_image_surface_get_height(figure);

    for (int left = 0; left + width <= PL_NES_WIDTH; left++) {
        gboolean matches = TRUE;

        for (int i = width; matches && i < width * (height - 1); i++) {
            guint32 pixel = pl_image_get_line(figure, i / width)[i % width];

            matches = pixel == 0 ||
                      pixel == pl_nes_palette[picture->pixels[top + i / width][left + i % width]];
        }
        if (matches)
            return TRUE;
    }
    return FALSE;
}

static void test_sprites(PlGame *game)
{
    static const PlEnemyKind kinds[] = { PL_ENEMY_GOOMBA, PL_ENEMY_GREEN_KOOPA, PL_ENEMY_RED_KOOPA,
                                         PL_ENEMY_BUZZY_BEETLE, PL_ENEMY_FALLING_LIFT };
    static PlNesPicture picture;

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        PlArea *area = test_run_clear_first_level(game);
        const PlEnemy *enemy = pl_area_find_enemy(area, test_add_enemy(area, kinds[i], 24, 11));
        g_autoptr(PlArt) art =
            pl_art_new(pl_game_get_layout(game), &(PlTheme){ { PL_AREA_OVERWORLD } });
        PlFigure figure = pl_figure_for_enemy(art, enemy);
        g_autoptr(PlImage) image = pl_render_figure(art, &figure);
        g_autoptr(PlRun) run = test_run_start(game, "1-1", (PlStartOptions){ PL_START_COLUMN, 19 });
        gboolean found = FALSE;

        for (int frame = 0; frame < 60 && !found; frame++) {
            pl_run_frame(run, &picture, NULL);
            found = screen_has_figure(&picture, image,
                                      pl_figure_get_box(&figure).y + STATUS_BAR_HEIGHT);
        }
        if (!found)
            g_error("%s is not as the game shows it", pl_enemy_info(kinds[i])->name.id);
    }
}

/* The sequels colour these by the world. */
static void test_plants_and_springs(PlGame *game)
{
    static const PlObjectKind kinds[] = { PL_OBJECT_SPRING, PL_OBJECT_PIPE,
                                          PL_OBJECT_HANGING_PIPE_LOW };
    static PlNesPicture picture;

    for (guint i = 0; i < pl_game_get_n_worlds(game) * G_N_ELEMENTS(kinds); i++) {
        PlContext context = { PL_AREA_OVERWORLD, .world = i / G_N_ELEMENTS(kinds) };
        PlObject object = pl_object_make(kinds[i % G_N_ELEMENTS(kinds)], 24, 9);
        g_autofree char *level =
            pl_place_get_level_name(game, &(PlPlace){ .world = context.world, .level = 2 });
        g_autoptr(PlGame) edited = pl_game_copy(game);
        PlArea *area = pl_game_edit_area(edited, test_game_place(game, level).area);

        if (!pl_layout_can_run_object(pl_game_get_layout(game), context.world, object.kind))
            continue;
        g_array_set_size(area->objects, 0);
        g_array_set_size(area->enemies, 0);
        area->header = (PlHeader){ .timer = 1, .entrance = 2, .floor = 1 };
        pl_area_add_object(area, &object);

        g_autoptr(PlArt) art = pl_art_new(pl_game_get_layout(game), &(PlTheme){ context });
        PlFigure figure = pl_figure_for_object(art, &object);
        g_autoptr(PlImage) image = pl_render_figure(art, &figure);
        g_autoptr(PlRun) run = test_run_start(
            edited, level,
            (PlStartOptions){ PL_START_COLUMN, 18, .has_context = TRUE, .context = context });
        gboolean found = FALSE;

        for (int frame = 0; frame < 300 && !found; frame++) {
            pl_run_frame(run, &picture, NULL);
            found = screen_has_figure(&picture, image,
                                      pl_figure_get_box(&figure).y + STATUS_BAR_HEIGHT);
        }
        if (!found)
            g_test_fail_printf("%s is not as %s shows it", pl_object_info(object.kind)->name.id,
                               level);
    }
}

/* All that can be placed has a figure near its record, or none. */
static void test_figures(PlGame *game)
{
    g_autoptr(PlArt) art = pl_art_new(pl_game_get_layout(game), &(PlTheme){ { PL_AREA_CASTLE } });
    const int column = 40;

    for (PlEnemyKind kind = 0; kind < PL_N_ENEMY_CODES; kind++) {
        PlEnemy enemy = pl_enemy_make(kind, column, 6);
        PlFigure figure = pl_figure_for_emblem(art, &enemy);
        PlBox box = pl_figure_get_box(&figure);

        if (pl_enemy_info(kind)->group < PL_ENEMY_GROUP_COMMANDS &&
            pl_layout_has_enemy(pl_game_get_layout(game), kind))
            g_assert_cmpint(box.width, >, 0);
        if (box.width > 0) {
            g_assert_cmpint(box.x, >=, (column - PL_FIGURE_REACH_COLUMNS) * PL_METATILE_SIZE);
            g_assert_cmpint(box.x + box.width, <=,
                            (column + PL_FIGURE_REACH_COLUMNS + 1) * PL_METATILE_SIZE);
        }
    }
}

static cairo_status_t read_bytes(void *stream, unsigned char *data, unsigned int size)
{
    return g_input_stream_read(stream, data, size, NULL, NULL) == size ? CAIRO_STATUS_SUCCESS
                                                                       : CAIRO_STATUS_READ_ERROR;
}

static void test_png(void)
{
    const int scale = 3;
    g_autoptr(PlGame) game = test_demo_game();
    PlPlace place = test_game_place(game, "1-2");
    g_autoptr(PlImage) image = pl_thumbnail_new_for_place(game, &place, 1);
    g_autoptr(GBytes) png = pl_png_from_image(image, scale);
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(png);
    g_autoptr(PlImage) large = cairo_image_surface_create_from_png_stream(read_bytes, stream);
    g_autoptr(PlImage) again = pl_image_shrink(large, scale);

    g_assert_cmpint(cairo_image_surface_get_height(large), ==, scale * PL_AREA_HEIGHT);
    g_assert_true(pl_image_equal(again, image));
}

static void take_gallery(GObject *source, GAsyncResult *result, gpointer gallery)
{
    *(PlGallery **)gallery = pl_gallery_new_finish(result);
}

static void test_gallery(PlGame *game)
{
    g_autoptr(PlGallery) gallery = NULL;

    pl_gallery_new_async(game, NULL, take_gallery, &gallery);
    while (gallery == NULL)
        g_main_context_iteration(NULL, TRUE);
    for (guint pointer = 0; pointer < PL_N_POINTERS; pointer++) {
        PlVerdict verdict = pl_atlas_trace_pointer(gallery->atlas, pointer)->verdict;

        g_assert_true((gallery->pictures[pointer] == NULL) == (verdict == PL_VERDICT_OUTSIDE));
    }

    g_autoptr(PlImage) one = pl_gallery_draw_sign(gallery, 0);
    g_autoptr(PlImage) two = pl_gallery_draw_sign(gallery, 1);
    g_assert_false(pl_image_equal(one, two));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/picture/every-area", test_every_area);
    test_add_for_all("/picture/every-context", test_every_context);
    test_add_for_all("/picture/sprites", test_sprites);
    test_add_for_all("/picture/figures", test_figures);
    test_add_for_sequels("/picture/plants-and-springs", test_plants_and_springs);
    g_test_add_func("/picture/png", test_png);
    test_add_for_games("/picture/gallery", test_gallery);
    return g_test_run();
}
