"""Catch the stars and dodge the bombs. Play it, change it and save it: it reloads at once."""

import duocade_kit as kit

LIVES = kit.Number("lives", 3, "how many bombs end the match", low=1, high=5)
CATCH = kit.Sound("starter/catch", kit.tune("E6 B6", beat=0.04))
BOOM = kit.Sound("starter/boom", kit.tune("C4 G3 C3:3", beat=0.08, wave="noise"))
STAR = kit.Sprite("..y.. ..y.. yywyy .yyy. .y.y.")
BOMB = kit.Sprite("...w. .rrr. rrrrr rrrrr .rrr.")
BASKET = kit.Sprite("c.......c cc.....cc .ccccccc.")
FINE = 16  # rules use whole numbers only, so heights are in sixteenths of a pixel


class Catcher(kit.Rules):
    def __init__(self, setup: kit.Setup) -> None:
        self.random, self.lives, self.best = setup.random, setup.option(LIVES), setup.best()
        self.x, self.score, self.now, self.hurt_until = 32, 0, 0, 0
        self.falling: list[tuple[int, int, bool]] = []  # x, y, and whether it is a bomb

    def step(self, tick: kit.Tick) -> None:  # sixty times a second
        self.now = tick.number
        if self.phase == "opening" and tick.starts(since=0):
            self.phase = "playing"
        if self.phase != "playing":
            return
        self.x = min(max(self.x + tick.stick[0], 4), 59)
        if self.now % max(36 - self.score // 2, 10) == 0:
            self.falling.append((self.random.between(2, 61), 0, self.random.chance(2, 5)))
        falling, self.falling = self.falling, []
        for x, y, bomb in falling:
            if y >= 57 * FINE and abs(x - self.x) <= 5:
                self.score, self.lives = self.score + (not bomb), self.lives - bomb
                self.hurt_until = self.now + 20 if bomb else self.hurt_until
                tick.effect(BOOM if bomb else CATCH)
            elif y < 63 * FINE:
                self.falling.append((x, y + 8 + self.score // 4, bomb))
        if self.lives <= 0:
            self.phase, self.over, self.best = "over", True, max(self.best, self.score)

    def facts(self) -> list[kit.Fact]:  # the state, by which a replay is checked
        return [self.phase, self.x, self.score, self.lives, self.falling]

    def scores(self) -> list[int]:
        return [self.score]


def draw(rules: Catcher, screens: kit.Screens) -> None:
    matrix = screens.matrix  # 64x64, with (0, 0) at the top left
    for x, y, bomb in rules.falling if rules.phase == "playing" else ():
        matrix.sprite(x - 2, y // FINE, BOMB if bomb else STAR)
    matrix.sprite(rules.x - 4, 61, BASKET, kit.RED if rules.now < rules.hurt_until else None)
    matrix.fill(0, 0, 64, 7, kit.BLUE)
    matrix.text(1, 1, rules.score)
    for life in range(rules.lives):
        matrix.fill(60 - life * 4, 2, 3, 3, kit.GREEN)
    if rules.phase != "playing":
        title = "GAME OVER" if rules.over else GAME.title
        kit.Strip(matrix, 0, 18, 64, kit.LARGE).write(title, kit.YELLOW, rules.now, centred=True)
        matrix.text(32, 32, f"BEST {rules.best}", kit.CYAN, align="centre")
        kit.draw_invitation(matrix, 45, rules.now)
    kit.draw_pause(screens)


class Chaser:
    """A bot: it runs from a bomb that is close, or else to the lowest star."""

    def __init__(self, seat: int, random: kit.Random) -> None:
        self.random = random

    def play(self, rules: Catcher, hands: kit.Hands) -> None:
        if rules.phase == "opening":
            hands.tap("start")
        elif self.random.chance(1, 3):  # it looks only now and then, as a person does
            near = [(x - rules.x, y, bomb) for x, y, bomb in rules.falling]
            ways = [-dx or 1 for dx, y, bomb in near if bomb and y > 40 * FINE and abs(dx) < 9]
            ways += [dx if abs(dx) > 2 else 0 for dx, y, bomb in near if not bomb]
            hands.steer(ways[0] if ways else 0, 0)


GAME: kit.Game[Catcher] = kit.Game(
    name="starter",
    title="Starter",
    about="Catch the stars and dodge the bombs",
    rules=Catcher,
    options=[LIVES],
    controls={"stick_x": "move", "start": "start"},
    draw=draw,
    displays=["matrix"],
    sounds=[CATCH, BOOM],
    bots={"chaser": Chaser},
)
