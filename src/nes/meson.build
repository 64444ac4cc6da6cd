nes_sources = files(
  'boards/pl-fds.c',
  'boards/pl-mmc1.c',
  'boards/pl-mmc3.c',
  'boards/pl-mmc5.c',
  'boards/pl-mmc5-sound.c',
  'boards/pl-vrc6.c',
  'boards/pl-vrc6-sound.c',
  'pl-apu.c',
  'pl-bus.c',
  'pl-channel.c',
  'pl-cpu.c',
  'pl-cpu-fast.c',
  'pl-fds-bios.c',
  'pl-mapper.c',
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
