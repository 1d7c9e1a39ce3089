set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

find_program(BW_CCACHE ccache)
if(BW_CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER "${BW_CCACHE}")
    set(CMAKE_CXX_COMPILER_LAUNCHER "${BW_CCACHE}")
endif()

if(MSVC)
    add_compile_options(/W4 /utf-8 $<$<BOOL:${BW_WARNINGS_AS_ERRORS}>:/WX>)
    return()
endif()

# Fused multiply-add would make corners differ between processors.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
                    $<$<BOOL:${BW_WARNINGS_AS_ERRORS}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 raises these inside the standard library's string, vector and optional, on correct code.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow)
endif()

find_program(BW_MOLD mold)
if(BW_MOLD AND LINUX)
    add_link_options(-fuse-ld=mold LINKER:--as-needed)
endif()

if(BW_SANITIZE)
    add_compile_options(-O1 -fsanitize=${BW_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${BW_SANITIZE})
endif()
