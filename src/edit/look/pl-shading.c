#include "edit/look/pl-shading.h"

#include <glib/gi18n.h>

#include "game/art/pl-rgb.h"

#define RGB_MASK 0xFFFFFF

/* Colours that differ by no more in any channel may be the same one, a little shifted. */
#define TOLERANCE 24

/* If its four commonest colours cover this many percent of a picture, they are the ones meant. */
#define MAIN_SHARE 95

/* By so many unchanged tiles must an order of the colours beat that which the file suggests. */
#define LEAST_EVIDENCE 4

/* In the place of an ink, for a transparent pixel. */
#define CLEAR PL_N_SHADES

const guint32 pl_shading_greys[PL_N_SHADES] = { 0xFF000000, 0xFF555555, 0xFFAAAAAA, 0xFFFFFFFF };

/** One colour of the picture. */
typedef struct {
    guint32 colour;
    guint count;
    guint first; /* the index of its first pixel */
} Colour;

/** The picture in at most four *inks*, each a colour and those that are nearly the same. */
typedef struct {
    const PlBitmap *pixels;
    guint n_pixels;
    gboolean is_by_entry; /* it has an entry of its palette for each shade, and maybe two alike */
    gboolean has_clear;
    Colour inks[PL_N_SHADES]; /* the commonest first */
    guint n_inks;
    guint8 *ink_of; /* each pixel */
} Picture;

/** The shade of each ink, and of CLEAR. */
typedef struct {
    guint8 shades[CLEAR + 1];
} Order;

/* From colours to inks */

static gboolean has_four_entries(const PlBitmap *pixels, guint n_pixels)
{
    for (guint i = 0; pixels->indices != NULL && i < n_pixels; i++) {
        if (pixels->pixels[i] != 0 && pixels->indices[i] >= PL_N_SHADES)
            return FALSE;
    }
    return pixels->indices != NULL;
}

/* Returns: what tells the colour of pixel @index from the others */
static gpointer get_key(const Picture *picture, guint index)
{
    return GUINT_TO_POINTER(picture->is_by_entry ? picture->pixels->indices[index]
                                                 : picture->pixels->pixels[index]);
}

static int compare_counts(gconstpointer a, gconstpointer b)
{
    return (int)((const Colour *)b)->count - (int)((const Colour *)a)->count;
}

/* Returns: (transfer full): its opaque Colours, the commonest first */
static GArray *list_colours(const Picture *picture)
{
    GArray *colours = g_array_new(FALSE, FALSE, sizeof(Colour));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL); /* each 1 more than its index */

    for (guint i = 0; i < picture->n_pixels; i++) {
        Colour colour = { picture->pixels->pixels[i], 1, i };
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, get_key(picture, i)));

        if (colour.colour != 0 && place > 0) {
            g_array_index(colours, Colour, place - 1).count++;
        } else if (colour.colour != 0) {
            g_array_append_val(colours, colour);
            g_hash_table_insert(places, get_key(picture, i), GUINT_TO_POINTER(colours->len));
        }
    }
    g_array_sort(colours, compare_counts);
    return colours;
}

/* Returns: the ink that is nearest to @colour, or -1 if none is near */
static int find_near_ink(const Picture *picture, guint32 colour)
{
    guint least = TOLERANCE + 1;
    int nearest = -1;

    for (int ink = 0; ink < (int)picture->n_inks; ink++) {
        guint distance = pl_rgb_get_greatest_difference(colour, picture->inks[ink].colour);

        if (distance < least) {
            least = distance;
            nearest = ink;
        }
    }
    return nearest;
}

static void choose_inks(Picture *picture)
{
    g_autoptr(GArray) colours = list_colours(picture);
    guint in_main = 0, in_all = 0;

    for (guint i = 0; i < colours->len; i++) {
        in_all += g_array_index(colours, Colour, i).count;
        in_main = i < PL_N_SHADES ? in_all : in_main;
    }
    picture->has_clear = in_all < picture->n_pixels;
    for (guint i = 0; i < colours->len && picture->n_inks < PL_N_SHADES; i++) {
        const Colour *colour = &g_array_index(colours, Colour, i);

        if (in_main * 100 >= in_all * MAIN_SHARE || find_near_ink(picture, colour->colour) < 0)
            picture->inks[picture->n_inks++] = *colour;
    }
}

static int find_ink(const Picture *picture, guint index)
{
    if (picture->pixels->pixels[index] == 0)
        return CLEAR;
    for (int ink = 0; ink < (int)picture->n_inks; ink++) {
        if (get_key(picture, picture->inks[ink].first) == get_key(picture, index))
            return ink;
    }
    return find_near_ink(picture, picture->pixels->pixels[index]);
}

static gboolean refuse_colour(const Picture *picture, guint index, GError **error)
{
    const Colour *inks = picture->inks;
    g_autofree char *why = g_strdup_printf(
        _("Its colour, #%06X, is a fifth. Tiles have four, and here those are #%06X, #%06X, #%06X "
          "and #%06X."),
        picture->pixels->pixels[index] & RGB_MASK, inks[0].colour & RGB_MASK,
        inks[1].colour & RGB_MASK, inks[2].colour & RGB_MASK, inks[3].colour & RGB_MASK);

    return pl_bitmap_refuse(picture->pixels, (int)(index % PL_SHEET_WIDTH),
                            (int)(index / PL_SHEET_WIDTH), why, error);
}

static gboolean find_inks(Picture *picture, GError **error)
{
    choose_inks(picture);
    for (guint i = 0; i < picture->n_pixels; i++) {
        int ink = find_ink(picture, i);

        if (ink < 0)
            return refuse_colour(picture, i, error);
        picture->ink_of[i] = ink;
    }
    return TRUE;
}

/* From inks to shades: what the file suggests */

static gboolean is_one_to_one(const Picture *picture, const Order *order)
{
    guint taken = 0;

    for (guint ink = 0; ink < picture->n_inks; ink++) {
        if (taken >> order->shades[ink] & 1)
            return FALSE;
        taken |= 1U << order->shades[ink];
    }
    return TRUE;
}

/* Returns: whether each ink is within @tolerance of one of our greys */
static gboolean order_by_greys(const Picture *picture, guint tolerance, Order *order)
{
    for (guint ink = 0; ink < picture->n_inks; ink++) {
        guint shade = 0;

        while (shade < PL_N_SHADES &&
               pl_rgb_get_greatest_difference(picture->inks[ink].colour, pl_shading_greys[shade]) >
                   tolerance)
            shade++;
        if (shade == PL_N_SHADES)
            return FALSE;
        order->shades[ink] = shade;
    }
    return TRUE;
}

static Order order_by_entries(const Picture *picture)
{
    Order order = { { 0 } };

    for (guint ink = 0; ink < picture->n_inks; ink++)
        order.shades[ink] = picture->pixels->indices[picture->inks[ink].first];
    return order;
}

/* Of two inks as bright, the commoner comes first. */
static guint rate_brightness(const Picture *picture, guint ink)
{
    return pl_rgb_get_luma(picture->inks[ink].colour) * PL_N_SHADES + ink;
}

/* The commonest is what lies behind the tiles, unless transparency is. */
static Order order_by_brightness(const Picture *picture)
{
    guint first = picture->has_clear && picture->n_inks < PL_N_SHADES ? 0 : 1;
    Order order = { { 0 } };

    for (guint ink = first; ink < picture->n_inks; ink++) {
        for (guint other = first; other < picture->n_inks; other++)
            order.shades[ink] += rate_brightness(picture, other) <= rate_brightness(picture, ink);
    }
    return order;
}

/* What the unchanged tiles say */

/* Returns: how many tiles of more than one shade are as they were, if @order is right */
static guint count_unchanged(const Picture *picture, const Order *order, const PlSheetTiles *old)
{
    guint8 seen[PL_N_TILES] = { 0 }; /* a bit for each shade, and all if a pixel has changed */
    guint count = 0;

    for (guint i = 0; i < picture->n_pixels; i++) {
        guint tile = pl_sheet_find_tile(i), shade = order->shades[picture->ink_of[i]];

        seen[tile] |= shade == pl_planes_get_shade(old->planes[tile], i % PL_TILE_SIZE,
                                                   i / PL_SHEET_WIDTH % PL_TILE_SIZE)
                          ? 1U << shade
                          : G_MAXUINT8;
    }
    for (guint tile = 0; tile < old->n_tiles; tile++)
        count += seen[tile] != G_MAXUINT8 && (seen[tile] & (seen[tile] - 1)) != 0;
    return count;
}

/* Puts a better one in the place of @order, if there is one. Returns: whether they bear it out */
static gboolean weigh_evidence(const Picture *picture, const PlSheetTiles *old, Order *order)
{
    guint suggested = count_unchanged(picture, order, old);
    guint least = MIN(LEAST_EVIDENCE, (old->n_tiles + 1) / 2);
    guint to_beat = suggested + least - 1;

    /* Two bits to an ink. */
    for (guint code = 0; code < 1U << 2 * picture->n_inks; code++) {
        Order other = { { 0 } };

        for (guint ink = 0; ink < picture->n_inks; ink++)
            other.shades[ink] = code >> 2 * ink & (PL_N_SHADES - 1);

        guint count = is_one_to_one(picture, &other) ? count_unchanged(picture, &other, old) : 0;
        if (count > to_beat) {
            to_beat = count;
            *order = other;
        }
    }
    return suggested >= least || to_beat >= suggested + least;
}

static void note_guess(const Picture *picture, const Order *order, GString *notes)
{
    g_string_append(notes, _("The picture does not tell the order of its colours, so they were "
                             "taken as:"));
    for (guint shade = 0; shade < PL_N_SHADES; shade++) {
        for (guint ink = 0; ink < picture->n_inks; ink++) {
            if (order->shades[ink] == shade)
                g_string_append_printf(notes, " %u=#%06X", shade,
                                       picture->inks[ink].colour & RGB_MASK);
        }
    }
    g_string_append_c(notes, '\n');
}

/* Returns: whether there were blank tiles, and with @order none of them would be */
static gboolean fills_all_blanks(const Picture *picture, const Order *order,
                                 const PlSheetTiles *old)
{
    gboolean is_drawn_on[PL_N_TILES] = { FALSE };
    gboolean had_blanks = FALSE;

    for (guint i = 0; i < picture->n_pixels; i++)
        is_drawn_on[pl_sheet_find_tile(i)] |= order->shades[picture->ink_of[i]] != 0;
    for (guint tile = 0; tile < old->n_tiles; tile++) {
        gboolean was_blank = pl_planes_are_blank(old->planes[tile]);

        if (was_blank && !is_drawn_on[tile])
            return FALSE;
        had_blanks |= was_blank;
    }
    return had_blanks;
}

/* An exported picture means the same whatever ROM it goes into. But other programs use the same
 * greys from white to black, which fills the tiles that are always blank in ours. */
static Order find_order(const Picture *picture, const PlSheetTiles *old, GString *notes)
{
    Order order = { { 0 } };

    if (order_by_greys(picture, 0, &order) && is_one_to_one(picture, &order) &&
        !fills_all_blanks(picture, &order, old))
        return order;

    gboolean is_grey = order_by_greys(picture, TOLERANCE, &order);
    if (!is_grey)
        order = picture->is_by_entry ? order_by_entries(picture) : order_by_brightness(picture);
    if (!weigh_evidence(picture, old, &order) && !is_grey)
        note_guess(picture, &order, notes);
    return order;
}

guint8 *pl_shading_find(const PlBitmap *pixels, const PlSheetTiles *old, GString *notes,
                        GError **error)
{
    guint n_pixels = (guint)(pixels->width * pixels->height);
    g_autofree guint8 *shades = g_malloc(n_pixels);
    Picture picture = { pixels, n_pixels, has_four_entries(pixels, n_pixels), .ink_of = shades };

    if (!find_inks(&picture, error))
        return NULL;

    Order order = find_order(&picture, old, notes);
    for (guint i = 0; i < n_pixels; i++)
        shades[i] = order.shades[shades[i]];
    return g_steal_pointer(&shades);
}
