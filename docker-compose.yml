# docs/hosting.md says what to put in .env.
name: musterbook

x-logging: &logging
  driver: local # which rotates, and keeps 100 MB

x-site: &site
  build: .
  logging: *logging
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: ${DATABASE_URL:-postgres://musterbook@db/musterbook}
    # A site with a name is taken to be behind an HTTPS proxy, unless .env turns that off.
    MUSTERBOOK_HTTPS: ${MUSTERBOOK_HTTPS:-${MUSTERBOOK_HOSTS:+on}}
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put a line POSTGRES_PASSWORD=... in .env}
  volumes:
    - data:/data

services:
  db:
    image: postgres:17
    logging: *logging
    restart: unless-stopped
    environment:
      POSTGRES_USER: musterbook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a line POSTGRES_PASSWORD=... in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image opens only once it has set the database up.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=musterbook"]
      interval: 5s
      retries: 12

  web:
    <<: *site
    ports:
      - ${MUSTERBOOK_LISTEN:-127.0.0.1:8000}:8000
    depends_on:
      db:
        condition: service_healthy

  tidy:
    <<: *site
    command: ["sh", "-c", "while sleep 86400; do musterbook tidy; done"]
    init: true
    healthcheck:
      test: ["CMD", "true"]
    depends_on:
      web:
        condition: service_healthy

volumes:
  data:
  database:
