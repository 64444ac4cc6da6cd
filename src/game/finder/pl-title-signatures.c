#include "game/finder/pl-look-signatures.h"
#include "game/layout/pl-packets.h"
#include "game/layout/pl-title-symbols.h"

#define PAGE_BYTES 0x100

#define S PL_TAKE

// clang-format off
static const PlSignature signatures[] = {
    { "A9 ^.. 8D 06 20 A9 ^.. 8D 06 20 A9 03 85 .. A0 00 84 .. AD 07 20 ~ C9 04 D0 .. C0 ^.. 90",
      { S(TITLE_CHR_HIGH), S(TITLE_CHR_LOW), S(TITLE_COPY_END) } },
    { "A0 07 B9 wwww 99 .... 88 10 F7 AD", { PL_TAKE_PLUS(TITLE_CURSOR, 1) } },
    { "A9 1C 8D .... AC .... B9 .... 8D wwww B9", { PL_TAKE_PLUS(TITLE_CURSOR, -PL_PACKET_HEADER_SIZE) } },
    { "C0 00 D0 02 A9 ^.. 9D .... B9 wwww 9D", { S(TITLE_SCORE_HIGH), S(TITLE_SCORE_PLACE) } },
    { "A0 ^.. A9 ^.. 85 .. A2 00 A9 ^.. EC .... B0 ^.. A9 ^.. 99 ^.. ^.. C8 C6 .. D0 02 A0 ^.. E8 E0 ^..",
      { S(TITLE_STAR_FIRST_ROW), S(TITLE_STAR_ROW_SIZE), S(TITLE_STAR_BLANK), S(TITLE_STAR_BRANCH),
        S(TITLE_STAR_TILE), S(TITLE_STAR_BASE_LOW), S(TITLE_STAR_BASE_HIGH),
        S(TITLE_STAR_SECOND_ROW), S(TITLE_STAR_COUNT) } },
};

/* The list is copied as in the first game, but from the program. */
static const PlSignature copied = {
    "A9 ^.. 85 .. A9 ^.. 85 .. A9 03 85 .. A0 00 84 .. B1 .. 91 ~ C9 04 D0 .. C0 ^.. 90",
    { S(TITLE_CHR_LOW), S(TITLE_CHR_HIGH), S(TITLE_COPY_END) },
};
// clang-format on

/* The operands are like those of a copy from the tiles, and are only borrowed. */
static gboolean find_copied(PlLayout *layout, const PlProgram *program)
{
    if (pl_signature_follow(&copied, program, layout).block == NULL)
        return FALSE;

    PlSymbolValue list = layout->symbols[PL_SYMBOL_TITLE_COPY_END];
    list.address = pl_layout_read(layout, PL_SYMBOL_TITLE_CHR_HIGH, 0) << 8 |
                   pl_layout_read(layout, PL_SYMBOL_TITLE_CHR_LOW, 0);
    list.size = PAGE_BYTES + pl_layout_read(layout, PL_SYMBOL_TITLE_COPY_END, 0);
    layout->symbols[PL_SYMBOL_TITLE_LIST] = list;
    for (PlSymbol symbol = PL_SYMBOL_TITLE_CHR_HIGH; symbol <= PL_SYMBOL_TITLE_COPY_END; symbol++)
        layout->symbols[symbol] = (PlSymbolValue){ 0 };
    return TRUE;
}

/* In the title's mode, the game picks one of its numbered lists. That is in the banks of the
 * title's own code, if it is not beside the other lists. */
static void find_sent(PlLayout *layout, const PlProgram *program)
{
    guint mode = pl_layout_address(layout, PL_SYMBOL_MODE);
    g_autofree char *pattern =
        g_strdup_printf("AD %02X %02X D0 .. A9 bb 4C", mode % PAGE_BYTES, mode / PAGE_BYTES);

    if (!pl_layout_has(layout, PL_SYMBOL_PACKETS_LOW) ||
        pl_signature_follow(&(PlSignature){ pattern, { S(TITLE_LIST) } }, program, layout).block ==
            NULL)
        return;

    guint number = pl_layout_address(layout, PL_SYMBOL_TITLE_LIST);
    guint address = pl_layout_read_address(layout, PL_SYMBOL_PACKETS_LOW, number);
    gboolean is_beside_cursor =
        pl_layout_address(layout, PL_SYMBOL_TITLE_CURSOR) / PL_BANK_SIZE == address / PL_BANK_SIZE;

    pl_layout_define(layout, PL_SYMBOL_TITLE_LIST, address, 0);
    layout->symbols[PL_SYMBOL_TITLE_LIST].banking =
        layout->symbols[is_beside_cursor ? PL_SYMBOL_TITLE_CURSOR : PL_SYMBOL_PACKETS_LOW].banking;
}

void pl_title_signatures_follow(PlLayout *layout, const PlProgram *program)
{
    /* A disk shows its title with the files of power-on. */
    if (layout->n_files > 0)
        return;
    pl_signature_follow_all(signatures, G_N_ELEMENTS(signatures), program, layout);
    if (!pl_layout_has(layout, PL_SYMBOL_TITLE_COPY_END) && !find_copied(layout, program))
        find_sent(layout, program);
}
