# A team's server behind TLS. See docs/deployment.md.
name: whowrote

services:
  whowrote:
    build:
      context: .
      target: cpu
    environment:
      WHOWROTE_PUBLIC_NAMES: ${DOMAIN:?set DOMAIN to the host name of the server}
      WHOWROTE_REDIS: redis://redis:6379
      # Taken from .env, if it sets them. See docs/writer.md.
      WHOWROTE_WRITER_MODEL:
      WHOWROTE_WRITER_URL:
      WHOWROTE_WRITER_KEY:
    volumes:
      - keys:/data # And the writer's model.
    depends_on:
      - redis
    restart: unless-stopped
    stop_grace_period: 35s # The server gives requests in flight 30 s.

  redis:
    image: redis:7-alpine
    command: [redis-server, --save, ""] # It holds only counters.
    restart: unless-stopped

  proxy:
    image: caddy:2-alpine
    command: [caddy, reverse-proxy, --from, "${DOMAIN}", --to, "whowrote:8765"]
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    depends_on:
      - whowrote
    restart: unless-stopped

volumes:
  keys:
  certificates:
