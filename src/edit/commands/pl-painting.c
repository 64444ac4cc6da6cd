#include "edit/commands/pl-painting.h"

#include <glib/gi18n.h>

/* The commonest come first, where the digits reach. */
const PlMaterial pl_paints[] = {
    PL_MATERIAL_GROUND,    PL_MATERIAL_BRICKS,    PL_MATERIAL_BLOCKS,      PL_MATERIAL_COINS,
    PL_MATERIAL_QUESTIONS, PL_MATERIAL_POWER_UPS, PL_MATERIAL_PIPE,        PL_MATERIAL_LEDGE,
    PL_MATERIAL_BRIDGE,    PL_MATERIAL_WATER,     PL_MATERIAL_USED_BLOCKS, PL_MATERIAL_HIDDEN_COINS,
    PL_MATERIAL_ROPE,      PL_MATERIAL_METATILE,
};

static const PlName tool_names[PL_N_PAINT_TOOLS] = {
    [PL_PAINT_NONE] = { "select", N_("Select") },
    [PL_PAINT_PENCIL] = { "pencil", N_("Pencil") },
    [PL_PAINT_RECTANGLE] = { "rectangle", N_("Rectangle") },
    [PL_PAINT_FILL] = { "fill", N_("Fill") },
};

int pl_paints_find(PlMaterial material)
{
    for (int i = 0; i < PL_N_PAINTS; i++)
        if (pl_paints[i] == material)
            return i;
    g_return_val_if_reached(0);
}

const PlName *pl_paint_tool_name(PlPaintTool tool)
{
    g_return_val_if_fail(tool < PL_N_PAINT_TOOLS, tool_names);

    return &tool_names[tool];
}

const char *pl_painting_get_label(PlDocument *document, PlMaterial material)
{
    const PlScene *scene = pl_document_get_scene(document);

    /* Its full name does not fit under its picture. */
    if (material == PL_MATERIAL_POWER_UPS)
        return _("Power-Ups");
    return pl_material_label(material, &scene->context, scene->header.style);
}

/* The eraser is put away with its tool, so that nobody takes it up unawares. */
static PlPainting get_start(PlWorkspace *workspace)
{
    PlPainting painting = *pl_workspace_get_last_painting(workspace);

    painting.erases &= pl_workspace_get_painting(workspace) != NULL;
    return painting;
}

/* A drag keeps what it began with. */
static void take(PlWorkspace *workspace, const PlPainting *painting)
{
    if (pl_document_is_editing(pl_workspace_get_document(workspace)))
        return;
    if (painting->tool == PL_PAINT_NONE)
        pl_workspace_set_brush(workspace, NULL);
    else
        pl_workspace_set_painting(workspace, painting);
}

void pl_painting_take_tool(PlWorkspace *workspace, PlPaintTool tool)
{
    PlPainting painting = get_start(workspace);

    painting.tool = tool;
    take(workspace, &painting);
}

void pl_painting_take_material(PlWorkspace *workspace, PlMaterial material)
{
    g_return_if_fail(material < PL_N_MATERIALS);

    PlPainting painting = get_start(workspace);
    painting.erases = material == PL_MATERIAL_NOTHING;
    if (!painting.erases)
        painting.material = material;
    take(workspace, &painting);
}

void pl_painting_take_metatile(PlWorkspace *workspace, guint8 metatile)
{
    take(workspace,
         &(PlPainting){ get_start(workspace).tool, PL_MATERIAL_METATILE, .metatile = metatile });
}

void pl_painting_step_material(PlWorkspace *workspace, int step)
{
    int index = pl_paints_find(get_start(workspace).material);

    pl_painting_take_material(workspace, pl_paints[(index + step + PL_N_PAINTS) % PL_N_PAINTS]);
}

static PlMaterial find_material(const PlGame *game, const PlScene *scene, const PlCell *cell)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(game);
    PlMetatileKind kind = pl_catalogue_identify_metatile(catalogue, cell->metatile);
    PlMaterial like = PL_MATERIAL_NOTHING;

    if (cell->writer < 0)
        return cell->writer == PL_WRITER_FLOOR ? PL_MATERIAL_GROUND : PL_MATERIAL_NOTHING;
    /* Backwards, since ground can have the metatile of bricks or blocks. */
    for (int i = PL_N_PAINTS - 1; i >= 0; i--) {
        PlMaterial material = pl_paints[i];
        guint8 metatile = pl_material_get_metatile(material, pl_game_get_tables(game),
                                                   &scene->context, scene->header.style);

        if (material == PL_MATERIAL_METATILE)
            continue;
        if (metatile == cell->metatile)
            return material;
        if (pl_catalogue_identify_metatile(catalogue, metatile) == kind)
            like = material;
    }
    return like;
}

void pl_painting_pick(PlWorkspace *workspace, int column, int row)
{
    PlDocument *document = pl_workspace_get_document(workspace);
    const PlScene *scene = pl_document_get_scene(document);

    if (!pl_rect_contains(&(PlRect){ 0, 0, (int)scene->grid->n_columns, PL_ROWS }, column, row))
        return;

    const PlGame *game = pl_document_get_game(document);
    const PlCell *cell = &scene->grid->columns[column].cells[row];
    PlMaterial material = find_material(game, scene, cell);
    PlMetatileKind kind =
        pl_catalogue_identify_metatile(pl_game_get_catalogue(game), cell->metatile);
    PlPainting painting = get_start(workspace);
    gboolean is_tile = cell->writer >= (int)scene->objects->n_parsed;
    /* A spring, say, is of no material, and no reason to take the eraser. */
    gboolean is_odd = material == PL_MATERIAL_NOTHING && pl_metatile_info(kind)->solid;

    if (pl_painting_get_material(&painting) == PL_MATERIAL_METATILE || is_tile ||
        (is_odd && pl_game_is_able(game, PL_ABILITY_WIDE_AREAS)))
        pl_painting_take_metatile(workspace, cell->metatile);
    else if (!is_odd)
        pl_painting_take_material(workspace, material);
}
