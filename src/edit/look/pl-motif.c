#include "edit/look/pl-motif.h"

#include <glib/gi18n.h>

#include "game/art/pl-animations.h"
#include "game/art/pl-bounces.h"
#include "game/art/pl-colour-keys.h"
#include "game/art/pl-metatiles.h"

#define FRAMES_PER_SECOND 60
#define COIN_DELAY 8 /* in frames */
#define PREVIEW_WIDTH (3 * PL_METATILE_SIZE)
#define PREVIEW_HEIGHT (2 * PL_METATILE_SIZE)

struct PlMotifBook {
    PlDocument *document; /* owned */
    PlRevision revision;  /* of the ROM that these two were made from */
    gboolean is_of_set;   /* they are for a set that Expand adds */
    GArray *animations;
    PlTileUsers *users;
};

/* The book */

PlMotifBook *pl_motif_book_new(PlDocument *document)
{
    return g_memdup2(&(PlMotifBook){ g_object_ref(document) }, sizeof(PlMotifBook));
}

static void forget(PlMotifBook *book)
{
    g_clear_pointer(&book->animations, g_array_unref);
    g_clear_pointer(&book->users, pl_tile_users_free);
}

void pl_motif_book_free(PlMotifBook *book)
{
    forget(book);
    g_object_unref(book->document);
    g_free(book);
}

static const PlGame *get_game(const PlMotifBook *book)
{
    return pl_document_get_game(book->document);
}

static const PlLayout *get_layout(const PlMotifBook *book)
{
    return pl_game_get_layout(get_game(book));
}

/* A stroke changes the ROM in every frame, and neither of these before it ends. */
static PlMotifBook *update(PlMotifBook *book)
{
    PlRevision revision = pl_game_get_rom_revision(get_game(book));
    guint set = pl_document_get_area(book->document)->header.setup.tile_set;
    gboolean is_of_set = pl_layout_get_set(get_layout(book), set) != NULL;

    if (book->users != NULL && is_of_set == book->is_of_set &&
        (revision == book->revision || pl_document_is_editing(book->document)))
        return book;
    forget(book);
    book->revision = revision;
    book->is_of_set = is_of_set;
    book->animations = pl_animations_list(get_layout(book));
    book->users = (is_of_set ? pl_tile_users_new_for_set : pl_tile_users_new)(get_layout(book));
    return book;
}

const PlTileUsers *pl_motif_book_get_users(PlMotifBook *book)
{
    return update(book)->users;
}

/* Returns: (nullable): none also where another program has taken the figure out of the ROM */
static const PlAnimation *get_animation(const PlMotif *motif, PlMotifBook *book)
{
    const GArray *animations = update(book)->animations;

    if (motif->kind != PL_MOTIF_FRAME || motif->number >= animations->len)
        return NULL;
    return &g_array_index(animations, PlAnimation, motif->number);
}

static gboolean is_of_ending(const PlMotif *motif, PlMotifBook *book)
{
    const PlAnimation *animation = get_animation(motif, book);

    return animation != NULL && animation->is_of_ending;
}

static gboolean is_player(const PlMotif *motif, PlMotifBook *book)
{
    const PlAnimation *animation = get_animation(motif, book);

    return animation != NULL && animation->group == PL_ANIMATIONS_PLAYER;
}

static gboolean is_background(const PlMotif *motif)
{
    return motif->kind == PL_MOTIF_METATILE ||
           (motif->kind == PL_MOTIF_TILE && motif->number >= PL_FIRST_BACKGROUND_TILE);
}

static PlTheme get_theme(const PlMotif *motif, PlMotifBook *book)
{
    PlTheme theme = pl_theme_for_scene(pl_document_get_scene(book->document),
                                       pl_document_get_place(book->document));

    theme.outfit = motif->outfit;
    if (is_of_ending(motif, book)) {
        theme.occasion = PL_OCCASION_ENDING;
        theme.setup.tile_set = 0;
    }
    return theme;
}

PlArt *pl_motif_art_new(const PlMotif *motif, PlMotifBook *book)
{
    PlTheme theme = get_theme(motif, book);

    return pl_art_new(get_layout(book), &theme);
}

gboolean pl_motif_equal(const PlMotif *a, const PlMotif *b)
{
    gboolean same = a->kind == b->kind && a->number == b->number && a->frame == b->frame &&
                    a->palette == b->palette && a->outfit == b->outfit &&
                    a->figure.n_sprites == b->figure.n_sprites;

    for (guint i = 0; same && i < a->figure.n_sprites; i++)
        same = a->figure.sprites[i].tile == b->figure.sprites[i].tile &&
               a->figure.sprites[i].attributes == b->figure.sprites[i].attributes;
    return same;
}

/* Tiles in their places */

static PlFigure arrange_metatile(const PlLayout *layout, guint8 metatile)
{
    PlMetatileParts parts = pl_layout_read_metatile(layout, metatile);
    PlFigure figure = { 0 };

    for (int i = 0; i < PL_METATILE_TILES; i++)
        pl_figure_add(&figure, i / 2 * PL_TILE_SIZE, i % 2 * PL_TILE_SIZE,
                      PL_FIRST_BACKGROUND_TILE + parts.tiles[i], parts.palette);
    return figure;
}

static PlFigure arrange(const PlMotif *motif, PlMotifBook *book)
{
    const PlAnimation *animation = get_animation(motif, book);
    guint world = pl_document_get_context(book->document).world;

    if (animation != NULL)
        return animation->frames[motif->frame % animation->n_frames];
    if (motif->kind == PL_MOTIF_METATILE)
        return arrange_metatile(pl_layout_for_world(get_layout(book), world), motif->number);
    if (motif->kind == PL_MOTIF_FIGURE)
        return motif->figure;
    return (PlFigure){ 1, { { 0, 0, motif->number, motif->palette } } };
}

/* All frames of an animation have its size. Of a figure that is too large, the part around its
 * first sprite is kept. */
static void read_in(const PlMotif *motif, PlMotifBook *book, const PlTheme *theme, PlSketch *sketch)
{
    const PlAnimation *animation = get_animation(motif, book);
    g_autoptr(PlArt) art = pl_art_new(get_layout(book), theme);
    PlFigure figure = arrange(motif, book);
    PlBox box = animation != NULL ? (PlBox){ 0, 0, animation->width, animation->height }
                                  : pl_figure_get_box(&figure);
    const int reach = PL_CLIP_MAX_SIZE - PL_TILE_SIZE;

    pl_figure_move(&figure, -MAX(box.x, figure.sprites[0].x - reach),
                   -MAX(box.y, figure.sprites[0].y - reach));
    sketch->width = MIN(box.width, PL_CLIP_MAX_SIZE);
    sketch->height = MIN(box.height, PL_CLIP_MAX_SIZE);
    sketch->view = pl_theme_get_tile_view(theme);
    pl_sketch_read(sketch, get_game(book), art, &figure, is_background(motif), book->users->guards);
}

void pl_motif_read(const PlMotif *motif, PlMotifBook *book, PlSketch *sketch)
{
    PlTheme theme = get_theme(motif, book);

    read_in(motif, book, &theme, sketch);
}

/* Lists */

static GArray *list_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(PlMotif));
}

static void add(GArray *motifs, const PlMotif *motif)
{
    g_array_append_vals(motifs, motif, 1);
}

GArray *pl_motif_list(PlMotifBook *book, PlMotifKind kind)
{
    guint count = kind == PL_MOTIF_FRAME ? update(book)->animations->len : PL_N_METATILES;
    GArray *motifs = list_new();

    for (guint i = 0; i < count; i++) {
        if (kind == PL_MOTIF_FRAME || pl_metatile_exists(get_layout(book), i))
            add(motifs, &(PlMotif){ kind, i });
    }
    return motifs;
}

static void add_frames(GArray *motifs, PlMotif motif, PlMotifBook *book)
{
    const PlAnimation *animation = get_animation(&motif, book);

    for (motif.frame = 0; animation != NULL && motif.frame < animation->n_frames; motif.frame++)
        add(motifs, &motif);
}

GArray *pl_motif_list_frames(const PlMotif *motif, PlMotifBook *book)
{
    GArray *motifs = list_new();

    add_frames(motifs, *motif, book);
    return motifs;
}

GArray *pl_motif_list_variants(const PlMotif *motif, PlMotifBook *book)
{
    GArray *motifs = list_new();
    PlMotif variant = *motif;

    if (motif->kind == PL_MOTIF_TILE) {
        for (guint palette = 0; palette < PL_N_PALETTES; palette++) {
            variant.palette =
                palette == (motif->palette & PL_SPRITE_PALETTE_MASK) ? motif->palette : palette;
            add(motifs, &variant);
        }
    } else if (is_player(motif, book)) {
        for (variant.outfit = 0; variant.outfit < PL_N_OUTFITS; variant.outfit++)
            add(motifs, &variant);
    }
    return motifs;
}

/* Returns: (transfer full): each metatile, and each frame of each animation */
static GArray *list_all(PlMotifBook *book, PlOutfit outfit)
{
    GArray *motifs = pl_motif_list(book, PL_MOTIF_METATILE);

    for (guint i = 0; i < update(book)->animations->len; i++) {
        PlMotif first = { PL_MOTIF_FRAME, i };

        if (is_player(&first, book))
            first.outfit = outfit;
        add_frames(motifs, first, book);
    }
    return motifs;
}

/* By its place in the file, since a disk's ending has tiles of its own under the same numbers. */
static gssize locate(const PlMotif *motif, PlMotifBook *book, PlTileView view, guint tile)
{
    view.is_ending = is_of_ending(motif, book);
    return pl_tile_view_locate(view, get_layout(book), tile);
}

static gboolean shares(const PlMotif *other, const PlMotif *motif, PlMotifBook *book,
                       const PlSketch *sketch)
{
    PlFigure figure = arrange(other, book);

    for (guint i = 0; i < figure.n_sprites; i++) {
        guint tile = figure.sprites[i].tile;

        if (pl_sketch_draws_on(sketch, tile) &&
            locate(other, book, sketch->view, tile) == locate(motif, book, sketch->view, tile))
            return TRUE;
    }
    return FALSE;
}

/* A bouncing block has tiles of its own, which follow those of its metatile. */
static gboolean follows(const PlMotif *other, const PlMotif *motif, PlMotifBook *book,
                        const PlSketch *sketch)
{
    const PlAnimation *animation = get_animation(other, book);
    int metatile =
        animation != NULL ? pl_bounce_find_metatile(get_layout(book), animation->id) : -1;

    return metatile >= 0 && shares(&(PlMotif){ PL_MOTIF_METATILE, metatile }, motif, book, sketch);
}

GArray *pl_motif_list_sharers(const PlMotif *motif, PlMotifBook *book)
{
    g_autoptr(GArray) all = list_all(book, motif->outfit);
    GArray *motifs = list_new();
    PlSketch sketch;

    pl_motif_read(motif, book, &sketch);
    for (guint i = 0; i < all->len; i++) {
        const PlMotif *other = &g_array_index(all, PlMotif, i);

        if (!pl_motif_equal(other, motif) &&
            (shares(other, motif, book, &sketch) || follows(other, motif, book, &sketch)))
            add(motifs, other);
    }
    return motifs;
}

/* Finding one */

PlMotif pl_motif_get_first(PlMotifBook *book)
{
    return (PlMotif){ update(book)->animations->len > 0 ? PL_MOTIF_FRAME : PL_MOTIF_TILE };
}

PlMotif pl_motif_for_subject(PlMotifBook *book, const PlSubject *subject)
{
    const GArray *animations = update(book)->animations;
    guint frame = 0;

    if (subject->kind == PL_SUBJECT_METATILE)
        return (PlMotif){ PL_MOTIF_METATILE, subject->metatile };
    if (subject->kind == PL_SUBJECT_NONE || subject->figure.n_sprites == 0)
        return pl_motif_get_first(book);

    const PlAnimation *found = pl_animations_find(animations, &subject->figure, &frame);
    if (found == NULL)
        return (PlMotif){ PL_MOTIF_FIGURE, .figure = subject->figure };
    return (PlMotif){ PL_MOTIF_FRAME, found - &g_array_index(animations, PlAnimation, 0), frame };
}

static void take_palettes(guint8 palettes[PL_N_TILES], const PlMotif *motif, PlMotifBook *book)
{
    PlFigure figure = arrange(motif, book);

    for (const PlSprite *sprite = figure.sprites; sprite < figure.sprites + figure.n_sprites;
         sprite++) {
        if (sprite->tile < PL_N_TILES && !is_of_ending(motif, book))
            palettes[sprite->tile] =
                sprite->attributes & (PL_SPRITE_PALETTE_MASK | PL_SPRITE_BOSS_COLOURS);
    }
}

void pl_motif_find_palettes(const PlMotif *motif, PlMotifBook *book, guint8 palettes[PL_N_TILES])
{
    g_autoptr(GArray) all = list_all(book, PL_OUTFIT_PLAYER_1);

    for (guint tile = 0; tile < PL_N_TILES; tile++)
        palettes[tile] = tile < PL_FIRST_BACKGROUND_TILE ? PL_PLAYER_PALETTE : PL_TEXT_PALETTE;
    for (guint i = all->len; i-- > 0;)
        take_palettes(palettes, &g_array_index(all, PlMotif, i), book);
    if (motif != NULL)
        take_palettes(palettes, motif, book);
}

PlMotif pl_motif_for_tile(PlMotifBook *book, guint tile)
{
    guint8 palettes[PL_N_TILES];

    pl_motif_find_palettes(NULL, book, palettes);
    return (PlMotif){ PL_MOTIF_TILE, tile, .palette = palettes[tile] };
}

PlMotif pl_motif_step(const PlMotif *motif, PlMotifBook *book, int step)
{
    g_autoptr(GArray) all = list_all(book, motif->outfit);

    for (guint i = 0; motif->kind == PL_MOTIF_FRAME && i < all->len; i++) {
        guint next = i + step;

        if (pl_motif_equal(&g_array_index(all, PlMotif, i), motif) && next < all->len &&
            g_array_index(all, PlMotif, next).kind == PL_MOTIF_FRAME)
            return g_array_index(all, PlMotif, next);
    }
    return *motif;
}

/* Names */

char *pl_motif_get_title(const PlMotif *motif, PlMotifBook *book)
{
    const PlAnimation *animation = get_animation(motif, book);

    if (animation != NULL)
        return g_strdup(animation->label);
    if (motif->kind == PL_MOTIF_METATILE)
        return pl_metatile_describe(get_layout(book), motif->number);
    return motif->kind == PL_MOTIF_FIGURE ? g_strdup(_("Figure")) : pl_tile_describe(motif->number);
}

char *pl_motif_get_name(const PlMotif *motif, PlMotifBook *book)
{
    const PlAnimation *animation = get_animation(motif, book);
    g_autofree char *title = pl_motif_get_title(motif, book);

    if (motif->kind == PL_MOTIF_TILE)
        /* Translators: %s is such as "Sprite tile $3A". */
        return g_strdup_printf(_("%s, palette %d"), title, motif->palette & PL_SPRITE_PALETTE_MASK);

    GString *name = g_string_new(NULL);
    if (animation != NULL && animation->n_frames > 1)
        /* Translators: %s is a figure, such as "Goomba". */
        g_string_printf(name, _("%s, frame %u"), title, motif->frame + 1);
    else
        g_string_assign(name, title);
    if (motif->outfit != PL_OUTFIT_PLAYER_1) {
        g_autofree char *outfit = pl_colour_source_get_label(PL_SOURCE_PLAYER_1 + motif->outfit,
                                                             pl_game_get_catalogue(get_game(book)));

        g_string_append_printf(name, " (%s)", outfit);
    }
    return g_string_free(name, FALSE);
}

/* Pictures */

PlImage *pl_motif_render(const PlMotif *motif, PlMotifBook *book, guint32 *backdrop)
{
    PlSketch sketch;

    pl_motif_read(motif, book, &sketch);
    *backdrop = sketch.pieces[0].inks.colours[0];
    return pl_sketch_render(&sketch, pl_sketch_get_box(&sketch));
}

static PlImage *render_step(PlMotif motif, PlMotifBook *book, guint step)
{
    PlTheme theme = get_theme(&motif, book);
    PlSketch sketch;

    *(is_background(&motif) ? &theme.coin_step : &motif.frame) = step;
    read_in(&motif, book, &theme, &sketch);

    g_autoptr(PlImage) one = pl_sketch_render(&sketch, pl_sketch_get_box(&sketch));
    if (!is_background(&motif))
        return g_steal_pointer(&one);

    PlImage *many = pl_image_new(PREVIEW_WIDTH, PREVIEW_HEIGHT);
    cairo_t *cr = cairo_create(many);
    cairo_set_source_surface(cr, one, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_REPEAT);
    cairo_paint(cr);
    cairo_destroy(cr);
    return many;
}

GPtrArray *pl_motif_render_preview(const PlMotif *motif, PlMotifBook *book, guint *delay)
{
    const PlAnimation *animation = get_animation(motif, book);
    GPtrArray *pictures = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy);
    guint n_steps = animation != NULL ? animation->n_frames : 1;

    if (is_background(motif) && arrange(motif, book).sprites[0].attributes == PL_COIN_PALETTE)
        n_steps = MAX(pl_layout_count_coin_steps(get_layout(book)), 1);
    *delay = (animation != NULL ? animation->delay : COIN_DELAY) * G_TIME_SPAN_SECOND /
             G_TIME_SPAN_MILLISECOND / FRAMES_PER_SECOND;
    for (guint step = 0; step < n_steps; step++)
        g_ptr_array_add(pictures, render_step(*motif, book, step));
    return pictures;
}
