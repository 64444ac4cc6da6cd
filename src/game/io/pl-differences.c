#include "game/io/pl-differences.h"

#include <glib/gi18n.h>

#include "level/format/pl-stream.h"
#include "level/model/pl-phrase.h"

typedef PlStream *Encoder(const PlArea *area, const PlCatalogue *catalogue);

static gboolean streams_differ(Encoder *encode, gsize start, const PlArea *a, const PlArea *b,
                               const PlCatalogue *catalogue)
{
    g_autoptr(PlStream) first = encode(a, catalogue);
    g_autoptr(PlStream) second = encode(b, catalogue);
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(first->bytes, &size);
    const guint8 *other = g_bytes_get_data(second->bytes, NULL);

    return size != g_bytes_get_size(second->bytes) ||
           first->unencoded->len != second->unencoded->len ||
           (size > start && memcmp(data + start, other + start, size - start) != 0);
}

static gboolean loops_differ(const PlArea *a, const PlArea *b)
{
    if (a->loops->len != b->loops->len)
        return TRUE;

    for (guint i = 0; i < a->loops->len; i++) {
        if (!pl_loop_equal(pl_area_loop(a, i), pl_area_loop(b, i)))
            return TRUE;
    }
    return FALSE;
}

PlDiffers pl_area_compare(const PlArea *area, const PlArea *other, const PlCatalogue *catalogue)
{
    PlDiffers differs = 0;

    if (area->type != other->type || !pl_header_equal(&area->header, &other->header))
        differs |= PL_DIFFERS_IN_HEADER;
    if (streams_differ(pl_object_stream_encode, PL_HEADER_SIZE, area, other, catalogue))
        differs |= PL_DIFFERS_IN_OBJECTS;
    if (streams_differ(pl_enemy_stream_encode, 0, area, other, catalogue))
        differs |= PL_DIFFERS_IN_ENEMIES;
    if (loops_differ(area, other))
        differs |= PL_DIFFERS_IN_LOOPS;
    return differs;
}

PlDiffers pl_game_compare_area(const PlGame *game, PlId id, const PlGame *base)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(game);
    const PlArea *area = pl_game_get_area(game, id);
    PlId counterpart = pl_game_find_pointer(base, pl_game_get_pointer(game, id));
    PlDiffers differs = counterpart != PL_NO_ID
                            ? pl_area_compare(area, pl_game_get_area(base, counterpart), catalogue)
                            : PL_DIFFERS_AS_NEW;

    /* Removing an area renumbers those after it. A copy under a new number is new all the same. */
    for (guint i = 0; counterpart != PL_NO_ID && differs != 0 && i < pl_game_get_n_areas(base);
         i++) {
        const PlArea *candidate = pl_game_get_area_at(base, i);
        guint8 pointer = pl_game_get_pointer(base, candidate->id);
        PlId successor = pl_game_find_pointer(game, pointer);

        if (pl_area_compare(area, candidate, catalogue) == 0 &&
            (successor == PL_NO_ID ||
             pl_area_compare(pl_game_get_area(game, successor), candidate, catalogue) != 0))
            return 0;
    }
    return differs;
}

char *pl_differs_describe(PlDiffers differs)
{
    static const char *const labels[] = {
        N_("Header"), N_("Objects"), N_("Enemies"), N_("Loops"), N_("New Area"),
    };
    GString *text = g_string_new(NULL);

    for (guint bit = 0; bit < G_N_ELEMENTS(labels); bit++) {
        if (differs & 1U << bit)
            pl_phrase_add_item(text, _(labels[bit]));
    }
    return g_string_free(text, FALSE);
}
