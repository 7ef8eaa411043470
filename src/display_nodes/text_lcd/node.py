"""Shows `display/text` on an HD44780."""

from functools import partial

from display_nodes.panel_node import PanelNode
from display_nodes.text_lcd.driver import Page, open_text_lcd
from display_nodes.text_lcd.emulator import EmulatedTextLcd
from display_nodes.text_lcd.parameters import PARAMETERS, PART, SIZE, size_of
from display_nodes.text_lcd.protocol import is_cut
from duocade_bus.node import Placement
from duocade_bus.parameters import PROFILE
from duocade_engine import topics
from duocade_engine.messages.game import GameState
from duocade_kit import TextFrame
from duocade_kit.screens import DARK


class TextLcdNode(PanelNode[Page]):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._page = Page(DARK.text)
        open_panel = partial(open_text_lcd, self.setting)
        if self.setting(PROFILE) == "hardware":
            self.drive(open_panel, self._page)
        else:
            lcd = EmulatedTextLcd(self.setting)
            self.emulate(partial(open_panel, lcd), self._page, topics.TEXT, lcd.shown)
        self.listen(topics.TEXT, self._on_text)
        self.listen(topics.GAME_STATE, self._on_state)

    def _on_text(self, text: TextFrame) -> None:
        if is_cut(text, *size_of(self.setting)):
            self.warn_once(
                f"the game draws {len(text.lines[0])}x{len(text.lines)} characters, but {PART}'s "
                f"size is {self.setting(SIZE)}, so only the top left shows; fit a 20x4 LCD"
            )
        self._turn_to(self._page._replace(text=text))

    def _on_state(self, state: GameState) -> None:
        self._turn_to(self._page._replace(match=f"{state.game} {state.match_id}"))

    def _turn_to(self, page: Page) -> None:
        if page != self._page:
            self._page = page
            self.worker.want(page)
