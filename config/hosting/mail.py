"""Send mail without making a visitor, or a thread that serves visitors, wait for it."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.db import transaction

_sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="mail")


class BackgroundBackend(smtp.EmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        # A form that is rolled back will be sent again, and its letter with it.
        transaction.on_commit(lambda: _sender.submit(self._deliver, email_messages))
        return len(email_messages)

    def _deliver(self, messages: Sequence[EmailMessage]) -> None:
        try:
            super().send_messages(messages)
        except (OSError, ValueError) as error:
            # Not its repr, which can hold the mail server's password.
            logging.getLogger("musterbook").error(
                "Could not send mail: %s: %s", type(error).__name__, error
            )
