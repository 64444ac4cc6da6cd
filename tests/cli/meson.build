foreach name : ['cli', 'cli-folder']
  test(name,
    executable('test-' + name, 'test-' + name + '.c',
      dependencies: [editor_support_dep, json_dep],
      c_args: '-DPLUMBLINE_CLI="@0@"'.format(plumbline_cli.full_path()),
    ),
    depends: plumbline_cli,
    kwargs: test_options,
    suite: 'cli',
  )
endforeach
