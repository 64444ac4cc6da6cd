foreach name : ['tool', 'levels']
  test('demo-' + name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: demo_tool_dep),
    kwargs: test_options,
    suite: 'demo',
  )
endforeach
