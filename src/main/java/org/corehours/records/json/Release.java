package org.corehours.records.json;

import java.util.regex.Pattern;
import org.corehours.records.text.Lines;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/** The release of Slurm that wrote some JSON. Its number is empty if the JSON has not named it. */
record Release(String number) {
    static final Release UNKNOWN = new Release("");

    private static final Selection META = Selection.of("Slurm/release slurm/release");
    private static final Pattern ELIGIBLE_AS_START = Pattern.compile("21\\.08\\..*|22\\.05\\.[0-7](\\D.*)?");

    /** Reads the parser's current value, which is the output's {@code meta}. */
    static Release read(JsonParser parser) {
        JsonNode meta = META.read(parser);
        return new Release(Printed.text(meta.at(meta.has("Slurm") ? "/Slurm/release" : "/slurm/release")));
    }

    /** Whether this release has the fault that it writes each job's Eligible time into {@code time.start}. */
    boolean givesEligibleAsStart() {
        return ELIGIBLE_AS_START.matcher(number).matches();
    }

    boolean mayGiveEligibleAsStart() {
        return number.isEmpty() || givesEligibleAsStart();
    }

    @Override
    public String toString() {
        return "Slurm " + Lines.quoted(number);
    }
}
