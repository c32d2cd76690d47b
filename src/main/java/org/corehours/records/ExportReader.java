package org.corehours.records;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.corehours.platform.Failure;
import org.corehours.records.json.JsonExport;
import org.corehours.records.text.Column;
import org.corehours.records.text.DateOrder;
import org.corehours.records.text.ExportFormat;
import org.corehours.records.text.ExportText;
import org.corehours.records.text.LiveExport;
import org.corehours.records.text.RawRecord;
import org.corehours.records.text.RecordSource;
import org.corehours.records.text.Rejection;
import org.corehours.records.text.SplitResult;
import org.corehours.records.text.Splitter;
import org.corehours.records.text.Spreadsheet;
import org.corehours.records.text.Values;
import org.jspecify.annotations.Nullable;

/** Reads exports one after another, and keeps each job record together with its steps. */
final class ExportReader implements AutoCloseable {
    private static final int MOST_REJECTIONS_HELD = 1000;

    private final Iterator<ExportFile> files;
    private final ExportFormat format;

    private String fileName = "";
    private @Nullable RecordSource records;
    private @Nullable SplitResult pending;
    private long joinedLines;

    ExportReader(List<ExportFile> files, ExportFormat format) {
        this.files = files.iterator();
        this.format = format;
    }

    @Nullable
    JobWithSteps next() {
        try {
            while (pending == null) {
                close();
                if (!files.hasNext()) {
                    return null;
                }
                open(files.next());
            }
            return gather(requireNonNull(records));
        } catch (EOFException e) {
            throw LiveExport.refusal(fileName + ": the gzip stream is cut off");
        } catch (FileSystemException e) {
            throw Failure.badInput("cannot read " + fileName, e);
        } catch (IOException e) {
            throw LiveExport.refusal(fileName + ": cut off or damaged (gzip or disk): " + Failure.reason(e));
        }
    }

    private void open(ExportFile file) throws IOException {
        fileName = file.name();
        InputStream in = ExportText.open(file.path());
        try {
            Optional<RecordSource> json = JsonExport.open(fileName, in, format);
            records = json.isPresent()
                    ? json.get()
                    : new DateOrder(
                            new Splitter(fileName, in, format),
                            () -> new Splitter(file.name(), ExportText.open(file.path()), format));
        } finally {
            if (records == null) {
                in.close();
            }
        }
        pending = records.next();
    }

    private JobWithSteps gather(RecordSource source) throws IOException {
        RawRecord job = null;
        int strays = 0;
        if (pending instanceof RawRecord record && !isStep(record, null)) {
            job = record;

            pending = source.next();
        }
        List<RawRecord> steps = new ArrayList<>();
        List<Rejection> rejections = new ArrayList<>();
        for (; pending != null && rejections.size() < MOST_REJECTIONS_HELD; pending = source.next()) {
            if (pending instanceof Rejection rejection) {
                rejections.add(rejection);
            } else if (pending instanceof RawRecord record) {
                if (!isStep(record, job)) {
                    break;
                }
                if (job != null && belongs(record, job)) {
                    steps.add(record);
                } else {
                    Optional<Rejection> lost = Spreadsheet.jobTakenForStep(record);
                    lost.ifPresent(rejections::add);
                    strays += lost.isPresent() ? 0 : 1;
                }
            }
        }
        return new JobWithSteps(job, steps, strays, rejections);
    }

    private static boolean isStep(RawRecord record, @Nullable RawRecord job) {
        String id = record.id();
        if (id.indexOf('.') >= 0 && !Values.isCutJobId(id)) {
            return Values.isJobId(id);
        }
        // A spreadsheet turns the step id 100.0 into the number 100. Then only the empty User shows that it is a step.
        return job != null
                && record.get(Column.USER).isEmpty()
                && id.equals(job.id())
                && !job.get(Column.USER).isEmpty();
    }

    private static boolean belongs(RawRecord step, RawRecord job) {
        String cluster = step.get(Column.CLUSTER);
        int end = job.id().length();
        return step.id().startsWith(job.id())
                && (step.id().length() == end || step.id().charAt(end) == '.')
                && (cluster.isEmpty() || cluster.equalsIgnoreCase(job.get(Column.CLUSTER)));
    }

    /** The count is complete once {@link #next} has returned null. */
    long joinedLines() {
        return joinedLines;
    }

    @Override
    public void close() {
        if (records == null) {
            return;
        }
        try {
            joinedLines += records.joinedLines();
            records.close();
            records = null;
        } catch (IOException e) {
            throw Failure.failed("cannot read " + fileName, e);
        }
    }
}
