#include "support/test-player.h"

#define PATIENCE_FRAMES 6000
#define STUCK_FRAMES 4
#define JUMP_FRAMES 28

PlRunEvent test_player_go_on(PlRun *run)
{
    PlRunEvent event = PL_EVENT_NONE;
    guint stuck = 0, jumping = 0;
    int furthest = 0;

    for (guint frame = 0; frame < PATIENCE_FRAMES && event == PL_EVENT_NONE; frame++) {
        PlPlayer player = pl_run_get_player(run);
        gboolean has_control = player.status == PL_PLAYER_IN_CONTROL;
        gboolean swims = pl_pointer_get_type(player.pointer) == PL_AREA_WATER;

        stuck = has_control && (player.standing || swims) && player.x <= furthest ? stuck + 1 : 0;
        furthest = has_control ? MAX(furthest, player.x) : 0;
        jumping = jumping > 0 ? jumping - 1 : stuck > STUCK_FRAMES ? JUMP_FRAMES : 0;
        pl_nes_set_buttons(run->nes, 0, PL_NES_BUTTON_RIGHT | (jumping > 0 ? PL_NES_BUTTON_A : 0));
        event = pl_run_frame(run, NULL, NULL);
    }
    return event;
}

PlRunEvent test_player_hold(PlRun *run, guint8 buttons)
{
    PlRunEvent event = PL_EVENT_NONE;

    pl_nes_set_buttons(run->nes, 0, buttons);
    for (guint frame = 0; frame < PATIENCE_FRAMES && event == PL_EVENT_NONE; frame++)
        event = pl_run_frame(run, NULL, NULL);
    return event;
}

PlPlayer test_player_settle(PlRun *run)
{
    guint standing = 0;

    pl_nes_set_buttons(run->nes, 0, 0);
    for (guint frame = 0; frame < PATIENCE_FRAMES && standing <= STUCK_FRAMES; frame++) {
        g_assert_cmpint(pl_run_frame(run, NULL, NULL), ==, PL_EVENT_NONE);

        PlPlayer player = pl_run_get_player(run);
        standing = player.status == PL_PLAYER_IN_CONTROL && player.standing ? standing + 1 : 0;
    }
    g_assert_cmpuint(standing, >, STUCK_FRAMES);
    return pl_run_get_player(run);
}
