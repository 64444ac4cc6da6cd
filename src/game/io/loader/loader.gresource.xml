<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/plumbline/Plumbline/game">
    <file>loader.bin</file>
  </gresource>
</gresources>
