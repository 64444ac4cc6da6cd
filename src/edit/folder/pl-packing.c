#include "edit/folder/pl-packing.h"

#include <glib/gi18n.h>

#include "edit/folder/pl-fingerprint.h"
#include "edit/folder/pl-folder.h"
#include "edit/folder/pl-look-files.h"
#include "edit/folder/pl-music-files.h"
#include "edit/folder/pl-roster.h"
#include "edit/folder/pl-sameness.h"
#include "edit/folder/pl-worlds-file.h"
#include "game/io/pl-expand.h"
#include "game/model/pl-mazes.h"
#include "game/starts/pl-vacancy.h"
#include "game/storage/pl-space.h"
#include "rom/pl-file.h"

typedef struct {
    PlPacking *result;
    PlGame *base; /* expanded, if the hack needs that */
    GFile *folder;
    gboolean has_hack_file;
    PlHackFile hack;
    GBytes *worlds; /* nullable */
    PlRoster *roster;
    gboolean is_whole; /* it has the worlds and every area, so that other areas can go */
} Packer;

static void packer_clear(Packer *self)
{
    g_clear_pointer(&self->result, pl_packing_free);
    g_clear_pointer(&self->base, pl_game_free);
    g_clear_pointer(&self->worlds, g_bytes_unref);
    g_clear_pointer(&self->roster, pl_roster_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Packer, packer_clear)

void pl_packing_free(PlPacking *packing)
{
    pl_game_free(packing->game);
    g_ptr_array_unref(packing->files);
    g_string_free(packing->notes, TRUE);
    g_free(packing);
}

static gboolean read_file(Packer *self, const char *name, GBytes **contents, GError **error)
{
    if (!pl_folder_read(self->folder, name, contents, error))
        return FALSE;
    if (*contents != NULL)
        g_ptr_array_add(self->result->files, g_strdup(name));
    return TRUE;
}

/* Takes @lines. */
static void add_notes(Packer *self, const char *name, GString *lines)
{
    g_auto(GStrv) list = g_strsplit(lines->str, "\n", -1);

    for (GStrv line = list; *line != NULL; line++) {
        if (**line != '\0')
            pl_folder_note(self->result->notes, "%s: %s", name, *line);
    }
    g_string_free(lines, TRUE);
}

/* What the folder was made from */

static void compare_programs(Packer *self)
{
    GString *notes = self->result->notes;
    guint32 own = self->hack.is_before_music ? pl_game_take_fingerprint_with_music(self->base)
                                             : pl_game_take_fingerprint(self->base);

    self->result->has_other_program = self->hack.fingerprint != own;
    if (self->hack.region != pl_game_get_layout(self->base)->region)
        pl_folder_note(notes, _("Only one of the folder’s ROM and this one is for Europe’s "
                                "consoles, so the hack may not play as it did."));
    else if (self->result->has_other_program && self->hack.is_before_music)
        pl_folder_note(notes, _("The folder’s ROM has other code, music or data than this one, and "
                                "the folder is from a Plumbline that wrote no tunes. To keep "
                                "those, build onto the hack’s own ROM."));
    else if (self->result->has_other_program)
        pl_folder_note(notes, _("The folder’s ROM has other code or data than this one. A "
                                "folder does not hold those, so the hack may not play as it did. "
                                "To keep them, build onto the hack’s own ROM."));
}

static gboolean read_hack_file(Packer *self, GError **error)
{
    g_autoptr(GBytes) contents = NULL;

    if (!read_file(self, PL_FOLDER_HACK, &contents, error))
        return FALSE;
    if (contents == NULL)
        return TRUE;
    if (!pl_hack_file_read(contents, &self->hack, error) ||
        !pl_hack_file_check_game(self->hack.game, self->base, error))
        return pl_folder_blame(PL_FOLDER_HACK, error);
    self->has_hack_file = TRUE;
    compare_programs(self);
    return TRUE;
}

/* Areas */

static gboolean resolve_links(const PlRoster *roster, const PlListedArea *listed, GError **error)
{
    for (guint i = 0; i < listed->area->enemies->len; i++) {
        PlEnemy *enemy = pl_area_enemy(listed->area, i);
        guint8 pointer = pl_pointer_in_series(enemy->link.pointer, listed->area->series);

        if (enemy->kind != PL_ENEMY_LINK)
            continue;
        if (!pl_roster_resolve(roster, &pointer, pl_area_ties_get_file(&listed->ties, enemy->id),
                               error)) {
            g_prefix_error(error, _("The link in column %d: "), enemy->column);
            return FALSE;
        }
        enemy->link.pointer = pointer & PL_POINTER_MASK;
        enemy->link.series = listed->area->series;
    }
    return TRUE;
}

static gboolean check_areas(Packer *self, GError **error)
{
    for (guint i = 0; i < self->roster->files->len; i++) {
        const PlListedArea *listed = self->roster->files->pdata[i];
        char *name = pl_folder_name_area(listed->name);

        g_ptr_array_add(self->result->files, name);
        if (listed->error != NULL) {
            g_propagate_error(error, g_error_copy(listed->error));
            return pl_folder_blame(name, error);
        }
    }
    return TRUE;
}

static gboolean tie_areas(Packer *self, GError **error)
{
    guint count = 0;

    for (guint rank = 0; rank < PL_N_RANKS; rank++)
        count += self->roster->counts.of[rank];
    if (count > PL_N_POINTERS)
        return pl_game_fail(error, _("The folder has more areas than any game can."));
    for (guint i = 0; i < self->roster->files->len; i++) {
        const PlListedArea *listed = self->roster->files->pdata[i];
        g_autofree char *name = pl_folder_name_area(listed->name);

        if (!resolve_links(self->roster, listed, error))
            return pl_folder_blame(name, error);
        if (listed->pointer != listed->claimed)
            pl_folder_note(self->result->notes,
                           _("%s gets another pointer than 0x%02x. What leads there follows."),
                           name, listed->claimed);
    }
    return TRUE;
}

/* Packing may expand the ROM, and that must change no level. */
static void keep_losses(Packer *self)
{
    for (guint i = 0; i < self->roster->files->len; i++) {
        const PlListedArea *listed = self->roster->files->pdata[i];

        pl_area_keep_losses(listed->area, pl_game_get_catalogue(self->base));
    }
}

static gboolean read_areas(Packer *self, GError **error)
{
    PlAreaCounts own = pl_game_count_ranks(self->base);

    self->roster = pl_roster_read(self->folder, self->base, self->result->notes, error);
    if (self->roster == NULL || !check_areas(self, error))
        return FALSE;
    if (self->has_hack_file && !self->hack.has_wide_areas)
        keep_losses(self);
    self->roster->stated = self->hack.counts;
    self->is_whole =
        self->has_hack_file && self->worlds != NULL && pl_roster_is_whole(self->roster);
    return pl_roster_seat(self->roster, self->is_whole ? &self->hack.counts : &own, error) &&
           tie_areas(self, error);
}

/* The game's way of counting decides where a failed check leads, whatever a file says. */
static void regroup_maze(Packer *self, const PlListedArea *listed, PlArea *area)
{
    g_autofree char *name = pl_folder_name_area(listed->name);

    pl_maze_regroup(self->base, area);
    if (!pl_area_equal(area, listed->area))
        pl_folder_note(self->result->notes,
                       _("%s: As this game counts, some maze checks restart on another page."),
                       name);
}

/* @listed and @own are nullable, but not both. Returns: (transfer full): the area to have */
static PlArea *choose_area(Packer *self, const PlListedArea *listed, const PlArea *own,
                           PlId *last_id)
{
    if (listed == NULL ||
        (own != NULL && pl_area_is_unchanged(listed->area, own, pl_game_get_catalogue(self->base))))
        return pl_area_copy(own);

    PlArea *area = pl_area_copy(listed->area);
    area->id = own != NULL ? own->id : ++*last_id;
    regroup_maze(self, listed, area);
    return area;
}

/* An area keeps the id of the one that it comes from, and so its place in the ROM. */
static void put_row(Packer *self, guint rank, PlId *last_id)
{
    PlGame *game = self->result->game;
    PlAreaRow before = pl_game_get_area_row(self->base, rank);
    PlAreaRow after = pl_roster_get_row(self->roster, rank);
    int origins[PL_AREAS_PER_TYPE];

    pl_area_row_follow(&before, &after, origins);
    for (guint i = 0; i < after.count; i++) {
        int origin = self->is_whole ? origins[i] : (int)i;
        const PlListedArea *listed = self->roster->seats[rank * PL_AREAS_PER_TYPE + i];

        pl_game_put_area(
            game, pl_game_get_n_areas(game),
            choose_area(self, listed, origin >= 0 ? before.areas[origin] : NULL, last_id));
    }
}

static void put_areas(Packer *self)
{
    PlGame *game = self->result->game;
    PlAreas *areas = pl_game_edit_state(game, PL_PART_AREAS);
    PlId last_id = areas->last_id;

    pl_areas_clear(areas);
    for (guint rank = 0; rank < PL_N_RANKS; rank++)
        put_row(self, rank, &last_id);
    for (guint i = 0; i < pl_game_get_n_areas(game); i++)
        pl_game_resolve_links(game, pl_game_edit_area(game, pl_game_get_area_at(game, i)->id));
}

/* The other parts */

static gboolean put_worlds(Packer *self, GError **error)
{
    GString *notes = g_string_new(NULL);
    gboolean is_in =
        self->worlds == NULL || pl_worlds_import_listed(self->result->game, self->base,
                                                        self->roster, self->worlds, notes, error);

    add_notes(self, PL_FOLDER_WORLDS, notes);
    return is_in || pl_folder_blame(PL_FOLDER_WORLDS, error);
}

/* A base with a sound engine of its own still takes the rest of a hack. */
static gboolean skips_tune_choices(Packer *self, const PlLookFile *file)
{
    if (file->asset == NULL || file->asset->part != PL_PART_TUNE_CHOICES)
        return FALSE;

    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) own = pl_look_file_export(file, self->base, &cause);
    if (own == NULL)
        pl_folder_note(self->result->notes, _("%s is not read. %s"), file->name, cause->message);
    return own == NULL;
}

static gboolean put_look_file(Packer *self, const PlLookFile *file, GError **error)
{
    g_autoptr(GBytes) contents = NULL;

    if (!read_file(self, file->name, &contents, error))
        return FALSE;
    if (contents == NULL &&
        g_ptr_array_find_with_equal_func(self->result->files, PL_FOLDER_TILES, g_str_equal, NULL))
        pl_look_file_drop(file, self->result->game);
    if (contents == NULL || skips_tune_choices(self, file))
        return TRUE;

    GString *notes = g_string_new(NULL);
    gboolean is_in = pl_folder_check_merged(contents, error) &&
                     pl_look_file_import(file, self->result->game, contents, notes, error);
    add_notes(self, file->name, notes);
    return is_in || pl_folder_blame(file->name, error);
}

static gboolean put_look(Packer *self, GError **error)
{
    g_autoptr(GArray) files = pl_look_files_list(self->base);

    for (guint i = 0; i < files->len; i++) {
        if (!put_look_file(self, &g_array_index(files, PlLookFile, i), error))
            return FALSE;
    }
    return TRUE;
}

/* Room */

static gboolean has_too_many_areas(const PlGame *game, guint series)
{
    return pl_game_count_areas(game, series) > pl_game_get_area_capacity(game, series);
}

/* Returns: whether it could be */
static gboolean expand(Packer *self, const char *note)
{
    g_autoptr(PlGame) expanded = pl_game_expand(self->result->game, NULL);

    if (expanded == NULL)
        return FALSE;
    pl_game_swap(self->result->game, expanded);
    self->result->was_expanded = TRUE;
    pl_folder_note(self->result->notes, "%s", note);
    return TRUE;
}

static gboolean needs_abilities(const PlRoster *roster)
{
    for (guint i = 0; i < roster->files->len; i++) {
        if (pl_area_get_needs(((const PlListedArea *)roster->files->pdata[i])->area) != 0)
            return TRUE;
    }
    return FALSE;
}

/* The engine decides how mazes count and which files the look has, so it comes before those. */
static void expand_base(Packer *self)
{
    if (pl_game_is_expanded(self->base) ||
        !(self->hack.is_expanded || needs_abilities(self->roster)) ||
        !expand(self, self->hack.is_expanded
                          ? _("The ROM has been expanded, as the folder’s was.")
                          : _("The ROM has been expanded, because its areas need that.")))
        return;
    pl_game_free(self->base);
    self->base = pl_game_copy(self->result->game);
}

static gboolean has_overlong_stream(const PlGame *game)
{
    for (guint i = 0; i < pl_game_get_n_areas(game) * PL_N_STREAMS; i++) {
        PlId id = pl_game_get_area_at(game, i / PL_N_STREAMS)->id;

        if (pl_game_get_stream(game, id, i % PL_N_STREAMS)->excess > 0)
            return TRUE;
    }
    return FALSE;
}

static void expand_if_needed(Packer *self)
{
    const PlGame *game = self->result->game;

    if (!pl_game_is_expanded(game) && !pl_game_equal(game, self->base) &&
        (has_too_many_areas(game, 0) || has_overlong_stream(game) || pl_game_lacks_room(game) ||
         !pl_game_fits(game)))
        expand(self, _("The ROM has been expanded, because the levels need the room."));
}

/* Two people who each add a room to a disk both take the number of the same empty area. */
static gboolean make_room(Packer *self, GError **error)
{
    PlGame *game = self->result->game;

    expand_if_needed(self);
    for (guint series = 0; series < pl_layout_count_series(pl_game_get_layout(game)); series++) {
        while (has_too_many_areas(game, series) && !pl_game_equal(game, self->base)) {
            if (!pl_game_free_a_number(game, series, error))
                return FALSE;
            pl_folder_note(self->result->notes,
                           _("An empty area that no level uses has given way to a new one."));
        }
    }
    return TRUE;
}

/* The whole */

static gboolean check_folder(GFile *folder, GError **error)
{
    g_autofree char *name = pl_file_get_display_name(folder);

    return g_file_query_file_type(folder, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY ||
           pl_game_fail(error, _("There is no folder “%s”."), name);
}

static gboolean check_not_empty(const Packer *self, GError **error)
{
    g_autofree char *name = pl_file_get_display_name(self->folder);
    g_autofree char *hints = g_strchomp(g_strconcat("\n", self->result->notes->str, NULL));

    return self->result->files->len > 0 ||
           pl_game_fail(error, _("“%s” has no file of a hack, such as %s or %s.%s"), name,
                        PL_FOLDER_WORLDS, PL_FOLDER_AREAS "/0x25.json", hints);
}

static gboolean pack(Packer *self, GError **error)
{
    pl_folder_note_near_misses(self->folder, self->base, self->result->notes);
    if (!check_folder(self->folder, error) || !read_hack_file(self, error) ||
        !read_file(self, PL_FOLDER_WORLDS, &self->worlds, error) || !read_areas(self, error))
        return FALSE;
    expand_base(self);
    put_areas(self);
    return put_worlds(self, error) && make_room(self, error) && put_look(self, error) &&
           pl_music_files_import(self->result->game, self->folder, self->result->files,
                                 self->result->notes, error) &&
           check_not_empty(self, error);
}

PlPacking *pl_packing_new(const PlGame *base, GFile *folder, GError **error)
{
    g_auto(Packer) self = { g_new(PlPacking, 1), pl_game_copy(base), folder };
    g_autoptr(GError) cause = NULL;

    *self.result = (PlPacking){ pl_game_copy(base), g_ptr_array_new_with_free_func(g_free),
                                g_string_new(NULL) };
    if (pack(&self, &cause))
        return g_steal_pointer(&self.result);

    if (self.result->has_other_program)
        g_set_error(error, cause->domain, cause->code, "%s\n%s", cause->message,
                    _("The folder comes from another release than this ROM, or from one with other "
                      "code. Build onto the hack’s own ROM, or leave that file out."));
    else
        g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}
