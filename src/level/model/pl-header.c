#include "level/model/pl-header.h"

#include <glib/gi18n.h>

static const PlName timers[] = {
    { "keep", N_("Keep Running") },
    { "400", N_("400") },
    { "300", N_("300") },
    { "200", N_("200") },
};

/* Several values do the same. Each has a name of its own so that files keep the byte. */
static const PlName entrances[] = {
    { "sky", N_("Falling from the Sky") },       { "ceiling", N_("Falling from the Top Row") },
    { "ground", N_("On the Ground") },           { "middle", N_("Halfway Up") },
    { "sky-2", N_("Falling from the Sky (2)") }, { "sky-3", N_("Falling from the Sky (3)") },
    { "walk", N_("Walking into a Pipe") },       { "walk-2", N_("Walking into a Pipe (2)") },
};

static const PlName foregrounds[] = {
    [PL_FOREGROUND_NONE] = { "none", N_("None") },
    [PL_FOREGROUND_UNDER_WATER] = { "under-water", N_("Under Water") },
    [PL_FOREGROUND_WALL] = { "wall", N_("Wall") },
    [PL_FOREGROUND_OVER_WATER] = { "over-water", N_("Over Water or Lava") },
    [PL_COLOURS_NIGHT] = { "night", N_("Night") },
    [PL_COLOURS_SNOW] = { "snow", N_("Snow") },
    [PL_COLOURS_NIGHT_SNOW] = { "night-snow", N_("Snowy Night") },
    [PL_COLOURS_GREY] = { "grey", N_("Grey Night") },
};

static const PlName styles[] = {
    [PL_STYLE_TREES] = { "trees", N_("Trees") },
    [PL_STYLE_MUSHROOMS] = { "mushrooms", N_("Mushrooms") },
    [PL_STYLE_CANNONS] = { "cannons", N_("Cannons") },
    [PL_STYLE_CLOUD] = { "cloud", N_("Cloud") },
};

static const PlName backgrounds[] = {
    { "none", N_("None") },
    { "clouds", N_("Clouds") },
    { "hills", N_("Hills and Bushes") },
    { "fences", N_("Trees and Fences") },
};

static const PlName floors[PL_N_FLOORS] = {
    { "none", N_("None") },
    { "floor-2", N_("Floor") },
    { "floor-2-ceiling-1", N_("Floor, Ceiling 1") },
    { "floor-2-ceiling-3", N_("Floor, Ceiling 3") },
    { "floor-2-ceiling-4", N_("Floor, Ceiling 4") },
    { "floor-2-ceiling-8", N_("Floor, Ceiling 8") },
    { "floor-5-ceiling-1", N_("Floor 5, Ceiling 1") },
    { "floor-5-ceiling-3", N_("Floor 5, Ceiling 3") },
    { "floor-5-ceiling-4", N_("Floor 5, Ceiling 4") },
    { "floor-6-ceiling-1", N_("Floor 6, Ceiling 1") },
    { "ceiling-1", N_("Ceiling Only") },
    { "floor-6-ceiling-4", N_("Floor 6, Ceiling 4") },
    { "floor-9-ceiling-1", N_("Floor 9, Ceiling 1") },
    { "floor-2-middle-5-ceiling-1", N_("Floor, Middle 5, Ceiling 1") },
    { "floor-2-middle-4-ceiling-1", N_("Floor, Middle 4, Ceiling 1") },
    { "solid", N_("Solid") },
};

/* Each field has a power of two of values, and so fills its bits. */
static const struct {
    PlFieldInfo info;
    gsize member;
    guint byte, shift;
} fields[PL_N_FIELDS] = {
#define FIELD(member, label, values, byte, shift)                                               \
    {                                                                                           \
        { { #member, label }, G_N_ELEMENTS(values), values }, offsetof(PlHeader, member), byte, \
            shift                                                                               \
    }
    [PL_FIELD_TIMER] = FIELD(timer, N_("Timer"), timers, 0, 6),
    [PL_FIELD_ENTRANCE] = FIELD(entrance, N_("Entrance"), entrances, 0, 3),
    [PL_FIELD_FOREGROUND] = FIELD(foreground, N_("Foreground or Colours"), foregrounds, 0, 0),
    [PL_FIELD_STYLE] = FIELD(style, N_("Style"), styles, 1, 6),
    [PL_FIELD_BACKGROUND] = FIELD(background, N_("Scenery"), backgrounds, 1, 4),
    [PL_FIELD_FLOOR] = FIELD(floor, N_("Floor"), floors, 1, 0),
#undef FIELD
};

const PlFieldInfo *pl_field_info(PlField field)
{
    g_return_val_if_fail(field < PL_N_FIELDS, &fields[0].info);

    return &fields[field].info;
}

guint pl_header_get(const PlHeader *header, PlField field)
{
    g_return_val_if_fail(field < PL_N_FIELDS, 0);

    return G_STRUCT_MEMBER(const guint8, header, fields[field].member);
}

void pl_header_set(PlHeader *header, PlField field, guint value)
{
    g_return_if_fail(field < PL_N_FIELDS && value < fields[field].info.n_values);

    G_STRUCT_MEMBER(guint8, header, fields[field].member) = value;
}

gboolean pl_header_equal(const PlHeader *a, const PlHeader *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

PlHeader pl_header_decode(const guint8 bytes[PL_HEADER_SIZE])
{
    PlHeader header = { 0 };

    for (PlField field = 0; field < PL_N_FIELDS; field++) {
        guint bits = bytes[fields[field].byte] >> fields[field].shift;
        pl_header_set(&header, field, bits & (fields[field].info.n_values - 1));
    }
    return header;
}

void pl_header_encode(const PlHeader *header, guint8 bytes[PL_HEADER_SIZE])
{
    memset(bytes, 0, PL_HEADER_SIZE);
    for (PlField field = 0; field < PL_N_FIELDS; field++)
        bytes[fields[field].byte] |= pl_header_get(header, field) << fields[field].shift;
}

PlScenery pl_header_get_scenery(const PlHeader *header)
{
    PlScenery scenery = { .floor = header->floor, .background = header->background };

    pl_scenery_set_foreground(&scenery, header->foreground);
    return scenery;
}

void pl_scenery_set_foreground(PlScenery *scenery, PlForeground value)
{
    if (value >= PL_COLOURS_NIGHT)
        scenery->colour_mode = value;
    scenery->foreground = value >= PL_COLOURS_NIGHT ? PL_FOREGROUND_NONE : value;
}

PlHeader pl_header_in_context(const PlHeader *header, const PlContext *context)
{
    PlHeader result = *header;

    if (context->cloud)
        result.style = PL_STYLE_CLOUD;
    else if (result.style == PL_STYLE_CLOUD)
        result.style = PL_STYLE_TREES;
    return result;
}
