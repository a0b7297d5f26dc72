# Real cards and real mail. Put the settings below in .env, then:
#   docker compose -f docker-compose.yml -f docker-compose.stripe.yml up -d
# Real orders get a volume and a Redis password of their own. If this file is left off the command,
# the sandbox gateway and the demo keys therefore never reach them.

x-settings: &settings
  QUARKUS_REDIS_PASSWORD: ${QUARKUS_REDIS_PASSWORD:?make one with openssl rand -hex 24}

services:
  order-api:
    environment:
      <<: *settings
      ORDERFLOW_SHOP_KEY: ${ORDERFLOW_SHOP_KEY:?make one with openssl rand -hex 24}
      ORDERFLOW_ADMIN_KEY: ${ORDERFLOW_ADMIN_KEY:?make one with openssl rand -hex 24}
      ORDERFLOW_STRIPE_WEBHOOK_SECRET:

  inventory-worker:
    environment: *settings

  payment-worker:
    environment:
      <<: *settings
      ORDERFLOW_PAYMENT_GATEWAY: stripe
      ORDERFLOW_STRIPE_KEY: ${ORDERFLOW_STRIPE_KEY:?set it to your Stripe secret key}
      ORDERFLOW_STRIPE_POLL_EVERY:
      ORDERFLOW_STRIPE_RATE:
      ORDERFLOW_STRIPE_TIMEOUT:

  email-worker:
    environment:
      <<: *settings
      QUARKUS_MAILER_HOST: ${QUARKUS_MAILER_HOST:?set it to your SMTP server}
      QUARKUS_MAILER_PORT: ${QUARKUS_MAILER_PORT:-587}
      QUARKUS_MAILER_FROM: ${QUARKUS_MAILER_FROM:?set it to the address your mail comes from}
      QUARKUS_MAILER_START_TLS: ${QUARKUS_MAILER_START_TLS:-REQUIRED}
      QUARKUS_MAILER_TLS:
      QUARKUS_MAILER_USERNAME:
      QUARKUS_MAILER_PASSWORD:

  webhook-worker:
    environment: *settings

  redis:
    command: [redis-server, /etc/redis.conf, --maxmemory, "${REDIS_MAXMEMORY:-1gb}", --requirepass, "${QUARKUS_REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${QUARKUS_REDIS_PASSWORD}
    volumes:
      - stripe-orders:/data

volumes:
  stripe-orders:
