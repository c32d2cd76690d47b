package org.corehours.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.AccountingSettings;

/** Slurm's accounts, as sacctmgr lists them. Clusters and accounts are in lower case. */
public record AccountListing(List<Placement> placements, List<Account> accounts) {
    private static final Pattern BAR = Pattern.compile("\\|");
    private static final Pattern COMMA = Pattern.compile(",");
    private static final int LONGEST_QUOTE = 100;

    /** The position of an account in one cluster's tree. The parent of root is empty. */
    public record Placement(String cluster, String account, String parent) {}

    /**
     * An account's coordinators include the coordinators of its parent accounts on any cluster. sacctmgr does not mark
     * which are inherited.
     */
    public record Account(String name, List<String> coordinators) {}

    /** One row of {@code sacctmgr show assoc}. The row of an account has no user, and the row of a user has no parent. */
    public record Association(String cluster, String account, String user, String parent) {}

    public static AccountListing ask(AccountingSettings settings, Host host) {

        return new AccountListing(
                associations(settings, host).stream()
                        .filter(row -> row.user().isEmpty())
                        .map(row -> new Placement(row.cluster(), row.account(), row.parent()))
                        .toList(),
                accounts(SlurmQuery.sacctmgr(settings, host)
                        .ask("-P", "show", "account", "withcoord", "format=Account,Coordinators")));
    }

    public static List<Association> associations(AccountingSettings settings, Host host) {
        List<List<String>> lines = fields(SlurmQuery.sacctmgr(settings, host)
                .ask("-P", "show", "assoc", "format=Cluster,Account,User,ParentName"));
        List<String> header = lines.get(0);
        int cluster = header.indexOf("Cluster");
        int account = header.indexOf("Account");
        int user = header.indexOf("User");
        int parent = Math.max(header.indexOf("ParentName"), header.indexOf("Par Name"));
        if (cluster < 0 || account < 0 || user < 0 || parent < 0) {
            throw unreadable("assoc", lines, 0);
        }
        List<Association> associations = new ArrayList<>();
        for (int i = 1; i < lines.size(); i++) {
            List<String> row = lines.get(i);
            if (row.size() != header.size()) {
                throw unreadable("assoc", lines, i);
            }
            associations.add(new Association(
                    lower(row.get(cluster)), lower(row.get(account)), row.get(user), lower(row.get(parent))));
        }
        return List.copyOf(associations);
    }

    /**
     * Reads only the first and last field of each line. A wrapper may print the description between them, and a | in
     * the description is not escaped.
     */
    private static List<Account> accounts(String answer) {
        List<List<String>> lines = fields(answer);
        List<String> header = lines.get(0);
        if (!header.get(0).equals("Account") || !last(header).startsWith("Coord")) {
            throw unreadable("account", lines, 0);
        }
        List<Account> accounts = new ArrayList<>();
        for (int i = 1; i < lines.size(); i++) {
            List<String> row = lines.get(i);
            if (row.size() < header.size()) {
                throw unreadable("account", lines, i);
            }
            accounts.add(new Account(
                    lower(row.get(0)),
                    COMMA.splitAsStream(last(row))
                            .filter(name -> !name.isEmpty())
                            .toList()));
        }
        return List.copyOf(accounts);
    }

    /** Splits the answer into lines of fields. The result always has at least one line, which is the header. */
    private static List<List<String>> fields(String answer) {
        return answer.isBlank()
                ? List.of(List.of(""))
                : answer.strip()
                        .lines()
                        .map(line -> List.of(BAR.split(line, -1)))
                        .toList();
    }

    private static Failure unreadable(String what, List<List<String>> lines, int index) {
        return Failure.failed("cannot read line " + (index + 1) + " of the answer to sacctmgr show " + what + ": \""
                + StringUtils.abbreviate(String.join("|", lines.get(index)), LONGEST_QUOTE) + "\"");
    }

    private static String last(List<String> fields) {
        return fields.get(fields.size() - 1);
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
