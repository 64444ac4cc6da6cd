app_lib = static_library('app',
  ui_resources,
  'pl-application.c',
  'pl-binding-button.c',
  'pl-canvas.c',
  'pl-canvas-actions.c',
  'pl-canvas-drop.c',
  'pl-canvas-keys.c',
  'pl-canvas-pointer.c',
  'pl-canvas-scroll.c',
  'pl-canvas-tooltip.c',
  'pl-canvas-wheel.c',
  'pl-controls.c',
  'pl-editor-view.c',
  'pl-gamepad.c',
  'pl-glyph.c',
  'pl-layer-frame.c',
  'pl-layer-guides.c',
  'pl-layer-lanes.c',
  'pl-layer-markers.c',
  'pl-layer-paths.c',
  'pl-layer-picture.c',
  'pl-layer-selection.c',
  'pl-minimap.c',
  'pl-paint.c',
  'pl-play-button.c',
  'pl-play-view.c',
  'pl-play-view-actions.c',
  'pl-play-view-input.c',
  'pl-preferences.c',
  'pl-screen.c',
  'pl-settings.c',
  'pl-shortcuts.c',
  'pl-speaker.c',
  'pl-trail-painter.c',
  'pl-viewport.c',
  'pl-window.c',
  'pl-window-actions.c',
  'pl-window-files.c',
  'pl-window-play.c',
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

plumbline = executable('plumbline', 'main.c', dependencies: app_dep)
