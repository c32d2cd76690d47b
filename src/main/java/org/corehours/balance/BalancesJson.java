package org.corehours.balance;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.corehours.billing.Allocation;
import org.corehours.host.Failure;
import org.corehours.text.Controls;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes and reads balances.json, which {@code balance --json} also prints. Its fields are a public interface. */
public final class BalancesJson {
    public static final String FILE = "balances.json";

    /** A new field does not raise the version, because readers skip the fields that they do not know. */
    private static final int VERSION = 1;

    private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

    /** With this many decimals, hours can be turned back into exact seconds. */
    private static final int DECIMALS = 4;

    private BalancesJson() {}

    public static String text(Balances balances) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject()
                    .writeNumberProperty("version", VERSION)
                    .writeStringProperty("written", time(balances.written()))
                    .writeStringProperty("timezone", balances.zone().getId())
                    .writeBooleanProperty("complete", balances.complete())
                    .writeArrayPropertyStart("allocations");
            balances.allocations().forEach(balance -> write(json, balance));
            json.writeEndArray().writeEndObject();
        }
        return Controls.escapedInJson(text + "\n");
    }

    private static void write(JsonGenerator json, Balance balance) {
        Allocation allocation = balance.allocation();
        json.writeStartObject().writeStringProperty("name", balance.name());
        writeSorted(json, "accounts", allocation.accounts());
        json.writeStringProperty("cluster", allocation.cluster().orElse(null))
                .writeStringProperty("qos", allocation.qos().orElse(null))
                .writeStringProperty("label", allocation.label().orElse(null))
                .writeStringProperty("source", allocation.source())
                .writeStringProperty("resource", allocation.resourceName())
                .writeNumberProperty("granted-hours", hours(allocation.grantedSeconds()))
                .writeNumberProperty("used-hours", hours(balance.usedSeconds()))
                .writeNumberProperty("left-hours", hours(balance.leftSeconds()))
                .writeBooleanProperty("at-least", balance.atLeast())
                .writeStringProperty("as-of", time(balance.asOf()))
                .writeStringProperty("outlook", balance.outlook().toString())
                .writeStringProperty(
                        "runs-out", balance.runsOut().map(LocalDate::toString).orElse(null))
                .writeStringProperty(
                        "last-day", balance.lastDay().map(LocalDate::toString).orElse(null))
                .writeBooleanProperty("decays", balance.decays())
                .writeBooleanProperty("enforced", balance.enforced());
        writeSorted(json, "covers", balance.scope().accounts());
        writeSorted(json, "members", balance.scope().members());
        json.writeEndObject();
    }

    private static void writeSorted(JsonGenerator json, String name, Collection<?> items) {
        json.writeArrayPropertyStart(name);
        items.stream().map(Object::toString).sorted().forEach(json::writeString);
        json.writeEndArray();
    }

    private static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static BigDecimal hours(long seconds) {
        BigDecimal hours = BigDecimal.valueOf(seconds)
                .divide(HOUR, DECIMALS, RoundingMode.HALF_EVEN)
                .stripTrailingZeros();
        return hours.setScale(Math.max(0, hours.scale()));
    }

    /** Reads the file in a published folder. */
    public static Balances read(Path folder) {
        Path file = folder.resolve(FILE);
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), Files.readAllBytes(file))) {
            JsonFields fields = JsonFields.read(json);
            int version = fields.required("version", Integer::valueOf);
            if (version != VERSION) {
                throw Failure.badInput(
                        file + " has version " + version + ", which this release of corehours cannot read");
            }
            return new Balances(
                    fields.required("written", BalancesJson::instant),
                    fields.required("timezone", ZoneId::of),
                    fields.flag("complete"),
                    fields.list("allocations", JsonFields.class).stream()
                            .map(BalancesJson::balance)
                            .toList());
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + file, e);
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw Failure.badInput(file + ":" + line + ": not valid JSON", e);
        } catch (JsonFields.WrongField e) {
            throw Failure.badInput(file + ":" + e.getMessage());
        }
    }

    private static Balance balance(JsonFields fields) {
        return new Balance(
                new Allocation(
                        fields.list("accounts", String.class),
                        fields.text("cluster"),
                        fields.required("resource", BalancesJson::measure),
                        fields.required("granted-hours", BalancesJson::seconds),
                        fields.required("source", Function.identity()),
                        fields.text("label"),
                        Optional.empty(),
                        Set.of(),
                        fields.text("resource")
                                .map(name -> StringUtils.substringAfter(name, ':'))
                                .filter(model -> !model.isEmpty()),
                        fields.text("qos")),
                fields.required("used-hours", BalancesJson::seconds),
                fields.flag("at-least"),
                fields.required("as-of", BalancesJson::instant),
                fields.required(
                        "outlook",
                        name -> Balance.Outlook.valueOf(
                                name.toUpperCase(Locale.ROOT).replace('-', '_'))),
                fields.optional("runs-out", LocalDate::parse),
                fields.optional("last-day", LocalDate::parse),
                fields.flag("decays"),
                fields.flag("enforced"),
                new Balance.Scope(
                        Set.copyOf(fields.list("covers", String.class)),
                        fields.list("members", String.class).stream()
                                .map(NetId::of)
                                .collect(Collectors.toSet())));
    }

    private static Instant instant(String text) {
        return OffsetDateTime.parse(text).toInstant();
    }

    private static Measure measure(String resource) {
        return Measure.grantable().stream()
                .filter(measure -> Allocation.nameOf(measure).equals(StringUtils.substringBefore(resource, ':')))
                .findFirst()
                .orElseThrow();
    }

    private static long seconds(String hours) {
        if (!hours.matches("\\d{1,16}(\\.\\d{1,16})?")) {
            throw new NumberFormatException(hours);
        }
        return new BigDecimal(hours)
                .multiply(HOUR)
                .setScale(0, RoundingMode.HALF_EVEN)
                .longValueExact();
    }
}
