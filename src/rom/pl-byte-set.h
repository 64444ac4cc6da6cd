/* pl-byte-set.h: some of the bytes of a file, by their offsets. */
#pragma once

#include <glib.h>

typedef struct PlByteSet PlByteSet;

PlByteSet *pl_byte_set_new(void);
void pl_byte_set_free(PlByteSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlByteSet, pl_byte_set_free)

/** A negative @offset, which stands for bytes that are not in the file, adds none. */
void pl_byte_set_add(PlByteSet *set, gssize offset, gsize size);

gboolean pl_byte_set_has(const PlByteSet *set, gsize offset);
