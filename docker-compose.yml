# `docker compose up`, then `docker compose logs web` for the link that signs you in. See docs/deploying.md.
# No secret is set here: the first start makes the database's password and the site's key, each in a volume.
name: saywhy

x-saywhy: &saywhy
  build: .
  image: saywhy
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgresql://saywhy@postgres/saywhy
    PGPASSFILE: /secrets/pgpass
    BROKER_URL: redis://redis:6379/0
    SAYWHY_URL: ${SAYWHY_URL:-http://127.0.0.1:8000}
    SAYWHY_TRAINING_PROCESSES: ${SAYWHY_TRAINING_PROCESSES:-1}
  volumes:
    - home:/data
    - secrets:/secrets:ro

x-worker: &worker
  <<: *saywhy
  depends_on:
    web: { condition: service_healthy }

x-slow-check: &slow-check
  interval: 60s
  timeout: 20s
  start_period: 30s

services:
  web:
    <<: *saywhy
    command: [web, --host, 0.0.0.0, --web-workers, "4"]
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 5s
      start_period: 60s

  jobs:
    <<: *worker
    command: [worker, --queue, jobs]
    healthcheck:
      <<: *slow-check
      test: [CMD, saywhy, manage, workers, jobs]

  training: &training
    <<: *worker
    command: [worker, --queue, training]
    healthcheck:
      <<: *slow-check
      test: [CMD, saywhy, manage, workers, training]

  # docker compose --profile gpu up --scale training=0
  training-gpu:
    <<: *training
    profiles: [gpu]
    image: saywhy-gpu
    shm_size: 2gb # several GPUs exchange gradients through it
    build: { context: ., args: { TORCH_INDEX: "" } }
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: all, capabilities: [gpu] }]

  secrets:
    image: postgres:17
    volumes: ["secrets:/secrets"]
    entrypoint:
      - sh
      - -ec
      - |
        cd /secrets
        [ -s password ] || od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > password
        echo "*:*:*:saywhy:$$(cat password)" > pgpass
        chmod 600 pgpass
        chown 1000 pgpass

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: saywhy
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, saywhy]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # jobs live in PostgreSQL, so Redis keeps nothing
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  home:
  postgres:
  secrets:
