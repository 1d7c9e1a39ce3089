bw_layer(USES bw_registry)
