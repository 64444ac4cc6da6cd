#include "demo/tool/pl-demo-compile.h"

#include "demo/tool/pl-demo-background.h"
#include "demo/tool/pl-demo-colours.h"
#include "demo/tool/pl-demo-manifest.h"
#include "demo/tool/pl-demo-sprites.h"
#include "demo/tool/pl-demo-worlds.h"

static gboolean compile_art(const char *directory, GKeyFile *manifest, PlDemoOutput *output,
                            GError **error)
{
    return pl_demo_compile_background(directory, manifest, output, error) &&
           pl_demo_compile_colours(manifest, output, error) &&
           pl_demo_compile_sprites(directory, manifest, output, error);
}

static const struct {
    const char *name;
    gboolean (*compile)(const char *, GKeyFile *, PlDemoOutput *, GError **);
} manifests[] = {
    { "art.ini", compile_art },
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
