# Orderflow with the sandbox gateway, Mailpit, Prometheus and Grafana. See docs/deploy.md.
# The demo keys are public, so every port is published on 127.0.0.1 only and the gateway is fixed.
# For real cards, add docker-compose.stripe.yml.

x-locked-down: &locked-down
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

# The health check is in the Dockerfile. No container_name and no worker port, so that --scale works.
x-service: &service
  <<: *locked-down
  tmpfs: ["/tmp:exec"] # Netty unpacks its epoll library there, and Docker's default is noexec
  mem_limit: 512m
  stop_grace_period: 30s # longer than ORDERFLOW_DRAIN
  depends_on:
    redis: {condition: service_healthy}

# A setting with no value here is passed on only if your shell or .env sets it.
x-settings: &settings
  QUARKUS_REDIS_HOSTS: redis://redis:6379
  QUARKUS_OTEL_EXPORTER_OTLP_ENDPOINT:
  QUARKUS_LOG_CONSOLE_JSON_ENABLED:
  QUARKUS_REDIS_TIMEOUT:
  ORDERFLOW_PARTITIONS:
  ORDERFLOW_CONCURRENCY:
  ORDERFLOW_CLAIM_IDLE:
  ORDERFLOW_HANDLER_DEADLINE:
  ORDERFLOW_RETRY_MAX_DELAY:
  ORDERFLOW_RETRY_MAX_AGE:
  ORDERFLOW_DRAIN:
  ORDERFLOW_STREAM_KEEP:

services:
  order-api:
    <<: *service
    build: {context: ., args: {SERVICE: order-api}}
    ports: ["127.0.0.1:${API_PORT:-8080}:8080"]
    environment:
      <<: *settings
      ORDERFLOW_SHOP_KEY: ${ORDERFLOW_SHOP_KEY:-demo-shop-key-for-the-sandbox}
      ORDERFLOW_ADMIN_KEY: ${ORDERFLOW_ADMIN_KEY:-demo-admin-key-for-the-sandbox}
      ORDERFLOW_PACKER_KEY:
      ORDERFLOW_MAX_BACKLOG:
      ORDERFLOW_MAX_FEEDS:
      ORDERFLOW_MAX_WAITS:
      ORDERFLOW_REPAIR_EVERY:

  inventory-worker:
    <<: *service
    build: {context: ., args: {SERVICE: inventory-worker}}
    environment: *settings

  payment-worker:
    <<: *service
    build: {context: ., args: {SERVICE: payment-worker}}
    environment:
      <<: *settings
      ORDERFLOW_PAYMENT_GATEWAY: sandbox
      ORDERFLOW_PAYMENT_WINDOW:
      ORDERFLOW_SANDBOX_DELAY:

  email-worker:
    <<: *service
    build: {context: ., args: {SERVICE: email-worker}}
    environment:
      <<: *settings
      QUARKUS_MAILER_HOST: mailpit
      QUARKUS_MAILER_PORT: "1025"
      QUARKUS_MAILER_FROM: shop@example.com
      ORDERFLOW_SHOP_NAME:

  # It runs only with COMPOSE_PROFILES=webhooks. See docs/deploy.md.
  webhook-worker:
    <<: *service
    build: {context: ., args: {SERVICE: webhook-worker}}
    profiles: [webhooks]
    env_file: ${WEBHOOKS_FILE:-config/webhooks.example.env}
    environment: *settings

  redis:
    <<: *locked-down
    image: redis:7.4.7-bookworm
    user: redis
    command: [redis-server, /etc/redis.conf, --maxmemory, "${REDIS_MAXMEMORY:-1gb}"]
    volumes:
      - ./config/redis.conf:/etc/redis.conf:ro,z
      - sandbox-orders:/data
    healthcheck:
      # redis-cli exits with 0 on a LOADING error too.
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 5m

  mailpit:
    <<: *locked-down
    image: axllent/mailpit:v1.30.1
    user: "65534:65534"
    ports: ["127.0.0.1:${MAILPIT_PORT:-8025}:8025"]
    environment:
      MP_DISABLE_VERSION_CHECK: "true"
      MP_SMTP_DISABLE_RDNS: "true" # a reverse lookup can hold up each connection for seconds
    healthcheck:
      test: [CMD, /mailpit, readyz]
      interval: 5s

  prometheus:
    <<: *locked-down
    image: prom/prometheus:v3.5.3
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - ./observability/prometheus:/etc/prometheus:ro,z
      - metrics:/prometheus
    healthcheck:
      test: [CMD, promtool, check, ready]
      interval: 5s
      start_period: 1m

  grafana:
    image: grafana/grafana:13.1.0
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    environment:
      # Anyone on this machine may look. Nobody can log in, so the default admin password opens nothing.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/orderflow/dashboards/shop.json
    volumes:
      - ./observability/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro,z
      - ./observability/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro,z
      - ./observability/grafana/dashboards:/etc/orderflow/dashboards:ro,z

  # QUARKUS_OTEL_EXPORTER_OTLP_ENDPOINT=http://jaeger:4317 docker compose --profile tracing up
  jaeger:
    <<: *locked-down
    image: jaegertracing/jaeger:2.19.0
    profiles: [tracing]
    ports: ["127.0.0.1:${JAEGER_PORT:-16686}:16686"]

volumes:
  sandbox-orders:
  metrics:
