/* pl-keys.h: parts that are made of settings, each a key with a value as text.
 *
 * Such a part is edited in place, and gives three functions:
 *
 * - `list_bytes` says which bytes are its own.
 * - `list_settings` adds each setting with pl_settings_add(). A value has one spelling, so that
 *   equal text means equal play. No setting's value depends on that of another.
 * - `assign` takes any spelling that people would type, or fails and says why. It is given only
 *   keys that it listed with a value, each once, and a game that may be spoilt. It judges the
 *   outcome of all together, so that their order does not matter.
 *
 * Comparing, merging, recovery, `get`, `set`, and the part's file all follow from those.
 */
#pragma once

#include "game/parts/pl-held-bytes.h"

typedef struct {
    char *key;          /* stable, for programs: "colour.sky.overworld" */
    char *label;        /* translated */
    char *value;        /* %NULL if the ROM has no such thing that can be edited */
    char *reason;       /* translated: why not, then */
    gboolean is_vacant; /* it only keeps a place for what Expand allows, so no list shows it */
} PlSetting;

/** Takes @key, @label and @value. */
void pl_settings_add(GArray *settings, char *key, char *label, char *value);

/** The same for one that cannot be edited. */
void pl_settings_add_missing(GArray *settings, char *key, char *label, const char *reason);

/** Returns: (transfer full): @key as it was typed, in the one spelling that keys have */
char *pl_setting_clean_key(const char *key);

/** Returns: (transfer none) (nullable): the one with @key */
const PlSetting *pl_settings_find(const GArray *settings, const char *key);

/** Returns: (transfer none) (nullable): its value */
const char *pl_settings_get_value(const GArray *settings, const char *key);

/** Returns: (transfer full): the PlSettings of one part; none if it is not made of them */
GArray *pl_game_list_part_settings(const PlGame *game, PlPartId id);

/** Returns: (transfer full): those of all parts */
GArray *pl_game_list_settings(const PlGame *game);

/** Returns: (transfer full) (nullable): the value of @key */
char *pl_game_get(const PlGame *game, const char *key, GError **error);

/** Returns: (transfer full): an empty list of PlAssignments, which owns their text */
GArray *pl_assignments_new(void);

/** Takes @key and @value. */
void pl_assignments_add(GArray *assignments, char *key, char *value);

/** Makes all of the @assignments, or none. One that gives the present value changes no byte. */
gboolean pl_game_assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                        GError **error);

/** The same for one. */
gboolean pl_game_set(PlGame *game, const char *key, const char *value, GError **error);

/** Gives @game the value that @other has for each setting of a part that both have. */
gboolean pl_game_take_settings(PlGame *game, const PlGame *other, PlPartId id, GError **error);

/** The same, but given @notes it leaves out those that @game cannot take, with a line for each. */
gboolean pl_game_take_some_settings(PlGame *game, const PlGame *other, PlPartId id, GString *notes,
                                    GError **error);

/* For the parts */

/** Reads @text as a number in decimal, or in hex after 0x or $. Returns: whether it is one */
gboolean pl_setting_parse_number(const char *text, guint most, guint *number);

/** Fails with the key of @assignment, and what is wrong with its value. Returns: %FALSE */
gboolean pl_assignment_refuse(const PlAssignment *assignment, GError **error, const char *format,
                              ...) G_GNUC_PRINTF(3, 4);

gboolean pl_keyed_part_matches(PlPartId id, const PlGame *a, const PlGame *b);
gboolean pl_keyed_part_merge(PlPartId id, PlMerge *merge);

/** Defines the PlPart @name. */
#define PL_DEFINE_KEYED_PART(name, id, its_label, its_bytes, its_list, its_assign) \
    static gboolean name##_matches(const PlGame *a, const PlGame *b)               \
    {                                                                              \
        return pl_keyed_part_matches(id, a, b);                                    \
    }                                                                              \
    static GVariant *name##_serialise(const PlGame *game)                          \
    {                                                                              \
        return pl_held_bytes_serialise(id, game);                                  \
    }                                                                              \
    static gboolean name##_deserialise(PlGame *game, GVariant *value)              \
    {                                                                              \
        return pl_held_bytes_deserialise(id, game, value);                         \
    }                                                                              \
    static gboolean name##_merge(PlMerge *merge)                                   \
    {                                                                              \
        return pl_keyed_part_merge(id, merge);                                     \
    }                                                                              \
    const PlPart name = {                                                          \
        .label = (its_label),                                                      \
        .list_bytes = (its_bytes),                                                 \
        .matches = name##_matches,                                                 \
        .type = PL_HELD_BYTES_TYPE,                                                \
        .serialise = name##_serialise,                                             \
        .deserialise = name##_deserialise,                                         \
        .merge = name##_merge,                                                     \
        .list_settings = (its_list),                                               \
        .assign = (its_assign),                                                    \
    }
