nes_sources = files(
  'pl-apu.c',
  'pl-apu-waves.c',
  'pl-bus.c',
  'pl-cpu.c',
  'pl-cpu-fast.c',
  'pl-cpu-idle.c',
  'pl-dma.c',
  'pl-fds.c',
  'pl-fds-bios.c',
  'pl-fds-disk.c',
  'pl-fds-sound.c',
  'pl-mapper.c',
  'pl-mmc1.c',
  'pl-mmc3.c',
  'pl-movie.c',
  'pl-nes.c',
  'pl-nes-inspect.c',
  'pl-nes-picture.c',
  'pl-ppu.c',
  'pl-ppu-a12.c',
  'pl-ppu-draw.c',
  'pl-ppu-ports.c',
  'pl-ppu-sprites.c',
  'pl-synth.c',
  'pl-trace.c',
)

nes_lib = static_library('nes', nes_sources, dependencies: [base_dep, math_dep])

nes_dep = declare_dependency(link_with: nes_lib, dependencies: [base_dep, math_dep])
