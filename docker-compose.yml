# Sluice as a cluster on one host. docs/operations.md says how to start and scale it.
# Only the proxy and the dashboards are published, on loopback. Kafka and OpenSearch trust their own network.
name: sluice

x-node: &node
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 1m
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [front, back]
  # Each replica gets a volume of its own. Nothing in it is needed by another, or lost with it.
  volumes: [/data]
  environment:
    # A node does not start without it.
    SLUICE_API_KEY: ${SLUICE_API_KEY:-}
    SLUICE_KAFKA_BOOTSTRAP: kafka:9092
    SLUICE_STORE_OPENSEARCH_URL: http://opensearch:9200
    SLUICE_HTTP_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  # Any other setting, such as SLUICE_LLM_URL.
  env_file:
    - path: .env
      required: false
  depends_on:
    kafka: { condition: service_healthy }
    opensearch: { condition: service_healthy }

services:
  ingest:
    <<: *node
    command: [up, --roles, ingest]
  process:
    <<: *node
    command: [up, --roles, process]
  index:
    <<: *node
    command: [up, --roles, index]
  query:
    <<: *node
    command: [up, --roles, query]

  proxy:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    restart: unless-stopped
    networks: [front]
    ports: ["127.0.0.1:9621:8080"]
    volumes: ["./deploy/nginx/sluice.conf:/etc/nginx/conf.d/default.conf:ro"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/health"]
      interval: 10s
    depends_on:
      ingest: { condition: service_healthy }
      query: { condition: service_healthy }

  kafka:
    # Not 4.4, which is unsafe as a lone broker: see docs/operations.md.
    image: apache/kafka:4.1.1
    restart: unless-stopped
    networks: [back]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # With one broker, only the disk makes an acknowledged record safe.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "localhost:9092"]
      interval: 30s
      timeout: 20s
      start_period: 1m

  opensearch:
    image: opensearchproject/opensearch:3.5.0
    restart: unless-stopped
    networks: [back]
    volumes: ["opensearch:/usr/share/opensearch/data"]
    environment:
      discovery.type: single-node
      DISABLE_SECURITY_PLUGIN: "true"
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      OPENSEARCH_JAVA_OPTS: -Xms1g -Xmx1g
    healthcheck:
      test: [CMD, curl, -fsS, "http://localhost:9200/_cluster/health?wait_for_status=yellow&timeout=3s"]
      interval: 10s
      start_period: 3m

  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [monitoring]
    restart: unless-stopped
    networks: [front]
    ports: ["127.0.0.1:9090:9090"]
    secrets: [api-key]
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 10s

  grafana:
    image: grafana/grafana:12.1.0
    profiles: [monitoring]
    restart: unless-stopped
    networks: [front]
    ports: ["127.0.0.1:3000:3000"]
    secrets: [grafana-password]
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/grafana-password
    volumes: ["./deploy/grafana:/etc/grafana/provisioning:ro", "grafana:/var/lib/grafana"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 10s

networks:
  front:
  back:
    internal: true

volumes:
  kafka:
  opensearch:
  prometheus:
  grafana:

secrets:
  api-key:
    environment: SLUICE_API_KEY
  grafana-password:
    environment: GRAFANA_PASSWORD
