project('plumbline', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.plumbline.Plumbline'

cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

# As system headers, the libraries' macros raise no warnings of ours or of clang-tidy's.
gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
json_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
archive_dep = dependency('libarchive', include_type: 'system')
zlib_dep = dependency('zlib', include_type: 'system')
png_dep = dependency('libpng', include_type: 'system')
cairo_dep = dependency('cairo', include_type: 'system')
gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
sdl_dep = dependency('sdl2', include_type: 'system')
math_dep = cc.find_library('m', required: false)

add_project_arguments(
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  '-DG_LOG_DOMAIN="Plumbline"',
  # Pinning both ends makes one source build without warnings on old and current libraries.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  language: 'c',
)

subdir('data')
subdir('ui')
subdir('src')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
