"""All that happens around a match without ROS: running it, recording it and ranking it."""
