/* pl-demo-output.h: what the tool makes, held in memory until all of it is known to be good. */
#pragma once

#include "demo/tool/pl-demo-tiles.h"

typedef enum {
    PL_DEMO_TEXT_CONSTANTS,
    PL_DEMO_TEXT_C_CONSTANTS,
    PL_DEMO_TEXT_GRAPHICS,
    PL_DEMO_TEXT_TABLES,
    PL_DEMO_TEXT_STREAMS,
    PL_DEMO_N_TEXTS,
} PlDemoText;

typedef struct {
    PlDemoBank sprites, background;
    GString *texts[PL_DEMO_N_TEXTS];
} PlDemoOutput;

PlDemoOutput *pl_demo_output_new(void);
void pl_demo_output_free(PlDemoOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlDemoOutput, pl_demo_output_free)

/** Defines @prefix followed by @name, for both ca65 and C. */
void pl_demo_output_define(PlDemoOutput *output, const char *prefix, const char *name, guint value);

gboolean pl_demo_output_save(const PlDemoOutput *output, const char *directory, GError **error);

/** Appends a label and its bytes as ca65 source. */
void pl_demo_write_bytes(GString *text, const char *label, const guint8 *bytes, gsize size);

/** Fills the table just written, of @used bytes, up to the ca65 expression @capacity, if any. */
void pl_demo_write_padding(GString *text, const char *capacity, gsize used, guint8 fill);

/** Appends the tables NAME_low and NAME_high of @labels, in which %NULL stands for address 0. */
void pl_demo_write_addresses(GString *text, const char *name, const GPtrArray *labels,
                             const char *capacity);
