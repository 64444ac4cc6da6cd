#include "edit/folder/pl-roster.h"

#include <glib/gi18n.h>

#include "edit/folder/pl-folder.h"

/* What a link cites that leads to no area, although a file has the name of its pointer. */
#define NO_FILE "none"

static void free_listed(gpointer data)
{
    PlListedArea *listed = data;

    g_free(listed->name);
    g_clear_pointer(&listed->area, pl_area_unref);
    pl_area_ties_clear(&listed->ties);
    g_clear_error(&listed->error);
    g_free(listed);
}

PlRoster *pl_roster_new(void)
{
    PlRoster *roster = g_new0(PlRoster, 1);

    roster->files = g_ptr_array_new_with_free_func(free_listed);
    return roster;
}

void pl_roster_free(PlRoster *roster)
{
    g_ptr_array_unref(roster->files);
    g_free(roster);
}

/* Takes @name. */
static PlListedArea *add_file(PlRoster *roster, char *name, guint8 pointer)
{
    PlListedArea *listed = g_new(PlListedArea, 1);

    *listed = (PlListedArea){ name, pointer, pointer, .ties = pl_area_ties_make() };
    g_ptr_array_add(roster->files, listed);
    return listed;
}

void pl_roster_add(PlRoster *roster, char *name, guint8 pointer)
{
    roster->seats[pointer] = add_file(roster, name, pointer);
}

char *pl_roster_name_plainly(guint8 pointer)
{
    return g_strdup_printf("0x%02x.json", pointer);
}

static gboolean is_named_plainly(const char *name, guint8 pointer)
{
    g_autofree char *plain = pl_roster_name_plainly(pointer);

    return g_str_equal(name, plain);
}

/* Reading */

static gboolean check_area(const PlListedArea *listed, const PlGame *game, GError **error)
{
    PlAreaType type = pl_pointer_get_type(listed->claimed);

    if (listed->ties.is_foreign ||
        pl_pointer_get_series(listed->claimed) >= pl_layout_count_series(pl_game_get_layout(game)))
        return pl_game_fail(error, _("This area is of another game. Import it by itself."));
    return listed->area->type == type ||
           pl_game_fail(error,
                        _("Its “type” is \"%s\", but the pointer 0x%02x is that of \"%s\". Change "
                          "types in the editor, which also changes what leads there."),
                        pl_area_type_name(listed->area->type)->id, listed->claimed,
                        pl_area_type_name(type)->id);
}

/* The area that the game has under the file's name gives what the file leaves out. */
static void read_area(PlListedArea *listed, GBytes *contents, const PlGame *game)
{
    const PlArea *own = pl_game_get_area(game, pl_game_find_pointer(game, listed->claimed));
    g_autoptr(PlArea) blank = pl_area_new(pl_pointer_get_type(listed->claimed));

    if (!pl_folder_check_merged(contents, &listed->error))
        return;
    listed->area = pl_area_file_read_tied(contents, pl_game_get_catalogue(game),
                                          own != NULL ? own : blank, &listed->ties, &listed->error);
    if (listed->area == NULL)
        return;
    if (listed->ties.pointer != PL_NO_POINTER)
        listed->claimed = listed->ties.pointer;
    listed->area->series = pl_pointer_get_series(listed->claimed);
    if (!check_area(listed, game, &listed->error))
        g_clear_pointer(&listed->area, pl_area_unref);
}

/* Without a pointer of its own, 0x25-old.json is somebody's copy of 0x25.json. */
static gboolean read_file(PlRoster *roster, GFile *folder, const char *file, const PlGame *game,
                          GString *notes, GError **error)
{
    g_autofree char *name = pl_folder_name_area(file);
    guint8 pointer = pl_folder_parse_area_name(file);
    g_autoptr(GBytes) contents = NULL;

    if (roster->files->len == G_N_ELEMENTS(roster->seats))
        return pl_game_fail(error, _("The folder has more areas than any game can."));
    if (!pl_folder_read(folder, name, &contents, error))
        return FALSE;
    if (contents != NULL &&
        (is_named_plainly(file, pointer) || pl_folder_mentions(contents, "\"pointer\"")))
        read_area(add_file(roster, g_strdup(file), pointer), contents, game);
    else
        pl_folder_note(
            notes, _("%s is not read. A file with a longer name must give its “pointer”."), name);
    return TRUE;
}

PlRoster *pl_roster_read(GFile *folder, const PlGame *game, GString *notes, GError **error)
{
    g_autoptr(GFile) areas = g_file_get_child(folder, PL_FOLDER_AREAS);
    g_autoptr(GPtrArray) files = pl_folder_list(areas, error);
    g_autoptr(PlRoster) roster = pl_roster_new();

    for (guint i = 0; files != NULL && i < files->len; i++) {
        if (pl_folder_parse_area_name(files->pdata[i]) >= 0 &&
            !read_file(roster, folder, files->pdata[i], game, notes, error))
            return NULL;
    }
    return files != NULL ? g_steal_pointer(&roster) : NULL;
}

/* Seating */

/* Returns: how many files claim @pointer; @last gets one of them */
static guint count_claims(const PlRoster *roster, guint8 pointer, const PlListedArea **last)
{
    guint count = 0;

    for (guint i = 0; i < roster->files->len; i++) {
        const PlListedArea *listed = roster->files->pdata[i];

        if (listed->claimed == pointer) {
            *last = listed;
            count++;
        }
    }
    return count;
}

gboolean pl_roster_is_whole(const PlRoster *roster)
{
    const PlListedArea *last = NULL;

    for (guint pointer = 0; pointer < G_N_ELEMENTS(roster->seats); pointer++) {
        if (pl_area_counts_hold(&roster->stated, pointer) &&
            count_claims(roster, pointer, &last) == 0)
            return FALSE;
    }
    return TRUE;
}

static int compare_claims(gconstpointer a, gconstpointer b)
{
    const PlListedArea *first = *(PlListedArea *const *)a, *second = *(PlListedArea *const *)b;

    if (first->claimed != second->claimed)
        return first->claimed - second->claimed;
    return is_named_plainly(second->name, second->claimed) -
           is_named_plainly(first->name, first->claimed);
}

static void seat(PlRoster *roster, PlListedArea *listed, guint8 pointer)
{
    listed->pointer = pointer;
    roster->seats[pointer] = listed;
}

gboolean pl_roster_seat(PlRoster *roster, const PlAreaCounts *counts, GError **error)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();

    roster->counts = *counts;
    g_ptr_array_extend(queue, roster->files, NULL, NULL);
    g_ptr_array_sort(queue, compare_claims);
    for (guint i = 0; i < queue->len; i++) {
        PlListedArea *listed = queue->pdata[i];
        guint rank = listed->claimed / PL_AREAS_PER_TYPE;

        if (pl_area_counts_hold(counts, listed->claimed) && roster->seats[listed->claimed] == NULL)
            seat(roster, listed, listed->claimed);
        else if (roster->counts.of[rank] < PL_AREAS_PER_TYPE)
            seat(roster, listed, rank * PL_AREAS_PER_TYPE + roster->counts.of[rank]++);
        else
            return pl_game_fail(error,
                                _("The game can have no more than %d areas of one type. Delete "
                                  "one, or give one another type."),
                                PL_AREAS_PER_TYPE);
    }
    return TRUE;
}

PlAreaRow pl_roster_get_row(const PlRoster *roster, guint rank)
{
    PlAreaRow row = { .count = roster->counts.of[rank] };

    for (guint i = 0; i < row.count; i++) {
        const PlListedArea *listed = roster->seats[rank * PL_AREAS_PER_TYPE + i];

        row.areas[i] = listed != NULL ? listed->area : NULL;
    }
    return row;
}

/* What leads to an area */

const PlListedArea *pl_roster_find(const PlRoster *roster, const char *name)
{
    for (guint i = 0; i < roster->files->len; i++) {
        if (g_str_equal(((PlListedArea *)roster->files->pdata[i])->name, name))
            return roster->files->pdata[i];
    }
    return NULL;
}

const char *pl_roster_cite(const PlRoster *roster, guint8 pointer)
{
    g_autofree char *plain = pl_roster_name_plainly(pointer);
    const PlListedArea *listed = roster->seats[pointer];

    if (listed == NULL)
        return pl_roster_find(roster, plain) != NULL ? NO_FILE : NULL;
    return g_str_equal(listed->name, plain) ? NULL : listed->name;
}

/* Returns: (nullable): the one file that has always had @pointer, whatever follows in its name */
static const PlListedArea *find_sole_owner(const PlRoster *roster, guint8 pointer)
{
    const PlListedArea *owner = NULL;

    if (count_claims(roster, pointer, &owner) != 1)
        return NULL;
    return pl_folder_parse_area_name(owner->name) == pointer ? owner : NULL;
}

/* A file that is missing leaves its pointer to the area of the base, or to a glitch. */
static gboolean is_left_to_base(const PlRoster *roster, guint8 pointer, gboolean is_cited)
{
    const PlListedArea *other = NULL;

    if (count_claims(roster, pointer, &other) > 0 || roster->seats[pointer] != NULL)
        return FALSE;
    return pl_area_counts_hold(&roster->counts, pointer) ||
           (!is_cited && !pl_area_counts_hold(&roster->stated, pointer));
}

gboolean pl_roster_resolve(const PlRoster *roster, guint8 *pointer, const char *file,
                           GError **error)
{
    g_autofree char *name = file != NULL ? g_strdup(file) : pl_roster_name_plainly(*pointer);
    const PlListedArea *listed = pl_roster_find(roster, name);

    if (listed == NULL && file == NULL)
        listed = find_sole_owner(roster, *pointer);
    if (listed == NULL)
        return g_str_equal(name, NO_FILE) || is_left_to_base(roster, *pointer, file != NULL) ||
               pl_game_fail(error,
                            _("It leads to %s, which is not in the folder. Put that back, or "
                              "give the pointer and the “file” of another area."),
                            name);
    if (listed->claimed != *pointer)
        return pl_game_fail(error,
                            _("It leads to 0x%02x in %s, but that file has the pointer 0x%02x. "
                              "Give the pointer and the “file” of the area that is meant."),
                            *pointer, name, listed->claimed);
    *pointer = listed->pointer;
    return TRUE;
}
