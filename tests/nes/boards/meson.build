foreach name : [
  'disk',
  'mmc5',
  'plain',
  'second-opinion',
  'vrc6',
]
  test('nes-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: console_support_dep),
    kwargs: test_options,
    suite: 'nes',
  )
endforeach
