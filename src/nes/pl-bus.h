/* pl-bus.h: the CPU's address space, the pads, and the DMA unit that borrows the bus. */
#pragma once

#include "nes/pl-console.h"

#define PL_BUS_PPU 0x2000
#define PL_BUS_APU 0x4000
#define PL_BUS_OAM_DMA 0x4014
#define PL_BUS_PAD_1 0x4016
#define PL_BUS_PAD_2 0x4017
#define PL_BUS_CARTRIDGE 0x4020
#define PL_BUS_PRG 0x8000

/** One cycle of the CPU; a DMA that is waiting runs before a read. */
guint8 pl_bus_read(PlNes *nes, guint16 address);
void pl_bus_write(PlNes *nes, guint16 address, guint8 value);

/** One cycle of the DMA unit. */
guint8 pl_bus_read_for_dma(PlNes *nes, guint16 address);

/** A write, and any DMA that it starts, in no time. */
void pl_bus_write_now(PlNes *nes, guint16 address, guint8 value);

static inline guint8 pl_bus_peek(const PlNes *nes, guint16 address)
{
    const guint8 *page = nes->readable[address / PL_PAGE_SIZE];

    return page != NULL ? page[address % PL_PAGE_SIZE] : 0;
}

/** Runs the transfers that are wanted, while the CPU is halted in its read of @address. */
void pl_dma_run(PlNes *nes, guint16 address);
