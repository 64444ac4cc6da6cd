foreach name : ['frames', 'master-palette', 'picture']
  test('render-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [game_support_dep, files_support_dep, render_dep]),
    kwargs: test_options,
    suite: 'render',
  )
endforeach
