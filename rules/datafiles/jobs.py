"""Run an import in a child process, with its progress in a row, so that it holds up no player."""

import subprocess
import sys
import threading
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db import connection, transaction
from django.utils import timezone

from config.accounts.models import User
from rules.datafiles import importing, sources
from rules.drafts import creating
from rules.engine import pack
from rules.models import GameImport, Ruleset

Stage = GameImport.Stage
SILENT_FOR = timedelta(minutes=3)
"""An import that has said nothing for so long was cut off."""
KEPT_FOR = timedelta(days=1)


def may_import(user: User | AnonymousUser) -> bool:
    return user.is_superuser or (
        settings.GAME_IMPORTERS == "creators" and creating.may_create(user)
    )


def archive_of(job: GameImport) -> Path:
    folder = Path(settings.DATA_DIR) / "imports"
    folder.mkdir(exist_ok=True)
    return folder / f"{job.pk}.zip"


def begin(
    actor: User, ruleset: Ruleset | None, repository: str, upload: "UploadedFile[bytes] | None"
) -> GameImport:
    if not may_import(actor):
        raise PermissionDenied("On this site, only its owner can import a published game.")
    for old in GameImport.objects.filter(at__lt=timezone.now() - KEPT_FOR):
        archive_of(old).unlink(missing_ok=True)
        old.delete()
    _check_nothing_runs()
    job = GameImport.objects.create(actor=actor, ruleset=ruleset, repository=repository)
    archive_of(job).unlink(missing_ok=True)
    if upload:
        archive_of(job).write_bytes(upload.read())
    transaction.on_commit(partial(start, job.pk))
    return job


def _check_nothing_runs() -> None:
    if GameImport.objects.filter(stage=Stage.WORKING, at__gt=timezone.now() - SILENT_FOR).exists():
        raise ValidationError("Another game is being imported. Try again in a minute.")


def answer(job: GameImport, choice: str) -> None:
    """Go on with an import that has asked something."""
    _check_nothing_runs()
    answers = job.answers | {job.question["about"]: choice}
    if _note(job.pk, Stage.ASKING, stage=Stage.WORKING, answers=answers):
        transaction.on_commit(partial(start, job.pk))


def start(job_id: int) -> None:
    program = "from config.cli import main; main()"
    command = [sys.executable, "-c", program, "runimport", str(job_id)]
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)  # noqa: S603
    threading.Thread(target=_watch, args=[child, job_id], daemon=True).start()


def _watch(child: "subprocess.Popen[bytes]", job_id: int) -> None:
    if child.wait():
        _cut_off(job_id)
        connection.close()


def _cut_off(job_id: int) -> None:
    _note(
        job_id, Stage.WORKING, stage=Stage.FAILED, news=["The import was cut off. Start it again."]
    )


def notice_silence(job: GameImport) -> None:
    if job.stage == Stage.WORKING and job.at < timezone.now() - SILENT_FOR:
        _cut_off(job.pk)
        job.refresh_from_db()


def _note(job_id: int, expected: str, **values: Any) -> bool:
    """Update an import if it is still at the stage expected."""
    jobs = GameImport.objects.filter(pk=job_id, stage=expected)
    return bool(jobs.update(at=timezone.now(), **values))


def run(job_id: int) -> None:
    job = GameImport.objects.get(pk=job_id)
    try:
        _import(job)
    except importing.ImportQuestion as question:
        asked = {"about": question.about, "choices": list(question.choices.items())}
        _note(job_id, Stage.WORKING, stage=Stage.ASKING, question=asked)
        return
    except (ValidationError, PermissionDenied) as error:
        news = error.messages if isinstance(error, ValidationError) else [str(error)]
        _note(job_id, Stage.WORKING, stage=Stage.FAILED, news=news)
    archive_of(job).unlink(missing_ok=True)


def _import(job: GameImport) -> None:
    archive = archive_of(job)
    if not archive.exists():
        sources.download(job.repository, archive)

    def progress(done: int, total: int) -> None:
        _note(job.pk, Stage.WORKING, done=done, total=total)

    with sources.opened(archive) as source:
        contents = importing.read_files(source, progress)
    system = job.answers.get("system", "")
    data = importing.choose(contents, job.ruleset, system, job.answers.get("cost", ""), asks=True)
    news = data.report()
    with transaction.atomic():
        empty = pack.Pack(format_version=1, key="game", name=data.name)
        ruleset = job.ruleset or creating.create_ruleset(actor=job.actor, source=empty)
        if not importing.load(job.actor, ruleset, data):
            news = ["The data has not changed."]
        if job.repository:
            Ruleset.objects.filter(pk=ruleset.pk).update(repository=job.repository)
        if not _note(job.pk, Stage.WORKING, stage=Stage.DONE, ruleset=ruleset, news=news):
            transaction.set_rollback(True)  # its page has said that it was cut off
