#include "cli/pl-command.h"

#include <glib/gi18n.h>

#include "game/io/pl-save.h"
#include "game/storage/pl-space.h"

static void report_checksums(PlInvocation *invocation, PlRom *rom)
{
    GBytes *image = pl_rom_get_bytes(rom);
    gsize size = g_bytes_get_size(image);
    g_autofree char *crc32 = g_strdup_printf("%08x", pl_crc32(g_bytes_get_data(image, NULL), size));
    g_autofree char *content = g_strdup_printf("%08x", pl_rom_get_content_crc32(rom));
    g_autofree char *md5 = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, image);
    g_autofree char *sha1 = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, image);

    json_object_set_string_member(invocation->report, "crc32", crc32);
    json_object_set_string_member(invocation->report, "content_crc32", content);
    json_object_set_string_member(invocation->report, "md5", md5);
    json_object_set_string_member(invocation->report, "sha1", sha1);
    pl_report_append_fact(invocation->text, "CRC-32", _("%s (%s without the header)"), crc32,
                          content);
    pl_report_append_fact(invocation->text, "MD5", "%s", md5);
    pl_report_append_fact(invocation->text, "SHA-1", "%s", sha1);
}

static void report_file(PlInvocation *invocation, PlRom *rom, PlNesRegion region)
{
    gsize size = g_bytes_get_size(pl_rom_get_bytes(rom));
    PlRomForm form = pl_rom_get_form(rom);
    gboolean pal = region == PL_NES_REGION_PAL;

    json_object_set_string_member(invocation->report, "form", pl_rom_form_get_id(form));
    json_object_set_int_member(invocation->report, "size", (gint64)size);
    json_object_set_int_member(invocation->report, "mapper", pl_rom_get_mapper(rom));
    json_object_set_string_member(invocation->report, "region", pal ? "pal" : "ntsc");
    pl_report_append_fact(invocation->text, _("File"), _("%s, %zu bytes, mapper %u, %s"),
                          pl_rom_form_get_label(form), size, pl_rom_get_mapper(rom),
                          pal ? "PAL" : "NTSC");
}

static void report_files(PlInvocation *invocation, const PlGame *game)
{
    g_autoptr(GArray) spaces = pl_game_list_spaces(game);
    JsonArray *files = pl_report_add_array(invocation->report, "files");

    for (guint i = 0; i < spaces->len; i++) {
        const PlSpace *space = &g_array_index(spaces, PlSpace, i);

        if (space->name == NULL)
            continue;
        JsonObject *file = pl_report_append_object(files);
        json_object_set_string_member(file, "name", space->name);
        json_object_set_int_member(file, "total_space", (gint64)space->total);
        json_object_set_int_member(file, "free_space", space->free);
        pl_report_append_fact(invocation->text, "", _("%s: %zd of %zu"), space->name, space->free,
                              space->total);
    }
}

static void report_levels(PlInvocation *invocation, const PlGame *game)
{
    PlBuilder builder = pl_game_get_builder(game);
    gssize free_space = pl_game_get_free_space(game);

    json_object_set_string_member(invocation->report, "builder", pl_builder_get_id(builder));
    json_object_set_int_member(invocation->report, "worlds", pl_game_get_n_worlds(game));
    json_object_set_int_member(invocation->report, "areas", pl_game_get_n_areas(game));
    json_object_set_int_member(invocation->report, "free_space", free_space);
    pl_report_append_fact(invocation->text, _("Builder"), "%s",
                          builder == PL_BUILDER_NATIVE
                              ? _("native")
                              : _("cartridge, because this ROM has changed the drawing code"));
    pl_report_append_fact(invocation->text, _("Worlds"), "%u", pl_game_get_n_worlds(game));
    pl_report_append_fact(invocation->text, _("Areas"), "%u", pl_game_get_n_areas(game));
    pl_report_append_fact(invocation->text, _("Free space"),
                          ngettext("%zd byte", "%zd bytes", ABS(free_space)), free_space);
}

static gboolean run(PlInvocation *invocation, GError **error)
{
    g_autoptr(PlGame) game = pl_invocation_load_game(invocation, invocation->arguments[0], error);
    if (game == NULL)
        return FALSE;

    const PlLayout *layout = pl_game_get_layout(game);
    json_object_set_string_member(invocation->report, "release", layout->release_id);
    json_object_set_string_member(invocation->report, "name", _(layout->release));
    pl_report_append_fact(invocation->text, _("Release"), "%s", _(layout->release));
    report_file(invocation, pl_game_get_rom(game), layout->region);
    report_checksums(invocation, pl_game_get_rom(game));
    report_levels(invocation, game);
    report_files(invocation, game);
    return TRUE;
}

const PlCommand pl_cli_info = {
    .name = "info",
    .usage = N_("ROM"),
    .summary = N_("Show the release, checksums, builder and free space"),
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = PL_COMMAND_REPORTS,
    .run = run,
};
