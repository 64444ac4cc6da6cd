rom_lib = static_library('rom',
  'pl-bps-create.c',
  'pl-bps.c',
  'pl-cartridge.c',
  'pl-disk-build.c',
  'pl-disk.c',
  'pl-file.c',
  'pl-foreign.c',
  'pl-ips.c',
  'pl-patch-ips.c',
  'pl-patch.c',
  'pl-rom-export.c',
  'pl-rom-file.c',
  'pl-rom.c',
  'pl-zip.c',
  dependencies: [base_dep, archive_dep, zlib_dep],
)

rom_dep = declare_dependency(link_with: rom_lib, dependencies: base_dep)
