"""A 128x64 OLED with an SSD1306 or an SH1106, on I2C or SPI."""
