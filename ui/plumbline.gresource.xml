<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/plumbline/ui">
    <file>style.css</file>
    <file alias="icons/scalable/actions/pl-eraser-symbolic.svg">icons/pl-eraser-symbolic.svg</file>
    <file alias="icons/scalable/actions/pl-fill-symbolic.svg">icons/pl-fill-symbolic.svg</file>
    <file alias="icons/scalable/actions/pl-flip-across-symbolic.svg">icons/pl-flip-across-symbolic.svg</file>
    <file alias="icons/scalable/actions/pl-flip-down-symbolic.svg">icons/pl-flip-down-symbolic.svg</file>
    <file alias="icons/scalable/actions/pl-line-symbolic.svg">icons/pl-line-symbolic.svg</file>
    <file alias="icons/scalable/actions/pl-marquee-symbolic.svg">icons/pl-marquee-symbolic.svg</file>
    <file alias="icons/scalable/actions/pl-pencil-symbolic.svg">icons/pl-pencil-symbolic.svg</file>
    <file alias="icons/scalable/actions/pl-pipette-symbolic.svg">icons/pl-pipette-symbolic.svg</file>
    <file alias="icons/scalable/actions/pl-rectangle-symbolic.svg">icons/pl-rectangle-symbolic.svg</file>
    <file alias="icons/scalable/actions/pl-select-symbolic.svg">icons/pl-select-symbolic.svg</file>
    <file preprocess="xml-stripblanks">pl-atlas-page.ui</file>
    <file preprocess="xml-stripblanks">pl-brush-panel.ui</file>
    <file preprocess="xml-stripblanks">pl-canvas-menu.ui</file>
    <file preprocess="xml-stripblanks">pl-colour-picker.ui</file>
    <file preprocess="xml-stripblanks">pl-compare-card.ui</file>
    <file preprocess="xml-stripblanks">pl-compare-panel.ui</file>
    <file preprocess="xml-stripblanks">pl-demo-banner.ui</file>
    <file preprocess="xml-stripblanks">pl-editor-view.ui</file>
    <file preprocess="xml-stripblanks">pl-inspector.ui</file>
    <file preprocess="xml-stripblanks">pl-leftover-row.ui</file>
    <file preprocess="xml-stripblanks">pl-level-inspector.ui</file>
    <file preprocess="xml-stripblanks">pl-level-row.ui</file>
    <file preprocess="xml-stripblanks">pl-levels-panel.ui</file>
    <file preprocess="xml-stripblanks">pl-link-window.ui</file>
    <file preprocess="xml-stripblanks">pl-look-pane.ui</file>
    <file preprocess="xml-stripblanks">pl-maze-row.ui</file>
    <file preprocess="xml-stripblanks">pl-metatiles-page.ui</file>
    <file preprocess="xml-stripblanks">pl-no-game-page.ui</file>
    <file preprocess="xml-stripblanks">pl-paint-panel.ui</file>
    <file preprocess="xml-stripblanks">pl-palette-page.ui</file>
    <file preprocess="xml-stripblanks">pl-picker-popover.ui</file>
    <file preprocess="xml-stripblanks">pl-picker.ui</file>
    <file preprocess="xml-stripblanks">pl-piece-panel.ui</file>
    <file preprocess="xml-stripblanks">pl-play-button.ui</file>
    <file preprocess="xml-stripblanks">pl-play-view.ui</file>
    <file preprocess="xml-stripblanks">pl-preferences.ui</file>
    <file preprocess="xml-stripblanks">pl-preview-button.ui</file>
    <file preprocess="xml-stripblanks">pl-problem-row.ui</file>
    <file preprocess="xml-stripblanks">pl-problems-panel.ui</file>
    <file preprocess="xml-stripblanks">pl-recording-bar.ui</file>
    <file preprocess="xml-stripblanks">pl-space-page.ui</file>
    <file preprocess="xml-stripblanks">pl-space-row.ui</file>
    <file preprocess="xml-stripblanks">pl-status-bar.ui</file>
    <file preprocess="xml-stripblanks">pl-stream-list.ui</file>
    <file preprocess="xml-stripblanks">pl-swatch.ui</file>
    <file preprocess="xml-stripblanks">pl-text-page.ui</file>
    <file preprocess="xml-stripblanks">pl-thing-inspector.ui</file>
    <file preprocess="xml-stripblanks">pl-tiles-page.ui</file>
    <file preprocess="xml-stripblanks">pl-type-stack.ui</file>
    <file preprocess="xml-stripblanks">pl-view-tools.ui</file>
    <file preprocess="xml-stripblanks">pl-window.ui</file>
    <file preprocess="xml-stripblanks">pl-worlds-page.ui</file>
  </gresource>
</gresources>
