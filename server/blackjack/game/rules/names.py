"""What the game's own words are called where a guest reads them."""

from blackjack.game.round.choice import MoveName
from blackjack.text.sentences import Sentence, sentence, term

FORMER_GUEST = sentence("Former guest")
NAMELESS_GUEST = sentence("Guest")

MOVE_NAMES: dict[MoveName, Sentence] = {
    "hit": term("move", "Hit"),
    "stand": term("move", "Stand"),
    "double": term("move", "Double"),
    "split": term("move", "Split"),
    "surrender": term("move", "Surrender"),
    "insure": term("move", "Insure"),
    "decline": term("move", "No insurance"),
}
SIDE_BETS = {
    "pair": term("side bet", "Pair"),
    "trio": term("side bet", "Trio"),
}
LINES = {
    "suited": term("side bet", "Suited pair"),
    "coloured": term("side bet", "Coloured pair"),
    "mixed": term("side bet", "Mixed pair"),
    "suited_trips": term("side bet", "Suited three of a kind"),
    "straight_flush": term("side bet", "Straight flush"),
    "trips": term("side bet", "Three of a kind"),
    "straight": term("side bet", "Straight"),
    "flush": term("side bet", "Flush"),
}
PRESETS = {
    "classic": term("preset", "Classic"),
    "casino": term("preset", "Casino"),
    "vegas_strip": term("preset", "Vegas Strip"),
    "downtown": term("preset", "Downtown"),
    "atlantic_city": term("preset", "Atlantic City"),
    "european": term("preset", "European"),
}
