# Any Debian-like image with Python 3.11 or later, and its venv module, will do.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir "uv~=0.13.15"
ENV UV_PROJECT_ENVIRONMENT=/opt/blackjack UV_PYTHON=python3 UV_PYTHON_DOWNLOADS=never UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
# The dependencies have a layer of their own, which outlives changes to the code.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --locked --extra postgres --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --locked --extra postgres --no-editable

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data blackjack \
    && install --directory --owner blackjack --group blackjack /data
COPY --from=build /opt/blackjack /opt/blackjack
# Variables rather than arguments, so that they survive `docker run IMAGE --option` and reach `docker exec`.
ENV PATH=/opt/blackjack/bin:$PATH \
    container=docker \
    BLACKJACK_HOST=0.0.0.0 \
    BLACKJACK_PORT=8000 \
    BLACKJACK_DATABASE=/data/blackjack.db
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# http.client, unlike urllib, ignores any HTTP_PROXY that the container was given.
HEALTHCHECK --interval=15s --timeout=5s --start-period=15s CMD ["python3", "-c", "import http.client, os, sys; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ['BLACKJACK_PORT']), timeout=4); \
server.request('GET', '/healthz'); \
sys.exit(server.getresponse().status != 200)"]
# With no shell in between, SIGTERM goes to the server.
ENTRYPOINT ["blackjack"]
