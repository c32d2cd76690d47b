package org.corehours.records.text;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * The facts about an export that the file itself does not state.
 *
 * @param columns the columns of an export without a header; if the list is empty, the layout is recognised from the
 *     records
 * @param cluster the cluster of an export without a Cluster column
 * @param zone the time zone of the export's local times
 */
public record ExportFormat(List<String> columns, Optional<String> delimiter, Optional<String> cluster, ZoneId zone) {

    /** Returns the format of an export that needs no columns, delimiter or cluster to be given. */
    public static ExportFormat plain(ZoneId zone) {
        return new ExportFormat(List.of(), Optional.empty(), Optional.empty(), zone);
    }
}
