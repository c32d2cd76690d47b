package org.corehours.records.json;

import static org.corehours.records.json.Printed.nonZero;
import static org.corehours.records.json.Printed.number;
import static org.corehours.records.json.Printed.text;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.text.Column;
import org.corehours.records.text.Lines;
import org.corehours.records.text.RawRecord;
import org.corehours.records.text.Rejection;
import org.corehours.records.text.SplitResult;
import org.corehours.records.text.Tres;
import org.corehours.records.text.Values;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** One element of {@code jobs}, with its steps. */
final class JsonJob {
    private static final Selection JOB = Selection.of(
            "job_id sluid original_sluid array/job_id array/task_id array/task array/limits/max/running/tasks "
                    + "het user cluster account partition qos nodes failed_node association state/current job_state "
                    + "time/submission time/eligible time/start time/end time/elapsed time/suspended time/limit time/total "
                    + "allocation_nodes tres/allocated tres/requested comment/administrator name exit_code state/reason");

    private static final Selection STEP =
            Selection.of("step/id step/het state time/start time/end time/elapsed time/total nodes/count tasks/count "
                    + "tres/allocated tres/requested/max tres/requested/total step/name exit_code kill_request_user");

    /** This is ten times Slurm's default MaxStepCount. */
    private static final int MOST_STEPS = 400_000;

    private final ObjectNode job = JsonNodeFactory.instance.objectNode();

    /** Each step holds only the part of its id after the dot, because the job's own id may come later in the JSON. */
    private final List<Map<Column, String>> steps = new ArrayList<>();

    private JsonJob() {}

    /**
     * Reads the parser's current value. Each step is reduced to its columns at once, because a job can have tens of
     * thousands of steps.
     */
    static JsonJob read(JsonParser parser) {
        JsonJob read = new JsonJob();
        if (!parser.isExpectedStartObjectToken()) {
            parser.skipChildren();
            return read;
        }
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("steps")) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    if (read.steps.size() == MOST_STEPS) {
                        throw new Selection.TooLong();
                    }
                    read.steps.add(step(STEP.read(parser)));
                }
            } else {
                JOB.readMember(name, parser, read.job);
            }
        }
        return read;
    }

    /**
     * Whether the job comes from squeue or scontrol. Their JSON also has a list of jobs, but its fields have other
     * names.
     */
    boolean isFromTheQueue() {
        return job.has("job_state") && !job.has("time");
    }

    /** Returns the job's record followed by the records of its steps, or else one rejection. */
    List<SplitResult> records(String file, long line, Release release) {
        String id = id();
        if (!Values.isJobId(id) || id.contains(".")) {
            return List.of(new Rejection(file, line, "job_id " + Lines.quoted(id) + " is not a job id"));
        }
        Map<Column, String> columns = columns(id);
        if (release.mayGiveEligibleAsStart() && startsWhenEligible()) {
            startFromEnd().ifPresent(start -> columns.put(Column.START, start));
        }
        RawRecord record = RawRecord.of(file, line, columns);
        // Slurm writes these fields even when they have no value, so a missing field was removed afterwards.
        for (String needed : List.of("/time/start", "/user")) {
            if (job.at(needed).isMissingNode()) {
                return List.of(
                        record.rejected("there is no " + needed.substring(1).replace('/', '.')));
            }
        }
        if (release.givesEligibleAsStart() && isRunning()) {
            return List.of(
                    record.rejected(
                            release
                                    + " writes the Eligible time as time.start, and a running job has no end to work out its start from"));
        }
        List<SplitResult> records = new ArrayList<>(List.of(record));
        for (Map<Column, String> step : steps) {
            String stepId = id + "." + step.get(Column.JOB_ID);
            step.put(Column.JOB_ID, Values.isJobId(stepId) ? stepId : id + ".unnamed" + records.size());
            records.add(RawRecord.of(file, line, step));
        }
        return records;
    }

    private boolean startsWhenEligible() {
        return nonZero(job.at("/time/start")).equals(nonZero(job.at("/time/eligible")));
    }

    boolean isRunning() {
        return !hasEnded() && Values.whole(number(job.at("/time/elapsed"))) > 0;
    }

    private boolean hasEnded() {
        return !nonZero(job.at("/time/end")).isEmpty();
    }

    /** Reverses Slurm's own sum: the elapsed time is the end, minus the start, minus the time suspended. */
    private Optional<String> startFromEnd() {
        long end = Values.whole(nonZero(job.at("/time/end")));
        long elapsed = Values.whole(number(job.at("/time/elapsed")));
        long suspended = Math.max(0, Values.whole(number(job.at("/time/suspended"))));
        if (elapsed == 0 && (!hasEnded() || job.at("/tres/allocated").isEmpty())) {
            return Optional.of("None");
        }
        return end > 0 && elapsed >= 0 ? Optional.of(Long.toString(end - elapsed - suspended)) : Optional.empty();
    }

    /** Returns the id as the JobID column prints it, so that the same run is recognised in a text export. */
    private String id() {
        String array = nonZero(job.path("array").path("job_id"));
        String task = number(job.path("array").path("task_id"));
        if (!array.isEmpty() && !task.isEmpty()) {
            return array + "_" + task;
        }
        String waiting = array.isEmpty() || !nonZero(job.at("/time/elapsed")).isEmpty()
                ? ""
                : Printed.tasks(job.at("/array/task"));
        if (!waiting.isEmpty()) {
            String atOnce = nonZero(job.at("/array/limits/max/running/tasks"));
            return array + "_[" + waiting + (atOnce.isEmpty() ? "" : "%" + atOnce) + "]";
        }
        String leader = nonZero(job.path("het").path("job_id"));
        String offset = number(job.path("het").path("job_offset"));
        return leader.isEmpty() || offset.isEmpty() ? number(job.path("job_id")) : leader + "+" + offset;
    }

    private Map<Column, String> columns(String id) {
        JsonNode time = job.path("time");
        Map<Column, String> columns = commonColumns(job);
        columns.put(Column.JOB_ID, id);
        columns.put(Column.SLUID, text(job.path("sluid")));
        columns.put(Column.ORIGINAL_SLUID, text(job.path("original_sluid")));
        columns.put(Column.JOB_NAME, text(job.path("name")));
        columns.put(Column.REASON, text(job.at("/state/reason")));
        columns.put(Column.REQ_TRES, Printed.allocation(job.at("/tres/requested")));
        columns.put(Column.USER, fromJobOrAssociation("user"));
        columns.put(Column.CLUSTER, fromJobOrAssociation("cluster"));
        columns.put(Column.ACCOUNT, text(job.path("account")));
        columns.put(Column.PARTITION, text(job.path("partition")));
        columns.put(Column.QOS, text(job.path("qos")));
        columns.put(Column.NODE_LIST, text(job.path("nodes")));
        columns.put(Column.FAILED_NODE, text(job.path("failed_node")));
        columns.put(Column.STATE, Printed.state(job.path("state").path("current")));
        columns.put(Column.SUBMIT, nonZero(time.path("submission")));
        columns.put(Column.ELIGIBLE, nonZero(time.path("eligible")));
        columns.put(Column.SUSPENDED, Printed.duration(Values.whole(number(time.path("suspended")))));
        columns.put(Column.TIMELIMIT_RAW, number(time.path("limit")));
        columns.put(Column.NODES, number(job.path("allocation_nodes")));
        JsonNode allocated = job.at("/tres/allocated");
        if (allocated.isArray() && allocated.isEmpty() && !hasEnded()) {
            // Slurm stores the start of a job a moment before it stores what the job was given.
            columns.put(Column.CPUS, "0");
        }
        columns.put(Column.ADMIN_COMMENT, text(job.path("comment").path("administrator")));
        return columns;
    }

    /**
     * Returns the job's own value, or else that of its association. The job's user can be null if the machine that ran
     * sacct did not know the UID.
     */
    private String fromJobOrAssociation(String name) {
        String own = text(job.path(name));
        return own.isEmpty() ? text(job.path("association").path(name)) : own;
    }

    private static Map<Column, String> step(JsonNode step) {
        // Slurm lists what the tasks used under "requested". It lists what they wrote under "consumed".
        JsonNode used = step.path("tres").path("requested");
        Map<Column, String> columns = commonColumns(step);
        columns.put(Column.JOB_ID, stepName(step.path("step")));
        columns.put(Column.JOB_NAME, text(step.at("/step/name")));
        String state = Printed.state(step.path("state"));
        // The text export writes it so. Root as the killer is a sign that Slurm killed the step for its memory.
        boolean byRoot = state.equals("CANCELLED")
                && text(step.path("kill_request_user")).equals("root");
        columns.put(Column.STATE, byRoot ? "CANCELLED by 0" : state);
        columns.put(Column.NODES, number(step.path("nodes").path("count")));
        columns.put(Column.TASKS, number(step.path("tasks").path("count")));
        columns.put(Column.MAX_RSS, Tres.valueOf("mem", Printed.usage(used.path("max"))));
        columns.put(Column.USAGE_IN_TOTAL, Printed.usage(used.path("total")));
        return columns;
    }

    /**
     * Returns the step's name. Its id is {@code "batch"} or {@code 0} up to Slurm 22.05, an object in 23.02, and
     * {@code "7.batch"} in later versions.
     */
    private static String stepName(JsonNode step) {
        JsonNode id = step.path("id");
        String name = text(id.isObject() ? id.path("step_id") : id);
        String component = number(
                id.isObject() ? id.path("step_het_component") : step.path("het").path("component"));
        return name.substring(name.indexOf('.') + 1) + (component.isEmpty() ? "" : "+" + component);
    }

    private static Map<Column, String> commonColumns(JsonNode jobOrStep) {
        JsonNode time = jobOrStep.path("time");
        Map<Column, String> columns = new EnumMap<>(Column.class);
        columns.put(Column.START, StringUtils.defaultIfEmpty(nonZero(time.path("start")), "None"));
        columns.put(Column.END, nonZero(time.path("end")));
        columns.put(Column.ELAPSED_RAW, elapsed(time.path("elapsed")));
        columns.put(Column.EXIT_CODE, Printed.exitCode(jobOrStep.path("exit_code")));
        columns.put(Column.TOTAL_CPU, Printed.cpuTime(time.path("total")));
        columns.put(Column.ALLOC_TRES, Printed.allocation(jobOrStep.path("tres").path("allocated")));
        return columns;
    }

    /** A negative elapsed time is damage, so it is kept and not treated as a missing value. */
    private static String elapsed(JsonNode seconds) {
        return seconds.isObject() ? number(seconds) : text(seconds);
    }
}
