<?xml version="1.0" encoding="UTF-8"?>
<!-- The system takes *.qd for a floppy image. It knows this type and its magic, but only as *.fds. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fds-disk">
    <glob pattern="*.qd"/>
  </mime-type>
</mime-info>
