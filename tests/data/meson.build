test('data', find_program('test-data'),
  args: [meson.project_source_root(), desktop_file, metainfo_file, plumbline_cli],
  kwargs: test_options,
  suite: 'data',
)
