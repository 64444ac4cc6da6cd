#include "render/pl-render.h"

#include "level/format/pl-record.h"

/** An image, seen in the coordinates of the area. */
typedef struct {
    PlArt *art;
    const PlGrid *grid; /* what sprites can be behind; may be NULL */
    guint32 *pixels;    /* the one at the clip's top left corner */
    gsize pitch;        /* pixels from one line to the next */
    PlBox clip;
} Target;

static PlBox intersect(PlBox a, PlBox b)
{
    int left = MAX(a.x, b.x), top = MAX(a.y, b.y);
    int right = MIN(a.x + a.width, b.x + b.width), bottom = MIN(a.y + a.height, b.y + b.height);

    return (PlBox){ left, top, MAX(right - left, 0), MAX(bottom - top, 0) };
}

/* Returns: (transfer full): an image for @box, or for as much of it as an image can hold */
static PlImage *target_begin(Target *target, PlBox box)
{
    PlImage *image = pl_image_new(box.width, box.height);

    target->clip = (PlBox){ box.x, box.y, cairo_image_surface_get_width(image),
                            cairo_image_surface_get_height(image) };
    target->pitch = cairo_image_surface_get_stride(image) / sizeof(guint32);
    target->pixels = (guint32 *)cairo_image_surface_get_data(image);
    return image;
}

static guint32 *target_at(const Target *target, int x, int y)
{
    return target->pixels + (y - target->clip.y) * target->pitch + (x - target->clip.x);
}

static const PlMetatileImage *find_cell_image(const Target *target, int column, int row)
{
    const PlGrid *grid = target->grid;

    if (grid == NULL || column < 0 || column >= (int)grid->n_columns || row < 0 || row >= PL_ROWS)
        return NULL;
    return pl_art_get_metatile(target->art, grid->columns[column].cells[row].metatile);
}

static void paint_backdrop(const Target *target, PlBox visible)
{
    guint32 backdrop = pl_art_get_backdrop(target->art);

    for (int y = visible.y; y < visible.y + visible.height; y++) {
        for (int x = visible.x; x < visible.x + visible.width; x++)
            *target_at(target, x, y) = backdrop;
    }
}

static void paint_cell(const Target *target, int column, int row)
{
    PlBox cell = { column * PL_METATILE_SIZE, row * PL_METATILE_SIZE, PL_METATILE_SIZE,
                   PL_METATILE_SIZE };
    PlBox visible = intersect(cell, target->clip);
    if (visible.width == 0 || visible.height == 0)
        return;

    const PlMetatileImage *image = find_cell_image(target, column, row);
    if (image == NULL) {
        paint_backdrop(target, visible);
        return;
    }
    guint32 *to = target_at(target, visible.x, visible.y);
    for (int y = visible.y - cell.y; y < visible.y - cell.y + visible.height;
         y++, to += target->pitch) {
        /* With its size a constant, the usual case compiles to a few moves. */
        if (visible.width == PL_METATILE_SIZE)
            memcpy(to, image->pixels[y], sizeof image->pixels[y]);
        else
            memcpy(to, &image->pixels[y][visible.x - cell.x], visible.width * sizeof *to);
    }
}

static gboolean is_covered(const Target *target, int x, int y)
{
    if (x < 0 || y < 0)
        return FALSE;

    const PlMetatileImage *image =
        find_cell_image(target, x / PL_METATILE_SIZE, y / PL_METATILE_SIZE);
    return image != NULL && image->covered[y % PL_METATILE_SIZE] >> (x % PL_METATILE_SIZE) & 1;
}

static void paint_sprite(const Target *target, const PlSprite *sprite)
{
    PlBox visible =
        intersect((PlBox){ sprite->x, sprite->y, PL_TILE_SIZE, PL_TILE_SIZE }, target->clip);
    if (visible.width == 0 || visible.height == 0)
        return;

    PlSpriteImage image = pl_art_get_sprite(target->art, sprite->tile, sprite->attributes);
    gboolean behind = (sprite->attributes & PL_SPRITE_BEHIND) != 0;

    for (int y = visible.y; y < visible.y + visible.height; y++) {
        for (int x = visible.x; x < visible.x + visible.width; x++) {
            guint32 pixel = image.pixels[y - sprite->y][x - sprite->x];

            if (pixel != 0 && !(behind && is_covered(target, x, y)))
                *target_at(target, x, y) = pixel;
        }
    }
}

static void paint_figure(const Target *target, const PlFigure *figure, gpointer data)
{
    for (guint i = figure->n_sprites; i > 0; i--)
        paint_sprite(target, &figure->sprites[i - 1]);
}

static gboolean is_near(int column, const PlRect *cells)
{
    return column >= cells->column - PL_FIGURE_REACH_COLUMNS &&
           column < cells->column + cells->width + PL_FIGURE_REACH_COLUMNS;
}

static const guint8 *get_record_bytes(const PlStream *stream, guint index)
{
    return (const guint8 *)g_bytes_get_data(stream->bytes, NULL) +
           g_array_index(stream->records, PlRecord, index).offset;
}

static const PlCatalogue *get_catalogue(const Target *target)
{
    return pl_catalogue_get(target->art->layout->catalogue);
}

typedef void (*FigureFunc)(const Target *target, const PlFigure *figure, gpointer data);

/* Each calls @func for the figures that may reach into @cells, from the back. */
static void visit_spawned(const Target *target, const PlScene *scene, const PlRect *cells,
                          PlRenderFlags flags, FigureFunc func, gpointer data)
{
    const PlStream *objects = scene->objects;

    for (guint i = 0; i < MIN(target->grid->n_records, objects->n_parsed); i++) {
        const PlOutcome *outcome = &target->grid->outcomes[i];
        if (outcome->fate != PL_FATE_BUILT || outcome->harm != PL_HARM_NONE ||
            !is_near(outcome->first_column, cells))
            continue;

        PlObject object =
            pl_object_record_decode(get_catalogue(target), get_record_bytes(objects, i),
                                    outcome->first_column / PL_PAGE_COLUMNS);
        gboolean is_plant = pl_object_info(object.kind)->group == PL_OBJECT_GROUP_PIPES;

        /* The choice is in the annex, and not in the record. */
        if (scene->writers[i] != NULL)
            object.plant = scene->writers[i]->plant;
        if (flags & (is_plant ? PL_RENDER_ENEMIES : PL_RENDER_FIXTURES)) {
            PlFigure figure = pl_figure_for_object(target->art, &object);
            func(target, &figure, data);
        }
    }
}

static void visit_enemies(const Target *target, const PlScene *scene, const PlRect *cells,
                          FigureFunc func, gpointer data)
{
    const PlStream *enemies = scene->enemies;

    for (guint i = 0; i < enemies->n_parsed; i++) {
        const PlRecord *record = &g_array_index(enemies->records, PlRecord, i);
        if (record->item == PL_NO_ID || !is_near(record->column, cells))
            continue;

        PlEnemy enemy = pl_enemy_record_decode(get_catalogue(target), get_record_bytes(enemies, i),
                                               record->column / PL_PAGE_COLUMNS);
        if (scene->lacks_enemy[enemy.kind])
            continue;

        PlFigure figure = pl_figure_for_enemy(target->art, &enemy);
        func(target, &figure, data);
    }
}

static void visit_figures(const Target *target, const PlScene *scene, const PlRect *cells,
                          PlRenderFlags flags, FigureFunc func, gpointer data)
{
    if (flags != PL_RENDER_BACKGROUND)
        visit_spawned(target, scene, cells, flags, func, data);
    if (flags & PL_RENDER_ENEMIES)
        visit_enemies(target, scene, cells, func, data);
}

/* A figure that covers less of a cell than this, in pixels, only brushes it. */
#define LEAST_COVER (PL_TILE_SIZE * PL_TILE_SIZE / 2)

typedef struct {
    PlFigure figure;
    int cover;
} Found;

static void keep_largest(const Target *target, const PlFigure *figure, gpointer data)
{
    Found *found = data;
    int cover = 0;

    for (const PlSprite *sprite = figure->sprites; sprite < figure->sprites + figure->n_sprites;
         sprite++) {
        PlBox inside =
            intersect((PlBox){ sprite->x, sprite->y, PL_TILE_SIZE, PL_TILE_SIZE }, target->clip);

        cover += inside.width * inside.height;
    }
    if (cover >= found->cover)
        *found = (Found){ *figure, cover };
}

PlFigure pl_render_find_figure(PlArt *art, const PlScene *scene, int column, int row,
                               PlRenderFlags flags)
{
    Target target = { art, scene->grid };
    Found found = { .cover = LEAST_COVER };

    target.clip = (PlBox){ column * PL_METATILE_SIZE, row * PL_METATILE_SIZE, PL_METATILE_SIZE,
                           PL_METATILE_SIZE };
    visit_figures(&target, scene, &(PlRect){ column, row, 1, 1 }, flags, keep_largest, &found);
    return found.figure;
}

PlImage *pl_render_cells(PlArt *art, const PlScene *scene, const PlRect *cells, PlRenderFlags flags)
{
    g_return_val_if_fail(art != NULL && scene != NULL && cells != NULL, NULL);

    Target target = { art, scene->grid };
    PlBox box = { cells->column * PL_METATILE_SIZE, cells->row * PL_METATILE_SIZE,
                  cells->width * PL_METATILE_SIZE, cells->height * PL_METATILE_SIZE };
    PlImage *image = target_begin(&target, box);

    for (int row = cells->row; row < cells->row + cells->height; row++) {
        for (int column = cells->column; column < cells->column + cells->width; column++)
            paint_cell(&target, column, row);
    }
    visit_figures(&target, scene, cells, flags, paint_figure, NULL);
    cairo_surface_mark_dirty(image);
    return image;
}

PlImage *pl_render_scene(PlArt *art, const PlScene *scene, PlRenderFlags flags)
{
    PlRect all = { 0, 0, (int)scene->grid->n_columns, PL_ROWS };

    return pl_render_cells(art, scene, &all, flags);
}

PlImage *pl_render_metatile(PlArt *art, guint8 metatile)
{
    const PlMetatileImage *source = pl_art_get_metatile(art, metatile);
    PlImage *image = pl_image_new(PL_METATILE_SIZE, PL_METATILE_SIZE);

    for (int y = 0; y < PL_METATILE_SIZE; y++)
        memcpy(pl_image_get_line(image, y), source->pixels[y], sizeof source->pixels[y]);
    cairo_surface_mark_dirty(image);
    return image;
}

PlImage *pl_render_figure(PlArt *art, const PlFigure *figure)
{
    if (figure->n_sprites == 0)
        return NULL;

    Target target = { art };
    PlImage *image = target_begin(&target, pl_figure_get_box(figure));

    paint_figure(&target, figure, NULL);
    cairo_surface_mark_dirty(image);
    return image;
}

PlImage *pl_render_nametable(const PlArt *art, const PlNametable *nametable)
{
    PlImage *image =
        pl_image_new(PL_NAMETABLE_COLUMNS * PL_TILE_SIZE, PL_NAMETABLE_ROWS * PL_TILE_SIZE);
    guint32 backdrop = pl_art_get_backdrop(art);

    for (int i = 0; i < PL_NAMETABLE_TILES; i++) {
        int column = i % PL_NAMETABLE_COLUMNS, row = i / PL_NAMETABLE_COLUMNS;
        PlSpriteImage tile = pl_art_get_tile(art, nametable->bytes[i],
                                             pl_nametable_get_palette(nametable, column, row));

        for (int y = 0; y < PL_TILE_SIZE; y++) {
            guint32 *line = pl_image_get_line(image, row * PL_TILE_SIZE + y);

            for (int x = 0; x < PL_TILE_SIZE; x++)
                line[column * PL_TILE_SIZE + x] =
                    tile.pixels[y][x] != 0 ? tile.pixels[y][x] : backdrop;
        }
    }
    cairo_surface_mark_dirty(image);
    return image;
}
