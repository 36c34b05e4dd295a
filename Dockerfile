FROM rust:1.100-trixie AS build
WORKDIR /source
# Besides src/, the build needs build.rs and the languages/ that it compiles in. Cargo also wants the benches and
# examples that Cargo.toml names.
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --bin calagent \
    && cp target/release/calagent /usr/local/bin/

FROM debian:trixie-slim
# The certificates are for calendar, mail and model servers.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --no-log-init --uid 10001 --user-group --home-dir /data calagent \
    && install --directory --owner calagent --group calagent --mode 700 /data
COPY --from=build /usr/local/bin/calagent /usr/local/bin/
ENV CALAGENT_HOME=/data \
    CALAGENT_LISTEN=0.0.0.0:8765 \
    CALAGENT_LOG=info
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8765
ENTRYPOINT ["calagent"]
CMD ["serve"]
