#include "config.h"

#include "level/model/pl-language.h"

#include <glib/gi18n.h>
#include <locale.h>

void pl_language_init(void)
{
    const char *folder = g_getenv("TEXTDOMAINDIR");

    (void)setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, folder != NULL ? folder : PL_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

void pl_phrase_add_item(GString *text, const char *item)
{
    /* Translators: this stands between the items of a list. */
    g_string_append(g_string_append(text, text->len > 0 ? _(", ") : ""), item);
}

void pl_phrase_add_sentence(GString *text, const char *sentence)
{
    g_string_append(g_string_append(text, text->len > 0 ? " " : ""), sentence);
}
