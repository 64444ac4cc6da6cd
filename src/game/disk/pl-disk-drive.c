/* What a disk game asks of the disk system: its timer, its files, and keeping the count of wins. */
#include "game/disk/pl-disk-changes.h"
#include "game/layout/pl-figure-symbols.h"
#include "game/layout/pl-title-symbols.h"
#include "game/screens/pl-title-store.h"
#include "nes/pl-opcodes.h"

#define S PL_TAKE

#define RESET_VECTOR 0xDFFC
#define STAR_PACKET_SIZE (PL_PACKET_HEADER_SIZE + 1)
#define CURSOR_PACKETS 0x1C

/** Instructions that give way to a call. */
typedef struct {
    PlSignature signature;
    guint start, size; /* within the signature */
    PlSymbol routine;
} Hook;

// clang-format off
static const Hook split_hooks[] = {
    { { "AD wwww 8D 01 20 58", { S(MASK_COPY) } }, 3, 3, PL_SYMBOL_START_SPLIT },
    { { "AD wwww D0 FB AD 02 20", { S(SPLIT_PENDING) } }, 0, 5, PL_SYMBOL_AWAIT_SPLIT },
    { { "AD 30 40 48 29 02 D0" }, 0, 3, PL_SYMBOL_REACH_SPLIT },
};

static const Hook loading = { { "AE .... BD .... 8D .... BD .... 8D .... 20 F8 E1" }, 0, 22, PL_SYMBOL_LOAD_FILES };
static const Hook saving = { { "20 39 E2" }, 0, 7, PL_SYMBOL_SAVE_WINS };
static const Hook menu = { { "AD .... C9 .. 90 .. AD wwww 29 80 F0 03 EE", { S(HELD_BUTTONS) } }, 0, 3, PL_SYMBOL_COUNT_WINS };
static const Hook guests = {
    { "BD wwww 85 .. E8 BD .... 85 .. A6 .. BD .... 8D 06 20 BD .... 8D 06 20 B1 .. 8D 07 20 C8 98 DD .... D0 F4 E6 .. A5 .. C9 03 D0 DE",
      { S(GUEST_SOURCES) } },
    0, 45, PL_SYMBOL_SHOW_GUEST };

/** Bytes that give way to others. */
typedef struct {
    PlSignature signature;
    guint start, size;
    guint8 bytes[PL_JUMP_SIZE];
} Patch;

static const Patch split_patches[] = {
    /* The two tables of tiles change places, and the split leaves them so. */
    { { "09 10 29 F0 20" }, 1, 3, { 0x08, 0x29, 0xE8 } },
    { { "29 F7 0D .... 8D .... 8D 00 20" }, 1, 1, { 0xFF } },
    /* A wait for the drive, which never interrupts. */
    { { "68 20 49 E1" }, 1, 3, { PL_OPCODE_NOP, PL_OPCODE_NOP, PL_OPCODE_NOP } },
};
// clang-format on

static guint find(PlConversion *self, const PlSignature *signature)
{
    return pl_conversion_find(self, PL_LIST_FIRST_WORLDS, signature);
}

/* Returns: whether @list has the instructions */
static gboolean apply(PlConversion *self, PlFileList list, const Hook *hook)
{
    guint code = pl_conversion_find(self, list, &hook->signature);

    if (code != 0)
        pl_conversion_call(self, list, code + hook->start, hook->size, hook->routine);
    return code != 0;
}

static gboolean replace_timer(PlConversion *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(split_hooks); i++) {
        if (find(self, &split_hooks[i].signature) == 0)
            return FALSE;
    }
    for (const Patch *patch = split_patches; patch < split_patches + G_N_ELEMENTS(split_patches);
         patch++) {
        guint code = find(self, &patch->signature);

        if (code == 0)
            return FALSE;
        memcpy(self->lift.layout->memory + code + patch->start, patch->bytes, patch->size);
    }
    if (!pl_lift_add_module(&self->lift, "disk-split"))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(split_hooks); i++)
        apply(self, PL_LIST_FIRST_WORLDS, &split_hooks[i]);
    return TRUE;
}

/* Wins */

static guint8 *get_table(PlConversion *self, PlSymbol table)
{
    return self->lift.layout->memory + pl_layout_address(self->lift.layout, table);
}

/* The game writes into the cursor's packet, and the stars are to follow that. */
static gboolean move_cursor(PlConversion *self)
{
    PlLayout *layout = self->lift.layout;
    guint start = pl_layout_address(layout, PL_SYMBOL_TITLE_CURSOR);
    gsize size = 0;
    PlPacket packet;

    if (start != 0 &&
        start == pl_layout_read_address(layout, PL_SYMBOL_PACKETS_LOW, CURSOR_PACKETS))
        pl_packet_read(layout->memory + start, PL_ADDRESS_SPACE - start, &size, &packet);

    guint to =
        pl_lift_take_ram(&self->lift, size + (gsize)PL_TITLE_STAR_ROWS * STAR_PACKET_SIZE + 1);
    pl_layout_define(layout, PL_SYMBOL_STAR_PACKETS, to + size, 0);
    if (size > 0) {
        pl_conversion_move(self, PL_LIST_FIRST_WORLDS, (PlExtent){ start, start + size }, to);
        pl_write_word(get_table(self, PL_SYMBOL_PACKETS_LOW) + sizeof(guint16) * CURSOR_PACKETS,
                      to);
    }
    return to != 0;
}

/* The title is left as the game would send it before any win. */
static void take_stars(PlConversion *self)
{
    g_autofree PlTitleStore *title = g_new(PlTitleStore, 1);
    guint8 *packet = get_table(self, PL_SYMBOL_STAR_ROWS);

    if (!pl_title_store_find(title, self->lift.layout) || title->n_star_rows == 0)
        return;
    memcpy(get_table(self, PL_SYMBOL_TITLE_LIST), title->list, title->size);
    for (const PlPacket *stars = title->stars; stars < title->stars + title->n_star_rows; stars++) {
        *packet++ = stars->address >> 8;
        *packet++ = stars->address & G_MAXUINT8;
        *packet++ = stars->count;
        *packet++ = pl_layout_read(self->lift.layout, PL_SYMBOL_TITLE_STAR_TILE, 0);
    }
}

static void take_wins(PlConversion *self)
{
    PlRom *disk = pl_game_get_rom(self->game);

    for (guint i = 0; i < pl_rom_get_n_sections(disk); i++) {
        const PlRomSection *file = pl_rom_get_section(disk, i);

        if (file->kind != PL_ROM_SECTION_PRG || file->size != 1)
            continue;
        *get_table(self, PL_SYMBOL_DISK_WINS) = file->data[0];
        pl_conversion_redirect(self, PL_LIST_FIRST_WORLDS,
                               (PlExtent){ file->load_address, file->load_address + 1 },
                               pl_layout_address(self->lift.layout, PL_SYMBOL_WINS));
    }
}

/* A hack may have done away with saving, or with the need for wins. */
static gboolean keep_wins(PlConversion *self)
{
    find(self, &menu.signature);
    pl_lift_supply_variable(&self->lift, PL_SYMBOL_HELD_BUTTONS);
    if (!move_cursor(self) || !pl_lift_add_module(&self->lift, "disk-wins"))
        return FALSE;
    take_stars(self);
    take_wins(self);
    apply(self, PL_LIST_FIRST_WORLDS, &menu);
    apply(self, PL_LIST_ENDING, &saving);
    return TRUE;
}

/* Files */

static guint count_files(const PlConversion *self, PlFileList list)
{
    PlRom *disk = pl_game_get_rom(self->game);
    guint8 ids[PL_MAX_LOADED_FILES];
    guint n_ids = pl_layout_read_file_list(self->lift.layout, list, ids, PL_MAX_LOADED_FILES);
    guint count = 0;

    for (guint i = 0; i < pl_rom_get_n_sections(disk); i++)
        count += !pl_rom_get_section(disk, i)->is_hidden &&
                 memchr(ids, pl_rom_get_section(disk, i)->id, n_ids) != NULL;
    return count;
}

static gboolean replace_files(PlConversion *self)
{
    PlLayout *layout = self->lift.layout;

    pl_layout_define(layout, PL_SYMBOL_GAME_RESET, pl_read_word(layout->memory + RESET_VECTOR), 0);
    pl_lift_supply_variable(&self->lift, PL_SYMBOL_SHOWN_SET);
    pl_lift_supply_variable(&self->lift, PL_SYMBOL_FIRST_SPRITES);
    if (!pl_lift_add_module(&self->lift, "disk"))
        return FALSE;
    for (PlFileList list = 0; list < PL_N_FILE_LISTS; list++)
        get_table(self, PL_SYMBOL_FILE_COUNTS)[list] = count_files(self, list);
    return apply(self, PL_LIST_FIRST_WORLDS, &loading) &&
           (!pl_layout_has(layout, PL_SYMBOL_GUEST_TARGET_ENDS) ||
            apply(self, PL_LIST_FIRST_WORLDS, &guests));
}

gboolean pl_disk_replace_drive(PlConversion *self)
{
    return replace_timer(self) && keep_wins(self) && replace_files(self);
}
