bw_layer(USES bw_commands)
