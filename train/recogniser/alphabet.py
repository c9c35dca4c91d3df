"""The recogniser's classes, and the size of what it is shown."""
import string

# A line is ROWS high, with digits of DIGIT pixels on BASELINE and MARGIN of paper at each
# end. A frame is STRIDE pixels wide. Package net has the same five.
ROWS, DIGIT, BASELINE, MARGIN, STRIDE = 36, 20, 27, 8, 4
# Frames between two pieces of one training line: the reach of the widest layer.
GAP = 4
COLUMNS = 320
FRAMES = COLUMNS // STRIDE

# Class 0 is the blank of CTC. RAISED is any superscript, OTHER a sign without a class or
# under a blot, and FOREIGN a letter of another script.
RAISED, OTHER, FOREIGN = "^", "¤", "ʬ"
SMALL_ACCENTED = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýßāăąćčďđēėęěğīįıķĺļľłńņňőœřśşšţťūůűųźżžðþ"
CAPITAL_ACCENTED = "ÀÁÂÃÄÅÆÇÈÉÊÍÎÑÓÔÕÖØÚÜĆČĐİŁŒŘŚŞŠŻŽÞ"
FRACTIONS = "½¼¾⅛⅜⅝⅞⅓⅔"
DITTO = "»"
SIGNS = ".,·-+()[]%‰$€£¥₹¢/:;*'\"<>=±≤≥×&#?!@†‡§°µ•~△✓"
ALPHABET = "\0 " + string.digits + string.ascii_letters + SIGNS + FRACTIONS + RAISED + OTHER + FOREIGN + SMALL_ACCENTED + CAPITAL_ACCENTED + DITTO
SAME = {"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'", "“": '"', "”": '"', "„": '"', "Δ": "△", "μ": "µ", "ș": "ş", "ț": "ţ"}
RARE = "©®■{}αβδλπσχ↑↓→"
CLASSES = {char: i for i, char in enumerate(ALPHABET)}


def label(char: str) -> int:
    return CLASSES.get(SAME.get(char, char), CLASSES[OTHER])


def spell(labels: list[int]) -> str:
    return "".join(ALPHABET[i] for i in labels)
