#include "game/build/pl-atlas.h"

#include <glib/gi18n.h>

#include "game/build/pl-scene.h"
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/storage/pl-lookup.h"

/* As far as a link or a page skip can lead. */
#define JUDGED_COLUMNS (PL_LINK_PAGES * PL_PAGE_COLUMNS)

/* The status bar shows a world as the tile of its number: digits, then letters, then a blank. */
#define N_DIGITS 10

struct PlAtlas {
    PlGame *game;
    gboolean traced[PL_N_POINTERS];
    PlPointerTrace traces[PL_N_POINTERS];
};

PlAtlas *pl_atlas_new(const PlGame *game)
{
    PlAtlas *atlas = g_new0(PlAtlas, 1);

    atlas->game = pl_game_open_as_saved(game);
    return atlas;
}

void pl_atlas_free(PlAtlas *atlas)
{
    pl_game_free(atlas->game);
    g_free(atlas);
}

const PlGame *pl_atlas_get_game(const PlAtlas *atlas)
{
    return atlas->game;
}

PlWorldTrace pl_atlas_trace_world(const PlAtlas *atlas, guint world, guint area_number)
{
    const PlLayout *layout = pl_game_get_layout(atlas->game);
    guint8 entry = pl_lookup_level_entry(layout, world, area_number);

    return (PlWorldTrace){ world, area_number, entry - area_number, entry,
                           pl_layout_read(layout, PL_SYMBOL_LEVEL_TABLE, entry) };
}

static PlStreamTrace trace_stream(const PlGame *game, guint8 pointer, PlStreamKind kind)
{
    const PlLayout *layout = pl_game_get_layout(game);
    PlLocation location = pl_lookup_stream(game, layout, pointer, kind);
    PlStreamTrace trace = { location.entry - pl_pointer_get_index(pointer), location, -1 };

    for (guint i = 0;
         location.offset >= 0 && trace.owner != pointer && i < pl_game_get_n_areas(game); i++) {
        guint8 real = pl_game_get_pointer(game, pl_game_get_area_at(game, i)->id);

        if (pl_lookup_stream(game, layout, real, kind).offset == location.offset)
            trace.owner = real;
    }
    return trace;
}

static PlArea *read_area(const PlGame *game, const PlPointerTrace *trace)
{
    const PlLocation locations[PL_N_STREAMS] = { trace->streams[PL_STREAM_OBJECTS].location,
                                                 trace->streams[PL_STREAM_ENEMIES].location };

    return pl_lookup_area(game, trace->pointer, locations);
}

/* Only the game's own code knows what it does with junk. It is run as far as the last record that
 * the format leaves undefined, since no other can crash. */
static gboolean crashes(const PlGame *game, const PlPointerTrace *trace)
{
    g_autoptr(PlArea) area = read_area(game, trace);
    PlContext context = pl_area_get_context(area, 0);
    g_autoptr(PlScene) native =
        pl_scene_new(game, area, &context, PL_BUILDER_NATIVE, JUDGED_COLUMNS);
    int end = native->grid->stop_column + 1;

    for (guint i = 0; i < native->grid->n_records; i++) {
        if (native->grid->outcomes[i].undefined)
            end = MAX(end, native->grid->outcomes[i].last_column + 1);
    }
    if (end == 0)
        return FALSE;

    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_CARTRIDGE, end);
    return scene->grid->stop_column >= 0;
}

static PlVerdict judge(const PlGame *game, const PlPointerTrace *trace)
{
    const PlStreamTrace *objects = &trace->streams[PL_STREAM_OBJECTS];

    if (pl_game_find_pointer(game, trace->pointer) != PL_NO_ID)
        return PL_VERDICT_REAL;
    if (objects->location.offset < 0)
        return PL_VERDICT_OUTSIDE;
    if (objects->owner >= 0)
        return PL_VERDICT_WRONG_TYPE;
    return crashes(game, trace) ? PL_VERDICT_CRASHES : PL_VERDICT_JUNK;
}

const PlPointerTrace *pl_atlas_trace_pointer(PlAtlas *atlas, guint8 pointer)
{
    PlPointerTrace *trace = &atlas->traces[pointer &= PL_POINTER_MASK];

    if (atlas->traced[pointer])
        return trace;
    trace->pointer = pointer;
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
        trace->streams[kind] = trace_stream(atlas->game, pointer, kind);
    trace->verdict = judge(atlas->game, trace);
    atlas->traced[pointer] = TRUE;
    return trace;
}

PlArea *pl_atlas_get_area(PlAtlas *atlas, guint8 pointer)
{
    const PlPointerTrace *trace = pl_atlas_trace_pointer(atlas, pointer);

    return trace->verdict != PL_VERDICT_OUTSIDE ? read_area(atlas->game, trace) : NULL;
}

/* Words */

const PlName *pl_verdict_name(PlVerdict verdict)
{
    static const PlName names[PL_N_VERDICTS] = {
        [PL_VERDICT_REAL] = { "real", N_("Real area") },
        [PL_VERDICT_WRONG_TYPE] = { "wrong-type", N_("Real area, wrong type") },
        [PL_VERDICT_JUNK] = { "junk", N_("Junk") },
        [PL_VERDICT_CRASHES] = { "crashes", N_("Crashes") },
        [PL_VERDICT_OUTSIDE] = { "outside-rom", N_("Outside the ROM") },
    };

    return &names[verdict];
}

char *pl_world_get_sign(guint world)
{
    guint tile = (guint8)(world + 1);

    if (tile < N_DIGITS)
        return g_strdup_printf("%u", tile);
    if (world < PL_MINUS_WORLD)
        return g_strdup_printf("%c", 'A' + tile - N_DIGITS);
    return world == PL_MINUS_WORLD ? g_strdup("␣") : g_strdup_printf("#%u", world + 1);
}

static char *name_owner(const PlGame *game, const PlStreamTrace *trace)
{
    if (trace->location.offset < 0)
        return g_strdup(_("outside the ROM"));
    if (trace->owner < 0)
        return g_strdup(_("junk"));

    g_autofree char *name = pl_game_describe_area(game, pl_game_find_pointer(game, trace->owner));
    return g_strdup_printf(_("those of $%02X (%s)"), trace->owner, name);
}

char *pl_atlas_describe(const PlAtlas *atlas, const PlWorldTrace *world,
                        const PlPointerTrace *trace)
{
    GString *text = g_string_new(NULL);
    PlAreaType type = pl_pointer_get_type(trace->pointer);
    guint index = pl_pointer_get_index(trace->pointer);

    if (world != NULL) {
        g_string_append_printf(text, _("World number %u has the offset byte $%02X.\n"),
                               world->world, world->offset);
        g_string_append_printf(
            text, _("Plus area number %u, that is level table entry $%02X, which holds $%02X.\n"),
            world->area_number, world->entry, world->byte);
    }
    g_string_append_printf(text, _("Pointer $%02X has the type bits %u%u (%s) and the index %u."),
                           trace->pointer, type >> 1, type & 1, _(pl_area_type_name(type)->label),
                           index);
    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        const PlStreamTrace *stream = &trace->streams[kind];
        g_autofree char *owner = name_owner(atlas->game, stream);

        g_string_append_printf(text, _("\n%s: entry %u + %u gives $%04X, %s."),
                               kind == PL_STREAM_OBJECTS ? _("Objects") : _("Enemies"),
                               stream->base, index, stream->location.address, owner);
    }
    return g_string_free(text, FALSE);
}

static char *name_minus_world(PlRom *rom)
{
    g_autoptr(PlGame) game = pl_game_new(rom, NULL);
    if (game == NULL || !pl_game_has_glitch_worlds(game))
        return NULL;

    guint8 pointer =
        pl_atlas_trace_world(&(PlAtlas){ game }, PL_MINUS_WORLD, 0).byte & PL_POINTER_MASK;
    PlId id = pl_game_find_pointer(game, pointer);
    if (id == PL_NO_ID)
        return g_strdup_printf(_("glitch area $%02X"), pointer);
    return pl_game_describe_area(game, id);
}

char *pl_describe_minus_world_change(PlRom *before, PlRom *after)
{
    g_autofree char *old = name_minus_world(before);
    g_autofree char *new = name_minus_world(after);

    if (old == NULL || new == NULL || g_str_equal(old, new))
        return NULL;
    return g_strdup_printf(_("The minus world has changed: it was %s, and is now %s."), old, new);
}
