foreach name : ['access', 'canvas', 'devices', 'pages', 'window']
  test('app-' + name, headless,
    args: executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [window_support_dep, console_support_dep]),
    kwargs: test_options,
    suite: 'app',
  )
endforeach

# Mesa leaks in a module that it unloads, which no suppression can name.
test('app-gl', find_program('env'),
  args: [
    'GSK_RENDERER=gl', 'ASAN_OPTIONS=detect_leaks=0', headless.full_path(),
    executable('test-gl', 'test-gl.c', dependencies: window_support_dep),
  ],
  kwargs: test_options,
  suite: 'app',
)
