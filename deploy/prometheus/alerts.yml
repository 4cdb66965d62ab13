# For one Sluice, of any number of nodes. `promtool test rules alerts.test.yml` checks them.
groups:
  - name: sluice
    rules:
      # A long backlog that moves is no fault. Every node with a store reports the whole backlog, hence max.
      - alert: SluiceBacklogStalled
        expr: >
          max(sluice_backlog_oldest_age_seconds) > 900
          unless sum(increase(sluice_documents_total{stage=~"parsed|failed"}[15m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Files are waiting, and none has been parsed for 15 minutes.
          remedy: See /health/storage and the log on the nodes with the process role.

      # Without the ledger or an indexer, new uploads do not even show in the backlog.
      - alert: SluicePartMissing
        expr: >
          absent(sluice_ready{part="ledger"} == 1)
          or absent(sluice_ready{part="runner"} == 1)
          or absent(sluice_ready{part="indexer"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No node has a ready ledger, runner or indexer, so uploads are not processed.
          remedy: sluice_ready says which part it is. Check its nodes, and Kafka.

      - alert: SluiceNodeDown
        expr: up{job="sluice"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses the key."
          remedy: Prometheus's page of targets has the error.

      - alert: SluiceDocumentsFailing
        expr: >
          sum(increase(sluice_documents_total{stage="failed"}[15m]))
          / sum(increase(sluice_documents_total{stage=~"parsed|failed"}[15m])) > 0.2
          and sum(increase(sluice_documents_total{stage="failed"}[15m])) >= 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of documents are failing."
          remedy: sluice_document_failures_total has the reasons. After a repair, run `sluice retry`.

      # A large disk with a small share free is not short of room.
      - alert: SluiceDiskLow
        expr: >
          (sluice_disk_free_bytes / sluice_disk_size_bytes < 0.1 and sluice_disk_free_bytes < 50e9)
          or sluice_disk_free_bytes < 1e9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The data disk of {{ $labels.instance }} is nearly full."
          remedy: Free some room or enlarge the disk. Uploads are refused before it is full.

      - alert: SluiceTokenBudgetLow
        expr: max by (callers) (sluice_llm_daily_tokens) / min by (callers) (sluice_llm_daily_budget) > 0.9
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of today's LLM tokens are spent ({{ $labels.callers }})."
          remedy: Past the budget, answers only quote and extraction waits. Raise it, or wait for midnight UTC.
