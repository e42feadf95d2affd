"""The switch for counting with the coach. It changes what pages show, and nothing in the game."""

from msgspec.structs import replace

from blackjack.game.actions.situation import AtTable, TableCommand
from blackjack.game.room.commands import Command, Need
from blackjack.text.refusals import Forbidden
from blackjack.text.sentences import sentence

_AT_OWN_TABLE = Need[AtTable](
    lambda at: at.room.owner == at.guest,
    sentence("The coach counts with you only at your own table. Press Play on the home page."),
    Forbidden,
)


def _switch(on: bool) -> TableCommand:
    return Command(
        _AT_OWN_TABLE, does=lambda table, *_: None if table.counting == on else replace(table, counting=on), quiet=True
    )


COMMANDS = {"start_counting": _switch(True), "stop_counting": _switch(False)}
