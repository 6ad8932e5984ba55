# Any Debian-like image with Python 3.11 or later and its venv module will do.
ARG BASE=docker.io/library/python:3.11-slim

FROM $BASE AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PATH=/opt/stratego-stats/bin:$PATH
WORKDIR /source
# The libraries come first, so that a change to our code does not fetch them again.
COPY requirements.txt requirements.lock ./
RUN python3 -m venv /opt/stratego-stats \
    && pip install --constraint requirements.lock --requirement requirements.txt
COPY . .
RUN pip install --no-deps . && pip uninstall --yes pip setuptools

FROM $BASE
LABEL org.opencontainers.image.title="Stratego Stats"
RUN useradd --uid 1000 --non-unique --home-dir /data --no-create-home stratego \
    && install -d -m 700 -o 1000 -g 1000 /data
COPY --from=build /opt/stratego-stats /opt/stratego-stats
ENV PATH=/opt/stratego-stats/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    STRATEGO_DATA_DIR=/data \
    STRATEGO_IN_CONTAINER=true
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
# The start may take long, since an upgrade first backs up the database and then changes it.
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m \
    CMD ["python", "-I", "-m", "stratego_stats.operating.probe"]
ENTRYPOINT ["stratego-stats"]
CMD ["serve", "--host", "0.0.0.0"]
