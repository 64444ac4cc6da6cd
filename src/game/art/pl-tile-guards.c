#include "game/art/pl-tile-guards.h"

#include <glib/gi18n.h>

#include "game/art/pl-poses.h"
#include "game/layout/pl-figure-symbols.h"
#include "game/layout/pl-text-symbols.h"
#include "game/screens/pl-font.h"
#include "game/screens/pl-text.h"
#include "game/screens/pl-title-screen.h"

/* Below these lines, what is behind sprite 0 differs from one moment to the next. */
#define STATUS_BAR_HEIGHT 32
#define LAST_HIT_X 254

/* The first game starts to scroll a line and a half after the hit. One line sooner shakes the foot
 * of the status bar's letters, and one later leaves the top line of the area behind. */
#define USUAL_SPLIT_LINE 30

#define NEVER 0x100 /* as a line, and as a rating */
#define N_CORNERS 4

enum {
    OAM_Y,
    OAM_TILE,
    OAM_ATTRIBUTES,
    OAM_X,
    OAM_SIZE
};

/* Where a hack hides what it has, it is taken to have kept those of the first game. */
static const guint8 usual_sprite[OAM_SIZE] = { 0x18, 0xFF, 0x23, 0x58 };
#define USUAL_COIN 0x2E

/* The split */

typedef struct {
    guint top, left, tile, attributes; /* of sprite 0 */
    guint first_line, last_line;
    PlNametable status_bar;
    gboolean is_certain; /* nothing was taken to be as usual */
} Split;

static guint get_cell(guint x, guint line)
{
    return line / PL_TILE_SIZE * PL_NAMETABLE_COLUMNS + x / PL_TILE_SIZE;
}

static guint read_or(const PlLayout *layout, PlSymbol table, guint index, guint usual)
{
    return pl_layout_has(layout, table) ? pl_layout_read(layout, table, index) : usual;
}

static guint read_sprite(const PlLayout *layout, guint field)
{
    return read_or(layout, PL_SYMBOL_TEXT_SPLIT_SPRITE, field, usual_sprite[field]);
}

/* Returns: whether the game has a split within its status bar */
static gboolean find_split(const PlLayout *layout, Split *split)
{
    *split = (Split){
        .top = read_sprite(layout, OAM_Y) + 1,
        .left = read_sprite(layout, OAM_X),
        .tile = read_sprite(layout, OAM_TILE),
        .attributes = read_sprite(layout, OAM_ATTRIBUTES),
        .first_line = read_or(layout, PL_SYMBOL_SPLIT_LINES, 0, USUAL_SPLIT_LINE),
        .last_line = read_or(layout, PL_SYMBOL_SPLIT_LINES, 1, USUAL_SPLIT_LINE),
    };
    if (!pl_layout_has(layout, PL_SYMBOL_SPLIT_WAIT) || split->top >= STATUS_BAR_HEIGHT)
        return FALSE;

    guint cell = get_cell(split->left, split->top);
    memset(split->status_bar.bytes, pl_font_get_blank(layout), sizeof split->status_bar.bytes);
    split->status_bar.bytes[cell] = USUAL_COIN;
    pl_text_draw_status_bar(layout, &split->status_bar);
    split->is_certain =
        split->status_bar.is_written[cell] && pl_layout_has(layout, PL_SYMBOL_TEXT_SPLIT_SPRITE);
    return TRUE;
}

/* Sprite 0 lies over four tiles at most. Returns: that at @corner of it, or -1 */
static int get_tile_behind(const Split *split, guint corner)
{
    guint x = split->left + corner % 2 * (PL_TILE_SIZE - 1);
    guint line = split->top + corner / 2 * (PL_TILE_SIZE - 1);

    if (x > LAST_HIT_X || line >= STATUS_BAR_HEIGHT)
        return -1;
    return PL_FIRST_BACKGROUND_TILE + split->status_bar.bytes[get_cell(x, line)];
}

/* @file: (nullable): where to read the tile, in the place of @set */
static gboolean is_opaque(const PlTileSet *set, const guint8 *file, guint tile, guint x, guint y)
{
    gssize offset = file != NULL ? pl_tile_set_locate(set, tile) : -1;

    return pl_planes_get_shade(offset >= 0 ? file + offset : pl_tile_set_get_planes(set, tile),
                               x % PL_TILE_SIZE, y % PL_TILE_SIZE) != 0;
}

/* Returns: the first line on which they meet, or NEVER */
static guint find_hit(const Split *split, const PlTileSet *set, const guint8 *file)
{
    guint flip_x = split->attributes & PL_SPRITE_FLIP_X ? PL_TILE_SIZE - 1 : 0;
    guint flip_y = split->attributes & PL_SPRITE_FLIP_Y ? PL_TILE_SIZE - 1 : 0;

    for (guint i = 0; i < PL_TILE_SIZE * PL_TILE_SIZE; i++) {
        guint across = i % PL_TILE_SIZE, down = i / PL_TILE_SIZE;
        guint x = split->left + across, line = split->top + down;

        if (x <= LAST_HIT_X && line < STATUS_BAR_HEIGHT &&
            is_opaque(set, file, split->tile, across ^ flip_x, down ^ flip_y) &&
            is_opaque(set, file,
                      PL_FIRST_BACKGROUND_TILE + split->status_bar.bytes[get_cell(x, line)], x,
                      line))
            return line;
    }
    return NEVER;
}

/* Returns: by how many lines the hit is out, or NEVER */
static guint rate(const Split *split, const PlTileSet *set, const guint8 *file)
{
    guint line = find_hit(split, set, file);

    if (line == NEVER)
        return NEVER;
    return line < split->first_line ? split->first_line - line
                                    : MAX(line, split->last_line) - split->last_line;
}

static guint rate_all(const Split *split, const PlLayout *layout, const guint8 *file)
{
    guint worst = 0;

    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        guint rating = rate(split, &layout->tile_sets[type], file);

        worst = MAX(worst, rating);
    }
    return worst;
}

guint pl_split_rate(const PlLayout *layout, const guint8 *file)
{
    Split split;

    return find_split(layout, &split) ? rate_all(&split, layout, file) : 0;
}

/* It has no bytes of its own, so it must be read from a file. */
static void map_set(PlTileSet *set, gsize offset)
{
    set->map = (PlMemoryMap){ { { offset, .size = PL_TILES_SIZE } }, 1 };
}

guint pl_split_rate_set(const PlLayout *layout, const guint8 *tiles)
{
    PlTileSet set;
    Split split;

    map_set(&set, 0);
    return find_split(layout, &split) ? rate(&split, &set, tiles) : 0;
}

static char *explain_split(const Split *split, PlSplitState state)
{
    guint line = MAX(split->first_line, split->top);
    guint behind = split->status_bar.bytes[get_cell(split->left, MIN(line, STATUS_BAR_HEIGHT))];
    guint flip_y = split->attributes & PL_SPRITE_FLIP_Y ? PL_TILE_SIZE - 1 : 0;
    g_autofree char *cure = g_strdup_printf(
        _("Sprite tile $%02X must first meet background tile $%02X with a pixel in its row %u, "
          "which lies on that tile’s row %u. The top row is row 0."),
        split->tile, behind, (line - split->top) ^ flip_y, line % PL_TILE_SIZE);

    /* Translators: %s is two sentences. */
    return g_strdup_printf(
        state == PL_SPLIT_HANGS
            ? _("The game hangs, waiting for sprite 0 to touch the status bar. %s")
            : _("The picture tears at the foot of the status bar as it scrolls, since sprite 0 "
                "touches that on the wrong line. %s"),
        cure);
}

/* Returns: the worst rating, which is that of @worst_set */
static guint rate_all_sets(const Split *split, const PlLayout *layout, guint *worst_set)
{
    guint worst = rate_all(split, layout, NULL);
    PlTileSet set;

    map_set(&set, 0);
    for (guint number = 1; number < PL_N_TILE_SETS; number++) {
        const guint8 *tiles = pl_layout_get_set(layout, number);
        guint rating = tiles != NULL ? rate(split, &set, tiles) : 0;

        if (rating > worst) {
            worst = rating;
            *worst_set = number;
        }
    }
    return worst;
}

PlSplitState pl_split_check(const PlLayout *layout, char **message)
{
    Split split;
    guint set = 0;
    guint rating =
        find_split(layout, &split) && split.is_certain ? rate_all_sets(&split, layout, &set) : 0;
    PlSplitState state = rating == NEVER ? PL_SPLIT_HANGS : PL_SPLIT_TEARS;
    g_autofree char *text = rating > 0 ? explain_split(&split, state) : NULL;

    if (message != NULL)
        *message =
            set > 0 ? g_strdup_printf(_("Tile set %u: %s"), set + 1, text) : g_steal_pointer(&text);
    return rating > 0 ? state : PL_SPLIT_SOUND;
}

/* Returns: whether that has changed @to */
static gboolean copy_tile(const PlTileSet *set, int tile, const guint8 *from, guint8 *to)
{
    gssize offset = tile >= 0 ? pl_tile_set_locate(set, tile) : -1;

    if (offset < 0 || memcmp(to + offset, from + offset, PL_TILE_BYTES) == 0)
        return FALSE;
    memcpy(to + offset, from + offset, PL_TILE_BYTES);
    return TRUE;
}

static void copy_split(const Split *split, const PlTileSet *set, const guint8 *from, guint8 *to)
{
    copy_tile(set, (int)split->tile, from, to);
    for (guint corner = 0; corner < N_CORNERS; corner++)
        copy_tile(set, get_tile_behind(split, corner), from, to);
}

void pl_split_copy_tiles(const PlLayout *layout, const guint8 *from, guint8 *to)
{
    Split split;

    if (!find_split(layout, &split))
        return;
    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++)
        copy_split(&split, &layout->tile_sets[type], from, to);
}

void pl_split_copy_set_tiles(const PlLayout *layout, const guint8 *from, guint8 *to)
{
    PlTileSet set;
    Split split;

    map_set(&set, 0);
    if (find_split(layout, &split))
        copy_split(&split, &set, from, to);
}

/* What is guarded */

/* Returns: the tile of a guard that keeps one blank, or -1 if @set has no such blank tile */
static int find_blank(const PlLayout *layout, const PlTileSet *set, PlTileGuard guard)
{
    int tile = guard == PL_TILE_GUARD_PADDING
                   ? PL_PADDING_TILE
                   : PL_FIRST_BACKGROUND_TILE + pl_font_get_blank(layout);

    if (guard == PL_TILE_GUARD_PADDING && !pl_layout_has(layout, PL_SYMBOL_ENEMY_FRAMES) &&
        !pl_layout_has(layout, PL_SYMBOL_PLAYER_FRAMES))
        return -1;
    return pl_planes_are_blank(pl_tile_set_get_planes(set, tile)) ? tile : -1;
}

static void mark(PlTileGuard guards[PL_N_TILES], int tile, PlTileGuard guard)
{
    if (tile >= 0 && tile < PL_N_TILES)
        guards[tile] = guard;
}

void pl_tile_guards_find(const PlLayout *layout, PlTileGuard guards[PL_N_TILES])
{
    PlExtent title = pl_title_screen_get_chr(layout);
    Split split;

    memset(guards, 0, PL_N_TILES * sizeof *guards);
    if (find_split(layout, &split)) {
        mark(guards, (int)split.tile, PL_TILE_GUARD_SPRITE_ZERO);
        for (guint corner = 0; corner < N_CORNERS; corner++)
            mark(guards, get_tile_behind(&split, corner), PL_TILE_GUARD_BEHIND_SPRITE_ZERO);
    }
    for (PlTileGuard guard = PL_TILE_GUARD_PADDING; guard <= PL_TILE_GUARD_BLANK; guard++)
        mark(guards, find_blank(layout, &layout->tile_sets[PL_AREA_OVERWORLD], guard), guard);
    for (guint address = title.start; address < title.end; address += PL_TILE_BYTES)
        mark(guards, (int)(address / PL_TILE_BYTES), PL_TILE_GUARD_TITLE);
}

const char *pl_tile_guard_explain(PlTileGuard guard)
{
    switch (guard) {
    case PL_TILE_GUARD_PADDING:
        return _("It must stay blank, because the game fills up every small figure with it.");
    case PL_TILE_GUARD_BLANK:
        return _("It must stay blank, because the game fills the sky and every screen with it.");
    case PL_TILE_GUARD_TITLE:
        return _("The game keeps its title screen here, in the place of pictures.");
    case PL_TILE_GUARD_SPRITE_ZERO:
    case PL_TILE_GUARD_BEHIND_SPRITE_ZERO:
        return _("The game waits for sprite 0 to touch the status bar’s coin. They must still "
                 "first meet on the same row, or it hangs or tears the picture.");
    default:
        return NULL;
    }
}

PlExtent pl_tile_guards_locate_title(const PlLayout *layout)
{
    PlExtent chr = pl_title_screen_get_chr(layout);
    gssize first = chr.end > chr.start ? pl_layout_locate_tiles(layout, chr.start) : -1;

    if (first < 0 || pl_layout_locate_tiles(layout, chr.end - 1) != first + chr.end - 1 - chr.start)
        return (PlExtent){ 0 };
    return (PlExtent){ first, first + chr.end - chr.start };
}

/* Enforcing */

typedef struct {
    const PlLayout *layout;
    const guint8 *before;
    guint8 *after;
    GString *notes;
    PlTileGuard first;
} Change;

/* Takes @what, a sentence. */
static void report(Change *change, PlTileGuard guard, char *what)
{
    if (change->first == PL_TILE_GUARD_NONE)
        change->first = guard;
    if (change->notes != NULL)
        g_string_append_printf(change->notes, "%s %s\n", what, pl_tile_guard_explain(guard));
    g_free(what);
}

static void keep_tile(Change *change, const PlTileSet *set, int tile, PlTileGuard guard)
{
    if (!copy_tile(set, tile, change->before, change->after))
        return;

    g_autofree char *name = pl_tile_describe(tile);
    /* Translators: %s is such as "Sprite tile $FC". */
    report(change, guard, g_strdup_printf(_("%s was kept as it is."), name));
}

static void keep_title(Change *change)
{
    PlExtent chr = pl_title_screen_get_chr(change->layout);
    PlExtent title = pl_tile_guards_locate_title(change->layout);
    gsize size = title.end - title.start;

    if (memcmp(change->after + title.start, change->before + title.start, size) == 0)
        return;
    memcpy(change->after + title.start, change->before + title.start, size);
    report(change, PL_TILE_GUARD_TITLE,
           g_strdup_printf(_("Background tiles $%02X to $%02X were kept as they are."),
                           chr.start / PL_TILE_BYTES % PL_FIRST_BACKGROUND_TILE,
                           (chr.end - 1) / PL_TILE_BYTES % PL_FIRST_BACKGROUND_TILE));
}

/* The sprite is hidden, so it is the first to give way. */
static void keep_split(Change *change, const Split *split, const PlTileSet *set)
{
    guint rating = rate(split, set, change->before);

    if (rate(split, set, change->after) > rating)
        keep_tile(change, set, (int)split->tile, PL_TILE_GUARD_SPRITE_ZERO);
    for (guint corner = 0; corner < N_CORNERS && rate(split, set, change->after) > rating; corner++)
        keep_tile(change, set, get_tile_behind(split, corner), PL_TILE_GUARD_BEHIND_SPRITE_ZERO);
}

static void keep_blanks(Change *change, const PlTileSet *set)
{
    for (PlTileGuard guard = PL_TILE_GUARD_PADDING; guard <= PL_TILE_GUARD_BLANK; guard++)
        keep_tile(change, set, find_blank(change->layout, set, guard), guard);
}

/* @split: (nullable) */
static void guard_added_set(Change *change, const Split *split, guint number)
{
    gssize offset = pl_layout_locate_set(change->layout, number);
    PlTileSet set;

    if (offset < 0 || memcmp(change->before + offset, change->after + offset, PL_TILES_SIZE) == 0)
        return;
    map_set(&set, offset);
    memcpy(set.bytes, change->before + offset, PL_TILES_SIZE);
    keep_blanks(change, &set);
    if (split != NULL)
        keep_split(change, split, &set);
}

PlTileGuard pl_tile_guards_enforce(const PlLayout *layout, const guint8 *before, guint8 *after,
                                   GString *notes)
{
    const PlTileSet *sets = layout->tile_sets;
    Change change = { layout, before, after, notes };
    Split split;
    gboolean has_split = find_split(layout, &split);

    keep_title(&change);
    for (const PlTileSet *set = sets; set < sets + PL_N_AREA_TYPES; set++)
        keep_blanks(&change, set);
    /* Sets may share one of the two, so putting it back for one can upset an earlier one. */
    for (guint i = 0; has_split && i < PL_N_AREA_TYPES * PL_N_AREA_TYPES; i++)
        keep_split(&change, &split, &sets[i % PL_N_AREA_TYPES]);
    for (guint number = 1; number < PL_N_TILE_SETS; number++)
        guard_added_set(&change, has_split ? &split : NULL, number);
    return change.first;
}
