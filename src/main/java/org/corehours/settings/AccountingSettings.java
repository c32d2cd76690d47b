package org.corehours.settings;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.corehours.usage.Counting;

/** The settings for calling Slurm. An empty list of clusters means all clusters. */
public record AccountingSettings(
        List<String> sacct,
        List<String> sacctmgr,
        List<String> scontrol,
        List<String> sshare,
        List<String> sreport,
        List<String> clusters,
        Counting count,
        int sliceDays,
        Duration timeout) {

    static AccountingSettings read(Section section) {
        List<String> sacct = command(section, "sacct", List.of("sacct"));
        return new AccountingSettings(
                sacct,
                command(section, "sacctmgr", calledLikeSacct(sacct, "sacctmgr")),
                command(section, "scontrol", calledLikeSacct(sacct, "scontrol")),
                command(section, "sshare", calledLikeSacct(sacct, "sshare")),
                command(section, "sreport", calledLikeSacct(sacct, "sreport")),
                section.texts("clusters"),
                section.choice("count", Counting.class).orElse(Counting.PERIOD),
                section.whole("slice-days", 1, 1000, 7),
                section.duration("timeout", Duration.ofMinutes(30)));
    }

    /** A feature calls this if it adds up several periods. */
    public void forbidWholeJobs(Section root) {
        if (count == Counting.WHOLE_JOBS) {
            root.problem(
                    "accounting",
                    "has count: whole-jobs, under which charges and allocations.file would count a job in two months twice");
        }
    }

    /** Returns the clusters that {@code clusters} lists by name, which leaves out "all". */
    public List<String> namedClusters() {
        return clusters.stream()
                .flatMap(Pattern.compile(",")::splitAsStream)
                .filter(name -> !name.equalsIgnoreCase("all"))
                .toList();
    }

    private static List<String> command(Section section, String key, List<String> fallback) {
        List<String> words = new ArrayList<>(section.texts(key));
        if (words.isEmpty()) {
            return fallback;
        }
        if (words.get(0).contains("/")) {
            words.set(0, section.resolve(words.get(0)).toAbsolutePath().toString());
        }
        return List.copyOf(words);
    }

    /**
     * Derives another Slurm command from the sacct command. If sacct is called through ssh or by a full path, the other
     * command is called in the same way.
     */
    private static List<String> calledLikeSacct(List<String> sacct, String program) {
        String last = sacct.get(sacct.size() - 1);
        if (!last.equals("sacct") && !last.endsWith("/sacct")) {
            return List.of(program);
        }
        return Stream.concat(sacct.stream().limit(sacct.size() - 1L), Stream.of(last.replaceFirst("sacct$", program)))
                .toList();
    }
}
