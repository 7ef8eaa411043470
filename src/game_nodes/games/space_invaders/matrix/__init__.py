"""Space Invaders on the 64x64 matrix, where each pixel is two columns of the field."""
