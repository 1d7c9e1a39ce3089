std = "lua54"
max_line_length = 110
read_globals = {"bw"}
exclude_files = {"build/"}

-- The annotations declare the API, with empty functions.
files["sdk/lua/"] = {globals = {"bw"}, unused = false}
