#include "level/format/pl-area-bin.h"

#include <glib/gi18n.h>

#include "level/format/pl-stream.h"

enum {
    OBJECTS_LENGTH,
    ENEMIES_LENGTH,
    N_LENGTHS
};

/* GreatEd writes only the low byte of a length, so the end markers decide and the lengths confirm.
 * Returns: the size of the object stream, or 0 if @bytes are no such file */
static gsize measure_objects(GBytes *bytes)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(bytes, &size);

    if (size <= N_LENGTHS + PL_HEADER_SIZE)
        return 0;

    const guint8 *objects = data + N_LENGTHS;
    gsize objects_size = pl_object_stream_measure(objects, size - N_LENGTHS);
    const guint8 *enemies = objects + objects_size;
    gsize enemies_size = size - N_LENGTHS - objects_size;
    gboolean fits = pl_object_stream_find_end(objects, objects_size) == PL_STREAM_END_MARKED &&
                    pl_enemy_stream_find_end(enemies, enemies_size) == PL_STREAM_END_MARKED &&
                    (guint8)objects_size == data[OBJECTS_LENGTH] &&
                    (guint8)enemies_size == data[ENEMIES_LENGTH];
    return fits ? objects_size : 0;
}

gboolean pl_area_bin_sniff(GBytes *bytes)
{
    return measure_objects(bytes) > 0;
}

PlArea *pl_area_bin_read(GBytes *bytes, const PlCatalogue *catalogue, PlAreaType type,
                         GError **error)
{
    gsize objects_size = measure_objects(bytes);

    if (objects_size == 0) {
        g_set_error_literal(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_SYNTAX,
                            _("This is not a whole GreatEd area: its two streams do not end where "
                              "its first two bytes say."));
        return NULL;
    }

    gsize enemies_start = N_LENGTHS + objects_size;
    g_autoptr(GBytes) objects = g_bytes_new_from_bytes(bytes, N_LENGTHS, objects_size);
    g_autoptr(GBytes) enemies =
        g_bytes_new_from_bytes(bytes, enemies_start, g_bytes_get_size(bytes) - enemies_start);
    PlArea *area = pl_area_new(type);
    pl_object_stream_decode(area, catalogue, objects);
    pl_enemy_stream_decode(area, catalogue, enemies);
    return area;
}

static gboolean append_stream(GByteArray *file, guint length_offset, const PlStream *stream)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(stream->bytes, &size);

    file->data[length_offset] = size;
    g_byte_array_append(file, data, size);
    return size <= G_MAXUINT8 && stream->unencoded->len == 0;
}

GBytes *pl_area_bin_write(const PlArea *area, const PlCatalogue *catalogue, GError **error)
{
    g_autoptr(PlStream) objects = pl_object_stream_encode(area, catalogue);
    g_autoptr(PlStream) enemies = pl_enemy_stream_encode(area, catalogue);
    g_autoptr(GByteArray) file = g_byte_array_set_size(g_byte_array_new(), N_LENGTHS);

    if (append_stream(file, OBJECTS_LENGTH, objects) &&
        append_stream(file, ENEMIES_LENGTH, enemies))
        return g_byte_array_free_to_bytes(g_steal_pointer(&file));

    g_set_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_TOO_LARGE,
                _("A GreatEd area holds at most %d bytes of objects and of enemies, and only "
                  "things that the game can encode. Export this area as JSON instead."),
                G_MAXUINT8);
    return NULL;
}
