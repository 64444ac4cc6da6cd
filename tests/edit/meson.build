foreach name : [
  'columns',
  'commands',
  'damage',
  'disk',
  'document',
  'mazes',
  'panels',
  'patch-fit',
  'playtest',
  'problems',
  'random-edits',
  'tools',
  'worlds',
]
  test('edit-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [editor_support_dep, files_support_dep]),
    kwargs: test_options,
    suite: 'edit',
  )
endforeach

filed_deps = [edit_dep, files_support_dep, game_support_dep]
filed_lib = static_library('test-filed', 'test-filed.c', dependencies: filed_deps)

foreach name : ['clean-roms', 'merge', 'recovery', 'storage']
  program = executable('test-' + name, 'test-' + name + '.c',
    link_with: filed_lib,
    dependencies: filed_deps,
  )
  test(name, program, kwargs: test_options, suite: 'edit')
endforeach
