rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: A backlog is stalled only once it stops moving
    interval: 1m
    input_series:
      - {series: 'sluice_backlog_oldest_age_seconds{instance="q1"}', values: 0+60x70}
      - {series: 'sluice_backlog_oldest_age_seconds{instance="q2"}', values: 0+60x70}
      - {series: 'sluice_documents_total{stage="parsed"}', values: 0+5x40 200x30}
    alert_rule_test:
      - {eval_time: 40m, alertname: SluiceBacklogStalled, exp_alerts: []}
      - eval_time: 65m
        alertname: SluiceBacklogStalled
        exp_alerts: &stalled
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Files are waiting, and none has been parsed for 15 minutes.
              remedy: See /health/storage and the log on the nodes with the process role.

  - name: A backlog is stalled when the nodes that count documents are gone, and an empty one never is
    interval: 1m
    input_series:
      - {series: sluice_backlog_oldest_age_seconds, values: 0x30 0+60x30}
    alert_rule_test:
      - {eval_time: 30m, alertname: SluiceBacklogStalled, exp_alerts: []}
      - {eval_time: 55m, alertname: SluiceBacklogStalled, exp_alerts: *stalled}

  - name: One ready node is enough for each part
    interval: 1m
    input_series:
      - {series: 'sluice_ready{part="ledger", instance="p1"}', values: 0x20}
      - {series: 'sluice_ready{part="ledger", instance="p2"}', values: 1x10 0x10}
      - {series: 'sluice_ready{part="runner"}', values: 1x20}
      - {series: 'sluice_ready{part="indexer"}', values: 1x20}
      - {series: 'up{job="sluice", instance="p1"}', values: 1x10 0x10}
    alert_rule_test:
      - {eval_time: 10m, alertname: SluicePartMissing, exp_alerts: []}
      - {eval_time: 10m, alertname: SluiceNodeDown, exp_alerts: []}
      - eval_time: 18m
        alertname: SluicePartMissing
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No node has a ready ledger, runner or indexer, so uploads are not processed.
              remedy: sluice_ready says which part it is. Check its nodes, and Kafka.
      - eval_time: 18m
        alertname: SluiceNodeDown
        exp_alerts:
          - exp_labels: {severity: warning, job: sluice, instance: p1}
            exp_annotations:
              summary: p1 does not answer, or refuses the key.
              remedy: Prometheus's page of targets has the error.

  - name: Failures alert when they are both many and a large share
    interval: 1m
    input_series:
      # Three failures alone, then one in a hundred, then one in two.
      - {series: 'sluice_documents_total{stage="failed"}', values: 0 3x19 4+1x19 33+10x24}
      - {series: 'sluice_documents_total{stage="parsed"}', values: 0x20 100+100x19 2010+10x24}
    alert_rule_test:
      - {eval_time: 10m, alertname: SluiceDocumentsFailing, exp_alerts: []}
      - {eval_time: 40m, alertname: SluiceDocumentsFailing, exp_alerts: []}
      - eval_time: 64m
        alertname: SluiceDocumentsFailing
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: 50% of documents are failing.
              remedy: sluice_document_failures_total has the reasons. After a repair, run `sluice retry`.

  - name: A disk is low by its share and its bytes together
    interval: 1m
    input_series:
      - {series: 'sluice_disk_free_bytes{instance="low"}', values: 5e9x10}
      - {series: 'sluice_disk_size_bytes{instance="low"}', values: 100e9x10}
      - {series: 'sluice_disk_free_bytes{instance="large"}', values: 200e9x10}
      - {series: 'sluice_disk_size_bytes{instance="large"}', values: 4000e9x10}
      - {series: 'sluice_disk_free_bytes{instance="small"}', values: 5e9x10}
      - {series: 'sluice_disk_size_bytes{instance="small"}', values: 10e9x10}
    alert_rule_test:
      - eval_time: 10m
        alertname: SluiceDiskLow
        exp_alerts:
          - exp_labels: {severity: warning, instance: low}
            exp_annotations:
              summary: The data disk of low is nearly full.
              remedy: Free some room or enlarge the disk. Uploads are refused before it is full.

  - name: Tokens that every node reports count once, and no budget means no alert
    interval: 1m
    input_series:
      - {series: 'sluice_llm_daily_tokens{callers="visitors", instance="q1"}', values: 600x5 950x5}
      - {series: 'sluice_llm_daily_tokens{callers="visitors", instance="q2"}', values: 600x5 950x5}
      - {series: 'sluice_llm_daily_budget{callers="visitors"}', values: 1000x11}
      - {series: 'sluice_llm_daily_tokens{callers="all"}', values: 1e9x11}
      - {series: 'sluice_llm_daily_budget{callers="all"}', values: Inf Inf Inf Inf Inf Inf Inf Inf Inf Inf Inf}
    alert_rule_test:
      - {eval_time: 5m, alertname: SluiceTokenBudgetLow, exp_alerts: []}
      - eval_time: 10m
        alertname: SluiceTokenBudgetLow
        exp_alerts:
          - exp_labels: {severity: warning, callers: visitors}
            exp_annotations:
              summary: 95% of today's LLM tokens are spent (visitors).
              remedy: Past the budget, answers only quote and extraction waits. Raise it, or wait for midnight UTC.
