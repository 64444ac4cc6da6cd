/* pl-explain.h: why a cell of a scene holds the metatile that it does.
 *
 * All of it is what the builder recorded; no rule is worked out a second time here.
 */
#pragma once

#include "game/build/pl-scene.h"
#include "level/build/pl-rules.h"

/** A metatile, and who drew it. */
typedef struct {
    guint8 metatile;
    PlMetatileKind kind;
    const char *source;     /* an object's kind, "floor", "foreground", "background" or "none" */
    const char *label;      /* the same for people, translated */
    const PlObject *object; /* in the scene's area; NULL for a layer */
} PlImprint;

typedef struct {
    PlImprint top, covered;
    PlRule rule; /* always PL_RULE_NONE from the cartridge builder */
} PlExplanation;

/** The cell must lie within the scene's grid. The result lasts as long as @scene. */
PlExplanation pl_scene_explain(const PlScene *scene, const PlCatalogue *catalogue, int column,
                               int row);

/** Returns: (transfer full): "Coral: rows of bricks become coral under water", or just "Coral" */
char *pl_explanation_get_reason(const PlExplanation *explanation);

/** Returns: (transfer full) (nullable): "From Row of Bricks, over bush (Scenery)"; %NULL for air */
char *pl_explanation_get_origin(const PlExplanation *explanation);
