#include "nes/pl-movie.h"

#include <glib/gi18n.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define N_BUTTONS 8
#define FM2_VERSION 3

enum {
    COMMAND_RESET = 1,
    COMMAND_POWER = 2
};

typedef struct {
    guint8 commands;
    guint8 buttons[PL_NES_N_PADS];
} Record;

struct PlMovie {
    GArray *records;
    guint stated_length; /* or G_MAXUINT, if the records go on to the end of the file */
    PlNesRegion region;
};

/* A piece of the file; not terminated. */
typedef struct {
    const char *start, *end;
} Text;

/* Header lines that ask for what the console lacks, when their value is above the limit. */
static const struct {
    const char *key;
    guint limit;
    const char *message;
} limits[] = {
    { "binary", 0, N_("This movie is in FCEUX’s binary form. Save it as text.") },
    { "savestate", 0, N_("This movie starts from an FCEUX saved state instead of from power-on.") },
    { "fourscore", 0, N_("This movie needs four controllers, and the console has two.") },
    { "port0", 1, N_("This movie needs a light gun, and the console has only pads.") },
    { "port1", 1, N_("This movie needs a light gun, and the console has only pads.") },
};

G_DEFINE_QUARK(pl_movie_error, pl_movie_error)

static gsize get_length(Text text)
{
    return text.end - text.start;
}

static gboolean equals(Text text, const char *string)
{
    return get_length(text) == strlen(string) && memcmp(text.start, string, get_length(text)) == 0;
}

static Text trim(Text text)
{
    while (text.start < text.end && g_ascii_isspace(text.start[0]))
        text.start++;
    while (text.start < text.end && g_ascii_isspace(text.end[-1]))
        text.end--;
    return text;
}

/* Takes off @rest, and returns, all that comes before @separator; the separator is dropped. */
static Text cut(Text *rest, char separator)
{
    const char *found = memchr(rest->start, separator, get_length(*rest));
    Text piece = { rest->start, found != NULL ? found : rest->end };

    rest->start = found != NULL ? found + 1 : rest->end;
    return piece;
}

/* Takes off @rest, and returns, all that comes before its first space or tab. */
static Text cut_word(Text *rest)
{
    Text word = { rest->start, rest->start };

    while (word.end < rest->end && !g_ascii_isspace(word.end[0]))
        word.end++;
    rest->start = word.end;
    return word;
}

/* Returns: the number from 0 to @most that @text spells, or G_MAXUINT */
static guint parse_number(Text text, guint most)
{
    guint64 value = 0;

    for (const char *c = text.start; c < text.end; c++) {
        value = value * 10 + g_ascii_digit_value(*c);
        if (!g_ascii_isdigit(*c) || value > most)
            return G_MAXUINT;
    }
    return get_length(text) > 0 ? value : G_MAXUINT;
}

static guint parse_byte(Text text)
{
    return parse_number(text, G_MAXUINT8);
}

/* The field reads RLDUTSBA, with a dot or a space for a released button; no pad leaves it empty. */
static gboolean parse_pad(Text field, guint8 *buttons)
{
    for (const char *c = field.start; c < field.end; c++)
        *buttons = *buttons << 1 | (*c != '.' && *c != ' ');
    return get_length(field) == N_BUTTONS || get_length(field) == 0;
}

static gboolean parse_record(PlMovie *movie, Text line, guint number, GError **error)
{
    Record record = { 0 };

    cut(&line, '|');
    guint commands = parse_byte(trim(cut(&line, '|')));
    if (commands == G_MAXUINT || get_length(line) == 0 ||
        !parse_pad(cut(&line, '|'), &record.buttons[0]) ||
        !parse_pad(cut(&line, '|'), &record.buttons[1])) {
        g_set_error(error, PL_MOVIE_ERROR, PL_MOVIE_ERROR_INVALID,
                    _("Line %u of the movie is damaged: it should look like “|0|R......A|||”."),
                    number);
        return FALSE;
    }
    record.commands = commands;
    g_array_append_val(movie->records, record);
    return TRUE;
}

static gboolean parse_length(PlMovie *movie, Text value, GError **error)
{
    movie->stated_length = parse_number(value, G_MAXINT);
    if (movie->stated_length != G_MAXUINT || equals(value, "-1"))
        return TRUE;
    g_set_error_literal(error, PL_MOVIE_ERROR, PL_MOVIE_ERROR_INVALID,
                        _("The line “length” of the movie must give a number of frames."));
    return FALSE;
}

static gboolean parse_setting(PlMovie *movie, Text key, Text value, GError **error)
{
    guint number = equals(value, "false") ? 0 : parse_byte(value);

    if (equals(key, "length"))
        return parse_length(movie, value, error);
    if (equals(key, "palFlag"))
        movie->region = number != 0 ? PL_NES_REGION_PAL : PL_NES_REGION_NTSC;
    for (guint i = 0; i < G_N_ELEMENTS(limits); i++) {
        if (equals(key, limits[i].key) && number > limits[i].limit) {
            g_set_error_literal(error, PL_MOVIE_ERROR, PL_MOVIE_ERROR_UNSUPPORTED,
                                _(limits[i].message));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean fail_as_foreign(GError **error)
{
    g_set_error_literal(error, PL_MOVIE_ERROR, PL_MOVIE_ERROR_INVALID,
                        _("This is not an FCEUX movie (.fm2): it has no line “version 3”."));
    return FALSE;
}

static gboolean parse(PlMovie *movie, Text rest, GError **error)
{
    gboolean has_version = FALSE;

    for (guint number = 1; get_length(rest) > 0; number++) {
        Text line = trim(cut(&rest, '\n'));

        if (get_length(line) > 0 && line.start[0] == '|') {
            if (!has_version || movie->stated_length == 0)
                break;
            if (!parse_record(movie, line, number, error))
                return FALSE;
            /* What follows need not be text: FCEUX's TAS Editor keeps its own data there. */
            if (movie->records->len >= movie->stated_length)
                break;
            continue;
        }

        Text key = cut_word(&line);
        has_version |= equals(key, "version") && parse_byte(trim(line)) == FM2_VERSION;
        if (!parse_setting(movie, key, trim(line), error))
            return FALSE;
    }
    return has_version || fail_as_foreign(error);
}

PlMovie *pl_movie_new(GBytes *fm2, GError **error)
{
    g_return_val_if_fail(fm2 != NULL, NULL);

    gsize size = g_bytes_get_size(fm2);
    const char *start = size > 0 ? g_bytes_get_data(fm2, NULL) : "";
    Text text = { start, start + size };
    Text mark = { start, start + MIN(size, strlen(BYTE_ORDER_MARK)) };

    if (size > PL_MOVIE_MAX_SIZE) {
        g_autofree char *limit = g_format_size(PL_MOVIE_MAX_SIZE);

        g_set_error(error, PL_MOVIE_ERROR, PL_MOVIE_ERROR_TOO_LARGE,
                    _("This movie is larger than the limit of %s."), limit);
        return NULL;
    }
    if (equals(mark, BYTE_ORDER_MARK))
        text.start = mark.end;

    g_autoptr(PlMovie) movie = g_new0(PlMovie, 1);
    movie->records = g_array_new(FALSE, FALSE, sizeof(Record));
    movie->stated_length = G_MAXUINT;
    return parse(movie, text, error) ? g_steal_pointer(&movie) : NULL;
}

void pl_movie_free(PlMovie *movie)
{
    if (movie != NULL)
        g_array_unref(movie->records);
    g_free(movie);
}

gsize pl_movie_get_length(const PlMovie *movie)
{
    return movie->records->len;
}

PlNesRegion pl_movie_get_region(const PlMovie *movie)
{
    return movie->region;
}

static Record get_record(const PlMovie *movie, gsize index)
{
    return index < movie->records->len ? g_array_index(movie->records, Record, index)
                                       : (Record){ 0 };
}

guint8 pl_movie_get_buttons(const PlMovie *movie, gsize record, guint pad)
{
    g_return_val_if_fail(movie != NULL && pad < PL_NES_N_PADS, 0);

    return get_record(movie, record).buttons[pad];
}

void pl_movie_apply(const PlMovie *movie, gsize record, PlNes *nes)
{
    g_return_if_fail(movie != NULL && nes != NULL);

    Record input = get_record(movie, record);
    /* On the first record, these only say that the movie starts from power-on. */
    guint8 commands = record > 0 ? input.commands : 0;

    if (commands & COMMAND_POWER)
        pl_nes_power(nes);
    else if (commands & COMMAND_RESET)
        pl_nes_reset(nes);
    for (guint pad = 0; pad < PL_NES_N_PADS; pad++)
        pl_nes_set_buttons(nes, pad, input.buttons[pad]);
}
