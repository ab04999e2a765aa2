# The LAN server. A container cannot see its host's address, so give the one for the QR code:
#
#   CHARTD_PUBLIC_URL=http://192.168.1.20:8080 docker compose -f docker/compose.yaml up -d
#   docker compose -f docker/compose.yaml exec chartd chartd --print-token
name: chartd
services:
  chartd:
    image: chartd
    build: { context: .., dockerfile: docker/Dockerfile }
    command: [--demo]
    environment:
      CHARTD_PUBLIC_URL: ${CHARTD_PUBLIC_URL:-}
      CHARTD_GUEST_CODE: ${CHARTD_GUEST_CODE:-}
    ports: ["8080:8080"]
    volumes: ["data:/data"]
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
volumes:
  data:
