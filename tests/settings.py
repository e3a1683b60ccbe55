import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="musterbook-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["MUSTERBOOK_DATA_DIR"] = _data_dir
# Playwright runs an event loop in the test's thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, LOGGING  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in production: threads and the live server need real locking.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
SENDS_MAIL = True
LOGGING["loggers"]["musterbook"]["level"] = "ERROR"
