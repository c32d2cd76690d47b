package org.corehours.app;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.corehours.platform.Failure;
import org.corehours.settings.Address;
import org.corehours.usage.NetId;
import org.jspecify.annotations.Nullable;

/** Reads and checks the values that several commands take. */
final class Arguments {
    private Arguments() {}

    static List<String> names(String option, @Nullable List<String> given) {
        return atLeastOne(option, "name", given);
    }

    static Set<NetId> netids(String option, @Nullable List<String> given) {
        return atLeastOne(option, "NetID", given).stream()
                .map(NetId::of)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** An empty list, such as an unset shell variable gives, is refused so that it cannot select everybody. */
    private static List<String> atLeastOne(String option, String noun, @Nullable List<String> given) {
        if (given == null) {
            return List.of();
        }
        List<String> names = given.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        require(!names.isEmpty(), option + " needs at least one " + noun);
        return names;
    }

    static Optional<Address> address(String option, @Nullable String given) {
        return Optional.ofNullable(given)
                .map(text -> Address.ifUsable(text)
                        .orElseThrow(
                                () -> Failure.badInput(option + " must be one mail address, not \"" + text + "\"")));
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Failure.badInput(otherwise);
        }
    }
}
