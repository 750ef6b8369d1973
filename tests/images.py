"""Pictures as their files hold them."""

from io import BytesIO

from PIL import Image


def file_of(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def filled(color="red", size=(400, 200), kind="PNG"):
    return file_of(Image.new("RGB", size, color), kind)
