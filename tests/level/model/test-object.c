/* The tables of kinds, and single records. */
#include "level/format/pl-record.h"
#include "support/test-level.h"

static void test_ids_are_unique(void)
{
    for (PlObjectKind kind = 0; kind < PL_N_OBJECT_KINDS; kind++) {
        PlObjectKind found = PL_N_OBJECT_KINDS;

        g_assert_true(pl_object_kind_from_id(pl_object_info(kind)->name.id, &found));
        g_assert_cmpint(found, ==, kind);
        g_assert_nonnull(pl_object_group_name(pl_object_info(kind)->group)->label);
    }
    for (PlEnemyKind kind = 0; kind < PL_N_ENEMY_KINDS; kind++) {
        PlEnemyKind found = PL_N_ENEMY_KINDS;

        g_assert_true(pl_enemy_kind_from_id(pl_enemy_info(kind)->name.id, &found));
        g_assert_cmpint(found, ==, kind);
        g_assert_nonnull(pl_enemy_group_name(pl_enemy_info(kind)->group)->label);
    }
}

static void check_record_survives(const PlCatalogue *catalogue, const guint8 *record)
{
    guint8 again[PL_MAX_RECORD_SIZE];
    PlEnemy enemy = pl_enemy_record_decode(catalogue, record, 2);
    guint size = pl_enemy_record_encode(catalogue, &enemy, again);

    g_assert_cmpmem(again, size, record, enemy.kind == PL_ENEMY_LINK ? 3 : 2);
    if (pl_object_record_is_skip(record))
        return;

    PlObject object = pl_object_record_decode(catalogue, record, 2);
    size = pl_object_record_encode(catalogue, &object, again);
    g_assert_cmpmem(again, size, record, 2);
}

static void test_every_record_survives(void)
{
    for (PlCatalogueId id = 0; id < PL_N_CATALOGUES; id++) {
        for (guint bits = 0; bits < 16 * 128; bits++)
            check_record_survives(pl_catalogue_get(id),
                                  (guint8[]){ 0x70 | bits / 128, bits % 128, bits * 37 });
    }
}

static void test_spelling_lasts_while_it_fits(void)
{
    const PlCatalogue *catalogue = pl_catalogue_get(PL_CATALOGUE_SMB);
    /* A pipe of height 0 is drawn two high, like one of height 1. */
    PlObject pipe = pl_object_record_decode(catalogue, (guint8[]){ 0x39, 0x70 }, 0);
    guint8 record[PL_RECORD_SIZE];

    g_assert_cmpint(pipe.length, ==, 2);
    pipe.column = 4;
    pl_object_record_encode(catalogue, &pipe, record);
    g_assert_cmpmem(record, 2, "\x49\x70", 2);

    pipe.length = 3;
    pl_object_record_encode(catalogue, &pipe, record);
    g_assert_cmpmem(record, 2, "\x49\x72", 2);
}

static void test_games_number_kinds_differently(void)
{
    const PlCatalogue *smb = pl_catalogue_get(PL_CATALOGUE_SMB);
    const PlCatalogue *lost = pl_catalogue_get(PL_CATALOGUE_LOST_LEVELS);
    const guint8 record[] = { 0x07, 0x04 };

    g_assert_cmpint(pl_object_record_classify(smb, record), ==, PL_OBJECT_BRICK_POWER_UP);
    g_assert_cmpint(pl_object_record_classify(lost, record), ==, PL_OBJECT_HIDDEN_ONE_UP);
    g_assert_cmpint(pl_enemy_record_decode(lost, record, 0).kind, ==,
                    PL_ENEMY_HANGING_PIRANHA_PLANT);
    g_assert_false(pl_catalogue_has_object(smb, PL_OBJECT_WIND_ON));
    g_assert_false(pl_catalogue_has_enemy(lost, PL_ENEMY_STILL_KOOPA));
    g_assert_cmpint(test_find_metatile(smb, PL_METATILE_CORAL), ==, 0x22);
    g_assert_cmpint(test_find_metatile(lost, PL_METATILE_CORAL), ==, 0x1F);
    g_assert_cmpint(test_find_metatile(lost, PL_METATILE_STEM), ==, -1);
}

static void test_retype_keeps_what_fits(void)
{
    PlObject object = { .id = 7, .kind = PL_OBJECT_BRICK_ROW, .column = 9, .row = 4, .length = 12 };

    pl_object_retype(&object, PL_OBJECT_COIN_ROW);
    g_assert_true(pl_object_equal(&object, &(PlObject){ 0, PL_OBJECT_COIN_ROW, 9, 4, 12 }));
    pl_object_retype(&object, PL_OBJECT_STAIRS);
    g_assert_true(pl_object_equal(&object, &(PlObject){ 0, PL_OBJECT_STAIRS, 9, 10, 9 }));
    g_assert_cmpuint(object.id, ==, 7);
}

static void test_variants_follow_the_row(void)
{
    g_assert_cmpint(pl_object_kind_for_row(PL_OBJECT_BRIDGE_HIGH, 12), ==, PL_OBJECT_BRIDGE_LOW);
    g_assert_cmpint(pl_object_kind_for_row(PL_OBJECT_BRIDGE_LOW, 7), ==, PL_OBJECT_BRIDGE_MIDDLE);
    g_assert_cmpint(pl_object_kind_for_row(PL_OBJECT_QUESTION_ROW_LOW, 0), ==,
                    PL_OBJECT_QUESTION_ROW_HIGH);
    g_assert_cmpint(pl_object_kind_for_row(PL_OBJECT_HOLE, 0), ==, PL_OBJECT_HOLE);
}

static void test_every_header_survives(void)
{
    for (guint bits = 0; bits <= G_MAXUINT16; bits += 7) {
        guint8 bytes[] = { bits >> 8, bits & 0xFF };
        guint8 again[PL_HEADER_SIZE];
        PlHeader header = pl_header_decode(bytes);

        pl_header_encode(&header, again);
        g_assert_cmpmem(again, sizeof again, bytes, sizeof bytes);
    }

    PlHeader header = pl_header_decode((guint8[]){ 0x95, 0x6B });
    g_assert_true(pl_header_equal(&header, &(PlHeader){ 2, 2, 5, 1, 2, 11 }));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/object/ids", test_ids_are_unique);
    g_test_add_func("/level/object/every-record", test_every_record_survives);
    g_test_add_func("/level/object/spelling", test_spelling_lasts_while_it_fits);
    g_test_add_func("/level/object/games", test_games_number_kinds_differently);
    g_test_add_func("/level/object/retype", test_retype_keeps_what_fits);
    g_test_add_func("/level/object/variants", test_variants_follow_the_row);
    g_test_add_func("/level/object/every-header", test_every_header_survives);
    return g_test_run();
}
