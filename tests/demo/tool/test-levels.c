/* What the demo's own levels promise, beyond what the tool demands of any. */
#include "demo/tool/pl-demo-manifest.h"
#include "demo/tool/pl-demo-worlds.h"
#include "level/build/pl-builder.h"
#include "level/build/pl-rules.h"

static const char *source_directory(void)
{
    return g_test_get_filename(G_TEST_DIST, "..", "data", "demo", NULL);
}

static gboolean add_area(const char *key, const char *value, gpointer areas, GError **error)
{
    g_autofree char *path = g_build_filename(source_directory(), value, NULL);
    PlDemoArea *area = pl_demo_area_load(path, error);

    if (area != NULL)
        g_ptr_array_add(areas, area);
    return area != NULL;
}

static GPtrArray *load_areas(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GKeyFile) manifest = pl_demo_manifest_load(source_directory(), "worlds.ini", &error);
    GPtrArray *areas = g_ptr_array_new_with_free_func((GDestroyNotify)pl_demo_area_free);

    g_assert_no_error(error);
    pl_demo_manifest_foreach(manifest, "Areas", add_area, areas, &error);
    g_assert_no_error(error);
    return areas;
}

static void note_rules(const PlDemoArea *area, gboolean seen[PL_N_RULES])
{
    PlTables tables = { pl_catalogue_get(PL_CATALOGUE_PLUMB_BOB), PL_USUAL_SLOTS };
    PlContext context = pl_area_get_context(area->area, 0);

    /* Only the rules matter here, so any metatiles will do; but there must be a floor. */
    memset(tables.bytes[PL_TABLE_FLOOR_BITS], 0xFF, PL_TABLE_REACH);
    g_autoptr(PlGrid) grid = pl_build_grid(&tables, area->objects->bytes, &context,
                                           pl_object_stream_count_columns(area->objects));
    for (guint column = 0; column < grid->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++)
            seen[grid->columns[column].cells[row].rule] = TRUE;
    }
}

static void test_every_rule_shows(void)
{
    g_autoptr(GPtrArray) areas = load_areas();
    gboolean seen[PL_N_RULES] = { [PL_RULE_FLOOR_WORLD_8_MASONRY] = TRUE }; /* it has two worlds */

    for (guint i = 0; i < areas->len; i++)
        note_rules(areas->pdata[i], seen);
    for (PlRule rule = PL_RULE_NONE + 1; rule < PL_N_RULES; rule++) {
        if (!seen[rule])
            g_test_fail_printf("No level shows the rule %s", pl_rule_name(rule)->id);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/levels/every-rule-shows", test_every_rule_shows);
    return g_test_run();
}
