#include "game/finder/pl-refusal.h"

#include <glib/gi18n.h>

#include "game/finder/pl-signatures.h"

static const char *find_cause(PlRom *rom, const PlLayout *layout)
{
    if (pl_layout_has(layout, PL_SYMBOL_FILE_LISTS_LOW) && !pl_rom_is_disk(rom))
        return _("This is a disk game that was moved to a cartridge. It still loads its levels as "
                 "files, and Plumbline cannot tell where the cartridge keeps those.");
    if (pl_layout_has(layout, PL_SYMBOL_OBJECT_LOW) &&
        !pl_layout_has(layout, PL_SYMBOL_LEVEL_TABLE))
        return _("This is a hack of Super Mario Bros. that chooses its levels with code of its "
                 "own, so Plumbline cannot tell which areas belong to which world.");
    if (pl_layout_has(layout, PL_SYMBOL_OBJECT_LOW))
        return _("This is a hack of Super Mario Bros., but its areas are not where its loader "
                 "looks for them. They may be packed, or the file may be damaged.");
    if (pl_signatures_spot_engine(rom))
        return _("This is Super Mario Bros. or a game made from it, but it loads its areas with "
                 "code of its own, which Plumbline cannot follow.");
    if (pl_rom_is_disk(rom))
        return _("This is a Famicom disk, but the code of Super Mario Bros. is not on it. "
                 "Plumbline needs that game or The Lost Levels, or a hack of one of them.");
    return _("This is a NES ROM, but the code of Super Mario Bros. is not in it. Plumbline needs "
             "that game or The Lost Levels, or a hack of one of them.");
}

void pl_refusal_explain(PlRom *rom, const PlLayout *layout, GError **error)
{
    g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_NOT_THE_GAME, find_cause(rom, layout));
}
