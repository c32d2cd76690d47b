package org.corehours.billing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.corehours.usage.ClusterRules;
import org.corehours.usage.RunKind;
import org.corehours.usage.UsageKey;

/**
 * The usage that a rate is for. An empty component selects everything. Names are in lower case, except for the
 * partition and the state.
 *
 * @param under selects an account together with all accounts below it
 * @param state is {@code RUNNING} for a job that still runs when its month is closed. A later bill settles any difference in price.
 */
public record Selector(
        Optional<String> cluster,
        Optional<String> partition,
        Optional<String> account,
        Optional<String> under,
        Optional<String> qos,
        Optional<String> state) {
    static final String ROOT = "root";

    /** The record may lack a fact that the selector asks about. The constants are ordered from worst to best. */
    enum Match {
        NO,
        CANNOT_TELL,
        YES;

        static Match of(boolean matches) {
            return matches ? YES : NO;
        }
    }

    /** {@code ancestors} is empty if the accounts above the key's account are not known. */
    Match match(UsageKey key, Optional<List<String>> ancestors, RunKind kind) {
        if ((cluster.isPresent() && !cluster.get().equalsIgnoreCase(key.cluster()))
                || (partition.isPresent() && !ClusterRules.means(partition.get(), key.partition()))
                || (account.isPresent() && !account.get().equalsIgnoreCase(key.account()))) {
            return Match.NO;
        }
        return ObjectUtils.min(
                under.map(name -> isUnder(name, key.account(), ancestors)).orElse(Match.YES),
                qos.map(name -> is(name, kind.qos())).orElse(Match.YES),
                state.map(name -> is(name, kind.state())).orElse(Match.YES));
    }

    private static Match is(String wanted, String recorded) {
        return recorded.isEmpty() ? Match.CANNOT_TELL : Match.of(wanted.equals(recorded));
    }

    private static Match isUnder(String top, String account, Optional<List<String>> ancestors) {
        if (top.equals(ROOT) || top.equalsIgnoreCase(account) || account.equals(ROOT)) {
            return Match.of(!account.equals(ROOT) || top.equals(ROOT));
        }
        return ancestors.map(above -> Match.of(above.contains(top))).orElse(Match.CANNOT_TELL);
    }

    /** Whether this selects all usage that the other selects. {@code isBelow} takes an account and a higher one. */
    boolean covers(Selector other, BiPredicate<String, String> isBelow) {
        return implies(other.cluster, cluster, String::equalsIgnoreCase)
                && implies(other.partition, partition, (own, wanted) -> ClusterRules.means(wanted, own))
                && implies(other.account, account, String::equals)
                && implies(other.qos, qos, String::equals)
                && implies(other.state, state, String::equals)
                && (under.filter(top -> !top.equals(ROOT)).isEmpty()
                        || Stream.of(other.account, other.under)
                                .anyMatch(own -> implies(own, under, isBelow.or(String::equals))));
    }

    private static boolean implies(Optional<String> own, Optional<String> wanted, BiPredicate<String, String> meets) {
        return wanted.isEmpty()
                || own.filter(name -> meets.test(name, wanted.get())).isPresent();
    }

    /** The same selector, with the cluster under the name that the reports use. */
    Selector in(ClusterRules clusters) {
        return new Selector(
                cluster.map(name -> clusters.name(name).toLowerCase(Locale.ROOT)),
                partition,
                account,
                under,
                qos,
                state);
    }

    /** Makes a selector from the value of each of its keys in the settings file. */
    public static Selector of(Function<String, Optional<String>> value) {
        return new Selector(
                value.apply("cluster"),
                value.apply("partition"),
                value.apply("account"),
                value.apply("under"),
                value.apply("qos"),
                value.apply("state"));
    }

    /** The components that are set, by their keys in the settings file. */
    Map<String, String> byKey() {
        Map<String, String> set = new LinkedHashMap<>();
        cluster.ifPresent(name -> set.put("cluster", name));
        partition.ifPresent(name -> set.put("partition", name));
        account.ifPresent(name -> set.put("account", name));
        under.ifPresent(name -> set.put("under", name));
        qos.ifPresent(name -> set.put("qos", name));
        state.ifPresent(name -> set.put("state", name));
        return set;
    }
}
