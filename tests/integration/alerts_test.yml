# Each alert is quiet at first, and fires later.
rule_files: [../../deploy/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="snakefold"}', values: '1 0 0 0 0'}
    alert_rule_test:
      - {alertname: SnakefoldDown, eval_time: 2m}
      - alertname: SnakefoldDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: page, job: snakefold}
            exp_annotations: {summary: The server does not answer.}
  - interval: 1m
    input_series:
      - {series: 'snakefold_store_failing', values: '0 1 0 1 1'}
    alert_rule_test:
      - {alertname: SnakefoldDatabaseFailing, eval_time: 2m}
      - alertname: SnakefoldDatabaseFailing
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: Results are waiting for the database.}
  - interval: 1m
    input_series:
      - {series: 'snakefold_backup_failing', values: '0 1+0x10'}
    alert_rule_test:
      - {alertname: SnakefoldBackupFailing, eval_time: 3m}
      - alertname: SnakefoldBackupFailing
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: 'No backup can be made. snakefold-admin status says why.'}
  - interval: 1m
    input_series:
      - {series: 'snakefold_ticks_total', values: '0+960x30'}
      - {series: 'snakefold_skipped_ticks_total', values: '0+1x10 100+100x19'}
    alert_rule_test:
      - {alertname: SnakefoldSkippingTicks, eval_time: 10m}
      - alertname: SnakefoldSkippingTicks
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: Games are stalling.}
  - interval: 1m
    input_series:
      - {series: 'snakefold_players', values: '80+0x15 95+0x15'}
      - {series: 'snakefold_max_players', values: '100+0x31'}
    alert_rule_test:
      - {alertname: SnakefoldNearlyFull, eval_time: 15m}
      - alertname: SnakefoldNearlyFull
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: Nine places in ten are taken. Add a server.}
  - interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="snakefold"}', values: '1 2 2 3 4'}
    alert_rule_test:
      - {alertname: SnakefoldRestarting, eval_time: 2m}
      - alertname: SnakefoldRestarting
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: ticket, job: snakefold}
            exp_annotations: {summary: The server keeps restarting.}
  - interval: 1h
    input_series:
      - {series: 'snakefold_last_backup_timestamp_seconds{instance="a"}', values: '1+0x50'}
      - {series: 'snakefold_last_backup_timestamp_seconds{instance="none"}', values: '0+0x50'}
    alert_rule_test:
      - {alertname: SnakefoldBackupOld, eval_time: 47h}
      - alertname: SnakefoldBackupOld
        eval_time: 49h
        exp_alerts:
          - exp_labels: {severity: ticket, instance: a}
            exp_annotations: {summary: The newest backup is over two days old.}
