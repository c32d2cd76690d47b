package org.corehours.app;

import java.util.List;
import org.corehours.usage.MailingType;
import picocli.CommandLine;

/** Reads a report's type in any letter case, and the centre's in both spellings. */
class ReportTypeConverter implements CommandLine.ITypeConverter<MailingType> {
    /** Also reads the kinds of mailing that are not reports. */
    static final class OfAnyMailing extends ReportTypeConverter {
        @Override
        public List<MailingType> choices() {
            return List.of(MailingType.values());
        }
    }

    List<MailingType> choices() {
        return List.of(MailingType.SPONSORS, MailingType.USERS, MailingType.CENTRE);
    }

    @Override
    public MailingType convert(String text) {
        String name = text.equalsIgnoreCase("center") ? "centre" : text;
        return choices().stream()
                .filter(type -> type.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new CommandLine.TypeConversionException(
                        "expected one of " + choices() + " but was '" + text + "'"));
    }
}
