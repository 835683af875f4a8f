# Prometheus alert rules, for targets in a job called snakefold.
groups:
  - name: snakefold
    rules:
      - alert: SnakefoldDown
        expr: up{job="snakefold"} == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: The server does not answer.}
      - alert: SnakefoldDatabaseFailing
        expr: snakefold_store_failing == 1
        for: 1m
        labels: {severity: page}
        annotations: {summary: Results are waiting for the database.}
      - alert: SnakefoldSkippingTicks
        expr: rate(snakefold_skipped_ticks_total[5m]) > 0.01 * rate(snakefold_ticks_total[5m])
        for: 5m
        labels: {severity: page}
        annotations: {summary: Games are stalling.}
      - alert: SnakefoldNearlyFull
        expr: sum(snakefold_players) > 0.9 * sum(snakefold_max_players)
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: Nine places in ten are taken. Add a server.}
      - alert: SnakefoldRestarting
        expr: changes(process_start_time_seconds{job="snakefold"}[15m]) > 2
        labels: {severity: ticket}
        annotations: {summary: The server keeps restarting.}
      - alert: SnakefoldBackupFailing
        expr: snakefold_backup_failing == 1
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: 'No backup can be made. snakefold-admin status says why.'}
      - alert: SnakefoldBackupOld
        expr: time() - (snakefold_last_backup_timestamp_seconds > 0) > 2 * 86400
        labels: {severity: ticket}
        annotations: {summary: The newest backup is over two days old.}
