/* pl-wording.h: all that a game says outside its title screen, as lines and words.
 *
 * It is read from a layout, changed, and then written by pl-text-writer.h.
 */
#pragma once

#include "game/screens/pl-text-packer.h"

/** Strings that have no place of their own. The game writes them into fields. */
typedef enum {
    PL_WORD_PLAYER_1,
    PL_WORD_PLAYER_2,
    PL_WORD_NO_DISK,
    PL_WORD_BATTERY,
    PL_WORD_WRONG_SIDE,
    PL_N_WORDS,
} PlWordId;

/** The sequels keep so many bytes for each name. */
#define PL_NAME_SLOT 5

/** What the thanks to the second player are spelt as while they follow those to the first. */
#define PL_SAME_THANKS "{same}"

typedef struct {
    guint length; /* without spaces at its end */
    guint8 tiles[PL_NAMETABLE_COLUMNS];
} PlWord;

typedef struct {
    PlTextMap map;
    PlWord words[PL_N_WORDS];
    guint name_width; /* to which the game's code pads both names */
    gboolean has_same_thanks;
    PlPassage passages[PL_N_TEXTS];
} PlWording;

/** Returns: (transfer full): the wording, for g_free(); it lasts as long as @layout */
PlWording *pl_wording_new(const PlLayout *layout);

PlLettering pl_wording_get_lettering(const PlWording *self, PlTextId id);

/** Returns: (transfer full): the value of a text that the map has */
char *pl_wording_spell(const PlWording *self, PlTextId id);

/** Takes any spelling of lines that are on the screen. Set the names first. */
gboolean pl_wording_set(PlWording *self, PlTextId id, const char *value, GError **error);

/** Fails if @id, as it now is, cannot be shown, or is in the way of something. */
gboolean pl_wording_check(const PlWording *self, PlTextId id, GError **error);

/** Returns: the translated reason for a text or word that is not found */
const char *pl_wording_explain_absence(void);

/* Words */

const char *pl_word_get_key(PlWordId id);
const char *pl_word_get_label(PlWordId id); /* translated */

/** Returns: whether games like this one have the word */
gboolean pl_wording_knows_word(const PlWording *self, PlWordId id);

/** Returns: whether it was found, with all that shows it */
gboolean pl_wording_has_word(const PlWording *self, PlWordId id);

/** Returns: (transfer full) */
char *pl_wording_spell_word(const PlWording *self, PlWordId id);
gboolean pl_wording_set_word(PlWording *self, PlWordId id, const char *value, GError **error);

/** Fills @width @tiles with the word, and then with spaces. */
void pl_wording_pad_word(const PlWording *self, PlWordId id, guint8 *tiles, guint width);

/** Returns: the name of @player without the spaces that may lead it */
PlWord pl_wording_get_bare_name(const PlWording *self, PlWordId player);

gboolean pl_word_equal(const PlWord *a, const PlWord *b);
gboolean pl_wording_names_equal(const PlWording *a, const PlWording *b);
