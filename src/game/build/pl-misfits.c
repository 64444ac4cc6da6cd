#include "game/build/pl-misfits.h"

#include <glib/gi18n.h>

#include "game/art/pl-metatiles.h"
#include "game/art/pl-tile-set.h"
#include "game/build/pl-scene.h"
#include "game/io/pl-expand.h"
#include "game/io/pl-gain.h"
#include "game/model/pl-place.h"
#include "game/music/pl-music.h"
#include "game/music/pl-tune-choices.h"
#include "level/model/pl-language.h"
#include "level/model/pl-needs.h"

/* Takes @item. */
static void add_item(GString *list, char *item)
{
    pl_phrase_add_item(list, item);
    g_free(item);
}

/* Takes @sentence. */
static void add_sentence(GString *text, char *sentence)
{
    pl_phrase_add_sentence(text, sentence);
    g_free(sentence);
}

/* Limits */

typedef struct {
    guint objects, enemies; /* past their budgets */
    guint n_lost;
    int first_lost; /* column */
} Overflow;

static gboolean would_be_wide(const PlGame *game, const PlArea *area)
{
    g_autoptr(PlArea) copy = pl_area_copy(area);

    copy->abilities = PL_ABILITY_WIDE_AREAS;

    g_autoptr(PlStream) stream = pl_object_stream_encode(copy, pl_game_get_catalogue(game));
    return stream->is_wide;
}

/* What an area has always lost, it would lose on any ROM. */
static Overflow measure_overflow(const PlGame *game, const PlArea *area)
{
    PlContext context = pl_area_get_context(area, pl_game_get_first_place(game, area->id).world);
    g_autoptr(PlScene) scene = pl_scene_new(game, area, &context, PL_BUILDER_NATIVE, 0);
    Overflow overflow = { scene->objects->excess, scene->enemies->excess };

    for (guint i = would_be_wide(game, area) ? scene->grid->n_records : 0; i-- > 0;) {
        const PlObject *object = pl_scene_get_writer_object(scene, (PlWriter)i);

        if (object != NULL && scene->grid->outcomes[i].fate == PL_FATE_LOST) {
            overflow.n_lost++;
            overflow.first_lost = object->column;
        }
    }
    return overflow;
}

static char *name_excess(const PlGame *game, guint count)
{
    return g_strdup_printf(
        pl_game_is_able(game, PL_ABILITY_WIDE_AREAS)
            ? ngettext("%u object byte too many", "%u object bytes too many", count)
            : ngettext("%u object too many", "%u objects too many", count),
        count);
}

/* Returns: whether anything was added to @list */
static gboolean list_overflow(const PlGame *game, const PlArea *area, const PlArea *before,
                              GString *list)
{
    Overflow old = before != NULL ? measure_overflow(game, before) : (Overflow){ 0 };
    Overflow now = measure_overflow(game, area);
    gsize start = list->len;

    if (now.objects > old.objects)
        add_item(list, name_excess(game, now.objects));
    if (now.enemies > old.enemies)
        add_item(list, g_strdup_printf(ngettext("%u enemy byte too many", "%u enemy bytes too many",
                                                now.enemies),
                                       now.enemies));
    if (now.n_lost > old.n_lost)
        add_item(list, g_strdup_printf(
                           ngettext("%u object that a crowded column loses (in column %d)",
                                    "%u objects that crowded columns lose (from column %d on)",
                                    now.n_lost),
                           now.n_lost, now.first_lost));
    return list->len > start;
}

/* What belongs to the game that the area came from */

static void list_unmade_metatiles(const PlGame *game, const PlArea *area, PlId after, GString *list)
{
    gboolean is_used[PL_N_METATILES] = { FALSE };

    for (guint i = 0; i < area->objects->len; i++) {
        const PlObject *object = pl_area_object(area, i);

        is_used[object->metatile] |= object->kind == PL_OBJECT_TILE && object->id > after;
    }
    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        if (is_used[metatile] && !pl_metatile_exists(pl_game_get_layout(game), metatile))
            add_item(list, g_strdup_printf(_("metatile $%02X"), metatile));
    }
}

static void list_unmade_setup(const PlGame *game, const PlSetup *setup, GString *list)
{
    if (!pl_layout_has_set(pl_game_get_layout(game), setup->tile_set))
        add_item(list, g_strdup_printf(_("tile set %d"), setup->tile_set + 1));
    if (setup->tune < PL_SETUP_FIRST_EXTRA_TUNE)
        return;

    g_autoptr(PlMusic) music = pl_music_new(game, NULL);
    if (music == NULL || !pl_music_lists(music, pl_tune_id_from_setup(setup->tune)))
        add_item(list,
                 g_strdup_printf(_("extra tune %d"), setup->tune - PL_SETUP_FIRST_EXTRA_TUNE + 1));
}

char *pl_game_describe_misfits(const PlGame *game, PlId id, const PlArea *before,
                               PlAbilities *lacking)
{
    const PlArea *area = pl_game_get_area(game, id);
    g_autoptr(GString) unheld = g_string_new(NULL);
    g_autoptr(GString) unmade = g_string_new(NULL);
    PlAbilities wanted = pl_area_list_needs(area, before, ~area->abilities, unheld);
    GString *text = g_string_new(NULL);

    if (list_overflow(game, area, before, unheld))
        wanted |= PL_ABILITY_WIDE_AREAS & ~area->abilities;
    list_unmade_metatiles(game, area, before != NULL ? before->last_item_id : PL_NO_ID, unmade);
    if (before == NULL)
        list_unmade_setup(game, &area->header.setup, unmade);

    if (unheld->len > 0)
        add_sentence(text, g_strdup_printf(_("What does not fit in this ROM: %s."), unheld->str));
    if (wanted != 0)
        pl_phrase_add_sentence(text, pl_game_explain_inability(game, wanted));
    if (unmade->len > 0)
        add_sentence(text, g_strdup_printf(_("What this game has not made yet: %s."), unmade->str));
    if (lacking != NULL)
        *lacking = wanted;
    return g_string_free(text, text->len == 0);
}

/* The whole game */

gboolean pl_game_has_outgrown_engine(const PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        PlAbilities needs = pl_area_get_needs(area);

        for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++)
            needs |=
                pl_game_get_stream(game, area->id, kind)->excess > 0 ? PL_ABILITY_WIDE_AREAS : 0;
        if (pl_game_needs_expand_for(game, needs))
            return TRUE;
    }
    return FALSE;
}

char *pl_game_describe_ruled_out(const PlGame *game)
{
    PlAbilities ruled_out = PL_ALL_ABILITIES & ~pl_game_get_promise(game);

    if (ruled_out == 0 || (!pl_game_is_expanded(game) && !pl_game_can_expand(game)))
        return NULL;

    g_autofree char *list = pl_abilities_describe(ruled_out);
    return g_strdup_printf(_("This ROM’s own code rules out: %s."), list);
}
