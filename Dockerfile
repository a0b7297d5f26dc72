# One image per service: docker build --build-arg SERVICE=order-api -t localhost/orderflow/order-api:0.1.0 .

# This stage does not read SERVICE, so all images share one Maven run.
FROM maven:3.9.16-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2/repository,sharing=locked \
    mvn -B -ntp package -DskipTests -am -pl "order-api$(printf ',%s' *-worker)"

FROM eclipse-temurin:17.0.21_9-jre-noble
ARG SERVICE=order-api
WORKDIR /app
# The libraries change seldom, so they get a layer of their own.
COPY --from=build /src/${SERVICE}/target/quarkus-app/lib/ lib/
COPY --from=build /src/${SERVICE}/target/quarkus-app/quarkus/ quarkus/
COPY --from=build /src/${SERVICE}/target/quarkus-app/app/ app/
COPY --from=build /src/${SERVICE}/target/quarkus-app/quarkus-run.jar ./
COPY --chmod=644 config/jvm.options ./

ENV QUARKUS_HTTP_HOST=0.0.0.0
ENV QUARKUS_HTTP_PORT=8080
ENV QUARKUS_MANAGEMENT_HOST=0.0.0.0
ENV QUARKUS_MANAGEMENT_PORT=9000

# A number, because Kubernetes cannot tell from a name that the user is not root. Only /tmp is written to.
USER 10001:10001

# The base image promises no curl, so bash makes the request.
HEALTHCHECK --interval=5s --timeout=5s --start-period=90s \
    CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/$QUARKUS_MANAGEMENT_PORT && printf 'GET /q/health/ready HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && test $status = 200"]

# With no shell in between, SIGTERM reaches the JVM and the service drains.
ENTRYPOINT ["java", "@jvm.options", "-jar", "quarkus-run.jar"]
