"""The Celery app: on Redis if BROKER_URL says so, and otherwise on a SQLite file in the home folder."""

from celery import Celery
from django.conf import settings

app = Celery("saywhy", broker=settings.BROKER_URL or f"sqla+sqlite:///{settings.HOME / 'broker.sqlite3'}")
app.conf.update(
    task_ignore_result=True,  # a job's row holds its result
    worker_pool="solo",  # OpenMP and CUDA don't survive a fork, and the model stays loaded between jobs
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # cancels none, as a message is acknowledged at once
    broker_connection_max_retries=None,
)

if settings.BROKER_URL:
    # A page that asks for a job doesn't wait for a broker that is down.
    app.conf.broker_transport_options = {"max_retries": 0, "socket_connect_timeout": 2}
else:
    from kombu.transport.sqlalchemy import Transport

    Transport.polling_interval = 0.1  # it has no option for this: they all go to SQLAlchemy
