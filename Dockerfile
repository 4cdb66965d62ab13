FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dquick -Dmaven.test.skip -pl app -am package

FROM eclipse-temurin:25-jre
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl fonts-dejavu-core tesseract-ocr \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 --home-dir /data sluice \
    && install -d -o sluice -m 700 /data
COPY --from=build /source/app/target/sluice /opt/sluice

USER 10001
WORKDIR /data
VOLUME /data
ENV PATH=/opt/sluice/bin:$PATH SLUICE_DATA_DIR=/data SLUICE_HOST=0.0.0.0
EXPOSE 9621
HEALTHCHECK --interval=10s --timeout=5s --start-period=3m CMD ["curl", "-fsS", "http://127.0.0.1:9621/health"]
ENTRYPOINT ["sluice"]
CMD ["up"]
