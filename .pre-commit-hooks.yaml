- id: lintel
  name: lintel check
  description: Proves that no level can strand the player. It needs lintel on the PATH.
  language: system
  entry: lintel check
  # A tileset or a mapping bears on many maps, so the hook checks whole folders.
  args: [.]
  pass_filenames: false
  files: \.(tmx|tmj|tsx|tsj|tx|tj|tiled-project|ldtk|ldtkl|toml|json|dot|gv|txt)$
