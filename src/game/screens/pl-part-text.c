/* The text as a part of the game. docs/text.md says how its values are spelt. */
#include <glib/gi18n.h>

#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "game/screens/pl-text-writer.h"

static void list_bytes(const PlGame *game, PlByteSet *bytes)
{
    pl_text_list_bytes(pl_game_get_layout(game), bytes);
}

/* Takes @value, which is %NULL for what was not found. */
static void add(GArray *settings, const char *key, const char *label, char *value)
{
    if (value != NULL)
        pl_settings_add(settings, g_strdup(key), g_strdup(label), value);
    else
        pl_settings_add_missing(settings, g_strdup(key), g_strdup(label),
                                pl_wording_explain_absence());
}

static void list_settings(const PlGame *game, GArray *settings)
{
    g_autofree PlWording *wording = pl_wording_new(pl_game_get_layout(game));

    for (PlWordId id = 0; id < PL_N_WORDS; id++) {
        if (pl_wording_knows_word(wording, id))
            add(settings, pl_word_get_key(id), pl_word_get_label(id),
                pl_wording_has_word(wording, id) ? pl_wording_spell_word(wording, id) : NULL);
    }
    for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
        if (wording->map.script->texts[id].source != PL_TEXT_ABSENT)
            add(settings, pl_text_get_key(id), pl_text_get_label(id),
                pl_text_map_has(&wording->map, id) ? pl_wording_spell(wording, id) : NULL);
    }
}

/* Returns: (nullable): the one with @key */
static const PlAssignment *find(const PlAssignment *assignments, guint n_assignments,
                                const char *key)
{
    for (guint i = 0; i < n_assignments; i++) {
        if (g_str_equal(assignments[i].key, key))
            return &assignments[i];
    }
    return NULL;
}

static gboolean assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                       GError **error)
{
    g_autofree PlWording *wording = pl_wording_new(pl_game_get_layout(game));
    g_autoptr(GError) cause = NULL;
    PlTextId culprit = 0;

    for (PlWordId id = 0; id < PL_N_WORDS; id++) {
        const PlAssignment *one = find(assignments, n_assignments, pl_word_get_key(id));

        if (one != NULL && !pl_wording_set_word(wording, id, one->value, &cause))
            return pl_assignment_refuse(one, error, "%s", cause->message);
    }
    /* Backwards, so that the second player's thanks first say whether they follow the others. */
    for (PlTextId id = PL_N_TEXTS; id-- > 0;) {
        const PlAssignment *one = find(assignments, n_assignments, pl_text_get_key(id));

        if (one != NULL && !pl_wording_set(wording, id, one->value, &cause))
            return pl_assignment_refuse(one, error, "%s", cause->message);
    }

    gboolean is_second_longer =
        wording->words[PL_WORD_PLAYER_2].length > wording->words[PL_WORD_PLAYER_1].length;
    if (pl_text_write(game, wording, &culprit, &cause))
        return TRUE;

    /* What overfills a text that was left alone is the longer name. */
    const PlAssignment *blamed = find(assignments, n_assignments, pl_text_get_key(culprit));
    if (blamed == NULL && is_second_longer)
        blamed = find(assignments, n_assignments, pl_word_get_key(PL_WORD_PLAYER_2));
    g_propagate_prefixed_error(error, g_steal_pointer(&cause),
                               "%s: ", (blamed != NULL ? blamed : assignments)->key);
    return FALSE;
}

PL_DEFINE_KEYED_PART(pl_part_text, PL_PART_TEXT, N_("Text"), list_bytes, list_settings, assign);
