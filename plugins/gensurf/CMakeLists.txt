bw_shipped_plugin()
