#include "edit/folder/pl-hack-file.h"

#include <glib/gi18n.h>

#include "edit/folder/pl-fingerprint.h"
#include "edit/folder/pl-folder.h"
#include "game/io/pl-expand.h"
#include "level/format/pl-area-error.h"

#define FIRST_VERSION 1
/* Of hack.json: the folder has the music, and the fingerprint leaves that out. */
#define MUSIC_VERSION 2

#define WIDE_AREAS "wide-areas"

/* Area files call the demo "smb", since it has the same codes. Nothing else of it is the same. */
static const PlName games[PL_N_CATALOGUES] = {
    [PL_CATALOGUE_SMB] = { "smb", N_("Super Mario Bros.") },
    [PL_CATALOGUE_PLUMB_BOB] = { "demo", N_("Plumb Bob (demo cartridge)") },
    [PL_CATALOGUE_LOST_LEVELS] = { "lost-levels", N_("The Lost Levels") },
    [PL_CATALOGUE_ALL_NIGHT] = { "all-night-nippon", N_("All Night Nippon Super Mario Bros.") },
};

static const PlName regions[] = {
    [PL_NES_REGION_NTSC] = { "ntsc" },
    [PL_NES_REGION_PAL] = { "pal" },
};

PlAreaCounts pl_game_count_ranks(const PlGame *game)
{
    PlAreaCounts counts = { 0 };

    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        counts.of[pl_area_get_rank(pl_game_get_area_at(game, i))]++;
    return counts;
}

gboolean pl_hack_file_check_game(PlCatalogueId id, const PlGame *game, GError **error)
{
    PlCatalogueId own = pl_game_get_layout(game)->catalogue;

    return id == own || pl_game_fail(error, _("This is of “%s”, but the ROM is “%s”."),
                                     _(games[id].label), _(games[own].label));
}

static int get_version(const char *format)
{
    return g_str_equal(format, PL_HACK_FILE_FORMAT) ? MUSIC_VERSION : FIRST_VERSION;
}

/* Writing */

GString *pl_hack_file_begin(const char *format, const PlGame *game)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "{\n  \"format\": \"%s\",\n  \"version\": %d,\n  \"game\": \"%s\"",
                    format, get_version(format), games[pl_game_get_layout(game)->catalogue].id);
    return text;
}

/* Git finds a conflict in changes to lines that touch, so other lines stand between the counts. */
static void write_counts(GString *text, const PlGame *game)
{
    PlAreaCounts counts = pl_game_count_ranks(game);
    guint n_ranks = pl_layout_count_series(pl_game_get_layout(game)) * PL_N_AREA_TYPES;

    g_string_append(text, ",\n  \"areas\": [");
    for (guint rank = 0; rank < n_ranks; rank++) {
        g_string_append_printf(text, "%s\n    {\n      \"type\": \"%s\",\n", rank > 0 ? "," : "",
                               pl_area_type_name(rank % PL_N_AREA_TYPES)->id);
        if (rank >= PL_N_AREA_TYPES)
            g_string_append(text, "      \"lettered\": true,\n");
        g_string_append_printf(text, "      \"count\": %u\n    }", counts.of[rank]);
    }
    g_string_append(text, "\n  ]");
}

GBytes *pl_hack_file_write(const PlGame *game)
{
    GString *text = pl_hack_file_begin(PL_HACK_FILE_FORMAT, game);

    g_string_append_printf(
        text, ",\n  \"program\": \"%08x\",\n  \"region\": \"%s\",\n  \"expanded\": %s",
        pl_game_take_fingerprint(game), regions[pl_game_get_layout(game)->region].id,
        pl_game_is_expanded(game) ? "true" : "false");
    if (pl_game_get_layout(game)->is_lifted)
        g_string_append(text, ",\n  \"" WIDE_AREAS "\": true");
    write_counts(text, game);
    return g_string_free_to_bytes(g_string_append(text, "\n}\n"));
}

/* Reading */

PlCatalogueId pl_hack_file_read_beginning(PlJsonReader *file, const char *format)
{
    pl_json_reader_choice(file, "format", &(PlName){ format }, 1);

    int version = pl_json_reader_int(file, "version", FIRST_VERSION, G_MAXINT);
    if (version > get_version(format))
        g_set_error(&file->error, PL_AREA_FILE_ERROR, PL_AREA_FILE_ERROR_VERSION,
                    _("This file has version %d, which needs a newer Plumbline."), version);
    return pl_json_reader_choice(file, "game", games, PL_N_CATALOGUES);
}

static guint32 read_fingerprint(PlJsonReader *file)
{
    g_autofree char *digits = pl_json_reader_name(file, "program");
    guint64 value = 0;

    if (!g_ascii_string_to_unsigned(digits, 16, 0, G_MAXUINT32, &value, NULL))
        pl_json_reader_fail(file, _("“%s” must be pairs of hex digits."), "program");
    return value;
}

static void read_count(PlJsonReader *reader, guint rank, PlAreaCounts *counts)
{
    gboolean is_lettered =
        pl_json_reader_has(reader, "lettered") && pl_json_reader_boolean(reader, "lettered");
    guint type = pl_json_reader_choice(reader, "type", pl_area_type_name(0), PL_N_AREA_TYPES);

    counts->of[rank] = pl_json_reader_int(reader, "count", 0, PL_AREAS_PER_TYPE);
    if (is_lettered * PL_N_AREA_TYPES + type != rank)
        pl_json_reader_fail(reader, _("each type must come once, in the order of its pointers."));
}

static void read_counts(PlJsonReader *file, PlAreaCounts *counts)
{
    JsonArray *list = pl_json_reader_array(file, "areas");
    guint length = list != NULL ? json_array_get_length(list) : 0;

    if (length != PL_N_AREA_TYPES && length != PL_N_RANKS)
        pl_json_reader_fail(file, _("each type must come once, in the order of its pointers."));
    for (guint rank = 0; file->error == NULL && rank < length; rank++) {
        PlJsonReader reader;

        pl_json_reader_init(&reader, json_array_get_element(list, rank), g_strdup(_("Areas")));
        read_count(&reader, rank, counts);
        pl_json_reader_finish_into(&reader, file);
    }
}

gboolean pl_hack_file_read(GBytes *contents, PlHackFile *hack, GError **error)
{
    g_autoptr(JsonNode) root =
        pl_folder_check_merged(contents, error) ? pl_json_parse(contents, error) : NULL;
    PlJsonReader file;

    if (root == NULL)
        return FALSE;
    pl_json_reader_init(&file, root, g_strdup(_("Hack")));
    *hack = (PlHackFile){ pl_hack_file_read_beginning(&file, PL_HACK_FILE_FORMAT) };
    hack->is_before_music =
        pl_json_reader_int(&file, "version", FIRST_VERSION, G_MAXINT) < MUSIC_VERSION;
    hack->fingerprint = read_fingerprint(&file);
    hack->region = pl_json_reader_choice(&file, "region", regions, G_N_ELEMENTS(regions));
    hack->is_expanded = pl_json_reader_boolean(&file, "expanded");
    hack->has_wide_areas =
        pl_json_reader_has(&file, WIDE_AREAS) && pl_json_reader_boolean(&file, WIDE_AREAS);
    read_counts(&file, &hack->counts);
    return pl_json_reader_finish(&file, error);
}
