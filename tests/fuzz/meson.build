# Each is fuzz-NAME.c with its inputs in corpus/NAME; see fuzz-target.h.
fuzz_targets = {
  'area-file': level_dep,
  'arranger': editor_support_dep,
  'bps': rom_dep,
  'console': nes_dep,
  'grid-file': level_support_dep,
  'ips': rom_dep,
  'layout': game_support_dep,
  'midi': music_dep,
  'movie': nes_dep,
  'music': editor_support_dep,
  'rom': rom_dep,
  'settings': game_support_dep,
  'sheet-file': editor_support_dep,
  'streams': level_support_dep,
  'title-file': editor_support_dep,
  'tune-text': editor_support_dep,
}

if get_option('fuzz')
  driver_dep = declare_dependency(link_args: '-fsanitize=fuzzer')
else
  replay_lib = static_library('fuzz-replay', 'fuzz-replay.c', dependencies: support_dep)
  driver_dep = declare_dependency(link_whole: replay_lib)
endif

foreach name, layer_dep : fuzz_targets
  program = executable('fuzz-' + name, 'fuzz-' + name + '.c',
    dependencies: [driver_dep, support_dep, layer_dep],
  )
  if not get_option('fuzz')
    corpus = meson.current_source_dir() / 'corpus' / name
    test(name + '-corpus', program, args: corpus, kwargs: test_options, suite: 'fuzz')
  endif
endforeach
