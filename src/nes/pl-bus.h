/* pl-bus.h: the CPU's address space, the pads, and the DMA unit that borrows the bus. */
#pragma once

#include "nes/pl-console.h"

/** One cycle of the CPU; a DMA that is waiting runs before a read. */
guint8 pl_bus_read(PlNes *nes, guint16 address);
void pl_bus_write(PlNes *nes, guint16 address, guint8 value);

/** A write, and any DMA that it starts, in no time. */
void pl_bus_write_now(PlNes *nes, guint16 address, guint8 value);

static inline guint8 pl_bus_peek(const PlNes *nes, guint16 address)
{
    const guint8 *page = nes->readable[address / PL_PAGE_SIZE];

    return page != NULL ? page[address % PL_PAGE_SIZE] : 0;
}
