demo_tool_lib = static_library('plumbline-demo-tool',
  'pl-demo-art.c',
  'pl-demo-compile.c',
  'pl-demo-manifest.c',
  'pl-demo-output.c',
  'pl-demo-tiles.c',
  'pl-demo-worlds.c',
  dependencies: [level_dep, png_dep],
)
demo_tool_dep = declare_dependency(link_with: demo_tool_lib, dependencies: [level_dep, png_dep])
demo_tool = executable('plumbline-demo-tool', 'main.c', dependencies: demo_tool_dep)

demo_data = custom_target('demo-data',
  command: [demo_tool, demo_source_dir, '@OUTDIR@'],
  depend_files: demo_sources,
  output: [
    'demo.chr',
    'demo-constants.inc',
    'demo-constants.h',
    'demo-graphics.inc',
    'demo-tables.inc',
    'demo-streams.inc',
  ],
)
