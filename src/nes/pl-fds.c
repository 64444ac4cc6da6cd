#include "nes/pl-bus.h"

enum {
    TIMER_LOW = 0x4020,
    TIMER_HIGH = 0x4021,
    TIMER_CONTROL = 0x4022,
    ENABLES = 0x4023,
    STATUS = 0x4030,
    DRIVE_STATUS = 0x4032,
    BATTERY = 0x4033,
};
enum {
    TIMER_REPEAT = 0x01,
    TIMER_ENABLED = 0x02
};
enum {
    ENABLE_DISK = 0x01,
    ENABLE_SOUND = 0x02
};
enum {
    CONTROL_HORIZONTAL = 0x08
};
/* The disk is in and may be written, and the motor is never running. */
enum {
    DRIVE_IDLE = 0x02,
    DRIVE_BITS = 0x07,
    BATTERY_GOOD = 0x80
};

static void arrange(PlNes *nes)
{
    bool horizontal = nes->state.mapper.fds.control & CONTROL_HORIZONTAL;

    pl_mapper_map_ram(nes, PL_BUS_PRG, PL_DISK_RAM_SIZE, nes->state.disk_ram);
    for (guint offset = 0; offset < PL_FDS_BIOS_SIZE; offset += PL_PAGE_SIZE)
        nes->readable[(PL_FDS_BIOS_ADDRESS + offset) / PL_PAGE_SIZE] =
            nes->board.disk.bios + offset;
    pl_mapper_map_chr(nes, 0, PL_CHR_RAM_SIZE, 0);
    pl_mapper_mirror(nes, horizontal ? PL_NES_MIRROR_HORIZONTAL : PL_NES_MIRROR_VERTICAL);
}

static void power(PlNes *nes)
{
    nes->state.mapper.fds.control = CONTROL_HORIZONTAL;
    pl_fds_sound_power(&nes->state.mapper.fds.sound);
    arrange(nes);
    pl_disk_load_boot_files(nes);
}

static void catch_up(PlNes *nes)
{
    const PlFds *fds = &nes->state.mapper.fds;
    guint64 *due = &nes->state.due[PL_CHIP_MAPPER];

    while (*due <= nes->state.cycle) {
        pl_irq_raise(nes, PL_IRQ_MAPPER, *due);
        *due = fds->timer_control & TIMER_REPEAT ? *due + fds->timer_period + 1 : PL_NEVER;
    }
    pl_fds_sound_catch_up(nes);
}

static guint8 read_status(PlNes *nes)
{
    bool expired = pl_irq_is_raised(nes, PL_IRQ_MAPPER);

    pl_irq_drop(nes, PL_IRQ_MAPPER);
    return expired;
}

static guint8 read_register(PlNes *nes, guint16 address)
{
    switch (address) {
    case STATUS:
        catch_up(nes);
        return read_status(nes);
    case DRIVE_STATUS:
        return (nes->state.open_bus & ~DRIVE_BITS) | DRIVE_IDLE;
    case BATTERY:
        return BATTERY_GOOD;
    default:
        return pl_fds_sound_read(nes, address);
    }
}

static void control_timer(PlNes *nes, guint8 value)
{
    PlFds *fds = &nes->state.mapper.fds;
    bool running = (value & TIMER_ENABLED) && (fds->enables & ENABLE_DISK);

    fds->timer_control = value;
    nes->state.due[PL_CHIP_MAPPER] = running ? nes->state.cycle + fds->timer_period + 1 : PL_NEVER;
    if (!running)
        pl_irq_drop(nes, PL_IRQ_MAPPER);
}

static bool write_register(PlNes *nes, guint16 address, guint8 value)
{
    PlFds *fds = &nes->state.mapper.fds;

    catch_up(nes);
    if (address == TIMER_LOW) {
        fds->timer_period = (fds->timer_period & 0xFF00) | value;
    } else if (address == TIMER_HIGH) {
        fds->timer_period = (fds->timer_period & 0x00FF) | value << 8;
    } else if (address == TIMER_CONTROL) {
        control_timer(nes, value);
    } else if (address == ENABLES) {
        fds->enables = value;
        if (!(value & ENABLE_DISK))
            control_timer(nes, 0);
    } else if (address == PL_FDS_CONTROL_ADDRESS) {
        fds->control = value;
    } else if (fds->enables & ENABLE_SOUND) {
        pl_fds_sound_write(nes, address, value);
    }
    return address == PL_FDS_CONTROL_ADDRESS;
}

const PlMapper pl_fds = {
    PL_NES_MAPPER_DISK,
    arrange,
    .power = power,
    .read = read_register,
    .write = write_register,
    .catch_up = catch_up,
    .stand_in = pl_fds_bios_stand_in,
};
