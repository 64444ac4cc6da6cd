#include <glib/gi18n.h>

#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "game/rules/pl-rule-values.h"

static void list_bytes(const PlGame *game, PlByteSet *bytes)
{
    const PlLayout *layout = pl_game_get_layout(game);

    for (guint i = 0; pl_game_rule_at(i) != NULL; i++) {
        if (pl_game_rule_applies(pl_game_rule_at(i), layout))
            pl_game_rule_list_bytes(pl_game_rule_at(i), layout, bytes);
    }
}

static void add_setting(const PlGame *game, const PlGameRule *rule, GArray *settings)
{
    const char *lack = pl_game_rule_explain_lack(rule, pl_game_get_layout(game));

    if (lack != NULL)
        pl_settings_add_missing(settings, g_strdup(rule->key), pl_game_rule_get_title(rule), lack);
    else
        pl_settings_add(settings, g_strdup(rule->key), pl_game_rule_get_title(rule),
                        pl_game_rule_spell(rule, game, pl_game_rule_get(rule, game)));
}

static void list_settings(const PlGame *game, GArray *settings)
{
    for (guint i = 0; pl_game_rule_at(i) != NULL; i++) {
        if (pl_game_rule_applies(pl_game_rule_at(i), pl_game_get_layout(game)))
            add_setting(game, pl_game_rule_at(i), settings);
    }
}

/* A hack may keep a number in a way of its own, so one that is set back gets its old bytes. */
static void set(const PlGame *game, const PlGameRule *rule, PlRomWriter *writer, int number)
{
    const PlGame *original = pl_game_get_original(game);

    if (number == pl_game_rule_get(rule, game))
        return;
    if (number == pl_game_rule_get(rule, original))
        pl_game_rule_copy(rule, writer, pl_game_get_layout(original));
    else
        pl_game_rule_write(rule, writer, number);
}

static gboolean assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                       GError **error)
{
    g_autofree guint8 *bytes = pl_game_copy_rom_data(game);
    PlRomWriter writer = { pl_game_get_layout(game), bytes };

    for (const PlAssignment *one = assignments; one < assignments + n_assignments; one++) {
        const PlGameRule *rule = pl_game_rule_find(one->key);
        int number = 0;

        if (!pl_game_rule_parse(rule, game, one->value, &number, error))
            return FALSE;
        set(game, rule, &writer, number);
    }
    pl_game_take_rom_data(game, g_steal_pointer(&bytes));
    return TRUE;
}

PL_DEFINE_KEYED_PART(pl_part_rules, PL_PART_RULES, N_("Rules"), list_bytes, list_settings, assign);
