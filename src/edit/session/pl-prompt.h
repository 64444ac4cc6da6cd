/* pl-prompt.h: what is put before the user, as plain data: questions, file choosers and notices.
 *
 * All text is plain, never markup. Whoever shows a prompt copies what it needs of it.
 */
#pragma once

#include <gio/gio.h>

#include "game/model/pl-game.h"

typedef enum {
    PL_RESPONSE_PLAIN,
    PL_RESPONSE_SUGGESTED,
    PL_RESPONSE_DESTRUCTIVE,
} PlResponseStyle;

typedef struct {
    const char *id;
    const char *label; /* translated, with a mnemonic */
    PlResponseStyle style;
} PlResponse;

/** One row of a list to pick from. */
typedef struct {
    guint index;
    char *title;
    char *note; /* nullable */
    PlId area;  /* of the question's game, to be pictured; or PL_NO_ID */
} PlChoice;

/** Returns: (transfer full) (element-type PlChoice): an empty list */
GArray *pl_choices_new(void);
void pl_choices_add(GArray *choices, const char *title, const char *note, PlId area);

typedef struct {
    const char *heading, *body;
    /* Up to one without an id. Esc gives the first, and Return the suggested one. */
    PlResponse responses[4];
    GArray *choices;    /* nullable, but not empty */
    const PlGame *game; /* whose areas the choices are, if any */
    const char *quote;  /* nullable: text for the user to copy */
    const char *text;   /* nullable: what a line for the user to type in starts with */
} PlQuestion;

typedef struct {
    const char *name;        /* marked with N_() */
    const char *suffixes[9]; /* without the dot, up to a NULL */
} PlFileType;

typedef struct {
    const char *title;
    const PlFileType *type; /* nullable; "All Files" is offered beside it */
    GFile *folder;          /* nullable */
    const char *name;       /* the one to suggest for saving; NULL asks for a file to open */
    gboolean is_folder;     /* it asks for a folder instead, which may be made there and then */
} PlFileRequest;

typedef struct {
    const char *response;   /* to a question */
    const PlChoice *choice; /* the selected one; NULL with the first response, which declines */
    GFile *file;            /* for a request; one that is cancelled gets no answer */
    const char *text;       /* as it was typed, if the question had a line for that */
} PlAnswer;

#define pl_answer_is(answer, id) g_str_equal((answer)->response, id)

typedef void (*PlAnswerFunc)(gpointer asker, const PlAnswer *answer, gpointer data);

/** Where an answer goes, unless the window is gone by then. Any member may be %NULL. */
typedef struct {
    PlAnswerFunc func;
    gpointer asker, data;
    GDestroyNotify destroy; /* frees @data once the prompt is gone */
} PlReply;

/** A notice on a topic takes the place of the last one on it. */
typedef enum {
    PL_TOPIC_NONE,
    PL_TOPIC_EDIT,
    PL_TOPIC_FILE,
    PL_TOPIC_ROOM,
    PL_N_TOPICS,
} PlTopic;

typedef struct {
    const char *text; /* NULL only takes the last one away */
    PlTopic topic;
    const char *button, *action; /* nullable: a label, and what it activates */
    gboolean is_urgent;          /* it does not wait for other notices to pass */
} PlNotice;
