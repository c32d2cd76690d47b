package org.corehours.cli;

import java.util.List;
import org.corehours.usage.ReportType;
import picocli.CommandLine;

/** Reads a report's type in any letter case, and the centre's in both spellings. */
class ReportTypeConverter implements CommandLine.ITypeConverter<ReportType> {
    /** Also reads the kinds of mailing that are not reports. */
    static final class OfAnyMailing extends ReportTypeConverter {
        @Override
        List<ReportType> choices() {
            return List.of(ReportType.values());
        }
    }

    List<ReportType> choices() {
        return ReportType.REPORTS;
    }

    @Override
    public ReportType convert(String text) {
        String name = text.equalsIgnoreCase("center") ? "centre" : text;
        return choices().stream()
                .filter(type -> type.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new CommandLine.TypeConversionException(
                        "expected one of " + choices() + " but was '" + text + "'"));
    }
}
