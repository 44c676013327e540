#include "base/csv_number.h"
#include "base/csv_writer.h"
#include "tests/base/scratch.h"

#include <math.h>

static const char *const columns[] = {"name", "time_s", "count", NULL};

/* Reads every row's time, and returns the last. */
static bool read_times(Scratch *scratch, const char *text, CsvTable *table, double *time_s, Diag *diag) {
    if (!csv_table_read(&scratch->arena, scratch_write(scratch, "t.csv", text), columns, table, diag))
        return false;
    for (size_t i = 0; i < table->row_count; i++)
        if (!csv_cell_positive(table, &table->rows[i], "time_s", time_s, diag))
            return false;
    return true;
}

static void spreadsheet_forms_read_alike(void **state) {
    static const char *const forms[] = {
        "name,time_s\na,0.5\nb,1.234\n",
        "name,time_s\na,0.5\nb,1.234",
        "\ufeffname,time_s\r\na,0.5\r\nb,1.234\r\n",
        "name,time_s\ra,0.5\rb,1.234\r",
        "name;time_s\na;0,5\nb;1,234\n",
        "sep=;\nname;time_s;driver\na;5,0E-01;13.0\nb;1,234;13.0\n",
        "name,time_s\na,\"0,5\"\nb,\"1,234\"\n",
        "name,count,time_s\na,1.5,\"0,5\"\nb,2.5,\"1,234\"\n",
        "name\tempty\ttime_s\na\t\t0.5\nb\t\t1.234\n",
        "Timings, by name,\n,,\n Time S , extra,NAME,,\n\n0.5,\"x,\"\"y\"\"\nz\",a,,\n,,\n 1.234 ,, b\n\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        CsvTable table = {0};
        double time_s = 0;
        Diag diag;
        if (!read_times(*state, forms[i], &table, &time_s, &diag))
            fail_msg("form %zu: %s", i, diag.text);
        assert_int_equal(table.row_count, 2);
        assert_string_equal(csv_cell(&table, &table.rows[1], "name"), "b");
        assert_true(time_s == 1.234);
    }
}

static void errors_name_the_place_and_the_cause(void **state) {
    static const char *const cases[][2] = {
        {"", "t.csv: no header row"},
        {"a,b\n1,2\n", "t.csv: no header row with a column such as 'name'"},
        {"name,count\na,1\n", "row 1: the header has no column 'time_s'"},
        {"name,time_s,Time_s\na,1,2\n", "row 1, column 'time_s': the header names it twice"},
        {"name,time_s\r\n\r\na,NaN\r\n", "row 3, column 'time_s': 'NaN' is not a finite number"},
        {"name,time_s\na,-2\n", "row 2, column 'time_s': -2 is not above zero"},
        {"name,time_s\na\n", "row 2, column 'time_s': the cell is empty"},
        {"name,time_s\na,1,5\n", "row 2: 3 cells under a header of 2"},
        {"name,time_s\na,1\n\"b,2\nc,3\n", "row 3: a quotation mark"},
        {"name;time_s\na;1.234\n", "'1.234' could hold a decimal mark or a thousands separator"},
        {"name;time_s\na;0,5\nb;0.5\nc;1,234\n", "row 4, column 'time_s': '1,234' could hold"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CsvTable table;
        double time_s = 0;
        Diag diag;
        assert_false(read_times(*state, cases[i][0], &table, &time_s, &diag));
        assert_contains(diag.text, cases[i][1]);
    }
}

static void numbers_may_be_grouped(void **state) {
    (void)state;
    static const char *const same[] = {"1234.5",  "1234,5",       "1,234.5",    "1.234,5",
                                       "1 234,5", "1\u00a0234,5", "+1,2345E+03"};
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_int_equal(csv_number_parse(same[i], DECIMAL_UNKNOWN, &value), CSV_NUMBER_OK);
        assert_true(value == 1234.5);
    }
    assert_int_equal(csv_number_parse("1.234", DECIMAL_COMMA, &value), CSV_NUMBER_OK);
    assert_true(value == 1234);
    static const char *const bad[] = {"", "1,23,4", "1.2.3", "0x10", "inf", "1e999", "5%", "3 s", "-"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(csv_number_parse(bad[i], DECIMAL_POINT, &value), CSV_NUMBER_INVALID);
}

static void written_text_stays_text(void **state) {
    Scratch *scratch = *state;
    static const char *const names[] = {"name", "=SUM(A1)", "'=x", "-1", "a,\"b\"\nc", "'plain"};
    CsvWriter csv = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        csv_put_text(&csv, names[i]);
        csv_end_row(&csv);
    }
    const char *text = strbuf_finish(&csv.text, &scratch->arena);
    assert_contains(text, "\n'=SUM(A1)\n");
    CsvTable table;
    Diag diag;
    assert_true(
        csv_table_read(&scratch->arena, scratch_write(scratch, "t.csv", text), columns, &table, &diag));
    assert_int_equal(table.row_count, COUNT_OF(names) - 1);
    for (size_t i = 0; i < table.row_count; i++)
        assert_string_equal(csv_cell(&table, &table.rows[i], "name"), names[i + 1]);
}

static void written_numbers_stay_numbers(void **state) {
    (void)state;
    const double values[] = {17179869184, -0.5, NAN, INFINITY, 1.0 / 3};
    CsvWriter csv = {0};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        csv_put_number(&csv, values[i]);
    assert_string_equal(strbuf_text(&csv.text), "17179869184,-0.5,,,0.333333");
    strbuf_free(&csv.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(spreadsheet_forms_read_alike),     SCRATCH_TEST(errors_name_the_place_and_the_cause),
        cmocka_unit_test(numbers_may_be_grouped),       SCRATCH_TEST(written_text_stays_text),
        cmocka_unit_test(written_numbers_stay_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
