"""How many answers of one kind a guest has given, and how many were right."""

from blackjack.game.value import Value


class Tally(Value, frozen=True, omit_defaults=True):
    answered: int = 0
    right: int = 0
    streak: int = 0

    def after(self, *answers: bool) -> "Tally":
        streak = self.streak
        for right in answers:
            streak = streak + 1 if right else 0
        return Tally(self.answered + len(answers), self.right + sum(answers), streak)

    def joined(self, other: "Tally") -> "Tally":
        return Tally(self.answered + other.answered, self.right + other.right, max(self.streak, other.streak))
