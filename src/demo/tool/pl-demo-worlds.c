#include "demo/tool/pl-demo-worlds.h"

#include "demo/tool/pl-demo-manifest.h"
#include "level/build/pl-builder.h"
#include "level/format/pl-area-file.h"

#define AREAS_PER_TYPE (PL_N_POINTERS / PL_N_AREA_TYPES)
#define NO_WORLD 0xFF
#define HALFWAY_LEVELS 4 /* of each world; a nibble each */
#define MAX_HALFWAY_PAGE 15
#define WARP_BYTES 12
#define NO_LEVEL 0xFF

typedef struct {
    const char *directory;
    PlDemoArea *areas[PL_N_POINTERS];
    guint counts[PL_N_AREA_TYPES];
    guint n_areas;
    GByteArray *offsets, *levels, *halfway, *quotas, *warps;
} Compiler;

/* One area */

static gboolean check_stream(const PlStream *stream, const char *name, GError **error)
{
    if (stream->excess > 0)
        return pl_demo_fail(error, "the %s are %u over their budget", name, stream->excess);
    if (stream->unencoded->len > 0)
        return pl_demo_fail(error, "%u of the %s cannot be encoded", stream->unencoded->len, name);
    return TRUE;
}

/* Which records get a slot does not depend on the metatiles, so the tables can stay empty. */
static gboolean check_slots(const PlDemoArea *self, const PlCatalogue *catalogue, GError **error)
{
    const PlTables tables = { .catalogue = catalogue, .n_slots = PL_USUAL_SLOTS };
    PlContext context = pl_area_get_context(self->area, 0);
    g_autoptr(PlGrid) grid = pl_build_grid(&tables, self->objects->bytes, &context,
                                           pl_object_stream_count_columns(self->objects));

    for (guint i = 0; i < self->objects->records->len; i++) {
        if (grid->outcomes[i].fate == PL_FATE_LOST)
            return pl_demo_fail(error, "the object in column %d finds no free slot",
                                g_array_index(self->objects->records, PlRecord, i).column);
    }
    return TRUE;
}

PlDemoArea *pl_demo_area_load(const char *path, GError **error)
{
    const PlCatalogue *catalogue = pl_catalogue_get(PL_CATALOGUE_PLUMB_BOB);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    g_autoptr(GBytes) text = file != NULL ? g_mapped_file_get_bytes(file) : NULL;
    PlArea *area = text != NULL ? pl_area_file_read(text, catalogue, NULL, error) : NULL;

    if (area == NULL)
        return NULL;
    g_autoptr(PlDemoArea) self = g_new(PlDemoArea, 1);
    *self = (PlDemoArea){ area, pl_object_stream_encode(area, catalogue),
                          pl_enemy_stream_encode(area, catalogue) };
    if (!check_stream(self->objects, "objects", error) ||
        !check_stream(self->enemies, "enemies", error) || !check_slots(self, catalogue, error))
        return NULL;
    return g_steal_pointer(&self);
}

void pl_demo_area_free(PlDemoArea *area)
{
    pl_area_unref(area->area);
    pl_stream_free(area->objects);
    pl_stream_free(area->enemies);
    g_free(area);
}

/* All areas, by pointer */

/* Play can begin only on a page that has a record. */
static gboolean check_entry(const Compiler *self, guint pointer, int page, GError **error)
{
    if (pointer >= PL_N_POINTERS || self->areas[pointer] == NULL)
        return pl_demo_fail(error, "there is no area $%02X", pointer);

    const PlArea *area = self->areas[pointer]->area;
    for (guint i = 0; i < area->objects->len; i++) {
        if (pl_area_object(area, i)->column / PL_PAGE_COLUMNS == page)
            return TRUE;
    }
    return page == 0 || pl_demo_fail(error, "play begins on page %d, which has no object", page);
}

/* POINTER = file */
static gboolean add_area(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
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

static gboolean check_links(const Compiler *self, GError **error)
{
    for (guint pointer = 0; pointer < PL_N_POINTERS; pointer++) {
        const PlArea *area = self->areas[pointer] != NULL ? self->areas[pointer]->area : NULL;

        for (guint i = 0; area != NULL && i < area->enemies->len; i++) {
            const PlEnemy *enemy = pl_area_enemy(area, i);

            if (enemy->kind == PL_ENEMY_LINK &&
                !check_entry(self, enemy->link.pointer, enemy->link.page, error)) {
                g_prefix_error(error, "the link in column %d of $%02X: ", enemy->column, pointer);
                return FALSE;
            }
        }
    }
    return TRUE;
}

/* Worlds */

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
        if (!check_entry(self, self->levels->data[i], 0, error))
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
    return check_entry(self, self->levels->data[index], page, error);
}

static gboolean add_halfway(const char *key, const char *value, gpointer data, GError **error)
{
    Compiler *self = data;
    int pages[HALFWAY_LEVELS];

    if (!pl_demo_parse_numbers(value, (int *[]){ &pages[0], &pages[1], &pages[2], &pages[3], NULL },
                               error))
        return FALSE;
    for (guint level = 0; level < HALFWAY_LEVELS; level++) {
        if (!check_halfway(self, level, pages[level], error))
            return FALSE;
    }
    const guint8 nibbles[] = { pages[0] << 4 | pages[1], pages[2] << 4 | pages[3] };
    g_byte_array_append(self->halfway, nibbles, sizeof nibbles);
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

/* Writing */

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

static void write_table(PlDemoOutput *output, const char *label, const GByteArray *bytes,
                        const char *capacity, guint8 spare)
{
    pl_demo_write_bytes(output->texts[PL_DEMO_TEXT_TABLES], label, bytes->data, bytes->len);
    pl_demo_write_padding(output->texts[PL_DEMO_TEXT_TABLES], capacity, bytes->len, spare);
}

static void write_stream_table(const Compiler *self, const StreamTable *table, PlDemoOutput *output)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *bases_label = g_strconcat(table->name, "_type_bases", NULL);
    guint8 bases[PL_N_AREA_TYPES];

    for (int i = 0; i < PL_N_AREA_TYPES; i++) {
        PlAreaType type = table->order[i];

        bases[type] = labels->len;
        for (guint index = 0; index < self->counts[type]; index++) {
            guint pointer = type * AREAS_PER_TYPE + index;
            const PlDemoArea *area = self->areas[pointer];
            GBytes *bytes = (table->enemies ? area->enemies : area->objects)->bytes;
            char *label = g_strdup_printf("%s_stream_%02X", table->name, pointer);

            pl_demo_write_bytes(output->texts[PL_DEMO_TEXT_STREAMS], label,
                                g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
            g_ptr_array_add(labels, label);
        }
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

static void write_loops(const Compiler *self, PlDemoOutput *output)
{
    g_autoptr(GByteArray) table = g_byte_array_new();

    for (guint field = 0; field < G_N_ELEMENTS(loop_labels); field++) {
        g_byte_array_set_size(table, 0);
        for (guint pointer = 0; pointer < PL_N_POINTERS; pointer++) {
            if (self->areas[pointer] != NULL)
                append_loops(self->areas[pointer], field, table);
        }
        write_table(output, loop_labels[field], table, "LOOP_CAPACITY", field == 0 ? NO_WORLD : 0);
    }
    pl_demo_output_define(output, "LOOP_", "COUNT", table->len);
}

static void write_tables(const Compiler *self, PlDemoOutput *output)
{
    write_table(output, "world_offsets", self->offsets, "WORLD_CAPACITY", 0);
    write_table(output, "level_table", self->levels, "LEVEL_CAPACITY", NO_LEVEL);
    pl_demo_write_bytes(output->texts[PL_DEMO_TEXT_STREAMS], "streams_start", NULL, 0);
    for (guint i = 0; i < G_N_ELEMENTS(stream_tables); i++)
        write_stream_table(self, &stream_tables[i], output);
    pl_demo_write_bytes(output->texts[PL_DEMO_TEXT_STREAMS], "streams_end", NULL, 0);
    pl_demo_output_define(output, "AREA_", "COUNT", self->n_areas);
    write_loops(self, output);
    write_table(output, "warp_destinations", self->warps, NULL, 0);
    write_table(output, "halfway_pages", self->halfway, "2 * WORLD_CAPACITY", 0);
    write_table(output, "coin_quotas", self->quotas, "WORLD_CAPACITY", 0);
    pl_demo_output_define(output, "WORLD_", "COUNT", self->offsets->len);
    pl_demo_output_define(output, "LEVEL_", "COUNT", self->levels->len);
}

gboolean pl_demo_compile_worlds(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                                GError **error)
{
    g_autoptr(GByteArray) offsets = g_byte_array_new();
    g_autoptr(GByteArray) levels = g_byte_array_new();
    g_autoptr(GByteArray) halfway = g_byte_array_new();
    g_autoptr(GByteArray) quotas = g_byte_array_new();
    g_autoptr(GByteArray) warps = g_byte_array_new();
    Compiler self = { directory, .offsets = offsets, levels, halfway, quotas, warps };
    gboolean is_good =
        pl_demo_manifest_foreach(manifest, "Areas", add_area, &self, error) &&
        check_links(&self, error) && add_worlds(&self, manifest, error) &&
        pl_demo_manifest_visit(manifest, "Warps", "destinations", add_warps, &self, error);

    if (is_good)
        write_tables(&self, output);
    for (guint pointer = 0; pointer < PL_N_POINTERS; pointer++)
        g_clear_pointer(&self.areas[pointer], pl_demo_area_free);
    return is_good;
}
