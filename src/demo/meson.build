demo_dep = base_dep
