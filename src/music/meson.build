music_lib = static_library('music',
  'format/pl-decode.c',
  'format/pl-driver.c',
  'format/pl-encode.c',
  'format/pl-rows.c',
  'format/pl-shelf.c',
  'format/pl-songbook.c',
  'model/pl-beat.c',
  'model/pl-hurry.c',
  'model/pl-kit.c',
  'model/pl-lengths.c',
  'model/pl-notes.c',
  'model/pl-tune-id.c',
  'model/pl-tune.c',
  dependencies: [base_dep, math_dep],
)

music_dep = declare_dependency(link_with: music_lib, dependencies: [base_dep, math_dep])
