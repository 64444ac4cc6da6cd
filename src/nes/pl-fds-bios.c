#include "nes/pl-fds-bios.h"

#include "nes/pl-bus.h"
#include "nes/pl-cpu.h"
#include "nes/pl-ppu.h"

/* The disk */

#define MAX_FILES 255
/* Twice a real side, so that any disk still has room for a file as large as memory. */
#define CAPACITY (128 * PL_KIB)

typedef struct {
    guint8 id;
    PlNesFileKind kind;
    guint16 address;
    gsize size, offset; /* in the disk's bytes */
} File;

typedef struct PlFdsDisk {
    File files[MAX_FILES];
    guint n_files;
    guint8 boot_id;
    guint8 bytes[CAPACITY];
} Disk;

typedef struct {
    bool wanted[G_MAXUINT8 + 1];
} Ids;

static guint get_end(const Disk *disk, guint n_files)
{
    return n_files > 0 ? disk->files[n_files - 1].offset + disk->files[n_files - 1].size : 0;
}

/* Drops the files from @index on, and adds @file. Returns: (nullable): where its bytes go */
static guint8 *add_file(Disk *disk, guint index, File file)
{
    if (index > disk->n_files || index >= MAX_FILES || file.size > G_MAXUINT16 ||
        file.size > CAPACITY - get_end(disk, index))
        return NULL;
    file.offset = get_end(disk, index);
    disk->files[index] = file;
    disk->n_files = index + 1;
    return disk->bytes + file.offset;
}

static bool fill_disk(Disk *disk, const PlNesCartridge *cartridge)
{
    disk->boot_id = cartridge->boot_id;
    for (gsize i = 0; i < cartridge->n_files; i++) {
        const PlNesDiskFile *file = &cartridge->files[i];
        guint8 *bytes =
            add_file(disk, i, (File){ file->id, file->kind, file->address, file->size });

        if (bytes == NULL)
            return false;
        if (file->size > 0)
            memcpy(bytes, file->data, file->size);
    }
    return disk->n_files > 0;
}

/* Some disks load a file over the PPU's ports to cut the boot short; only memory takes it here. */
static void store(PlNes *nes, PlNesFileKind kind, guint16 address, guint8 value)
{
    if (kind != PL_NES_FILE_PROGRAM)
        pl_ppu_store(nes, address, value);
    else if (nes->writable[address / PL_PAGE_SIZE] != NULL)
        nes->writable[address / PL_PAGE_SIZE][address % PL_PAGE_SIZE] = value;
}

static guint load(PlNes *nes, const Ids *ids)
{
    const Disk *disk = nes->board.disk;
    guint count = 0;

    for (guint i = 0; i < disk->n_files; i++) {
        const File *file = &disk->files[i];

        if (!ids->wanted[file->id])
            continue;
        for (guint j = 0; j < file->size; j++)
            store(nes, file->kind, file->address + j, disk->bytes[file->offset + j]);
        count++;
    }
    return count;
}

guint pl_fds_bios_load_file(PlNes *nes, guint8 id)
{
    Ids ids = { 0 };

    ids.wanted[id] = true;
    return load(nes, &ids);
}

guint pl_fds_bios_load_boot_files(PlNes *nes)
{
    Ids ids = { 0 };

    for (guint id = 0; id <= nes->board.disk->boot_id; id++)
        ids.wanted[id] = true;
    return load(nes, &ids);
}

/* The routines */

#define JAM_OPCODE 0x02
#define MAX_LIST_LENGTH 20
#define END_OF_LIST 0xFF
#define ERROR_NONE 0x00
#define ERROR_DISK_FULL 0x30
#define CYCLES_PER_MILLISECOND 1790

enum {
    NMI_ENTRY = 0xE18B,
    IRQ_ENTRY = 0xE1C7,
    RESET_ENTRY = 0xEE24,

    /* Where routines that wait go on from. */
    DELAY_LOOP = 0xE153,
    VBLANK_LOOP = 0xE1C5,

    GAME_NMI_VECTORS = 0xDFF6,
    GAME_RESET_VECTOR = 0xDFFC,
    GAME_IRQ_VECTOR = 0xDFFE,

    /* The BIOS's variables. */
    CONTROL_COPY = 0xFF,
    MASK_COPY = 0xFE,
    NMI_ACTION = 0x0100,
    IRQ_ACTION = 0x0101,
};
enum {
    PPU_CONTROL = 0x2000,
    NMI_ENABLED = 0x80,

    PPU_MASK = 0x2001,
    SHOW_TILES = 0x08,
    SHOW_SPRITES = 0x10,
};

/* The fields of the header that a game passes when it writes a file. */
enum {
    HEADER_ID = 0,
    HEADER_ADDRESS = 9,
    HEADER_SIZE = 11,
    HEADER_KIND = 13,
    HEADER_SOURCE = 14,
    HEADER_SOURCE_KIND = 16
};

/* What start-up leaves in the ports, and in the variables that mirror them. */
static const struct {
    guint16 address;
    guint8 value;
} start_up_writes[] = {
    { 0x2000, 0x10 }, { 0x00FF, 0x10 }, { 0x2001, 0x06 }, { 0x00FE, 0x06 }, { 0x00FD, 0x00 },
    { 0x00FC, 0x00 }, { 0x4016, 0x00 }, { 0x00FB, 0x00 }, { 0x4023, 0x00 }, { 0x4023, 0x83 },
    { 0x4025, 0x2E }, { 0x00FA, 0x2E }, { 0x00F9, 0xFF }, { 0x4010, 0x00 }, { 0x4017, 0xC0 },
    { 0x4015, 0x0F }, { 0x4080, 0x80 }, { 0x408A, 0xE8 }, { 0x0100, 0xC0 }, { 0x0101, 0x80 },
    { 0x0102, 0x35 }, { 0x0103, 0x53 },
};

static guint16 peek_word(const PlNes *nes, guint16 address)
{
    return pl_bus_peek(nes, address) | pl_bus_peek(nes, address + 1) << 8;
}

static guint8 pull(PlNes *nes)
{
    return nes->state.ram[PL_CPU_STACK + ++nes->state.cpu.s];
}

static guint16 pull_word(PlNes *nes)
{
    guint8 low = pull(nes);

    return pull(nes) << 8 | low;
}

static void return_from_routine(PlNes *nes)
{
    nes->state.cpu.pc = pull_word(nes) + 1;
}

static void return_from_interrupt(PlNes *nes)
{
    op_plp(&nes->state.cpu, pull(nes));
    nes->state.cpu.pc = pull_word(nes);
}

/* A disk routine's arguments are pointers that follow the call; each is read and stepped over. */
static guint16 take_argument(PlNes *nes)
{
    nes->state.cpu.pc += 2;
    return peek_word(nes, nes->state.cpu.pc - 2);
}

static void set_error(PlNes *nes, guint8 code)
{
    op_lax(&nes->state.cpu, code);
}

static void write_mirrored(PlNes *nes, guint16 port, guint16 copy, guint8 set, guint8 clear)
{
    nes->state.ram[copy] = (nes->state.ram[copy] & ~clear) | set;
    pl_bus_write_now(nes, port, nes->state.ram[copy]);
}

static void start_game(PlNes *nes, guint8 unused)
{
    for (guint i = 0; i < G_N_ELEMENTS(start_up_writes); i++)
        pl_bus_write_now(nes, start_up_writes[i].address, start_up_writes[i].value);
    nes->state.cpu.s = 0xFF;
    nes->state.cpu.flags &= ~PL_FLAG_I;
    nes->state.cpu.pc = peek_word(nes, GAME_RESET_VECTOR);
}

/* The action's top two bits choose one of the game's three handlers, or else end a wait. */
static void dispatch_nmi(PlNes *nes, guint8 unused)
{
    guint handler = nes->state.ram[NMI_ACTION] >> 6;

    if (handler > 0) {
        nes->state.cpu.pc = peek_word(nes, GAME_NMI_VECTORS + 2 * (handler - 1));
        return;
    }
    write_mirrored(nes, PPU_CONTROL, CONTROL_COPY, 0, NMI_ENABLED);
    return_from_interrupt(nes);
    if (nes->state.cpu.pc == VBLANK_LOOP) {
        nes->state.ram[NMI_ACTION] = pull(nes);
        return_from_routine(nes);
    }
}

static void dispatch_irq(PlNes *nes, guint8 unused)
{
    if (nes->state.ram[IRQ_ACTION] >> 6 == 3) {
        nes->state.cpu.pc = peek_word(nes, GAME_IRQ_VECTOR);
    } else {
        pl_irq_drop(nes, PL_IRQ_MAPPER);
        return_from_interrupt(nes);
    }
}

static void wait_for_vblank(PlNes *nes, guint8 unused)
{
    nes->state.ram[PL_CPU_STACK + nes->state.cpu.s--] = nes->state.ram[NMI_ACTION];
    nes->state.ram[NMI_ACTION] = 0;
    write_mirrored(nes, PPU_CONTROL, CONTROL_COPY, NMI_ENABLED, 0);
    nes->state.cpu.pc = VBLANK_LOOP;
}

static void stay(PlNes *nes, guint8 unused)
{
}

static void just_return(PlNes *nes, guint8 unused)
{
    return_from_routine(nes);
}

/* Y counts the milliseconds. */
static void delay(PlNes *nes, guint8 unused)
{
    if (op_dey(&nes->state.cpu, 0) == 0)
        return_from_routine(nes);
}

static void show(PlNes *nes, guint8 layers)
{
    write_mirrored(nes, PPU_MASK, MASK_COPY, layers, 0);
    return_from_routine(nes);
}

static void hide(PlNes *nes, guint8 layers)
{
    write_mirrored(nes, PPU_MASK, MASK_COPY, 0, layers);
    return_from_routine(nes);
}

/* There is one disk, so the first argument, which names the disk wanted, is not checked. */
static guint16 take_disk_arguments(PlNes *nes)
{
    return_from_routine(nes);
    take_argument(nes);
    return take_argument(nes);
}

/* The list is read first, since a file may be loaded over it. An empty one means the boot files. */
static void load_files(PlNes *nes, guint8 unused)
{
    guint16 list = take_disk_arguments(nes);
    Ids ids = { 0 };
    guint length = 0;

    for (; length < MAX_LIST_LENGTH && pl_bus_peek(nes, list + length) != END_OF_LIST; length++)
        ids.wanted[pl_bus_peek(nes, list + length)] = true;
    nes->state.cpu.y = length > 0 ? load(nes, &ids) : pl_fds_bios_load_boot_files(nes);
    set_error(nes, ERROR_NONE);
}

/* A holds the file's place on the disk; $FF, or @append, puts it after the last. */
static void write_file(PlNes *nes, guint8 append)
{
    guint16 header = take_disk_arguments(nes);
    guint index = append || nes->state.cpu.a == 0xFF ? nes->board.disk->n_files : nes->state.cpu.a;
    File file = {
        .id = pl_bus_peek(nes, header + HEADER_ID),
        .kind = pl_bus_peek(nes, header + HEADER_KIND),
        .address = peek_word(nes, header + HEADER_ADDRESS),
        .size = peek_word(nes, header + HEADER_SIZE),
    };
    guint16 source = peek_word(nes, header + HEADER_SOURCE);
    bool from_video = pl_bus_peek(nes, header + HEADER_SOURCE_KIND) != 0;
    guint8 *bytes = add_file(nes->board.disk, index, file);

    for (guint i = 0; bytes != NULL && i < file.size; i++)
        bytes[i] = from_video ? *pl_ppu_locate(nes, source + i) : pl_bus_peek(nes, source + i);
    set_error(nes, bytes != NULL ? ERROR_NONE : ERROR_DISK_FULL);
}

/* Cycles are the real routine's where games time things by it. The disk takes no time. */
static const struct {
    guint16 address;
    guint16 cycles;
    guint8 argument;
    void (*run)(PlNes *nes, guint8 argument);
} routines[] = {
    { NMI_ENTRY, 13, 0, dispatch_nmi },
    { IRQ_ENTRY, 14, 0, dispatch_irq },
    { RESET_ENTRY, 2, 0, start_game },
    { 0xE149, 126, 0, just_return },
    { DELAY_LOOP, CYCLES_PER_MILLISECOND, 0, delay },
    { 0xE161, 18, SHOW_TILES | SHOW_SPRITES, hide },
    { 0xE16B, 21, SHOW_TILES | SHOW_SPRITES, show },
    { 0xE171, 21, SHOW_SPRITES, hide },
    { 0xE178, 21, SHOW_SPRITES, show },
    { 0xE17E, 21, SHOW_TILES, hide },
    { 0xE185, 21, SHOW_TILES, show },
    { 0xE1B2, 28, 0, wait_for_vblank },
    { VBLANK_LOOP, 3, 0, stay },
    { 0xE1F8, 256, 0, load_files },
    { 0xE237, 256, true, write_file },
    { 0xE239, 256, false, write_file },
};

bool pl_fds_bios_stand_in(PlNes *nes)
{
    for (guint i = 0; i < G_N_ELEMENTS(routines); i++) {
        if (routines[i].address != nes->state.cpu.pc)
            continue;
        /* A file may change tiles that the PPU has yet to draw from. */
        if (nes->call == NULL)
            pl_ppu_catch_up(nes);
        routines[i].run(nes, routines[i].argument);
        nes->state.cycle += routines[i].cycles - 1;
        return true;
    }
    return false;
}

bool pl_fds_bios_install(PlBoard *board, const PlNesCartridge *cartridge)
{
    static const guint16 entries[] = { NMI_ENTRY, RESET_ENTRY, IRQ_ENTRY };
    guint8 *bios = memset(g_malloc(PL_FDS_BIOS_SIZE), JAM_OPCODE, PL_FDS_BIOS_SIZE);
    guint8 *vector = bios + PL_CPU_NMI_VECTOR - PL_FDS_BIOS_ADDRESS;

    for (guint i = 0; i < G_N_ELEMENTS(entries); i++) {
        *vector++ = entries[i] & 0xFF;
        *vector++ = entries[i] >> 8;
    }
    board->prg = bios;
    board->prg_size = PL_FDS_BIOS_SIZE;
    board->disk = g_new0(Disk, 1);
    return fill_disk(board->disk, cartridge);
}
