package org.corehours.real;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.corehours.testing.SlurmLab;

/** Until it is closed, each second of the lab's workload lasts hours in the accounting database. */
final class StretchedJobs implements AutoCloseable {
    private static final int FACTOR = 15_000;

    /** A time limit from this number on would overflow its column. Slurm's marks for no limit are among those. */
    private static final long UNSTRETCHED = (1L << 31) / FACTOR;

    private static final List<String> CLUSTERS = List.of("alpha", "beta");

    /** @param lengths columns that hold an amount of time, where {@code times} hold a moment */
    private record Table(String suffix, String key, List<String> times, List<String> lengths) {}

    private static final Table JOBS = new Table(
            "_job_table",
            "job_db_inx",
            List.of("time_submit", "time_eligible", "time_start", "time_end"),
            List.of("time_suspended", "timelimit"));
    private static final Table STEPS = new Table(
            "_step_table",
            "job_db_inx, id_step, step_het_comp",
            List.of("time_start", "time_end"),
            List.of("time_suspended", "user_sec", "sys_sec"));

    private final SlurmLab lab;

    /** @param beginning the epoch second to which the first submission moves */
    StretchedJobs(SlurmLab lab, long beginning) {
        this.lab = lab;
        String first = lab.sql("SELECT time_submit FROM alpha_job_table WHERE id_job = " + lab.jobId("wide"))
                .strip();
        // Other tests add jobs of their own, and an array's tasks get their ids late.
        String workload =
                "job_db_inx IN (SELECT job_db_inx FROM %s_job_table WHERE IF(id_array_job, id_array_job, id_job) <= "
                        + lab.jobId("pending-begin") + ")";
        for (String cluster : CLUSTERS) {
            for (Table table : List.of(JOBS, STEPS)) {
                String name = cluster + table.suffix();
                lab.sql("CREATE TABLE saved_%1$s SELECT * FROM %1$s WHERE %2$s"
                        .formatted(name, workload.formatted(cluster)));
                update(
                        name,
                        table,
                        time -> "IF(old.%1$s = 0, 0, %2$d + (old.%1$s - %3$s) * %4$d)"
                                .formatted(time, beginning, first, FACTOR),
                        length -> "IF(old.%1$s >= %2$d, old.%1$s, old.%1$s * %3$d)"
                                .formatted(length, UNSTRETCHED, FACTOR));
            }
        }
    }

    @Override
    public void close() {
        for (String cluster : CLUSTERS) {
            for (Table table : List.of(JOBS, STEPS)) {
                String name = cluster + table.suffix();
                update(name, table, "old."::concat, "old."::concat);
                lab.sql("DROP TABLE saved_" + name);
            }
        }
    }

    private void update(String name, Table table, Function<String, String> time, Function<String, String> length) {
        lab.sql("UPDATE %1$s AS live JOIN saved_%1$s AS old USING (%2$s) SET %3$s, %4$s"
                .formatted(name, table.key(), set(table.times(), time), set(table.lengths(), length)));
    }

    private static String set(List<String> columns, Function<String, String> value) {
        return columns.stream()
                .map(column -> "live." + column + " = " + value.apply(column))
                .collect(Collectors.joining(", "));
    }
}
