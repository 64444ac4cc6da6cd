foreach source : [
  'test-attract.c',
  'test-playtest.c',
  'test-resume.c',
  'test-run.c',
  'test-start.c',
]
  test('play-' + fs.stem(source).substring(5),
    executable(fs.stem(source), source,
      dependencies: [game_support_dep, console_support_dep, files_support_dep]),
    kwargs: test_options,
    suite: 'play',
  )
endforeach
