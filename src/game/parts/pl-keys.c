#include "game/parts/pl-keys.h"

#include <glib/gi18n.h>

#define DECIMAL 10
#define HEX 16

/* Lists of settings */

static void clear_setting(gpointer data)
{
    PlSetting *setting = data;

    g_free(setting->key);
    g_free(setting->label);
    g_free(setting->value);
    g_free(setting->reason);
}

void pl_settings_add(GArray *settings, char *key, char *label, char *value)
{
    g_array_append_vals(settings, &(PlSetting){ key, label, value }, 1);
}

void pl_settings_add_missing(GArray *settings, char *key, char *label, const char *reason)
{
    g_array_append_vals(settings, &(PlSetting){ key, label, NULL, g_strdup(reason) }, 1);
}

char *pl_setting_clean_key(const char *key)
{
    g_autofree char *lower = g_strdelimit(g_strstrip(g_ascii_strdown(key, -1)), "_ ", '-');
    GString *clean = g_string_new(lower);

    g_string_replace(clean, "color.", "colour.", 1);
    return g_string_free(clean, FALSE);
}

const PlSetting *pl_settings_find(const GArray *settings, const char *key)
{
    for (guint i = 0; i < settings->len; i++) {
        if (g_str_equal(g_array_index(settings, PlSetting, i).key, key))
            return &g_array_index(settings, PlSetting, i);
    }
    return NULL;
}

const char *pl_settings_get_value(const GArray *settings, const char *key)
{
    const PlSetting *setting = pl_settings_find(settings, key);

    return setting != NULL ? setting->value : NULL;
}

static GArray *list_settings(const PlGame *game, PlPartId first, PlPartId end)
{
    GArray *settings = g_array_new(FALSE, FALSE, sizeof(PlSetting));

    g_array_set_clear_func(settings, clear_setting);
    for (PlPartId id = first; id < end; id++) {
        if (pl_game_get_part(game, id)->list_settings != NULL)
            pl_game_get_part(game, id)->list_settings(game, settings);
    }
    return settings;
}

GArray *pl_game_list_part_settings(const PlGame *game, PlPartId id)
{
    return list_settings(game, id, id + 1);
}

GArray *pl_game_list_settings(const PlGame *game)
{
    return list_settings(game, 0, PL_N_PARTS);
}

/* Getting and setting */

static gboolean check_setting(const PlSetting *setting, const char *key, GError **error)
{
    if (setting == NULL)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("This game has no setting “%s”."), key);
    else if (setting->value == NULL)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED, "%s: %s", key,
                    setting->reason);
    return setting != NULL && setting->value != NULL;
}

char *pl_game_get(const PlGame *game, const char *key, GError **error)
{
    g_autoptr(GArray) settings = pl_game_list_settings(game);
    const PlSetting *setting = pl_settings_find(settings, key);

    return check_setting(setting, key, error) ? g_strdup(setting->value) : NULL;
}

static void clear_assignment(gpointer data)
{
    PlAssignment *assignment = data;

    g_free((char *)assignment->key);
    g_free((char *)assignment->value);
}

GArray *pl_assignments_new(void)
{
    GArray *assignments = g_array_new(FALSE, FALSE, sizeof(PlAssignment));

    g_array_set_clear_func(assignments, clear_assignment);
    return assignments;
}

void pl_assignments_add(GArray *assignments, char *key, char *value)
{
    g_array_append_vals(assignments, &(PlAssignment){ key, value }, 1);
}

/* For text that is another's. */
static GArray *new_assignments(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PlAssignment));
}

static gboolean assign_to_part(PlGame *game, PlPartId id, const PlAssignment *assignments,
                               guint n_assignments, GError **error)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);

    if (n_assignments > 0 &&
        !pl_game_get_part(game, id)->assign(edited, assignments, n_assignments, error))
        return FALSE;
    pl_game_swap(game, edited);
    return TRUE;
}

/* Makes those of the @waiting assignments, by key, that are for one part, and takes them out. */
static gboolean assign_waiting(PlGame *game, PlPartId id, GHashTable *waiting, GError **error)
{
    g_autoptr(GArray) settings = pl_game_list_part_settings(game, id);
    g_autoptr(GArray) changes = new_assignments();

    for (guint i = 0; i < settings->len; i++) {
        const PlSetting *setting = &g_array_index(settings, PlSetting, i);
        const PlAssignment *assignment = g_hash_table_lookup(waiting, setting->key);

        if (!g_hash_table_remove(waiting, setting->key))
            continue;
        if (!check_setting(setting, setting->key, error))
            return FALSE;
        if (!g_str_equal(assignment->value, setting->value))
            g_array_append_vals(changes, assignment, 1);
    }
    return assign_to_part(game, id, (PlAssignment *)changes->data, changes->len, error);
}

gboolean pl_game_assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                        GError **error)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);
    g_autoptr(GHashTable) waiting = g_hash_table_new(g_str_hash, g_str_equal);

    for (const PlAssignment *one = assignments; one < assignments + n_assignments; one++) {
        if (!g_hash_table_insert(waiting, (gpointer)one->key, (gpointer)one))
            return pl_assignment_refuse(one, error, _("This is given twice."));
    }
    for (PlPartId id = 0; id < PL_N_PARTS && g_hash_table_size(waiting) > 0; id++) {
        if (!assign_waiting(edited, id, waiting, error))
            return FALSE;
    }
    for (const PlAssignment *one = assignments; one < assignments + n_assignments; one++) {
        if (g_hash_table_contains(waiting, one->key))
            return check_setting(NULL, one->key, error);
    }
    pl_game_swap(game, edited);
    return TRUE;
}

gboolean pl_game_set(PlGame *game, const char *key, const char *value, GError **error)
{
    return pl_game_assign(game, &(PlAssignment){ key, value }, 1, error);
}

/* Taking them from another game */

static void note_left(GString *notes, const char *why)
{
    if (notes == NULL)
        return;
    /* Translators: %s is a key, a colon, and a sentence that says why. */
    g_string_append_printf(notes, _("Left as it was: %s"), why);
    g_string_append_c(notes, '\n');
}

/* Adds to @changes each of @theirs that differs from @ours. Returns: whether both have any */
static gboolean compare_settings(const GArray *ours, const GArray *theirs, GArray *changes,
                                 GString *notes)
{
    gboolean has_any = FALSE;

    for (guint i = 0; i < ours->len; i++) {
        const PlSetting *setting = &g_array_index(ours, PlSetting, i);
        PlAssignment change = { setting->key, pl_settings_get_value(theirs, setting->key) };
        g_autoptr(GError) lack = NULL;

        if (change.value == NULL)
            continue;
        if (!check_setting(setting, setting->key, &lack)) {
            note_left(notes, lack->message);
            continue;
        }
        has_any = TRUE;
        if (!g_str_equal(change.value, setting->value))
            g_array_append_val(changes, change);
    }
    return has_any;
}

/* Makes those of @changes that can be made alone, and takes them out. The rest are noted.
 * Returns: whether there was one */
static gboolean assign_singly(PlGame *game, PlPartId id, GArray *changes, GString *notes)
{
    guint n_before = changes->len;

    for (guint i = 0; i < changes->len;) {
        g_autoptr(GError) error = NULL;

        if (assign_to_part(game, id, &g_array_index(changes, PlAssignment, i), 1, &error)) {
            g_array_remove_index(changes, i);
        } else {
            note_left(notes, error->message);
            i++;
        }
    }
    return changes->len < n_before;
}

gboolean pl_game_take_some_settings(PlGame *game, const PlGame *other, PlPartId id, GString *notes,
                                    GError **error)
{
    g_autoptr(GArray) ours = pl_game_list_part_settings(game, id);
    g_autoptr(GArray) theirs = pl_game_list_part_settings(other, id);
    g_autoptr(GArray) changes = new_assignments();

    if (!compare_settings(ours, theirs, changes, notes)) {
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                    _("Plumbline finds nothing under “%s” that both ROMs have."),
                    _(pl_game_get_part(game, id)->label));
        return FALSE;
    }
    if (assign_to_part(game, id, (PlAssignment *)changes->data, changes->len,
                       notes != NULL ? NULL : error))
        return TRUE;
    if (notes == NULL)
        return FALSE;

    /* One that comes in may make room for another. */
    gsize length = notes->len;
    while (assign_singly(game, id, changes, notes))
        g_string_truncate(notes, length);
    return TRUE;
}

gboolean pl_game_take_settings(PlGame *game, const PlGame *other, PlPartId id, GError **error)
{
    return pl_game_take_some_settings(game, other, id, NULL, error);
}

/* For the parts */

gboolean pl_setting_parse_number(const char *text, guint most, guint *number)
{
    g_autofree char *word = g_strstrip(g_ascii_strdown(text, -1));
    gsize prefix = g_str_has_prefix(word, "0x") ? strlen("0x") : word[0] == '$';
    guint64 value = 0;

    if (!g_ascii_string_to_unsigned(word + prefix, prefix > 0 ? HEX : DECIMAL, 0, most, &value,
                                    NULL))
        return FALSE;
    *number = value;
    return TRUE;
}

gboolean pl_assignment_refuse(const PlAssignment *assignment, GError **error, const char *format,
                              ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *why = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID, "%s: %s", assignment->key, why);
    return FALSE;
}
