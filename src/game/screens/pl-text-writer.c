#include "game/screens/pl-text-writer.h"

#include <glib/gi18n.h>

#include "game/layout/pl-text-symbols.h"
#include "game/screens/pl-font.h"
#include "level/model/pl-language.h"

#define WIPE_SIZE (PL_PACKET_HEADER_SIZE + 1)

/** The two ways to keep each list. */
typedef struct {
    PlTextList faithful[PL_N_TEXT_LISTS], tight[PL_N_TEXT_LISTS];
    PlTexts fresh;    /* those whose text is new */
    GPtrArray *bytes; /* of all that were packed */
} Plan;

static void plan_clear(Plan *plan)
{
    g_clear_pointer(&plan->bytes, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

/* Packing */

static void print_text(const PlWording *wording, PlTextId id, PlPrint *print)
{
    PlLettering lettering = pl_wording_get_lettering(wording, id);

    pl_print_add(print, &wording->passages[id], &lettering);
}

/* Has @print write a space over all of @texts, where it has nothing of its own. */
static void add_wipes(const PlWording *wording, PlTexts texts, PlPrint *print)
{
    guint8 blank = pl_font_get_blank(wording->map.layout);
    PlPrint old = { 0 };

    for (PlTextId id = 0; id < PL_N_TEXTS; id++) {
        if (texts & PL_TEXT_BIT(id))
            print_text(wording, id, &old);
    }
    for (guint cell = 0; old.rows != 0 && cell < PL_NAMETABLE_TILES; cell++) {
        guint column = cell % PL_NAMETABLE_COLUMNS, row = cell / PL_NAMETABLE_COLUMNS;

        if (old.roles[row][column] >= PL_ROLE_TILE && print->roles[row][column] < PL_ROLE_TILE)
            pl_print_set(print, column, row, blank, PL_ROLE_TILE);
    }
}

static PlTextList pack_text(const PlWording *wording, PlTextId host)
{
    const PlScript *script = wording->map.script;
    PlListPrint print;

    pl_text_unpack(&wording->map, host, &print);
    print.prefix = print.main = (PlPrint){ 0 };
    for (PlTextId id = PL_N_TEXTS; id-- > host;) {
        const PlTextSpec *spec = &script->texts[id];
        PlPrint *target = spec->source == PL_TEXT_IN_PREFIX ? &print.prefix : &print.main;

        if (pl_script_get_host(script, id) != host)
            continue;
        print_text(wording, id, target);
        add_wipes(wording, spec->wipes, target);
    }
    return pl_text_pack(&wording->map, host, &print);
}

static PlTextList pack(Plan *plan, const PlWording *wording, guint host)
{
    PlTextList list = { 0 };

    if (wording->map.lists[host].bytes == NULL)
        return list;
    if (host == PL_TEXT_SECOND_NAME) {
        guint8 *name = g_malloc(wording->name_width);

        pl_wording_pad_word(wording, PL_WORD_PLAYER_2, name, wording->name_width);
        list = (PlTextList){ name, wording->name_width };
    } else {
        list = pack_text(wording, host);
    }
    g_ptr_array_add(plan->bytes, (gpointer)list.bytes);
    return list;
}

static gboolean lists_equal(const PlTextList *a, const PlTextList *b)
{
    return a->bytes != NULL && b->bytes != NULL && a->size == b->size && a->prefix == b->prefix &&
           memcmp(a->places, b->places, sizeof a->places) == 0 &&
           memcmp(a->bytes, b->bytes, a->size) == 0;
}

static void draw_on_blank(const PlTextMap *map, const PlTextList *list, PlNametable *nametable)
{
    *nametable = (PlNametable){ 0 };
    memset(nametable->bytes, pl_font_get_blank(map->layout), (gsize)PL_NAMETABLE_TILES);
    pl_nametable_draw(nametable, list->bytes, list->size);
}

/* Returns: whether @packed can stand for @old, whose text nobody has changed, and is shorter */
static gboolean is_tighter(const PlTextMap *map, guint host, const PlTextList *packed,
                           const PlTextList *old)
{
    PlNametable before, after;

    if (host == PL_TEXT_SECOND_NAME || packed->size >= old->size ||
        (pl_text_list_is_quick(old) && !pl_text_list_is_quick(packed)))
        return FALSE;
    draw_on_blank(map, old, &before);
    draw_on_blank(map, packed, &after);
    return memcmp(before.bytes, after.bytes, sizeof before.bytes) == 0;
}

/* The list takes the bytes of the first of @known that has the same text. */
static void plan_list(Plan *plan, const PlWording *wording, guint host,
                      const PlWording *const *known)
{
    PlTextList packed = pack(plan, wording, host);

    plan->faithful[host] = plan->tight[host] = packed;
    for (; *known != NULL; known++) {
        PlTextList theirs = *known != wording ? pack(plan, *known, host) : packed;
        const PlTextList *old = &(*known)->map.lists[host];

        if (!lists_equal(&packed, &theirs))
            continue;
        plan->faithful[host] = *old;
        if (!is_tighter(&wording->map, host, &packed, old))
            plan->tight[host] = *old;
        return;
    }
    plan->fresh |= PL_TEXT_BIT(host);
}

static Plan make_plan(const PlWording *wording, PlTexts lists, const PlWording *const *known)
{
    Plan plan = { .bytes = g_ptr_array_new_with_free_func(g_free) };

    for (guint host = 0; host < PL_N_TEXT_LISTS; host++) {
        if (lists & PL_TEXT_BIT(host) && wording->map.lists[host].bytes != NULL)
            plan_list(&plan, wording, host, known);
    }
    return plan;
}

/* Rooms */

/* Thanks without a name are kept once. That is also what says that they have none. */
static gboolean shares_thanks(const PlWording *wording, const PlTextRoom *room,
                              const PlTextList *lists, guint host)
{
    return host == PL_TEXT_SECOND_THANKS && room->lists & PL_TEXT_BIT(PL_TEXT_THANKS) &&
           pl_passage_count(&wording->passages[PL_TEXT_THANKS], PL_TEXT_FIELD_PLAYER) == 0 &&
           lists_equal(&lists[PL_TEXT_THANKS], &lists[host]);
}

static int count_left(const PlWording *wording, const PlTextRoom *room, const PlTextList *lists)
{
    int left = (int)room->size;

    for (guint host = 0; host < PL_N_TEXT_LISTS; host++) {
        if (room->lists & PL_TEXT_BIT(host) && !shares_thanks(wording, room, lists, host))
            left -= (int)lists[host].size;
    }
    return left;
}

int pl_text_count_left(const PlWording *wording, PlTextId id)
{
    const PlTextRoom *room =
        pl_text_map_find_room(&wording->map, pl_script_get_host(wording->map.script, id));
    g_auto(Plan) plan = make_plan(wording, room->lists, (const PlWording *[]){ wording, NULL });

    return count_left(wording, room, plan.tight);
}

char *pl_text_describe_room(const PlTextMap *map, PlTextId id)
{
    PlTexts lists = pl_text_map_find_room(map, pl_script_get_host(map->script, id))->lists;
    GString *names = g_string_new(NULL);

    lists &= ~PL_TEXT_BIT(PL_TEXT_SECOND_THANKS);
    for (PlTextScreen screen = 0; screen < PL_N_TEXT_SCREENS; screen++) {
        if (map->script->screens[screen] & lists)
            pl_phrase_add_item(names, pl_text_screen_get_label(screen));
        lists &= ~map->script->screens[screen];
    }
    return g_string_free(names, FALSE);
}

static void put_byte(gsize offset, guint8 byte, gpointer data)
{
    ((guint8 *)data)[offset] = byte;
}

/* Returns: the one of @lists, which are in one room, that comes first in @map */
static guint find_first(const PlTextMap *map, PlTexts lists)
{
    guint first = g_bit_nth_lsf(lists, -1);

    for (guint host = first + 1; host < PL_N_TEXT_LISTS; host++) {
        if (lists & PL_TEXT_BIT(host) && map->lists[host].bytes < map->lists[first].bytes)
            first = host;
    }
    return first;
}

/* The lists keep their order, so that the same text gives the same bytes. */
static gboolean fill_room(const PlWording *wording, const PlTextRoom *room, const PlTextList *lists,
                          guint8 *data, GError **error)
{
    const PlTextMap *map = &wording->map;
    const PlByteSink sink = { put_byte, data };
    gboolean shares = room->lists & PL_TEXT_BIT(PL_TEXT_SECOND_THANKS) &&
                      shares_thanks(wording, room, lists, PL_TEXT_SECOND_THANKS);
    PlTexts left = room->lists & ~(shares ? PL_TEXT_BIT(PL_TEXT_SECOND_THANKS) : 0);

    memset(data + room->offset, PL_TEXT_FILLER, room->size);
    for (guint used = 0; left != 0;) {
        guint host = find_first(map, left), address = room->address + used;

        if (!pl_text_map_reaches(map, host, address, lists[host].size))
            return pl_game_fail(error, _("The status bar and the cards cannot take more than "
                                         "256 bytes together."));
        memcpy(data + room->offset + used, lists[host].bytes, lists[host].size);
        pl_text_map_link(map, host, &lists[host], address, &sink);
        if (shares && host == PL_TEXT_THANKS)
            pl_text_map_link(map, PL_TEXT_SECOND_THANKS, &lists[host], address, &sink);
        used += lists[host].size;
        left &= ~PL_TEXT_BIT(host);
    }
    return TRUE;
}

static gboolean refuse_excess(const PlTextMap *map, PlTextId id, guint excess, GError **error)
{
    g_autofree char *screens = pl_text_describe_room(map, id);

    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET,
                ngettext("There is no room: %u more byte is needed. These screens share "
                         "the room, so shorten the text of one: %s.",
                         "There is no room: %u more bytes are needed. These screens "
                         "share the room, so shorten the text of one: %s.",
                         excess),
                excess, screens);
    return FALSE;
}

static gboolean write_room(const PlWording *wording, const Plan *plan, const PlTextRoom *room,
                           guint8 *data, PlTextId *culprit, GError **error)
{
    PlTexts changed = 0;

    for (guint host = 0; host < PL_N_TEXT_LISTS; host++) {
        if (room->lists & PL_TEXT_BIT(host) &&
            !lists_equal(&plan->faithful[host], &wording->map.lists[host]))
            changed |= PL_TEXT_BIT(host);
    }
    if (changed == 0)
        return TRUE;

    int left = count_left(wording, room, plan->tight);
    *culprit =
        g_bit_nth_lsf(changed & plan->fresh ? changed & plan->fresh : changed, -1) % PL_N_TEXTS;
    if (left < 0)
        return refuse_excess(&wording->map, *culprit, -left, error);
    return fill_room(wording, room,
                     count_left(wording, room, plan->faithful) >= 0 ? plan->faithful : plan->tight,
                     data, error);
}

/* Limits */

static gboolean check_list(const PlTextMap *map, PlTextId host, const PlTextList *list,
                           GError **error)
{
    const PlTextSpec *spec = &map->script->texts[host];
    guint8 end = pl_text_map_get_end(map, host);
    /* A field that is not shown is written just after the end. */
    guint most = spec->most_bytes - (host == PL_TEXT_INTRO);

    if (spec->most_bytes > 0 && list->size > most)
        return pl_game_fail(error,
                            _("This takes %u bytes, and the game can show only %u "
                              "at once."),
                            list->size, most);
    if (spec->flags & PL_TEXT_TIMED && !pl_text_list_is_quick(list))
        return pl_game_fail(error, _("This is more than the game can print between two pictures. "
                                     "Use fewer lines or characters."));
    if (spec->flags & PL_TEXT_NAME_FIRST &&
        list->places[PL_TEXT_FIELD_PLAYER] != PL_PACKET_HEADER_SIZE)
        return pl_game_fail(error, _("This must keep %s, which the game writes."),
                            pl_text_field_spell(PL_TEXT_FIELD_PLAYER));
    if (!pl_text_map_ends_anywhere(map, host) || memchr(list->bytes, end, list->size - 1) == NULL)
        return TRUE;

    g_autoptr(GString) tile = g_string_new(NULL);
    pl_font_append_tile(tile, map->layout, end);
    return pl_game_fail(error,
                        _("Here the game takes “%s”, and a line at some places on "
                          "the edge of the screen, for the end of the text."),
                        tile->str);
}

static gboolean is_new(const PlWording *wording, const PlWording *old, PlTextId id)
{
    return !pl_passage_equal(&wording->passages[id], &old->passages[id]) ||
           (pl_passage_count(&wording->passages[id], PL_TEXT_FIELD_PLAYER) > 0 &&
            pl_wording_get_lettering(wording, id).widths[PL_TEXT_FIELD_PLAYER] !=
                pl_wording_get_lettering(old, id).widths[PL_TEXT_FIELD_PLAYER]);
}

static gboolean check_texts(const PlWording *wording, const PlWording *before,
                            const PlWording *original, PlTextId *culprit, GError **error)
{
    for (*culprit = 0; *culprit < PL_N_TEXTS; ++*culprit) {
        PlTextId id = *culprit;

        if (!pl_text_map_has(&wording->map, id) || !is_new(wording, before, id))
            continue;
        /* What a ROM came with may break the rules, but must not run into newer text. */
        g_autoptr(GError) cause = NULL;
        if (!pl_wording_check(wording, id, &cause) &&
            (is_new(wording, original, id) || pl_wording_check(original, id, NULL))) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean shows_the_same(const PlWording *meant, const PlWording *found, PlTextId id)
{
    PlPrint first = { 0 };

    memset(first.tiles, pl_font_get_blank(meant->map.layout), sizeof first.tiles);

    PlPrint second = first;
    print_text(meant, id, &first);
    print_text(found, id, &second);
    return memcmp(first.tiles, second.tiles, sizeof first.tiles) == 0;
}

/* Returns: whether another word of a text that was left alone is now taken for the name */
static gboolean mistakes_name(const PlWording *meant, const PlWording *before,
                              const PlWording *found, PlTextId id)
{
    return meant->map.script->texts[id].flags & PL_TEXT_NAME_AS_WORD &&
           !pl_wording_names_equal(meant, before) &&
           pl_passage_equal(&meant->passages[id], &before->passages[id]) &&
           !pl_passage_equal(&meant->passages[id], &found->passages[id]);
}

/* A card wipes the one before it, and so may wipe what it has itself shown for two players. */
static gboolean check_outcome(const PlWording *meant, const PlWording *before, const PlGame *game,
                              PlTextId *culprit, GError **error)
{
    g_autofree PlWording *found = pl_wording_new(pl_game_get_layout(game));

    for (*culprit = 0; *culprit < PL_N_TEXTS; ++*culprit) {
        PlTextId id = *culprit;

        if (pl_text_map_has(&meant->map, id) != pl_text_map_has(&found->map, id) ||
            !shows_the_same(meant, found, id))
            return pl_game_fail(error, _("This would be in the way of “%s”."),
                                pl_text_get_label(id));
        if (mistakes_name(meant, before, found, id))
            return pl_game_fail(error,
                                _("This name could not be told from another word "
                                  "in “%s”."),
                                pl_text_get_label(id));
    }
    return TRUE;
}

/* What is kept outside the rooms */

static void put_word(const PlWording *wording, PlWordId id, const PlLayout *view, PlSymbol table,
                     PlExtent place, const PlByteSink *sink)
{
    guint8 tiles[PL_NAMETABLE_COLUMNS];

    pl_wording_pad_word(wording, id, tiles, place.end - place.start);
    for (guint at = place.start; at < place.end; at++)
        pl_byte_sink_put(sink, view, table, at, tiles[at - place.start]);
}

static void put_names(const PlWording *wording, const PlByteSink *sink)
{
    const PlLayout *layout = wording->map.layout;
    guint width = wording->name_width;

    pl_byte_sink_put(sink, layout, PL_SYMBOL_TEXT_NAME_WIDTH_OPERAND, 0, width - 1);
    pl_byte_sink_put(sink, layout->ending, PL_SYMBOL_TEXT_ENDING_WIDTH_OPERAND, 0, width - 1);
    for (PlWordId id = PL_WORD_PLAYER_1; id <= PL_WORD_PLAYER_2 && width <= PL_NAME_SLOT; id++) {
        PlExtent place = { (id + 1) * PL_NAME_SLOT - width, (id + 1) * PL_NAME_SLOT };

        put_word(wording, id, layout, PL_SYMBOL_TEXT_NAMES, place, sink);
        put_word(wording, id, layout->ending, PL_SYMBOL_TEXT_ENDING_NAMES, place, sink);
    }
}

static void put_problems(const PlWording *wording, const PlByteSink *sink)
{
    for (PlWordId id = PL_WORD_NO_DISK; id < PL_N_WORDS; id++) {
        guint start = (id - PL_WORD_PLAYER_2) * PL_PROBLEM_WIDTH;

        put_word(wording, id, wording->map.layout, PL_SYMBOL_TEXT_PROBLEMS,
                 (PlExtent){ start, start + PL_PROBLEM_WIDTH }, sink);
    }
}

/* Aims the packet that wipes text @id at its line. Without one, it wipes the top left tile. */
static void put_wipe(const PlWording *wording, const PlWording *original, PlTextId id,
                     const PlByteSink *sink)
{
    const PlPassage *passage = &wording->passages[id];
    PlTextLine line = passage->n_lines > 0 ? passage->lines[0] : (PlTextLine){ .n_items = 1 };
    PlPacket wipe = { PL_NAMETABLE_ADDRESS + line.row * PL_NAMETABLE_COLUMNS + line.column,
                      line.n_items, .repeats = TRUE };
    guint start = (id - PL_TEXT_ENDING_7) * WIPE_SIZE;
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    pl_packet_append(bytes, &wipe, &(guint8){ pl_font_get_blank(wording->map.layout) });
    for (guint i = 0; i < WIPE_SIZE; i++) {
        guint8 old =
            pl_layout_read(original->map.layout->ending, PL_SYMBOL_TEXT_ENDING_WIPES, start + i);

        pl_byte_sink_put(sink, wording->map.layout->ending, PL_SYMBOL_TEXT_ENDING_WIPES, start + i,
                         is_new(wording, original, id) ? bytes->data[i] : old);
    }
}

static void put_others(const PlWording *wording, const PlWording *before, const PlWording *original,
                       const PlByteSink *sink)
{
    if (!pl_wording_names_equal(wording, before))
        put_names(wording, sink);
    if (pl_wording_has_word(wording, PL_WORD_NO_DISK))
        put_problems(wording, sink);
    for (PlTextId id = PL_TEXT_ENDING_7; id <= PL_TEXT_ENDING_8; id++) {
        if (pl_text_map_has(&wording->map, id) && is_new(wording, before, id))
            put_wipe(wording, original, id, sink);
    }
}

/* All of it */

static gboolean write_lists(const PlWording *wording, const PlWording *const *known, guint8 *data,
                            PlTextId *culprit, GError **error)
{
    const PlTextMap *map = &wording->map;
    g_auto(Plan) plan = make_plan(wording, G_MAXUINT32, known);

    for (*culprit = 0; *culprit < PL_N_TEXTS; ++*culprit) {
        if (plan.fresh & PL_TEXT_BIT(*culprit) &&
            !check_list(map, *culprit, &plan.faithful[*culprit], error))
            return FALSE;
    }
    for (const PlTextRoom *room = map->rooms; room < map->rooms + map->n_rooms; room++) {
        if (!write_room(wording, &plan, room, data, culprit, error))
            return FALSE;
    }
    return TRUE;
}

gboolean pl_text_write(PlGame *game, PlWording *wording, PlTextId *culprit, GError **error)
{
    /* The wordings point into the layout, which the game gives up when its bytes change. */
    g_autoptr(PlGame) kept = pl_game_copy(game);
    g_autofree PlWording *before = pl_wording_new(pl_game_get_layout(kept));
    g_autofree PlWording *original = pl_wording_new(pl_game_get_layout(pl_game_get_original(game)));
    g_autofree guint8 *data = pl_game_copy_rom_data(game);

    if (pl_wording_names_equal(wording, before))
        wording->name_width = before->name_width;
    else if (pl_wording_names_equal(wording, original))
        wording->name_width = original->name_width;
    if (!check_texts(wording, before, original, culprit, error) ||
        !write_lists(wording, (const PlWording *[]){ original, before, NULL }, data, culprit,
                     error))
        return FALSE;
    put_others(wording, before, original, &(PlByteSink){ put_byte, data });
    pl_game_take_rom_data(game, g_steal_pointer(&data));
    return check_outcome(wording, before, game, culprit, error);
}

/* The bytes that are the text's own */

static void add_byte(gsize offset, guint8 byte, gpointer bytes)
{
    pl_byte_set_add(bytes, (gssize)offset, 1);
}

void pl_text_list_bytes(const PlLayout *layout, PlByteSet *bytes)
{
    static const struct {
        PlSymbol symbol;
        gboolean is_of_ending;
        guint size;
    } tables[] = {
        { PL_SYMBOL_TEXT_NAME_WIDTH_OPERAND, FALSE, 1 },
        { PL_SYMBOL_TEXT_NAMES, FALSE, 2 * PL_NAME_SLOT },
        { PL_SYMBOL_TEXT_PROBLEMS, FALSE, (PL_N_WORDS - PL_WORD_PLAYER_2) * PL_PROBLEM_WIDTH },
        { PL_SYMBOL_TEXT_ENDING_WIDTH_OPERAND, TRUE, 1 },
        { PL_SYMBOL_TEXT_ENDING_NAMES, TRUE, 2 * PL_NAME_SLOT },
        { PL_SYMBOL_TEXT_ENDING_WIPES, TRUE, 2 * WIPE_SIZE },
    };
    PlTextMap map;

    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        if (tables[i].is_of_ending && layout->ending == NULL)
            continue;

        const PlLayout *view = tables[i].is_of_ending ? layout->ending : layout;
        pl_byte_set_add(bytes, pl_layout_locate_entry(view, tables[i].symbol, 0), tables[i].size);
    }
    pl_text_map_read(&map, layout);
    for (const PlTextRoom *room = map.rooms; room < map.rooms + map.n_rooms; room++)
        pl_byte_set_add(bytes, (gssize)room->offset, room->size);
    for (guint host = 0; host < PL_N_TEXT_LISTS; host++) {
        if (map.lists[host].bytes != NULL)
            pl_text_map_link(&map, host, &map.lists[host], 0, &(PlByteSink){ add_byte, bytes });
    }
}
