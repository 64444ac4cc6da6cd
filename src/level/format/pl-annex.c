#include "level/format/pl-annex.h"

/* As in game/lift/engine/module.inc. */
typedef enum {
    SECTION_OBJECT_PAGES,
    SECTION_SETUP,
    SECTION_COLOURS,
    SECTION_TILES,
    SECTION_PLANTS,
    SECTION_ENEMY_PAGES,
    SECTION_PASSED_LINKS,
    SECTION_OWN_LINKS,
} SectionId;

#define SECTION_HEAD_SIZE 3
#define NIBBLE_MAX 0x0F
#define LINK_WORLD_SHIFT 5
#define DECIMAL 10

/* The bytes of each kind of entry. */
enum {
    SETUP_TUNE,
    SETUP_TILE_SET,
    SETUP_HUNDREDS,
    SETUP_TENS,
    SETUP_UNITS,
    SETUP_SIZE
};
enum {
    RUN_PLACE,
    RUN_STEP_AND_COUNT,
    RUN_HEAD_SIZE
};
enum {
    PLANT_PAGE,
    PLANT_PLACE,
    PLANT_CHOICE,
    PLANT_SIZE
};
enum {
    LINK_PAGE,
    LINK_PLACE,
    LINK_POINTER,
    LINK_WORLD_AND_ENTRY,
    LINK_SIZE
};

static guint8 join_nibbles(guint high, guint low)
{
    return high << 4 | low;
}

static int page_of(int column)
{
    return column / PL_PAGE_COLUMNS;
}

/* Returns: a cell within its page, as the first byte of a record has it */
static guint8 spell_place(int column, int row)
{
    return join_nibbles(column % PL_PAGE_COLUMNS, row);
}

/* Reading */

typedef struct {
    const guint8 *data;
    gsize size;
} Section;

static gsize measure_section(const guint8 *head)
{
    return SECTION_HEAD_SIZE + (head[1] | (gsize)head[2] << 8);
}

gsize pl_annex_measure(const guint8 *data, gsize size)
{
    gsize at = 0;

    while (at + SECTION_HEAD_SIZE < size && data[at] != PL_ANNEX_END)
        at += measure_section(data + at);
    return at < size && data[at] == PL_ANNEX_END ? at + 1 : 0;
}

/* @annex is whole. Returns: a section of size 0 if it has none */
static Section find_section(const guint8 *annex, gsize size, SectionId id)
{
    for (gsize at = 0; at + 1 < size; at += measure_section(annex + at)) {
        if (annex[at] == id)
            return (Section){ annex + at + SECTION_HEAD_SIZE,
                              measure_section(annex + at) - SECTION_HEAD_SIZE };
    }
    return (Section){ 0 };
}

/* Returns: (nullable): the next @size bytes of a list, which are taken from it */
static const guint8 *take_entry(Section *list, gsize size)
{
    const guint8 *entry = list->data;

    if (size > list->size || entry[0] == PL_ANNEX_END)
        return NULL;
    *list = (Section){ entry + size, list->size - size };
    return entry;
}

GArray *pl_annex_list_tiles(const guint8 *annex, gsize size)
{
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(PlObject));
    Section list = find_section(annex, size, SECTION_TILES);
    guint8 page = 0;

    while (list.size > RUN_HEAD_SIZE) {
        int count = list.data[RUN_STEP_AND_COUNT] & NIBBLE_MAX;
        const guint8 *run = take_entry(&list, RUN_HEAD_SIZE + count);

        if (run == NULL)
            break;
        page += run[RUN_STEP_AND_COUNT] >> 4;
        for (int i = 0; i < MIN(count, PL_ROWS - pl_record_row(run)); i++) {
            PlObject tile =
                pl_object_make(PL_OBJECT_TILE, page * PL_PAGE_COLUMNS + pl_record_column(run),
                               pl_record_row(run) + i);

            tile.metatile = run[RUN_HEAD_SIZE + i];
            g_array_append_val(tiles, tile);
        }
    }
    return tiles;
}

static PlSetup read_setup(Section section, Section colours)
{
    PlSetup setup = { .has_colours = colours.size == PL_SETUP_COLOURS };

    for (guint i = 0; setup.has_colours && i < PL_SETUP_COLOURS; i++)
        setup.colours[i] = colours.data[i] & PL_SETUP_MAX_COLOUR;
    if (section.size < SETUP_SIZE)
        return setup;
    setup.tune = section.data[SETUP_TUNE] % PL_N_SETUP_TUNES;
    setup.tile_set = section.data[SETUP_TILE_SET] % PL_N_TILE_SETS;
    for (guint digit = SETUP_HUNDREDS; digit <= SETUP_UNITS; digit++)
        setup.time = setup.time * DECIMAL + section.data[digit] % DECIMAL;
    return setup;
}

static void read_plant(PlArea *area, const guint8 *entry)
{
    for (guint i = 0; i < area->objects->len; i++) {
        PlObject *pipe = pl_area_object(area, i);

        if (page_of(pipe->column) == entry[PLANT_PAGE] &&
            spell_place(pipe->column, pipe->row) == entry[PLANT_PLACE] &&
            pl_object_kind_has_plant(pipe->kind))
            pipe->plant = entry[PLANT_CHOICE] % PL_N_PLANTS;
    }
}

void pl_object_annex_decode(PlArea *area, const guint8 *annex, gsize size)
{
    g_autoptr(GArray) tiles = pl_annex_list_tiles(annex, size);
    Section plants = find_section(annex, size, SECTION_PLANTS);

    area->header.setup = read_setup(find_section(annex, size, SECTION_SETUP),
                                    find_section(annex, size, SECTION_COLOURS));
    for (const guint8 *entry = take_entry(&plants, PLANT_SIZE); entry != NULL;
         entry = take_entry(&plants, PLANT_SIZE))
        read_plant(area, entry);
    for (guint i = 0; i < tiles->len; i++)
        pl_area_add_object(area, &g_array_index(tiles, PlObject, i));
}

void pl_enemy_annex_decode(PlArea *area, const guint8 *annex, gsize size)
{
    Section links = find_section(annex, size, SECTION_OWN_LINKS);

    for (const guint8 *entry = take_entry(&links, LINK_SIZE); entry != NULL;
         entry = take_entry(&links, LINK_SIZE)) {
        PlEnemy enemy = {
            .kind = PL_ENEMY_LINK,
            .column = entry[LINK_PAGE] * PL_PAGE_COLUMNS + pl_record_column(entry + LINK_PLACE),
            .row = MIN(pl_record_row(entry + LINK_PLACE), PL_ROWS - 1),
            .link = { .pointer = entry[LINK_POINTER] % PL_N_POINTERS,
                      .world = entry[LINK_WORLD_AND_ENTRY] >> LINK_WORLD_SHIFT,
                      .page = entry[LINK_WORLD_AND_ENTRY] % PL_LINK_PAGES,
                      .is_own = TRUE },
        };

        pl_area_add_enemy(area, &enemy);
    }
}

/* Writing */

typedef struct {
    GByteArray *bytes;
    GArray *records;
    guint n_parsed; /* of @records: those before the end marker */
    guint section;  /* that of the section under way */
} Writer;

static Writer start_writing(GByteArray *stream, GArray *records)
{
    return (Writer){ stream, records, records->len };
}

static const PlRecord *record_at(const Writer *writer, guint index)
{
    return &g_array_index(writer->records, PlRecord, index);
}

static void put(Writer *writer, guint8 byte)
{
    g_byte_array_append(writer->bytes, &byte, 1);
}

static void put_word(Writer *writer, guint word)
{
    put(writer, word & G_MAXUINT8);
    put(writer, word >> 8);
}

/* The last @size bytes are those of @item. */
static void add_record(Writer *writer, PlId item, int column, guint size)
{
    PlRecord record = { item, writer->bytes->len - size, size, column };

    g_array_append_val(writer->records, record);
}

static void begin_section(Writer *writer, SectionId id)
{
    writer->section = writer->bytes->len;
    put(writer, id);
    put_word(writer, 0);
}

static void end_section(Writer *writer)
{
    guint size = writer->bytes->len - writer->section - SECTION_HEAD_SIZE;

    writer->bytes->data[writer->section + 1] = size & G_MAXUINT8;
    writer->bytes->data[writer->section + 2] = size >> 8;
}

/* A list of nothing is left out. */
static void end_list(Writer *writer)
{
    if (writer->bytes->len == writer->section + SECTION_HEAD_SIZE) {
        g_byte_array_set_size(writer->bytes, writer->section);
        return;
    }
    put(writer, PL_ANNEX_END);
    end_section(writer);
}

static void write_setup(Writer *writer, const PlSetup *setup)
{
    if (setup->time != 0 || setup->tune != 0 || setup->tile_set != 0) {
        begin_section(writer, SECTION_SETUP);
        put(writer, setup->tune);
        put(writer, setup->tile_set);
        put(writer, setup->time / DECIMAL / DECIMAL);
        put(writer, setup->time / DECIMAL % DECIMAL);
        put(writer, setup->time % DECIMAL);
        end_section(writer);
    }
    if (setup->has_colours) {
        begin_section(writer, SECTION_COLOURS);
        g_byte_array_append(writer->bytes, setup->colours, PL_SETUP_COLOURS);
        end_section(writer);
    }
}

static int compare_objects(gconstpointer a, gconstpointer b)
{
    const PlObject *first = *(PlObject *const *)a, *second = *(PlObject *const *)b;

    return first->column != second->column ? first->column - second->column
                                           : first->row - second->row;
}

/* Returns: (transfer container): by column and row; of those in one cell, the later is later */
static GPtrArray *sort_objects(const PlArea *area, gboolean (*is_wanted)(const PlObject *object))
{
    GPtrArray *objects = g_ptr_array_new();

    for (guint i = 0; i < area->objects->len; i++) {
        if (is_wanted(pl_area_object(area, i)))
            g_ptr_array_add(objects, pl_area_object(area, i));
    }
    g_ptr_array_sort(objects, compare_objects);
    return objects;
}

static gboolean is_tile(const PlObject *object)
{
    return object->kind == PL_OBJECT_TILE;
}

static gboolean chooses_plant(const PlObject *object)
{
    return (pl_object_get_needs(object) & PL_ABILITY_PLANTS) != 0;
}

static void write_plants(Writer *writer, const PlArea *area)
{
    g_autoptr(GPtrArray) pipes = sort_objects(area, chooses_plant);

    begin_section(writer, SECTION_PLANTS);
    for (guint i = 0; i < pipes->len; i++) {
        const PlObject *pipe = g_ptr_array_index(pipes, i);

        put(writer, page_of(pipe->column));
        put(writer, spell_place(pipe->column, pipe->row));
        put(writer, pipe->plant);
    }
    end_list(writer);
}

/* Returns: the offset of a run that begins with @tile, so many pages after the one before */
static guint begin_run(Writer *writer, const PlObject *tile, int n_pages)
{
    for (; n_pages > NIBBLE_MAX; n_pages -= NIBBLE_MAX) {
        put(writer, 0);
        put(writer, join_nibbles(NIBBLE_MAX, 0));
    }
    put(writer, spell_place(tile->column, tile->row));
    put(writer, join_nibbles(n_pages, 0));
    return writer->bytes->len - RUN_HEAD_SIZE;
}

/* The engine always reads this list. Returns: the offset of its first run */
static guint write_tiles(Writer *writer, const PlArea *area)
{
    g_autoptr(GPtrArray) tiles = sort_objects(area, is_tile);
    const PlObject *last = &(PlObject){ .row = PL_ROWS };
    guint run = 0;

    begin_section(writer, SECTION_TILES);
    for (guint i = 0; i < tiles->len; i++) {
        const PlObject *tile = g_ptr_array_index(tiles, i);

        if (tile->column != last->column || tile->row != last->row + 1)
            run = begin_run(writer, tile, page_of(tile->column) - page_of(last->column));
        writer->bytes->data[run + RUN_STEP_AND_COUNT]++;
        put(writer, tile->metatile);
        add_record(writer, tile->id, tile->column, 1);
        last = tile;
    }
    put(writer, PL_ANNEX_END);
    end_section(writer);
    return writer->section + SECTION_HEAD_SIZE;
}

/* The index of pages, with which the engine goes to any page at once */

/* Just after the last thing that comes before some page. */
typedef struct {
    guint index, offset;
    int page; /* of that thing */
} Cursor;

/* Returns: (nullable): the next thing, if it is before @page; the cursor has then passed it */
static const PlRecord *pass_thing(const Writer *writer, Cursor *cursor, guint end, int page)
{
    guint index = cursor->index;

    while (index < end && record_at(writer, index)->item == PL_NO_ID)
        index++;
    if (index == end || page_of(record_at(writer, index)->column) >= page)
        return NULL;

    const PlRecord *record = record_at(writer, index);
    *cursor = (Cursor){ index + 1, record->offset + record->size, page_of(record->column) };
    return record;
}

static void put_cursor(Writer *writer, const Cursor *cursor)
{
    put_word(writer, cursor->offset);
    put(writer, cursor->page);
}

/* Returns: the last page that has an entry, which serves for all later ones */
static int begin_index(Writer *writer, SectionId id)
{
    int last = 0;

    for (guint i = 0; i < writer->records->len; i++)
        last = CLAMP(page_of(record_at(writer, i)->column) + 1, last, PL_MAX_PAGES);
    begin_section(writer, id);
    put(writer, last);
    return last;
}

static void write_object_pages(Writer *writer, const PlHeader *header, guint first_run)
{
    Cursor things = { .offset = PL_HEADER_SIZE }, tiles = { writer->n_parsed, first_run };
    PlScenery scenery = pl_header_get_scenery(header);

    for (int page = 0, last = begin_index(writer, SECTION_OBJECT_PAGES); page <= last; page++) {
        for (const PlRecord *passed = pass_thing(writer, &things, writer->n_parsed, page);
             passed != NULL; passed = pass_thing(writer, &things, writer->n_parsed, page))
            pl_object_record_change_scenery(writer->bytes->data + passed->offset, &scenery);
        while (pass_thing(writer, &tiles, writer->records->len, page) != NULL)
            continue;
        put_cursor(writer, &things);
        put_cursor(writer, &tiles);
        put(writer, join_nibbles(scenery.background, scenery.floor));
        put(writer, join_nibbles(scenery.colour_mode, scenery.foreground));
    }
    end_section(writer);
}

void pl_object_annex_encode(const PlArea *area, GByteArray *stream, GArray *records)
{
    Writer writer = start_writing(stream, records);

    write_setup(&writer, &area->header.setup);
    write_plants(&writer, area);
    write_object_pages(&writer, &area->header, write_tiles(&writer, area));
    put(&writer, PL_ANNEX_END);
}

static void write_enemy_pages(Writer *writer)
{
    Cursor things = { 0 };

    for (int page = 0, last = begin_index(writer, SECTION_ENEMY_PAGES); page <= last; page++) {
        while (pass_thing(writer, &things, writer->n_parsed, page) != NULL)
            continue;
        put_cursor(writer, &things);
        put(writer, 0); /* so that the size is a power of two */
    }
    end_section(writer);
}

/* The game obeys the links that it passes on its way to a page. */
static void write_passed_links(Writer *writer)
{
    int furthest = 0;

    begin_section(writer, SECTION_PASSED_LINKS);
    for (guint i = 0; i < writer->n_parsed; i++) {
        const PlRecord *record = record_at(writer, i);

        furthest = MAX(furthest, page_of(record->column));
        if (record->size != PL_LINK_RECORD_SIZE)
            continue;
        put(writer, furthest);
        put(writer, writer->bytes->data[record->offset + 1] & ~PL_PAGE_FLAG);
        put(writer, writer->bytes->data[record->offset + 2]);
    }
    end_list(writer);
}

static int compare_enemies(gconstpointer a, gconstpointer b)
{
    return (*(PlEnemy *const *)a)->column - (*(PlEnemy *const *)b)->column;
}

static void write_own_links(Writer *writer, const PlArea *area)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new();

    for (guint i = 0; i < area->enemies->len; i++) {
        if (pl_enemy_get_needs(pl_area_enemy(area, i)) & area->abilities)
            g_ptr_array_add(links, pl_area_enemy(area, i));
    }
    g_ptr_array_sort(links, compare_enemies);

    begin_section(writer, SECTION_OWN_LINKS);
    for (guint i = 0; i < links->len; i++) {
        const PlEnemy *enemy = g_ptr_array_index(links, i);

        put(writer, page_of(enemy->column));
        put(writer, spell_place(enemy->column, enemy->row));
        put(writer, enemy->link.pointer);
        put(writer, enemy->link.world << LINK_WORLD_SHIFT | enemy->link.page);
        add_record(writer, enemy->id, enemy->column, PL_LINK_RECORD_SIZE);
    }
    end_list(writer);
}

void pl_enemy_annex_encode(const PlArea *area, GByteArray *stream, GArray *records)
{
    Writer writer = start_writing(stream, records);

    write_enemy_pages(&writer);
    write_passed_links(&writer);
    write_own_links(&writer, area);
    put(&writer, PL_ANNEX_END);
}
