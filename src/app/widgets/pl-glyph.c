#include "app/widgets/pl-glyph.h"

#include "render/pl-image.h"

#define GLYPH_DOTS (PL_BADGE_DOTS - 2)
#define ROW_LENGTH (GLYPH_DOTS + 1) /* with the space after it */
#define BADGE_ALPHA 0.88
#define OPAQUE 0xFF000000

// clang-format off
static const struct {
    guint32 colour;
    char dots[GLYPH_DOTS * ROW_LENGTH];
} glyphs[PL_N_GLYPHS] = {
    [PL_GLYPH_COIN]     = { 0xFFD43B, "..###.. .##.##. .##.##. .##.##. .##.##. .##.##. ..###.." },
    [PL_GLYPH_COINS]    = { 0xFFD43B, ".##.... ####... ####.#. ###.### .#..### ...#### ....##." },
    [PL_GLYPH_POWER_UP] = { 0xFF8A4C, "...#... ..###.. .#####. ####### ..###.. ..###.. ..###.." },
    [PL_GLYPH_POISON]   = { 0xD08BFF, ".#####. ####### #..#..# #..#..# ####### .#####. .#.#.#." },
    [PL_GLYPH_VINE]     = { 0x6FE06A, "...#.## ...###. ##.#... .###... ...#.## ...###. ...#..." },
    [PL_GLYPH_STAR]     = { 0xFFF3A0, "...#... ..###.. ####### .#####. ..###.. .##.##. .#...#." },
    [PL_GLYPH_ONE_UP]   = { 0x6FE06A, ".##.##. ####### ####### ####### .#####. ..###.. ...#..." },
    [PL_GLYPH_ENTRANCE] = { 0xFFFFFF, "..###.. ..###.. ..###.. ####### .#####. ..###.. ...#..." },
    [PL_GLYPH_LINK]     = { 0xFFFFFF, "...#... ...##.. ######. ####### ######. ...##.. ...#..." },
    [PL_GLYPH_LOCK]     = { 0xFFFFFF, "..###.. .#...#. .#...#. ####### ###.### ###.### #######" },
    [PL_GLYPH_WARP]     = { 0xFFFFFF, "#...#.. ##..##. .##..## ..#...# .##..## ##..##. #...#.." },
    [PL_GLYPH_LOOP]     = { 0xFFFFFF, "..#.... .#####. ..#...# ......# #.....# #.....# .#####." },
    [PL_GLYPH_FRENZY]   = { 0xFFFFFF, "....##. ...##.. ..##... .#####. ...##.. ..##... .##...." },
    [PL_GLYPH_WIND]     = { 0xFFFFFF, ".....#. #####.. ....... ####### ....... ####... ....#.." },
    [PL_GLYPH_STOP]     = { 0xFFFFFF, "....... .#####. .#####. .#####. .#####. .#####. ......." },
    [PL_GLYPH_HARD]     = { 0xFFB347, ".#...#. .#...#. .#...#. .#####. .#...#. .#...#. .#...#." },
    [PL_GLYPH_UNKNOWN]  = { 0xFFFFFF, "..###.. .#...#. .....#. ....#.. ...#... ....... ...#..." },
    [PL_GLYPH_MISSING]  = { 0xFFFFFF, "#.....# .#...#. ..#.#.. ...#... ..#.#.. .#...#. #.....#" },
};
// clang-format on

void pl_badge_draw(const PlPaint *paint, PlBadge badge, const GdkRectangle *box, int dot)
{
    int size = PL_BADGE_DOTS * dot;
    int x = box->x + (box->width - size) / 2, y = box->y + (box->height - size) / 2;

    pl_paint_fill(paint, &(GdkRectangle){ x, y, size, size }, badge.ink, BADGE_ALPHA);
    for (int row = 0; row < GLYPH_DOTS; row++)
        for (int column = 0; column < GLYPH_DOTS; column++)
            if (glyphs[badge.glyph].dots[row * ROW_LENGTH + column] == '#')
                cairo_rectangle(paint->cr, x + (column + 1) * dot, y + (row + 1) * dot, dot, dot);
    pl_image_set_source_colour(paint->cr, OPAQUE | glyphs[badge.glyph].colour);
    pl_paint_fill_path(paint);
    cairo_new_path(paint->cr);
}

static const PlGlyph contents_glyphs[] = {
    [PL_CONTENTS_COIN] = PL_GLYPH_COIN,         [PL_CONTENTS_COINS] = PL_GLYPH_COINS,
    [PL_CONTENTS_POWER_UP] = PL_GLYPH_POWER_UP, [PL_CONTENTS_POISON] = PL_GLYPH_POISON,
    [PL_CONTENTS_VINE] = PL_GLYPH_VINE,         [PL_CONTENTS_STAR] = PL_GLYPH_STAR,
    [PL_CONTENTS_ONE_UP] = PL_GLYPH_ONE_UP,
};

/* Markers. An object that is left out is unknown, and such an enemy starts a frenzy. */
static const PlGlyph object_glyphs[PL_N_OBJECT_KINDS] = {
    [PL_OBJECT_SCROLL_LOCK] = PL_GLYPH_LOCK,
    [PL_OBJECT_WARP_ZONE] = PL_GLYPH_WARP,
    [PL_OBJECT_LOOP] = PL_GLYPH_LOOP,
    [PL_OBJECT_FISH_FRENZY] = PL_GLYPH_FRENZY,
    [PL_OBJECT_BULLET_FRENZY] = PL_GLYPH_FRENZY,
    [PL_OBJECT_STOP_FRENZY] = PL_GLYPH_STOP,
    [PL_OBJECT_WIND_ON] = PL_GLYPH_WIND,
    [PL_OBJECT_WIND_OFF] = PL_GLYPH_STOP,
};

static const PlGlyph enemy_glyphs[PL_N_ENEMY_KINDS] = {
    [PL_ENEMY_LINK] = PL_GLYPH_LINK,
    [PL_ENEMY_STOP_FRENZY] = PL_GLYPH_STOP,
    [PL_ENEMY_SCROLL_RELEASE] = PL_GLYPH_LOCK,
};

PlBadge pl_badge_for_thing(const PlThing *thing)
{
    gboolean is_object = thing->sort == PL_SORT_OBJECT;

    if (pl_thing_is_marker(thing)) {
        PlGlyph glyph =
            is_object ? object_glyphs[thing->object.kind] : enemy_glyphs[thing->enemy.kind];

        if (glyph == PL_GLYPH_NONE)
            glyph = is_object ? PL_GLYPH_UNKNOWN : PL_GLYPH_FRENZY;
        return (PlBadge){ glyph, glyph == PL_GLYPH_LINK ? PL_INK_LINK : PL_INK_COMMAND };
    }
    if (!is_object)
        return (PlBadge){ PL_GLYPH_NONE };
    if (thing->object.kind == PL_OBJECT_ENTERABLE_PIPE)
        return (PlBadge){ PL_GLYPH_ENTRANCE, PL_INK_LINK };

    const PlObjectInfo *info = pl_object_info(thing->object.kind);
    /* A coin is what a ? block is taken to hold. */
    gboolean is_plain = !(info->flags & PL_OBJECT_IS_HIDDEN) && info->contents <= PL_CONTENTS_COIN;

    return (PlBadge){ is_plain ? PL_GLYPH_NONE : contents_glyphs[info->contents], PL_INK_DARK };
}
