#include "game/screens/pl-title-screen.h"

#include <glib/gi18n.h>

#include "game/layout/pl-title-symbols.h"
#include "game/screens/pl-font.h"
#include "game/screens/pl-packer.h"
#include "game/screens/pl-title-store.h"

#define BACKGROUND_TILES 0x1000
#define PALETTE_ADDRESS 0x3F00
#define CURSOR_PACKET_SIZE (PL_PACKET_HEADER_SIZE + PL_PACKET_MAX_COUNT)

static const char stray_stars[] =
    N_("This ROM writes its stars into its title in a way that Plumbline cannot keep.");

/* Returns: the cell that a write to @address changes, or -1 if that is not on the first screen */
static int find_cell(guint address)
{
    if (address < PL_NAMETABLE_ADDRESS || address >= PALETTE_ADDRESS ||
        address / PL_NAMETABLE_SIZE % 2 != 0)
        return -1;
    return (int)(address % PL_NAMETABLE_SIZE);
}

/* Fixtures */

static void add_fixture(PlTitleFixtures *fixtures, guint address, PlTitleRole role, guint8 tile)
{
    int cell = find_cell(address);

    if (cell >= 0 && cell < PL_NAMETABLE_TILES && !pl_title_role_is_fixed(fixtures->roles[cell])) {
        fixtures->roles[cell] = role;
        fixtures->tiles[cell] = tile;
    }
}

static void add_cursor(PlTitleFixtures *fixtures, const PlLayout *layout)
{
    guint8 list[CURSOR_PACKET_SIZE];
    PlPacket packet;

    for (guint i = 0; i < sizeof list; i++)
        list[i] = pl_layout_read(layout, PL_SYMBOL_TITLE_CURSOR, i);
    if (!pl_packet_read(list, sizeof list, &(gsize){ 0 }, &packet))
        return;
    for (guint i = 0; i < packet.count; i++)
        add_fixture(fixtures, pl_packet_get_target(&packet, i), PL_TITLE_ROLE_CURSOR,
                    list[pl_packet_get_source(&packet, i)]);
}

/* The game leaves out the first of its zeros. */
static void add_score(PlTitleFixtures *fixtures, const PlLayout *layout)
{
    guint address = pl_layout_read(layout, PL_SYMBOL_TITLE_SCORE_HIGH, 0) << 8 |
                    pl_layout_read(layout, PL_SYMBOL_TITLE_SCORE_PLACE, 0);
    guint count = pl_layout_read(layout, PL_SYMBOL_TITLE_SCORE_PLACE, 1) & PL_PACKET_MAX_COUNT;

    for (guint i = 0; i < count; i++)
        add_fixture(fixtures, address + i, PL_TITLE_ROLE_SCORE,
                    pl_font_find_tile(layout, i == 0 ? ' ' : '0'));
}

static void find_fixtures(const PlTitleStore *store, const PlLayout *layout,
                          PlTitleFixtures *fixtures)
{
    *fixtures = (PlTitleFixtures){ 0 };
    memset(fixtures->roles, PL_TITLE_ROLE_STATUS_BAR,
           (gsize)PL_TITLE_TOP_ROW * PL_NAMETABLE_COLUMNS);
    memset(fixtures->roles + PL_NAMETABLE_TILES, PL_TITLE_ROLE_STATUS_BAR,
           pl_nametable_find_attributes(0, PL_TITLE_TOP_ROW) - PL_NAMETABLE_TILES);
    if (pl_layout_has(layout, PL_SYMBOL_TITLE_CURSOR))
        add_cursor(fixtures, layout);
    if (pl_layout_has(layout, PL_SYMBOL_TITLE_SCORE_HIGH))
        add_score(fixtures, layout);
    for (const PlPacket *row = store->stars; row < store->stars + store->n_star_rows; row++) {
        for (guint i = 0; i < row->count; i++)
            add_fixture(fixtures, pl_packet_get_target(row, i), PL_TITLE_ROLE_STAR,
                        pl_layout_read(layout, PL_SYMBOL_TITLE_STAR_TILE, 0));
    }
}

void pl_title_screen_find_fixtures(const PlLayout *layout, PlTitleFixtures *fixtures)
{
    PlTitleStore store;

    pl_title_store_find(&store, layout);
    find_fixtures(&store, layout, fixtures);
}

const char *pl_title_role_explain(PlTitleRole role)
{
    switch (role) {
    case PL_TITLE_ROLE_STAR:
        return _("A star appears here for each time that the game has been won.");
    case PL_TITLE_ROLE_STATUS_BAR:
        return _("The status bar is not part of the title. It is edited with the text.");
    case PL_TITLE_ROLE_CURSOR:
        return _("The game draws its cursor here, over the title.");
    case PL_TITLE_ROLE_SCORE:
        return _("The game writes the top score here, over the title.");
    default:
        return NULL;
    }
}

/* Reading */

/** All that there is to know of one ROM's title. */
typedef struct {
    const PlLayout *layout;
    PlTitleStore store;
    PlTitleFixtures fixtures;
    PlNametable screen; /* with 0 wherever it does not write, so that two can be compared */
} Title;

/* The game writes over these before the screen is shown. */
static gboolean is_hidden(const Title *title, guint cell)
{
    return title->fixtures.roles[cell] > PL_TITLE_ROLE_STATUS_BAR;
}

static gboolean read_title(Title *title, const PlLayout *layout)
{
    gboolean is_found = pl_title_store_find(&title->store, layout);
    PlPacket packet;

    title->layout = layout;
    title->screen = (PlNametable){ 0 };
    find_fixtures(&title->store, layout, &title->fixtures);
    for (gsize at = 0; pl_packet_read(title->store.list, title->store.size, &at, &packet);) {
        for (guint i = 0; i < packet.count; i++) {
            int cell = find_cell(pl_packet_get_target(&packet, i));

            if (cell >= 0 && !is_hidden(title, cell)) {
                title->screen.bytes[cell] = title->store.list[pl_packet_get_source(&packet, i)];
                title->screen.is_written[cell] = TRUE;
            }
        }
    }
    return is_found;
}

gboolean pl_title_screen_read(const PlLayout *layout, PlNametable *title)
{
    Title found;
    gboolean is_found = read_title(&found, layout);

    *title = found.screen;
    return is_found;
}

PlExtent pl_title_screen_get_chr(const PlLayout *layout)
{
    return pl_title_store_get_chr(layout);
}

gboolean pl_title_screen_fills_tile(const PlLayout *layout, guint8 tile)
{
    PlExtent chr = pl_title_store_get_chr(layout);

    return BACKGROUND_TILES + tile * PL_TILE_BYTES - chr.start < chr.end - chr.start;
}

static const char *explain(PlTitleStore *store, const PlLayout *layout)
{
    if (!pl_title_store_find(store, layout))
        return N_("Plumbline does not know the code with which this ROM draws its title.");
    if (store->offset < 0)
        return N_("This ROM keeps its title among tiles that it copies from its program, where "
                  "Plumbline cannot change them.");
    if (store->has_stray_stars)
        return stray_stars;
    return NULL;
}

const char *pl_title_screen_explain(const PlLayout *layout)
{
    const char *reason = explain(&(PlTitleStore){ 0 }, layout);

    return reason != NULL ? _(reason) : NULL;
}

void pl_title_screen_list_bytes(const PlLayout *layout, PlByteSet *bytes)
{
    PlTitleStore store;

    if (explain(&store, layout) == NULL)
        pl_title_store_list_bytes(&store, layout, bytes);
}

/* Packing */

/* Returns: @wanted as it would be read back */
static PlNametable settle(const Title *old, const PlNametable *wanted)
{
    PlNametable screen = old->screen;

    for (guint cell = 0; cell < PL_NAMETABLE_SIZE; cell++) {
        gboolean is_star = old->fixtures.roles[cell] == PL_TITLE_ROLE_STAR;
        guint8 otherwise = is_star ? pl_font_get_blank(old->layout) : 0;

        if (pl_title_role_is_fixed(old->fixtures.roles[cell]))
            continue;
        screen.is_written[cell] = wanted->is_written[cell] || is_star;
        screen.bytes[cell] = wanted->is_written[cell] ? wanted->bytes[cell] : otherwise;
    }
    return screen;
}

/* A hack's list may set colours too, or draw on the second screen. */
static void append_strays(GByteArray *list, const guint8 *old, const PlPacket *packet)
{
    for (guint first = 0, count = 0; first < packet->count; first += MAX(count, 1)) {
        count = 0;
        while (first + count < packet->count && count < PL_PACKET_MAX_COUNT &&
               find_cell(pl_packet_get_target(packet, first + count)) < 0)
            count++;
        if (count > 0)
            pl_packet_append(list,
                             &(PlPacket){ pl_packet_get_target(packet, first), count,
                                          packet->runs_down, packet->repeats },
                             old + pl_packet_get_source(packet, first));
    }
}

/* Returns: (transfer full): the list that draws @screen in the place of @old, with its end */
static GByteArray *pack(const Title *old, const PlNametable *screen)
{
    GByteArray *list = g_byte_array_new();
    guint8 rules[PL_NAMETABLE_SIZE];
    PlPacket packet;

    for (guint cell = 0; cell < PL_NAMETABLE_SIZE; cell++) {
        rules[cell] = is_hidden(old, cell) ? PL_PACK_HIDDEN : PL_PACK_PLAIN;
        if (old->fixtures.roles[cell] == PL_TITLE_ROLE_STAR)
            rules[cell] = PL_PACK_LITERAL;
    }
    pl_packer_append(list, screen, rules);
    for (gsize at = 0; pl_packet_read(old->store.list, old->store.size, &at, &packet);)
        append_strays(list, old->store.list, &packet);
    return g_byte_array_append(list, &(guint8){ 0 }, 1);
}

int pl_title_screen_count_spare(const PlLayout *layout, const PlNametable *title)
{
    Title old;

    read_title(&old, layout);

    PlNametable screen = settle(&old, title);
    g_autoptr(GByteArray) list = pack(&old, &screen);
    return (int)old.store.room - (int)list->len;
}

/* Writing */

static gboolean shows(const Title *title, const PlNametable *screen)
{
    return memcmp(&title->screen, screen, sizeof *screen) == 0;
}

static gboolean check_tiles(const Title *old, const PlNametable *screen, GError **error)
{
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        guint8 tile = screen->bytes[cell];

        if (screen->is_written[cell] && tile != old->screen.bytes[cell] &&
            pl_title_screen_fills_tile(old->layout, tile)) {
            g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                        _("Tile $%02X, in column %u of row %u, is no picture: the title itself is "
                          "kept there."),
                        tile, cell % PL_NAMETABLE_COLUMNS, cell / PL_NAMETABLE_COLUMNS);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean write_list(const Title *old, const PlNametable *screen, guint8 *rom, GError **error)
{
    if (!check_tiles(old, screen, error))
        return FALSE;

    g_autoptr(GByteArray) list = pack(old, screen);
    if (list->len > old->store.room) {
        guint excess = list->len - old->store.room;

        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_OVER_BUDGET,
                    ngettext("The title would take %u byte more than the %u that it has room for. "
                             "Long runs of one tile take the least.",
                             "The title would take %u bytes more than the %u that it has room for. "
                             "Long runs of one tile take the least.",
                             excess),
                    excess, old->store.room);
        return FALSE;
    }
    if (pl_title_store_write(&old->store, old->layout, list, rom))
        return TRUE;
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED, _(stray_stars));
    return FALSE;
}

/* Returns: whether the game was opened with @screen, whose bytes @rom then has again */
static gboolean restore(const PlGame *game, const Title *old, const PlNametable *screen,
                        guint8 *rom)
{
    const PlGame *original = pl_game_get_original(game);
    Title first;

    if (!read_title(&first, pl_game_get_layout(original)) || !shows(&first, screen) ||
        first.store.offset != old->store.offset || first.store.room != old->store.room)
        return FALSE;
    pl_title_store_copy(&old->store, old->layout, pl_game_get_rom_data(original), rom);
    return TRUE;
}

gboolean pl_title_screen_write(PlGame *game, const PlNametable *title, GError **error)
{
    const char *reason = pl_title_screen_explain(pl_game_get_layout(game));
    Title old;

    if (reason != NULL) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED, reason);
        return FALSE;
    }
    read_title(&old, pl_game_get_layout(game));

    PlNametable screen = settle(&old, title);
    if (shows(&old, &screen))
        return TRUE;

    g_autofree guint8 *rom = pl_game_copy_rom_data(game);
    if (!restore(game, &old, &screen, rom) && !write_list(&old, &screen, rom, error))
        return FALSE;
    pl_game_take_rom_data(game, g_steal_pointer(&rom));
    return TRUE;
}
