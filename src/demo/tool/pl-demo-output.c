#include "demo/tool/pl-demo-output.h"

#define BYTES_PER_LINE 16
#define NOTICE "Compiled from data/demo; change that instead."

static const char *const names[] = {
    [PL_DEMO_TEXT_CONSTANTS] = "demo-constants.inc",
    [PL_DEMO_TEXT_C_CONSTANTS] = "demo-constants.h",
    [PL_DEMO_TEXT_GRAPHICS] = "demo-graphics.inc",
    [PL_DEMO_TEXT_TABLES] = "demo-tables.inc",
    [PL_DEMO_TEXT_STREAMS] = "demo-streams.inc",
};
G_STATIC_ASSERT(G_N_ELEMENTS(names) == PL_DEMO_N_TEXTS);

PlDemoOutput *pl_demo_output_new(void)
{
    PlDemoOutput *output = g_new0(PlDemoOutput, 1);

    for (int i = 0; i < PL_DEMO_N_TEXTS; i++)
        output->texts[i] =
            g_string_new(i == PL_DEMO_TEXT_C_CONSTANTS ? "/* " NOTICE " */\n" : "; " NOTICE "\n");
    return output;
}

void pl_demo_output_free(PlDemoOutput *output)
{
    for (int i = 0; i < PL_DEMO_N_TEXTS; i++)
        g_string_free(output->texts[i], TRUE);
    g_free(output);
}

void pl_demo_output_define(PlDemoOutput *output, const char *prefix, const char *name, guint value)
{
    g_string_append_printf(output->texts[PL_DEMO_TEXT_CONSTANTS], "%s%s = %u\n", prefix, name,
                           value);
    g_string_append_printf(output->texts[PL_DEMO_TEXT_C_CONSTANTS], "#define %s%s %u\n", prefix,
                           name, value);
}

static gboolean save_file(const char *directory, const char *name, const void *data, gsize size,
                          GError **error)
{
    g_autofree char *path = g_build_filename(directory, name, NULL);

    return g_file_set_contents(path, data, (gssize)size, error);
}

gboolean pl_demo_output_save(const PlDemoOutput *output, const char *directory, GError **error)
{
    PlDemoTile chr[2][PL_DEMO_BANK_TILES];

    for (int i = 0; i < PL_DEMO_N_TEXTS; i++) {
        if (!save_file(directory, names[i], output->texts[i]->str, output->texts[i]->len, error))
            return FALSE;
    }
    memcpy(chr[0], output->sprites.tiles, sizeof chr[0]);
    memcpy(chr[1], output->background.tiles, sizeof chr[1]);
    return save_file(directory, "demo.chr", chr, sizeof chr, error);
}

void pl_demo_write_bytes(GString *text, const char *label, const guint8 *bytes, gsize size)
{
    g_string_append_printf(text, "%s:", label);
    for (gsize i = 0; i < size; i++) {
        g_string_append(text, i % BYTES_PER_LINE == 0 ? "\n    .byte " : ", ");
        g_string_append_printf(text, "$%02X", bytes[i]);
    }
    g_string_append_c(text, '\n');
}

void pl_demo_write_padding(GString *text, const char *capacity, gsize used, guint8 fill)
{
    if (capacity != NULL)
        g_string_append_printf(text, "    .res %s - %zu, $%02X\n", capacity, used, fill);
}

void pl_demo_write_addresses(GString *text, const char *name, const GPtrArray *labels,
                             const char *capacity)
{
    static const char *const halves[][2] = { { "low", "lobytes" }, { "high", "hibytes" } };

    for (guint half = 0; half < G_N_ELEMENTS(halves); half++) {
        g_string_append_printf(text, "%s_%s:\n", name, halves[half][0]);
        for (guint i = 0; i < labels->len; i++) {
            const char *label = g_ptr_array_index(labels, i);

            g_string_append_printf(text, "    .%s %s\n", halves[half][1], label ? label : "0");
        }
        pl_demo_write_padding(text, capacity, labels->len, 0);
    }
}
