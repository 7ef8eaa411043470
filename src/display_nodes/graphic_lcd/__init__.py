"""The 128x64 ST7565 graphic LCD, on SPI."""
