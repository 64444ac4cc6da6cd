rom_lib = static_library('rom',
  'pl-bps.c',
  'pl-bps-create.c',
  'pl-cartridge.c',
  'pl-disk.c',
  'pl-disk-build.c',
  'pl-file.c',
  'pl-foreign.c',
  'pl-ips.c',
  'pl-patch.c',
  'pl-patch-ips.c',
  'pl-rom.c',
  'pl-rom-export.c',
  'pl-rom-file.c',
  'pl-zip.c',
  dependencies: [base_dep, archive_dep, zlib_dep],
)

rom_dep = declare_dependency(link_with: rom_lib, dependencies: base_dep)
