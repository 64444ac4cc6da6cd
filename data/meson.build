settings_schema = files(app_id + '.gschema.xml')
install_data(settings_schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
gnome.post_install(glib_compile_schemas: true)
