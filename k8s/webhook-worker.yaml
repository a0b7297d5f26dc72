apiVersion: apps/v1
kind: Deployment
metadata:
  name: webhook-worker
spec:
  # No replicas field: it starts at 1, and a later apply leaves kubectl scale in charge.
  selector:
    matchLabels: {app.kubernetes.io/name: webhook-worker}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: webhook-worker
        app.kubernetes.io/component: service
    spec:
      terminationGracePeriodSeconds: 40 # longer than ORDERFLOW_DRAIN
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: webhook-worker}
      containers:
        - name: webhook-worker
          image: localhost/orderflow/webhook-worker
          ports:
            - {name: management, containerPort: 9000}
          envFrom:
            - configMapRef: {name: shared-settings}
            - secretRef: {name: orderflow-webhooks}
          env:
            - name: ORDERFLOW_CONSUMER_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: QUARKUS_REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: orderflow-keys, key: redis-password}
          startupProbe:
            httpGet: {path: /q/health/live, port: management}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /q/health/live, port: management}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /q/health/ready, port: management}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 320Mi}
            limits: {cpu: "2", memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: webhook-worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: webhook-worker}
