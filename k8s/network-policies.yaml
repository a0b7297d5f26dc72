# Nothing gets in but what is listed here. Outgoing traffic is open, for Stripe, SMTP, webhooks and an outside Redis.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-ingress
spec:
  podSelector: {}
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: order-api
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: order-api}
  ingress:
    - from:
        - podSelector: {}
        - namespaceSelector:
            matchLabels: {orderflow/api-access: "true"}
      ports: [{port: 8080}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: redis}
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: service}
      ports: [{port: 6379}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: mailpit
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: mailpit}
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: email-worker}
      ports: [{port: 1025}]
