#include "game/art/pl-palettes.h"

#include "game/layout/pl-colour-symbols.h"
#include "game/layout/pl-packets.h"
#include "nes/pl-nes-inspect.h"
#include "nes/pl-nes-picture.h"

#define PACKET_BOSS 8
#define PACKET_MUSHROOMS 11
#define ENDING_PACKET_BIAS 3
#define MAX_PACKETS PL_N_COLOUR_SLOTS /* a broken ROM's list need not end */

#define USUAL_COIN_STEPS 6
#define FADE_STEPS 4
#define GUEST_PALETTE 2
#define BOSS_PALETTE 1
#define SHOWN_COLOURS (PL_PALETTE_COLOURS - 1)

/* As in game/lift/engine/colours.s. */
#define BRIGHTNESS 0x30
#define WHITE 0x30
#define BLACK 0x0F
#define BLACKER_THAN_BLACK 0x0D

/* Sets of slots, a bit for each. */
#define SKY (1U << PL_SKY_SLOT)
#define BACKGROUNDS 0x0000EEEEU
#define SPRITES 0xEEE00000U /* but for the player's */
#define IN_PLAY (SPRITES | 0x00000EEEU)

/** One source while it is read. */
typedef struct {
    const PlLayout *layout;
    PlColour *colours;
} Reader;

static void take(const Reader *reader, guint slot, PlSymbol symbol, guint16 address)
{
    PlColour *colour = &reader->colours[slot];

    colour->is_set = TRUE;
    colour->value = pl_layout_peek(reader->layout, symbol, address) % PL_NES_N_COLOURS;
    colour->offset = pl_layout_locate_beside(reader->layout, symbol, address);
}

/* Tables */

/* A hack may have put code where the table was. That shows in bits which no colour has. */
static void take_run(const Reader *reader, guint slot, guint count, PlSymbol symbol, guint address)
{
    guint bits = 0;

    for (guint i = 0; i < count; i++) {
        take(reader, slot + i, symbol, address + i);
        bits |= pl_layout_peek(reader->layout, symbol, address + i);
    }
    for (guint i = 0; bits >= PL_NES_N_COLOURS && i < count; i++)
        reader->colours[slot + i].offset = -1;
}

static void take_entries(const Reader *reader, guint slot, guint count, PlSymbol table, guint index)
{
    if (pl_layout_has(reader->layout, table))
        take_run(reader, slot, count, table, pl_layout_address(reader->layout, table) + index);
}

static void take_sky(const Reader *reader, guint index)
{
    take_entries(reader, PL_SKY_SLOT, 1, PL_SYMBOL_BACKDROP_COLOURS, index);
}

static void take_player(const Reader *reader, PlSymbol table, guint index)
{
    take_entries(reader, PL_SPRITE_SLOT(PL_PLAYER_PALETTE, 1), SHOWN_COLOURS, table, index + 1);
}

/* Packets */

/* Takes what the list at @address writes to those slots that are @counted. */
static void take_list(const Reader *reader, guint32 counted, PlSymbol symbol, guint address)
{
    for (guint n = 0; n < MAX_PACKETS; n++) {
        guint8 header[PL_PACKET_HEADER_SIZE];
        gsize size = 0;
        PlPacket packet;

        for (guint i = 0; i < sizeof header; i++)
            header[i] = pl_layout_peek(reader->layout, symbol, address + i);
        if (!pl_packet_read(header, PL_ADDRESS_SPACE, &size, &packet))
            return;
        for (guint i = 0; i < packet.count; i++) {
            guint target = pl_packet_get_target(&packet, i), slot = target % PL_N_COLOUR_SLOTS;

            /* The console keeps one colour for both of these. */
            if (slot == PL_SPRITE_SLOT(0, 0))
                slot = PL_SKY_SLOT;
            if (target >> 8 == PL_NES_PALETTE_ADDRESS >> 8 && (counted >> slot & 1))
                take(reader, slot, symbol, address + pl_packet_get_source(&packet, i));
        }
        address += size;
    }
}

/* Number 0 is the game's own buffer, and stands for none. */
static void take_packet(const Reader *reader, guint32 counted, guint number)
{
    if (number != 0 && pl_layout_has(reader->layout, PL_SYMBOL_PACKETS_LOW))
        take_list(reader, counted, PL_SYMBOL_PACKETS_LOW,
                  pl_layout_read_address(reader->layout, PL_SYMBOL_PACKETS_LOW, number));
}

static void take_packet_of(const Reader *reader, guint32 counted, PlSymbol numbers, guint index)
{
    if (pl_layout_has(reader->layout, numbers))
        take_packet(reader, counted, pl_layout_read(reader->layout, numbers, index));
}

/* The sources */

static const PlColourSource type_sources[PL_N_AREA_TYPES] = {
    [PL_AREA_WATER] = PL_SOURCE_WATER,
    [PL_AREA_OVERWORLD] = PL_SOURCE_OVERWORLD,
    [PL_AREA_UNDERGROUND] = PL_SOURCE_UNDERGROUND,
    [PL_AREA_CASTLE] = PL_SOURCE_CASTLE,
};

PlColourSource pl_colour_source_for_type(PlAreaType type)
{
    return type_sources[type];
}

guint pl_layout_count_coin_steps(const PlLayout *layout)
{
    if (!pl_layout_has(layout, PL_SYMBOL_CYCLE_STEPS))
        return USUAL_COIN_STEPS;
    return CLAMP(pl_layout_read(layout, PL_SYMBOL_CYCLE_STEPS, 0), 1, PL_N_COLOUR_SLOTS);
}

static void read_outfit(const Reader *reader, PlOutfit outfit)
{
    const PlLayout *layout = reader->layout;
    PlSymbol operand =
        outfit == PL_OUTFIT_FIERY ? PL_SYMBOL_FIERY_COLOURS : PL_SYMBOL_SECOND_PLAYER_COLOURS;

    if (outfit != PL_OUTFIT_FIERY && pl_layout_has(layout, PL_SYMBOL_PLAYER_COLOUR_SOURCES))
        take_player(reader, PL_SYMBOL_PLAYER_COLOUR_SOURCES, outfit * PL_PALETTE_COLOURS);
    else if (outfit == PL_OUTFIT_PLAYER_1)
        take_player(reader, PL_SYMBOL_PLAYER_COLOURS, 0);
    else if (pl_layout_has(layout, operand))
        take_player(reader, PL_SYMBOL_PLAYER_COLOURS, pl_layout_read(layout, operand, 0));
}

static void read_area(const Reader *reader, PlColourSource source)
{
    const guint steady = PL_COIN_SLOT + 1, first_steady = steady % PL_PALETTE_COLOURS;
    PlAreaType type = 0;

    while (type_sources[type] != source)
        type++;
    take_sky(reader, type);
    take_packet_of(reader, IN_PLAY, PL_SYMBOL_TYPE_PACKETS, type);
    take_entries(reader, steady, PL_PALETTE_COLOURS - first_steady, PL_SYMBOL_CYCLE_PALETTES,
                 type * PL_PALETTE_COLOURS + first_steady);
}

/* Nothing flashes there, so the packet's own colours for coins count. */
static void read_cards(const Reader *reader)
{
    if (pl_layout_has(reader->layout, PL_SYMBOL_CARD_BACKDROP))
        take_sky(reader, pl_layout_read(reader->layout, PL_SYMBOL_CARD_BACKDROP, 0));
    take_packet_of(reader, BACKGROUNDS, PL_SYMBOL_CARD_PACKET, 0);
}

static void read_ending(const Reader *reader, PlColourSource source)
{
    const PlLayout *layout = reader->layout;

    if (source == PL_SOURCE_FADE_SKIES) {
        take_entries(reader, 0, FADE_STEPS, PL_SYMBOL_FADE_SKIES, 0);
    } else if (source == PL_SOURCE_FADE && pl_layout_has(layout, PL_SYMBOL_FADE_PALETTES)) {
        take_list(reader, BACKGROUNDS, PL_SYMBOL_FADE_PALETTES,
                  pl_layout_address(layout, PL_SYMBOL_FADE_PALETTES));
    } else if (source == PL_SOURCE_ENDING &&
               pl_layout_has(layout, PL_SYMBOL_ENDING_COLOUR_PACKET)) {
        take_packet_of(reader, SPRITES, PL_SYMBOL_ENDING_SPRITE_PACKET, 0);
        take_packet(reader, SKY | BACKGROUNDS | SPRITES,
                    pl_layout_read(layout, PL_SYMBOL_ENDING_COLOUR_PACKET, 0) + ENDING_PACKET_BIAS);
    }
}

/* The seventh world's pointer leads into RAM, so that guest has only the first colour. */
static void read_guest(const Reader *reader, guint world)
{
    const PlLayout *layout = reader->layout;
    const PlSymbol pointers = PL_SYMBOL_GUEST_POINTERS;

    if (!pl_layout_has(layout, pointers))
        return;

    guint at = pl_layout_read(layout, PL_SYMBOL_GUEST_OFFSETS, world);
    guint address = pl_layout_read(layout, pointers, at) | pl_layout_read(layout, pointers, at + 1)
                                                               << 8;

    take_entries(reader, PL_SPRITE_SLOT(GUEST_PALETTE, 1), 1, PL_SYMBOL_GUEST_COLOUR, 0);
    if (pl_layout_locate_beside(layout, pointers, address) >= 0)
        take_run(reader, PL_SPRITE_SLOT(GUEST_PALETTE, 2), SHOWN_COLOURS - 1, pointers, address);
}

void pl_colour_source_read(PlColourSource source, const PlLayout *layout,
                           PlColour colours[PL_N_COLOUR_SLOTS])
{
    const Reader reader = { layout, colours };

    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++)
        colours[slot] = (PlColour){ source, slot, .offset = -1 };

    if (source <= PL_SOURCE_FIERY) {
        read_outfit(&reader, source - PL_SOURCE_PLAYER_1);
    } else if (source == PL_SOURCE_COINS) {
        take_entries(&reader, 0, pl_layout_count_coin_steps(layout), PL_SYMBOL_COLOUR_CYCLE, 0);
    } else if (source <= PL_SOURCE_CASTLE) {
        read_area(&reader, source);
    } else if (source <= PL_SOURCE_GREY) {
        take_sky(&reader, PL_COLOURS_NIGHT + source - PL_SOURCE_NIGHT);
        take_packet_of(&reader, IN_PLAY, PL_SYMBOL_MODE_PACKETS, source - PL_SOURCE_NIGHT);
    } else if (source <= PL_SOURCE_BOWSER) {
        take_packet(&reader, IN_PLAY, source == PL_SOURCE_BOWSER ? PACKET_BOSS : PACKET_MUSHROOMS);
    } else if (source == PL_SOURCE_CARDS) {
        read_cards(&reader);
    } else if (source > PL_SOURCE_CARDS && source <= PL_SOURCE_FADE_SKIES) {
        read_ending(&(Reader){ layout->ending != NULL ? layout->ending : layout, colours }, source);
    } else if (source >= PL_SOURCE_GUEST) {
        read_guest(&reader, source - PL_SOURCE_GUEST);
    }
}

/* An area's own */

int pl_setup_find_colour(PlColourSource source, guint slot)
{
    if (source == PL_SOURCE_AREA)
        return (SKY | BACKGROUNDS | SPRITES) >> slot & 1 ? (int)slot : -1;
    if (source != PL_SOURCE_AREA_BOWSER || slot - PL_SPRITE_SLOT(BOSS_PALETTE, 1) >= SHOWN_COLOURS)
        return -1;
    return (int)PL_SPRITE_SLOT(PL_PLAYER_PALETTE, slot % PL_PALETTE_COLOURS);
}

void pl_setup_read_colours(const PlSetup *setup, PlColourSource source,
                           PlColour colours[PL_N_COLOUR_SLOTS])
{
    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        int index = setup->has_colours ? pl_setup_find_colour(source, slot) : -1;

        colours[slot] =
            (PlColour){ source, slot, index >= 0, index >= 0 ? setup->colours[index] : 0, -1 };
    }
}

/* Another first colour than the game's grows darker and lighter as that does. */
static guint8 find_glint(const PlLayout *layout, guint8 own, guint step)
{
    guint8 first = pl_layout_read(layout, PL_SYMBOL_COLOUR_CYCLE, 0);
    guint8 usual =
        pl_layout_read(layout, PL_SYMBOL_COLOUR_CYCLE, step % pl_layout_count_coin_steps(layout));
    int glint = own + (usual & BRIGHTNESS) - (first & BRIGHTNESS);

    if (own == first)
        return usual % PL_NES_N_COLOURS;
    if (glint < 0 || glint == BLACKER_THAN_BLACK)
        return BLACK;
    return glint < PL_NES_N_COLOURS ? glint : WHITE;
}

/* What wins */

static void lay_colours(const Reader *screen, const PlColour colours[PL_N_COLOUR_SLOTS])
{
    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        if (colours[slot].is_set)
            screen->colours[slot] = colours[slot];
    }
}

static void lay_over(const Reader *screen, PlColourSource source)
{
    PlColour colours[PL_N_COLOUR_SLOTS];

    pl_colour_source_read(source, screen->layout, colours);
    lay_colours(screen, colours);
}

static void lay_area(const Reader *screen, const PlColouring *colouring, PlAreaType type)
{
    PlColour steps[PL_N_COLOUR_SLOTS];

    pl_colour_source_read(type_sources[type], screen->layout, screen->colours);
    pl_colour_source_read(PL_SOURCE_COINS, screen->layout, steps);
    screen->colours[PL_COIN_SLOT] =
        steps[colouring->coin_step % pl_layout_count_coin_steps(screen->layout)];
}

static void lay_variants(const Reader *screen, const PlColouring *colouring)
{
    if (colouring->colour_mode >= PL_COLOURS_NIGHT && colouring->colour_mode <= PL_COLOURS_GREY)
        lay_over(screen, PL_SOURCE_NIGHT + colouring->colour_mode - PL_COLOURS_NIGHT);
    if (colouring->mushrooms)
        lay_over(screen, PL_SOURCE_MUSHROOMS);
    if (colouring->boss)
        lay_over(screen, PL_SOURCE_BOWSER);
}

static void lay_own(const Reader *screen, const PlColouring *colouring)
{
    PlColour *coin = &screen->colours[PL_COIN_SLOT];
    PlColour boss[PL_N_COLOUR_SLOTS];

    pl_setup_read_colours(&colouring->setup, PL_SOURCE_AREA, screen->colours);
    pl_setup_read_colours(&colouring->setup, PL_SOURCE_AREA_BOWSER, boss);
    coin->value = find_glint(screen->layout, coin->value, colouring->coin_step);
    if (colouring->boss)
        lay_colours(screen, boss);
}

void pl_colouring_resolve(const PlColouring *colouring, const PlLayout *layout,
                          PlColour colours[PL_N_COLOUR_SLOTS])
{
    const Reader screen = { layout, colours };

    if (colouring->occasion == PL_OCCASION_CARD) {
        lay_area(&screen, colouring, PL_AREA_UNDERGROUND);
        lay_over(&screen, PL_SOURCE_CARDS);
    } else if (colouring->setup.has_colours && (layout->abilities & PL_ABILITY_COLOURS)) {
        lay_own(&screen, colouring);
    } else {
        lay_area(&screen, colouring, colouring->type);
        lay_variants(&screen, colouring);
    }
    if (colouring->occasion == PL_OCCASION_ENDING)
        lay_over(&screen, PL_SOURCE_ENDING);

    /* The first player's colours stand in for an outfit that is not found. */
    lay_over(&screen, PL_SOURCE_PLAYER_1);
    if (colouring->outfit != PL_OUTFIT_PLAYER_1)
        lay_over(&screen, PL_SOURCE_PLAYER_1 + colouring->outfit);
    for (guint slot = PL_PALETTE_COLOURS; slot < PL_N_COLOUR_SLOTS; slot += PL_PALETTE_COLOURS)
        colours[slot] = colours[PL_SKY_SLOT];
}

void pl_setup_take_colours(PlSetup *setup, const PlColouring *colouring, const PlLayout *layout)
{
    PlColouring late = *colouring;
    PlColour colours[PL_N_COLOUR_SLOTS], boss[PL_N_COLOUR_SLOTS];

    late.boss = TRUE;
    pl_colouring_resolve(colouring, layout, colours);
    pl_colouring_resolve(&late, layout, boss);
    setup->has_colours = TRUE;
    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++)
        setup->colours[slot] = colours[slot].value;
    for (guint i = 1; i <= SHOWN_COLOURS; i++)
        setup->colours[PL_SPRITE_SLOT(PL_PLAYER_PALETTE, i)] =
            boss[PL_SPRITE_SLOT(BOSS_PALETTE, i)].value;
}
