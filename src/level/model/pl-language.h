/* pl-language.h: the user's language: finding its translations, and putting phrases together. */
#pragma once

#include <glib.h>

/** Takes on the user's locale. Translations are where they were installed, or in $TEXTDOMAINDIR. */
void pl_language_init(void);

/** Appends @item to the list in @text, after a separator unless it is the first. */
void pl_phrase_add_item(GString *text, const char *item);

/** Appends @sentence to the paragraph in @text. */
void pl_phrase_add_sentence(GString *text, const char *sentence);
