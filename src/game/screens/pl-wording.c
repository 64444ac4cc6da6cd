#include "game/screens/pl-wording.h"

#include <glib/gi18n.h>

#include "game/layout/pl-text-symbols.h"
#include "game/screens/pl-font.h"

#define ALL_ROWS G_MAXUINT32

static const struct {
    const char *key, *label;
} word_names[PL_N_WORDS] = {
    [PL_WORD_PLAYER_1] = { "text.player-1", N_("Name of player 1") },
    [PL_WORD_PLAYER_2] = { "text.player-2", N_("Name of player 2") },
    [PL_WORD_NO_DISK] = { "text.disk-missing", N_("Problem: no disk") },
    [PL_WORD_BATTERY] = { "text.disk-battery", N_("Problem: battery") },
    [PL_WORD_WRONG_SIDE] = { "text.disk-side", N_("Problem: wrong side") },
};

const char *pl_wording_explain_absence(void)
{
    return _("This ROM shows it with code that Plumbline does not know.");
}

/* Words */

const char *pl_word_get_key(PlWordId id)
{
    return word_names[id].key;
}

const char *pl_word_get_label(PlWordId id)
{
    return _(word_names[id].label);
}

gboolean pl_word_equal(const PlWord *a, const PlWord *b)
{
    return a->length == b->length && memcmp(a->tiles, b->tiles, a->length) == 0;
}

gboolean pl_wording_names_equal(const PlWording *a, const PlWording *b)
{
    return pl_word_equal(&a->words[PL_WORD_PLAYER_1], &b->words[PL_WORD_PLAYER_1]) &&
           pl_word_equal(&a->words[PL_WORD_PLAYER_2], &b->words[PL_WORD_PLAYER_2]);
}

gboolean pl_wording_knows_word(const PlWording *self, PlWordId id)
{
    if (id <= PL_WORD_PLAYER_2)
        return id < self->map.script->n_players;
    return self->map.script->texts[PL_TEXT_DISK_ERROR].source != PL_TEXT_ABSENT;
}

gboolean pl_wording_has_word(const PlWording *self, PlWordId id)
{
    if (id > PL_WORD_PLAYER_2)
        return pl_text_map_has(&self->map, PL_TEXT_DISK_ERROR);
    for (PlTextId text = 0; text < PL_N_TEXTS; text++) {
        const PlTextSpec *spec = &self->map.script->texts[text];

        if ((spec->name_operand != 0 || spec->flags & PL_TEXT_NAME_FIRST) &&
            !pl_text_map_has(&self->map, text))
            return FALSE;
    }
    return pl_wording_knows_word(self, id);
}

static PlWord make_word(const PlLayout *layout, const guint8 *tiles, guint length)
{
    PlWord word = { length };

    while (word.length > 0 && tiles[word.length - 1] == pl_font_get_blank(layout))
        word.length--;
    memcpy(word.tiles, tiles, word.length);
    return word;
}

static PlWord read_word(const PlLayout *layout, PlSymbol table, guint start, guint length)
{
    guint8 tiles[PL_NAMETABLE_COLUMNS];

    for (guint i = 0; i < length; i++)
        tiles[i] = pl_layout_read(layout, table, start + i);
    return make_word(layout, tiles, length);
}

static void read_words(PlWording *self)
{
    const PlLayout *layout = self->map.layout;
    const PlTextList *status = &self->map.lists[PL_TEXT_STATUS];
    const PlTextList *second = &self->map.lists[PL_TEXT_SECOND_NAME];
    guint width = self->name_width;

    if (status->bytes != NULL && status->places[PL_TEXT_FIELD_PLAYER] != PL_TEXT_FIELD_HIDDEN)
        self->words[PL_WORD_PLAYER_1] =
            make_word(layout, status->bytes + status->places[PL_TEXT_FIELD_PLAYER], width);
    if (second->bytes != NULL)
        self->words[PL_WORD_PLAYER_2] = make_word(layout, second->bytes, width);
    for (PlWordId id = 0; id < PL_N_WORDS; id++) {
        if (id > PL_WORD_PLAYER_2 && pl_layout_has(layout, PL_SYMBOL_TEXT_PROBLEMS))
            self->words[id] =
                read_word(layout, PL_SYMBOL_TEXT_PROBLEMS,
                          (id - PL_WORD_PLAYER_2) * PL_PROBLEM_WIDTH, PL_PROBLEM_WIDTH);
        else if (id <= PL_WORD_PLAYER_2 && pl_layout_has(layout, PL_SYMBOL_TEXT_NAMES))
            self->words[id] =
                read_word(layout, PL_SYMBOL_TEXT_NAMES, (id + 1) * PL_NAME_SLOT - width, width);
    }
}

void pl_wording_pad_word(const PlWording *self, PlWordId id, guint8 *tiles, guint width)
{
    memset(tiles, pl_font_get_blank(self->map.layout), width);
    memcpy(tiles, self->words[id].tiles, MIN(self->words[id].length, width));
}

char *pl_wording_spell_word(const PlWording *self, PlWordId id)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < self->words[id].length; i++)
        pl_font_append_tile(text, self->map.layout, self->words[id].tiles[i]);
    return g_string_free(text, FALSE);
}

gboolean pl_wording_set_word(PlWording *self, PlWordId id, const char *value, GError **error)
{
    gboolean is_name = id <= PL_WORD_PLAYER_2;
    guint most = is_name ? self->map.script->longest_name : PL_PROBLEM_WIDTH;
    PlLettering lettering = pl_wording_get_lettering(self, PL_TEXT_STATUS);
    g_autofree char *trimmed = g_strchomp(g_strdup(value));
    guint8 tiles[PL_NAMETABLE_COLUMNS];
    PlTextLine line = { 0 };

    if (!pl_text_line_parse(&line, &lettering, trimmed, error))
        return FALSE;
    for (guint i = 0; i < line.n_items; i++) {
        if (line.items[i] >= PL_FIRST_FIELD_ITEM)
            return pl_game_fail(error, _("The game cannot write %s here."),
                                pl_text_field_spell(line.items[i] - PL_FIRST_FIELD_ITEM));
        tiles[i] = line.items[i];
    }
    self->words[id] = make_word(self->map.layout, tiles, line.n_items);
    if (is_name && self->words[id].length == 0)
        return pl_game_fail(error, _("A name needs at least one character."));
    if (is_name &&
        memchr(tiles, pl_text_map_get_end(&self->map, PL_TEXT_STATUS), line.n_items) != NULL)
        return pl_game_fail(error, _("The game would take this tile for the end of the text."));
    if (self->words[id].length > most)
        return pl_game_fail(error, _("This game has room for at most %u characters here."), most);
    if (is_name)
        self->name_width =
            MAX(self->words[PL_WORD_PLAYER_1].length, self->words[PL_WORD_PLAYER_2].length);
    return TRUE;
}

PlWord pl_wording_get_bare_name(const PlWording *self, PlWordId player)
{
    const PlWord *name = &self->words[player];
    guint start = 0;

    while (start < name->length && name->tiles[start] == pl_font_get_blank(self->map.layout))
        start++;
    return make_word(self->map.layout, name->tiles + start, name->length - start);
}

/* Returns: the name that text @id has as a word */
static PlWord get_name_in(const PlWording *self, PlTextId id)
{
    return pl_wording_get_bare_name(self, id == PL_TEXT_SECOND_THANKS ? PL_WORD_PLAYER_2
                                                                      : PL_WORD_PLAYER_1);
}

PlLettering pl_wording_get_lettering(const PlWording *self, PlTextId id)
{
    const PlLayout *layout = self->map.layout;
    PlLettering lettering = { layout, &self->map.script->texts[id], pl_font_get_blank(layout),
                              .has_columns = id == PL_TEXT_STATUS };

    memcpy(lettering.widths, self->map.widths, sizeof lettering.widths);
    lettering.widths[PL_TEXT_FIELD_PLAYER] = self->name_width;
    pl_wording_pad_word(self, PL_WORD_PLAYER_1, lettering.name, sizeof lettering.name);
    if (lettering.spec->flags & PL_TEXT_NAME_AS_WORD) {
        PlWord name = get_name_in(self, id);

        lettering.widths[PL_TEXT_FIELD_PLAYER] = name.length;
        memcpy(lettering.name, name.tiles, name.length);
    }
    return lettering;
}

/* Names that are only letters */

static gboolean has_word_at(const PlTextLine *line, guint index, const PlWord *word)
{
    for (guint i = 0; i < word->length; i++) {
        if (index + i >= line->n_items || line->items[index + i] != word->tiles[i])
            return FALSE;
    }
    return word->length > 0;
}

static gboolean is_letter(const PlLayout *layout, const PlTextLine *line, guint index)
{
    return index < line->n_items &&
           g_unichar_isalnum(pl_font_find_character(layout, line->items[index]));
}

/* Makes a field of one of the places where the name is in text @id, after passing @skip of them.
 * A name is most likely in the last line, and at the start or the end of that.
 * Returns: whether there was one */
static gboolean mark_name(const PlWording *self, PlTextId id, PlPassage *passage, guint skip,
                          gboolean is_whole_word)
{
    const PlLayout *layout = self->map.layout;
    PlWord name = get_name_in(self, id);

    for (guint number = passage->n_lines; number-- > 0;) {
        PlTextLine *line = &passage->lines[number];

        for (guint i = 0; i < line->n_items; i++) {
            guint start = i > 0 ? line->n_items - i : 0, end = start + name.length;
            gboolean is_part = is_letter(layout, line, start - 1) || is_letter(layout, line, end);

            if (!has_word_at(line, start, &name) || (is_whole_word && is_part) || skip-- > 0)
                continue;
            memmove(line->items + start + 1, line->items + end,
                    (line->n_items - end) * sizeof *line->items);
            line->items[start] = PL_NAME_ITEM;
            line->n_items -= name.length - 1;
            return TRUE;
        }
    }
    return FALSE;
}

/* Returns: whether the second player sees with @thanks what he sees now */
static gboolean suits_second_player(const PlWording *self, const PlPassage *thanks)
{
    PlLettering lettering = pl_wording_get_lettering(self, PL_TEXT_SECOND_THANKS);
    PlPrint marked = { 0 }, present = { 0 };

    pl_print_add(&marked, thanks, &lettering);
    pl_print_add(&present, &self->passages[PL_TEXT_SECOND_THANKS], &lettering);
    return memcmp(marked.tiles, present.tiles, sizeof marked.tiles) == 0;
}

/* The thanks to both players differ in just the name. Returns: whether they do */
static gboolean mark_both_names(PlWording *self, gboolean is_whole_word)
{
    PlPassage marked = self->passages[PL_TEXT_THANKS];

    for (guint skip = 0; mark_name(self, PL_TEXT_THANKS, &marked, skip, is_whole_word); skip++) {
        if (suits_second_player(self, &marked)) {
            self->passages[PL_TEXT_THANKS] = self->passages[PL_TEXT_SECOND_THANKS] = marked;
            return TRUE;
        }
        marked = self->passages[PL_TEXT_THANKS];
    }
    return FALSE;
}

static gboolean unite_thanks(PlWording *self)
{
    const PlTextList *lists = self->map.lists;

    if (lists[PL_TEXT_SECOND_THANKS].bytes == NULL || lists[PL_TEXT_THANKS].bytes == NULL)
        return FALSE;
    return lists[PL_TEXT_SECOND_THANKS].bytes == lists[PL_TEXT_THANKS].bytes ||
           mark_both_names(self, TRUE) || mark_both_names(self, FALSE) ||
           suits_second_player(self, &self->passages[PL_TEXT_THANKS]);
}

static void mark_names(PlWording *self)
{
    self->has_same_thanks = unite_thanks(self);
    for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
        if (self->map.script->texts[id].flags & PL_TEXT_NAME_AS_WORD &&
            (id == PL_TEXT_GOODBYE || !self->has_same_thanks))
            mark_name(self, id, &self->passages[id], 0, TRUE);
    }
}

/* Reading */

/* Returns: the rows of a host's @print that are those of @guest */
static guint32 find_rows(const PlTextSpec *guest, const PlPrint *print)
{
    const guint8 *lives =
        memchr(print->roles, PL_ROLE_FIELD + PL_TEXT_FIELD_LIVES, sizeof print->roles);

    if (guest->source == PL_TEXT_IN_ITS_ROW)
        return 1U << guest->first_row;
    if (guest->source == PL_TEXT_IN_ROW_OF_LIVES && lives != NULL)
        return 1U << (lives - (const guint8 *)print->roles) / PL_NAMETABLE_COLUMNS;
    return 0;
}

static void read_list(PlWording *self, PlTextId host)
{
    guint32 own_rows = ALL_ROWS;
    PlListPrint print;

    pl_text_unpack(&self->map, host, &print);
    for (PlTextId id = host + 1; id < PL_N_TEXTS; id++) {
        if (pl_script_get_host(self->map.script, id) != host)
            continue;

        PlLettering lettering = pl_wording_get_lettering(self, id);
        guint32 rows = find_rows(lettering.spec, &print.main);
        if (lettering.spec->source == PL_TEXT_IN_PREFIX)
            pl_print_read(&print.prefix, ALL_ROWS, &lettering, &self->passages[id]);
        else
            pl_print_read(&print.main, rows, &lettering, &self->passages[id]);
        own_rows &= ~rows;
    }

    PlLettering lettering = pl_wording_get_lettering(self, host);
    pl_print_read(&print.main, own_rows, &lettering, &self->passages[host]);
}

PlWording *pl_wording_new(const PlLayout *layout)
{
    PlWording *self = g_new0(PlWording, 1);

    pl_text_map_read(&self->map, layout);
    self->name_width = self->map.widths[PL_TEXT_FIELD_PLAYER];
    read_words(self);
    for (PlTextId host = 0; host < PL_N_TEXTS; host++) {
        if (self->map.lists[host].bytes != NULL)
            read_list(self, host);
    }
    mark_names(self);
    return self;
}

char *pl_wording_spell(const PlWording *self, PlTextId id)
{
    PlLettering lettering = pl_wording_get_lettering(self, id);

    if (id == PL_TEXT_SECOND_THANKS && self->has_same_thanks)
        return g_strdup(PL_SAME_THANKS);
    return pl_passage_spell(&self->passages[id], &lettering);
}

/* Changing */

static gboolean check_edges(const PlPassage *passage, const PlLettering *lettering, guint first_row,
                            guint last_row, GError **error)
{
    const PlTextSpec *spec = lettering->spec;

    for (const PlTextLine *line = passage->lines; line < passage->lines + passage->n_lines;
         line++) {
        gboolean is_outside = line->row < (int)first_row || line->row > (int)last_row;

        if (is_outside && spec->first_row == spec->last_row)
            return pl_game_fail(error,
                                _("This must be one line, on row %u beside the game’s cursor."),
                                spec->first_row);
        if (is_outside)
            return pl_game_fail(error, _("This text must stay within rows %u to %u."),
                                spec->first_row, spec->last_row);
        if (pl_text_line_locate(line, lettering, line->n_items) > PL_NAMETABLE_COLUMNS)
            return pl_game_fail(error, _("The line would run past the edge of the screen."));
    }
    return TRUE;
}

static gboolean is_same_thanks(PlTextId id, const char *value)
{
    g_autofree char *word = g_strstrip(g_strdup(value));

    return id == PL_TEXT_SECOND_THANKS && g_ascii_strcasecmp(word, PL_SAME_THANKS) == 0;
}

gboolean pl_wording_set(PlWording *self, PlTextId id, const char *value, GError **error)
{
    PlLettering lettering = pl_wording_get_lettering(self, id);
    PlPassage *passage = &self->passages[id];
    PlPrint print = { 0 };

    if (id == PL_TEXT_SECOND_THANKS)
        self->has_same_thanks = is_same_thanks(id, value);
    if (!is_same_thanks(id, value)) {
        if (!pl_passage_parse(passage, &lettering, value, error) ||
            !check_edges(passage, &lettering, 0, PL_NAMETABLE_ROWS - 1, error))
            return FALSE;
        if (!pl_print_add(&print, passage, &lettering))
            return pl_game_fail(error, _("Two lines would run into each other."));
        pl_print_read(&print, ALL_ROWS, &lettering, passage);
    }
    if (self->has_same_thanks)
        self->passages[PL_TEXT_SECOND_THANKS] = self->passages[PL_TEXT_THANKS];
    return TRUE;
}

/* Checking */

static guint count_in_list(const PlWording *self, PlTextId host, PlTextField field)
{
    guint count = 0;

    for (PlTextId id = host; id < PL_N_TEXTS; id++) {
        if (pl_script_get_host(self->map.script, id) == host)
            count += pl_passage_count(&self->passages[id], field);
    }
    return count;
}

/* The first game writes over the start of some lists, and without a table of names, the status bar
 * is where the name is kept. */
static gboolean needs_name(const PlWording *self, PlTextId id)
{
    return self->map.script->texts[id].source == PL_TEXT_IN_PREFIX ||
           (id == PL_TEXT_STATUS && !pl_layout_has(self->map.layout, PL_SYMBOL_TEXT_NAMES));
}

static gboolean check_fields(const PlWording *self, PlTextId id, GError **error)
{
    const PlPassage *passage = &self->passages[id];
    PlTextId host = pl_script_get_host(self->map.script, id);

    for (PlTextField field = 0; field < PL_TEXT_FIELD_PIPES; field++) {
        gboolean is_needed =
            field == PL_TEXT_FIELD_PLAYER
                ? needs_name(self, id)
                : field == PL_TEXT_FIELD_LIVES && id == PL_TEXT_LIVES && passage->n_lines > 0;
        gboolean is_allowed = pl_text_map_allows(&self->map, host, field) &&
                              (field != PL_TEXT_FIELD_LIVES || id == PL_TEXT_LIVES);
        guint count = pl_passage_count(passage, field);

        if (count > 0 && !is_allowed)
            return pl_game_fail(error, _("The game cannot write %s here."),
                                pl_text_field_spell(field));
        if (count > 0 && count_in_list(self, host, field) > 1)
            return pl_game_fail(error, _("The game writes %s only once here."),
                                pl_text_field_spell(field));
        if (count == 0 && is_needed)
            return pl_game_fail(error, _("This must keep %s, which the game writes."),
                                pl_text_field_spell(field));
    }
    return TRUE;
}

static guint32 list_rows(const PlWording *self, PlTextId id)
{
    const PlTextSpec *spec = &self->map.script->texts[id];
    guint32 rows = spec->source == PL_TEXT_IN_ITS_ROW ? 1U << spec->first_row : 0;

    for (guint i = 0; i < self->passages[id].n_lines; i++)
        rows |= 1U << self->passages[id].lines[i].row;
    return rows;
}

static gboolean are_shown_together(const PlScript *script, PlTextId a, PlTextId b)
{
    PlTexts both = PL_TEXT_BIT(a) | PL_TEXT_BIT(b);

    for (PlTextScreen screen = 0; screen < PL_N_TEXT_SCREENS; screen++) {
        PlTexts texts = script->screens[screen];

        if (texts & PL_TEXT_BIT(PL_TEXT_THANKS) &&
            (a == PL_TEXT_SECOND_THANKS || b == PL_TEXT_SECOND_THANKS))
            texts ^= PL_TEXT_BIT(PL_TEXT_THANKS) | PL_TEXT_BIT(PL_TEXT_SECOND_THANKS);
        if ((texts & both) == both)
            return TRUE;
    }
    return FALSE;
}

/* Texts of one list are told apart by their rows. */
static gboolean collides(const PlWording *self, PlTextId id, const PlPrint *print, PlTextId other)
{
    const PlScript *script = self->map.script;

    if (other == id || !are_shown_together(script, id, other))
        return FALSE;
    if (pl_script_get_host(script, id) == pl_script_get_host(script, other))
        return (list_rows(self, id) & list_rows(self, other)) != 0;

    PlLettering lettering = pl_wording_get_lettering(self, other);
    PlPrint both = *print;
    return !pl_print_add(&both, &self->passages[other], &lettering);
}

static gboolean covers_fixed(const PlWording *self, PlTextId id, const PlPrint *print)
{
    PlListPrint list;

    pl_text_unpack(&self->map, pl_script_get_host(self->map.script, id), &list);
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        guint column = cell % PL_NAMETABLE_COLUMNS, row = cell / PL_NAMETABLE_COLUMNS;

        if (list.fixed.roles[row][column] != PL_ROLE_NONE &&
            print->roles[row][column] >= PL_ROLE_TILE)
            return TRUE;
    }
    return FALSE;
}

gboolean pl_wording_check(const PlWording *self, PlTextId id, GError **error)
{
    PlLettering lettering = pl_wording_get_lettering(self, id);
    const PlTextSpec *spec = lettering.spec;
    const PlPassage *passage = &self->passages[id];
    PlPrint print = { 0 };

    if (!check_fields(self, id, error) ||
        !check_edges(passage, &lettering, spec->first_row, spec->last_row, error))
        return FALSE;
    if (passage->n_lines > 1 && (spec->flags & PL_TEXT_WIPED_ALONE || id == PL_TEXT_LIVES))
        return pl_game_fail(error, _("This must be one line."));
    if (!pl_print_add(&print, passage, &lettering))
        return pl_game_fail(error, _("Two lines would run into each other."));
    if (covers_fixed(self, id, &print))
        return pl_game_fail(error,
                            id == PL_TEXT_STATUS
                                ? _("This would cover the coin or a number, which must stay.")
                                : _("This would cover the number over a pipe."));
    for (PlTextId other = 0; other < PL_N_TEXTS; other++) {
        if (collides(self, id, &print, other))
            return pl_game_fail(error, _("This would be in the way of “%s”."),
                                pl_text_get_label(other));
    }
    return TRUE;
}
