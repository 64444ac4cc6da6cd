#include "level/model/pl-phrase.h"

#include <glib/gi18n.h>

void pl_phrase_add_item(GString *text, const char *item)
{
    /* Translators: this stands between the items of a list. */
    g_string_append(g_string_append(text, text->len > 0 ? _(", ") : ""), item);
}

void pl_phrase_add_sentence(GString *text, const char *sentence)
{
    g_string_append(g_string_append(text, text->len > 0 ? " " : ""), sentence);
}
