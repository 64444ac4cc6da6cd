subdir('tool')

ca65 = find_program('ca65')
ld65 = find_program('ld65')

assemble = [
  ca65,
  '--include-dir', meson.current_source_dir() / 'include',
  '--include-dir', meson.current_build_dir() / 'tool',
  '--bin-include-dir', meson.current_build_dir() / 'tool',
  '--create-dep', '@DEPFILE@',
  '-o', '@OUTPUT@', '@INPUT@',
]
link = [ld65, '--config', files('plumb-bob.cfg'), '-o', '@OUTPUT0@', '@INPUT@']

demo_objects = []
foreach source : [
  'actors/bodies.s',
  'actors/draw.s',
  'actors/fighters.s',
  'actors/firebars.s',
  'actors/flyers.s',
  'actors/frenzies.s',
  'actors/items.s',
  'actors/kinds.s',
  'actors/lifts.s',
  'actors/lurkers.s',
  'actors/physics.s',
  'actors/props.s',
  'actors/records.s',
  'actors/walkers.s',
  'area/blocks.s',
  'area/column.s',
  'area/goals.s',
  'area/grid.s',
  'area/lookup.s',
  'area/loops.s',
  'area/objects.s',
  'area/paint.s',
  'area/pipes.s',
  'area/scenery.s',
  'area/scroll.s',
  'area/slots.s',
  'area/tables.s',
  'area/terrain.s',
  'area/warps.s',
  'game/attract.s',
  'game/messages.s',
  'game/progress.s',
  'game/rules.s',
  'game/screens.s',
  'game/status.s',
  'game/tasks.s',
  'game/title.s',
  'hero/bumps.s',
  'hero/contact.s',
  'hero/finish.s',
  'hero/motion.s',
  'hero/pose.s',
  'hero/states.s',
  'hero/terrain.s',
  'hero/travel.s',
  'sound/effects.s',
  'sound/order.s',
  'sound/patterns.s',
  'sound/tunes.s',
  'sound/voices.s',
  'system/cartridge.s',
  'system/colours.s',
  'system/descriptor.s',
  'system/frame.s',
  'system/ram.s',
  'system/sprites.s',
  'system/text.s',
  'system/video.s',
]
  demo_objects += custom_target(
    input: source,
    output: source.underscorify() + '.o',
    depfile: source.underscorify() + '.d',
    depends: demo_data,
    command: assemble,
  )
endforeach

demo_levels = {}
foreach pool : ['ROOMY_POOL', 'TIGHT_POOL']
  demo_levels += {
    pool: custom_target(
      input: 'area/levels.s',
      output: pool.to_lower() + '.o',
      depfile: pool.to_lower() + '.d',
      depends: demo_data,
      command: [assemble, '-D', pool],
    ),
  }
endforeach

# The labels beside the ROM are for tests and debuggers.
demo_labels = meson.current_build_dir() / 'plumb-bob.labels'
demo_rom = custom_target('demo-rom',
  input: [demo_levels['ROOMY_POOL'], demo_objects],
  output: 'plumb-bob.nes',
  command: [link, '-Ln', demo_labels],
)
demo_tight_rom = custom_target('demo-tight-rom',
  input: [demo_levels['TIGHT_POOL'], demo_objects],
  output: 'plumb-bob-tight.nes',
  command: link,
)

demo_resources = gnome.compile_resources('pl-demo-resources', 'plumb-bob.gresource.xml',
  c_name: 'pl_demo',
  dependencies: demo_rom,
)
demo_dep = declare_dependency(
  link_with: static_library('plumbline-demo', demo_resources, dependencies: base_dep),
  sources: demo_resources[1],
  dependencies: base_dep,
)
