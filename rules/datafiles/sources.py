"""Where a game's files come from: a zip, a folder, or a repository on GitHub."""

import http.client
import io
import re
import time
import urllib.error
import urllib.request
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

import yaml
from django.core.exceptions import ValidationError

MAX_ZIPPED_BYTES = 20 * 2**20
MAX_UNZIPPED_BYTES = 150 * 2**20
MAX_ONE_FILE_BYTES = 40 * 2**20
MAX_FILES = 1000
ARCHIVE_HOST = "https://codeload.github.com"
DOWNLOAD_SECONDS = 120
SILENT_SECONDS = 20

PLAIN = (".gst", ".cat", ".json")
ZIPPED = (".gstz", ".catz")
_REPOSITORY = re.compile(r"[A-Za-z0-9][A-Za-z0-9-]{0,38}/(?!\.+$)[A-Za-z0-9._-]{1,100}")
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ValueError,
    NotImplementedError,
)


def well_known() -> dict[str, str]:
    """Name some repositories, each with its game."""
    return dict(yaml.safe_load(Path(__file__).with_name("well_known.yaml").read_bytes()))


def check_repository(name: str) -> None:
    if not _REPOSITORY.fullmatch(name):
        raise ValidationError("Give a repository's name as owner/name, and not its address.")


def _too_large(what: str, limit: int) -> ValidationError:
    return ValidationError(f"{what} larger than {limit // 2**20} MiB.")


def check_zipped_size(size: int) -> None:
    if size > MAX_ZIPPED_BYTES:
        raise _too_large("The archive is", MAX_ZIPPED_BYTES)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        """Refuse, so that nothing is ever fetched from another host."""


def download(repository: str, to: Path) -> None:
    check_repository(repository)
    deadline = time.monotonic() + DOWNLOAD_SECONDS
    opener = urllib.request.build_opener(_NoRedirects)
    try:
        address = f"{ARCHIVE_HOST}/{repository}/zip/HEAD"
        with opener.open(address, timeout=SILENT_SECONDS) as answer, to.open("wb") as file:
            while chunk := answer.read1(2**16):
                file.write(chunk)
                check_zipped_size(file.tell())
                if time.monotonic() > deadline:
                    raise ValidationError(
                        f"The download took more than {DOWNLOAD_SECONDS} seconds."
                    )
    except urllib.error.HTTPError as error:
        if error.code == 404:
            raise ValidationError(f"GitHub has no public repository {repository}.") from None
        raise ValidationError(f"GitHub answered {error.code}. Upload its zip instead.") from None
    except (OSError, http.client.HTTPException):
        raise ValidationError("GitHub could not be reached. Upload its zip instead.") from None


@dataclass
class GameFiles:
    """The data files of an archive or a folder. They are read one at a time, within the limits."""

    readers: dict[str, Callable[[], IO[bytes]]]
    room: int = MAX_UNZIPPED_BYTES

    def read(self, name: str) -> bytes:
        try:
            with self.readers[name]() as file:
                data = self._within_limits(file, name)
            if name.lower().endswith(ZIPPED):
                inner = zipfile.ZipFile(io.BytesIO(data))
                with inner.open(_checked(inner)[0]) as file:
                    data = self._within_limits(file, name)
        except (*_UNREADABLE, IndexError):
            raise ValidationError(
                f"{PurePath(name).name} is a damaged or locked archive."
            ) from None
        return data

    def _within_limits(self, file: IO[bytes], name: str) -> bytes:
        data = file.read(MAX_ONE_FILE_BYTES + 1)
        self.room -= len(data)
        if len(data) > MAX_ONE_FILE_BYTES:
            raise _too_large(f"{PurePath(name).name} is", MAX_ONE_FILE_BYTES)
        if self.room < 0:
            raise _too_large("Unzipped, the files are", MAX_UNZIPPED_BYTES)
        return data


def _checked(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    members = [info for info in archive.infolist() if not info.is_dir()]
    if len(members) > MAX_FILES:
        raise ValidationError(f"The archive holds more than {MAX_FILES:,} files.")
    if sum(info.file_size for info in members) > MAX_UNZIPPED_BYTES:
        raise _too_large("Unzipped, the files are", MAX_UNZIPPED_BYTES)
    if any(
        info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for info in members
    ):
        raise ValidationError("The archive uses an unusual compression. Zip it again.")
    return members


def _is_data(name: str) -> bool:
    is_hidden = any(part.startswith((".", "__MACOSX")) for part in PurePath(name).parts)
    return name.lower().endswith(PLAIN + ZIPPED) and not is_hidden


@contextmanager
def opened(path: Path) -> Iterator[GameFiles]:
    if path.is_dir():
        found = {str(each.relative_to(path)): each for each in sorted(path.rglob("*"))}
        files = {name: each for name, each in found.items() if _is_data(name) and each.is_file()}
        if len(files) > MAX_FILES:
            raise ValidationError(f"The folder holds more than {MAX_FILES:,} data files.")
        yield GameFiles({name: partial(io.FileIO, each) for name, each in files.items()})
        return
    check_zipped_size(path.stat().st_size)
    try:
        archive = zipfile.ZipFile(path)
    except _UNREADABLE:
        raise ValidationError("This is not a zip or .bsr archive, or it is cut short.") from None
    with archive:
        names = sorted(info.filename for info in _checked(archive) if _is_data(info.filename))
        yield GameFiles({name: partial(archive.open, name) for name in names})
