"""All of one person's data, as a zip of files that can each be imported or opened."""

import io
import json
import zipfile

from django.core.serializers.json import DjangoJSONEncoder

from config.accounts.models import User
from config.site_parts import site_parts


def _account(user: User) -> str:
    facts = {
        "username": str(user),
        "email": user.email,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "tokens": list(user.api_tokens.values("hint", "created_at")),
    }
    for part in site_parts():
        facts |= part.facts_about(user)
    return json.dumps(facts, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)


def archive_of(user: User) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("account.json", _account(user))
        for part in site_parts():
            for path, pieces in part.files_of(user):
                with archive.open(path, "w", force_zip64=True) as file:
                    file.writelines(pieces)
    return content.getvalue()
