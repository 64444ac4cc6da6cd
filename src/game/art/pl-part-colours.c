/* The colours as a part of the game: a setting for each byte that counts, edited in place. */
#include <glib/gi18n.h>

#include "game/art/pl-colour-keys.h"
#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "nes/pl-nes-picture.h"

static void list_bytes(const PlGame *game, PlByteSet *bytes)
{
    PlColourTable table;

    pl_colour_table_read(&table, pl_game_get_layout(game));
    for (PlColourSource source = 0; source < PL_N_SOURCES; source++) {
        for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++)
            pl_byte_set_add(bytes, table.colours[source][slot].offset, 1);
    }
}

static void list_colour(GArray *settings, const PlColour *colour, const PlColour *owner,
                        const PlCatalogue *catalogue)
{
    char *key = pl_colour_get_key(colour), *label = pl_colour_get_label(colour, catalogue);

    if (owner == colour) {
        pl_settings_add(settings, key, label, pl_colour_format(colour->value));
    } else if (owner == NULL) {
        pl_settings_add_missing(settings, key, label, pl_colour_get_missing_reason());
    } else {
        g_autofree char *other = pl_colour_get_key(owner);
        g_autofree char *reason =
            g_strdup_printf(_("This ROM takes this colour from %s. Set that instead."), other);

        pl_settings_add_missing(settings, key, label, reason);
    }
}

static void list_settings(const PlGame *game, GArray *settings)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlColourTable table;

    pl_colour_table_read(&table, layout);
    for (PlColourSource source = 0; source < PL_N_SOURCES; source++) {
        for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
            const PlColour *colour = &table.colours[source][slot];
            const PlColour *owner = pl_colour_table_find_owner(&table, colour->offset);

            if (owner == colour || pl_colour_is_usual(colour, layout))
                list_colour(settings, colour, owner, pl_game_get_catalogue(game));
        }
    }
}

/* Assigning */

/* Returns: (transfer full): the colours that have a byte, by key */
static GHashTable *index_colours(const PlColourTable *table)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (PlColourSource source = 0; source < PL_N_SOURCES; source++) {
        for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
            const PlColour *colour = &table->colours[source][slot];

            if (colour->offset >= 0)
                g_hash_table_insert(index, pl_colour_get_key(colour), (gpointer)colour);
        }
    }
    return index;
}

/* The console ignores the top bits, which stay. */
static gboolean write_colour(guint8 *byte, const PlAssignment *assignment, GError **error)
{
    guint value = 0;

    if (!pl_setting_parse_number(assignment->value, PL_NES_N_COLOURS - 1, &value))
        return pl_assignment_refuse(assignment, error,
                                    _("“%s” is not one of the console’s colours, 0x00 to 0x3F."),
                                    assignment->value);
    *byte = *byte - *byte % PL_NES_N_COLOURS + value;
    return TRUE;
}

/* In a hack, a colour of one list may be the count or address of another. */
static gboolean has_same_places(const PlColourTable *before, const PlLayout *layout)
{
    PlColourTable after;

    pl_colour_table_read(&after, layout);
    for (PlColourSource source = 0; source < PL_N_SOURCES; source++) {
        for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
            if (after.colours[source][slot].offset != before->colours[source][slot].offset)
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                       GError **error)
{
    g_autofree guint8 *data = pl_game_copy_rom_data(game);
    PlColourTable table;

    pl_colour_table_read(&table, pl_game_get_layout(game));

    g_autoptr(GHashTable) index = index_colours(&table);
    for (const PlAssignment *one = assignments; one < assignments + n_assignments; one++) {
        const PlColour *colour = g_hash_table_lookup(index, one->key);

        if (!write_colour(data + colour->offset, one, error))
            return FALSE;
    }
    pl_game_take_rom_data(game, g_steal_pointer(&data));
    if (has_same_places(&table, pl_game_get_layout(game)))
        return TRUE;
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_IN_USE,
                        _("In this ROM the byte of that colour also says where other colours are, "
                          "so it cannot change."));
    return FALSE;
}

PL_DEFINE_KEYED_PART(pl_part_colours, PL_PART_COLOURS, N_("Colours"), list_bytes, list_settings,
                     assign);
