"""Reads a PDF, given as a path or as bytes, with readers that owe nothing to Qt."""

import io

import pdfplumber
import pypdfium2


def pdf_pages(pdf):
    """Each page's text in the order that it was drawn, with single spaces between words."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def pdf_text(pdf):
    return " ".join(pdf_pages(pdf))


def pdf_title(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return document.get_metadata_value("Title")


def pdf_size(pdf):
    """Of the first page, in whole points."""
    with pypdfium2.PdfDocument(pdf) as document:
        return tuple(round(side) for side in document[0].get_size())


def pdf_words(pdf):
    """For each page, its words by position: dicts of text, x0, x1, top and bottom, in points."""
    with pdfplumber.open(io.BytesIO(pdf) if isinstance(pdf, bytes) else pdf) as document:
        return [page.extract_words() for page in document.pages]


def pdf_picture(pdf, page=0, scale=1):
    """A Pillow image."""
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page].render(scale=scale).to_pil().convert("RGB")
