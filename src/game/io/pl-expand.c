#include "game/io/pl-expand.h"

#include <glib/gi18n.h>

#include "game/disk/pl-converted-rom.h"
#include "game/io/loader/pl-loader-resources.h"
#include "game/io/pl-lifting.h"
#include "game/io/pl-open.h"
#include "game/io/pl-save.h"
#include "game/layout/pl-descriptor.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/model/pl-stages.h"
#include "game/music/pl-tune-rescue.h"
#include "game/parts/pl-parts.h"
#include "game/storage/pl-pool.h"
#include "game/storage/pl-space.h"
#include "game/storage/pl-storage.h"
#include "nes/pl-opcodes.h"
#include "rom/pl-bytes.h"

#define MAPPER_MMC3 4
#define BANK_SIZE 0x2000
#define N_BANKS 16
#define GAME_BANKS 2 /* at each end */
#define DATA_BANKS (N_BANKS - 2 * GAME_BANKS)
#define HALF_PROGRAM (GAME_BANKS * BANK_SIZE)

/* The loader switches the bank at $8000, so it lies above that. The console starts in the last. */
#define WINDOW_ADDRESS 0x8000
#define LOWEST_LOADER_ADDRESS 0xA000
#define LOWEST_GATE_ADDRESS 0xE000
#define VECTORS_ADDRESS 0xFFFA
#define RESET_VECTOR 0xFFFC

#define LOOP_CAPACITY 32
#define ENEMY_ATTRIBUTES_SIZE 27
/* A shorter run of filler could be a table. */
#define MIN_FILLER_RUN 64

/* The instructions that read a table by X or Y: LDA, LDX, LDY, CMP, ADC. */
static const guint8 table_opcodes[] = { 0xB9, 0xBD, 0xBE, 0xBC, 0xD9, 0xDD, 0x79, 0x7D };

static const PlSymbol loop_tables[] = { PL_SYMBOL_LOOP_WORLDS, PL_SYMBOL_LOOP_PAGES,
                                        PL_SYMBOL_LOOP_HEIGHTS, PL_SYMBOL_LOOP_OFFSETS };

typedef struct {
    const PlOrigin *origin;
    PlRom *rom;
    const PlLayout *old;
    PlLayout *layout; /* the new one: its memory is the program being changed */
    guint8 *data;     /* the banks between */
    guint hook;       /* the instruction that becomes a call of the loader */
    guint start;      /* of the additions */
    guint gate;       /* where the console will start */
    guint next;       /* where the next addition goes */
    gboolean ignores_music;
} Expansion;

gboolean pl_game_is_expanded(const PlGame *game)
{
    return pl_layout_is_expanded(pl_game_get_layout(game));
}

static gboolean refuse(GError **error, const char *reason)
{
    g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_UNSUPPORTED,
                _("This ROM cannot be expanded: %s"), reason);
    return FALSE;
}

/* Ours takes the place of one that has all 32 KiB in their order, and one set of tables whose high
 * bytes are apart. */
static gboolean has_usual_loader(const PlLayout *layout)
{
    return layout->n_views == 0 && !pl_layout_has(layout, PL_SYMBOL_STREAMS_COPIED) &&
           pl_layout_find_top_segment(layout, PL_PROGRAM_ADDRESS).size == PL_PROGRAM_SIZE &&
           pl_layout_stride(layout, PL_SYMBOL_OBJECT_LOW) == 1 &&
           pl_layout_stride(layout, PL_SYMBOL_ENEMY_LOW) == 1;
}

static gboolean check_board(const PlGame *game, GError **error)
{
    PlRom *rom = pl_game_get_rom(game);
    const PlLayout *layout = pl_game_get_layout(game);
    const PlRomSection *chr = pl_rom_find_section(rom, PL_ROM_SECTION_CHR);

    if (layout->shares_cartridge)
        return refuse(error, _("the other games on its cartridge would be lost."));
    if (pl_rom_get_mapper(rom) != 0 || layout->prg_size != PL_PROGRAM_SIZE || chr == NULL ||
        chr->size != PL_TILES_SIZE)
        return refuse(error, _("it has a mapper or extra banks already, and its own use of them "
                               "would be lost."));
    if (!has_usual_loader(layout))
        return refuse(error, _("it has code of its own that reads the levels."));
    return TRUE;
}

gboolean pl_game_lacks_room(const PlGame *game)
{
    return pl_game_get_free_space(game) < 0 || !pl_game_check_level_table(game, NULL) ||
           !pl_game_check_loop_table(game, NULL);
}

/* Finding room */

static gboolean is_in_pool(const Expansion *expansion, guint address)
{
    const GArray *spans = expansion->origin->spans;

    for (guint i = 0; i < spans->len; i++) {
        if (address - g_array_index(spans, PlSegment, i).address <
            g_array_index(spans, PlSegment, i).size)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_filler(const Expansion *expansion, guint address)
{
    return expansion->old->memory[address] == PL_SPARE_BYTE && !is_in_pool(expansion, address) &&
           (expansion->ignores_music ||
            !pl_pool_leaves_to_music(expansion->old, pl_layout_locate(expansion->old, address)));
}

/* Returns: the start of the first @size bytes from @lowest on that are all usable, or 0 */
static guint find_run(const Expansion *expansion, guint lowest, guint size,
                      gboolean (*is_usable)(const Expansion *, guint))
{
    guint length = 0;

    for (guint address = lowest; address < VECTORS_ADDRESS; address++) {
        length = is_usable(expansion, address) ? length + 1 : 0;
        if (length == size)
            return address + 1 - size;
    }
    return 0;
}

/* Moving tables */

/* Returns: the address of the next instruction from @from on that reads @table, or 0 */
static guint find_reader(const Expansion *expansion, PlSymbol table, guint from)
{
    const guint8 *memory = expansion->old->memory;

    for (guint at = from; at + PL_JUMP_SIZE <= VECTORS_ADDRESS; at++) {
        if (pl_read_word(memory + at + 1) == pl_layout_address(expansion->old, table) &&
            memchr(table_opcodes, memory[at], sizeof table_opcodes) != NULL &&
            !is_in_pool(expansion, at))
            return at;
    }
    return 0;
}

static guint8 *add_table(Expansion *expansion, PlSymbol table, guint size, guint8 filler)
{
    guint8 *bytes = expansion->layout->memory + expansion->next;

    pl_layout_define(expansion->layout, table, expansion->next, size);
    memset(bytes, filler, size);
    expansion->next += size;
    return bytes;
}

/* Every reader is changed, so that a hack's own code finds the table too. */
static void move_table(Expansion *expansion, PlSymbol table, guint n_kept, guint size,
                       guint8 filler)
{
    guint8 *bytes = add_table(expansion, table, size, filler);

    for (guint i = 0; i < MIN(n_kept, size); i++)
        bytes[i] = pl_layout_read(expansion->old, table, i);
    for (guint at = find_reader(expansion, table, PL_PROGRAM_ADDRESS); at != 0;
         at = find_reader(expansion, table, at + PL_JUMP_SIZE))
        pl_write_word(expansion->layout->memory + at + 1,
                      pl_layout_address(expansion->layout, table));
}

static void set_entry(PlLayout *layout, PlSymbol table, guint index, guint8 value)
{
    layout->memory[pl_layout_address(layout, table) + index] = value;
}

/* The level table takes along all that an index can reach, so glitch worlds stay the same. */
static void move_tables(Expansion *expansion)
{
    const PlLayout *old = expansion->old;
    PlLayout *layout = expansion->layout;

    move_table(expansion, PL_SYMBOL_LEVEL_TABLE, PL_TABLE_REACH, PL_TABLE_REACH, 0);
    set_entry(layout, PL_SYMBOL_LEVEL_TABLE, pl_layout_size(old, PL_SYMBOL_LEVEL_TABLE),
              PL_SPARE_BYTE);
    layout->symbols[PL_SYMBOL_LEVEL_TABLE].size = G_MAXUINT8;

    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        move_table(expansion, pl_address_tables[kind].low, 0, PL_N_POINTERS, 0);
        move_table(expansion, pl_address_tables[kind].high, 0, PL_N_POINTERS, 0);
    }
    add_table(expansion, PL_SYMBOL_AREA_BANKS, PL_N_POINTERS, GAME_BANKS);

    if (!pl_layout_has(old, PL_SYMBOL_LOOP_COUNT) || !pl_layout_has(old, PL_SYMBOL_LOOP_OFFSETS) ||
        pl_layout_size(old, PL_SYMBOL_LOOP_WORLDS) >= LOOP_CAPACITY)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(loop_tables); i++)
        move_table(expansion, loop_tables[i], pl_layout_size(old, PL_SYMBOL_LOOP_WORLDS),
                   LOOP_CAPACITY, PL_SPARE_BYTE);
    set_entry(layout, PL_SYMBOL_LOOP_COUNT, 0, LOOP_CAPACITY);
}

static void move_streams(Expansion *expansion)
{
    const guint8 *image = g_bytes_get_data(pl_rom_get_bytes(expansion->rom), NULL);
    PlLayout *layout = expansion->layout;
    guint used = 0;

    for (guint i = 0; i < expansion->origin->n_areas; i++) {
        const PlStoredArea *area = &expansion->origin->areas[i];

        if (used % BANK_SIZE + area->locations[0].size + area->locations[1].size >= BANK_SIZE)
            used += BANK_SIZE - used % BANK_SIZE;
        set_entry(layout, PL_SYMBOL_AREA_BANKS, area->pointer, GAME_BANKS + used / BANK_SIZE);

        for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
            const PlLocation *old = &area->locations[kind];
            guint address = old->offset >= 0 ? WINDOW_ADDRESS + used % BANK_SIZE : old->address;
            guint entry = old->entry % PL_N_POINTERS;

            memcpy(expansion->data + used, image + MAX(old->offset, 0), old->size);
            used += old->size;
            set_entry(layout, pl_address_tables[kind].low, entry, address & G_MAXUINT8);
            set_entry(layout, pl_address_tables[kind].high, entry, address >> 8);
        }
    }
}

/* The loader: 6502 code with holes, made to fit one ROM */

/* In the order of the list in loader/loader.s. */
typedef enum {
    LOADER_ORIGIN,
    LOADER_OLD_RESET,
    LOADER_MIRRORING,
    LOADER_AREA_POINTER,
    LOADER_AREA_BANKS,
    LOADER_OBJECT_HIGH,
    LOADER_OBJECT_STREAM,
    LOADER_ENEMY_STREAM,
    N_LOADER_PARAMETERS,
} LoaderParameter;

/* Offsets in the code. */
typedef struct {
    guint gate, gate_end; /* where the console starts; a copy of these bytes may stand anywhere */
    guint load_streams;
    guint size;
} LoaderOffsets;

#define LOADER_PATH "/io/github/plumbline/Plumbline/game/loader.bin"
#define DIRECTORY_SIZE 8

enum {
    HOLE_PARAMETER,
    HOLE_WIDTH,
    HOLE_OFFSET,
    HOLE_SIZE = 4
};

static GBytes *read_loader(void)
{
    return g_resource_lookup_data(pl_loader_get_resource(), LOADER_PATH,
                                  G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static LoaderOffsets get_loader_offsets(void)
{
    g_autoptr(GBytes) file = read_loader();
    const guint8 *words = g_bytes_get_data(file, NULL);

    return (LoaderOffsets){ pl_read_word(words), pl_read_word(words + 2), pl_read_word(words + 4),
                            pl_read_word(words + 6) };
}

/* Writes the code to @code, with its holes filled from @parameters. */
static void link_loader(const guint parameters[N_LOADER_PARAMETERS], guint8 *code)
{
    g_autoptr(GBytes) file = read_loader();
    const guint8 *bytes = g_bytes_get_data(file, NULL);
    guint size = get_loader_offsets().size;

    memcpy(code, bytes + DIRECTORY_SIZE, size);
    for (const guint8 *hole = bytes + DIRECTORY_SIZE + size; hole < bytes + g_bytes_get_size(file);
         hole += HOLE_SIZE) {
        guint8 *operand = code + pl_read_word(hole + HOLE_OFFSET);
        gboolean is_word = hole[HOLE_WIDTH] == 2;
        guint value =
            parameters[hole[HOLE_PARAMETER]] + (is_word ? pl_read_word(operand) : *operand);

        operand[0] = value & G_MAXUINT8;
        if (is_word)
            operand[1] = value >> 8;
    }
}

/* Adding it */

/* The game has no free bytes in its last bank, but one of its tables there can live elsewhere.
 * Returns: where the gate can be, clear of the @size bytes of additions; or 0 */
static guint find_gate(const Expansion *expansion, guint size)
{
    guint run = find_run(expansion, LOWEST_GATE_ADDRESS, MIN_FILLER_RUN, is_filler);
    guint table = pl_layout_address(expansion->old, PL_SYMBOL_ENEMY_ATTRIBUTES);

    if (run + MIN_FILLER_RUN > expansion->start && run < expansion->start + size)
        run = find_run(expansion, expansion->start + size, MIN_FILLER_RUN, is_filler);
    if (run != 0)
        return run + MIN_FILLER_RUN / 2;
    if (table < LOWEST_GATE_ADDRESS || table + ENEMY_ATTRIBUTES_SIZE > VECTORS_ADDRESS)
        return 0;
    return table;
}

static void add_loader(Expansion *expansion, guint origin, guint hook)
{
    PlLayout *layout = expansion->layout;
    const guint parameters[N_LOADER_PARAMETERS] = {
        [LOADER_ORIGIN] = origin,
        [LOADER_OLD_RESET] = pl_read_word(layout->memory + RESET_VECTOR),
        [LOADER_MIRRORING] =
            pl_rom_get_board(expansion->rom).mirroring == PL_ROM_MIRRORING_HORIZONTAL,
        [LOADER_AREA_POINTER] = pl_layout_address(layout, PL_SYMBOL_AREA_POINTER),
        [LOADER_AREA_BANKS] = pl_layout_address(layout, PL_SYMBOL_AREA_BANKS),
        [LOADER_OBJECT_HIGH] = pl_layout_address(layout, PL_SYMBOL_OBJECT_HIGH),
        [LOADER_OBJECT_STREAM] = pl_layout_address(layout, PL_SYMBOL_OBJECT_STREAM),
        [LOADER_ENEMY_STREAM] = pl_layout_address(layout, PL_SYMBOL_ENEMY_STREAM),
    };

    link_loader(parameters, layout->memory + origin);
    layout->memory[hook] = PL_OPCODE_JSR;
    pl_write_word(layout->memory + hook + 1, origin + get_loader_offsets().load_streams);
}

static guint measure_additions(const PlLayout *old)
{
    const guint n_new_symbols = 3;

    return get_loader_offsets().size + PL_TABLE_REACH + (2 * PL_N_STREAMS + 1) * PL_N_POINTERS +
           G_N_ELEMENTS(loop_tables) * LOOP_CAPACITY + ENEMY_ATTRIBUTES_SIZE +
           pl_descriptor_measure(old, n_new_symbols);
}

/* Finds where everything can go, and changes nothing. */
static gboolean find_places(const PlGame *game, Expansion *expansion, GError **error)
{
    *expansion = (Expansion){ pl_game_get_origin(game), pl_game_get_rom(game),
                              pl_game_get_layout(game), .ignores_music = expansion->ignores_music };
    if (!check_board(game, error))
        return FALSE;

    guint size = measure_additions(expansion->old);
    guint hook = find_reader(expansion, PL_SYMBOL_OBJECT_HIGH, PL_PROGRAM_ADDRESS);
    if (hook == 0 || expansion->old->memory[hook] != PL_OPCODE_LDA_Y ||
        find_reader(expansion, PL_SYMBOL_OBJECT_HIGH, hook + PL_JUMP_SIZE) != 0)
        return refuse(error, _("it has code of its own that reads the levels."));
    expansion->hook = hook;

    expansion->start = find_run(expansion, LOWEST_LOADER_ADDRESS, size, is_in_pool);
    if (expansion->start == 0)
        expansion->start = find_run(expansion, LOWEST_LOADER_ADDRESS, size, is_filler);
    if (expansion->start == 0)
        return refuse(error, _("its levels leave no stretch long enough for the new tables."));

    expansion->gate = find_gate(expansion, size);
    return expansion->gate != 0 ||
           refuse(error, _("there is no room at its end for the code that starts the mapper."));
}

gboolean pl_game_can_expand(const PlGame *game)
{
    Expansion expansion = { 0 };

    if (pl_game_is_expanded(game))
        return !pl_game_get_layout(game)->is_lifted && pl_game_is_able(game, PL_ABILITY_WIDE_AREAS);
    if (pl_rom_is_disk(pl_game_get_rom(game)))
        return pl_game_foresee_conversion(game) != 0;
    return find_places(game, &expansion, NULL);
}

static void change_program(Expansion *expansion)
{
    PlLayout *layout = expansion->layout;
    LoaderOffsets offsets = get_loader_offsets();
    guint origin = expansion->start, gate = expansion->gate;

    pl_descriptor_erase(layout);
    memset(layout->memory + origin, 0, measure_additions(expansion->old));
    expansion->next = origin + offsets.size;
    if (gate == pl_layout_address(layout, PL_SYMBOL_ENEMY_ATTRIBUTES))
        move_table(expansion, PL_SYMBOL_ENEMY_ATTRIBUTES, ENEMY_ATTRIBUTES_SIZE,
                   ENEMY_ATTRIBUTES_SIZE, 0);
    move_tables(expansion);
    move_streams(expansion);
    add_loader(expansion, origin, expansion->hook);
    memcpy(layout->memory + gate, layout->memory + origin + offsets.gate,
           offsets.gate_end - offsets.gate);
    pl_write_word(layout->memory + RESET_VECTOR, gate);

    layout->symbols[PL_SYMBOL_POOL] = (PlSymbolValue){ 0 };
    pl_layout_define(layout, PL_SYMBOL_BANK_WINDOW, WINDOW_ADDRESS, BANK_SIZE);
    pl_layout_define(layout, PL_SYMBOL_DATA_BANKS, GAME_BANKS, DATA_BANKS);
    pl_descriptor_write(layout, layout->memory + expansion->next);
}

static PlRom *expand_rom(const PlGame *game, gboolean ignores_music, GError **error)
{
    PlRom *rom = pl_game_get_rom(game);
    const gsize size = (gsize)N_BANKS * BANK_SIZE;
    Expansion expansion = { .ignores_music = ignores_music };

    if (!find_places(game, &expansion, error))
        return NULL;

    g_autoptr(PlLayout) layout = pl_layout_revise(expansion.old, rom);
    g_autofree guint8 *prg = memset(g_malloc(size), PL_SPARE_BYTE, size);
    expansion.layout = layout;
    expansion.data = prg + HALF_PROGRAM;
    change_program(&expansion);
    memcpy(prg, layout->memory + PL_PROGRAM_ADDRESS, HALF_PROGRAM);
    memcpy(prg + size - HALF_PROGRAM, layout->memory + PL_PROGRAM_ADDRESS + HALF_PROGRAM,
           HALF_PROGRAM);

    g_autoptr(GBytes) contents = g_bytes_new_take(g_steal_pointer(&prg), size);
    PlRomChange change = { pl_rom_find_section(rom, PL_ROM_SECTION_PRG), contents };
    PlRomBoard board = pl_rom_get_board(rom);

    board.mapper = MAPPER_MMC3;
    return pl_rom_derive(rom, &change, 1, &board, error);
}

static PlGame *check_moved(PlGame *moved, GError **error)
{
    if (moved == NULL)
        refuse(error, _("its tables overlap, so its levels would not be the same afterwards."));
    return moved;
}

static PlGame *expand(const PlGame *game, gboolean ignores_music, GError **error)
{
    if (pl_game_is_expanded(game))
        return pl_game_copy(game);

    g_autoptr(PlRom) rom = expand_rom(game, ignores_music, error);
    return rom != NULL ? check_moved(pl_game_move_to_rom(game, rom), error) : NULL;
}

static PlGame *convert(const PlGame *game, GError **error)
{
    g_autoptr(PlRom) rom = pl_game_convert_disk(game, error);

    return rom != NULL ? check_moved(pl_game_move_to_lifted_rom(game, rom), error) : NULL;
}

PlGame *pl_game_expand(const PlGame *game, GError **error)
{
    if (pl_rom_is_disk(pl_game_get_rom(game)))
        return convert(game, error);

    g_autoptr(PlGame) roomy = pl_game_expand_room(game, error);
    if (roomy == NULL || !pl_game_is_able(roomy, PL_ABILITY_WIDE_AREAS))
        return g_steal_pointer(&roomy);

    PlGame *lifted = check_moved(pl_game_lift(roomy), error);
    if (lifted != NULL)
        pl_game_rescue_tunes(lifted, game);
    return lifted;
}

PlGame *pl_game_expand_room(const PlGame *game, GError **error)
{
    return expand(game, FALSE, error);
}

PlGame *pl_game_expand_over_music(const PlGame *game)
{
    return expand(game, TRUE, NULL);
}

PlRom *pl_game_build_playable_rom(const PlGame *game, GError **error)
{
    g_autoptr(GError) cause = NULL;
    PlRom *rom = pl_game_build_rom(game, &cause);

    if (rom != NULL)
        return rom;

    g_autoptr(PlGame) expanded = NULL;
    if (cause->code == PL_GAME_ERROR_OVER_BUDGET || cause->code == PL_GAME_ERROR_TABLE_FULL)
        expanded = pl_game_expand_room(game, NULL);
    if (expanded == NULL) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    /* It borrows only the room: what the editor shows as lost must be lost in play too. */
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);

        pl_game_edit_area(expanded, area->id)->abilities = area->abilities;
    }
    return pl_game_build_rom(expanded, error);
}
