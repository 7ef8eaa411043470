"""What several devices stand on: GPIO, PiFace, serial ports, and their emulators. No ROS."""
