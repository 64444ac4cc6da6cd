/* FCEUX movies, as they are written and as editors leave them. */
#include "nes/pl-movie.h"

static PlMovie *parse(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));

    return pl_movie_new(bytes, error);
}

static void test_spellings(void)
{
    static const char *const texts[] = {
        "version 3\npalFlag 1\n|0|........|||\n|0|R......A|.L......||\n",
        "\xEF\xBB\xBFversion 3\r\npalFlag 1\r\n\r\n|0|........|||\r\n|0|R......A|.L......||",
        "comment a|b\nversion 3 \npalFlag 1\n|0|        |||\n|0|x      x| x      ||\n\n",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(PlMovie) movie = parse(texts[i], NULL);

        g_assert_cmpuint(pl_movie_get_length(movie), ==, 2);
        g_assert_cmpint(pl_movie_get_region(movie), ==, PL_NES_REGION_PAL);
        g_assert_cmphex(pl_movie_get_buttons(movie, 1, 0), ==,
                        PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_A);
        g_assert_cmphex(pl_movie_get_buttons(movie, 1, 1), ==, PL_NES_BUTTON_LEFT);
        g_assert_cmphex(pl_movie_get_buttons(movie, 2, 0), ==, 0);
    }
}

static void test_length(void)
{
    static const struct {
        const char *line, *after;
        guint length;
    } cases[] = {
        { "length 2", "", 2 },   { "length\t1\r", "", 1 },
        { "length 0", "", 0 },   { "length -1", "", 3 },
        { "length 300", "", 3 }, { "length 3", "\x03\xff\nbinary 1\n|\x01junk", 3 },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("version 3\n%s\n|0|.......A|||\n|0|.......A|||\n|0|.......A|||\n%s",
                            cases[i].line, cases[i].after);
        g_autoptr(PlMovie) movie = parse(text, NULL);

        g_assert_cmpuint(pl_movie_get_length(movie), ==, cases[i].length);
        g_assert_cmphex(pl_movie_get_buttons(movie, cases[i].length, 0), ==, 0);
    }
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        { "", "not an FCEUX movie" },
        { "|0|........|||", "not an FCEUX movie" },
        { "version 3\n|0|........|||\n|0|...", "Line 3" },
        { "version 3\nbinary 1\n", "binary" },
        { "version 3\nsavestate base64:AAAA\n", "saved state" },
        { "version 3\nlength all\n", "number of frames" },
        { "version 3\nport0 2\n", "light gun" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_null(parse(cases[i][0], &error));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nes/movie/spellings", test_spellings);
    g_test_add_func("/nes/movie/length", test_length);
    g_test_add_func("/nes/movie/refusals", test_refusals);
    return g_test_run();
}
