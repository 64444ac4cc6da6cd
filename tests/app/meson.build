foreach name : ['access', 'canvas', 'devices', 'idle', 'keys', 'pages', 'window']
  test('app-' + name, headless,
    args: executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [window_support_dep, console_support_dep]),
    kwargs: test_options,
    suite: 'app',
  )
endforeach

# Mesa and GTK's file chooser leak in code that no suppression can name.
foreach name, renderer : {'files': 'cairo', 'gl': 'gl', 'main-job': 'cairo'}
  test('app-' + name, find_program('env'),
    args: [
      'GSK_RENDERER=' + renderer, 'ASAN_OPTIONS=detect_leaks=0', headless.full_path(),
      executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [window_support_dep, console_support_dep]),
    ],
    kwargs: test_options,
    suite: 'app',
  )
endforeach
