#!/usr/bin/python3
"""Draws demo-scan.pdf: a made-up delivery list, skewed and specked like a 300 dpi scan.

Needs Debian's python3-pil, python3-img2pdf and fonts-liberation.
"""
import io
import random
from pathlib import Path

import img2pdf
from PIL import Image, ImageDraw, ImageFilter, ImageFont

HEADER = ["Goods", "Crates", "Weight kg", "Amount"]
ROWS = [
    ["Apples", "120", "2,160.5", "3,024.70"],
    ["Pears", "48", "912.0", "1,459.20"],
    ["Plums", "35", "420.5", "967.15"],
    ["Quinces", "16", "304.0", "851.20"],
    ["Walnuts", "27", "675.0", "4,117.50"],
    ["Cherries", "64", "512.5", "2,870.00"],
]
TOTAL = ["Total", "310", "4,984.5", "13,289.75"]

regular, bold = (ImageFont.truetype(f"LiberationSerif-{weight}.ttf", 44) for weight in ("Regular", "Bold"))
sheet = Image.new("L", (1748, 1240), 255)
pen = ImageDraw.Draw(sheet)
pen.text((200, 170), "Deliveries to the north depot, October", font=bold, anchor="ls")
for number, row in enumerate([HEADER, *ROWS, TOTAL]):
    y, heavy = 320 + 76 * number, row in (HEADER, TOTAL)
    for text, x, anchor in zip(row, (210, 820, 1180, 1540), ("ls", "rs", "rs", "rs")):
        pen.text((x, y), text, font=bold if heavy else regular, anchor=anchor)
    if heavy:
        for rule in (y - 52, y + 24):
            pen.line((200, rule, 1550, rule), width=3)
pen.text((200, 990), "6 records listed", font=regular, anchor="ls")

chance = random.Random(1)
for _ in range(60):
    x, y = chance.randrange(sheet.width), chance.randrange(sheet.height)
    pen.ellipse((x, y, x + 2, y + 2), fill=0)
sheet = sheet.rotate(2.3, Image.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(0.9))
scan = io.BytesIO()
sheet.point(lambda grey: 255 * (grey > 150), "1").save(scan, "TIFF", compression="group4", dpi=(300, 300))
Path(__file__).with_suffix(".pdf").write_bytes(img2pdf.convert(scan.getvalue(), nodate=True))
