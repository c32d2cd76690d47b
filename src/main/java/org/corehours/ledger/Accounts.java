package org.corehours.ledger;

import java.util.Collection;
import java.util.Optional;

/**
 * Some Slurm accounts whose usage is to be added up.
 *
 * @param cluster is empty for all clusters
 * @param qos the one QOS whose runs count; it is empty if all runs count
 */
public record Accounts(
        Collection<String> names, boolean withThoseBelow, Optional<String> cluster, Optional<String> qos) {}
