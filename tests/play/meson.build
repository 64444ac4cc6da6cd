foreach source : [
  'test-attract.c',
  'test-jukebox.c',
  'test-playtest.c',
  'test-random-tunes.c',
  'test-resume.c',
  'test-resume-music.c',
  'test-run.c',
  'test-start.c',
  'test-tunes-heard.c',
  'test-wide-play.c',
]
  test('play-' + fs.stem(source).substring(5),
    executable(fs.stem(source), source,
      dependencies: [game_support_dep, console_support_dep, files_support_dep]),
    kwargs: test_options,
    suite: 'play',
  )
endforeach

# These read variables of the demo that have no symbol.
foreach name : ['physics', 'rules']
  test('play-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'test-arena.c',
      link_with: bob_lib,
      dependencies: [game_support_dep, console_support_dep, files_support_dep]),
    depends: demo_rom,
    kwargs: test_options,
    suite: 'play',
  )
endforeach
