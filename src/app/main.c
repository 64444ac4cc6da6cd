#include "config.h"

#include <glib/gi18n.h>

#include "app/pl-application.h"

int main(int argc, char **argv)
{
    bindtextdomain(GETTEXT_PACKAGE, PL_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    g_set_application_name("Plumbline");

    g_autoptr(PlApplication) application = pl_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
