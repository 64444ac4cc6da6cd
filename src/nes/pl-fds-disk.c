#include "nes/pl-bus.h"

#include <glib/gi18n.h>

/* Twice a real side, so that any disk still has room for a file as large as memory. */
#define CAPACITY (128 * PL_KIB)

static guint get_end(const PlDisk *disk, guint n_files)
{
    return n_files > 0 ? disk->files[n_files - 1].offset + disk->files[n_files - 1].size : 0;
}

/* Drops the files from @index on, and adds @file. Returns: (nullable): where its bytes go */
static guint8 *add_file(PlDisk *disk, guint index, PlDiskEntry file, gsize size)
{
    if (index > disk->n_files || index >= PL_DISK_MAX_FILES || size > G_MAXUINT16 ||
        size > CAPACITY - get_end(disk, index))
        return NULL;
    file.offset = get_end(disk, index);
    file.size = size;
    disk->files[index] = file;
    disk->n_files = index + 1;
    return disk->bytes + file.offset;
}

bool pl_disk_init(PlDisk *disk, const PlNesCartridge *cartridge, GError **error)
{
    *disk = (PlDisk){
        .files = g_new0(PlDiskEntry, PL_DISK_MAX_FILES),
        .boot_id = cartridge->boot_id,
        .bytes = g_malloc(CAPACITY),
        .bios = pl_fds_bios_new(),
    };
    for (gsize i = 0; i < cartridge->n_files; i++) {
        const PlNesDiskFile *file = &cartridge->files[i];
        guint8 *bytes =
            add_file(disk, i, (PlDiskEntry){ file->id, file->kind, file->address }, file->size);

        if (bytes == NULL)
            break;
        if (file->size > 0)
            memcpy(bytes, file->data, file->size);
    }
    if (disk->n_files > 0 && disk->n_files == cartridge->n_files)
        return true;
    g_set_error_literal(error, PL_NES_ERROR, PL_NES_ERROR_BAD_CARTRIDGE,
                        _("This disk has no files, or more than a disk can hold."));
    pl_disk_clear(disk);
    return false;
}

void pl_disk_clear(PlDisk *disk)
{
    g_clear_pointer(&disk->files, g_free);
    g_clear_pointer(&disk->bytes, g_free);
    g_clear_pointer(&disk->bios, g_free);
}

/* Some disks load a file over the PPU's ports to cut the boot short; only memory takes it here. */
static void store(PlNes *nes, PlNesFileKind kind, guint16 address, guint8 value)
{
    if (kind != PL_NES_FILE_PROGRAM)
        pl_ppu_store(nes, address, value);
    else if (nes->writable[address / PL_PAGE_SIZE] != NULL)
        nes->writable[address / PL_PAGE_SIZE][address % PL_PAGE_SIZE] = value;
}

guint pl_disk_load(PlNes *nes, const PlDiskIds *ids)
{
    const PlDisk *disk = &nes->board.disk;
    guint count = 0;

    for (guint i = 0; i < disk->n_files; i++) {
        const PlDiskEntry *file = &disk->files[i];

        if (!ids->wanted[file->id])
            continue;
        for (guint j = 0; j < file->size; j++)
            store(nes, file->kind, file->address + j, disk->bytes[file->offset + j]);
        count++;
    }
    return count;
}

guint pl_disk_load_boot_files(PlNes *nes)
{
    PlDiskIds ids = { 0 };

    for (guint id = 0; id <= nes->board.disk.boot_id; id++)
        ids.wanted[id] = true;
    return pl_disk_load(nes, &ids);
}

bool pl_disk_write(PlNes *nes, guint index, PlDiskEntry file, guint16 source, bool from_video)
{
    guint8 *bytes = add_file(&nes->board.disk, index, file, file.size);

    for (guint i = 0; bytes != NULL && i < file.size; i++)
        bytes[i] = from_video ? *pl_ppu_locate(nes, source + i) : pl_bus_peek(nes, source + i);
    return bytes != NULL;
}
