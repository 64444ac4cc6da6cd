#include "support/test-level.h"

#include "level/format/pl-stream.h"

const PlTables *test_level_tables(void)
{
    static PlTables tables = {
        .n_slots = PL_USUAL_SLOTS,
        .bytes = {
            /* One bush, three high, in the third column of every third page. */
            [PL_TABLE_BACK_SCENERY_COLUMNS] = { [2] = 0x81 },
            [PL_TABLE_BACK_SCENERY_METATILES] = { 0x02, 0x03, 0x04 },
            [PL_TABLE_FORE_SCENERY_COLUMNS] = { 0x86, 0x87, 0x87 },
            [PL_TABLE_FLOOR_METATILES] = { 0x69, 0x54, 0x52, 0x62 },
            [PL_TABLE_FLOOR_BITS] = { [2] = 0x00, 0x18, [30] = 0xFF, 0x1F },
            [PL_TABLE_PIPE_METATILES] = { 0x11, 0x10, 0x15, 0x14, 0x13, 0x12, 0x15, 0x14 },
            [PL_TABLE_COIN_METATILES] = { 0xC3, 0xC2, 0xC2, 0xC2 },
            [PL_TABLE_SOLID_METATILES] = { 0x69, 0x61, 0x61, 0x62 },
            [PL_TABLE_BRICK_METATILES] = { 0x22, 0x51, 0x52, 0x52, 0x88 },
            [PL_TABLE_STAIR_HEIGHTS] = { 7, 7, 6, 5, 4, 3, 2, 1, 0 },
            [PL_TABLE_STAIR_ROWS] = { 3, 3, 4, 5, 6, 7, 8, 9, 10 },
            [PL_TABLE_HOLE_METATILES] = { 0x87 },
            [PL_TABLE_ITEM_BLOCK_METATILES] = { 0xC1, 0xC0, 0x5F, 0x60, 0x55, 0x56, 0x57, 0x58,
                                                0x59, 0x5A, 0x5B, 0x5C, 0x5D, 0x5E },
        },
    };

    tables.catalogue = pl_catalogue_get(PL_CATALOGUE_SMB);
    return &tables;
}

static void append_random(GByteArray *bytes, GRand *rand, guint count)
{
    for (guint i = 0; i < count; i++) {
        guint8 byte = g_rand_int(rand);
        g_byte_array_append(bytes, &byte, 1);
    }
}

static GBytes *random_stream(GRand *rand, guint max_records, gboolean of_enemies)
{
    guint8 end = of_enemies ? PL_ENEMY_STREAM_END : PL_OBJECT_STREAM_END;
    GByteArray *bytes = g_byte_array_new();

    append_random(bytes, rand, of_enemies ? 0 : PL_HEADER_SIZE);
    for (int left = g_rand_int_range(rand, 0, (int)max_records + 1); left > 0; left--) {
        append_random(bytes, rand, PL_RECORD_SIZE);

        guint8 *record = bytes->data + bytes->len - PL_RECORD_SIZE;
        if (record[0] == end)
            record[0] &= 0x0F;
        if (g_rand_int_range(rand, 0, 3) != 0)
            record[1] &= ~PL_PAGE_FLAG;
        if (of_enemies && pl_record_row(record) == PL_ENEMY_LINK_ROW)
            append_random(bytes, rand, 1);
    }
    return g_byte_array_free_to_bytes(g_byte_array_append(bytes, &end, 1));
}

GBytes *test_random_object_stream(GRand *rand, guint max_records)
{
    return random_stream(rand, max_records, FALSE);
}

GBytes *test_random_enemy_stream(GRand *rand, guint max_records)
{
    return random_stream(rand, max_records, TRUE);
}

PlObject test_random_object(GRand *rand, const PlCatalogue *catalogue, int n_columns)
{
    PlObjectKind kind = PL_OBJECT_RAW;

    while (!pl_catalogue_has_object(catalogue, kind))
        kind = g_rand_int_range(rand, 0, PL_N_OBJECT_KINDS);

    const PlObjectInfo *info = pl_object_info(kind);
    int column = g_rand_int_range(rand, 0, n_columns);
    PlObject object = pl_object_make(kind, column, g_rand_int_range(rand, 0, PL_ROWS));
    object.length = g_rand_int_range(rand, info->min_length, info->max_length + 1);
    if (kind == PL_OBJECT_FLOOR_CHANGE) {
        object.floor = g_rand_int(rand) % pl_field_info(PL_FIELD_FLOOR)->n_values;
        object.background = g_rand_int(rand) % pl_field_info(PL_FIELD_BACKGROUND)->n_values;
    } else if (kind == PL_OBJECT_FOREGROUND_CHANGE) {
        object.foreground = g_rand_int(rand) % pl_field_info(PL_FIELD_FOREGROUND)->n_values;
    }
    return object;
}

PlEnemy test_random_enemy(GRand *rand, const PlCatalogue *catalogue, int n_columns)
{
    PlEnemyKind kind = PL_N_ENEMY_KINDS;

    while (!pl_catalogue_has_enemy(catalogue, kind))
        kind = g_rand_int_range(rand, 0, PL_N_ENEMY_KINDS);

    int column = g_rand_int_range(rand, 0, n_columns);
    PlEnemy enemy = pl_enemy_make(kind, column, g_rand_int_range(rand, 0, PL_ROWS));
    if (kind == PL_ENEMY_LINK) {
        enemy.link.pointer = g_rand_int_range(rand, 0, PL_N_POINTERS);
        enemy.link.world = g_rand_int_range(rand, 0, PL_LINK_WORLDS);
        enemy.link.page = g_rand_int_range(rand, 0, PL_LINK_PAGES);
    } else {
        enemy.hard_only = g_rand_boolean(rand);
    }
    return enemy;
}

PlId test_add_object(PlArea *area, PlObjectKind kind, int column, int row, int length)
{
    PlObject object = pl_object_make(kind, column, row);

    object.length = length;
    g_assert_true(pl_object_is_valid(&object));
    return pl_area_add_object(area, &object);
}

PlId test_add_enemy(PlArea *area, PlEnemyKind kind, int column, int row)
{
    PlEnemy enemy = pl_enemy_make(kind, column, row);

    return pl_area_add_enemy(area, &enemy);
}

PlArea *test_full_area(int n_columns)
{
    static const PlObjectKind kinds[] = { PL_OBJECT_BRICK_ROW, PL_OBJECT_PIPE, PL_OBJECT_BRICK_STAR,
                                          PL_OBJECT_COIN_ROW, PL_OBJECT_LEDGE };
    const int n_enemies = 40;
    PlArea *area = pl_area_new(PL_AREA_OVERWORLD);

    area->header.background = 2;
    for (int i = 0; i < PL_MAX_OBJECT_RECORDS; i++) {
        PlObject object = pl_object_make(kinds[i % G_N_ELEMENTS(kinds)],
                                         i * n_columns / PL_MAX_OBJECT_RECORDS, 5 + i % 4);

        pl_area_add_object(area, &object);
    }
    for (int i = 0; i < n_enemies; i++)
        test_add_enemy(area, PL_ENEMY_GOOMBA, i * n_columns / n_enemies, 11);
    return area;
}

int test_find_metatile(const PlCatalogue *catalogue, PlMetatileKind kind)
{
    for (int metatile = 0; metatile <= G_MAXUINT8; metatile++) {
        if (pl_catalogue_identify_metatile(catalogue, metatile) == kind)
            return metatile;
    }
    return -1;
}
