/* pl-json-reader.h: reads the JSON that people edit, within the limits of pl-area-error.h, and
 * words what is wrong with it. A reader takes the members of one object.
 *
 * The first mistake is kept, and the calls after it do nothing, so a caller reads all that it wants
 * and asks once, at the end. A member that nobody asked for is a mistake too: most likely a typo.
 */
#pragma once

#include <json-glib/json-glib.h>

#include "level/model/pl-context.h"

#define PL_JSON_MAX_MEMBERS 16

typedef struct {
    JsonObject *object;
    char *where; /* such as "Object 3 (pipe)" */
    GError *error;
    const char *asked[PL_JSON_MAX_MEMBERS + 1]; /* ends with NULL */
    guint n_asked;
} PlJsonReader;

/** Returns: (transfer full) (nullable): the one document in @bytes, or %NULL with what is wrong */
JsonNode *pl_json_parse(GBytes *bytes, GError **error);

/** Starts on @node, and takes @where. */
void pl_json_reader_init(PlJsonReader *reader, JsonNode *node, char *where);

/** Returns: whether all was well. The reader is cleared either way. */
gboolean pl_json_reader_finish(PlJsonReader *reader, GError **error);

/** Finishes @inner, whose mistake becomes that of @outer. */
void pl_json_reader_finish_into(PlJsonReader *inner, PlJsonReader *outer);

/** Adds what is now known of the object to its description in messages. */
void pl_json_reader_describe(PlJsonReader *reader, const char *detail);

void pl_json_reader_fail(PlJsonReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

gboolean pl_json_reader_has(PlJsonReader *reader, const char *member);

/* Each of these needs its member. After a mistake the result is @min, FALSE, "", 0 or NULL. */
int pl_json_reader_int(PlJsonReader *reader, const char *member, int min, int max);
gboolean pl_json_reader_boolean(PlJsonReader *reader, const char *member);
/* Both take a name in any case, with spaces around it, and with spaces or _ for its hyphens. */
char *pl_json_reader_name(PlJsonReader *reader, const char *member);
guint pl_json_reader_choice(PlJsonReader *reader, const char *member, const PlName *names,
                            guint n_names);
JsonArray *pl_json_reader_array(PlJsonReader *reader, const char *member);
JsonNode *pl_json_reader_node(PlJsonReader *reader, const char *member);

/** Returns: the metatile that a string such as "0x89" or "$89" spells */
guint8 pl_json_reader_metatile(PlJsonReader *reader, const char *member);

/** Returns: the area pointer that a string such as "0x25" or "$25" spells */
guint8 pl_json_reader_pointer(PlJsonReader *reader, const char *member);

/** Returns: (transfer full) (nullable): the bytes that a string of hex digits spells */
GBytes *pl_json_reader_hex(PlJsonReader *reader, const char *member);
