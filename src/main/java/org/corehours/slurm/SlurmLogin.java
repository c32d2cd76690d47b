package org.corehours.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.corehours.platform.Failure;
import org.corehours.platform.Host;
import org.corehours.settings.AccountingSettings;

/**
 * Finds the user name under which sacct runs. If sacct is called through ssh, that is the name on the remote machine.
 */
final class SlurmLogin {
    private static final Pattern NAME = Pattern.compile("\\w[\\w.@-]*");

    private static final Pattern SUDO =
            Pattern.compile("(?:\\S*/)?(?:sudo|doas|runuser)(?: -\\S+)*? (?:-\\w*u ?|--user[= ])(\\S+) .*");

    /**
     * Matches any of ssh's flags, then an option that takes a value, and then that value unless it is the next word.
     */
    private static final Pattern OPTION = Pattern.compile("-\\w*?([BbcDEeFIiJLlmOoPpQRSWw])(.*)");

    private static final Pattern USER_SETTING = Pattern.compile("(?i)user[ =]+(.+)");
    private static final Pattern USER_AT_HOST = Pattern.compile("(?:ssh://)?(.+)@[^@]+");

    /**
     * @param remote the index of the first word of the command that runs on the other machine
     * @param user the name that ssh's arguments give
     */
    private record Ssh(int remote, Optional<String> user) {}

    private SlurmLogin() {}

    static String name(AccountingSettings settings, Host host) {
        return ssh(settings.sacct())
                .flatMap(ssh -> ask(ssh, settings, host).or(ssh::user))
                .or(() -> sudoUser(settings.sacct()))
                .orElseGet(() -> System.getProperty("user.name"));
    }

    private static Optional<String> sudoUser(List<String> words) {
        return part(SUDO, String.join(" ", words));
    }

    /** Runs {@code id} in place of sacct, because ssh's own configuration or sudo may change the user name. */
    private static Optional<String> ask(Ssh ssh, AccountingSettings settings, Host host) {
        List<String> words = settings.sacct();
        int sacct = words.size() - 1;
        while (sacct >= ssh.remote() && !("/" + words.get(sacct)).endsWith("/sacct")) {
            sacct--;
        }
        List<String> prefix = words.subList(0, Math.max(sacct, ssh.remote()));
        try {
            // A login may print a notice first.
            return new SlurmQuery("sacct", prefix, settings, host)
                    .ask("id", "-un")
                    .lines()
                    .reduce((earlier, last) -> last)
                    .filter(NAME.asMatchPredicate());
        } catch (Failure e) {
            // An ssh key may be allowed to run only Slurm's commands.
            host.stop().check();
            return Optional.empty();
        }
    }

    private static Optional<Ssh> ssh(List<String> words) {
        int at = 0;
        while (at < words.size() && !("/" + words.get(at)).endsWith("/ssh")) {
            at++;
        }
        List<String> users = new ArrayList<>();
        boolean hasHost = false;
        // Options may come after the host as well.
        for (at++; at < words.size() && (!hasHost || words.get(at).startsWith("-")); at++) {
            Matcher option = OPTION.matcher(words.get(at));
            if (option.matches()) {
                String value = option.group(2).isEmpty() && at + 1 < words.size() ? words.get(++at) : option.group(2);
                if (option.group(1).equals("l")) {
                    users.add(value);
                } else if (option.group(1).equals("o")) {
                    part(USER_SETTING, value).ifPresent(users::add);
                }
            } else if (!words.get(at).startsWith("-")) {
                hasHost = true;
                part(USER_AT_HOST, words.get(at)).ifPresent(users::add);
            }
        }
        return hasHost ? Optional.of(new Ssh(at, users.stream().findFirst())) : Optional.empty();
    }

    private static Optional<String> part(Pattern pattern, String text) {
        return Optional.of(pattern.matcher(text)).filter(Matcher::matches).map(match -> match.group(1));
    }
}
