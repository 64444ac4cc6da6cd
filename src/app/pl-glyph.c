#include "app/pl-glyph.h"

#define GLYPH_DOTS (PL_BADGE_DOTS - 2)
#define ROW_LENGTH (GLYPH_DOTS + 1) /* with the space after it */
#define BADGE_ALPHA 0.88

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

static double get_channel(guint32 colour, int shift)
{
    return (colour >> shift & G_MAXUINT8) / (double)G_MAXUINT8;
}

void pl_glyph_draw(const PlPaint *paint, PlGlyph glyph, PlInk badge, int x, int y, int dot)
{
    GdkRectangle square = { x, y, PL_BADGE_DOTS * dot, PL_BADGE_DOTS * dot };
    guint32 colour = glyphs[glyph].colour;

    pl_paint_fill(paint, &square, badge, BADGE_ALPHA);
    for (int row = 0; row < GLYPH_DOTS; row++)
        for (int column = 0; column < GLYPH_DOTS; column++)
            if (glyphs[glyph].dots[row * ROW_LENGTH + column] == '#')
                cairo_rectangle(paint->cr, x + (column + 1) * dot, y + (row + 1) * dot, dot, dot);
    cairo_set_source_rgb(paint->cr, get_channel(colour, 16), get_channel(colour, 8),
                         get_channel(colour, 0));
    cairo_fill(paint->cr);
}
