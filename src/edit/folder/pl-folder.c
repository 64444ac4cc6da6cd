#include "edit/folder/pl-folder.h"

#include <glib/gi18n.h>

#include "edit/folder/pl-look-files.h"
#include "level/format/pl-area-error.h"
#include "level/model/pl-language.h"
#include "music/text/pl-tune-text.h"
#include "rom/pl-file.h"

#define AREA_NAME "^0x[0-9a-f]{2}(-[a-z0-9-]+)?\\.json\\z"
#define POINTER_DIGITS 16
#define CONFLICT_MARKER "^(<{7}|={7}|>{7})( |\r?$)"
/* What editors, merges and Plumbline itself leave beside a file. */
#define LEFT_BEHIND "^[.#]|(~|\\.(bak|orig|rej|swp|tmp))\\z"

/* Names */

char *pl_folder_name_area(const char *file)
{
    return g_strconcat(PL_FOLDER_AREAS "/", file, NULL);
}

int pl_folder_parse_area_name(const char *file)
{
    if (!g_regex_match_simple(AREA_NAME, file, G_REGEX_RAW, 0))
        return -1;
    return (int)g_ascii_strtoull(file, NULL, POINTER_DIGITS);
}

char *pl_folder_name_tune(PlTuneId id)
{
    return g_strconcat(PL_FOLDER_MUSIC "/", pl_tune_id_get_name(id), "." PL_TUNE_TEXT_SUFFIX, NULL);
}

/* Messages */

gboolean pl_folder_blame(const char *name, GError **error)
{
    g_prefix_error(error, "%s: ", name);
    return FALSE;
}

void pl_folder_note(GString *notes, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(notes, format, arguments);
    va_end(arguments);
    g_string_append_c(notes, '\n');
}

/* Reading */

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *pl_folder_list(GFile *folder, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    GFileInfo *info = NULL;

    if (!g_file_query_exists(folder, NULL))
        return g_steal_pointer(&names);

    g_autoptr(GFileEnumerator) children = g_file_enumerate_children(
        folder, G_FILE_ATTRIBUTE_STANDARD_NAME, G_FILE_QUERY_INFO_NONE, NULL, error);
    while (children != NULL && g_file_enumerator_iterate(children, &info, NULL, NULL, error)) {
        if (info == NULL) {
            g_ptr_array_sort(names, compare_names);
            return g_steal_pointer(&names);
        }
        g_ptr_array_add(names, g_strdup(g_file_info_get_name(info)));
    }
    return NULL;
}

gboolean pl_folder_read(GFile *folder, const char *name, GBytes **contents, GError **error)
{
    g_autoptr(GFile) file = g_file_resolve_relative_path(folder, name);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_STANDARD_TYPE,
                                                  G_FILE_QUERY_INFO_NONE, NULL, &cause);

    *contents = NULL;
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return TRUE;
    if (info == NULL) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    if (g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR)
        return pl_game_fail(error, _("%s is not a plain file."), name);

    *contents = pl_file_read(
        file, g_str_has_suffix(name, ".json") ? PL_AREA_FILE_MAX_SIZE : PL_ASSET_MAX_SIZE, error);
    return *contents != NULL;
}

static char *get_text(GBytes *contents)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(contents, &size);

    return g_strndup(size > 0 ? data : "", size);
}

gboolean pl_folder_check_merged(GBytes *contents, GError **error)
{
    g_autofree char *text = get_text(contents);
    g_autoptr(GRegex) marker =
        g_regex_new(CONFLICT_MARKER, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    guint line = 1;
    int start = 0;

    if (!g_regex_match(marker, text, 0, &match))
        return TRUE;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    for (int i = 0; i < start; i++)
        line += text[i] == '\n';
    return pl_game_fail(error,
                        _("A merge has left a conflict at line %u. Keep the lines that are "
                          "right, and remove the markers."),
                        line);
}

gboolean pl_folder_mentions(GBytes *contents, const char *word)
{
    g_autofree char *text = get_text(contents);

    return strstr(text, word) != NULL;
}

/* Near misses */

/* Returns: whether at most one letter is added, dropped or changed, or two are swapped */
static gboolean is_one_slip_from(const char *a, const char *b)
{
    for (; *a != '\0' && *a == *b; a++)
        b++;
    if (*a == '\0' || *b == '\0')
        return strlen(a) + strlen(b) <= 1;
    return g_str_equal(a + 1, b) || g_str_equal(a, b + 1) || g_str_equal(a + 1, b + 1) ||
           (a[0] == b[1] && a[1] == b[0] && g_str_equal(a + 2, b + 2));
}

/* Returns: (transfer full): @name in lower case, up to its suffix or what a copy gets added */
static char *get_stem(const char *name)
{
    return g_strdelimit(g_ascii_strdown(name, (gssize)strcspn(name, ". (")), "_", '-');
}

static GPtrArray *list_known_names(const PlGame *game)
{
    g_autoptr(GArray) look = pl_look_files_list(game);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(names, g_strdup(PL_FOLDER_HACK));
    g_ptr_array_add(names, g_strdup(PL_FOLDER_WORLDS));
    g_ptr_array_add(names, g_strdup(PL_FOLDER_AREAS));
    g_ptr_array_add(names, g_strdup(PL_FOLDER_MUSIC));
    for (guint i = 0; i < look->len; i++)
        g_ptr_array_add(names, g_strdup(g_array_index(look, PlLookFile, i).name));
    return names;
}

/* hack.nes and hack.bps are the usual names of what is made of a folder. */
static gboolean is_near(const char *name, const char *known)
{
    g_autofree char *stem = get_stem(name);
    g_autofree char *known_stem = get_stem(known);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    gboolean has_suffix = strstr(lower, known + strlen(known_stem)) != NULL;

    if (has_suffix)
        return is_one_slip_from(stem, known_stem);
    return g_str_equal(stem, known_stem) && !g_str_equal(known, PL_FOLDER_HACK);
}

static gboolean is_left_behind(const char *name)
{
    return g_regex_match_simple(LEFT_BEHIND, name, G_REGEX_RAW, 0);
}

static void note_near_miss(const char *name, GPtrArray *known, GString *notes)
{
    g_autofree char *shown = g_filename_display_name(name);

    if (is_left_behind(name) || g_ptr_array_find_with_equal_func(known, name, g_str_equal, NULL))
        return;
    if (pl_folder_parse_area_name(name) >= 0) {
        pl_folder_note(notes, _("%s is not read. Areas belong in %s."), shown, PL_FOLDER_AREAS "/");
        return;
    }
    if (g_str_has_suffix(name, "." PL_TUNE_TEXT_SUFFIX)) {
        pl_folder_note(notes, _("%s is not read. Tunes belong in %s."), shown, PL_FOLDER_MUSIC "/");
        return;
    }
    if (pl_look_files_names_sheet(name)) {
        pl_folder_note(notes, _("%s is not read. This ROM has no such sheet of tiles."), shown);
        return;
    }
    for (guint i = 0; i < known->len; i++) {
        if (is_near(name, known->pdata[i])) {
            pl_folder_note(notes, _("%s is not read. Only %s is."), shown, (char *)known->pdata[i]);
            return;
        }
    }
}

static void note_near_area(const char *file, GString *notes)
{
    g_autofree char *shown = g_filename_display_name(file);
    g_autofree char *name = pl_folder_name_area(shown);
    g_autofree char *lower = g_ascii_strdown(file, -1);

    if (!is_left_behind(file) && pl_folder_parse_area_name(file) < 0 &&
        (strstr(lower, ".json") != NULL || g_str_has_prefix(lower, "0x")))
        pl_folder_note(notes,
                       _("%s is not read. The name of an area’s file is its pointer, in lower "
                         "case: 0x2a.json."),
                       name);
}

static gboolean names_tune(const char *name)
{
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        g_autofree char *known = pl_folder_name_tune(id);

        if (g_str_equal(name, known))
            return TRUE;
    }
    return FALSE;
}

static void note_near_tune(const char *file, GString *notes)
{
    g_autofree char *shown = g_filename_display_name(file);
    g_autofree char *name = g_strconcat(PL_FOLDER_MUSIC "/", shown, NULL);
    g_autofree char *lower = g_ascii_strdown(file, -1);
    g_autoptr(GString) all = g_string_new(NULL);

    if (names_tune(name) || is_left_behind(file))
        return;
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        g_autofree char *known = pl_folder_name_tune(id);
        const char *known_file = known + strlen(PL_FOLDER_MUSIC "/");

        if (is_near(file, known_file)) {
            pl_folder_note(notes, _("%s is not read. Only %s is."), name, known);
            return;
        }
        pl_phrase_add_item(all, pl_tune_id_get_name(id));
    }
    if (strstr(lower, "." PL_TUNE_TEXT_SUFFIX) != NULL)
        pl_folder_note(notes, _("%s is not read. The tunes are: %s."), name, all->str);
}

void pl_folder_note_near_misses(GFile *folder, const PlGame *game, GString *notes)
{
    g_autoptr(GFile) areas = g_file_get_child(folder, PL_FOLDER_AREAS);
    g_autoptr(GFile) music = g_file_get_child(folder, PL_FOLDER_MUSIC);
    g_autoptr(GPtrArray) known = list_known_names(game);
    g_autoptr(GPtrArray) names = pl_folder_list(folder, NULL);
    g_autoptr(GPtrArray) files = pl_folder_list(areas, NULL);
    g_autoptr(GPtrArray) tunes = pl_folder_list(music, NULL);

    for (guint i = 0; names != NULL && i < names->len; i++)
        note_near_miss(names->pdata[i], known, notes);
    for (guint i = 0; files != NULL && i < files->len; i++)
        note_near_area(files->pdata[i], notes);
    for (guint i = 0; tunes != NULL && i < tunes->len; i++)
        note_near_tune(tunes->pdata[i], notes);
}
