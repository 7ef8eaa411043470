"""Drawing the displays, the controls and the bars round them."""
