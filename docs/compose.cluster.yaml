# Two servers on PostgreSQL. nginx sends each table's guests to one of them, and Caddy in front gets the certificate.
# Set DOMAIN and DATABASE_PASSWORD, and start it with: docker compose -f docs/compose.cluster.yaml up --build --detach
name: blackjack-cluster

x-server: &server
  build: ..
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  environment:
    BLACKJACK_DATABASE: postgresql://blackjack@database/blackjack
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: ${DATABASE_PASSWORD:?Set DATABASE_PASSWORD to a password of your choice}
    BLACKJACK_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name that points at this machine}
    # The network below. Only Caddy publishes a port, so visitors reach the servers only through it.
    BLACKJACK_TRUSTED_PROXIES: 10.21.22.0/24
    BLACKJACK_PASSPHRASE: ${BLACKJACK_PASSPHRASE:-}
    BLACKJACK_OPERATOR_KEY: ${BLACKJACK_OPERATOR_KEY:-}
    BLACKJACK_KEEP_DAYS: ${BLACKJACK_KEEP_DAYS:-}

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    healthcheck:
      # Over TCP, which the image leaves off until it has made the database.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=blackjack"]
      interval: 5s
      start_period: 60s
    volumes:
      - database:/var/lib/postgresql/data

  # Their addresses are fixed and are listed in nginx.cluster.conf, since nginx looks a name up only when it starts.
  server-1:
    <<: *server
    networks:
      default:
        ipv4_address: 10.21.22.11

  server-2:
    <<: *server
    networks:
      default:
        ipv4_address: 10.21.22.12

  router:
    image: nginx:stable
    restart: unless-stopped
    volumes:
      - ./nginx.cluster.conf:/etc/nginx/nginx.conf:ro

  https:
    image: caddy:2
    command: caddy reverse-proxy --from ${DOMAIN} --to router:8000
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: 10.21.22.0/24
          gateway: 10.21.22.1
          ip_range: 10.21.22.128/25 # for the containers that have no fixed address

volumes:
  database:
  certificates:
