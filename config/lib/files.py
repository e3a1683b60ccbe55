"""An upload's bytes, and an archive's members, within limits."""

import io
import re
import zipfile
import zlib

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile

MAX_FILE_BYTES = 4 * 2**20
MAX_UNZIPPED_BYTES = 16 * 2**20
MAX_ARCHIVE_MEMBERS = 200

_STARTS_AS_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*+<")
_LONG_NAMESPACE = re.compile(rb"""xmlns(?::[^\s=:]++)?\s*+=\s*+(?:"[^"]{200}|'[^']{200})""")


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValidationError(f"The file is larger than {MAX_FILE_BYTES // 2**20} MiB.")


def read_upload(upload: "UploadedFile[bytes]") -> bytes:
    check_size(upload.size or 0)
    return bytes(upload.read())


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unzip(data: bytes) -> dict[str, bytes]:
    """Read each member no further than the limit, whatever size it claims to be."""
    members = {}
    room = MAX_UNZIPPED_BYTES
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.infolist()) > MAX_ARCHIVE_MEMBERS:
                raise ValidationError(f"The archive holds more than {MAX_ARCHIVE_MEMBERS} files.")
            for info in archive.infolist():
                if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ValidationError(
                        "The archive uses an unusual compression. Unzip it first."
                    )
                with archive.open(info) as member:
                    content = member.read(room + 1)
                members[info.filename] = content
                room -= len(content)
                if room < 0:
                    raise ValidationError(
                        f"Unzipped, the file is larger than {MAX_UNZIPPED_BYTES // 2**20} MiB."
                    )
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise ValidationError("The file is a damaged or locked archive.") from None
    return members


def zipped(members: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def xml_members(members: dict[str, bytes]) -> dict[str, bytes]:
    """Leave out pictures and the like."""
    return {name: content for name, content in members.items() if _STARTS_AS_XML.match(content)}


def without_pictures(data: bytes) -> bytes:
    """Make a workbook smaller, by keeping only its XML."""
    return zipped(xml_members(unzip(data)))


def check_namespaces(xml: bytes) -> None:
    """Refuse a long one, which a parser would repeat in the name of every element."""
    if _LONG_NAMESPACE.search(xml.replace(b"\0", b"")):
        raise ValidationError("The file is damaged: the name of a namespace is far too long.")
