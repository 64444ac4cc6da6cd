foreach source : [
  'build/test-builder.c',
  'build/test-rules.c',
  'format/test-annex.c',
  'format/test-area-file.c',
  'format/test-stream.c',
  'format/test-vectors.c',
  'model/test-object.c',
  'text/test-grid-file.c',
]
  test('level-' + fs.stem(source).substring(5),
    executable(fs.stem(source), source,
      dependencies: [level_support_dep, json_dep]),
    kwargs: test_options,
    suite: 'level',
  )
endforeach

# The fitter needs the tables of a whole game.
foreach source : ['fit/test-overlay.c', 'paint/test-stroke.c', 'fit/test-whole.c']
  test('level-' + fs.stem(source).substring(5),
    executable(fs.stem(source), source, dependencies: game_support_dep),
    kwargs: test_options,
    suite: 'level',
  )
endforeach
