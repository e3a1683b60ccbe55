"""Keep secrets out of the log, whichever library writes the line."""

import logging
import re
import traceback

# Every secret of ours is at least 22 random characters of these: links, ids, tokens and keys.
_LONG_WORD = re.compile(r"[A-Za-z0-9_-]{16,}")
_NAME_IN_CODE = re.compile(r"[a-z]*_[a-z_]*|[A-Z]*_[A-Z_]*|(?:[A-Z][a-z]{2,})+")


def without_secrets(text: str) -> str:
    return _LONG_WORD.sub(_hidden_unless_a_name, text)


def _hidden_unless_a_name(word: re.Match[str]) -> str:
    return word[0] if _NAME_IN_CODE.fullmatch(word[0]) else "[hidden]"


class HideSecrets(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = without_secrets(record.getMessage())
        record.args = ()
        if record.exc_info:
            # A formatter prints this in place of the exception, whose message may quote a link.
            lines = traceback.format_exception(*record.exc_info)
            record.exc_text = without_secrets("".join(lines).rstrip())
        return True
