#include "game/screens/pl-text.h"

#include "game/layout/pl-text-symbols.h"
#include "game/screens/pl-font.h"
#include "game/screens/pl-wording.h"
#include "nes/pl-nes-picture.h"

#define BAR_ROWS 4
#define BAR_ATTRIBUTES (PL_NAMETABLE_COLUMNS / BAR_ROWS)
#define N_ATTRIBUTES (PL_NAMETABLE_SIZE - PL_NAMETABLE_TILES)
#define TILE_PIXELS 8
#define SPRITE_X 3
#define SCORE_DIGITS 6
#define DECIMAL 10
#define CROWN_TILE_DISTANCE 2

/* Lists of a disk that hold no text. */
#define PACKETS_DISK_COLOURS 26
#define PACKETS_LAST_ROOM 27

typedef struct {
    const PlLayout *layout;
    PlNametable *nametable;
    gboolean has_clock;
} Pen;

/* Its tiles are not the numbers that they show, and its title has all the digits of play. */
static gboolean is_demo(const PlLayout *layout)
{
    return layout->catalogue == PL_CATALOGUE_PLUMB_BOB;
}

static void draw_number(guint cell, const char *sample, gboolean is_clock, gpointer data)
{
    const Pen *pen = data;
    gboolean hides_first = strlen(sample) == SCORE_DIGITS && !is_demo(pen->layout);

    for (guint i = hides_first; sample[i] != '\0' && (pen->has_clock || !is_clock); i++) {
        pen->nametable->bytes[cell + i] = pl_font_find_tile(pen->layout, sample[i]);
        pen->nametable->is_written[cell + i] = TRUE;
    }
}

static void fill_sample(const PlWording *wording, PlTextField field, guint8 *tiles)
{
    static const char *const samples[PL_N_TEXT_FIELDS] = {
        [PL_TEXT_FIELD_WORLD] = "1",
        [PL_TEXT_FIELD_LEVEL] = "1",
        [PL_TEXT_FIELD_LIVES] = "3",
        [PL_TEXT_FIELD_CODE] = "01",
    };
    guint width = wording->map.widths[field];

    if (field == PL_TEXT_FIELD_PLAYER || field == PL_TEXT_FIELD_PROBLEM)
        pl_wording_pad_word(wording,
                            field == PL_TEXT_FIELD_PLAYER ? PL_WORD_PLAYER_1 : PL_WORD_NO_DISK,
                            tiles, width);
    for (gsize i = 0; samples[field] != NULL && samples[field][i] != '\0'; i++)
        tiles[width - strlen(samples[field]) + i] =
            pl_font_find_tile(wording->map.layout, samples[field][i]);
}

/* The pipes are those of the first warp zone. */
static void fill_pipes(const PlTextMap *map, guint8 *tiles)
{
    for (guint pipe = 0; pipe < map->n_pipes; pipe++) {
        guint8 world = pl_layout_read(map->layout, PL_SYMBOL_WARPS, pipe);
        int tile =
            pl_font_find_tile(map->layout, world < DECIMAL ? '0' + world : 'A' + world - DECIMAL);

        if (is_demo(map->layout))
            world = tile >= 0 ? tile : pl_font_get_blank(map->layout);
        tiles[(gsize)pipe * PL_PIPE_PACKET_SIZE] = world;
    }
}

static void draw_list(const PlWording *wording, PlTextId host, PlNametable *nametable)
{
    const PlTextList *list = &wording->map.lists[host];
    g_autofree guint8 *bytes = g_memdup2(list->bytes, list->size);

    for (PlTextField field = 0; bytes != NULL && field < PL_N_TEXT_FIELDS; field++) {
        if (list->places[field] != PL_TEXT_FIELD_HIDDEN && field == PL_TEXT_FIELD_PIPES)
            fill_pipes(&wording->map, bytes + list->places[field]);
        else if (list->places[field] != PL_TEXT_FIELD_HIDDEN)
            fill_sample(wording, field, bytes + list->places[field]);
    }
    pl_nametable_draw(nametable, bytes, list->size);
}

/* A wipe takes the tiles of a list away again, but not its palettes. */
static void draw_wiped_list(const PlWording *wording, PlTextId host, PlNametable *nametable)
{
    PlNametable drawn = *nametable;

    draw_list(wording, host, &drawn);
    memcpy(nametable->bytes + (gsize)PL_NAMETABLE_TILES, drawn.bytes + (gsize)PL_NAMETABLE_TILES,
           N_ATTRIBUTES);
}

/* A hack whose status bar cannot be edited still shows one. */
static void draw_unknown_bar(const PlLayout *layout, PlNametable *nametable)
{
    PlSymbol offsets = pl_layout_has(layout, PL_SYMBOL_TEXT_OFFSETS) ? PL_SYMBOL_TEXT_OFFSETS
                                                                     : PL_SYMBOL_TEXT_OFFSET_PAIRS;
    guint8 bytes[G_MAXUINT8];

    if (!pl_layout_has(layout, offsets) || !pl_layout_has(layout, PL_SYMBOL_TEXT_BASE))
        return;
    for (guint i = 0; i < sizeof bytes; i++)
        bytes[i] =
            pl_layout_read(layout, PL_SYMBOL_TEXT_BASE, pl_layout_read(layout, offsets, 0) + i);
    pl_nametable_draw(nametable, bytes, sizeof bytes);
}

static void draw_bar(const PlWording *wording, gboolean has_clock, PlNametable *nametable)
{
    const PlLayout *layout = wording->map.layout;

    if (pl_text_map_has(&wording->map, PL_TEXT_STATUS))
        draw_list(wording, PL_TEXT_STATUS, nametable);
    else
        draw_unknown_bar(layout, nametable);
    pl_text_foreach_number(layout, draw_number, &(Pen){ layout, nametable, has_clock });
    if (!wording->map.script->has_own_tints)
        return;
    memset(nametable->bytes + (gsize)PL_NAMETABLE_TILES, PL_TEXT_ATTRIBUTES, N_ATTRIBUTES);
    memset(nametable->is_written + (gsize)PL_NAMETABLE_TILES, TRUE, N_ATTRIBUTES);
    pl_nametable_set_palette(
        nametable, pl_layout_read(layout, PL_SYMBOL_TEXT_SPLIT_SPRITE, SPRITE_X) / TILE_PIXELS,
        (pl_layout_read(layout, PL_SYMBOL_TEXT_SPLIT_SPRITE, 0) + 1) / TILE_PIXELS % BAR_ROWS,
        PL_GOLD_PALETTE);
}

void pl_text_draw_status_bar(const PlLayout *layout, PlNametable *nametable)
{
    g_autofree PlWording *wording = pl_wording_new(layout);
    PlNametable bar = { 0 };

    draw_bar(wording, is_demo(layout), &bar);
    for (guint i = 0; i < PL_NAMETABLE_TILES + BAR_ATTRIBUTES; i++) {
        if (bar.is_written[i] && (i < BAR_ROWS * PL_NAMETABLE_COLUMNS || i >= PL_NAMETABLE_TILES)) {
            nametable->bytes[i] = bar.bytes[i];
            nametable->is_written[i] = TRUE;
        }
    }
}

static gboolean is_in_last_room(const PlWording *wording, PlTextScreen screen)
{
    return (screen == PL_SCREEN_ENDING || screen == PL_SCREEN_FADED_ENDING) &&
           pl_text_map_has(&wording->map, PL_TEXT_ENDING_THANKS);
}

static gboolean is_card(PlTextScreen screen)
{
    return (screen >= PL_SCREEN_INTRO && screen <= PL_SCREEN_GAME_OVER) ||
           screen >= PL_SCREEN_WORLD_9;
}

static void draw_screen(const PlWording *wording, PlTextScreen screen, PlNametable *nametable)
{
    const PlLayout *layout = wording->map.layout;
    const PlScript *script = wording->map.script;
    PlTexts texts = script->screens[screen];
    gsize size = 0;

    *nametable = (PlNametable){ 0 };
    memset(nametable->bytes, pl_font_get_blank(layout), (gsize)PL_NAMETABLE_TILES);
    if (screen != PL_SCREEN_DISK_ERROR)
        draw_bar(wording, is_demo(layout) || !is_card(screen), nametable);
    /* An area's sky has the first palette. */
    if (texts != 0 && script->texts[g_bit_nth_lsf(texts, -1)].flags & PL_TEXT_SECOND_TABLE)
        memset(nametable->bytes + (gsize)PL_NAMETABLE_TILES + BAR_ATTRIBUTES, 0,
               N_ATTRIBUTES - BAR_ATTRIBUTES);
    if (is_in_last_room(wording, screen)) {
        const guint8 *room = pl_text_find_packets(layout->ending, PACKETS_LAST_ROOM, &size);

        pl_nametable_draw(nametable, room, size);
        texts = script->screens[PL_SCREEN_FADED_ENDING]; /* only the colours hide some */
    }
    for (PlTextId id = PL_TEXT_STATUS + 1; id < PL_N_TEXTS; id++) {
        if (!(texts & PL_TEXT_BIT(id)))
            continue;
        if (screen == PL_SCREEN_FADED_ENDING && script->texts[id].flags & PL_TEXT_WIPED_ALONE)
            draw_wiped_list(wording, id, nametable);
        else
            draw_list(wording, id, nametable);
    }
}

void pl_text_draw_screen(const PlLayout *layout, PlTextScreen screen, PlNametable *nametable)
{
    g_autofree PlWording *wording = pl_wording_new(layout);

    draw_screen(wording, screen, nametable);
}

void pl_text_get_disk_colours(const PlLayout *layout, guint8 *colours, guint count)
{
    gsize size = 0, at = 0;
    const guint8 *list = pl_text_find_packets(layout, PACKETS_DISK_COLOURS, &size);
    PlPacket packet = { 0 };

    pl_packet_read(list, size, &at, &packet);
    for (guint i = 0; at > 0 && i < MIN(packet.count, count); i++)
        colours[i] = list[pl_packet_get_source(&packet, i)] % PL_NES_N_COLOURS;
}

void pl_text_mark_tiles(const PlLayout *layout, gboolean used[256])
{
    g_autofree PlWording *wording = pl_wording_new(layout);
    PlNametable nametable;

    for (PlTextScreen screen = 0; screen < PL_N_TEXT_SCREENS; screen++) {
        draw_screen(wording, screen, &nametable);
        for (guint i = 0; i < PL_NAMETABLE_TILES; i++)
            used[nametable.bytes[i]] = TRUE;
    }
    for (const PlWord *word = wording->words; word < wording->words + PL_N_WORDS; word++) {
        for (guint i = 0; i < word->length; i++)
            used[word->tiles[i]] = TRUE;
    }
    /* A disk also shows the lettered worlds, and the code of an error in hex. */
    for (const char *digit = layout->ending != NULL ? "0123456789ABCDEF" : "0123456789";
         *digit != '\0'; digit++)
        used[pl_font_find_tile(layout, *digit)] = TRUE;
    if (pl_layout_has(layout, PL_SYMBOL_TEXT_CROWN_OPERAND))
        used[pl_layout_read(layout, PL_SYMBOL_TEXT_CROWN_OPERAND, -CROWN_TILE_DISTANCE)] = TRUE;
}
