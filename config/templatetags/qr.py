import segno
from django import template

register = template.Library()


@register.filter
def qr_code(url: str) -> str:
    """Draw an address as a QR code, for an image's ``src``. It brings its own white margin."""
    return segno.make(url, error="l").svg_data_uri(border=2, light="#fff")
