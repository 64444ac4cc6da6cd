/* The banked scheme: a table names a bank for each area pointer, which the loader switches in. */
#include "game/layout/pl-engine-symbols.h"
#include "game/storage/pl-plan.h"
#include "game/storage/pl-pool.h"
#include "game/storage/pl-storage.h"

static guint find_bank(const PlLayout *view, guint8 pointer, guint address)
{
    guint8 entry = pl_layout_read(view, PL_SYMBOL_AREA_BANKS, pointer & PL_POINTER_MASK);

    return view->is_lifted ? entry & PL_AREA_BANK_BITS : entry;
}

static void find_room(const PlGame *game)
{
    const PlLayout *layout = pl_game_get_layout(game);
    guint first = MAX(pl_layout_address(layout, PL_SYMBOL_DATA_BANKS), 1);
    guint end = MIN(first + pl_layout_size(layout, PL_SYMBOL_DATA_BANKS), PL_TABLE_REACH);

    for (guint bank = first; bank < end; bank++) {
        PlSegment segment =
            pl_layout_find_segment(layout, bank, pl_layout_address(layout, PL_SYMBOL_BANK_WINDOW));

        if (segment.bank == bank)
            pl_pool_search(game, &segment, TRUE);
    }
}

static gssize measure_area(const PlPlannedArea *area)
{
    return (gssize)(g_bytes_get_size(area->streams[PL_STREAM_OBJECTS].bytes) +
                    g_bytes_get_size(area->streams[PL_STREAM_ENEMIES].bytes));
}

static void move_area(PlPlannedArea *area, guint bank)
{
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
        pl_planned_stream_move(&area->streams[kind], bank);
}

/* Returns: whether any had room for it */
static gboolean move_to_roomiest_bank(PlPlan *plan, PlPlannedArea *area)
{
    gssize most = measure_area(area) - 1;
    guint roomiest = area->streams[0].bank;

    for (guint i = 0; i < plan->origin->spans->len; i++) {
        guint bank = g_array_index(plan->origin->spans, PlSegment, i).bank;
        gssize space = pl_plan_get_free_space(plan, bank);

        if (space > most) {
            most = space;
            roomiest = bank;
        }
    }
    move_area(area, roomiest);
    pl_plan_mark_borrowers(plan);
    return most >= measure_area(area);
}

static int compare_largest_first(gconstpointer a, gconstpointer b)
{
    return (int)(measure_area(*(PlPlannedArea *const *)b) -
                 measure_area(*(PlPlannedArea *const *)a));
}

/* A wide area may need most of a bank, when each has a little in it. So all are dealt out anew,
 * each to the first span with room. If one finds none, nothing moves. */
static void deal_out_areas(PlPlan *plan)
{
    g_autoptr(GPtrArray) areas = g_ptr_array_new();
    g_autoptr(GArray) spans = g_array_copy(plan->origin->spans);
    guint banks[PL_N_POINTERS];

    for (guint i = 0; i < plan->n_areas; i++)
        g_ptr_array_add(areas, &plan->areas[i]);
    g_ptr_array_sort(areas, compare_largest_first);
    for (guint i = 0; i < areas->len; i++) {
        guint size = measure_area(areas->pdata[i]), at = 0;

        while (at < spans->len && g_array_index(spans, PlSegment, at).size < size)
            at++;
        if (at == spans->len)
            return;
        g_array_index(spans, PlSegment, at).size -= size;
        banks[i] = g_array_index(spans, PlSegment, at).bank;
    }
    for (guint i = 0; i < areas->len; i++)
        move_area(areas->pdata[i], banks[i]);
    pl_plan_mark_borrowers(plan);
}

/* The table gives each area one bank for both streams. Any will do. */
static void choose_banks(PlPlan *plan)
{
    gboolean all_have_room = TRUE;

    for (guint i = 0; i < plan->n_areas; i++) {
        PlPlannedArea *area = &plan->areas[i];

        if ((!area->streams[0].is_kept || !area->streams[1].is_kept) &&
            pl_plan_get_free_space(plan, area->streams[0].bank) < 0)
            all_have_room &= move_to_roomiest_bank(plan, area);
    }
    if (!all_have_room && pl_game_is_able(plan->game, PL_ABILITY_WIDE_AREAS))
        deal_out_areas(plan);
}

static void write_banks(const PlPlan *plan, PlRomWriter *writer)
{
    guint n_pointers = PL_N_POINTERS * pl_layout_count_series(writer->layout);

    /* What a deleted area has left must not be read as wide. A second series follows the first. */
    for (guint pointer = 0; pointer < n_pointers; pointer++)
        pl_rom_writer_set(
            writer, PL_SYMBOL_AREA_BANKS, pointer,
            find_bank(pl_layout_for_series(writer->layout, pl_pointer_get_series(pointer)), pointer,
                      0));
    for (guint i = 0; i < plan->n_areas; i++) {
        PlId id = pl_game_get_area_at(plan->game, i)->id;
        guint entry = plan->areas[i].streams[PL_STREAM_OBJECTS].bank;

        for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
            entry |=
                pl_game_get_stream(plan->game, id, kind)->is_wide ? PL_WIDE_STREAM_BIT(kind) : 0;
        pl_rom_writer_set(writer, PL_SYMBOL_AREA_BANKS, pl_game_get_pointer(plan->game, id), entry);
    }
}

const PlStorage pl_storage_banked = {
    .find_bank = find_bank,
    .find_room = find_room,
    .choose_banks = choose_banks,
    .write_banks = write_banks,
};
