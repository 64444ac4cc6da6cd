/* pl-colour-survey.h: the game's colours as people are shown them: in rows, each with its users.
 *
 * What uses a colour is read from the pixels of the metatiles and figures, and from the levels.
 */
#pragma once

#include "edit/things/pl-subject.h"
#include "game/art/pl-colour-keys.h"

/** Some colours of one source: a sky, those of one palette, or a few steps. */
typedef struct {
    PlColourSource source;
    guint32 slots; /* a bit for each; never none */
} PlColourRow;

typedef struct PlColourSurvey PlColourSurvey;

PlColourSurvey *pl_colour_survey_new(void);
void pl_colour_survey_free(PlColourSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlColourSurvey, pl_colour_survey_free)

/** Has the next update take in the colours that @area has of its own. */
void pl_colour_survey_set_area(PlColourSurvey *survey, const PlArea *area);

/**
 * pl_colour_survey_update:
 * @is_hurried: in the middle of an edit. Only the colours are then read, and not who uses them.
 *
 * It must come before the functions below.
 *
 * Returns: whether the users were read anew
 */
gboolean pl_colour_survey_update(PlColourSurvey *survey, const PlGame *game, gboolean is_hurried);

/** Returns: (transfer none): all the colours */
const PlColourTable *pl_colour_survey_get_table(const PlColourSurvey *survey);

/** Returns: (transfer full): the PlColourRows of @source; none if the game has no such thing */
GArray *pl_colour_survey_list_rows(const PlColourSurvey *survey, PlColourSource source);

/** Returns: (transfer full): what is drawn with @row and what shares its bytes, as sentences */
char *pl_colour_survey_describe(const PlColourSurvey *survey, const PlColourRow *row);

/** Returns: (transfer full): the same for one colour, and in which levels it shows */
char *pl_colour_survey_describe_colour(const PlColourSurvey *survey, const PlColour *colour);

/** Returns: (transfer full): when the game shows @source: in which levels, or on which screens */
char *pl_colour_survey_describe_source(const PlColourSurvey *survey, PlColourSource source);

/** Returns: (transfer full): the name of @row, with that of its source if it stands @alone */
char *pl_colour_row_get_label(const PlColourRow *row, const PlCatalogue *catalogue, gboolean alone);

/* What was pointed at */

/** Returns: (transfer full): PlColourRows with just the colours that the pixels of @subject show */
GArray *pl_subject_list_colours(const PlSubject *subject, const PlLayout *layout);

/** Returns: (transfer none): its translated name */
const char *pl_colour_survey_name_subject(const PlColourSurvey *survey, const PlSubject *subject,
                                          const PlLayout *layout);
