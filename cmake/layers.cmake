# peaks_layer(NAME SOURCES ... [KERNELS ...] [USES ...])
#
# Makes the folder src/NAME the target peaks_NAME. Its headers are reached through a link of their
# own, so an include of a layer that USES does not lead to fails to compile.
function(peaks_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;KERNELS;USES")
  list(TRANSFORM layer_SOURCES PREPEND ${name}/)
  list(TRANSFORM layer_KERNELS PREPEND ${name}/)

  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${headers}/${name} SYMBOLIC)

  add_library(peaks_${name} OBJECT ${layer_SOURCES} ${layer_KERNELS})
  set_target_properties(peaks_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(peaks_${name} PRIVATE -fno-semantic-interposition)
  target_include_directories(peaks_${name} PUBLIC ${headers} ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(peaks_${name} SYSTEM PRIVATE ${HWY_INCLUDE_DIR})
  target_link_libraries(peaks_${name} PUBLIC fmt::fmt-header-only ${layer_USES})
  # A kernel includes itself once for each instruction set, so it is compiled alone.
  set_source_files_properties(${layer_KERNELS} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
