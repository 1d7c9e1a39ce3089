bw_shipped_module()
