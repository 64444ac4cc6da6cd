foreach source : [
  'midi/test-midi-export.c',
  'midi/test-midi-reader.c',
  'model/test-lengths.c',
  'text/test-tune-text.c',
]
  test('music-' + fs.stem(source).substring(5),
    executable(fs.stem(source), source, dependencies: game_support_dep),
    kwargs: test_options,
    suite: 'music',
  )
endforeach
