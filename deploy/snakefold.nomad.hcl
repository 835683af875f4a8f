# A fleet under Nomad. docs/fleet.md explains it. First give it its secrets:
#   nomad var put nomad/jobs/snakefold database=postgresql://... key=@server.key

variable "count" { default = 3 }
# Where Snakefold is installed on each node. Running the job with another rolls to that version.
variable "prefix" { default = "/usr" }
variable "driver" { default = "exec" }
# More settings, such as { SNAKEFOLD_GAME_MODE = "territory" }.
variable "settings" {
  type    = map(string)
  default = {}
}

job "snakefold" {
  group "servers" {
    count = var.count

    # A client cuts kill_timeout to 30 seconds unless it allows more, and a job cannot see whether it does. Put
    # this in each client's block:
    #   max_kill_timeout = "6m"
    #   meta { max_kill_timeout_is_at_least_6m = "true" }
    constraint {
      attribute = "${meta.max_kill_timeout_is_at_least_6m}"
      value     = "true"
    }

    # A new server is up before an old one drains, so that its players have somewhere to go.
    update {
      canary            = 1
      auto_promote      = true
      auto_revert       = true
      min_healthy_time  = "2s"
      healthy_deadline  = "8m"
      progress_deadline = "15m"
    }
    restart { delay = "2s" }

    network {
      # UDP for the game, and TCP for the page.
      port "game" {}
      port "metrics" {}
    }

    service {
      name     = "snakefold"
      provider = "nomad"
      port     = "game"
      check {
        type     = "http"
        port     = "metrics"
        path     = "/ready"
        interval = "1s"
        timeout  = "1s"
      }
    }
    service {
      name     = "snakefold-metrics"
      provider = "nomad"
      port     = "metrics"
      check {
        type     = "http"
        path     = "/live"
        interval = "5s"
        timeout  = "2s"
        check_restart {
          limit = 6
          grace = "2m"
        }
      }
    }

    task "server" {
      driver = var.driver
      # Longer than the longest round.
      kill_timeout = "6m"
      kill_signal  = "SIGTERM"

      config {
        command = "${var.prefix}/bin/snakefold-server"
        args = [
          "--bind", "${NOMAD_IP_game}", "--port", "${NOMAD_PORT_game}", "--web-port", "${NOMAD_PORT_game}",
          "--public-address", "${NOMAD_ADDR_game}",
          "--metrics-bind", "${NOMAD_IP_metrics}", "--metrics-port", "${NOMAD_PORT_metrics}",
          "--state-dir", "${NOMAD_TASK_DIR}", "--key-file", "${NOMAD_SECRETS_DIR}/server.key",
          "--drain-on-stop", "--log-format", "json",
        ]
      }
      env = merge(var.settings, { SNAKEFOLD_SERVER_DATABASE_FILE = "${NOMAD_SECRETS_DIR}/database" })

      template {
        destination = "secrets/database"
        data        = "{{ with nomadVar \"nomad/jobs/snakefold\" }}{{ .database }}{{ end }}"
      }
      template {
        destination = "secrets/server.key"
        data        = "{{ with nomadVar \"nomad/jobs/snakefold\" }}{{ .key }}{{ end }}"
      }

      resources {
        cpu    = 500
        memory = 512
      }
    }
  }
}
