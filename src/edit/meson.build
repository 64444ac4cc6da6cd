edit_lib = static_library('edit',
  'pl-document.c',
  'pl-history.c',
  'pl-thing.c',
  'pl-workspace.c',
  build_by_default: false,
  dependencies: [render_dep, game_dep, level_dep, rom_dep, math_dep],
)

edit_dep = declare_dependency(
  link_with: edit_lib,
  dependencies: [render_dep, game_dep, level_dep, rom_dep, math_dep],
)
