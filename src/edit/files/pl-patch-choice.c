#include "edit/files/pl-patch-choice.h"

#include <glib/gi18n.h>

#include "edit/check/pl-checker.h"
#include "game/io/pl-open.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"

void pl_patch_fit_clear(PlPatchFit *fit)
{
    g_clear_pointer(&fit->base, pl_rom_unref);
    g_clear_pointer(&fit->patched, pl_rom_unref);
}

gboolean pl_patch_fit_is_exact(const PlPatchFit *fit)
{
    return fit->effect.changes_only_levels && fit->n_new_errors == 0 && !fit->effect.strands_levels;
}

/* Returns: (nullable): what shows that the base is wrong */
static const char *examine(GBytes *patch, const PlGame *base, PlPatchFit *fit)
{
    g_autoptr(PlGame) game = pl_game_new(fit->patched, NULL);
    const char *misfit = pl_patch_examine(patch, base, fit->patched, game, &fit->effect);

    if (misfit != NULL || game == NULL)
        return misfit;

    g_autoptr(GArray) problems = pl_game_check(game);
    g_autoptr(GArray) errors = pl_new_errors_find(game, problems, fit->base);
    fit->is_checked = TRUE;
    fit->n_new_errors = errors->len;

    /* An author may make errors, and an editor may leave pieces, but both at once are the marks of
     * another disk's streams. */
    if (pl_rom_is_disk(fit->base) && fit->effect.changes_only_levels &&
        fit->effect.strands_levels && fit->n_new_errors > 1)
        return _("It would write over the wrong parts of the levels.");
    return NULL;
}

/* Without @game, the result is not examined. */
static gboolean try_fit(GBytes *patch, PlRom *base, const PlGame *game, PlPatchManner manner,
                        PlPatchFit *fit, GError **error)
{
    *fit = (PlPatchFit){ pl_rom_ref(base), pl_patch_apply(patch, base, manner, error) };

    const char *misfit = fit->patched != NULL && game != NULL ? examine(patch, game, fit) : NULL;
    if (misfit != NULL)
        pl_patch_set_misfit(error, misfit);
    if (misfit != NULL || fit->patched == NULL)
        pl_patch_fit_clear(fit);
    return fit->patched != NULL;
}

static guint count_flaws(const PlPatchFit *fit)
{
    return fit->effect.n_faults + fit->n_new_errors + fit->effect.strands_levels +
           !fit->effect.changes_only_levels;
}

/* Where the first guess is refused, the second has to be sound, or it would only double the chance
 * of a wrong fit. */
static gboolean is_better_guess(const PlPatchFit *second, const PlPatchFit *first)
{
    if (first->patched == NULL)
        return !first->effect.is_for_other_medium && second->effect.n_faults == 0 &&
               !second->effect.strands_levels;
    return count_flaws(second) < count_flaws(first);
}

gboolean pl_patch_fit(GBytes *patch, PlRom *base, PlPatchFit *fit, GError **error)
{
    g_return_val_if_fail(patch != NULL && base != NULL, FALSE);

    g_autoptr(PlGame) game = pl_ips_sniff(patch) ? pl_game_new(base, NULL) : NULL;
    g_autoptr(GError) cause = NULL;
    g_auto(PlPatchFit) shifted = { 0 };

    try_fit(patch, base, game, PL_PATCH_USUAL, fit, &cause);
    if (game != NULL && pl_rom_is_disk(base) && !pl_patch_is_marked_for_disk(patch, base) &&
        try_fit(patch, base, game, PL_PATCH_SHIFTED, &shifted, NULL)) {
        if (is_better_guess(&shifted, fit)) {
            PlPatchFit worse = *fit;

            *fit = shifted;
            shifted = worse;
        }
        fit->may_be_shifted = shifted.patched != NULL && count_flaws(&shifted) == count_flaws(fit);
    }
    if (fit->patched == NULL)
        g_propagate_error(error, g_steal_pointer(&cause));
    return fit->patched != NULL;
}

gboolean pl_patch_force(GBytes *patch, PlRom *base, PlPatchFit *fit, GError **error)
{
    return try_fit(patch, base, NULL, PL_PATCH_FORCED, fit, error);
}
