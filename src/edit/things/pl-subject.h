/* pl-subject.h: what the user has pointed at in the picture, to change how it looks. */
#pragma once

#include "edit/things/pl-hit.h"
#include "render/pl-figure.h"

typedef enum {
    PL_SUBJECT_NONE,
    PL_SUBJECT_METATILE, /* the sky is one too */
    PL_SUBJECT_FIGURE,
} PlSubjectKind;

typedef struct {
    PlSubjectKind kind;
    PlTheme theme; /* in which it was seen */
    guint8 metatile;
    PlFigure figure;
} PlSubject;

/** Returns: the figure in a cell of @scene, or else its metatile */
PlSubject pl_subject_at(PlArt *art, const PlScene *scene, int column, int row, PlHidden hidden);
