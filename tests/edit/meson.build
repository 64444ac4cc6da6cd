foreach name : ['columns', 'commands', 'document', 'random-edits', 'tools']
  test('edit-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: editor_support_dep),
    kwargs: test_options,
    suite: 'edit',
  )
endforeach
