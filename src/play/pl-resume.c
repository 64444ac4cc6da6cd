#include "play/pl-resume.h"

#include <glib/gi18n.h>

#include "game/art/pl-palettes.h"
#include "game/layout/pl-behaviour.h"
#include "game/layout/pl-engine-symbols.h"
#include "game/layout/pl-music-symbols.h"
#include "game/layout/pl-packets.h"
#include "game/model/pl-entrance.h"
#include "game/music/pl-tune-choices.h"
#include "level/format/pl-stream.h"
#include "music/model/pl-tune-id.h"
#include "nes/pl-opcodes.h"
#include "play/pl-enemy-cursor.h"
#include "play/pl-start.h"
#include "play/pl-steering.h"

#define STATUS_BAR_ROWS 2 /* of cells, above the grid */
#define ATTRIBUTES_OFFSET 0x3C0
#define ATTRIBUTES_SIZE 0x40
#define ATTRIBUTE_COLUMNS 8
#define PALETTE_MASK 3
#define MEMORY_SIZE (PL_NES_RAM_SIZE + PL_NES_WRAM_SIZE)
/* The last columns built may not be on the screen yet, but in buffers that no layout names. */
#define COLUMNS_IN_FLIGHT 2
/* The first game takes this many steps over a column, and builds it in the first. */
#define BUILDER_STEPS 4
#define BRANCH_MASK 0x1F /* the other bits choose the flag */
#define BRANCH_SIZE 2
#define MAX_LAG_FRAMES 3
/* By then what a game has queued for the screen is there, the flashing colour too. */
#define SETTLING_FRAMES 10

/* Patching an edit into the state of the running game
 *
 * The game's builder is run from column 0 to where it now stands, once in the old ROM and once in
 * the new, both times from the present state. What comes out the same in both is no part of the
 * edit and keeps its present value, so a broken brick stays broken. What differs is taken from the
 * new run. That covers the builder's private variables too, which no layout names.
 */

typedef struct {
    guint8 metatiles[PL_RUN_GRID_COLUMNS][PL_ROWS]; /* the last two pages, as a ring */
    guint8 memory[MEMORY_SIZE];
    guint8 enemy_stream[PL_WIDE_ENEMY_BYTES];
    guint32 effects; /* a hash of the enemies and scroll locks that columns have made */
} Replay;

static guint8 *get_memory(PlRun *run, guint offset)
{
    return offset < PL_NES_RAM_SIZE ? pl_nes_get_ram(run->nes) + offset
                                    : pl_nes_get_wram(run->nes) + (offset - PL_NES_RAM_SIZE);
}

static guint get_load_size(guint8 opcode)
{
    return opcode == PL_OPCODE_LDA_ZERO_PAGE ? 2 : opcode == PL_OPCODE_LDA_ABSOLUTE ? 3 : 0;
}

/* Between frames a game jumps on the spot, or goes back over one load until the NMI changes that.
 */
static gboolean is_idle(const PlNes *nes)
{
    guint16 at = pl_nes_get_registers(nes).pc;

    at += get_load_size(pl_nes_peek(nes, at));

    guint8 opcode = pl_nes_peek(nes, at), operand = pl_nes_peek(nes, at + 1);
    guint16 target = opcode == PL_OPCODE_JMP ? operand | pl_nes_peek(nes, at + 2) << 8
                                             : at + BRANCH_SIZE + (gint8)operand;
    return (opcode == PL_OPCODE_JMP || (opcode & BRANCH_MASK) == PL_OPCODE_BPL) &&
           target + get_load_size(pl_nes_peek(nes, target)) == at;
}

/* A frame that ran late leaves the CPU in the middle of the game's logic. */
static void finish_frame(PlNes *nes)
{
    for (guint i = 0; i < MAX_LAG_FRAMES && !is_idle(nes); i++)
        pl_nes_run_frame(nes, NULL, NULL);
}

/* A disk game runs from RAM, as does part of one that was moved to a cartridge. */
static guint find_end_of_ram(const PlRun *run)
{
    return pl_rom_is_disk(run->rom) ? PL_ADDRESS_SPACE : PL_PROGRAM_ADDRESS;
}

/* A snapshot of such a game brings the old levels with it. */
static void reload_changes(PlRun *next, const PlRun *run)
{
    const guint8 *old = pl_run_find_view(run, run->layout)->memory;
    const guint8 *new = pl_run_find_view(run, next->layout)->memory;

    for (guint address = PL_NES_WRAM_ADDRESS; address < find_end_of_ram(run); address++) {
        if (old[address] != new[address])
            pl_nes_poke(next->nes, address, new[address]);
    }
}

static void note_effects(PlRun *run, Replay *replay)
{
    static const PlSymbol traits[] = { PL_SYMBOL_ENEMY_ID, PL_SYMBOL_ENEMY_PAGE, PL_SYMBOL_ENEMY_X,
                                       PL_SYMBOL_ENEMY_Y };
    const guint32 factor = 31;

    replay->effects = replay->effects * factor + pl_run_get(run, PL_SYMBOL_SCROLL_LOCK);
    for (guint slot = 0; slot < pl_layout_size(run->layout, PL_SYMBOL_ENEMY_ACTIVE); slot++) {
        for (gsize i = 0;
             i < G_N_ELEMENTS(traits) && pl_run_get_at(run, PL_SYMBOL_ENEMY_ACTIVE, slot); i++)
            replay->effects = replay->effects * factor + pl_run_get_at(run, traits[i], slot);
    }
    pl_run_remove_enemies(run);
}

/* Between frames, the banks with the areas may be switched out. */
static guint8 peek_area(const PlRun *run, guint16 address)
{
    return run->layout->image != NULL && address >= PL_PROGRAM_ADDRESS
               ? run->layout->memory[address]
               : pl_nes_peek(run->nes, address);
}

/* Returns: (transfer full): the enemy stream of the player's area */
static PlStream *encode_enemies(const PlRun *run)
{
    return pl_enemy_stream_encode(pl_game_get_area(run->game, pl_run_get_player(run).area),
                                  pl_game_get_catalogue(run->game));
}

/* Of a wide stream, the console has only a few records in sight. */
static void note_enemy_stream(const PlRun *run, Replay *replay)
{
    guint16 address = pl_run_get_at(run, PL_SYMBOL_ENEMY_STREAM, 0) |
                      pl_run_get_at(run, PL_SYMBOL_ENEMY_STREAM, 1) << 8;

    if (pl_run_has_wide_enemies(run)) {
        g_autoptr(PlStream) stream = encode_enemies(run);

        memcpy(replay->enemy_stream, g_bytes_get_data(stream->bytes, NULL),
               MIN(g_bytes_get_size(stream->bytes), sizeof replay->enemy_stream));
        return;
    }
    for (gsize i = 0; i < PL_MAX_ENEMY_BYTES + PL_RECORD_SIZE; i++)
        replay->enemy_stream[i] = peek_area(run, address + i);
}

static gboolean replay_builder(PlRun *run, guint n_columns, Replay *replay)
{
    guint build_column = pl_run_get_build_column(run);

    pl_run_remove_enemies(run);
    if (!pl_run_rewind_builder(run, NULL))
        return FALSE;

    for (guint column = 0; column < n_columns; column++) {
        if (!pl_run_build_column(run, column, NULL))
            return FALSE;
        for (guint row = 0; row < PL_ROWS; row++)
            replay->metatiles[column % PL_RUN_GRID_COLUMNS][row] =
                pl_run_get_at(run, PL_SYMBOL_COLUMN_BUFFER, row);
        note_effects(run, replay);
    }
    pl_run_set_build_column(run, build_column);

    note_enemy_stream(run, replay);
    memcpy(replay->memory, pl_nes_get_ram(run->nes), PL_NES_RAM_SIZE);
    memcpy(replay->memory + PL_NES_RAM_SIZE, pl_nes_get_wram(run->nes), PL_NES_WRAM_SIZE);
    return TRUE;
}

static void take_byte(PlRun *next, const Replay *after, guint address)
{
    guint offset = address - PL_NES_WRAM_ADDRESS;

    if (address < PL_NES_RAM_SIZE)
        pl_nes_poke(next->nes, address, after->memory[address]);
    else if (offset < PL_NES_WRAM_SIZE)
        pl_nes_poke(next->nes, address, after->memory[PL_NES_RAM_SIZE + offset]);
}

/* The builder's cursor is taken whole, since after an entry by pipe it matches neither replay. So
 * are the copies of the streams, in which the engine works while an area is wide. */
static void merge_memory(PlRun *next, PlRun *run, const Replay *before, const Replay *after)
{
    guint n_slots = pl_layout_get_n_slots(next->layout);
    const struct {
        PlSymbol symbol;
        guint size;
    } cursor[] = {
        { PL_SYMBOL_STREAM_POSITION, 1 },
        { PL_SYMBOL_RECORD_PAGE, 1 },
        { PL_SYMBOL_PAGE_COUNTED, 1 },
        { PL_SYMBOL_SLOT_OFFSETS, n_slots },
        { PL_SYMBOL_SLOT_LEFT, n_slots },
        { PL_SYMBOL_OBJECT_READER, pl_layout_size(next->layout, PL_SYMBOL_OBJECT_READER) },
        { PL_SYMBOL_OBJECT_COPY, PL_STREAM_WINDOW },
        { PL_SYMBOL_ENEMY_COPY, PL_MAX_ENEMY_BYTES + 1 },
    };

    for (guint offset = 0; offset < MEMORY_SIZE; offset++) {
        if (before->memory[offset] == after->memory[offset])
            *get_memory(next, offset) = *get_memory(run, offset);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(cursor); i++) {
        for (guint j = 0; pl_layout_has(next->layout, cursor[i].symbol) && j < cursor[i].size; j++)
            take_byte(next, after, pl_layout_address(next->layout, cursor[i].symbol) + j);
    }
}

static void tint_cell(PlRun *run, guint table, guint x, guint y, guint palette)
{
    guint offset = y / 2 * ATTRIBUTE_COLUMNS + x / 2;
    guint16 address =
        PL_NES_NAMETABLE_ADDRESS + table * PL_NAMETABLE_SIZE + ATTRIBUTES_OFFSET + offset;
    guint shift = y % 2 * 4 + x % 2 * 2;
    guint8 attribute =
        (pl_nes_peek_video(run->nes, address) & ~(PALETTE_MASK << shift)) | palette << shift;

    pl_nes_poke_video(run->nes, address, attribute);
    pl_run_set_at(run, PL_SYMBOL_ATTRIBUTE_COPY, table * ATTRIBUTES_SIZE + offset, attribute);
}

static void put_cell(PlRun *run, guint column, guint row, guint8 metatile)
{
    PlMetatileParts parts = pl_layout_read_metatile(run->layout, metatile);
    guint table = column / PL_PAGE_COLUMNS % 2;
    guint x = column % PL_PAGE_COLUMNS;
    guint y = row + STATUS_BAR_ROWS;
    guint16 corner =
        PL_NES_NAMETABLE_ADDRESS + table * PL_NAMETABLE_SIZE + 2 * (y * PL_NAMETABLE_COLUMNS + x);

    for (guint i = 0; i < PL_METATILE_TILES; i++)
        pl_nes_poke_video(run->nes, corner + i % 2 * PL_NAMETABLE_COLUMNS + i / 2, parts.tiles[i]);
    tint_cell(run, table, x, y, parts.palette);
    pl_run_set_cell(run, column, row, pl_layout_get_grid_metatile(run->layout, metatile));
}

static gboolean patch_metatiles(PlRun *next, guint n_columns, const Replay *before,
                                const Replay *after)
{
    for (guint column = n_columns - MIN(n_columns, PL_RUN_GRID_COLUMNS); column < n_columns;
         column++) {
        for (guint row = 0; row < PL_ROWS; row++) {
            guint8 metatile = after->metatiles[column % PL_RUN_GRID_COLUMNS][row];

            if (metatile == before->metatiles[column % PL_RUN_GRID_COLUMNS][row])
                continue;
            if (column + COLUMNS_IN_FLIGHT >= n_columns)
                return FALSE;
            put_cell(next, column, row, metatile);
        }
    }
    return TRUE;
}

/* All that the game has read must be as it was, and what comes next must still be out of sight. */
static gboolean patch_enemy_cursor(PlRun *next, const PlRun *run, const Replay *before,
                                   const Replay *after)
{
    g_autoptr(PlStream) stream = encode_enemies(next);
    guint position = pl_run_get_enemy_cursor(run);
    int first_unseen =
        (pl_run_get_player(next).screen_x + PL_RUN_PAGE + PL_RUN_CELL - 1) / PL_RUN_CELL;

    if (position > sizeof before->enemy_stream ||
        memcmp(before->enemy_stream, after->enemy_stream, position) != 0)
        return FALSE;

    for (guint i = 0; i < stream->n_parsed; i++) {
        const PlRecord *record = &g_array_index(stream->records, PlRecord, i);

        if (record->offset >= position && record->column < first_unseen &&
            record->item != PL_NO_ID &&
            memcmp(before->enemy_stream + record->offset, after->enemy_stream + record->offset,
                   PL_RECORD_SIZE) != 0)
            return FALSE;
    }
    pl_run_set_enemy_cursor(next, stream, position);
    return TRUE;
}

static gboolean have_same_pointers(const PlGame *game, const PlGame *other)
{
    if (pl_game_get_n_areas(game) != pl_game_get_n_areas(other))
        return FALSE;
    for (guint i = 0; i < pl_game_get_n_areas(game); i++) {
        const PlArea *area = pl_game_get_area_at(game, i);
        const PlArea *other_area = pl_game_get_area_at(other, i);

        if (area->id != other_area->id || area->type != other_area->type)
            return FALSE;
    }
    return TRUE;
}

/* The console keeps tiles and colours that it took from the ROM, so that must be the same. Nor
 * can it go on without the engine that a reset would have given it. */
static gboolean can_patch(const PlRun *next, const PlRun *run, PlId id)
{
    return id != PL_NO_ID && pl_rom_get_mapper(next->rom) == pl_rom_get_mapper(run->rom) &&
           next->layout->is_lifted == run->layout->is_lifted &&
           pl_game_get_rom_revision(next->game) == pl_game_get_rom_revision(run->game) &&
           have_same_pointers(next->game, run->game) &&
           pl_header_equal(&pl_game_get_area(next->game, id)->header,
                           &pl_game_get_area(run->game, id)->header);
}

/* Gives @next, which was just switched on, the state of @run, changed as their games differ.
 * Returns: %FALSE, with @next in no useful state, if that is in more than metatiles and what lies
 * ahead */
static gboolean patch(PlRun *next, PlRun *run)
{
    finish_frame(run->nes);

    PlId id = pl_run_get_player(run).area;
    guint n_columns = pl_run_get_build_column(run) +
                      (pl_run_get(run, PL_SYMBOL_BUILDER_TASK) % BUILDER_STEPS != 0);

    if (!can_patch(next, run, id))
        return FALSE;

    g_autofree Replay *before = g_new0(Replay, 1);
    g_autofree Replay *after = g_new0(Replay, 1);
    g_autoptr(PlRun) old = pl_run_copy(run);

    pl_run_take_state(next, run);
    reload_changes(next, run);
    pl_run_look_up_loop_key(next, pl_run_get(next, PL_SYMBOL_WORLD));
    if (!replay_builder(old, n_columns, before) || !replay_builder(next, n_columns, after) ||
        before->effects != after->effects)
        return FALSE;

    merge_memory(next, run, before, after);
    return patch_metatiles(next, n_columns, before, after) &&
           patch_enemy_cursor(next, run, before, after);
}

/* Other music
 *
 * A change to one tune moves them all, and the driver holds addresses and a place in an order. So
 * it is asked again for what it was playing, which it takes up before it reads any of those.
 */

static gboolean has_moved_tunes(const PlGame *game, const PlGame *other)
{
    const guint8 *data = pl_game_get_rom_data(game), *other_data = pl_game_get_rom_data(other);

    for (gsize offset = 0; offset < pl_game_get_rom_size(game); offset++) {
        if (data[offset] != other_data[offset] &&
            pl_game_is_byte_held(game, PL_PART_BIT(PL_PART_MUSIC), offset))
            return TRUE;
    }
    return FALSE;
}

static PlTuneChoice find_tune_choice(const PlRun *run)
{
    const PlArea *area = pl_game_get_area(run->game, pl_run_get_player(run).area);

    if (area != NULL && pl_header_walks_in(&area->header) &&
        pl_run_get(run, PL_SYMBOL_ENTRY_MODE) != PL_ENTRY_RISE)
        return PL_CHOICE_PIPE;
    if (pl_run_get(run, PL_SYMBOL_CLOUD))
        return PL_CHOICE_CLOUD;
    return PL_CHOICE_WATER + pl_run_get(run, PL_SYMBOL_AREA_TYPE) % PL_N_AREA_TYPES;
}

/* Returns: the byte with which the ROM of @run asks for the tune of its area */
static guint8 get_chosen_tune(const PlRun *run)
{
    if (pl_run_get(run, PL_SYMBOL_OWN_TUNE) != 0)
        return pl_tune_id_get_bit(pl_tune_id_from_setup(pl_run_get(run, PL_SYMBOL_OWN_TUNE)));

    guint8 bits = pl_layout_has(run->layout, PL_SYMBOL_MUSIC_CHOICES)
                      ? pl_layout_read(run->layout, PL_SYMBOL_MUSIC_CHOICES, find_tune_choice(run))
                      : 0;

    return bits != 0 ? bits : pl_tune_id_get_bit(PL_TUNE_AREA_SILENCE);
}

typedef struct {
    guint8 area, jingle; /* the bits of one or the other, or of neither */
} Cue;

/* Returns: what the driver plays in the next frame */
static Cue get_cue(const PlRun *run)
{
    Cue cue = { pl_run_get(run, PL_SYMBOL_MUSIC_AREA_QUEUE),
                pl_run_get(run, PL_SYMBOL_MUSIC_JINGLE_QUEUE) };

    if (cue.area == 0 && cue.jingle == 0)
        return (Cue){ pl_run_get(run, PL_SYMBOL_MUSIC_AREA_PLAYING),
                      pl_run_get(run, PL_SYMBOL_MUSIC_JINGLE_PLAYING) };
    return cue.jingle != 0 ? (Cue){ .jingle = cue.jingle } : cue;
}

static gboolean is_hurry_jingle(Cue cue)
{
    return cue.jingle == pl_tune_id_get_bit(PL_TUNE_HURRY);
}

/* After the hurry jingle the driver would go back to its old place, so that is left out. */
static void ask_for(PlRun *run, Cue cue)
{
    if (is_hurry_jingle(cue)) {
        cue = (Cue){ .area = get_chosen_tune(run) };
        if (pl_layout_has(run->layout, PL_SYMBOL_MUSIC_HURRY_STEP))
            pl_run_set(run, PL_SYMBOL_MUSIC_HURRY,
                       pl_layout_read(run->layout, PL_SYMBOL_MUSIC_HURRY_STEP, 0));
    }
    pl_run_set(run, PL_SYMBOL_TUNE_PLACE, 0);
    pl_run_set(run, PL_SYMBOL_MUSIC_AREA_QUEUE, cue.area);
    pl_run_set(run, PL_SYMBOL_MUSIC_JINGLE_QUEUE, cue.jingle);
}

static gboolean plays_finale(const PlRun *run)
{
    const PlLayout *view = pl_run_find_view(run, run->layout);

    return pl_run_get(run, PL_SYMBOL_MODE) == PL_MODE_VICTORY &&
           pl_layout_has(view, PL_SYMBOL_FINALE_PLAYING) &&
           pl_nes_peek(run->nes, pl_layout_address(view, PL_SYMBOL_FINALE_PLAYING)) != 0;
}

/* Returns: whether @cue is for the area's own tune, which may be one that has come to its end */
static gboolean is_areas_own(const PlRun *run, Cue cue)
{
    if (!pl_run_is_in_area(run))
        return FALSE;
    if (cue.area == 0 && cue.jingle == 0)
        return pl_run_get_player(run).status == PL_PLAYER_IN_CONTROL;
    return cue.area == get_chosen_tune(run) || is_hurry_jingle(cue);
}

/* @next has the state of @run. */
static void renew_music(PlRun *next, const PlRun *run)
{
    Cue cue = plays_finale(run) ? (Cue){ .area = 1 } : get_cue(run);

    if (is_areas_own(run, cue) && get_chosen_tune(next) != get_chosen_tune(run))
        ask_for(next, cue.jingle != 0 ? cue : (Cue){ .area = get_chosen_tune(next) });
    else if (has_moved_tunes(next->game, run->game))
        ask_for(next, cue);
}

/* Entering the area anew */

static void carry(PlRun *next, const PlRun *run, PlSymbol symbol, guint count)
{
    for (guint i = 0; i < count; i++)
        pl_run_set_at(next, symbol, i, pl_run_get_at(run, symbol, i));
}

/* Brings @next, which is no further than its title, to the screen that @run shows. The player is
 * left above that. */
static gboolean enter_screen(PlRun *next, const PlRun *run, GError **error)
{
    PlPlayer player = pl_run_get_player(run);
    PlCameraMove move = { .screen_x = player.screen_x, .subject_x = -1 };
    PlPlace place = {
        .area = player.area,
        .pointer = player.pointer,
        .world = player.world,
        .level = pl_run_get(run, PL_SYMBOL_LEVEL),
        .area_number = pl_run_get(run, PL_SYMBOL_AREA_NUMBER),
    };
    PlStartOptions options = {
        .power = MIN(pl_run_get(run, PL_SYMBOL_PLAYER_POWER), PL_POWER_FIERY),
        .second_quest = pl_run_get(run, PL_SYMBOL_SECOND_QUEST),
    };

    if (player.area != PL_NO_ID && pl_game_get_area(next->game, player.area) == NULL) {
        g_set_error_literal(error, PL_GAME_ERROR, PL_GAME_ERROR_NO_SUCH_AREA,
                            _("The area that was being played has been deleted."));
        return FALSE;
    }
    if (!pl_start_load_area(next, &place, &options, error))
        return FALSE;
    carry(next, run, PL_SYMBOL_TIMER_DIGITS, PL_RUN_TIMER_DIGITS);
    return pl_run_move_camera(next, &move, error);
}

static gboolean reenter(PlRun *next, const PlRun *run, GError **error)
{
    static const PlSymbol carried[] = {
        PL_SYMBOL_PLAYER_PAGE, PL_SYMBOL_PLAYER_X,       PL_SYMBOL_PLAYER_Y_HIGH,
        PL_SYMBOL_PLAYER_Y,    PL_SYMBOL_PLAYER_SPEED_X, PL_SYMBOL_PLAYER_SPEED_Y,
        PL_SYMBOL_SCROLL_LOCK, PL_SYMBOL_INVINCIBLE,     PL_SYMBOL_LOOP_CHECKS,
        PL_SYMBOL_LOOP_PASSES,
    };

    pl_nes_power(next->nes);
    if (!enter_screen(next, run, error))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(carried); i++)
        carry(next, run, carried[i], 1);
    /* Any vine that he was climbing is gone. */
    pl_run_set(next, PL_SYMBOL_PLAYER_STATE,
               MIN(pl_run_get(run, PL_SYMBOL_PLAYER_STATE), PL_STATE_FALLING));
    if (pl_run_get(run, PL_SYMBOL_MUSIC_HURRY) != 0)
        ask_for(next, (Cue){ .jingle = pl_tune_id_get_bit(PL_TUNE_HURRY) });
    return TRUE;
}

/* Another look on the same levels
 *
 * The console has taken colours, text and tiles from the ROM, and no layout says where all of that
 * has gone. So the same screen is entered anew in both ROMs, and what differs between those is
 * given to the running game, wherever it still has the old value. The player stays out of both, or
 * other rules would have him change them.
 */

gboolean pl_resume_is_restyling(const PlGame *game, const PlGame *other)
{
    /* A ROM that was opened anew may have other code. */
    if (pl_game_get_original(game) != pl_game_get_original(other))
        return FALSE;
    for (PlPartId id = 0; id < PL_N_PARTS; id++) {
        const PlPart *part = pl_game_get_part(game, id);

        if (!pl_part_is_in_place(part) && !part->equal(game, other))
            return FALSE;
    }
    return TRUE;
}

/* A disk game's tiles are in RAM too. */
static void reload_tiles(PlRun *next, const PlRun *run)
{
    const guint8 *old = pl_run_find_view(run, run->layout)->tile_sets[PL_AREA_OVERWORLD].bytes;
    const guint8 *new = pl_run_find_view(run, next->layout)->tile_sets[PL_AREA_OVERWORLD].bytes;

    for (guint address = 0; address < PL_TILES_SIZE && pl_rom_is_disk(next->rom); address++) {
        if (old[address] != new[address])
            pl_nes_poke_video(next->nes, address, new[address]);
    }
}

/* Returns: whether the console may have copied anything but tiles that now differs */
static gboolean has_stale_copies(const PlGame *game, const PlGame *other)
{
    static const PlPartId copied[] = { PL_PART_COLOURS, PL_PART_METATILES, PL_PART_TEXT,
                                       PL_PART_TITLE, PL_PART_RULES };

    for (gsize i = 0; i < G_N_ELEMENTS(copied); i++) {
        if (!pl_game_get_part(game, copied[i])->matches(game, other))
            return TRUE;
    }
    return FALSE;
}

/* Returns: whether the screen shows an area: under the title, in play, or when it has been won */
static gboolean shows_area(const PlRun *run)
{
    if (pl_run_get(run, PL_SYMBOL_MODE) == PL_MODE_VICTORY)
        return pl_run_get(run, PL_SYMBOL_LOADED_LIST) != PL_LIST_ENDING;
    return pl_run_is_at_title(run) || pl_run_is_in_area(run);
}

/* Returns: (transfer full) (nullable): the game of @model, entered anew at the screen of @run */
static PlRun *enter_beside(const PlRun *model, const PlRun *run)
{
    g_autoptr(PlRun) twin = pl_run_copy(model);
    gboolean shows_title = pl_run_is_at_title(run) && pl_run_get_player(run).screen_x == 0;

    pl_nes_power(twin->nes);
    if (!pl_run_until(twin, pl_run_is_at_title))
        return NULL;
    if (!shows_title && !(pl_run_choose_player(twin, run) && enter_screen(twin, run, NULL)))
        return NULL;
    for (guint i = 0; i < SETTLING_FRAMES; i++)
        pl_run_frame(twin, NULL, NULL);
    return g_steal_pointer(&twin);
}

static void carry_video(PlRun *next, const PlRun *before, const PlRun *after, guint start,
                        guint size)
{
    for (guint address = start; address < start + size; address++) {
        if (pl_nes_peek_video(next->nes, address) == pl_nes_peek_video(before->nes, address))
            pl_nes_poke_video(next->nes, address, pl_nes_peek_video(after->nes, address));
    }
}

/* A game may keep the colours in RAM as well, and send them all whenever one changes. */
static void carry_kept_colours(PlRun *next, const PlRun *before, const PlRun *after)
{
    const guint8 *old = pl_nes_get_ram(before->nes), *new = pl_nes_get_ram(after->nes);
    guint8 *ram = pl_nes_get_ram(next->nes);

    for (guint slot = 0; slot < PL_N_COLOUR_SLOTS; slot++) {
        guint8 from = pl_nes_peek_video(before->nes, PL_NES_PALETTE_ADDRESS + slot);
        guint8 to = pl_nes_peek_video(after->nes, PL_NES_PALETTE_ADDRESS + slot);

        for (guint at = 0; at < PL_NES_RAM_SIZE && from != to; at++) {
            if (ram[at] == from && old[at] == from && new[at] == to)
                ram[at] = to;
        }
    }
}

/* The Lost Levels copies each brother's name, colours and physics over its own tables. */
static void carry_program(PlRun *next, const PlRun *run, const PlRun *before, const PlRun *after)
{
    for (guint address = PL_NES_WRAM_ADDRESS; address < find_end_of_ram(run); address++) {
        guint8 wanted = pl_nes_peek(after->nes, address);

        if (pl_nes_peek(next->nes, address) != wanted &&
            pl_nes_peek(run->nes, address) == pl_nes_peek(before->nes, address))
            pl_nes_poke(next->nes, address, wanted);
    }
}

/* Gives @next the state of @run in its own look. Returns: %FALSE, as patch() does, if it cannot */
static gboolean restyle(PlRun *next, PlRun *run)
{
    if (!pl_resume_is_restyling(next->game, run->game))
        return FALSE;
    finish_frame(run->nes);
    pl_run_take_state(next, run);
    reload_changes(next, run);
    reload_tiles(next, run);
    renew_music(next, run);
    if (!shows_area(run) || !has_stale_copies(next->game, run->game))
        return TRUE;

    g_autoptr(PlRun) before = enter_beside(run, run);
    g_autoptr(PlRun) after = enter_beside(next, run);
    /* The next area will have the new look, which is better than to lose the game for it. */
    if (before == NULL || after == NULL)
        return TRUE;
    carry_video(next, before, after, PL_NES_NAMETABLE_ADDRESS, 2 * PL_NAMETABLE_SIZE);
    carry_video(next, before, after, PL_NES_PALETTE_ADDRESS, PL_N_COLOUR_SLOTS);
    carry_kept_colours(next, before, after);
    carry_program(next, run, before, after);
    return TRUE;
}

/* Choosing between them */

static PlResumeResult carry_over(PlRun *next, PlRun *run, GError **error)
{
    if (g_bytes_equal(pl_rom_get_bytes(next->rom), pl_rom_get_bytes(run->rom))) {
        PlNes *unused = next->nes;

        next->nes = run->nes;
        run->nes = unused;
        return PL_RESUME_UNCHANGED;
    }
    if (pl_run_get(run, PL_SYMBOL_MODE) != PL_MODE_PLAY) {
        gboolean has_begun =
            pl_run_get(run, PL_SYMBOL_MODE) != PL_MODE_TITLE || pl_run_is_at_title(run);

        return has_begun && restyle(next, run) ? PL_RESUME_PATCHED : PL_RESUME_RESTARTED;
    }
    if (!pl_run_until(run, pl_run_is_in_area))
        return PL_RESUME_RESTARTED;
    if (patch(next, run) || restyle(next, run))
        return PL_RESUME_PATCHED;
    return reenter(next, run, error) ? PL_RESUME_REENTERED : PL_RESUME_FAILED;
}

PlResumeResult pl_resume(PlRun *run, const PlGame *game, GError **error)
{
    g_return_val_if_fail(run != NULL && game != NULL, PL_RESUME_FAILED);

    g_autoptr(PlRun) next = pl_run_new(game, error);
    PlResumeResult result = next != NULL ? carry_over(next, run, error) : PL_RESUME_FAILED;

    if (result != PL_RESUME_FAILED) {
        PlRun old = *run;

        next->invincible = run->invincible;
        *run = *next;
        *next = old;
    }
    return result;
}
