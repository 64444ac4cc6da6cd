loader_object = custom_target(
  input: 'loader.s',
  output: 'loader.o',
  command: [ca65, '-o', '@OUTPUT@', '@INPUT@'],
)
loader_binary = custom_target(
  input: [loader_object, 'loader.cfg'],
  output: 'loader.bin',
  command: [ld65, '--config', '@INPUT1@', '-o', '@OUTPUT@', '@INPUT0@'],
)
loader_resources = gnome.compile_resources('pl-loader-resources', 'loader.gresource.xml',
  c_name: 'pl_loader',
  dependencies: loader_binary,
)
