/* pl-steering.h: moving a run by other means than its pads: its disk, its builder, its camera. */
#pragma once

#include "play/pl-run.h"

/** Returns: whether @condition came true within a few seconds of unseen play */
gboolean pl_run_until(PlRun *run, gboolean (*condition)(const PlRun *run));

/** Such a condition. */
gboolean pl_run_is_at_title(const PlRun *run);

/** Returns: %FALSE, with the jam if the CPU has stopped and otherwise with @message */
gboolean pl_run_fail(const PlRun *run, const char *message, GError **error);

/** Returns: (transfer none): the view of @layout for the files that are now loaded */
const PlLayout *pl_run_find_view(const PlRun *run, const PlLayout *layout);

/** Brings a disk game's memory from power-on to @view, without the wait. */
gboolean pl_run_load_files(PlRun *run, const PlLayout *view, GError **error);

/** Makes it the same player's turn in @run, which is at its title, as in @model. */
gboolean pl_run_choose_player(PlRun *run, const PlRun *model);

/** Gives a disk from jGreatEd the key to the maze checks of its stage, in world @number of the
 * loaded series. Saving may change that key; see pl_game_get_stage_pointer(). */
void pl_run_look_up_loop_key(PlRun *run, guint number);

/** Returns: the column at which the game's builder stands */
guint pl_run_get_build_column(const PlRun *run);
void pl_run_set_build_column(PlRun *run, guint column);

/** Opens the player's area afresh in the console's ROM, to be built again from column 0. */
gboolean pl_run_rewind_builder(PlRun *run, GError **error);

/** Runs the game's own builder, with its side effects, which include putting enemies in play. */
gboolean pl_run_build_column(PlRun *run, guint column, GError **error);

void pl_run_remove_enemies(PlRun *run);

/** Where the camera is to go in an area that has just been loaded. */
typedef struct {
    int screen_x;
    /* Pixels that must come into view. Where a scroll lock stops the camera with these on the
     * screen, it stays there. Negative to reach @screen_x in any case. */
    int subject_x;
} PlCameraMove;

/** Scrolls there with the player kept above the screen, where he is left. */
gboolean pl_run_move_camera(PlRun *run, const PlCameraMove *move, GError **error);
