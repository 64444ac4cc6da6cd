#include "render/pl-master-palette.h"

#include <glib/gi18n.h>

#include "game/art/pl-rgb.h"

#define PAL_SIZE ((gsize)PL_NES_N_COLOURS * PL_RGB_CHANNELS)
#define FULL_PAL_SIZE (8 * PAL_SIZE) /* with each setting of the three bits of emphasis */

#define VIVID_PERCENT 140
#define BRIGHT_LUMA 125
#define ARCADE_BITS 3
#define ARCADE_LEVELS 7U

static const PlName names[PL_N_MASTERS] = {
    [PL_MASTER_TELEVISION] = { "television", N_("Television") },
    [PL_MASTER_VIVID] = { "vivid", N_("Vivid Television") },
    [PL_MASTER_ARCADE] = { "arcade", N_("Arcade Monitor") },
};

/* The levels that the 2C03, the PPU with RGB outputs, gives red, green and blue. In octal. */
// clang-format off
static const guint16 arcade_levels[PL_NES_N_COLOURS] = {
    0333, 0014, 0006, 0326, 0403, 0503, 0510, 0420, 0320, 0120, 0031, 0040, 0022, 0000, 0000, 0000,
    0555, 0036, 0027, 0407, 0507, 0704, 0700, 0630, 0430, 0140, 0040, 0053, 0044, 0000, 0000, 0000,
    0777, 0357, 0447, 0637, 0707, 0737, 0740, 0750, 0660, 0360, 0070, 0276, 0077, 0000, 0000, 0000,
    0777, 0567, 0657, 0757, 0747, 0755, 0764, 0772, 0773, 0572, 0473, 0276, 0467, 0000, 0000, 0000,
};
// clang-format on

gboolean pl_pixel_is_bright(guint32 pixel)
{
    return pl_rgb_get_luma(pixel) >= BRIGHT_LUMA;
}

/* The built-in choices */

const PlName *pl_master_name(PlMaster master)
{
    g_return_val_if_fail(master < PL_N_MASTERS, names);

    return &names[master];
}

static guint8 find_level(PlMaster master, guint colour, guint channel)
{
    guint32 usual = pl_nes_default_palette[colour];
    int level = (int)pl_rgb_get_channel(usual, channel), luma = (int)pl_rgb_get_luma(usual);

    if (master == PL_MASTER_ARCADE)
        return (arcade_levels[colour] >> ARCADE_BITS * channel & ARCADE_LEVELS) * G_MAXUINT8 /
               ARCADE_LEVELS;
    if (master == PL_MASTER_VIVID)
        level = luma + (level - luma) * VIVID_PERCENT / 100;
    return CLAMP(level, 0, G_MAXUINT8);
}

void pl_master_get_colours(PlMaster master, guint32 colours[PL_NES_N_COLOURS])
{
    for (guint colour = 0; colour < PL_NES_N_COLOURS; colour++)
        colours[colour] = pl_rgb_make(find_level(master, colour, PL_RGB_RED),
                                      find_level(master, colour, PL_RGB_GREEN),
                                      find_level(master, colour, PL_RGB_BLUE));
}

/* Files */

static gboolean check_size(guint64 size, GError **error)
{
    if (size == PAL_SIZE || size == FULL_PAL_SIZE)
        return TRUE;

    g_autofree char *measure = g_format_size(size);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                _("A master palette has 192 or 1536 bytes: the red, green and blue of each of the "
                  "console’s colours. This file has %s."),
                measure);
    return FALSE;
}

gboolean pl_pal_decode(GBytes *bytes, guint32 colours[PL_NES_N_COLOURS], GError **error)
{
    const guint8 *data = g_bytes_get_data(bytes, NULL);

    if (!check_size(g_bytes_get_size(bytes), error))
        return FALSE;
    for (gsize colour = 0; colour < PL_NES_N_COLOURS; colour++, data += PL_RGB_CHANNELS)
        colours[colour] = pl_rgb_make(data[0], data[1], data[2]);
    return TRUE;
}

GBytes *pl_pal_load(GFile *file, GError **error)
{
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_STANDARD_SIZE,
                                                  G_FILE_QUERY_INFO_NONE, NULL, error);

    if (info == NULL || !check_size(g_file_info_get_size(info), error))
        return NULL;

    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, error);
    if (bytes == NULL || !check_size(g_bytes_get_size(bytes), error))
        return NULL;
    return g_steal_pointer(&bytes);
}
