package org.corehours.records.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out an export's layout: from its header, from {@code --columns}, or from the look of its records. */
final class LayoutDetector {
    private static final String PRINCETON =
            "jobid,user,cluster,account,partition,cputimeraw,elapsedraw,timelimitraw,nnodes,ncpus,"
                    + "alloctres,submit,eligible,start,admincomment";
    private static final String XDMOD =
            "JobID,JobIDRaw,Cluster,Partition,QOS,Account,Group,GID,User,UID,Submit,Eligible,Start,End,Elapsed,"
                    + "ExitCode,State,NNodes,NCPUS,ReqCPUS,ReqMem,ReqTRES,AllocTRES,Timelimit,NodeList,JobName";
    private static final String OLDER_XDMOD = XDMOD.replace("QOS,", "").replace("ReqMem,", "ReqMem,ReqGRES,");
    private static final int LINES_SEARCHED = 200;
    private static final int LONGEST_HEADER = 1 << 14;
    private static final Pattern JSON = Pattern.compile("\\{|\\[\\s*+([{\\]]|$)");
    private static final Pattern RULER = Pattern.compile("-{3,}+(?: -{2,}+)++ *");
    private static final Pattern FIRST_GAP = Pattern.compile("\"?[A-Za-z]+\"?([^A-Za-z\"]+)");
    private static final Pattern JOBCOMP = Pattern.compile("JobId=\\d+ UserId=\\S+ GroupId=.* JobState=");
    private static final Pattern COMMAND = Pattern.compile("(^|[ /])sacct +-");

    private final ExportFormat format;
    private final List<String> delimiters;

    LayoutDetector(ExportFormat format) {
        this.format = format;
        this.delimiters = Stream.concat(format.delimiter().stream(), Stream.of("|", "\t", ";", ","))
                .toList();
    }

    /** Detects the layout from the first lines, and leaves those lines unread. */
    Layout detect(Lines lines, String file) throws IOException {
        List<String> head = new ArrayList<>();
        int length = 0;
        for (Lines.Line line = lines.peek(0);
                line != null && head.size() < LINES_SEARCHED && length < Lines.LONGEST;
                line = lines.peek(head.size())) {
            head.add(line.tooLong() ? "(too long)" : line.text());
            length += line.text().length();
        }
        if (IntStream.range(1, head.size())
                .anyMatch(at -> RULER.matcher(head.get(at)).matches() && known(head.get(at - 1), " ") >= 2)) {
            throw LiveExport.refusal(file + ": this is sacct's fixed-width output, which cuts values off");
        }
        if (head.stream()
                .filter(line -> !line.isBlank())
                .limit(1)
                .anyMatch(line -> JOBCOMP.matcher(line).lookingAt())) {
            throw LiveExport.jobcompRefusal(file);
        }
        return find(head).orElseThrow(() -> LiveExport.refusal(file + ": " + whyUnknown(head)));
    }

    Optional<Layout> find(List<String> head) {
        for (String line : head) {
            Optional<Layout> found = header(line).or(() -> headerless(line, false));
            if (found.isPresent()) {
                return found;
            }
        }
        // In a short file, every record may have a delimiter in its last column, so the second search allows that.
        for (String line : head) {
            Optional<Layout> found = headerless(line, true);
            if (found.isPresent()) {
                return found;
            }
        }
        if (!format.columns().isEmpty() && head.stream().anyMatch(line -> line.contains(delimiters.get(0)))) {
            return Optional.of(new Layout(format.columns(), delimiters.get(0), false));
        }
        return Optional.empty();
    }

    private static String whyUnknown(List<String> head) {
        String first = head.stream()
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("")
                .strip();
        if (first.isEmpty()) {
            return head.size() < LINES_SEARCHED ? "the file is empty" : "the file starts with nothing but blank lines";
        }
        if (head.stream()
                .anyMatch(line -> line.chars().filter(c -> c < '\t').limit(2).count() > 1)) {
            return "this is a binary file, not text"
                    + (first.startsWith("PK")
                            ? "; save a workbook as CSV, or unpack an archive"
                            : "; if it is UTF-16 without a byte-order mark, save it as UTF-8");
        }
        if (JSON.matcher(first).lookingAt()) {
            return "this is JSON, but not the whole output of sacct --json";
        }
        if (head.contains("(too long)")) {
            return "line " + (head.indexOf("(too long)") + 1)
                    + " is over 4 MiB long, and no other line is a header or a known record";
        }
        return "unknown layout: there is no header, and the records are neither Princeton's 15 columns nor Open XDMoD's 26; name them with --columns, and --delimiter unless it is |";
    }

    /** Returns the layout that a line names, if the line is a header. */
    Optional<Layout> header(String line) {
        if (line.length() > LONGEST_HEADER || hasNumber(line) || isCommand(line)) {
            return Optional.empty();
        }
        return Stream.concat(delimiters.stream(), guessDelimiters(line))
                .filter(delimiter -> known(line, delimiter) >= 2)
                .max(Comparator.<String>comparingLong(delimiter -> known(line, delimiter))
                        .thenComparingLong(delimiter ->
                                -Fields.split(line, delimiter, true).filled()))
                .filter(delimiter -> known(line, delimiter) >= 3
                        || Fields.split(line, delimiter, true).filled() == 2)
                .map(delimiter -> new Layout(
                        Fields.split(line, delimiter, true).all(),
                        delimiter,
                        line.contains('"' + delimiter) || line.contains(delimiter + '"')))
                // A title also has spaces, so a space counts as the delimiter only if no needed column is missing.
                .filter(layout ->
                        !layout.delimiter().equals(" ") || layout.missing().isEmpty());
    }

    /** Whether the line is a shell command. A command can name columns, but it is not a header. */
    static boolean isCommand(String line) {
        return COMMAND.matcher(line).find();
    }

    /**
     * Whether the line has a number, as every record does and no header does. This method is called for each line, and
     * mostly stops at the first character.
     */
    private static boolean hasNumber(String line) {
        for (int i = 0; i < line.length(); i++) {
            if (Values.isDigit(line.charAt(i))
                    && (i == 0 || !(Character.isLetterOrDigit(line.charAt(i - 1)) || line.charAt(i - 1) == ' '))) {
                return true;
            }
        }
        return false;
    }

    /**
     * Guesses two delimiters. One is the first sequence of characters that are not letters. The other is the text
     * between the first two headings, in case the delimiter is made of letters.
     */
    private static Stream<String> guessDelimiters(String line) {
        Matcher gap = FIRST_GAP.matcher(line);
        String lower = line.toLowerCase(Locale.ROOT);
        int from = Column.knownHeadings().stream()
                .filter(lower::startsWith)
                .mapToInt(String::length)
                .max()
                .orElse(line.length());
        int to = Column.knownHeadings().stream()
                .mapToInt(heading -> lower.indexOf(heading, from + 1))
                .filter(at -> at > 0)
                .min()
                .orElse(from);
        return Stream.of(gap.lookingAt() ? gap.group(1) : "", line.substring(from, to))
                .filter(delimiter ->
                        !delimiter.replace(" ", "").isEmpty() || (delimiter.equals(" ") && !line.contains("  ")));
    }

    private static long known(String line, String delimiter) {
        return line.contains(delimiter)
                ? Fields.split(line, delimiter, true).all().stream()
                        .map(Column::normalise)
                        .filter(Column.knownHeadings()::contains)
                        .count()
                : 0;
    }

    private Optional<Layout> headerless(String line, boolean surplusAllowed) {
        List<String> lists = format.columns().isEmpty()
                ? List.of(PRINCETON, XDMOD, OLDER_XDMOD)
                : List.of(String.join(",", format.columns()));
        // Each list is also tried with a trailing delimiter, which sacct -p prints.
        return lists.stream()
                .flatMap(list -> Stream.of(list, list + ","))
                .flatMap(list -> delimiters.stream()
                        .filter(line::contains)
                        .map(delimiter -> new Layout(List.of(list.split(",", -1)), delimiter, false)))
                .filter(layout -> isRecordOf(layout, line, surplusAllowed))
                .findFirst();
    }

    private boolean isRecordOf(Layout layout, String line, boolean surplusAllowed) {
        Fields fields = QuotedFields.parse(line, layout).orElseGet(() -> layout.split(line));
        return (surplusAllowed || fields.size() == layout.size())
                && Alignment.strictly(layout, fields).exists()
                && (!format.columns().isEmpty() || cpusAgree(layout, fields));
    }

    /**
     * Whether the CPU count agrees with the rest of the record. The shapes of the values would not show that NNodes and
     * NCPUS have changed places.
     */
    private static boolean cpusAgree(Layout layout, Fields fields) {
        RawRecord record = new RawRecord("", 0, layout, fields);
        long cpus = Values.count(record.get(Column.CPUS));
        long allocated = Values.count(Tres.valueOf("cpu", record.get(Column.ALLOC_TRES)));
        return allocated < 0
                || allocated == cpus
                || Values.whole(record.get(Column.CPU_TIME_RAW)) == cpus * Values.whole(record.get(Column.ELAPSED_RAW));
    }
}
