#include "app/look/pl-look-pages.h"

GtkWidget *pl_text_page_new(PlWorkspace *workspace)
{
    return adw_bin_new();
}
