package org.corehours.reports.monthly;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.corehours.platform.Controls;
import org.corehours.usage.Amounts;
import org.corehours.usage.NetId;
import org.corehours.usage.Totals;
import tools.jackson.databind.json.JsonMapper;

/** summary.json. The names of its fields are part of the public interface. */
record Summary(
        String type,
        String start,
        String end,
        Map<String, Long> records,
        @JsonProperty("cpu-seconds") long cpuSeconds,
        @JsonProperty("gpu-seconds") long gpuSeconds,
        int users,
        long sponsors,
        List<String> unsponsored,
        List<String> warnings,
        List<String> safeguards) {
    static Summary of(ReportData data, List<String> warnings, List<String> safeguards) {
        Amounts amounts = Totals.of(data.table().rows()).amounts();
        return new Summary(
                data.type().toString(),
                data.period().first().toString(),
                data.period().last().toString(),
                data.adminFacts().statistics().counts(),
                amounts.cpu(),
                amounts.gpu(),
                data.table().netids().size(),
                data.table().sponsorCount(),
                data.adminFacts().unsponsored().stream().map(NetId::toString).toList(),
                warnings,
                safeguards);
    }

    String json() {
        return Controls.escapedInJson(
                JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
    }
}
