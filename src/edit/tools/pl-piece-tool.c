/* The tool that places a ready-made piece or a stamp. */
#include "edit/pieces/pl-piece-commands.h"
#include "edit/tools/pl-tool.h"

typedef struct {
    PlPlacer *placer;
    PlPlacement *placement;
    PlScene *ghost;  /* NULL unless the placement has a game */
    PlRevision base; /* of the scene from which the ghost was made */
} Piece;

static PlCursorShape claim_piece(const PlGesture *gesture, const PlPointer *pointer)
{
    return pl_workspace_get_piece(gesture->workspace) != NULL && pointer->row < PL_ROWS &&
                   pl_document_can_edit(gesture->document)
               ? PL_CURSOR_PLACE
               : PL_CURSOR_NONE;
}

static void forget_placement(Piece *self)
{
    g_clear_pointer(&self->placement, pl_placement_free);
    g_clear_pointer(&self->ghost, pl_scene_unref);
}

static void clear_piece(gpointer state)
{
    forget_placement(state);
    g_clear_pointer(&((Piece *)state)->placer, pl_placer_free);
}

static void update_placement(Piece *self, PlDocument *document, const PlPointer *pointer)
{
    const PlScene *base = pl_document_get_scene(document);
    const PlPlacement *old = self->placement;

    if (old != NULL && old->column == pointer->column && old->row == pointer->row &&
        self->base == base->revision)
        return;
    forget_placement(self);
    self->base = base->revision;
    self->placement = pl_placer_try(self->placer, pointer->column, pointer->row);

    const PlGame *game = self->placement->game;
    const PlRect *cells = &self->placement->cells;
    if (game != NULL)
        self->ghost = pl_scene_new(
            game, pl_game_get_area(game, base->area->id), &base->context, base->builder,
            MAX((int)base->grid->n_columns, cells->column + cells->width + PL_PAGE_COLUMNS));
}

static PlRevision get_revision(const PlGesture *gesture)
{
    return pl_game_get_revision(pl_document_get_game(gesture->document));
}

static void hover_piece(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Piece *self = state;
    PlDocument *document = gesture->document;

    if (pointer->column != gesture->start.column || pointer->row != gesture->start.row)
        gesture->placed.piece = NULL;
    /* A second one there would be refused, which would look as if the first had been. */
    if (gesture->placed.piece == pl_workspace_get_piece(gesture->workspace) &&
        gesture->placed.revision == get_revision(gesture))
        return;
    if (self->placer == NULL || !pl_placer_is_for(self->placer, pl_document_get_game(document),
                                                  pl_document_get_place(document),
                                                  pl_workspace_get_piece(gesture->workspace))) {
        clear_piece(self);
        self->placer = pl_placer_new_for_workspace(gesture->workspace);
    }
    update_placement(self, document, pointer);
    gesture->feedback.ghost = self->ghost;
    gesture->feedback.placement = self->placement;
}

static void press_piece(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    PlRevision before = get_revision(gesture);

    pl_command_place_piece(gesture->workspace, pointer->column, pointer->row);
    gesture->placed.revision = get_revision(gesture);
    gesture->placed.piece =
        gesture->placed.revision != before ? pl_workspace_get_piece(gesture->workspace) : NULL;
}

const PlTool pl_piece_tool = { claim_piece, hover_piece, press_piece, .state_size = sizeof(Piece),
                               .clear_state = clear_piece };
