if(PEAKS_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  add_link_options(-static)
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(peaks_zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(peaks_utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Only Highway's headers are used: loading its shared library would add 6 ms to every start.
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)

if(PEAKS_COMMAND)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
endif()
