"""Label Studio on loopback, under the same gunicorn set-up as Saywhy, with nothing sent home."""

import os
import subprocess
from pathlib import Path

import httpx
from psycopg.conninfo import conninfo_to_dict

from saywhy.serving.web import THREADS
from tests.servers import Process, free_port


class LabelStudioServer(Process):
    def __init__(self, environment: Path, folder: Path, database_url: str, processes: int) -> None:
        (package,) = environment.glob("lib/python*/site-packages/label_studio")
        database, port = conninfo_to_dict(database_url), free_port()
        self.url = f"http://127.0.0.1:{port}"
        variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LABEL_STUDIO_BASE_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "label_studio.core.settings.label_studio",
            "DJANGO_DB": "postgresql",
            **{f"POSTGRE_{key.removeprefix('db').upper()}": str(value) for key, value in database.items()},
            "COLLECT_ANALYTICS": "false",
            "LATEST_VERSION_CHECK": "false",
            "FEATURE_FLAGS_OFFLINE": "true",
            "SENTRY_DSN": "",
            "FRONTEND_SENTRY_DSN": "",
        }
        migrate = [environment / "bin/python", package / "manage.py", "migrate", "--no-input"]
        subprocess.run(migrate, env=variables, cwd=folder, check=True, capture_output=True)
        line = [environment / "bin/gunicorn", "core.wsgi", f"--pythonpath={package}", f"--bind=127.0.0.1:{port}"]
        line += [f"--workers={processes}", f"--threads={THREADS}", "--preload", "--timeout=900"]
        super().__init__(line, folder, env=variables, cwd=folder)

    def ready(self) -> bool:
        return httpx.get(f"{self.url}/user/login/", trust_env=False).is_success
