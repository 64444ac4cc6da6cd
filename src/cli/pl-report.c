#include "cli/pl-report.h"

#include <glib/gi18n.h>

#include "edit/check/pl-checker.h"

#define LABEL_WIDTH 14

JsonArray *pl_report_add_array(JsonObject *object, const char *name)
{
    JsonArray *array = json_array_new();

    json_object_set_array_member(object, name, array);
    return array;
}

JsonObject *pl_report_append_object(JsonArray *array)
{
    JsonObject *object = json_object_new();

    json_array_add_object_element(array, object);
    return object;
}

void pl_report_set_pointer(JsonObject *object, guint8 pointer)
{
    g_autofree char *text = g_strdup_printf("0x%02x", pointer);

    json_object_set_string_member(object, "pointer", text);
}

void pl_report_append_cell(GString *line, const char *text, guint width)
{
    int used = 0;

    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at))
        used += g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
    g_string_append_printf(line, "%s%*s", text, MAX((int)width - used, 1), "");
}

void pl_report_append_fact(GString *text, const char *label, const char *format, ...)
{
    va_list arguments;

    pl_report_append_cell(text, label, LABEL_WIDTH);
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    g_string_append_c(text, '\n');
}

const char *pl_builder_get_id(PlBuilder builder)
{
    return builder == PL_BUILDER_CARTRIDGE ? "cartridge" : "native";
}

void pl_report_note(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* File names and arguments may be any bytes. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_printerr("%s: %s\n", g_get_prgname(), valid);
}

void pl_report_notes(JsonObject *report, const char *notes)
{
    g_auto(GStrv) lines = g_strsplit(notes, "\n", -1);
    JsonArray *list = pl_report_add_array(report, "notes");

    for (GStrv line = lines; *line != NULL; line++) {
        if (**line == '\0')
            continue;
        pl_report_note("%s", *line);
        json_array_add_string_element(list, *line);
    }
}

void pl_report_new_errors(const PlGame *game, PlRom *before)
{
    g_autoptr(GArray) problems = pl_game_check(game);
    g_autoptr(GArray) errors = pl_new_errors_find(game, problems, before);
    g_auto(GStrv) lines = pl_new_errors_describe(game, errors);
    g_autofree char *list = g_strjoinv("\n  ", lines);

    if (errors->len > 0)
        pl_report_note(ngettext("The game has %u new error:\n  %s",
                                "The game has %u new errors:\n  %s", errors->len),
                       errors->len, list);
}
