demo_source_dir = meson.current_source_dir()
demo_sources = files(
  'areas/cellar.json',
  'areas/clouds.json',
  'areas/fairground.json',
  'areas/foundry.json',
  'areas/junction.json',
  'areas/meadow.json',
  'areas/reef.json',
  'areas/shore.json',
  'areas/snowfield.json',
  'areas/steam.json',
  'areas/vault.json',
  'art.ini',
  'background.png',
  'sprites.png',
  'worlds.ini',
)
