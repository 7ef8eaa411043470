"""The five games. They import only the kit, as anyone's game would."""
