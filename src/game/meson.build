game_deps = [level_dep, rom_dep, nes_dep]

subdir('loader')

game_lib = static_library('game',
  loader_resources,
  'pl-areas.c',
  'pl-cartridge-builder.c',
  'pl-demo-rom.c',
  'pl-descriptor.c',
  'pl-expand.c',
  'pl-exchange.c',
  'pl-explain.c',
  'pl-game-file.c',
  'pl-game.c',
  'pl-layout.c',
  'pl-loader.c',
  'pl-lookup.c',
  'pl-loop-tables.c',
  'pl-pack.c',
  'pl-place.c',
  'pl-plan.c',
  'pl-pool.c',
  'pl-resume.c',
  'pl-rom-console.c',
  'pl-run.c',
  'pl-run-camera.c',
  'pl-run-patch.c',
  'pl-save.c',
  'pl-scene.c',
  'pl-signatures.c',
  'pl-start.c',
  'pl-verify.c',
  'pl-world-tables.c',
  'pl-worlds.c',
  dependencies: [game_deps, demo_dep, json_dep],
)

game_dep = declare_dependency(link_with: game_lib, dependencies: game_deps)
