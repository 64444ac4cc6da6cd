engine_modules = [
  'blocks',
  'boot',
  'cards',
  'colours',
  'copy',
  'demo-blocks',
  'disk',
  'disk-names',
  'disk-series',
  'disk-split',
  'disk-wins',
  'links',
  'mazes',
  'own-tune',
  'plants',
  'streams',
  'tile-sets',
  'time',
  'title',
  'tunes',
]

engine_symbols = custom_target(
  input: [
    'symbols.sed',
    '../../layout/pl-symbol.h',
    '../../layout/pl-colour-symbols.h',
    '../../layout/pl-engine-symbols.h',
    '../../layout/pl-metatile-symbols.h',
    '../../layout/pl-music-symbols.h',
    '../../layout/pl-rule-symbols.h',
    '../../layout/pl-text-symbols.h',
    '../../layout/pl-title-symbols.h',
  ],
  output: 'symbols.inc',
  command: [find_program('sed'), '-n', '-f', '@INPUT@'],
  capture: true,
)

engine_files = []
foreach module : engine_modules
  object = custom_target(
    input: module + '.s',
    output: module + '.o',
    depfile: module + '.d',
    depends: engine_symbols,
    command: [ca65, '-I', '@OUTDIR@', '--create-dep', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@'],
  )
  foreach suffix, probe : {'.bin': 'PROBE=0', '.probe': 'PROBE=1'}
    engine_files += custom_target(
      input: [object, 'module.cfg'],
      output: module + suffix,
      command: [ld65, '-D', probe, '--config', '@INPUT1@', '-o', '@OUTPUT@', '@INPUT0@'],
    )
  endforeach
endforeach

engine_resources = gnome.compile_resources('pl-engine-resources', 'engine.gresource.xml',
  c_name: 'pl_engine',
  dependencies: engine_files,
)
