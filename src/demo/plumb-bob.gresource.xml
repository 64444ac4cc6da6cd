<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/plumbline/Plumbline/demo">
    <file>plumb-bob.nes</file>
  </gresource>
</gresources>
