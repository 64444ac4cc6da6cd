#include "game/art/pl-tile-users.h"

#include <glib/gi18n.h>

#include "game/art/pl-animations.h"
#include "game/art/pl-metatiles.h"
#include "game/layout/pl-figure-symbols.h"
#include "game/layout/pl-metatile-symbols.h"
#include "game/layout/pl-text-symbols.h"
#include "game/layout/pl-title-symbols.h"
#include "game/screens/pl-font.h"
#include "game/screens/pl-text.h"
#include "game/screens/pl-title-screen.h"

#define GUEST_TARGETS 3

static void add(PlTileUsers *users, guint tile, const char *label)
{
    if (tile >= PL_N_TILES)
        return;
    users->uses[tile] = PL_TILE_USED;
    if (!g_ptr_array_find_with_equal_func(users->labels[tile], label, g_str_equal, NULL))
        g_ptr_array_add(users->labels[tile], (gpointer)label);
}

static void add_background(PlTileUsers *users, guint8 tile, const char *label)
{
    add(users, PL_FIRST_BACKGROUND_TILE + tile, label);
}

/* Sprites */

/* The ending's tiles take the place of usual ones, so they are no users of those. */
static void add_animation(PlTileUsers *users, const PlAnimation *animation)
{
    for (guint i = 0; !animation->is_of_ending && i < animation->n_frames; i++) {
        for (guint j = 0; j < animation->frames[i].n_sprites; j++)
            add(users, animation->frames[i].sprites[j].tile, animation->label);
    }
}

static void add_guests(PlTileUsers *users, const PlLayout *layout)
{
    guint copied = 0;

    for (guint i = 0; pl_layout_has(layout, PL_SYMBOL_GUEST_TARGET_ENDS) && i < GUEST_TARGETS;
         i++) {
        guint address = pl_layout_read(layout, PL_SYMBOL_GUEST_TARGETS_HIGH, i) << 8 |
                        pl_layout_read(layout, PL_SYMBOL_GUEST_TARGETS_LOW, i);

        for (; copied < pl_layout_read(layout, PL_SYMBOL_GUEST_TARGET_ENDS, i);
             copied += PL_TILE_BYTES, address += PL_TILE_BYTES)
            add(users, address / PL_TILE_BYTES,
                _("Replaced by a guest’s tile in the castles of numbered worlds"));
    }
}

static void add_sprites(PlTileUsers *users, const PlLayout *layout)
{
    g_autoptr(GArray) animations = pl_animations_list(layout);

    for (guint i = 0; i < animations->len; i++)
        add_animation(users, &g_array_index(animations, PlAnimation, i));
    add_guests(users, layout);
}

/* The background */

static void add_metatiles(PlTileUsers *users, const PlLayout *layout)
{
    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        if (!pl_metatile_exists(layout, metatile))
            continue;

        PlMetatileParts parts = pl_layout_read_metatile(layout, metatile);
        const char *label = pl_metatile_get_label(layout, metatile);
        for (guint i = 0; i < PL_METATILE_TILES; i++)
            add_background(users, parts.tiles[i], label);
    }
    for (PlRedrawnCell cell = 0; cell < PL_N_REDRAWN_CELLS; cell++) {
        for (guint i = 0; pl_layout_has(layout, PL_SYMBOL_REDRAWN_CELLS) && i < PL_METATILE_TILES;
             i++)
            add_background(users, pl_redrawn_cell_read_tile(layout, cell, i),
                           _("A block that is drawn again"));
    }
}

/* A letter that no text has now is still not free, since any text may be given it. */
static void add_text(PlTileUsers *users, const PlLayout *layout)
{
    gboolean is_in_text[G_MAXUINT8 + 1] = { FALSE };
    PlNametable bar = { 0 };

    pl_text_mark_tiles(layout, is_in_text);
    pl_text_draw_status_bar(layout, &bar);
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        if (bar.is_written[cell])
            add_background(users, bar.bytes[cell], _("Status bar"));
    }
    for (guint tile = 0; tile <= G_MAXUINT8; tile++) {
        if (is_in_text[tile])
            add_background(users, tile, _("Text"));
        if (pl_font_find_character(layout, tile) != 0)
            add_background(users, tile, _("Font"));
    }
}

static void add_operands(PlTileUsers *users, const PlLayout *layout)
{
    static const struct {
        PlSymbol operand;
        const char *label;
    } operands[] = {
        { PL_SYMBOL_ROPE_LEFT_TILE, N_("Rope of a balance lift") },
        { PL_SYMBOL_ROPE_RIGHT_TILE, N_("Rope of a balance lift") },
        { PL_SYMBOL_TITLE_STAR_TILE, N_("Title’s stars") },
        { PL_SYMBOL_TITLE_STAR_BLANK, N_("Title’s stars") },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(operands); i++) {
        if (pl_layout_has(layout, operands[i].operand))
            add_background(users, pl_layout_read(layout, operands[i].operand, 0),
                           _(operands[i].label));
    }
}

static void add_fixtures(PlTileUsers *users, const PlLayout *layout)
{
    PlTitleFixtures fixtures;

    pl_title_screen_find_fixtures(layout, &fixtures);
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        if (fixtures.roles[cell] == PL_TITLE_ROLE_CURSOR)
            add_background(users, fixtures.tiles[cell], _("Title’s cursor"));
    }
}

static void add_guarded(PlTileUsers *users, const PlLayout *layout, gboolean shows_title)
{
    static const char *const labels[] = {
        [PL_TILE_GUARD_PADDING] = N_("Empty parts of figures"),
        [PL_TILE_GUARD_BLANK] = N_("Empty parts of every screen"),
        [PL_TILE_GUARD_TITLE] = N_("Title’s data"),
        [PL_TILE_GUARD_SPRITE_ZERO] = N_("Sprite 0"),
        [PL_TILE_GUARD_BEHIND_SPRITE_ZERO] = N_("Status bar"),
    };

    pl_tile_guards_find(layout, users->guards);
    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        if (users->guards[tile] == PL_TILE_GUARD_TITLE && !shows_title)
            users->guards[tile] = PL_TILE_GUARD_NONE;
        if (users->guards[tile] != PL_TILE_GUARD_NONE)
            add(users, tile, _(labels[users->guards[tile]]));
    }
}

/* It comes last, when all other users are known, or known not to be. */
static void add_title(PlTileUsers *users, const PlNametable *title, gboolean are_others_known)
{
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        guint tile = PL_FIRST_BACKGROUND_TILE + title->bytes[cell];
        gboolean is_alone = are_others_known && users->uses[tile] != PL_TILE_USED;

        if (title->is_written[cell])
            add(users, tile, _("Title screen"));
        if (title->is_written[cell] && is_alone)
            users->uses[tile] = PL_TILE_TITLE_ONLY;
    }
}

/* What can be known */

static gboolean is_all_described(const PlLayout *layout)
{
    return layout->is_look_described && pl_layout_has(layout, PL_SYMBOL_WHOLE_ANIMATIONS);
}

static gboolean has_background_tables(const PlLayout *layout)
{
    static const PlSymbol needed[] = {
        PL_SYMBOL_METATILE_GROUPS_LOW, PL_SYMBOL_REDRAWN_CELLS, PL_SYMBOL_TITLE_CURSOR,
        PL_SYMBOL_TEXT_CROWN_OPERAND,  PL_SYMBOL_TEXT_BASE,     PL_SYMBOL_TEXT_CASTLE_CODE,
        PL_SYMBOL_ROPE_LEFT_TILE,
    };

    for (gsize i = 0; i < G_N_ELEMENTS(needed); i++) {
        if (!pl_layout_has(layout, needed[i]))
            return is_all_described(layout);
    }
    return TRUE;
}

/* The games leave next to no sprite unused, so one that no table has is a sign of a hack's own
 * code. That can show any of the background's too. */
static void mark_free(PlTileUsers *users, const PlLayout *layout, gboolean has_tables)
{
    gboolean is_described = is_all_described(layout);

    for (guint tile = 0; tile < PL_N_TILES; tile++) {
        gboolean is_known = tile < PL_FIRST_BACKGROUND_TILE
                                ? is_described
                                : has_tables && (is_described || layout->has_known_code);

        if (is_known && users->uses[tile] == PL_TILE_UNKNOWN)
            users->uses[tile] = PL_TILE_FREE;
    }
}

static PlTileUsers *find_users(const PlLayout *layout, gboolean shows_title)
{
    PlTileUsers *users = g_new0(PlTileUsers, 1);
    PlNametable title;
    gboolean has_title = pl_title_screen_read(layout, &title);
    gboolean has_tables = has_background_tables(layout);

    for (guint tile = 0; tile < PL_N_TILES; tile++)
        users->labels[tile] = g_ptr_array_new();
    add_guarded(users, layout, shows_title);
    add_sprites(users, layout);
    add_metatiles(users, layout);
    add_text(users, layout);
    add_operands(users, layout);
    if (shows_title) {
        add_fixtures(users, layout);
        add_title(users, &title, has_tables);
    }
    mark_free(users, layout, has_tables && has_title);
    return users;
}

PlTileUsers *pl_tile_users_new(const PlLayout *layout)
{
    return find_users(layout, TRUE);
}

PlTileUsers *pl_tile_users_new_for_set(const PlLayout *layout)
{
    return find_users(layout, FALSE);
}

void pl_tile_users_free(PlTileUsers *users)
{
    if (users == NULL)
        return;
    for (guint tile = 0; tile < PL_N_TILES; tile++)
        g_ptr_array_unref(users->labels[tile]);
    g_free(users);
}

char *pl_tile_users_describe(const PlTileUsers *users, guint tile)
{
    g_return_val_if_fail(tile < PL_N_TILES, NULL);

    if (users->uses[tile] == PL_TILE_FREE)
        return g_strdup(_("Free: the game never shows it"));
    if (users->uses[tile] == PL_TILE_UNKNOWN)
        return g_strdup(_("Unknown: this ROM may show it with code of its own"));

    /* Some labels have commas of their own. */
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < users->labels[tile]->len; i++)
        g_string_append_printf(text, i > 0 ? " · %s" : "%s",
                               (const char *)users->labels[tile]->pdata[i]);
    return g_string_free(text, FALSE);
}
