# Two replicas on PostgreSQL behind a proxy:
#   POSTGRES_PASSWORD=choose-one docker compose up --build

x-replica: &replica
  build: .
  environment:
    INAROW_STORE: postgres://inarow@database/inarow
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    INAROW_POSTGRES_PREPARE: "on"
    INAROW_TRUSTED_PROXY: 172.28.0.0/24
    INAROW_LOG_FORMAT: json
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped

services:
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: inarow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "inarow"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  replica-1: *replica
  replica-2: *replica

  proxy:
    image: caddy:2
    ports:
      - "8080:8080"
    configs:
      - source: proxy
        target: /etc/caddy/Caddyfile
    depends_on: [replica-1, replica-2]
    restart: unless-stopped

configs:
  proxy:
    content: |
      :8080 {
        respond /metrics 404
        reverse_proxy h2c://replica-1:8080 h2c://replica-2:8080 {
          lb_policy round_robin
          lb_retries 3
          health_uri /ready
          health_interval 2s
          health_timeout 2s
        }
        # With no replica ready, the database is down. They still judge, and say what is wrong.
        handle_errors {
          @none_ready expression {err.status_code} == 503
          reverse_proxy @none_ready h2c://replica-1:8080 h2c://replica-2:8080 {
            lb_policy round_robin
            lb_retries 3
          }
        }
      }

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.0.0/24

volumes:
  database:
