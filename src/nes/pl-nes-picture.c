#include "nes/pl-nes-picture.h"

/* Each channel that is not emphasised keeps this many 256ths of its strength. */
#define DIMMED 209

/* The PPU's composite levels and twelve hues, decoded as YUV. */
const guint32 pl_nes_default_palette[PL_NES_N_COLOURS] = {
    0xFF626262, 0xFF002391, 0xFF200CA5, 0xFF450097, 0xFF61006A, 0xFF6C002A, 0xFF650E00, 0xFF4B2500,
    0xFF273B00, 0xFF034B00, 0xFF005100, 0xFF004A1D, 0xFF00395F, 0xFF000000, 0xFF000000, 0xFF000000,
    0xFFABABAB, 0xFF1C57E5, 0xFF4C38FF, 0xFF7F21F6, 0xFFA618BC, 0xFFB82066, 0xFFB0360C, 0xFF8F5400,
    0xFF5F7300, 0xFF2C8A00, 0xFF059300, 0xFF008B44, 0xFF00759F, 0xFF000000, 0xFF000000, 0xFF000000,
    0xFFFFFFFF, 0xFF67ABFF, 0xFF988AFF, 0xFFCD72FF, 0xFFF767FF, 0xFFFF6DC0, 0xFFFF8362, 0xFFE6A216,
    0xFFB5C200, 0xFF80DB00, 0xFF55E635, 0xFF40DF8D, 0xFF47CAEB, 0xFF4E4E4E, 0xFF000000, 0xFF000000,
    0xFFFFFFFF, 0xFFC1DEFF, 0xFFD4D1FF, 0xFFE9C7FF, 0xFFFBC2FF, 0xFFFFC4E9, 0xFFFFCCC3, 0xFFF6D9A3,
    0xFFE3E693, 0xFFCEF096, 0xFFBCF5AC, 0xFFB3F3CE, 0xFFB4EAF4, 0xFFB8B8B8, 0xFF000000, 0xFF000000,
};

const guint32 *_Atomic pl_nes_palette = pl_nes_default_palette;

static GSList *copies; /* all are kept, since another thread may still be reading one */
static _Atomic guint n_palette_changes;

void pl_nes_set_palette(const guint32 colours[PL_NES_N_COLOURS])
{
    const guint32 *current = pl_nes_palette;

    if (memcmp(colours, current, sizeof pl_nes_default_palette) == 0)
        return;
    copies = g_slist_prepend(copies, g_memdup2(colours, sizeof pl_nes_default_palette));
    pl_nes_palette = copies->data;
    n_palette_changes++;
}

guint pl_nes_count_palette_changes(void)
{
    return n_palette_changes;
}

static guint32 emphasise(guint32 colour, guint emphasis)
{
    guint32 result = 0xFF000000;

    for (guint channel = 0; channel < 3; channel++) {
        guint shift = 16 - 8 * channel;
        guint level = (colour >> shift) & 0xFF;
        gboolean dimmed = (emphasis & ~(1U << channel)) != 0;

        result |= (dimmed ? level * DIMMED / 256 : level) << shift;
    }
    return result;
}

static void convert_line(const guint8 *pixels, guint emphasis, guint32 *rgb)
{
    const guint32 *palette = pl_nes_palette;

    for (guint x = 0; x < PL_NES_WIDTH; x++)
        rgb[x] = palette[pixels[x] % PL_NES_N_COLOURS];
    for (guint x = 0; emphasis != 0 && x < PL_NES_WIDTH; x++)
        rgb[x] = emphasise(rgb[x], emphasis);
}

void pl_nes_picture_to_rgb(const PlNesPicture *picture, guint32 *rgb, gsize stride)
{
    g_return_if_fail(picture != NULL && rgb != NULL);

    for (guint y = 0; y < PL_NES_HEIGHT; y++)
        convert_line(picture->pixels[y], picture->emphasis[y], rgb + y * stride / sizeof *rgb);
}
