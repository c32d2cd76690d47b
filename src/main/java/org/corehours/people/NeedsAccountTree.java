package org.corehours.people;

/** The settings of a feature that may have to know which accounts are below which, even if no sponsor comes from Slurm. */
public interface NeedsAccountTree {
    boolean needsAccountTree();
}
