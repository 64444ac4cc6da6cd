#include "render/pl-render.h"

#include <string.h>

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

/* Returns FALSE if nothing of @box, put at @x and @y, is within @image. */
static gboolean target_init(Target *target, PlImage *image, int x, int y, PlBox box)
{
    PlBox whole = { box.x - x, box.y - y, cairo_image_surface_get_width(image),
                    cairo_image_surface_get_height(image) };

    target->clip = intersect(box, whole);
    if (target->clip.width == 0 || target->clip.height == 0)
        return FALSE;

    cairo_surface_flush(image);
    target->pitch = cairo_image_surface_get_stride(image) / sizeof(guint32);
    target->pixels = pl_image_get_line(image, target->clip.y - whole.y) + target->clip.x - whole.x;
    return TRUE;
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

static void paint_backdrop(const Target *target, PlBox part)
{
    guint32 backdrop = pl_art_get_backdrop(target->art);

    for (int y = part.y; y < part.y + part.height; y++) {
        for (int x = part.x; x < part.x + part.width; x++)
            *target_at(target, x, y) = backdrop;
    }
}

static void paint_cell(const Target *target, int column, int row)
{
    PlBox cell = { column * PL_METATILE_SIZE, row * PL_METATILE_SIZE, PL_METATILE_SIZE,
                   PL_METATILE_SIZE };
    PlBox part = intersect(cell, target->clip);
    if (part.width == 0 || part.height == 0)
        return;

    const PlMetatileImage *image = find_cell_image(target, column, row);
    if (image == NULL) {
        paint_backdrop(target, part);
        return;
    }
    guint32 *to = target_at(target, part.x, part.y);
    for (int y = part.y - cell.y; y < part.y - cell.y + part.height; y++, to += target->pitch) {
        /* With its size a constant, the usual case compiles to a few moves. */
        if (part.width == PL_METATILE_SIZE)
            memcpy(to, image->pixels[y], sizeof image->pixels[y]);
        else
            memcpy(to, &image->pixels[y][part.x - cell.x], part.width * sizeof *to);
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
    PlBox part =
        intersect((PlBox){ sprite->x, sprite->y, PL_TILE_SIZE, PL_TILE_SIZE }, target->clip);
    if (part.width == 0 || part.height == 0)
        return;

    PlSpriteImage image = pl_art_get_sprite(target->art, sprite->tile, sprite->attributes);
    gboolean behind = (sprite->attributes & PL_SPRITE_BEHIND) != 0;

    for (int y = part.y; y < part.y + part.height; y++) {
        for (int x = part.x; x < part.x + part.width; x++) {
            guint32 pixel = image.pixels[y - sprite->y][x - sprite->x];

            if (pixel != 0 && !(behind && is_covered(target, x, y)))
                *target_at(target, x, y) = pixel;
        }
    }
}

static void paint_figure(const Target *target, const PlFigure *figure)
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
    return pl_catalogue_get(pl_art_get_layout(target->art)->catalogue);
}

static void paint_spawned(const Target *target, const PlStream *objects, const PlRect *cells,
                          PlRenderFlags flags)
{
    for (guint i = 0; i < MIN(target->grid->n_records, objects->records->len); i++) {
        const PlOutcome *outcome = &target->grid->outcomes[i];
        if (outcome->fate != PL_FATE_BUILT || !is_near(outcome->first_column, cells))
            continue;

        PlObject object =
            pl_object_record_decode(get_catalogue(target), get_record_bytes(objects, i),
                                    outcome->first_column / PL_PAGE_COLUMNS);
        gboolean is_plant = pl_object_info(object.kind)->group == PL_OBJECT_GROUP_PIPES;

        if (flags & (is_plant ? PL_RENDER_ENEMIES : PL_RENDER_FIXTURES)) {
            PlFigure figure = pl_figure_for_object(target->art, &object);
            paint_figure(target, &figure);
        }
    }
}

static void paint_enemies(const Target *target, const PlStream *enemies, const PlRect *cells)
{
    for (guint i = 0; i < enemies->records->len; i++) {
        const PlRecord *record = &g_array_index(enemies->records, PlRecord, i);
        if (record->item == PL_NO_ID || !is_near(record->column, cells))
            continue;

        PlEnemy enemy = pl_enemy_record_decode(get_catalogue(target), get_record_bytes(enemies, i),
                                               record->column / PL_PAGE_COLUMNS);
        PlFigure figure = pl_figure_for_enemy(target->art, &enemy);
        paint_figure(target, &figure);
    }
}

void pl_render_into(PlImage *image, int x, int y, PlArt *art, const PlScene *scene,
                    const PlRect *cells, PlRenderFlags flags)
{
    g_return_if_fail(image != NULL && art != NULL && scene != NULL && cells != NULL);

    Target target = { art, scene->grid };
    PlBox box = { cells->column * PL_METATILE_SIZE, cells->row * PL_METATILE_SIZE,
                  cells->width * PL_METATILE_SIZE, cells->height * PL_METATILE_SIZE };
    if (!target_init(&target, image, x, y, box))
        return;

    for (int row = cells->row; row < cells->row + cells->height; row++) {
        for (int column = cells->column; column < cells->column + cells->width; column++)
            paint_cell(&target, column, row);
    }
    if (flags != PL_RENDER_BACKGROUND)
        paint_spawned(&target, scene->objects, cells, flags);
    if (flags & PL_RENDER_ENEMIES)
        paint_enemies(&target, scene->enemies, cells);
    cairo_surface_mark_dirty(image);
}

PlImage *pl_render_cells(PlArt *art, const PlScene *scene, const PlRect *cells, PlRenderFlags flags)
{
    PlImage *image =
        pl_image_new(cells->width * PL_METATILE_SIZE, cells->height * PL_METATILE_SIZE);

    pl_render_into(image, 0, 0, art, scene, cells, flags);
    return image;
}

PlImage *pl_render_scene(PlArt *art, const PlScene *scene, PlRenderFlags flags)
{
    PlRect all = { 0, 0, (int)scene->grid->n_columns, PL_ROWS };

    return pl_render_cells(art, scene, &all, flags);
}

PlImage *pl_render_figure(PlArt *art, const PlFigure *figure)
{
    if (figure->n_sprites == 0)
        return NULL;

    PlBox box = pl_figure_get_box(figure);
    PlImage *image = pl_image_new(box.width, box.height);
    Target target = { art };

    if (target_init(&target, image, 0, 0, box))
        paint_figure(&target, figure);
    cairo_surface_mark_dirty(image);
    return image;
}
