# Uses the installed library, or with -DPEAKS_URL the sources in a git repository.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(PEAKS_URL)
  include(FetchContent)
  FetchContent_Declare(peaks GIT_REPOSITORY ${PEAKS_URL} GIT_TAG main)
  FetchContent_MakeAvailable(peaks)
else()
  find_package(peaks 1 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE peaks::peaks)
