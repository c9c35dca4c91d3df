"""Random texts of the kinds that cells hold."""
import random
import string
from random import choice, choices, randint
from typing import TypeVar

from alphabet import CAPITAL_ACCENTED, FRACTIONS, RARE, SIGNS, SMALL_ACCENTED

# These stand for a superscript and its brackets.
UP, UP_OPEN, UP_CLOSE = "\1", "\2", "\3"
T = TypeVar("T")


def bag(*weighted: tuple[T, int]) -> list[T]:
    """A list to choose from, with each thing as often as its weight."""
    return [thing for thing, weight in weighted for _ in range(weight)]


# Runs of one digit are common in tables, and hard to count.
DIGIT_MIXES = bag((string.digits, 12), ("0001", 1), ("1117", 1), ("35689", 2))
MARKS = bag(((".", ","), 20), ((",", "."), 6), ((",", " "), 5), ((".", " "), 1), ((".", "'"), 2), ((".", ""), 8), (("·", ","), 3), (("·", ""), 3))
LENGTHS = bag((1, 14), (2, 12), (3, 12), (4, 8), (5, 6), (6, 4), (7, 3), (9, 1))
PLACES = bag((1, 8), (2, 10), (3, 4), (4, 1))
DRESS = bag(
    ("{}", 800), ("({})", 50), ("-{}", 35), ("−{}", 20), ("–{}", 10), ("—{}", 5), ("+{}", 14), ("{}%", 50), ("{} %", 8), ("({})%", 4), ("({}%)", 6), ("${}", 25), ("$ {}", 8),
    ("$({})", 6), ("€{}", 6), ("{} €", 6), ("£{}", 9), ("¥{}", 2), ("{}-", 5), ("{}*", 8), ("*{}", 3), ("{}**", 3), ("{}†", 3), ("{}‡", 2), ("<{}", 6), (">{}", 5),
    ("{} CR", 3), ("{}DR", 3), ("±{}", 6), ("[{}]", 4), ("{}\1", 12), ("\1 {}", 3), ("{}\2\1\3", 6), ("{}\1\3", 3), ("{}\1\1", 3), ("{}°", 4), ("₹{}", 2), ("△{}", 2), ("{}‰", 1),
    ("{}¢", 1), ("#{}", 4), ("{}+", 3), ('{}"', 2), ("≤{}", 1), ("≥{}", 1), ("{}.", 6))
WORD_DRESS = bag(("{}", 150), ("{},", 9), ("{}.", 12), ("({})", 3), ("({}", 3), ("{})", 3), ("{}:", 3), ("{};", 1), ("{}-", 4), ("{}/", 3),
                 ("#{}", 1), ("{}+", 1), ("{}\1", 2), ("{}\2\1\3", 1), ("{}’s", 1))
STOCK = ["n/a", "N/A", "n.a.", "..", "...", "-", "–", "—", "--", "x", "X", "X", "*", ":", "#", "%", "(%)", "$", "&", "=", "No.", "✓", "„", "”", "“", "“", '"', "?", "?", "?", "»", "»", "»"]
STATISTICS = ["{}", "{}", "{}%", "−{}", "<{}", "≤{}", "≥ {}", "{} ({})", "{} ({})", "{} ({}%)", "{}-{}", "{}–{}", "({}–{})", "({}; {})", "[{}, {}]", "{} ± {}", "(±{})",
              "n = {}", "{}/{}", '{}-{}"']
ANY = string.digits + string.ascii_letters + SIGNS + RARE + "’‘“”"


def digits(n: int) -> str:
    return "".join(choices(choice(DIGIT_MIXES), k=n))


def number() -> str:
    point, group = choice(MARKS)
    whole = digits(choice(LENGTHS))
    if whole[0] == "0" and len(whole) > 1 and random.random() < 0.8:
        whole = choice("1123456789") + whole[1:]
    text = group.join([whole[max(i - 3, 0):i] for i in range(len(whole), 0, -3)][::-1])
    kind = random.random()
    if kind < 0.4:
        return choices((text, "0", ""), (10, 2, 0.8))[0] + point + digits(choice(PLACES))
    return choice((text, text, "")) + choice(FRACTIONS) if kind < 0.425 else text


def measurement() -> str:
    return str(randint(0, choice((0, 9, 99, 300)))) + choice(("", "." + digits(1), "." + digits(2), "." + digits(choice((2, 3)))))


def figure() -> str:
    return choice(DRESS).format(number())


def capitals(n: int) -> str:
    return "".join(choices(string.ascii_uppercase, k=n))


def code() -> str:
    sep = choice("/.-:–—")
    match randint(0, 12):
        case 0:
            return digits(2) + sep + digits(2) + sep + digits(choice((2, 4)))
        case 1:
            return digits(randint(1, 4)) + sep + digits(randint(1, 2))
        case 2:
            return number() + choice(("-", "–", "—", "±", " ± ", " - ", "/", "×")) + number()
        case 3:
            return capitals(randint(1, 3)) + choice(("", "-", " ")) + digits(randint(1, 5))
        case 4:
            return digits(randint(1, 3)) + choice(("st", "nd", "th", "h", choice(string.ascii_letters)))
        case 5:
            return capitals(randint(1, 4))
        case 6:
            return choice(choice((string.ascii_letters, string.ascii_uppercase, STOCK)))
        case 7:
            return f"{number()} ({number()})"
        case 8:
            return choice(STOCK)
        case 9 | 10 | 11:
            return choice(STATISTICS).format(*(measurement() for _ in range(3)))
    return "".join(choices(ANY, k=randint(1, 4)))


def word(words: list[str]) -> str:
    text, kind = choice(words), random.random()
    if kind < 0.13:
        at = random.randrange(len(text))
        text = text[:at] + choice(choice((SMALL_ACCENTED, "áéíóúèàäöüåñç"))) + text[at + 1:]
    elif kind < 0.17:
        text = choice(choice((CAPITAL_ACCENTED, "ÄÖÜÉÅ"))) + text
    return choice(WORD_DRESS).format(choices((text, text.capitalize(), text.upper()), (5, 5, 2.5))[0])


def cell(words: list[str], figures: float) -> str:
    """The text of one piece of ink, which is a figure with the given chance."""
    kind = random.random()
    if kind < figures:
        return figure() + (" " + figure() if random.random() < 0.07 else "")
    if kind < figures + 0.25 * (1 - figures):
        return code()
    return " ".join(word(words) if random.random() < 0.85 else choice((figure, code))() for _ in range(randint(1, 3)))


def by_hand() -> str:
    """A figure as people write one into a form."""
    kind = random.random()
    if kind < 0.6:
        return digits(choice((1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5)))
    if kind < 0.8:
        return digits(randint(0, 2)) + choice(".·") + digits(2)
    return choice(("{}", "{}", "{}", "{}", "{}", "-{}", "({})", "{}%", "${}")).format(number())
