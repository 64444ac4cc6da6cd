#include "edit/views/pl-swatches.h"

#include <glib/gi18n.h>

#include "edit/things/pl-brushes.h"
#include "render/pl-sample.h"

#define SETTING_COLUMNS 18
#define FLOOR_PLAIN 1
#define LEDGE_COLUMN 7
#define LEDGE_ROW 6
#define LEDGE_LENGTH 5
#define FLOOR_CHANGE_EXAMPLE 3 /* a floor and a ceiling */

const PlAreaType pl_shown_types[PL_N_AREA_TYPES] = { PL_AREA_OVERWORLD, PL_AREA_UNDERGROUND,
                                                     PL_AREA_WATER, PL_AREA_CASTLE };

PlThing pl_swatch_normalise(const PlThing *thing)
{
    PlThing normal = *thing;

    pl_thing_move_to(&normal, 0, pl_thing_get_row(thing));
    return normal;
}

static PlTheme get_theme(PlDocument *document)
{
    return pl_theme_for_scene(pl_document_get_scene(document), pl_document_get_place(document));
}

static gboolean update_key(PlSwatchKey *key, PlDocument *document, PlTheme theme, PlHeader header)
{
    PlRevision rom = pl_art_revision(pl_game_get_rom_revision(pl_document_get_game(document)));
    gboolean same = key->rom == rom && pl_theme_equal(&key->theme, &theme) &&
                    pl_header_equal(&key->header, &header);

    *key = (PlSwatchKey){ rom, theme, header };
    return !same;
}

/* Things */

gboolean pl_swatch_key_update(PlSwatchKey *key, PlDocument *document)
{
    return update_key(key, document, get_theme(document),
                      (PlHeader){ .style = pl_document_get_scene(document)->header.style });
}

const char *pl_swatch_get_label(PlDocument *document, const PlThing *thing)
{
    return pl_thing_get_label(thing, pl_game_get_catalogue(pl_document_get_game(document)),
                              pl_document_get_scene(document)->header.style);
}

char *pl_swatch_describe_lack(PlDocument *document, const PlThing *thing)
{
    const PlGame *game = pl_document_get_game(document);
    const char *label = pl_swatch_get_label(document, thing);

    if (!pl_brushes_has_behaviour(game, thing))
        return g_strdup_printf(_("%s (not in this game)"), label);
    if (!pl_game_is_able(game, pl_thing_get_needs(thing)))
        return g_strdup_printf(_("%s (needs Expand)"), label);
    return NULL;
}

PlArt *pl_swatch_art_new(PlDocument *document)
{
    PlTheme theme = get_theme(document);

    return pl_art_new(pl_game_get_layout(pl_document_get_game(document)), &theme);
}

/* A change that is not yet placed has no values yet, and would show an empty sky. */
static void give_example_values(PlObject *object)
{
    if (object->id != PL_NO_ID)
        return;
    if (object->kind == PL_OBJECT_FLOOR_CHANGE && object->floor == 0)
        object->floor = FLOOR_CHANGE_EXAMPLE;
    if (object->kind == PL_OBJECT_FOREGROUND_CHANGE && object->foreground == PL_FOREGROUND_NONE)
        object->foreground = PL_FOREGROUND_WALL;
}

static gboolean shows_anything(const PlSample *sample, PlArt *art, const PlObject *object)
{
    if (object->kind == PL_OBJECT_FLOOR_CHANGE || object->kind == PL_OBJECT_FOREGROUND_CHANGE)
        return TRUE;

    const PlRect *cells = &sample->cells;
    for (int column = cells->column; column < cells->column + cells->width; column++) {
        for (int row = cells->row; row < cells->row + cells->height; row++) {
            const PlMetatileImage *image =
                pl_art_get_metatile(art, sample->scene->grid->columns[column].cells[row].metatile);

            for (int y = 0; y < PL_METATILE_SIZE; y++) {
                if (image->covered[y] != 0)
                    return TRUE;
            }
        }
    }
    return FALSE;
}

PlImage *pl_swatch_for_thing(const PlGame *game, PlArt *art, PlStyle style, const PlThing *thing)
{
    if (thing->sort == PL_SORT_ENEMY) {
        PlFigure figure = pl_figure_for_emblem(art, &thing->enemy);
        return pl_render_figure(art, &figure);
    }

    /* A sample would lack it on a ROM that is yet to be expanded. */
    if (pl_thing_is_tile(thing))
        return pl_render_metatile(art, thing->object.metatile);

    PlObject object = thing->object;
    give_example_values(&object);

    g_autoptr(PlSample) sample = pl_sample_new_object(game, &object, style, &art->theme.context);
    return shows_anything(sample, art, &object) ? pl_sample_render(sample, art) : NULL;
}

/* Materials */

PlThing pl_swatch_get_example(PlMaterial material)
{
    static const struct {
        PlMaterial material;
        PlObjectKind kind;
        int length;
    } examples[] = {
        { PL_MATERIAL_POWER_UPS, PL_OBJECT_QUESTION_POWER_UP, 1 },
        { PL_MATERIAL_HIDDEN_COINS, PL_OBJECT_HIDDEN_COIN, 1 },
        { PL_MATERIAL_BRIDGE, PL_OBJECT_BRIDGE_HIGH, 2 },
        { PL_MATERIAL_PIPE, PL_OBJECT_PIPE, 2 },
    };
    PlThing thing = { PL_SORT_NONE };

    for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
        if (examples[i].material == material) {
            thing = pl_thing_for_object(examples[i].kind);
            thing.object.length = examples[i].length;
        }
    }
    return thing;
}

PlImage *pl_swatch_for_material(PlDocument *document, PlArt *art, PlMaterial material)
{
    const PlScene *scene = pl_document_get_scene(document);

    return pl_render_metatile(
        art, pl_material_get_metatile(material, pl_game_get_tables(pl_document_get_game(document)),
                                      &scene->context, scene->header.style));
}

/* Settings */

/* Only what the field decides is left of the header, and a floor for it to stand on. */
static PlHeader make_setting_header(const PlScene *shown, PlField field, guint value)
{
    PlHeader header = { .floor = FLOOR_PLAIN, .style = shown->header.style };

    if (shown->header.foreground >= PL_COLOURS_NIGHT)
        header.foreground = shown->header.foreground;
    if (field == PL_FIELD_FOREGROUND)
        header.background = shown->header.background;
    pl_header_set(&header, field, value);
    return header;
}

gboolean pl_swatch_key_update_for_setting(PlSwatchKey *key, PlDocument *document, PlField field,
                                          guint value)
{
    const PlScene *shown = pl_document_get_scene(document);

    return update_key(key, document, (PlTheme){ shown->context, .setup = shown->header.setup },
                      make_setting_header(shown, field, value));
}

PlImage *pl_swatch_for_setting(PlDocument *document, PlField field, guint value)
{
    if (field == PL_FIELD_TIMER || field == PL_FIELD_ENTRANCE)
        return NULL;

    const PlGame *game = pl_document_get_game(document);
    const PlScene *shown = pl_document_get_scene(document);
    g_autoptr(PlArea) area = pl_area_new(shown->context.type);
    PlContext context = shown->context;

    area->header = make_setting_header(shown, field, value);
    context.cloud = area->header.style == PL_STYLE_CLOUD;
    if (field == PL_FIELD_STYLE) {
        PlObject ledge = pl_object_make(PL_OBJECT_LEDGE, LEDGE_COLUMN, LEDGE_ROW);

        ledge.length = LEDGE_LENGTH;
        pl_area_add_object(area, &ledge);
    }

    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, SETTING_COLUMNS);
    g_autoptr(PlArt) art = pl_art_new_for_sample(game, scene, shown);
    return pl_render_scene(art, scene, PL_RENDER_BACKGROUND);
}
