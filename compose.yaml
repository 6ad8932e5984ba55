# `docker compose up` serves the site at http://localhost:8000 and prints a link to set it up.
# Your settings go in a file named .env beside this one. docs/running.md explains them.
#
#   On your network:   LISTEN=0.0.0.0 and SITE_URL=http://192.168.1.20:8000
#   With HTTPS:        DOMAIN=stratego.example.org
#   With PostgreSQL:   COMPOSE_PROFILES=postgres and POSTGRES_PASSWORD=a-long-secret

# The volumes are named after this, so they are found again if the folder is renamed.
name: stratego-stats

services:
  site:
    build: .
    init: true # so that it also stops at once while it is still starting
    restart: unless-stopped
    ports:
      - "${LISTEN:-127.0.0.1}:${STRATEGO_PORT:-8000}:${STRATEGO_PORT:-8000}"
    volumes:
      - data:/data
    env_file:
      - path: .env
        required: false
    environment:
      STRATEGO_DATA_DIR: /data # whatever .env says, since only this folder is kept
      STRATEGO_PORT: ${STRATEGO_PORT:-8000}
      SITE_URL: ${SITE_URL:-${DOMAIN:+https://${DOMAIN}}}
      STRATEGO_PROXIES: ${STRATEGO_PROXIES:-${DOMAIN:+1}}
      DATABASE_URL: ${DATABASE_URL:-${POSTGRES_PASSWORD:+postgres://stratego@postgres/stratego}}
      PGPASSWORD: ${POSTGRES_PASSWORD:-} # apart from the URL, where symbols would need escaping
    depends_on:
      postgres:
        condition: service_healthy
        required: false
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: docker.io/library/caddy:2
    deploy:
      replicas: 0${DOMAIN:+1} # one if there is a DOMAIN, and otherwise none
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    environment:
      DOMAIN: ${DOMAIN:-}
      UPSTREAM: site:${STRATEGO_PORT:-8000}

  postgres:
    image: docker.io/library/postgres:17
    profiles: [postgres]
    restart: unless-stopped
    volumes:
      - postgres:/var/lib/postgresql/data
    environment:
      POSTGRES_USER: stratego
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      # Over the network, since the server that sets up a new database listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stratego]
      interval: 5s
      start_period: 1m

volumes:
  data:
  certificates:
  postgres:
