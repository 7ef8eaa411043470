"""The controller board's end of the radio link."""
