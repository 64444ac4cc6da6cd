#include "game/music/pl-tune-choices.h"

#include <glib/gi18n.h>

#include "game/layout/pl-music-symbols.h"
#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "level/model/pl-language.h"
#include "music/model/pl-tune-id.h"

static const struct {
    const char *key, *label;
} choices[PL_N_TUNE_CHOICES] = {
    [PL_CHOICE_WATER] = { "tune.water", N_("Tune under water") },
    [PL_CHOICE_OVERWORLD] = { "tune.overworld", N_("Tune in the overworld") },
    [PL_CHOICE_UNDERGROUND] = { "tune.underground", N_("Tune underground") },
    [PL_CHOICE_CASTLE] = { "tune.castle", N_("Tune in castles") },
    [PL_CHOICE_CLOUD] = { "tune.cloud", N_("Tune in the clouds") },
    [PL_CHOICE_PIPE] = { "tune.pipe", N_("Tune of the walk into a pipe") },
};

const char *pl_tune_choice_get_key(PlTuneChoice choice)
{
    return choices[choice].key;
}

static gssize locate(const PlGame *game, PlTuneChoice choice)
{
    return pl_layout_locate_entry(pl_game_get_layout(game), PL_SYMBOL_MUSIC_CHOICES, choice);
}

PlTuneId pl_area_get_usual_tune(const PlArea *area, const PlGame *game)
{
    PlTuneChoice choice = pl_header_walks_in(&area->header)      ? PL_CHOICE_PIPE
                          : area->header.style == PL_STYLE_CLOUD ? PL_CHOICE_CLOUD
                                                                 : PL_CHOICE_WATER + area->type;
    gssize offset = locate(game, choice);

    for (PlTuneId id = 0; offset >= 0 && id < PL_FIRST_JINGLE; id++) {
        if (pl_game_get_rom_data(game)[offset] == pl_tune_id_get_bit(id))
            return id;
    }
    return PL_N_TUNES;
}

PlTuneId pl_area_get_tune(const PlArea *area, const PlGame *game)
{
    return area->header.setup.tune != 0 ? pl_tune_id_from_setup(area->header.setup.tune)
                                        : pl_area_get_usual_tune(area, game);
}

static void list_bytes(const PlGame *game, PlByteSet *bytes)
{
    pl_byte_set_add(bytes, locate(game, 0), PL_N_TUNE_CHOICES);
}

/* A hack may have any byte there, which then is a number. */
static char *spell(guint8 bits)
{
    for (PlTuneId id = 0; id < PL_FIRST_JINGLE; id++) {
        if (bits == pl_tune_id_get_bit(id))
            return g_strdup(pl_tune_id_get_name(id));
    }
    return g_strdup_printf("0x%02X", bits);
}

static void list_settings(const PlGame *game, GArray *settings)
{
    for (PlTuneChoice choice = 0; choice < PL_N_TUNE_CHOICES; choice++) {
        char *key = g_strdup(choices[choice].key), *label = g_strdup(_(choices[choice].label));

        if (locate(game, choice) >= 0)
            pl_settings_add(settings, key, label,
                            spell(pl_game_get_rom_data(game)[locate(game, choice)]));
        else
            pl_settings_add_missing(settings, key, label,
                                    _("Plumbline does not find that in this ROM."));
    }
}

static gboolean parse(const PlAssignment *assignment, guint8 *bits, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    PlTuneId id = 0;
    guint number = 0;

    if (pl_tune_id_parse(assignment->value, &id) &&
        (id < PL_FIRST_JINGLE || id == PL_TUNE_SILENCE)) {
        *bits = pl_tune_id_get_bit(id);
        return TRUE;
    }
    if (pl_setting_parse_number(assignment->value, G_MAXUINT8, &number)) {
        *bits = number;
        return TRUE;
    }
    for (id = 0; id < PL_FIRST_JINGLE; id++)
        pl_phrase_add_item(names, pl_tune_id_get_name(id));
    return pl_assignment_refuse(assignment, error, _("It must be one of: %s."), names->str);
}

static gboolean assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                       GError **error)
{
    g_autofree guint8 *data = pl_game_copy_rom_data(game);

    for (guint i = 0; i < n_assignments; i++) {
        for (PlTuneChoice choice = 0; choice < PL_N_TUNE_CHOICES; choice++) {
            if (g_str_equal(assignments[i].key, choices[choice].key) &&
                !parse(&assignments[i], data + locate(game, choice), error))
                return FALSE;
        }
    }
    pl_game_take_rom_data(game, g_steal_pointer(&data));
    return TRUE;
}

PL_DEFINE_KEYED_PART(pl_part_tune_choices, PL_PART_TUNE_CHOICES, N_("Tunes of the Areas"),
                     list_bytes, list_settings, assign);
