#include "game/model/pl-exchange.h"

#include <glib/gi18n.h>

#include "game/model/pl-mazes.h"
#include "game/model/pl-reach.h"
#include "level/format/pl-area-bin.h"
#include "level/format/pl-counterpart.h"
#include "level/model/pl-language.h"
#include "level/model/pl-needs.h"
#include "rom/pl-file.h"

static gboolean is_bin_name(const char *name)
{
    g_autofree char *lower = name != NULL ? g_ascii_strdown(name, -1) : NULL;

    return lower != NULL && g_str_has_suffix(lower, ".bin");
}

/* GreatEd knows only the game's own reader. */
static GBytes *write_bin(const PlArea *area, const PlCatalogue *catalogue, GError **error)
{
    g_autoptr(PlStream) objects = pl_object_stream_encode(area, catalogue);
    g_autoptr(GString) list = g_string_new(NULL);

    pl_area_list_needs(area, NULL, PL_ALL_ABILITIES, list);
    if (list->len == 0 && objects->is_wide && objects->n_parsed <= PL_MAX_OBJECT_RECORDS)
        g_string_assign(list, _("more than three objects in a column"));
    if (list->len == 0)
        return pl_area_bin_write(area, catalogue, error);
    g_set_error(error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_TOO_LARGE,
                _("A GreatEd area cannot hold: %s. Export this area as JSON instead."), list->str);
    return NULL;
}

GBytes *pl_game_export_area(const PlGame *game, const PlArea *area, const char *name,
                            GError **error)
{
    if (is_bin_name(name))
        return write_bin(area, pl_game_get_catalogue(game), error);

    char *text = pl_area_file_write(area, pl_game_get_catalogue(game));
    return g_bytes_new_take(text, strlen(text));
}

/* GreatEd keeps loops outside the area and knows no setup, so those of the replaced area stay. */
static PlArea *read_bin(GBytes *contents, const PlCatalogue *catalogue, const PlArea *base,
                        GError **error)
{
    PlArea *area = pl_area_bin_read(contents, catalogue, base->type, error);
    gboolean same_stream = area != NULL && base->object_source != NULL &&
                           g_bytes_equal(area->object_source, base->object_source);

    if (area != NULL)
        area->header.setup = base->header.setup;
    for (guint i = 0; area != NULL && i < base->loops->len; i++) {
        PlLoop loop = *pl_area_loop(base, i);

        loop.source.known &= same_stream;
        pl_area_add_loop(area, &loop);
    }
    return area;
}

PlArea *pl_game_read_area(const PlGame *game, PlId id, GFile *file, GBytes *contents,
                          GError **error)
{
    const PlArea *base = pl_game_get_area(game, id);
    const PlCatalogue *catalogue = pl_game_get_catalogue(game);

    g_return_val_if_fail(base != NULL, NULL);

    /* The contents decide; the name only chooses whose message a damaged file gets. */
    g_autofree char *name = g_file_get_basename(file);
    gsize size = 0;
    const char *data = g_bytes_get_data(contents, &size);
    gboolean is_bin = pl_area_bin_sniff(contents) ||
                      (is_bin_name(name) && !g_utf8_validate_len(data, size, NULL));
    PlArea *area = is_bin ? read_bin(contents, catalogue, base, error)
                          : pl_area_file_read(contents, catalogue, base, error);
    if (area == NULL)
        pl_file_prefix_error(file, error);
    return area;
}

PlArea *pl_game_convert_area(const PlGame *game, const PlGame *from, PlId from_id, GError **error)
{
    g_autoptr(GBytes) text = pl_game_export_area(from, pl_game_get_area(from, from_id), NULL, NULL);

    return pl_area_file_read(text, pl_game_get_catalogue(game), NULL, error);
}

static void add_once(GPtrArray *labels, const char *label)
{
    if (!g_ptr_array_find_with_equal_func(labels, label, g_str_equal, NULL))
        g_ptr_array_add(labels, (gpointer)label);
}

static void list_stranded_tiles(const PlArea *area, GString *list)
{
    guint counts[G_MAXUINT8 + 1] = { 0 };

    for (guint i = 0; i < area->objects->len; i++)
        counts[pl_area_object(area, i)->metatile] +=
            pl_object_is_stranded_tile(pl_area_object(area, i));
    for (guint metatile = 0; metatile < G_N_ELEMENTS(counts); metatile++) {
        if (counts[metatile] == 0)
            continue;

        g_autofree char *item =
            g_strdup_printf(ngettext("metatile $%02X (%u cell, left out)",
                                     "metatile $%02X (%u cells, left out)", counts[metatile]),
                            metatile, counts[metatile]);
        pl_phrase_add_item(list, item);
    }
}

static void remove_stranded_tiles(PlArea *area)
{
    for (guint i = area->objects->len; i-- > 0;) {
        if (pl_object_is_stranded_tile(pl_area_object(area, i)))
            g_array_remove_index(area->objects, i);
    }
}

char *pl_area_describe_foreign_kinds(const PlArea *area, const PlCatalogue *catalogue)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);
        if (!pl_catalogue_can_hold(catalogue, object) && !pl_object_is_stranded_tile(object))
            add_once(labels, pl_object_kind_label(object->kind, area->header.style));
    }
    for (guint i = 0; i < area->enemies->len; i++) {
        PlEnemyKind kind = pl_area_enemy(area, i)->kind;
        if (!pl_catalogue_has_enemy(catalogue, kind))
            add_once(labels, pl_catalogue_enemy_label(catalogue, kind));
    }
    for (guint i = 0; i < labels->len; i++)
        pl_phrase_add_item(list, labels->pdata[i]);
    list_stranded_tiles(area, list);
    return list->len > 0 ? g_strdup_printf(_("This game has no counterpart of: %s."), list->str)
                         : NULL;
}

static gboolean has_foreign_link(const PlGame *game, guint series, const PlArea *area)
{
    for (guint i = 0; i < area->enemies->len; i++) {
        const PlEnemy *enemy = pl_area_enemy(area, i);

        if (enemy->kind == PL_ENEMY_LINK && enemy->link.series != series)
            return pl_layout_count_series(pl_game_get_layout(game)) > 1;
    }
    return FALSE;
}

char *pl_game_describe_import(const PlGame *game, PlId id, const PlArea *contents)
{
    const PlArea *area = pl_game_get_area(game, id);
    g_autofree char *foreign =
        pl_area_describe_foreign_kinds(contents, pl_game_get_catalogue(game));
    GString *note = g_string_new(NULL);

    if (contents->type != area->type)
        g_string_append_printf(note, _("The area keeps its type, %s; what came in was %s."),
                               _(pl_area_type_name(area->type)->label),
                               _(pl_area_type_name(contents->type)->label));
    if (foreign != NULL)
        pl_phrase_add_sentence(note, foreign);
    if (has_foreign_link(game, area->series, contents))
        pl_phrase_add_sentence(note, _("Links cannot cross between numbered and lettered worlds. "
                                       "See where those that came in lead now."));
    return g_string_free(note, note->len == 0);
}

static void tell_maze_changes(GString *note, const PlGame *game, const PlPlace *place,
                              const PlArea *contents)
{
    const PlArea *area = pl_game_get_area(game, place->area);
    g_autofree char *world = pl_game_get_world_name(game, place->world);
    g_autoptr(GString) restarts = g_string_new(NULL);
    gboolean has_dropped = FALSE, has_here = FALSE;

    for (guint i = 0; i < contents->loops->len; i++) {
        const PlLoop *meant = pl_area_loop(contents, i);
        const PlLoop *kept = pl_area_find_loop(area, meant->id);

        has_dropped |= kept == NULL;
        has_here |= kept != NULL && pl_maze_has_check_in(game, kept, place->world);
        if (kept != NULL && kept->restart_page != meant->restart_page) {
            /* Translators: an item of the list in "… these maze checks restart elsewhere: %s." */
            g_autofree char *item =
                g_strdup_printf(_("that in column %d on page %u instead of %u"),
                                pl_loop_get_column(kept), kept->restart_page, meant->restart_page);

            pl_phrase_add_item(restarts, item);
        }
    }

    g_autofree char *regrouped = g_strdup_printf(
        _("As the game counts here, these maze checks restart elsewhere: %s."), restarts->str);
    g_autofree char *elsewhere = g_strdup_printf(
        _("The maze checks are for another world that uses this area; world %s has none."), world);
    if (restarts->len > 0)
        pl_phrase_add_sentence(note, regrouped);
    if (has_dropped)
        pl_phrase_add_sentence(
            note, _("The maze checks of worlds that do not use this area are left out."));
    if (!has_here && area->loops->len > 0 && place->role != PL_PLACE_UNUSED)
        pl_phrase_add_sentence(note, elsewhere);
}

char *pl_game_import_area(PlGame *game, const PlPlace *place, const PlArea *contents)
{
    g_autoptr(PlArea) replaced = pl_area_ref(pl_game_get_area(game, place->area));
    g_autofree char *caveats = pl_game_describe_import(game, place->area, contents);
    g_autoptr(PlGame) before = pl_game_copy(game);
    GString *note = g_string_new(caveats);

    pl_game_replace_area(game, place->area, contents);
    remove_stranded_tiles(pl_game_edit_area(game, place->area));
    pl_maze_adopt(game, pl_game_edit_area(game, place->area), replaced, place);
    tell_maze_changes(note, game, place, contents);

    g_autofree char *lost = pl_game_describe_lost_endings(before, game, place->area);
    if (lost != NULL)
        pl_phrase_add_sentence(note, lost);
    return g_string_free(note, note->len == 0);
}

char *pl_place_get_file_stem(const PlGame *game, const PlPlace *place)
{
    g_autofree char *level =
        place->role == PL_PLACE_UNUSED ? g_strdup("unused") : pl_place_get_level_name(game, place);

    return g_strdup_printf("%s_0x%02x", g_strdelimit(level, "/", '_'), place->pointer);
}
