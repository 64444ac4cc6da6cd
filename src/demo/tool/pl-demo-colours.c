#include "demo/tool/pl-demo-colours.h"

#include "demo/tool/pl-demo-manifest.h"

#define N_PACKETS 12
#define PALETTE_ADDRESS_HIGH 0x3F
#define PALETTE_ENTRIES 32
#define N_COLOURS 64
#define EMPTY_PACKET "packet_empty"

typedef struct {
    GString *text;
    GPtrArray *labels; /* by packet number */
} Compiler;

/* @entries is the first palette entry to write, then the colours. */
static gboolean check_entries(const GByteArray *entries, GError **error)
{
    if (entries->len < 2 || entries->data[0] + entries->len - 1 > PALETTE_ENTRIES)
        return pl_demo_fail(error, "needs a first entry and colours that fit in %d entries",
                            PALETTE_ENTRIES);
    for (guint i = 1; i < entries->len; i++) {
        if (entries->data[i] >= N_COLOURS)
            return pl_demo_fail(error, "the console has no colour $%02X", entries->data[i]);
    }
    return TRUE;
}

static void write_packet(Compiler *self, int number, const GByteArray *entries)
{
    const guint8 heading[] = { PALETTE_ADDRESS_HIGH, entries->data[0], entries->len - 1 };
    g_autoptr(GByteArray) packet = g_byte_array_new();
    char *label = g_strdup_printf("packet_%d", number);

    g_byte_array_append(packet, heading, sizeof heading);
    g_byte_array_append(packet, entries->data + 1, entries->len - 1);
    g_byte_array_append(packet, &(guint8){ 0 }, 1);
    pl_demo_write_bytes(self->text, label, packet->data, packet->len);
    g_free(self->labels->pdata[number]);
    self->labels->pdata[number] = label;
}

/* NUMBER = first-entry colour… */
static gboolean add_packet(const char *key, const char *value, gpointer data, GError **error)
{
    g_autoptr(GByteArray) entries = g_byte_array_new();
    int number;

    if (!pl_demo_parse_number(key, 0, N_PACKETS - 1, &number, error) ||
        !pl_demo_parse_bytes(value, entries, error) || !check_entries(entries, error))
        return FALSE;
    write_packet(data, number, entries);
    return TRUE;
}

/* LABEL = byte… */
static gboolean add_table(const char *key, const char *value, gpointer data, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    if (!pl_demo_parse_bytes(value, bytes, error))
        return FALSE;
    pl_demo_write_bytes(data, key, bytes->data, bytes->len);
    return TRUE;
}

gboolean pl_demo_compile_colours(GKeyFile *manifest, PlDemoOutput *output, GError **error)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    Compiler self = { output->texts[PL_DEMO_TEXT_GRAPHICS], labels };

    pl_demo_write_bytes(self.text, EMPTY_PACKET, &(guint8){ 0 }, 1);
    for (int i = 0; i < N_PACKETS; i++)
        g_ptr_array_add(labels, g_strdup(EMPTY_PACKET));
    if (!pl_demo_manifest_foreach(manifest, "Packets", add_packet, &self, error))
        return FALSE;
    pl_demo_write_addresses(self.text, "packets", labels, NULL);
    return pl_demo_manifest_foreach(manifest, "Tables", add_table, self.text, error);
}
