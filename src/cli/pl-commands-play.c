/* The command that runs a ROM. */
#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/finder/pl-rom-console.h"
#include "game/io/pl-glitch.h"
#include "nes/pl-movie.h"
#include "play/pl-start.h"
#include "play/pl-wav.h"
#include "render/pl-png.h"
#include "rom/pl-file.h"

#define FRAMES_PER_HOUR (60 * 60 * 60)
#define MAX_FRAMES (100 * FRAMES_PER_HOUR)
/* Sound is held in memory until the run has succeeded. */
#define MAX_SOUND_FRAMES FRAMES_PER_HOUR

static struct {
    char *frames, *area, *column, *movie, *screenshot, *ram, *wram, *wav;
    gboolean no_video;
} given;

const GOptionEntry pl_cli_play_options[] = {
    { "frames", 0, 0, G_OPTION_ARG_STRING, &given.frames, N_("How many frames to run"), "N" },
    { "area", 0, 0, G_OPTION_ARG_STRING, &given.area,
      N_("Start in this area, and count frames from when the player has control"), N_("AREA") },
    { "column", 0, 0, G_OPTION_ARG_STRING, &given.column, N_("Start at this column of the area"),
      "N" },
    { "movie", 0, 0, G_OPTION_ARG_FILENAME, &given.movie, N_("Press the buttons of an FCEUX movie"),
      "FM2" },
    { "screenshot", 0, 0, G_OPTION_ARG_FILENAME, &given.screenshot, N_("Write the last frame"),
      "PNG" },
    { "ram", 0, 0, G_OPTION_ARG_FILENAME, &given.ram, N_("Write the 2 KiB of RAM"), N_("FILE") },
    { "wram", 0, 0, G_OPTION_ARG_FILENAME, &given.wram, N_("Write the 8 KiB at $6000"),
      N_("FILE") },
    { "wav", 0, 0, G_OPTION_ARG_FILENAME, &given.wav, N_("Write the sound"), N_("FILE") },
    { "no-video", 0, 0, G_OPTION_ARG_NONE, &given.no_video,
      N_("Draw only the frame of the screenshot, which is faster") },
    G_OPTION_ENTRY_NULL,
};

static gboolean parse_frames(guint *n_frames, GError **error)
{
    if (given.frames == NULL)
        return pl_usage_error(error, _("Say with --frames how long to play."));
    if (given.column != NULL && given.area == NULL)
        return pl_usage_error(error, _("--column needs --area."));
    return pl_parse_number("--frames", given.frames, given.screenshot != NULL ? 1 : 0,
                           given.wav != NULL ? MAX_SOUND_FRAMES : MAX_FRAMES, n_frames, error);
}

static gboolean load_movie(PlInvocation *invocation, PlMovie **movie, GError **error)
{
    if (given.movie == NULL)
        return TRUE;

    g_autoptr(GFile) file = pl_invocation_add_input(invocation, given.movie);
    g_autoptr(GBytes) contents = pl_file_read(file, PL_MOVIE_MAX_SIZE, error);
    if (contents == NULL)
        return FALSE;

    *movie = pl_movie_new(contents, error);
    if (*movie == NULL)
        pl_file_prefix_error(file, error);
    return *movie != NULL;
}

static PlRun *start_in_area(PlInvocation *invocation, GError **error)
{
    PlStartOptions start = { .from = given.column != NULL ? PL_START_COLUMN : PL_START_BEGINNING };
    PlPlace place;

    if (!pl_invocation_open_game(invocation, error) ||
        !pl_game_parse_place(invocation->game, given.area, &place, error) ||
        !pl_parse_number("--column", given.column, 0, PL_MAX_COLUMNS - 1, &start.column, error))
        return NULL;
    return pl_start(invocation->game, &place, &start, error);
}

static PlNes *switch_on(PlInvocation *invocation, const PlMovie *movie, GError **error)
{
    g_autoptr(PlRom) rom =
        pl_invocation_load_rom(invocation, invocation->arguments[0], NULL, error);

    if (rom == NULL)
        return NULL;
    return movie != NULL ? pl_rom_console_new_in_region(rom, pl_movie_get_region(movie), error)
                         : pl_rom_console_new(rom, error);
}

static gboolean play(PlInvocation *invocation, PlNes *nes, const PlMovie *movie, guint n_frames,
                     GError **error)
{
    g_autofree PlNesPicture *picture = g_new0(PlNesPicture, 1);
    g_autoptr(GByteArray) wav = given.wav != NULL ? pl_wav_begin() : NULL;
    PlNesSound sound;

    for (guint frame = 0; frame < n_frames; frame++) {
        gboolean draws = !given.no_video || frame == n_frames - 1;

        if (movie != NULL)
            pl_movie_apply(movie, frame, nes);
        pl_nes_run_frame(nes, draws ? picture : NULL, wav != NULL ? &sound : NULL);
        if (wav != NULL)
            pl_wav_append(wav, &sound);
    }
    if (!pl_nes_check_running(nes, error))
        return FALSE;

    if (given.screenshot != NULL)
        pl_invocation_add_output(invocation, given.screenshot, pl_png_from_picture(picture, 1));
    if (wav != NULL)
        pl_invocation_add_output(invocation, given.wav, pl_wav_finish(g_steal_pointer(&wav)));
    pl_invocation_add_output(invocation, given.ram,
                             g_bytes_new(pl_nes_get_ram(nes), PL_NES_RAM_SIZE));
    pl_invocation_add_output(invocation, given.wram,
                             g_bytes_new(pl_nes_get_wram(nes), PL_NES_WRAM_SIZE));
    return TRUE;
}

gboolean pl_cli_play(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlMovie) movie = NULL;
    guint n_frames = 0;

    if (!parse_frames(&n_frames, error) || !load_movie(invocation, &movie, error))
        return FALSE;

    if (given.area != NULL) {
        g_autoptr(PlRun) started = start_in_area(invocation, error);
        return started != NULL && play(invocation, started->nes, movie, n_frames, error);
    }
    g_autoptr(PlNes) nes = switch_on(invocation, movie, error);
    return nes != NULL && play(invocation, nes, movie, n_frames, error);
}
