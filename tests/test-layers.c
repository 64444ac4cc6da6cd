/* The shape of src, as docs/architecture.md draws it: its layers, their rooms, and no circles. */
#include <glib.h>

#define MAX_ROOM_FILES 30

typedef struct {
    const char *name;
    const char *rooms; /* each includes only from those before it; "." is the layer's own folder */
    const char *below; /* the layers that it may include from */
    gboolean has_gtk;
} Layer;

static const Layer layers[] = {
    { "level", "model format build fit paint text", "" },
    { "music", "model format text midi", "" },
    { "rom", ".", "" },
    { "nes", ". boards", "" },
    { "demo", "tool", "level" },
    /* Of the demo it has only the built cartridge. */
    { "game", "layout finder model storage parts screens art rules music lift disk io build starts",
      "level music rom nes demo" },
    { "play", ".", "game level music rom nes" },
    { "render", ".", "game level music rom nes" },
    { "edit",
      "things check document commands pieces score arrange music look folder tools views files "
      "session",
      "play render game level music rom nes" },
    { "cli", ".", "edit play render game level music rom nes" },
    { "app", "widgets canvas inspector panels pages look play music window .",
      "edit play render game level music rom nes", TRUE },
};

/* A module is a path without its ".c" or ".h". */
typedef struct {
    GHashTable *includes; /* for each module, a GPtrArray of those that it includes */
    GString *faults;
} Survey;

static int find_word(const char *words, const char *word)
{
    g_auto(GStrv) list = g_strsplit(words, " ", -1);

    for (int i = 0; list[i] != NULL; i++) {
        if (g_str_equal(list[i], word))
            return i;
    }
    return -1;
}

static const Layer *find_layer(const char *path)
{
    for (gsize i = 0; i < G_N_ELEMENTS(layers); i++) {
        if (g_str_has_prefix(path, layers[i].name) && path[strlen(layers[i].name)] == '/')
            return &layers[i];
    }
    return NULL;
}

/* Returns: the place in @layer of the room that has @path, or -1 */
static int find_room(const Layer *layer, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);

    return find_word(layer->rooms, g_strv_length(steps) > 2 ? steps[1] : ".");
}

static gboolean may_include(const char *path, const char *header)
{
    const Layer *from = find_layer(path), *to = find_layer(header);

    if (to == NULL)
        return g_str_equal(header, "config");
    if (to != from)
        return find_word(from->below, to->name) >= 0;
    return find_room(to, header) <= find_room(from, path);
}

static void add_file(Survey *survey, const char *path, const char *text)
{
    g_autoptr(GRegex) include =
        g_regex_new("^#include ([\"<])(.*)\\.h", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *module = g_strndup(path, strlen(path) - strlen(".c"));
    const Layer *layer = find_layer(path);

    if (layer == NULL || find_room(layer, path) < 0) {
        g_string_append_printf(survey->faults, "%s is in no room\n", path);
        return;
    }
    if (!g_hash_table_contains(survey->includes, module))
        g_hash_table_insert(survey->includes, g_strdup(module),
                            g_ptr_array_new_with_free_func(g_free));
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *quote = g_match_info_fetch(match, 1);
        g_autofree char *header = g_match_info_fetch(match, 2);
        gboolean is_toolkit = g_regex_match_simple("^(gtk|gdk|adwaita|SDL)", header, 0, 0);

        if (*quote == '"' ? !may_include(path, header) : is_toolkit && !layer->has_gtk)
            g_string_append_printf(survey->faults, "%s includes %s\n", path, header);
        if (*quote == '"' && !g_str_equal(header, module))
            g_ptr_array_add(g_hash_table_lookup(survey->includes, module), g_strdup(header));
    }
}

/* Appends all else that is in @folder to @pending. */
static void add_folder(Survey *survey, const char *root, const char *folder, GPtrArray *pending)
{
    g_autofree char *location = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) names = g_dir_open(location, 0, NULL);
    guint count = 0;

    for (const char *name; names != NULL && (name = g_dir_read_name(names)) != NULL;) {
        g_autofree char *path = g_build_path("/", folder, name, NULL);
        g_autofree char *file = g_build_filename(root, path, NULL);
        g_autofree char *text = NULL;

        if (g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h")) {
            g_assert_true(g_file_get_contents(file, &text, NULL, NULL));
            add_file(survey, path, text);
            count++;
        } else {
            g_ptr_array_add(pending, g_steal_pointer(&path));
        }
    }
    if (count > MAX_ROOM_FILES)
        g_string_append_printf(survey->faults, "%s has %u files\n", folder, count);
}

/* Returns: (nullable): one of the modules that @module includes, of those that are left */
static const char *find_next(const Survey *survey, const char *module)
{
    const GPtrArray *includes = g_hash_table_lookup(survey->includes, module);

    for (guint i = 0; i < includes->len; i++) {
        if (g_hash_table_contains(survey->includes, g_ptr_array_index(includes, i)))
            return g_ptr_array_index(includes, i);
    }
    return NULL;
}

static gboolean is_dead_end(gpointer module, gpointer includes, gpointer survey)
{
    return find_next(survey, module) == NULL;
}

/* Once all dead ends are gone, any path from a module that is left runs into a circle. */
static void find_circle(Survey *survey)
{
    g_autoptr(GPtrArray) trail = g_ptr_array_new();

    while (g_hash_table_foreach_remove(survey->includes, is_dead_end, survey) > 0)
        continue;

    g_autoptr(GList) left =
        g_list_sort(g_hash_table_get_keys(survey->includes), (GCompareFunc)strcmp);
    if (left == NULL)
        return;

    const char *module = left->data;
    for (; !g_ptr_array_find_with_equal_func(trail, module, g_str_equal, NULL);
         module = find_next(survey, module)) {
        g_ptr_array_add(trail, (gpointer)module);
        g_string_append_printf(survey->faults, "%s > ", module);
    }
    g_string_append_printf(survey->faults, "%s\n", module);
}

static Survey begin_survey(void)
{
    return (Survey){ g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify)g_ptr_array_unref),
                     g_string_new(NULL) };
}

/* Returns: (transfer full): a line for each fault */
static char *finish_survey(Survey *survey)
{
    find_circle(survey);
    g_hash_table_unref(survey->includes);
    return g_string_free(survey->faults, FALSE);
}

static void test_source(void)
{
    Survey survey = begin_survey();
    g_autoptr(GPtrArray) pending = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(pending, g_strdup(""));
    for (guint i = 0; i < pending->len; i++)
        add_folder(&survey, g_test_get_filename(G_TEST_DIST, "..", "src", NULL),
                   g_ptr_array_index(pending, i), pending);
    g_assert_true(g_hash_table_contains(survey.includes, "game/model/pl-game"));

    g_autofree char *faults = finish_survey(&survey);
    g_assert_cmpstr(faults, ==, "");
}

static void test_faults_are_found(void)
{
    Survey survey = begin_survey();

    add_file(&survey, "game/pl-a.c", "");
    add_file(&survey, "game/model/pl-b.c", "#include \"game/io/pl-x.h\"\n#include \"rom/pl-x.h\"");
    add_file(&survey, "rom/pl-c.c", "#include \"nes/pl-x.h\"\n#include <gtk/gtk.h>");
    add_file(&survey, "nes/pl-d.c", "#include \"nes/pl-d.h\"\n#include \"nes/pl-e.h\"");
    add_file(&survey, "nes/pl-e.h", "#include \"nes/pl-f.h\"");
    add_file(&survey, "nes/pl-f.c", "#include \"nes/pl-d.h\"");

    g_autofree char *faults = finish_survey(&survey);
    g_assert_cmpstr(faults, ==,
                    "game/pl-a.c is in no room\n"
                    "game/model/pl-b.c includes game/io/pl-x\n"
                    "rom/pl-c.c includes nes/pl-x\n"
                    "rom/pl-c.c includes gtk/gtk\n"
                    "nes/pl-d > nes/pl-e > nes/pl-f > nes/pl-d\n");
}

/* Each room has a folder of tests, and there are no others. */
static void test_tests_mirror_rooms(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(layers); i++) {
        const char *folder = g_test_get_filename(G_TEST_DIST, layers[i].name, NULL);
        g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
        g_auto(GStrv) rooms = g_strsplit(layers[i].rooms, " ", -1);

        g_assert_nonnull(names);
        for (char **room = rooms; *room != NULL; room++) {
            if (!g_file_test(g_test_get_filename(G_TEST_DIST, layers[i].name, *room, NULL),
                             G_FILE_TEST_IS_DIR))
                g_test_fail_printf("%s/%s has no tests", layers[i].name, *room);
        }
        for (const char *name; (name = g_dir_read_name(names)) != NULL;) {
            g_autofree char *path = g_build_filename(folder, name, NULL);

            if (g_file_test(path, G_FILE_TEST_IS_DIR) && find_word(layers[i].rooms, name) < 0)
                g_test_fail_printf("%s is no room", path);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/source", test_source);
    g_test_add_func("/layers/faults-are-found", test_faults_are_found);
    g_test_add_func("/layers/tests-mirror-rooms", test_tests_mirror_rooms);
    return g_test_run();
}
