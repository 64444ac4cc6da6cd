#include "level/format/pl-counterpart.h"

/* The metatiles of one kind are in the same order in every game. But these kinds have one for each
 * object from @first to @last that the game has. */
static const struct {
    PlMetatileKind kind;
    PlObjectKind first, last;
} holders[] = {
    { PL_METATILE_QUESTION_BLOCK, PL_OBJECT_QUESTION_COIN, PL_OBJECT_QUESTION_POISON },
    { PL_METATILE_SHINY_ITEM_BRICK, PL_OBJECT_BRICK_POWER_UP, PL_OBJECT_BRICK_ONE_UP },
    { PL_METATILE_DULL_ITEM_BRICK, PL_OBJECT_BRICK_POWER_UP, PL_OBJECT_BRICK_ONE_UP },
    { PL_METATILE_HIDDEN_BLOCK, PL_OBJECT_HIDDEN_COIN, PL_OBJECT_HIDDEN_POWER_UP },
};

/* One object draws both kinds of ledge. */
static PlMetatileKind identify(const PlCatalogue *catalogue, guint8 metatile)
{
    PlMetatileKind kind = pl_catalogue_identify_metatile(catalogue, metatile);

    return kind == PL_METATILE_CLOUD_LEDGE ? PL_METATILE_MUSHROOM_LEDGE : kind;
}

/* Returns: the place in @to of what has place @rank in @from, among those of @kind; or -1 */
static int translate_rank(const PlCatalogue *from, PlMetatileKind kind, int rank,
                          const PlCatalogue *to)
{
    gsize i = 0;
    int new_rank = 0;

    while (i < G_N_ELEMENTS(holders) && holders[i].kind != kind)
        i++;
    if (i == G_N_ELEMENTS(holders))
        return rank;
    for (PlObjectKind object = holders[i].first; object <= holders[i].last; object++) {
        if (pl_catalogue_has_object(from, object) && rank-- == 0)
            return pl_catalogue_has_object(to, object) ? new_rank : -1;
        new_rank += pl_catalogue_has_object(to, object);
    }
    return -1;
}

int pl_metatile_find_counterpart(const PlCatalogue *from, guint8 metatile, const PlCatalogue *to)
{
    PlMetatileKind kind = identify(from, metatile);
    int rank = 0;

    if (kind == PL_METATILE_UNKNOWN)
        return -1;
    for (int other = 0; other < metatile; other++)
        rank += identify(from, other) == kind;
    rank = translate_rank(from, kind, rank, to);
    for (int other = 0; rank >= 0 && other <= G_MAXUINT8; other++) {
        if (identify(to, other) == kind && rank-- == 0)
            return other;
    }
    return -1;
}

void pl_tile_translate(PlObject *tile, const PlCatalogue *from, const PlCatalogue *to)
{
    int metatile = pl_metatile_find_counterpart(from, tile->metatile, to);

    if (metatile >= 0)
        tile->metatile = metatile;
    else
        *tile = (PlObject){ tile->id, PL_OBJECT_RAW, tile->column, .length = 1,
                            .metatile = tile->metatile };
}
