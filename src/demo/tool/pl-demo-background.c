#include "demo/tool/pl-demo-background.h"

#include "demo/tool/pl-demo-manifest.h"
#include "demo/tool/pl-demo-sheet.h"

#define METATILE_SIZE (2 * PL_DEMO_TILE_SIZE)
#define METATILES_PER_ROW 16
#define METATILES_PER_GROUP 64
#define LOGO_PALETTE 3

typedef struct {
    PlDemoSheet *sheet;
    PlDemoOutput *output;
    GPtrArray *groups; /* the label of each group of metatiles so far */
} Compiler;

/* CHARACTER-CODE = x y palette count: a run of glyphs, whose tile numbers are their codes. */
static gboolean add_glyphs(const char *key, const char *value, gpointer data, GError **error)
{
    enum {
        X,
        Y,
        PALETTE,
        COUNT,
        N_FIELDS
    };
    Compiler *self = data;
    int run[N_FIELDS];
    int code;

    if (!pl_demo_parse_numbers(value, run, N_FIELDS, error) ||
        !pl_demo_parse_number(key, 0, PL_DEMO_BANK_TILES - run[COUNT], &code, error))
        return FALSE;
    for (int i = 0; i < run[COUNT]; i++) {
        PlDemoTile tile;

        if (!pl_demo_sheet_read_tile(self->sheet, run[X] + i * PL_DEMO_TILE_SIZE, run[Y],
                                     run[PALETTE], &tile, error))
            return FALSE;
        pl_demo_bank_place(&self->output->background, code + i, &tile);
    }
    return TRUE;
}

static gboolean append_tile(Compiler *self, int x, int y, int palette, GByteArray *numbers,
                            GError **error)
{
    PlDemoTile tile;
    guint8 number;

    if (!pl_demo_sheet_read_tile(self->sheet, x, y, palette, &tile, error) ||
        !pl_demo_bank_add(&self->output->background, &tile, &number, NULL, error))
        return FALSE;
    g_byte_array_append(numbers, &number, 1);
    return TRUE;
}

/* The game draws downwards, so it wants the left tiles first. */
static gboolean append_metatile(Compiler *self, int x, int y, int palette, GByteArray *numbers,
                                GError **error)
{
    for (int right = 0; right < METATILE_SIZE; right += PL_DEMO_TILE_SIZE) {
        for (int down = 0; down < METATILE_SIZE; down += PL_DEMO_TILE_SIZE) {
            if (!append_tile(self, x + right, y + down, palette, numbers, error))
                return FALSE;
        }
    }
    return TRUE;
}

/* LABEL = y count: the next group, whose number is also its palette. */
static gboolean add_group(const char *key, const char *value, gpointer data, GError **error)
{
    enum {
        Y,
        COUNT,
        N_FIELDS
    };
    Compiler *self = data;
    g_autoptr(GByteArray) numbers = g_byte_array_new();
    int group[N_FIELDS];

    if (!pl_demo_parse_numbers(value, group, N_FIELDS, error))
        return FALSE;
    if (group[COUNT] > METATILES_PER_GROUP)
        return pl_demo_fail(error, "a group has at most %d metatiles", METATILES_PER_GROUP);
    for (int i = 0; i < group[COUNT]; i++) {
        if (!append_metatile(self, i % METATILES_PER_ROW * METATILE_SIZE,
                             group[Y] + i / METATILES_PER_ROW * METATILE_SIZE,
                             (int)self->groups->len, numbers, error))
            return FALSE;
    }
    pl_demo_write_bytes(self->output->texts[PL_DEMO_TEXT_GRAPHICS], key, numbers->data,
                        numbers->len);
    g_ptr_array_add(self->groups, g_strdup(key));
    return TRUE;
}

/* LABEL = x y columns rows */
static gboolean add_logo(const char *key, const char *value, gpointer data, GError **error)
{
    enum {
        X,
        Y,
        COLUMNS,
        ROWS,
        N_FIELDS
    };
    Compiler *self = data;
    g_autoptr(GByteArray) numbers = g_byte_array_new();
    int logo[N_FIELDS];

    if (!pl_demo_parse_numbers(value, logo, N_FIELDS, error))
        return FALSE;
    for (int i = 0; i < logo[COLUMNS] * logo[ROWS]; i++) {
        if (!append_tile(self, logo[X] + i % logo[COLUMNS] * PL_DEMO_TILE_SIZE,
                         logo[Y] + i / logo[COLUMNS] * PL_DEMO_TILE_SIZE, LOGO_PALETTE, numbers,
                         error))
            return FALSE;
    }
    pl_demo_write_bytes(self->output->texts[PL_DEMO_TEXT_GRAPHICS], key, numbers->data,
                        numbers->len);
    pl_demo_output_define(self->output, "LOGO_", "WIDTH", logo[COLUMNS]);
    pl_demo_output_define(self->output, "LOGO_", "HEIGHT", logo[ROWS]);
    return TRUE;
}

gboolean pl_demo_compile_background(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                                    GError **error)
{
    g_autoptr(PlDemoSheet) sheet = pl_demo_sheet_load(directory, "background.png", error);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);
    Compiler self = { sheet, output, groups };

    if (sheet == NULL || !pl_demo_manifest_foreach(manifest, "Font", add_glyphs, &self, error) ||
        !pl_demo_manifest_foreach(manifest, "Metatiles", add_group, &self, error) ||
        !pl_demo_manifest_visit(manifest, "Logo", "logo_tiles", add_logo, &self, error))
        return FALSE;
    pl_demo_write_addresses(output->texts[PL_DEMO_TEXT_GRAPHICS], "metatile_groups", groups, NULL);
    return TRUE;
}
