# A fleet on Kubernetes. docs/fleet.md explains it. First push the image of deploy/image.sh, name it below, and make the secret:
#   kubectl create secret generic snakefold --from-file=server.key --from-literal=database=postgresql://...
#
# Players are sent to one server in particular, so each needs an address of its own: its node's. That host port is
# the only part that the restricted Pod Security level forbids, and it means one server on each node.
apiVersion: apps/v1
# Results wait in a server's state directory while the database is down, so each pod keeps its volume.
kind: StatefulSet
metadata:
  name: snakefold
spec:
  replicas: 3
  selector:
    matchLabels: {app: snakefold}
  serviceName: snakefold
  podManagementPolicy: Parallel
  volumeClaimTemplates:
    - metadata: {name: state}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
  template:
    metadata:
      labels: {app: snakefold}
    spec:
      # Longer than the longest round.
      terminationGracePeriodSeconds: 360
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: localhost/snakefold
          args: [--metrics-bind, 0.0.0.0, --metrics-port, "9642", --log-format, json]
          env:
            - name: SNAKEFOLD_SERVER_PUBLIC_ADDRESS
              valueFrom:
                fieldRef: {fieldPath: status.hostIP}
            - {name: SNAKEFOLD_SERVER_KEY_FILE, value: /secrets/server.key}
            - {name: SNAKEFOLD_SERVER_DATABASE_FILE, value: /secrets/database}
            - {name: SNAKEFOLD_LIMITS_MAX_PLAYERS, value: "2000"}
          ports:
            - {name: game, protocol: UDP, containerPort: 8642, hostPort: 8642}
            - {name: web, containerPort: 8642, hostPort: 8642}
            - {name: metrics, containerPort: 9642}
          startupProbe:
            httpGet: {path: /live, port: metrics}
            failureThreshold: 60
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /live, port: metrics}
          # kube-proxy drops the UDP flows of a pod that is not ready, so a draining one must stay so.
          readinessProbe:
            httpGet: {path: /live, port: metrics}
            periodSeconds: 2
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: state, mountPath: /state}
            - {name: secrets, mountPath: /secrets, readOnly: true}
      volumes:
        - name: secrets
          secret: {secretName: snakefold, defaultMode: 0440}
---
# The one address to give out. It keeps players' own addresses, for bans and limits.
apiVersion: v1
kind: Service
metadata:
  name: snakefold
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  # A pod that is stopping keeps its players until their rounds end. It sends newcomers on itself.
  publishNotReadyAddresses: true
  selector: {app: snakefold}
  ports:
    - {name: game, protocol: UDP, port: 8642, targetPort: game}
    - {name: web, port: 8642, targetPort: web}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: snakefold
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: snakefold}
