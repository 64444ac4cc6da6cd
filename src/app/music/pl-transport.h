/* pl-transport.h: plays what a tune editor shows, and each note that it sounds.
 *
 * An edit is heard at once, from the same moment. Signals, without arguments:
 *   changed: whether it plays, or how
 *   moved:   the playhead
 */
#pragma once

#include "edit/music/pl-listening.h"

#define PL_TYPE_TRANSPORT (pl_transport_get_type())
G_DECLARE_FINAL_TYPE(PlTransport, pl_transport, PL, TRANSPORT, GObject)

PlTransport *pl_transport_new(PlTuneEditor *editor);

void pl_transport_play(PlTransport *self, PlMoment from);
void pl_transport_stop(PlTransport *self);

/** Returns: (nullable): where the playhead is, while it plays */
const PlMoment *pl_transport_get_moment(PlTransport *self);

PlListening pl_transport_get_listening(PlTransport *self);
void pl_transport_set_listening(PlTransport *self, PlListening listening);

/** Whether the editor and the playhead go to each other's place. At first they do. */
gboolean pl_transport_follows(PlTransport *self);
void pl_transport_set_follows(PlTransport *self, gboolean follows);

/** Keeps the editor at its place for the time of a drag. */
void pl_transport_hold(PlTransport *self, gboolean holds);
