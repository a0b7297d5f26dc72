global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: orderflow
    metrics_path: /q/metrics
    # Docker's DNS answers a service's name with one address per replica, so this follows --scale.
    dns_sd_configs:
      - names: [order-api, inventory-worker, payment-worker, email-worker, webhook-worker]
        type: A
        port: 9000
        refresh_interval: 5s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
