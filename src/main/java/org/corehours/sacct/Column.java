package org.corehours.sacct;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The columns that are read. Other headings are known only by their shape. */
enum Column {
    JOB_ID(Shape.JOB_ID, "jobid"),
    JOB_ID_RAW(Shape.JOB_ID, "jobidraw"),
    USER(Shape.NAME, "user netid"),
    CLUSTER(Shape.NAME, "cluster"),
    ACCOUNT(Shape.NAME, "account"),
    PARTITION(Shape.NAMES, "partition"),
    STATE(Shape.STATE, "state"),
    ELAPSED_RAW(Shape.SECONDS, "elapsedraw"),
    ELAPSED(Shape.DURATION, "elapsed"),
    CPU_TIME_RAW(Shape.SECONDS, "cputimeraw cpuseconds"),
    TIMELIMIT_RAW(Shape.SECONDS, "timelimitraw limitminutes"),
    TIMELIMIT(Shape.DURATION, "timelimit"),
    NODES(Shape.COUNT, "nnodes allocnodes nodes"),
    CPUS(Shape.COUNT, "ncpus alloccpus cores"),
    ALLOC_TRES(Shape.TRES, "alloctres"),
    SUBMIT(Shape.TIME, "submit"),
    START(Shape.TIME, "start"),
    END(Shape.TIME, "end"),
    SUSPENDED(Shape.DURATION, "suspended"),
    TASKS(Shape.OPTIONAL_COUNT, "ntasks"),
    TOTAL_CPU(Shape.DURATION, "totalcpu"),
    MAX_RSS(Shape.SIZE, "maxrss"),
    USAGE_IN_TOTAL(Shape.TRES, "tresusageintot"),
    ADMIN_COMMENT(Shape.REMARK, "admincomment");

    private static final Map<String, Column> BY_HEADING = new HashMap<>();
    private static final Map<String, Shape> SHAPES = new HashMap<>();

    static {
        for (Column column : values()) {
            know(column.shape, column.headings);
            words(column.headings).forEach(heading -> BY_HEADING.put(heading, column));
        }
        know(Shape.TEXT, "jobname comment constraints submitline workdir extra stdin stdout stderr");
        know(Shape.REMARK, "systemcomment");
        know(Shape.TIME, "eligible");
        know(Shape.DURATION, "cputime usercpu systemcpu avecpu mincpu");
        know(Shape.OPTIONAL_COUNT, "associd dbindex gid uid priority qosraw reqcpus wckeyid");
        know(Shape.SIZE, "averss avevmsize maxvmsize");
        know(Shape.EXIT_CODE, "exitcode derivedexitcode");
        know(
                Shape.TRES,
                "reqtres tresusageinave tresusageinmax tresusageinmin tresusageoutave tresusageoutmax tresusageouttot");
        know(Shape.NAME, "qos");
        know(Shape.NAMES, "nodelist flags");
        know(Shape.ANY, "group reason reqmem reqnodes reservation wckey");
    }

    private final Shape shape;
    private final String headings;

    Column(Shape shape, String headings) {
        this.shape = shape;
        this.headings = headings;
    }

    private static void know(Shape shape, String headings) {
        words(headings).forEach(heading -> SHAPES.put(heading, shape));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    /** Drops letter case, spaces, hyphens, quotes and a {@code %20} width. */
    static String normalise(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("%-?\\d*$|[\\s_\"-]", "");
    }

    static Optional<Column> under(String normalised) {
        return Optional.ofNullable(BY_HEADING.get(normalised));
    }

    static Shape shapeOf(String normalised) {
        return SHAPES.getOrDefault(normalised, Shape.ANY);
    }

    static Set<String> knownHeadings() {
        return Collections.unmodifiableSet(SHAPES.keySet());
    }

    /** Whether the hours, or whose they are, depend on it. */
    boolean isEssential() {
        return switch (this) {
            case JOB_ID,
                    JOB_ID_RAW,
                    USER,
                    CLUSTER,
                    ACCOUNT,
                    PARTITION,
                    ELAPSED_RAW,
                    ELAPSED,
                    CPU_TIME_RAW,
                    CPUS,
                    ALLOC_TRES,
                    START,
                    END -> true;
            default -> false;
        };
    }
}
