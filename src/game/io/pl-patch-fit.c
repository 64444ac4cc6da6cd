#include "game/io/pl-patch-fit.h"

#include <glib/gi18n.h>

#include "game/finder/pl-rom-console.h"
#include "game/storage/pl-damage.h"
#include "game/storage/pl-space.h"
#include "level/format/pl-record.h"
#include "nes/pl-nes-inspect.h"
#include "nes/pl-trace.h"
#include "rom/pl-ips.h"
#include "rom/pl-patch.h"

/* The trace can be misled by a branch that is always taken, so new code may have a few faults. */
#define FIRST_FAULTS 2
#define INSTRUCTIONS_PER_FIRST_FAULT 16
#define INSTRUCTIONS_PER_FAULT 128
/* A patch that brings a whole program leaves gaps only where its own base has the same bytes. */
#define INSTRUCTIONS_AS_WHOLE_PROGRAM 5000
#define TOLERATED_FAULTS_IN_GAPS 1

/* The vectors of the NMI and of reset are the first two of a program's last three words. */
#define VECTORS_SIZE 6
#define N_TRACED_VECTORS 2
#define DISK_BIOS_ADDRESS 0xE000

/* The trial, in frames. A hack that misses Start goes on to play its demo. */
#define START_FRAME 60
#define JUMP_FRAMES 24
#define TRIAL_FRAMES 1200
#define FRAMES_AS_HANG 600

/* Where the cartridge's file, NTSC or PAL, has the tables and streams of its levels. On a disk that
 * is the end of the tiles and the start of the code. */
#define CARTRIDGE_LEVELS_START 0x1C08
#define CARTRIDGE_LEVELS_END 0x2F00
/* The same for the first worlds of either disk, where a cartridge has tiles. */
#define DISK_LEVELS_START 0x8400
#define DISK_LEVELS_END 0x9900

#define TILE_ROWS 8
/* The pixels by which eight rows are rough. Art has about 9, and level data about 24. */
#define ROUGHEST_TILES 18
/* A change of only a few rows is a touch-up, of a pixel here and there. */
#define ROUGHEST_TOUCH_UP 12
/* A tile or two of real art can be that rough. */
#define TILE_BYTES_AS_EVIDENCE 48

/* The bytes */

typedef struct {
    gboolean moves_sections; /* then nothing is counted */
    gsize n_bytes, n_level_bytes, n_tile_bytes;
    gsize roughness; /* of the tile bytes together */
    gboolean ends_a_stream;
} ByteChange;

static void mark_level_tables(const PlLayout *view, guint8 *is_level_data)
{
    for (PlSymbol table = PL_SYMBOL_WORLD_OFFSETS; table <= PL_SYMBOL_COIN_QUOTAS; table++) {
        guint size = pl_layout_size(view, table);

        if (table == PL_SYMBOL_ENEMY_BASES || table == PL_SYMBOL_OBJECT_BASES)
            size = PL_N_AREA_TYPES;
        if (table == PL_SYMBOL_ENEMY_LOW || table == PL_SYMBOL_OBJECT_LOW)
            size *= pl_layout_stride(view, table);
        for (guint i = 0; i < size; i++) {
            gssize offset = pl_layout_locate_entry(view, table, i);

            if (offset >= 0)
                is_level_data[offset] = TRUE;
        }
    }
}

/* Returns: (transfer full): a flag for each byte of the ROM's file */
static guint8 *find_level_data(const PlGame *game)
{
    const PlOrigin *origin = pl_game_get_origin(game);
    const PlLayout *view = NULL;
    guint8 *is_level_data = g_malloc0(pl_game_get_rom_size(game));

    for (guint i = 0; i < origin->spans->len; i++) {
        const PlSegment *span = &g_array_index(origin->spans, PlSegment, i);
        memset(is_level_data + span->offset, TRUE, span->size);
    }
    for (guint i = 0; (view = pl_layout_get_view(pl_game_get_layout(game), i)) != NULL; i++)
        mark_level_tables(view, is_level_data);
    return is_level_data;
}

/* Returns: by how many pixels a new row of a tile differs from the likest of the old row and its
 * own neighbours */
static guint measure_roughness(const PlRomSection *tiles, gsize at, guint8 old)
{
    guint8 row = tiles->data[at];
    int least = __builtin_popcount(row ^ old);

    if (at % TILE_ROWS > 0)
        least = MIN(least, __builtin_popcount(row ^ tiles->data[at - 1]));
    if ((at + 1) % TILE_ROWS > 0 && at + 1 < tiles->size)
        least = MIN(least, __builtin_popcount(row ^ tiles->data[at + 1]));
    return least;
}

static void compare_section(const PlRomSection *section, const PlRomSection *old,
                            const guint8 *is_level_data, ByteChange *change)
{
    for (gsize at = 0; at < section->size; at++) {
        if (section->data[at] == old->data[at])
            continue;
        change->n_bytes++;
        change->n_level_bytes += is_level_data[old->offset + at];
        if (section->kind == PL_ROM_SECTION_CHR) {
            change->n_tile_bytes++;
            change->roughness += measure_roughness(section, at, old->data[at]);
        } else {
            change->ends_a_stream |= section->data[at] == PL_OBJECT_STREAM_END;
        }
    }
}

static ByteChange compare_bytes(PlRom *patched, const PlGame *base)
{
    PlRom *rom = pl_game_get_rom(base);
    g_autofree guint8 *is_level_data = find_level_data(base);
    ByteChange change = { pl_rom_get_n_sections(patched) != pl_rom_get_n_sections(rom) };

    for (guint i = 0; !change.moves_sections && i < pl_rom_get_n_sections(rom); i++) {
        if (pl_rom_get_section(patched, i)->size != pl_rom_get_section(rom, i)->size)
            return (ByteChange){ .moves_sections = TRUE };
        compare_section(pl_rom_get_section(patched, i), pl_rom_get_section(rom, i), is_level_data,
                        &change);
    }
    return change;
}

/* Returns: how often an end marker with free bytes after it stands in the middle of a stream */
static guint count_stray_ends(const PlGame *game)
{
    static const guint8 end[] = { PL_OBJECT_STREAM_END, PL_SPARE_BYTE, PL_SPARE_BYTE };
    const guint8 *image = pl_game_get_rom_data(game);
    guint count = 0;

    for (guint i = 0; i < pl_game_get_origin(game)->n_areas * PL_N_STREAMS; i++) {
        const PlLocation *stream = pl_origin_get_location(pl_game_get_origin(game), i);

        for (gsize at = 0; stream->offset >= 0 && at + sizeof end <= stream->size; at++)
            count += memcmp(image + stream->offset + at, end, sizeof end) == 0;
    }
    return count;
}

/* The code */

/* Leaves out what a disk loads files over, which holds code in one world and levels in the next. */
static PlTrace *trace_program(PlRom *rom, const PlLayout *base)
{
    g_autoptr(PlNes) nes = pl_rom_console_new_for_layout(rom, NULL, NULL);
    guint start = pl_rom_is_disk(rom) ? PL_NES_WRAM_ADDRESS : PL_PROGRAM_ADDRESS;
    guint end = pl_rom_is_disk(rom) ? DISK_BIOS_ADDRESS : PL_ADDRESS_SPACE;
    gboolean has_banks = !pl_rom_is_disk(rom) &&
                         pl_rom_find_section(rom, PL_ROM_SECTION_PRG)->size > PL_PROGRAM_SIZE;

    if (nes == NULL || has_banks)
        return NULL;

    PlTrace *trace = g_new0(PlTrace, 1);
    for (guint address = start; address < end; address++) {
        trace->memory[address] = pl_nes_peek(nes, address);
        trace->is_program[address] = pl_layout_find_top_segment(base, address).bank == 0;
    }
    for (gsize i = 0; i < N_TRACED_VECTORS; i++) {
        const guint8 *vector = trace->memory + end - VECTORS_SIZE + 2 * i;
        pl_trace_follow(trace, vector[0] | vector[1] << 8);
    }
    return trace;
}

typedef struct {
    guint n_new_instructions;
    guint n_new_faults;
    guint n_faults_in_gaps;
} CodeChange;

/* Returns: no finding at all for a program in banks, or one moved between disk and board */
static CodeChange compare_code(PlRom *patched, const PlGame *base)
{
    PlRom *rom = pl_game_get_rom(base);
    g_autofree PlTrace *before = trace_program(rom, pl_game_get_layout(base));
    g_autofree PlTrace *after = trace_program(patched, pl_game_get_layout(base));

    if (before == NULL || after == NULL || pl_rom_is_disk(patched) != pl_rom_is_disk(rom))
        return (CodeChange){ 0 };

    guint old_faults = pl_trace_count_faults(before);
    return (CodeChange){ pl_trace_count_new(after, before),
                         MAX(pl_trace_count_faults(after), old_faults) - old_faults,
                         pl_trace_count_faults_in_old_bytes(after, before) };
}

static gboolean is_garbled(const CodeChange *code, const ByteChange *bytes)
{
    guint count = code->n_new_instructions;
    /* One odd byte can lead the trace into many faults, which are still only one sign. */
    gsize n_signs =
        bytes->moves_sections ? code->n_new_faults : MIN(code->n_new_faults, bytes->n_bytes);

    if (count >= INSTRUCTIONS_AS_WHOLE_PROGRAM && code->n_faults_in_gaps > TOLERATED_FAULTS_IN_GAPS)
        return TRUE;
    return n_signs > CLAMP(count / INSTRUCTIONS_PER_FIRST_FAULT, 1, FIRST_FAULTS) +
                         count / INSTRUCTIONS_PER_FAULT;
}

/* Play */

static guint8 get_trial_buttons(guint frame)
{
    if (frame <= START_FRAME)
        return frame == START_FRAME ? PL_NES_BUTTON_START : 0;
    return PL_NES_BUTTON_RIGHT | PL_NES_BUTTON_B | (frame / JUMP_FRAMES % 2 ? PL_NES_BUTTON_A : 0);
}

/* A board or a routine of the BIOS that the console lacks says nothing against the game. */
static gboolean fails_in_play(PlRom *rom)
{
    g_autoptr(PlNes) nes = pl_rom_console_new(rom, NULL);
    guint n_deaf_frames = 0;

    for (guint frame = 0; nes != NULL && frame < TRIAL_FRAMES; frame++) {
        pl_nes_set_buttons(nes, 0, get_trial_buttons(frame));
        pl_nes_run_frame(nes, NULL, NULL);
        if (!pl_nes_check_running(nes, NULL))
            return !pl_rom_is_disk(rom) || pl_nes_get_registers(nes).pc < DISK_BIOS_ADDRESS;
        n_deaf_frames = pl_nes_pads_were_read(nes) ? 0 : n_deaf_frames + 1;
    }
    return n_deaf_frames >= FRAMES_AS_HANG;
}

/* A level that stops the game is no sign of a wrong base, and must open to be mended. */
static gboolean fails_without_levels(const PlGame *game)
{
    const PlOrigin *origin = pl_game_get_origin(game);
    gsize size = pl_game_get_rom_size(game);
    guint8 *bytes = g_memdup2(pl_game_get_rom_data(game), size);
    g_autoptr(GBytes) image = g_bytes_new_take(bytes, size);

    for (guint i = 0; i < origin->n_areas; i++) {
        const PlLocation *streams = origin->areas[i].locations;

        if (streams[PL_STREAM_OBJECTS].offset >= 0 &&
            streams[PL_STREAM_OBJECTS].size > PL_HEADER_SIZE)
            bytes[streams[PL_STREAM_OBJECTS].offset + PL_HEADER_SIZE] = PL_OBJECT_STREAM_END;
        if (streams[PL_STREAM_ENEMIES].offset >= 0)
            bytes[streams[PL_STREAM_ENEMIES].offset] = PL_ENEMY_STREAM_END;
    }

    g_autoptr(PlRom) emptied = pl_rom_revise(pl_game_get_rom(game), image, NULL);
    return emptied == NULL || fails_in_play(emptied);
}

/* The whole */

static gboolean writes_mostly_in(GBytes *patch, gsize start, gsize end)
{
    return pl_ips_count_written(patch, start, end) > pl_ips_count_written(patch, 0, G_MAXSIZE) / 2;
}

/* Returns: whether @patch is for the levels of a cartridge and @base a disk, or the reverse */
static gboolean is_for_other_medium(GBytes *patch, PlRom *base, const ByteChange *bytes,
                                    const CodeChange *code)
{
    gsize roughest = bytes->n_tile_bytes < TILE_ROWS ? ROUGHEST_TOUCH_UP : ROUGHEST_TILES;
    gboolean is_rough = bytes->roughness * TILE_ROWS > bytes->n_tile_bytes * roughest;

    if (!pl_rom_is_disk(base))
        return is_rough && bytes->n_tile_bytes >= TILE_BYTES_AS_EVIDENCE &&
               writes_mostly_in(patch, DISK_LEVELS_START, DISK_LEVELS_END);

    /* What a disk's own patch changes in that place is tiles, text, colours and constants. */
    return (is_rough || bytes->ends_a_stream ||
            code->n_new_instructions + code->n_new_faults > 0) &&
           writes_mostly_in(patch, CARTRIDGE_LEVELS_START, CARTRIDGE_LEVELS_END) &&
           !pl_patch_is_marked_for_disk(patch, base);
}

const char *pl_patch_examine(GBytes *patch, const PlGame *base, PlRom *patched, const PlGame *game,
                             PlPatchEffect *effect)
{
    ByteChange bytes = compare_bytes(patched, base);
    CodeChange code = compare_code(patched, base);

    effect->n_faults = code.n_new_faults;
    effect->changes_only_levels = bytes.n_bytes > 0 && bytes.n_level_bytes == bytes.n_bytes;
    effect->strands_levels =
        game != NULL && pl_game_get_total_space(game) < pl_game_get_total_space(base);
    effect->is_for_other_medium = !effect->changes_only_levels &&
                                  is_for_other_medium(patch, pl_game_get_rom(base), &bytes, &code);
    if (effect->is_for_other_medium)
        return pl_rom_is_disk(pl_game_get_rom(base))
                   ? _("It changes the levels of a cartridge, and this is a disk.")
                   : _("It changes the levels of a disk, and this is a cartridge.");
    if (is_garbled(&code, &bytes))
        return _("It would write over the wrong parts of the game’s program.");
    if (game != NULL && pl_game_get_damage(game) != NULL && pl_game_get_damage(base) == NULL)
        return _("It would write over the wrong parts of the disk’s files.");
    /* The disks keep their levels in nearly the same place. */
    if (game != NULL && pl_rom_is_disk(patched) && effect->changes_only_levels &&
        count_stray_ends(game) > count_stray_ends(base))
        return _("It would write over the wrong parts of the levels.");
    if (!effect->changes_only_levels && fails_in_play(patched) &&
        !fails_in_play(pl_game_get_rom(base)) &&
        (game == NULL || code.n_new_faults > 0 || fails_without_levels(game)))
        return _("The game that it gives crashes or hangs.");
    return NULL;
}
