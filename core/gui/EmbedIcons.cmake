# Writes the source file that defines icon_file() of icon_files.hpp.
# Run as: cmake -DFOLDER=<holds the .svg files> -DOUTPUT=<file> -P EmbedIcons.cmake
cmake_minimum_required(VERSION 3.25)
set(source "#include \"gui/icon_files.hpp\"\n\nstd::string_view bw::gui::icon_file(std::string_view name) {\n")
file(GLOB files "${FOLDER}/*.svg")
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    file(READ "${file}" text)
    string(APPEND source "    if (name == \"${name}\")\n        return R\"svg(${text})svg\";\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}    return {};\n}\n")
