/* Where time goes. */
#ifndef MODEL_COST_CAUSE_H
#define MODEL_COST_CAUSE_H

typedef enum {
    CAUSE_ARITHMETIC,  /* throughput of arithmetic, loads and loop control */
    CAUSE_MATH_CALLS,  /* libm */
    CAUSE_CHAIN,       /* each iteration waits for the one before */
    CAUSE_BRANCHES,    /* mispredicted on a CPU, divergent on a GPU */
    CAUSE_CACHE,       /* traffic served by a cache */
    CAUSE_MEMORY,      /* main memory or GPU memory, read in whole lines */
    CAUSE_SCATTERED,   /* strided or indirect accesses that waste most of each line */
    CAUSE_FEW_THREADS, /* too few GPU threads to hide latency */
    CAUSE_ATOMICS,
    CAUSE_LAUNCHES, /* kernel launches and synchronisation; OpenMP forks */
    CAUSE_TRANSFER,
    CAUSE_COUNT
} Cause;

/* A stable word for JSON: "transfer", "few_threads". */
const char *cause_name(Cause cause);
/* A noun phrase for a sentence: "copying data to and from the GPU". */
const char *cause_phrase(Cause cause);

#endif
