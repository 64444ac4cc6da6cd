/* pl-layout-private.h: the ways of filling a layout from a ROM. */
#pragma once

#include "game/layout/pl-layout.h"

/** The addresses in which to look, @end excluded. */
typedef struct {
    guint start, end;
} PlExtent;

/** Returns: how many symbols @layout has once @extent is searched; 0 if it has no levels */
guint pl_layout_survey(PlLayout *layout, PlExtent extent, GError **error);

/** Shows the bytes of @part from @from on at @where. Of segments that overlap, the later counts. */
void pl_layout_map(PlLayout *layout, const PlRomSection *part, gsize from, PlSegment where);

/* Each maps the ROM and surveys it. Returns: whether it holds levels */
gboolean pl_layout_read_cartridge(PlLayout *layout, PlRom *rom, GError **error);
gboolean pl_layout_read_disk(PlLayout *layout, PlRom *rom, GError **error);

/** Reads the ids of at most @most files into @ids. Returns: how many */
guint pl_layout_read_file_list(const PlLayout *layout, PlFileList list, guint8 *ids, guint most);

/** Returns: the first world that @list should bring; 0 for the first list, and if it brings none */
guint pl_layout_find_list_world(const PlLayout *layout, PlFileList list);

/** Returns: (transfer full) (nullable): the damage that may be why a disk shows no levels */
char *pl_damage_explain_no_levels(PlRom *rom);

/** Names the release, and says what follows from that. */
void pl_layout_identify(PlLayout *layout, PlRom *rom);

/** Returns: %FALSE without an error if @extent holds no descriptor */
gboolean pl_descriptor_read(PlLayout *layout, PlExtent extent, GError **error);

/** Returns: the bytes that the descriptor of @layout takes, if it gains so many symbols */
guint pl_descriptor_measure(const PlLayout *layout, guint n_more_symbols);
void pl_descriptor_write(const PlLayout *layout, guint8 *bytes);

/** Makes a descriptor in the layout's memory unfindable. */
void pl_descriptor_erase(PlLayout *layout);

/** Defines the symbols that the instructions in @extent name. */
void pl_signatures_follow(PlLayout *layout, PlExtent extent);

static inline void pl_layout_define(PlLayout *layout, PlSymbol symbol, guint address, guint size)
{
    layout->symbols[symbol] = (PlSymbolValue){ TRUE, address, size };
}
