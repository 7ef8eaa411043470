"""Playing Colour Snap by what the lamp shows."""

from game_nodes.games.colour_snap import GAME
from game_nodes.games.colour_snap.play import Stage
from support.playing import Player


class Snap(Player):
    def __init__(self, **options):
        super().__init__(GAME, **options)

    @classmethod
    def playing(cls, **options):
        """Begin at the first showing's tick."""
        snap = cls(**{"names": "Ann,Bo", "level": 1, **options})
        snap.tap("start")
        return snap

    @property
    def lamp(self):
        lamps = self.match.draw().lamps
        return lamps.red | lamps.green << 2 | lamps.blue << 4

    @property
    def lcd(self):
        return [" ".join(line.split()) for line in self.match.draw().text.lines]

    @property
    def sounds(self):
        return [sound.name.removeprefix("colour_snap/") for sound in self.heard]

    def until_stage(self, stage):
        return self.until(lambda: self.rules.play.stage is stage)

    def until_lit(self, *, repeat=None):
        """Stop at the tick in which a colour lights: any, a repeat, or not a repeat."""
        play = self.rules.play
        self.step()
        self.until(
            lambda: (
                (play.stage, play.age) == (Stage.LIT, 0) and repeat in (None, play.deck.repeated)
            )
        )

    def call(self, button, *, right):
        """Call, and see it through to the next showing or the end."""
        self.until_lit(repeat=right)
        self.tap(button)
        self.until(lambda: self.rules.over or self.rules.play.stage is Stage.WAIT)

    def hold(self, button):
        self.set(**{button: 1})
        self.wait(40)
        self.set(**{button: 0})
