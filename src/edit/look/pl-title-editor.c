#include "edit/look/pl-title-editor.h"

#include <glib/gi18n.h>

#include "edit/look/pl-making-room.h"
#include "game/screens/pl-font.h"
#include "nes/pl-nes-picture.h"

#define COLUMNS PL_NAMETABLE_COLUMNS
#define TOP_CELL (PL_TITLE_TOP_ROW * COLUMNS)
#define BLOCK_SIZE (2 * PL_TILE_SIZE) /* the pixels that share a palette */

typedef struct PlTitleStroke {
    PlTitlePicture *base; /* owned: the screen before it */
    PlTitleTiles tiles;   /* of that; only for pixels */
    PlTitleDraft draft;
    PlTitleDraft shown; /* the last that fitted */
    PlTitleTool tool;
    int first_x, first_y;
} Stroke;

static guint find_cell(int x, int y)
{
    return y / PL_TILE_SIZE * COLUMNS + x / PL_TILE_SIZE;
}

static void refuse(PlTitleEditor *editor, const char *why)
{
    g_free(editor->refusal);
    editor->refusal = g_strdup(why);
}

/* What is shown */

const PlTitlePicture *pl_title_editor_get_picture(PlTitleEditor *editor)
{
    const PlGame *game = pl_document_get_game(editor->document);

    if (editor->picture == NULL || editor->revision != pl_game_get_revision(game)) {
        pl_title_picture_free(editor->picture);
        editor->picture = pl_title_picture_new(game);
        editor->revision = pl_game_get_revision(game);
    }
    return editor->picture;
}

guint pl_title_editor_get_cell(const PlTitleEditor *editor)
{
    return find_cell(editor->x, editor->y);
}

static int get_step(const PlTitleEditor *editor)
{
    if (editor->tool == PL_TITLE_TOOL_PIXELS)
        return 1;
    return editor->tool <= PL_TITLE_TOOL_FILL && editor->paint == PL_TITLE_PAINT_PALETTE
               ? BLOCK_SIZE
               : PL_TILE_SIZE;
}

PlBox pl_title_editor_get_target(const PlTitleEditor *editor)
{
    int size = get_step(editor);

    return (PlBox){ editor->x - editor->x % size, editor->y - editor->y % size, size, size };
}

char *pl_title_editor_describe(PlTitleEditor *editor)
{
    const PlTitlePicture *picture = pl_title_editor_get_picture(editor);
    guint cell = pl_title_editor_get_cell(editor), column = cell % COLUMNS, row = cell / COLUMNS;
    const char *role = pl_title_role_explain(picture->fixtures.roles[cell]);

    if (editor->refusal != NULL || role != NULL)
        return g_strdup(editor->refusal != NULL ? editor->refusal : role);
    return g_strdup_printf(picture->title.is_written[cell]
                               ? _("Column %u, row %u: tile $%02X in palette %u")
                               : _("Column %u, row %u: the level’s tile $%02X in palette %u"),
                           column, row, picture->shown.bytes[cell],
                           pl_nametable_get_palette(&picture->shown, column, row));
}

/* Changing a draft */

/* Returns: whether the title has a say in @cell */
static gboolean check_cell(PlTitleEditor *editor, const PlTitlePicture *picture, guint cell)
{
    PlTitleRole role = picture->fixtures.roles[cell];

    if (pl_title_role_is_fixed(role))
        refuse(editor, pl_title_role_explain(role));
    return !pl_title_role_is_fixed(role);
}

/* The cursor and the top score can be given a palette. */
static void paint_cell(PlTitleEditor *editor, guint cell)
{
    Stroke *stroke = editor->stroke;
    PlNametable *title = &stroke->draft.title;

    if (editor->paint == PL_TITLE_PAINT_LEVEL) {
        pl_title_picture_erase(stroke->base, title, cell);
        if (stroke->base->fixtures.roles[cell] == PL_TITLE_ROLE_STAR)
            refuse(editor, _("The places of the stars stay part of the title, and are now blank."));
        return;
    }
    if ((editor->paint == PL_TITLE_PAINT_TILE || cell < TOP_CELL) &&
        !check_cell(editor, stroke->base, cell))
        return;
    pl_title_picture_set_palette(stroke->base, title, cell, editor->palette);
    if (editor->paint == PL_TITLE_PAINT_TILE) {
        title->bytes[cell] = editor->tile;
        title->is_written[cell] = TRUE;
    }
}

static void paint_pixel(PlTitleEditor *editor, int x, int y)
{
    Stroke *stroke = editor->stroke;
    guint cell = find_cell(x, y);
    PlPlanes before = stroke->draft.is_drawn[cell]
                          ? stroke->draft.planes[cell]
                          : stroke->tiles.planes[stroke->base->shown.bytes[cell]];
    PlPlanes after = before;

    if (!check_cell(editor, stroke->base, cell))
        return;
    pl_planes_set_shade(after.bytes, x % PL_TILE_SIZE, y % PL_TILE_SIZE, editor->colour);
    if (!pl_planes_equal(&before, &after))
        pl_title_draft_draw(&stroke->draft, cell, after);
    if (editor->colour != 0)
        pl_title_picture_set_palette(stroke->base, &stroke->draft.title, cell, editor->palette);
}

/* From @x, @y to the cursor. */
static void paint_line(PlTitleEditor *editor, int x, int y)
{
    int right = editor->x - x, down = editor->y - y, length = MAX(MAX(ABS(right), ABS(down)), 1);

    for (int i = 0; i <= length; i++) {
        int at_x = (2 * (x * length + right * i) + length) / (2 * length);
        int at_y = (2 * (y * length + down * i) + length) / (2 * length);

        if (editor->stroke->tool == PL_TITLE_TOOL_PIXELS)
            paint_pixel(editor, at_x, at_y);
        else
            paint_cell(editor, find_cell(at_x, at_y));
    }
}

static void paint_rectangle(PlTitleEditor *editor)
{
    Stroke *stroke = editor->stroke;
    guint first = find_cell(MIN(stroke->first_x, editor->x), MIN(stroke->first_y, editor->y));
    guint last = find_cell(MAX(stroke->first_x, editor->x), MAX(stroke->first_y, editor->y));

    stroke->draft.title = stroke->base->title;
    for (guint cell = first; cell <= last; cell++) {
        if (cell % COLUMNS >= first % COLUMNS && cell % COLUMNS <= last % COLUMNS)
            paint_cell(editor, cell);
    }
}

/* Returns: what the cells have in common that a fill spreads over. An eraser takes any tiles. */
static guint classify(const PlTitleEditor *editor, guint cell)
{
    const PlTitlePicture *base = editor->stroke->base;

    if (editor->paint == PL_TITLE_PAINT_TILE)
        return base->shown.bytes[cell];
    if (editor->paint == PL_TITLE_PAINT_PALETTE)
        return pl_title_picture_get_palette(base, &base->title, cell);
    return base->title.is_written[cell];
}

static void paint_region(PlTitleEditor *editor)
{
    guint queue[PL_NAMETABLE_TILES] = { pl_title_editor_get_cell(editor) }, length = 1;
    guint8 is_queued[PL_NAMETABLE_TILES] = { 0 };

    is_queued[queue[0]] = TRUE;
    for (guint next = 0; next < length; next++) {
        guint cell = queue[next], column = cell % COLUMNS;
        const guint beside[] = { cell - (column > 0), cell + (column + 1 < COLUMNS), cell - COLUMNS,
                                 cell + COLUMNS };

        paint_cell(editor, cell);
        for (gsize i = 0; i < G_N_ELEMENTS(beside) && cell >= TOP_CELL; i++) {
            guint other = beside[i];

            if (other >= TOP_CELL && other < PL_NAMETABLE_TILES && !is_queued[other] &&
                classify(editor, other) == classify(editor, cell)) {
                is_queued[other] = TRUE;
                queue[length++] = other;
            }
        }
    }
}

/* Strokes */

static gboolean begin(PlTitleEditor *editor, PlTitleTool tool, const char *label)
{
    const PlGame *game = pl_document_get_game(editor->document);

    refuse(editor, pl_document_is_editing(editor->document)
                       ? _("Another edit is under way.")
                       : pl_title_screen_explain(pl_game_get_layout(game)));
    if (editor->refusal != NULL)
        return FALSE;

    Stroke *stroke = editor->stroke = g_new0(Stroke, 1);
    stroke->base = pl_title_picture_new(game);
    stroke->draft.title = stroke->shown.title = stroke->base->title;
    stroke->tool = tool;
    stroke->first_x = editor->x;
    stroke->first_y = editor->y;
    if (tool == PL_TITLE_TOOL_PIXELS)
        pl_title_tiles_find(&stroke->tiles, game);
    pl_document_begin_edit(editor->document, label);
    return TRUE;
}

static gboolean write_draft(PlGame *game, gconstpointer data, GString *notes, GError **error)
{
    const Stroke *stroke = data;
    PlTitleTiles tiles = stroke->tiles;
    PlNametable title;

    /* Expand frees some. */
    if (stroke->tool == PL_TITLE_TOOL_PIXELS &&
        pl_game_get_rom_revision(game) != pl_game_get_rom_revision(stroke->base->game))
        pl_title_tiles_find(&tiles, game);
    return pl_title_draft_place(&stroke->draft, &tiles, game, &title, error) &&
           pl_title_screen_write(game, &title, error);
}

/* Returns: whether the draft fits. If not, it is again the last that did. */
static gboolean show(PlTitleEditor *editor)
{
    Stroke *stroke = editor->stroke;
    g_autoptr(PlGame) game = pl_game_copy(stroke->base->game);
    g_autoptr(GError) error = NULL;

    if (memcmp(&stroke->draft, &stroke->shown, sizeof stroke->draft) == 0)
        return TRUE;
    if (!pl_game_edit_making_room(game, write_draft, stroke, NULL, &error)) {
        refuse(editor, error->message);
        stroke->draft = stroke->shown;
        return FALSE;
    }
    stroke->shown = stroke->draft;
    pl_game_swap(pl_document_restart_edit(editor->document), game);
    pl_document_update(editor->document);
    return TRUE;
}

/* Returns: whether the document still has its edit, which something else may have ended */
static gboolean is_stroking(const PlTitleEditor *editor)
{
    return editor->stroke != NULL && pl_document_is_editing(editor->document);
}

static gboolean end(PlTitleEditor *editor, void (*finish)(PlDocument *document))
{
    gboolean was_stroking = is_stroking(editor);

    if (editor->stroke != NULL)
        pl_title_picture_free(editor->stroke->base);
    g_clear_pointer(&editor->stroke, g_free);
    if (was_stroking)
        finish(editor->document);
    return was_stroking;
}

/* The cursor has come from @x, @y. */
static void go_on(PlTitleEditor *editor, int x, int y)
{
    if (editor->stroke->tool == PL_TITLE_TOOL_RECTANGLE) {
        refuse(editor, NULL);
        paint_rectangle(editor);
    } else if (editor->stroke->tool == PL_TITLE_TOOL_FILL) {
        paint_region(editor);
    } else {
        paint_line(editor, x, y);
    }
    show(editor);
}

void pl_title_editor_point(PlTitleEditor *editor, int x, int y)
{
    PlBox before = pl_title_editor_get_target(editor);
    int old_x = editor->x, old_y = editor->y;

    editor->x = CLAMP(x, 0, PL_NES_WIDTH - 1);
    editor->y = CLAMP(y, 0, PL_NES_HEIGHT - 1);
    editor->line_start = editor->x;

    PlBox after = pl_title_editor_get_target(editor);
    if (is_stroking(editor) && (after.x != before.x || after.y != before.y))
        go_on(editor, old_x, old_y);
}

void pl_title_editor_step(PlTitleEditor *editor, int right, int down)
{
    if (editor->stroke == NULL)
        refuse(editor, NULL);
    pl_title_editor_point(editor, editor->x + right * get_step(editor),
                          editor->y + down * get_step(editor));
}

static const char *get_label(const PlTitleEditor *editor)
{
    if (editor->tool == PL_TITLE_TOOL_PIXELS || editor->paint == PL_TITLE_PAINT_TILE)
        return _("Draw on the Title");
    return editor->paint == PL_TITLE_PAINT_PALETTE ? _("Colour the Title")
                                                   : _("Erase from the Title");
}

void pl_title_editor_press(PlTitleEditor *editor)
{
    pl_title_editor_release(editor);
    refuse(editor, NULL);
    if (editor->tool == PL_TITLE_TOOL_PICK)
        pl_title_editor_pick(editor);
    else if (editor->tool != PL_TITLE_TOOL_TYPE && begin(editor, editor->tool, get_label(editor)))
        go_on(editor, editor->x, editor->y);
    if (editor->tool == PL_TITLE_TOOL_FILL)
        pl_title_editor_release(editor);
}

void pl_title_editor_release(PlTitleEditor *editor)
{
    end(editor, pl_document_commit);
}

gboolean pl_title_editor_cancel(PlTitleEditor *editor)
{
    refuse(editor, NULL);
    return end(editor, pl_document_cancel);
}

/* What needs no stroke */

void pl_title_editor_pick(PlTitleEditor *editor)
{
    const PlTitlePicture *picture = pl_title_editor_get_picture(editor);
    guint cell = pl_title_editor_get_cell(editor);

    editor->tile = picture->shown.bytes[cell];
    editor->palette = pl_nametable_get_palette(&picture->shown, cell % COLUMNS, cell / COLUMNS);
    editor->colour = pl_tile_get_pixel(picture->art->layout, editor->tile, editor->x % PL_TILE_SIZE,
                                       editor->y % PL_TILE_SIZE);
    if (editor->paint == PL_TITLE_PAINT_LEVEL)
        editor->paint = PL_TITLE_PAINT_TILE;
    if (editor->tool == PL_TITLE_TOOL_PICK)
        editor->tool = PL_TITLE_TOOL_PENCIL;
}

static const char *get_typing_label(const PlTitleEditor *editor)
{
    return editor->tool == PL_TITLE_TOOL_TYPE ? _("Type on the Title") : _("Erase from the Title");
}

void pl_title_editor_erase(PlTitleEditor *editor)
{
    guint cell = pl_title_editor_get_cell(editor);

    if (editor->stroke != NULL || !begin(editor, PL_TITLE_TOOL_TYPE, get_typing_label(editor)))
        return;
    if (check_cell(editor, editor->stroke->base, cell))
        pl_title_picture_erase(editor->stroke->base, &editor->stroke->draft.title, cell);
    show(editor);
    end(editor,
        editor->tool == PL_TITLE_TOOL_TYPE ? pl_document_commit_merging : pl_document_commit);
}

/* A letter takes the palette in hand only where that recolours nothing else. */
static gboolean type_tile(PlTitleEditor *editor, guint8 tile)
{
    Stroke *stroke = editor->stroke;
    guint cell = pl_title_editor_get_cell(editor);
    gboolean is_blank = tile == pl_font_get_blank(stroke->base->art->layout);

    if (is_blank && pl_title_role_is_fixed(stroke->base->fixtures.roles[cell]))
        return TRUE;
    if (!check_cell(editor, stroke->base, cell))
        return FALSE;
    if (!is_blank && pl_title_picture_is_sky(stroke->base, &stroke->base->shown, cell))
        pl_title_picture_set_palette(stroke->base, &stroke->draft.title, cell, editor->palette);
    stroke->draft.title.bytes[cell] = tile;
    stroke->draft.title.is_written[cell] = TRUE;
    return show(editor);
}

static void start_line(PlTitleEditor *editor, int x)
{
    editor->x = x;
    editor->y = MIN(editor->y + PL_TILE_SIZE, PL_NES_HEIGHT - 1);
}

/* Returns: whether the next character of @text has been typed */
static gboolean type_next(PlTitleEditor *editor, const char **text)
{
    if (**text == '\r' || **text == '\n') {
        if (*(*text)++ == '\n')
            start_line(editor, editor->line_start);
        return TRUE;
    }

    const char *start = *text;
    int tile = pl_font_read_tile(editor->stroke->base->art->layout, text, NULL);
    if (tile < 0) {
        g_autofree char *why = g_strdup_printf(
            _("The game’s font has no “%.*s”. Draw it, or choose a tile from the sheet."),
            (int)(*text - start), start);

        refuse(editor, why);
    }
    if (tile < 0 || !type_tile(editor, tile))
        return FALSE;
    if (editor->x + PL_TILE_SIZE < PL_NES_WIDTH)
        editor->x += PL_TILE_SIZE;
    else if (editor->y + PL_TILE_SIZE < PL_NES_HEIGHT)
        start_line(editor, 0);
    else
        return FALSE;
    return TRUE;
}

void pl_title_editor_type(PlTitleEditor *editor, const char *text)
{
    if (editor->stroke != NULL || !begin(editor, PL_TITLE_TOOL_TYPE, _("Type on the Title")))
        return;
    while (*text != '\0' && type_next(editor, &text))
        continue;
    end(editor, pl_document_commit_merging);
}

/* The editor */

/* It starts on the first of the title's tiles, with that in hand. */
static void find_start(PlTitleEditor *editor)
{
    const PlTitlePicture *picture = pl_title_editor_get_picture(editor);
    guint start = TOP_CELL;

    for (guint cell = PL_NAMETABLE_TILES; cell-- > TOP_CELL;) {
        if (picture->title.is_written[cell] &&
            picture->title.bytes[cell] != pl_font_get_blank(picture->art->layout))
            start = cell;
    }
    pl_title_editor_point(editor, (int)(start % COLUMNS * PL_TILE_SIZE),
                          (int)(start / COLUMNS * PL_TILE_SIZE));
    pl_title_editor_pick(editor);
    editor->colour = 1;
}

PlTitleEditor *pl_title_editor_new(PlDocument *document)
{
    PlTitleEditor *editor = g_new0(PlTitleEditor, 1);

    editor->document = g_object_ref(document);
    find_start(editor);
    return editor;
}

void pl_title_editor_free(PlTitleEditor *editor)
{
    if (editor == NULL)
        return;
    pl_title_editor_cancel(editor);
    pl_title_picture_free(editor->picture);
    g_object_unref(editor->document);
    g_free(editor);
}
