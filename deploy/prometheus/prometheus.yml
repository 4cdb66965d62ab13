# Scrapes every node of docker-compose.yml. A service's name resolves to one address for each of its replicas.
global:
  scrape_interval: 15s
  evaluation_interval: 30s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: sluice
    authorization:
      credentials_file: /run/secrets/api-key
    dns_sd_configs:
      - names: [ingest, process, index, query]
        type: A
        port: 9621
        refresh_interval: 15s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: role
