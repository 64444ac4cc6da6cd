ui_resources = gnome.compile_resources('pl-ui-resources', 'plumbline.gresource.xml',
  c_name: 'pl_ui',
)
