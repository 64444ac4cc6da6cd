/* The fitter on whole areas: how exact, how short and how quick. With -v it names each miss. */
#include <stdlib.h>
#include <time.h>

#include "game/build/pl-fitting.h"
#include "game/build/pl-grid-exchange.h"
#include "game/build/pl-scene.h"
#include "game/build/pl-tidy.h"
#include "game/io/pl-expand.h"
#include "level/text/pl-letters.h"
#include "support/test-game.h"
#include "support/test-level.h"
#include "support/test-support.h"
#include "support/test-wide.h"

#define N_RANDOM_AREAS 200
#define RANDOM_COLUMNS 160
#define RANDOM_OBJECTS 40
#define WIDE_PAGES 25
#define WIDE_OBJECTS 1000
#define WIDE_TILES 1000

static gboolean is_verbose;
static double slowest;

/* Of CPU time. */
static double get_milliseconds(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static double get_share(guint part, guint whole)
{
    return 100.0 * part / MAX(whole, 1);
}

/* Areas from their tiles alone */

typedef struct {
    guint n_areas, n_exact, n_no_longer; /* the last are exact too */
    guint ours, theirs, theirs_drawing;  /* bytes; the last without invisible commands */
    double slowest;
} Tally;

static guint measure_drawing(const PlGame *game, const PlScene *scene)
{
    g_autoptr(PlArea) area = pl_area_copy(scene->area);

    pl_area_drop_sources(area);
    g_array_set_size(area->loops, 0);
    for (guint i = area->objects->len; i-- > 0;) {
        PlObjectKind kind = pl_area_object(area, i)->kind;

        if (pl_object_info(kind)->flags & PL_OBJECT_IS_COMMAND && kind != PL_OBJECT_FLOOR_CHANGE &&
            kind != PL_OBJECT_FOREGROUND_CHANGE)
            g_array_remove_index(area->objects, i);
    }

    g_autoptr(PlStream) stream = pl_object_stream_encode(area, pl_game_get_catalogue(game));
    return g_bytes_get_size(stream->bytes);
}

static void refit(const PlGame *game, const PlArea *area, guint world, const char *name,
                  Tally *tally)
{
    PlSite site = { pl_game_get_tables(game), pl_area_get_context(area, world) };
    g_autoptr(PlScene) original = pl_scene_new(game, area, &site.context, PL_BUILDER_AUTOMATIC, 0);
    g_autoptr(PlWishes) wishes = pl_wishes_new_for_grid(original->grid);
    g_autoptr(PlArea) empty = pl_area_new(area->type);

    empty->is_copied = area->is_copied;
    empty->header = pl_header_in_context(&empty->header, &site.context);

    double start = get_milliseconds();
    g_autoptr(PlFit) fit = pl_game_fit_whole(game, &site, empty, wishes);
    double time = get_milliseconds() - start;
    g_autoptr(PlScene) ours =
        pl_scene_new(game, fit->area, &site.context, PL_BUILDER_AUTOMATIC, wishes->n_columns);
    guint n_wrong = pl_grid_count_differences(original->grid, ours->grid);
    guint size = g_bytes_get_size(ours->objects->bytes);
    guint limit = g_bytes_get_size(original->objects->bytes);

    tally->n_areas++;
    tally->n_exact += n_wrong == 0;
    tally->n_no_longer += n_wrong == 0 && size <= limit;
    tally->ours += size;
    tally->theirs += limit;
    tally->theirs_drawing += measure_drawing(game, original);
    tally->slowest = MAX(tally->slowest, time);
    if (is_verbose && (n_wrong > 0 || size > limit))
        g_print("    %s: %u cells wrong, %u bytes for %u, %.0f ms\n", name, n_wrong, size, limit,
                time);
}

static void print_tally(const char *name, const Tally *tally)
{
    g_print("%s: %u of %u areas exact, %u (%.1f%%) in no more bytes\n"
            "  %u bytes for %u, or %u without invisible commands; slowest %.0f ms\n",
            name, tally->n_exact, tally->n_areas, tally->n_no_longer,
            get_share(tally->n_no_longer, tally->n_areas), tally->ours, tally->theirs,
            tally->theirs_drawing, tally->slowest);
    slowest = MAX(slowest, tally->slowest);
}

static void refit_game(const PlGame *game, const char *name, Tally *tally)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        PlPlace place = pl_game_get_first_place(game, area->id);
        g_autofree char *title = g_strdup_printf("%s 0x%02x", name, place.pointer);

        refit(game, area, place.world, title, tally);
    }
}

static void measure_game(const PlGame *game, const char *name)
{
    g_autoptr(PlGame) tidied = pl_game_copy(game);
    Tally tally = { 0 };
    guint won = 0;

    refit_game(game, name, &tally);
    print_tally(name, &tally);

    double start = get_milliseconds();
    g_autoptr(GArray) tidyings = pl_game_tidy(tidied, NULL);
    for (guint i = 0; i < tidyings->len; i++)
        won += g_array_index(tidyings, PlTidying, i).before -
               g_array_index(tidyings, PlTidying, i).after;
    g_print("  Tidy wins %u bytes in %u areas, in %.0f ms\n", won, tidyings->len,
            get_milliseconds() - start);
}

static void measure_random(const PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    Tally tally = { 0 };

    for (guint i = 0; i < N_RANDOM_AREAS; i++) {
        g_autoptr(PlArea) area = pl_area_new(i % PL_N_AREA_TYPES);
        g_autofree char *name = g_strdup_printf("random %u", i);

        for (PlField field = 0; field < PL_N_FIELDS; field++)
            pl_header_set(&area->header, field,
                          g_rand_int_range(rand, 0, (int)pl_field_info(field)->n_values));
        for (int count = 0; count < RANDOM_OBJECTS; count++) {
            PlObject object = test_random_object(rand, pl_game_get_catalogue(game), RANDOM_COLUMNS);
            pl_area_add_object(area, &object);
        }
        refit(game, area, 0, name, &tally);
    }
    print_tally("Random streams", &tally);
}

static void measure_wide(const PlGame *game)
{
    g_autoptr(GRand) rand = test_rand_new();
    g_autoptr(PlGame) expanded = test_game_expand(game);
    g_autoptr(PlArea) area = pl_area_new(PL_AREA_OVERWORLD);

    test_wide_fill(area, rand, WIDE_PAGES, WIDE_OBJECTS, WIDE_TILES);
    pl_game_replace_area(expanded, test_game_place(expanded, "1-1").area, area);
    measure_game(expanded, "Expanded, with 1,000 objects and 1,000 tiles in 1-1");
}

/* Inputs from outside */

static const char *find_input(const char *variable)
{
    if (g_getenv(variable) == NULL)
        g_print("%s is not set: skipped\n", variable);
    return g_getenv(variable);
}

static PlGame *open_game(const char *path)
{
    g_autoptr(GBytes) image = path != NULL ? test_read_file(path) : NULL;

    return image != NULL ? test_game_from_bytes(image) : NULL;
}

static void add_paths(GPtrArray *paths, const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);

    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
}

static void measure_hacks(const char *folder)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    Tally tally = { 0 };

    add_paths(paths, folder);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(PlGame) game = open_game(paths->pdata[i]);
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);

        refit_game(game, name, &tally);
    }

    g_autofree char *title = g_strdup_printf("SMB_HACKS, %u games", paths->len);
    print_tally(title, &tally);
}

/* The corpus */

typedef struct {
    guint n_cells, n_wrong, n_whole;
    guint n_wide, n_tiles, n_bytes;
    guint n_marks[PL_N_MARK_REASONS], n_cells_above, n_enemies_left_out;
    double slowest;
} Corpus;

/* By the ROM's own code, in the game as it was saved. Returns: how many cells have other letters */
static guint count_disagreements(const PlGame *game, const PlGridFile *grid)
{
    g_autoptr(PlGame) saved = test_game_reopen(game);
    const PlArea *area = pl_game_get_area(saved, test_game_place(saved, "1-1").area);
    PlContext context = pl_area_get_context(area, 0);
    g_autoptr(PlScene) scene =
        pl_scene_new(saved, area, &context, PL_BUILDER_CARTRIDGE, grid->n_columns);
    g_autoptr(PlArea) empty = pl_area_new(area->type);
    g_autoptr(PlGridFile) built = pl_letters_new(scene->grid, empty, pl_game_get_tables(saved));
    guint count = 0;

    for (guint column = 0; column < grid->n_columns; column++) {
        for (int row = 0; row < PL_ROWS; row++) {
            guint8 letter = grid->cells[column][row];

            count +=
                built->cells[column][row] != (letter == PL_LETTER_ENEMY ? PL_LETTER_AIR : letter);
        }
    }
    return count;
}

static void fit_level(const PlGame *expanded, const char *path, Corpus *corpus)
{
    g_autoptr(PlGame) game = pl_game_copy(expanded);
    g_autoptr(GBytes) text = test_read_file(path);
    g_autoptr(PlGridFile) grid = pl_grid_file_read(text, NULL);
    PlPlace place = test_game_place(game, "1-1");
    PlContext context = pl_area_get_context(pl_game_get_area(game, place.area), place.world);
    double start = get_milliseconds();
    g_autoptr(PlGridImport) import = pl_game_import_grid(game, &place, &context, grid);
    double time = get_milliseconds() - start;
    guint n_wrong = count_disagreements(game, grid);
    const PlStream *stream = pl_game_get_stream(game, place.area, PL_STREAM_OBJECTS);
    g_autofree char *name = g_path_get_basename(path);

    corpus->slowest = MAX(corpus->slowest, time);
    corpus->n_cells += import->n_cells;
    corpus->n_wide += stream->is_wide;
    corpus->n_tiles += stream->records->len - stream->n_parsed;
    corpus->n_bytes += import->fit->n_bytes;
    corpus->n_wrong += n_wrong;
    corpus->n_whole += n_wrong == 0;
    corpus->n_cells_above += import->n_cells_above;
    corpus->n_enemies_left_out += import->n_enemies_left_out;
    for (guint i = 0; i < import->fit->marks->len; i++)
        corpus->n_marks[g_array_index(import->fit->marks, PlMark, i).reason]++;
    if (is_verbose && n_wrong > 0)
        g_print("    %s: %u cells wrong, %d bytes, %.0f ms\n", name, n_wrong, import->fit->n_bytes,
                time);
}

static void measure_corpus(const PlGame *game, const char *root)
{
    static const char *const games[] = { "Super Mario Bros", "Super Mario Bros 2 (Japan)" };
    g_autoptr(PlGame) expanded = pl_game_expand(game, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    Corpus corpus = { 0 };

    for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autofree char *folder = g_build_filename(root, games[i], "Processed", NULL);
        add_paths(paths, folder);
    }
    for (guint i = 0; i < paths->len; i++)
        fit_level(expanded, paths->pdata[i], &corpus);
    g_print("VGLC: %.3f%% of %u cells have their letter, and all have in %u of %u levels\n"
            "  left out: %u cells above row 0, %u enemies; slowest %.0f ms\n",
            get_share(corpus.n_cells - corpus.n_wrong, corpus.n_cells), corpus.n_cells,
            corpus.n_whole, paths->len, corpus.n_cells_above, corpus.n_enemies_left_out,
            corpus.slowest);
    g_print("  %u bytes; %u levels are wide, with %u tiles in all\n", corpus.n_bytes, corpus.n_wide,
            corpus.n_tiles);
    for (PlMarkReason reason = 0; reason < PL_N_MARK_REASONS; reason++) {
        if (corpus.n_marks[reason] > 0)
            g_print("  reported as %s: %u\n", pl_mark_reason_name(reason)->id,
                    corpus.n_marks[reason]);
    }
    slowest = MAX(slowest, corpus.slowest);
}

int main(int argc, char **argv)
{
    static const char *const sequels[] = { "SMB2J_FDS", "ANN_FDS" };
    g_autoptr(PlGame) demo = test_tight_game();
    g_autoptr(PlGame) smb = open_game(find_input("SMB_ROM"));

    is_verbose = g_strcmp0(argv[1], "-v") == 0;
    measure_game(demo, "Demo");
    if (smb != NULL)
        measure_game(smb, "SMB_ROM");
    for (gsize i = 0; i < G_N_ELEMENTS(sequels); i++) {
        g_autoptr(PlGame) sequel = open_game(find_input(sequels[i]));

        if (sequel != NULL)
            measure_game(sequel, sequels[i]);
    }
    if (find_input("VGLC") != NULL)
        measure_corpus(smb != NULL ? smb : demo, g_getenv("VGLC"));
    measure_wide(smb != NULL ? smb : demo);
    measure_random(smb != NULL ? smb : demo);
    if (find_input("SMB_HACKS") != NULL)
        measure_hacks(g_getenv("SMB_HACKS"));
    g_print("The slowest whole area: %.0f ms\n", slowest);
    return EXIT_SUCCESS;
}
