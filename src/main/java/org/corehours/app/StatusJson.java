package org.corehours.app;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.corehours.mail.Health;
import org.corehours.mail.Mailing;
import org.corehours.mail.MailingStatus;
import org.corehours.mail.Message;
import org.corehours.mail.Schedule;
import org.corehours.platform.Controls;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * What {@code status --json} prints. The names of the fields are part of the public interface.
 *
 * @param holder the host and the process of the command that holds the lock
 * @param nextDue has only the types that have been mailed monthly, and are not turned off
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record StatusJson(
        boolean running,
        @Nullable String holder,
        List<Item> mailings,
        @JsonProperty("next-due") Map<String, String> nextDue,
        List<Skipped> skipped) {
    /**
     * One mailing.
     *
     * @param counts the number of reports in each state, without copies, samples and digests
     * @param sent when its reports had gone out, in UTC; it is absent until then
     */
    record Item(
            String type,
            String start,
            String end,
            int revision,
            String state,
            Map<String, Integer> counts,
            List<Attention> attention,
            @Nullable String sent) {}

    record Skipped(String type, String start, String end) {}

    /** The kind is {@code report}, {@code digest}, {@code cc} for a copy to another reader, or {@code copy} for a sample. */
    record Attention(String address, String kind, String netid, String reason, String state) {}

    static StatusJson of(Optional<String> holder, Health health) {
        Map<String, String> due = new LinkedHashMap<>();
        List<Skipped> skipped = new ArrayList<>();
        for (Schedule schedule : health.schedules()) {
            String type = schedule.type().toString();
            due.put(type, schedule.nextDue().orElseThrow().toString());
            schedule.skipped()
                    .forEach(period -> skipped.add(new Skipped(
                            type, period.first().toString(), period.last().toString())));
        }
        return new StatusJson(
                holder.isPresent(),
                holder.orElse(null),
                health.statuses().stream().map(StatusJson::item).toList(),
                due,
                skipped);
    }

    private static Item item(MailingStatus status) {
        Mailing mailing = status.mailing();
        Map<String, Integer> counts = new LinkedHashMap<>();
        Stream.of(Message.State.values())
                .forEach(state ->
                        counts.put(state.toString(), status.reports(state).size()));
        return new Item(
                mailing.type().toString(),
                mailing.period().first().toString(),
                mailing.period().last().toString(),
                mailing.revision(),
                status.state(),
                counts,
                status.troubled().stream().map(StatusJson::attention).toList(),
                mailing.sent()
                        .map(time -> time.truncatedTo(ChronoUnit.SECONDS).toString())
                        .orElse(null));
    }

    private static Attention attention(Message message) {
        return new Attention(
                message.address(),
                message.kind().stored().toLowerCase(Locale.ROOT),
                message.netid().toString(),
                message.reason(),
                message.state().toString());
    }

    String text() {
        return Controls.escapedInJson(
                JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(this));
    }
}
