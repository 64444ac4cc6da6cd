foreach name : ['byte-set', 'patch', 'patch-formats', 'rom', 'rom-file']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: files_support_dep)
  test(name, program, kwargs: test_options, suite: 'rom')
endforeach
