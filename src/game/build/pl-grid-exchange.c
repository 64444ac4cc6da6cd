#include "game/build/pl-grid-exchange.h"

#include <glib/gi18n.h>

#include "game/build/pl-fitting.h"
#include "game/build/pl-scene.h"
#include "game/io/pl-gain.h"
#include "game/model/pl-exchange.h"
#include "game/model/pl-reach.h"
#include "level/model/pl-language.h"
#include "level/text/pl-letters.h"
#include "rom/pl-file.h"

#define MAX_LISTED_CELLS 4

/* Files */

gboolean pl_file_holds_grid(GFile *file, GBytes *contents)
{
    g_autofree char *name = g_file_get_basename(file);

    return pl_grid_file_sniff(contents, name);
}

PlGridFile *pl_grid_file_load(GFile *file, GBytes *contents, GError **error)
{
    PlGridFile *grid = pl_grid_file_read(contents, error);

    if (grid == NULL)
        pl_file_prefix_error(file, error);
    return grid;
}

static guint count_columns(const PlGame *game, const PlArea *area)
{
    g_autoptr(PlStream) objects = pl_object_stream_encode(area, pl_game_get_catalogue(game));
    guint count = pl_object_stream_count_columns(objects);

    for (guint i = 0; i < area->enemies->len; i++)
        count = MAX(count, pl_area_enemy(area, i)->column + 1U);
    return count;
}

GBytes *pl_game_export_area_in(const PlGame *game, const PlArea *area, guint world,
                               const char *name, GError **error)
{
    if (!pl_grid_file_is_named(name))
        return pl_game_export_area(game, area, name, error);

    PlContext context = pl_area_get_context(area, world);
    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, count_columns(game, area));
    g_autoptr(PlGridFile) grid = pl_letters_new(scene->grid, area, pl_game_get_tables(game));
    char *text = pl_grid_file_write_letters(grid);

    return g_bytes_new_take(text, strlen(text));
}

/* Fitting */

void pl_grid_import_free(PlGridImport *import)
{
    pl_fit_free(import->fit);
    g_free(import->caveats);
    g_free(import);
}

static PlFit *fit_in(const PlGame *game, const PlArea *area, const PlSite *site,
                     const PlGridFile *grid)
{
    g_autoptr(PlArea) styled = pl_area_copy(area);
    g_autoptr(PlWishes) wishes = pl_grid_file_get_wishes(grid, site, area->header.foreground);

    styled->header = pl_header_in_context(&area->header, &site->context);
    return pl_game_fit_whole(game, site, styled, wishes);
}

static PlFit *fit_best(const PlGame *game, const PlArea *area, const PlContext *context,
                       const PlGridFile *grid)
{
    PlSite site = pl_game_get_site(game, area->id, context);
    g_autoptr(PlFit) fit = fit_in(game, area, &site, grid);

    if (grid->form != PL_GRID_METATILES || fit->marks->len == 0 ||
        context->cloud != pl_area_get_context(area, context->world).cloud)
        return g_steal_pointer(&fit);

    site.context.cloud = !context->cloud;
    g_autoptr(PlFit) other = fit_in(game, area, &site, grid);
    return other->marks->len < fit->marks->len ? g_steal_pointer(&other) : g_steal_pointer(&fit);
}

static void add_line(GString *text, const char *line)
{
    g_string_append_printf(text, "%s\n", line);
}

static void tell_context(GString *note, const PlArea *before, const PlArea *after,
                         const PlContext *context)
{
    gboolean is_cloud = after->header.style == PL_STYLE_CLOUD;
    g_autofree char *type = g_strdup_printf(
        _("The area keeps its type, %s; it draws the grid only as %s."),
        _(pl_area_type_name(before->type)->label), _(pl_area_type_name(context->type)->label));

    if (context->type != before->type)
        add_line(note, type);
    if (is_cloud != (before->header.style == PL_STYLE_CLOUD))
        add_line(note, is_cloud
                           ? _("The area now has the cloud style, so a fall leads to its link.")
                           : _("The area has lost the cloud style, so a fall now costs a life."));
}

static void tell_lost_ways_out(GString *note, const PlArea *before, const PlArea *after)
{
    g_autoptr(GString) exits = g_string_new(NULL);

    for (PlObjectKind kind = 0; kind < PL_N_OBJECT_KINDS; kind++) {
        if (!pl_area_has_kind(before, kind) || pl_area_has_kind(after, kind))
            continue;
        if (kind == PL_OBJECT_FLAGPOLE)
            add_line(note, _("The flagpole is gone, because the grid has none. Place a new one, so "
                             "that the level can be finished."));
        else if (kind == PL_OBJECT_AXE)
            add_line(note, _("The axe is gone, because the grid has none. Place a new one, so that "
                             "the level can be finished."));
        else if (pl_object_info(kind)->flags & PL_OBJECT_LEADS_AWAY)
            pl_phrase_add_item(exits, pl_object_kind_label(kind, before->header.style));
    }
    if (exits->len > 0)
        /* Translators: %s is a list of objects, such as "Enterable Pipe". */
        g_string_append_printf(note, _("These led to other areas, and are gone: %s.\n"),
                               exits->str);
}

/* Returns: the column after the last of @n_columns in which the two areas differ, or 0 */
static int find_end_of_change(const PlGame *game, const PlArea *before, const PlArea *after,
                              const PlContext *context, guint n_columns)
{
    g_autoptr(PlScene) was = pl_scene_new(game, before, context, PL_BUILDER_AUTOMATIC, n_columns);
    g_autoptr(PlScene) is = pl_scene_new(game, after, context, PL_BUILDER_AUTOMATIC, n_columns);

    for (int column = (int)n_columns - 1; column >= 0; column--) {
        for (int row = 0; row < PL_ROWS; row++) {
            if (was->grid->columns[column].cells[row].metatile !=
                is->grid->columns[column].cells[row].metatile)
                return column + 1;
        }
    }
    return 0;
}

/* A lock still does its old job if the screen before it, and all after it, look as they did. */
static void tell_scroll_lock(GString *note, const PlArea *area, int n_columns, int end_of_change)
{
    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        if (object->kind == PL_OBJECT_SCROLL_LOCK && object->column < n_columns &&
            MAX(object->column - PL_PAGE_COLUMNS, 0) < end_of_change) {
            g_string_append_printf(note,
                                   _("The Scroll Lock in column %d was kept, and can stop the "
                                     "screen before the grid ends. Move it or delete it.\n"),
                                   object->column);
            return;
        }
    }
}

PlGridImport *pl_game_import_grid(PlGame *game, const PlPlace *place, const PlContext *context,
                                  const PlGridFile *grid)
{
    g_autoptr(PlGame) old = pl_game_copy(game);
    const PlArea *before = pl_game_get_area(old, place->area);
    PlGridImport *import = g_new(PlGridImport, 1);
    GString *note = g_string_new(NULL);

    *import = (PlGridImport){ fit_best(game, before, context, grid), grid->n_columns * PL_ROWS,
                              grid->n_lines_above, grid->n_cells_above };

    g_autoptr(PlArea) area = pl_area_copy(import->fit->area);
    if (grid->form == PL_GRID_LETTERS) {
        pl_letters_give_background(area, before->header.background, pl_game_get_tables(game));
        import->n_enemies_left_out =
            pl_letters_give_enemies(area, grid, pl_game_get_catalogue(game));
    }
    import->needs_expand =
        import->fit->marks->len > 0 && pl_game_needs_expand_for(old, PL_ABILITY_WIDE_AREAS);
    tell_lost_ways_out(note, before, area);
    if (pl_area_has_kind(area, PL_OBJECT_SCROLL_LOCK))
        tell_scroll_lock(note, area, (int)grid->n_columns,
                         find_end_of_change(old, before, area, context, grid->n_columns));
    tell_context(note, before, area, context);
    pl_game_replace_area(game, place->area, area);

    g_autofree char *lost = pl_game_describe_lost_endings(old, game, place->area);
    if (lost != NULL)
        add_line(note, lost);
    import->caveats = g_string_free(note, note->len == 0);
    return import;
}

/* The report */

gboolean pl_grid_import_is_whole(const PlGridImport *import)
{
    return import->fit->marks->len == 0 && import->n_cells_above == 0 &&
           import->n_enemies_left_out == 0 && import->caveats == NULL;
}

static void describe_marks(GString *text, const PlFit *fit, PlMarkReason reason)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    guint count = 0;

    for (guint i = 0; i < fit->marks->len; i++) {
        const PlMark *mark = &g_array_index(fit->marks, PlMark, i);

        if (mark->reason != reason || count++ > MAX_LISTED_CELLS)
            continue;

        g_autofree char *cell = g_strdup_printf(_("column %d row %d"), mark->column, mark->row);
        pl_phrase_add_item(cells, count > MAX_LISTED_CELLS ? "…" : cell);
    }
    if (count > 0)
        /* Translators: a count, a list of cells, and a sentence that says what is wrong. */
        g_string_append_printf(text, ngettext("%u cell (%s): %s\n", "%u cells (%s): %s\n", count),
                               count, cells->str, _(pl_mark_reason_name(reason)->label));
}

static void describe_shortfalls(GString *text, const PlGridImport *import)
{
    for (PlMarkReason reason = 0; reason < PL_N_MARK_REASONS; reason++)
        describe_marks(text, import->fit, reason);
    if (import->needs_expand)
        add_line(text, _("After Expand, any cell can have any metatile."));
    if (import->n_cells_above > 0)
        g_string_append_printf(
            text,
            ngettext("The grid is taller than the screen, so %u tile at its top is left out.\n",
                     "The grid is taller than the screen, so %u tiles at its top are left out.\n",
                     import->n_cells_above),
            import->n_cells_above);
    if (import->n_enemies_left_out > 0)
        g_string_append_printf(
            text,
            ngettext("The last %u enemy is left out: an area holds no more.\n",
                     "The last %u enemies are left out: an area holds no more.\n",
                     import->n_enemies_left_out),
            import->n_enemies_left_out);
}

char *pl_grid_import_describe(const PlGridImport *import)
{
    const PlFit *fit = import->fit;
    guint n_misses = pl_fit_count_misses(fit);
    GString *text = g_string_new(NULL);

    g_string_printf(text, _("Bytes used: %d. Cells missed: %u of %u. Stand-ins: %u.\n"),
                    fit->n_bytes, n_misses, import->n_cells, fit->marks->len - n_misses);
    describe_shortfalls(text, import);
    if (import->n_lines_above > 0 && import->n_cells_above == 0)
        g_string_append_printf(
            text,
            ngettext("The grid is taller than the screen, so %u empty line is left out.\n",
                     "The grid is taller than the screen, so %u empty lines are left out.\n",
                     import->n_lines_above),
            import->n_lines_above);
    return g_string_free(text, FALSE);
}

char *pl_grid_import_advise(const PlGridImport *import)
{
    int n_bytes = import->fit->n_bytes;
    GString *text = g_string_new(import->caveats);

    describe_shortfalls(text, import);
    g_string_replace(text, "\n", "\n\n", 0);
    g_string_append_printf(text,
                           import->fit->marks->len + import->n_cells_above == 0
                               ? ngettext("Every cell is drawn, in %d byte.",
                                          "Every cell is drawn, in %d bytes.", n_bytes)
                               : ngettext("The rest is drawn, in %d byte.",
                                          "The rest is drawn, in %d bytes.", n_bytes),
                           n_bytes);
    return g_string_free(text, FALSE);
}
