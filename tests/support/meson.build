support_lib = static_library('test-support', 'test-support.c', include_directories: '..', dependencies: base_dep)

support_dep = declare_dependency(
  link_with: support_lib,
  include_directories: include_directories('..'),
  dependencies: base_dep,
)

level_support_dep = declare_dependency(
  link_with: static_library('test-level', 'test-cells.c', 'test-level.c',
    dependencies: [support_dep, level_dep],
  ),
  dependencies: [support_dep, level_dep],
)

nestopia_core = '/usr' / get_option('libdir') / 'libretro' / 'nestopia_libretro.so'
console_support_deps = [support_dep, nes_dep, rom_dep, dependency('gmodule-no-export-2.0', include_type: 'system')]

console_support_dep = declare_dependency(
  link_with: static_library('test-console', 'test-board.c', 'test-console.c', 'test-nestopia.c',
    c_args: '-DNESTOPIA_CORE="@0@"'.format(nestopia_core),
    dependencies: console_support_deps,
  ),
  dependencies: console_support_deps,
)

files_support_dep = declare_dependency(
  link_with: static_library('test-files', 'test-folder.c', 'test-images.c',
    dependencies: [support_dep, rom_dep, archive_dep],
  ),
  dependencies: [support_dep, rom_dep],
)

sequel_object = custom_target(
  input: 'sequel.s',
  output: 'sequel.o',
  depends: engine_symbols,
  command: [ca65, '-I', meson.project_build_root() / 'src/game/lift/engine', '-o', '@OUTPUT@', '@INPUT@'],
)
sequel_disk = custom_target(
  input: [sequel_object, 'sequel.cfg'],
  output: 'sequel.fds',
  command: [ld65, '--config', '@INPUT1@', '-o', '@OUTPUT@', '@INPUT0@'],
)

game_support_dep = declare_dependency(
  link_with: static_library('test-game', 'test-disk-game.c', 'test-game.c', 'test-hack.c',
    'test-midi.c', 'test-music.c', 'test-other-editors.c', 'test-player.c', 'test-run.c', 'test-scroll.c',
    'test-text.c', 'test-titled.c', 'test-titles.c', 'test-walker.c',
    'test-wide.c',
    demo_tight_rom,
    sequel_disk,
    c_args: [
      '-DTIGHT_ROM="@0@"'.format(demo_tight_rom.full_path()),
      '-DSEQUEL_DISK="@0@"'.format(sequel_disk.full_path()),
    ],
    dependencies: [support_dep, play_dep],
  ),
  dependencies: [level_support_dep, play_dep],
)

editor_support_deps = [game_support_dep, files_support_dep, edit_dep]

editor_support_dep = declare_dependency(
  link_with: static_library('test-editor', 'test-arranging.c', 'test-editor.c', 'test-filed.c',
    'test-session.c',
    dependencies: editor_support_deps,
  ),
  sources: compiled_schema,
  dependencies: editor_support_deps,
)

window_support_dep = declare_dependency(
  link_with: static_library('test-window', 'test-window.c', dependencies: [support_dep, edit_dep, adwaita_dep]),
  dependencies: [editor_support_dep, files_support_dep, app_dep],
)
