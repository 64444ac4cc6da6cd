/* pl-phrase.h: putting translated words together. */
#pragma once

#include <glib.h>

/** Appends @item to the list in @text, after a separator unless it is the first. */
void pl_phrase_add_item(GString *text, const char *item);

/** Appends @sentence to the paragraph in @text. */
void pl_phrase_add_sentence(GString *text, const char *sentence);
