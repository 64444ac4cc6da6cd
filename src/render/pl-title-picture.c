#include "render/pl-title-picture.h"

#include "game/model/pl-worlds.h"
#include "game/screens/pl-font.h"
#include "game/screens/pl-text.h"
#include "nes/pl-nes-picture.h"

#define COLUMNS PL_NAMETABLE_COLUMNS
#define BLOCK_TILES 2  /* that share a palette, either way */
#define SQUARE_TILES 4 /* that share a byte of attributes */

/* The game chooses its colours from the columns that it has built by then. */
#define BUILT_COLUMNS (2 * PL_PAGE_COLUMNS)

static void draw_metatile(PlNametable *screen, guint column, guint row, PlMetatileParts parts)
{
    guint x = BLOCK_TILES * column, y = PL_TITLE_TOP_ROW + BLOCK_TILES * row;

    for (guint i = 0; i < PL_METATILE_TILES; i++)
        screen->bytes[(y + i % 2) * COLUMNS + x + i / 2] = parts.tiles[i];
    pl_nametable_set_palette(screen, x, y, parts.palette);
}

/* Returns: (transfer full): the art of the first level, whose first screen is then in @screen */
static PlArt *draw_level(PlNametable *screen, const PlGame *game)
{
    const PlArea *area = pl_game_get_area(game, pl_game_get_worlds(game)->worlds[0].stages[0].area);

    memset(screen->bytes, pl_font_get_blank(pl_game_get_layout(game)), (gsize)PL_NAMETABLE_TILES);
    if (area == NULL)
        return pl_art_new(pl_game_get_layout(game),
                          &(PlTheme){ .context.type = PL_AREA_OVERWORLD });

    PlContext context = pl_area_get_context(area, 0);
    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, BUILT_COLUMNS);
    PlTheme theme = pl_theme_for_scene(scene, NULL);

    /* The title screen has the game's own tiles, whatever the level has. */
    theme.setup.tile_set = 0;

    PlArt *art = pl_art_new(pl_game_get_layout(game), &theme);
    for (guint column = 0; column < PL_PAGE_COLUMNS; column++) {
        const PlCell *cells = scene->grid->columns[column].cells;

        for (guint row = 0; row < PL_ROWS; row++)
            draw_metatile(screen, column, row,
                          pl_layout_read_metatile(art->layout, cells[row].metatile));
    }
    return art;
}

PlTitlePicture *pl_title_picture_new(const PlGame *game)
{
    PlTitlePicture *picture = g_new0(PlTitlePicture, 1);

    picture->game = pl_game_copy(game);
    picture->art = draw_level(&picture->level, picture->game);
    pl_text_draw_status_bar(pl_game_get_layout(game), &picture->level);
    pl_title_screen_read(pl_game_get_layout(game), &picture->title);
    pl_title_screen_find_fixtures(pl_game_get_layout(game), &picture->fixtures);

    picture->shown = picture->level;
    for (guint cell = 0; cell < PL_NAMETABLE_SIZE; cell++) {
        if (picture->fixtures.roles[cell] > PL_TITLE_ROLE_STATUS_BAR)
            picture->shown.bytes[cell] = picture->fixtures.tiles[cell];
        else if (picture->title.is_written[cell])
            picture->shown.bytes[cell] = picture->title.bytes[cell];
    }
    return picture;
}

void pl_title_picture_free(PlTitlePicture *picture)
{
    if (picture == NULL)
        return;
    pl_art_free(picture->art);
    pl_game_free(picture->game);
    g_free(picture);
}

PlImage *pl_title_picture_render(const PlTitlePicture *picture)
{
    return pl_render_nametable(picture->art, &picture->shown);
}

guint32 pl_title_picture_get_colour(const PlTitlePicture *picture, guint palette, guint index)
{
    return pl_nes_palette[picture->art->colours.background[palette][index] % PL_NES_N_COLOURS];
}

/* Another title */

static guint find_attributes(guint cell)
{
    return pl_nametable_find_attributes(cell % COLUMNS, cell / COLUMNS);
}

guint pl_title_picture_get_palette(const PlTitlePicture *picture, const PlNametable *title,
                                   guint cell)
{
    return pl_nametable_get_palette(title->is_written[find_attributes(cell)] ? title
                                                                             : &picture->level,
                                    cell % COLUMNS, cell / COLUMNS);
}

void pl_title_picture_set_palette(const PlTitlePicture *picture, PlNametable *title, guint cell,
                                  guint palette)
{
    guint attributes = find_attributes(cell);

    if (pl_title_picture_get_palette(picture, title, cell) == palette)
        return;
    if (!title->is_written[attributes])
        title->bytes[attributes] = picture->level.bytes[attributes];
    pl_nametable_set_palette(title, cell % COLUMNS, cell / COLUMNS, palette);
}

gboolean pl_title_picture_is_sky(const PlTitlePicture *picture, const PlNametable *screen,
                                 guint cell)
{
    guint8 blank = pl_font_get_blank(picture->art->layout);
    const guint8 *tiles = screen->bytes;

    return tiles[cell] == blank && tiles[cell ^ 1] == blank && tiles[cell ^ COLUMNS] == blank &&
           tiles[cell ^ COLUMNS ^ 1] == blank;
}

/* Returns: whether the square of @side tiles that holds @cell shows nothing but the level */
static gboolean is_bare(const PlTitlePicture *picture, const PlNametable *title, guint cell,
                        guint side)
{
    guint first = cell / COLUMNS / side * side * COLUMNS + cell % COLUMNS / side * side;

    for (guint i = 0; i < side * side; i++) {
        guint other = first + i / side * COLUMNS + i % side;

        if (other < PL_NAMETABLE_TILES &&
            (title->is_written[other] || picture->fixtures.roles[other] != PL_TITLE_ROLE_NONE))
            return FALSE;
    }
    return TRUE;
}

void pl_title_picture_erase(const PlTitlePicture *picture, PlNametable *title, guint cell)
{
    title->is_written[cell] = FALSE;
    if (is_bare(picture, title, cell, SQUARE_TILES))
        title->is_written[find_attributes(cell)] = FALSE;
    else if (!pl_title_picture_is_sky(picture, &picture->level, cell) &&
             is_bare(picture, title, cell, BLOCK_TILES))
        pl_title_picture_set_palette(
            picture, title, cell,
            pl_nametable_get_palette(&picture->level, cell % COLUMNS, cell / COLUMNS));
}
