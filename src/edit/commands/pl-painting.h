/* pl-painting.h: taking up the painting tools and their materials. None of it is an edit. */
#pragma once

#include "edit/document/pl-workspace.h"

/** The materials but the eraser's, in the order in which people are offered them. */
#define PL_N_PAINTS (PL_N_MATERIALS - 1)
extern const PlMaterial pl_paints[PL_N_PAINTS];

/** Returns: where @material is in that order */
int pl_paints_find(PlMaterial material);

/** Returns: the tool's id and label */
const PlName *pl_paint_tool_name(PlPaintTool tool);

/** Returns: what a stroke would be made of: the material in hand, or the eraser's */
static inline PlMaterial pl_painting_get_material(const PlPainting *painting)
{
    return painting->erases ? PL_MATERIAL_NOTHING : painting->material;
}

/** Returns: the translated name that @material has in the shown area */
const char *pl_painting_get_label(PlDocument *document, PlMaterial material);

/** Takes up @tool, or for PL_PAINT_NONE puts away whatever is in hand. */
void pl_painting_take_tool(PlWorkspace *workspace, PlPaintTool tool);

/* Each of these takes up the last tool too, if none is in hand. */

/** PL_MATERIAL_NOTHING is the eraser, and any other ends erasing. */
void pl_painting_take_material(PlWorkspace *workspace, PlMaterial material);

/** Takes PL_MATERIAL_METATILE, with this one. */
void pl_painting_take_metatile(PlWorkspace *workspace, guint8 metatile);

/** Takes the next material, or for a @step of -1 the one before. */
void pl_painting_step_material(PlWorkspace *workspace, int step);

/** The eyedropper: takes the material that a cell shows, or the eraser if it is empty. It takes
 * the metatile itself while one is in hand, or if the cell has a tile. */
void pl_painting_pick(PlWorkspace *workspace, int column, int row);
