#include "game/rules/pl-rule-bytes.h"

#include <glib/gi18n.h>

#include "game/layout/pl-rule-symbols.h"
#include "game/model/pl-first-world.h"
#include "game/rules/pl-rule-code.h"
#include "nes/pl-opcodes.h"

#define FIRST_FLOATING 1
#define LAST_FLOATING 10
#define PICTURE_TILES 2
#define DECIMAL 10

/* The decimal places of a score count from the left. */
#define HUNDREDS_PLACE 4
#define UNITS_PLACE 6

/* Spans */

static gboolean is_in_rom(const PlLayout *layout, const PlRuleSpan *span)
{
    return pl_layout_locate_entry(layout, span->symbol, span->index) >= 0 &&
           pl_layout_locate_entry(layout, span->symbol, span->index + span->size - 1) >= 0;
}

static guint8 read_span(const PlLayout *layout, const PlRuleSpan *span)
{
    guint8 byte = pl_layout_read(layout, span->symbol, span->index);

    return span->is_negated ? (guint8)-byte : byte;
}

static void fill_span(PlRomWriter *writer, const PlRuleSpan *span, int number)
{
    for (guint i = 0; i < span->size; i++)
        pl_rom_writer_set(writer, span->symbol, span->index + i,
                          (span->is_negated ? -number : number) & G_MAXUINT8);
}

static gboolean has_all_spans(const PlGameRule *rule, const PlLayout *layout)
{
    for (guint i = 0; i < PL_RULE_MAX_SPANS; i++) {
        if (rule->spans[i].size > 0 && !is_in_rom(layout, &rule->spans[i]))
            return FALSE;
    }
    return TRUE;
}

void pl_game_rule_list_bytes(const PlGameRule *rule, const PlLayout *layout, PlByteSet *bytes)
{
    for (const PlRuleSpan *span = rule->spans; span < rule->spans + PL_RULE_MAX_SPANS; span++) {
        for (guint i = 0; i < span->size; i++)
            pl_byte_set_add(bytes, pl_layout_locate_entry(layout, span->symbol, span->index + i),
                            1);
    }
}

void pl_game_rule_copy(const PlGameRule *rule, PlRomWriter *writer, const PlLayout *other)
{
    for (const PlRuleSpan *span = rule->spans; span < rule->spans + PL_RULE_MAX_SPANS; span++) {
        for (guint i = span->index; i < span->index + span->size; i++)
            pl_rom_writer_set(writer, span->symbol, i, pl_layout_read(other, span->symbol, i));
    }
}

/* Points that float up as a picture. The game has ten such numbers, and a rule takes one whole. */

static int count_points(guint amount, guint place)
{
    int points = (int)amount;

    for (guint i = place; i < UNITS_PLACE; i++)
        points *= DECIMAL;
    return points;
}

static guint get_place(const PlLayout *layout, guint entry)
{
    return pl_layout_read(layout, PL_SYMBOL_FLOATING_POINTS, entry) >> 4;
}

static guint8 get_amount(const PlLayout *layout, guint entry)
{
    return pl_layout_read(layout, PL_SYMBOL_FLOATING_POINTS, entry) & 0x0F;
}

static int get_points(const PlLayout *layout, guint entry)
{
    return count_points(get_amount(layout, entry), get_place(layout, entry));
}

/* A symbol with a step of its own is a plain number of points, which no picture shows. */
static gboolean is_pictured(const PlGameRule *rule, const PlLayout *layout)
{
    return rule->unit == PL_UNIT_POINTS && pl_layout_size(layout, rule->spans[0].symbol) == 0;
}

static gboolean can_take(const PlGameRule *rule, const PlLayout *layout, guint entry)
{
    return rule->form != PL_FORM_COIN || get_place(layout, entry) == HUNDREDS_PLACE;
}

GArray *pl_game_rule_list_pictured(const PlGameRule *rule, const PlLayout *layout)
{
    if (!is_pictured(rule, layout))
        return NULL;

    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint entry = FIRST_FLOATING; entry <= LAST_FLOATING; entry++) {
        int points = get_points(layout, entry);

        if (can_take(rule, layout, entry))
            g_array_append_val(numbers, points);
    }
    return numbers;
}

static void write_pictured(const PlGameRule *rule, PlRomWriter *writer, int points)
{
    const PlLayout *layout = writer->layout;
    const PlRuleSpan *picture = &rule->spans[rule->form == PL_FORM_FLAG ? 2 : 1];
    guint entry = FIRST_FLOATING;

    while (entry < LAST_FLOATING &&
           (get_points(layout, entry) != points || !can_take(rule, layout, entry)))
        entry++;
    fill_span(writer, &rule->spans[0],
              rule->form == PL_FORM_FLOATING ? (int)entry : get_amount(layout, entry));
    if (rule->form == PL_FORM_FLAG)
        fill_span(writer, &rule->spans[1], (int)get_place(layout, entry));
    for (guint i = 0; i < picture->size; i++)
        pl_rom_writer_set(
            writer, picture->symbol, picture->index + i,
            pl_layout_read(layout, PL_SYMBOL_FLOATING_PICTURES, entry * PICTURE_TILES + i));
}

static gboolean has_pictures(const PlGameRule *rule, const PlLayout *layout)
{
    guint entry = read_span(layout, &rule->spans[0]);

    return has_all_spans(rule, layout) && pl_layout_has(layout, PL_SYMBOL_FLOATING_POINTS) &&
           pl_layout_has(layout, PL_SYMBOL_FLOATING_PICTURES) &&
           (rule->form != PL_FORM_FLOATING || (entry >= FIRST_FLOATING && entry <= LAST_FLOATING));
}

/* Any rule */

static PlRuleForm get_form(const PlGameRule *rule, const PlLayout *layout)
{
    return rule->unit == PL_UNIT_POINTS && !is_pictured(rule, layout) ? PL_FORM_BYTE : rule->form;
}

static gboolean is_found(const PlGameRule *rule, const PlLayout *layout)
{
    if (is_pictured(rule, layout))
        return has_pictures(rule, layout);
    if (rule->form == PL_FORM_FIRST_WORLD)
        return pl_first_world_can_change(layout) || pl_layout_has(layout, PL_SYMBOL_START_CODE);
    if (rule->form == PL_FORM_WORD || rule->form == PL_FORM_NEGATIVE_WORD)
        return has_all_spans(rule, layout);
    return is_in_rom(layout, &rule->spans[0]);
}

static gboolean has_room(const PlGameRule *rule, const PlLayout *layout)
{
    switch (rule->form) {
    case PL_FORM_FIRST_WORLD:
        return pl_first_world_can_change(layout);
    case PL_FORM_BOWSER_HITS:
        return pl_rule_code_can_set_bowser_hits(layout);
    case PL_FORM_INJURY_TIME:
        return pl_rule_code_can_set_injury_time(layout);
    default:
        return TRUE;
    }
}

const char *pl_game_rule_explain_lack(const PlGameRule *rule, const PlLayout *layout)
{
    if (is_found(rule, layout))
        return has_room(rule, layout)
                   ? NULL
                   : _("This needs a few bytes of new code, for which this ROM has no room.");
    if (rule->form == PL_FORM_PLANT_BRANCH && !pl_layout_get_traits(layout, 0).first_pipes_empty)
        return _("This game always has them.");
    if (pl_layout_get_edition(layout) == PL_EDITION_DEMO && layout->is_look_described)
        return _("This game has no such thing.");
    return _("Plumbline cannot find the code for this in this ROM.");
}

static int get_acceleration_base(const PlLayout *layout)
{
    return pl_layout_has(layout, PL_SYMBOL_ACCELERATION_HIGH)
               ? pl_layout_read(layout, PL_SYMBOL_ACCELERATION_HIGH, 0) << 8
               : 0;
}

PlRuleRange pl_game_rule_get_capacity(const PlGameRule *rule, const PlLayout *layout)
{
    int base = get_acceleration_base(layout);

    return rule->form == PL_FORM_ACCELERATION ? (PlRuleRange){ base, base + G_MAXUINT8 }
                                              : (PlRuleRange){ 0, G_MAXINT };
}

int pl_game_rule_read(const PlGameRule *rule, const PlLayout *layout)
{
    int first = read_span(layout, &rule->spans[0]), second = read_span(layout, &rule->spans[1]);

    switch (get_form(rule, layout)) {
    case PL_FORM_LESS_ONE:
        return first + 1;
    case PL_FORM_WORD:
        return first << 8 | second;
    case PL_FORM_NEGATIVE_WORD:
        return (guint16) - (first << 8 | second);
    case PL_FORM_ACCELERATION:
        return get_acceleration_base(layout) + first;
    case PL_FORM_FLOATING:
        return get_points(layout, first);
    case PL_FORM_COIN:
        return count_points(first, HUNDREDS_PLACE);
    case PL_FORM_FLAG:
        return count_points(first, second);
    case PL_FORM_FIRST_WORLD:
        return (int)pl_first_world_read(layout);
    case PL_FORM_PLANT_BRANCH:
        return first != PL_OPCODE_BEQ;
    default:
        return first;
    }
}

static void write_word(const PlGameRule *rule, PlRomWriter *writer, guint16 word)
{
    fill_span(writer, &rule->spans[0], word >> 8);
    fill_span(writer, &rule->spans[1], word);
}

void pl_game_rule_write(const PlGameRule *rule, PlRomWriter *writer, int number)
{
    PlRuleForm form = get_form(rule, writer->layout);

    switch (form) {
    case PL_FORM_WORD:
    case PL_FORM_NEGATIVE_WORD:
        write_word(rule, writer, form == PL_FORM_WORD ? number : -number);
        break;
    case PL_FORM_FLOATING:
    case PL_FORM_COIN:
    case PL_FORM_FLAG:
        write_pictured(rule, writer, number);
        break;
    case PL_FORM_FIRST_WORLD:
        pl_first_world_write(writer, number);
        break;
    case PL_FORM_PLANT_BRANCH:
        pl_rule_code_set_plants(writer, number);
        break;
    case PL_FORM_BOWSER_HITS:
        pl_rule_code_set_bowser_hits(writer, number);
        break;
    case PL_FORM_INJURY_TIME:
        pl_rule_code_set_injury_time(writer, number);
        break;
    default:
        for (guint i = 0; i < PL_RULE_MAX_SPANS; i++)
            fill_span(writer, &rule->spans[i], form == PL_FORM_LESS_ONE ? number - 1 : number);
    }
}
