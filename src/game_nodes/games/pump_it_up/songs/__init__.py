"""Pump It Up's songs as files on disk. No ROS."""
