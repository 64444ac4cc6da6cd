/* What every part that is made of settings does alike: comparing and merging. */
#include <glib/gi18n.h>

#include "game/parts/pl-keys.h"
#include "level/model/pl-language.h"

gboolean pl_keyed_part_matches(PlPartId id, const PlGame *a, const PlGame *b)
{
    if (pl_game_get_rom_revision(a) == pl_game_get_rom_revision(b))
        return TRUE;

    g_autoptr(GArray) first = pl_game_list_part_settings(a, id);
    g_autoptr(GArray) second = pl_game_list_part_settings(b, id);
    for (guint i = 0; i < first->len; i++) {
        const PlSetting *setting = &g_array_index(first, PlSetting, i);

        if (g_strcmp0(setting->value, pl_settings_get_value(second, setting->key)) != 0)
            return FALSE;
    }
    return first->len == second->len;
}

/* Merging
 *
 * The result starts with their very bytes. A hex editor may have changed some that no setting
 * shows, such as the top speed to the left. A setting of ours that would overwrite one of those is
 * a conflict too. */

static gboolean is_hidden_change(const PlHeldBytes *held, const PlGame *theirs, gsize offset)
{
    g_autoptr(PlGame) undone = pl_game_copy(theirs);
    guint8 before = pl_held_bytes_get(held, held->base, offset);

    if (before == pl_held_bytes_get(held, theirs, offset) ||
        !pl_held_bytes_has(held, theirs, offset))
        return FALSE;
    pl_game_write_rom(undone, pl_held_bytes_locate(held, theirs, offset), &before, 1);
    return pl_keyed_part_matches(held->id, undone, theirs);
}

/* Returns: (transfer full): the offsets of changes that @theirs neither shows nor needs for that */
static GArray *list_hidden_changes(const PlHeldBytes *held, const PlGame *theirs)
{
    g_autoptr(PlGame) shown = pl_game_copy(held->base);
    g_autoptr(GString) left_out = g_string_new(NULL);

    pl_game_take_some_settings(shown, theirs, held->id, left_out, NULL);

    GArray *offsets = pl_held_bytes_compare(held, theirs, shown);
    for (guint i = offsets->len; i-- > 0;) {
        if (!is_hidden_change(held, theirs, g_array_index(offsets, gsize, i)))
            g_array_remove_index_fast(offsets, i);
    }
    return offsets;
}

static gboolean overwrites(const PlHeldBytes *held, const PlGame *theirs, const GArray *offsets,
                           const PlSetting *setting)
{
    g_autoptr(PlGame) trial = pl_game_copy(theirs);

    if (offsets->len == 0 || setting->value == NULL ||
        !pl_game_set(trial, setting->key, setting->value, NULL))
        return FALSE;
    for (guint i = 0; i < offsets->len; i++) {
        gsize offset = g_array_index(offsets, gsize, i);

        if (pl_held_bytes_get(held, trial, offset) != pl_held_bytes_get(held, theirs, offset))
            return TRUE;
    }
    return FALSE;
}

/* Returns: (nullable): the value that @ours ends with; %NULL if their ROM has lost the setting */
static const char *merge_setting(const PlHeldBytes *held, PlMerge *merge, const GArray *hidden,
                                 const PlSetting *ours, const char *base, const char *theirs)
{
    if (g_strcmp0(ours->value, base) == 0 || g_strcmp0(ours->value, theirs) == 0)
        return theirs;
    if (g_strcmp0(theirs, base) == 0 && !overwrites(held, merge->theirs, hidden, ours))
        return ours->value;
    pl_phrase_add_item(merge->conflicts, ours->label);
    return merge->choice == PL_MERGE_TAKE_THEIRS ? theirs : ours->value;
}

/* Returns: (transfer full) (nullable): a PlAssignment for each setting in which the result must
 * change; %NULL if it lacks one of them */
static GArray *merge_settings(const PlHeldBytes *held, PlMerge *merge)
{
    g_autoptr(GArray) ours = pl_game_list_part_settings(merge->ours, held->id);
    g_autoptr(GArray) base = pl_game_list_part_settings(merge->base, held->id);
    g_autoptr(GArray) theirs = pl_game_list_part_settings(merge->theirs, held->id);
    g_autoptr(GArray) result = pl_game_list_part_settings(merge->result, held->id);
    g_autoptr(GArray) hidden = list_hidden_changes(held, merge->theirs);
    g_autoptr(GArray) changes = pl_assignments_new();

    for (guint i = 0; i < ours->len; i++) {
        const PlSetting *setting = &g_array_index(ours, PlSetting, i);
        const char *now = pl_settings_get_value(result, setting->key);
        const char *value =
            merge_setting(held, merge, hidden, setting, pl_settings_get_value(base, setting->key),
                          pl_settings_get_value(theirs, setting->key));

        if (value == NULL || g_strcmp0(value, now) == 0)
            continue;
        if (now == NULL)
            return NULL;
        pl_assignments_add(changes, g_strdup(setting->key), g_strdup(value));
    }
    return g_steal_pointer(&changes);
}

gboolean pl_keyed_part_merge(PlPartId id, PlMerge *merge)
{
    const PlHeldBytes held = { id, merge->base };

    pl_held_bytes_copy(&held, merge->theirs, merge->result);
    if (pl_held_bytes_carry(&held, merge))
        return TRUE;

    g_autoptr(GArray) changes = merge_settings(&held, merge);
    g_autoptr(PlGame) edited = pl_game_copy(merge->result);
    if (changes == NULL)
        return FALSE;
    if (!pl_game_assign(edited, (PlAssignment *)changes->data, changes->len, NULL)) {
        /* The changes of both do not fit together, so one side has the whole part. */
        pl_phrase_add_item(merge->conflicts, _(pl_game_get_part(edited, id)->label));
        if (!pl_game_take_settings(
                edited, merge->choice == PL_MERGE_TAKE_THEIRS ? merge->theirs : merge->ours, id,
                NULL))
            return FALSE;
    }
    /* A setting may redraw tiles as well, but those have had their own merge. */
    return pl_held_bytes_copy(&(PlHeldBytes){ id, merge->result }, edited, merge->result);
}
