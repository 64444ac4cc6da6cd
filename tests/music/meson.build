foreach source : [
  'format/test-songbook.c',
  'midi/test-midi-export.c',
  'midi/test-midi-reader.c',
  'model/test-beat.c',
  'model/test-composing.c',
  'model/test-hurry.c',
  'model/test-lengths.c',
  'model/test-phrasing.c',
  'text/test-tune-text.c',
]
  test('music-' + fs.stem(source).substring(5),
    executable(fs.stem(source), source, dependencies: game_support_dep),
    kwargs: test_options,
    suite: 'music',
  )
endforeach
