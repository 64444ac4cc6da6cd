#include "demo/tool/pl-demo-atlas.h"

#include "demo/tool/pl-demo-manifest.h"

#define AREAS_PER_TYPE (PL_N_POINTERS / PL_N_AREA_TYPES)
#define NO_WORLD 0xFF

struct PlDemoAtlas {
    char *directory;
    PlDemoArea *areas[PL_N_POINTERS];
    guint counts[PL_N_AREA_TYPES];
    guint n_areas;
};

/* The two address tables order the types differently, as the level format has it. */
typedef struct {
    const char *name;
    gboolean enemies;
    PlAreaType order[PL_N_AREA_TYPES];
} StreamTable;

static const StreamTable stream_tables[] = {
    { "enemy", TRUE, { PL_AREA_CASTLE, PL_AREA_OVERWORLD, PL_AREA_UNDERGROUND, PL_AREA_WATER } },
    { "object", FALSE, { PL_AREA_WATER, PL_AREA_OVERWORLD, PL_AREA_UNDERGROUND, PL_AREA_CASTLE } },
};

/* POINTER = file */
static gboolean add_area(const char *key, const char *value, gpointer data, GError **error)
{
    PlDemoAtlas *self = data;
    g_autofree char *path = g_build_filename(self->directory, value, NULL);
    int pointer;

    if (!pl_demo_parse_number(key, 0, PL_N_POINTERS - 1, &pointer, error))
        return FALSE;
    g_autoptr(PlDemoArea) area = pl_demo_area_load(path, error);
    if (area == NULL) {
        g_prefix_error(error, "%s: ", value);
        return FALSE;
    }
    PlAreaType type = area->area->type;
    guint next = type * AREAS_PER_TYPE + self->counts[type];
    if ((guint)pointer != next || self->counts[type] == AREAS_PER_TYPE)
        return pl_demo_fail(error, "the next %s area must be $%02X", pl_area_type_name(type)->id,
                            next);
    self->areas[pointer] = g_steal_pointer(&area);
    self->counts[type]++;
    self->n_areas++;
    return TRUE;
}

static gboolean check_links(const PlDemoAtlas *self, guint pointer, GError **error)
{
    const PlArea *area = self->areas[pointer]->area;

    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);

        if (enemy->kind == PL_ENEMY_LINK &&
            !pl_demo_atlas_check_entry(self, enemy->link.pointer, enemy->link.page, error)) {
            g_prefix_error(error, "the link in column %d of $%02X: ", enemy->column, pointer);
            return FALSE;
        }
    }
    return TRUE;
}

PlDemoAtlas *pl_demo_atlas_load(const char *directory, GKeyFile *manifest, GError **error)
{
    g_autoptr(PlDemoAtlas) self = g_new0(PlDemoAtlas, 1);

    self->directory = g_strdup(directory);
    if (!pl_demo_manifest_foreach(manifest, "Areas", add_area, self, error))
        return NULL;
    for (guint pointer = 0; pointer < PL_N_POINTERS; pointer++) {
        if (self->areas[pointer] != NULL && !check_links(self, pointer, error))
            return NULL;
    }
    return g_steal_pointer(&self);
}

void pl_demo_atlas_free(PlDemoAtlas *atlas)
{
    for (guint pointer = 0; pointer < PL_N_POINTERS; pointer++)
        g_clear_pointer(&atlas->areas[pointer], pl_demo_area_free);
    g_free(atlas->directory);
    g_free(atlas);
}

gboolean pl_demo_atlas_check_entry(const PlDemoAtlas *atlas, guint pointer, int page,
                                   GError **error)
{
    if (pointer >= PL_N_POINTERS || atlas->areas[pointer] == NULL)
        return pl_demo_fail(error, "there is no area $%02X", pointer);
    return pl_demo_area_check_entry(atlas->areas[pointer], page, error);
}

/** Returns: (transfer full): the label of the stream */
static char *write_stream(const PlDemoAtlas *self, const StreamTable *table, guint pointer,
                          GString *text)
{
    const PlDemoArea *area = self->areas[pointer];
    GBytes *bytes = (table->enemies ? area->enemies : area->objects)->bytes;
    char *label = g_strdup_printf("%s_stream_%02X", table->name, pointer);

    pl_demo_write_bytes(text, label, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return label;
}

static void write_stream_table(const PlDemoAtlas *self, const StreamTable *table,
                               PlDemoOutput *output)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *bases_label = g_strconcat(table->name, "_type_bases", NULL);
    guint8 bases[PL_N_AREA_TYPES];

    for (int i = 0; i < PL_N_AREA_TYPES; i++) {
        PlAreaType type = table->order[i];

        bases[type] = labels->len;
        for (guint index = 0; index < self->counts[type]; index++)
            g_ptr_array_add(labels, write_stream(self, table, type * AREAS_PER_TYPE + index,
                                                 output->texts[PL_DEMO_TEXT_STREAMS]));
    }
    pl_demo_write_bytes(output->texts[PL_DEMO_TEXT_TABLES], bases_label, bases, sizeof bases);
    pl_demo_write_addresses(output->texts[PL_DEMO_TEXT_TABLES], table->name, labels,
                            "AREA_CAPACITY");
}

static const char *const loop_labels[] = { "loop_worlds", "loop_pages", "loop_heights",
                                           "loop_offsets" };

static void append_loops(const PlDemoArea *area, guint field, GByteArray *table)
{
    for (guint i = 0; i < area->area->loops->len; i++) {
        const PlLoop *loop = pl_area_loop(area->area, i);
        const guint8 fields[] = { loop->world, loop->page, loop->height,
                                  g_array_index(area->objects->restarts, guint, i) };

        G_STATIC_ASSERT(G_N_ELEMENTS(fields) == G_N_ELEMENTS(loop_labels));
        g_byte_array_append(table, &fields[field], 1);
    }
}

static void write_loops(const PlDemoAtlas *self, PlDemoOutput *output)
{
    GString *text = output->texts[PL_DEMO_TEXT_TABLES];
    g_autoptr(GByteArray) table = g_byte_array_new();

    for (guint field = 0; field < G_N_ELEMENTS(loop_labels); field++) {
        g_byte_array_set_size(table, 0);
        for (guint pointer = 0; pointer < PL_N_POINTERS; pointer++) {
            if (self->areas[pointer] != NULL)
                append_loops(self->areas[pointer], field, table);
        }
        pl_demo_write_bytes(text, loop_labels[field], table->data, table->len);
        pl_demo_write_padding(text, "LOOP_CAPACITY", table->len, field == 0 ? NO_WORLD : 0);
    }
    pl_demo_output_define(output, "LOOP_", "COUNT", table->len);
}

void pl_demo_atlas_write(const PlDemoAtlas *atlas, PlDemoOutput *output)
{
    pl_demo_write_bytes(output->texts[PL_DEMO_TEXT_STREAMS], "streams_start", NULL, 0);
    for (guint i = 0; i < G_N_ELEMENTS(stream_tables); i++)
        write_stream_table(atlas, &stream_tables[i], output);
    pl_demo_write_bytes(output->texts[PL_DEMO_TEXT_STREAMS], "streams_end", NULL, 0);
    pl_demo_output_define(output, "AREA_", "COUNT", atlas->n_areas);
    write_loops(atlas, output);
}
