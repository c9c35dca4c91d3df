#!/usr/bin/python3
"""Draws torque.pdf: a made-up inspection sheet with a header of two levels."""
from pathlib import Path

GROUPS = ["Component", "Torque Spec", "Measured"]
ROWS = [
    ["Category", "Bolt ID", "Min", "Max", "Value", "Unit"],
    ["Flange", "Bolt-1", "100", "200", "150", "ft-lb"],
    ["", "Bolt-2", "100", "200", "148", "ft-lb"],
    ["Guy Wire", "Anchor-A", "150", "300", "220", "ft-lb"],
    ["", "Anchor-B", "150", "300", "215", "ft-lb"],
]
LEFT, TOP, WIDTH, HEIGHT = 72, 690, 78, 22


def text(font, size, x, y, words):
    return f"BT /{font} {size} Tf {x} {y} Td ({words}) Tj ET"


def cell(row, col, span, words):
    x, y = LEFT + col * WIDTH, TOP - (row + 1) * HEIGHT
    return f"{x} {y} {span * WIDTH} {HEIGHT} re S " + text("B" if row < 2 else "R", 10, x + 6, y + 7, words)


content = "\n".join(
    [text("B", 13, LEFT, TOP + 16, "Tower bolt torque inspection"), "0.6 w"]
    + [cell(0, 2 * n, 2, group) for n, group in enumerate(GROUPS)]
    + [cell(row + 1, col, 1, words) for row, line in enumerate(ROWS) for col, words in enumerate(line)]
)
objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /R 5 0 R /B 6 0 R >> >> >>",
    f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold /Encoding /WinAnsiEncoding >>",
]
# The comment of high bytes tells Git and mailers that the file is binary.
pdf, table = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\x00\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
for number, body in enumerate(objects, 1):
    table += f"{len(pdf):010} 00000 n \n"
    pdf += f"{number} 0 obj\n{body}\nendobj\n"
pdf += f"{table}trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(pdf)}\n%%EOF\n"
Path(__file__).with_suffix(".pdf").write_bytes(pdf.encode("latin-1"))
