#include "app/look/pl-look-pages.h"

GtkWidget *pl_title_page_new(PlWorkspace *workspace)
{
    return adw_bin_new();
}
