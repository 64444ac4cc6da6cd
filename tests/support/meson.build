support_lib = static_library('test-support', 'test-support.c', include_directories: '..', dependencies: base_dep)

support_dep = declare_dependency(
  link_with: support_lib,
  include_directories: include_directories('..'),
  dependencies: base_dep,
)

level_support_dep = declare_dependency(
  link_with: static_library('test-level', 'test-level.c', dependencies: [support_dep, level_dep]),
  dependencies: [support_dep, level_dep],
)
