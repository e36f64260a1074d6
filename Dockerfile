ARG BUILD_IMAGE=rust:1.95-slim-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /build
# The dependencies get a layer of their own, which a change to the source leaves alone.
COPY Cargo.toml Cargo.lock ./
COPY .cargo .cargo
RUN mkdir src && echo 'fn main() {}' > src/main.rs && cargo build --profile dist --locked
COPY src src
COPY web web
RUN touch src/main.rs && cargo build --profile dist --locked

FROM ${RUN_IMAGE}
COPY --from=build /build/target/dist/inarow /usr/local/bin/inarow
# The roots for key servers, webhooks, and PostgreSQL with sslmode=verify-full.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
RUN install -d -o 10001 -g 10001 /data
USER 10001:10001
# The default store is inarow.db in the working folder.
WORKDIR /data
VOLUME /data
# With PORT set, the server listens on every interface.
ENV PORT=8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["inarow", "health"]
ENTRYPOINT ["inarow"]
