#include "music/model/pl-tune-id.h"

#include <glib/gi18n.h>

static const struct {
    const char *name, *label;
} tunes[PL_N_TUNES] = {
    [PL_TUNE_OVERWORLD] = { "overworld", NC_("tune", "Overworld") },
    [PL_TUNE_WATER] = { "water", NC_("tune", "Water") },
    [PL_TUNE_UNDERGROUND] = { "underground", NC_("tune", "Underground") },
    [PL_TUNE_CASTLE] = { "castle", NC_("tune", "Castle") },
    [PL_TUNE_CLOUD] = { "cloud", NC_("tune", "Clouds") },
    [PL_TUNE_PIPE] = { "pipe", NC_("tune", "Into the Pipe") },
    [PL_TUNE_STAR] = { "star", NC_("tune", "Star") },
    [PL_TUNE_AREA_SILENCE] = { "area-silence", NC_("tune", "Silence in Areas") },
    [PL_TUNE_DEATH] = { "death", NC_("tune", "Death") },
    [PL_TUNE_GAME_OVER] = { "game-over", NC_("tune", "Game Over") },
    [PL_TUNE_ENDING] = { "ending", NC_("tune", "Ending") },
    [PL_TUNE_CASTLE_CLEAR] = { "castle-clear", NC_("tune", "Castle Clear") },
    [PL_TUNE_SPARE] = { "spare", NC_("tune", "Spare Jingle") },
    [PL_TUNE_LEVEL_CLEAR] = { "level-clear", NC_("tune", "Level Clear") },
    [PL_TUNE_HURRY] = { "hurry", NC_("tune", "Hurry Up") },
    [PL_TUNE_SILENCE] = { "silence", NC_("tune", "Silence") },
    [PL_TUNE_FIRST_EXTRA] = { "extra-1", NC_("tune", "Extra 1") },
    { "extra-2", NC_("tune", "Extra 2") },
    { "extra-3", NC_("tune", "Extra 3") },
    { "extra-4", NC_("tune", "Extra 4") },
    { "extra-5", NC_("tune", "Extra 5") },
    { "extra-6", NC_("tune", "Extra 6") },
    { "extra-7", NC_("tune", "Extra 7") },
    { "extra-8", NC_("tune", "Extra 8") },
};

const char *pl_tune_id_get_name(PlTuneId id)
{
    return tunes[id].name;
}

const char *pl_tune_id_get_label(PlTuneId id)
{
    return g_dpgettext2(NULL, "tune", tunes[id].label);
}

gboolean pl_tune_id_parse(const char *name, PlTuneId *id)
{
    g_autofree char *clean = g_strdelimit(g_strstrip(g_ascii_strdown(name, -1)), "_ ", '-');

    for (PlTuneId one = 0; one < PL_N_TUNES; one++) {
        if (g_str_equal(clean, tunes[one].name)) {
            *id = one;
            return TRUE;
        }
    }
    return FALSE;
}
