#include <glib/gi18n.h>

#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"

static gboolean holds(const PlGame *game, gsize offset)
{
    return FALSE;
}

static void list_settings(const PlGame *game, GArray *settings)
{
}

static gboolean assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                       GError **error)
{
    return TRUE;
}

PL_DEFINE_KEYED_PART(pl_part_rules, PL_PART_RULES, N_("Rules"), holds, list_settings, assign);
