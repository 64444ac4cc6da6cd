/* Grids as text: reading them as people save them, and what their letters ask for. */
#include "level/format/pl-stream.h"
#include "level/text/pl-letters.h"
#include "support/test-level.h"

#define LEVEL "-?E-\n-<>B\nX[]E\n"
#define COLUMN "000000000000c1000000005454"

static PlGridFile *read_text(const char *text, const char *encoding, GError **error)
{
    gsize size = 0;
    char *data = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);

    return pl_grid_file_read(bytes, error);
}

static void test_rows(void)
{
    g_autoptr(PlGridFile) low = read_text(LEVEL, "UTF-8", NULL);
    g_autoptr(PlGridFile) tall =
        read_text("-\no\nS\n-\n-\n-\n-\n-\n-\n-\n-\nx\n-\n<\n", "UTF-8", NULL);

    g_assert_cmpmem(low->cells, low->n_columns * PL_ROWS,
                    "-----------XX"
                    "---------?<[["
                    "---------E>]]"
                    "----------BE-",
                    4 * PL_ROWS);
    g_assert_cmpuint(low->n_lines_above, ==, 0);
    g_assert_cmpmem(tall->cells, PL_ROWS, "S----------<[", PL_ROWS);
    g_assert_cmpuint(tall->n_lines_above, ==, 2);
    g_assert_cmpuint(tall->n_cells_above, ==, 1);
}

static void test_as_people_save(void)
{
    static const struct {
        const char *clean, *saved;
    } cases[] = {
        { LEVEL, "-?E-\r\n-<>B\r\nX[]E\r\n" },
        { LEVEL, "-?E-\r-<>B\rX[]E" },
        { LEVEL, "\xEF\xBB\xBF" LEVEL },
        { LEVEL, "\n \n  -?E- \n  -<>B\t\n  X[]E\n\n \n" },
        { COLUMN, "000000000000C1000000005454\r\n\r\n" },
        { COLUMN, "00 00 00 00 00 00 c1 00 00 00 00 54 54 " },
        { COLUMN, "// Mine\n{ \"builder\": \"native\", \"columns\": [\"" COLUMN "\"] }" },
    };
    static const char *const encodings[] = { "UTF-8", "UTF-16" };

    for (gsize i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PlGridFile) clean = read_text(cases[i / 2].clean, "UTF-8", NULL);
        g_autoptr(PlGridFile) saved = read_text(cases[i / 2].saved, encodings[i % 2], &error);

        g_assert_no_error(error);
        g_assert_cmpint(saved->form, ==, clean->form);
        g_assert_cmpmem(saved->cells, saved->n_columns * PL_ROWS, clean->cells,
                        clean->n_columns * PL_ROWS);
    }
}

static void assert_refused(const char *text, const char *start)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(read_text(text, "UTF-8", &error));
    if (!g_str_has_prefix(error->message, start))
        g_assert_cmpstr(error->message, ==, start);
}

static char *repeat(const char *piece, guint count)
{
    GString *text = g_string_new(NULL);

    while (count-- > 0)
        g_string_append(text, piece);
    return g_string_free(text, FALSE);
}

static void test_refusals(void)
{
    g_autofree char *wide = repeat("X", PL_MAX_COLUMNS + 1);
    g_autofree char *tall = repeat("X\n", PL_GRID_FILE_MAX_LINES + 1);
    g_autofree char *far = repeat(COLUMN "\n", PL_MAX_COLUMNS + 1);
    g_autofree char *huge = g_strnfill(PL_AREA_FILE_MAX_SIZE + 1, 'X');

    assert_refused(" \n", "The grid is empty");
    assert_refused("\n----\nXXX\n", "Line 3, column 4: all lines");
    assert_refused("----\n\nXXXX\n", "Line 2, column 1: all lines");
    assert_refused("--–-\nXXXX\n", "Line 1, column 3: “–” is none");
    assert_refused("----\nXX X\n", "Line 2, column 3: U+0020 is none");
    assert_refused("-g--\n####\n",
                   "Line 1, column 2: “g” is none of the letters -XS?QoE<>[]Bb. The");
    assert_refused("-xx-\nx--x\n", "This is only a player’s path");
    assert_refused(COLUMN "\n0000\n", "Line 2, column 5: a line must have 13");
    assert_refused(COLUMN "00\n", "Line 1, column 27: a line must have 13");
    assert_refused("00O0\n" COLUMN, "Line 1, column 3: “O” is no hex digit");
    assert_refused("{ \"columns\": [7] }", "“columns”: Line 1");
    assert_refused("{ \"objects\": [] }", "This JSON has no");
    assert_refused(wide, "Line 1, column 1025: an area has at most");
    assert_refused(tall, "Line 65, column 1: a level in letters");
    assert_refused(far, "Line 1025, column 1: an area has at most");
    assert_refused(huge, "This is too much");
}

static void test_grades(void)
{
    static const struct {
        int column;
        guint8 metatile;
        PlGrade grade;
    } cases[] = {
        { 0, 0x54, PL_GRADE_RIGHT }, { 0, 0x61, PL_GRADE_RIGHT }, { 0, 0x51, PL_GRADE_NEAR },
        { 0, 0x00, PL_GRADE_WRONG }, { 0, 0x56, PL_GRADE_WRONG }, /* a vine */
        { 1, 0x51, PL_GRADE_RIGHT }, { 1, 0x54, PL_GRADE_NEAR },  { 2, 0x00, PL_GRADE_RIGHT },
        { 2, 0x87, PL_GRADE_NEAR },  { 2, 0x25, PL_GRADE_WRONG }, /* a flagpole */
        { 3, 0x12, PL_GRADE_RIGHT }, { 3, 0x10, PL_GRADE_WRONG }, /* it could be entered */
        { 4, 0xC1, PL_GRADE_RIGHT }, { 5, 0xC0, PL_GRADE_RIGHT }, { 6, 0x00, PL_GRADE_RIGHT },
        { 7, 0x64, PL_GRADE_RIGHT }, { 8, 0xC2, PL_GRADE_RIGHT }, { 8, 0x00, PL_GRADE_NEAR },
    };
    PlSite site = { test_level_tables(), { PL_AREA_OVERWORLD } };
    g_autoptr(PlGridFile) grid = read_text("XS-<?QEBo", "UTF-8", NULL);
    g_autoptr(PlWishes) wishes = pl_grid_file_get_wishes(grid, &site, PL_FOREGROUND_NONE);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpint(
            pl_wishes_grade(wishes, cases[i].column, PL_LAST_LETTER_ROW, cases[i].metatile), ==,
            cases[i].grade);
}

static void test_enemies(void)
{
    const PlCatalogue *catalogue = test_level_tables()->catalogue;
    g_autofree char *crowd = repeat("E-", 200);
    g_autoptr(PlGridFile) few = read_text("E-E\nXX-", "UTF-8", NULL);
    g_autoptr(PlGridFile) many = read_text(crowd, "UTF-8", NULL);
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);
    PlId link = test_add_enemy(area, PL_ENEMY_LINK, 1, 0);

    test_add_enemy(area, PL_ENEMY_LAKITU, 20, 2);
    g_assert_cmpuint(pl_letters_give_enemies(area, few, catalogue), ==, 0);
    g_assert_cmpuint(area->enemies->len, ==, 3);
    g_assert_cmpint(pl_area_enemy(area, 1)->kind, ==, PL_ENEMY_GOOMBA);
    g_assert_cmpint(pl_area_enemy(area, 1)->row, ==, 11);
    g_assert_cmpint(pl_area_enemy(area, 2)->kind, ==, PL_ENEMY_RED_PARATROOPA);

    g_assert_cmpuint(pl_letters_give_enemies(area, many, catalogue), ==,
                     200 - (PL_MAX_ENEMY_BYTES - PL_LINK_RECORD_SIZE) / PL_RECORD_SIZE);
    g_assert_nonnull(pl_area_find_enemy(area, link));
}

static void test_scenery(void)
{
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_CASTLE);
    const guint clouds = 1, hills = 2;

    pl_letters_give_background(area, hills, test_level_tables());
    g_assert_cmpuint(area->header.background, ==, hills);

    test_add_object(area, PL_OBJECT_FLOOR_CHANGE, 20, 0, 1); /* to none */
    pl_letters_give_background(area, hills, test_level_tables());
    g_assert_cmpuint(area->header.background, ==, clouds);
    g_assert_cmpuint(pl_area_object(area, 0)->background, ==, clouds);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/grid-file/rows", test_rows);
    g_test_add_func("/grid-file/as-people-save", test_as_people_save);
    g_test_add_func("/grid-file/refusals", test_refusals);
    g_test_add_func("/grid-file/grades", test_grades);
    g_test_add_func("/grid-file/enemies", test_enemies);
    g_test_add_func("/grid-file/scenery", test_scenery);
    return g_test_run();
}
