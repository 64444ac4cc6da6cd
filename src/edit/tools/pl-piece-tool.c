/* The tool that places a ready-made piece or a stamp. */
#include "edit/pieces/pl-piece-commands.h"
#include "edit/tools/pl-tool.h"

typedef struct {
    PlPlacer *placer;
    PlPlacement *placement;
    PlScene *ghost;  /* NULL unless the placement has a game */
    PlRevision base; /* of the scene from which the ghost was made */

    /* The last press, until the pointer leaves its cell */
    PlPiece *pressed; /* or NULL */
    PlPointer press;
    PlRevision before_press; /* of the game */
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
    g_clear_pointer(&((Piece *)state)->pressed, pl_piece_unref);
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

/* A second one there would be refused, which would look as if the first had been. */
static gboolean has_just_placed(const Piece *self, const PlGesture *gesture, const PlPointer *pointer)
{
    return self->pressed == pl_workspace_get_piece(gesture->workspace) &&
           self->press.column == pointer->column && self->press.row == pointer->row &&
           self->before_press != pl_game_get_revision(pl_document_get_game(gesture->document));
}

static void hover_piece(gpointer state, PlGesture *gesture, const PlPointer *pointer)
{
    Piece *self = state;
    PlDocument *document = gesture->document;

    if (has_just_placed(self, gesture, pointer))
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
    Piece *self = state;

    clear_piece(self);
    self->pressed = pl_piece_ref(pl_workspace_get_piece(gesture->workspace));
    self->press = *pointer;
    self->before_press = pl_game_get_revision(pl_document_get_game(gesture->document));
    pl_command_place_piece(gesture->workspace, pointer->column, pointer->row);
}

const PlTool pl_piece_tool = { claim_piece, hover_piece, press_piece, .state_size = sizeof(Piece),
                               .clear_state = clear_piece };
