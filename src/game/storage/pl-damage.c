#include "game/storage/pl-damage.h"

#include <glib/gi18n.h>

#include "game/model/pl-place.h"
#include "game/storage/pl-lookup.h"
#include "level/model/pl-language.h"

/* A hack made by hand may have a stray stream or two. */
#define BROKEN_STREAMS_AS_EVIDENCE 3
/* No level says the same byte so often. */
#define BLANK_RUN 32
/* Tiles, code and levels all have a favourite byte. So much noise has none with such a share. */
#define LEAST_SIZE_OF_NOISE 1024
#define FAVOURITE_SHARE 64

/* A hack may pad a file, but hardly with so much, and for half its length. */
#define LEAST_BLANK_END 1024

#define TILES_FILE_ID 0x01
#define MAIN_FILE_ID 0x05
#define ENDING_FILE_ID 0x30
/* The BIOS starts a disk only if it finds its licence text here, */
#define LICENCE_ADDRESS 0x2800
/* unless a file that loads into this register interrupts it first. */
#define PPU_CONTROL 0x2000

/* A file that is gone has no name, so those of the releases are listed: a prefix and an ending. */
static const char *const prefixes[PL_N_CATALOGUES] = {
    [PL_CATALOGUE_LOST_LEVELS] = "SM2",
    [PL_CATALOGUE_ALL_NIGHT] = "NSM",
};
static const char *const endings[G_MAXUINT8 + 1] = {
    [TILES_FILE_ID] = "CHAR1", [MAIN_FILE_ID] = "MAIN",    [0x0F] = "SAVE",  [0x10] = "CHAR2",
    [0x20] = "DATA2",          [ENDING_FILE_ID] = "DATA3", [0x40] = "DATA4",
};

typedef struct {
    const PlGame *game;
    const PlLayout *layout;
    PlRom *rom;
    GString *text;
    GPtrArray *blamed; /* PlRomSection: those whose levels cannot be read */
    gboolean has_lost_levels;
    char *first_missing; /* the name of a file of levels that the game asks for in vain */
} Survey;

G_GNUC_PRINTF(2, 3) static void say(Survey *survey, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (strstr(survey->text->str, sentence) == NULL)
        pl_phrase_add_sentence(survey->text, sentence);
}

/* Files */

static char *get_usual_name(PlCatalogueId catalogue, guint8 id)
{
    if (prefixes[catalogue] == NULL || endings[id] == NULL)
        return g_strdup_printf("$%02X", id);
    return g_strconcat(prefixes[catalogue], endings[id], NULL);
}

/* Returns: the release after which some file of @rom is named, or PL_N_CATALOGUES */
static PlCatalogueId recognize_names(PlRom *rom)
{
    for (PlCatalogueId catalogue = 0; catalogue < PL_N_CATALOGUES; catalogue++) {
        for (guint id = 0; prefixes[catalogue] != NULL && id <= G_MAXUINT8; id++) {
            g_autofree char *name = get_usual_name(catalogue, id);

            if (endings[id] != NULL && pl_rom_find_named_section(rom, name) != NULL)
                return catalogue;
        }
    }
    return PL_N_CATALOGUES;
}

static gboolean holds_levels(guint8 id)
{
    return endings[id] != NULL && g_str_has_prefix(endings[id], "DATA");
}

static const PlRomSection *find_file(PlRom *rom, guint8 id)
{
    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        if (pl_rom_get_section(rom, i)->id == id)
            return pl_rom_get_section(rom, i);
    }
    return NULL;
}

static char *describe_absence(PlRom *rom, PlCatalogueId catalogue, guint8 id)
{
    g_autofree char *name = get_usual_name(catalogue, id);
    const PlRomSection *namesake = pl_rom_find_named_section(rom, name);

    if (namesake == NULL)
        return g_strdup_printf(_("The file %s is missing."), name);
    return g_strdup_printf(_("The file %s has the number $%02X, but the game asks for $%02X."),
                           name, namesake->id, id);
}

static char *describe_hidden(const PlRomSection *file)
{
    return g_strdup_printf(_("The game cannot load the file %s: the count of files is too low."),
                           file->name);
}

static gboolean has_view(const PlLayout *layout, PlFileList list)
{
    for (guint i = 0; i < layout->n_views; i++) {
        if (layout->views[i]->file_list == list)
            return TRUE;
    }
    return FALSE;
}

static void blame_levels(Survey *survey, const PlRomSection *file)
{
    say(survey, _("The levels in the file %s cannot be read."), file->name);
    g_ptr_array_add(survey->blamed, (gpointer)file);
    survey->has_lost_levels = TRUE;
}

static void check_list(Survey *survey, PlFileList list, gboolean should_bring_levels)
{
    guint8 ids[PL_MAX_LOADED_FILES];
    guint count = pl_layout_read_file_list(survey->layout, list, ids, G_N_ELEMENTS(ids));
    const PlRomSection *levels = NULL; /* the largest file that is not there from power-on */
    gboolean is_whole = TRUE;

    for (guint i = 0; i < count; i++) {
        const PlRomSection *file = find_file(survey->rom, ids[i]);
        g_autofree char *fault = NULL;

        if (file == NULL)
            fault = describe_absence(survey->rom, survey->layout->catalogue, ids[i]);
        else if (file->is_hidden)
            fault = describe_hidden(file);
        if (fault != NULL)
            say(survey, "%s", fault);
        if (file == NULL && survey->first_missing == NULL && holds_levels(ids[i]))
            survey->first_missing = get_usual_name(survey->layout->catalogue, ids[i]);
        if (file != NULL && !file->boots && (levels == NULL || file->size > levels->size))
            levels = file;
        is_whole &= file != NULL;
        survey->has_lost_levels |= file != NULL && file->is_hidden;
    }
    if (!should_bring_levels || count == 0 || has_view(survey->layout, list))
        return;
    if (is_whole && levels != NULL)
        blame_levels(survey, levels);
    survey->has_lost_levels |= !is_whole;
}

/* Junk in the place of the lists is a sign of damage in the file that holds them. */
static gboolean has_junk_for_lists(const Survey *survey)
{
    guint n_strangers = 0;

    for (PlFileList list = 0; list < PL_N_FILE_LISTS; list++) {
        guint8 ids[PL_MAX_LOADED_FILES];
        guint count = pl_layout_read_file_list(survey->layout, list, ids, G_N_ELEMENTS(ids));

        for (guint i = 0; i < count; i++)
            n_strangers += endings[ids[i]] == NULL && find_file(survey->rom, ids[i]) == NULL;
    }
    return n_strangers >= PL_MAX_LOADED_FILES;
}

static void check_lists(Survey *survey)
{
    const PlLayout *layout = survey->layout;

    for (PlFileList list = 0; list < PL_N_FILE_LISTS; list++) {
        gboolean has_worlds = pl_layout_find_list_world(layout, list) > 0;

        /* A hack with few worlds never asks for the later ones, on which the ending builds. */
        if (list == PL_LIST_ENDING)
            check_list(survey, list, has_worlds && has_view(layout, PL_LIST_LATER_WORLDS));
        else if (list != PL_LIST_LATER_WORLDS || has_worlds)
            check_list(survey, list, has_worlds);
    }
}

/* What the BIOS loads at power-on, which the game's lists need not name. */
static void check_boot_files(Survey *survey)
{
    const PlRomSection *tiles = find_file(survey->rom, TILES_FILE_ID);
    gboolean starts = FALSE;
    gsize tiles_size = 0;

    for (guint i = 0; i < pl_rom_get_n_sections(survey->rom); i++) {
        const PlRomSection *file = pl_rom_get_section(survey->rom, i);
        guint address = file->kind == PL_ROM_SECTION_PRG ? PPU_CONTROL : LICENCE_ADDRESS;

        starts |= file->boots && address - file->load_address < file->size;
        tiles_size += file->boots && file->kind == PL_ROM_SECTION_CHR ? file->size : 0;
    }
    if (!starts)
        say(survey, _("The file %s is missing."), "KYODAKU-");
    if (tiles != NULL && tiles->boots && tiles_size <= PL_TILES_SIZE / 2)
        say(survey, _("The file %s is cut short."), tiles->name);
}

/* Fillings */

static gboolean has_blank_end(const PlRomSection *file)
{
    gsize count = 0;

    while (count < file->size && file->data[file->size - 1 - count] == 0)
        count++;
    return count >= MAX(file->size / 2, LEAST_BLANK_END);
}

static gsize count_favourite(const PlRomSection *file)
{
    gsize counts[G_MAXUINT8 + 1] = { 0 };
    gsize most = 0;

    for (gsize i = 0; i < file->size; i++) {
        counts[file->data[i]]++;
        most = MAX(most, counts[file->data[i]]);
    }
    return most;
}

/* A hack may keep what it likes in a file of its own, such as packed data or room for scores. */
static void check_fillings(Survey *survey)
{
    for (guint i = 0; i < pl_rom_get_n_sections(survey->rom); i++) {
        const PlRomSection *file = pl_rom_get_section(survey->rom, i);
        gboolean is_known =
            file->kind != PL_ROM_SECTION_PRG || (endings[file->id] != NULL && !file->boots);

        if (!is_known || g_ptr_array_find(survey->blamed, file, NULL) || file->side != 0)
            continue;
        if ((file->kind != PL_ROM_SECTION_PRG || file->id == ENDING_FILE_ID) &&
            file->size < PL_TILE_BYTES)
            say(survey, _("The file %s is cut short."), file->name);
        if (file->size < BLANK_RUN)
            continue;

        gsize favourite = count_favourite(file);
        if (favourite == file->size)
            say(survey, _("The file %s is blank."), file->name);
        else if (has_blank_end(file))
            say(survey, _("The second half of the file %s is blank."), file->name);
        else if (file->size >= LEAST_SIZE_OF_NOISE && favourite < file->size / FAVOURITE_SHARE)
            say(survey, _("The file %s holds junk."), file->name);
    }
}

/* Levels */

typedef struct {
    const PlLocation *location;
    PlStreamKind kind;
    const PlRomSection *file; /* that should hold it */
    gboolean is_outside;      /* of that file, among what is left of an earlier one */
} Stream;

static const PlRomSection *find_file_at(PlRom *rom, gssize offset)
{
    for (guint i = 0; i < pl_rom_get_n_sections(rom); i++) {
        if ((gsize)offset - pl_rom_get_section(rom, i)->offset < pl_rom_get_section(rom, i)->size)
            return pl_rom_get_section(rom, i);
    }
    return NULL;
}

/* Returns: (transfer full): the Streams of the areas that are played */
static GArray *list_streams(const Survey *survey)
{
    const PlOrigin *origin = pl_game_get_origin(survey->game);
    GArray *streams = g_array_new(FALSE, FALSE, sizeof(Stream));
    guint worlds[PL_N_POINTERS];

    pl_game_list_area_worlds(survey->game, worlds);
    for (guint i = 0; i < origin->n_areas * PL_N_STREAMS; i++) {
        guint index = i / PL_N_STREAMS;
        Stream stream = { pl_origin_get_location(origin, i), i % PL_N_STREAMS };

        if (worlds[index] == 0)
            continue;

        guint bank = pl_layout_for_world(survey->layout, g_bit_nth_lsf(worlds[index], -1))->bank;
        stream.is_outside = stream.location->bank != 0 && stream.location->bank != bank;
        stream.file = bank != 0 ? pl_rom_get_section(survey->rom, bank - 1)
                                : find_file_at(survey->rom, stream.location->offset);
        g_array_append_val(streams, stream);
    }
    return streams;
}

/* Streams may share their ends, but never does one run on into a stream of the other kind, nor
 * across the whole of another. */
static gboolean runs_into(const Stream *stream, const Stream *other)
{
    gssize end = stream->location->offset + stream->location->size;

    return other->file == stream->file && other->location->offset > stream->location->offset &&
           other->location->offset < end &&
           (other->kind != stream->kind || other->location->offset + other->location->size != end);
}

static gboolean is_broken(const Survey *survey, const GArray *streams, const Stream *stream)
{
    if (!pl_lookup_is_ended(survey->game, stream->location, stream->kind))
        return TRUE;
    for (guint i = 0; i < streams->len; i++) {
        if (runs_into(stream, &g_array_index(streams, Stream, i)))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_blank_run(const Survey *survey, const PlLocation *location)
{
    const guint8 *image = pl_game_get_rom_data(survey->game);
    guint run = 1;

    for (guint i = 1; location->offset >= 0 && i < location->size && run < BLANK_RUN; i++)
        run = image[location->offset + i] == image[location->offset + i - 1] ? run + 1 : 1;
    return run == BLANK_RUN;
}

static gboolean has_broken_levels(const Survey *survey, const GArray *streams,
                                  const PlRomSection *file)
{
    guint n_streams = 0;
    guint n_broken = 0;

    for (guint i = 0; i < streams->len; i++) {
        const Stream *stream = &g_array_index(streams, Stream, i);

        if (stream->file != file)
            continue;
        n_streams++;
        if (!stream->is_outside && !is_broken(survey, streams, stream))
            continue;
        n_broken++;
        if (has_blank_run(survey, stream->location))
            return TRUE;
    }
    return n_broken >= BROKEN_STREAMS_AS_EVIDENCE || (n_broken > 0 && 2 * n_broken >= n_streams);
}

static void check_levels(Survey *survey)
{
    g_autoptr(GArray) streams = list_streams(survey);

    for (guint i = 0; i < pl_rom_get_n_sections(survey->rom); i++) {
        if (has_broken_levels(survey, streams, pl_rom_get_section(survey->rom, i)))
            blame_levels(survey, pl_rom_get_section(survey->rom, i));
    }
}

/* The whole */

static char *conclude(const char *faults)
{
    /* Translators: %s is one or more sentences such as "The file SM2DATA4 is missing." */
    return g_strdup_printf(_("This disk is damaged. %s"), faults);
}

void pl_damage_survey(const PlGame *game)
{
    PlOrigin *origin = pl_game_get_origin(game);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) blamed = g_ptr_array_new();
    Survey survey = { game, pl_game_get_layout(game), pl_game_get_rom(game), text, blamed };

    if (!pl_rom_is_disk(survey.rom))
        return;
    if (pl_layout_has(survey.layout, PL_SYMBOL_FILE_LISTS_LOW) && !has_junk_for_lists(&survey))
        check_lists(&survey);
    /* Without a file, its worlds are read from the others, which are not to blame for that. */
    if (!survey.has_lost_levels)
        check_levels(&survey);
    if (recognize_names(survey.rom) != PL_N_CATALOGUES)
        check_boot_files(&survey);
    check_fillings(&survey);
    /* Where the image itself is broken, whatever else is found follows from that. */
    if (pl_rom_get_damage(survey.rom) != NULL) {
        g_string_assign(text, pl_rom_get_damage(survey.rom));
        if (survey.first_missing != NULL && strstr(text->str, survey.first_missing) == NULL)
            say(&survey, _("The file %s is missing."), survey.first_missing);
    }
    g_free(survey.first_missing);
    origin->damage = text->len > 0 ? conclude(text->str) : NULL;
    origin->has_lost_levels = survey.has_lost_levels;
}

static char *explain_main_file(PlRom *rom, PlCatalogueId catalogue)
{
    const PlRomSection *file = find_file(rom, MAIN_FILE_ID);

    if (file == NULL)
        return describe_absence(rom, catalogue, MAIN_FILE_ID);
    if (file->is_hidden)
        return describe_hidden(file);
    for (guint id = 0; id <= G_MAXUINT8; id++) {
        g_autofree char *name = get_usual_name(catalogue, id);
        const PlRomSection *namesake = pl_rom_find_named_section(rom, name);

        if (namesake != NULL && namesake->id != id && namesake->boots)
            return describe_absence(rom, catalogue, id);
    }
    return NULL;
}

char *pl_damage_explain_no_levels(PlRom *rom)
{
    if (pl_rom_get_damage(rom) != NULL)
        return conclude(pl_rom_get_damage(rom));

    PlCatalogueId catalogue = recognize_names(rom);
    if (catalogue == PL_N_CATALOGUES)
        return NULL;

    g_autofree char *fault = explain_main_file(rom, catalogue);
    if (fault != NULL)
        return conclude(fault);
    return g_strdup_printf(_("The code that loads the levels is not in this disk’s file %s. That "
                             "file is damaged, or the disk is a hack with a loader of its own."),
                           find_file(rom, MAIN_FILE_ID)->name);
}

const char *pl_game_get_damage(const PlGame *game)
{
    return pl_game_get_origin(game)->damage;
}

gboolean pl_game_has_lost_levels(const PlGame *game)
{
    return pl_game_get_origin(game)->has_lost_levels;
}

char *pl_game_explain_damage(const PlGame *game)
{
    if (!pl_game_has_lost_levels(game))
        return g_strdup(pl_game_get_damage(game));
    /* Translators: %s is a message such as "This disk is damaged. The file SM2DATA4 is missing." */
    return g_strdup_printf(
        _("%s Edits cannot be saved or played, for writing them would spoil more. "
          "Export the areas that you want to keep, and import them into a sound "
          "copy."),
        pl_game_get_damage(game));
}
