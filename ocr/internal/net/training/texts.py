"""Random texts of the kinds that cells hold."""
import random
import string

# Class 0 is the blank of CTC. RAISED is any superscript and OTHER any character without a class.
RAISED, OTHER = "^", "¤"
ACCENTED, SIGNS = "éèêàâäöüßñçóíáúôÉÄÖÜ", "°µ§×≤≥•₹"
ALPHABET = "\0 " + string.digits + string.ascii_letters + ".,·-–—+()[]%$€£¥/:;*'\"<>=±&#?!@|†_" + RAISED + OTHER + ACCENTED + SIGNS
SAME = {"−": "–", "’": "'", "‘": "'", "“": '"', "”": '"'}
RARE = "øåčłšž©®■✓‡{}~αβδλπσΔ↑↓→½¼‰"


def label(char):
    char = SAME.get(char, char)
    return ALPHABET.index(char if char in ALPHABET else OTHER)


def pick(*weighted):
    return random.choices(weighted[0::2], weighted[1::2])[0]


def digits(n):
    # Runs of one digit are common in tables, and hard to count.
    bias = pick(string.digits, 12, "0001", 1, "1117", 1, "35689", 2)
    return "".join(random.choice(bias) for _ in range(n))


def figure():
    point, group = pick((".", ","), 10, (",", "."), 3, (",", " "), 2, (".", "'"), 1.2, (".", ""), 2, ("·", ","), 1.5)
    whole = digits(pick(1, 6, 2, 5, 3, 5, 4, 4, 5, 3, 6, 2, 7, 1.5, 9, 0.5))
    text = group.join([whole[max(i - 3, 0):i] for i in range(len(whole), 0, -3)][::-1])
    if random.random() < 0.5:
        text = pick(text, 10, "0", 2, "", 1) + point + digits(pick(1, 4, 2, 5, 3, 2, 4, 0.5))
    elif random.random() < 0.05:
        # A fraction has no class, and must not pass for a per cent sign.
        return text + random.choice("½¼¾⅛⅜")
    return pick("{}", 50, "({})", 6, "-{}", 5, "−{}", 2, "–{}", 1, "+{}", 1, "{}%", 5, "{} %", 1, "({})%", 0.5, "({}%)", 0.5, "${}", 3, "$ {}", 1,
                "$({})", 0.7, "€{}", 0.7, "{} €", 0.7, "£{}", 1, "¥{}", 0.2, "{}-", 1, "{}*", 0.7, "{}**", 0.3, "{}†", 0.2, "<{}", 0.5, ">{}", 0.5,
                "{} CR", 0.3, "{}DR", 0.3, "±{}", 0.5, "[{}]", 0.4, "{}\1", 1.2, "{}\2\1\3", 0.7, "{}\1\1", 0.3, "{}°", 0.2, "₹{}", 0.2).format(text)


def code():
    capitals = lambda n: "".join(random.choices(string.ascii_uppercase, k=n))
    sep = random.choice("/.-:–")
    return random.choice([
        digits(2) + sep + digits(2) + sep + digits(pick(2, 1, 4, 1)), digits(4) + sep + digits(2), digits(2) + sep + digits(2),
        capitals(random.randint(1, 3)) + pick("", 1, "-", 1, " ", 1) + digits(random.randint(1, 5)),
        digits(random.randint(1, 4)) + random.choice(string.ascii_letters), capitals(random.randint(1, 4)), random.choice(string.ascii_letters),
        random.choice(["n/a", "N/A", "n.a.", "..", "...", "-", "–", "—", "--", "x", "X", "*", ":", "#", "%", "(%)", "$", "&", "=", "No."]),
        "".join(random.choices(ALPHABET[2:].replace(RAISED + OTHER, "") + RARE + "’‘“”", k=random.randint(1, 4)))])


def word(words):
    text = random.choice(words)
    if random.random() < 0.16:
        at = random.randrange(len(text))
        text = text[:at] + random.choice(ACCENTED[:16] + "ééüäö") + text[at + 1:]
    text = pick(text, 6, text.capitalize(), 5, text.upper(), 2)
    return pick("{}", 40, "{},", 3, "{}.", 3, "({})", 1, "({}", 1, "{})", 1, "{}:", 1, "{};", 0.3, "{}-", 1, "{}/", 0.5, "{}\1", 0.7, "{}\2\1\3", 0.4, "{}’s", 0.3).format(text)


def cell(words):
    """The text of one piece of ink. \\1 stands for a superscript, and \\2 and \\3 for raised brackets."""
    kind = random.random()
    if kind < 0.5:
        return figure() + (" " + figure() if random.random() < 0.06 else "")
    if kind < 0.63:
        return code()
    return " ".join(pick(word(words), 10, figure(), 1, code(), 1) for _ in range(random.randint(1, 3)))
