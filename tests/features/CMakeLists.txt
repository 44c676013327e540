gpuworth_test(cases SOURCES test_cases.c support.c LIBS gw_features)
gpuworth_test(random_nests SOURCES test_random_nests.c nest_generate.c nest_print.c nest_run.c support.c
              LIBS gw_features)
