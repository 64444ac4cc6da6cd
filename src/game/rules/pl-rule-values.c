#include "game/rules/pl-rule-values.h"

#include <glib/gi18n.h>
#include <math.h>

#include "game/model/pl-stages.h"
#include "game/model/pl-worlds.h"
#include "game/parts/pl-keys.h"
#include "level/model/pl-language.h"

#define NTSC_RATE 60.0
#define PAL_RATE 50.0
#define USUAL_TIMER_INTERVAL 20
#define BLOCK 16.0 /* pixels */
#define OFFERED_LEVELS 4
#define N_BYTE_VALUES 256

#define NEVER "never"
#define SPINY "spiny"

/* Those that the game itself turns Bowser into, and so can draw as they fall. */
static const int true_forms[] = {
    PL_ENEMY_GOOMBA, PL_ENEMY_GREEN_KOOPA, PL_ENEMY_BUZZY_BEETLE, PL_ENEMY_SPINY_FRENZY,
    PL_ENEMY_LAKITU, PL_ENEMY_BLOOPER,     PL_ENEMY_HAMMER_BRO,   PL_ENEMY_BOWSER,
};

int pl_game_rule_get(const PlGameRule *rule, const PlGame *game)
{
    return pl_game_rule_read(rule, pl_game_get_layout(game));
}

int pl_game_rule_get_usual(const PlGameRule *rule, const PlGame *game)
{
    return rule->usual[pl_layout_get_edition(pl_game_get_layout(game))];
}

static gboolean is_amount(const PlGameRule *rule)
{
    return rule->unit < PL_UNIT_SWITCH;
}

static gboolean is_never(const PlGameRule *rule, int number)
{
    return (rule->unit == PL_UNIT_WORLD_OR_NONE && number == PL_RULE_NO_WORLD) ||
           (rule->unit == PL_UNIT_LEVEL && number == PL_RULE_NO_LEVEL);
}

static gboolean is_true_form(int number)
{
    for (gsize i = 0; i < G_N_ELEMENTS(true_forms); i++) {
        if (true_forms[i] == number)
            return TRUE;
    }
    return FALSE;
}

/* Ranges and choices */

PlRuleRange pl_game_rule_get_range(const PlGameRule *rule, const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    g_autoptr(GArray) pictured = pl_game_rule_list_pictured(rule, layout);
    PlRuleRange range = pl_game_rule_get_capacity(rule, layout);

    if (pictured != NULL) {
        range = (PlRuleRange){ G_MAXINT, 0 };
        for (guint i = 0; i < pictured->len; i++)
            range = (PlRuleRange){ MIN(range.least, g_array_index(pictured, int, i)),
                                   MAX(range.most, g_array_index(pictured, int, i)) };
    }
    if (rule->form == PL_FORM_FIRST_WORLD)
        range.most = (int)pl_game_get_last_world(game);
    return (PlRuleRange){ MAX(range.least, rule->least),
                          MIN(range.most, rule->most[pl_layout_get_edition(layout)]) };
}

static void offer(GArray *choices, int number)
{
    for (guint i = 0; i < choices->len; i++) {
        if (g_array_index(choices, int, i) == number)
            return;
    }
    g_array_append_val(choices, number);
}

static int compare_ints(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

static void offer_worlds(const PlGameRule *rule, const PlGame *game, GArray *choices)
{
    for (int world = 0; world <= (int)pl_game_get_last_world(game); world++) {
        if (rule->unit != PL_UNIT_LEVEL)
            offer(choices, world);
        for (int level = 0; rule->unit == PL_UNIT_LEVEL && level < OFFERED_LEVELS; level++)
            offer(choices, PL_RULE_LEVEL(world, level));
    }
    if (rule->unit != PL_UNIT_WORLD)
        offer(choices, rule->unit == PL_UNIT_LEVEL ? PL_RULE_NO_LEVEL : PL_RULE_NO_WORLD);
}

GArray *pl_game_rule_list_choices(const PlGameRule *rule, const PlGame *game)
{
    GArray *choices = pl_game_rule_list_pictured(rule, pl_game_get_layout(game));

    if (choices == NULL && rule->unit <= PL_UNIT_SWITCH)
        return NULL;
    if (choices == NULL)
        choices = g_array_new(FALSE, FALSE, sizeof(int));
    if (rule->unit == PL_UNIT_ENEMY)
        g_array_append_vals(choices, true_forms, G_N_ELEMENTS(true_forms));
    else if (!is_amount(rule))
        offer_worlds(rule, game, choices);
    offer(choices, pl_game_rule_get(rule, game));
    if (rule->unit != PL_UNIT_ENEMY)
        g_array_sort(choices, compare_ints);
    return choices;
}

/* Amounts */

/* Returns: a step and a unit; @own is the size of the rule's symbol */
static PlRuleScale find_unit(PlRuleUnit unit, const PlLayout *layout, guint own)
{
    double rate = layout->region == PL_NES_REGION_PAL ? PAL_RATE : NTSC_RATE;
    guint interval = pl_layout_number(layout, PL_SYMBOL_TIMER_INTERVAL, USUAL_TIMER_INTERVAL) + 1;
    double fine_speed = rate / N_BYTE_VALUES / BLOCK;

    switch (unit) {
    case PL_UNIT_HUNDREDS:
        return (PlRuleScale){ 100 };
    case PL_UNIT_POINTS:
        return (PlRuleScale){ MAX(own, 1), .unit = _("points") };
    case PL_UNIT_TEN_POINTS:
        return (PlRuleScale){ own > 0 ? own : 10, .unit = _("points") };
    case PL_UNIT_HUNDRED_POINTS:
        return (PlRuleScale){ own > 0 ? own : 100, .unit = _("points") };
    case PL_UNIT_FRAMES:
        return (PlRuleScale){ 1 / rate, .unit = _("seconds") };
    case PL_UNIT_SLOW_TICKS:
        return (PlRuleScale){ (own > 0 ? own : interval) / rate, .unit = _("seconds") };
    case PL_UNIT_SPEED:
        return (PlRuleScale){ fine_speed * 16, .unit = _("blocks/s") };
    case PL_UNIT_FINE_SPEED:
        return (PlRuleScale){ fine_speed, .unit = _("blocks/s") };
    case PL_UNIT_GRAVITY:
        return (PlRuleScale){ fine_speed * rate, .unit = _("blocks/s²") };
    case PL_UNIT_ACCELERATION:
        return (PlRuleScale){ fine_speed * rate / 16 * MAX(own, 1), .unit = _("blocks/s²") };
    default:
        return (PlRuleScale){ 1 };
    }
}

PlRuleScale pl_game_rule_get_scale(const PlGameRule *rule, const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlRuleScale scale =
        find_unit(rule->unit, layout, pl_layout_size(layout, rule->spans[0].symbol));

    if (scale.step != floor(scale.step))
        scale.digits = (guint)MAX(1, floor(-log10(scale.step)) + 1);
    return scale;
}

static char *spell_amount(PlRuleScale scale, int number)
{
    char format[] = { '%', '.', (char)('0' + scale.digits), 'f', '\0' };
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    gsize length = strlen(g_ascii_formatd(text, sizeof text, format, number * scale.step));

    while (scale.digits > 0 && text[length - 1] == '0')
        length--;
    return g_strndup(text, text[length - 1] == '.' ? length - 1 : length);
}

/* Spelling */

static char *spell_enemy(int number)
{
    if (!is_true_form(number))
        return g_strdup_printf("0x%02X", number);
    return g_strdup(number == PL_ENEMY_SPINY_FRENZY ? SPINY : pl_enemy_info(number)->name.id);
}

char *pl_game_rule_spell(const PlGameRule *rule, const PlGame *game, int number)
{
    if (is_never(rule, number))
        return g_strdup(NEVER);
    switch (rule->unit) {
    case PL_UNIT_SWITCH:
        return g_strdup(number ? "yes" : "no");
    case PL_UNIT_WORLD:
    case PL_UNIT_WORLD_OR_NONE:
        return g_strdup_printf("%d", number + 1);
    case PL_UNIT_LEVEL:
        return g_strdup_printf("%d-%d", number / N_BYTE_VALUES + 1, number % N_BYTE_VALUES + 1);
    case PL_UNIT_ENEMY:
        return spell_enemy(number);
    default:
        return spell_amount(pl_game_rule_get_scale(rule, game), number);
    }
}

char *pl_game_rule_name(const PlGameRule *rule, const PlGame *game, int number)
{
    const char *unit = pl_game_rule_get_scale(rule, game).unit;

    if (is_never(rule, number))
        return g_strdup(_("Never"));
    if (rule->unit == PL_UNIT_SWITCH)
        return g_strdup(number ? _("Yes") : _("No"));
    if (rule->unit == PL_UNIT_ENEMY && number == PL_ENEMY_SPINY_FRENZY)
        return g_strdup(_("Spiny"));
    if (rule->unit == PL_UNIT_ENEMY && is_true_form(number))
        return g_strdup(pl_catalogue_enemy_label(pl_game_get_catalogue(game), number));

    g_autofree char *value = pl_game_rule_spell(rule, game, number);
    return g_strjoin(" ", value, unit, NULL);
}

/* Parsing. Each of these returns a number, or -1 for a word that is none. */

static int parse_amount(const PlGameRule *rule, const PlGame *game, const char *word)
{
    char *end = NULL;
    double steps = g_ascii_strtod(word, &end) / pl_game_rule_get_scale(rule, game).step;

    if (end == word || *end != '\0' || !(steps >= 0 && steps < G_MAXINT - 1))
        return -1;
    return (int)lround(steps);
}

static int parse_switch(const char *word)
{
    static const char *const yes[] = { "yes", "on", "true", "1", NULL };
    static const char *const no[] = { "no", "off", "false", "0", NULL };

    if (g_strv_contains(yes, word))
        return TRUE;
    return g_strv_contains(no, word) ? FALSE : -1;
}

/* People count worlds and levels from 1. */
static int parse_ordinal(const char *word)
{
    guint number = 0;

    return pl_setting_parse_number(word, N_BYTE_VALUES, &number) ? (int)number - 1 : -1;
}

static int parse_level(const char *word)
{
    g_auto(GStrv) parts = g_strsplit(word, "-", 2);

    if (g_strv_length(parts) != 2)
        return -1;

    int world = parse_ordinal(parts[0]), level = parse_ordinal(parts[1]);
    return world >= 0 && level >= 0 ? PL_RULE_LEVEL(world, level) : -1;
}

static int parse_enemy(char *word)
{
    PlEnemyKind kind = 0;
    guint number = 0;

    if (g_str_equal(word, SPINY))
        return PL_ENEMY_SPINY_FRENZY;
    if (pl_setting_parse_number(word, G_MAXUINT8, &number))
        return (int)number;
    return pl_enemy_kind_from_id(g_strdelimit(word, " ", '-'), &kind) ? (int)kind : -1;
}

static int parse_word(const PlGameRule *rule, const PlGame *game, char *word)
{
    if (g_str_equal(word, PL_RULE_DEFAULT))
        return pl_game_rule_get_usual(rule, game);
    switch (rule->unit) {
    case PL_UNIT_SWITCH:
        return parse_switch(word);
    case PL_UNIT_WORLD:
        return parse_ordinal(word);
    case PL_UNIT_WORLD_OR_NONE:
        return g_str_equal(word, NEVER) ? PL_RULE_NO_WORLD : parse_ordinal(word);
    case PL_UNIT_LEVEL:
        return g_str_equal(word, NEVER) ? PL_RULE_NO_LEVEL : parse_level(word);
    case PL_UNIT_ENEMY:
        return parse_enemy(word);
    default:
        return parse_amount(rule, game, word);
    }
}

/* The last world may have come forward since the game was opened. */
static gboolean is_as_opened(const PlGameRule *rule, const PlGame *game, int number)
{
    return rule->form != PL_FORM_FIRST_WORLD &&
           number == pl_game_rule_get(rule, pl_game_get_original(game));
}

static int round_to_picture(const PlGameRule *rule, const PlGame *game, int number)
{
    g_autoptr(GArray) pictured = pl_game_rule_list_pictured(rule, pl_game_get_layout(game));
    int nearest = G_MAXINT;

    if (pictured == NULL)
        return number;
    for (guint i = 0; i < pictured->len; i++) {
        if (ABS(g_array_index(pictured, int, i) - number) < ABS(nearest - number))
            nearest = g_array_index(pictured, int, i);
    }
    return nearest;
}

static gboolean is_allowed(const PlGameRule *rule, const PlGame *game, int number)
{
    PlRuleRange range = pl_game_rule_get_range(rule, game);

    if (rule->unit == PL_UNIT_ENEMY)
        return is_true_form(number);
    return is_never(rule, number) || (number >= range.least && number <= range.most);
}

/* Returns: (transfer full): a sentence that says what the rule can be */
static char *describe_range(const PlGameRule *rule, const PlGame *game)
{
    PlRuleRange range = pl_game_rule_get_range(rule, game);
    g_autofree char *least = pl_game_rule_spell(rule, game, range.least);
    g_autofree char *most = pl_game_rule_name(rule, game, range.most);
    g_autoptr(GString) names = g_string_new(NULL);

    switch (rule->unit) {
    case PL_UNIT_SWITCH:
        return g_strdup(_("Give “yes” or “no”."));
    case PL_UNIT_WORLD:
        return g_strdup_printf(_("Give a world from %s to %s."), least, most);
    case PL_UNIT_WORLD_OR_NONE:
        return g_strdup_printf(_("Give a world from %s to %s, or “never”."), least, most);
    case PL_UNIT_LEVEL:
        return g_strdup_printf(_("Give a level such as 5-3, up to world %d, or “never”."),
                               range.most / N_BYTE_VALUES + 1);
    case PL_UNIT_ENEMY:
        for (gsize i = 0; i < G_N_ELEMENTS(true_forms); i++) {
            g_autofree char *name = spell_enemy(true_forms[i]);
            pl_phrase_add_item(names, name);
        }
        return g_strdup_printf(_("Give one of these: %s."), names->str);
    default:
        /* Translators: “Give a number from 1.8 to 89.2 seconds.” */
        return g_strdup_printf(_("Give a number from %s to %s."), least, most);
    }
}

gboolean pl_game_rule_parse(const PlGameRule *rule, const PlGame *game, const char *value,
                            int *number, GError **error)
{
    g_autofree char *word = g_strstrip(g_ascii_strdown(value, -1));

    *number = parse_word(rule, game, word);
    if (is_as_opened(rule, game, *number))
        return TRUE;
    if (is_allowed(rule, game, *number)) {
        *number = round_to_picture(rule, game, *number);
        return TRUE;
    }

    g_autofree char *range = describe_range(rule, game);
    return pl_assignment_refuse(&(PlAssignment){ rule->key, value }, error, "%s", range);
}
