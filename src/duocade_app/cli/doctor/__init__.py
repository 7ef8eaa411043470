"""`duocade doctor`: opens each part with its node's own driver, and needs no ROS to do so."""
