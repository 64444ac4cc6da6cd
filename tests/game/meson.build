foreach source : [
  'build/test-atlas.c',
  'build/test-builders.c',
  'io/test-expand.c',
  'io/test-merge.c',
  'io/test-save.c',
  'layout/test-hacks.c',
  'layout/test-symbols.c',
  'model/test-entrance.c',
  'model/test-stages.c',
  'parts/test-maze-keys.c',
  'parts/test-parts.c',
  'storage/test-leftovers.c',
  'storage/test-overlap.c',
  'storage/test-pack.c',
  'storage/test-sequels.c',
]
  test('game-' + fs.stem(source).substring(5),
    executable(fs.stem(source), source,
      dependencies: [editor_support_dep, console_support_dep, json_dep]),
    kwargs: test_options,
    suite: 'game',
  )
endforeach
