"""A client of the action `game/play`, on a `Player`'s node."""

from duocade.action import PlayMatch
from rclpy.action import ActionClient

from duocade_bus import services


class Goals:
    def __init__(self, player):
        self.feedback = []
        self._player = player
        self._client = ActionClient(player.node, PlayMatch, services.PLAY.name)
        player.wait_until(self._client.server_is_ready)

    def send(self, **fields):
        """Give the handle of the accepted goal."""
        goal = PlayMatch.Goal(**fields)
        sent = self._client.send_goal_async(goal, lambda it: self.feedback.append(it.feedback))
        self._player.wait_until(sent.done)
        return sent.result()

    def outcome(self, handle):
        """Wait for a goal to end, and give its status and its result."""
        asked = handle.get_result_async()
        self._player.wait_until(asked.done)
        return asked.result().status, asked.result().result
