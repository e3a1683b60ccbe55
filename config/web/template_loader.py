import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENT = re.compile(r"\n\s+")


class Loader(filesystem.Loader):
    """Templates are indented for their readers. In an answer that would be a third of the bytes."""

    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        return _INDENT.sub("\n", source) if origin.name.endswith(".html") else source
