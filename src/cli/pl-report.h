/* pl-report.h: small pieces of reports, as text and as JSON, and notes on standard error. */
#pragma once

#include <json-glib/json-glib.h>

#include "game/build/pl-scene.h"

/** Returns: (transfer none): a new array, which is the member @name of @object */
JsonArray *pl_report_add_array(JsonObject *object, const char *name);

/** Returns: (transfer none): a new object at the end of @array */
JsonObject *pl_report_append_object(JsonArray *array);

/** Sets the member "pointer" as an AREA argument spells it. */
void pl_report_set_pointer(JsonObject *object, guint8 pointer);

/** Appends @text, and spaces up to @width characters; at least one. */
void pl_report_append_cell(GString *line, const char *text, guint width);

/** Appends a line with @label and then the value, for reports that are lists of facts. */
void pl_report_append_fact(GString *text, const char *label, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

const char *pl_builder_get_id(PlBuilder builder);

/** Tells the user, on standard error, of the errors that @game has and @before has not. */
void pl_report_new_errors(const PlGame *game, PlRom *before);

/** Tells the user of each line of @notes, and makes them the member "notes" of @report. */
void pl_report_notes(JsonObject *report, const char *notes);

/** Tells the user something on standard error, beside a result. */
void pl_report_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
