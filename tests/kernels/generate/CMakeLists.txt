gpuworth_test(port_cases SOURCES test_cases.c LIBS gw_generate gw_kernels)
target_compile_definitions(test_port_cases PRIVATE FAKE_NVCC="$<TARGET_FILE:fake_nvcc>" FAKE_DRIVER="$<TARGET_SONAME_FILE:fake_cuda>")
add_dependencies(test_port_cases fake_nvcc)

# The same cases through the real compiler, and on the GPU if there is one.
if(GPUWORTH_NVCC)
  add_test(NAME port_nvcc COMMAND test_port_cases ${GPUWORTH_NVCC})
  add_test(NAME port_real_gpu COMMAND test_port_cases ${GPUWORTH_NVCC} run)
  set_tests_properties(port_nvcc port_real_gpu PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endif()
