/* pl-json-text.h: an area file's text as a JSON tree, within the limits of pl-area-file.h. */
#pragma once

#include <json-glib/json-glib.h>

/** Returns: (transfer full) (nullable): the one document in @bytes, or %NULL with what is wrong */
JsonNode *pl_json_parse(GBytes *bytes, GError **error);
