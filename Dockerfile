FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 \
    MUSTERBOOK_DATA_DIR=/data \
    MUSTERBOOK_STATIC_ROOT=/srv/static \
    MUSTERBOOK_LOG=info

# For Arm, where psycopg is installed without its own copy.
RUN apt-get update && apt-get install --yes --no-install-recommends libpq5 \
    && rm -r /var/lib/apt/lists
COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src
# With a scratch data directory, so that no secret key is left in the image.
RUN MUSTERBOOK_DATA_DIR=/tmp/build musterbook collectstatic --no-input && rm -r /tmp/build
RUN useradd --uid 1000 --create-home musterbook && install -d -o musterbook -m 700 /data

USER musterbook
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=8)"]
CMD ["sh", "-c", "musterbook prepare && exec gunicorn --config python:config.gunicorn"]
