"""An upload's bytes, and an archive's members, within limits."""

import io
import zipfile
import zlib

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile

MAX_FILE_BYTES = 4 * 2**20
MAX_UNZIPPED_BYTES = 16 * 2**20
MAX_ARCHIVE_MEMBERS = 200


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValidationError(f"The file is larger than {MAX_FILE_BYTES // 2**20} MiB.")


def read_upload(upload: "UploadedFile[bytes]") -> bytes:
    check_size(upload.size or 0)
    return bytes(upload.read())


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unzip(data: bytes) -> dict[str, bytes]:
    """Each member, read no further than the limit, whatever size it claims to be."""
    members, room = {}, MAX_UNZIPPED_BYTES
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
                    members[info.filename] = content = member.read(room + 1)
                room -= len(content)
                if room < 0:
                    raise ValidationError(
                        f"Unzipped, the file is larger than {MAX_UNZIPPED_BYTES // 2**20} MiB."
                    )
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise ValidationError("The file is a damaged or locked archive.") from None
    return members
