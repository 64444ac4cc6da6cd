#include "app/window/pl-application.h"
#include "level/model/pl-language.h"

int main(int argc, char **argv)
{
    pl_language_init();
    g_set_application_name("Plumbline");

    g_autoptr(PlApplication) application = pl_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
