nes_lib = static_library('nes',
  'pl-nes-picture.c',
  dependencies: [base_dep, math_dep],
)

nes_dep = declare_dependency(link_with: nes_lib, dependencies: [base_dep, math_dep])
