#include "play/pl-trail.h"

/* No step of the player's is this long, in pixels; a maze or a restart has moved him. */
#define MAX_STEP 16
/* Ten minutes; older points are forgotten. */
#define MAX_POINTS 36000

static PlTrailMark choose_mark(const PlPlayer *last, const PlPlayer *player)
{
    if (player->status == PL_PLAYER_ABSENT)
        return PL_TRAIL_GAP;
    if (player->status == PL_PLAYER_DEAD)
        return last->status == PL_PLAYER_DEAD ? PL_TRAIL_GAP : PL_TRAIL_DEATH;
    if (last->status == PL_PLAYER_ABSENT || last->status == PL_PLAYER_DEAD ||
        last->pointer != player->pointer || ABS(player->x - last->x) > MAX_STEP ||
        ABS(player->y - last->y) > MAX_STEP)
        return PL_TRAIL_START;
    if (player->jumping && last->standing)
        return PL_TRAIL_JUMP;
    return player->standing && !last->standing ? PL_TRAIL_LANDING : PL_TRAIL_MOVE;
}

void pl_trail_add(PlTrail *trail, const PlPlayer *player)
{
    g_return_if_fail(trail != NULL && player != NULL);

    PlPlayer last = trail->len > 0 ? g_array_index(trail, PlTrailPoint, trail->len - 1).player
                                   : (PlPlayer){ 0 };
    PlTrailPoint point = { choose_mark(&last, player), *player };

    if (point.mark == PL_TRAIL_JUMP)
        point.player.y = last.y;
    if (trail->len == MAX_POINTS)
        g_array_remove_range(trail, 0, MAX_POINTS / 10);
    g_array_append_val(trail, point);
}

const PlTrailPoint *pl_trail_get_points(const PlTrail *trail, guint *n_points)
{
    *n_points = trail->len;
    return (const PlTrailPoint *)trail->data;
}

const PlTrailPoint *pl_trail_get_end(const PlTrail *trail)
{
    for (guint i = trail->len; i > 0; i--) {
        const PlTrailPoint *point = &g_array_index(trail, PlTrailPoint, i - 1);

        if (point->mark != PL_TRAIL_GAP)
            return point;
    }
    return NULL;
}

gboolean pl_trail_point_is_in(const PlTrailPoint *point, const PlPlace *place)
{
    if (point->mark == PL_TRAIL_GAP || point->player.area != place->area)
        return FALSE;
    return place->area != PL_NO_ID || point->player.pointer == place->pointer;
}
