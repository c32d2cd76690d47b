package org.corehours.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.corehours.platform.Failure;
import org.corehours.records.text.Complaint;
import org.corehours.records.text.ExportFormat;
import org.corehours.records.text.ExportText;
import org.corehours.records.text.Lines;
import org.corehours.records.text.LiveExport;
import org.corehours.records.text.RecordSource;
import org.corehours.records.text.SplitResult;
import org.corehours.records.text.Splitter;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;

/** Streams the jobs of one or more outputs of {@code sacct --json} that follow each other in a file. */
public final class JsonExport implements RecordSource {
    private static final Pattern OPENING = Pattern.compile("(?m)^\\ufeff?[ \\t]*+(\\{)\\s*+\"");
    private static final Selection ERROR = Selection.of("description error");
    private static final int LONGEST_TEXT = 4 << 20;
    private static final int DEEPEST = 32;

    /** The parser is lenient about the content of strings, because users write that content. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxStringLength(LONGEST_TEXT)
                    .build())
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .build();

    private final String file;
    private final JsonParser parser;
    private final long linesBefore;
    private final Deque<SplitResult> ready = new ArrayDeque<>();
    private boolean inJobs;
    private boolean hasJobs;
    private boolean hasRunningJobs;
    private Release release = Release.UNKNOWN;

    private JsonExport(String file, Reader in, long linesBefore) {
        this.file = file;
        this.parser = JSON.createParser(ObjectReadContext.empty(), in);
        this.linesBefore = linesBefore;
    }

    /**
     * Opens the export if it is JSON. Otherwise the result is empty, and nothing has been read. A prompt or a notice
     * may come before the JSON. If lines of a text export come first, the JSON is only part of a job's name or comment.
     *
     * @param in from {@link ExportText}
     */
    public static Optional<RecordSource> open(String file, InputStream in, ExportFormat format) throws IOException {
        String head = ExportText.head(in);
        Matcher opening = OPENING.matcher(head);
        if (!opening.find()) {
            return Optional.empty();
        }
        List<String> before = head.substring(0, opening.start()).lines().toList();
        if (Splitter.recognises(before, format)) {
            return Optional.empty();
        }
        before.stream().filter(Complaint::castsDoubt).findFirst().ifPresent(error -> {
            throw LiveExport.refusal(file + ": jobs may be missing, since it begins with " + Lines.quoted(error));
        });
        Reader text = new InputStreamReader(in, UTF_8);
        IOUtils.skipFully(text, opening.start(1));
        return Optional.of(new JsonExport(file, text, before.size()));
    }

    @Override
    public @Nullable SplitResult next() throws IOException {
        try {
            if (ready.isEmpty() && findJob()) {
                long line = line(parser.currentTokenLocation().getLineNr());
                JsonJob job = JsonJob.read(parser);
                if (job.isFromTheQueue()) {
                    throw LiveExport.refusal(file + ": this is the JSON of squeue or scontrol, not of sacct");
                }
                hasRunningJobs |= job.isRunning();
                ready.addAll(job.records(file, line, release));
            }
            return ready.poll();
        } catch (Selection.TooLong e) {
            throw refusalHere("the JSON has a list or an object that is too long");
        } catch (JacksonIOException e) {
            throw e.getCause();
        } catch (UnexpectedEndOfInputException e) {
            throw refusalHere("the JSON is cut off");
        } catch (StreamConstraintsException e) {
            throw refusalHere(
                    "the JSON has a value over 4 MiB, an overlong name or number, or over " + DEEPEST + " levels");
        } catch (JacksonException e) {
            throw parser.streamReadContext().inRoot()
                    ? textAfterTheEnd()
                    : refusalHere("the JSON is cut off or damaged");
        }
    }

    /** Moves to the start of the next job, and checks everything before it. Returns false at the end of the file. */
    private boolean findJob() {
        while (true) {
            boolean betweenOutputs = parser.streamReadContext().inRoot();
            JsonToken token = parser.nextToken();
            if (token == null) {
                return false;
            }
            if (betweenOutputs) {
                if (token != JsonToken.START_OBJECT) {
                    throw textAfterTheEnd();
                }
                hasJobs = false;
                hasRunningJobs = false;
                release = Release.UNKNOWN;
            } else if (inJobs) {
                inJobs = token != JsonToken.END_ARRAY;
                if (inJobs) {
                    return true;
                }
            } else if (token == JsonToken.PROPERTY_NAME) {
                enter(parser.currentName());
            } else if (!hasJobs) {
                throw LiveExport.refusal(
                        file + ": this is JSON, but not the whole output of sacct --json: it has no list of jobs");
            }
        }
    }

    private void enter(String name) {
        boolean isList = parser.nextToken() == JsonToken.START_ARRAY;
        if (name.equals("jobs") && isList) {
            inJobs = true;
            hasJobs = true;
        } else if (name.equals("errors") && isList) {
            if (parser.nextToken() != JsonToken.END_ARRAY) {
                throw refusalHere("sacct reported an error, so jobs may be missing: " + describe(ERROR.read(parser)));
            }
        } else if (name.equals("meta")) {
            release = Release.read(parser);
            if (hasRunningJobs && release.givesEligibleAsStart()) {
                throw refusalHere(
                        release
                                + " writes a wrong start for running jobs, and they were already read; keep meta before jobs, as sacct writes it");
            }
        } else if (name.equals("@end")) {
            throw LiveExport.jobcompRefusal(file);
        } else {
            parser.skipChildren();
        }
    }

    private static String describe(JsonNode error) {
        return Stream.of(error.path("description"), error.path("error"), error)
                .filter(JsonNode::isString)
                .map(Printed::text)
                .filter(text -> !text.isBlank())
                .distinct()
                .map(Lines::quoted)
                .reduce((description, cause) -> description + ", " + cause)
                .orElse("it gives no reason");
    }

    /** Text after the JSON is refused, because it could be a text export whose jobs would be lost. */
    private Failure textAfterTheEnd() {
        return refusalHere("other text follows the JSON; remove it, or give it as an --input of its own");
    }

    private Failure refusalHere(String cause) {
        return LiveExport.refusal(file + ":" + line(parser.currentLocation().getLineNr()) + ": " + cause);
    }

    private long line(int inJson) {
        return linesBefore + Integer.toUnsignedLong(inJson);
    }

    @Override
    public void close() throws IOException {
        try {
            parser.close();
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }
}
