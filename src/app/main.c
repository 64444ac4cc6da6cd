#include "app/window/pl-application.h"
#include "level/model/pl-language.h"

int main(int argc, char **argv)
{
    pl_language_init();
    g_set_application_name("Plumbline");

    g_autoptr(GApplication) application = pl_application_new();
    return g_application_run(application, argc, argv);
}
