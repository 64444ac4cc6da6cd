
# Not in `test_env`, whose aids to debugging slow GLib down.
foreach name : ['edit', 'look']
  benchmark(name, headless,
    args: executable('bench-' + name, 'bench-' + name + '.c', dependencies: window_support_dep),
    env: {'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'src' / 'app'},
    timeout: 300,
  )
endforeach

benchmark('launch', headless,
  args: [
    executable('bench-launch', 'bench-launch.c', dependencies: gio_dep),
    shared_module('launch-probe', 'launch-probe.c', dependencies: gtk_dep),
    executable('empty-window', 'empty-window.c', dependencies: adwaita_dep),
    plumbline,
  ],
  timeout: 300,
)
benchmark('nes', executable('bench-nes', 'bench-nes.c', dependencies: console_support_dep), timeout: 600)

benchmark('fit', executable('bench-fit', 'bench-fit.c', dependencies: editor_support_dep), timeout: 1800)
benchmark('game', executable('bench-game', 'bench-game.c', dependencies: editor_support_dep), timeout: 600)

benchmark('paint', executable('bench-paint', 'bench-paint.c', dependencies: editor_support_dep), timeout: 600)

benchmark('pieces', executable('bench-pieces', 'bench-pieces.c', dependencies: editor_support_dep))

benchmark('title', executable('bench-title', 'bench-title.c', dependencies: editor_support_dep))

benchmark('music', executable('bench-music', 'bench-music.c', dependencies: editor_support_dep))
