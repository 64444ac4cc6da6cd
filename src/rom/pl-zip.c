#include "rom/pl-zip.h"

#include "rom/pl-bytes.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <locale.h>

#define MAX_ENTRIES 2000

typedef struct {
    struct archive *archive;
    gsize unpacked;
    PlZipFilter filter;
    gpointer filter_data;
    GPtrArray *entries;
} Reader;

gboolean pl_zip_sniff(GBytes *bytes)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);

    return pl_has_magic(data, size, "PK\3\4") || pl_has_magic(data, size, "PK\5\6");
}

static void entry_free(gpointer data)
{
    PlZipEntry *entry = data;

    g_free(entry->name);
    g_bytes_unref(entry->contents);
    g_free(entry);
}

static gboolean fail(Reader *reader, GError **error)
{
    const char *cause = archive_error_string(reader->archive);
    g_autofree char *text = g_utf8_make_valid(cause ? cause : _("truncated"), -1);

    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                _("This zip cannot be read (%s). Try another copy, or unpack it first."),
                g_strchomp(text));
    return FALSE;
}

static gboolean entry_is_named(gconstpointer entry, gconstpointer name)
{
    return g_str_equal(((const PlZipEntry *)entry)->name, name);
}

/* Names in an unknown encoding can come out alike, and each must still be choosable. */
static char *make_name(Reader *reader, struct archive_entry *header)
{
    const char *path = archive_entry_pathname(header);
    g_autofree char *name = g_utf8_make_valid(path ? path : "", -1);

    if (g_ptr_array_find_with_equal_func(reader->entries, name, entry_is_named, NULL))
        return g_strdup_printf("%s (%u)", name, reader->entries->len + 1);
    return g_steal_pointer(&name);
}

/* The stated size is not trusted. To libarchive a wrong checksum is a warning, but negative. */
static gboolean read_rest(Reader *reader, GByteArray *contents, GError **error)
{
    guint8 chunk[0x4000];
    la_ssize_t count;

    while ((count = archive_read_data(reader->archive, chunk, sizeof chunk)) > 0) {
        g_byte_array_append(contents, chunk, count);
        reader->unpacked += count;
        if (!pl_check_size(contents->len, PL_ROM_MAX_SIZE, error) ||
            !pl_check_size(reader->unpacked, PL_ZIP_MAX_SIZE, error))
            return FALSE;
    }
    return count == 0 || fail(reader, error);
}

static gboolean read_entry(Reader *reader, struct archive_entry *header, GError **error)
{
    guint8 head[PL_ZIP_HEAD_SIZE] = { 0 };
    la_ssize_t count = archive_read_data(reader->archive, head, sizeof head);

    if (count < 0)
        return fail(reader, error);
    if (!reader->filter(head, archive_entry_size(header), reader->filter_data))
        return TRUE;

    g_autofree char *name = make_name(reader, header);
    g_autoptr(GByteArray) contents = g_byte_array_append(g_byte_array_new(), head, count);
    if (!read_rest(reader, contents, error)) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }

    PlZipEntry *entry = g_new(PlZipEntry, 1);
    entry->name = g_steal_pointer(&name);
    entry->contents = g_byte_array_free_to_bytes(g_steal_pointer(&contents));
    g_ptr_array_add(reader->entries, entry);
    return TRUE;
}

static gboolean read_entries(Reader *reader, GBytes *zip, GError **error)
{
    /* Reading by the zip's directory skips a large stray file without unpacking it. */
    archive_read_support_format_zip_seekable(reader->archive);
    if (archive_read_open_memory(reader->archive, g_bytes_get_data(zip, NULL),
                                 g_bytes_get_size(zip)) != ARCHIVE_OK)
        return fail(reader, error);

    for (int i = 0; i <= MAX_ENTRIES; i++) {
        struct archive_entry *header;
        int status = archive_read_next_header(reader->archive, &header);
        if (status == ARCHIVE_EOF)
            return TRUE;
        if (status < ARCHIVE_WARN)
            return fail(reader, error);
        if (archive_entry_filetype(header) == AE_IFREG && !read_entry(reader, header, error))
            return FALSE;
    }
    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_TOO_LARGE,
                _("This zip has too many files: the limit is %d."), MAX_ENTRIES);
    return FALSE;
}

GPtrArray *pl_zip_unpack(GBytes *zip, PlZipFilter filter, gpointer data, GError **error)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(entry_free);

    /* libarchive converts names to the locale's encoding, and drops those that do not fit it. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);

    Reader reader = { archive_read_new(), 0, filter, data, entries };
    gboolean done = read_entries(&reader, zip, error);
    archive_read_free(reader.archive);

    uselocale(previous);
    if (utf8)
        freelocale(utf8);
    return done ? g_steal_pointer(&entries) : NULL;
}
