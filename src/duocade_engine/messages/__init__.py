"""What each message means, and its conversion to and from plain values.

Nothing here imports ROS. `encode` gives a message's fields as a dictionary, and `decode` takes
any object with those fields, so that live topics and bags share one conversion. `decode` raises
`ValueError` or `BadInput` for a message that makes no sense.
"""
