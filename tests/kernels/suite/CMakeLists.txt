# The whole suite is compiled as a few large units, which is many times quicker than file by file.
set(suite ${PROJECT_SOURCE_DIR}/kernels/suite)
file(GLOB ports CONFIGURE_DEPENDS ${suite}/*/*.cu)
foreach(port ${ports})
  cmake_path(GET port STEM name)
  cmake_path(REMOVE_EXTENSION port OUTPUT_VARIABLE stem)
  string(APPEND names "KERNEL_NAME(${name})\n")
  string(APPEND functions "#define ${name} VARIANT(${name})\n#include \"${stem}.c\"\n")
  string(APPEND devices "#include \"${port}\"\n")
  string(APPEND hosts "#define ${name} VARIANT(${name})\n#define run_kernel VARIANT(run_${name})\n"
                      "#define suite_kernel VARIANT(suite_${name})\n#include \"${stem}.host.c\"\n"
                      "#undef run_kernel\n#undef suite_kernel\n")
endforeach()
set(plain "#define VARIANT(name) plain_##name\n")
set(threads "#define VARIANT(name) threads_##name\n")
file(GENERATE OUTPUT kernel_names.h CONTENT "${names}")
file(GENERATE OUTPUT plain.c CONTENT "${plain}${functions}")
file(GENERATE OUTPUT plain_hosts.c CONTENT "#include \"tests/kernels/suite/emulate.h\"\n${plain}${devices}${hosts}")
file(GENERATE OUTPUT threads.c CONTENT "${threads}${functions}")
file(GENERATE OUTPUT threads_hosts.c CONTENT "${threads}${hosts}")
file(GENERATE OUTPUT devices.cu CONTENT "${devices}")

set(units plain.c plain_hosts.c threads.c threads_hosts.c)
list(TRANSFORM units PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
gpuworth_test(suite_ports SOURCES test_ports.c emulate.c ${units} LIBS gw_suite)
target_include_directories(test_suite_ports PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# The functions are written as an application's would be, and have no headers.
set_source_files_properties(${units} PROPERTIES COMPILE_OPTIONS
                            "-Og;-Wno-vla;-Wno-missing-prototypes;-Wno-unknown-pragmas;-Werror=cast-function-type")

find_package(OpenMP COMPONENTS C QUIET)
if(OpenMP_C_FOUND)
  target_link_libraries(test_suite_ports PRIVATE ${OpenMP_C_LIBRARIES})
  target_compile_definitions(test_suite_ports PRIVATE HAVE_OPENMP)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/threads.c PROPERTIES COMPILE_FLAGS ${OpenMP_C_FLAGS})
  # Three threads divide few loops evenly. They must not spin, since the machine may have fewer cores.
  set_tests_properties(suite_ports PROPERTIES ENVIRONMENT "OMP_NUM_THREADS=3;OMP_WAIT_POLICY=passive")
endif()

gpuworth_test(suite_buffers SOURCES test_buffers.c LIBS gw_suite)

find_program(GPUWORTH_NVCC nvcc HINTS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES bin)
if(GPUWORTH_NVCC)
  add_test(NAME suite_nvcc COMMAND ${GPUWORTH_NVCC} -cubin -arch=sm_90 -Werror all-warnings devices.cu)
else()
  add_test(NAME suite_nvcc COMMAND sh -c "echo 'nvcc was not found'; exit 77")
endif()
set_tests_properties(suite_nvcc PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
