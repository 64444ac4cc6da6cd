render_deps = [game_dep, level_dep, nes_dep, cairo_dep]

render_lib = static_library('render',
  'pl-art.c',
  'pl-figure.c',
  'pl-image.c',
  'pl-master-palette.c',
  'pl-png-reader.c',
  'pl-png.c',
  'pl-render.c',
  'pl-sample.c',
  'pl-thumbnail.c',
  'pl-title-picture.c',
  'pl-title-tracing.c',
  dependencies: [render_deps, png_dep],
)

render_dep = declare_dependency(link_with: render_lib, dependencies: render_deps)
