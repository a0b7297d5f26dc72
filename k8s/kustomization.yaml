# kubectl apply -k k8s. The pods wait for the Secret that docs/deploy.md has you make.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: orderflow

resources:
  - namespace.yaml
  - network-policies.yaml
  - redis.yaml
  - mailpit.yaml
  - order-api.yaml
  - inventory-worker.yaml
  - payment-worker.yaml
  - email-worker.yaml
  # To send webhooks, take the # off the next line. See docs/deploy.md.
  # - webhook-worker.yaml

# Under localhost/, a cluster that lacks an image cannot pull a stranger's. Add newName for your own registry.
images:
  - {name: localhost/orderflow/order-api, newTag: 0.1.0}
  - {name: localhost/orderflow/inventory-worker, newTag: 0.1.0}
  - {name: localhost/orderflow/payment-worker, newTag: 0.1.0}
  - {name: localhost/orderflow/email-worker, newTag: 0.1.0}
  - {name: localhost/orderflow/webhook-worker, newTag: 0.1.0}

# A generated name ends in a hash of the content, so a changed setting restarts the pods that read it.
configMapGenerator:
  - name: shared-settings
    literals:
      - QUARKUS_REDIS_HOSTS=redis://redis:6379
      - ORDERFLOW_DRAIN=20s
  - name: payment-settings
    literals:
      - ORDERFLOW_PAYMENT_GATEWAY=sandbox
  - name: email-settings
    literals:
      - QUARKUS_MAILER_HOST=mailpit
      - QUARKUS_MAILER_PORT=1025
      - QUARKUS_MAILER_FROM=shop@example.com
  # A copy of config/redis.conf, because kustomize reads no file outside this folder.
  - name: redis-conf
    files: [redis.conf]
