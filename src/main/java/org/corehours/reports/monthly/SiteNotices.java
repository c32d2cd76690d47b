package org.corehours.reports.monthly;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Controls;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import org.corehours.platform.TypedFile;
import org.corehours.usage.MailingType;

/** Reads what the administrators want to tell the readers of one month's reports. */
public record SiteNotices(Path folder) {
    private static final int MOST_BYTES = 10_000;
    private static final Pattern NAME = Pattern.compile("\\d{4}-(0[1-9]|1[0-2])(-sponsors|-users)?\\.txt");
    private static final Pattern BLANK_LINES = Pattern.compile("\\R(\\h*\\R)+");

    /** An address may hold brackets in pairs. Punctuation at its end belongs to the sentence. */
    private static final Pattern ADDRESS = Pattern.compile(
            "(?i)(?<![\\w@./-])(?:https?://|www\\.)(?:[^\\p{Z}<>\"“”()\\[\\]]++|\\([^\\p{Z}<>\"()]*+\\))++");

    /** An editor probably broke a long line that is followed by a word. Such a break would look ragged on a phone. */
    private static final Pattern EDITORS_BREAK = Pattern.compile("(?m)^(.{60,})\\R(?=[\\p{L}(])");

    private static final String CLOSING_PUNCTUATION = ".,;:!?'’»*";

    /** A paragraph of a notice. It keeps the breaks after short lines, and those before the items of a list. */
    public record Paragraph(List<Line> lines) {}

    /** One line, as a whole and cut into its web addresses and the words between them. */
    record Line(String text, List<Part> parts) {}

    /** The {@code link} is empty unless the text is a web address. */
    record Part(String text, String link) {}

    /** Returns the month's notice for all readers, and then the one for this type of report. */
    public List<Paragraph> of(YearMonth month, MailingType type) {
        return Stream.of(month + ".txt", month + "-" + type + ".txt")
                .map(folder::resolve)
                .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
                .flatMap(file -> BLANK_LINES.splitAsStream(read(file).strip()))
                .filter(text -> !text.isBlank())
                .map(text -> EDITORS_BREAK.matcher(text).replaceAll("$1 "))
                .map(text -> new Paragraph(text.lines().map(SiteNotices::line).toList()))
                .toList();
    }

    /** Returns a warning for each file whose name keeps it out of every report. An editor's own files are passed over. */
    public List<String> misnamed() {
        return Disk.list(folder).stream()
                .filter(file -> !file.getFileName().toString().matches("[.#].*|.*~"))
                .filter(file -> !Files.isDirectory(file)
                        && !NAME.matcher(file.getFileName().toString()).matches())
                .map(file -> file + " is in no report, because its name is not of the form YYYY-MM.txt,"
                        + " YYYY-MM-sponsors.txt or YYYY-MM-users.txt")
                .toList();
    }

    private static String read(Path file) {
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw Failure.badInput(
                        file + ": a notice may have at most " + MOST_BYTES + " bytes; link to a longer text");
            }
            return TypedFile.read(file);
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + file, e);
        }
    }

    private static Line line(String typed) {
        String text = Controls.toSpaces(typed).stripTrailing();
        List<Part> parts = new ArrayList<>();
        int done = 0;
        for (MatchResult found : ADDRESS.matcher(text).results().toList()) {
            String address = StringUtils.stripEnd(found.group(), CLOSING_PUNCTUATION);
            parts.add(new Part(text.substring(done, found.start()), ""));
            parts.add(new Part(address, address.matches("(?i)https?://.*") ? address : "https://" + address));
            done = found.start() + address.length();
        }
        parts.add(new Part(text.substring(done), ""));
        return new Line(text, parts);
    }
}
