#include "edit/look/pl-new-metatiles.h"

#include <glib/gi18n.h>

#include "edit/look/pl-look-commands.h"
#include "game/art/pl-tile-users.h"
#include "game/art/pl-tiles.h"
#include "game/io/pl-gain.h"
#include "game/screens/pl-font.h"

static gboolean is_free(const PlLayout *layout, guint8 metatile)
{
    return pl_metatile_may_be_new(layout, metatile) && !pl_metatile_exists(layout, metatile);
}

guint pl_new_metatiles_count_free(const PlLayout *layout, guint palette)
{
    guint count = 0;

    for (guint i = 0; i < PL_METATILE_GROUP_SIZE; i++)
        count += is_free(layout, palette * PL_METATILE_GROUP_SIZE + i);
    return count;
}

/* A letter that no text has yet is free too, but would be missed. */
static gboolean is_letter(const PlLayout *layout, guint8 tile)
{
    g_autoptr(GString) text = g_string_new(NULL);

    pl_font_append_tile(text, layout, tile);
    return text->str[0] != '{';
}

/* Returns: whether there are enough free tiles for a metatile, which @parts then has */
static gboolean find_free_tiles(const PlLayout *layout, PlMetatileParts *parts)
{
    g_autoptr(PlTileUsers) users = pl_tile_users_new(layout);
    guint count = 0;

    for (int tile = G_MAXUINT8; tile >= 0 && count < PL_METATILE_TILES; tile--) {
        if (users->uses[PL_FIRST_BACKGROUND_TILE + tile] == PL_TILE_FREE &&
            !is_letter(layout, tile))
            parts->tiles[count++] = tile;
    }
    return count == PL_METATILE_TILES;
}

static gboolean copy_in_set(PlGame *game, PlTileView view, const PlMetatileParts *from,
                            const PlMetatileParts *to)
{
    PlTileChange changes[PL_METATILE_TILES];

    for (guint i = 0; i < PL_METATILE_TILES; i++) {
        changes[i].tile = PL_FIRST_BACKGROUND_TILE + to->tiles[i];
        memcpy(changes[i].planes,
               pl_tile_view_get_planes(view, pl_game_get_layout(game),
                                       PL_FIRST_BACKGROUND_TILE + from->tiles[i]),
               PL_TILE_BYTES);
    }
    return pl_game_set_tiles(game, view, changes, PL_METATILE_TILES, NULL);
}

/* In every set, fills free tiles with copies of those of @parts, which then has those.
 * Returns: whether there were enough; if not, nothing has changed */
static gboolean copy_tiles(PlGame *game, PlMetatileParts *parts)
{
    g_autoptr(PlGame) copy = pl_game_copy(game);
    PlMetatileParts own = *parts;

    if (!find_free_tiles(pl_game_get_layout(game), &own))
        return FALSE;
    for (PlTileView view = PL_USUAL_TILES; view.set < PL_N_TILE_SETS; view.set++) {
        if (pl_layout_has_set(pl_game_get_layout(game), view.set) &&
            !copy_in_set(copy, view, parts, &own))
            return FALSE;
    }
    pl_game_swap(game, copy);
    *parts = own;
    return TRUE;
}

static gboolean add(PlGame *game, guint palette, guint8 *metatile, gboolean *shares_tiles,
                    GError **error)
{
    if (!pl_game_gain(game, PL_ABILITY_METATILES, error))
        return FALSE;

    const PlLayout *layout = pl_game_get_layout(game);
    PlMetatileParts parts = pl_layout_read_metatile(layout, *metatile);
    PlBehaviour behaviour = pl_layout_get_behaviour(layout, *metatile);
    guint number = palette * PL_METATILE_GROUP_SIZE;

    if (pl_new_metatiles_count_free(layout, palette) == 0)
        return pl_game_fail(error, _("This palette has all the metatiles that it can have."));
    while (!is_free(layout, number))
        number++;
    *shares_tiles = !copy_tiles(game, &parts);

    g_autofree char *key = pl_new_metatile_get_key(number);
    g_autofree char *value = pl_new_metatile_spell(
        &parts, behaviour != PL_NO_BEHAVIOUR ? behaviour : PL_BEHAVIOUR_SOLID);
    if (!pl_game_set(game, key, value, error))
        return FALSE;
    *metatile = number;
    return TRUE;
}

gboolean pl_new_metatile_add(PlDocument *document, guint palette, guint8 *metatile,
                             gboolean *shares_tiles, GError **error)
{
    g_return_val_if_fail(palette < PL_N_METATILE_GROUPS, FALSE);

    if (pl_document_is_editing(document))
        return pl_game_fail(error, _("Another edit is under way."));
    if (!add(pl_document_begin_edit(document, _("Add Metatile")), palette, metatile, shares_tiles,
             error)) {
        pl_document_cancel(document);
        return FALSE;
    }
    pl_document_commit(document);
    return TRUE;
}

gboolean pl_new_metatile_set_behaviour(PlDocument *document, guint8 metatile, PlBehaviour behaviour,
                                       GError **error)
{
    PlMetatileParts parts =
        pl_layout_read_metatile(pl_game_get_layout(pl_document_get_game(document)), metatile);
    g_autofree char *key = pl_new_metatile_get_key(metatile);
    g_autofree char *value = pl_new_metatile_spell(&parts, behaviour);
    g_autofree char *prefix = g_strconcat(key, ": ", NULL);
    g_autoptr(GError) cause = NULL;

    if (pl_look_set(document,
                    behaviour == PL_NO_BEHAVIOUR ? _("Remove Metatile")
                                                 : _("Change What a Metatile Does"),
                    FALSE, key, value, &cause))
        return TRUE;
    return pl_game_fail(error, "%s",
                        cause->message +
                            (g_str_has_prefix(cause->message, prefix) ? strlen(prefix) : 0));
}
