#include "game/parts/pl-keys.h"

#include <glib/gi18n.h>

#include "level/model/pl-language.h"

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

static const char *find_value(const GArray *settings, const char *key)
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

static gboolean assign_to_part(PlGame *game, PlPartId id, const GArray *assignments, GError **error)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);

    if (assignments->len > 0 &&
        !pl_game_get_part(game, id)->assign(edited, (const PlAssignment *)assignments->data,
                                            assignments->len, error))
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
    return assign_to_part(game, id, changes, error);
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

gboolean pl_game_take_settings(PlGame *game, const PlGame *other, PlPartId id, GError **error)
{
    g_autoptr(GArray) ours = pl_game_list_part_settings(game, id);
    g_autoptr(GArray) theirs = pl_game_list_part_settings(other, id);
    g_autoptr(GArray) changes = new_assignments();
    guint n_shared = 0;

    for (guint i = 0; i < ours->len; i++) {
        const PlSetting *setting = &g_array_index(ours, PlSetting, i);
        PlAssignment change = { setting->key, find_value(theirs, setting->key) };

        if (setting->value == NULL || change.value == NULL)
            continue;
        n_shared++;
        if (!g_str_equal(change.value, setting->value))
            g_array_append_val(changes, change);
    }
    if (n_shared > 0)
        return assign_to_part(game, id, changes, error);
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                _("Plumbline finds nothing under “%s” that both ROMs have."),
                _(pl_game_get_part(game, id)->label));
    return FALSE;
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

/* What every such part does alike */

gboolean pl_keyed_part_matches(PlPartId id, const PlGame *a, const PlGame *b)
{
    if (pl_game_get_rom_revision(a) == pl_game_get_rom_revision(b))
        return TRUE;

    g_autoptr(GArray) first = pl_game_list_part_settings(a, id);
    g_autoptr(GArray) second = pl_game_list_part_settings(b, id);
    for (guint i = 0; i < first->len; i++) {
        const PlSetting *setting = &g_array_index(first, PlSetting, i);

        if (g_strcmp0(setting->value, find_value(second, setting->key)) != 0)
            return FALSE;
    }
    return first->len == second->len;
}

/* Returns: (transfer floating): each byte of the part in which @game differs from @base */
static GVariant *list_bytes(PlPartId id, const PlGame *game, const PlGame *base)
{
    const guint8 *after = pl_game_get_rom_data(game), *before = pl_game_get_rom_data(base);
    const PlPart *part = pl_game_get_part(game, id);
    gsize size = after != before ? pl_game_get_rom_size(game) : 0;
    GVariantBuilder bytes;

    g_variant_builder_init(&bytes, G_VARIANT_TYPE(part->type));
    for (gsize offset = 0; offset < size; offset++) {
        if (after[offset] != before[offset] && part->holds(game, offset))
            g_variant_builder_add(&bytes, "(uy)", (guint32)offset, after[offset]);
    }
    return g_variant_builder_end(&bytes);
}

/* Bytes, and not values: how those are packed may depend on the order of the edits. */
GVariant *pl_keyed_part_serialise(PlPartId id, const PlGame *game)
{
    return list_bytes(id, game, pl_game_get_original(game));
}

gboolean pl_keyed_part_deserialise(PlPartId id, PlGame *game, GVariant *value)
{
    g_autofree guint8 *data = pl_game_copy_rom_data(game);
    GVariantIter bytes;
    guint32 offset = 0;
    guint8 byte = 0;

    g_variant_iter_init(&bytes, value);
    while (g_variant_iter_next(&bytes, "(uy)", &offset, &byte)) {
        if (offset >= pl_game_get_rom_size(game) ||
            !pl_game_get_part(game, id)->holds(game, offset))
            return FALSE;
        data[offset] = byte;
    }
    pl_game_take_rom_data(game, g_steal_pointer(&data));
    return TRUE;
}

/* Where only we have changed the part, it keeps our very bytes, if they mean the same there. */
static gboolean carry_bytes(PlPartId id, PlMerge *merge)
{
    if (pl_game_get_rom_size(merge->ours) != pl_game_get_rom_size(merge->base) ||
        !pl_keyed_part_matches(id, merge->theirs, merge->base))
        return FALSE;

    g_autoptr(GVariant) bytes = g_variant_ref_sink(list_bytes(id, merge->ours, merge->base));
    g_autoptr(PlGame) result = pl_game_copy(merge->result);
    if (!pl_keyed_part_deserialise(id, result, bytes) ||
        !pl_keyed_part_matches(id, result, merge->ours))
        return FALSE;
    pl_game_swap(merge->result, result);
    return TRUE;
}

/* Returns: (nullable): the value that @ours ends with; %NULL if it cannot have ours */
static const char *merge_setting(PlMerge *merge, const PlSetting *ours, const char *base,
                                 const char *theirs)
{
    if (g_strcmp0(ours->value, base) == 0 || g_strcmp0(ours->value, theirs) == 0)
        return theirs;
    if (g_strcmp0(theirs, base) == 0)
        return ours->value;
    pl_phrase_add_item(merge->conflicts, ours->label);
    return merge->choice == PL_MERGE_TAKE_THEIRS ? theirs : ours->value;
}

gboolean pl_keyed_part_merge(PlPartId id, PlMerge *merge)
{
    if (carry_bytes(id, merge))
        return TRUE;

    g_autoptr(GArray) ours = pl_game_list_part_settings(merge->ours, id);
    g_autoptr(GArray) base = pl_game_list_part_settings(merge->base, id);
    g_autoptr(GArray) theirs = pl_game_list_part_settings(merge->theirs, id);
    g_autoptr(GArray) result = pl_game_list_part_settings(merge->result, id);
    g_autoptr(GArray) changes = new_assignments();

    for (guint i = 0; i < ours->len; i++) {
        const PlSetting *setting = &g_array_index(ours, PlSetting, i);
        const char *now = find_value(result, setting->key);
        PlAssignment change = { setting->key,
                                merge_setting(merge, setting, find_value(base, setting->key),
                                              find_value(theirs, setting->key)) };

        if (change.value == NULL || g_strcmp0(change.value, now) == 0)
            continue;
        if (now == NULL)
            return FALSE;
        g_array_append_val(changes, change);
    }
    if (assign_to_part(merge->result, id, changes, NULL))
        return TRUE;

    /* The changes of both do not fit together, so one side has the whole part. */
    pl_phrase_add_item(merge->conflicts, _(pl_game_get_part(merge->ours, id)->label));
    return pl_game_take_settings(
        merge->result, merge->choice == PL_MERGE_TAKE_THEIRS ? merge->theirs : merge->ours, id,
        NULL);
}
