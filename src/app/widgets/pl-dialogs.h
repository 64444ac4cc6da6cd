/* pl-dialogs.h: messages, questions and file choosers.
 *
 * Later versions of GTK and libadwaita replace these widgets, so nothing else names them. All text
 * is plain, never markup. Callbacks get the parent window, and are not called once it is gone.
 */
#pragma once

#include <adwaita.h>

typedef struct {
    const char *id;
    const char *label; /* translated, with a mnemonic */
    AdwResponseAppearance appearance;
} PlResponse;

typedef struct {
    const char *heading, *body;
    /* Up to one without an id. Esc gives the first, and Return the suggested one. */
    PlResponse responses[4];
    GtkWidget *extra; /* nullable; shown under the body */
} PlQuestion;

typedef void (*PlResponseFunc)(gpointer parent, const char *response, gpointer data);

/** Shows a message that needs no answer. */
void pl_dialog_tell(gpointer parent, const char *heading, const char *body);

/** @destroy (nullable) frees @data once the dialog is gone. */
void pl_dialog_ask(gpointer parent, const PlQuestion *question, PlResponseFunc func, gpointer data,
                   GDestroyNotify destroy);

typedef struct {
    const char *name;        /* marked with N_() */
    const char *suffixes[8]; /* without the dot, up to a NULL */
} PlFileType;

typedef struct {
    const char *title;
    GtkFileChooserAction action;
    const PlFileType *type; /* nullable; "All Files" is offered beside it */
    GFile *folder;          /* nullable */
    const char *name;       /* nullable: the one to suggest for saving */
} PlFileRequest;

/** @file is %NULL if the user cancelled. */
typedef void (*PlFileFunc)(gpointer parent, GFile *file, gpointer data);

void pl_choose_file(gpointer parent, const PlFileRequest *request, PlFileFunc func, gpointer data,
                    GDestroyNotify destroy);
