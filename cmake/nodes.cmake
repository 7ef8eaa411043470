# One executable for each row of the graph table, which needs no library but numpy to import.
execute_process(
  COMMAND "${Python3_EXECUTABLE}" -B -c
    "from duocade_app.graph.table import TABLE; print(*TABLE, sep=';', end='')"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/src"
  OUTPUT_VARIABLE nodes
  COMMAND_ERROR_IS_FATAL ANY)
foreach(node ${nodes})
  install(PROGRAMS cmake/node DESTINATION lib/duocade RENAME ${node})
endforeach()

file(GLOB_RECURSE table_sources src/duocade_app/graph/*.py src/*/descriptor.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table_sources})
