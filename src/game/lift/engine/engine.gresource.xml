<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/plumbline/Plumbline/engine">
    <file>boot.bin</file>
    <file>boot.probe</file>
    <file>copy.bin</file>
    <file>copy.probe</file>
    <file>streams.bin</file>
    <file>streams.probe</file>
  </gresource>
</gresources>
