"""The HD44780 text LCD, behind a PCF8574 I2C backpack."""
