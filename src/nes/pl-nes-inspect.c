#include "nes/pl-nes-inspect.h"

#include "nes/pl-bus.h"
#include "nes/pl-cpu.h"
#include "nes/pl-fds-bios.h"
#include "nes/pl-ppu.h"

/* Where a called subroutine returns to. Nothing is mapped there, so no program runs there. */
#define RETURN_ADDRESS 0x5000

guint8 *pl_nes_get_ram(PlNes *nes)
{
    return nes->state.ram;
}

guint8 *pl_nes_get_wram(PlNes *nes)
{
    return nes->state.wram;
}

guint8 *pl_nes_get_oam(PlNes *nes)
{
    return nes->state.ppu.oam;
}

guint8 pl_nes_peek(const PlNes *nes, guint16 address)
{
    return pl_bus_peek(nes, address);
}

void pl_nes_poke(PlNes *nes, guint16 address, guint8 value)
{
    guint8 *page = nes->readable[address / PL_PAGE_SIZE];

    if (page != NULL)
        page[address % PL_PAGE_SIZE] = value;
}

guint8 pl_nes_peek_video(const PlNes *nes, guint16 address)
{
    return *pl_ppu_locate(nes, address);
}

void pl_nes_poke_video(PlNes *nes, guint16 address, guint8 value)
{
    *pl_ppu_locate(nes, address) = value;
    pl_ppu_store(nes, address, value);
}

gssize pl_nes_find_in_prg(const PlNes *nes, guint16 address)
{
    guintptr offset = (guintptr)nes->readable[address / PL_PAGE_SIZE] - (guintptr)nes->board.prg;

    /* What a disk's board has for PRG is the BIOS. */
    if (nes->board.disk != NULL || offset >= nes->board.prg_size)
        return -1;
    return (gssize)(offset + address % PL_PAGE_SIZE);
}

gboolean pl_nes_has_tall_sprites(const PlNes *nes)
{
    return pl_ppu_has_tall_sprites(nes);
}

guint16 pl_nes_get_pattern_table(const PlNes *nes, PlNesLayer layer)
{
    return pl_ppu_get_pattern_table(nes, layer == PL_NES_LAYER_SPRITES);
}

gssize pl_nes_find_in_chr(const PlNes *nes, PlNesLayer layer, guint16 address)
{
    g_return_val_if_fail(address < PL_NES_NAMETABLE_ADDRESS, -1);

    PlChrReader reader = layer == PL_NES_LAYER_SPRITES ? PL_CHR_FOR_SPRITES : PL_CHR_FOR_TILES;
    const guint8 *page = nes->chr_pages[reader][address / PL_CHR_PAGE_SIZE];

    return nes->board.chr_is_ram ? -1 : page - nes->board.chr + address % PL_CHR_PAGE_SIZE;
}

void pl_nes_write(PlNes *nes, guint16 address, guint8 value)
{
    pl_bus_write_now(nes, address, value);
}

G_STATIC_ASSERT(PL_NES_CHANNEL_NOISE == 1 << PL_NOISE && PL_NES_CHANNEL_DISK == PL_MUTES_DISK);

void pl_nes_mute(PlNes *nes, guint channels)
{
    nes->muted = channels;
}

void pl_nes_set_listener(PlNes *nes, PlNesListener listener, gpointer user_data)
{
    nes->listener = listener;
    nes->listener_data = user_data;
}

gboolean pl_nes_load_disk_file(PlNes *nes, guint8 id)
{
    return nes->board.disk != NULL && pl_fds_bios_load_file(nes, id) > 0;
}

PlNesRegisters pl_nes_get_registers(const PlNes *nes)
{
    const PlCpu *cpu = &nes->state.cpu;

    return (PlNesRegisters){ cpu->pc, cpu->a, cpu->x, cpu->y, cpu->s, pl_cpu_get_status(cpu) };
}

void pl_nes_set_registers(PlNes *nes, const PlNesRegisters *registers)
{
    g_return_if_fail(nes != NULL && registers != NULL);

    nes->state.cpu = (PlCpu){
        .pc = registers->pc,
        .a = registers->a,
        .x = registers->x,
        .y = registers->y,
        .s = registers->s,
    };
    op_plp(&nes->state.cpu, registers->p);
}

guint64 pl_nes_get_cycle_count(const PlNes *nes)
{
    return nes->state.cycle + nes->state.call_cycles;
}

/* Calls */

typedef struct {
    PlCall base; /* what the console points at */
    const PlNesCall *call;
    PlNesRegisters registers; /* as the present instruction found them */
} Running;
G_STATIC_ASSERT(offsetof(Running, base) == 0);

static void notify(PlNes *nes, PlNesAccessKind kind, guint16 address, guint8 value)
{
    const Running *running = (const Running *)nes->call;
    const PlNesCall *call = running->call;

    for (gsize i = 0; i < call->n_watches; i++) {
        const PlNesWatch *watch = &call->watches[i];

        if ((watch->kinds & kind) && address >= watch->first && address <= watch->last) {
            call->func(nes, &(PlNesAccess){ kind, address, value, running->registers },
                       call->user_data);
            return;
        }
    }
}

static void watch_operand(PlNes *nes, bool writing, guint16 address, guint8 value)
{
    notify(nes, writing ? PL_NES_ACCESS_WRITE : PL_NES_ACCESS_READ, address, value);
}

static void enter_subroutine(PlNes *nes, const PlNesCall *call)
{
    PlCpu *cpu = &nes->state.cpu;

    nes->state.ram[PL_CPU_STACK + cpu->s--] = (RETURN_ADDRESS - 1) >> 8;
    nes->state.ram[PL_CPU_STACK + cpu->s--] = (RETURN_ADDRESS - 1) & 0xFF;
    cpu->pc = call->address;
    cpu->a = call->a;
    cpu->x = call->x;
    cpu->y = call->y;
}

static PlNesCallResult run_subroutine(PlNes *nes, Running *running, guint64 limit)
{
    PlState *state = &nes->state;

    while (state->cpu.pc != RETURN_ADDRESS) {
        if (running->call->n_watches > 0) {
            running->registers = pl_nes_get_registers(nes);
            notify(nes, PL_NES_ACCESS_EXECUTE, state->cpu.pc, pl_bus_peek(nes, state->cpu.pc));
        } else if (nes->shortcuts) {
            pl_cpu_run_fast(nes, limit);
        }
        if (state->cycle >= limit)
            return PL_NES_CALL_TIMED_OUT;
        pl_cpu_step(nes);
        if (state->jammed)
            return PL_NES_CALL_JAMMED;
    }
    return PL_NES_CALL_RETURNED;
}

PlNesCallResult pl_nes_call(PlNes *nes, const PlNesCall *call, PlNesRegisters *registers)
{
    g_return_val_if_fail(nes != NULL && nes->call == NULL && call != NULL, PL_NES_CALL_JAMMED);
    g_return_val_if_fail(call->n_watches == 0 || call->func != NULL, PL_NES_CALL_JAMMED);

    PlState *state = &nes->state;
    PlCpu interrupted = state->cpu;
    bool was_jammed = state->jammed;
    Running running = { { state->cycle, watch_operand }, call };

    nes->call = &running.base;
    state->jammed = false;
    enter_subroutine(nes, call);
    PlNesCallResult result =
        run_subroutine(nes, &running, state->cycle + MIN(call->max_cycles, PL_NEVER / 2));

    if (registers != NULL)
        *registers = pl_nes_get_registers(nes);
    state->call_cycles += state->cycle - running.base.started_at;
    state->cycle = running.base.started_at;
    state->cpu = interrupted;
    state->jammed = was_jammed;
    nes->call = NULL;
    return result;
}
