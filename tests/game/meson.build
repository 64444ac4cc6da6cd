foreach name : [
  'atlas',
  'builders',
  'expand',
  'hacks',
  'pack',
  'resume',
  'save',
  'sequels',
  'stages',
  'start',
]
  test('game-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [game_support_dep, console_support_dep, files_support_dep, json_dep]),
    kwargs: test_options,
    suite: 'game',
  )
endforeach
