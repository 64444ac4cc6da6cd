<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/plumbline/ui">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">pl-canvas-menu.ui</file>
    <file preprocess="xml-stripblanks">pl-editor-view.ui</file>
    <file preprocess="xml-stripblanks">pl-play-button.ui</file>
    <file preprocess="xml-stripblanks">pl-play-view.ui</file>
    <file preprocess="xml-stripblanks">pl-preferences.ui</file>
    <file preprocess="xml-stripblanks">pl-file-menus.ui</file>
    <file preprocess="xml-stripblanks">pl-view-tools.ui</file>
    <file preprocess="xml-stripblanks">pl-window.ui</file>
  </gresource>
</gresources>
