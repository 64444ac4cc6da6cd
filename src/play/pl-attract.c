#include "play/pl-attract.h"

#include <glib/gi18n.h>

#include "game/io/pl-playable.h"
#include "game/layout/pl-recording-symbols.h"
#include "play/pl-steering.h"

/* The title screen counts its wait in a byte, in units of 21 frames. */
#define MAX_WAIT_FRAMES (256 * 21)
/* A game that misses so many in a row hangs. */
#define MAX_MISSED_FRAMES 120

static void follow_player(PlAttract *attract, const PlRun *run)
{
    PlPlayer player = pl_run_get_player_in(run, PL_MODE_TITLE);

    if (player.status != PL_PLAYER_ABSENT)
        attract->player = player;
    if (player.status == PL_PLAYER_DEAD)
        attract->state = PL_ATTRACT_DIED;
}

/* Starting */

/* The level runs behind the title, so the wait cannot be left out. Returns: whether it has ended */
static gboolean wait_for_demo(PlAttract *attract, PlRun *run)
{
    g_autofree void *before = g_malloc(pl_nes_get_snapshot_size(run->nes));
    guint n_missed = 0;

    for (guint frame = 0; frame < MAX_WAIT_FRAMES && n_missed < MAX_MISSED_FRAMES; frame++) {
        follow_player(attract, run);
        if (attract->state == PL_ATTRACT_DIED || !pl_run_is_at_title(run))
            return FALSE;
        pl_nes_save_snapshot(run->nes, before);
        pl_nes_run_frame(run->nes, NULL, NULL);
        if (pl_run_get(run, PL_SYMBOL_RECORDING_STEP) != 0) {
            pl_nes_load_snapshot(run->nes, before);
            return TRUE;
        }
        n_missed = pl_nes_pads_were_read(run->nes) ? 0 : n_missed + 1;
    }
    return FALSE;
}

static gboolean reach_demo(PlAttract *attract, PlRun *run, GError **error)
{
    if (pl_run_until(run, pl_run_is_at_title) && wait_for_demo(attract, run))
        return TRUE;
    return pl_run_fail(run,
                       attract->state == PL_ATTRACT_DIED
                           ? _("The player dies on the title screen, before its demo starts.")
                           : _("The title screen never starts its demo. Look for problems in the "
                               "first level."),
                       error);
}

static gboolean shows_table(const PlRun *run, PlSymbol table, guint size)
{
    for (guint i = 0; i < size; i++) {
        if (pl_run_get_at(run, table, i) != pl_layout_read(run->layout, table, i))
            return FALSE;
    }
    return TRUE;
}

/* A recording writes into the console's copy of the tables, and only between two frames. */
static gboolean check_tables_show(const PlRun *run, guint room, GError **error)
{
    if (shows_table(run, PL_SYMBOL_RECORDING_BUTTONS, room) &&
        shows_table(run, PL_SYMBOL_RECORDING_LENGTHS, room))
        return TRUE;
    g_set_error_literal(error, PL_RUN_ERROR, PL_RUN_ERROR_UNSUPPORTED,
                        _("This ROM keeps its demo in a bank that Plumbline cannot record into."));
    return FALSE;
}

static PlRun *switch_on(const PlGame *game, GError **error)
{
    if (pl_recording_get_room(pl_game_get_layout(game)) == 0) {
        g_set_error_literal(error, PL_RUN_ERROR, PL_RUN_ERROR_UNSUPPORTED,
                            pl_recording_explain_absence());
        return NULL;
    }

    g_autoptr(PlGame) played = pl_game_fit_for_play(game, NULL, NULL);
    return pl_run_new(played, error);
}

PlRun *pl_attract_start(PlAttract *attract, const PlGame *game, gboolean records, GError **error)
{
    g_return_val_if_fail(attract != NULL && game != NULL, NULL);

    g_autoptr(PlRun) run = switch_on(game, error);

    *attract = (PlAttract){ .records = records, .state = PL_ATTRACT_FAILED };
    if (run == NULL)
        return NULL;
    attract->room = pl_recording_get_room(run->layout);
    attract->frame_rate = pl_nes_get_frame_rate(run->nes);
    if (!records)
        pl_recording_read(&attract->recording, run->layout);
    if (!reach_demo(attract, run, error) ||
        (records && !check_tables_show(run, attract->room, error)))
        return NULL;
    attract->state =
        records || attract->recording.n_steps > 0 ? PL_ATTRACT_RUNNING : PL_ATTRACT_OVER;
    return g_steal_pointer(&run);
}

/* Recording */

/* Returns: the index of the step to which the next frame belongs */
static guint choose_step(const PlRecording *recording, guint8 buttons)
{
    if (recording->n_steps == 0)
        return 0;

    guint last = recording->n_steps - 1;
    return recording->steps[last].buttons == buttons &&
                   recording->steps[last].frames < PL_MAX_RECORDED_STEP_FRAMES
               ? last
               : last + 1;
}

/* Gives the step that is being played one more frame, or has one of a single frame follow it. */
static void offer_frame(const PlRecording *recording, PlRun *run, guint index, guint8 buttons)
{
    pl_run_set_at(run, PL_SYMBOL_RECORDING_BUTTONS, index, pl_recording_mirror_buttons(buttons));
    pl_run_set_at(run, PL_SYMBOL_RECORDING_LENGTHS, index, 1);
    pl_run_set(run, PL_SYMBOL_RECORDING_COUNTDOWN, index < recording->n_steps);
}

static void note_frame(PlRecording *recording, guint index, guint8 buttons)
{
    recording->n_steps = index + 1;
    recording->steps[index].buttons = buttons;
    recording->steps[index].frames++;
}

/* Frames */

/* Returns: whether the game has taken buttons from the demo, as it does not in a missed frame */
static gboolean run_frame(PlRun *run, PlNesPicture *picture, PlNesSound *sound)
{
    guint8 step = pl_run_get(run, PL_SYMBOL_RECORDING_STEP);
    guint8 countdown = pl_run_get(run, PL_SYMBOL_RECORDING_COUNTDOWN);

    pl_nes_run_frame(run->nes, picture, sound);
    return step != pl_run_get(run, PL_SYMBOL_RECORDING_STEP) ||
           countdown != pl_run_get(run, PL_SYMBOL_RECORDING_COUNTDOWN);
}

static PlAttractState find_state(const PlAttract *attract, const PlRun *run)
{
    if (!pl_run_is_at_title(run))
        return PL_ATTRACT_LEFT;
    if (attract->n_missed >= MAX_MISSED_FRAMES)
        return PL_ATTRACT_FAILED;
    if (!attract->records && attract->frame >= pl_recording_count_frames(&attract->recording))
        return PL_ATTRACT_OVER;
    return PL_ATTRACT_RUNNING;
}

void pl_attract_frame(PlAttract *attract, PlRun *run, PlNesPicture *picture, PlNesSound *sound)
{
    g_return_if_fail(attract->state == PL_ATTRACT_RUNNING);

    guint8 buttons = attract->held & PL_STEP_BUTTONS;
    guint index = choose_step(&attract->recording, buttons);

    if (attract->records && index >= attract->room) {
        attract->state = PL_ATTRACT_OVER;
        if (sound != NULL)
            sound->n_samples = 0;
        return;
    }
    if (attract->records)
        offer_frame(&attract->recording, run, index, buttons);

    gboolean is_played = run_frame(run, picture, sound);
    if (is_played && attract->records)
        note_frame(&attract->recording, index, buttons);
    attract->frame += is_played;
    attract->n_missed = is_played ? 0 : attract->n_missed + 1;
    attract->state = find_state(attract, run);
    follow_player(attract, run);
}

void pl_attract_catch_up(PlAttract *attract, PlRun *run, const PlAttract *other)
{
    guint end = 0;

    for (guint i = 0; i < other->recording.n_steps; i++) {
        end = MIN(end + other->recording.steps[i].frames, other->frame);
        attract->held = other->recording.steps[i].buttons;
        while (attract->state == PL_ATTRACT_RUNNING && attract->frame < end)
            pl_attract_frame(attract, run, NULL, NULL);
    }
    if (attract->records && attract->state == PL_ATTRACT_RUNNING &&
        other->state != PL_ATTRACT_RUNNING)
        attract->state = PL_ATTRACT_STOPPED;
}

void pl_attract_prolong_step(PlRun *run)
{
    pl_run_set(run, PL_SYMBOL_RECORDING_COUNTDOWN, PL_MAX_RECORDED_STEP_FRAMES);
}

void pl_attract_play_through(PlAttract *attract, const PlGame *game)
{
    g_autoptr(PlRun) run = pl_attract_start(attract, game, FALSE, NULL);

    while (attract->state == PL_ATTRACT_RUNNING)
        pl_attract_frame(attract, run, NULL, NULL);
}
