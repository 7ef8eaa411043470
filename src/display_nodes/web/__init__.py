"""The `web` node: a page on which phones are controllers, and browsers are displays."""
