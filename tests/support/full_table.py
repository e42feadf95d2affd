"""The table that is hardest to fit on a screen: seven guests with the longest names, and split hands."""

NAMES = (
    "Wilhelmina Montgomery-Wu",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "عبد الرحمن بن محمد الهاش",
    "Maximiliano Wojciechowsk",
    "אלכסנדרה בת־שבע רוזנבלום",
    "山田太郎山田太郎山田太郎山田太郎山田太郎山田太郎",
    "Bartholomew Featherstone",
)


def full_table(server, **rules):
    return server.api.table(*NAMES, preset="casino", hints=True, **rules)


def deal_to(server, guests):
    """The first guest has a pair of eights, and the cards that follow split it twice more."""
    server.stack("8C 8D AS KD 2C 3C TH 9H 7S 7D 5H 6H QC 4D 9C 7H 8H 8S 3D 2H 4H 2D TC 9S TD")
    for guest in guests:
        guest.act("bet", amount=500 if guest is not guests[0] else 100)


def full_table_in_play(server, **rules):
    guests = full_table(server, **rules)
    deal_to(server, guests)
    for move in ("split", "split", "split", "hit", "hit"):
        guests[0].act(move)
    return guests
