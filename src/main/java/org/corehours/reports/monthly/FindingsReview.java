package org.corehours.reports.monthly;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.corehours.findings.Finding;
import org.corehours.findings.Findings;
import org.corehours.findings.WasteAccumulator;
import org.corehours.ledger.Archive;
import org.corehours.ledger.ingest.RunTotals;
import org.corehours.platform.Warnings;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;

/** Decides which findings each reader is told of, given what earlier mailings said. */
final class FindingsReview {
    private final Audience audience;
    private final Findings.SponsorAtTime sponsorOf;
    private final Findings findings;
    private final RaisedFindings.Earlier earlier;

    FindingsReview(
            Audience audience, RunTotals totals, Findings.SponsorAtTime sponsorOf, Archive archive, Warnings warnings) {
        this.audience = audience;
        this.sponsorOf = sponsorOf;
        this.findings = new Findings(totals.usage(), totals.get(WasteAccumulator.class));
        this.earlier = new RaisedFindings(archive, audience.type())
                .before(totals.usage().rules().period(), warnings);
    }

    /** Keeps what a real mailing tells its readers, for the next one to follow up. */
    static void record(ReportData data, Archive archive) {
        List<RaisedFindings.Mention> mentions = data.recipients().stream()
                .filter(reader -> reader.address().isPresent() && !reader.unsubscribed())
                .flatMap(reader -> shownTo(reader, data).stream()
                        .map(finding ->
                                new RaisedFindings.Mention(subject(reader.netid(), finding), finding.isImproved())))
                .toList();
        new RaisedFindings(archive, data.type()).record(data.period(), mentions);
    }

    private static List<Finding> shownTo(Recipient reader, ReportData data) {
        return data.audience().isAboutGroups()
                ? Actions.of(data, reader).findings()
                : reader.figures().findings();
    }

    Map<Party, List<Finding>> byReader() {
        Map<Party, List<Finding>> found = new HashMap<>(findings.by(audience, sponsorOf));
        if (audience.isAboutGroups()) {
            found.replaceAll((reader, own) ->
                    own.stream().filter(Finding::concernsOthers).toList());
        }
        found.replaceAll((reader, own) ->
                reader.asPerson().map(netid -> followedUp(netid, own)).orElse(own));
        return found;
    }

    /** An improvement is reported only once. */
    private List<Finding> followedUp(NetId reader, List<Finding> own) {
        return own.stream()
                .filter(finding -> !finding.isImproved() || !earlier.improved().contains(subject(reader, finding)))
                .map(finding -> earlier.raised().contains(subject(reader, finding)) ? finding.repeated() : finding)
                .toList();
    }

    private static RaisedFindings.Subject subject(NetId reader, Finding finding) {
        return new RaisedFindings.Subject(
                reader, finding.netid(), finding.kind().topic());
    }

    /** Returns the findings for the digest: all that have not improved, largest first. */
    List<Finding> all() {
        return findings.all().stream()
                .filter(finding -> finding.concernsOthers() && !finding.isImproved())
                .toList();
    }
}
