# A Nomad agent for deploy/fleet.sh, which keeps to this machine's loopback.
bind_addr            = "127.0.0.1"
disable_update_check = true
consul {
  auto_advertise   = false
  server_auto_join = false
  client_auto_join = false
}
client {
  network_interface = "lo"
  cpu_total_compute = 4000
  max_kill_timeout  = "6m"
  meta { max_kill_timeout_is_at_least_6m = "true" }
  options = {
    "fingerprint.denylist" = "env_aws,env_gce,env_azure,env_digitalocean,consul,vault"
    "driver.allowlist"     = "raw_exec"
  }
}
plugin "raw_exec" {
  config { enabled = true }
}
