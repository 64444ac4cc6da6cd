#include "game/io/pl-loader.h"

#include "game/io/loader/pl-loader-resources.h"

#define LOADER_PATH "/io/github/plumbline/Plumbline/game/loader.bin"
#define DIRECTORY_SIZE 8

enum {
    HOLE_PARAMETER,
    HOLE_WIDTH,
    HOLE_OFFSET,
    HOLE_SIZE = 4
};

static GBytes *read_file(void)
{
    return g_resource_lookup_data(pl_loader_get_resource(), LOADER_PATH,
                                  G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static guint read_word(const guint8 *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

PlLoaderParts pl_loader_get_parts(void)
{
    g_autoptr(GBytes) file = read_file();
    const guint8 *words = g_bytes_get_data(file, NULL);

    return (PlLoaderParts){ read_word(words), read_word(words + 2), read_word(words + 4),
                            read_word(words + 6) };
}

void pl_loader_link(const guint parameters[PL_N_LOADER_PARAMETERS], guint8 *code)
{
    g_autoptr(GBytes) file = read_file();
    const guint8 *bytes = g_bytes_get_data(file, NULL);
    guint size = pl_loader_get_parts().size;

    memcpy(code, bytes + DIRECTORY_SIZE, size);
    for (const guint8 *hole = bytes + DIRECTORY_SIZE + size; hole < bytes + g_bytes_get_size(file);
         hole += HOLE_SIZE) {
        guint8 *operand = code + read_word(hole + HOLE_OFFSET);
        gboolean is_word = hole[HOLE_WIDTH] == 2;
        guint value = parameters[hole[HOLE_PARAMETER]] + (is_word ? read_word(operand) : *operand);

        operand[0] = value & G_MAXUINT8;
        if (is_word)
            operand[1] = value >> 8;
    }
}
