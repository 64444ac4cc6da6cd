#include "demo/tool/pl-demo-compile.h"

#include "demo/tool/pl-demo-art.h"
#include "demo/tool/pl-demo-manifest.h"
#include "demo/tool/pl-demo-worlds.h"

static const struct {
    const char *name;
    gboolean (*compile)(const char *, GKeyFile *, PlDemoOutput *, GError **);
} manifests[] = {
    { "art.ini", pl_demo_compile_art },
    { "worlds.ini", pl_demo_compile_worlds },
};

PlDemoOutput *pl_demo_compile(const char *directory, GError **error)
{
    g_autoptr(PlDemoOutput) output = pl_demo_output_new();

    for (guint i = 0; i < G_N_ELEMENTS(manifests); i++) {
        g_autoptr(GKeyFile) manifest = pl_demo_manifest_load(directory, manifests[i].name, error);

        if (manifest == NULL || !manifests[i].compile(directory, manifest, output, error)) {
            g_prefix_error(error, "%s: ", manifests[i].name);
            return NULL;
        }
    }
    return g_steal_pointer(&output);
}
