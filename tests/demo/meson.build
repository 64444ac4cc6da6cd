subdir('tool')

bob_deps = [game_dep, console_support_dep, level_support_dep]
bob_lib = static_library('test-bob', 'test-bob.c',
  c_args: [
    '-DDEMO_ROM="@0@"'.format(demo_rom.full_path()),
    '-DDEMO_LABELS="@0@"'.format(demo_labels),
  ],
  dependencies: bob_deps,
)

foreach name : ['actors', 'columns', 'descriptor', 'hero', 'journey', 'playing']
  test('demo-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), link_with: bob_lib, dependencies: bob_deps),
    depends: demo_rom,
    kwargs: test_options,
    suite: 'demo',
  )
endforeach

foreach name : ['sound', 'tunes']
  test('demo-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), link_with: bob_lib, dependencies: [bob_deps, game_support_dep]),
    depends: demo_rom,
    kwargs: test_options,
    suite: 'demo',
  )
endforeach

test('demo-originality',
  executable('test-originality', 'test-originality.c', 'test-likeness.c', link_with: bob_lib, dependencies: bob_deps),
  depends: demo_rom,
  kwargs: test_options,
  suite: 'demo',
)

executable('record-run', 'record-run.c', link_with: bob_lib, dependencies: bob_deps)
