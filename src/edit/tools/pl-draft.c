#include "edit/tools/pl-draft.h"

#include "edit/things/pl-cells.h"
#include "game/build/pl-fitting.h"

static void forget_fit(PlDraft *self)
{
    g_clear_pointer(&self->fit, pl_fit_free);
    g_clear_pointer(&self->ghost, pl_scene_unref);
}

void pl_draft_clear(PlDraft *self)
{
    forget_fit(self);
    g_clear_pointer(&self->game, pl_game_free);
}

void pl_draft_begin(PlDraft *self, PlDocument *document)
{
    const PlGame *game = pl_document_get_game(document);
    const PlPlace *place = pl_document_get_place(document);
    PlContext context = pl_area_get_context(pl_document_get_area(document), place->world);

    if (self->game != NULL && pl_game_get_revision(self->game) == pl_game_get_revision(game) &&
        self->area->id == place->area && pl_context_equal(&self->site.context, &context))
        return;
    pl_draft_clear(self);
    self->game = pl_game_copy(game);
    self->area = pl_game_get_area(self->game, place->area);
    self->site = pl_game_get_site(self->game, place->area, &context);
}

void pl_draft_set(PlDraft *self, const PlStroke *stroke, PlFit *fit)
{
    forget_fit(self);
    self->stroke = *stroke;
    self->fit = fit;
}

static void give_feedback(const PlDraft *self, PlFeedback *feedback)
{
    feedback->stroke = &self->stroke;
    feedback->fit = self->fit;
    feedback->ghost = NULL;
}

void pl_draft_show(PlDraft *self, PlGesture *gesture)
{
    const PlScene *base = pl_document_get_scene(gesture->document);

    if (self->ghost == NULL && self->fit->has_changed)
        self->ghost = pl_scene_new(
            self->game, self->fit->area, &base->context, PL_BUILDER_AUTOMATIC,
            MAX((int)base->grid->n_columns, pl_stroke_find_end(&self->stroke) + PL_PAGE_COLUMNS));
    give_feedback(self, &gesture->feedback);
    gesture->feedback.ghost = self->ghost;
}

void pl_draft_apply(const PlDraft *self, PlGesture *gesture, const char *label)
{
    PlGame *game = pl_gesture_edit(gesture, label);

    if (self->fit->has_changed)
        pl_game_replace_area(game, self->area->id, self->fit->area);
    give_feedback(self, &gesture->feedback);
    pl_document_update(gesture->document);
}

void pl_draft_finish(const PlDraft *self, PlGesture *gesture)
{
    if (self->fit != NULL)
        pl_workspace_set_marks(gesture->workspace, self->fit->marks);
}
