#include "demo/tool/pl-demo-compile.h"

#include <locale.h>

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

    (void)setlocale(LC_ALL, "");
    if (argc != 3) {
        g_printerr("Usage: plumbline-demo-tool SOURCE-DIRECTORY OUTPUT-DIRECTORY\n");
        return EXIT_FAILURE;
    }
    g_autoptr(PlDemoOutput) output = pl_demo_compile(argv[1], &error);
    if (output == NULL || !pl_demo_output_save(output, argv[2], &error)) {
        g_printerr("%s: %s\n", argv[1], error->message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
