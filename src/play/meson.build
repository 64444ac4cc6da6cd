play_lib = static_library('play',
  'pl-attract.c',
  'pl-band.c',
  'pl-jukebox.c',
  'pl-outside-emulator.c',
  'pl-pacer.c',
  'pl-playtest.c',
  'pl-resume.c',
  'pl-rewind.c',
  'pl-run.c',
  'pl-start.c',
  'pl-steering.c',
  'pl-trail.c',
  'pl-tune-wav.c',
  'pl-wav.c',
  dependencies: [game_dep, math_dep],
)

play_dep = declare_dependency(link_with: play_lib, dependencies: [game_dep, math_dep])
