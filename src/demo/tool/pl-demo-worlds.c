#include "demo/tool/pl-demo-worlds.h"

#include "demo/tool/pl-demo-atlas.h"
#include "demo/tool/pl-demo-manifest.h"

#define HALFWAY_LEVELS 4 /* of each world; a nibble each */
#define MAX_HALFWAY_PAGE 15
#define WARP_BYTES 12
#define NO_LEVEL 0xFF

typedef struct {
    PlDemoAtlas *atlas;
    GByteArray *offsets, *levels, *halfway, *quotas, *warps;
} Compiler;

static gboolean add_levels(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    guint8 first = self->levels->len;

    g_byte_array_append(self->offsets, &first, 1);
    if (!pl_demo_parse_bytes(value, self->levels, error))
        return FALSE;
    if (self->levels->len == first)
        return pl_demo_fail(error, "a world needs a level");
    for (guint i = first; i < self->levels->len; i++) {
        if (!pl_demo_atlas_check_entry(self->atlas, self->levels->data[i], 0, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_halfway(const Compiler *self, guint level, int page, GError **error)
{
    guint index = self->offsets->data[self->offsets->len - 1] + level;

    if (page == 0)
        return TRUE;
    if (page > MAX_HALFWAY_PAGE)
        return pl_demo_fail(error, "page %d is past page %d", page, MAX_HALFWAY_PAGE);
    if (index >= self->levels->len)
        return pl_demo_fail(error, "the world has no level %u", level + 1);
    return pl_demo_atlas_check_entry(self->atlas, self->levels->data[index], page, error);
}

static gboolean add_halfway(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    int pages[HALFWAY_LEVELS];

    if (!pl_demo_parse_numbers(value, pages, HALFWAY_LEVELS, error))
        return FALSE;
    for (guint level = 0; level < HALFWAY_LEVELS; level++) {
        if (!check_halfway(self, level, pages[level], error))
            return FALSE;
        if (level % 2 == 1)
            g_byte_array_append(self->halfway, &(guint8){ pages[level - 1] << 4 | pages[level] },
                                1);
    }
    return TRUE;
}

static gboolean add_quota(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    int coins;

    if (!pl_demo_parse_number(value, 0, G_MAXUINT8, &coins, error))
        return FALSE;
    g_byte_array_append(self->quotas, &(guint8){ coins }, 1);
    return TRUE;
}

static gboolean add_warps(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;

    return pl_demo_parse_bytes(value, self->warps, error) &&
           (self->warps->len == WARP_BYTES || pl_demo_fail(error, "needs %d numbers", WARP_BYTES));
}

/* World 1 must be there; the game ends before the first that is not. */
static gboolean add_worlds(Compiler *self, GKeyFile *manifest, GError **error)
{
    for (guint world = 1;; world++) {
        g_autofree char *group = g_strdup_printf("World %u", world);

        if (world > 1 && !g_key_file_has_group(manifest, group))
            return TRUE;
        if (!pl_demo_manifest_visit(manifest, group, "levels", add_levels, self, error) ||
            !pl_demo_manifest_visit(manifest, group, "halfway", add_halfway, self, error) ||
            !pl_demo_manifest_visit(manifest, group, "quota", add_quota, self, error))
            return FALSE;
    }
}

static void write_table(PlDemoOutput *output, const char *label, const GByteArray *bytes,
                        const char *capacity, guint8 spare)
{
    pl_demo_write_bytes(output->texts[PL_DEMO_TEXT_TABLES], label, bytes->data, bytes->len);
    pl_demo_write_padding(output->texts[PL_DEMO_TEXT_TABLES], capacity, bytes->len, spare);
}

static void write_tables(const Compiler *self, PlDemoOutput *output)
{
    write_table(output, "world_offsets", self->offsets, "WORLD_CAPACITY", 0);
    write_table(output, "level_table", self->levels, "LEVEL_CAPACITY", NO_LEVEL);
    pl_demo_atlas_write(self->atlas, output);
    write_table(output, "warp_destinations", self->warps, NULL, 0);
    write_table(output, "halfway_pages", self->halfway, "2 * WORLD_CAPACITY", 0);
    write_table(output, "coin_quotas", self->quotas, "WORLD_CAPACITY", 0);
    pl_demo_output_define(output, "WORLD_", "COUNT", self->offsets->len);
    pl_demo_output_define(output, "LEVEL_", "COUNT", self->levels->len);
}

gboolean pl_demo_compile_worlds(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                                GError **error)
{
    g_autoptr(PlDemoAtlas) atlas = pl_demo_atlas_load(directory, manifest, error);
    g_autoptr(GByteArray) offsets = g_byte_array_new();
    g_autoptr(GByteArray) levels = g_byte_array_new();
    g_autoptr(GByteArray) halfway = g_byte_array_new();
    g_autoptr(GByteArray) quotas = g_byte_array_new();
    g_autoptr(GByteArray) warps = g_byte_array_new();
    Compiler self = { atlas, offsets, levels, halfway, quotas, warps };

    if (atlas == NULL || !add_worlds(&self, manifest, error) ||
        !pl_demo_manifest_visit(manifest, "Warps", "destinations", add_warps, &self, error))
        return FALSE;
    write_tables(&self, output);
    return TRUE;
}
