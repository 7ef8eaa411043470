# What a player has set for the whole cabinet. The speaker, the window and the displays follow it.
uint8 volume 100      # percent
uint8 brightness 100  # percent
