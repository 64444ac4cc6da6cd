#include "game/screens/pl-font.h"

#include <glib/gi18n.h>

#define ESCAPE_SIZE (sizeof "{00}" - 1)

/* Characters that follow each other, in tiles that do. */
typedef struct {
    gunichar first, last;
    guint8 tile;
} Run;

// clang-format off
#define FIRST_GAME_RUNS \
    { '0', '9', 0x00 }, { 'A', 'Z', 0x0A }, { ' ', ' ', 0x24 }, { '-', '-', 0x28 }, \
    { L'×', L'×', 0x29 }, { '!', '!', 0x2B }, { '.', '.', 0xAF }, { L'©', L'©', 0xCF }

static const Run *const fonts[PL_N_CATALOGUES] = {
    [PL_CATALOGUE_SMB] = (const Run[]){ FIRST_GAME_RUNS, { 0 } },
    [PL_CATALOGUE_PLUMB_BOB] = (const Run[]){
        { '0', '9', '0' }, { 'A', 'Z', 'A' }, { ' ', '!', ' ' }, { ',', '.', ',' },
        { L'×', L'×', '*' }, { 0 } },
    [PL_CATALOGUE_LOST_LEVELS] = (const Run[]){
        FIRST_GAME_RUNS, { '\'', '\'', 0xF2 }, { L'“', L'“', 0x76 }, { L'”', L'”', 0x75 }, { 0 } },
    [PL_CATALOGUE_ALL_NIGHT] = (const Run[]){
        FIRST_GAME_RUNS, { '\'', '\'', 0xF2 }, { L'“', L'“', 0xFA }, { L'”', L'”', 0xF9 }, { 0 } },
};

/* What keyboards and word processors give for a character of the fonts. */
static const struct {
    gunichar typed, meant;
} stand_ins[] = {
    { '*', L'×' }, { '"', L'”' }, { L'‘', '\'' }, { L'’', '\'' }, { '`', '\'' },
    { L'‐', '-' }, { L'–', '-' }, { L'—', '-' }, { L'−', '-' },
    { 0x00A0, ' ' }, { 0x3000, ' ' },
};
// clang-format on

static gunichar find_meaning(gunichar typed)
{
    for (gsize i = 0; i < G_N_ELEMENTS(stand_ins); i++) {
        if (stand_ins[i].typed == typed)
            return stand_ins[i].meant;
    }
    return g_unichar_toupper(typed);
}

int pl_font_find_tile(const PlLayout *layout, gunichar character)
{
    character = find_meaning(character);
    for (const Run *run = fonts[layout->catalogue]; run->first != 0; run++) {
        if (character >= run->first && character <= run->last)
            return (int)(run->tile + character - run->first);
    }
    return -1;
}

gunichar pl_font_find_character(const PlLayout *layout, guint8 tile)
{
    for (const Run *run = fonts[layout->catalogue]; run->first != 0; run++) {
        if (tile >= run->tile && (guint)(tile - run->tile) <= run->last - run->first)
            return run->first + tile - run->tile;
    }
    return 0;
}

guint8 pl_font_get_blank(const PlLayout *layout)
{
    return pl_font_find_tile(layout, ' ');
}

void pl_font_append_tile(GString *text, const PlLayout *layout, guint8 tile)
{
    gunichar character = pl_font_find_character(layout, tile);

    if (character != 0)
        g_string_append_unichar(text, character);
    else
        g_string_append_printf(text, "{%02X}", tile);
}

int pl_font_read_tile(const PlLayout *layout, const char **text, GError **error)
{
    const char *at = *text;

    if (at[0] == '{' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]) && at[3] == '}') {
        *text += ESCAPE_SIZE;
        return g_ascii_xdigit_value(at[1]) << 4 | g_ascii_xdigit_value(at[2]);
    }

    int tile = pl_font_find_tile(layout, g_utf8_get_char(at));
    *text = g_utf8_next_char(at);
    if (tile < 0)
        g_set_error(error, PL_GAME_ERROR, PL_GAME_ERROR_INVALID,
                    _("The game’s font has no “%.*s”. Any tile can be typed by its number, such "
                      "as {2E}."),
                    (int)(*text - at), at);
    return tile;
}
