"""Which nodes make up a cabinet, and starting them in one process or by a launch file."""
