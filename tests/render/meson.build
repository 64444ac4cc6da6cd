test('render-picture',
  executable('test-picture', 'test-picture.c', dependencies: [game_support_dep, render_dep]),
  kwargs: test_options,
  suite: 'render',
)
