# From the top of the checkout:  docker build -f docker/Dockerfile -t chartd .
ARG BASE_IMAGE=debian:12-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /source
# The packages come first, so that a change of the code does not install them again.
COPY config/packages.sh config/
RUN bash -c 'source config/packages.sh && install_packages "${BUILD_PACKAGES[@]}" dpkg-dev file'
COPY . .
RUN ./run deb && mv build/chartd_*.deb /chartd.deb

FROM ${BASE_IMAGE}
COPY --from=build /chartd.deb /tmp/
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin chartd \
    && apt-get update \
    && apt-get install -y --no-install-recommends /tmp/chartd.deb curl \
    && rm -rf /tmp/chartd.deb /var/lib/apt/lists/* /var/cache/apt/* \
    && install -d -o chartd -g chartd -m 0700 /data
USER 10001:10001
# A published port can make every client look local.
ENV CHARTD_DATA_DIR=/data CHARTD_TRUST_LOOPBACK=false CHARTD_MDNS=false
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=3s --start-period=10s \
    CMD curl -fsS --noproxy '*' "http://127.0.0.1:${CHARTD_PORT:-8080}/healthz"
ENTRYPOINT ["chartd"]
