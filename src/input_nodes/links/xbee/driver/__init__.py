"""Talking to an XBee on a serial port."""
