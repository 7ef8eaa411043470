"""The screen's bands, from the top."""

WIDTH, HEIGHT = 128, 64
FIELD_TOP = 8  # above it are the score, the saucer and the lives
SAUCER_LANE = range(26, 110)  # the columns between the score and the lives
SHIELD_TOP, SHIELD_HEIGHT = 48, 8
CANNON_HEIGHT = 7
CANNON_TOP = HEIGHT - CANNON_HEIGHT
