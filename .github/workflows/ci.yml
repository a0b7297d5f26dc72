name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash # with pipefail

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # UpgradeIT builds the first release from the history
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: ./orderflow test
        env:
          CHROME_BIN: /usr/bin/google-chrome # AppArmor denies this image's chromium a sandbox

  compose:
    runs-on: ubuntu-24.04
    timeout-minutes: 25
    env:
      ORDERFLOW_SHOP_KEY: demo-shop-key-for-the-sandbox
      ORDERFLOW_ADMIN_KEY: demo-admin-key-for-the-sandbox
      QUARKUS_OTEL_EXPORTER_OTLP_ENDPOINT: http://jaeger:4317
    steps:
      - uses: actions/checkout@v5
      - run: docker compose --profile tracing up --wait --scale payment-worker=3
      - name: One order is paid
        run: .github/one-order.sh http://127.0.0.1:8080
      - name: Its receipt arrives
        run: .github/await.sh http://127.0.0.1:8025/api/v1/messages '.total == 1'
      - name: Prometheus scrapes every replica
        run: .github/await.sh 'http://127.0.0.1:9090/api/v1/query?query=sum(up)' '(.data.result[0].value[1] // 0 | tonumber) >= 6'
      - name: Grafana has both dashboards
        run: .github/await.sh 'http://127.0.0.1:3000/api/search?tag=orderflow' 'length == 2'
      - name: Jaeger has heard from the four services
        run: .github/await.sh http://127.0.0.1:16686/api/v3/services '.services - ["jaeger"] | length >= 4'
      - if: failure()
        run: docker compose --profile tracing ps --all && docker compose --profile tracing logs

  kubernetes:
    runs-on: ubuntu-24.04
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v5
      - uses: helm/kind-action@v1
        with:
          cluster_name: kind
      - name: Build and load the images
        run: |
          for service in order-api *-worker; do
            docker build --build-arg SERVICE=$service -t localhost/orderflow/$service:0.1.0 .
            kind load docker-image localhost/orderflow/$service:0.1.0
          done
      - name: Apply
        run: |
          kubectl apply -k k8s
          kubectl -n orderflow create secret generic orderflow-keys \
            --from-literal=shop-key="$(openssl rand -hex 24)" \
            --from-literal=admin-key="$(openssl rand -hex 24)" \
            --from-literal=redis-password="$(openssl rand -hex 24)"
          kubectl -n orderflow wait --for=condition=Available deployment --all --timeout=10m
      - name: One order is paid and mailed, and another after scaling
        run: |
          key() { kubectl -n orderflow get secret orderflow-keys -o "jsonpath={.data.$1}" | base64 -d; }
          export ORDERFLOW_SHOP_KEY=$(key shop-key) ORDERFLOW_ADMIN_KEY=$(key admin-key)
          kubectl -n orderflow port-forward service/order-api 8080 >/dev/null &
          kubectl -n orderflow port-forward service/mailpit 8025 >/dev/null &
          .github/one-order.sh http://127.0.0.1:8080
          kubectl -n orderflow scale deployment payment-worker --replicas=3
          kubectl -n orderflow rollout status deployment payment-worker --timeout=5m
          .github/one-order.sh http://127.0.0.1:8080
          .github/await.sh http://127.0.0.1:8025/api/v1/messages '.total == 2'
      - if: failure()
        run: |
          kubectl -n orderflow describe pods
          kubectl -n orderflow logs --selector app.kubernetes.io/name --prefix --tail=200
