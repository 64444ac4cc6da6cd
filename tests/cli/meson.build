test('cli',
  executable('test-cli', 'test-cli.c', dependencies: [files_support_dep, game_support_dep, json_dep],
    c_args: '-DPLUMBLINE_CLI="@0@"'.format(plumbline_cli.full_path()),
  ),
  depends: plumbline_cli,
  kwargs: test_options,
  suite: 'cli',
)
