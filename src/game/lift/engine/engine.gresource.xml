<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/plumbline/Plumbline/engine">
    <file>boot.bin</file>
    <file>boot.probe</file>
    <file>copy.bin</file>
    <file>copy.probe</file>
    <file>disk.bin</file>
    <file>disk.probe</file>
    <file>disk-names.bin</file>
    <file>disk-names.probe</file>
    <file>disk-series.bin</file>
    <file>disk-series.probe</file>
    <file>disk-split.bin</file>
    <file>disk-split.probe</file>
    <file>disk-wins.bin</file>
    <file>disk-wins.probe</file>
    <file>own-tune.bin</file>
    <file>own-tune.probe</file>
    <file>streams.bin</file>
    <file>streams.probe</file>
    <file>tunes.bin</file>
    <file>tunes.probe</file>
  </gresource>
</gresources>
