<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="plumbline">
  <enum id="io.github.plumbline.Plumbline.Power">
    <value nick="small" value="0"/>
    <value nick="big" value="1"/>
    <value nick="fiery" value="2"/>
  </enum>
  <schema id="io.github.plumbline.Plumbline" path="/io/github/plumbline/Plumbline/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>800</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>URIs of the files opened lately, the latest first</summary>
    </key>
    <key name="saved-files" type="as">
      <default>[]</default>
      <summary>URIs of the files chosen for saving</summary>
      <description>Save writes to these without asking for a new name.</description>
    </key>
    <key name="show-levels" type="b">
      <default>true</default>
      <summary>Show the list of levels</summary>
    </key>
    <key name="show-inspector" type="b">
      <default>true</default>
      <summary>Show the inspector</summary>
    </key>
    <key name="play-power" enum="io.github.plumbline.Plumbline.Power">
      <default>'small'</default>
      <summary>How the player starts a playtest</summary>
    </key>
    <key name="play-second-quest" type="b">
      <default>false</default>
      <summary>Playtest in the second quest</summary>
    </key>
    <key name="play-invincible" type="b">
      <default>false</default>
      <summary>Playtest with an invincible player</summary>
    </key>
    <key name="play-keys" type="a{ss}">
      <default>{}</default>
      <summary>Keys for play</summary>
      <description>For each control that the user has changed, the name of its key.</description>
    </key>
    <key name="play-buttons" type="a{ss}">
      <default>{}</default>
      <summary>Gamepad buttons for play</summary>
      <description>For each control that the user has changed, SDL’s name of its button.</description>
    </key>
    <key name="play-joystick" type="a{ss}">
      <default>{}</default>
      <summary>Joystick buttons for play</summary>
      <description>For each control that the user has changed, its input on a device that is no known gamepad, such as “button3” or “axis4+”.</description>
    </key>
    <key name="volume" type="d">
      <range min="0" max="1"/>
      <default>0.8</default>
      <summary>Volume of the game</summary>
    </key>
    <key name="mute" type="b">
      <default>false</default>
      <summary>Play without sound</summary>
    </key>
    <key name="outside-emulator" type="s">
      <default>''</default>
      <summary>Command of another emulator</summary>
    </key>
    <key name="master-palette" type="s">
      <default>'television'</default>
      <summary>What the console’s colours look like</summary>
      <description>One of “television”, “vivid”, “arcade” and “file”.</description>
    </key>
    <key name="palette-file" type="(say)">
      <default>('', [])</default>
      <summary>The name and bytes of the .pal file that was loaded last</summary>
    </key>
    <key name="zoom" type="i">
      <range min="0" max="8"/>
      <default>0</default>
      <summary>Zoom of the canvas</summary>
      <description>Screen pixels for each pixel of the game, or 0 for as many as fit.</description>
    </key>
    <key name="show-grid" type="b">
      <default>false</default>
      <summary>Draw a grid on the canvas</summary>
    </key>
    <key name="show-screen-guide" type="b">
      <default>false</default>
      <summary>Outline what the player sees from the cell under the pointer</summary>
    </key>
    <key name="show-enemies" type="b">
      <default>true</default>
      <summary>Show enemies on the canvas</summary>
    </key>
    <key name="show-paths" type="b">
      <default>true</default>
      <summary>Show the paths of lifts and firebars</summary>
    </key>
    <key name="show-markers" type="b">
      <default>true</default>
      <summary>Mark hidden blocks, items, commands and links</summary>
    </key>
    <key name="show-minimap" type="b">
      <default>true</default>
      <summary>Show the minimap</summary>
    </key>
  </schema>
</schemalist>
