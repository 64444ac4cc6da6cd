#include "play/pl-resume.h"

#include "play/pl-run-private.h"

#include <glib/gi18n.h>

static void carry(PlRun *next, const PlRun *run, PlSymbol symbol, guint count)
{
    for (guint i = 0; i < count; i++)
        pl_run_set_at(next, symbol, i, pl_run_get_at(run, symbol, i));
}

static gboolean reenter(PlRun *next, const PlRun *run, GError **error)
{
    static const PlSymbol carried[] = {
        PL_SYMBOL_PLAYER_PAGE, PL_SYMBOL_PLAYER_X,       PL_SYMBOL_PLAYER_Y_HIGH,
        PL_SYMBOL_PLAYER_Y,    PL_SYMBOL_PLAYER_SPEED_X, PL_SYMBOL_PLAYER_SPEED_Y,
        PL_SYMBOL_SCROLL_LOCK, PL_SYMBOL_INVINCIBLE,     PL_SYMBOL_LOOP_CHECKS,
        PL_SYMBOL_LOOP_PASSES,
    };
    PlPlayer player = pl_run_get_player(run);
    PlCameraMove move = { .screen_x = player.screen_x, .subject_x = -1 };
    PlPlace place = {
        .area = player.area,
        .pointer = player.pointer,
        .world = player.world,
        .level = pl_run_get(run, PL_SYMBOL_LEVEL),
        .area_number = pl_run_get(run, PL_SYMBOL_AREA_NUMBER),
    };
    PlStartOptions options = {
        .power = MIN(pl_run_get(run, PL_SYMBOL_PLAYER_POWER), PL_POWER_FIERY),
        .second_quest = pl_run_get(run, PL_SYMBOL_SECOND_QUEST),
    };

    if (player.area != PL_NO_ID && pl_game_get_area(next->game, player.area) == NULL) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                            _("The area that was being played has been deleted."));
        return FALSE;
    }

    pl_nes_power(next->nes);
    if (!pl_run_load_area(next, &place, &options, error))
        return FALSE;
    carry(next, run, PL_SYMBOL_TIMER_DIGITS, PL_RUN_TIMER_DIGITS);
    if (!pl_run_move_camera(next, &move, error))
        return FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS(carried); i++)
        carry(next, run, carried[i], 1);
    /* Any vine that he was climbing is gone. */
    pl_run_set(next, PL_SYMBOL_PLAYER_STATE,
               MIN(pl_run_get(run, PL_SYMBOL_PLAYER_STATE), PL_STATE_FALLING));
    return TRUE;
}

static PlResumeResult carry_over(PlRun *next, PlRun *run, GError **error)
{
    if (g_bytes_equal(pl_rom_get_bytes(next->rom), pl_rom_get_bytes(run->rom))) {
        PlNes *unused = next->nes;

        next->nes = run->nes;
        run->nes = unused;
        return PL_RESUME_UNCHANGED;
    }
    if (pl_run_get(run, PL_SYMBOL_MODE) != PL_MODE_PLAY || !pl_run_until(run, pl_run_is_in_area))
        return PL_RESUME_RESTARTED;
    if (pl_run_patch(next, run))
        return PL_RESUME_PATCHED;
    return reenter(next, run, error) ? PL_RESUME_REENTERED : PL_RESUME_FAILED;
}

PlResumeResult pl_resume(PlRun *run, const PlGame *game, GError **error)
{
    g_return_val_if_fail(run != NULL && game != NULL, PL_RESUME_FAILED);

    g_autoptr(PlRun) next = pl_run_new(game, error);
    PlResumeResult result = next != NULL ? carry_over(next, run, error) : PL_RESUME_FAILED;

    if (result != PL_RESUME_FAILED) {
        PlRun old = *run;

        next->invincible = run->invincible;
        *run = *next;
        *next = old;
    }
    return result;
}
