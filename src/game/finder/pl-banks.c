#include "game/finder/pl-banks.h"

#include "nes/pl-opcodes.h"

#define MAX_BANKS G_MAXUINT8
#define RAM_WINDOW (PL_NES_WRAM_ADDRESS / PL_BANK_SIZE)
#define NO_WINDOW 0

#define CALL_SIZE 3

/* So that a signature may run on from one bank into the next. */
#define OVERHANG 96

/* Data has a call or two by chance. */
#define SURE_CALLS 8

/* By chance about one address in a hundred comes just after an end marker. */
#define LEAST_STREAMS 4
#define LEAST_SHARE 4 /* a quarter */

typedef struct {
    const guint8 *bytes;
    GArray *calls; /* guint16: each address that it may call or jump to, once */
    guint window;
    guint n_own_calls;
} Bank;

struct PlBanks {
    Bank banks[MAX_BANKS];
    guint n_banks;
    PlCodeBlock blocks[MAX_BANKS];
    guint n_blocks;
};

/* Code */

static GArray *list_calls(const guint8 *bytes)
{
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(guint16));
    g_autofree guint8 *is_listed = g_malloc0(PL_ADDRESS_SPACE);

    for (guint at = 0; at + CALL_SIZE <= PL_BANK_SIZE; at++) {
        guint16 target = bytes[at + 1] | bytes[at + 2] << 8;

        if ((bytes[at] == PL_OPCODE_JSR || bytes[at] == PL_OPCODE_JMP) && !is_listed[target]) {
            is_listed[target] = TRUE;
            g_array_append_val(calls, target);
        }
    }
    return calls;
}

/* Returns: how many calls of @from land just past the end of a routine, if @to is in @window */
static guint count_landings(const Bank *from, const Bank *to, guint window)
{
    guint count = 0;

    for (guint i = 0; i < from->calls->len; i++) {
        guint target = g_array_index(from->calls, guint16, i);
        guint at = target % PL_BANK_SIZE;

        count += target / PL_BANK_SIZE == window && at >= CALL_SIZE &&
                 (to->bytes[at - 1] == PL_OPCODE_RTS || to->bytes[at - CALL_SIZE] == PL_OPCODE_JMP);
    }
    return count;
}

static void find_window(Bank *bank)
{
    for (guint window = RAM_WINDOW; window < PL_N_WINDOWS; window++) {
        guint count = count_landings(bank, bank, window);

        if (count > bank->n_own_calls) {
            bank->window = window;
            bank->n_own_calls = count;
        }
    }
}

static gboolean is_surely_code(const Bank *bank)
{
    return bank->n_own_calls >= SURE_CALLS;
}

static gboolean runs_elsewhere(const Bank *bank, guint window)
{
    return is_surely_code(bank) && bank->window != window;
}

/* Where calls do not tell, banks are taken to follow each other as they do in the file.
 * Returns: the entry of a PlBanking for @window, while the code of bank @number runs */
static guint8 find_neighbour(const PlBanks *banks, guint number, guint window)
{
    const Bank *bank = &banks->banks[number];
    guint next_in_file = number + window - bank->window;
    guint64 best_score = 0;
    guint8 best = 0;

    if (window == bank->window)
        return number + 1;
    for (guint i = 0; i < banks->n_banks; i++) {
        const Bank *other = &banks->banks[i];

        /* Most boards have only RAM there, and an edit can make any bank of areas seem to call it.
         */
        if (window == RAM_WINDOW && !is_surely_code(other))
            continue;
        if (other->window != window && !(other->window == NO_WINDOW && i == next_in_file))
            continue;

        gboolean is_other_half = i == (number ^ 1) && window == (bank->window ^ 1);
        gboolean follows = i == next_in_file && (other->window == window || is_other_half);
        guint64 rank = 2 * count_landings(bank, other, window) + follows;
        guint64 score = rank * PL_BANK_SIZE + other->n_own_calls + 1;
        if (score > best_score) {
            best_score = score;
            best = i + 1;
        }
    }
    return best;
}

static PlCodeBlock make_block(const PlBanks *banks, guint number)
{
    guint8 *memory = g_malloc0(PL_ADDRESS_SPACE);
    guint start = banks->banks[number].window * PL_BANK_SIZE;
    PlCodeBlock block = {
        .memory = memory,
        .extent = { start, MIN(start + PL_BANK_SIZE + OVERHANG, PL_ADDRESS_SPACE) },
    };

    for (guint window = RAM_WINDOW; window < PL_N_WINDOWS; window++) {
        guint8 entry = block.banking.banks[window] = find_neighbour(banks, number, window);

        if (entry != 0)
            memcpy(memory + (gsize)window * PL_BANK_SIZE, banks->banks[entry - 1].bytes,
                   PL_BANK_SIZE);
    }
    return block;
}

PlBanks *pl_banks_new(const PlRomSection *prg)
{
    PlBanks *banks = g_new0(PlBanks, 1);

    banks->n_banks = MIN(prg->size / PL_BANK_SIZE, MAX_BANKS);
    for (guint i = 0; i < banks->n_banks; i++) {
        banks->banks[i].bytes = prg->data + (gsize)i * PL_BANK_SIZE;
        banks->banks[i].calls = list_calls(banks->banks[i].bytes);
        find_window(&banks->banks[i]);
    }
    for (guint i = 0; i < banks->n_banks; i++) {
        if (banks->banks[i].window != NO_WINDOW)
            banks->blocks[banks->n_blocks++] = make_block(banks, i);
    }
    return banks;
}

void pl_banks_free(PlBanks *banks)
{
    for (guint i = 0; i < banks->n_banks; i++)
        g_array_unref(banks->banks[i].calls);
    for (guint i = 0; i < banks->n_blocks; i++)
        g_free((gpointer)banks->blocks[i].memory);
    g_free(banks);
}

PlProgram pl_banks_get_program(const PlBanks *banks)
{
    return (PlProgram){ banks->blocks, banks->n_blocks };
}

/* Areas */

/** What the CPU might see: the bytes of each window, or %NULL. */
typedef struct {
    const guint8 *windows[PL_N_WINDOWS];
} Guess;

typedef struct {
    guint16 addresses[PL_N_STREAMS * PL_N_POINTERS]; /* each once */
    guint count;
} Streams;

static guint8 peek(const Guess *guess, guint16 address)
{
    const guint8 *window = guess->windows[address / PL_BANK_SIZE];

    return window != NULL ? window[address % PL_BANK_SIZE] : 0;
}

static Streams list_streams(const PlLayout *layout, const Guess *guess)
{
    Streams streams = { .count = 0 };

    for (PlStreamKind kind = 0; kind < PL_N_STREAMS; kind++) {
        const PlAddressTables *tables = &pl_address_tables[kind];

        for (guint i = 0; i < MIN(pl_layout_size(layout, tables->low), PL_N_POINTERS); i++) {
            guint entry = i * pl_layout_stride(layout, tables->low);
            guint16 address = peek(guess, pl_layout_address(layout, tables->low) + entry) |
                              peek(guess, pl_layout_address(layout, tables->high) + entry) << 8;
            guint same = 0;

            while (same < streams.count && streams.addresses[same] != address)
                same++;
            if (same == streams.count && address >= PL_NES_WRAM_ADDRESS)
                streams.addresses[streams.count++] = address;
        }
    }
    return streams;
}

/* Streams are stored end to end. Returns: how many of those in @window start after an end marker */
static guint count_starts(const Streams *streams, guint window, const guint8 *bytes)
{
    guint count = 0;

    for (guint i = 0; bytes != NULL && i < streams->count; i++) {
        guint at = streams->addresses[i] % PL_BANK_SIZE;

        if (streams->addresses[i] / PL_BANK_SIZE == window && at > 0 && bytes[at] != bytes[at - 1])
            count += bytes[at - 1] == PL_OBJECT_STREAM_END || bytes[at - 1] == PL_ENEMY_STREAM_END;
    }
    return count;
}

/* Returns: how many streams start as they should; 0 if so few that it may be chance */
static guint weigh(const Streams *streams, const Guess *guess)
{
    guint count = 0;

    for (guint window = RAM_WINDOW; window < PL_N_WINDOWS; window++)
        count += count_starts(streams, window, guess->windows[window]);
    return count >= LEAST_STREAMS && count * LEAST_SHARE >= streams->count ? count : 0;
}

static Guess make_guess(const PlBanks *banks, const PlBanking *banking)
{
    Guess guess = { 0 };

    for (guint window = 0; window < PL_N_WINDOWS; window++) {
        if (banking->banks[window] != 0)
            guess.windows[window] = banks->banks[banking->banks[window] - 1].bytes;
    }
    return guess;
}

/* Returns: how well @window is known to show its bank */
static guint rate_window(const Streams *streams, const Guess *guess, guint window,
                         guint tables_window)
{
    return window == tables_window ? G_MAXUINT
                                   : count_starts(streams, window, guess->windows[window]);
}

/* A bank that showed in two windows would have its room counted twice. */
static void show_once(const Streams *streams, const Guess *guess, guint tables_window,
                      PlBanking *banking)
{
    for (guint a = RAM_WINDOW; a < PL_N_WINDOWS; a++) {
        for (guint b = RAM_WINDOW; b < PL_N_WINDOWS; b++) {
            if (a != b && banking->banks[a] == banking->banks[b] &&
                rate_window(streams, guess, a, tables_window) <=
                    rate_window(streams, guess, b, tables_window))
                banking->banks[a] = 0;
        }
    }
}

/* Gives each window but that of the tables the bank in which most streams start as they should.
 * Returns: the weight of the result */
static guint fit_streams(const PlBanks *banks, const PlLayout *layout, guint tables_window,
                         PlBanking *banking)
{
    Guess guess = make_guess(banks, banking);
    Streams streams = list_streams(layout, &guess);

    for (guint window = RAM_WINDOW; window < PL_N_WINDOWS; window++) {
        guint next_in_file = banking->banks[tables_window] - 1 + window - tables_window;
        guint best_score = 2 * count_starts(&streams, window, guess.windows[window]);

        for (guint i = 0; i < banks->n_banks && window != tables_window; i++) {
            guint count = count_starts(&streams, window, banks->banks[i].bytes);
            guint score = 2 * count + (count > 0 && i == next_in_file);

            if (score > best_score && !runs_elsewhere(&banks->banks[i], window)) {
                best_score = score;
                banking->banks[window] = i + 1;
            }
        }
    }
    guess = make_guess(banks, banking);
    show_once(&streams, &guess, tables_window, banking);
    guess = make_guess(banks, banking);
    return weigh(&streams, &guess);
}

gboolean pl_banks_find_areas(const PlBanks *banks, const PlLayout *layout, PlBanking *banking)
{
    guint window = pl_layout_address(layout, PL_SYMBOL_OBJECT_LOW) / PL_BANK_SIZE;
    PlBanking beside_loader = *banking;
    guint best_weight = 0;

    for (guint i = 0; i < banks->n_banks && window >= RAM_WINDOW; i++) {
        PlBanking tried = beside_loader;

        tried.banks[window] = i + 1;
        guint weight = fit_streams(banks, layout, window, &tried);
        if (weight > best_weight ||
            (weight == best_weight && weight > 0 && i + 1 == beside_loader.banks[window])) {
            best_weight = weight;
            *banking = tried;
        }
    }
    return best_weight > 0;
}

gboolean pl_banks_agree(const PlBanks *banks, const PlLayout *layout)
{
    Guess guess = { 0 };

    for (guint window = RAM_WINDOW; window < PL_N_WINDOWS; window++) {
        gssize offset = pl_layout_locate(layout, window * PL_BANK_SIZE);
        gsize number = (offset - layout->prg_offset) / PL_BANK_SIZE;

        if (offset >= 0 && number < banks->n_banks && runs_elsewhere(&banks->banks[number], window))
            return FALSE;
        guess.windows[window] = layout->memory + (gsize)window * PL_BANK_SIZE;
    }

    Streams streams = list_streams(layout, &guess);
    return weigh(&streams, &guess) > 0;
}

/* Palettes */

static guint16 locate_palettes(const PlLayout *layout, PlAreaType type)
{
    return pl_layout_read_address(layout, PL_SYMBOL_PACKETS_LOW,
                                  pl_layout_read(layout, PL_SYMBOL_TYPE_PACKETS, type));
}

static gboolean shows_palettes(const PlLayout *layout)
{
    for (PlAreaType type = 0; type < PL_N_AREA_TYPES; type++) {
        if (pl_layout_peek(layout, PL_SYMBOL_PACKETS_LOW, locate_palettes(layout, type)) !=
            PL_NES_PALETTE_ADDRESS >> 8)
            return FALSE;
    }
    return TRUE;
}

void pl_banks_find_palettes(const PlBanks *banks, PlLayout *layout)
{
    guint window = locate_palettes(layout, PL_AREA_OVERWORLD) / PL_BANK_SIZE;
    guint8 *entry = &layout->symbols[PL_SYMBOL_PACKETS_LOW].banking.banks[window];
    guint8 called = *entry;

    for (guint i = 0; i < banks->n_banks && !shows_palettes(layout); i++)
        *entry = i + 1;
    if (!shows_palettes(layout))
        *entry = called;
}
