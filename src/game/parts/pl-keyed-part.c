/* What every part that is made of settings does alike: comparing, recovery and merging. */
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

/* The part's bytes in several versions of a game. Each is named by its offset in one of them. */

typedef struct {
    PlPartId id;
    const PlGame *base; /* the others are as large, or expanded */
} Scope;

/* Expanding puts its banks there. */
static gsize find_middle(const Scope *scope)
{
    return pl_game_get_layout(scope->base)->prg_offset + PL_PROGRAM_SIZE / 2;
}

static gsize get_growth(const Scope *scope, const PlGame *game)
{
    return pl_game_get_rom_size(game) - pl_game_get_rom_size(scope->base);
}

static gsize locate(const Scope *scope, const PlGame *game, gsize offset)
{
    return offset < find_middle(scope) ? offset : offset + get_growth(scope, game);
}

static guint8 get_byte(const Scope *scope, const PlGame *game, gsize offset)
{
    return pl_game_get_rom_data(game)[locate(scope, game, offset)];
}

/* Most bytes that change are tiles, and that part is far quicker to ask. */
static gboolean is_held(const Scope *scope, const PlGame *game, gsize offset)
{
    gsize at = locate(scope, game, offset);

    return !pl_game_get_part(game, PL_PART_TILES)->holds(game, at) &&
           pl_game_get_part(game, scope->id)->holds(game, at);
}

static gboolean is_in_scope(const Scope *scope, const PlGame *game)
{
    return pl_game_get_rom_size(game) >= pl_game_get_rom_size(scope->base);
}

/* Returns: (transfer full): the offsets at which @a and @b differ; none if that cannot be told */
static GArray *compare_bytes(const Scope *scope, const PlGame *a, const PlGame *b)
{
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(gsize));

    if (pl_game_get_rom_revision(a) == pl_game_get_rom_revision(b) || !is_in_scope(scope, a) ||
        !is_in_scope(scope, b))
        return offsets;

    const guint8 *first = pl_game_get_rom_data(a), *second = pl_game_get_rom_data(b);
    gsize size = pl_game_get_rom_size(scope->base), middle = find_middle(scope);
    for (gsize offset = 0; offset < size; offset++) {
        if (offset == middle) {
            first += get_growth(scope, a);
            second += get_growth(scope, b);
        }
        if (first[offset] != second[offset] && is_held(scope, scope->base, offset))
            g_array_append_val(offsets, offset);
    }
    return offsets;
}

/* Returns: whether those bytes of @from have given @game the same settings; if not, it is as it was
 */
static gboolean copy_bytes(const Scope *scope, const GArray *offsets, const PlGame *from,
                           PlGame *game)
{
    g_autoptr(PlGame) edited = pl_game_copy(game);
    g_autofree guint8 *data = pl_game_copy_rom_data(game);

    for (guint i = 0; i < offsets->len; i++) {
        gsize offset = g_array_index(offsets, gsize, i);

        if (!is_in_scope(scope, game) || !is_held(scope, from, offset) ||
            !is_held(scope, game, offset))
            return FALSE;
        data[locate(scope, game, offset)] = get_byte(scope, from, offset);
    }
    pl_game_take_rom_data(edited, g_steal_pointer(&data));
    if (!pl_keyed_part_matches(scope->id, edited, from))
        return FALSE;
    pl_game_swap(game, edited);
    return TRUE;
}

static gboolean copy_all_bytes(const Scope *scope, const PlGame *from, PlGame *game)
{
    g_autoptr(GArray) offsets = compare_bytes(scope, from, game);

    return copy_bytes(scope, offsets, from, game);
}

/* Recovery keeps bytes, since how values are packed may depend on the order of the edits. */

GVariant *pl_keyed_part_serialise(PlPartId id, const PlGame *game)
{
    const Scope scope = { id, pl_game_get_original(game) };
    g_autoptr(GArray) offsets = compare_bytes(&scope, game, scope.base);
    GVariantBuilder bytes;

    g_variant_builder_init(&bytes, G_VARIANT_TYPE(pl_game_get_part(game, id)->type));
    for (guint i = 0; i < offsets->len; i++) {
        gsize offset = g_array_index(offsets, gsize, i);

        g_variant_builder_add(&bytes, "(uy)", (guint32)offset, get_byte(&scope, game, offset));
    }
    return g_variant_builder_end(&bytes);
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

/* Merging
 *
 * The result starts with their very bytes. A hex editor may have changed some that no setting
 * shows, such as the top speed to the left. A setting of ours that would overwrite one of those is
 * a conflict too. */

/* Where only we have changed settings, the part keeps our very bytes. */
static gboolean carry_bytes(const Scope *scope, PlMerge *merge)
{
    if (!is_in_scope(scope, merge->theirs) ||
        !pl_keyed_part_matches(scope->id, merge->theirs, merge->base))
        return FALSE;

    g_autoptr(GArray) offsets = compare_bytes(scope, merge->ours, merge->base);
    for (guint i = 0; i < offsets->len; i++) {
        gsize offset = g_array_index(offsets, gsize, i);

        if (get_byte(scope, merge->theirs, offset) != get_byte(scope, merge->base, offset))
            return FALSE;
    }
    return copy_bytes(scope, offsets, merge->ours, merge->result);
}

static gboolean is_hidden_change(const Scope *scope, const PlGame *theirs, gsize offset)
{
    g_autoptr(PlGame) undone = pl_game_copy(theirs);
    guint8 before = get_byte(scope, scope->base, offset);

    if (before == get_byte(scope, theirs, offset) || !is_held(scope, theirs, offset))
        return FALSE;
    pl_game_write_rom(undone, locate(scope, theirs, offset), &before, 1);
    return pl_keyed_part_matches(scope->id, undone, theirs);
}

/* Returns: (transfer full): the offsets of changes that @theirs neither shows nor needs for that */
static GArray *list_hidden_changes(const Scope *scope, const PlGame *theirs)
{
    g_autoptr(PlGame) shown = pl_game_copy(scope->base);
    g_autoptr(GString) left_out = g_string_new(NULL);

    pl_game_take_some_settings(shown, theirs, scope->id, left_out, NULL);

    GArray *offsets = compare_bytes(scope, theirs, shown);
    for (guint i = offsets->len; i-- > 0;) {
        if (!is_hidden_change(scope, theirs, g_array_index(offsets, gsize, i)))
            g_array_remove_index_fast(offsets, i);
    }
    return offsets;
}

static gboolean overwrites(const Scope *scope, const PlGame *theirs, const GArray *offsets,
                           const PlSetting *setting)
{
    g_autoptr(PlGame) trial = pl_game_copy(theirs);

    if (offsets->len == 0 || setting->value == NULL ||
        !pl_game_set(trial, setting->key, setting->value, NULL))
        return FALSE;
    for (guint i = 0; i < offsets->len; i++) {
        gsize offset = g_array_index(offsets, gsize, i);

        if (get_byte(scope, trial, offset) != get_byte(scope, theirs, offset))
            return TRUE;
    }
    return FALSE;
}

/* Returns: (nullable): the value that @ours ends with; %NULL if their ROM has lost the setting */
static const char *merge_setting(const Scope *scope, PlMerge *merge, const GArray *hidden,
                                 const PlSetting *ours, const char *base, const char *theirs)
{
    if (g_strcmp0(ours->value, base) == 0 || g_strcmp0(ours->value, theirs) == 0)
        return theirs;
    if (g_strcmp0(theirs, base) == 0 && !overwrites(scope, merge->theirs, hidden, ours))
        return ours->value;
    pl_phrase_add_item(merge->conflicts, ours->label);
    return merge->choice == PL_MERGE_TAKE_THEIRS ? theirs : ours->value;
}

/* Returns: (transfer full) (nullable): a PlAssignment for each setting in which the result must
 * change; %NULL if it lacks one of them */
static GArray *merge_settings(const Scope *scope, PlMerge *merge)
{
    g_autoptr(GArray) ours = pl_game_list_part_settings(merge->ours, scope->id);
    g_autoptr(GArray) base = pl_game_list_part_settings(merge->base, scope->id);
    g_autoptr(GArray) theirs = pl_game_list_part_settings(merge->theirs, scope->id);
    g_autoptr(GArray) result = pl_game_list_part_settings(merge->result, scope->id);
    g_autoptr(GArray) hidden = list_hidden_changes(scope, merge->theirs);
    g_autoptr(GArray) changes = pl_assignments_new();

    for (guint i = 0; i < ours->len; i++) {
        const PlSetting *setting = &g_array_index(ours, PlSetting, i);
        const char *now = pl_settings_get_value(result, setting->key);
        const char *value =
            merge_setting(scope, merge, hidden, setting, pl_settings_get_value(base, setting->key),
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
    const Scope scope = { id, merge->base };

    copy_all_bytes(&scope, merge->theirs, merge->result);
    if (carry_bytes(&scope, merge))
        return TRUE;

    g_autoptr(GArray) changes = merge_settings(&scope, merge);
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
    return copy_all_bytes(&(Scope){ id, merge->result }, edited, merge->result);
}
