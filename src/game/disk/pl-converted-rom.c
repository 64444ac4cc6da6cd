#include "game/disk/pl-converted-rom.h"

#include <glib/gi18n.h>

#include "game/disk/pl-disk-banks.h"
#include "game/disk/pl-disk-changes.h"
#include "game/disk/pl-disk-code.h"
#include "game/layout/pl-descriptor.h"
#include "game/layout/pl-release.h"
#include "game/lift/pl-module.h"
#include "game/lift/pl-steps.h"
#include "game/storage/pl-damage.h"

#define MAPPER_MMC3 4
/* The register for $A000, with the modes of engine/disk.s. */
#define WINDOW_REGISTER 0xC7

/* The disk's last three are the same as a cartridge's. */
#define DISK_VECTORS 0xDFFA
#define VECTORS 0xFFFA
#define RESET_VECTOR 0xFFFC

static void conversion_clear(PlConversion *self)
{
    pl_lift_clear(&self->lift);
    g_clear_pointer(&self->instructions, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlConversion, conversion_clear)

/* The disk */

/* Returns: (transfer full): its layout, in whose memory the room of the streams is blank */
static PlLayout *blank_streams(const PlGame *game)
{
    const GArray *spans = pl_game_get_origin(game)->spans;
    guint8 *bytes = pl_game_copy_rom_data(game);

    for (guint i = 0; i < spans->len; i++)
        memset(bytes + g_array_index(spans, PlSegment, i).offset, PL_SPARE_BYTE,
               g_array_index(spans, PlSegment, i).size);

    g_autoptr(GBytes) image = g_bytes_new_take(bytes, pl_game_get_rom_size(game));
    g_autoptr(PlRom) blank = pl_rom_revise(pl_game_get_rom(game), image, NULL);
    return pl_layout_revise(pl_game_get_layout(game), blank);
}

/* Returns: whether @view has just one file of code more than the first */
static gboolean take_view(PlConversion *self, PlLayout *view)
{
    guint n_first = self->lift.layout->program_map.count;

    if (view == NULL || view->program_map.count != n_first + 1)
        return FALSE;

    const PlSegment *file = &view->program_map.segments[n_first];
    self->views[view->file_list] = view;
    self->extents[view->file_list] = (PlExtent){ file->address, file->address + file->size };
    return TRUE;
}

static gboolean take_files(PlConversion *self)
{
    PlLayout *layout = self->lift.layout;

    self->views[PL_LIST_FIRST_WORLDS] = layout;
    self->extents[PL_LIST_FIRST_WORLDS] = self->lift.program;
    for (guint i = 0; i < layout->n_views; i++)
        take_view(self, layout->views[i]);
    return take_view(self, layout->ending) && self->views[PL_LIST_LATER_WORLDS] != NULL &&
           self->views[PL_LIST_SECOND_SERIES] != NULL && pl_disk_banks_can_hold(self);
}

/* The cartridge */

static void define_board(PlLayout *layout)
{
    pl_layout_define(layout, PL_SYMBOL_RAM_IMAGE, PL_BANK_RAM_IMAGE, PL_BANK_SIZE);
    pl_layout_define(layout, PL_SYMBOL_WINDOW_REGISTER, WINDOW_REGISTER, 0);
    pl_layout_define(layout, PL_SYMBOL_USUAL_BANK, PL_BANK_USUAL, 0);
    pl_layout_define(layout, PL_SYMBOL_BANK_WINDOW, PL_STREAM_BANK_ADDRESS, PL_BANK_SIZE);
    pl_layout_define(layout, PL_SYMBOL_FIRST_FILE_BANK, PL_BANK_FILES, 0);
    pl_layout_define(layout, PL_SYMBOL_DIRECTORY, PL_BANK_DIRECTORY, 0);
    /* The steps leave at least these, which hold any disk's streams. */
    pl_layout_define(layout, PL_SYMBOL_DATA_BANKS, PL_BANK_DATA,
                     (PL_BANK_DIRECTORY - PL_BANK_DATA) / 2);
}

/* The program has only the start of a descriptor, which will lead to the bank with the rest. */
static void begin_descriptor(PlLift *lift)
{
    g_autofree PlLayout *empty = g_new0(PlLayout, 1);

    pl_descriptor_erase(lift->layout);
    pl_descriptor_write(empty, lift->layout->memory +
                                   pl_lift_take_room(lift, pl_descriptor_measure(empty, 0)));
}

static void begin(PlConversion *self, const PlGame *game)
{
    PlLift *lift = &self->lift;

    self->game = game;
    self->instructions = g_array_new(FALSE, FALSE, sizeof(PlInstruction));
    *lift = (PlLift){
        .layout = blank_streams(game),
        .prg = g_byte_array_set_size(g_byte_array_new(), PL_N_BANKS * PL_BANK_SIZE),
        .chr = g_byte_array_append(g_byte_array_new(), pl_game_get_layout(game)->tile_sets[0].bytes,
                                   PL_TILES_SIZE),
        .program = { PL_NES_WRAM_ADDRESS, PL_BIOS_ADDRESS },
        .room = { PL_BIOS_ADDRESS, VECTORS },
        .ram = &self->ram,
        .end_of_data = PL_BANK_DIRECTORY,
    };
    memset(lift->prg->data, PL_SPARE_BYTE, lift->prg->len);
    memset(lift->layout->memory + PL_BIOS_ADDRESS, PL_SPARE_BYTE, PL_BANK_SIZE);
    define_board(lift->layout);
    begin_descriptor(lift);
}

static gboolean leave_disk(PlConversion *self, GError **error)
{
    if (!take_files(self))
        return pl_conversion_refuse(error, _("its files are not loaded as those of The Lost Levels "
                                             "are."));
    pl_disk_code_list(self);
    pl_disk_banks_map(self);
    if (!pl_disk_win_ram(self))
        return pl_conversion_refuse(error, _("it has moved or changed the tables whose memory the "
                                             "levels would need."));
    if (!pl_disk_move_areas(self))
        return pl_conversion_refuse(error, _("it has code of its own that reads the levels."));
    if (!pl_disk_turn_stores(self) || !pl_disk_replace_drive(self))
        return pl_conversion_refuse(error, _("it has code of its own for the status bar, the "
                                             "ending or the loading of files."));
    pl_disk_widen_ending(self);
    return pl_disk_code_check(self, error);
}

/* The steps may use up the room, and the way to the loader must be left some. */
static PlAbilities add_engine(PlConversion *self)
{
    PlLift *lift = &self->lift;
    guint kept = pl_module_measure("disk-series").code;

    lift->room.end -= kept;

    PlAbilities abilities = pl_lift_take_steps(lift);
    lift->room.end += kept;
    return pl_lift_add_module(lift, "disk-series") && pl_disk_call_loader(self) ? abilities : 0;
}

/* Returns: the abilities that it has gained; 0 with an error */
static PlAbilities convert(PlConversion *self, const PlGame *game, GError **error)
{
    if (!pl_layout_has_overlays(pl_game_get_layout(game)) && pl_game_get_damage(game) == NULL)
        return pl_conversion_refuse(error, _("only the disks of The Lost Levels and All Night "
                                             "Nippon can. Expand the cartridge instead."));
    if (pl_game_get_damage(game) != NULL)
        return pl_conversion_refuse(error, pl_game_get_damage(game));
    begin(self, game);
    if (!leave_disk(self, error))
        return 0;

    PlLayout *layout = self->lift.layout;
    PlAbilities abilities = add_engine(self);
    memcpy(layout->memory + VECTORS, layout->memory + DISK_VECTORS, PL_ADDRESS_SPACE - VECTORS);
    pl_write_word(layout->memory + RESET_VECTOR, pl_layout_address(layout, PL_SYMBOL_BOOT));
    if (abilities == 0 || !pl_disk_banks_fill(self))
        return pl_conversion_refuse(error, _("it has code of its own that reads the levels."));
    return abilities;
}

PlAbilities pl_game_foresee_conversion(const PlGame *game)
{
    PlOrigin *origin = pl_game_get_origin(game);

    if (g_once_init_enter(&origin->promise)) {
        g_auto(PlConversion) conversion = { 0 };

        g_once_init_leave(&origin->promise,
                          1 + convert(&conversion, pl_game_get_original(game), NULL));
    }
    return origin->promise - 1;
}

PlRom *pl_game_convert_disk(const PlGame *game, GError **error)
{
    g_auto(PlConversion) conversion = { 0 };

    if (convert(&conversion, game, error) == 0)
        return NULL;

    /* A disk has no header that could be changed, so any cartridge lends its own. */
    g_autoptr(PlRom) model = pl_demo_rom_new();
    g_autoptr(GBytes) prg = g_byte_array_free_to_bytes(g_steal_pointer(&conversion.lift.prg));
    g_autoptr(GBytes) chr = g_byte_array_free_to_bytes(g_steal_pointer(&conversion.lift.chr));
    const PlRomChange changes[] = {
        { pl_rom_find_section(model, PL_ROM_SECTION_PRG), prg },
        { pl_rom_find_section(model, PL_ROM_SECTION_CHR), chr },
    };
    const PlRomBoard board = { MAPPER_MMC3, PL_ROM_MIRRORING_VERTICAL, .battery = TRUE };
    return pl_rom_derive(model, changes, G_N_ELEMENTS(changes), &board, error);
}
