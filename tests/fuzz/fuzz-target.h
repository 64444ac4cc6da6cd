/* fuzz-target.h: what each fuzz-NAME.c defines.
 *
 * With -Dfuzz=true it is linked with libFuzzer; build-aux/fuzz does that. Otherwise it is linked
 * with fuzz-replay.c, which passes it each file in corpus/NAME as a test.
 */
#pragma once

#include <glib.h>
#include <stdint.h>

/** Returns: 0. A target reports a fault by crashing or by a failed assertion. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
