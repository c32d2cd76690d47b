package org.corehours.people;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.corehours.platform.Disk;
import org.corehours.platform.Failure;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * All that is known about how the stored files name a person who is to be erased.
 *
 * @param spellings the NetID in each letter case that has been seen
 * @param fullNames as the directory and the messages have them
 * @param shortNames as the usage tables have them
 * @param othersNames the names of everyone else, which must stay
 * @param isOnlyAnAccount whether the NetID in a table's column {@code sponsor} is the name of an account without a sponsor
 * @param lastSubmit the second at which the person submitted their last stored run
 * @param openJobs the ids of their stored runs that had not ended, or after which the job may have gone on
 */
public record Traces(
        String netid,
        String pseudonym,
        Set<String> spellings,
        Set<String> fullNames,
        Set<String> shortNames,
        Set<String> addresses,
        Set<String> othersNames,
        boolean isOnlyAnAccount,
        long lastSubmit,
        Set<String> openJobs) {

    public static Optional<Traces> read(Path file) {
        try {
            return Disk.contents(file).map(json -> JsonMapper.shared().readValue(json, Traces.class));
        } catch (JacksonException e) {
            throw Failure.badInput(file + " is not as corehours wrote it; restore its folder from a backup", e);
        }
    }

    public void write(Path file) {
        Disk.writeDurably(file, JsonMapper.shared().writeValueAsString(this));
    }
}
