/* pl-bytes.h: what all readers of ROMs, patches and zips share: errors, limits and checksums. */
#pragma once

#include <glib.h>

#define PL_ROM_MAX_SIZE ((gsize)16 << 20)

#define PL_ROM_ERROR (pl_rom_error_quark())

typedef enum {
    PL_ROM_ERROR_FOREIGN,    /* some other kind of file */
    PL_ROM_ERROR_DAMAGED,    /* the right kind of file, but cut short or inconsistent */
    PL_ROM_ERROR_TOO_LARGE,  /* past a stated limit, or more than the container can hold */
    PL_ROM_ERROR_AMBIGUOUS,  /* a zip with several ROMs, of which none was named */
    PL_ROM_ERROR_WRONG_BASE, /* a patch that was made for another file */
} PlRomError;

GQuark pl_rom_error_quark(void);

/** Returns: %FALSE, with %PL_ROM_ERROR_TOO_LARGE, if @size is past @limit */
gboolean pl_check_size(gsize size, gsize limit, GError **error);

gboolean pl_has_magic(const guint8 *data, gsize size, const char *magic);

/* A word as the 6502 has it, low byte first. */

static inline guint16 pl_read_word(const guint8 *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

static inline void pl_write_word(guint8 *bytes, guint value)
{
    bytes[0] = value & G_MAXUINT8;
    bytes[1] = value >> 8 & G_MAXUINT8;
}

/** Returns: the CRC-32 of any bytes. For other digests there is g_compute_checksum_for_bytes(). */
guint32 pl_crc32(gconstpointer data, gsize size);

/** Grows @array to @size with zeros, or shortens it. */
void pl_byte_array_resize(GByteArray *array, gsize size);
