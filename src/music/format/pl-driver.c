#include "music/format/pl-driver.h"

#include <math.h>

#include "music/format/pl-codes.h"

#define NTSC_CLOCK 1789773.0
#define PAL_CLOCK 1662607.0
#define NTSC_FRAME_RATE 60.0988
#define PAL_FRAME_RATE 50.007

#define SQUARE_STEPS 16
#define TRIANGLE_STEPS 32
#define PERIOD_HIGH_BITS 0x07
#define WAVE_HIGH_BITS 0x0F
#define WAVE_CYCLES (1 << 22)

#define A4_PITCH 69
#define A4_HERTZ 440.0

/* In the tunes where the bass holds at all. */
#define SHORTEST_HELD_BASS 18
#define N_TUNES_PER_QUEUE PL_FIRST_JINGLE

gboolean pl_driver_is_usual(const PlDriver *driver)
{
    return (driver->hurry_step == 0 || driver->hurry_step == PL_ROW_SIZE) &&
           driver->lengths_size >= PL_N_SPEEDS * PL_ROW_SIZE;
}

guint pl_header_locate_voice(PlVoice voice)
{
    static const guint places[PL_N_VOICES] = {
        [PL_VOICE_HARMONY] = PL_HEADER_HARMONY,
        [PL_VOICE_BASS] = PL_HEADER_BASS,
        [PL_VOICE_DRUMS] = PL_HEADER_DRUMS,
        [PL_VOICE_WAVE] = PL_HEADER_WAVE,
    };

    return places[voice];
}

guint pl_index_locate_tune(PlTuneId id)
{
    return (id + N_TUNES_PER_QUEUE) % PL_N_GAME_TUNES;
}

guint pl_driver_locate_order(const PlDriver *driver)
{
    return pl_driver_has_one_tune(driver) ? 0 : PL_N_GAME_TUNES;
}

/* Rows of lengths */

guint pl_driver_get_row_base(const PlDriver *driver)
{
    if (driver->extra != 0)
        return driver->pool_end + driver->lengths_size - PL_DRIVER_REACH;
    return pl_driver_read(driver, driver->lengths) | pl_driver_read(driver, driver->lengths + 1)
                                                         << 8;
}

void pl_driver_set_row_base(const PlDriver *driver, guint8 *memory, guint base)
{
    memory[driver->lengths] = base & G_MAXUINT8;
    memory[(guint16)(driver->lengths + 1)] = base >> 8;
}

guint pl_driver_locate_own_rows(const PlDriver *driver)
{
    guint base = pl_driver_get_row_base(driver),
          last = base + PL_DRIVER_REACH - driver->lengths_size;

    return base >= driver->pool_start && base < driver->pool_end && last >= driver->pool_end ? last
                                                                                             : base;
}

guint pl_driver_find_moved_base(const PlDriver *driver)
{
    guint own = pl_driver_locate_own_rows(driver), end = own + driver->lengths_size;

    return own >= driver->pool_end && end >= driver->pool_start + PL_DRIVER_REACH &&
                   end < driver->pool_end + PL_DRIVER_REACH
               ? end - PL_DRIVER_REACH
               : 0;
}

guint pl_driver_get_row_bias(const PlDriver *driver, PlTuneId id)
{
    return id == PL_TUNE_HURRY ? driver->hurry_step : 0;
}

guint pl_driver_read_frames(const PlDriver *driver, guint address)
{
    guint8 byte = pl_driver_read(driver, address);

    return byte != 0 ? byte : PL_MAX_STEP_FRAMES;
}

static void list_ready_rows(const PlDriver *driver, PlKit *kit)
{
    guint own = pl_driver_locate_own_rows(driver), step = kit->hurries ? driver->hurry_step : 0;

    for (guint start = pl_driver_get_row_bias(driver, kit->id);
         start + step + PL_ROW_SIZE <= driver->lengths_size &&
         kit->n_ready_rows < PL_MAX_READY_ROWS;
         start += PL_ROW_SIZE) {
        PlLengths *row = &kit->ready_rows[kit->n_ready_rows++];

        for (guint at = own + start; at < own + start + PL_ROW_SIZE; at++)
            pl_lengths_add(row, (PlLength){ { pl_driver_read_frames(driver, at),
                                              pl_driver_read_frames(driver, at + step) } });
    }
}

/* Pitches */

/* Returns: 0 for a rest, which is any period whose low byte is */
static double get_hertz(const PlDriver *driver, PlVoice voice, guint code)
{
    guint address = (voice == PL_VOICE_WAVE ? driver->wave_periods : driver->periods) + code;
    guint high = pl_driver_read(driver, address), low = pl_driver_read(driver, address + 1);
    double clock = driver->is_pal ? PAL_CLOCK : NTSC_CLOCK;

    if (low == 0)
        return 0;
    if (voice == PL_VOICE_WAVE)
        return clock * ((high & WAVE_HIGH_BITS) << 8 | low) / WAVE_CYCLES;
    return clock / (voice == PL_VOICE_BASS ? TRIANGLE_STEPS : SQUARE_STEPS) /
           (((high & PERIOD_HIGH_BITS) << 8 | low) + 1);
}

static gboolean is_usual_code(const PlDriver *driver, const PlInstrument *instrument, PlVoice voice,
                              guint code)
{
    if (code % 2 != 0 || code >= PL_CODE_IS_LENGTH)
        return FALSE;
    /* Its table ends with the rest. */
    if (voice == PL_VOICE_WAVE)
        return instrument->codes[PL_REST] == PL_NO_NOTE_CODE;
    /* A zero means something else in each of the others. */
    return code > 0 && code < driver->periods_size &&
           (voice != PL_VOICE_HARMONY || code <= PL_CODE_NOTE_BITS);
}

static void tune_instrument(const PlDriver *driver, PlVoice voice, PlInstrument *instrument)
{
    double faults[PL_N_PITCHES] = { 0 };

    for (guint code = 0; code < PL_N_NOTE_CODES; code++) {
        double hertz = get_hertz(driver, voice, code);
        double exact = hertz > 0 ? A4_PITCH + PL_OCTAVE * log2(hertz / A4_HERTZ) : PL_REST;
        guint pitch = hertz > 0 ? CLAMP(lround(exact), 1, PL_N_PITCHES - 1) : PL_REST;

        instrument->pitches[code] = pitch;
        if (is_usual_code(driver, instrument, voice, code) &&
            (instrument->codes[pitch] == PL_NO_NOTE_CODE || fabs(exact - pitch) < faults[pitch])) {
            instrument->codes[pitch] = (gint16)code;
            faults[pitch] = fabs(exact - pitch);
        }
    }
}

static void set_up_drums(const PlDriver *driver, PlInstrument *drums)
{
    for (guint code = 1; code <= PL_CODE_NOTE_BITS; code++)
        drums->pitches[code] =
            driver->is_for_disk || (code & PL_CODE_SHORT_DRUM) ? PL_DRUM_SHORT : PL_REST;
    drums->codes[PL_DRUM_SHORT] = PL_CODE_SHORT_DRUM;
    drums->codes[PL_REST] = driver->is_for_disk ? 0 : PL_CODE_NO_DRUM;
    if (driver->is_for_disk)
        return;
    drums->pitches[PL_CODE_LOW_DRUM] = PL_DRUM_LOW;
    drums->pitches[PL_CODE_LONG_DRUM] = PL_DRUM_LONG;
    drums->codes[PL_DRUM_LOW] = PL_CODE_LOW_DRUM;
    drums->codes[PL_DRUM_LONG] = PL_CODE_LONG_DRUM;
}

static void set_up_instrument(const PlDriver *driver, PlVoice voice, PlInstrument *instrument)
{
    instrument->plays = voice != PL_VOICE_WAVE || driver->is_for_disk;
    for (guint pitch = 0; pitch < PL_N_PITCHES; pitch++)
        instrument->codes[pitch] = PL_NO_NOTE_CODE;
    if (voice == PL_VOICE_DRUMS)
        set_up_drums(driver, instrument);
    else if (instrument->plays)
        tune_instrument(driver, voice, instrument);
}

/* What differs from tune to tune */

/* For a tune whose envelope never falls silent. */
static void tie_squares(PlKit *kit)
{
    kit->voices[PL_VOICE_MELODY].ties_from = kit->voices[PL_VOICE_HARMONY].ties_from = 1;
}

static void fit_finale(PlKit *kit)
{
    kit->has_order = TRUE;
    tie_squares(kit);
}

static void fit_jingle(PlKit *kit)
{
    kit->loops = kit->id == PL_TUNE_ENDING;
    kit->needs_no_harmony = kit->id == PL_TUNE_DEATH;
    kit->voices[PL_VOICE_DRUMS].plays = FALSE;
    if (kit->id == PL_TUNE_DEATH || kit->id == PL_TUNE_SPARE || kit->id == PL_TUNE_SILENCE)
        kit->voices[PL_VOICE_BASS].ties_from = 0;
    if (kit->id == PL_TUNE_CASTLE_CLEAR)
        tie_squares(kit);
}

static void fit_area_tune(const PlDriver *driver, PlKit *kit)
{
    guint8 bit = pl_tune_id_get_bit(kit->id);

    kit->has_order = bit == pl_tune_id_get_bit(PL_TUNE_OVERWORLD);
    kit->loops = kit->id != PL_TUNE_PIPE && kit->id != PL_TUNE_AREA_SILENCE;
    kit->hurries = driver->hurry_step != 0;
    kit->needs_no_harmony = kit->id == PL_TUNE_UNDERGROUND;
    kit->voices[PL_VOICE_DRUMS].plays = (driver->drum_tunes & bit) != 0;
    if (!(driver->held_tunes & bit))
        kit->voices[PL_VOICE_BASS].ties_from = 0;
}

void pl_driver_make_kits(const PlDriver *driver, PlKit kits[PL_N_TUNES])
{
    PlKit common = {
        .frame_rate = driver->is_pal ? PAL_FRAME_RATE : NTSC_FRAME_RATE,
        .is_for_disk = driver->is_for_disk,
        .takes_new_rows = pl_driver_find_moved_base(driver) != 0,
    };

    for (PlVoice voice = 0; voice < PL_N_VOICES; voice++)
        set_up_instrument(driver, voice, &common.voices[voice]);
    common.voices[PL_VOICE_BASS].ties_from = SHORTEST_HELD_BASS;
    for (PlTuneId id = 0; id < PL_N_TUNES; id++) {
        if (!pl_driver_plays(driver, id))
            continue;
        kits[id] = common;
        kits[id].id = id;
        if (driver->is_for_disk)
            fit_finale(&kits[id]);
        else if (pl_tune_id_is_jingle(id))
            fit_jingle(&kits[id]);
        else
            fit_area_tune(driver, &kits[id]);
        list_ready_rows(driver, &kits[id]);
    }
}
