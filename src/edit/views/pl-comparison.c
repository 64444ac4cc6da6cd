#include "edit/views/pl-comparison.h"

#include <glib/gi18n.h>

#include "game/art/pl-metatiles.h"
#include "game/build/pl-explain.h"
#include "render/pl-sample.h"

#define FLOOR_COLUMNS 8

static const struct {
    const char *title;
    PlContext context;
} cases[PL_N_CASES] = {
    [PL_CASE_OVERWORLD] = { N_("Overworld"), { PL_AREA_OVERWORLD } },
    [PL_CASE_UNDERGROUND] = { N_("Underground"), { PL_AREA_UNDERGROUND } },
    [PL_CASE_WATER] = { N_("Underwater"), { PL_AREA_WATER } },
    [PL_CASE_CASTLE] = { N_("Castle"), { PL_AREA_CASTLE } },
    [PL_CASE_CLOUD] = { N_("Cloud Bonus"), { PL_AREA_OVERWORLD, .cloud = TRUE } },
    [PL_CASE_UNDERGROUND_CLOUD] = { N_("Underground Cloud"),
                                    { PL_AREA_UNDERGROUND, .cloud = TRUE } },
    [PL_CASE_WORLD_8_WATER] = { N_("World 8 Water"), { PL_AREA_WATER, .world = PL_WORLD_8 } },
};

typedef struct {
    const PlGame *game;
    const PlThing *thing; /* or NULL for a floor */
    PlStyle style;
    guint floor;
} Subject;

static PlSample *sample_subject(const Subject *subject, const PlContext *context)
{
    PlHeader header = { .floor = subject->floor };

    if (subject->thing != NULL)
        return pl_sample_new_object(subject->game, &subject->thing->object, subject->style,
                                    context);
    if (subject->floor == PL_ALL_FLOORS)
        return pl_sample_new_floors(subject->game, context);
    return pl_sample_new_header(subject->game, &header, context, FLOOR_COLUMNS);
}

/* The floor beside a hole is only there to show it. */
static gboolean is_subject(const Subject *subject, const PlCell *cell)
{
    if (subject->thing == NULL || subject->thing->object.kind == PL_OBJECT_FLOOR_CHANGE)
        return cell->writer == PL_WRITER_FLOOR || cell->rule != PL_RULE_NONE;
    return cell->writer >= 0;
}

static const PlCell *get_cell(const PlSample *sample, int index)
{
    const PlRect *cells = &sample->cells;

    return &sample->scene->grid->columns[cells->column + index / cells->height]
                .cells[cells->row + index % cells->height];
}

static gboolean metatiles_differ(const Subject *subject, const PlSample *a, const PlSample *b)
{
    if (memcmp(&a->cells, &b->cells, sizeof a->cells) != 0)
        return TRUE;
    for (int i = 0; i < a->cells.width * a->cells.height; i++) {
        const PlCell *one = get_cell(a, i), *other = get_cell(b, i);

        if ((is_subject(subject, one) || is_subject(subject, other)) &&
            one->metatile != other->metatile)
            return TRUE;
    }
    return FALSE;
}

static void add_reason(GString *reasons, const PlExplanation *explanation)
{
    g_autofree char *reason = pl_explanation_get_reason(explanation);

    g_string_append_printf(reasons, "%s%s", reasons->len > 0 ? "\n" : "", reason);
}

/* Where no rule had a say, the name of the first metatile is all that there is to tell. */
static void explain(PlComparisonEntry *entry, const Subject *subject, const PlSample *sample)
{
    const PlCatalogue *catalogue = pl_game_get_catalogue(subject->game);
    const PlRect *cells = &sample->cells;
    gboolean told[PL_N_RULES] = { [PL_RULE_NONE] = TRUE };
    GString *reasons = g_string_new(NULL);
    PlExplanation first = { 0 };

    for (int i = 0; i < cells->width * cells->height; i++) {
        if (!is_subject(subject, get_cell(sample, i)))
            continue;

        PlExplanation explanation =
            pl_scene_explain(sample->scene, catalogue, cells->column + i / cells->height,
                             cells->row + i % cells->height);
        if (first.top.source == NULL || first.top.kind == PL_METATILE_AIR)
            first = explanation;
        if (pl_metatile_info(explanation.top.kind)->breakable)
            entry->strength = PL_STRENGTH_BREAKABLE;
        else if (pl_metatile_info(explanation.top.kind)->solid &&
                 entry->strength == PL_STRENGTH_NONE)
            entry->strength = PL_STRENGTH_UNBREAKABLE;
        if (!told[explanation.rule])
            add_reason(reasons, &explanation);
        told[explanation.rule] = TRUE;
    }
    if (reasons->len == 0 && first.top.source != NULL)
        add_reason(reasons, &first);
    entry->reason = g_string_free(reasons, FALSE);
}

static PlComparison *comparison_new(void)
{
    PlComparison *comparison = g_new0(PlComparison, 1);

    for (PlCase i = 0; i < PL_N_CASES; i++) {
        comparison->entries[i].title = _(cases[i].title);
        comparison->entries[i].context = cases[i].context;
    }
    return comparison;
}

static PlComparison *compare_metatiles(const Subject *subject, const PlContext *usual)
{
    PlComparison *comparison = comparison_new();
    g_autoptr(PlSample) usual_sample = sample_subject(subject, usual);

    for (PlCase i = 0; i < PL_N_CASES; i++) {
        PlComparisonEntry *entry = &comparison->entries[i];
        g_autoptr(PlSample) sample = sample_subject(subject, &entry->context);
        g_autoptr(PlArt) art = pl_art_new_for_scene(subject->game, sample->scene, NULL);

        entry->image = pl_sample_render(sample, art);
        entry->backdrop = pl_art_get_backdrop(art);
        entry->differs = metatiles_differ(subject, sample, usual_sample);
        explain(entry, subject, sample);
    }
    return comparison;
}

static PlImage *render_enemy(const PlGame *game, const PlEnemy *enemy, const PlContext *context,
                             guint32 *backdrop)
{
    g_autoptr(PlArt) art = pl_art_new(pl_game_get_layout(game), &(PlTheme){ *context });
    PlFigure figure = pl_figure_for_emblem(art, enemy);

    *backdrop = pl_art_get_backdrop(art);
    return pl_render_figure(art, &figure);
}

static PlComparison *compare_enemy(const PlGame *game, const PlEnemy *enemy, const PlContext *usual)
{
    PlComparison *comparison = comparison_new();
    guint32 backdrop;
    g_autoptr(PlImage) usual_image = render_enemy(game, enemy, usual, &backdrop);

    for (PlCase i = 0; i < PL_N_CASES; i++) {
        PlComparisonEntry *entry = &comparison->entries[i];

        entry->image = render_enemy(game, enemy, &entry->context, &entry->backdrop);
        entry->differs = entry->image != NULL && usual_image != NULL &&
                         !pl_image_equal(entry->image, usual_image);
        entry->reason = g_strdup("");
    }
    return comparison;
}

/* No context changes its number, and a ROM that cannot hold it yet has its picture all the same. */
static PlComparison *compare_tile(const PlGame *game, guint8 metatile)
{
    PlComparison *comparison = comparison_new();

    for (PlCase i = 0; i < PL_N_CASES; i++) {
        PlComparisonEntry *entry = &comparison->entries[i];
        g_autoptr(PlArt) art = pl_art_new(pl_game_get_layout(game), &(PlTheme){ entry->context });

        entry->image = pl_render_metatile(art, metatile);
        entry->backdrop = pl_art_get_backdrop(art);
        entry->reason = pl_metatile_describe(pl_game_get_layout(game), metatile);
    }
    return comparison;
}

PlComparison *pl_comparison_new_thing(const PlGame *game, const PlThing *thing, PlStyle style,
                                      const PlContext *usual)
{
    g_return_val_if_fail(thing->sort != PL_SORT_NONE, NULL);

    if (thing->sort == PL_SORT_ENEMY)
        return compare_enemy(game, &thing->enemy, usual);
    if (pl_thing_is_tile(thing))
        return compare_tile(game, thing->object.metatile);
    return compare_metatiles(&(Subject){ game, thing, style }, usual);
}

PlComparison *pl_comparison_new_floor(const PlGame *game, guint floor, const PlContext *usual)
{
    g_return_val_if_fail(floor <= PL_ALL_FLOORS, NULL);

    return compare_metatiles(&(Subject){ game, .floor = floor }, usual);
}

void pl_comparison_free(PlComparison *comparison)
{
    if (comparison == NULL)
        return;
    for (PlCase i = 0; i < PL_N_CASES; i++) {
        cairo_surface_destroy(comparison->entries[i].image);
        g_free(comparison->entries[i].reason);
    }
    g_free(comparison);
}

const char *pl_strength_get_label(PlStrength strength)
{
    if (strength == PL_STRENGTH_NONE)
        return "";
    return strength == PL_STRENGTH_BREAKABLE ? _("Can be broken") : _("Cannot be broken");
}

char *pl_comparison_entry_get_heading(const PlComparisonEntry *entry)
{
    return g_strconcat(entry->differs ? "≠ " : "", entry->title, NULL);
}

char *pl_comparison_entry_describe(const PlComparisonEntry *entry)
{
    g_autofree char *heading = pl_comparison_entry_get_heading(entry);

    return g_strchomp(
        g_strjoin("\n", heading, entry->reason, pl_strength_get_label(entry->strength), NULL));
}
