package org.corehours.reports.centre;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.ledger.UsageCsv;
import org.corehours.mail.Fingerprint;
import org.corehours.mail.Letter;
import org.corehours.mail.Templates;

/** Turns the centre's figures into its summary, its files and its mail. */
record CentreRenderer(Templates templates) {
    private static final String PAGE = "centre.html";

    /**
     * The fields that are shown above the figures.
     *
     * @param note says why the report is corrected, or is empty.
     * @param jobsHidden says that sacct may have shown only some people's jobs.
     */
    record Heading(String site, boolean corrected, String note, boolean jobsHidden) {}

    /** The report in all its forms. The keys of {@code files} are file names. */
    record Rendered(String summary, Map<String, String> files, Letter letter, Fingerprint fingerprint) {}

    Rendered render(CentreFigures figures, Heading heading) {
        CentreView view = CentreView.of(figures, heading, templates.phrases());
        String summary = templates.render("centre.txt", view);
        String page = templates.render(PAGE, view);
        String departments = CentreCsv.departments(figures);
        String utilisation = CentreCsv.utilisation(figures);
        String subject =
                templates.phrases().get("subject.centre", Map.of("site", heading.site(), "period", view.period()));
        Letter letter = new Letter(
                templates.markedIf(heading.corrected(), subject),
                templates.render("centre-mail.txt", view),
                templates.render("centre-mail.html", view),
                Optional.of(new Letter.Attachment(PAGE, page)));
        // The fingerprint leaves out the page itself, because its date and its allocations change from day to day.
        Stream<String> others = Stream.of(departments, utilisation, view.tiles(), view.shares(), view.service())
                .map(Object::toString);
        return new Rendered(
                summary,
                Map.of(PAGE, page, "departments.csv", departments, "utilisation.csv", utilisation),
                letter,
                Fingerprint.of(
                        UsageCsv.of(figures.data.table().rows()),
                        Stream.concat(others, figures.data.energyForFingerprint())));
    }
}
