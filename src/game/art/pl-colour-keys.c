#include "game/art/pl-colour-keys.h"

#include <glib/gi18n.h>

#include "game/art/pl-tile-set.h"

#define N_HUES 16

enum {
    ROW_DARK,
    ROW_FULL,
    ROW_LIGHT,
    ROW_PALE
};

/* Sets of slots, a bit for each. */
#define SKY (1U << PL_SKY_SLOT)
#define BACKGROUND(palette) (0xEU << PL_BACKGROUND_SLOT(palette, 0))
#define SPRITES(palette) (0xEU << PL_SPRITE_SLOT(palette, 0))
#define BACKGROUNDS (BACKGROUND(0) | BACKGROUND(1) | BACKGROUND(2) | BACKGROUND(3))
#define AREA (SKY | (BACKGROUNDS & ~(1U << PL_COIN_SLOT)) | SPRITES(1) | SPRITES(2) | SPRITES(3))
#define STEPS(count) ((1U << (count)) - 1)

typedef struct {
    PlName name;
    guint32 usual; /* see pl_colour_is_usual() */
    guint32 home;  /* the slots whose palette goes without saying */
} SourceInfo;

static const SourceInfo sources[PL_SOURCE_GUEST + 1] = {
    [PL_SOURCE_PLAYER_1] = { { "player-1", N_("Player 1") }, SPRITES(0), SPRITES(0) },
    [PL_SOURCE_PLAYER_2] = { { "player-2", N_("Player 2") }, SPRITES(0), SPRITES(0) },
    [PL_SOURCE_FIERY] = { { "fiery", N_("Fiery Player") }, SPRITES(0), SPRITES(0) },
    [PL_SOURCE_COINS] = { { "coins", N_("Flashing of Coins") }, STEPS(1) },
    [PL_SOURCE_OVERWORLD] = { { "overworld", N_("Overworld") }, AREA },
    [PL_SOURCE_UNDERGROUND] = { { "underground", N_("Underground") }, AREA },
    [PL_SOURCE_WATER] = { { "water", N_("Underwater") }, AREA },
    [PL_SOURCE_CASTLE] = { { "castle", N_("Castle") }, AREA },
    [PL_SOURCE_NIGHT] = { { "night", N_("Night") }, SKY },
    [PL_SOURCE_SNOW] = { { "snow", N_("Snow") }, SKY | BACKGROUND(0), BACKGROUND(0) },
    [PL_SOURCE_NIGHT_SNOW] = { { "night-snow", N_("Snowy Night") },
                               SKY | BACKGROUND(0),
                               BACKGROUND(0) },
    [PL_SOURCE_GREY] = { { "grey", N_("Grey Night") }, SKY },
    [PL_SOURCE_MUSHROOMS] = { { "mushrooms", N_("Mushrooms") }, BACKGROUND(0), BACKGROUND(0) },
    [PL_SOURCE_BOWSER] = { { "bowser" }, SPRITES(1), SPRITES(1) },
    [PL_SOURCE_AREA] = { { "area", N_("This Area") } },
    [PL_SOURCE_AREA_BOWSER] = { { "area-bowser", N_("This Area, near the Axe") }, 0, SPRITES(1) },
    [PL_SOURCE_CARDS] = { { "lives-screen", N_("Lives Screen") }, BACKGROUND(PL_COIN_PALETTE) },
    [PL_SOURCE_ENDING] = { { "ending", N_("Last Room") }, SKY | BACKGROUNDS },
    [PL_SOURCE_FADE] = { { "fade", N_("Last Room, Faded") }, BACKGROUNDS },
    [PL_SOURCE_FADE_SKIES] = { { "fading-sky", N_("Fading Sky") }, STEPS(4) },
    [PL_SOURCE_GUEST] = { { "guest" }, 0, SPRITES(2) },
};

static const SourceInfo *get_info(PlColourSource source)
{
    return &sources[MIN(source, PL_SOURCE_GUEST)];
}

void pl_colour_table_read(PlColourTable *table, const PlLayout *layout)
{
    for (PlColourSource source = 0; source < PL_N_SOURCES; source++)
        pl_colour_source_read(source, layout, table->colours[source]);
}

const PlColour *pl_colour_table_find_owner(const PlColourTable *table, gssize offset)
{
    for (PlColourSource source = 0; offset >= 0 && source < PL_N_SOURCES; source++) {
        for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
            if (table->colours[source][slot].offset == offset)
                return &table->colours[source][slot];
        }
    }
    return NULL;
}

char *pl_colour_table_find_key(const PlColourTable *table, const PlColour *colour)
{
    const PlColour *owner = pl_colour_source_is_own(colour->source)
                                ? colour
                                : pl_colour_table_find_owner(table, colour->offset);

    return owner != NULL ? pl_colour_get_key(owner) : NULL;
}

gboolean pl_colour_is_usual(const PlColour *colour, const PlLayout *layout)
{
    return (get_info(colour->source)->usual >> colour->slot & 1) &&
           (colour->source < PL_SOURCE_ENDING || pl_layout_has_sequel_art(layout));
}

/* Names */

static gboolean is_at_home(const PlColour *colour)
{
    return (get_info(colour->source)->home >> colour->slot & 1) != 0;
}

static gboolean is_of_sprites(const PlColour *colour)
{
    return colour->slot >= PL_SPRITE_SLOT(0, 0);
}

static guint get_palette(const PlColour *colour)
{
    return colour->slot / PL_PALETTE_COLOURS % PL_N_PALETTES;
}

char *pl_colour_get_key(const PlColour *colour)
{
    const char *id = get_info(colour->source)->name.id;
    guint index = colour->slot % PL_PALETTE_COLOURS;

    if (colour->source >= PL_SOURCE_GUEST)
        return g_strdup_printf("colour.%s-%u.%u", id, colour->source - PL_SOURCE_GUEST + 1, index);
    if (pl_colour_source_has_steps(colour->source))
        return g_strdup_printf("colour.%s.%u", id, colour->slot + 1);
    if (colour->slot == PL_SKY_SLOT)
        return g_strdup_printf("colour.sky.%s", id);
    if (is_at_home(colour))
        return g_strdup_printf("colour.%s.%u", id, index);
    return g_strdup_printf("colour.%s.%s-%u.%u", id,
                           is_of_sprites(colour) ? "sprites" : "background", get_palette(colour),
                           index);
}

char *pl_colour_source_get_label(PlColourSource source, const PlCatalogue *catalogue)
{
    if (source == PL_SOURCE_BOWSER)
        return g_strdup(pl_catalogue_enemy_label(catalogue, PL_ENEMY_BOWSER));
    if (source >= PL_SOURCE_GUEST)
        return g_strdup_printf(_("Guest of World %u"), source - PL_SOURCE_GUEST + 1);
    return g_strdup(_(sources[source].name.label));
}

char *pl_colour_get_palette_label(const PlColour *colour)
{
    if (colour->slot == PL_SKY_SLOT)
        return g_strdup(_("Sky"));
    /* Translators: the names of palettes, which count from 0. */
    return g_strdup_printf(is_of_sprites(colour) ? _("Sprites %u") : _("Background %u"),
                           get_palette(colour));
}

char *pl_colour_get_label(const PlColour *colour, const PlCatalogue *catalogue)
{
    g_autofree char *source = pl_colour_source_get_label(colour->source, catalogue);
    guint index = colour->slot % PL_PALETTE_COLOURS;

    if (pl_colour_source_has_steps(colour->source))
        return g_strdup_printf(_("%s, step %u"), source, colour->slot + 1);
    if (colour->slot == PL_SKY_SLOT)
        return g_strdup_printf(_("%s, sky"), source);
    if (is_at_home(colour))
        return g_strdup_printf(_("%s, colour %u"), source, index);

    g_autofree char *palette = pl_colour_get_palette_label(colour);
    /* Translators: as in "Overworld, Background 1, colour 2". */
    return g_strdup_printf(_("%s, %s, colour %u"), source, palette, index);
}

/* Values */

char *pl_colour_format(guint value)
{
    return g_strdup_printf("0x%02X", value);
}

/* The low four bits are the hue, and the next two the brightness. */
static const char *name_hue(guint value)
{
    static const char *const hues[] = {
        NC_("hue", "azure"), NC_("hue", "blue"),  NC_("hue", "violet"), NC_("hue", "magenta"),
        NC_("hue", "rose"),  NC_("hue", "red"),   NC_("hue", "orange"), NC_("hue", "yellow"),
        NC_("hue", "lime"),  NC_("hue", "green"), NC_("hue", "jade"),   NC_("hue", "cyan"),
    };
    /* In the two darker rows, most go by other names. */
    static const char *const deep_hues[G_N_ELEMENTS(hues)] = {
        NC_("hue", "blue"),       NC_("hue", "indigo"), NC_("hue", "violet"), NC_("hue", "purple"),
        NC_("hue", "crimson"),    NC_("hue", "red"),    NC_("hue", "brown"),  NC_("hue", "olive"),
        NC_("hue", "leaf green"), NC_("hue", "green"),  NC_("hue", "jade"),   NC_("hue", "teal"),
    };
    const char *const *names = value / N_HUES < ROW_LIGHT ? deep_hues : hues;
    guint hue = value % N_HUES;

    return hue - 1 < G_N_ELEMENTS(hues) ? g_dpgettext2(NULL, "hue", names[hue - 1]) : NULL;
}

static const char *name_grey(guint value)
{
    switch (value) {
    case 0x20:
    case 0x30:
        return C_("hue", "white");
    case 0x10:
    case 0x3D:
        return C_("hue", "light grey");
    case 0x00:
    case 0x2D:
        return C_("hue", "dark grey");
    default:
        return C_("hue", "black");
    }
}

char *pl_colour_describe(guint value)
{
    const char *hue = name_hue(value);

    if (hue != NULL && value / N_HUES == ROW_DARK)
        /* Translators: a colour's number, and then its hue. */
        return g_strdup_printf(_("0x%02X, dark %s"), value, hue);
    if (hue != NULL && value / N_HUES == ROW_LIGHT)
        return g_strdup_printf(_("0x%02X, light %s"), value, hue);
    if (hue != NULL && value / N_HUES == ROW_PALE)
        return g_strdup_printf(_("0x%02X, pale %s"), value, hue);
    return g_strdup_printf(_("0x%02X, %s"), value, hue != NULL ? hue : name_grey(value));
}

static gboolean is_unsafe(const char *text)
{
    guint value = 0;

    return pl_setting_parse_number(text, G_MAXUINT8, &value) && value == PL_UNSAFE_COLOUR;
}

gboolean pl_colour_check_typed(const PlGame *game, const PlAssignment *typed, GError **error)
{
    if (!is_unsafe(typed->value))
        return TRUE;

    g_autoptr(GArray) colours = pl_game_list_part_settings(game, PL_PART_COLOURS);
    const PlSetting *colour = pl_settings_find(colours, typed->key);
    return colour == NULL || colour->value == NULL || is_unsafe(colour->value) ||
           pl_assignment_refuse(typed, error, "%s", pl_colour_get_unsafe_reason());
}

const char *pl_colour_get_unsafe_reason(void)
{
    return _("Colour 0x0D upsets some televisions. Use 0x0F for black.");
}

const char *pl_colour_get_missing_reason(void)
{
    return _("Plumbline cannot find where this ROM keeps this colour.");
}
