"""Small real PDF and Word files."""

from io import BytesIO

import docx
from PIL import Image, ImageDraw, ImageFont
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def pdf(*pages, password=None):
    """Each page is text; an empty one is blank, as a scan's would be."""
    writer, file = PdfWriter(), BytesIO()
    font = _dictionary(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for text in pages:
        page, drawing = writer.add_blank_page(600, 800), DecodedStreamObject()
        lines = " ".join(f"({line}) Tj T*" for line in text.splitlines())
        drawing.set_data(f"BT /F 12 Tf 14 TL 50 750 Td {lines} ET".encode())
        page[NameObject("/Resources")] = _dictionary(Font=_dictionary(F=font))
        page.replace_contents(drawing)
    if password:
        writer.encrypt(password)
    writer.write(file)
    return file.getvalue()


def word(paragraph, *row):
    document, file = docx.Document(), BytesIO()
    document.add_paragraph(paragraph)
    for cell, text in zip(document.add_table(1, len(row)).rows[0].cells, row, strict=True):
        cell.text = text
    document.save(file)
    return file.getvalue()


def picture(*pages, format="JPEG"):
    """A photo of some lines, or with format="PDF" a scan of several pages. A tab leaves a wide gap."""
    sheets, file = [Image.new("RGB", (740, 740), "white") for _ in pages], BytesIO()
    for sheet, text in zip(sheets, pages, strict=True):
        for row, line in enumerate(text.splitlines()):
            for column, words in enumerate(line.split("\t")):
                place = (30 + 380 * column, 40 + 70 * row)
                ImageDraw.Draw(sheet).text(place, words, "black", ImageFont.load_default(34))
    sheets[0].save(
        file, format, **({"save_all": True, "append_images": sheets[1:], "resolution": 288} if format == "PDF" else {})
    )
    return file.getvalue()


def _dictionary(**entries):
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})
