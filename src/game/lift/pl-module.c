#include "game/lift/pl-module.h"

#include "game/lift/engine/pl-engine-resources.h"
#include "rom/pl-bytes.h"

#define RESOURCES "/io/github/plumbline/Plumbline/engine/"

/* As in engine/module.inc. */
#define ADDRESS_BASE 0x1000
#define PROBE_STEP 0x101
enum {
    NUMBER_OF_CODE = 1,
    NUMBER_OF_VARIABLES,
    FIRST_IMPORT_NUMBER
};

#define WORD_SIZE 2
enum {
    HEAD_IMPORTS = 0,
    HEAD_EXPORTS = 2,
    HEAD_VARIABLES = 4,
    HEAD_SIZE = 6
};
enum {
    EXPORT_SYMBOL = 0,
    EXPORT_ADDRESS = 2,
    EXPORT_EXTENT = 4,
    EXPORT_SIZE = 6
};

/* Resources are part of the program, so their bytes last. */
typedef struct {
    const guint8 *bytes;
    guint exports, code, size; /* offsets */
} File;

static File open_file(const char *name, const char *suffix)
{
    g_autofree char *path = g_strconcat(RESOURCES, name, suffix, NULL);
    g_autoptr(GBytes) contents =
        g_resource_lookup_data(pl_engine_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    File file = { g_bytes_get_data(contents, NULL), .size = g_bytes_get_size(contents) };

    file.exports = HEAD_SIZE + pl_read_word(file.bytes + HEAD_IMPORTS);
    file.code = file.exports + pl_read_word(file.bytes + HEAD_EXPORTS);
    return file;
}

PlModulePlace pl_module_measure(const char *name)
{
    File file = open_file(name, ".bin");

    return (PlModulePlace){ file.size - file.code, pl_read_word(file.bytes + HEAD_VARIABLES) };
}

gboolean pl_module_can_link(const char *name, const PlLayout *layout)
{
    File file = open_file(name, ".bin");

    for (guint at = HEAD_SIZE; at < file.exports; at += WORD_SIZE) {
        if (!pl_layout_has(layout, pl_read_word(file.bytes + at)))
            return FALSE;
    }
    return TRUE;
}

static guint look_up(const File *file, const PlLayout *layout, PlModulePlace place, guint number)
{
    if (number < FIRST_IMPORT_NUMBER)
        return number == NUMBER_OF_CODE ? place.code : place.variables;

    gsize index = number - FIRST_IMPORT_NUMBER;
    return pl_layout_address(layout, pl_read_word(file->bytes + HEAD_SIZE + index * WORD_SIZE));
}

void pl_module_link(const char *name, PlLayout *layout, PlModulePlace place, guint8 *code)
{
    File file = open_file(name, ".bin");
    const guint8 *probe = open_file(name, ".probe").bytes;
    g_autofree guint8 *linked = g_memdup2(file.bytes, file.size);

    for (guint at = file.exports; at < file.size; at++) {
        guint8 number = probe[at] - linked[at];

        if (number == 0)
            continue;

        guint value = look_up(&file, layout, place, number);
        if (at + 1 < file.size && (guint16)(pl_read_word(probe + at) - pl_read_word(linked + at)) ==
                                      number * PROBE_STEP) {
            pl_write_word(linked + at, pl_read_word(linked + at) - ADDRESS_BASE + value);
            at++;
        } else {
            linked[at] += value;
        }
    }
    for (const guint8 *export = linked + file.exports; export < linked + file.code;
         export += EXPORT_SIZE)
        pl_layout_define(layout, pl_read_word(export + EXPORT_SYMBOL),
                         pl_read_word(export + EXPORT_ADDRESS),
                         pl_read_word(export + EXPORT_EXTENT));
    memcpy(code, linked + file.code, file.size - file.code);
}
