# Blackjack Table behind Caddy, which gets and renews the certificate for https.
# Start it with: DOMAIN=blackjack.example.org docker compose -f docs/compose.yaml up --build --detach
name: blackjack

services:
  server:
    build: ..
    image: blackjack-table
    pull_policy: build
    restart: unless-stopped
    environment:
      BLACKJACK_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name that points at this machine}
      # The network below. The server publishes no port, so visitors reach it only through Caddy.
      BLACKJACK_TRUSTED_PROXIES: 10.21.21.0/24
      BLACKJACK_PASSPHRASE: ${BLACKJACK_PASSPHRASE:-}
      BLACKJACK_OPERATOR_KEY: ${BLACKJACK_OPERATOR_KEY:-}
      BLACKJACK_KEEP_DAYS: ${BLACKJACK_KEEP_DAYS:-}
      BLACKJACK_DATABASE: ${BLACKJACK_DATABASE:-/data/blackjack.db}
    volumes:
      - data:/data

  proxy:
    image: caddy:2
    command: caddy reverse-proxy --from ${DOMAIN} --to server:8000
    restart: unless-stopped
    depends_on:
      - server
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
        - subnet: 10.21.21.0/24

volumes:
  data:
  certificates:
