#include "demo/tool/pl-demo-sprites.h"

#include "demo/tool/pl-demo-manifest.h"
#include "demo/tool/pl-demo-sheet.h"

#define BODY_WIDTH 16
#define PALETTE_BITS 0x03
#define MAX_SPRITES 64 /* all that the PPU has */
#define N_PICTURES 66  /* one for each enemy id, then the spring and the flag */
#define OWN_PALETTE (-1)

typedef struct {
    gint8 x, y;
    guint8 tile, attributes;
} Sprite;

typedef struct {
    PlDemoSheet *sheet;
    PlDemoOutput *output;
    GHashTable *frames;      /* name → GArray of Sprite */
    GPtrArray *frame_labels; /* by frame number */
    GPtrArray *picture_labels;
} Compiler;

static gboolean append_sprite(GArray *sprites, int x, int y, Sprite look, GError **error)
{
    if (MIN(x, y) < G_MININT8 || MAX(x, y) > G_MAXINT8)
        return pl_demo_fail(error, "a sprite at %d, %d is too far from the origin", x, y);
    if (sprites->len == MAX_SPRITES)
        return pl_demo_fail(error, "needs more than %d sprites", MAX_SPRITES);
    look.x = (gint8)x;
    look.y = (gint8)y;
    g_array_append_val(sprites, look);
    return TRUE;
}

static void write_metasprite(Compiler *self, const char *label, const GArray *sprites)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    g_byte_array_append(bytes, &(guint8){ sprites->len }, 1);
    g_byte_array_append(bytes, (const guint8 *)sprites->data, sprites->len * sizeof(Sprite));
    pl_demo_write_bytes(self->output->texts[PL_DEMO_TEXT_GRAPHICS], label, bytes->data, bytes->len);
}

enum {
    FRAME_X,
    FRAME_Y,
    FRAME_COLUMNS,
    FRAME_ROWS,
    FRAME_PALETTE,
    N_FRAME_FIELDS
};

static gboolean cut_sprite(Compiler *self, const int *frame, int index, GArray *sprites,
                           GError **error)
{
    int x = index % frame[FRAME_COLUMNS] * PL_DEMO_TILE_SIZE;
    int y = index / frame[FRAME_COLUMNS] * PL_DEMO_TILE_SIZE;
    PlDemoTile tile;
    Sprite look = { 0 };

    if (!pl_demo_sheet_read_tile(self->sheet, frame[FRAME_X] + x, frame[FRAME_Y] + y,
                                 frame[FRAME_PALETTE], &tile, error))
        return FALSE;
    if (pl_demo_tile_is_blank(&tile))
        return TRUE;
    if (!pl_demo_bank_add(&self->output->sprites, &tile, &look.tile, &look.attributes, error))
        return FALSE;
    look.attributes |= frame[FRAME_PALETTE];
    return append_sprite(sprites, x + (BODY_WIDTH - frame[FRAME_COLUMNS] * PL_DEMO_TILE_SIZE) / 2,
                         y - frame[FRAME_ROWS] * PL_DEMO_TILE_SIZE, look, error);
}

static void write_frame(Compiler *self, const char *name, const GArray *sprites)
{
    char *label = g_strconcat("frame_", name, NULL);

    pl_demo_output_define(self->output, "FRAME_", name, self->frame_labels->len);
    if (sprites->len == 1) {
        const Sprite *only = &g_array_index(sprites, Sprite, 0);

        pl_demo_output_define(self->output, "TILE_", name, only->tile);
        pl_demo_output_define(self->output, "ATTRIBUTES_", name, only->attributes);
    }
    write_metasprite(self, label, sprites);
    g_ptr_array_add(self->frame_labels, label);
}

/* NAME = x y columns rows palette */
static gboolean add_frame(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    g_autoptr(GArray) sprites = g_array_new(FALSE, FALSE, sizeof(Sprite));
    int frame[N_FRAME_FIELDS];

    if (!pl_demo_parse_numbers(value, frame, N_FRAME_FIELDS, error))
        return FALSE;
    for (int i = 0; i < frame[FRAME_COLUMNS] * frame[FRAME_ROWS]; i++) {
        if (!cut_sprite(self, frame, i, sprites, error))
            return FALSE;
    }
    if (sprites->len == 0)
        return pl_demo_fail(error, "the frame is blank");
    write_frame(self, key, sprites);
    g_hash_table_insert(self->frames, g_strdup(key), g_steal_pointer(&sprites));
    return TRUE;
}

static gboolean append_frame(GArray *sprites, const GArray *frame, int x, int y, int palette,
                             GError **error)
{
    for (guint i = 0; i < frame->len; i++) {
        Sprite sprite = g_array_index(frame, Sprite, i);

        if (palette != OWN_PALETTE)
            sprite.attributes = (sprite.attributes & ~PALETTE_BITS) | palette;
        if (!append_sprite(sprites, x + sprite.x, y + sprite.y, sprite, error))
            return FALSE;
    }
    return TRUE;
}

/* FRAME x y [palette] */
static gboolean append_part(Compiler *self, const char *text, GArray *sprites, GError **error)
{
    enum {
        NAME,
        X,
        Y,
        PALETTE,
        N_FIELDS
    };
    g_auto(GStrv) words = pl_demo_split_words(text);
    guint n_words = g_strv_length(words);
    int x;
    int y;
    int palette = OWN_PALETTE;

    if (n_words < PALETTE || n_words > N_FIELDS)
        return pl_demo_fail(error, "each part needs a frame, x and y, and may have a palette");
    const GArray *frame = g_hash_table_lookup(self->frames, words[NAME]);
    if (frame == NULL)
        return pl_demo_fail(error, "there is no frame %s", words[NAME]);
    return pl_demo_parse_number(words[X], G_MININT16, G_MAXINT16, &x, error) &&
           pl_demo_parse_number(words[Y], G_MININT16, G_MAXINT16, &y, error) &&
           (words[PALETTE] == NULL ||
            pl_demo_parse_number(words[PALETTE], 0, PALETTE_BITS, &palette, error)) &&
           append_frame(sprites, frame, x, y, palette, error);
}

static void set_picture(Compiler *self, int number, const char *label)
{
    g_free(self->picture_labels->pdata[number]);
    self->picture_labels->pdata[number] = g_strdup(label);
}

/* NUMBER… = PART, PART… */
static gboolean add_picture(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    g_autoptr(GArray) sprites = g_array_new(FALSE, FALSE, sizeof(Sprite));
    g_auto(GStrv) parts = g_strsplit(value, ",", -1);
    g_auto(GStrv) numbers = pl_demo_split_words(key);
    g_autofree char *label = NULL;

    for (guint i = 0; parts[i] != NULL; i++) {
        if (!append_part(self, parts[i], sprites, error))
            return FALSE;
    }
    for (guint i = 0; numbers[i] != NULL; i++) {
        int number;

        if (!pl_demo_parse_number(numbers[i], 0, N_PICTURES - 1, &number, error))
            return FALSE;
        if (label == NULL)
            label = g_strdup_printf("picture_%02X", number);
        set_picture(self, number, label);
    }
    write_metasprite(self, label, sprites);
    return TRUE;
}

gboolean pl_demo_compile_sprites(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                                 GError **error)
{
    g_autoptr(PlDemoSheet) sheet = pl_demo_sheet_load(directory, "sprites.png", error);
    g_autoptr(GHashTable) frames =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) frame_labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) picture_labels = g_ptr_array_new_with_free_func(g_free);
    Compiler self = { sheet, output, frames, frame_labels, picture_labels };

    g_ptr_array_set_size(picture_labels, N_PICTURES);
    if (sheet == NULL || !pl_demo_manifest_foreach(manifest, "Frames", add_frame, &self, error) ||
        !pl_demo_manifest_foreach(manifest, "Pictures", add_picture, &self, error))
        return FALSE;
    pl_demo_write_addresses(output->texts[PL_DEMO_TEXT_GRAPHICS], "frames", frame_labels, NULL);
    pl_demo_write_addresses(output->texts[PL_DEMO_TEXT_GRAPHICS], "pictures", picture_labels, NULL);
    pl_demo_output_define(output, "FRAME_", "COUNT", frame_labels->len);
    pl_demo_output_define(output, "PICTURE_", "COUNT", picture_labels->len);
    return TRUE;
}
