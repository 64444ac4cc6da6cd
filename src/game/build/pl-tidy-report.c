#include "game/build/pl-tidy-report.h"

#include <glib/gi18n.h>

#include "game/model/pl-place.h"
#include "game/storage/pl-space.h"
#include "level/model/pl-language.h"

guint pl_tidy_count_won(const PlGame *before, const PlGame *after)
{
    gssize won = pl_game_sum_free_space(after) - pl_game_sum_free_space(before);

    return MAX(won, 0);
}

char *pl_tidy_describe(const PlGame *game, const GArray *tidyings, guint max_lines)
{
    GString *body = g_string_new(NULL);
    g_autoptr(GString) new_headers = g_string_new(NULL);
    guint n_cells = 0, n_more = tidyings->len - MIN(tidyings->len, max_lines);

    for (guint i = 0; i < tidyings->len; i++) {
        const PlTidying *tidying = &g_array_index(tidyings, PlTidying, i);
        g_autofree char *name = pl_game_describe_area(game, tidying->area);

        n_cells += tidying->n_cells;
        if (tidying->has_new_header)
            pl_phrase_add_item(new_headers, name);
        if (i < max_lines)
            g_string_append_printf(body, _("%s: %u bytes before, %u after\n"), name,
                                   tidying->before, tidying->after);
    }
    if (n_more > 0)
        g_string_append_printf(body, ngettext("and %u more area\n", "and %u more areas\n", n_more),
                               n_more);
    g_string_append_printf(body,
                           _("\nSome objects were removed or written anew. These areas were built "
                             "before and after, from every entrance. All %u cells are the same."),
                           n_cells);
    if (new_headers->len > 0)
        /* Translators: %s is a list of areas. */
        g_string_append_printf(body,
                               _("\n\nThe Area panel now shows another starting floor, scenery or "
                                 "foreground for %s. The picture is the same."),
                               new_headers->str);
    return g_string_free(body, FALSE);
}
