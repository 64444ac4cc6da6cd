#include "edit/things/pl-subject.h"

#include "render/pl-render.h"

PlSubject pl_subject_at(PlArt *art, const PlScene *scene, int column, int row, PlHidden hidden)
{
    PlRenderFlags shown = hidden & PL_HIDDEN_ENEMIES ? PL_RENDER_FIXTURES : PL_RENDER_ALL;
    PlSubject subject = { .theme = art->theme };

    if (row < 0 || row >= PL_ROWS || column < 0)
        return subject;
    if (column < (int)scene->grid->n_columns)
        subject.metatile = scene->grid->columns[column].cells[row].metatile;
    subject.figure = pl_render_find_figure(art, scene, column, row, shown);
    subject.kind = subject.figure.n_sprites > 0 ? PL_SUBJECT_FIGURE : PL_SUBJECT_METATILE;
    return subject;
}
