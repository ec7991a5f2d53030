peaks_layer(io
  SOURCES blocks.cpp decompress.cpp error.cpp file_stream.cpp input.cpp kernel.cpp numbers.cpp
          output.cpp suggest.cpp threads.cpp transcode.cpp
  KERNELS numbers_kernel.cpp
  USES Threads::Threads ZLIB::ZLIB PkgConfig::peaks_zstd)

peaks_layer(table
  SOURCES body.cpp dates.cpp decimal.cpp dialect.cpp rows.cpp separators.cpp table_file.cpp text.cpp
  KERNELS separators_kernel.cpp
  USES peaks_io PkgConfig::peaks_utf8proc)

peaks_layer(ranking
  SOURCES collector.cpp columns.cpp dictionary.cpp entrants.cpp grandpa.cpp history_files.cpp
          lists.cpp members.cpp ranks.cpp renames.cpp roster.cpp scoreboard.cpp scorer.cpp
          spelling.cpp tally.cpp timeline.cpp wide_lines.cpp
  USES peaks_table)

peaks_layer(cycles
  SOURCES annealer.cpp cycle_tree.cpp items.cpp loads.cpp part.cpp part_solver.cpp prover.cpp
          relaxation.cpp scaling.cpp snatch.cpp stagger.cpp
  KERNELS vectors_kernel.cpp
  USES peaks_table)
# No fused multiplication, so that a search gives the same bits on every CPU.
target_compile_options(peaks_cycles PRIVATE -ffp-contract=off -ftree-vectorize
  $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)

add_library(peaks STATIC $<TARGET_OBJECTS:peaks_io> $<TARGET_OBJECTS:peaks_table>
  $<TARGET_OBJECTS:peaks_ranking> $<TARGET_OBJECTS:peaks_cycles>)
add_library(peaks::peaks ALIAS peaks)
target_link_libraries(peaks PRIVATE
  Threads::Threads ZLIB::ZLIB PkgConfig::peaks_zstd PkgConfig::peaks_utf8proc)
target_include_directories(peaks PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(peaks PUBLIC cxx_std_20)

if(NOT PEAKS_COMMAND)
  return()
endif()

peaks_layer(cron
  SOURCES calendar.cpp crontab.cpp field.cpp moves.cpp planner.cpp schedule.cpp timetable.cpp
          traits.cpp
  USES peaks_cycles)

peaks_layer(judge
  SOURCES grandpa_problem.cpp process.cpp snatch_problem.cpp trial.cpp
  USES peaks_ranking peaks_cycles)

peaks_layer(report
  SOURCES cron_report.cpp load_report.cpp patch.cpp stagger_report.cpp svg.cpp table.cpp
          tally_plot.cpp tally_report.cpp trial_report.cpp
  USES peaks_cron peaks_judge nlohmann_json::nlohmann_json PkgConfig::peaks_utf8proc)

peaks_layer(cli
  SOURCES command.cpp common.cpp completions.cpp cron.cpp grandpa.cpp help.cpp judge.cpp main.cpp
          manual.cpp parse.cpp progress.cpp root.cpp search.cpp snatch.cpp stagger.cpp tally.cpp
  USES peaks_report CLI11::CLI11)
set_source_files_properties(cli/parse.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<CONFIG:Release>:-Og>)  # CLI11 is slow to optimise, and runs once
target_compile_definitions(peaks_cli PRIVATE PEAKS_VERSION="${PROJECT_VERSION}")

add_executable(peaks_command)
target_link_libraries(peaks_command PRIVATE peaks_cli peaks_report peaks_judge peaks_cron peaks)
set_target_properties(peaks_command PROPERTIES
  OUTPUT_NAME peaks RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  # Loading the shared C++ runtime takes longer than solving Snatch!.
  target_link_options(peaks_command PRIVATE -static-libstdc++ -static-libgcc)
endif()
