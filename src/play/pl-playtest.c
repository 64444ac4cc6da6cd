#include "play/pl-playtest.h"

#include "game/layout/pl-rom-console.h"
#include "play/pl-pacer.h"
#include "play/pl-resume.h"
#include "play/pl-rewind.h"

static const double speed_factors[] = {
    [PL_SPEED_NORMAL] = 1, [PL_SPEED_PAUSED] = 0, [PL_SPEED_SLOW] = 0.25,
    [PL_SPEED_FAST] = 4,   [PL_SPEED_REWIND] = 2,
};

typedef struct {
    PlGame *game; /* that it was taken in; NULL without a run */
    void *snapshot;
} Bookmark;

struct PlPlaytest {
    PlRun *run;  /* either a game is played, */
    PlNes *bare; /* or just a ROM */
    PlPlace place;
    PlStartOptions options;

    guint8 held, pressed;
    PlSpeed speed;
    PlPacer pacer;
    PlSoundFunc sound_func;
    gpointer sound_data;
    GError *failure; /* of a restart after a death */

    Bookmark start, quick;
    PlRewind *history; /* the state before each frame */
    void *scratch;     /* a snapshot */
    PlTrail *trail;
    PlNesPicture picture;
};

PlNes *pl_playtest_get_console(const PlPlaytest *self)
{
    return self->run != NULL ? self->run->nes : self->bare;
}

PlPlayer pl_playtest_get_player(const PlPlaytest *self)
{
    return self->run != NULL ? pl_run_get_player(self->run)
                             : (PlPlayer){ .status = PL_PLAYER_ABSENT };
}

static void bookmark_clear(Bookmark *bookmark)
{
    g_clear_pointer(&bookmark->game, pl_game_free);
    g_clear_pointer(&bookmark->snapshot, g_free);
}

static void bookmark_take(Bookmark *bookmark, const PlPlaytest *self)
{
    PlNes *nes = pl_playtest_get_console(self);

    bookmark_clear(bookmark);
    bookmark->game = self->run != NULL ? pl_game_copy(self->run->game) : NULL;
    bookmark->snapshot = g_malloc(pl_nes_get_snapshot_size(nes));
    pl_nes_save_snapshot(nes, bookmark->snapshot);
}

static gboolean bookmark_is_current(const Bookmark *bookmark, const PlPlaytest *self)
{
    if (bookmark->snapshot == NULL)
        return FALSE;
    return self->run == NULL || pl_game_equal(bookmark->game, self->run->game);
}

static void emulate(PlPlaytest *self, PlNesPicture *picture, PlNesSound *sound)
{
    if (self->run != NULL)
        pl_run_frame(self->run, picture, sound);
    else
        pl_nes_run_frame(self->bare, picture, sound);
}

/* Shows the present state without moving on. Sprites reach the screen a frame after the logic. */
static void draw_still(PlPlaytest *self)
{
    PlNes *nes = pl_playtest_get_console(self);

    pl_nes_save_snapshot(nes, self->scratch);
    emulate(self, NULL, NULL);
    emulate(self, &self->picture, NULL);
    pl_nes_load_snapshot(nes, self->scratch);
}

/* Snapshots hold addresses in the ROM, so they are of no use in another. */
static void forget_history(PlPlaytest *self)
{
    gsize size = pl_nes_get_snapshot_size(pl_playtest_get_console(self));

    pl_rewind_free(self->history);
    self->history = pl_rewind_new(size, PL_PLAYTEST_REWIND_BYTES);
    self->scratch = g_realloc(self->scratch, size);
}

static PlPlaytest *finish_new(PlPlaytest *self)
{
    self->trail = pl_trail_new();
    bookmark_take(&self->start, self);
    forget_history(self);
    draw_still(self);
    return self;
}

PlPlaytest *pl_playtest_new(const PlGame *game, const PlPlace *place, const PlStartOptions *options,
                            GError **error)
{
    g_return_val_if_fail(game != NULL && place != NULL && options != NULL, NULL);

    PlRun *run = pl_start(game, place, options, error);

    if (run == NULL)
        return NULL;

    PlPlaytest *self = g_rc_box_new0(PlPlaytest);
    self->run = run;
    self->place = *place;
    self->options = *options;
    return finish_new(self);
}

PlPlaytest *pl_playtest_new_for_rom(PlRom *rom, GError **error)
{
    PlNes *nes = pl_rom_console_new(rom, error);

    if (nes == NULL)
        return NULL;

    PlPlaytest *self = g_rc_box_new0(PlPlaytest);
    self->bare = nes;
    self->options.from = PL_START_POWER_ON;
    return finish_new(self);
}

static void clear(gpointer data)
{
    PlPlaytest *self = data;

    bookmark_clear(&self->start);
    bookmark_clear(&self->quick);
    pl_run_free(self->run);
    g_clear_pointer(&self->bare, pl_nes_free);
    g_clear_error(&self->failure);
    pl_rewind_free(self->history);
    pl_trail_free(self->trail);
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

void pl_playtest_set_sound_func(PlPlaytest *self, PlSoundFunc func, gpointer user_data)
{
    self->sound_func = func;
    self->sound_data = user_data;
}

void pl_playtest_set_buttons(PlPlaytest *self, guint8 buttons)
{
    if (self->speed == PL_SPEED_PAUSED || self->speed == PL_SPEED_REWIND)
        self->pressed = 0;
    else
        self->pressed |= buttons & ~self->held;
    self->held = buttons;
}

void pl_playtest_set_invincible(PlPlaytest *self, gboolean invincible)
{
    self->options.invincible = invincible;
    if (self->run != NULL)
        self->run->invincible = invincible;
}

PlSpeed pl_playtest_get_speed(const PlPlaytest *self)
{
    return self->speed;
}

void pl_playtest_set_speed(PlPlaytest *self, PlSpeed speed)
{
    if (speed == self->speed)
        return;
    self->speed = speed;
    self->pacer = (PlPacer){ 0 };
}

/* Takes over the state of @other, which plays the same game, so that the history stays valid. */
static void take_state(PlPlaytest *self, const PlRun *other)
{
    pl_nes_save_snapshot(other->nes, self->scratch);
    pl_nes_load_snapshot(self->run->nes, self->scratch);
}

gboolean pl_playtest_restart(PlPlaytest *self, GError **error)
{
    g_return_val_if_fail(self != NULL, FALSE);

    if (bookmark_is_current(&self->start, self)) {
        pl_nes_load_snapshot(pl_playtest_get_console(self), self->start.snapshot);
    } else {
        g_autoptr(PlRun) run = pl_start(self->run->game, &self->place, &self->options, error);

        if (run == NULL)
            return FALSE;
        take_state(self, run);
        bookmark_take(&self->start, self);
    }
    g_clear_error(&self->failure);
    draw_still(self);
    return TRUE;
}

static void run_frame(PlPlaytest *self, gboolean seen, gboolean heard)
{
    PlNes *nes = pl_playtest_get_console(self);
    PlNesSound sound;

    pl_nes_set_buttons(nes, 0, self->held | self->pressed);
    self->pressed = 0;
    pl_nes_save_snapshot(nes, self->scratch);
    pl_rewind_push(self->history, self->scratch);

    emulate(self, seen ? &self->picture : NULL, heard ? &sound : NULL);
    if (heard)
        pl_nes_set_sample_rate(nes, self->sound_func(&sound, self->sound_data));

    PlPlayer player = pl_playtest_get_player(self);
    pl_trail_add(self->trail, &player);
    if (player.status == PL_PLAYER_DEAD && self->options.from != PL_START_POWER_ON &&
        self->failure == NULL)
        pl_playtest_restart(self, &self->failure);
}

void pl_playtest_step(PlPlaytest *self)
{
    g_return_if_fail(self != NULL);

    run_frame(self, TRUE, FALSE);
}

gboolean pl_playtest_step_back(PlPlaytest *self)
{
    g_return_val_if_fail(self != NULL, FALSE);

    const void *snapshot = pl_rewind_pop(self->history);

    if (snapshot == NULL)
        return FALSE;

    /* The frame before the one that is dropped is run again, for its picture. */
    pl_nes_load_snapshot(pl_playtest_get_console(self), snapshot);
    emulate(self, &self->picture, NULL);
    pl_trail_remove_last(self->trail);
    g_clear_error(&self->failure);
    return TRUE;
}

guint pl_playtest_tick(PlPlaytest *self, gint64 time)
{
    g_return_val_if_fail(self != NULL, 0);

    if (self->speed == PL_SPEED_PAUSED)
        return 0;

    double rate = pl_nes_get_frame_rate(pl_playtest_get_console(self)) * speed_factors[self->speed];
    guint n_frames = pl_pacer_tick(&self->pacer, time, rate);

    for (guint i = 0; i < n_frames; i++) {
        if (self->speed != PL_SPEED_REWIND)
            run_frame(self, i + 1 == n_frames,
                      self->speed == PL_SPEED_NORMAL && self->sound_func != NULL);
        else if (!pl_playtest_step_back(self))
            return i;
    }
    return n_frames;
}

void pl_playtest_quick_save(PlPlaytest *self)
{
    g_return_if_fail(self != NULL);

    bookmark_take(&self->quick, self);
}

gboolean pl_playtest_has_quick_save(const PlPlaytest *self)
{
    return self->quick.snapshot != NULL;
}

gboolean pl_playtest_quick_load(PlPlaytest *self, GError **error)
{
    g_return_val_if_fail(self != NULL && pl_playtest_has_quick_save(self), FALSE);

    if (bookmark_is_current(&self->quick, self)) {
        pl_nes_load_snapshot(pl_playtest_get_console(self), self->quick.snapshot);
    } else {
        g_autoptr(PlRun) run = pl_run_new(self->quick.game, error);

        if (run == NULL)
            return FALSE;
        pl_nes_load_snapshot(run->nes, self->quick.snapshot);
        if (pl_resume(run, self->run->game, error) == PL_RESUME_FAILED)
            return FALSE;
        take_state(self, run);
    }
    g_clear_error(&self->failure);
    draw_still(self);
    return TRUE;
}

void pl_playtest_set_context(PlPlaytest *self, const PlContext *context)
{
    g_return_if_fail(self != NULL && self->run != NULL);

    self->options.has_context = context != NULL;
    if (context != NULL)
        self->options.context = *context;
    bookmark_clear(&self->start);
}

gboolean pl_playtest_update(PlPlaytest *self, const PlGame *game, GError **error)
{
    g_return_val_if_fail(self != NULL && self->run != NULL && game != NULL, FALSE);

    g_autoptr(PlGame) played = pl_start_prepare_game(game, &self->place, &self->options, error);

    if (played == NULL)
        return FALSE;
    if (pl_game_equal(played, self->run->game))
        return TRUE;

    PlResumeResult result = pl_resume(self->run, played, error);

    if (result == PL_RESUME_FAILED || result == PL_RESUME_UNCHANGED)
        return result == PL_RESUME_UNCHANGED;
    forget_history(self);
    if (result == PL_RESUME_RESTARTED)
        return pl_playtest_restart(self, error);
    draw_still(self);
    return TRUE;
}

gboolean pl_playtest_check_running(const PlPlaytest *self, GError **error)
{
    if (self->failure != NULL) {
        g_propagate_error(error, g_error_copy(self->failure));
        return FALSE;
    }
    return pl_nes_check_running(pl_playtest_get_console(self), error);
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
