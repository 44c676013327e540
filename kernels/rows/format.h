/* The columns of measurement tables and traces (docs/measurements.md). */
#ifndef KERNELS_ROWS_FORMAT_H
#define KERNELS_ROWS_FORMAT_H

#include "base/csv_writer.h"
#include "kernels/probe/probe.h"
#include "kernels/rows/row.h"

/* What all rows of one run share. */
typedef struct {
    const char *machine;
    const char *profile; /* relative to the table */
    ProfilePower power;
    RowEffort effort;
    bool is_cpu_only;
} RowContext;

/* What follows the method in rows, and the machine in the name of their table. */
const char *row_effort_suffix(RowEffort effort);
const char *row_source_name(const RowPlan *plan);
const char *row_check_name(RowCheck check);

void format_row_header(CsvWriter *csv);
void format_row(CsvWriter *csv, const RowContext *context, const RowPlan *plan, const RowResult *result);

void format_trace_header(CsvWriter *csv);
void format_trace(CsvWriter *csv, const RowPlan *plan, const Trace *trace);

#endif
