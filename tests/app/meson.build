# Mesa and GTK's file chooser leak in code that no suppression can name.
leaky_renderers = {
  'files': 'cairo',
  'gl': 'gl',
  'main-job': 'cairo',
  'missing-mapper': 'cairo',
  'palette-files': 'cairo',
}

foreach source : [
  'canvas/test-canvas.c',
  'canvas/test-gl.c',
  'canvas/test-painting.c',
  'inspector/test-inspector.c',
  'inspector/test-pipe-inspector.c',
  'inspector/test-setup-inspector.c',
  'look/test-colours-page.c',
  'look/test-look-pane.c',
  'look/test-palette-files.c',
  'look/test-recording-bar.c',
  'look/test-rules-page.c',
  'look/test-text-page.c',
  'look/test-tiles-page.c',
  'look/test-title-page.c',
  'music/test-import-dialog.c',
  'music/test-music-page.c',
  'music/test-own-tunes.c',
  'pages/test-pages.c',
  'pages/test-tiles.c',
  'panels/test-panels.c',
  'panels/test-piece-panel.c',
  'panels/test-wide-panels.c',
  'play/test-devices.c',
  'widgets/test-keys.c',
  'window/test-access.c',
  'window/test-files.c',
  'window/test-idle.c',
  'window/test-main-job.c',
  'window/test-missing-mapper.c',
  'window/test-window.c',
]
  name = fs.stem(source).substring(5)
  settings = []
  if name in leaky_renderers
    settings = ['GSK_RENDERER=' + leaky_renderers[name], 'ASAN_OPTIONS=detect_leaks=0']
  endif
  test('app-' + name, find_program('env'),
    args: [
      settings, headless.full_path(),
      executable(fs.stem(source), source, dependencies: [window_support_dep, console_support_dep]),
    ],
    kwargs: test_options,
    suite: 'app',
  )
endforeach
