#include "render/pl-title-tracing.h"

#include <glib/gi18n.h>
#include <math.h>

#include "game/art/pl-rgb.h"
#include "nes/pl-nes-picture.h"

#define COLUMNS PL_NAMETABLE_COLUMNS
#define N_PIXELS (PL_NES_WIDTH * PL_NES_HEIGHT)
#define TILE_PIXELS (PL_TILE_SIZE * PL_TILE_SIZE)
#define BLOCK_CELLS 4 /* that share a palette */

/* An ink is one of the different colours that the background's palettes have. */
#define MAX_INKS (PL_N_PALETTES * PL_PALETTE_COLOURS)
#define SKY_INK 0
#define NO_INK MAX_INKS

/* Distances between colours, whose channels go to 255. Emulators differ by up to about 60, which
 * is more than lies between two blues of one palette. So nearness alone does not decide. */
#define FARTHEST 110
#define FARTHEST_IF_TAKEN 60 /* two colours become one */
#define BIAS 40

typedef struct {
    const PlTitlePicture *now;
    const PlTitleTiles *tiles;
    const PlBitmap *pixels;
    PlTitleDraft *draft;

    guint32 colours[MAX_INKS];
    guint n_inks;
    guint8 palettes[PL_N_PALETTES][PL_PALETTE_COLOURS]; /* of inks */
    guint8 shown[N_PIXELS];                             /* the ink that each pixel has now */
    guint8 wanted[N_PIXELS];                            /* or NO_INK where it is transparent */
    int first_replaced;                                 /* a pixel, or -1 */

    /* For the first cell of each block */
    guint8 needs_palette[PL_NAMETABLE_TILES], chosen[PL_NAMETABLE_TILES];
} Tracing;

static guint measure(guint32 a, guint32 b)
{
    return (guint)ceil(sqrt(pl_rgb_get_distance(a, b)));
}

static guint find_pixel(guint cell, guint index)
{
    return (cell / COLUMNS * PL_TILE_SIZE + index / PL_TILE_SIZE) * PL_NES_WIDTH +
           cell % COLUMNS * PL_TILE_SIZE + index % PL_TILE_SIZE;
}

static gboolean is_fixed(const Tracing *tracing, guint cell)
{
    return pl_title_role_is_fixed(tracing->now->fixtures.roles[cell]);
}

static gboolean refuse(const Tracing *tracing, guint pixel, const char *why, GError **error)
{
    return pl_bitmap_refuse(tracing->pixels, (int)pixel % PL_NES_WIDTH, (int)pixel / PL_NES_WIDTH,
                            why, error);
}

static void note_replaced(Tracing *tracing, guint pixel)
{
    if (tracing->first_replaced < 0 || (int)pixel < tracing->first_replaced)
        tracing->first_replaced = (int)pixel;
}

/* The screen as it is */

static guint find_ink(const Tracing *tracing, guint32 colour)
{
    guint ink = 0;

    while (ink < tracing->n_inks && tracing->colours[ink] != colour)
        ink++;
    return ink;
}

static void read_screen(Tracing *tracing)
{
    g_autoptr(PlImage) image = pl_title_picture_render(tracing->now);

    for (guint i = 0; i < MAX_INKS; i++) {
        guint palette = i / PL_PALETTE_COLOURS, index = i % PL_PALETTE_COLOURS;
        guint32 colour = pl_title_picture_get_colour(tracing->now, palette, index);
        guint ink = find_ink(tracing, colour);

        tracing->colours[ink] = colour;
        tracing->n_inks = MAX(tracing->n_inks, ink + 1);
        tracing->palettes[palette][index] = ink;
    }
    for (int i = 0; i < N_PIXELS; i++)
        tracing->shown[i] =
            find_ink(tracing, pl_image_get_line(image, i / PL_NES_WIDTH)[i % PL_NES_WIDTH]);
}

/* From the picture's colours to inks */

typedef struct {
    guint32 colour;
    guint first, count;   /* of its pixels */
    guint over[MAX_INKS]; /* how many of them are where the screen has each ink */
    guint ink;
} Shade;

/* Returns: the colour of @pixel, or %PL_PIXEL_UNCHANGED if that does not count */
static guint32 get_colour(const Tracing *tracing, guint pixel)
{
    guint cell =
        pixel / PL_NES_WIDTH / PL_TILE_SIZE * COLUMNS + pixel % PL_NES_WIDTH / PL_TILE_SIZE;

    return is_fixed(tracing, cell) ? PL_PIXEL_UNCHANGED : tracing->pixels->pixels[pixel];
}

/* Returns: (transfer full): each Shade, which @by_colour then has too */
static GPtrArray *list_shades(const Tracing *tracing, GHashTable *by_colour)
{
    GPtrArray *shades = g_ptr_array_new_with_free_func(g_free);

    for (guint pixel = 0; pixel < N_PIXELS; pixel++) {
        guint32 colour = get_colour(tracing, pixel);

        if (colour == 0 || colour == PL_PIXEL_UNCHANGED)
            continue;

        Shade *shade = g_hash_table_lookup(by_colour, GUINT_TO_POINTER(colour));
        if (shade == NULL) {
            shade = g_memdup2(&(Shade){ colour, pixel }, sizeof(Shade));
            g_ptr_array_add(shades, shade);
            g_hash_table_insert(by_colour, GUINT_TO_POINTER(colour), shade);
        }
        shade->count++;
        shade->over[tracing->shown[pixel]]++;
    }
    return shades;
}

static int compare_counts(gconstpointer a, gconstpointer b)
{
    return (int)(*(Shade *const *)b)->count - (int)(*(Shade *const *)a)->count;
}

/* An ink is less likely if another colour has @taken it, and more so if it is where this one is. */
static guint choose_ink(const Tracing *tracing, const Shade *shade, guint taken)
{
    guint best = NO_INK, least = G_MAXUINT;

    for (guint ink = 0; ink < tracing->n_inks; ink++) {
        guint distance = measure(shade->colour, tracing->colours[ink]);
        gboolean is_taken = (taken >> ink & 1) != 0;
        gboolean is_in_place = !is_taken && 2 * shade->over[ink] > shade->count;
        guint cost = distance + (is_taken + !is_in_place) * BIAS;

        if (distance == 0)
            return ink;
        if (distance <= (is_taken ? FARTHEST_IF_TAKEN : FARTHEST) && cost < least) {
            best = ink;
            least = cost;
        }
    }
    return best;
}

static void match_shades(Tracing *tracing, GPtrArray *shades)
{
    guint taken = 0;

    g_ptr_array_sort(shades, compare_counts);
    for (guint i = 0; i < shades->len; i++) {
        guint ink = find_ink(tracing, ((const Shade *)shades->pdata[i])->colour);

        taken |= (guint)(ink < tracing->n_inks) << ink;
    }
    for (guint i = 0; i < shades->len; i++) {
        Shade *shade = shades->pdata[i];

        shade->ink = choose_ink(tracing, shade, taken);
        taken |= 1U << shade->ink;
        if (find_ink(tracing, shade->colour) != shade->ink)
            note_replaced(tracing, shade->first);
    }
}

static gboolean match_colours(Tracing *tracing, GError **error)
{
    g_autoptr(GHashTable) by_colour = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) shades = list_shades(tracing, by_colour);

    match_shades(tracing, shades);
    for (guint pixel = 0; pixel < N_PIXELS; pixel++) {
        guint32 colour = get_colour(tracing, pixel);
        const Shade *shade = g_hash_table_lookup(by_colour, GUINT_TO_POINTER(colour));

        if (shade != NULL && shade->ink == NO_INK)
            return refuse(tracing, pixel,
                          _("The title has the colours of the first level, and none of those is "
                            "near this one. Paint with those, and without smoothing."),
                          error);
        if (shade != NULL)
            tracing->wanted[pixel] = shade->ink;
        else
            tracing->wanted[pixel] = colour == 0 ? NO_INK : tracing->shown[pixel];
    }
    return TRUE;
}

/* Blocks of 2 by 2 cells */

typedef struct {
    guint cells[BLOCK_CELLS];
    gboolean is_painted[BLOCK_CELLS]; /* neither the game's own, nor all transparent */
    gboolean is_same[BLOCK_CELLS];    /* as it looks now */
    guint counts[MAX_INKS];           /* of the painted cells' pixels */
} Block;

/** One way to show a block. */
typedef struct {
    guint palette;
    guint8 indices[MAX_INKS]; /* in that palette */
    guint error;              /* how far all its pixels are from their inks */
    guint n_lost;             /* pixels that it has no colour for */
    guint lost_ink;
} Fit;

static guint get_wanted(const Tracing *tracing, guint pixel)
{
    return tracing->wanted[pixel] == NO_INK ? SKY_INK : tracing->wanted[pixel];
}

static Block read_block(const Tracing *tracing, guint first)
{
    Block block = { { first, first + 1, first + COLUMNS, first + COLUMNS + 1 } };

    for (guint i = 0; i < BLOCK_CELLS; i++) {
        block.is_same[i] = TRUE;
        for (guint j = 0; j < TILE_PIXELS && !is_fixed(tracing, block.cells[i]); j++) {
            guint pixel = find_pixel(block.cells[i], j);

            block.is_painted[i] |= tracing->wanted[pixel] != NO_INK;
            block.is_same[i] &= tracing->wanted[pixel] == tracing->shown[pixel];
        }
        for (guint j = 0; j < TILE_PIXELS && block.is_painted[i]; j++)
            block.counts[get_wanted(tracing, find_pixel(block.cells[i], j))]++;
    }
    return block;
}

/* An ink that the palette lacks may take a near one which the block does not use, but not sky. */
static void fit_ink(const Tracing *tracing, const Block *block, Fit *fit, guint ink, guint *taken)
{
    const guint8 *inks = tracing->palettes[fit->palette];
    guint least = FARTHEST + 1;

    for (guint index = 0; index < PL_PALETTE_COLOURS; index++) {
        guint distance = measure(tracing->colours[ink], tracing->colours[inks[index]]);
        gboolean is_free = inks[index] != SKY_INK && block->counts[inks[index]] == 0 &&
                           !(*taken >> inks[index] & 1);

        if (distance < least && (distance == 0 || is_free)) {
            least = distance;
            fit->indices[ink] = index;
        }
    }
    if (least > FARTHEST) {
        fit->n_lost += block->counts[ink];
        fit->lost_ink = ink;
        return;
    }
    *taken |= 1U << inks[fit->indices[ink]];
    fit->error += least * block->counts[ink];
}

static Fit fit_palette(const Tracing *tracing, const Block *block, guint palette)
{
    Fit fit = { palette };
    guint taken = 0;

    for (guint ink = 0; ink < tracing->n_inks; ink++) {
        if (block->counts[ink] > 0)
            fit_ink(tracing, block, &fit, ink, &taken);
    }
    return fit;
}

static PlPlanes trace_cell(const Tracing *tracing, const Fit *fit, guint cell)
{
    PlPlanes planes = { 0 };

    for (guint i = 0; i < TILE_PIXELS; i++)
        pl_planes_set_shade(planes.bytes, i % PL_TILE_SIZE, i / PL_TILE_SIZE,
                            fit->indices[get_wanted(tracing, find_pixel(cell, i))]);
    return planes;
}

static guint get_palette(const PlNametable *screen, guint cell)
{
    return pl_nametable_get_palette(screen, cell % COLUMNS, cell / COLUMNS);
}

static const PlPlanes *get_level_planes(const Tracing *tracing, guint cell)
{
    return &tracing->tiles->planes[tracing->now->level.bytes[cell]];
}

/* Returns: more for a palette that leaves the level its colours, needs no new tiles, or is there */
static guint rate(const Tracing *tracing, const Block *block, const Fit *fit)
{
    gboolean is_levels = fit->palette == get_palette(&tracing->now->level, block->cells[0]);
    guint points = 0;

    for (guint i = 0; i < BLOCK_CELLS; i++) {
        PlPlanes planes = trace_cell(tracing, fit, block->cells[i]);

        if (block->is_painted[i])
            points += pl_title_tiles_match(tracing->tiles, &planes) >= 0;
        else if (is_levels && !is_fixed(tracing, block->cells[i]))
            points += !pl_planes_are_blank(get_level_planes(tracing, block->cells[i])->bytes);
    }
    return 2 * points + (fit->palette == get_palette(&tracing->now->shown, block->cells[0]));
}

static gboolean is_better(const Tracing *tracing, const Block *block, const Fit *a, const Fit *b)
{
    if (a->n_lost != b->n_lost)
        return a->n_lost < b->n_lost;
    if (a->error != b->error)
        return a->error < b->error;
    return rate(tracing, block, a) > rate(tracing, block, b);
}

static Fit choose_fit(const Tracing *tracing, const Block *block)
{
    Fit best = fit_palette(tracing, block, 0);

    for (guint palette = 1; palette < PL_N_PALETTES; palette++) {
        Fit fit = fit_palette(tracing, block, palette);

        if (is_better(tracing, block, &fit, &best))
            best = fit;
    }
    return best;
}

/* Returns: the first pixel of @block with one of the @inks, a bit for each */
static guint find_first(const Tracing *tracing, const Block *block, guint inks)
{
    guint first = G_MAXUINT;

    for (guint i = 0; i < BLOCK_CELLS * TILE_PIXELS; i++) {
        guint pixel = find_pixel(block->cells[i / TILE_PIXELS], i % TILE_PIXELS);

        if (block->is_painted[i / TILE_PIXELS] && inks >> get_wanted(tracing, pixel) & 1)
            first = MIN(first, pixel);
    }
    return first;
}

static void note_fit(Tracing *tracing, const Block *block, const Fit *fit)
{
    guint lacking = G_MAXUINT;

    for (guint index = 0; index < PL_PALETTE_COLOURS; index++)
        lacking &= ~(1U << tracing->palettes[fit->palette][index]);
    if (fit->error > 0)
        note_replaced(tracing, find_first(tracing, block, lacking));
}

static void draw_cell(Tracing *tracing, const Block *block, const Fit *fit, guint index)
{
    guint cell = block->cells[index];
    PlPlanes planes = trace_cell(tracing, fit, cell);
    gboolean is_star = tracing->now->fixtures.roles[cell] == PL_TITLE_ROLE_STAR;

    if (!block->is_painted[index] ||
        (!is_star && pl_planes_equal(&planes, get_level_planes(tracing, cell))))
        pl_title_picture_erase(tracing->now, &tracing->draft->title, cell);
    else
        pl_title_draft_draw(tracing->draft, cell, planes);
}

static gboolean trace_block(Tracing *tracing, guint first, GError **error)
{
    Block block = read_block(tracing, first);
    guint n_same = 0, n_painted = 0;

    for (guint i = 0; i < BLOCK_CELLS; i++) {
        n_same += block.is_same[i];
        n_painted += block.is_painted[i];
    }
    tracing->needs_palette[first] = block.counts[SKY_INK] < n_painted * TILE_PIXELS;
    tracing->chosen[first] = get_palette(&tracing->now->shown, first);
    if (n_same == BLOCK_CELLS)
        return TRUE;

    Fit fit = choose_fit(tracing, &block);
    if (fit.n_lost > 0)
        return refuse(tracing, find_first(tracing, &block, 1U << fit.lost_ink),
                      _("Each square of 16×16 pixels has one palette, and none has this colour "
                        "together with the others there."),
                      error);
    note_fit(tracing, &block, &fit);

    gboolean keeps_palette = fit.palette == tracing->chosen[first];
    for (guint i = 0; i < BLOCK_CELLS; i++) {
        if (!is_fixed(tracing, block.cells[i]) && !(block.is_same[i] && keeps_palette))
            draw_cell(tracing, &block, &fit, i);
    }
    tracing->chosen[first] = fit.palette;
    return TRUE;
}

/* Only the sky tells, since a screenshot may have the coin at any step of its flashing. */
static gboolean is_painted_over(const Tracing *tracing, guint cell)
{
    for (guint i = 0; i < TILE_PIXELS; i++) {
        guint pixel = find_pixel(cell, i);
        guint32 colour = tracing->pixels->pixels[pixel];

        if (tracing->shown[pixel] == SKY_INK && colour > PL_PIXEL_UNCHANGED &&
            measure(colour, tracing->colours[SKY_INK]) > FARTHEST)
            return TRUE;
    }
    return FALSE;
}

gboolean pl_title_trace(const PlTitlePicture *now, const PlTitleTiles *tiles,
                        const PlBitmap *pixels, PlTitleDraft *draft,
                        guint8 is_lost[PL_NAMETABLE_TILES], GString *notes, GError **error)
{
    g_return_val_if_fail(pixels->width == PL_NES_WIDTH && pixels->height == PL_NES_HEIGHT, FALSE);

    g_autofree Tracing *tracing = g_new0(Tracing, 1);

    tracing->now = now;
    tracing->tiles = tiles;
    tracing->pixels = pixels;
    tracing->draft = draft;
    tracing->first_replaced = -1;
    *draft = (PlTitleDraft){ now->title };
    read_screen(tracing);
    if (!match_colours(tracing, error))
        return FALSE;
    for (guint row = PL_TITLE_TOP_ROW; row < PL_NAMETABLE_ROWS; row += 2) {
        for (guint column = 0; column < COLUMNS; column += 2) {
            if (!trace_block(tracing, row * COLUMNS + column, error))
                return FALSE;
        }
    }
    /* Only now, since erasing a cell may take the palettes of the blocks around it. */
    for (guint cell = 0; cell < PL_NAMETABLE_TILES; cell++) {
        is_lost[cell] = is_fixed(tracing, cell) && is_painted_over(tracing, cell);
        if (tracing->needs_palette[cell])
            pl_title_picture_set_palette(now, &draft->title, cell, tracing->chosen[cell]);
    }
    if (tracing->first_replaced < 0)
        return TRUE;
    g_string_append_printf(notes,
                           _("Colours that the title does not have became the nearest that it "
                             "does. The first is at x %d, y %d."),
                           tracing->first_replaced % PL_NES_WIDTH * pixels->scale,
                           tracing->first_replaced / PL_NES_WIDTH * pixels->scale);
    g_string_append_c(notes, '\n');
    return TRUE;
}
