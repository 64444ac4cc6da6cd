#include "demo/tool/pl-demo-art.h"

#include "demo/tool/pl-demo-manifest.h"

#define TILES_PER_METATILE 4
#define METATILES_PER_ROW 16
#define METATILES_PER_GROUP 64
#define LOGO_PALETTE 3

#define N_PACKETS 12
#define PALETTE_ADDRESS_HIGH 0x3F
#define PALETTE_ENTRIES 32
#define N_COLOURS 64
#define EMPTY_PACKET "packet_empty"

#define BODY_WIDTH 16
#define PALETTE_BITS 0x03
#define MAX_SPRITES 64 /* all that the PPU has */
#define N_PICTURES 66  /* one for each enemy id, then the spring and the flag */
#define OWN_PALETTE (-1)

typedef struct {
    PlDemoSheet *background, *sprites;
    PlDemoOutput *output;
    GString *text;      /* the output's, for graphics */
    GHashTable *frames; /* name → GArray of Sprite */
    GPtrArray *group_labels, *packet_labels, *frame_labels, *picture_labels; /* each by number */
} Compiler;

static void write_table(Compiler *self, const char *label, const GByteArray *bytes)
{
    pl_demo_write_bytes(self->text, label, bytes->data, bytes->len);
}

static void set_label(GPtrArray *labels, int number, const char *label)
{
    g_free(labels->pdata[number]);
    labels->pdata[number] = g_strdup(label);
}

/* The background: font, metatiles and logo */

/* CHARACTER-CODE = x y palette count: a run of glyphs, whose tile numbers are their codes. */
static gboolean add_glyphs(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    int x, y, palette, count, code;

    if (!pl_demo_parse_numbers(value, (int *[]){ &x, &y, &palette, &count, NULL }, error) ||
        !pl_demo_parse_number(key, 0, PL_DEMO_BANK_TILES - count, &code, error))
        return FALSE;
    for (int i = 0; i < count; i++) {
        PlDemoTile tile;

        if (!pl_demo_sheet_read_tile(self->background, x + i * PL_DEMO_TILE_SIZE, y, palette, &tile,
                                     error))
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

    if (!pl_demo_sheet_read_tile(self->background, x, y, palette, &tile, error) ||
        !pl_demo_bank_add(&self->output->background, &tile, &number, NULL, error))
        return FALSE;
    g_byte_array_append(numbers, &number, 1);
    return TRUE;
}

/* LABEL = y count: the next group, whose number is also its palette. */
static gboolean add_group(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    g_autoptr(GByteArray) numbers = g_byte_array_new();
    int y, count;

    if (!pl_demo_parse_numbers(value, (int *[]){ &y, &count, NULL }, error))
        return FALSE;
    if (count > METATILES_PER_GROUP)
        return pl_demo_fail(error, "a group has at most %d metatiles", METATILES_PER_GROUP);
    for (int i = 0; i < count * TILES_PER_METATILE; i++) {
        /* The game draws downwards, so it wants the left tiles first. */
        int metatile = i / TILES_PER_METATILE, quarter = i % TILES_PER_METATILE;
        int column = metatile % METATILES_PER_ROW * 2 + quarter / 2;
        int row = metatile / METATILES_PER_ROW * 2 + quarter % 2;

        if (!append_tile(self, column * PL_DEMO_TILE_SIZE, y + row * PL_DEMO_TILE_SIZE,
                         (int)self->group_labels->len, numbers, error))
            return FALSE;
    }
    write_table(self, key, numbers);
    g_ptr_array_add(self->group_labels, g_strdup(key));
    return TRUE;
}

/* LABEL = x y columns rows */
static gboolean add_logo(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    g_autoptr(GByteArray) numbers = g_byte_array_new();
    int x, y, columns, rows;

    if (!pl_demo_parse_numbers(value, (int *[]){ &x, &y, &columns, &rows, NULL }, error))
        return FALSE;
    for (int i = 0; i < columns * rows; i++) {
        if (!append_tile(self, x + i % columns * PL_DEMO_TILE_SIZE,
                         y + i / columns * PL_DEMO_TILE_SIZE, LOGO_PALETTE, numbers, error))
            return FALSE;
    }
    for (guint i = 0; i < numbers->len; i++) {
        g_autofree char *name = g_strdup_printf("%u", i);

        pl_demo_output_define(self->output, "LOGO_TILE_", name, numbers->data[i]);
    }
    pl_demo_output_define(self->output, "LOGO_", "WIDTH", columns);
    pl_demo_output_define(self->output, "LOGO_", "HEIGHT", rows);
    return TRUE;
}

static gboolean compile_background(Compiler *self, GKeyFile *manifest, GError **error)
{
    if (!pl_demo_manifest_foreach(manifest, "Font", add_glyphs, self, error) ||
        !pl_demo_manifest_foreach(manifest, "Metatiles", add_group, self, error) ||
        !pl_demo_manifest_visit(manifest, "Logo", "logo_tiles", add_logo, self, error))
        return FALSE;
    pl_demo_write_addresses(self->text, "metatile_groups", self->group_labels, NULL);
    return TRUE;
}

/* Colours */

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

/* NUMBER = first-entry colour… */
static gboolean add_packet(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    g_autoptr(GByteArray) packet = g_byte_array_new();
    int number;

    if (!pl_demo_parse_number(key, 0, N_PACKETS - 1, &number, error) ||
        !pl_demo_parse_bytes(value, packet, error) || !check_entries(packet, error))
        return FALSE;

    const guint8 heading[] = { PALETTE_ADDRESS_HIGH, packet->data[0], packet->len - 1 };
    g_autofree char *label = g_strdup_printf("packet_%d", number);
    g_byte_array_prepend(g_byte_array_remove_index(packet, 0), heading, sizeof heading);
    write_table(self, label, g_byte_array_append(packet, &(guint8){ 0 }, 1));
    set_label(self->packet_labels, number, label);
    return TRUE;
}

/* LABEL = byte… */
static gboolean add_table(const char *key, const char *value, gpointer data, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    if (!pl_demo_parse_bytes(value, bytes, error))
        return FALSE;
    write_table(data, key, bytes);
    return TRUE;
}

static gboolean compile_colours(Compiler *self, GKeyFile *manifest, GError **error)
{
    pl_demo_write_bytes(self->text, EMPTY_PACKET, &(guint8){ 0 }, 1);
    for (int i = 0; i < N_PACKETS; i++)
        g_ptr_array_add(self->packet_labels, g_strdup(EMPTY_PACKET));
    if (!pl_demo_manifest_foreach(manifest, "Packets", add_packet, self, error))
        return FALSE;
    pl_demo_write_addresses(self->text, "packets", self->packet_labels, NULL);
    return pl_demo_manifest_foreach(manifest, "Tables", add_table, self, error);
}

/* Sprites: the game's frames, and from those the pictures that the editor shows */

typedef struct {
    gint8 x, y;
    guint8 tile, attributes;
} Sprite;

static gboolean append_sprite(GArray *sprites, int x, int y, Sprite sprite, GError **error)
{
    if (MIN(x, y) < G_MININT8 || MAX(x, y) > G_MAXINT8)
        return pl_demo_fail(error, "a sprite at %d, %d is too far from the origin", x, y);
    if (sprites->len == MAX_SPRITES)
        return pl_demo_fail(error, "needs more than %d sprites", MAX_SPRITES);
    sprite.x = (gint8)x;
    sprite.y = (gint8)y;
    g_array_append_val(sprites, sprite);
    return TRUE;
}

static void write_metasprite(Compiler *self, const char *label, const GArray *sprites)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    g_byte_array_append(bytes, &(guint8){ sprites->len }, 1);
    g_byte_array_append(bytes, (const guint8 *)sprites->data, sprites->len * sizeof(Sprite));
    write_table(self, label, bytes);
}

typedef struct {
    int x, y, columns, rows, palette;
} Frame;

static gboolean cut_sprite(Compiler *self, const Frame *frame, int index, GArray *sprites,
                           GError **error)
{
    int x = index % frame->columns * PL_DEMO_TILE_SIZE;
    int y = index / frame->columns * PL_DEMO_TILE_SIZE;
    PlDemoTile tile;
    Sprite sprite = { 0 };

    if (!pl_demo_sheet_read_tile(self->sprites, frame->x + x, frame->y + y, frame->palette, &tile,
                                 error))
        return FALSE;
    if (pl_demo_tile_is_blank(&tile))
        return TRUE;
    if (!pl_demo_bank_add(&self->output->sprites, &tile, &sprite.tile, &sprite.attributes, error))
        return FALSE;
    sprite.attributes |= frame->palette;
    return append_sprite(sprites, x + (BODY_WIDTH - frame->columns * PL_DEMO_TILE_SIZE) / 2,
                         y - frame->rows * PL_DEMO_TILE_SIZE, sprite, error);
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
    Frame frame;

    if (!pl_demo_parse_numbers(
            value,
            (int *[]){ &frame.x, &frame.y, &frame.columns, &frame.rows, &frame.palette, NULL },
            error))
        return FALSE;
    for (int i = 0; i < frame.columns * frame.rows; i++) {
        if (!cut_sprite(self, &frame, i, sprites, error))
            return FALSE;
    }
    if (sprites->len == 0)
        return pl_demo_fail(error, "the frame is blank");
    write_frame(self, key, sprites);
    g_hash_table_insert(self->frames, g_strdup(key), g_steal_pointer(&sprites));
    return TRUE;
}

/* FRAME x y [palette] */
static gboolean append_piece(Compiler *self, const char *text, GArray *sprites, GError **error)
{
    g_auto(GStrv) words = pl_demo_split_words(text);
    guint n_words = g_strv_length(words);
    int x, y, palette = OWN_PALETTE;

    if (n_words != 3 && n_words != 4)
        return pl_demo_fail(error, "each piece needs a frame, x and y, and may have a palette");
    const GArray *frame = g_hash_table_lookup(self->frames, words[0]);
    if (frame == NULL)
        return pl_demo_fail(error, "there is no frame %s", words[0]);
    if (!pl_demo_parse_number(words[1], G_MININT16, G_MAXINT16, &x, error) ||
        !pl_demo_parse_number(words[2], G_MININT16, G_MAXINT16, &y, error) ||
        (words[3] != NULL && !pl_demo_parse_number(words[3], 0, PALETTE_BITS, &palette, error)))
        return FALSE;

    for (guint i = 0; i < frame->len; i++) {
        Sprite sprite = g_array_index(frame, Sprite, i);

        if (palette != OWN_PALETTE)
            sprite.attributes = (sprite.attributes & ~PALETTE_BITS) | palette;
        if (!append_sprite(sprites, x + sprite.x, y + sprite.y, sprite, error))
            return FALSE;
    }
    return TRUE;
}

/* NUMBER… = PIECE, PIECE… */
static gboolean add_picture(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    g_autoptr(GArray) sprites = g_array_new(FALSE, FALSE, sizeof(Sprite));
    g_auto(GStrv) pieces = g_strsplit(value, ",", -1);
    g_auto(GStrv) numbers = pl_demo_split_words(key);
    g_autofree char *label = NULL;

    for (guint i = 0; pieces[i] != NULL; i++) {
        if (!append_piece(self, pieces[i], sprites, error))
            return FALSE;
    }
    for (guint i = 0; numbers[i] != NULL; i++) {
        int number;

        if (!pl_demo_parse_number(numbers[i], 0, N_PICTURES - 1, &number, error))
            return FALSE;
        if (label == NULL)
            label = g_strdup_printf("picture_%02X", number);
        set_label(self->picture_labels, number, label);
    }
    write_metasprite(self, label, sprites);
    return TRUE;
}

static gboolean compile_sprites(Compiler *self, GKeyFile *manifest, GError **error)
{
    g_ptr_array_set_size(self->picture_labels, N_PICTURES);
    if (!pl_demo_manifest_foreach(manifest, "Frames", add_frame, self, error) ||
        !pl_demo_manifest_foreach(manifest, "Pictures", add_picture, self, error))
        return FALSE;
    pl_demo_write_addresses(self->text, "frames", self->frame_labels, NULL);
    pl_demo_write_addresses(self->text, "pictures", self->picture_labels, NULL);
    pl_demo_output_define(self->output, "FRAME_", "COUNT", self->frame_labels->len);
    pl_demo_output_define(self->output, "PICTURE_", "COUNT", self->picture_labels->len);
    return TRUE;
}

gboolean pl_demo_compile_art(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                             GError **error)
{
    g_autoptr(PlDemoSheet) background = pl_demo_sheet_load(directory, "background.png", error);
    g_autoptr(PlDemoSheet) sprites =
        background != NULL ? pl_demo_sheet_load(directory, "sprites.png", error) : NULL;
    g_autoptr(GHashTable) frames =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) group_labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) packet_labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) frame_labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) picture_labels = g_ptr_array_new_with_free_func(g_free);
    Compiler self = { background,    sprites,
                      output,        output->texts[PL_DEMO_TEXT_GRAPHICS],
                      frames,        group_labels,
                      packet_labels, frame_labels,
                      picture_labels };

    return sprites != NULL && compile_background(&self, manifest, error) &&
           compile_colours(&self, manifest, error) && compile_sprites(&self, manifest, error);
}
