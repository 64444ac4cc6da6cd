level_dep = base_dep
