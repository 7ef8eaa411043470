"""The stick and the dial."""
