# Blackjack Table on a home server that already has a proxy. Point that at 127.0.0.1:8000.
# Start it with: BLACKJACK_PUBLIC_URL=https://blackjack.example.org docker compose -f docs/compose.home.yaml up --build --detach
name: blackjack-home

services:
  server:
    build: ..
    image: blackjack-table
    pull_policy: build
    container_name: blackjack
    restart: unless-stopped
    environment:
      BLACKJACK_PUBLIC_URL: ${BLACKJACK_PUBLIC_URL:?Set BLACKJACK_PUBLIC_URL to the address that guests open}
      # The network below. A proxy on this machine arrives from its gateway, and one in a container joins it.
      BLACKJACK_TRUSTED_PROXIES: ${BLACKJACK_TRUSTED_PROXIES:-10.21.23.0/24}
      BLACKJACK_PASSPHRASE: ${BLACKJACK_PASSPHRASE:-}
      BLACKJACK_OPERATOR_KEY: ${BLACKJACK_OPERATOR_KEY:-}
      BLACKJACK_KEEP_DAYS: ${BLACKJACK_KEEP_DAYS:-}
    ports:
      # On loopback, so that nobody gets around the proxy.
      - "${LISTEN_AT:-127.0.0.1:8000}:8000"
    volumes:
      - data:/data

networks:
  default:
    name: blackjack
    ipam:
      config:
        - subnet: 10.21.23.0/24

volumes:
  data:
    name: blackjack
