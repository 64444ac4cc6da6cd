#include "app/look/pl-look-pages.h"

GtkWidget *pl_recording_bar_new(PlWorkspace *workspace)
{
    return adw_bin_new();
}
