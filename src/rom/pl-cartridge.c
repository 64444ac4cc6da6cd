#include "rom/pl-cartridge.h"

#include <glib/gi18n.h>

#define MAGIC "NES\x1a"
#define PRG_UNIT 0x4000
#define CHR_UNIT 0x2000
#define TRAINER_SIZE 512
#define TRAINER_ADDRESS 0x7000
#define USUAL_WORK_RAM 7 /* 64 << 7 bytes */

/* Bytes of the header. Those after FLAGS mean something only in NES 2.0, bar RAM and PAL. */
enum {
    PRG_COUNT = 4,
    CHR_COUNT,
    BOARD, /* also the mapper's low nibble */
    FLAGS, /* also its middle nibble */
    MAPPER_HIGH,
    COUNTS_HIGH,
    WORK_RAM,
    TILE_RAM,
    TIMING,
    CONSOLE,
    OTHER_ROMS,
    CONTROLLERS,
    INES_WORK_RAM = MAPPER_HIGH, /* in banks of 8 KiB */
};

enum {
    BOARD_VERTICAL = 0x01,
    BOARD_BATTERY = 0x02,
    BOARD_TRAINER = 0x04,
    BOARD_FOUR_SCREEN = 0x08,
    FLAGS_HAS_CONSOLE = 0x01, /* a Vs. System or a rarer one, which the CONSOLE byte describes */
    FLAGS_VERSION = 0x0c,
    FLAGS_NES2 = 0x08,
    COUNTS_HIGH_PAL = 0x01,
    COUNT_IS_EXPONENT = 0x0f,
    TIMING_REGION = 0x03,
    TIMING_PAL = 0x01,
};

typedef enum {
    DIALECT_INES,
    DIALECT_NES2,
    DIALECT_SIGNED, /* old tools wrote a name, such as "DiskDude!", anywhere after the BOARD byte */
} Dialect;

/* The bits that mean nothing in a dialect, and so are clear unless there is junk. */
static const guint8 unused_bits[][PL_ROM_HEADER_SIZE] = {
    [DIALECT_INES] = { [FLAGS] = FLAGS_VERSION, 0xe0, 0xfe, 0xcc, 0xff, 0xff, 0xff, 0xff, 0xff },
    [DIALECT_NES2] = { [TIMING] = 0xfc, [OTHER_ROMS] = 0xfc, [CONTROLLERS] = 0x80 },
};

typedef struct {
    gsize prg, chr, trainer;
} Sizes;

typedef struct {
    gsize size;
    gsize prg_size;
    gsize chr_size;
    guint mapper;
} BareBoard;

static const BareBoard bare_boards[] = {
    { 0x6000, 0x4000, 0x2000, 0 },
    { 0xa000, 0x8000, 0x2000, 0 },
    { 0xc000, 0x8000, 0x2000, 0 }, /* PlayChoice-10: its instructions follow the CHR */
    { 0x14000, 0x10000, 0x4000, 66 },
};

/* Reading */

static const BareBoard *find_bare_board(gsize size)
{
    for (gsize i = 0; i < G_N_ELEMENTS(bare_boards); i++)
        if (bare_boards[i].size == size)
            return &bare_boards[i];
    return NULL;
}

gboolean pl_cartridge_sniff(const guint8 *head, gsize size)
{
    return pl_has_magic(head, size, MAGIC) || find_bare_board(size) != NULL;
}

static gsize read_size(guint8 low, guint8 high, gsize unit)
{
    /* Larger exponents are capped at one that no accepted file reaches, so that sums fit. */
    const int max_exponent = 27;

    if (high == COUNT_IS_EXPONENT)
        return ((gsize)1 << MIN(low >> 2, max_exponent)) * ((low & 3) * 2 + 1);
    return (high << 8 | low) * unit;
}

static Sizes read_sizes(const guint8 *header, Dialect dialect)
{
    guint8 high = dialect == DIALECT_NES2 ? header[COUNTS_HIGH] : 0;

    return (Sizes){ read_size(header[PRG_COUNT], high & 0x0f, PRG_UNIT),
                    read_size(header[CHR_COUNT], high >> 4, CHR_UNIT),
                    header[BOARD] & BOARD_TRAINER ? TRAINER_SIZE : 0 };
}

static gsize get_file_size(Sizes sizes)
{
    return PL_ROM_HEADER_SIZE + sizes.trainer + sizes.prg + sizes.chr;
}

static gboolean has_junk(const guint8 *header, Dialect dialect)
{
    for (gsize i = 0; i < PL_ROM_HEADER_SIZE; i++)
        if (header[i] & unused_bits[dialect][i])
            return TRUE;
    /* As numbers, two letters would name a submapper that no such mapper has. */
    return g_ascii_isalpha(header[FLAGS]) && g_ascii_isalpha(header[MAPPER_HIGH]);
}

static gboolean has_nes2_mark(const guint8 *header)
{
    return (header[FLAGS] & FLAGS_VERSION) == FLAGS_NES2;
}

/* One junk byte in four has the mark of NES 2.0, so the other fields must make sense as well. */
static Dialect find_dialect(const guint8 *header, gsize file_size)
{
    if (!has_nes2_mark(header))
        return has_junk(header, DIALECT_INES) ? DIALECT_SIGNED : DIALECT_INES;
    if (has_junk(header, DIALECT_NES2) ||
        (header[CONSOLE] != 0 && !(header[FLAGS] & FLAGS_HAS_CONSOLE)) ||
        get_file_size(read_sizes(header, DIALECT_NES2)) > file_size)
        return DIALECT_SIGNED;
    return DIALECT_NES2;
}

static PlRomBoard read_board(const guint8 *header, Dialect dialect)
{
    PlRomBoard board = { .mapper = header[BOARD] >> 4,
                         .battery = (header[BOARD] & BOARD_BATTERY) != 0 };

    if (dialect != DIALECT_SIGNED)
        board.mapper |= header[FLAGS] & 0xf0;
    if (dialect == DIALECT_NES2)
        board.mapper |= (header[MAPPER_HIGH] & 0x0f) << 8;
    if (header[BOARD] & BOARD_FOUR_SCREEN)
        board.mirroring = PL_ROM_MIRRORING_FOUR_SCREEN;
    else if (header[BOARD] & BOARD_VERTICAL)
        board.mirroring = PL_ROM_MIRRORING_VERTICAL;
    return board;
}

static PlRomRegion read_region(const guint8 *header, Dialect dialect)
{
    /* The last two timings are "several regions" and the Dendy clone. */
    static const PlRomRegion regions[] = { PL_ROM_REGION_NTSC, PL_ROM_REGION_PAL,
                                           PL_ROM_REGION_UNSTATED, PL_ROM_REGION_UNSTATED };

    if (dialect == DIALECT_NES2)
        return regions[header[TIMING] & TIMING_REGION];
    if (dialect == DIALECT_INES && (header[COUNTS_HIGH] & COUNTS_HIGH_PAL))
        return PL_ROM_REGION_PAL;
    return PL_ROM_REGION_UNSTATED;
}

static void add_banks(PlRom *rom, gsize offset, gsize prg_size, gsize chr_size)
{
    rom->content.offset = offset;
    rom->content.size = prg_size + chr_size;
    pl_rom_add_section(
        rom, (PlRomSection){ PL_ROM_SECTION_PRG, "PRG", .offset = offset, .size = prg_size });
    if (chr_size > 0)
        pl_rom_add_section(rom, (PlRomSection){ PL_ROM_SECTION_CHR, "CHR",
                                                .offset = offset + prg_size, .size = chr_size });
}

static gboolean check_complete(const PlRom *rom, gsize needed, GError **error)
{
    if (rom->size >= needed)
        return TRUE;
    g_set_error(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                _("This NES ROM is truncated: it should have %zu bytes but has %zu. "
                  "Try another copy."),
                needed, rom->size);
    return FALSE;
}

static gboolean parse_with_header(PlRom *rom, GError **error)
{
    if (!check_complete(rom, PL_ROM_HEADER_SIZE, error))
        return FALSE;

    const guint8 *header = rom->data;
    Dialect dialect = find_dialect(header, rom->size);
    Sizes sizes = read_sizes(header, dialect);

    if (sizes.prg == 0) {
        g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_DAMAGED,
                            _("The header of this NES ROM says that it has no program. "
                              "Try another copy."));
        return FALSE;
    }
    if (!check_complete(rom, get_file_size(sizes), error))
        return FALSE;

    rom->form = dialect == DIALECT_NES2 ? PL_ROM_FORM_NES2 : PL_ROM_FORM_INES;
    rom->board = read_board(header, dialect);
    rom->region = read_region(header, dialect);
    if (sizes.trainer > 0)
        pl_rom_add_section(
            rom, (PlRomSection){ PL_ROM_SECTION_TRAINER, "TRAINER", .load_address = TRAINER_ADDRESS,
                                 .offset = PL_ROM_HEADER_SIZE, .size = sizes.trainer });
    add_banks(rom, PL_ROM_HEADER_SIZE + sizes.trainer, sizes.prg, sizes.chr);
    return TRUE;
}

/* With no signature to go by: does the reset vector lead to a usual first instruction? */
static gboolean looks_like_program(const guint8 *prg, gsize size)
{
    /* SEI, CLD, JMP, JSR, LDA #, LDX #, LDY #, INC */
    static const guint8 openings[] = { 0x78, 0xd8, 0x4c, 0x20, 0xa9, 0xa2, 0xa0, 0xee };
    const gsize window = 0x8000;
    const gsize mapped = MIN(size, window);
    guint reset = prg[mapped - 4] | prg[mapped - 3] << 8;

    return reset >= window && memchr(openings, prg[reset % mapped], sizeof openings) != NULL;
}

gboolean pl_cartridge_recognise(const guint8 *data, gsize size)
{
    const BareBoard *bare = find_bare_board(size);

    return pl_has_magic(data, size, MAGIC) || (bare && looks_like_program(data, bare->prg_size));
}

gboolean pl_cartridge_parse(PlRom *rom, GError **error)
{
    if (pl_has_magic(rom->data, rom->size, MAGIC))
        return parse_with_header(rom, error);

    const BareBoard *bare = find_bare_board(rom->size);
    rom->form = PL_ROM_FORM_BARE_CARTRIDGE;
    /* Nothing in the file tells; this is how games that scroll sideways are wired. */
    rom->board = (PlRomBoard){ bare->mapper, PL_ROM_MIRRORING_VERTICAL };
    add_banks(rom, 0, bare->prg_size, bare->chr_size);
    return TRUE;
}

/* Writing */

static void write_board(guint8 *header, Dialect dialect, PlRomBoard board)
{
    static const guint8 mirroring_bits[] = {
        [PL_ROM_MIRRORING_VERTICAL] = BOARD_VERTICAL,
        [PL_ROM_MIRRORING_FOUR_SCREEN] = BOARD_FOUR_SCREEN,
    };

    header[BOARD] = (header[BOARD] & BOARD_TRAINER) | mirroring_bits[board.mirroring] |
                    (board.battery ? BOARD_BATTERY : 0) | (board.mapper << 4 & 0xf0);
    if (dialect == DIALECT_SIGNED)
        return;
    header[FLAGS] = (header[FLAGS] & 0x0f) | (board.mapper & 0xf0);
    if (dialect == DIALECT_NES2)
        header[MAPPER_HIGH] = board.mapper >> 8;
    /* Emulators give a board with a mapper its usual RAM, unless this kind of header says none. */
    if (dialect == DIALECT_NES2 && board.mapper != 0 && header[WORK_RAM] == 0)
        header[WORK_RAM] = USUAL_WORK_RAM;
}

static void write_sizes(guint8 *header, Dialect dialect, gsize prg_size, gsize chr_size)
{
    gsize prg_count = prg_size / PRG_UNIT;
    gsize chr_count = chr_size / CHR_UNIT;

    header[PRG_COUNT] = prg_count;
    header[CHR_COUNT] = chr_count;
    if (dialect == DIALECT_NES2)
        header[COUNTS_HIGH] = prg_count >> 8 | chr_count >> 8 << 4;
}

static const PlRomSection *get_section(const PlRom *rom, guint index)
{
    return &g_array_index(rom->sections, PlRomSection, index);
}

static void write_plain_header(const PlRom *rom, guint8 header[PL_ROM_HEADER_SIZE])
{
    gsize sizes[PL_ROM_SECTION_NAMETABLE] = { 0 };

    for (guint i = 0; i < rom->sections->len; i++)
        sizes[get_section(rom, i)->kind] = get_section(rom, i)->size;
    memset(header, 0, PL_ROM_HEADER_SIZE);
    memcpy(header, MAGIC, sizeof MAGIC);
    write_sizes(header, DIALECT_INES, sizes[PL_ROM_SECTION_PRG], sizes[PL_ROM_SECTION_CHR]);
    write_board(header, DIALECT_INES, rom->board);
}

void pl_cartridge_append_wrap(const PlRom *rom, PlRomWrap wrap, GByteArray *image)
{
    static const guint8 blank[TRAINER_SIZE];
    const PlRomSection *first = get_section(rom, 0);
    guint8 header[PL_ROM_HEADER_SIZE];

    write_plain_header(rom, header);
    if (wrap == PL_ROM_WRAP_TRAINER)
        header[BOARD] |= BOARD_TRAINER;
    g_byte_array_append(image, header, sizeof header);
    if (wrap == PL_ROM_WRAP_TRAINER)
        g_byte_array_append(image, first->kind == PL_ROM_SECTION_TRAINER ? first->data : blank,
                            TRAINER_SIZE);
}

static GBytes *export_nes2(const PlRom *rom, gboolean is_pal)
{
    guint8 *image = g_memdup2(rom->data, rom->size);

    if ((rom->region == PL_ROM_REGION_PAL) != !!is_pal)
        image[TIMING] = is_pal ? TIMING_PAL : 0;
    return g_bytes_new_take(image, rom->size);
}

GBytes *pl_cartridge_export(const PlRom *rom, gboolean is_pal)
{
    if (rom->form == PL_ROM_FORM_NES2)
        return export_nes2(rom, is_pal);

    GByteArray *image = g_byte_array_new();
    gboolean has_trainer = get_section(rom, 0)->kind == PL_ROM_SECTION_TRAINER;

    pl_cartridge_append_wrap(rom, has_trainer ? PL_ROM_WRAP_TRAINER : PL_ROM_WRAP_HEADER, image);
    if (rom->form == PL_ROM_FORM_INES && find_dialect(rom->data, rom->size) == DIALECT_INES)
        image->data[INES_WORK_RAM] = rom->data[INES_WORK_RAM];
    if (is_pal)
        image->data[COUNTS_HIGH] |= COUNTS_HIGH_PAL;
    g_byte_array_append(image, rom->data + rom->content.offset, rom->content.size);
    return g_byte_array_free_to_bytes(image);
}

/* Reads back what was written, which covers every way in which a field can be too narrow. */
static gboolean header_says(const guint8 *header, Dialect dialect, const gsize *sizes,
                            PlRomBoard board)
{
    Sizes said = read_sizes(header, dialect);
    PlRomBoard wired = read_board(header, dialect);

    return said.prg == sizes[PL_ROM_SECTION_PRG] && said.chr == sizes[PL_ROM_SECTION_CHR] &&
           said.trainer == sizes[PL_ROM_SECTION_TRAINER] && wired.mapper == board.mapper &&
           wired.mirroring == board.mirroring && !wired.battery == !board.battery;
}

gboolean pl_cartridge_build(const PlRom *rom, const PlRomChange *changes, guint n_changes,
                            PlRomBoard board, GByteArray *image, GError **error)
{
    gboolean has_header = rom->form != PL_ROM_FORM_BARE_CARTRIDGE;
    gsize sizes[PL_ROM_SECTION_NAMETABLE] = { 0 };
    guint8 header[PL_ROM_HEADER_SIZE];

    for (guint i = 0; i < rom->sections->len; i++) {
        const PlRomSection *section = get_section(rom, i);
        const guint8 *data = section->data;

        sizes[section->kind] = section->size;
        for (guint change = 0; change < n_changes; change++)
            if (changes[change].section == section)
                data = g_bytes_get_data(changes[change].contents, &sizes[section->kind]);
        g_byte_array_append(image, data, sizes[section->kind]);
    }
    if (has_header)
        memcpy(header, rom->data, sizeof header);
    else
        write_plain_header(rom, header);

    Dialect dialect = find_dialect(header, rom->size);
    if (!header_says(header, dialect, sizes, board)) {
        has_header = TRUE;
        /* A name goes if the mapper needs its place, or if emulators would read it as numbers. */
        if (dialect == DIALECT_SIGNED && (board.mapper > 0x0f || has_nes2_mark(header))) {
            memset(header + FLAGS, 0, PL_ROM_HEADER_SIZE - FLAGS);
            dialect = DIALECT_INES;
        }
        write_sizes(header, dialect, sizes[PL_ROM_SECTION_PRG], sizes[PL_ROM_SECTION_CHR]);
        write_board(header, dialect, board);
    }
    if (!header_says(header, dialect, sizes, board)) {
        g_set_error_literal(error, PL_ROM_ERROR, PL_ROM_ERROR_TOO_LARGE,
                            _("The header of this ROM cannot describe such a cartridge."));
        return FALSE;
    }
    if (has_header)
        g_byte_array_prepend(image, header, sizeof header);
    return TRUE;
}
