file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(gpuworth ${sources})
target_link_libraries(gpuworth PRIVATE gw_model gw_driver gw_generate gw_kernels gw_synth gw_features Lib::jansson Lib::inih)
# `calibrate --prepare` copies the runner from beside the program.
add_dependencies(gpuworth gpuworth-measure)
