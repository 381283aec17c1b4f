"""The product's settings in a throwaway home. DATABASE_URL and BROKER_URL choose the servers, as they do for users."""

import atexit
import os
import shutil
import tempfile

os.environ["SAYWHY_HOME"] = tempfile.mkdtemp(prefix="saywhy-tests-")
atexit.register(shutil.rmtree, os.environ["SAYWHY_HOME"], ignore_errors=True)

from saywhy.settings import *  # noqa: F403
from saywhy.settings import DATABASES, HOME

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}  # a file, so threads lock it as they really do
