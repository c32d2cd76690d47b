package org.corehours.jobs;

import java.util.List;
import java.util.Optional;
import org.corehours.ledger.Archive;
import org.corehours.records.text.ExportFormat;
import org.corehours.usage.CountingRules;

/**
 * Says which runs to list, and in which form.
 *
 * @param inputs are the exports to read. If there are none, sacct is called.
 * @param selection is empty to list the jobs of the user who gave the command.
 * @param fund limits the runs to those that this fund pays for.
 * @param archive holds the stored runs, their sponsors and the closed bills.
 */
public record Query(
        CountingRules rules,
        List<String> inputs,
        ExportFormat format,
        Optional<Selection> selection,
        Optional<String> fund,
        States states,
        Form form,
        Archive archive) {

    /** What is printed. */
    public enum Form {
        TABLE,
        CSV,
        IDS
    }
}
