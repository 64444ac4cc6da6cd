/* The title's demo as a part, with one setting. */
#include <glib/gi18n.h>

#include "game/layout/pl-recording-symbols.h"
#include "game/parts/pl-keys.h"
#include "game/parts/pl-parts.h"
#include "game/screens/pl-recording.h"

#define LABEL N_("Title Demo")

/* The game must have room for a demo. */
static gsize locate(const PlGame *game, PlSymbol table)
{
    return (gsize)pl_layout_locate_entry(pl_game_get_layout(game), table, 0);
}

static void list_bytes(const PlGame *game, PlByteSet *bytes)
{
    guint room = pl_recording_get_room(pl_game_get_layout(game));

    pl_byte_set_add(bytes, locate(game, PL_SYMBOL_RECORDING_BUTTONS), room);
    pl_byte_set_add(bytes, locate(game, PL_SYMBOL_RECORDING_LENGTHS), room);
}

static void list_settings(const PlGame *game, GArray *settings)
{
    PlRecording recording;

    if (pl_recording_get_room(pl_game_get_layout(game)) == 0) {
        pl_settings_add_missing(settings, g_strdup(PL_RECORDING_KEY), g_strdup(_(LABEL)),
                                pl_recording_explain_absence());
        return;
    }
    pl_recording_read(&recording, pl_game_get_layout(game));
    pl_settings_add(settings, g_strdup(PL_RECORDING_KEY), g_strdup(_(LABEL)),
                    pl_recording_spell(&recording));
}

/* All that does not count in play is as the game was opened, so that the old demo gives the old
 * bytes. */
static void write_steps(PlGame *game, const PlRecording *recording, guint room)
{
    const guint8 *old = pl_game_get_rom_data(pl_game_get_original(game));
    guint8 *data = pl_game_copy_rom_data(game);
    gsize buttons = locate(game, PL_SYMBOL_RECORDING_BUTTONS);
    gsize lengths = locate(game, PL_SYMBOL_RECORDING_LENGTHS);

    memcpy(data + buttons, old + buttons, room);
    memcpy(data + lengths, old + lengths, room);
    for (guint i = 0; i < recording->n_steps; i++) {
        PlRecordedStep step = recording->steps[i];

        if ((pl_recording_mirror_buttons(old[buttons + i]) & PL_STEP_BUTTONS) != step.buttons)
            data[buttons + i] = pl_recording_mirror_buttons(step.buttons);
        data[lengths + i] = step.frames;
    }
    data[lengths + recording->n_steps] = 0;
    pl_game_take_rom_data(game, data);
}

static gboolean assign(PlGame *game, const PlAssignment *assignments, guint n_assignments,
                       GError **error)
{
    guint room = pl_recording_get_room(pl_game_get_layout(game));
    g_autoptr(GError) cause = NULL;
    PlRecording recording;

    if (!pl_recording_parse(&recording, assignments->value, room, &cause))
        return pl_assignment_refuse(assignments, error, "%s", cause->message);
    write_steps(game, &recording, room);
    return TRUE;
}

PL_DEFINE_KEYED_PART(pl_part_recording, PL_PART_RECORDING, LABEL, list_bytes, list_settings,
                     assign);
