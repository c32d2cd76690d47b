package org.corehours.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.corehours.platform.Disk;
import org.corehours.platform.KeptFiles;
import org.corehours.platform.Warnings;
import org.corehours.usage.Affiliation;
import org.corehours.usage.NetId;
import org.corehours.usage.Party;
import org.corehours.usage.Period;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The recorded sponsors, departments and parent accounts, in one file for each half month. */
public record SponsorFiles(Path folder) {

    /** @param firstMailing the period of the first sponsors mailing, as in file names; it is empty if there has been none */
    private record Contents(
            @JsonProperty("by-sponsors-job") boolean bySponsorsJob,
            @JsonProperty("first-mailing") String firstMailing,
            List<Row> members) {}

    /** @param kind is {@code person} or {@code account}, or empty if the hours have no sponsor */
    private record Row(
            String cluster,
            String netid,
            String account,
            String sponsor,
            @JsonProperty("sponsor-kind") String kind,
            String department,
            List<String> parents) {

        private static final Comparator<Row> ORDER =
                Comparator.comparing(Row::cluster).thenComparing(Row::netid).thenComparing(Row::account);

        static Row of(Member member, Affiliation affiliation) {
            return new Row(
                    member.cluster(),
                    member.netid().toString(),
                    member.account(),
                    affiliation.sponsor().map(Party::id).orElse(""),
                    HistoryCsv.kindOf(affiliation.sponsor()),
                    affiliation.department(),
                    affiliation.ancestors());
        }

        Affiliation affiliation() {
            return new Affiliation(HistoryCsv.sponsor(sponsor, kind), department, parents);
        }
    }

    /** The result is empty if there is no file, or if it is damaged. {@code today} gives the name that a cluster has now. */
    Optional<HalfSponsors> read(Period half, UnaryOperator<String> today, Warnings warnings) {
        try {
            return Disk.contents(fileOf(half)).map(json -> parse(json, today));
        } catch (JacksonException damaged) {
            warnings.add(fileOf(half) + " is not as corehours wrote it, so the hours of " + half.inDigits()
                    + " get today's sponsors. Restore it from a backup");
            return Optional.empty();
        }
    }

    private static HalfSponsors parse(byte[] json, UnaryOperator<String> today) {
        Contents contents = JsonMapper.shared()
                .readerFor(Contents.class)
                .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                .readValue(json);
        Map<Member, Affiliation> members = new HashMap<>();
        Map<Affiliation, Affiliation> shared = new HashMap<>();
        contents.members.forEach(row -> members.putIfAbsent(
                new Member(today.apply(row.cluster).intern(), NetId.of(row.netid.intern()), row.account.intern()),
                shared.computeIfAbsent(row.affiliation(), Function.identity())));
        return new HalfSponsors(
                new Origin(contents.bySponsorsJob, Period.fromFileName(contents.firstMailing)), members);
    }

    /** An old file is kept if it is damaged or a sponsors job replaces it, because it may hold what the sponsors were told. */
    public void write(Period half, HalfSponsors sponsors) {
        Origin origin = sponsors.origin();
        List<Row> rows = sponsors.members().entrySet().stream()
                .map(each -> Row.of(each.getKey(), each.getValue()))
                .sorted(Row.ORDER)
                .toList();
        byte[] json = JsonMapper.shared()
                .writeValueAsBytes(new Contents(
                        origin.bySponsorsJob(),
                        origin.firstMailing().map(Period::inFileNames).orElse(""),
                        rows));
        Disk.sweep(folder);
        if (origin.bySponsorsJob() || isDamaged(half)) {
            KeptFiles.replace(fileOf(half), json);
        } else {
            Disk.writeDurably(fileOf(half), out -> out.write(json));
        }
    }

    private boolean isDamaged(Period half) {
        try {
            Disk.contents(fileOf(half)).ifPresent(json -> parse(json, UnaryOperator.identity()));
            return false;
        } catch (JacksonException damaged) {
            return true;
        }
    }

    private Path fileOf(Period half) {
        return folder.resolve(half.first() + "_" + half.last() + ".json");
    }
}
