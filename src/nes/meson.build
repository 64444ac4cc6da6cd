nes_dep = base_dep
