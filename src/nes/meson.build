nes_sources = files(
  'pl-apu.c',
  'pl-bus.c',
  'pl-cpu.c',
  'pl-cpu-fast.c',
  'pl-fds-bios.c',
  'pl-mapper.c',
  'pl-mapper-fds.c',
  'pl-mapper-mmc1.c',
  'pl-mapper-mmc3.c',
  'pl-movie.c',
  'pl-nes.c',
  'pl-nes-inspect.c',
  'pl-nes-picture.c',
  'pl-ppu.c',
  'pl-synth.c',
  'pl-trace.c',
)

nes_lib = static_library('nes', nes_sources, dependencies: [base_dep, math_dep])

nes_dep = declare_dependency(link_with: nes_lib, dependencies: [base_dep, math_dep])
