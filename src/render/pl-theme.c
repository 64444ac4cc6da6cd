#include "render/pl-theme.h"

#include "nes/pl-nes-inspect.h"

#define PACKET_BOSS 8
#define PACKET_MUSHROOMS 11
#define PACKET_HEADER_SIZE 3
#define PACKET_COUNT_MASK 0x3F
#define PACKET_REPEATS 0x40
#define MAX_PACKET_RUNS 64 /* a broken ROM's packet need not end */

#define CYCLING_PALETTE 3
#define CYCLING_COLOUR 1
#define PLAYER_PALETTE 0

PlTheme pl_theme_for_scene(const PlScene *scene, const PlPlace *place)
{
    g_return_val_if_fail(scene != NULL, (PlTheme){ 0 });

    const PlGrid *grid = scene->grid;
    guint level = place != NULL ? place->level : 0;

    return (PlTheme){
        .context = scene->context,
        .colour_mode =
            grid->columns[MIN(PL_THEME_COLUMNS, grid->n_columns - 1)].scenery.colour_mode,
        .mushrooms = scene->header.style == PL_STYLE_MUSHROOMS,
        .hard = level >= scene->traits.first_hard_level,
        .empty_pipes =
            scene->traits.first_pipes_empty && (place == NULL || place->area_number == 0),
    };
}

gboolean pl_theme_equal(const PlTheme *a, const PlTheme *b)
{
    return pl_context_equal(&a->context, &b->context) && a->colour_mode == b->colour_mode &&
           a->mushrooms == b->mushrooms && a->hard == b->hard && a->empty_pipes == b->empty_pipes;
}

static void write_colour(PlColours *colours, guint address, guint8 colour)
{
    if (address >= PL_NES_PALETTE_ADDRESS)
        ((guint8 *)colours)[address % sizeof *colours] = colour;
}

/* A packet is runs of: address high, address low, count, bytes. A zero ends it. */
static void apply_packet(PlColours *colours, const PlLayout *layout, guint number)
{
    const guint8 *memory = layout->memory;
    guint16 at = pl_layout_read_address(layout, PL_SYMBOL_PACKETS_LOW, number);

    for (int run = 0; run < MAX_PACKET_RUNS && memory[at] != 0; run++) {
        guint address = memory[at] << 8 | memory[(guint16)(at + 1)];
        guint control = memory[(guint16)(at + 2)];
        guint count = control & PACKET_COUNT_MASK;
        gboolean repeats = (control & PACKET_REPEATS) != 0;

        at += PACKET_HEADER_SIZE;
        for (guint i = 0; i < count; i++)
            write_colour(colours, address + i, memory[(guint16)(repeats ? at : at + i)]);
        at += repeats ? 1 : count;
    }
}

PlColours pl_theme_get_colours(const PlTheme *theme, const PlLayout *layout, gboolean boss)
{
    PlColours colours = { 0 };
    guint type = theme->context.type, mode = theme->colour_mode;

    apply_packet(&colours, layout, pl_layout_read(layout, PL_SYMBOL_TYPE_PACKETS, type));
    if (mode > PL_COLOURS_NIGHT)
        apply_packet(&colours, layout,
                     pl_layout_read(layout, PL_SYMBOL_MODE_PACKETS, mode - PL_COLOURS_NIGHT));
    if (theme->mushrooms)
        apply_packet(&colours, layout, PACKET_MUSHROOMS);
    if (boss)
        apply_packet(&colours, layout, PACKET_BOSS);

    for (guint i = 1; i < PL_PALETTE_SIZE; i++) {
        colours.sprites[PLAYER_PALETTE][i] = pl_layout_read(layout, PL_SYMBOL_PLAYER_COLOURS, i);
        colours.background[CYCLING_PALETTE][i] =
            pl_layout_read(layout, PL_SYMBOL_CYCLE_PALETTES, type * PL_PALETTE_SIZE + i);
    }
    colours.background[CYCLING_PALETTE][CYCLING_COLOUR] =
        pl_layout_read(layout, PL_SYMBOL_COLOUR_CYCLE, 0);

    guint8 backdrop = pl_layout_read(layout, PL_SYMBOL_BACKDROP_COLOURS, mode != 0 ? mode : type);
    for (guint i = 0; i < PL_N_PALETTES; i++)
        colours.background[i][0] = colours.sprites[i][0] = backdrop;
    return colours;
}
