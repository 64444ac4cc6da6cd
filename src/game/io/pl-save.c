#include "game/io/pl-save.h"

#include <glib/gi18n.h>

#include "game/finder/pl-directory.h"
#include "game/io/pl-lifting.h"
#include "game/io/pl-open.h"
#include "game/model/pl-first-world.h"
#include "game/model/pl-stages.h"
#include "game/storage/pl-damage.h"
#include "game/storage/pl-overlap.h"

static GBytes *write_parts(const PlGame *game, gboolean is_retry, GError **error)
{
    GBytes *old = pl_rom_get_bytes(pl_game_get_rom(game));
    g_autofree guint8 *bytes = g_memdup2(g_bytes_get_data(old, NULL), g_bytes_get_size(old));
    PlRomWriter writer = { pl_game_get_layout(game), bytes, is_retry };

    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        const PlPart *part = pl_game_get_part(game, id);

        if (!pl_part_is_in_place(part) && !part->write(game, &writer, error))
            return NULL;
    }
    pl_directory_renew_copies(writer.layout, bytes, g_bytes_get_size(old));
    return g_bytes_new_take(g_steal_pointer(&bytes), g_bytes_get_size(old));
}

static gboolean reads_back(const PlGame *game, const PlGame *saved)
{
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        const PlPart *part = pl_game_get_part(game, id);

        if (!(pl_part_is_in_place(part) ? part->matches : part->reads_back)(game, saved))
            return FALSE;
    }
    return TRUE;
}

static PlGame *fail_to_read_back(GError **error)
{
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                        _("The ROM that would be written does not read back as the game on "
                          "screen. Its tables may overlap. Export your areas to keep them."));
    return NULL;
}

static PlGame *write_and_open(const PlGame *edited, GError **error)
{
    /* A ROM of the first expanded layout stays so until an area needs the engine. */
    g_autoptr(PlGame) game =
        pl_game_needs_lifting(edited) ? pl_game_lift(edited) : pl_game_copy(edited);

    if (game == NULL)
        return fail_to_read_back(error);
    if (!pl_game_is_edited(game))
        return g_steal_pointer(&game);
    /* Packing what stands in their place would spoil the sound files too. */
    if (pl_game_has_lost_levels(game)) {
        g_autofree char *damage = pl_game_explain_damage(game);
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID, damage);
        return NULL;
    }

    pl_game_drop_spill(game);
    /* A merge may have brought the first world from one side, and the last from the other. */
    pl_game_limit_first_world(game, pl_game_get_last_world(game));
    for (gboolean is_retry = FALSE; is_retry <= TRUE; is_retry++) {
        g_autoptr(GBytes) image = write_parts(game, is_retry, error);
        if (image == NULL)
            return NULL;

        g_autoptr(PlRom) rom = pl_rom_revise(pl_game_get_rom(game), image, NULL);
        g_autoptr(PlGame) saved = rom != NULL ? pl_game_new(rom, NULL) : NULL;
        if (saved != NULL && reads_back(game, saved))
            return g_steal_pointer(&saved);
    }
    return fail_to_read_back(error);
}

PlRom *pl_game_build_rom(const PlGame *game, GError **error)
{
    g_autoptr(PlGame) saved = write_and_open(game, error);

    return saved != NULL ? pl_rom_ref(pl_game_get_rom(saved)) : NULL;
}

PlGame *pl_game_open_as_saved(const PlGame *game)
{
    PlGame *saved = write_and_open(game, NULL);

    return saved != NULL ? saved : pl_game_new(pl_game_get_rom(game), NULL);
}
