test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'src' / 'app',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  # GLib has no frame pointers, so only the slow unwinder sees who called it.
  'ASAN_OPTIONS': 'fast_unwind_on_malloc=0:malloc_context_size=10',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

# Every GLib test program is declared with `kwargs: test_options`. The time allows for the sweeps
# of the real games.
test_options = {'env': test_env, 'protocol': 'tap', 'timeout': 3600}

# A program that needs a display is the first of the `args` of this one.
headless = find_program('../build-aux/headless')

test('layers', executable('test-layers', 'test-layers.c', dependencies: gio_dep), kwargs: test_options)

subdir('support')
subdir('level')
subdir('music')
subdir('rom')
subdir('nes')
subdir('game')
subdir('demo')
subdir('play')
subdir('render')
subdir('edit')
subdir('cli')
subdir('data')
subdir('app')
subdir('fuzz')
subdir('bench')
