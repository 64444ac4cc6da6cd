/* pl-look-commands.h: edits of settings that are one undo step each. */
#pragma once

#include "edit/document/pl-document.h"
#include "game/parts/pl-keys.h"

/**
 * pl_look_assign:
 * @label: names the step
 * @joins: whether it joins the last step, if that has the same label: for typing and held keys
 *
 * Returns: whether all was taken; if not, nothing has changed
 */
gboolean pl_look_assign(PlDocument *document, const char *label, gboolean joins,
                        const PlAssignment *assignments, guint n_assignments, GError **error);

/** The same for one setting. */
gboolean pl_look_set(PlDocument *document, const char *label, gboolean joins, const char *key,
                     const char *value, GError **error);

/** Gives @metatile another @tile, in PlMetatileParts' order; and maybe those that pass for it. */
gboolean pl_look_rebuild_metatile(PlDocument *document, guint8 metatile, guint quarter, guint8 tile,
                                  gboolean with_disguises, GError **error);
