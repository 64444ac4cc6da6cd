#include "app/look/pl-look-pages.h"

GtkWidget *pl_rules_page_new(PlWorkspace *workspace)
{
    return adw_bin_new();
}
