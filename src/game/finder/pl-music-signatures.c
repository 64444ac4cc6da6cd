/* A hack that has changed how the driver finds its patterns is not known by these, so its tunes are
 * left alone. Changes to how they sound do not matter. */
#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-music-symbols.h"

#define N_PERIODS 51
#define MOST_ODD_PERIODS 8
#define HIGHEST_PERIOD_BYTE 7
#define REST_CODE 4
#define LENGTHS_SIZE 48
#define FINALE_LENGTHS_SIZE 16
#define N_TIMBRES 2
/* More than this between the index and the periods is not all music. */
#define LARGEST_POOL 2048

// clang-format off
#define S PL_TAKE
#define S_PLUS PL_TAKE_PLUS

static const PlSignature order =
    { "A0 ^.. 8C .... A0 00 8C wwww 8D wwww C9 01 D0 .. EE .... AC .... C0 ^.. D0 .. A0 ^.. D0 .. A0 08 8C .... C8 4A 90 FC B9 wwww A8",
      { S(MUSIC_ORDER_START), S(MUSIC_JINGLE_PLAYING), S(MUSIC_AREA_PLAYING), S(MUSIC_ORDER_END), S(MUSIC_ORDER_LOOP), S_PLUS(MUSIC_POOL, 1) } };
static const PlSignature header =
    { "4A 90 FC B9 .... A8 B9 wwww 8D .... B9 .... 85 .. B9 .... 85 .. B9 .... 8D .... B9 .... 8D .... B9 .... 8D .... 8D .... A9 01", { S(MUSIC_SCRATCH) } };
static const PlSignature looping =
    { "AD .... C9 40 D0 .. AD .... D0 .. 29 04 D0 .. AD .... 29 5F D0 .. A9 00 8D .... 8D .... 8D 08 40" };
static const PlSignature hurry = { "C9 40 D0 .. A2 ^.. 8E .. ..", { S(MUSIC_HURRY_STEP) } };
static const PlSignature signatures[] = {
    { "^AD .... D0 04 8D 15 40 60 A9 FF 8D 17 40", { S(MUSIC_DRIVER) } },
    { "AD wwww D0 .. AD wwww D0 .. AD .... 0D .... D0 .. 60 8D .... C9 01 D0", { S(MUSIC_JINGLE_QUEUE), S(MUSIC_AREA_QUEUE) } },
    { "A2 00 A8 B9 .... F0 .. 9D 02 40 B9 wwww 09 08", { S(MUSIC_PERIODS) } },
    { "29 07 18 6D .... 6D wwww A8 B9 ^.. .. 60", { S(MUSIC_HURRY), S(MUSIC_LENGTHS) } },
    { "D0 .. AD .... 29 ^.. F0 .. 8A C9", { S(MUSIC_HELD_TUNES) } },
    { "8D 08 40 AD .... 29 ^.. F0 .. CE", { S(MUSIC_DRUM_TUNES) } },
};
static const PlSignature choices = { "F0 02 A0 04 B9 wwww 8D .... 60", { S(MUSIC_CHOICES) } };

static const PlSignature finale =
    { "8D wwww EE .... AC .... C0 ^.. D0 03 4C .... B9 .... A8 B9 wwww 8D .... B9 .... 85 .. B9 .... 85",
      { S(FINALE_PLAYING), S(FINALE_ORDER_END), S(FINALE_POOL) } };
static const PlSignature finale_signatures[] = {
    { "^A9 FF 8D 17 40 A9 0F 8D 15 40 20 .... 20 .... A9 00", { S(FINALE_DRIVER) } },
    { "29 07 18 6D .... A8 B9 ^.. .. 60", { S(FINALE_LENGTHS) } },
    { "A2 80 8E 83 40 A8 B9 wwww 8D 83 40", { S(FINALE_WAVE_PERIODS) } },
    { "A0 00 C8 4A 90 FC B9 wwww A8", { S_PLUS(FINALE_TIMBRES, 1) } },
};
// clang-format on

static guint read_word(const PlLayout *layout, PlSymbol table, guint index)
{
    return pl_layout_read(layout, table, index) | pl_layout_read(layout, table, index + 1) << 8;
}

static void end_pool(PlLayout *layout, PlSymbol pool, guint end)
{
    guint start = pl_layout_address(layout, pool);

    if (end > start && end - start <= LARGEST_POOL)
        layout->symbols[pool].size = end - start;
    else
        pl_layout_forget(layout, pool);
}

/* Some hacks put an end to hurrying by storing the step where nothing reads it. */
static void follow_hurry(PlLayout *layout, const PlProgram *program)
{
    const guint to_operand = 2;

    if (pl_signature_follow(&hurry, program, layout).block != NULL &&
        read_word(layout, PL_SYMBOL_MUSIC_HURRY_STEP, to_operand) !=
            pl_layout_address(layout, PL_SYMBOL_MUSIC_HURRY))
        pl_layout_forget(layout, PL_SYMBOL_MUSIC_HURRY_STEP);
}

static gboolean has_periods(const PlLayout *layout)
{
    guint n_periods = 0;

    for (guint code = 0; code < 2 * N_PERIODS; code += 2)
        n_periods += pl_layout_read(layout, PL_SYMBOL_MUSIC_PERIODS, code) <= HIGHEST_PERIOD_BYTE &&
                     pl_layout_read(layout, PL_SYMBOL_MUSIC_PERIODS, code + 1) != 0;
    return n_periods >= N_PERIODS - MOST_ODD_PERIODS &&
           pl_layout_read(layout, PL_SYMBOL_MUSIC_PERIODS, REST_CODE + 1) == 0;
}

static void follow_driver(PlLayout *layout, const PlProgram *program)
{
    pl_signature_follow(&choices, program, layout);
    if (pl_signature_follow(&order, program, layout).block == NULL)
        return;
    pl_signature_follow_all(signatures, G_N_ELEMENTS(signatures), program, layout);
    follow_hurry(layout, program);
    layout->symbols[PL_SYMBOL_MUSIC_PERIODS].size = 2 * N_PERIODS;
    layout->symbols[PL_SYMBOL_MUSIC_LENGTHS].size = LENGTHS_SIZE;
    end_pool(layout, PL_SYMBOL_MUSIC_POOL, pl_layout_address(layout, PL_SYMBOL_MUSIC_PERIODS));
    if (pl_signature_follow(&looping, program, layout).block == NULL ||
        pl_signature_follow(&header, program, layout).block == NULL ||
        pl_layout_address(layout, PL_SYMBOL_MUSIC_SCRATCH) !=
            pl_layout_address(layout, PL_SYMBOL_MUSIC_POOL))
        pl_layout_forget(layout, PL_SYMBOL_MUSIC_POOL);
    pl_layout_forget(layout, PL_SYMBOL_MUSIC_SCRATCH);
}

/* Its pool ends at the first waveform. */
static void follow_finale(PlLayout *layout, const PlProgram *program)
{
    if (pl_signature_follow(&finale, program, layout).block == NULL)
        return;
    pl_signature_follow_all(finale_signatures, G_N_ELEMENTS(finale_signatures), program, layout);
    layout->symbols[PL_SYMBOL_FINALE_LENGTHS].size = FINALE_LENGTHS_SIZE;

    guint end = pl_layout_address(layout, PL_SYMBOL_FINALE_WAVE_PERIODS);
    for (guint i = 0; i < N_TIMBRES; i++)
        end = MIN(end, read_word(layout, PL_SYMBOL_FINALE_TIMBRES,
                                 pl_layout_read(layout, PL_SYMBOL_FINALE_TIMBRES, i)));
    end_pool(layout, PL_SYMBOL_FINALE_POOL, end);
}

void pl_music_signatures_follow(PlLayout *layout, const PlProgram *program)
{
    if (layout->n_files > 0)
        follow_finale(layout, program);
    else
        follow_driver(layout, program);
}

void pl_music_find_bank(PlLayout *layout, PlRom *rom)
{
    guint window = pl_layout_address(layout, PL_SYMBOL_MUSIC_PERIODS) / PL_BANK_SIZE;
    guint8 *bank = &layout->symbols[PL_SYMBOL_MUSIC_PERIODS].banking.banks[window];
    gboolean had_image = layout->image != NULL;

    if (layout->is_look_described || !pl_layout_has(layout, PL_SYMBOL_MUSIC_POOL) ||
        has_periods(layout))
        return;
    if (!had_image)
        layout->image = g_bytes_ref(pl_rom_get_bytes(rom));
    for (guint number = 1; number <= MIN(layout->prg_size / PL_BANK_SIZE, G_MAXUINT8); number++) {
        *bank = number;
        if (has_periods(layout) &&
            pl_layout_address(layout, PL_SYMBOL_MUSIC_POOL) / PL_BANK_SIZE == window) {
            layout->symbols[PL_SYMBOL_MUSIC_POOL].banking.banks[window] = number;
            layout->symbols[PL_SYMBOL_MUSIC_DRIVER].banking.banks[window] = number;
            return;
        }
    }
    if (!had_image)
        g_clear_pointer(&layout->image, g_bytes_unref);
    pl_layout_forget(layout, PL_SYMBOL_MUSIC_PERIODS);
}
