subdir('tool')
demo_dep = base_dep
