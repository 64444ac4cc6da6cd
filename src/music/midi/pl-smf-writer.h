/* pl-smf-writer.h: making a Standard MIDI File of format 1, a track at a time.
 *
 * A track's events may come in any order. Those of one tick stay in the order of their coming.
 */
#pragma once

#include "music/midi/pl-smf.h"

#define PL_SMF_MAX_TICKS_PER_BEAT 0x7FFF

typedef struct PlSmfWriter PlSmfWriter;

PlSmfWriter *pl_smf_writer_new(guint ticks_per_beat);

/** Frees @writer, whose last track has been ended. Returns: (transfer full): the file */
GBytes *pl_smf_writer_finish(PlSmfWriter *writer);

/** Ends the track at @time, or at its last event if that is later. Another may follow. */
void pl_smf_writer_end_track(PlSmfWriter *writer, guint64 time);

void pl_smf_writer_add_message(PlSmfWriter *writer, guint64 time, PlSmfStatus kind, guint channel,
                               guint8 first, guint8 second);
void pl_smf_writer_add_note(PlSmfWriter *writer, guint64 start, guint64 end, guint channel,
                            guint8 pitch, guint8 velocity);
void pl_smf_writer_add_text(PlSmfWriter *writer, guint64 time, PlSmfMeta type, const char *text);

/** @microseconds: of a quarter note */
void pl_smf_writer_add_tempo(PlSmfWriter *writer, guint64 time, guint32 microseconds);

/** @unit: a power of two */
void pl_smf_writer_add_metre(PlSmfWriter *writer, guint64 time, guint beats, guint unit);
