#include "edit/look/pl-colour-survey.h"

#include <glib/gi18n.h>

#include "game/art/pl-animations.h"
#include "game/art/pl-metatiles.h"
#include "game/screens/pl-font.h"
#include "level/model/pl-language.h"

#define STEPS_PER_ROW 8
#define PALETTE_SLOTS 0xFU

#define BIT(slot) (1U << (slot))

/** Something that is drawn. */
typedef struct {
    const char *label;
    guint32 slots, boss_slots; /* the second, of sprites that come only when the axe is near */
} User;

/** A level, or one of its rooms. */
typedef struct {
    char *name;
    PlRevision area;
    guint world;
    PlTheme theme;
    gboolean has_axe;
    PlColour colours[2][PL_N_COLOUR_SLOTS]; /* at first, and at the end */
} Level;

struct PlColourSurvey {
    const PlCatalogue *catalogue;
    PlColourTable table;
    PlSetup setup; /* of the shown area */
    gboolean has_axe;
    guint32 shown[PL_N_SOURCES]; /* slots */
    PlRevision rom, areas, worlds;
    GArray *animations;
    GArray *users[PL_N_AREA_TYPES];
    GArray *levels;
};

static void clear_level(gpointer level)
{
    g_free(((Level *)level)->name);
}

static GArray *new_levels(void)
{
    GArray *levels = g_array_new(FALSE, FALSE, sizeof(Level));

    g_array_set_clear_func(levels, clear_level);
    return levels;
}

PlColourSurvey *pl_colour_survey_new(void)
{
    PlColourSurvey *survey = g_new0(PlColourSurvey, 1);

    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++)
        survey->users[type] = g_array_new(FALSE, FALSE, sizeof(User));
    survey->levels = new_levels();
    return survey;
}

void pl_colour_survey_free(PlColourSurvey *survey)
{
    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++)
        g_array_unref(survey->users[type]);
    g_clear_pointer(&survey->animations, g_array_unref);
    g_array_unref(survey->levels);
    g_free(survey);
}

/* Users */

static void add_user(GArray *users, User user)
{
    for (guint i = 0; i < users->len; i++) {
        User *known = &g_array_index(users, User, i);

        if (g_str_equal(known->label, user.label)) {
            known->slots |= user.slots;
            known->boss_slots |= user.boss_slots;
            return;
        }
    }
    g_array_append_val(users, user);
}

static User survey_figure(const PlArt *art, const PlFigure *figure, const char *label)
{
    User user = { label };

    for (const PlSprite *sprite = figure->sprites; sprite < figure->sprites + figure->n_sprites;
         sprite++)
        *(sprite->attributes & PL_SPRITE_BOSS_COLOURS ? &user.boss_slots : &user.slots) |=
            pl_art_find_sprite_slots(art, sprite->tile, sprite->attributes);
    return user;
}

static void add_status_bar(GArray *users, const PlArt *art)
{
    int digit = pl_font_find_tile(art->layout, '0');

    if (digit >= 0)
        add_user(users, (User){ _("Status bar and text"),
                                pl_art_find_tile_slots(art, digit, PL_TEXT_PALETTE) });
    add_user(users, (User){ _("Status bar’s coin"),
                            PALETTE_SLOTS << PL_BACKGROUND_SLOT(PL_COIN_PALETTE, 0) });
}

static void add_metatiles(GArray *users, const PlArt *art)
{
    for (guint metatile = 0; metatile < PL_N_METATILES; metatile++) {
        PlMetatileKind kind =
            pl_catalogue_identify_metatile(pl_catalogue_get(art->layout->catalogue), metatile);

        if ((kind != PL_METATILE_UNKNOWN || pl_metatile_may_be_new(art->layout, metatile)) &&
            pl_metatile_exists(art->layout, metatile))
            add_user(users, (User){ pl_metatile_get_label(art->layout, metatile),
                                    pl_art_find_metatile_slots(art, metatile) });
    }
}

/* The player goes without saying. */
static void add_figures(GArray *users, const PlArt *art, const GArray *animations)
{
    for (guint i = 0; i < animations->len; i++) {
        const PlAnimation *animation = &g_array_index(animations, PlAnimation, i);

        if (animation->group == PL_ANIMATIONS_PLAYER || animation->is_of_ending)
            continue;
        for (guint frame = 0; frame < animation->n_frames; frame++)
            add_user(users, survey_figure(art, &animation->frames[frame], animation->label));
    }
}

/* A cartridge may switch its tiles with the type. */
static void find_users(PlColourSurvey *survey, const PlLayout *layout)
{
    g_clear_pointer(&survey->animations, g_array_unref);
    survey->animations = pl_animations_list(layout);
    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        g_autoptr(PlArt) art = pl_art_new(layout, &(PlTheme){ { type } });

        g_array_set_size(survey->users[type], 0);
        add_status_bar(survey->users[type], art);
        add_metatiles(survey->users[type], art);
        add_figures(survey->users[type], art, survey->animations);
    }
}

/* Levels */

/* A hack's own code takes a millisecond to build an area, so what is @known is not built again. */
static PlTheme find_theme(const GArray *known, const PlGame *game, const PlArea *area, guint world)
{
    for (guint i = 0; i < known->len; i++) {
        const Level *level = &g_array_index(known, Level, i);

        if (level->area == area->revision && level->world == world)
            return level->theme;
    }

    PlContext context = pl_area_get_context(area, world);
    g_autoptr(PlScene) scene =
        pl_scene_new(game, area, &context, PL_BUILDER_AUTOMATIC, PL_THEME_COLUMNS + 1);
    return pl_theme_for_scene(scene, NULL);
}

static void add_level(PlColourSurvey *survey, const GArray *known, const PlGame *game,
                      const PlPlace *place)
{
    const PlArea *area = pl_game_get_area(game, place->area);
    Level level = {
        .area = area->revision,
        .world = place->world,
        .theme = find_theme(known, game, area, place->world),
        .has_axe = pl_area_has_kind(area, PL_OBJECT_AXE),
    };

    /* The title is drawn over the first level. */
    if (survey->levels->len == 0) {
        level.name = g_strdup(_("Title screen"));
        g_array_append_val(survey->levels, level);
    }
    level.name = pl_place_get_level_name(game, place);
    g_array_append_val(survey->levels, level);
}

static void find_levels(PlColourSurvey *survey, const PlGame *game)
{
    g_autoptr(GArray) places = pl_game_list_places(game);
    g_autoptr(GArray) known = survey->levels;

    survey->levels = new_levels();
    for (guint i = 0; i < places->len; i++) {
        const PlPlace *place = &g_array_index(places, PlPlace, i);

        if (place->area != PL_NO_ID && place->role != PL_PLACE_UNUSED)
            add_level(survey, known, game, place);
    }
}

static void colour_levels(PlColourSurvey *survey, const PlLayout *layout)
{
    for (guint i = 0; i < survey->levels->len; i++) {
        Level *level = &g_array_index(survey->levels, Level, i);

        for (gsize late = 0; late < G_N_ELEMENTS(level->colours); late++) {
            PlColouring colouring = pl_theme_get_colouring(&level->theme, late && level->has_axe);

            pl_colouring_resolve(&colouring, layout, level->colours[late]);
        }
    }
}

static gboolean follow(PlRevision *kept, PlRevision revision)
{
    gboolean differs = *kept != revision;

    *kept = revision;
    return differs;
}

void pl_colour_survey_set_area(PlColourSurvey *survey, const PlArea *area)
{
    survey->setup = area->header.setup;
    survey->has_axe = pl_area_has_kind(area, PL_OBJECT_AXE);
}

static void find_colours(PlColourSurvey *survey, const PlLayout *layout)
{
    pl_colour_table_read(&survey->table, layout);
    for (PlColourSource source = PL_SOURCE_AREA; source <= PL_SOURCE_AREA_BOWSER; source++)
        pl_setup_read_colours(&survey->setup, source, survey->table.colours[source]);
    for (PlColourSource source = 0; source < PL_N_SOURCES; source++) {
        survey->shown[source] = 0;
        for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
            const PlColour *colour = &survey->table.colours[source][slot];

            if (colour->is_set || pl_colour_is_usual(colour, layout))
                survey->shown[source] |= BIT(slot);
        }
    }
    if (!survey->has_axe)
        survey->shown[PL_SOURCE_AREA_BOWSER] = 0;
}

gboolean pl_colour_survey_update(PlColourSurvey *survey, const PlGame *game, gboolean is_hurried)
{
    const PlLayout *layout = pl_game_get_layout(game);

    survey->catalogue = pl_catalogue_get(pl_game_get_layout(game)->catalogue);
    find_colours(survey, layout);
    if (is_hurried && survey->animations != NULL)
        return FALSE;

    gboolean has_new_rom = follow(&survey->rom, pl_game_get_rom_revision(game));
    gboolean has_new_levels =
        follow(&survey->areas, pl_game_get_part_revision(game, PL_PART_AREAS));

    has_new_levels |= follow(&survey->worlds, pl_game_get_part_revision(game, PL_PART_WORLDS));
    if (has_new_rom)
        find_users(survey, layout);
    if (has_new_levels)
        find_levels(survey, game);
    if (has_new_rom || has_new_levels)
        colour_levels(survey, layout);
    return has_new_rom || has_new_levels;
}

const PlColourTable *pl_colour_survey_get_table(const PlColourSurvey *survey)
{
    return &survey->table;
}

/* Rows */

static void add_row(GArray *rows, PlColourSource source, guint32 slots)
{
    if (slots != 0)
        g_array_append_vals(rows, &(PlColourRow){ source, slots }, 1);
}

static void add_rows(GArray *rows, PlColourSource source, guint32 slots)
{
    guint size = pl_colour_source_has_steps(source) ? STEPS_PER_ROW : PL_PALETTE_COLOURS;

    if (!pl_colour_source_has_steps(source)) {
        add_row(rows, source, slots & BIT(PL_SKY_SLOT));
        slots &= ~BIT(PL_SKY_SLOT);
    }
    for (guint first = 0; first < PL_N_COLOUR_SLOTS; first += size)
        add_row(rows, source, slots & (BIT(size) - 1) << first);
}

GArray *pl_colour_survey_list_rows(const PlColourSurvey *survey, PlColourSource source)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(PlColourRow));

    add_rows(rows, source, survey->shown[source]);
    return rows;
}

static gboolean is_outfit(PlColourSource source)
{
    return source <= PL_SOURCE_FIERY;
}

char *pl_colour_row_get_label(const PlColourRow *row, const PlCatalogue *catalogue, gboolean alone)
{
    g_autofree char *source = pl_colour_source_get_label(row->source, catalogue);

    if (pl_colour_source_has_steps(row->source) || is_outfit(row->source) ||
        row->source >= PL_SOURCE_GUEST)
        return g_steal_pointer(&source);

    g_autofree char *palette =
        pl_colour_get_palette_label(&(PlColour){ row->source, g_bit_nth_lsf(row->slots, -1) });
    return alone ? g_strdup_printf("%s · %s", source, palette) : g_steal_pointer(&palette);
}

/* Words */

/* Adds @list as a sentence, unless it is empty. */
static void add_list(GString *text, GString *list)
{
    /* Translators: a list, as a sentence of its own. */
    g_autofree char *sentence = g_strdup_printf(C_("list", "%s."), list->str);

    if (list->len > 0)
        pl_phrase_add_sentence(text, sentence);
}

static gboolean is_of_boss(PlColourSource source)
{
    return source == PL_SOURCE_BOWSER || source == PL_SOURCE_AREA_BOWSER;
}

static const GArray *get_users(const PlColourSurvey *survey, PlColourSource source)
{
    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        if (pl_colour_source_for_type(type) == source)
            return survey->users[type];
    }
    return survey->users[is_of_boss(source) ? PL_AREA_CASTLE : PL_AREA_OVERWORLD];
}

static void tell_of_users(GString *text, const PlColourSurvey *survey, const PlColourRow *row)
{
    const GArray *users = get_users(survey, row->source);
    guint32 slots = row->source == PL_SOURCE_COINS ? BIT(PL_COIN_SLOT) : row->slots;
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < users->len; i++) {
        const User *user = &g_array_index(users, User, i);
        guint32 used = user->slots | (is_of_boss(row->source) ? user->boss_slots : 0);

        if (used & slots & ~BIT(PL_SKY_SLOT))
            pl_phrase_add_item(list, user->label);
    }
    add_list(text, list);
}

static gboolean shares_a_byte(const PlColourSurvey *survey, const PlColourRow *row,
                              PlColourSource other)
{
    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        gssize offset = survey->table.colours[row->source][slot].offset;

        for (guint i = 0; (row->slots & BIT(slot)) && offset >= 0 && i < PL_N_COLOUR_SLOTS; i++) {
            if (survey->table.colours[other][i].offset == offset)
                return TRUE;
        }
    }
    return FALSE;
}

static void tell_of_sharers(GString *text, const PlColourSurvey *survey, const PlColourRow *row)
{
    g_autoptr(GString) list = g_string_new(NULL);

    for (PlColourSource other = 0; other < PL_N_SOURCES; other++) {
        if (other == row->source || !shares_a_byte(survey, row, other))
            continue;

        g_autofree char *label = pl_colour_source_get_label(other, survey->catalogue);
        pl_phrase_add_item(
            list, other == PL_SOURCE_CARDS ? _("the lives, time-up and game-over screens") : label);
    }

    g_autofree char *sentence = g_strdup_printf(_("Shared with %s."), list->str);
    if (list->len > 0)
        pl_phrase_add_sentence(text, sentence);
}

static gboolean is_of_levels(PlColourSource source)
{
    return source >= PL_SOURCE_OVERWORLD && source <= PL_SOURCE_BOWSER;
}

/* Returns: whether @level shows the byte at @offset or, if that is -1, any colour of @source */
static gboolean level_shows(const Level *level, PlColourSource source, gssize offset)
{
    for (gsize late = 0; late < G_N_ELEMENTS(level->colours); late++) {
        for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
            const PlColour *colour = &level->colours[late][slot];

            if (offset >= 0 ? colour->offset == offset : colour->source == source)
                return TRUE;
        }
    }
    return FALSE;
}

/* A level's rooms follow it, and have its name. */
static void tell_of_levels(GString *text, const PlColourSurvey *survey, PlColourSource source,
                           gssize offset)
{
    g_autoptr(GString) list = g_string_new(NULL);
    const char *last = NULL;

    for (guint i = 0; i < survey->levels->len; i++) {
        const Level *level = &g_array_index(survey->levels, Level, i);

        if (g_strcmp0(level->name, last) != 0 && level_shows(level, source, offset)) {
            pl_phrase_add_item(list, level->name);
            last = level->name;
        }
    }
    if (list->len == 0)
        pl_phrase_add_sentence(text, _("No level uses this."));
    add_list(text, list);
}

/* Returns: (nullable): what no table tells */
static const char *get_remark(PlColourSource source)
{
    switch (source) {
    case PL_SOURCE_PLAYER_1:
    case PL_SOURCE_PLAYER_2:
        return _("Small and big alike.");
    case PL_SOURCE_FIERY:
        return _("Shared by both players.");
    case PL_SOURCE_AREA:
        return _("The first colour of Background 3 flashes, as that of coins does.");
    case PL_SOURCE_BOWSER:
    case PL_SOURCE_AREA_BOWSER:
        return _("Once the axe is near, these take the place of the area’s own.");
    case PL_SOURCE_CARDS:
        return _("Also when time is up, and when the game is over.");
    case PL_SOURCE_ENDING:
        return _("The room in which the game ends.");
    case PL_SOURCE_FADE:
    case PL_SOURCE_FADE_SKIES:
        return _("The last room, once its messages have been shown.");
    default:
        return source >= PL_SOURCE_GUEST ? _("Once the player has taken the axe.") : NULL;
    }
}

/* The levels are those that show the byte at @offset; none are named for -1. */
static char *describe(const PlColourSurvey *survey, const PlColourRow *row, gssize offset)
{
    GString *text = g_string_new(NULL);

    if (survey->shown[row->source] == row->slots && get_remark(row->source) != NULL)
        pl_phrase_add_sentence(text, get_remark(row->source));
    tell_of_sharers(text, survey, row);
    if (row->source < PL_SOURCE_CARDS)
        tell_of_users(text, survey, row);
    if (offset >= 0 && is_of_levels(row->source))
        tell_of_levels(text, survey, row->source, offset);
    return g_string_free(text, FALSE);
}

char *pl_colour_survey_describe(const PlColourSurvey *survey, const PlColourRow *row)
{
    const PlColour *sky = &survey->table.colours[row->source][PL_SKY_SLOT];

    return describe(survey, row, row->slots == BIT(PL_SKY_SLOT) ? sky->offset : -1);
}

char *pl_colour_survey_describe_colour(const PlColourSurvey *survey, const PlColour *colour)
{
    if (colour->offset < 0 && !pl_colour_source_is_own(colour->source))
        return g_strdup(pl_colour_get_missing_reason());
    return describe(survey, &(PlColourRow){ colour->source, BIT(colour->slot) }, colour->offset);
}

char *pl_colour_survey_describe_source(const PlColourSurvey *survey, PlColourSource source)
{
    GString *text = g_string_new(get_remark(source));

    if (is_of_levels(source))
        tell_of_levels(text, survey, source, -1);
    return g_string_free(text, FALSE);
}

/* What was pointed at */

/* Adds to @found, by source, the colours that win in @slots. All steps of the flashing do. */
static void find_winners(const PlTheme *theme, const PlLayout *layout, gboolean boss, guint32 slots,
                         guint32 found[PL_N_SOURCES])
{
    PlColouring colouring = pl_theme_get_colouring(theme, boss);
    PlColour winners[PL_N_COLOUR_SLOTS];

    pl_colouring_resolve(&colouring, layout, winners);
    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        if (!(slots & BIT(slot)))
            continue;
        if (winners[slot].source == PL_SOURCE_COINS)
            found[PL_SOURCE_COINS] =
                G_MAXUINT32 >> (PL_N_COLOUR_SLOTS - pl_layout_count_coin_steps(layout));
        else
            found[winners[slot].source] |= BIT(winners[slot].slot);
    }
}

GArray *pl_subject_list_colours(const PlSubject *subject, const PlLayout *layout)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(PlColourRow));
    g_autoptr(PlArt) art = pl_art_new(layout, &subject->theme);
    guint32 found[PL_N_SOURCES] = { 0 };
    User user = { 0 };

    if (subject->kind == PL_SUBJECT_FIGURE)
        user = survey_figure(art, &subject->figure, NULL);
    else if (subject->kind == PL_SUBJECT_METATILE)
        user.slots = pl_art_find_metatile_slots(art, subject->metatile);
    find_winners(&subject->theme, layout, FALSE, user.slots, found);
    find_winners(&subject->theme, layout, TRUE, user.boss_slots, found);
    for (PlColourSource source = 0; source < PL_N_SOURCES; source++)
        add_rows(rows, source, found[source]);
    return rows;
}

const char *pl_colour_survey_name_subject(const PlColourSurvey *survey, const PlSubject *subject,
                                          const PlLayout *layout)
{
    if (subject->kind != PL_SUBJECT_FIGURE)
        return subject->metatile != 0 ? pl_metatile_get_label(layout, subject->metatile) : _("Sky");

    const PlAnimation *animation = pl_animations_find(survey->animations, &subject->figure, NULL);
    return animation != NULL ? animation->label : _("Figure");
}
