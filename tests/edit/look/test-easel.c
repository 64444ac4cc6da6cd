/* Drawing on motifs: the tools, tiles that show twice, the guards, the clipboard and undo. */
#include "edit/look/pl-easel.h"
#include "nes/pl-nes-inspect.h"
#include "support/test-editor.h"
#include "support/test-run.h"
#include "support/test-support.h"

#define TILE_A 0x10
#define TILE_B 0x11
#define TILE_C 0x12

typedef struct {
    TestEditor *editor;
    PlDocument *document;
    PlEasel *easel;
    const PlEaselState *state;
    guint first_steps;
} Studio;

static Studio open_studio(const PlGame *game)
{
    TestEditor *editor =
        test_editor_new_for_game(game != NULL ? pl_game_copy(game) : test_demo_game());
    PlEasel *easel = pl_easel_new(editor->document);

    return (Studio){ editor, editor->document, easel, pl_easel_get_state(easel) };
}

static void close_studio(Studio *studio)
{
    g_assert_finalize_object(studio->easel);
    test_editor_free(studio->editor);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Studio, close_studio)

/* Two tiles, the second at @x, and both cleared. */
static Studio open_pair(guint second, int x, guint8 attributes)
{
    Studio studio = open_studio(NULL);
    PlMotif pair = { PL_MOTIF_FIGURE,
                     .figure = { 2, { { 0, 0, TILE_A }, { x, 0, second, attributes } } } };

    pl_easel_set_motif(studio.easel, &pair);
    pl_easel_delete(studio.easel);
    studio.first_steps = test_editor_count_steps(studio.editor);
    return studio;
}

static guint count_steps(Studio *studio)
{
    return test_editor_count_steps(studio->editor) - studio->first_steps;
}

static void stroke(Studio *studio, PlEaselTool tool, guint8 colour, int x, int y, int to_x,
                   int to_y)
{
    pl_easel_set_tool(studio->easel, tool);
    pl_easel_set_colour(studio->easel, colour);
    pl_easel_press(studio->easel, x, y);
    pl_easel_point(studio->easel, to_x, to_y);
    pl_easel_release(studio->easel);
}

static void dot(Studio *studio, guint8 colour, int x, int y)
{
    stroke(studio, PL_EASEL_PENCIL, colour, x, y, x, y);
}

static guint8 get_colour(Studio *studio, int x, int y)
{
    return pl_sketch_get_colour(pl_easel_get_sketch(studio->easel), x, y);
}

static char *spell_row(Studio *studio, int y)
{
    GString *row = g_string_new(NULL);

    for (int x = 0; x < pl_easel_get_sketch(studio->easel)->width; x++)
        g_string_append_c(row, ".123"[get_colour(studio, x, y)]);
    return g_string_free(row, FALSE);
}

#define assert_row(studio, y, wanted)                \
    G_STMT_START                                     \
    {                                                \
        g_autofree char *row = spell_row(studio, y); \
        g_assert_cmpstr(row, ==, wanted);            \
    }                                                \
    G_STMT_END

static void paste_row(Studio *studio, const char *row)
{
    g_autofree PlClip *clip = g_new(PlClip, 1);

    pl_clip_init(clip, (PlBox){ 0, 0, (int)strlen(row), 1 }, 0);
    for (int x = 0; row[x] != '\0'; x++)
        clip->colours[0][x] = row[x] == '.' ? 0 : row[x] - '0';
    pl_easel_paste(studio->easel, clip);
}

/* The tools */

static void test_pencil(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 8, 0);
    const guint8 *planes;

    pl_easel_set_colour(studio.easel, 2);
    pl_easel_press(studio.easel, 6, 1);
    pl_easel_point(studio.easel, 9, 1);
    planes = pl_game_get_layout(pl_document_get_game(studio.document))->tile_sets[0].bytes;
    g_assert_true(pl_document_is_editing(studio.document));
    g_assert_cmphex(planes[TILE_A * PL_TILE_BYTES + 1], ==, 0x00);
    g_assert_cmphex(planes[TILE_A * PL_TILE_BYTES + PL_TILE_SIZE + 1], ==, 0x03);
    g_assert_cmphex(planes[TILE_B * PL_TILE_BYTES + PL_TILE_SIZE + 1], ==, 0xC0);

    pl_easel_point(studio.easel, 9, -5);
    pl_easel_release(studio.easel);
    assert_row(&studio, 0, ".........2......");
    assert_row(&studio, 1, "......2222......");
    g_assert_cmpuint(count_steps(&studio), ==, 1);

    dot(&studio, 2, 6, 1);
    g_assert_cmpuint(count_steps(&studio), ==, 1);
    pl_document_undo(studio.document);
    assert_row(&studio, 1, "................");
}

static void test_line_and_cancel(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 8, 0);

    pl_easel_set_tool(studio.easel, PL_EASEL_LINE);
    pl_easel_press(studio.easel, 0, 0);
    pl_easel_point(studio.easel, 0, 7);
    assert_row(&studio, 7, "1...............");
    pl_easel_point(studio.easel, 5, 1);
    pl_easel_release(studio.easel);
    assert_row(&studio, 0, "111.............");
    assert_row(&studio, 1, "...111..........");
    assert_row(&studio, 7, "................");

    pl_easel_press(studio.easel, 0, 7);
    g_assert_true(pl_easel_cancel(studio.easel));
    assert_row(&studio, 7, "................");
    g_assert_cmpuint(count_steps(&studio), ==, 1);
    g_assert_false(pl_easel_cancel(studio.easel));
}

static void test_fill_and_pick(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 8, 0);

    stroke(&studio, PL_EASEL_LINE, 1, 4, 0, 11, 7);
    stroke(&studio, PL_EASEL_FILL, 3, 15, 0, 0, 7);
    assert_row(&studio, 0, "....133333333333");
    assert_row(&studio, 7, "...........13333");

    stroke(&studio, PL_EASEL_PICK, 0, 4, 0, 4, 0);
    g_assert_cmpuint(studio.state->colour, ==, 1);
    g_assert_cmpint(studio.state->tool, ==, PL_EASEL_FILL);
    g_assert_cmpuint(count_steps(&studio), ==, 2);
}

static void test_fill_stops_at_gaps(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 10, 0);

    stroke(&studio, PL_EASEL_FILL, 2, 0, 0, 0, 0);
    assert_row(&studio, 3, "22222222..........");
    g_assert_null(studio.state->remark);
    dot(&studio, 1, 8, 0);
    g_assert_nonnull(studio.state->remark);
    g_assert_cmpuint(count_steps(&studio), ==, 1);
}

static void test_keys(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 8, 0);

    pl_easel_step(studio.easel, -1, 0, PL_EASEL_STEP_ANY);
    pl_easel_step(studio.easel, 1, 0, PL_EASEL_STEP_ANY);
    pl_easel_step(studio.easel, 1, 0, PL_EASEL_STEP_STROKE);
    pl_easel_step(studio.easel, 1, 0, PL_EASEL_STEP_STROKE);
    pl_easel_release(studio.easel);
    assert_row(&studio, 0, ".111............");

    pl_easel_set_tool(studio.easel, PL_EASEL_SELECT);
    pl_easel_step(studio.easel, -1, 0, PL_EASEL_STEP_STROKE);
    for (int i = 0; i < 6; i++)
        pl_easel_step(studio.easel, 1, 0, PL_EASEL_STEP_ANY);
    pl_easel_step(studio.easel, 1, 0, PL_EASEL_STEP_CURSOR);
    assert_row(&studio, 0, ".1......11......");
    g_assert_cmpint(studio.state->x, ==, 3);
    g_assert_cmpuint(count_steps(&studio), ==, 2);
}

static void test_waits_for_other_edits(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 8, 0);

    pl_document_begin_edit(studio.document, "Other");
    dot(&studio, 1, 0, 0);
    paste_row(&studio, "123");
    pl_easel_flip(studio.easel, FALSE);
    assert_row(&studio, 0, "................");
    pl_document_cancel(studio.document);
}

static void test_is_checked_when_it_ends(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 8, 0);
    g_autoptr(GArray) before = g_array_ref(pl_workspace_get_problems(studio.editor->workspace));

    pl_easel_press(studio.easel, 0, 0);
    g_assert_true(pl_workspace_get_problems(studio.editor->workspace) == before);
    pl_easel_release(studio.easel);
    g_assert_true(pl_workspace_get_problems(studio.editor->workspace) != before);
}

static gboolean is_garbled(PlChecker *checker, const PlGame *game)
{
    g_autoptr(GArray) problems = pl_checker_run(checker, game);

    for (guint i = 0; i < problems->len; i++) {
        if (pl_problem_at(problems, i)->kind == PL_PROBLEM_GARBLED_TITLE)
            return TRUE;
    }
    return FALSE;
}

/* Returns: (transfer full): @game, with the tiles of @other */
static PlGame *take_tiles(const PlGame *game, const PlGame *other)
{
    PlGame *copy = pl_game_copy(game);

    pl_game_take_rom_data(copy, pl_game_copy_rom_data(other));
    return copy;
}

static void cover_background(Studio *studio, guint8 colour)
{
    for (guint tile = PL_FIRST_BACKGROUND_TILE; tile < PL_N_TILES; tile++) {
        pl_easel_set_motif(studio->easel, &(PlMotif){ PL_MOTIF_TILE, tile });
        if (colour == 0)
            pl_easel_delete(studio->easel);
        else
            stroke(studio, PL_EASEL_FILL, colour, 0, 0, 0, 0);
    }
}

/* Solid tiles hide what is behind the title, so this is one problem that drawing can mend. */
static void test_title_is_checked_again(PlGame *game)
{
    g_auto(Studio) studio = open_studio(game);
    g_autoptr(PlChecker) checker = pl_checker_new();
    gboolean is_mended = FALSE;

    cover_background(&studio, 0);
    g_autoptr(PlGame) blank = pl_game_copy(pl_document_get_game(studio.document));
    cover_background(&studio, 1);
    for (int cell = 0; !is_mended && cell < PL_PAGE_COLUMNS * (PL_ROWS - 3); cell++) {
        test_run_add_object(test_run_clear_first_level(blank), PL_OBJECT_BRICK_COLUMN,
                            cell % PL_PAGE_COLUMNS, cell / PL_PAGE_COLUMNS, 2);

        g_autoptr(PlGame) solid = take_tiles(blank, pl_document_get_game(studio.document));
        is_mended = is_garbled(checker, blank) && !is_garbled(checker, solid);
    }
    g_assert_true(is_mended);
}

/* The selection */

static void test_moving_loses_nothing(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 8, 0);

    paste_row(&studio, "123.....33333333");
    pl_easel_cancel(studio.easel);
    stroke(&studio, PL_EASEL_SELECT, 0, 2, 0, 0, 0);
    stroke(&studio, PL_EASEL_SELECT, 0, 0, 0, 40, 0);
    assert_row(&studio, 0, "........33333331");
    stroke(&studio, PL_EASEL_SELECT, 0, 15, 0, 9, 0);
    assert_row(&studio, 0, "........31233333");
    pl_easel_flip(studio.easel, FALSE);
    assert_row(&studio, 0, "........33213333");
    pl_easel_delete(studio.easel);
    assert_row(&studio, 0, "........33333333");
    g_assert_cmpuint(count_steps(&studio), ==, 5);
}

static void test_undo_drops_the_selection(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 8, 0);

    paste_row(&studio, "12");
    pl_easel_step(studio.easel, 1, 0, PL_EASEL_STEP_ANY);
    pl_document_undo(studio.document);
    g_assert_cmpint(studio.state->selection.width, ==, 0);
    pl_easel_step(studio.easel, 1, 0, PL_EASEL_STEP_ANY);
    assert_row(&studio, 0, "12..............");
}

/* Tiles that show twice */

static void test_mirrored(void)
{
    g_auto(Studio) studio = open_pair(TILE_A, 8, PL_SPRITE_FLIP_X);

    dot(&studio, 2, 14, 0);
    assert_row(&studio, 0, ".2............2.");
    pl_easel_flip(studio.easel, FALSE);
    g_assert_cmpuint(count_steps(&studio), ==, 1);
    pl_easel_flip(studio.easel, TRUE);
    assert_row(&studio, 7, ".2............2.");
    g_assert_null(studio.state->remark);

    paste_row(&studio, "12......33333333");
    assert_row(&studio, 0, "12............21");
    g_assert_nonnull(studio.state->remark);

    /* Only the right copy is selected, so it is not overruled. */
    pl_easel_cancel(studio.easel);
    stroke(&studio, PL_EASEL_SELECT, 0, 8, 0, 15, 0);
    pl_easel_flip(studio.easel, FALSE);
    assert_row(&studio, 0, "......2112......");
    g_assert_null(studio.state->remark);
}

static void test_repeated(void)
{
    g_auto(Studio) studio = open_pair(TILE_A, 8, PL_SPRITE_FLIP_Y);
    PlBox copies[PL_SKETCH_MAX_PIECES];

    stroke(&studio, PL_EASEL_PENCIL, 3, 9, 0, 10, 0);
    assert_row(&studio, 0, ".........33.....");
    assert_row(&studio, 7, ".33.............");
    g_assert_cmpuint(pl_sketch_list_copies(pl_easel_get_sketch(studio.easel), 9, 0, copies), ==, 1);
    g_assert_cmpint(copies[0].x, ==, 1);
    g_assert_cmpint(copies[0].y, ==, 7);
}

static void test_overlapping(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 4, 0);
    PlMotif pair = studio.state->motif;

    pl_easel_set_motif(studio.easel, &(PlMotif){ PL_MOTIF_TILE, TILE_B });
    stroke(&studio, PL_EASEL_FILL, 3, 0, 0, 0, 0);
    pl_easel_set_motif(studio.easel, &pair);
    stroke(&studio, PL_EASEL_PENCIL, 1, 3, 0, 5, 0);
    dot(&studio, 0, 6, 0);
    assert_row(&studio, 0, "...111.33333");
}

/* The clipboard */

static void test_serialising(void)
{
    static const char *const broken[] = { "", "00 00 00 00", "00 00 02 01 01", "00 00 01 01 04" };
    g_auto(Studio) studio = open_pair(TILE_B, 8, 0);
    g_autofree PlClip *clip = g_new(PlClip, 1);

    stroke(&studio, PL_EASEL_PENCIL, 3, 5, 2, 9, 2);
    stroke(&studio, PL_EASEL_SELECT, 0, 4, 2, 7, 3);
    cairo_surface_destroy(pl_easel_copy(studio.easel, clip));

    g_autoptr(GBytes) bytes = pl_clip_serialise(clip);
    pl_easel_set_motif(studio.easel, &(PlMotif){ PL_MOTIF_TILE, TILE_C });
    pl_easel_delete(studio.easel);
    pl_clip_init(clip, (PlBox){ 0 }, 0);
    g_assert_true(pl_clip_deserialise(clip, bytes));
    pl_easel_paste(studio.easel, clip);
    assert_row(&studio, 2, ".....333");

    for (guint i = 0; i < G_N_ELEMENTS(broken); i++) {
        g_autoptr(GBytes) bad = test_bytes_from_hex(broken[i]);

        g_assert_false(pl_clip_deserialise(clip, bad));
    }
}

static PlImage *enlarge(PlImage *image, int factor)
{
    PlImage *large = pl_image_new(cairo_image_surface_get_width(image) * factor,
                                  cairo_image_surface_get_height(image) * factor);
    cairo_t *cr = cairo_create(large);

    pl_image_draw(image, cr, 0, 0, factor, CAIRO_FILTER_NEAREST);
    cairo_destroy(cr);
    return large;
}

static void test_pictures(void)
{
    g_auto(Studio) studio = open_pair(TILE_B, 8, 1);
    g_autofree PlClip *clip = g_new(PlClip, 1);

    paste_row(&studio, "123.321.123.321.");
    pl_easel_cancel(studio.easel);

    g_autoptr(PlImage) picture = pl_easel_copy(studio.easel, clip);
    g_autoptr(PlImage) large = enlarge(picture, 10);
    pl_easel_delete(studio.easel);
    pl_easel_paste_picture(studio.easel, large);
    assert_row(&studio, 0, "123.321.123.321.");
    g_assert_null(studio.state->remark);

    pl_easel_delete(studio.easel);
    assert_row(&studio, 0, "................");
    pl_image_get_line(picture, 0)[1] ^= 0x010101;
    pl_easel_paste_picture(studio.easel, picture);
    assert_row(&studio, 0, "123.321.123.321.");
    g_assert_nonnull(strstr(studio.state->remark, "nearest"));

    guint n_steps = count_steps(&studio);
    pl_image_get_line(large, 5)[5] = 0;
    pl_easel_paste_picture(studio.easel, large);
    g_assert_nonnull(strstr(studio.state->remark, "160×80"));
    pl_easel_paste_picture(studio.easel, NULL);
    g_assert_nonnull(strstr(studio.state->remark, "no picture"));
    g_assert_cmpuint(count_steps(&studio), ==, n_steps);
}

/* Whole games */

static void show_tile(Studio *studio, guint tile)
{
    PlMotif motif = pl_motif_for_tile(pl_easel_get_book(studio->easel), tile);

    pl_easel_set_motif(studio->easel, &motif);
}

static guint count_pixels(Studio *studio)
{
    guint count = 0;

    for (int i = 0; i < PL_TILE_SIZE * PL_TILE_SIZE; i++)
        count += get_colour(studio, i % PL_TILE_SIZE, i / PL_TILE_SIZE) != 0;
    return count;
}

static void test_locked_tiles(PlGame *game)
{
    g_auto(Studio) studio = open_studio(game);
    PlTileGuard guards[PL_N_TILES];
    guint n_locked = 0;

    pl_tile_guards_find(pl_game_get_layout(game), guards);
    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        if (!pl_tile_guard_is_lock(guards[tile]))
            continue;
        show_tile(&studio, tile);

        g_autofree char *words = pl_easel_describe_cursor(studio.easel);
        g_assert_true(g_str_has_suffix(words, pl_tile_guard_explain(guards[tile])));
        stroke(&studio, PL_EASEL_FILL, get_colour(&studio, 0, 0) ^ 1, 0, 0, 0, 0);
        g_assert_cmpstr(studio.state->remark, ==, pl_tile_guard_explain(guards[tile]));
        n_locked++;
    }
    g_assert_cmpuint(n_locked, >, 0);
    g_assert_cmpuint(count_steps(&studio), ==, 0);
}

/* Both tiles are erased, but for a pixel where they meet, and the game still runs. */
static void test_guard_keeps_the_least(PlGame *game)
{
    g_auto(Studio) studio = open_studio(game);
    PlTileGuard guards[PL_N_TILES];
    guint n_kept = 0;

    pl_tile_guards_find(pl_game_get_layout(game), guards);
    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        if (guards[tile] < PL_TILE_GUARD_SPRITE_ZERO)
            continue;
        show_tile(&studio, tile);
        pl_easel_delete(studio.easel);
        g_assert_cmpuint(count_pixels(&studio), ==, studio.state->remark != NULL);
        n_kept += count_pixels(&studio);
    }
    g_assert_cmpuint(n_kept, ==, 2);

    g_autoptr(PlGame) saved = test_game_reopen(pl_document_get_game(studio.document));
    g_autoptr(PlRun) run = test_run_start(saved, "1-1", (PlStartOptions){ 0 });
    int x = pl_run_get_player(run).x;
    test_run_hold(run, PL_NES_BUTTON_RIGHT, 30);
    g_assert_cmpint(pl_run_get_player(run).x, >, x);
}

static gboolean has_motif(const GArray *motifs, const PlMotif *motif)
{
    for (guint i = 0; i < motifs->len; i++) {
        if (pl_motif_equal(&g_array_index(motifs, PlMotif, i), motif))
            return TRUE;
    }
    return FALSE;
}

static GArray *list_everything(PlMotifBook *book)
{
    GArray *motifs = pl_motif_list(book, PL_MOTIF_METATILE);
    PlMotif frame = pl_motif_get_first(book);

    for (; !has_motif(motifs, &frame); frame = pl_motif_step(&frame, book, 1))
        g_array_append_val(motifs, frame);
    return motifs;
}

static void invert(Studio *studio)
{
    g_autofree PlClip *clip = g_new(PlClip, 1);

    cairo_surface_destroy(pl_easel_copy(studio->easel, clip));
    for (int i = 0; i < clip->box.width * clip->box.height; i++)
        clip->colours[i / clip->box.width][i % clip->box.width] ^= 3;
    pl_easel_paste(studio->easel, clip);
}

static gboolean has_same_tiles(const PlSketch *a, const PlSketch *b)
{
    for (guint i = 0; i < a->n_pieces; i++) {
        if (memcmp(a->pieces[i].planes, b->pieces[i].planes, PL_TILE_BYTES) != 0)
            return FALSE;
    }
    return TRUE;
}

/* Drawing over all of a motif changes just those others that are said to share its tiles. */
static void test_sharers(PlGame *game)
{
    g_auto(Studio) studio = open_studio(game);
    g_auto(Studio) untouched = open_studio(game);
    PlMotifBook *book = pl_easel_get_book(studio.easel);
    g_autoptr(GArray) all = list_everything(book);
    g_autoptr(GRand) rand = test_rand_new();
    guint n_shared = 0;

    for (int round = 0; round < 20; round++) {
        PlMotif *motif = &g_array_index(all, PlMotif, g_rand_int_range(rand, 0, (int)all->len));
        g_autoptr(GArray) sharers = pl_motif_list_sharers(motif, book);

        pl_easel_set_motif(studio.easel, motif);
        invert(&studio);
        for (guint i = 0; i < all->len; i++) {
            const PlMotif *other = &g_array_index(all, PlMotif, i);
            PlSketch before, after;

            pl_motif_read(other, pl_easel_get_book(untouched.easel), &before);
            pl_motif_read(other, book, &after);
            g_assert_true(other == motif ||
                          has_motif(sharers, other) != has_same_tiles(&before, &after));
        }
        n_shared += sharers->len;
        pl_document_undo(studio.document);
    }
    g_assert_cmpuint(n_shared, >, 0);
}

/* Each motif comes back as it was from a copy, and a metatile looks as it does on the canvas. */
static void test_every_motif(PlGame *game)
{
    g_auto(Studio) studio = open_studio(game);
    PlMotifBook *book = pl_easel_get_book(studio.easel);
    g_autoptr(GArray) all = list_everything(book);
    g_autofree PlClip *clip = g_new(PlClip, 1);

    g_assert_cmpuint(all->len, >, 100);
    for (guint i = 0; i < all->len; i++) {
        const PlMotif *motif = &g_array_index(all, PlMotif, i);
        g_autoptr(PlArt) art = pl_motif_art_new(motif, book);

        pl_easel_set_motif(studio.easel, motif);

        g_autoptr(PlImage) picture = pl_easel_copy(studio.easel, clip);
        pl_easel_paste(studio.easel, clip);
        g_assert_null(studio.state->remark);
        g_assert_null(pl_document_get_undo_label(studio.document));
        for (int y = 0; motif->kind == PL_MOTIF_METATILE && y < PL_METATILE_SIZE; y++) {
            guint32 pixel = pl_image_get_line(picture, y)[y];

            g_assert_cmphex(pixel != 0 ? pixel : pl_art_get_backdrop(art), ==,
                            pl_art_get_metatile(art, motif->number)->pixels[y][y]);
        }
    }
}

static void test_subjects_and_previews(PlGame *game)
{
    g_auto(Studio) studio = open_studio(game);
    PlMotifBook *book = pl_easel_get_book(studio.easel);
    g_autoptr(PlArt) art = pl_motif_art_new(&studio.state->motif, book);
    g_autoptr(GArray) outfits = pl_motif_list_variants(&studio.state->motif, book);
    PlSubject subject = { PL_SUBJECT_FIGURE, .figure = pl_figure_for_enemy(
                                                 art, &(PlEnemy){ .kind = PL_ENEMY_GREEN_KOOPA }) };
    PlMotif koopa = pl_motif_for_subject(book, &subject);
    g_autofree char *title = pl_motif_get_title(&koopa, book);
    guint32 backdrop;
    guint delay;
    g_autoptr(GPtrArray) steps = pl_motif_render_preview(&koopa, book, &delay);
    g_autoptr(PlImage) first =
        pl_motif_render(&g_array_index(outfits, PlMotif, 0), book, &backdrop);
    g_autoptr(PlImage) fiery =
        pl_motif_render(&g_array_index(outfits, PlMotif, 2), book, &backdrop);

    g_assert_cmpstr(title, ==,
                    pl_catalogue_enemy_label(pl_game_get_catalogue(game), PL_ENEMY_GREEN_KOOPA));
    g_assert_cmpuint(steps->len, ==, 2);
    g_assert_false(pl_image_equal(steps->pdata[0], steps->pdata[1]));
    g_assert_cmpuint(delay, ==, 133);
    g_assert_false(pl_image_equal(first, fiery));
    g_assert_cmpuint(pl_motif_for_tile(book, subject.figure.sprites[0].tile).palette, ==,
                     subject.figure.sprites[0].attributes & PL_SPRITE_PALETTE_MASK);
}

/* What is drawn on the player is what the console has for the sprites that it shows. */
static void test_reaches_the_console(PlGame *game)
{
    g_auto(Studio) studio = open_studio(game);
    const PlSketchPiece piece = pl_easel_get_sketch(studio.easel)->pieces[0];
    gboolean is_shown = FALSE;

    pl_easel_delete(studio.easel);
    stroke(&studio, PL_EASEL_LINE, 3, piece.place.x, piece.place.y, piece.place.x + 7,
           piece.place.y);

    g_autoptr(PlGame) saved = test_game_reopen(pl_document_get_game(studio.document));
    g_autoptr(PlRun) run = test_run_start(saved, "1-1", (PlStartOptions){ 0 });
    PlNes *nes = run->nes;
    test_run_hold(run, 0, 10);
    for (guint i = 0; i < 64; i++)
        is_shown |= pl_nes_get_oam(nes)[4 * i + 1] == piece.place.tile;
    g_assert_true(is_shown);
    for (guint i = 0; i < PL_TILE_BYTES; i++)
        g_assert_cmphex(pl_nes_peek_video(nes, piece.place.tile * PL_TILE_BYTES + i), ==,
                        i % PL_TILE_SIZE == 0 ? 0xFF : 0);
}

/* Whatever a hack has made of its tables, a stroke shows or is explained. */
static void draw_on_hack(const char *path)
{
    g_autoptr(GBytes) image = test_read_file(path);
    g_autoptr(PlGame) game = test_game_from_bytes(image);
    g_auto(Studio) studio = open_studio(game);
    g_autoptr(GArray) all = list_everything(pl_easel_get_book(studio.easel));
    guint n_drawn = 0;

    for (guint i = 0; i < all->len; i += 5) {
        pl_easel_set_motif(studio.easel, &g_array_index(all, PlMotif, i));

        PlSprite corner = pl_easel_get_sketch(studio.easel)->pieces[0].place;
        guint8 colour = get_colour(&studio, corner.x, corner.y) ^ 1;
        dot(&studio, colour, corner.x, corner.y);
        g_assert_true((get_colour(&studio, corner.x, corner.y) == colour) ==
                      (studio.state->remark == NULL));
        n_drawn += studio.state->remark == NULL;
    }
    g_test_message("%s: %u motifs, %u drawn on", path, all->len, n_drawn);
}

static void test_hacks(void)
{
    const char *folder = test_outside_path("SMB_HACKS");
    g_autoptr(GDir) dir = folder != NULL ? g_dir_open(folder, 0, NULL) : NULL;

    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        draw_on_hack(path);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/easel/pencil", test_pencil);
    g_test_add_func("/easel/line-and-cancel", test_line_and_cancel);
    g_test_add_func("/easel/fill-and-pick", test_fill_and_pick);
    g_test_add_func("/easel/fill-stops-at-gaps", test_fill_stops_at_gaps);
    g_test_add_func("/easel/keys", test_keys);
    g_test_add_func("/easel/waits-for-other-edits", test_waits_for_other_edits);
    g_test_add_func("/easel/is-checked-when-it-ends", test_is_checked_when_it_ends);
    test_add_for("/easel/title-is-checked-again", "smb", test_smb_game,
                 test_title_is_checked_again);
    g_test_add_func("/easel/moving-loses-nothing", test_moving_loses_nothing);
    g_test_add_func("/easel/undo-drops-the-selection", test_undo_drops_the_selection);
    g_test_add_func("/easel/mirrored", test_mirrored);
    g_test_add_func("/easel/repeated", test_repeated);
    g_test_add_func("/easel/overlapping", test_overlapping);
    g_test_add_func("/easel/serialising", test_serialising);
    g_test_add_func("/easel/pictures", test_pictures);
    test_add_for_all("/easel/locked-tiles", test_locked_tiles);
    test_add_for_games("/easel/guard-keeps-the-least", test_guard_keeps_the_least);
    test_add_for_all("/easel/sharers", test_sharers);
    test_add_for_all("/easel/every-motif", test_every_motif);
    test_add_for_all("/easel/subjects-and-previews", test_subjects_and_previews);
    test_add_for_all("/easel/reaches-the-console", test_reaches_the_console);
    g_test_add_func("/easel/hacks", test_hacks);
    return g_test_run();
}
