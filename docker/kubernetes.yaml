# The validation service. Push the image to your registry, and put its name below.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: chartd-validator
spec:
  selector:
    matchLabels: { app: chartd-validator }
  template:
    metadata:
      labels: { app: chartd-validator }
    spec:
      automountServiceAccountToken: false
      # Service variables could pass for settings: a service named chartd would set CHARTD_PORT.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: chartd
          image: chartd:1.0.0
          args: [--validate-only, --workers=2, --log-format=json, "--trusted-proxies=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16"]
          ports: [{ name: http, containerPort: 8080 }]
          readinessProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 5 }
          livenessProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 15 }
          # Lets the service stop sending requests before the port closes.
          lifecycle: { preStop: { exec: { command: [sleep, "5"] } } }
          resources:
            requests: { cpu: "1", memory: 512Mi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts: [{ name: uploads, mountPath: /tmp }]
      volumes:
        - name: uploads
          emptyDir: { sizeLimit: 20Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: chartd-validator
spec:
  selector: { app: chartd-validator }
  ports: [{ name: http, port: 80, targetPort: http }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: chartd-validator
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: chartd-validator }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
