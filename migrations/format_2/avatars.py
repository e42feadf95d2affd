"""Format 1's members have neither colour nor picture. They get those that version 1.1 showed for them."""

from collections import Counter
from zlib import crc32

from .stored import Json

_PICTURES = "🦊🐼🐸🦁🐙🦉🐯🐨🦄🐧🐢🐝🐳🦋🐱🐶🦖🐰🌵🍒🍀🌻🚀🎸"
_BOT_PICTURES = "🤖👾🛸💾🧮🔋📡"
_COLOURS = 8


def assign_avatars(seated: list[Json], absent: list[Json]) -> None:
    done = [member for member in (*seated, *absent) if member.get("picture")]
    for member in seated:
        if not member.get("picture"):
            _assign(member, [other for other in seated if other.get("picture")], done)
            done.append(member)
    for member in sorted(absent, key=lambda member: member["guest"]):
        if not member.get("picture"):
            _assign(member, [], done[-len(_PICTURES) :])
            done.append(member)


def _assign(member: Json, seated: list[Json], others: list[Json]) -> None:
    """Unlike the seated for certain, and unlike the others if there are enough to go round."""
    pictures = _BOT_PICTURES if member.get("bot") else _PICTURES
    start = 0 if member.get("bot") else crc32(member["guest"].encode()) % len(pictures)
    at_table = {other["picture"] for other in seated}
    worn = {other["picture"] for other in others}
    member["picture"] = min(pictures[start:] + pictures[:start], key=lambda one: (one in at_table, one in worn))
    taken = {other.get("colour", 0) for other in seated}
    wearers = Counter(other.get("colour", 0) for other in others)
    member["colour"] = min(range(_COLOURS), key=lambda colour: (colour in taken, wearers[colour]))
