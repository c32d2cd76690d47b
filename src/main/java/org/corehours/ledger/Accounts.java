package org.corehours.ledger;

import java.util.Collection;
import java.util.Optional;

/**
 * Some Slurm accounts whose usage is to be added up.
 *
 * @param cluster is empty for all clusters
 */
public record Accounts(Collection<String> names, boolean withThoseBelow, Optional<String> cluster) {}
