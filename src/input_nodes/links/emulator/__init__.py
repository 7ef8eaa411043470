"""What the links' emulators share."""
