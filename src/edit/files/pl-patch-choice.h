/* pl-patch-choice.h: a patch applied to a game in the way that fits it best, or refused. */
#pragma once

#include "game/io/pl-patch-fit.h"

/** A ROM, and what a patch makes of it. The findings are all zero where nothing was examined. */
typedef struct {
    PlRom *base, *patched;
    PlPatchEffect effect;
    gboolean is_checked; /* for new errors */
    guint n_new_errors;
    gboolean may_be_shifted; /* it fits this disk as well with a header as without */
} PlPatchFit;

void pl_patch_fit_clear(PlPatchFit *fit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlPatchFit, pl_patch_fit_clear)

/**
 * pl_patch_fit:
 * @fit: (out caller-allocates): holds no ROMs on failure
 *
 * As pl_patch_apply(), and examines the result of an IPS patch if levels are found in @base.
 *
 * Returns: %FALSE with a %PL_ROM_ERROR, which is %PL_ROM_ERROR_WRONG_BASE if the result is broken
 */
gboolean pl_patch_fit(GBytes *patch, PlRom *base, PlPatchFit *fit, GError **error);

/** The same, but takes any result that is a ROM. A BPS patch must still match its checksum. */
gboolean pl_patch_force(GBytes *patch, PlRom *base, PlPatchFit *fit, GError **error);

/** Returns: whether the patch changes only levels, and breaks none */
gboolean pl_patch_fit_is_exact(const PlPatchFit *fit);
