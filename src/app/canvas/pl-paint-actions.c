#include "app/canvas/pl-paint-actions.h"

#include "edit/commands/pl-painting.h"

static void take_tool(GSimpleAction *action, GVariant *id, gpointer workspace)
{
    for (PlPaintTool tool = 0; tool < PL_N_PAINT_TOOLS; tool++)
        if (g_str_equal(pl_paint_tool_name(tool)->id, g_variant_get_string(id, NULL)))
            pl_painting_take_tool(workspace, tool);
}

static void take_material(GSimpleAction *action, GVariant *index, gpointer workspace)
{
    int paint = g_variant_get_int32(index);

    g_return_if_fail(paint >= 0 && paint < PL_N_PAINTS);

    pl_painting_take_material(workspace, pl_paints[paint]);
}

static void take_eraser(GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
    pl_painting_take_material(workspace, PL_MATERIAL_NOTHING);
}

void pl_paint_actions_add(GActionMap *actions, PlWorkspace *workspace)
{
    static const GActionEntry entries[] = {
        { "tool", take_tool, "s", "''" },
        { "material", take_material, "i" },
        { "eraser", take_eraser, NULL, "false" },
    };

    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), workspace);
}

static void set_state(GActionMap *actions, const char *name, GVariant *state)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, name)), state);
}

void pl_paint_actions_update(GActionMap *actions, PlWorkspace *workspace)
{
    const PlPainting *painting = pl_workspace_get_painting(workspace);
    const char *tool = pl_paint_tool_name(painting != NULL ? painting->tool : PL_PAINT_NONE)->id;
    gboolean has_other = painting == NULL && pl_workspace_is_holding(workspace);

    set_state(actions, "tool", g_variant_new_string(has_other ? "" : tool));
    set_state(actions, "eraser", g_variant_new_boolean(painting != NULL && painting->erases));
}
