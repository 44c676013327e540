# Only the code that fills and compares buffers. The kernels are compiled on the machine that measures them.
add_library(gw_suite STATIC suite.c lanes.c)
target_link_libraries(gw_suite PUBLIC m)
