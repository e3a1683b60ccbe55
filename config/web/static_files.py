from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also renames what our modules import, and skips source maps, which vendors' files lack."""

    patterns = (
        ("*.css", (r"""(?P<matched>url\(['"]{0,1}\s*(?P<url>.*?)["']{0,1}\))""",)),
        ("*.js", ((r'(?P<matched> from "(?P<url>\./[\w-]+\.js)";)', ' from "%(url)s";'),)),
    )
