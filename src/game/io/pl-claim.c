#include "game/io/pl-claim.h"

#include <glib/gi18n.h>

#include "game/io/pl-open.h"
#include "game/storage/pl-damage.h"

static const PlLeftover *leftover_at(const GArray *leftovers, guint index)
{
    return &g_array_index(leftovers, PlLeftover, index);
}

/* Returns: (transfer full) (nullable): @game on a ROM in which @leftovers are filler */
static PlGame *fill(const PlGame *game, const GArray *leftovers)
{
    gsize size = pl_game_get_rom_size(game);
    guint8 *bytes = g_memdup2(pl_game_get_rom_data(game), size);

    for (guint i = 0; i < leftovers->len; i++)
        memset(bytes + leftover_at(leftovers, i)->bytes.offset, PL_SPARE_BYTE,
               leftover_at(leftovers, i)->bytes.size);

    g_autoptr(GBytes) image = g_bytes_new_take(bytes, size);
    g_autoptr(PlRom) rom = pl_rom_revise(pl_game_get_rom(game), image, NULL);
    return rom != NULL ? pl_game_move_to_rom(game, rom) : NULL;
}

static PlGame *refuse(GError **error, PlGameError code, const char *reason)
{
    g_set_error(error, PL_GAME_ERROR, code, _("Nothing can be claimed. %s"), reason);
    return NULL;
}

PlGame *pl_game_claim(const PlGame *game, gssize offset, GError **error)
{
    g_autoptr(GArray) leftovers = pl_game_list_leftovers(game);

    if (pl_game_has_lost_levels(game))
        return refuse(error, PL_GAME_ERROR_INVALID, pl_game_get_damage(game));
    for (guint i = leftovers->len; i-- > 0;) {
        const PlLeftover *leftover = leftover_at(leftovers, i);
        gboolean is_named = offset >= 0 && offset - leftover->bytes.offset < leftover->bytes.size;

        if (is_named && !pl_leftover_can_be_claimed(leftover)) {
            g_autofree char *reason = pl_leftover_explain(leftover, game);
            return refuse(error, PL_GAME_ERROR_IN_USE, reason);
        }
        if (!is_named && (offset >= 0 || !pl_leftover_can_be_claimed(leftover)))
            g_array_remove_index(leftovers, i);
    }
    if (leftovers->len == 0)
        return refuse(error, PL_GAME_ERROR_INVALID,
                      offset >= 0 ? _("There are no leftover bytes at that offset.")
                                  : _("The ROM has no leftover bytes that nothing refers to."));

    PlGame *claimed = fill(game, leftovers);
    return claimed != NULL ? claimed
                           : refuse(error, PL_GAME_ERROR_IN_USE,
                                    _("The levels would not be the same without those bytes."));
}

static gboolean is_filled(const PlGame *game, const PlSegment *bytes)
{
    const guint8 *image = pl_game_get_rom_data(game);

    for (guint i = 0; i < bytes->size; i++) {
        if (image[bytes->offset + i] != PL_SPARE_BYTE)
            return FALSE;
    }
    return TRUE;
}

PlGame *pl_game_carry_claims(const PlGame *ours, const PlGame *base, const PlGame *theirs)
{
    if (pl_game_get_rom_size(ours) != pl_game_get_rom_size(base) ||
        pl_game_get_rom_size(theirs) != pl_game_get_rom_size(base))
        return pl_game_copy(theirs);

    g_autoptr(GArray) leftovers = pl_game_list_leftovers(theirs);
    for (guint i = leftovers->len; i-- > 0;) {
        const PlSegment *bytes = &leftover_at(leftovers, i)->bytes;

        if (!pl_leftover_can_be_claimed(leftover_at(leftovers, i)) || !is_filled(ours, bytes) ||
            memcmp(pl_game_get_rom_data(theirs) + bytes->offset,
                   pl_game_get_rom_data(base) + bytes->offset, bytes->size) != 0)
            g_array_remove_index(leftovers, i);
    }

    PlGame *claimed = leftovers->len > 0 ? fill(theirs, leftovers) : NULL;
    return claimed != NULL ? claimed : pl_game_copy(theirs);
}
