/* A large title: its list moves to a bank, from which engine/title.s sends it. */
#include "game/layout/pl-title-symbols.h"
#include "game/lift/pl-steps.h"
#include "game/screens/pl-title-store.h"
#include "nes/pl-opcodes.h"
#include "rom/pl-bytes.h"

#define S PL_TAKE

/* The first game copies the list from its tiles to RAM, and then names that as what to send. */
static const PlSignature tile_copy = {
    "A9 .. 8D 06 20 A9 .. 8D 06 20 A9 03 85 .. A0 00 84 .. AD 07 20 AD 07 20 91 .. C8 D0 02 E6 .. "
    "A5 .. C9 04 D0 .. C0 .. 90 .. ^A9 05 4C",
    { S(LAST_PATCH) },
};
#define NOTHING_TO_SEND 0
#define CHOICE_SIZE 5 /* the last two instructions of that */

static gboolean hook_game(PlLift *lift)
{
    guint start = pl_lift_find(lift, &tile_copy, 1);
    guint end = pl_layout_address(lift->layout, PL_SYMBOL_LAST_PATCH);

    if (start == 0)
        return FALSE;
    pl_lift_patch(lift, start, end - start, PL_OPCODE_JSR, PL_SYMBOL_SEND_TITLE);
    lift->layout->memory[end + 1] = NOTHING_TO_SEND;
    return TRUE;
}

/* A sequel only names the list at @address, from which it also counts the places of its stars. */
static gboolean hook_sequel(PlLift *lift, guint address)
{
    PlLayout *layout = lift->layout;
    guint mode = pl_layout_address(layout, PL_SYMBOL_MODE);
    g_autofree char *pattern =
        g_strdup_printf("AD %02X %02X D0 .. ^A9 05 4C", mode & G_MAXUINT8, mode >> 8);
    guint stub = pl_lift_take_room(lift, PL_JUMP_SIZE + CHOICE_SIZE);
    guint16 stars = pl_layout_read_address(layout, PL_SYMBOL_TITLE_STAR_BASE_LOW, 0) - address +
                    pl_layout_address(layout, PL_SYMBOL_TITLE_LIST);

    if (stub == 0 || pl_lift_find(lift, &(PlSignature){ pattern, { S(LAST_PATCH) } }, 1) == 0)
        return FALSE;

    guint8 *choice = layout->memory + pl_layout_address(layout, PL_SYMBOL_LAST_PATCH);
    choice[1] = NOTHING_TO_SEND;
    pl_lift_patch(lift, stub, PL_JUMP_SIZE, PL_OPCODE_JSR, PL_SYMBOL_SEND_TITLE);
    memcpy(layout->memory + stub + PL_JUMP_SIZE, choice, CHOICE_SIZE);
    choice[0] = PL_OPCODE_JMP;
    pl_write_word(choice + 1, stub);
    layout->memory[pl_layout_address(layout, PL_SYMBOL_TITLE_STAR_BASE_LOW)] = stars & G_MAXUINT8;
    layout->memory[pl_layout_address(layout, PL_SYMBOL_TITLE_STAR_BASE_HIGH)] = stars >> 8;
    return TRUE;
}

/* The demo has a routine that sends the list at @address. */
static gboolean hook_demo(PlLift *lift, guint address)
{
    g_autofree char *pattern =
        g_strdup_printf("A9 %02X 85 .. A9 %02X 85 .. A0 00 B1 .. F0 .. 8D 06 20",
                        address & G_MAXUINT8, address >> 8);
    guint start = pl_lift_find(lift, &(PlSignature){ pattern }, 1);

    if (start != 0)
        pl_lift_patch(lift, start, PL_JUMP_SIZE, PL_OPCODE_JMP, PL_SYMBOL_SEND_DEMO_TITLE);
    return start != 0;
}

/* Returns: whether the list has its end */
static gboolean copy_list(const PlTitleStore *store, guint8 *bank)
{
    PlPacket packet;
    gsize end = 0;

    while (pl_packet_read(store->list, store->size, &end, &packet))
        continue;
    memcpy(bank, store->list, end);
    bank[end] = 0;
    return end < store->size && store->list[end] == 0;
}

/* The tiles that held the list become blank pictures, in each set that has it. */
static void free_tiles(PlLift *lift, PlExtent tiles)
{
    for (gsize set = lift->chr->len / PL_TILES_SIZE; set-- > 0;) {
        guint8 *bytes = lift->chr->data + set * PL_TILES_SIZE + tiles.start;

        if (memcmp(bytes, lift->chr->data + tiles.start, tiles.end - tiles.start) == 0)
            memset(bytes, 0, tiles.end - tiles.start);
    }
    for (PlSymbol symbol = PL_SYMBOL_TITLE_CHR_HIGH; symbol <= PL_SYMBOL_TITLE_COPY_END; symbol++)
        pl_layout_forget(lift->layout, symbol);
}

gboolean pl_lift_title(PlLift *lift)
{
    PlLayout *layout = lift->layout;
    guint old = pl_layout_address(layout, PL_SYMBOL_TITLE_LIST);
    guint window = pl_layout_address(layout, PL_SYMBOL_BANK_WINDOW);
    PlExtent tiles = pl_title_store_get_chr(layout);
    guint bank = pl_lift_take_bank(lift);
    gboolean has_stars = pl_layout_has(layout, PL_SYMBOL_TITLE_STAR_BASE_LOW);
    PlTitleStore store;

    if (bank == 0 || !pl_title_store_find(&store, layout) ||
        (has_stars && !pl_layout_has(layout, PL_SYMBOL_STAR_PACKETS)) ||
        !copy_list(&store, pl_lift_get_bank(lift, bank)))
        return FALSE;

    pl_layout_define(layout, PL_SYMBOL_TITLE_BANK, bank, 0);
    pl_layout_define(layout, PL_SYMBOL_TITLE_LIST, window, PL_TITLE_MAX_LIST);
    layout->symbols[PL_SYMBOL_TITLE_LIST].banking.banks[window / PL_BANK_SIZE] = bank + 1;
    if (!pl_lift_add_module(lift, "title"))
        return FALSE;
    if (tiles.end == 0)
        return has_stars ? hook_sequel(lift, old) : hook_demo(lift, old);
    free_tiles(lift, tiles);
    return hook_game(lift);
}
