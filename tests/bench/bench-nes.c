/* The console's speed in real play, beside Nestopia's, and the cost of snapshots.
 *
 * Both play the same buttons through SMB_ROM, in turns and in CPU time; medians are reported.
 * Nestopia drops Left with Right, which recorded runs press, so the buttons are found here: by
 * running right, jumping at random, and going back a little after each death.
 */
#include "support/test-console.h"
#include "support/test-nestopia.h"
#include "support/test-support.h"

#include <stdlib.h>
#include <time.h>

#define N_FRAMES 3000
#define N_ROUNDS 9
#define N_SNAPSHOTS 20000
#define START_FRAME 60
#define MOVE_FRAMES 20
#define N_MOVES (N_FRAMES / MOVE_FRAMES)
#define SKIPPED 77

enum {
    PLAYER_STATE = 0x0E,
    PLAYER_PAGE = 0x6D,
    PLAYER_X = 0x86,
    PLAYER_SCREEN_Y = 0xB5,
    LEVEL = 0x75C
};
enum {
    DYING = 0x0B
};

typedef enum {
    NESTOPIA,
    PICTURE_AND_SOUND,
    NO_OUTPUT,
    N_SETUPS
} Setup;

static const char *const setup_names[N_SETUPS] = {
    "Nestopia, picture and sound",
    "Plumbline, picture and sound",
    "Plumbline, no output",
};

static guint8 buttons[N_FRAMES];

static double get_cpu_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

static guint get_place(const guint8 *ram)
{
    return ram[LEVEL] << 16 | ram[PLAYER_PAGE] << 8 | ram[PLAYER_X];
}

/* Returns: whether the player lived */
static gboolean try_move(PlNes *nes, guint move, GRand *rand)
{
    const guint8 *ram = pl_nes_get_ram(nes);
    guint8 held =
        PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B | (g_rand_boolean(rand) ? PL_NES_BUTTON_A : 0);

    for (guint frame = move * MOVE_FRAMES; frame < (move + 1) * MOVE_FRAMES; frame++) {
        buttons[frame] = frame > START_FRAME ? held : (frame == START_FRAME) * PL_NES_BUTTON_START;
        pl_nes_set_buttons(nes, 0, buttons[frame]);
        test_console_run(nes, 1);
    }
    return ram[PLAYER_STATE] != DYING && ram[PLAYER_SCREEN_Y] <= 1;
}

static void find_buttons(GBytes *image)
{
    g_autoptr(PlNes) nes = test_console_new(image);
    g_autoptr(GRand) rand = test_rand_new();
    gsize size = pl_nes_get_snapshot_size(nes);
    g_autofree guint8 *snapshots = g_malloc_n(N_MOVES, size);

    test_console_run(nes, TEST_NESTOPIA_HEAD_START);
    for (guint move = 0; move < N_MOVES;) {
        pl_nes_save_snapshot(nes, snapshots + move * size);
        if (try_move(nes, move, rand)) {
            move++;
        } else {
            guint back = g_rand_int_range(rand, 0, 6);

            move -= MIN(move, back);
            pl_nes_load_snapshot(nes, snapshots + move * size);
        }
    }
}

static double time_nestopia(GBytes *image, guint *place)
{
    g_autoptr(TestNestopia) nestopia = test_nestopia_new(image);
    double start = get_cpu_seconds();

    if (nestopia == NULL) {
        g_print("libretro-nestopia is not installed\n");
        exit(SKIPPED);
    }
    for (guint frame = 0; frame < N_FRAMES; frame++)
        test_nestopia_run_frame(nestopia, buttons[frame]);
    *place = get_place(test_nestopia_get_ram(nestopia));
    return get_cpu_seconds() - start;
}

static double time_console(GBytes *image, gboolean output, guint *place)
{
    g_autoptr(PlNes) nes = test_console_new(image);
    static PlNesPicture picture;
    static PlNesSound sound;
    double start = get_cpu_seconds();

    test_console_run(nes, TEST_NESTOPIA_HEAD_START);
    for (guint frame = 0; frame < N_FRAMES; frame++) {
        pl_nes_set_buttons(nes, 0, buttons[frame]);
        pl_nes_run_frame(nes, output ? &picture : NULL, output ? &sound : NULL);
    }
    *place = get_place(pl_nes_get_ram(nes));
    return get_cpu_seconds() - start;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report_play(GBytes *image)
{
    double times[N_SETUPS][N_ROUNDS];
    guint places[N_SETUPS];

    for (guint round = 0; round < N_ROUNDS; round++) {
        times[NESTOPIA][round] = time_nestopia(image, &places[NESTOPIA]);
        for (Setup setup = PICTURE_AND_SOUND; setup < N_SETUPS; setup++) {
            times[setup][round] = time_console(image, setup == PICTURE_AND_SOUND, &places[setup]);
            g_assert_cmphex(places[setup], ==, places[NESTOPIA]);
        }
    }
    g_print("%d frames, ending in 1-%u at x %u\n", N_FRAMES, (places[0] >> 16) + 1,
            places[0] & 0xFFFF);
    for (Setup setup = 0; setup < N_SETUPS; setup++) {
        qsort(times[setup], N_ROUNDS, sizeof(double), compare_times);
        g_print("%-30s %6.0f frames a second, %5.1f times Nestopia\n", setup_names[setup],
                N_FRAMES / times[setup][N_ROUNDS / 2],
                times[NESTOPIA][N_ROUNDS / 2] / times[setup][N_ROUNDS / 2]);
    }
}

static void report_snapshots(const char *name, GBytes *image)
{
    g_autoptr(PlNes) nes = test_console_new(image);
    g_autofree void *snapshot = g_malloc(pl_nes_get_snapshot_size(nes));
    double start = get_cpu_seconds();

    for (guint i = 0; i < N_SNAPSHOTS; i++)
        pl_nes_save_snapshot(nes, snapshot);

    double saved = get_cpu_seconds();
    for (guint i = 0; i < N_SNAPSHOTS; i++)
        pl_nes_load_snapshot(nes, snapshot);
    g_print("Snapshot of a %s: %zu bytes, %.2f us to save, %.2f us to load\n", name,
            pl_nes_get_snapshot_size(nes), (saved - start) * 1e6 / N_SNAPSHOTS,
            (get_cpu_seconds() - saved) * 1e6 / N_SNAPSHOTS);
}

int main(void)
{
    const char *rom_path = g_getenv("SMB_ROM");
    const char *disk_path = g_getenv("SMB2J_FDS");

    if (rom_path == NULL) {
        g_print("SMB_ROM is not set\n");
        return SKIPPED;
    }

    g_autoptr(GBytes) image = test_read_file(rom_path);
    g_autoptr(GBytes) disk = disk_path != NULL ? test_read_file(disk_path) : NULL;

    report_snapshots("cartridge", image);
    if (disk != NULL)
        report_snapshots("disk", disk);
    find_buttons(image);
    report_play(image);
    return EXIT_SUCCESS;
}
