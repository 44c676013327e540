gpuworth_test(cases SOURCES test_cases.c support.c LIBS gw_features)
