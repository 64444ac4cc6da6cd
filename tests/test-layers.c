/* Each folder of src includes only from the layers below it; see docs/architecture.md. */
#include <glib.h>

typedef struct {
    const char *name;
    const char *allowed; /* the folders of its includes */
    gboolean has_gtk;
} Layer;

static const Layer layers[] = {
    { "level", "level" },
    { "rom", "rom" },
    { "nes", "nes" },
    { "demo/tool", "demo level" },
    { "game", "game level rom nes demo" }, /* of the demo, the built cartridge */
    { "play", "play game level rom nes" },
    { "render", "render game level rom nes" },
    { "edit", "edit play render game level rom nes" },
    { "cli", "cli edit play render game level rom nes" },
    { "app", "app edit play render game level rom nes", TRUE },
};

static void check_file(const Layer *layer, const char *path)
{
    g_autoptr(GRegex) include =
        g_regex_new("^#include [\"<]([\\w.]+)[/>]", G_REGEX_MULTILINE, 0, NULL);
    g_auto(GStrv) allowed = g_strsplit(layer->allowed, " ", -1);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *line = g_match_info_fetch(match, 0);
        g_autofree char *folder = g_match_info_fetch(match, 1);
        gboolean is_toolkit = g_regex_match_simple("^(gtk|gdk|adwaita|SDL)", folder, 0, 0);

        if (strchr(line, '"') != NULL ? !g_strv_contains((const char *const *)allowed, folder)
                                      : is_toolkit && !layer->has_gtk)
            g_test_fail_printf("%s: %s", path, line);
    }
}

static guint check_folder(const Layer *layer, const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    guint count = 0;

    for (const char *name; (name = g_dir_read_name(files)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (g_pattern_match_simple("*.c", name) || g_pattern_match_simple("*.h", name)) {
            check_file(layer, path);
            count++;
        } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            count += check_folder(layer, path);
        }
    }
    return count;
}

static void test_layer(gconstpointer data)
{
    const Layer *layer = data;
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "..", "src", layer->name, NULL);

    g_assert_cmpuint(check_folder(layer, folder), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autofree char *path = g_strconcat("/layers/", layers[i].name, NULL);

        g_test_add_data_func(path, &layers[i], test_layer);
    }
    return g_test_run();
}
