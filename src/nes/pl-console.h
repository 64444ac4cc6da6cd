/* pl-console.h: the state of the whole console, which nothing outside this folder sees.
 *
 * On it stand, in this order: the PPU and the APU, the board (pl-mapper.h), the bus, the CPU, the
 * disk BIOS, and pl-nes.h. Those below a mapper reach it only through its PlMapper.
 *
 * The CPU leads and counts cycles. Every other chip sleeps until the CPU touches it, or until its
 * due cycle: the earliest at which it could interrupt. It then catches up in one go. Interrupts
 * carry the cycle in which they arose, so finding one late does not move it.
 */
#pragma once

#include "nes/pl-nes-picture.h"
#include "nes/pl-nes-types.h"

#include <stdbool.h>

/** A cycle that never comes, with room left to add to it. */
#define PL_NEVER (G_MAXUINT64 / 2)
#define PL_KIB 1024

/* The CPU and its address space */

#define PL_PAGE_SIZE 0x800
#define PL_N_PAGES (0x10000 / PL_PAGE_SIZE)

#define PL_BUS_PPU 0x2000
#define PL_BUS_APU 0x4000
#define PL_BUS_OAM_DMA 0x4014
#define PL_BUS_PAD_1 0x4016
#define PL_BUS_PAD_2 0x4017
#define PL_BUS_CARTRIDGE 0x4020
#define PL_BUS_DISK_SOUND 0x4040
#define PL_BUS_DISK_SOUND_END 0x4090
#define PL_BUS_PRG 0x8000

typedef struct {
    guint16 pc;
    guint16 nz; /* the last result: Z if its low byte is 0, N if either byte is negative */
    guint8 a, x, y, s;
    guint8 carry; /* 0 or 1 */
    guint8 flags; /* I, D and V */
} PlCpu;

typedef struct {
    guint8 held[PL_NES_N_PADS];
    guint8 shifted[PL_NES_N_PADS];
    bool strobe;
    bool were_read;
} PlPads;

/* The PPU */

#define PL_CHR_PAGE_SIZE 0x400
#define PL_N_CHR_PAGES 8
#define PL_NAMETABLE_SIZE 0x400
#define PL_N_NAMETABLES 4
#define PL_PALETTE_SIZE 32
#define PL_DOTS_PER_LINE 341
#define PL_TILE_SIZE 8
#define PL_SPRITES_PER_LINE 8
#define PL_TILES_PER_LINE 34
#define PL_PATTERN_TABLE_SIZE 0x1000
#define PL_PATTERN_SIZE 16
#define PL_TILES_PER_ROW 32
#define PL_ATTRIBUTE_OFFSET 0x3C0

/** Who reads the pattern tables. A board may show each of them other banks. */
typedef enum {
    PL_CHR_FOR_CPU,
    PL_CHR_FOR_TILES,
    PL_CHR_FOR_SPRITES,
    PL_N_CHR_READERS
} PlChrReader;

/** One row of one tile of the background, as it is being fetched. */
typedef struct {
    guint16 v;
    guint column, line; /* on the screen */
    const guint8 *pattern;
    guint palette;
} PlTileFetch;

typedef struct {
    guint64 clock;         /* dots done */
    guint64 a12_low_since; /* PL_NEVER while high */
    guint16 line;
    guint16 dot; /* the next to do */
    guint16 line_length;
    guint16 v, t; /* the address in use and the one waiting, as 0yyyNNYYYYYXXXXX */
    guint8 fine_x;
    bool second_write;
    bool odd_frame;
    bool vblank_suppressed;

    guint8 control, mask, status;
    guint8 oam_address;
    guint8 read_buffer;
    guint8 latch;        /* what lingers on the data bus */
    guint8 latch_age[8]; /* of each bit, in frames */

    guint8 palette[PL_PALETTE_SIZE];
    guint8 oam[PL_NES_OAM_SIZE];
    guint8 vram[PL_N_NAMETABLES][PL_NAMETABLE_SIZE];
} PlPpu;

typedef struct {
    guint8 x;
    bool behind;
    guint8 pixels[PL_TILE_SIZE];
} PlLineSprite;

/** Work in progress and caches. None outlives a frame, so snapshots leave them out. */
typedef struct {
    guint8 background[PL_TILES_PER_LINE * PL_TILE_SIZE];
    PlLineSprite sprites[PL_SPRITES_PER_LINE];
    guint n_sprites;
    bool may_hit; /* sprites[0] is sprite 0, and is not blank */

    bool index_is_valid;
    guint64 sprites_in_range[PL_NES_HEIGHT]; /* a bit for each */
    guint8 n_in_range[PL_NES_HEIGHT];

    bool inks_are_valid;
    guint64 inks[4][4];
} PlPpuScratch;

/* The APU */

#define PL_N_CHANNEL_REGS 4
#define PL_SYNTH_TAPS 16

typedef enum {
    PL_PULSE_1,
    PL_PULSE_2,
    PL_TRIANGLE,
    PL_NOISE,
    PL_DMC,
    PL_N_CHANNELS
} PlChannelId;

#define PL_MUTES_DISK (1U << PL_N_CHANNELS)

typedef struct {
    guint64 next_step; /* the cycle in which the timer runs out */
    guint8 regs[PL_N_CHANNEL_REGS];
    guint8 phase;
    guint8 length;
    guint8 decay; /* the envelope's level, or the triangle's linear counter */
    guint8 decay_divider;
    guint8 sweep_divider;
    bool enabled;
    bool restart_decay;
    bool restart_sweep;
} PlChannel;

typedef struct {
    guint64 dma_at; /* since when a byte has been wanted, or PL_NEVER */
    guint16 address;
    guint16 bytes_left;
    guint8 buffer;
    guint8 bits;
    guint8 bits_left;
    guint8 level;
    bool buffer_is_full;
    bool playing;
} PlDmc;

typedef struct {
    guint64 cycle; /* run up to and including this one */
    guint64 sequence_start;
    guint64 restart_at; /* when a write to the frame counter takes effect, or PL_NEVER */
    guint8 frame_control;
    guint8 sequence_step;
    bool five_steps;
    guint16 noise;
    PlChannel channels[PL_N_CHANNELS];
    PlDmc dmc;
} PlApu;

typedef enum {
    PL_SOURCE_APU,
    PL_SOURCE_MAPPER, /* the first of up to three channels, which simply add up */
    PL_N_SOURCES = PL_SOURCE_MAPPER + 3
} PlSource;

typedef struct {
    guint64 step;   /* samples a cycle, with 32 bits of fraction */
    guint64 offset; /* of the frame's first cycle, likewise */
    guint64 first_cycle;
    float leak;
    float sum;
    float levels[PL_N_SOURCES];
    float differences[PL_NES_MAX_FRAME_SAMPLES + PL_SYNTH_TAPS];
} PlSynth;

/* The cartridge */

/** What a board can tell by listening to the buses. */
typedef enum {
    PL_SIGN_LINE_BEGINS,
    PL_SIGN_FETCHING_STOPS,
    PL_SIGN_SPRITES_RESIZED,
    PL_SIGN_NMI_TAKEN,
} PlSign;

/** A kind of board, as pl-mapper.h describes. Only `arrange` is required. */
typedef struct {
    gsize state_size;
    void (*arrange)(PlNes *nes);
    void (*power)(PlNes *nes);
    guint8 (*read)(PlNes *nes, guint16 address);
    /** Returns: whether memory must be arranged anew */
    bool (*write)(PlNes *nes, guint16 address, guint8 value);
    /** Runs through the CPU's present cycle, and works out the mapper's due cycle. */
    void (*catch_up)(PlNes *nes);
    void (*count_a12)(PlNes *nes, guint64 cycle);
    guint (*get_rises_until_irq)(const PlNes *nes);
    void (*notice)(PlNes *nes, PlSign sign, guint64 cycle);
    /** With `notice`. Returns: how many lines may begin before one changes the IRQ line */
    guint (*get_quiet_lines)(const PlNes *nes);
    /** Supplies the pattern and the palette, while the console's `board_fetches_tiles` is set. */
    void (*fetch_tile)(const PlNes *nes, PlTileFetch *fetch);
    /** Does the work of firmware at the jam opcode under PC. Returns: whether there is any */
    bool (*stand_in)(PlNes *nes);
} PlMapper;

/** The console's own copy of a cartridge. */
typedef struct {
    const PlMapper *mapper;
    PlNesMirroring mirroring;
    guint8 *prg, *chr, *trainer;
    gsize prg_size, chr_size; /* rounded up to whole banks */
    bool chr_is_ram;
    bool counts_lines;      /* its mapper has `count_a12` or `notice` */
    struct PlFdsDisk *disk; /* nullable */

    void *state; /* the mapper's, followed by any CHR RAM */
    gsize state_size;
} PlBoard;

/* The whole */

typedef enum {
    PL_CHIP_PPU,
    PL_CHIP_APU,
    PL_CHIP_MAPPER,
    PL_N_CHIPS
} PlChip;
typedef enum {
    PL_IRQ_FRAME,
    PL_IRQ_DMC,
    PL_IRQ_MAPPER,
    PL_N_IRQS
} PlIrq;

/** A snapshot is this and the board's state. Neither has pointers. */
typedef struct {
    guint64 cycle;       /* during a bus access, that access counts as done */
    guint64 call_cycles; /* spent in pl_nes_call(), while the clock stood still */
    guint64 frame;
    guint64 due[PL_N_CHIPS];
    guint64 nmi_at;
    guint64 irq_at[PL_N_IRQS];
    guint64 irq_dropped_at;
    bool in_reset;
    bool jammed;
    bool oam_dma_wanted;
    guint8 oam_dma_page;
    guint8 open_bus;

    PlCpu cpu;
    PlPads pads;
    PlPpu ppu;
    PlApu apu;
    guint8 ram[PL_NES_RAM_SIZE];
    guint8 wram[PL_NES_WRAM_SIZE];
} PlState;

/** What differs between regions. */
typedef struct {
    double cycles_per_second;
    double dots_per_frame;
    guint dots_per_5_cycles;
    guint pre_render_line;
    bool skips_a_dot;
} PlTiming;

/** A subroutine that is run from outside, while the other chips stand still. */
typedef struct {
    guint64 started_at;
    void (*watch)(PlNes *nes, bool writing, guint16 address, guint8 value); /* each operand */
} PlCall;

struct PlNes {
    PlState state;

    /* The address spaces as the mapper has arranged them; NULL where no plain memory is. */
    guint8 *readable[PL_N_PAGES];
    guint8 *writable[PL_N_PAGES];
    guint8 *chr_pages[PL_N_CHR_READERS][PL_N_CHR_PAGES];
    guint8 *nametables[PL_N_NAMETABLES];
    bool nametable_is_rom[PL_N_NAMETABLES];
    bool board_fetches_tiles;

    PlBoard board;
    PlNesRegion region;
    PlTiming timing;
    bool shortcuts;

    /* For the frame being run. */
    bool frame_ended;
    PlNesPicture *picture;
    bool sounding;
    PlPpuScratch scratch;
    PlSynth synth;

    PlCall *call; /* nullable */

    guint muted; /* a bit for each PlChannelId, and then PL_MUTES_DISK */
    void (*listener)(guint16 address, guint8 value, gpointer user_data); /* nullable */
    gpointer listener_data;
};

static inline void pl_irq_raise(PlNes *nes, PlIrq irq, guint64 cycle)
{
    nes->state.irq_at[irq] = MIN(nes->state.irq_at[irq], cycle);
}

static inline bool pl_irq_is_raised(const PlNes *nes, PlIrq irq)
{
    return nes->state.irq_at[irq] != PL_NEVER;
}

/** An instruction that drops the line in its last cycle is too late: the CPU has seen it. */
static inline void pl_irq_drop_at(PlNes *nes, PlIrq irq, guint64 cycle)
{
    if (nes->state.irq_at[irq] < cycle)
        nes->state.irq_dropped_at = MAX(nes->state.irq_dropped_at, cycle);
    nes->state.irq_at[irq] = PL_NEVER;
}

static inline void pl_irq_drop(PlNes *nes, PlIrq irq)
{
    pl_irq_drop_at(nes, irq, nes->state.cycle);
}

/** Returns: the cycle in which the IRQ line went low, or %PL_NEVER */
static inline guint64 pl_irq_get_start(const PlNes *nes)
{
    const guint64 *at = nes->state.irq_at;

    return MIN(at[PL_IRQ_FRAME], MIN(at[PL_IRQ_DMC], at[PL_IRQ_MAPPER]));
}
