/* pl-swatches.h: the small pictures by which things and settings are chosen.
 *
 * All are in the theme of the shown area, so they follow Preview As.
 */
#pragma once

#include "edit/document/pl-document.h"
#include "edit/things/pl-thing.h"
#include "level/paint/pl-material.h"
#include "render/pl-render.h"

/** The types in the order in which people are shown them. */
extern const PlAreaType pl_shown_types[PL_N_AREA_TYPES];

/** Returns: @thing in column 0, so that moving it along does not call for another picture */
PlThing pl_swatch_normalise(const PlThing *thing);

/** All that a swatch depends on besides its thing. A view repaints when this has changed. */
typedef struct {
    PlRevision rom;
    PlTheme theme;
    PlHeader header; /* of the area that is built for it */
} PlSwatchKey;

/* Each brings @key up to date, for swatches of things or of one setting, and says if it was not. */
gboolean pl_swatch_key_update(PlSwatchKey *key, PlDocument *document);
gboolean pl_swatch_key_update_for_setting(PlSwatchKey *key, PlDocument *document, PlField field,
                                          guint value);

/** Returns: the translated name that @thing has in the shown area */
const char *pl_swatch_get_label(PlDocument *document, const PlThing *thing);

/** Returns: (transfer full) (nullable): that label with why the game lacks @thing, if it does */
char *pl_swatch_describe_lack(PlDocument *document, const PlThing *thing);

/** Returns: (transfer full): the art of the shown area, good until the next edit */
PlArt *pl_swatch_art_new(PlDocument *document);

/** Returns: (transfer full) (nullable): @thing by itself; %NULL if the game shows nothing for it */
PlImage *pl_swatch_for_thing(const PlGame *game, PlArt *art, PlStyle style, const PlThing *thing);

/** Returns: the thing that stands for @material if one metatile tells too little, or none */
PlThing pl_swatch_get_example(PlMaterial material);

/** Returns: (transfer full): the metatile that @material has in the shown area */
PlImage *pl_swatch_for_material(PlDocument *document, PlArt *art, PlMaterial material);

/** Returns: (transfer full) (nullable): the shown area's start, bare, if @field had @value */
PlImage *pl_swatch_for_setting(PlDocument *document, PlField field, guint value);
