#include "game/lift/pl-lifted-rom.h"

#include "game/lift/pl-module.h"
#include "game/lift/pl-steps.h"
#include "game/storage/pl-references.h"
#include "nes/pl-opcodes.h"
#include "rom/pl-bytes.h"

#define N_BANKS 32
#define GAME_BANKS 2 /* at each end */
#define HALF_PROGRAM ((gsize)GAME_BANKS * PL_BANK_SIZE)

/* As in io/loader/loader.s. */
#define WINDOW_REGISTER 6
#define OBJECT_COPY 0x7800
#define ENEMY_COPY 0x7A00
#define FIRST_BANKS_SIZE 7

#define S PL_TAKE

/* The end of that loader's start of the mapper. Its table and its copying follow. */
static const PlSignature board_start = { "8D 00 E0 A9 80 8D 01 A0 4C wwww", { S(GAME_RESET) } };
#define BOARD_START_SIZE 11

static const PlSignature two_waits = { "AD 02 20 10 FB AD 02 20 10 FB" };
#define WAIT_SIZE 5

typedef struct {
    PlLift lift;
    guint image_bank, descriptor_bank;
    guint last_jump; /* of the start of the mapper */
} Lifting;

static void lifting_clear(Lifting *self)
{
    pl_lift_clear(&self->lift);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lifting, lifting_clear)

/* Version 1 has its copies above the engine's place. */
static gboolean uses_cartridge_ram(PlRom *rom, const PlLayout *layout)
{
    g_autoptr(GArray) references = g_array_new(FALSE, FALSE, sizeof(PlReference));

    pl_references_find(rom, layout, references);
    for (guint i = 0; i < references->len; i++) {
        const PlReference *reference = &g_array_index(references, PlReference, i);

        if (reference->is_traced && reference->kind <= PL_REFERENCE_TABLE &&
            reference->address >= PL_NES_WRAM_ADDRESS && reference->address < OBJECT_COPY)
            return TRUE;
    }
    return pl_rom_find_section(rom, PL_ROM_SECTION_TRAINER) != NULL;
}

static gboolean is_version_1(PlRom *rom, const PlLayout *layout)
{
    return pl_layout_is_expanded(layout) && !layout->is_lifted &&
           layout->prg_size < (gsize)N_BANKS * PL_BANK_SIZE &&
           pl_rom_find_section(rom, PL_ROM_SECTION_CHR) != NULL;
}

static GByteArray *copy_section(const PlRomSection *section)
{
    return g_byte_array_append(g_byte_array_new(), section->data, section->size);
}

/* The streams keep their banks. */
static void begin(Lifting *self, PlRom *rom, const PlLayout *old)
{
    PlLift *lift = &self->lift;
    gsize kept = old->prg_size - HALF_PROGRAM;

    *lift = (PlLift){
        .layout = pl_layout_revise(old, rom),
        .prg = copy_section(pl_rom_find_section(rom, PL_ROM_SECTION_PRG)),
        .chr = copy_section(pl_rom_find_section(rom, PL_ROM_SECTION_CHR)),
        .program = { PL_PROGRAM_ADDRESS, PL_ADDRESS_SPACE },
        .room = { PL_NES_WRAM_ADDRESS, PL_NES_WRAM_ADDRESS + PL_LIFT_IMAGE_SIZE },
        .ram = &lift->room,
        .end_of_data = N_BANKS - GAME_BANKS,
    };
    g_byte_array_set_size(lift->prg, N_BANKS * PL_BANK_SIZE);
    memset(lift->prg->data + kept, PL_SPARE_BYTE, lift->prg->len - kept);
    memset(lift->layout->memory + lift->room.start, PL_SPARE_BYTE, PL_LIFT_IMAGE_SIZE);
    self->image_bank = pl_lift_take_bank(lift);
    self->descriptor_bank = pl_lift_take_bank(lift);

    pl_layout_define(lift->layout, PL_SYMBOL_RAM_IMAGE, self->image_bank, PL_LIFT_IMAGE_SIZE);
    pl_layout_define(lift->layout, PL_SYMBOL_WINDOW_REGISTER, WINDOW_REGISTER, 0);
    pl_layout_define(lift->layout, PL_SYMBOL_USUAL_BANK, 0, 0);
    pl_layout_define(lift->layout, PL_SYMBOL_OBJECT_COPY, OBJECT_COPY, 0);
    pl_layout_define(lift->layout, PL_SYMBOL_ENEMY_COPY, ENEMY_COPY, 0);
    pl_layout_define(lift->layout, PL_SYMBOL_LAST_TABLE,
                     pl_layout_address(old, PL_SYMBOL_OBJECT_HIGH), 0);
    pl_layout_define(lift->layout, PL_SYMBOL_LAST_BYTE,
                     pl_layout_address(old, PL_SYMBOL_OBJECT_STREAM) + 1, 0);
}

static guint get_old_loader(const Lifting *self)
{
    return self->last_jump + PL_JUMP_SIZE + FIRST_BANKS_SIZE;
}

/* Returns: the game's call of the old loader, or 0 */
static guint find_loader_call(Lifting *self)
{
    guint start = pl_lift_find(&self->lift, &board_start, 1);

    self->last_jump = start + BOARD_START_SIZE - PL_JUMP_SIZE;

    g_autofree char *call = g_strdup_printf("20 %02X %02X 85", get_old_loader(self) & G_MAXUINT8,
                                            get_old_loader(self) >> 8 & G_MAXUINT8);
    return start != 0 ? pl_lift_find(&self->lift, &(PlSignature){ call }, 1) : 0;
}

static void add_boot(Lifting *self)
{
    PlLift *lift = &self->lift;
    guint waits = pl_lift_find(lift, &two_waits, 1);
    guint window = pl_layout_address(lift->layout, PL_SYMBOL_BANK_WINDOW);

    pl_module_link("copy", lift->layout, (PlModulePlace){ window + PL_LIFT_IMAGE_SIZE },
                   pl_lift_get_bank(lift, self->image_bank) + PL_LIFT_IMAGE_SIZE);
    pl_module_link("boot", lift->layout, (PlModulePlace){ get_old_loader(self) },
                   lift->layout->memory + get_old_loader(self));
    /* Waits that are far from the start may be for anything. */
    if (waits - pl_layout_address(lift->layout, PL_SYMBOL_GAME_RESET) > G_MAXINT8) {
        pl_lift_redirect(lift, self->last_jump, PL_SYMBOL_BOOT_AT_ONCE);
        return;
    }
    pl_lift_redirect(lift, self->last_jump, PL_SYMBOL_BOOT);
    pl_lift_patch(lift, waits + WAIT_SIZE, WAIT_SIZE, PL_OPCODE_JSR, PL_SYMBOL_FINISH_BOOT);
}

/* Returns: the abilities that it has gained */
static PlAbilities change_program(Lifting *self, PlRom *rom, const PlLayout *old)
{
    if (!is_version_1(rom, old) || uses_cartridge_ram(rom, old))
        return 0;
    begin(self, rom, old);

    guint call = find_loader_call(self);
    PlAbilities abilities =
        call != 0 && self->descriptor_bank != 0 ? pl_lift_take_steps(&self->lift) : 0;
    if (!(abilities & PL_ABILITY_WIDE_AREAS))
        return 0;
    pl_lift_redirect(&self->lift, call, PL_SYMBOL_LOAD_STREAMS);
    add_boot(self);
    return abilities;
}

PlAbilities pl_rom_foresee_abilities(PlRom *rom, const PlLayout *layout)
{
    g_auto(Lifting) lifting = { 0 };

    return change_program(&lifting, rom, layout);
}

static void fill_banks(const Lifting *self)
{
    const PlLift *lift = &self->lift;
    const PlLayout *layout = lift->layout;
    const guint8 *program = layout->memory + PL_PROGRAM_ADDRESS;

    pl_lift_describe(lift, self->descriptor_bank);
    memcpy(pl_lift_get_bank(lift, self->image_bank), layout->memory + PL_NES_WRAM_ADDRESS,
           PL_LIFT_IMAGE_SIZE);
    memcpy(pl_lift_get_bank(lift, 0), program, HALF_PROGRAM);
    memcpy(pl_lift_get_bank(lift, N_BANKS - GAME_BANKS), program + HALF_PROGRAM, HALF_PROGRAM);
}

PlRom *pl_rom_lift(PlRom *rom, const PlLayout *layout)
{
    g_auto(Lifting) lifting = { 0 };

    if (change_program(&lifting, rom, layout) == 0)
        return NULL;
    fill_banks(&lifting);

    g_autoptr(GBytes) prg = g_byte_array_free_to_bytes(g_steal_pointer(&lifting.lift.prg));
    g_autoptr(GBytes) chr = g_byte_array_free_to_bytes(g_steal_pointer(&lifting.lift.chr));
    const PlRomChange changes[] = {
        { pl_rom_find_section(rom, PL_ROM_SECTION_PRG), prg },
        { pl_rom_find_section(rom, PL_ROM_SECTION_CHR), chr },
    };
    return pl_rom_derive(rom, changes, G_N_ELEMENTS(changes), NULL, NULL);
}
