/* pl-colour-keys.h: all the colours of a ROM, and the key by which each is edited.
 *
 * A byte has one key. Where several sources lead to it, the first owns it and the others borrow it.
 */
#pragma once

#include "game/art/pl-palettes.h"
#include "game/parts/pl-keys.h"

/** The colour that is blacker than black, which some televisions take for a signal. People cannot
 * choose it, but it comes in with the colours of a hack that has it. */
#define PL_UNSAFE_COLOUR 0x0D

typedef struct {
    PlColour colours[PL_N_SOURCES][PL_N_COLOUR_SLOTS];
} PlColourTable;

void pl_colour_table_read(PlColourTable *table, const PlLayout *layout);

/** Returns: (transfer none) (nullable): the colour that owns the byte at @offset of the file */
const PlColour *pl_colour_table_find_owner(const PlColourTable *table, gssize offset);

/** Returns: (transfer full) (nullable): the key by which @colour is edited, if it can be */
char *pl_colour_table_find_key(const PlColourTable *table, const PlColour *colour);

/** Returns: whether the games as they were sold have a byte of their own for @colour */
gboolean pl_colour_is_usual(const PlColour *colour, const PlLayout *layout);

/** Returns: (transfer full): the key that @colour has if it owns its byte */
char *pl_colour_get_key(const PlColour *colour);

/** Returns: (transfer full): its name for people: "Overworld, Background 1, colour 2" */
char *pl_colour_get_label(const PlColour *colour, const PlCatalogue *catalogue);

/** Returns: (transfer full): the name of its palette within its source: "Background 1", or "Sky" */
char *pl_colour_get_palette_label(const PlColour *colour);

/** Returns: (transfer full): the translated name of @source */
char *pl_colour_source_get_label(PlColourSource source, const PlCatalogue *catalogue);

/** Returns: (transfer full): @value as settings spell it: "0x24" */
char *pl_colour_format(guint value);

/** Returns: (transfer full): the same with a name for people: "0x24, light magenta" */
char *pl_colour_describe(guint value);

/** Fails if @typed would give a colour of @game PL_UNSAFE_COLOUR anew. Any other setting passes. */
gboolean pl_colour_check_typed(const PlGame *game, const PlAssignment *typed, GError **error);

/* Each returns a translated sentence: why PL_UNSAFE_COLOUR is refused, or a colour has no key. */
const char *pl_colour_get_unsafe_reason(void);
const char *pl_colour_get_missing_reason(void);
