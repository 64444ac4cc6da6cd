/* Whole playthroughs of the real game, from movies that FCEUX recorded. */
#include "support/test-console.h"
#include "support/test-nestopia.h"
#include "support/test-support.h"

/* World, level, mode, page and x. */
static const guint16 checked_addresses[] = { 0x075F, 0x075C, 0x0770, 0x006D, 0x0086 };

typedef struct {
    guint record;
    guint8 bytes[G_N_ELEMENTS(checked_addresses)];
} Checkpoint;

typedef struct {
    const char *movie;
    Checkpoint checkpoints[6];
} Run;

static const Run warps = {
    "smb-warps.fm2",
    {
        { 1000, { 0, 0, 1, 0x0A, 0x38 } },
        { 3000, { 0, 1, 1, 0x04, 0xE2 } },
        { 5000, { 3, 0, 1, 0x09, 0xF1 } },
        { 9000, { 7, 0, 1, 0x0A, 0x69 } },
        { 14000, { 7, 2, 1, 0x08, 0x91 } },
        { 17867, { 7, 3, 2, 0x12, 0xC5 } },
    },
};

static const Run warpless = {
    "smb-warpless.fm2",
    {
        { 1000, { 0, 0, 1, 0x0A, 0x38 } },
        { 10000, { 1, 1, 1, 0x00, 0x00 } },
        { 17408, { 2, 0, 1, 0x01, 0xA8 } },
        { 30000, { 3, 2, 1, 0x05, 0xB6 } },
        { 45000, { 5, 2, 1, 0x06, 0x87 } },
        { 67116, { 7, 3, 2, 0x12, 0xC4 } },
    },
};

static void play_frame(PlNes *nes, const PlMovie *movie, PlNesPicture *picture, PlNesSound *sound)
{
    pl_movie_apply(movie, pl_nes_get_frame_count(nes), nes);
    pl_nes_run_frame(nes, picture, sound);
}

static void test_checkpoints(gconstpointer data)
{
    const Run *run = data;
    g_autoptr(GBytes) image = test_smb_rom();
    g_autoptr(PlMovie) movie = test_shared_movie(run->movie);

    if (image == NULL || movie == NULL)
        return;

    g_autoptr(PlNes) nes = test_console_new(image);
    for (guint i = 0; i < G_N_ELEMENTS(run->checkpoints); i++) {
        while (pl_nes_get_frame_count(nes) < run->checkpoints[i].record)
            play_frame(nes, movie, NULL, NULL);
        g_test_message("record %u", run->checkpoints[i].record);
        for (guint j = 0; j < G_N_ELEMENTS(checked_addresses); j++)
            g_assert_cmphex(pl_nes_peek(nes, checked_addresses[j]), ==,
                            run->checkpoints[i].bytes[j]);
    }
}

static void test_shortcuts(void)
{
    g_autoptr(GBytes) image = test_smb_rom();
    g_autoptr(PlMovie) movie = test_shared_movie(warps.movie);

    if (image == NULL || movie == NULL)
        return;

    g_autoptr(PlNes) quick = test_console_new(image);
    g_autoptr(PlNes) plain = test_console_new(image);
    static PlNesPicture pictures[2];
    static PlNesSound sound;

    pl_nes_set_shortcuts(plain, FALSE);
    for (guint i = 0; i < (g_test_thorough() ? pl_movie_get_length(movie) : 500); i++) {
        play_frame(quick, movie, i % 2 ? &pictures[0] : NULL, NULL);
        play_frame(plain, movie, &pictures[1], &sound);
        test_console_assert_same(quick, plain);
        if (i % 2)
            g_assert_cmpmem(&pictures[0], sizeof pictures[0], &pictures[1], sizeof pictures[1]);
    }
}

/* Left alone, the title screen goes on to a demonstration that scrolls through 1-1. */
static void test_against_nestopia(void)
{
    g_autoptr(GBytes) image = test_smb_rom();

    if (image == NULL)
        return;

    g_autoptr(TestNestopia) nestopia = test_nestopia_new(image);
    g_autoptr(PlNes) nes = test_console_new(image);
    static PlNesPicture picture;

    if (nestopia == NULL) {
        g_test_skip("libretro-nestopia is not installed");
        return;
    }
    test_console_run(nes, TEST_NESTOPIA_HEAD_START);
    for (guint i = 0; i < 1500; i++) {
        pl_nes_run_frame(nes, &picture, NULL);
        test_nestopia_run_frame(nestopia, 0);
        if (i >= 40 && i % 7 == 0)
            test_nestopia_assert_picture(nestopia, &picture);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/nes/real-game/warps", &warps, test_checkpoints);
    g_test_add_data_func("/nes/real-game/warpless", &warpless, test_checkpoints);
    g_test_add_func("/nes/real-game/shortcuts", test_shortcuts);
    g_test_add_func("/nes/real-game/nestopia", test_against_nestopia);
    return g_test_run();
}
