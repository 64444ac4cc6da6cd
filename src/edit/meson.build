edit_dep = base_dep
