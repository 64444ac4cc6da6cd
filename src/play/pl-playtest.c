#include "play/pl-playtest.h"

#include "play/pl-pacer.h"
#include "play/pl-resume.h"
#include "play/pl-rewind.h"

static const double speed_factors[] = {
    [PL_PLAY_NORMAL] = 1, [PL_PLAY_PAUSED] = 0, [PL_PLAY_SLOW] = 0.25,
    [PL_PLAY_FAST] = 4,   [PL_PLAY_REWIND] = 2,
};

/* A state to go back to. */
typedef struct {
    PlRun *run; /* a copy, of the game as it then was; or NULL */
    PlAttract demo;
} Moment;

/* An entry of the history. */
typedef struct {
    PlAttract demo;
    guint64 console[];
} Snapshot;

struct PlPlaytest {
    PlRun *run;
    gboolean is_demo;
    PlAttract demo;
    PlPlace place;
    PlStartOptions options;

    guint8 held, pressed;
    PlPlaySpeed speed;
    PlPacer pacer;
    PlSoundFunc sound_func;
    gpointer sound_data;
    GError *failure; /* of a restart after a death */

    Moment start, quick;
    PlRewind *history; /* the Snapshot before each frame */
    Snapshot *scratch;
    PlTrail *trail;
    PlNesPicture picture;
};

/* Shows the present state without moving on. Sprites reach the screen a frame after the logic. */
static void draw_still(PlPlaytest *self)
{
    g_autoptr(PlRun) ahead = pl_run_copy(self->run);

    /* The end of a demo would blank the screen. */
    if (self->is_demo && self->demo.frame > 0)
        pl_attract_prolong_step(ahead);
    pl_run_frame(ahead, NULL, NULL);
    pl_run_frame(ahead, &self->picture, NULL);
}

/* Snapshots hold addresses in the ROM, so they are of no use in another. */
static void forget_history(PlPlaytest *self)
{
    gsize size = sizeof(Snapshot) + pl_nes_get_snapshot_size(self->run->nes);

    pl_rewind_free(self->history);
    self->history = pl_rewind_new(size, PL_PLAYTEST_REWIND_BYTES);
    self->scratch = g_realloc(self->scratch, size);
}

static void keep_moment(PlPlaytest *self, Moment *moment)
{
    pl_run_free(moment->run);
    *moment = (Moment){ pl_run_copy(self->run), self->demo };
}

/* Takes @run, which is NULL if it could not be started. */
static PlPlaytest *begin(PlRun *run, const PlPlace *place, const PlStartOptions *options)
{
    if (run == NULL)
        return NULL;

    PlPlaytest *self = g_rc_box_new0(PlPlaytest);

    self->run = run;
    self->place = *place;
    self->options = *options;
    keep_moment(self, &self->start);
    self->trail = g_array_new(FALSE, FALSE, sizeof(PlTrailPoint));
    forget_history(self);
    draw_still(self);
    return self;
}

PlPlaytest *pl_playtest_new(const PlGame *game, const PlPlace *place, const PlStartOptions *options,
                            GError **error)
{
    g_return_val_if_fail(game != NULL && place != NULL && options != NULL, NULL);

    return begin(pl_start(game, place, options, error), place, options);
}

PlPlaytest *pl_playtest_new_for_rom(PlRom *rom, GError **error)
{
    return begin(pl_run_new_for_rom(rom, error), &(PlPlace){ 0 },
                 &(PlStartOptions){ .from = PL_START_POWER_ON });
}

PlPlaytest *pl_playtest_new_for_demo(const PlGame *game, gboolean records, GError **error)
{
    PlAttract demo;
    PlRun *run = pl_attract_start(&demo, game, records, error);
    PlPlace place = { PL_NO_ID };

    if (run == NULL)
        return NULL;
    if (demo.player.area != PL_NO_ID)
        place = pl_game_get_first_place(game, demo.player.area);

    PlPlaytest *self = begin(run, &place, &(PlStartOptions){ .from = PL_START_POWER_ON });
    self->is_demo = TRUE;
    self->demo = self->start.demo = demo;
    return self;
}

static void clear(gpointer data)
{
    PlPlaytest *self = data;

    pl_run_free(self->start.run);
    pl_run_free(self->quick.run);
    pl_run_free(self->run);
    g_clear_error(&self->failure);
    pl_rewind_free(self->history);
    g_array_unref(self->trail);
    g_free(self->scratch);
}

PlPlaytest *pl_playtest_ref(PlPlaytest *self)
{
    return g_rc_box_acquire(self);
}

void pl_playtest_unref(PlPlaytest *self)
{
    g_rc_box_release_full(self, clear);
}

/* Running */

void pl_playtest_set_sound_func(PlPlaytest *self, PlSoundFunc func, gpointer user_data)
{
    self->sound_func = func;
    self->sound_data = user_data;
}

void pl_playtest_set_buttons(PlPlaytest *self, guint8 buttons)
{
    if (self->speed == PL_PLAY_PAUSED || self->speed == PL_PLAY_REWIND)
        self->pressed = 0;
    else
        self->pressed |= buttons & ~self->held;
    self->held = buttons;
}

void pl_playtest_set_invincible(PlPlaytest *self, gboolean invincible)
{
    self->options.invincible = invincible;
    self->run->invincible = invincible;
}

PlPlaySpeed pl_playtest_get_speed(const PlPlaytest *self)
{
    return self->speed;
}

void pl_playtest_set_speed(PlPlaytest *self, PlPlaySpeed speed)
{
    if (speed == self->speed)
        return;
    self->speed = speed;
    self->pacer = (PlPacer){ 0 };
}

static gboolean has_ended(const PlPlaytest *self)
{
    return self->is_demo && self->demo.state != PL_ATTRACT_RUNNING;
}

/* Steps are few, so a recording spends none on the time that the user takes to get ready. */
static gboolean awaits_button(const PlPlaytest *self)
{
    return self->demo.records && self->demo.frame == 0 &&
           ((self->held | self->pressed) & PL_STEP_BUTTONS) == 0;
}

/* Any frame of a demo may be its last, so each is seen. */
static void advance(PlPlaytest *self, gboolean seen, PlNesSound *sound)
{
    if (self->is_demo)
        pl_attract_frame(&self->demo, self->run, &self->picture, sound);
    else
        pl_run_frame(self->run, seen ? &self->picture : NULL, sound);
}

static void run_frame(PlPlaytest *self, gboolean seen, gboolean heard)
{
    PlNes *nes = self->run->nes;
    PlNesSound sound;

    if (self->is_demo)
        self->demo.held = self->held | self->pressed;
    else
        pl_nes_set_buttons(nes, 0, self->held | self->pressed);
    self->pressed = 0;
    self->scratch->demo = self->demo;
    pl_nes_save_snapshot(nes, self->scratch->console);
    pl_rewind_push(self->history, self->scratch);

    advance(self, seen, heard ? &sound : NULL);
    if (heard)
        pl_nes_set_sample_rate(nes, self->sound_func(&sound, self->sound_data));

    PlPlayer player = self->is_demo ? self->demo.player : pl_playtest_get_player(self);
    pl_trail_add(self->trail, &player);
    if (player.status == PL_PLAYER_DEAD && self->options.from != PL_START_POWER_ON &&
        self->failure == NULL)
        pl_playtest_restart(self, &self->failure);
}

void pl_playtest_step(PlPlaytest *self)
{
    g_return_if_fail(self != NULL);

    if (!has_ended(self))
        run_frame(self, TRUE, FALSE);
}

gboolean pl_playtest_step_back(PlPlaytest *self)
{
    g_return_val_if_fail(self != NULL, FALSE);

    const Snapshot *snapshot = pl_rewind_pop(self->history);

    if (snapshot == NULL)
        return FALSE;

    /* The frame before the one that is dropped is run again, for its picture. */
    pl_nes_load_snapshot(self->run->nes, snapshot->console);
    self->demo = snapshot->demo;
    advance(self, TRUE, NULL);
    g_array_set_size(self->trail, MAX(self->trail->len, 1) - 1);
    g_clear_error(&self->failure);
    return TRUE;
}

guint pl_playtest_tick(PlPlaytest *self, gint64 time)
{
    g_return_val_if_fail(self != NULL, 0);

    if (self->speed == PL_PLAY_PAUSED)
        return 0;

    double rate = pl_nes_get_frame_rate(self->run->nes) * speed_factors[self->speed];
    guint n_frames = pl_pacer_tick(&self->pacer, time, rate);

    for (guint i = 0; i < n_frames; i++) {
        gboolean rewinds = self->speed == PL_PLAY_REWIND;

        if (rewinds ? !pl_playtest_step_back(self) : has_ended(self) || awaits_button(self))
            return i;
        if (!rewinds)
            run_frame(self, i + 1 == n_frames,
                      self->speed == PL_PLAY_NORMAL && self->sound_func != NULL);
    }
    return n_frames;
}

gboolean pl_playtest_stop_recording(PlPlaytest *self)
{
    if (!self->demo.records || self->demo.frame == 0 || has_ended(self))
        return FALSE;
    self->demo.state = PL_ATTRACT_STOPPED;
    return TRUE;
}

/* Going back to a moment */

static gboolean is_current(const PlPlaytest *self, const PlRun *copy)
{
    return copy != NULL &&
           (copy->game == self->run->game || pl_game_equal(copy->game, self->run->game));
}

/* @moment is of the game as it now is, so the history stays valid. */
static void go_to(PlPlaytest *self, const Moment *moment)
{
    pl_run_take_state(self->run, moment->run);
    self->demo = moment->demo;
    g_clear_error(&self->failure);
    draw_still(self);
}

gboolean pl_playtest_restart(PlPlaytest *self, GError **error)
{
    g_return_val_if_fail(self != NULL, FALSE);

    if (!is_current(self, self->start.run)) {
        pl_run_free(self->start.run);
        self->start.run = pl_start(self->run->game, &self->place, &self->options, error);
    }
    if (self->start.run != NULL)
        go_to(self, &self->start);
    return self->start.run != NULL;
}

void pl_playtest_quick_save(PlPlaytest *self)
{
    g_return_if_fail(self != NULL);

    keep_moment(self, &self->quick);
}

gboolean pl_playtest_has_quick_save(const PlPlaytest *self)
{
    return self->quick.run != NULL;
}

gboolean pl_playtest_quick_load(PlPlaytest *self, GError **error)
{
    g_return_val_if_fail(self != NULL && self->quick.run != NULL, FALSE);

    g_autoptr(PlRun) run = pl_run_copy(self->quick.run);

    if (!is_current(self, run) && pl_resume(run, self->run->game, error) == PL_RESUME_FAILED)
        return FALSE;
    go_to(self, &(Moment){ run, self->quick.demo });
    return TRUE;
}

/* Edits */

void pl_playtest_set_context(PlPlaytest *self, const PlContext *context)
{
    g_return_if_fail(self != NULL && self->run->game != NULL);

    self->options.has_context = context != NULL;
    if (context != NULL)
        self->options.context = *context;
    if (!self->is_demo)
        g_clear_pointer(&self->start.run, pl_run_free);
}

/* The game plays a demo from its start, so nothing else shows what it would do. */
static gboolean replay_demo(PlPlaytest *self, const PlGame *game, GError **error)
{
    PlAttract before = self->demo, fresh;
    PlRun *run = pl_attract_start(&fresh, game, before.records, error);

    if (run == NULL)
        return FALSE;
    pl_run_free(self->run);
    self->run = run;
    self->demo = fresh;
    keep_moment(self, &self->start);
    g_clear_pointer(&self->quick.run, pl_run_free);
    forget_history(self);
    pl_attract_catch_up(&self->demo, run, &before);
    draw_still(self);
    return TRUE;
}

gboolean pl_playtest_update(PlPlaytest *self, const PlGame *game, GError **error)
{
    g_return_val_if_fail(self != NULL && self->run->game != NULL && game != NULL, FALSE);

    g_autoptr(PlGame) played = pl_start_prepare_game(game, &self->place, &self->options, error);

    if (played == NULL)
        return FALSE;
    if (pl_game_equal(played, self->run->game))
        return TRUE;
    if (self->is_demo)
        return replay_demo(self, game, error);

    PlResumeResult result = pl_resume(self->run, played, error);

    if (result == PL_RESUME_FAILED || result == PL_RESUME_UNCHANGED)
        return result == PL_RESUME_UNCHANGED;
    forget_history(self);
    if (result == PL_RESUME_RESTARTED)
        return pl_playtest_restart(self, error);
    draw_still(self);
    return TRUE;
}

gboolean pl_playtest_can_restyle(const PlPlaytest *self, const PlGame *game)
{
    g_autoptr(PlGame) played = pl_start_prepare_game(game, &self->place, &self->options, NULL);

    return !self->is_demo && played != NULL && pl_resume_is_restyling(played, self->run->game);
}

/* What there is to show */

gboolean pl_playtest_check_running(const PlPlaytest *self, GError **error)
{
    if (self->failure != NULL) {
        g_propagate_error(error, g_error_copy(self->failure));
        return FALSE;
    }
    return pl_nes_check_running(self->run->nes, error);
}

const PlAttract *pl_playtest_get_demo(const PlPlaytest *self)
{
    return self->is_demo ? &self->demo : NULL;
}

PlNes *pl_playtest_get_console(const PlPlaytest *self)
{
    return self->run->nes;
}

PlPlayer pl_playtest_get_player(const PlPlaytest *self)
{
    return pl_run_get_player(self->run);
}

const PlPlace *pl_playtest_get_first_place(const PlPlaytest *self)
{
    return &self->place;
}

const PlNesPicture *pl_playtest_get_picture(const PlPlaytest *self)
{
    return &self->picture;
}

const PlTrail *pl_playtest_get_trail(const PlPlaytest *self)
{
    return self->trail;
}

guint pl_playtest_get_history(const PlPlaytest *self, gsize *bytes)
{
    if (bytes != NULL)
        *bytes = pl_rewind_get_bytes(self->history);
    return MAX(pl_rewind_get_length(self->history), 1) - 1;
}

gboolean pl_playtest_find_place(const PlPlaytest *self, const PlGame *game, PlPlace *place)
{
    const PlTrailPoint *end = pl_trail_get_end(self->trail);

    if (end == NULL || pl_trail_point_is_in(end, &self->place)) {
        *place = self->place;
        return end != NULL &&
               (place->area == PL_NO_ID || pl_game_get_area(game, place->area) != NULL);
    }
    if (pl_game_get_area(game, end->player.area) == NULL)
        return FALSE;

    g_autoptr(GArray) places = pl_game_list_places(game);

    for (guint i = 0; i < places->len; i++) {
        *place = g_array_index(places, PlPlace, i);
        if (place->area == end->player.area && place->world == end->player.world)
            return TRUE;
    }
    *place = pl_game_get_first_place(game, end->player.area);
    return TRUE;
}
