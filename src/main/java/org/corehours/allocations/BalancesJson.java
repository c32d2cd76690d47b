package org.corehours.allocations;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.corehours.platform.Controls;
import org.corehours.platform.Failure;
import org.corehours.usage.Measure;
import org.corehours.usage.NetId;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Writes and reads balances.json, which {@code balance --json} also prints. Its fields are a public interface. */
public final class BalancesJson {
    public static final String FILE = "balances.json";

    /** A new field does not raise the version, because readers skip the fields that they do not know. */
    private static final int VERSION = 1;

    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .withConfigOverride(
                    List.class, lists -> lists.setNullHandling(JsonSetter.Value.forContentNulls(Nulls.FAIL)))
            .build();

    private record Header(int version) {}

    private record Contents(int version, Instant written, ZoneId timezone, boolean complete, List<Item> allocations) {}

    /** The name and the hours that are left follow from the other fields, and are not read. */
    private record Item(
            Optional<String> name,
            List<String> accounts,
            Optional<String> cluster,
            Optional<String> qos,
            Optional<String> label,
            String source,
            Resource resource,
            Hours grantedHours,
            Hours usedHours,
            Optional<BigDecimal> leftHours,
            boolean atLeast,
            Instant asOf,
            Balance.Outlook outlook,
            Optional<LocalDate> runsOut,
            Optional<LocalDate> lastDay,
            boolean decays,
            boolean enforced,
            List<String> covers,
            List<String> members) {

        static Item of(Balance balance) {
            Allocation allocation = balance.allocation();
            return new Item(
                    Optional.of(balance.name()),
                    sorted(allocation.accounts()),
                    allocation.cluster(),
                    allocation.qos(),
                    allocation.label(),
                    allocation.source(),
                    new Resource(allocation.resourceName()),
                    new Hours(Hours.of(allocation.grantedSeconds())),
                    new Hours(Hours.of(balance.usedSeconds())),
                    Optional.of(Hours.of(balance.leftSeconds())),
                    balance.atLeast(),
                    balance.asOf().truncatedTo(ChronoUnit.SECONDS),
                    balance.outlook(),
                    balance.runsOut(),
                    balance.lastDay(),
                    balance.decays(),
                    balance.enforced(),
                    sorted(balance.scope().accounts()),
                    sorted(balance.scope().members()));
        }

        private static List<String> sorted(Collection<?> items) {
            return items.stream().map(Object::toString).sorted().toList();
        }

        Balance balance() {
            return new Balance(
                    new Allocation(
                            accounts,
                            cluster,
                            Resource.measureOf(resource.name),
                            grantedHours.seconds(),
                            source,
                            label,
                            Set.of(),
                            Set.of(),
                            resource.model(),
                            qos),
                    usedHours.seconds(),
                    atLeast,
                    asOf,
                    outlook,
                    runsOut,
                    lastDay,
                    decays,
                    enforced,
                    new Balance.Scope(
                            Set.copyOf(covers), members.stream().map(NetId::of).collect(Collectors.toSet())));
        }
    }

    private record Resource(@JsonValue String name) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        Resource {
            measureOf(name);
        }

        static Measure measureOf(String name) {
            return Measure.grantable().stream()
                    .filter(measure -> Allocation.nameOf(measure).equals(StringUtils.substringBefore(name, ':')))
                    .findFirst()
                    .orElseThrow();
        }

        Optional<String> model() {
            return Optional.of(StringUtils.substringAfter(name, ':')).filter(model -> !model.isEmpty());
        }
    }

    private record Hours(@JsonValue BigDecimal value) {
        private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

        /** With this many decimals, hours can be turned back into exact seconds. */
        private static final int DECIMALS = 4;

        private static final int MOST_DIGITS = 16;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        Hours {
            if (value.signum() < 0
                    || Math.abs(value.scale()) > MOST_DIGITS
                    || value.precision() - value.scale() > MOST_DIGITS
                    || value.multiply(HOUR).toBigInteger().bitLength() >= Long.SIZE) {
                throw new IllegalArgumentException();
            }
        }

        static BigDecimal of(long seconds) {
            BigDecimal hours = BigDecimal.valueOf(seconds)
                    .divide(HOUR, DECIMALS, RoundingMode.HALF_EVEN)
                    .stripTrailingZeros();
            return hours.setScale(Math.max(0, hours.scale()));
        }

        long seconds() {
            return value.multiply(HOUR).setScale(0, RoundingMode.HALF_EVEN).longValue();
        }
    }

    private BalancesJson() {}

    public static String text(Balances balances) {
        Contents contents = new Contents(
                VERSION,
                balances.written().truncatedTo(ChronoUnit.SECONDS),
                balances.zone(),
                balances.complete(),
                balances.allocations().stream().map(Item::of).toList());
        return Controls.escapedInJson(JSON.writeValueAsString(contents) + "\n");
    }

    /** Reads the file in a published folder. */
    public static Balances read(Path folder) {
        Path file = folder.resolve(FILE);
        try {
            byte[] json = Files.readAllBytes(file);
            int version = Optional.ofNullable(JSON.readValue(json, Header.class))
                    .orElseThrow(() -> Failure.badInput(file + ":1: it is not a JSON object"))
                    .version;
            if (version != VERSION) {
                throw Failure.badInput(
                        file + " has version " + version + ", which this release of corehours cannot read");
            }
            Contents contents = JSON.readValue(json, Contents.class);
            return new Balances(
                    contents.written,
                    contents.timezone,
                    contents.complete,
                    contents.allocations.stream().map(Item::balance).toList());
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + file, e);
        } catch (DatabindException e) {
            throw Failure.badInput(placeOf(e, file)
                    + e.getPath().stream()
                            .flatMap(part -> Stream.ofNullable(part.getPropertyName()))
                            .reduce((outer, inner) -> inner)
                            .map(field -> "there is no usable \"" + field + "\"")
                            .orElse("it is not a JSON object"));
        } catch (JacksonException e) {
            throw Failure.badInput(placeOf(e, file) + "not valid JSON", e);
        }
    }

    private static String placeOf(JacksonException fault, Path file) {
        return file + ":"
                + (fault.getLocation() == null
                        ? 1
                        : Math.max(1, fault.getLocation().getLineNr())) + ": ";
    }
}
