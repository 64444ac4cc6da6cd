app_lib = static_library('app',
  ui_resources,
  'pl-application.c',
  'pl-editor-view.c',
  'pl-settings.c',
  'pl-window.c',
  'pl-window-actions.c',
  'pl-window-files.c',
  build_by_default: false,
  dependencies: [edit_dep, adwaita_dep, gtk_dep, sdl_dep, math_dep],
)

# Beside the program, so that it runs without being installed.
compiled_schema = custom_target(
  input: settings_schema,
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'), '--strict',
    '--targetdir=@OUTDIR@', meson.project_source_root() / 'data',
  ],
)

# Whole, because nothing refers to the resources: they register themselves.
app_dep = declare_dependency(
  link_whole: app_lib,
  sources: compiled_schema,
  dependencies: [edit_dep, adwaita_dep, gtk_dep, sdl_dep, math_dep],
)

plumbline = executable('plumbline', 'main.c', dependencies: app_dep, build_by_default: false)
