"""Chips are counted in whole tenths, which covers every payout exactly."""

CHIP = 10

Chips = int | float


def to_chips(tenths: int) -> Chips:
    return tenths / CHIP if tenths % CHIP else tenths // CHIP


def to_tenths(chips: Chips) -> int:
    return round(chips * CHIP)
