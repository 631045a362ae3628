FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/qipan && /opt/qipan/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.12-slim
COPY --from=build /opt/qipan /opt/qipan
RUN useradd --system --create-home qipan && install -d -o qipan -m 700 /data /var/cache/qipan
USER qipan
ENV PATH=/opt/qipan/bin:$PATH \
    QIPAN_HOST=0.0.0.0 \
    QIPAN_IN_CONTAINER=1 \
    QIPAN_DATABASE=sqlite:////data/qipan.db \
    QIPAN_CACHE=/var/cache/qipan
# Two bare generals need no table, so this only compiles the engines.
RUN qipan prepare Kk
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:${QIPAN_PORT:-8000}/healthz')"
ENTRYPOINT ["qipan"]
CMD ["serve"]
