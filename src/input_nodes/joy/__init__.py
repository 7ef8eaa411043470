"""Any gamepad that ROS can read, through `sensor_msgs/Joy`."""
