foreach name : ['area-file', 'builder', 'object', 'rules', 'stream', 'vectors']
  test('level-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [level_dep, level_support_dep, json_dep]),
    kwargs: test_options,
    suite: 'level',
  )
endforeach
