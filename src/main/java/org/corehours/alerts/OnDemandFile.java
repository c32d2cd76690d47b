package org.corehours.alerts;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.corehours.allocations.Allocation;
import org.corehours.allocations.Balance;
import org.corehours.allocations.Balances;
import org.corehours.platform.Controls;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One resource's file for Open OnDemand, which shows each user their own rows and warns of a low value. */
record OnDemandFile(Measure resource, Balances balances) {
    private record Same(String name, String source, Optional<String> model) {
        static Same of(Balance balance) {
            return new Same(
                    balance.name(),
                    balance.allocation().source(),
                    balance.allocation().gpuModel());
        }
    }

    static String nameFor(Measure resource) {
        return "ondemand-" + Allocation.nameOf(resource) + ".json";
    }

    String text() {
        List<Balance> shown = shown();
        Instant oldest =
                shown.stream().map(Balance::asOf).min(Comparator.naturalOrder()).orElse(balances.written());
        ObjectNode file =
                JsonMapper.shared().createObjectNode().put("version", 1).put("timestamp", oldest.getEpochSecond());
        file.putObject("config").put("unit", resource.unit()).put("project_type", "account");
        ArrayNode rows = file.putArray("balances");
        // The same hours count against two limits of one name, so only the one with the least left is shown.
        record Row(NetId member, String project) {}
        Set<Row> seen = new HashSet<>();
        for (Balance balance : shown) {
            String project = balance.name()
                    + balance.allocation()
                            .gpuModel()
                            .map(model -> " (" + model + ")")
                            .orElse("");
            balance.scope().members().stream()
                    .sorted(NetId.ORDER)
                    .filter(member -> seen.add(new Row(member, project)))
                    .forEach(member -> rows.addObject()
                            .put("user", member.toString())
                            .put(
                                    "project",
                                    project + (balance.atLeast() && balance.leftSeconds() > 0 ? " (at most)" : ""))
                            .put("value", Math.max(0, balance.leftSeconds()) / 3600));
        }
        return Controls.escapedInJson(file + "\n");
    }

    /** Sites deny a resource by a limit of 0. Open OnDemand would warn of such a limit for ever, so it is left out. */
    private List<Balance> shown() {
        return balances.running().allocations().stream()
                .filter(balance -> balance.allocation().resource() == resource)
                .filter(balance -> balance.allocation().grantedSeconds() > 0)
                .collect(Collectors.toMap(Same::of, Function.identity(), Balance::together, LinkedHashMap::new))
                .values()
                .stream()
                .sorted(Comparator.comparingLong(Balance::leftSeconds))
                .toList();
    }
}
