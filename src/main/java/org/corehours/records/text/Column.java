package org.corehours.records.text;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The columns that corehours reads. For other headings, only the shape of their values is known. */
public enum Column {
    JOB_ID(ValueShape.JOB_ID, "jobid"),
    JOB_ID_RAW(ValueShape.JOB_ID, "jobidraw"),
    SLUID(ValueShape.ANY, "sluid"),
    ORIGINAL_SLUID(ValueShape.ANY, "originalsluid"),
    JOB_NAME(ValueShape.TEXT, "jobname"),
    /** No sacct prints this column. {@link DetailedExport} writes it in place of JobName. */
    JOB_NAME_IN_HEX(ValueShape.NAME, "jobnameinhex"),
    USER(ValueShape.NAME, "user netid"),
    UID(ValueShape.OPTIONAL_COUNT, "uid"),
    CLUSTER(ValueShape.NAME, "cluster"),
    ACCOUNT(ValueShape.NAME, "account"),
    PARTITION(ValueShape.NAMES, "partition"),
    QOS(ValueShape.NAME, "qos"),
    STATE(ValueShape.STATE, "state"),
    EXIT_CODE(ValueShape.EXIT_CODE, "exitcode"),
    DERIVED_EXIT_CODE(ValueShape.EXIT_CODE, "derivedexitcode"),
    REASON(ValueShape.ANY, "reason"),
    ELAPSED_RAW(ValueShape.SECONDS, "elapsedraw"),
    ELAPSED(ValueShape.DURATION, "elapsed"),
    CPU_TIME_RAW(ValueShape.SECONDS, "cputimeraw cpuseconds"),
    TIMELIMIT_RAW(ValueShape.SECONDS, "timelimitraw limitminutes"),
    TIMELIMIT(ValueShape.DURATION, "timelimit"),
    NODES(ValueShape.COUNT, "nnodes allocnodes nodes"),
    NODE_LIST(ValueShape.NAMES, "nodelist"),
    FAILED_NODE(ValueShape.ANY, "failednode"),
    CPUS(ValueShape.COUNT, "ncpus alloccpus cores"),
    ALLOC_TRES(ValueShape.TRES, "alloctres"),
    ALLOC_GRES(ValueShape.ANY, "allocgres"),
    REQ_TRES(ValueShape.TRES, "reqtres"),
    REQ_MEM(ValueShape.ANY, "reqmem"),
    SUBMIT(ValueShape.TIME, "submit"),
    ELIGIBLE(ValueShape.TIME, "eligible"),
    START(ValueShape.TIME, "start"),
    END(ValueShape.TIME, "end"),
    SUSPENDED(ValueShape.DURATION, "suspended"),
    TASKS(ValueShape.OPTIONAL_COUNT, "ntasks"),
    TOTAL_CPU(ValueShape.DURATION, "totalcpu"),
    USER_CPU(ValueShape.DURATION, "usercpu"),
    SYSTEM_CPU(ValueShape.DURATION, "systemcpu"),
    MAX_RSS(ValueShape.SIZE, "maxrss"),
    USAGE_IN_TOTAL(ValueShape.TRES, "tresusageintot"),
    ENERGY(ValueShape.ANY, "consumedenergyraw"),
    ADMIN_COMMENT(ValueShape.REMARK, "admincomment");

    private static final Map<String, Column> BY_HEADING = new HashMap<>();
    private static final Map<String, ValueShape> SHAPES = new HashMap<>();

    static {
        for (Column column : values()) {
            registerShape(column.shape, column.headings);
            words(column.headings).forEach(heading -> BY_HEADING.put(heading, column));
        }
        registerShape(ValueShape.TEXT, "comment constraints submitline workdir extra stdin stdout stderr");
        registerShape(ValueShape.REMARK, "systemcomment");

        registerShape(ValueShape.DURATION, "cputime avecpu mincpu");
        registerShape(ValueShape.OPTIONAL_COUNT, "associd dbindex gid priority qosraw reqcpus wckeyid");
        registerShape(ValueShape.SIZE, "averss avevmsize maxvmsize");

        registerShape(
                ValueShape.TRES,
                "tresusageinave tresusageinmax tresusageinmin tresusageoutave tresusageoutmax tresusageouttot");
        registerShape(ValueShape.NAMES, "flags");
        registerShape(ValueShape.ANY, "group reqnodes reservation wckey");
    }

    private final ValueShape shape;
    private final String headings;

    Column(ValueShape shape, String headings) {
        this.shape = shape;
        this.headings = headings;
    }

    private static void registerShape(ValueShape shape, String headings) {
        words(headings).forEach(heading -> SHAPES.put(heading, shape));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    String heading() {
        return words(headings).get(0);
    }

    /** Drops letter case, spaces, hyphens, quotes and a {@code %20} width. */
    static String normalise(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("%-?\\d*$|[\\s_\"-]", "");
    }

    static Optional<Column> under(String normalised) {
        return Optional.ofNullable(BY_HEADING.get(normalised));
    }

    static ValueShape shapeOf(String normalised) {
        return SHAPES.getOrDefault(normalised, ValueShape.ANY);
    }

    static Set<String> knownHeadings() {
        return Collections.unmodifiableSet(SHAPES.keySet());
    }

    /** Whether this column is needed to compute the hours, or to tell who used them. */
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
