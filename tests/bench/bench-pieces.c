/* How long a piece takes to follow the pointer by one column, through the first level. */
#include "edit/pieces/pl-placement.h"
#include "game/io/pl-expand.h"
#include "support/test-game.h"
#include "support/test-support.h"

#define N_COLUMNS 160
#define ROW 10

static void bench_following(PlGame *original)
{
    g_autoptr(PlGame) game =
        pl_game_can_expand(original) ? pl_game_expand(original, NULL) : pl_game_copy(original);
    g_autoptr(PlChecker) checker = pl_checker_new();
    PlPlace place = test_game_place(game, "1-1");

    for (PlPieceKind kind = PL_PIECE_BONUS_ROOM; kind < PL_N_READY_PIECES; kind++) {
        g_autoptr(PlPiece) piece = pl_piece_new_ready(kind);
        g_autoptr(PlPlacer) placer = pl_placer_new(game, &place, piece, checker);
        g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));

        for (int column = 0; column < N_COLUMNS; column++) {
            clock_t start = clock();

            pl_placement_free(pl_placer_try(placer, column, ROW));
            g_array_append_vals(times,
                                &(double){ 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC }, 1);
        }
        g_test_message("%s: median %.1f ms, nine in ten within %.1f ms", piece->id,
                       test_percentile(times, 50), test_percentile(times, 90));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    test_add_for_all("/pieces/following", bench_following);
    return g_test_run();
}
