"""What all nodes share: topics with their QoS, message conversion, and the one main loop."""
