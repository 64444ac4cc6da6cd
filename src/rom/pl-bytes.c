#include "rom/pl-bytes.h"

#include <glib/gi18n.h>
#include <zlib.h>

G_DEFINE_QUARK(pl_rom_error, pl_rom_error)

gboolean pl_check_size(gsize size, gsize limit, GError **error)
{
    if (size <= limit)
        return TRUE;

    g_autofree char *text = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_TOO_LARGE,
                _("This file is too large: the limit is %s."), text);
    return FALSE;
}

gboolean pl_has_magic(const guint8 *data, gsize size, const char *magic)
{
    return size >= strlen(magic) && memcmp(data, magic, strlen(magic)) == 0;
}

guint32 pl_crc32(gconstpointer data, gsize size)
{
    return crc32_z(0, data, size);
}

void pl_byte_array_resize(GByteArray *array, gsize size)
{
    gsize old_size = array->len;

    g_byte_array_set_size(array, size);
    if (size > old_size)
        memset(array->data + old_size, 0, size - old_size);
}
