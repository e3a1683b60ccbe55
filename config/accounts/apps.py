from django.apps import AppConfig

from config.accounts import letter_case


class AccountsConfig(AppConfig):
    name = "config.accounts"

    def ready(self) -> None:
        letter_case.install()
