# The validation service: replicas of chartd --validate-only behind nginx.
#
#   docker compose -f docker/compose.validate.yaml up -d
name: chartd-validate
services:
  validator:
    image: chartd
    build: { context: .., dockerfile: docker/Dockerfile }
    command: [--validate-only]
    environment:
      CHARTD_WORKERS: 2
      CHARTD_LOG_FORMAT: json
      CHARTD_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    deploy:
      replicas: 2
      resources: { limits: { memory: 4g } }
    restart: unless-stopped
    stop_grace_period: 15s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
  nginx:
    image: nginx:stable-alpine
    depends_on:
      validator: { condition: service_healthy, restart: true }
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    restart: unless-stopped
