# The API, further workers and Redis on one machine, with a volume as the store.
# Set CROSSFOOT_TOKEN and REDIS_PASSWORD, for example from "openssl rand -hex 16", then:
#
#   docker compose -f deploy/compose.yaml up --detach --scale worker=2
name: crossfoot

x-crossfoot: &crossfoot
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    CROSSFOOT_REDIS: redis://:${REDIS_PASSWORD:?choose one of letters and digits}@redis:6379/0
    CROSSFOOT_STORE: file:///var/lib/crossfoot/store
    CROSSFOOT_TOKEN: ${CROSSFOOT_TOKEN:?choose a token for the API}
    CROSSFOOT_CONCURRENCY: ${CROSSFOOT_CONCURRENCY:-2}
    CROSSFOOT_LOG_FORMAT: json
  volumes:
    - data:/var/lib/crossfoot
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  # Docker's own 10 s would cut the drain short.
  stop_grace_period: 60s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  serve:
    <<: *crossfoot
    command: [serve]
    ports:
      - "127.0.0.1:8080:8080"

  worker:
    <<: *crossfoot
    command: [worker]

  redis:
    image: redis:7
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
    volumes:
      - redis:/data
    restart: unless-stopped

volumes:
  data:
  redis:
