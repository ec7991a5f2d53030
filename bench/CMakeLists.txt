foreach(program digit_loop empty scanf_loop workload)
  add_executable(bench_${program} ${program}.cpp)
  set_target_properties(bench_${program} PROPERTIES OUTPUT_NAME ${program})
endforeach()
add_executable(bench_one_file ${PROJECT_SOURCE_DIR}/problems/grandpa/solution.cpp)
set_target_properties(bench_one_file PROPERTIES OUTPUT_NAME one_file EXPORT_COMPILE_COMMANDS OFF)
# Debian's linker would otherwise drop the C++ runtime, which an empty program does not use.
target_link_options(bench_empty PRIVATE -Wl,--no-as-needed)
