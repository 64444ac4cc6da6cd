rom_lib = static_library('rom',
  'pl-bps.c',
  'pl-byte-set.c',
  'pl-bytes.c',
  'pl-cartridge.c',
  'pl-disk.c',
  'pl-file.c',
  'pl-ips.c',
  'pl-patch.c',
  'pl-rom.c',
  'pl-rom-file.c',
  'pl-zip.c',
  dependencies: [base_dep, archive_dep, zlib_dep],
)

rom_dep = declare_dependency(link_with: rom_lib, dependencies: base_dep)
