# From the top of the checkout: docker build -f deploy/Dockerfile -t crossfoot .

FROM golang:1.26-trixie AS build
WORKDIR /src
COPY deploy/install-deps deploy/
RUN deploy/install-deps build
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN make deb

FROM debian:trixie-slim
# Further packages, such as "tesseract-ocr-deu tesseract-ocr-fra".
ARG PACKAGES=""
RUN --mount=from=build,source=/src/dist,target=/dist \
    useradd --uid 10001 --user-group --home-dir /var/lib/crossfoot --shell /usr/sbin/nologin crossfoot \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    /dist/crossfoot_*.deb redis-server ca-certificates curl $PACKAGES \
 && rm -rf /var/lib/apt/lists/*

USER 10001:10001
WORKDIR /var/lib/crossfoot
# Listening beyond loopback, serve and worker refuse to start without CROSSFOOT_TOKEN.
ENV CROSSFOOT_DATA=/var/lib/crossfoot CROSSFOOT_CACHE=/var/cache/crossfoot CROSSFOOT_LISTEN=0.0.0.0:8080
# This checks the installation, and compiles PDFium into the cache.
RUN crossfoot doctor
VOLUME /var/lib/crossfoot
EXPOSE 8080
HEALTHCHECK CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["crossfoot"]
CMD ["serve"]
