#include "support/test-images.h"

#include "support/test-support.h"

#include <archive.h>
#include <archive_entry.h>

const TestDump test_dumps[] = {
    { "ines", TEST_INES_HEADER, 0, 0, PL_ROM_FORM_INES },
    { "nes2", TEST_NES2_HEADER, 0, 0, PL_ROM_FORM_NES2 },
    { "diskdude", TEST_DISKDUDE_HEADER, 0, 0, PL_ROM_FORM_INES },
    { "trainer", TEST_TRAINER_HEADER, 512, 0, PL_ROM_FORM_INES },
    { "trailing", TEST_INES_HEADER, 0, 127, PL_ROM_FORM_INES },
    { "playchoice", "4e45531a 0201 0102 0000 0000 0000 0000", 0, 0x2000, PL_ROM_FORM_INES },
    { "headerless", "", 0, 0, PL_ROM_FORM_BARE_CARTRIDGE },
    { "headerless-playchoice", "", 0, 0x2000, PL_ROM_FORM_BARE_CARTRIDGE },
    { NULL },
};

static void append_hex(GByteArray *array, const char *hex)
{
    g_autoptr(GBytes) bytes = test_bytes_from_hex(hex);

    g_byte_array_append(array, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void append_filler(GByteArray *array, gsize size, guint8 value)
{
    while (size-- > 0)
        g_byte_array_append(array, &value, 1);
}

static void append_noise(GByteArray *array, GRand *rand, gsize size)
{
    while (size-- > 0)
        append_filler(array, 1, g_rand_int(rand));
}

GBytes *test_random_bytes(GRand *rand, gsize size)
{
    GByteArray *array = g_byte_array_new();

    append_noise(array, rand, size);
    return g_byte_array_free_to_bytes(array);
}

GBytes *test_cartridge_content(GRand *rand)
{
    GByteArray *array = g_byte_array_new();

    append_hex(array, "78");
    append_noise(array, rand, 0x7ffb);
    append_hex(array, "0080 0080");
    append_noise(array, rand, 0x2000);
    return g_byte_array_free_to_bytes(array);
}

GBytes *test_disk_content(GRand *rand)
{
    GByteArray *array = g_byte_array_new();

    g_byte_array_append(array, (const guint8 *)"\1*NINTENDO-HVC*", 15);
    append_filler(array, 41, 0x0f); /* among them the last id to load at power-on */
    append_hex(array, "02 03");
    append_hex(array, "03 00 05 4d41494e20202020 0060 e803 00 04");
    append_noise(array, rand, 1000);
    append_hex(array, "03 01 01 54494c4553000000 6007 4000 01 04");
    append_noise(array, rand, 64);
    append_hex(array, "03 02 20 4c41544552202020 70c4 2c01 00 04");
    append_noise(array, rand, 300);
    append_filler(array, 65500 - array->len, 0);
    return g_byte_array_free_to_bytes(array);
}

/* The long division as the drive does it, a bit at a time, and not as the product does. */
static guint16 divide(const guint8 *block, gsize size)
{
    guint16 rest = 0x8000;

    for (gsize bit = 0; bit < (size + 2) * 8; bit++) {
        guint next = bit / 8 < size ? block[bit / 8] >> bit % 8 & 1 : 0;
        rest = (rest >> 1 | next << 15) ^ (rest & 1 ? 0x8408 : 0);
    }
    return rest;
}

GBytes *test_qd(GBytes *side, gboolean has_checksums)
{
    const guint8 *block = g_bytes_get_data(side, NULL);
    const guint8 *end = block + g_bytes_get_size(side);
    GByteArray *array = g_byte_array_new();

    while (block[0] != 0) {
        const gsize sizes[] = { 0, 56, 2, 16 };
        gsize size = block[0] < 4 ? sizes[block[0]] : 1U + block[-3] + (block[-2] << 8);
        guint16 checksum = has_checksums ? divide(block, size) : 0;

        g_byte_array_append(array, block, size);
        g_byte_array_append(array, (guint8[]){ checksum & 0xff, checksum >> 8 }, 2);
        block += size;
    }
    g_byte_array_append(array, block, MIN((gsize)(end - block), 65536 - array->len));
    append_filler(array, 65536 - array->len, 0);
    return g_byte_array_free_to_bytes(array);
}

GBytes *test_wrap(const TestDump *dump, GBytes *content)
{
    GByteArray *array = g_byte_array_new();

    append_hex(array, dump->header);
    append_filler(array, dump->trainer_size, 0xea);
    g_byte_array_append(array, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    append_filler(array, dump->trailing_size, 'x');
    return g_byte_array_free_to_bytes(array);
}

GBytes *test_poke(GBytes *bytes, gsize offset, const char *hex)
{
    g_autoptr(GBytes) poked = test_bytes_from_hex(hex);
    gsize size = g_bytes_get_size(bytes);
    guint8 *data = g_memdup2(g_bytes_get_data(bytes, NULL), size);

    g_assert_cmpuint(offset + g_bytes_get_size(poked), <=, size);
    memcpy(data + offset, g_bytes_get_data(poked, NULL), g_bytes_get_size(poked));
    return g_bytes_new_take(data, size);
}

static la_ssize_t collect(struct archive *archive, void *array, const void *data, size_t size)
{
    g_byte_array_append(array, data, size);
    return (la_ssize_t)size;
}

static void add_to_zip(struct archive *archive, const char *name, GBytes *contents)
{
    struct archive_entry *entry = archive_entry_new();

    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, (g_str_has_suffix(name, "/") ? AE_IFDIR : AE_IFREG) | 0644);
    archive_entry_set_size(entry, (la_int64_t)g_bytes_get_size(contents));
    g_assert_cmpint(archive_write_header(archive, entry), ==, ARCHIVE_OK);
    archive_write_data(archive, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    archive_entry_free(entry);
}

GBytes *test_zip(const char *name, ...)
{
    GByteArray *array = g_byte_array_new();
    struct archive *archive = archive_write_new();
    va_list arguments;

    archive_write_set_format_zip(archive);
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open(archive, array, NULL, collect, NULL);
    va_start(arguments, name);
    for (; name != NULL; name = va_arg(arguments, const char *))
        add_to_zip(archive, name, va_arg(arguments, GBytes *));
    va_end(arguments);
    archive_write_free(archive);
    return g_byte_array_free_to_bytes(array);
}

PlRom *test_rom(GBytes *image)
{
    g_autoptr(GError) error = NULL;
    PlRom *rom = pl_rom_new(image, &error);

    g_assert_no_error(error);
    return rom;
}
