"""A pair of XBee S2C modules in software, with the air between them."""
