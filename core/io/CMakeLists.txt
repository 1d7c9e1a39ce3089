bw_layer(USES bw_assets bw_document)
