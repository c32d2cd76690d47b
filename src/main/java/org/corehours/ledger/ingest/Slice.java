package org.corehours.ledger.ingest;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.corehours.platform.Disk;
import org.corehours.records.ExportFile;
import org.corehours.usage.Days;
import org.corehours.usage.Period;

/** One call of sacct for some days. Its file's name says what was asked, so that a later task of a series can use it. */
record Slice(Period days, boolean hasSteps) {
    private static final Pattern NAME = Pattern.compile("([\\d-]{10})_([\\d-]{10})(_steps)?\\.psv");

    static List<Slice> in(Path folder) {
        return Disk.list(folder).stream()
                .map(file -> NAME.matcher(file.getFileName().toString()))
                .filter(Matcher::matches)
                .map(name -> new Slice(
                        new Period(LocalDate.parse(name.group(1)), LocalDate.parse(name.group(2))),
                        name.group(3) != null))
                .toList();
    }

    /** Whether it has some of the wanted days, and the steps of all of them that need steps. */
    boolean serves(List<Period> wanted, Days withSteps) {
        return wanted.stream().anyMatch(days::overlaps)
                && (hasSteps || days.days().noneMatch(withSteps::contains));
    }

    ExportFile fileIn(Path folder) {
        return new ExportFile(
                folder.resolve(days.first() + "_" + days.last() + (hasSteps ? "_steps" : "") + ".psv"),
                "sacct " + days.inDigits());
    }
}
