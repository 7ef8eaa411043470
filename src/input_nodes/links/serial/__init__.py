"""The link over a plain serial line: a USB cable, a UART, or a pair of transparent radios."""
