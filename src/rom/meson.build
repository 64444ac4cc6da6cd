rom_dep = base_dep
