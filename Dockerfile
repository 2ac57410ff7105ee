FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[photos,postgres]" \
    && install /source/deploy/keep-running /usr/local/bin/ \
    && rm -r /source \
    && useradd --system --uid 10001 croupier \
    && install -d -o croupier -m 700 /data

USER 10001
WORKDIR /data
VOLUME /data
ENV XDG_DATA_HOME=/data
CMD ["keep-running", "croupier", "run"]
