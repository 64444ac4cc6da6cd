/* The window's dealings with files. */
#include "app/pl-window-private.h"

#include <glib/gi18n.h>

#include "rom/pl-rom-file.h"

void pl_window_open(PlWindow *self, GFile *file)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PlRom) rom = file != NULL ? pl_rom_load(file, NULL, &error) : pl_demo_rom_new();
    PlGame *game = rom != NULL ? pl_game_new(rom, &error) : NULL;

    if (game == NULL) {
        pl_window_toast(self, error->message);
        return;
    }
    g_autoptr(PlDocument) document = pl_document_new(game);
    g_autofree char *name =
        file != NULL ? g_file_get_basename(file) : g_strdup(_("Demo Cartridge"));
    pl_window_set_document(self, document);
    pl_window_set_file_name(self, name);
}

void pl_window_init_files(PlWindow *self)
{
}
