package org.corehours.allocations;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.corehours.records.text.Tres;

/** What decides whether a partition's QOS overrides an account's limit. */
record Partition(String name, String qos, String tres, List<String> allowed, List<String> denied) {
    private static final Pattern START = Pattern.compile("(?m)^(?=PartitionName=)");

    /** Reads the output of {@code scontrol show partition}. */
    static List<Partition> allIn(String output) {
        return START.splitAsStream(output)
                .filter(record -> record.startsWith("PartitionName="))
                .map(record -> new Partition(
                        field("PartitionName", record),
                        field("QoS", record),
                        field("TRES", record),
                        names("AllowAccounts", record),
                        names("DenyAccounts", record)))
                .toList();
    }

    private static String field(String name, String record) {
        Matcher found = Pattern.compile("(?<!\\S)" + name + "=(\\S*)").matcher(record);
        return found.find() ? found.group(1) : "";
    }

    private static List<String> names(String name, String record) {
        return List.of(StringUtils.split(field(name, record).toLowerCase(Locale.ROOT), ','));
    }

    /** Whether the partition has the resource. Slurm lists a partition's billing only if it has weights, and bills in every one. */
    boolean has(String resource) {
        return !resource.startsWith("gres/")
                || tres.isEmpty()
                || !Tres.valueOf(resource, tres).isEmpty();
    }

    /** {@code related} are an account, and all accounts above and below it. */
    boolean admits(String account, Supplier<Set<String>> related) {
        return !denied.contains(account)
                && (allowed.isEmpty() || allowed.contains("all") || !Collections.disjoint(allowed, related.get()));
    }
}
