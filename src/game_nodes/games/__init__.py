"""The five games. They import only the kit, as anyone's game would."""

# The engine's registry loads each by its name, and lists them in this order.
NAMES = ("bow_and_arrow", "space_invaders", "pump_it_up", "colour_snap", "colors")
