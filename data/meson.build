datadir = get_option('datadir')

settings_schema = files(app_id + '.gschema.xml')
install_data(settings_schema, install_dir: datadir / 'glib-2.0' / 'schemas')
install_subdir('icons', install_dir: datadir)
install_data(app_id + '.mime.xml', install_dir: datadir / 'mime' / 'packages')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: '@BASENAME@',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: '@BASENAME@',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

install_man('man/plumbline.1', 'man/plumbline-cli.1')
install_data('completion/plumbline', 'completion/plumbline-cli',
  install_dir: datadir / 'bash-completion' / 'completions',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)

subdir('demo')
